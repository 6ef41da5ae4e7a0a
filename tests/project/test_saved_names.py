"""What saves hold. A line may be added; to change or remove one takes a migration."""

import json
import subprocess
import sys
from dataclasses import MISSING, fields, is_dataclass
from inspect import signature
from pathlib import Path
from typing import get_type_hints

import pytest

from tussle.api.migrations import FORMAT
from tussle.engine.codec import Codec, saved_defaults
from tussle.engine.driver import STEPS
from tussle.engine.schema import SCHEMA
from tussle.rules.editions import EDITIONS

PINNED = Path(__file__).with_name("saved-names.txt")
CLASSES = [kind for kind in SCHEMA if is_dataclass(kind)]


def saved_names():
    yield f"format {FORMAT}"
    for kind in sorted(SCHEMA, key=lambda kind: kind.__name__):
        defaults = saved_defaults(kind.__name__) if kind in CLASSES else {}
        for name in sorted(SCHEMA[kind]):
            default = defaults.get(name, MISSING)
            shown = (
                "" if default is MISSING else f" = {json.dumps(Codec(EDITIONS).encode(default))}"
            )
            yield f"{kind.__name__}.{name}{shown}"
    yield from (f"step {name}" for name in sorted(STEPS))


def test_the_saved_names_and_defaults_are_those_pinned():
    assert list(saved_names()) == PINNED.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("kind", CLASSES, ids=lambda kind: kind.__name__)
def test_the_schema_has_the_types_of_the_class(kind):
    assert SCHEMA[kind] == get_type_hints(kind)


@pytest.mark.parametrize("kind", CLASSES, ids=lambda kind: kind.__name__)
def test_a_constructor_takes_the_fields_in_order_with_their_defaults(kind):
    taken = signature(kind).parameters
    assert list(taken) == [field.name for field in fields(kind)]
    for field in fields(kind):
        assert field.default is MISSING or taken[field.name].default == field.default


@pytest.mark.parametrize("kind", [k for k in CLASSES if hasattr(k, "copy")])
def test_a_copy_has_every_field(kind):
    original = kind(*[object() for _ in fields(kind)])
    assert original.copy() == original


def test_the_editions_alone_declare_every_step():
    program = "import tussle.rules.editions, tussle.engine.driver as d; print(len(d.STEPS))"
    assert int(subprocess.check_output([sys.executable, "-c", program])) == len(STEPS)
