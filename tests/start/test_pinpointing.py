"""Finding the square of an invisible creature that has moved. Ann hears at +15."""

import pytest
from staging import Stage, entry, rule, setting


def slipping(rules, value="pinpointed", **figures):
    skills = {"listen": 15, "perception": 15, "spot": 25}
    ann = entry("Ann", "party", (0, 0), rules=rules, skills=skills, **figures)
    ghost = entry("Imp", "foes", (2, 0), rules=rules, entry_fields={"conditions": ("invisible",)})
    return Stage(ghost, ann, settings={"invisible-square": value})


@rule("start.pinpoint")
@pytest.mark.parametrize(
    ("rules", "dice", "lost"),
    [("3.5", [2, 11], False), ("3.5", [2, 10], True), ("pf1", [17], False), ("pf1", [16], True)],
)
def test_it_takes_20_more_than_noticing(rules, dice, lost):
    """20 ft off: Move Silently 4 + 20 + 2; or 20 + 20, less 10 for its pace, + 2."""
    stage = slipping(rules)
    stage.act("move", dice=dice, to=(4, 0))
    assert ("Ann" in stage["Imp"].unnoticed_by) == lost


@rule("start.pinpoint")
def test_blindsense_needs_no_check():
    stage = slipping("3.5", senses={"blindsense": 30})
    stage.act("move", to=(4, 0))
    assert not stage["Imp"].unnoticed_by


@rule("start.pinpoint")
@pytest.mark.parametrize(("roll", "found"), [(14, False), (15, True)])
def test_a_search_finds_it_again_at_40(roll, found):
    stage = slipping("3.5")
    stage.act("move", dice=[20, 1], to=(4, 0))
    stage.end_turn(dice=[1])
    stage.act("search", dice=[roll])
    assert (not stage["Imp"].unnoticed_by) == found


@setting("invisible-square")
def test_by_the_recommended_setting_its_square_stays_known():
    stage = slipping("3.5", "known")
    stage.act("move", to=(4, 0))
    assert not stage["Imp"].unnoticed_by


@rule("start.pinpoint")
@pytest.mark.parametrize(("face", "lost"), [(2, False), (1, True)])
def test_in_pathfinder_one_that_has_attacked_is_20_easier_to_place(face, lost):
    """20 + 20, less 10 for its pace and 20 for the fighting, + 2 for 20 ft; Ann is at +10."""
    ann = entry("Ann", "party", (0, 0), rules="pf1", skills={"perception": 10})
    unseen = {"conditions": ("invisible",)}
    imp = entry("Imp", "foes", (2, 0), rules="pf1", reach=10, entry_fields=unseen)
    stage = Stage(imp, ann, settings={"invisible-square": "pinpointed"})
    stage.act("attack", "Ann", [1])
    stage.act("move", dice=[face], to=(4, 0))
    assert ("Ann" in stage["Imp"].unnoticed_by) == lost


@rule("start.pinpoint")
@pytest.mark.parametrize("sense", ["blindsense", "tremorsense"])
def test_a_sense_reaches_to_the_last_foot_of_its_range(sense):
    stage = slipping("3.5", senses={sense: 20})
    stage.act("move", to=(4, 0))
    assert not stage["Imp"].unnoticed_by
