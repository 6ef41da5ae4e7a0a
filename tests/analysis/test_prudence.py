"""What the tactics keep out of, and when they push, overrun or sunder."""

import pytest
from casters import BOTH, mage, orc
from staging import Stage, bundled, entry, weapon

from tussle.analysis.tactics import tactic_for
from tussle.model.attacks import TWO_HANDED, Damage
from tussle.model.dice import parse_dice
from tussle.model.scene import Hazard, Scene
from tussle.rules.d20.actions.spell_release import targets_of
from tussle.rules.d20.body.spellbook import spell_of

FEEBLE = {"attacks": [weapon("staff", 2, "1d6")], "hit_dice": 7}


def choice(stage):
    return tactic_for(stage[stage.current].creature.rules).act(stage.state, stage[stage.current])


def test_a_caster_does_not_follow_its_spell_into_the_melee():
    stage = Stage(mage("bless", **FEEBLE), orc())
    stage.act("cast", name="bless")
    assert choice(stage).kind == "end-turn"


@pytest.mark.parametrize(("allies", "kind"), [(1, "total-defence"), (0, "charge")])
def test_a_frail_caster_fights_only_when_nobody_else_can(allies, kind):
    guards = [orc("Ann", (0, 3), side="party")] * allies
    assert choice(Stage(mage("remove curse", **FEEBLE), *guards, orc())).kind == kind


def test_it_walks_only_as_far_as_its_range_needs():
    # Close range is 50 ft at caster level 10.
    action = choice(Stage(mage("hideous laughter", **FEEBLE), orc(at=(13, 0), hp=80)))
    assert (action.kind, action.path[-1]) == ("move", (3, 0))


def test_a_burst_goes_where_it_catches_the_most():
    crowd = [orc(f"Orc {y}", (20, y)) for y in range(3)]
    stage = Stage(mage("fireball"), orc(), *crowd)
    action = choice(stage)
    assert len(targets_of(stage.state, stage["Mage"], spell_of(stage["Mage"], action), action)) == 3


def test_a_power_at_will_that_only_holds_up_gives_way_to_blows():
    stage = Stage(mage({"name": "hold person", "uses": "at will"}), orc(at=(1, 0)))
    assert choice(stage).kind in ("step", "cast")
    stage.state.round = 8
    assert choice(stage).kind == "attack"


def test_nobody_shoots_a_ray_that_is_printed_only_for_its_bonus():
    ray = weapon("ray", 15, "0", touch=True, range=60)
    stage = Stage(entry("Ann", "party", (0, 0), attacks=[weapon(), ray]), orc())
    assert choice(stage).kind == "charge"


def clouded(foe_at, dice):
    """Ann's turn, with a stinking cloud over the squares from 4 to 12 of her row."""
    stage = Stage(mage("stinking cloud", at=(0, 9)), entry("Ann", "party", (0, 0)), orc(at=foe_at))
    stage.act("cast", name="stinking cloud", to=(8, 0), dice=dice)
    stage.end_turn()
    return stage


def test_a_fighter_goes_round_a_cloud():
    stage = clouded((14, 0), [])
    stage["Ann"].x = 2
    action = choice(stage)
    assert action.kind == "move"
    assert stage.state.zones[0].squares.isdisjoint(action.path)


def test_it_waits_for_a_foe_that_chokes_in_the_cloud_and_the_foe_comes_out():
    stage = clouded((8, 0), [1, 4])
    assert choice(stage).kind == "total-defence"
    stage.end_turn(dice=[20])
    action = choice(stage)
    assert action.kind == "move"
    assert action.to not in stage.state.zones[0].squares


@pytest.mark.parametrize("rules", BOTH)
def test_a_wrestler_keeps_its_hands_off_a_basilisk(rules):
    figures = {"rules": rules, "feats": ["improved grapple"], "grapple": 30, "cmb": 30}
    stage = Stage(entry("Ann", "party", (0, 0), **figures), orc(at=(1, 0), rules=rules))
    assert choice(stage).kind == "grapple"
    stage["Orc"].creature = bundled("basilisk", rules)
    assert choice(stage).kind == "attack"


@pytest.mark.parametrize(("fort", "way"), [(2, "shut"), (15, "avert")])
def test_it_shuts_its_eyes_against_a_gaze_that_may_well_petrify_it(fort, way):
    stage = Stage(orc("Ann", (0, 0), side="party", saves={"fort": fort}), orc(at=(12, 0)))
    stage["Orc"].creature = bundled("basilisk")
    decide = tactic_for("3.5").decide
    assert decide(stage.state, "eyes", stage["Ann"], ["avert", "shut", "look"], "Orc") == way


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(("at", "kind"), [((2, 0), "bull-rush"), ((2, 2), "attack")])
def test_it_pushes_a_foe_into_the_fire_behind_it(rules, at, kind):
    fire = Hazard("fire", frozenset([at]), Damage(parse_dice("6d6"), "fire"))
    both = entry("Ann", "party", (0, 0), rules=rules), orc(at=(1, 0), rules=rules)
    assert choice(Stage(*both, scene=Scene(hazards=(fire,)))).kind == kind


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(("hp", "kind"), [(150, "sunder"), (10, "attack")])
def test_it_sunders_the_only_weapon_of_a_foe_that_would_last(rules, hp, kind):
    axe = weapon("greataxe", 12, "3d6+12", TWO_HANDED)
    figures = {"rules": rules, "attacks": [axe], "cmb": 14}
    breaker = entry("Ann", "party", (0, 0), feats=["improved sunder"], **figures)
    assert choice(Stage(breaker, orc(at=(1, 0), hp=hp, **figures))).kind == kind


@pytest.mark.parametrize("rules", BOTH)
def test_it_overruns_a_guard_to_get_at_the_caster(rules):
    figures = {"rules": rules, "cmb": 15, "abilities": {"str": 24}, "feats": ["improved overrun"]}
    behind = mage("bless", rules=rules, at=(4, 0), side="foes", **FEEBLE)
    stage = Stage(entry("Ann", "party", (0, 0), **figures), orc(at=(1, 0), rules=rules), behind)
    action = choice(stage)
    assert (action.kind, action.target, action.to) == ("overrun", "Orc", (3, 0))
