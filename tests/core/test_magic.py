import pytest
from staging import Stage, brawl, creature, duel, entry, rule, weapon

from tussle import InputError
from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Spell
from tussle.readers.effects import (
    bundled_effects,
    effect_from_dict,
    effect_to_dict,
    find_effect,
    find_spell,
    spell_from_dict,
    spell_to_dict,
)

MISSILE = find_spell("magic missile", 3)
BLAST = Spell("blast", 2, Effect("blast", damage=(Damage(Dice(1, 6), "fire"),), radius=5), range=30)


def casting(spell=MISSILE, apart=1, **foe):
    caster = entry("A", "red", (0, 0), spells=(spell,), caster_level=3, skills={"concentration": 6})
    return Stage(caster, entry("B", "blue", (apart, 0), **foe))


@rule("core.durations")
def test_an_eight_round_effect_from_count_14_of_round_1_ends_just_before_count_14_of_round_9():
    stage = Stage(entry("X", "blue", (5, 5)), entry("A", "red", (0, 0)), entry("B", "blue", (9, 9)))
    for name, count in (("X", 20), ("A", 14), ("B", 5)):
        stage[name].initiative = count
    stage.end_turn()
    stage.act("effect", "B", value=Effect("hex", conditions=("shaken",), rounds=8))
    stage.end_turn(3 * 8 - 1)
    assert (stage.state.round, stage.current, "shaken" in stage.conditions("B")) == (9, "X", True)
    stage.end_turn()
    assert (stage.current, "shaken" in stage.conditions("B")) == ("A", False)


@rule("core.durations")
def test_an_effect_outlives_its_maker_by_the_count():
    stage = Stage(entry("A", "red", (0, 0)), entry("C", "red", (0, 2)), entry("B", "blue", (9, 9)))
    stage.act("condition", "B", name="shaken", amount=1)
    stage.act("condition", "A", name="dead")
    stage.end_turn()
    assert "shaken" in stage.conditions("B")
    stage.end_turn()
    assert (stage.current, stage.conditions("B")) == ("C", set())


@rule("core.saves")
def test_an_area_is_rolled_once_and_each_saves_for_itself():
    traits = {"B": [], "C": [], "D": ["evasion"], "E": ["improved evasion"]}
    foes = [
        entry(name, "blue", (10, y), traits=has) for y, (name, has) in enumerate(traits.items())
    ]
    stage = Stage(entry("A", "red", (0, 0)), *foes, entry("F", "blue", (10, 6)))
    stage.act("effect", to=(10, 1), value=find_effect("fireball"), dice=[21, 11, 12, 12, 11])
    assert stage.needed("save") == [14] * 4
    assert [stage[name].hp for name in "ABCDEF"] == [30, 9, 20, 30, 20, 30]


@rule("core.saves")
@pytest.mark.parametrize(("face", "dc", "outcome"), [(1, 2, "failure"), (20, 40, "success")])
def test_natural_rolls_decide_a_save(face, dc, outcome):
    stage = casting(saves={"will": 5})
    stage.act("save", "B", [face], name="will", amount=dc)
    assert stage.rolls("save")[0]["outcome"] == outcome


@rule("core.saves")
def test_the_helpless_make_reflex_saves_with_dexterity_0():
    stage = duel(defender={"saves": {"ref": 4}})
    stage.act("condition", "B", name="paralysed")
    stage.act("save", "B", [10], name="ref", amount=15)
    assert stage.bonuses("save") == [4 - 2 - 5]


@rule("core.spell")
@pytest.mark.parametrize(("dice", "hp"), [([15, 3, 9], 30), ([15, 3, 10, 5], 23)])
def test_casting_provokes_and_damage_calls_for_concentration(dice, hp):
    stage = casting()
    stage.act("cast", "B", dice, name="magic missile")
    assert (stage.needed("concentration"), stage["B"].hp) == ([10 + 5 + 1], hp)
    stage.end_turn(2)
    assert stage.refusal("cast", "B", name="magic missile") == "core.spell"


@rule("core.spell")
@pytest.mark.parametrize(("dice", "hp"), [([9], 30), ([10, 5], 23)])
def test_casting_defensively_provokes_nothing(dice, hp):
    stage = casting()
    stage.act("cast", "B", dice, name="magic missile", options="defensively")
    assert (stage.needed("cast-defensively"), stage["B"].hp) == ([16], hp)


@rule("core.spell")
@pytest.mark.parametrize(("dice", "hp"), [([6], 30), ([7, 11], 30), ([7, 12, 9], 21)])
def test_a_ray_needs_a_touch_and_must_pass_spell_resistance(dice, hp):
    burn = Effect("ray", damage=(Damage(Dice(4, 6), "fire"),))
    stage = casting(
        Spell("ray", 2, burn, touch="ranged", range=30, resistible=True), 4, spell_resistance=15
    )
    stage.act("cast", "B", dice, name="ray")
    assert stage["B"].hp == hp


@rule("core.spell")
def test_a_declared_spell_needs_a_voice_and_is_left_to_the_game_master():
    stage = casting(apart=4)
    stage.act("cast", value=Spell("web", 2, casting_time="swift"))
    assert stage.noted("reminder")[0].data["abilities"] == ["web"]
    stage.act("condition", "A", name="silenced")
    assert stage.refusal("cast", "B", name="magic missile") == "core.conditions"


@rule("core.spell", "core.effect")
def test_enlarge_person_takes_a_round_and_changes_every_figure():
    stage = casting(find_spell("enlarge person"), apart=3)
    stage.act("cast", name="enlarge person")
    assert stage["A"].size == 0
    stage.end_turn(2)
    stage.act("attack", "B", [15, 7])
    assert stage.bonuses("attack") == [5 + 1 - 1]
    assert (stage.rolls("damage")[0]["dice"], stage.bonuses("damage")) == ("2d6", [3])
    assert stage.ac("A", "B") == 15 - 1 - 1


@rule("core.spell")
def test_the_centre_of_an_area_must_be_within_range():
    stage = duel({"spells": (BLAST,)}, apart=9)
    assert stage.refusal("cast", name="blast", to=(6, 0)) is None
    assert stage.refusal("cast", name="blast", to=(7, 0)) == "core.spell"


@rule("core.effect")
def test_haste_gives_a_swing_speed_and_bonuses_and_is_removed_as_one():
    stage = Stage(entry("A", "red", (0, 0), routine=[weapon()]), entry("B", "blue", (1, 0)))
    stage.act("effect", "A", value=find_effect("haste"))
    assert stage.refusal("move", to=(-12, 0)) is None
    stage.act("full-attack", "B", [1, 1])
    assert (stage.bonuses("attack"), stage.ac("A", "B")) == ([6, 6], 16)
    stage.act("remove-effect", "A", name="haste")
    assert stage.ac("A", "B") == 15


@rule("core.effect")
def test_the_hit_points_of_rage_leave_with_it():
    stage = casting()
    stage.act("effect", "B", value=find_effect("rage"))
    stage.act("damage", "B", amount=33)
    assert stage["B"].hp == 3
    stage.act("remove-effect", "B", name="rage")
    assert (stage["B"].hp, stage["B"].health) == (-3, "dying")


@rule("core.effect")
def test_damage_each_round_is_dealt_once_for_each_round():
    acid = effect_from_dict({"name": "acid", "damage": "2d4 acid", "each round": True, "rounds": 2})
    stage = casting()
    stage.act("effect", "B", [5], value=acid)
    stage.end_turn(2, dice=[3])
    stage.end_turn(2)
    assert (stage["B"].hp, stage["B"].effects) == (22, ())


@rule("core.effect")
def test_a_summoned_creature_acts_on_its_casters_count_and_expires():
    stage = casting(apart=9)
    stage.act("summon", "A", value=creature("Wolf"), amount=1)
    stage.end_turn()
    assert (stage.current, stage["Wolf"].side, stage["Wolf"].initiative) == ("Wolf", "red", 100)
    stage.end_turn(3)
    assert (stage.current, stage["Wolf"].present) == ("B", False)


@pytest.mark.parametrize(
    ("name", "level", "dice"),
    [
        ("magic missile", 1, "1d4+1"),
        ("magic missile", 9, "5d4+5"),
        ("fireball", 5, "5d6"),
        ("fireball", 15, "10d6"),
    ],
)
def test_bundled_spells_grow_with_the_caster(name, level, dice):
    assert str(find_effect(name, level).damage[0].dice) == dice


def test_effects_and_spells_survive_being_written_and_read():
    for effect in bundled_effects():
        assert effect_from_dict(effect_to_dict(effect)) == effect
    spell = spell_from_dict({"name": "Fireball", "dc": 17, "uses": 2}, 7)
    assert spell_from_dict(spell_to_dict(spell, 7), 7) == spell
    assert (spell.effect.save.dc, spell.range) == (17, 680)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("blss", "bless"),
        ({"name": "x", "modifiers": "+1 atack"}, "attack"),
        ({"name": "x", "damage": "1d6 fier"}, "fire"),
        ({"name": "x", "conditions": ["shakn"]}, "shaken"),
        ({"name": "x", "healing": "2000d6"}, "1000"),
    ],
)
def test_a_mistaken_effect_names_the_fix(data, words):
    with pytest.raises(InputError, match=words):
        effect_from_dict(data)


@rule("core.effect")
def test_a_summons_finds_room_beside_a_grapple_and_knows_only_what_its_caster_does():
    stage = Stage(entry("A", "red", (0, 0)), entry("B", "blue", (1, 0)), entry("C", "blue", (9, 9)))
    stage.act("set-hold", "A", name="B")
    stage["C"].unnoticed_by = frozenset({"A"})
    stage.act("summon", "A", value=creature("Wolf"), amount=1)
    assert (stage["Wolf"].x, stage["Wolf"].y) != (stage["A"].x, stage["A"].y)
    assert stage["C"].unnoticed_by == {"A", "Wolf"}


def test_an_entangled_caster_must_concentrate():
    stage = duel({"spells": (BLAST,)}, apart=5)
    stage.act("condition", "A", name="entangled")
    stage.act("cast", "B", [16], name="blast")
    assert stage.needed("cast-entangled") == [17]
    assert stage.noted("spell-lost")


@rule("core.spell")
@pytest.mark.parametrize(("touch", "bonus"), [("melee", 3 + 4), ("ranged", 3 + 1)])
def test_a_touch_goes_by_strength_and_a_ray_by_dexterity(touch, bonus):
    jolt = Spell("jolt", 1, Effect("jolt", damage=(Damage(Dice(1, 6)),)), range=30, touch=touch)
    caster = {"spells": (jolt,), "abilities": {"str": 18, "dex": 12}}
    stage = duel(caster, {"entry_fields": {"wielding": ()}})
    stage.act("cast", "B", [1], name="jolt")
    assert [e.data["bonus"]["total"] for e in stage.last if e.type == "roll"] == [bonus]


@rule("core.invisibility")
@pytest.mark.parametrize("harm", [{"damage": "1d4 str"}, {"negative-levels": "1d4"}])
def test_a_spell_that_only_weakens_is_an_attack_that_ends_invisibility(harm):
    stage = casting(Spell("sap", 1, effect_from_dict({"name": "sap", **harm}), range=30), apart=4)
    stage.act("effect", "A", value=find_effect("invisibility"))
    stage.act("cast", "B", [1], name="sap")
    assert "invisible" not in stage.conditions("A")


@rule("core.effect")
def test_the_game_master_rolls_once_for_several_targets_of_an_effect_with_no_source():
    stage = brawl()
    stage.act(
        "effect", targets=["B", "C"], value=Effect("darts", damage=(Damage(Dice(1, 6)),)), dice=[4]
    )
    assert (stage["B"].hp, stage["C"].hp) == (26, 26)
    assert [e.actor for e in stage.last if e.type == "roll"] == [""]
