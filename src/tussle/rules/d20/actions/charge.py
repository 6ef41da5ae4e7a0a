"""The charge."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Modifier
from tussle.model.scene import Square
from tussle.rules.d20.actions.move import BARS_RUNNING, hindrance_refusal
from tussle.rules.d20.actions.walking import MOVEMENT, STOPPED
from tussle.rules.d20.actions.withdraw import Withdraw
from tussle.rules.d20.attack.attack_bonus import CHARGE
from tussle.rules.d20.attack.attack_roll import HIT, STRIKE_STEP
from tussle.rules.d20.attack.targeting import (
    STATED,
    no_such_weapon,
    push_strike,
    targets_for,
    weapon_of,
)
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.stances import take_stance
from tussle.rules.d20.body.weapons import (
    WEAPONS,
    all_attacks,
    at_hand,
)
from tussle.rules.d20.feature_rule import feature_of_kind
from tussle.rules.d20.feature_triggers import push_end_of_charge
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import straight_line
from tussle.rules.d20.space.grid import in_reach
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.space.sight import walled_off
from tussle.rules.d20.turns.costs import spend_attack
from tussle.rules.d20.turns.triggers import set_off_readied

CHARGE_STEP: Final = StepName("charge")
SPRINTING_CHARGE: Final = "sprinting charge"  # a kind of feature
_SPRINTED: Final = "used sprinting charge"  # a counter


class Charge(Withdraw):
    """Its cost and its distance are a withdrawal's."""

    kind: str = "charge"
    rule: str = CHARGE
    accepts: tuple[str, ...] = ("nonlethal", "lethal", *STATED)
    needs_target: bool = True
    goal: str = HIT.type
    walk_flags: frozenset[str] = frozenset()
    tags: frozenset[Tag] = tagged("moves", "hostile")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        melee = [a for a in all_attacks(actor.creature) if not a.range and not a.automatic]
        weapon = next((attack for attack in melee if at_hand(actor, attack)), None)
        return [
            Action(self.kind, foe.name, weapon.name)
            for foe in targets_for(state, actor)
            if weapon is not None and not (state.grid and in_reach(state, actor, foe, weapon))
        ]

    def allowance(self, state: State, actor: Combatant) -> int:
        usual = super().allowance(state, actor)
        sprint = feature_of_kind(actor, SPRINTING_CHARGE) if actor.creature.features else None
        return usual if sprint is None or not usual or actor.counter(_SPRINTED) else sprint.feet

    def path(self, field: Field, action: Action, budget: int) -> list[Square]:
        """Straight to the closest square from which it can strike; empty if that is not clear."""
        weapon = weapon_of(field.mover, action)
        assert weapon is not None
        spots = field.spots(field.state.get(action.target), weapon)
        for spot in spots:
            if field.as_the_crow_flies(field.start, spot) > field.as_the_crow_flies(
                field.start, spots[0]
            ):
                break
            line = straight_line(field.start, spot)
            if field.is_clear(line):
                return line
        return []

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return no_such_weapon(actor, action)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon, target = weapon_of(actor, action), state.get(action.target)
        assert weapon is not None
        if weapon.range or weapon.automatic or not at_hand(actor, weapon):
            return Refusal(WEAPONS, "charge-needs-melee", actor=actor.name)
        refused = hindrance_refusal(actor, BARS_RUNNING)
        if refused is not None:
            return refused
        if state.turn.moved:
            return Refusal(MOVEMENT, "already-moved", actor=actor.name)
        budget = self.allowance(state, actor)
        if state.grid:
            field = Field(state, actor)
            path = [] if walled_off(state, actor, target) else self.path(field, action, budget)
            if not 10 <= field.cost(path) <= budget:
                return Refusal(CHARGE, "no-charge-line", target=target.name, feet=budget)
        return None if budget else Refusal(MOVEMENT, "no-speed", actor=actor.name)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(Step(CHARGE_STEP, actor.name, action.target, action=action))
        self.run_up(table, state, actor, action)

    def run_up(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        """The charge without its attack."""
        take_stance(actor, Modifier("ac", -2, source=CHARGE))
        state.turn.mark("charge")
        sprints = bool(actor.creature.features) and self._needs_sprint(state, actor, action)
        super().perform(table, state, actor, action)
        if sprints:
            actor.set_counter(_SPRINTED, 1)

    def _needs_sprint(self, state: State, actor: Combatant, action: Action) -> bool:
        usual, most = super().allowance(state, actor), self.allowance(state, actor)
        if most <= usual or not state.grid:
            return False
        field = Field(state, actor)
        return field.cost(self.path(field, action, most)) > usual


@step(CHARGE_STEP)
def _charge(table: Table, state: State, step: Step) -> None:
    actor, action = state.get(step.actor), step.action
    assert action is not None
    if (
        STOPPED.type in state.turn.marks
        or not can_act(actor)
        or not is_there(state.get(step.target))
    ):
        return
    own_ending = edition(state).end_charge(table, state, actor, action)
    # A pounce's swings are actions, and set readied ones off for themselves.
    if not own_ending and push_end_of_charge(state, actor, action):
        return
    if not own_ending:
        weapon = weapon_of(actor, action)
        if weapon is None:  # its figures were changed on the way
            return
        spend_attack(state, weapon.name)
        flags = action.options | {"charge"}
        push_strike(state, actor, action, Step(STRIKE_STEP, actor.name, step.target, flags, weapon))
    if not state.turn.full_attack:
        set_off_readied(state, actor, "attacks")
