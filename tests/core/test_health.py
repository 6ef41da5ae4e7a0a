import pytest
from staging import Stage, entry, rule, weapon

from tussle.model.creature import Reduction
from tussle.model.effects import Effect


def brawl(attacker=None, **defender):
    """C stands apart, so that the fight goes on when B falls."""
    return Stage(
        entry("A", "red", (0, 0), **(attacker or {})),
        entry("B", "blue", (1, 0), **defender),
        entry("C", "blue", (9, 9)),
    )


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


@rule("core.conditions")
@pytest.mark.parametrize(
    ("conditions", "attack", "ac"),
    [
        (["shaken"], 3, 15),
        (["shaken", "sickened"], 1, 15),
        (["fatigued"], 4, 14),
        (["fatigued", "exhausted"], 2, 12),
        (["entangled"], 3, 13),
        (["prone"], 1, 11),
    ],
)
def test_conditions_change_rolls(conditions, attack, ac):
    stage = brawl()
    for condition in conditions:
        stage.act("condition", "A", name=condition)
    stage.act("attack", "B", [1])
    assert (stage.bonuses("attack"), stage.ac("A", "B")) == ([attack], ac)


@rule("core.conditions")
def test_the_stunned_drop_their_weapons_and_lose_their_turn():
    stage = brawl()
    stage.act("condition", "B", name="stunned", amount=1)
    assert (stage.ac("B", "A"), stage["B"].wielding) == (11, ())
    stage.end_turn()
    assert stage.current == "C"
    stage.end_turn(2)
    assert stage.current == "B"


@rule("core.conditions")
def test_ability_damage_moves_hit_points_and_can_disable():
    stage = brawl()
    stage.act("damage", "B", name="con", amount=4)
    assert stage["B"].hp == 30 - 2 * 3
    stage.act("damage", "B", name="str", amount=14)
    assert "helpless" in stage.conditions("B")
    stage.act("damage", "B", name="con", amount=6)
    assert stage["B"].health == "dead"


@rule("core.conditions")
@pytest.mark.parametrize(("save", "health"), [(18, "dead"), (19, "healthy")])
def test_the_helpless_have_dexterity_0_and_face_a_coup_de_grace(save, health):
    stage = brawl()
    assert stage.refusal("coup-de-grace", "B") == "core.conditions"
    stage.act("condition", "B", name="paralysed")
    assert stage.ac("B", "A") == 13 - 5 - 4
    stage.act("coup-de-grace", "B", [5, save])
    assert (stage.needed("save"), stage["B"].health) == ([10 + 5 + 4], health)


@rule("core.conditions")
def test_an_immunity_in_a_stat_blocks_words_wards_off_the_condition():
    stage = brawl(immunities=["paralysis", "fear"])
    stage.act("effect", "B", value=Effect("gaze", conditions=("paralysed", "shaken", "dazzled")))
    assert stage.conditions("B") == {"dazzled"}
