"""Rapid Shot: one more shot in a full attack, and −2 on all of them."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.rules.d20.body.weapons import all_attacks, is_held
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import Stance
from tussle.rules.d20.turns.costs import FULL_ROUND, cost_refusal

RAPID_SHOT: Final = "feature.rapid-shot"


def _prints_it(creature: Creature, name: str) -> bool:
    """Whether a printed routine already opens with two like shots of that weapon."""
    return any(
        len(routine) > 1
        and routine[0].range > 0
        and routine[0].name == routine[1].name == name
        and routine[0].bonus == routine[1].bonus
        for routine in creature.routines
    )


def gains_a_shot(creature: Creature, attack: Attack) -> bool:
    reloads = "crossbow" in attack.name and "repeating" not in attack.name
    if reloads and ("heavy" in attack.name or not any("rapid reload" in f for f in creature.feats)):
        return False
    return attack.range > 0 and is_held(attack) and not _prints_it(creature, attack.name)


class RapidShot(FeatureRule):
    kind: str = "rapid shot"

    def actions(self) -> list[ActionRule]:
        return [ShootRapidly()]

    def adjust_routine(self, state: State, owner: Combatant, swings: list[Attack]) -> list[Attack]:
        if self.kind in owner.marks and swings and gains_a_shot(owner.creature, swings[0]):
            return swings[:1] + swings
        return swings

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if self.kind in owner.marks and not (
            attack.range and _prints_it(owner.creature, attack.name)
        ):
            tally.add(self.kind, -2, RAPID_SHOT)


class ShootRapidly(Stance):
    kind: str = "rapid-shot"
    feat: str = "rapid shot"
    rule: str = RAPID_SHOT

    def _serves(self, actor: Combatant) -> bool:
        return any(gains_a_shot(actor.creature, each) for each in all_attacks(actor.creature))

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if self._serves(actor) else []

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not self._serves(actor):
            return Refusal(RAPID_SHOT, "no-rapid-shot", actor=actor.name)
        return super().feat_refusal(state, actor, action) or cost_refusal(state, actor, FULL_ROUND)


register(RapidShot())
