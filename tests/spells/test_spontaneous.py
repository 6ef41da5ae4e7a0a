"""A cleric's cures and a druid's summons, cast in place of a prepared spell."""

import pytest
from casters import orc
from staging import Stage, entry, rule

import tussle
from tussle.api.creatures import export_creatures
from tussle.rules.d20.body.reserves import spent_by

BLOCK = """\
Warden CR 2
Human {} 3
N Medium humanoid (human)
Init +0; Senses Perception +3
AC 16, touch 10, flat-footed 16
hp 20 (3d8+3)
Fort +4, Ref +1, Will +6
Speed 20 ft.
Melee club +3 (1d6+1)
Special Attacks {}
Spells Prepared (CL 3rd)
2nd—hold person (DC 15)
1st—bless, comprehend languages
Str 12, Dex 10, Con 12, Int 10, Wis 16, Cha 10
Base Atk +2; CMB +3; CMD 13
"""
POSITIVE = "channel positive energy 3/day (DC 11, 2d6)"


def warden(calling="cleric", power=POSITIVE):
    return tussle.read_creatures(BLOCK.format(calling, power))[0]


@pytest.mark.parametrize(
    ("calling", "power", "names"),
    [
        ("cleric", POSITIVE, ["cure light wounds", "cure moderate wounds"]),
        (
            "cleric",
            POSITIVE.replace("positive", "negative"),
            ["inflict light wounds", "inflict moderate wounds"],
        ),
        ("druid", "wild empathy", ["summon nature's ally i", "summon nature's ally ii"]),
        ("paladin", POSITIVE, []),
    ],
)
def test_the_class_and_its_energy_tell_which_spells_they_are(calling, power, names):
    creature = warden(calling, power)
    assert [spell.name for spell in creature.spells[3:]] == names
    assert tussle.read_creatures(export_creatures([creature]))[0].spells == creature.spells


@rule("core.spell")
def test_a_cure_takes_the_place_of_a_spell_of_its_level_or_higher():
    stage = Stage(entry("Warden", "party", (0, 0), like=warden()), orc(rules="pf1"))
    given_up = []
    for _ in range(3):
        stage["Warden"].hp = 1
        stage.act("cast", "Warden", [4], name="cure light wounds")
        assert stage["Warden"].hp == 1 + 4 + 3
        given_up += [name for name in spent_by(stage["Warden"]) if name not in given_up]
        stage.end_turn(2)
    assert given_up == ["comprehend languages", "bless", "hold person"]
    for name in ("cure light wounds", "cure moderate wounds", "bless"):
        assert stage.refusal("cast", "Warden", name=name) == "core.spell"
