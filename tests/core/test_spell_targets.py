"""Whom spells and effects reach, and what they do to those with other effects or no life."""

import pytest
from staging import Stage, duel, entry, rule

from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Spell
from tussle.model.scene import Scene
from tussle.readers.effects import effect_from_dict, find_effect

HURT = (Damage(Dice(1, 6, 1)),)
BURST = Spell("burst", 1, Effect("burst", damage=HURT, radius=20), range=100)
RAY = Spell("ray", 1, Effect("ray", damage=HURT), touch="ranged", range=100)
HOLD = Effect("hold", conditions=("paralysed",), rounds=3)


def wizard(rules="3.5"):
    return entry("Wizard", "a", (0, 0), rules=rules, spells=(BURST, RAY))


def foe(name="Orc", at=(8, 0), **figures):
    return entry(name, "b", at, **figures)


@rule("core.effect", "core.cover")
def test_an_area_stops_at_a_wall_and_at_its_radius_upwards():
    wall = Scene(walls=frozenset((9, y) for y in range(-9, 10)))
    flier = foe("Flier", (7, 1), entry_fields={"height": 30})
    stage = Stage(wizard(), foe(), foe("Sheltered", (10, 0)), flier, scene=wall)
    assert stage.refusal("cast", name="burst", to=(11, 0)) == "core.cover"
    stage.act("cast", name="burst", to=(7, 0), dice=[4])
    assert [stage[name].hp for name in ("Orc", "Sheltered", "Flier")] == [25, 30, 30]


@rule("core.spell")
@pytest.mark.parametrize("grid", [True, False])
def test_a_harmful_spell_is_not_cast_on_its_caster_for_want_of_a_target(grid):
    assert Stage(wizard(), foe(), grid=grid).refusal("cast", name="burst") == "core.spell"


@rule("core.spell", "core.critical")
def test_a_ray_can_be_a_critical_hit():
    stage = Stage(wizard(), foe())
    stage.act("cast", "Orc", [20, 15, 7], name="ray")
    assert stage.rolls("damage")[0]["dice"] == "2d6" and stage["Orc"].hp == 30 - 9


@rule("core.spell", "core.opportunity")
@pytest.mark.parametrize(("rules", "provokes"), [("3.5", False), ("pf1", True)])
def test_in_pathfinder_a_ray_provokes_even_on_the_defensive(rules, provokes):
    stage = Stage(wizard(rules), foe(at=(1, 0), rules=rules))
    stage.act("cast", "Orc", [20, *[1] * provokes, 1], name="ray", options=["defensively"])
    assert bool(stage.noted("opportunity")) == provokes


@rule("core.effect")
def test_a_cure_spell_harms_the_undead():
    stage = Stage(wizard(), foe(type="undead", entry_fields={"hp": 10}))
    stage.act("effect", "Orc", [5, 2], value=find_effect("cure light wounds"))
    assert stage["Orc"].hp == 10 - (5 + 1)


@rule("core.conditions")
def test_the_undead_are_paralysed_by_no_effect_but_the_game_masters_word():
    stage = Stage(wizard(), foe(type="undead"))
    stage.act("effect", "Orc", value=HOLD)
    assert "paralysed" not in stage.conditions("Orc") and stage.noted("immune")
    stage.act("condition", "Orc", name="paralysed", amount=1)
    assert "paralysed" in stage.conditions("Orc")


@rule("core.durations")
@pytest.mark.parametrize(("first", "second"), [(5, 1), (0, 1), (1, 0), (1, 5)])
def test_of_two_spells_of_one_condition_the_longer_counts(first, second):
    stage = Stage(wizard(), foe())
    for rounds in (first, second):
        stage.act("condition", "Orc", name="blinded", amount=rounds)
    stage.end_turn(4)
    assert "blinded" in stage.conditions("Orc")
    stage.act("remove-condition", "Orc", name="blinded")
    stage.act("condition", "Orc", name="blinded", amount=1)
    stage.end_turn(2)
    assert "blinded" not in stage.conditions("Orc")


@rule("core.effect")
def test_an_effect_applied_again_brings_back_a_condition_that_was_lifted():
    stage = Stage(wizard(), foe())
    stage.act("effect", "Orc", value=HOLD)
    stage.act("remove-condition", "Orc", name="paralysed")
    stage.act("effect", "Orc", value=HOLD)
    assert "paralysed" in stage.conditions("Orc")


@rule("core.dying")
def test_pathfinders_ferocity_begins_below_0():
    stage = Stage(wizard("pf1"), foe(rules="pf1", traits=["ferocity"]))
    for hp, health in ((0, "disabled"), (-1, "staggered")):
        stage.act("set", "Orc", name="hp", amount=hp)
        assert stage["Orc"].health == health


@rule("core.effect", "core.no-map")
def test_without_a_map_a_helpful_area_takes_in_all_allies():
    bless = Spell("bless", 1, find_effect("bless"))
    cleric = entry("Cleric", "a", spells=(bless,))
    stage = Stage(cleric, entry("Ally", "a"), foe(at=None), grid=False)
    stage.act("cast", "Ally", name="bless")
    assert [bool(stage[name].effects) for name in ("Cleric", "Ally", "Orc")] == [True, True, False]


@rule("core.effect")
@pytest.mark.parametrize(
    ("keys", "saves"),
    [
        ({"conditions": "dazzled", "rounds": 2}, 0),
        ({"conditions": "dazzled", "rounds": 2, "tags": "affects-objects"}, 1),
        ({"damage": "3"}, 1),
    ],
)
def test_the_undead_make_a_fortitude_save_only_against_what_would_harm_an_object(keys, saves):
    stage = duel(defender={"type": "undead", "abilities": {"con": 0}})
    blast = effect_from_dict({"name": "blast", "save": {"kind": "fort", "dc": 15}, **keys})
    stage.act("effect", "B", [1] * saves, value=blast)
    assert len(stage.rolls("save")) == saves
