"""Engulf: an ooze moves over its foes, and keeps those who do not get out of the way."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Choice, Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import WHILE_INSIDE, Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.opportunity import PROVOKES, opportunity_attack
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.body.conditions import can_act, is_helpless, is_there
from tussle.rules.d20.body.holdable import SWALLOWED, cannot_be_held, is_swallowed, moves_freely
from tussle.rules.d20.body.special_holds import ENGULFED, feature_of_kind
from tussle.rules.d20.feature_rule import FEATURE_STEP, FeatureRule, register
from tussle.rules.d20.harm.suffocation import draw_breath, go_without_air
from tussle.rules.d20.holds.ability_action import AbilityAction
from tussle.rules.d20.holds.grips import grips, held_by
from tussle.rules.d20.holds.overwhelming import footprint, push_approach, way_refusal
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import PLACED, distance, make_room, put, sharing_with, square_of

ENGULF: Final = "feature.engulf"
STRIKE_INSTEAD: Final = Choice(ENGULF, "strike-engulfer", reaction=True)
ENGULFS: Final = Note(ENGULF, "engulfs", seen=Seen())
_NO_SAVE: Final = frozenset(["no-save"])

FLOW_STEP: Final = StepName("engulf")
ADVANCE_STEP: Final = StepName("engulf-advance")


def _largest(state: State, ooze: Combatant) -> int:
    return ooze.size - grips(state).grab_gap


def _can_be_engulfed(state: State, ooze: Combatant, victim: Combatant) -> bool:
    if not is_there(victim) or cannot_be_held(victim) or moves_freely(victim):
        return False
    carries = any(hold.kind == SWALLOWED for hold in state.holds_of(victim))
    return victim.size <= _largest(state, ooze) and not carries and not is_swallowed(state, ooze)


def engulf(table: Table, state: State, ooze: Combatant, victim: Combatant) -> None:
    """With no save. What the ooze does to those inside it begins at once."""
    if not _can_be_engulfed(state, ooze, victim):
        return
    table.note(ENGULFS, ooze, victim)
    grips(state).let_go(table, state, state.holds_of(victim))
    pinner, since = ooze.name if grips(state).engulfing_pins else "", state.turn_number
    state.add_hold(Hold(ooze.name, victim.name, ENGULFED, False, SWALLOWED, since, pinner))
    victim.x, victim.y = square_of(ooze)
    victim.height = ooze.height
    ooze.unnoticed_by = ooze.unnoticed_by - {victim.name}
    draw_breath(victim)
    edition(state).review_holds(table, state)
    for feature in reversed(ooze.creature.features):
        if feature.trigger == WHILE_INSIDE:
            state.push(Step(FEATURE_STEP, ooze.name, victim.name, feature=feature))


class EngulfAction(AbilityAction):
    """Without a map, `targets` are the others whom it covers."""

    kind: str = "engulf"
    rule: str = ENGULF
    uses: str = "engulf"
    goal: str = ENGULFS.type
    tags: frozenset[Tag] = tagged("hostile", "special-ability", "moves")

    def obstacle(
        self, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> Refusal | None:
        if target.size > _largest(state, actor):
            return self.too_large(target, feature)
        if not _can_be_engulfed(state, actor, target):
            return Refusal(ENGULF, "cannot-be-in-hold", target=target.name)
        if state.turn.stepped:
            return Refusal(ENGULF, "already-stepped", actor=actor.name)
        return way_refusal(state, actor, target)

    def prepare(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        push_approach(state, actor, action, NO_FLAGS)

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        assert step.action is not None
        if distance(state, actor, target) > 5:
            return
        square, covered = footprint(state, actor, target, step.action, _largest(state, actor))
        if square is not None:
            state.push(Step(ADVANCE_STEP, actor.name, path=(square,)))
        for victim in reversed(covered):
            state.push(Step(FLOW_STEP, actor.name, victim.name))


@step(FLOW_STEP)
def _flow_over(table: Table, state: State, step: Step) -> None:
    """It comes here twice where the victim strikes, and so gives up its save."""
    ooze, victim = state.get(step.actor), state.get(step.target)
    feature = feature_of_kind(ooze, "engulf")
    if feature is None or not can_act(ooze) or not _can_be_engulfed(state, ooze, victim):
        return
    if not step.flags and not is_helpless(victim):
        attack = opportunity_attack(state, victim, ooze)
        if attack is not None and table.agrees(STRIKE_INSTEAD, victim, ooze):
            victim.opportunities_taken += 1
            table.note(PROVOKES, victim, ooze, rule=ENGULF)
            state.push(Step(FLOW_STEP, ooze.name, victim.name, _NO_SAVE))
            flags = frozenset(["opportunity"])
            state.push(Step(STRIKE_STEP, victim.name, ooze.name, flags, attack))
            return
        if saves(table, state, victim, "ref", feature.amount):
            return
    engulf(table, state, ooze, victim)


@step(ADVANCE_STEP)
def _advance(table: Table, state: State, step: Step) -> None:
    """Those who saved are pushed aside."""
    ooze = state.get(step.actor)
    if can_act(ooze) and all(hold.kind == SWALLOWED for hold in state.holds_of(ooze)):
        put(state, ooze, step.path[0])
        table.note(PLACED, ooze, to=list(step.path[0]), rule=ENGULF)
        for other in sharing_with(state, ooze):
            make_room(table, state, other)
        make_room(table, state, ooze)
        edition(state).review_holds(table, state)


class Engulf(FeatureRule):
    """`amount` is the DC of the Reflex save."""

    kind: str = "engulf"

    def actions(self) -> list[ActionRule]:
        return [EngulfAction()]

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return bool(state.holds) and grips(state).engulfing_pins

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        for victim in held_by(state, state.get(step.actor)):
            if is_swallowed(state, victim):
                go_without_air(table, state, victim)


register(Engulf())
