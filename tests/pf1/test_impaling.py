"""Impaling Critical. All have CMB +5, CMD 17, AC 15 and 30 hit points."""

import pytest
from pf1_staging import pf
from staging import Stage, rule, weapon

from tussle.readers.blocks.titles import plain_name
from tussle.rules.d20.body.speed import speed_of

PICK = weapon("pick", qualities=frozenset(["piercing"]))
CRITICAL = [20, 15, 2]  # for 2 + 2 × 2
IMPROVED = "improved impaling critical"


def facing(*feats, arm=PICK):
    own = pf("A", "a", (0, 0), feats=["impaling critical", *feats], attacks=[arm])
    return Stage(own, pf("B", "b", (1, 0)))


def impaled(*feats):
    stage = facing(*feats)
    stage.act("attack", "B", CRITICAL, {"impale": "leave it in"})
    stage.end_turn(dice=[3])
    return stage


@rule("feature.impaling-critical")
def test_the_dice_alone_hurt_as_the_turn_begins_and_as_the_weapon_comes_out():
    stage = impaled()
    assert stage["B"].hp == 30 - 6 - 3 and not stage["A"].wielding
    stage.act("pull-out", dice=[4])
    assert stage["B"].hp == 30 - 6 - 3 - 4 and stage["A"].wielding == ("pick",)
    assert stage.state.turn.standard and not stage.state.turn.move and not stage["B"].effects


def test_its_wielder_wrenches_it_out_as_an_immediate_action():
    stage = facing()
    stage.act("attack", "B", [*CRITICAL, 5], {"impale": "wrench it out at once"})
    assert stage["B"].hp == 30 - 6 - 5 and stage["A"].swift_spent and stage["A"].wielding
    stage = impaled()
    stage.act("wrench-out", "B", [5], actor="A")
    assert stage["B"].hp == 30 - 6 - 3 - 5 and stage["A"].wielding


def test_a_foe_that_walks_off_takes_the_weapon_along():
    stage = impaled()
    stage.act("step", to=(2, 0))
    assert stage.refusal("wrench-out", "B", actor="A") == "feature.impaling-critical"
    stage.act("pull-out", dice=[1])
    assert [(item.at, item.holder) for item in stage.state.items] == [((2, 0), "")]


@pytest.mark.parametrize(
    ("arm", "feats"), [(weapon(), []), (PICK, ["weapon specialization (spear)"])]
)
def test_only_the_chosen_piercing_weapon_impales(arm, feats):
    stage = facing(*feats, arm=arm)
    stage.act("attack", "B", CRITICAL, {"impale": "leave it in"})
    assert stage["A"].wielding and not stage["B"].effects


@rule("feature.improved-impaling-critical")
@pytest.mark.parametrize(("face", "speed"), [(11, 15), (12, 30)])
def test_the_improved_feat_slows_and_needs_a_grapple_check(face, speed):
    stage = impaled(IMPROVED)
    stage.act("pull-out", dice=[face])
    assert speed_of(stage.state, stage["B"]) == speed and not stage.state.turn.standard
    stage.end_turn(2, [7])  # the weapon's damage, or else the bleeding in its place
    assert stage["B"].hp == 30 - 6 - 3 - 7
    assert bool(stage.noted("lingers")) == (speed == 30)


def test_a_block_may_print_the_feat_with_its_weapon():
    assert plain_name(f"{IMPROVED} (heavy pick)") == IMPROVED
