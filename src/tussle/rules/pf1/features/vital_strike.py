"""The Vital Strike feats: one attack that rolls the weapon's dice two, three or four times."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.feature_rule import Blow, FeatureRule, has_feature, register
from tussle.rules.d20.features.feat_actions import SingleAttack, needs_feat
from tussle.rules.pf1 import NAME

_LINE: Final = ["vital strike", "improved vital strike", "greater vital strike"]


def extra_rolls(owner: Combatant) -> int:
    return max([n + 1 for n, feat in enumerate(_LINE) if has_feature(owner, feat)], default=0)


class VitalStrike(FeatureRule):
    def __init__(self, kind: str) -> None:
        self.kind = kind

    def actions(self) -> list[ActionRule]:
        return [StrikeVitally()] if self.kind == _LINE[0] else []

    def adjust_blow(self, blow: Blow, state: State, owner: Combatant, target: Combatant) -> None:
        if "vital-strike" in blow.flags:
            blow.extra_rolls = extra_rolls(owner)


class StrikeVitally(SingleAttack):
    kind: str = "vital-strike"
    feat: str = "vital strike"
    rule: str = "feature.vital-strike"

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return self.offered(state, actor) if extra_rolls(actor) else []

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if extra_rolls(actor):  # some blocks list only the best of the line
            return self.feat_refusal(state, actor, action)
        return needs_feat(actor, self.feat, self.rule)

    def suits(self, actor: Combatant, attack: Attack) -> bool:
        return attack.damage.count > 0 and not attack.automatic


for _kind in _LINE:
    register(VitalStrike(_kind), NAME)
