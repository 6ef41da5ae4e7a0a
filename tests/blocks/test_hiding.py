"""How a creature hides, from its stat block."""

import pytest
from features.test_reading import read

from tussle.text.creature_sheet import sheet_text


def test_pathfinder_prints_its_totals_in_brackets():
    creature = read("Skills Stealth +8 (+12 in dim light or fens, +4 in bright light)\n", "pf1")
    assert creature.skills == {"stealth": 8, "stealth (dim light)": 12, "stealth (bright light)": 4}
    assert "+12" in next(line for line in sheet_text(creature).splitlines() if "dim light" in line)


@pytest.mark.parametrize(
    ("prose", "totals"),
    [
        ("It has a +8 racial bonus on Hide checks in rocky areas.", {"hide (stone)": 14}),
        (
            "It has a +4 racial bonus on Hide checks. *In swamps, the Hide bonus improves to +12.",
            {"hide (swamp)": 14},
        ),
        ("It has a +4 racial bonus on Hide checks.", {}),
    ],
)
def test_the_third_edition_tells_them_in_prose(prose, totals):
    creature = read(f"Skills: Hide +6*\nFull Attack: Bite +4 melee (1d4)\n\nSkills: {prose}\n")
    assert creature.skills == {"hide": 6} | totals


def test_a_guise_takes_its_dc_from_the_prose():
    creature = read(
        "Special Qualities: Camouflage, light sensitivity\n"
        "Camouflage (Ex): It looks like a stump, and a DC 23 Spot check tells otherwise.\n"
    )
    assert [(each.kind, each.amount) for each in creature.features] == [("camouflage", 23)]
    assert "light sensitivity" in creature.traits and not creature.reminders
    assert "noticed at DC 23" in sheet_text(creature)


def test_the_bestiaries(corpus):
    named = {(each.rules, each.name.lower()): each for each in corpus}
    assert named["3.5", "leopard"].skills["hide (heavy undergrowth, tall grass)"] == 12
    assert named["3.5", "gargoyle"].skills["hide (stone)"] == 15
    assert named["pf1", "mimic"].skills["disguise (lying in wait)"] == 30
    for rules in ("3.5", "pf1"):
        assert "mimic shape" in named[rules, "mimic"].traits
        assert "natural invisibility" in named[rules, "pixie"].traits
        assert "vanishing" in named[rules, "will-o'-wisp"].traits
        cube = named[rules, "gelatinous cube"]
        assert ("transparent", 15) in [(each.kind, each.amount) for each in cube.features]
