"""What the tests of each release's files share."""

import gzip
import json

import tussle
from tussle.store.database import data_folder


def saved_fight(fixtures, name):
    packed = (fixtures / "fights" / f"{name}.json.gz").read_bytes()
    return tussle.Fight.from_json(gzip.decompress(packed))


def install_database(fixtures, name):
    data_folder().mkdir(exist_ok=True)
    (data_folder() / name).write_bytes(gzip.decompress((fixtures / f"{name}.gz").read_bytes()))


def stands_as_saved_and_plays_to_its_end(fight, saved):
    """`saved` is what the release itself said of it: its question, events and hit points."""
    asked = fight.question
    assert [asked.creature, asked.purpose, str(asked.dice)] == saved["asks"]
    assert len(fight.events) == saved["events"]
    assert {who: status.hp for who, status in fight.combatants.items()} == saved["hp"]
    assert "set-aside" not in [event.type for event in fight.answer()]
    for who in ["", *fight.combatants]:
        fight.control(who, dice="roll", reactions="tactic")
    while not fight.over:
        fight.answer() if fight.question else fight.play()
    assert tussle.Fight.from_json(json.dumps(fight.to_json())).narrate() == fight.narrate()
