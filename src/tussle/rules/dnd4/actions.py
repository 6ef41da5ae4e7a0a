"""4e.turn: the basic attack, walking, shifting, and what is only a minor action."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.actions import attack, draw, drop, move, pick_up, prone
from tussle.rules.d20.actions.pick_up import PICK_UP_STEP
from tussle.rules.d20.actions.walking import SAFE
from tussle.rules.d20.attack import targeting
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.body.conditions import CONDITIONS, PRONE, remove_condition
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import is_granted
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.costs import FREE, MINOR, STANDARD
from tussle.rules.dnd4.figures import TURN


class BasicAttack(attack.AttackAction):
    """A standard action, and one attack. A ranged one provokes."""

    rule: str = TURN
    costs: Cost = STANDARD
    accepts: tuple[str, ...] = ("ranged", "flanking", "cover")

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon, target = targeting.weapon_of(actor, action), state.get(action.target)
        assert weapon is not None
        if weapon.range and distance(state, actor, target) > 2 * weapon.range:
            return Refusal(TURN, "out-of-range", target=target.name, weapon=weapon.name)
        return targeting.reach_refusal(state, actor, target, weapon)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        weapon = targeting.weapon_of(actor, action)
        assert weapon is not None
        state.push(
            Step(STRIKE_STEP, actor.name, action.target, action.options | {"lethal"}, weapon)
        )
        if weapon.range:
            provoke(state, actor, threateners(state, actor, action.threats), TURN)


class Walk(move.Move):
    rule: str = TURN
    accepts: tuple[str, ...] = ("fly",)

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        """One is listed for a creature in a grab, so that it sees whether it may."""
        found = super().candidates(state, actor)
        return found or ([Action(self.kind)] if state.holds_of(actor) else [])

    def allowance(self, state: State, actor: Combatant) -> int:
        speed = speed_of(state, actor)
        return speed // 10 * 5 if PRONE in actor.conditions else speed


class Shift(Walk):
    """One square, as a move action that provokes nothing."""

    kind: str = "shift"
    accepts: tuple[str, ...] = ()
    walk_flags: frozenset[str] = frozenset([SAFE])

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        near = super().candidates(state, actor)
        return [
            a for a in near if not a.target or distance(state, actor, state.get(a.target)) <= 15
        ]

    def allowance(self, state: State, actor: Combatant) -> int:
        return 5

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if PRONE in actor.conditions:
            return Refusal(CONDITIONS, "barred-by", actor=actor.name, condition=PRONE)
        return super().refusal(state, actor, action)


class StandUp(prone.StandUp):
    """Provokes nothing."""

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        remove_condition(table, actor, PRONE)


class DropProne(prone.DropProne):
    costs: Cost = MINOR


class Draw(draw.Draw):
    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return FREE if is_granted(actor, "draws-freely") else MINOR


class Drop(drop.Drop):
    accepts: tuple[str, ...] = ()


class PickUp(pick_up.PickUp):
    """Provokes nothing."""

    costs: Cost = MINOR

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(Step(PICK_UP_STEP, actor.name, action=action))
