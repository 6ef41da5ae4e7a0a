"""Medusa's Wrath: two more unarmed strikes in a full attack, on a foe that is reeling."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import UNARMED, Attack
from tussle.rules.d20.attack.attack_bonus import FULL_ATTACK
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.routine import routine_at
from tussle.rules.d20.attack.targeting import push_strike
from tussle.rules.d20.body.conditions import first_of, is_conscious
from tussle.rules.d20.body.flat_footed import is_flat_footed
from tussle.rules.d20.body.weapons import unarmed_strike
from tussle.rules.d20.feature_rule import FeatureRule, handlers_of, register
from tussle.rules.d20.features.feat_actions import SingleAttack
from tussle.rules.d20.turns.costs import ATTACK_COST
from tussle.rules.pf1 import NAME

_REELING: Final = frozenset(["dazed", "paralysed", "staggered", "stunned"])
_FIRST: Final = "first strike of wrath"
_SECOND: Final = "second strike of wrath"


def _best_fist(state: State, actor: Combatant) -> Attack:
    """The highest of the routine in hand, so that a flurry's bonus carries over."""
    swings = routine_at(state, actor, state.turn.routine) if state.turn.routine >= 0 else []
    fist = unarmed_strike(actor.creature)
    bonuses = [swing.bonus for swing in swings if swing.grip == UNARMED]
    return replace(fist, bonus=max(bonuses)) if bonuses else fist


class Wrath(SingleAttack):
    """One of the two. It takes no swing off the routine."""

    kind: str = "medusas-wrath"
    feat: str = "medusa's wrath"
    rule: str = FULL_ATTACK
    costs: Cost = ATTACK_COST
    tags: frozenset[Tag] = tagged("hostile", "attack")

    def suits(self, actor: Combatant, attack: Attack) -> bool:
        return attack.grip == UNARMED

    def target_refusal(self, state: State, actor: Combatant, target: Combatant) -> Refusal | None:
        turn = state.turn
        if _SECOND in turn.marks or unarmed_strike(actor.creature).name not in turn.made:
            return Refusal(self.rule, "no-wrath", actor=actor.name)
        if first_of(target, _REELING) or not is_conscious(target) or is_flat_footed(state, target):
            return None
        if any(h.rule.catches_off_guard(state, actor, target) for h in handlers_of(actor).all):
            return None
        return Refusal(self.rule, "wrong-target-for", target=target.name, feature=self.feat)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        self.announce(table, state, actor, action)
        turn = state.turn
        turn.mark(_SECOND if _FIRST in turn.marks else _FIRST)
        turn.full_attack = True
        turn.standard = turn.move = False
        fist = _best_fist(state, actor)
        strike = Step(STRIKE_STEP, actor.name, action.target, action.options, fist)
        push_strike(state, actor, action, strike)


class MedusasWrath(FeatureRule):
    kind: str = "medusa's wrath"

    def actions(self) -> list[ActionRule]:
        return [Wrath()]


register(MedusasWrath(), NAME)
