"""Power Attack. Each edition says which penalties may be taken, and what they buy."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import OWN_SIDE, Note, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.effects import Modifier
from tussle.rules.d20.body.stances import take_stance
from tussle.rules.d20.feature_rule import FeatureRule, borrow, has_feature
from tussle.rules.d20.turns.costs import FREE

POWER_ATTACK: Final = rule("core.power-attack")
POWERS_UP: Final = Note(POWER_ATTACK, "power-attack", seen=OWN_SIDE)


class PowerAttack(FeatureRule):
    kind: str = "power attack"

    def penalties(self, owner: Combatant) -> list[int]:
        raise NotImplementedError

    def extra_damage(self, penalty: int, attack: Attack) -> int:
        raise NotImplementedError

    def actions(self) -> list[ActionRule]:
        return [ChoosePenalty(self)]

    def adjust_damage(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        for modifier in owner.stance:
            if modifier.source == POWER_ATTACK and not attack.range and not attack.touch:
                tally.add(self.kind, self.extra_damage(-modifier.amount, attack), POWER_ATTACK)


class ChoosePenalty(ActionRule):
    """`amount` is the penalty taken."""

    kind: str = "power-attack"
    rule: str = POWER_ATTACK
    costs: Cost = FREE
    tags: frozenset[Tag] = tagged("stance")

    def __init__(self, feat: PowerAttack) -> None:
        self.feat = feat

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if not has_feature(actor, self.feat.kind):
            return []
        return [Action(self.kind, amount=n) for n in self.feat.penalties(actor)]

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not has_feature(actor, self.feat.kind):
            return Refusal(POWER_ATTACK, "needs-feat", actor=actor.name, feat=self.feat.kind)
        if state.turn.made or POWER_ATTACK in actor.marks:
            return Refusal(POWER_ATTACK, "power-attack-too-late")
        choices = self.feat.penalties(actor)
        if action.amount not in choices:
            return Refusal(POWER_ATTACK, "power-attack-amount", choices=choices)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        borrow(actor, self.feat.kind)
        actor.mark(POWER_ATTACK)
        take_stance(actor, Modifier("melee-attack", -action.amount, source=POWER_ATTACK))
        table.note(POWERS_UP, actor, penalty=-action.amount)
