"""Lays plain data out as TOML with one figure a line."""

import re
from collections.abc import Mapping
from typing import Any, Final

_WIDTH: Final = 100
# TOML allows these as they are, but a terminal or an editor would act on them.
_UNSEEN: Final = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]")


def toml_lines(table: Mapping[str, Any]) -> str:
    import tomlkit

    def inline(value: Any) -> Any:
        if isinstance(value, dict):
            pairs = tomlkit.inline_table()
            pairs.update({key: inline(each) for key, each in value.items()})
            return pairs
        if isinstance(value, list):
            items = tomlkit.array()
            items.extend(map(inline, value))
            return items
        return tomlkit.item(value)

    document = tomlkit.document()
    for key, value in table.items():
        document[key] = item = inline(value)
        if isinstance(value, list):
            item.multiline(len(f"{key} = {item.as_string()}") > _WIDTH)
    return _UNSEEN.sub(lambda sign: f"\\u{ord(sign[0]):04x}", document.as_string())
