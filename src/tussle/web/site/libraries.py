"""Unpacks a library when it is first imported. Most evenings need no NumPy and no spreadsheet."""

import importlib
import sys
import zlib
from typing import Any


class _Unpacker:
    def __init__(self, packed: Any, unpack: Any) -> None:
        self._packed = packed
        self._unpack = unpack

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """It finds nothing itself: the usual finders, which come after it, do."""
        if self._packed.has(name):
            self._unpack(zlib.decompress(self._packed.pop(name).to_bytes(), wbits=31))
            importlib.invalidate_caches()


def unpack_on_import(packed: Any, unpack: Any) -> None:
    """`packed` is a JavaScript map of gzipped bundles, by the name of their package."""
    sys.meta_path.insert(0, _Unpacker(packed, unpack))
