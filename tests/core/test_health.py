import pytest
from dnd35.wrestlers import WIN, ann, bob, held
from staging import Stage, brawl, bundled, duel, entry, rule, weapon

from tussle.model.attacks import NATURAL
from tussle.model.creature import Reduction

both = pytest.mark.parametrize("rules", ["3.5", "pf1"])


@rule("core.damage")
def test_a_hit_deals_at_least_one():
    stage = brawl({"attacks": [weapon(damage="1d4-3")]})
    stage.act("attack", "B", [15, 1])
    assert stage["B"].hp == 29


@rule("core.damage")
@pytest.mark.parametrize(
    ("qualities", "hp"), [((), 27), (("silver",), 27), (("silver", "good"), 22)]
)
def test_damage_reduction_and_what_bypasses_it(qualities, hp):
    stage = brawl(
        {"attacks": [weapon(qualities=frozenset(qualities))]},
        reductions=(Reduction(5, (frozenset({"silver", "good"}),)),),
    )
    stage.act("attack", "B", [15, 6])
    assert stage["B"].hp == hp


@rule("core.damage")
@pytest.mark.parametrize(
    ("energy", "hp"), [("fire", 25), ("cold", 30), ("acid", 15), ("sonic", 20)]
)
def test_energy_meets_resistance_and_not_damage_reduction(energy, hp):
    stage = brawl(
        resistances={"fire": 5},
        immunities=["cold"],
        vulnerabilities=frozenset({"acid"}),
        reductions=(Reduction(9),),
    )
    stage.act("damage", "B", name=energy, amount=10)
    assert stage["B"].hp == hp


@rule("core.damage")
def test_temporary_hit_points_go_first_and_healing_stops_at_full():
    stage = brawl()
    stage.act("set", "B", name="temporary-hp", amount=4)
    stage.act("damage", "B", amount=10)
    assert (stage["B"].temporary_hp, stage["B"].hp) == (0, 24)
    stage.act("heal", "B", amount=50)
    assert stage["B"].hp == 30


@both
@rule("core.damage")
def test_damage_reduction_does_not_cut_a_touch(rules):
    touch = weapon("touch", 5, "1d8+5", NATURAL, touch=True)
    stage = Stage(ann(rules=rules, attacks=[touch]), bob(rules=rules, reductions=(Reduction(5),)))
    stage.act("attack", "Bob", [15, 3])
    assert stage["Bob"].hp == 22


@rule("core.damage")
def test_but_it_cuts_the_damage_of_a_hold():
    stage = held(ann(), bob(reductions=(Reduction(5),)))
    stage.act("grapple-damage", "Bob", [*WIN, 3])
    assert stage["Bob"].nonlethal == 0


@rule("core.nonlethal")
@pytest.mark.parametrize(
    ("amount", "kind", "health"),
    [
        (29, "animal", "healthy"),
        (30, "animal", "staggered"),
        (31, "animal", "unconscious"),
        (31, "undead", "healthy"),
    ],
)
def test_nonlethal_damage_is_kept_apart(amount, kind, health):
    stage = brawl(type=kind)
    stage.act("damage", "B", amount=amount, options="nonlethal")
    assert (stage["B"].hp, stage["B"].health) == (30, health)


@rule("core.nonlethal")
def test_the_flat_of_the_blade_is_at_minus_four_and_the_staggered_get_one_action():
    stage = brawl(hp=5)
    stage.act("attack", "B", [15, 3], options="nonlethal")
    assert stage.bonuses("attack") == [1]
    stage.end_turn()
    stage.act("attack", "A", [1])
    assert stage.refusal("move", to=(3, 0)) == "core.actions"


@rule("core.nonlethal")
def test_temporary_hit_points_count_against_nonlethal_damage():
    stage = duel()
    stage.act("set", "B", name="temporary-hp", amount=5)
    stage.act("damage", "B", amount=34, options="nonlethal")
    assert stage["B"].health == "healthy"
    stage.act("damage", "B", amount=1, options="nonlethal")
    assert stage["B"].health == "staggered"


@rule("core.dying")
@pytest.mark.parametrize(
    ("damage", "figures", "health"),
    [
        (30, {}, "disabled"),
        (31, {}, "dying"),
        (39, {}, "dying"),
        (40, {}, "dead"),
        (30, {"type": "construct"}, "dead"),
        (39, {"traits": ["ferocity"]}, "healthy"),
        (40, {"traits": ["ferocity"]}, "dead"),
        (39, {"feats": ["diehard"]}, "disabled"),
    ],
)
def test_what_hit_points_mean(damage, figures, health):
    stage = brawl(**figures)
    stage.act("damage", "B", amount=damage)
    assert stage["B"].health == health


@rule("core.dying")
def test_the_dying_lose_a_point_a_round_until_they_stabilise():
    stage = brawl()
    stage.act("damage", "B", amount=31)
    stage.end_turn(dice=[11])
    assert (stage["B"].hp, stage.current) == (-2, "C")
    stage.end_turn(2, dice=[10])
    stage.end_turn(2)
    assert (stage["B"].hp, stage["B"].health) == (-2, "stable")


@rule("core.dying")
def test_a_disabled_creature_that_attacks_starts_dying_and_any_healing_steadies_it():
    stage = brawl()
    stage.act("damage", "B", amount=30)
    stage.end_turn()
    stage.act("attack", "A", [15, 3])
    assert (stage["A"].hp, stage["B"].hp, stage["B"].health) == (25, -1, "dying")
    stage.act("damage", "B", amount=3)
    stage.act("heal", "B", amount=1)
    assert stage["B"].health == "stable"


@rule("core.dying")
def test_the_disabled_move_at_half_speed():
    stage = duel({"entry_fields": {"hp": 0}}, apart=9)
    assert stage.refusal("move", to=(3, 0)) is None
    assert stage.refusal("move", to=(4, 0)) == "core.grid"


@rule("core.recovery")
def test_fast_healing():
    stage = brawl(fast_healing=3)
    stage.act("damage", "B", amount=10)
    stage.end_turn()
    assert stage["B"].hp == 23


@rule("core.recovery")
def test_regeneration_makes_all_but_fire_nonlethal_and_heals_only_that():
    stage = brawl(regeneration=5, regeneration_bypass=frozenset({"fire"}))
    stage.act("damage", "B", amount=12)
    stage.act("damage", "B", amount=4, name="fire")
    stage.end_turn()
    assert (stage["B"].hp, stage["B"].nonlethal) == (26, 7)


@rule("core.recovery")
@pytest.mark.parametrize(("rules", "rising", "beaten"), [("pf1", 71, 113), ("3.5", 71, 114)])
def test_a_fight_goes_on_while_a_troll_is_about_to_rise(rules, rising, beaten):
    """It has 63 hit points and regains 5 a round."""
    for damage, over in [(rising, False), (beaten, True)]:
        stage = Stage(ann(rules=rules), entry("Troll", "b", (1, 0), like=bundled("troll", rules)))
        stage.act("damage", "Troll", amount=damage)
        assert stage.state.over == over


def test_a_disabled_creature_pays_once_for_a_whole_pounce():
    claws = [weapon("claw", grip=NATURAL)] * 2
    beast = {"routine": claws, "traits": ["pounce"], "feats": ["diehard"]}
    stage = duel(beast | {"entry_fields": {"hp": -1}}, apart=3)
    stage.act("charge", "B", [1, 1])
    assert stage["A"].hp == -2


def test_the_log_says_when_a_wound_undoes_being_stable():
    stage = duel()
    stage.act("damage", "B", amount=32)
    stage.act("condition", "B", name="stable")
    stage.act("damage", "B", amount=1)
    assert [event.data["health"] for event in stage.noted("health")] == ["dying"]
