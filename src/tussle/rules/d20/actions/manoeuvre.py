"""What all combat manoeuvres share: their cost, what they provoke, and the order of their parts."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.attack_roll import MANOEUVRE_STEP, ON_A_HIT, can_still_strike
from tussle.rules.d20.attack.feints import spend_feint
from tussle.rules.d20.attack.opportunity import provoke
from tussle.rules.d20.attack.routine import REPLACED, iterative_penalty, iterative_refusal
from tussle.rules.d20.attack.targeting import (
    STATED,
    no_such_weapon,
    reach_refusal,
    targets_for,
    weapon_of,
    weapons_named,
)
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.weapons import unarmed_strike
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import distance, reach_of
from tussle.rules.d20.turns.costs import ATTACK_COST, STANDARD, spend_attack

UNPROVOKING: Final = "unprovoking"  # an option that a feat gives to its own attempt


class Contest:
    """How a manoeuvre's roll came out."""

    def __init__(self, won: bool, margin: int = 0, touched: bool = True) -> None:
        self.won = won
        self.margin = margin  # over the defence; negative under it
        self.touched = touched  # False where it never came to grips, so nothing turns on its maker


class Manoeuvre(ActionRule):
    """Replaces one attack. `name` is the weapon that it is made with.

    A manoeuvre has its own `contest`, `succeed` and `fail`. Each gets the step of the attempt.
    """

    costs: Cost = ATTACK_COST
    accepts: tuple[str, ...] = STATED
    needs_target: bool = True
    trigger: str = "attacks"
    tags: frozenset[Tag] = tagged("hostile", "attack", "manoeuvre", "needs-a-hand")

    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        """Roll it. `damage` is what the attack of opportunity that it provoked has dealt."""
        raise NotImplementedError

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        raise NotImplementedError

    def fail(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        """Apply what a failure costs."""

    def goes_ahead(self, table: Table, state: State, attempt: Step) -> bool:
        """Whether there is still a point in it, now that whatever it provoked is over."""
        return True

    def is_still_possible(self, state: State, attempt: Step) -> bool:
        assert attempt.attack is not None
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        return can_still_strike(state, actor, target, attempt.attack, attempt)

    def weapon(self, actor: Combatant, action: Action) -> Attack:
        weapon = weapon_of(actor, action)
        return unarmed_strike(actor.creature) if weapon is None or weapon.range else weapon

    def provokes(self, actor: Combatant, weapon: Attack) -> bool:
        return not has_feature(actor, f"improved {self.kind.replace('-', ' ')}")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        reach = reach_of(actor, self.weapon(actor, Action(self.kind)))
        foes = [foe for foe in targets_for(state, actor) if is_conscious(foe)]
        weapon = edition(state).manoeuvre_weapon(state, actor) if state.holds else ""
        return [
            Action(self.kind, foe.name, weapon)
            for foe in foes
            if distance(state, actor, foe) <= reach + 5
        ]

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        return weapons_named(actor, action)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return no_such_weapon(actor, action)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon, rules = self.weapon(actor, action), edition(state)
        refused = rules.manoeuvre_refusal(state, actor, action, weapon) if state.holds else None
        return (
            refused or iterative_refusal(state, actor) or self.target_refusal(state, actor, action)
        )

    def target_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return reach_refusal(state, actor, state.get(action.target), self.weapon(actor, action))

    def fits_opportunity(self, state: State, actor: Combatant, action: Action) -> bool:
        refused = self.impossible(state, actor, action) or self.target_refusal(state, actor, action)
        return refused is None

    def take_opportunity(
        self, table: Table, state: State, actor: Combatant, action: Action
    ) -> None:
        self.attempt(state, actor, action, 0)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        self.attempt(state, actor, action, iterative_penalty(state, actor, len(state.turn.made)))
        spend_attack(state, REPLACED)

    def attempt(self, state: State, actor: Combatant, action: Action, penalty: int) -> None:
        weapon = self.weapon(actor, action)
        flags, hp = action.options, actor.effective_hp()
        state.push(
            Step(
                MANOEUVRE_STEP,
                actor.name,
                action.target,
                flags,
                weapon,
                action,
                penalty,
                hp_before=hp,
            )
        )
        if self.provokes(actor, weapon) and UNPROVOKING not in action.options:
            provoke(state, actor, [state.get(action.target)], self.rule)


class StandardManoeuvre(Manoeuvre):
    """One that is an action of its own, made with no weapon, and never replaces an attack."""

    costs: Cost = STANDARD
    tags: frozenset[Tag] = tagged("hostile")

    def weapon(self, actor: Combatant, action: Action) -> Attack:
        return unarmed_strike(actor.creature)

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        return []

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return self.target_refusal(state, actor, action)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        self.attempt(state, actor, action, 0)


@step(MANOEUVRE_STEP)
def _manoeuvre(table: Table, state: State, step: Step) -> None:
    actor, target = state.get(step.actor), state.get(step.target)
    assert step.action is not None and step.attack is not None
    rule = state.edition.actions[step.action.kind]
    assert isinstance(rule, Manoeuvre)
    if not rule.is_still_possible(state, step) or not rule.goes_ahead(table, state, step):
        return
    damage = 0 if ON_A_HIT in step.flags else max(0, step.hp_before - actor.effective_hp())
    contest = rule.contest(table, state, step, damage)
    spend_feint(actor, target)
    if not contest.won:
        rule.fail(table, state, step, contest)
    end_invisibility(table, state, actor)
    if contest.won:
        rule.succeed(table, state, step, contest)
