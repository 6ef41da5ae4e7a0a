"""What a competent table would not do, one kind of folly a test."""

from dataclasses import replace

import pytest
from casters import BOTH, mage, orc
from featured import feature
from staging import Stage, bundled, entry, weapon

from tussle.analysis.tactics import tactic_for
from tussle.model.dice import parse_dice
from tussle.model.effects import Effect
from tussle.rules.d20.space.geometry import overlap

FEEBLE = {"attacks": [weapon("staff", 2, "1d6")], "hit_dice": 7}
BRUTE = {"attacks": [weapon(damage="2d8+9")], "hp": 80}
BOW = weapon("longbow", 4, "1d8", range=100)


def choice(stage):
    return tactic_for(stage[stage.current].creature.rules).act(stage.state, stage[stage.current])


@pytest.mark.parametrize(("rules", "kind"), [("3.5", "total-defence"), ("pf1", "attack")])
def test_a_rogue_stabs_at_a_lich_only_where_the_undead_have_vitals(rules, kind):
    # 1d6+2, and +1 for the prayer, cannot pass its damage reduction of 15.
    figures = {"attacks": [weapon("rapier", 12, "1d6+2")], "sneak_attack": parse_dice("4d6")}
    lich = bundled("lich", rules, features=())
    stage = Stage(entry("Ann", "party", (0, 0), rules=rules, **figures), orc(at=(1, 0), like=lich))
    stage.act("effect", "Ann", value=mage("prayer", rules=rules).creature.spells[0].effect)
    assert choice(stage).kind == kind


def test_one_that_waits_outside_the_tentacles_takes_its_bow_to_whoever_they_hold():
    ann = entry("Ann", "party", (3, 0), attacks=[weapon(), BOW])
    stage = Stage(mage("black tentacles", at=(0, 9)), ann, orc(at=(8, 0), hp=80))
    stage.act("cast", name="black tentacles", to=(8, 0), dice=[20, 1])
    stage.end_turn()
    assert (choice(stage).kind, choice(stage).name) == ("draw", "longbow")
    stage.act("draw", name="longbow")
    assert (choice(stage).kind, choice(stage).name) == ("attack", "longbow")
    stage.act("attack", "Orc", [1], name="longbow")
    assert choice(stage).kind == "end-turn"


@pytest.mark.parametrize(("at", "kind"), [((8, 0), "move"), ((30, 0), "attack")])
def test_a_swordsman_puts_up_his_bow_once_the_foe_is_within_a_charge(at, kind):
    figures = {"attacks": [weapon(damage="2d6+9"), BOW], "entry_fields": {"wielding": ("longbow",)}}
    assert choice(Stage(entry("Bob", "party", (0, 0), **figures), orc(at=at))).kind == kind


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(("might", "spell"), [(0, "black tentacles"), (30, "scorching ray")])
def test_tentacles_are_not_for_a_foe_that_they_cannot_hold(rules, might, spell):
    figures = {"grapple": might} if rules == "3.5" else {"cmd": 10 + might}
    foe = orc(rules=rules, attacks=[weapon(damage="4d8+9")], hp=100, **figures)
    caster = mage("black tentacles", "scorching ray", rules=rules, **FEEBLE)
    assert choice(Stage(caster, foe)).name == spell


def test_it_goes_for_the_foe_that_is_free_before_a_nearer_one_in_the_tentacles():
    foes = orc(at=(8, 0)), orc("Free", (-6, 0))
    stage = Stage(mage("black tentacles", at=(0, 9)), entry("Ann", "party", (3, 0)), *foes)
    stage.act("cast", name="black tentacles", to=(8, 0), dice=[20, 1])
    stage.end_turn()
    assert choice(stage).target == "Free"


@pytest.mark.parametrize(("rules", "spell"), [("3.5", "magic missile"), ("pf1", "scorching ray")])
def test_no_ray_goes_into_a_grapple_where_it_could_strike_an_ally(rules, spell):
    caster = mage("scorching ray", "magic missile", rules=rules, **FEEBLE)
    stage = Stage(caster, orc("Ann", (6, 1), rules, "party"), orc(rules=rules, hp=80))
    stage.act("set-hold", "Ann", name="Orc")
    assert choice(stage).name == spell


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(("hp", "smites"), [(60, True), (5, False)])
def test_a_smite_is_kept_for_a_foe_that_is_worth_it(rules, hp, smites):
    smite = feature(rules, name="smite evil", uses=1, amount=5)
    ann = entry("Ann", "party", (0, 0), rules=rules, features=(smite,))
    stage = Stage(ann, orc(at=(1, 0), rules=rules, alignment="CE", hp=hp))
    assert (choice(stage).kind == "smite-evil") == smites


def test_one_that_chokes_deep_in_a_cloud_makes_for_its_edge():
    stage = Stage(mage("stinking cloud", at=(0, 9)), orc(at=(8, 0), speed=10))
    stage.act("cast", name="stinking cloud", to=(8, 0), dice=[1, 4])
    stage.end_turn(dice=[20])
    action = choice(stage)
    assert action.kind == "move"
    x, y = action.path[-1]
    assert max(abs(x - 8), abs(y)) == 2


@pytest.mark.parametrize(("centre", "kind"), [((30, 0), "step"), ((5, 0), "attack")])
def test_nobody_steps_into_a_cloud_for_a_flank(centre, kind):
    # The flank is at (1, 0), which is the last square of the nearer cloud.
    ann, bob = entry("Ann", "party", (0, 1)), entry("Bob", "party", (-1, 0))
    stage = Stage(mage("stinking cloud", at=(0, 9)), ann, bob, orc(at=(0, 0)))
    stage.act("cast", name="stinking cloud", to=centre)
    stage.end_turn()
    assert choice(stage).kind == kind


def test_a_dragon_steps_in_so_that_more_than_its_bite_reaches():
    bite, claw = weapon("bite", grip="natural", reach=10), weapon("claw", grip="natural")
    stage = Stage(entry("Drake", "party", (0, 0), routine=[bite, claw, claw]), orc(at=(2, 0)))
    action = choice(stage)
    assert (action.kind, action.to[0]) == ("step", 1)


def test_with_its_standard_action_spent_it_does_not_walk_out_of_a_foes_reach():
    giant = orc(at=(3, 0), reach=15)
    stage = Stage(entry("Ann", "party", (0, 0)), giant)
    stage.act("declare", name="drinks", options=["standard"])
    assert choice(stage).kind == "end-turn"


@pytest.mark.parametrize(("frightened", "kind"), [(True, "run"), (False, "move")])
def test_it_runs_after_one_that_flees(frightened, kind):
    stage = Stage(mage("cause fear", **BRUTE), orc())
    stage.act("cast", "Orc", name="cause fear", dice=[1, 4] if frightened else [20])
    stage.end_turn(2)
    stage["Mage"].creature = replace(stage["Mage"].creature, spells=())
    stage["Orc"].x = 24
    assert choice(stage).kind == kind


@pytest.mark.parametrize(("mind", "swings", "kind"), [(10, 1, "feint"), (2, 2, "full-attack")])
def test_a_rogue_does_not_give_up_a_full_attack_to_feint_at_a_beast(mind, swings, kind):
    figures = {"sneak_attack": parse_dice("2d6"), "feats": ["improved feint"]}
    ann = entry("Ann", "party", (0, 0), routine=[weapon()] * swings, **figures)
    assert choice(Stage(ann, orc(at=(1, 0), abilities={"int": mind}))).kind == kind


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("spell", ["fireball", "hold person"])
def test_a_caster_leaves_alone_the_one_that_it_has_charmed(rules, spell):
    caster = mage("charm person", spell, rules=rules, **FEEBLE)
    other = orc("Bones", (7, 0), rules, type="undead")
    stage = Stage(caster, orc(rules=rules, **BRUTE), other)
    stage.act("cast", "Orc", name="charm person", dice=[1])
    stage.end_turn(3)
    action = choice(stage)
    assert action.target != "Orc"
    if action.kind == "cast":
        stage.act("cast", action.target, name=spell, to=action.to, dice=[10, 20])
        assert "charmed" in stage.conditions("Orc")


@pytest.mark.parametrize(("hp", "spell"), [(200, "haste"), (2, "magic missile")])
def test_a_caster_finishes_a_beaten_foe_and_saves_its_buffs(hp, spell):
    allies = [orc(f"Ally {y}", (1, y), side="party", **BRUTE) for y in range(3)]
    stage = Stage(mage("haste", "mirror image", "magic missile", **FEEBLE), *allies, orc(hp=200))
    stage["Orc"].hp = hp
    assert choice(stage).name == spell


@pytest.mark.parametrize(("concentration", "kind"), [(20, "cast"), (-5, "attack")])
def test_a_cornered_caster_weighs_the_chance_of_losing_its_spell(concentration, kind):
    caster = mage("magic missile", skills={"concentration": concentration})
    assert choice(Stage(caster, orc(at=(1, 0), reach=15))).kind == kind


@pytest.mark.parametrize(("hp", "kind"), [(80, "throw-gear"), (3, "charge")])
def test_a_tanglefoot_bag_is_not_for_a_foe_that_a_blow_would_fell(hp, kind):
    ann = entry("Ann", "party", (0, 0), gear=("tanglefoot bag",))
    assert choice(Stage(ann, orc(at=(3, 0), hp=hp))).kind == kind


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(("size", "sick"), [(0, False), (0, True), (2, False)])
def test_one_that_cannot_hurt_a_swarm_gets_out_of_it(rules, size, sick):
    # No weapon harms a swarm of Diminutive creatures.
    figures = {
        "size": -3,
        "space": 10,
        "attacks": [weapon("swarm", grip="natural", automatic=True)],
    }
    bats = entry("Bats", "foes", (9, 9), rules=rules, subtypes=["swarm"], **figures)
    stage = Stage(entry("Ann", "party", (0, 0), rules=rules, size=size), bats)
    stage["Bats"].x = stage["Bats"].y = 0
    if sick:
        stage.act("effect", "Ann", value=Effect("distraction", conditions=("nauseated",)))
    way = choice(stage)
    assert way.kind == ("move" if size else "step")  # 5 ft does not take a Huge body clear
    stage.act(way.kind, to=way.to)
    assert not overlap(stage["Ann"], stage["Bats"])
    assert choice(stage).kind == ("end-turn" if sick else "total-defence")
