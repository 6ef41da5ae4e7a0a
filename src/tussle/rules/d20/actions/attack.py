"""The attack action."""

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import UNARMED_STRIKE, Attack
from tussle.rules.d20.attack.attack_bonus import ATTACK, FULL_ATTACK
from tussle.rules.d20.attack.attack_roll import HIT, STRIKE_STEP
from tussle.rules.d20.attack.routine import commit_to_routine, next_swing
from tussle.rules.d20.attack.targeting import (
    STATED,
    THROW,
    no_such_weapon,
    push_strike,
    reach_refusal,
    targets_for,
    weapon_of,
    weapons_named,
)
from tussle.rules.d20.body.stances import fight_defensively
from tussle.rules.d20.body.weapons import all_attacks, at_hand
from tussle.rules.d20.turns.costs import ATTACK_COST, spend_attack


class AttackAction(ActionRule):
    """One attack. While the move action is unspent, more may follow as a full attack."""

    kind: str = "attack"
    rule: str = ATTACK
    costs: Cost = ATTACK_COST
    accepts: tuple[str, ...] = ("ranged", "nonlethal", "lethal", "defensively", *STATED)
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HIT.type
    tags: frozenset[Tag] = tagged("hostile", "attack")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        attacks = all_attacks(actor.creature)
        uses = [(attack.name, attack.range > 0) for attack in attacks]
        if not any(not attack.range and at_hand(actor, attack) for attack in attacks):
            uses.append((UNARMED_STRIKE, False))
        return [
            Action(self.kind, foe.name, name, THROW if ranged else frozenset())
            for foe in targets_for(state, actor)
            for name, ranged in uses
        ]

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        return weapons_named(actor, action)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return no_such_weapon(actor, action)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon = weapon_of(actor, action)
        assert weapon is not None
        if next_swing(state, actor, weapon.name, weapon.range > 0) is None:
            return Refusal(FULL_ATTACK, "no-swing-left", actor=actor.name, weapon=weapon.name)
        return reach_refusal(state, actor, state.get(action.target), weapon)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        weapon = weapon_of(actor, action)
        assert weapon is not None
        attack = next_swing(state, actor, weapon.name, weapon.range > 0) or weapon
        commit_to_routine(state, actor, attack)
        spend_attack(state, attack.name)
        flags = action.options
        if "defensively" in flags:
            fight_defensively(table, actor)
        if state.turn.marks and "charge" in state.turn.marks:
            flags = flags | {"charge"}
        push_strike(
            state, actor, action, Step(STRIKE_STEP, actor.name, action.target, flags, attack)
        )
