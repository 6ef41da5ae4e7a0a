"""Dropping, drawing and picking up weapons."""

import pytest
from dnd35.wrestlers import BOW
from staging import Stage, creature, duel, entry, rule, weapon

from tussle.model.attacks import LIGHT
from tussle.model.effects import Effect
from tussle.rules.d20.body.weapons import unarmed_strike

DAGGER = weapon("dagger", 5, "1d4", LIGHT)


@rule("core.weapons")
def test_one_who_falls_must_pick_its_weapon_up_again():
    stage = Stage(entry("A", "red", (0, 0)), entry("B", "blue", (5, 0)), entry("C", "red", (0, 1)))
    stage.act("damage", "A", amount=32)
    stage.act("heal", "A", amount=10)
    assert stage.noted("weapon-on-ground")
    stage.end_turn(2)
    assert stage.refusal("attack", "B", name="sword") == "core.weapons"
    stage.act("pick-up", name="sword")
    assert stage["A"].wielding == ("sword",)


@rule("core.weapons")
def test_a_weapon_must_be_drawn_and_two_hands_hold_one_bow():
    stage = duel({"attacks": [weapon(), BOW]}, apart=6)
    assert stage.refusal("attack", "B", name="bow") == "core.weapons"
    stage.act("draw", name="bow")
    assert stage["A"].wielding == ("bow",)
    stage.act("attack", "B", [1], name="bow")
    assert stage.refusal("move", to=(0, 1)) == "core.actions"


@pytest.mark.parametrize(("condition", "held"), [("asleep", ()), ("paralysed", ("sword",))])
def test_a_sleeper_lets_go_of_its_weapon_and_the_paralysed_cannot(condition, held):
    stage = duel()
    stage.act("condition", "B", name=condition)
    assert stage["B"].wielding == held


@pytest.mark.parametrize(("bab", "refused"), [(1, None), (0, "core.actions")])
def test_a_weapon_is_drawn_as_part_of_a_move(bab, refused):
    stage = duel({"bab": bab, "entry_fields": {"wielding": ()}}, apart=4)
    stage.act("move", "B")
    stage.act("draw", name="sword")
    assert stage.refusal("attack", "B") == refused


def test_only_one_weapon_is_drawn_on_a_move():
    stage = duel({"attacks": [weapon(), DAGGER], "entry_fields": {"wielding": ()}}, apart=4)
    stage.act("move", "B")
    stage.act("draw", name="sword")
    stage.act("draw", name="dagger")
    assert stage.refusal("attack", "B") == "core.actions"


@rule("core.weapons")
@pytest.mark.parametrize(("size", "bonus"), [(-1, 3 + 2 + 1), (1, 3 + 2 - 1)])
def test_an_unarmed_strike_has_the_size_modifier(size, bonus):
    assert unarmed_strike(creature(size=size)).bonus == bonus


@rule("core.weapons")
@pytest.mark.parametrize(
    ("medium", "large"),
    [("1d4", "1d6"), ("1d8", "2d6"), ("1d10", "2d8"), ("1d12", "3d6"), ("2d4", "2d6")],
)
def test_a_weapon_grows_with_its_wielder(medium, large):
    stage = duel({"attacks": [weapon(damage=medium)]}, apart=2)
    stage.act("effect", "A", value=Effect("big", size_change=1))
    stage.act("attack", "B", [18, 4])
    assert stage.rolls("damage")[0]["dice"] == large
