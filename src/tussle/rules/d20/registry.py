"""The registry of abilities, feats and class features: an entry each, in `data/features`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Final

FEAT: Final = "feat"
TYPES: Final = ["ability", FEAT, "class feature"]


class FeatureEntry:
    """One file of the registry. docs/architecture.md lists its keys."""

    def __init__(self, kind: str, data: dict[str, Any]) -> None:
        self.kind = kind
        self.data = data
        self.type: str = data["type"]
        self.editions: list[str] = data["editions"]
        self.own_rule = f"feature.{_file_name(kind)}"

    def keys(self, rules: str) -> dict[str, Any]:
        """As they stand in one edition, whose own table changes the common ones."""
        own: dict[str, Any] = self.data.get("edition", {}).get(rules, {})
        keys = self.data | own
        if "effect" in self.data and "effect" in own:
            keys["effect"] = self.data["effect"] | own["effect"]
        return keys

    def rule(self, rules: str) -> str:
        """The id that its events cite: its own, unless a rule of the book covers it."""
        cited: str = self.keys(rules).get("rule", self.own_rule)
        return cited

    def is_plain(self) -> bool:
        """Whether it has no figures, so that its name among the feats or traits says it all."""
        return not any(key in self.data for key in ("trigger", "field", "needs"))


def _file_name(kind: str) -> str:
    return kind.replace(" ", "-")


@cache
def all_entries() -> dict[str, FeatureEntry]:
    """By kind, which is the name of the file with spaces for its hyphens, unless it says."""
    found: dict[str, FeatureEntry] = {}
    for file in sorted((files("tussle") / "data" / "features").iterdir(), key=str):
        data = tomllib.loads(file.read_text(encoding="utf-8"))
        kind = data.get("kind", file.name.removesuffix(".toml").replace("-", " "))
        found[kind] = FeatureEntry(kind, data)
    return found


def entry_for(kind: str, rules: str) -> FeatureEntry | None:
    """Where that edition plays it."""
    entry = all_entries().get(kind)
    return entry if entry is not None and rules in entry.editions else None


@cache
def plain_kinds(rules: str, feats: bool) -> frozenset[str]:
    """The feats, or else the traits, that the edition plays by their names alone."""
    return frozenset(
        [
            kind
            for kind, entry in all_entries().items()
            if rules in entry.editions and entry.is_plain() and (entry.type == FEAT) == feats
        ]
    )
