"""The actions in a grapple."""

from dataclasses import replace
from fractions import Fraction

import pytest
from dnd35.wrestlers import (
    DAGGER,
    GREATSWORD,
    LOSE,
    WIN,
    ann,
    bob,
    held,
    hold,
    monster,
    pinning,
    rivals,
    square,
    veteran,
)
from staging import Stage, entry, rule, setting, weapon

from tussle.api.fight import Fight
from tussle.api.odds import odds
from tussle.model.action import Action
from tussle.model.attacks import LIGHT, Damage
from tussle.model.dice import Dice
from tussle.model.effects import Spell
from tussle.model.encounter import Encounter
from tussle.model.scene import Hazard, Scene
from tussle.readers.effects import find_effect
from tussle.rules.d20.turns.legality import legal_actions

SPELLS = (
    Spell("word", 2, components="V"),
    Spell("gesture", 1, components="VS"),
    Spell("powder", 1, components="VM"),
    Spell("rite", 1, components="V", casting_time="round"),
)


@rule("grapple.iteratives")
def test_each_action_takes_its_attacks_bonus_and_the_resisting_roll_the_full_one():
    stage = held(veteran(), bob(bab=11, grapple=40))
    seen = []
    for _ in range(3):
        stage.act("grapple-damage", "Bob", dice=WIN)
        seen += zip(stage.bonuses("grapple-damage"), rivals(stage, "grapple-damage"), strict=True)
    assert seen == [(13, [40]), (8, [40]), (3, [40])]
    assert stage.refusal("pin", "Bob") == "grapple.iteratives"


@rule("grapple.attacks-carry-over")
def test_attacks_left_after_starting_become_grapple_actions():
    stage = Stage(veteran(feats=["improved grapple"]), bob())
    stage.act("attack", "Bob", dice=[1])
    stage.act("grapple", "Bob", dice=[15, *WIN, 1])
    stage.act("pin", "Bob", dice=WIN)
    assert stage.bonuses("pin") == [3]


@rule("grapple.attacks-carry-over")
@setting("attacks-after-escape")
def test_attacks_left_after_an_escape():
    stage = held(veteran(), bob())
    stage.act("escape", dice=WIN)
    stage.act("attack", "Bob", dice=[1])
    assert stage.bonuses("attack") == [8]
    stage = held(veteran(), bob(), settings={"attacks-after-escape": "lost"})
    stage.act("escape", dice=WIN)
    assert stage.refusal("attack", "Bob") == "grapple.attacks-carry-over"
    assert stage.refusal("move", to=(-3, 0)) is None


@rule("grapple.attack", "grapple.draw")
def test_the_greatsword_is_useless_and_the_dagger_must_be_drawn():
    stage = held(ann(attacks=[GREATSWORD, DAGGER]), bob(), entry("Cy", "b", (2, 0)))
    assert stage.refusal("attack", "Bob", name="greatsword") == "grapple.attack"
    assert stage.refusal("attack", "Bob", name="dagger") == "core.weapons"
    stage.act("draw", name="dagger", dice=WIN)
    assert stage["Ann"].wielding == ("dagger",)
    assert stage.refusal("attack", "Cy", name="dagger") == "grapple.attack"
    stage.act("attack", "Bob", name="dagger", dice=[14, 2])
    assert (stage.bonuses("attack"), stage.needed("attack"), stage["Bob"].hp) == ([1], [15], 26)


@rule("grapple.draw")
def test_a_lost_check_draws_nothing_and_spends_the_move():
    armed = ann(attacks=[GREATSWORD, DAGGER], feats=["quick draw"], entry_fields={"wielding": ()})
    stage = held(armed, bob())
    assert stage.refusal("draw", name="greatsword") == "grapple.draw"
    stage.act("draw", name="dagger", dice=LOSE)
    assert not stage["Ann"].wielding and not stage.state.turn.move


@rule("grapple.attack")
def test_never_two_weapons():
    stage = held(veteran(routine=[DAGGER, replace(DAGGER, name="kukri")]), bob())
    stage.act("attack", "Bob", name="dagger", dice=[1])
    assert stage.refusal("attack", "Bob", name="kukri") == "grapple.attack"
    stage.act("attack", "Bob", name="dagger", dice=[1])
    assert stage.bonuses("attack") == [-4]


@rule("grapple.manoeuvre")
def test_a_disarm_needs_a_weapon_that_serves_in_a_grapple():
    stage = held(ann(), bob())
    assert stage.refusal("disarm", "Bob", name="sword") == "grapple.manoeuvre"
    stage.act("disarm", "Bob", name="unarmed strike", dice=WIN)
    assert (stage.bonuses("disarm"), rivals(stage, "disarm")) == ([-3], [[5]])
    assert not stage["Bob"].wielding


@rule("grapple.manoeuvre", "grapple.iteratives")
def test_the_attack_that_haste_adds_may_be_a_manoeuvre():
    stage = held(ann(), bob())
    stage.act("effect", "Ann", value=replace(find_effect("haste"), save=None))
    stage.act("pin", "Bob", LOSE)
    stage.act("disarm", "Bob", LOSE, name="unarmed strike")
    # +5, +1 haste, −4 in a grapple, −4 for a light weapon; nothing for a later attack.
    assert stage.bonuses("disarm") == [-2]
    assert stage.refusal("disarm", "Bob", name="unarmed strike") == "grapple.iteratives"


@rule("grapple.damage")
@pytest.mark.parametrize(
    ("traits", "options", "bonus", "hp", "nonlethal"),
    [
        ([], [], 5, 30, 4),
        ([], ["lethal"], 1, 26, 0),
        (["monk"], [], 5, 26, 0),
        (["monk"], ["nonlethal"], 5, 30, 4),
    ],
)
def test_damage(traits, options, bonus, hp, nonlethal):
    stage = held(ann(traits=traits), bob())
    stage.act("grapple-damage", "Bob", options=options, dice=[*WIN, 2])
    assert stage.bonuses("grapple-damage") == [bonus]
    assert (stage["Bob"].hp, stage["Bob"].nonlethal) == (hp, nonlethal)


@rule("grapple.damage")
def test_losing_a_check_frees_nobody():
    stage = held(ann(), bob())
    stage.act("grapple-damage", "Bob", dice=LOSE)
    assert stage.conditions("Bob") == {"grappling"}


@rule("grapple.escape")
def test_an_escape_ends_in_the_adjacent_square_asked_for():
    stage = held(ann(), bob())
    stage.act("escape", dice=WIN, to=(2, 1))
    assert not stage.state.holds
    assert (square(stage, "Ann"), square(stage, "Bob")) == ((2, 1), (1, 0))


@rule("grapple.escape-artist")
def test_escape_artist_is_a_standard_action():
    stage = held(veteran(skills={"escape artist": 9}), bob())
    stage.act("escape", options="escape-artist", dice=[7, 10])
    assert stage.bonuses("escape-artist") == [9] and not stage.state.holds
    assert stage.refusal("attack", "Bob") == "core.actions"


@rule("grapple.use-weapon")
def test_the_foes_own_dagger():
    assert held(ann(), bob()).refusal("use-weapon", "Bob") == "grapple.use-weapon"
    stage = held(ann(abilities={"str": 18}), bob(attacks=[DAGGER]))
    stage.act("use-weapon", "Bob", dice=[*WIN, 12, 3])
    assert stage.bonuses("attack") == [3 + 4 - 4]
    assert (stage["Bob"].hp, stage["Bob"].wielding) == (30 - 3 - 4, ("dagger",))


@rule("grapple.move")
def test_moving_takes_everyone_half_speed():
    stage = held(ann(), bob())
    assert stage.refusal("grapple-move", to=(5, 0)) == "core.grid"
    stage.act("grapple-move", to=(4, 0), dice=WIN)
    assert square(stage, "Ann") == square(stage, "Bob") == (4, 0)
    assert not stage.state.turn.standard
    stage.end_turn()
    stage.act("grapple-move", to=(5, 0), dice=LOSE)
    assert square(stage, "Ann") == (4, 0)


@rule("grapple.move")
def test_a_pinned_foe_is_easier_to_move_unless_others_are_in_it():
    stage = pinning(ann(), bob())
    stage.act("grapple-move", dice=WIN)
    assert stage.bonuses("grapple-move") == [9]
    stage = pinning(ann(), bob(), entry("Cy", "b", (2, 0)))
    stage.act("set-hold", "Ann", name="Cy")
    stage.act("grapple-move", dice=[10, 1, 20])
    assert stage.bonuses("grapple-move") == [5] and not stage.noted("drags")


def fire(*squares):
    return Scene(hazards=(Hazard("fire", frozenset(squares), Damage(Dice(1, 6), "fire")),))


@rule("core.grid", "grapple.move")
def test_both_burn_when_the_grapple_is_dragged_into_it():
    stage = held(ann(), bob(), scene=fire((2, 0)))
    stage.act("grapple-move", dice=[*WIN, 2, 5], to=(2, 0))
    assert (stage["Ann"].hp, stage["Bob"].hp) == (28, 25)


@rule("grapple.cast")
def test_casting_takes_concentration_and_no_gestures():
    stage = held(ann(spells=SPELLS, skills={"concentration": 8}), bob())
    assert stage.refusal("cast", name="gesture") == "grapple.cast"
    assert stage.refusal("cast", name="rite") == "grapple.cast"
    stage.act("cast", name="word", dice=[13])
    assert stage.needed("grapple-cast") == [22] and stage.noted("spell-lost")


@rule("grapple.cast")
def test_the_pinned_can_cast():
    stage = pinning(ann(), bob(spells=SPELLS, skills={"concentration": 8}))
    stage.end_turn()
    stage.act("cast", name="word", dice=[14])
    assert stage.noted("spell-takes-effect")


@rule("grapple.component")
def test_a_component_takes_a_full_round_and_serves_once():
    stage = held(ann(spells=(replace(SPELLS[2], uses=2),)), bob())
    assert stage.refusal("cast", name="powder") == "grapple.cast"
    stage.act("fetch-component")
    assert not stage.state.turn.standard and not stage.state.turn.move
    stage.end_turn(2)
    stage.act("cast", name="powder", dice=[1])
    stage.end_turn(2)
    assert stage.refusal("cast", name="powder") == "grapple.cast"


@rule("grapple.item")
def test_an_item_needs_no_check_but_a_scroll_will_not_do():
    stage = held(ann(), bob(), preset="book")
    assert stage.refusal("activate-item", options="spell-completion") == "grapple.item"
    stage.act("activate-item", name="ring", options="move")
    assert stage.state.turn.standard and not stage.state.turn.move


@rule("grapple.other-actions")
@setting("grapple-action-list")
@pytest.mark.parametrize(
    ("value", "refused"), [("open", None), ("closed", "grapple.other-actions")]
)
def test_the_list_of_actions(value, refused):
    settings = {"grapple-action-list": value}
    assert held(ann(), bob(), settings=settings).refusal("declare", name="shout") == refused
    hound = held(monster("Hell hound", (0, 0)), bob(), settings=settings)
    assert hound.refusal("breath", "Bob") == refused


@rule("grapple.other-actions")
def test_a_true_dragon_breathes_with_concentration_whatever_the_list():
    stage = held(monster("Young red dragon"), bob(hp=90), preset="book")
    stage.act("breath", "Bob", dice=[16])
    assert stage.needed("grapple-concentration") == [20] and stage["Bob"].hp == 90
    stage.end_turn(2)
    stage.act("breath", "Bob", dice=[17, 30, 2, 2])
    assert stage["Bob"].hp == 60
    stage.end_turn(2)
    assert stage.refusal("breath", "Bob") == "core.effect"
    stage.end_turn(2)
    assert stage.refusal("breath", "Bob") is None


def test_a_cone_catches_those_in_front_and_nobody_behind():
    others = [entry("Cy", "b", (5, 2)), entry("Di", "b", (-3, 0)), entry("Ed", "b", (12, 0))]
    stage = Stage(monster("Young red dragon"), bob((3, 0)), *others)
    stage.act("breath", "Bob", dice=[20, 2, 20, 1])
    assert [stage[name].hp for name in ("Bob", "Cy", "Di", "Ed")] == [10, 20, 30, 30]


def test_the_options_of_a_grappler_give_costs_rolls_and_reasons():
    entries = (ann(attacks=[GREATSWORD, DAGGER]), bob(grapple=8))
    fight = Fight(Encounter("3.5", entries), 1)
    assert {o.action.kind for o in fight.options("Ann")}.isdisjoint(["pin", "escape", "toss"])
    fight.act("set-hold", target="Bob", name="Ann")
    options = {(o.action.kind, o.action.name): o for o in fight.options("Ann")}
    pin = options["pin", ""]
    assert (pin.cost, [roll.bonus.total for roll in pin.rolls]) == ("attack", [5, 8])
    assert options["draw", "dagger"].cost == "move"
    reasons = {key: option.refusal.rule for key, option in options.items() if option.refusal}
    assert reasons["attack", "greatsword"] == "grapple.attack"
    assert reasons["move", ""] == "grapple.no-move"
    assert reasons["toss", ""] == "grapple.toss"


@pytest.mark.parametrize(
    ("kind", "name"), [("grapple-damage", ""), ("pin", ""), ("draw", "dagger")]
)
def test_one_even_check_has_even_odds(kind, name):
    first = ann(attacks=[GREATSWORD, DAGGER], entry_fields={"initiative": 20})
    fight = Fight(Encounter("3.5", (first, bob(entry_fields={"initiative": 1}))), 1)
    fight.act("set-hold", target="Bob", name="Ann")
    assert odds(fight, Action(kind, "Bob", name)).success == Fraction(1, 2)


@rule("grapple.draw")
@pytest.mark.parametrize(("named", "rival"), [("", 5), ("Cy", 9), ("Bob", 5)])
def test_a_weapon_is_drawn_against_the_foe_named_or_else_the_weakest(named, rival):
    stage = held(ann(attacks=[GREATSWORD, DAGGER]), bob(), entry("Cy", "b", (0, 1), grapple=9))
    hold(stage, "Cy", "Ann").act("draw", named, WIN, name="dagger")
    assert rivals(stage, "grapple-draw") == [[rival]]


@rule("grapple.damage")
def test_lethal_damage_is_offered_to_the_bare_handed():
    stage = held(ann(), bob())
    offered = [a for a in legal_actions(stage.state, stage["Ann"]) if a.kind == "grapple-damage"]
    assert [set(action.options) for action in offered] == [set(), {"lethal"}]


@rule("grapple.use-weapon")
@pytest.mark.parametrize(("strength", "printed"), [(8, "1d4-1"), (10, "1d4"), (12, "1d4+1")])
def test_the_foes_dagger_comes_without_the_foes_strength(strength, printed):
    dagger = weapon("dagger", 5, printed, LIGHT)
    stage = held(ann(abilities={"str": 18}), bob(attacks=[dagger], abilities={"str": strength}))
    stage.act("use-weapon", "Bob", dice=[*WIN, 12, 3])
    assert stage["Bob"].hp == 30 - 3 - 4


@rule("grapple.manoeuvre")
@pytest.mark.parametrize(("armed", "name"), [(DAGGER, "dagger"), (GREATSWORD, "unarmed strike")])
def test_a_manoeuvre_in_a_grapple_is_offered_with_a_light_weapon_or_none(armed, name):
    stage = held(ann(attacks=[armed]), bob(attacks=[DAGGER]))
    assert [a.name for a in legal_actions(stage.state, stage["Ann"]) if a.kind == "disarm"] == [
        name
    ]
