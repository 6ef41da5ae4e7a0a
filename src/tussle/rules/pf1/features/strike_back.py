"""Strike Back: a readied blow at the limb or weapon of a foe that attacks from beyond reach."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.targeting import push_strike, reach_refusal
from tussle.rules.d20.body.weapons import WEAPONS, all_attacks, at_hand
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import SingleAttack
from tussle.rules.d20.space.grid import distance, reach_of
from tussle.rules.pf1 import NAME

STRIKE_BACK: Final = "feature.strike-back"


def _is_attacking(state: State, foe: Combatant, victim: Combatant) -> bool:
    """Whether a melee attack of the foe's waits to be rolled."""
    return any(
        each.actor == foe.name and each.target == victim.name
        for each in state.pending
        if each.attack is not None and not each.attack.range
    )


class Counterstrike(SingleAttack):
    """The blow itself, which only a foe's attack makes legal."""

    kind: str = "counterstrike"
    feat: str = "strike back"
    rule: str = STRIKE_BACK

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        return []

    def _stretched(self, state: State, actor: Combatant, action: Action) -> Attack:
        weapon, feet = self.weapon(actor, action), distance(state, actor, state.get(action.target))
        return replace(weapon, reach=feet) if feet > reach_of(actor, weapon) else weapon

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon, foe = self._stretched(state, actor, action), state.get(action.target)
        if not _is_attacking(state, foe, actor):
            return Refusal(self.rule, "nothing-to-answer", actor=actor.name, target=foe.name)
        return self.weapon_refusal(actor, weapon) or reach_refusal(state, actor, foe, weapon)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        self.announce(table, state, actor, action)
        weapon = self._stretched(state, actor, action)
        strike = Step(STRIKE_STEP, actor.name, action.target, action.options, weapon)
        push_strike(state, actor, action, strike)


class AwaitBlow(SingleAttack):
    """Readies the counterstrike, with the weapon `name`."""

    kind: str = "strike-back"
    feat: str = "strike back"
    rule: str = STRIKE_BACK
    accepts: tuple[str, ...] = ()
    needs_target: bool = False
    trigger: str = ""
    goal: str = ""
    tags: frozenset[Tag] = tagged("watches", "timing")

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        weapons = [each for each in all_attacks(actor.creature) if self.suits(actor, each)]
        return [Action(self.kind, name=each.name) for each in weapons]

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon = self.weapon(actor, action)
        if not at_hand(actor, weapon):
            return Refusal(WEAPONS, "not-in-hand", actor=actor.name, weapon=weapon.name)
        return self.weapon_refusal(actor, weapon)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        blow = Action("counterstrike", name=self.weapon(actor, action).name)
        ready = Action("ready", action.target, "attacks", then=blow)
        state.edition.actions[ready.kind].perform(table, state, actor, ready)


class StrikeBack(FeatureRule):
    kind: str = "strike back"

    def actions(self) -> list[ActionRule]:
        return [AwaitBlow(), Counterstrike()]


register(StrikeBack(), NAME)
