"""States, events and model values as JSON, and back.

A value is written as {"$": its class, ...the fields that differ from their defaults}. So a field
may be added, with a default, but renaming one or changing a default needs a migration. Creatures,
scenes and settings are written once, into `values`, and referred to by a hash of their content.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, Final

from tussle.engine.edition import Edition
from tussle.engine.schema import SCHEMA
from tussle.engine.state import State
from tussle.model.creature import Creature
from tussle.model.encounter import Entry
from tussle.model.scene import Scene
from tussle.model.settings import Settings

_CLASSES: Final[dict[str, Any]] = {kind.__name__: kind for kind in SCHEMA if kind is not State}
_SHARED: Final = (Creature, Entry, Scene, Settings)
_TO_MAKE_STATE: Final = ("settings", "scene", "grid", "combatants")


@cache
def saved_defaults(name: str) -> dict[str, Any]:
    """Of each field of a class; MISSING where it has none."""
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(_CLASSES[name])
    }


class Codec:
    def __init__(self, editions: Mapping[str, Edition], values: dict[str, Any] | None = None):
        self.editions = editions
        self.values: dict[str, Any] = {} if values is None else values
        self._references: dict[int, tuple[str, object]] = {}  # the object is kept for its id
        self._decoded: dict[str, object] = {}

    def encode(self, value: Any) -> Any:
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, tuple):
            return [self.encode(item) for item in value]
        if isinstance(value, frozenset):
            return {"$set": sorted([self.encode(item) for item in value], key=json.dumps)}
        if isinstance(value, list):
            return {"$list": [self.encode(item) for item in value]}
        if isinstance(value, dict):
            return {"$map": [[self.encode(key), self.encode(item)] for key, item in value.items()]}
        if isinstance(value, State):
            return self._encode_state(value)
        if isinstance(value, _SHARED):
            return {"$ref": self._reference(value)}
        return self._encode_fields(value)

    def decode(self, data: Any) -> Any:
        if isinstance(data, list):
            return tuple([self.decode(item) for item in data])
        if not isinstance(data, dict):
            return data
        if "$set" in data:
            return frozenset(self.decode(data["$set"]))
        if "$list" in data:
            return list(self.decode(data["$list"]))
        if "$map" in data:
            return dict(self.decode(data["$map"]))
        if "$ref" in data:
            return self._dereference(data["$ref"])
        if data["$"] == "State":
            return self._decode_state(data)
        plain = "data" if data["$"] == "Event" else ""
        given = {
            name: item if name == plain else self.decode(item)
            for name, item in data.items()
            if name != "$"
        }
        return _CLASSES[data["$"]](**given)

    def _encode_fields(self, value: Any) -> dict[str, Any]:
        name = type(value).__name__
        data = {"$": name}
        for field, default in saved_defaults(name).items():
            item = getattr(value, field)
            if default is MISSING or item != default:
                # An event's data is JSON already.
                data[field] = item if (name, field) == ("Event", "data") else self.encode(item)
        return data

    def _reference(self, value: object) -> str:
        if id(value) not in self._references:
            data = self._encode_fields(value)
            reference = hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
            self.values[reference] = data
            self._references[id(value)] = (reference, value)
        return self._references[id(value)][0]

    def _dereference(self, reference: str) -> object:
        if reference not in self._decoded:
            value = self._decoded[reference] = self.decode(self.values[reference])
            self._references[id(value)] = (reference, value)
        return self._decoded[reference]

    def _encode_state(self, state: State) -> dict[str, Any]:
        data = {name: self.encode(getattr(state, name)) for name in SCHEMA[State]}
        return {"$": "State", "rules": state.edition.name, **data}

    def _decode_state(self, data: dict[str, Any]) -> State:
        given = [self.decode(data[name]) for name in _TO_MAKE_STATE]
        decoded = State(self.editions[data["rules"]], *given)
        for name in SCHEMA[State].keys() - _TO_MAKE_STATE:
            setattr(decoded, name, self.decode(data[name]))
        return decoded
