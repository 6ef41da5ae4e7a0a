"""Lays plain data out as TOML with one figure a line."""

import re
from collections.abc import Mapping
from typing import Any, Final

_WIDTH: Final = 100
# TOML allows these as they are, but a terminal or an editor would act on them.
_UNSEEN: Final = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]")


def toml_lines(table: Mapping[str, Any]) -> str:
    import tomlkit

    line = tomlkit.array()  # within an array every table is written inline
    line.extend(table.values())
    document = tomlkit.document()
    for key, value in zip(table, line, strict=True):
        if isinstance(value, tomlkit.items.Array):
            value.multiline(len(f"{key} = {value.as_string()}") > _WIDTH)
        document[key] = value
    return _UNSEEN.sub(lambda sign: f"\\u{ord(sign[0]):04x}", document.as_string())
