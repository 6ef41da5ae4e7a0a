"""Invented files, one for each kind of input that is easily misread. `faults` holds them."""

import json
from pathlib import Path

import pytest

from tussle.api.creatures import summarize
from tussle.readers.sources import read_paths

FOLDER = Path(__file__).with_name("faults")
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("file", EXPECTED)
def test_each_is_read_as_printed(file):
    (creature,) = read_paths([FOLDER / file])
    expected, summary = dict(EXPECTED[file]), summarize(creature)
    assert creature.name.lower() == expected.pop("name").lower()
    assert set(expected.pop("automated")) <= set(summary["automated"])
    for word in expected.pop("reminders_lack", []):
        assert word not in repr([creature.reminders, summary]).lower()
    found = summary | {
        "count": 1,
        "speed": creature.speed,
        "skills": {name: creature.skills.get(name) for name in expected.get("skills", [])},
        "attack_bonuses": [attack.bonus for attack in creature.attacks],
        "farthest_melee": max([creature.reach, *(attack.reach for attack in creature.attacks)]),
        "melee_or_warning": not any(attack.range for attack in creature.attacks),
    }
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("file", "first"), [("party-cp1250.csv", "Łukasz"), ("party-cp1251-uk.csv", "Олексій")]
)
def test_a_party_keeps_its_names(file, first):
    assert next(read_paths([FOLDER / file])).name == first
