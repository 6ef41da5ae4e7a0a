"""Format 1 told some effects by their names. Now a tag says what they did."""

from collections.abc import Iterable, Mapping
from typing import Any, Final

from tussle.model.effects import CURE, ENDS_ON_ATTACK, RULED, SUMMONING

# The effects that format 1 bundled. A table with one of these names changes the bundled effect.
FIRST_BUNDLED: Final = frozenset(
    [
        *("bless", "bull's strength", "enlarge person", "fireball", "freedom of movement", "rage"),
        *("grease", "greased armor", "haste", "invisibility", "mage armor", "magic missile"),
        *(
            f"{mass}cure {degree} wounds"
            for mass in ("", "mass ")
            for degree in ("light", "moderate", "serious", "critical")
        ),
    ]
)


def tags_by_name(name: str, heals: bool, conditions: Iterable[str]) -> list[str]:
    found = {
        CURE: heals and name.startswith("cure "),
        ENDS_ON_ATTACK: name == "invisibility",
        SUMMONING: name == "summoned",
        RULED: name in conditions,
    }
    return [tag for tag, applies in found.items() if applies]


def with_tags(data: Any, name: Any = "") -> Any:
    """A file's data of version 1, with the tags that its effects had by their names."""
    if isinstance(data, list):
        return [with_tags(item) for item in data]
    if not isinstance(data, Mapping):
        return data
    name = data.get("name", name)
    table = {key: with_tags(value, name if key == "effect" else "") for key, value in data.items()}
    conditions = table.get("conditions", [])
    if not isinstance(name, str) or "tags" in table or "creature" in table:
        return table
    if not ("healing" in table or conditions):
        return table
    listed = conditions if isinstance(conditions, list) else [conditions]
    tags = tags_by_name(name, "healing" in table, listed)
    return table | {"tags": tags} if tags else table
