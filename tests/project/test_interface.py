"""Programs rely on these names: add to the pinned list, but never take from it.

The commands and their flags are pinned in tests/cli, and the routes in tests/server.
"""

import inspect
import re
from dataclasses import fields, is_dataclass
from pathlib import Path

import tussle
from tussle.api.examples import example_files
from tussle.model.settings import SETTINGS
from tussle.rules.editions import EDITIONS

RELEASED = Path(__file__).parents[1] / "released" / "format-1" / "public-names.txt"
PINNED = Path(__file__).with_name("public-names.txt")


def signature(name, function):
    bare = [
        each.replace(
            annotation=each.empty, default=each.empty if each.default is each.empty else ...
        )
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return name + str(inspect.Signature(bare)).replace("=Ellipsis", "=")


def library():
    for name in tussle.__all__:
        value = getattr(tussle, name)
        if not inspect.isclass(value):
            yield signature(name, value)
        elif is_dataclass(value):
            yield f"{name}: " + " ".join(field.name for field in fields(value))
        else:
            yield name
    yield signature("Fight", tussle.Fight.__init__)
    for name in dir(tussle.Fight):
        member = getattr(tussle.Fight, name)
        if not name.startswith("_"):
            yield signature(f"Fight.{name}", member) if callable(member) else f"Fight.{name}"


def keys(name, data):
    """Of a JSON value. A table keyed by creatures or by numbers is data, not names."""
    if isinstance(data, list) and data:
        yield from keys(name, data[0])
    elif isinstance(data, dict) and data and all(key.islower() for key in data):
        yield f"json {name}: " + " ".join(sorted(data))
        for key, value in data.items():
            if key != "action":
                yield from keys(f"{name}.{key}", value)


def results():
    duel = tussle.load_encounter("tiger", "fighter")
    fight = tussle.Fight(duel, 1)
    found = {
        "odds": tussle.odds(fight, "attack", actor="Tiger", target="Fighter"),
        "matchup": tussle.matchup_odds("grab", "tiger", "fighter", rounds=1),
        "surprise": tussle.surprise_odds(
            next(p for p in example_files() if p.stem == "tiger-ambush"), 5
        ),
        "simulation": tussle.simulate(duel, 20, 1, compare="preset"),
        "advice": tussle.advise(fight, playouts=20),
        "event": next(e for e in fight.play() if e.data.get("purpose") == "attack"),
    }
    for name, result in found.items():
        yield from keys(name, result.to_json())
    yield "json save: " + " ".join(sorted(fight.to_json()))


def game():
    for name, edition in EDITIONS.items():
        for kind, rule in edition.actions.items():
            yield " ".join([f"action {name} {kind}:", *sorted(rule.accepts)])
    for name, setting in SETTINGS.items():
        yield " ".join([f"setting {name}:", *setting.values])


def public_names():
    return sorted([*library(), *results(), *game()])


def test_the_public_names_are_those_pinned():
    assert public_names() == PINNED.read_text(encoding="utf-8").splitlines()


def test_the_released_names_are_all_still_there():
    """Each line may have grown: by a key, an option, or a field or an argument at its end."""
    now = {}
    for line in public_names():
        head, *parts = re.split(r": ?|\(", line, maxsplit=1)
        now[head] = "".join(parts)
    for line in RELEASED.read_text(encoding="utf-8").splitlines():
        head, *parts = re.split(r": ?|\(", line, maxsplit=1)
        was, has = (
            [w for w in re.split("[ ,)]+", text) if w] for text in ("".join(parts), now[head])
        )
        assert [word for word in has if word in was] == was, line
