"""Flyby Attack, Shot on the Run and Spring Attack: an action in the middle of one move."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.model.scene import Square
from tussle.rules.d20.actions.move import Move
from tussle.rules.d20.actions.walking import STOPPED
from tussle.rules.d20.attack.attack_roll import HIT, STRIKE_STEP
from tussle.rules.d20.attack.opportunity import moved_past
from tussle.rules.d20.attack.targeting import (
    STATED,
    no_such_weapon,
    push_strike,
    targets_for,
    weapon_of,
    weapons_named,
)
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.weapons import all_attacks, at_hand
from tussle.rules.d20.feature_rule import FeatureRule, has_feature, register
from tussle.rules.d20.features.feat_actions import needs_feat
from tussle.rules.d20.space.grid import distance, reaches_from
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.turns.costs import FREE, FULL_ROUND, spend_attack
from tussle.rules.d20.turns.triggers import set_off_readied

SPRING_ATTACK: Final = "feature.spring-attack"
FLYBY_ATTACK: Final = "feature.flyby-attack"

SPRING_STEP: Final = StepName("spring-attack")
_LEFT: Final = "feet left "  # marks the turn, with a number
_SPRANG: Final = "sprang"


def feet_left(state: State) -> int:
    """Of the move that an action has broken into."""
    return sum(
        [int(mark.removeprefix(_LEFT)) for mark in state.turn.marks if mark.startswith(_LEFT)]
    )


def _leave(state: State, feet: int) -> None:
    kept = [mark for mark in state.turn.marks if not mark.startswith(_LEFT)]
    state.turn.marks = frozenset([*kept, f"{_LEFT}{feet}"] if feet > 0 else kept)


class MovingAttack(FeatureRule):
    """Keeps count of what is left of its owner's move."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def actions(self) -> list[ActionRule]:
        return [MoveOn()] if self.kind == "flyby attack" else []

    def follows_move(self, state: State, owner: Combatant, mover: Combatant, move: Action) -> bool:
        return owner is mover

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        assert step.action is not None
        splits = step.action.kind == "move" and state.turn.standard and not state.turn.single
        if step.action.kind != "spring-attack":
            _leave(state, speed_of(state, state.get(step.actor)) - step.feet if splits else 0)


def _may_move_on(state: State, actor: Combatant) -> bool:
    turn = state.turn
    if turn.standard or not turn.marks or not feet_left(state) or STOPPED.type in turn.marks:
        return False
    if _SPRANG in turn.marks or (
        has_feature(actor, "flyby attack") and "fly" in actor.creature.other_speeds
    ):
        return True
    shots = [attack.name for attack in all_attacks(actor.creature) if attack.range]
    return has_feature(actor, "shot on the run") and any(name in shots for name in turn.made)


class MoveOn(Move):
    """The rest of the move, after the action."""

    kind: str = "move-on"
    rule: str = FLYBY_ATTACK
    costs: Cost = FREE

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return super().candidates(state, actor) if _may_move_on(state, actor) else []

    def allowance(self, state: State, actor: Combatant) -> int:
        return min(feet_left(state), super().allowance(state, actor))

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not _may_move_on(state, actor):
            return Refusal(self.rule, "no-move-left", actor=actor.name)
        return super().refusal(state, actor, action)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        super().perform(table, state, actor, action)
        _leave(state, 0)


class Spring(Move):
    """Up to `target`, or to the square `to`, and then one attack that it gets no answer to."""

    kind: str = "spring-attack"
    rule: str = SPRING_ATTACK
    costs: Cost = FULL_ROUND
    accepts: tuple[str, ...] = ("tumble", "nonlethal", "lethal", *STATED)
    needs_target: bool = True
    goal: str = HIT.type
    tags: frozenset[Tag] = tagged("moves", "hostile")

    def __init__(self, before: int, after: int) -> None:
        """The least feet that it must move before the attack, and have left after it."""
        self.before = before
        self.after = after

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return (
            super().candidates(state, actor)
            if has_feature(actor, "spring attack") and state.grid
            else self._unmapped(state, actor)
        )

    def _unmapped(self, state: State, actor: Combatant) -> list[Action]:
        foes = targets_for(state, actor) if has_feature(actor, "spring attack") else []
        return [Action(self.kind, foe.name) for foe in foes]

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        return weapons_named(actor, action)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return no_such_weapon(actor, action)

    def path(self, field: Field, action: Action, budget: int) -> list[Square]:
        weapon = weapon_of(field.mover, action)
        if action.path or action.to is not None or weapon is None:
            return super().path(field, action, budget)
        for spot in field.spots(field.state.get(action.target), weapon):
            path = field.route(spot, budget) if field.can_stop(spot) else []
            if path and field.cost(path) >= self.before:
                return path
        return []

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon, target = weapon_of(actor, action), state.get(action.target)
        assert weapon is not None
        refused = needs_feat(actor, "spring attack", self.rule)
        if weapon.range or weapon.automatic or not at_hand(actor, weapon):
            return refused or Refusal(
                self.rule, "wrong-weapon-for", feature="spring attack", weapon=weapon.name
            )
        refused = refused or super().refusal(state, actor, action)
        if refused is not None or not state.grid:
            return refused
        budget = self.budget(state, actor, action)
        field, path = self.way(state, actor, action, budget)
        x, y = path[-1]
        too_near = self.before > 5 and distance(state, actor, target) <= 5
        fits = self.before <= field.cost(path) <= budget - self.after
        if too_near or not fits or not reaches_from(state, x, y, actor, target, weapon):
            return Refusal(self.rule, "no-room-to-spring", target=target.name, feet=self.before)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        budget, feet = self.budget(state, actor, action), self.before
        if state.grid:
            field, path = self.way(state, actor, action, budget)
            feet = max(0, field.cost(path))
        _leave(state, budget - feet)
        state.turn.mark(_SPRANG)
        state.turn.mark(moved_past(actor, state.get(action.target)))
        state.push(Step(SPRING_STEP, actor.name, action.target, action=action))
        super().perform(table, state, actor, action)


@step(SPRING_STEP)
def _spring(table: Table, state: State, step: Step) -> None:
    actor, action = state.get(step.actor), step.action
    assert action is not None
    weapon = weapon_of(actor, action)
    if weapon is not None and can_act(actor) and is_there(state.get(step.target)):
        spend_attack(state, weapon.name)
        push_strike(
            state, actor, action, Step(STRIKE_STEP, actor.name, step.target, action.options, weapon)
        )
        set_off_readied(state, actor, "attacks")


register(MovingAttack("flyby attack"))
register(MovingAttack("shot on the run"))
