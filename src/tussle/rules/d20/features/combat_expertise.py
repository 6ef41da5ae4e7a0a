"""Combat Expertise. Each edition says which penalties may be taken."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.effects import Modifier
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.feature_rule import FeatureRule
from tussle.rules.d20.features.feat_actions import Stance
from tussle.rules.d20.space.threat import threatening_attack

EXPERTISE: Final = "feature.combat-expertise"


class CombatExpertise(FeatureRule):
    kind: str = "combat expertise"
    hinders: str = "melee-attack"

    def penalties(self, owner: Combatant) -> list[int]:
        raise NotImplementedError

    def actions(self) -> list[ActionRule]:
        return [Parry(self)]


class Parry(Stance):
    """`amount` is the penalty taken, and the bonus gained."""

    kind: str = "combat-expertise"
    feat: str = "combat expertise"
    rule: str = EXPERTISE

    def __init__(self, expertise: CombatExpertise) -> None:
        self.expertise = expertise

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind, amount=n) for n in self.expertise.penalties(actor)]

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        choices = self.expertise.penalties(actor)
        if action.amount not in choices:
            return Refusal(EXPERTISE, "expertise-amount", choices=choices)
        if all(threatening_attack(state, actor, foe) is None for foe in targets_for(state, actor)):
            return Refusal(EXPERTISE, "nobody-in-reach", actor=actor.name)
        return super().feat_refusal(state, actor, action)

    def modifiers(self, actor: Combatant, action: Action) -> list[Modifier]:
        return [
            Modifier(self.expertise.hinders, -action.amount, source=self.feat),
            Modifier("ac", action.amount, "dodge", self.feat),
        ]
