"""Power Attack."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Note
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Modifier
from tussle.rules.d20.attack.weapon_damage import POWER_ATTACK
from tussle.rules.d20.body.stances import take_stance
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.turns.costs import FREE

POWERS_UP: Final = Note(POWER_ATTACK, "power-attack")


class PowerAttack(ActionRule):
    """`amount` is the penalty taken."""

    kind: str = "power-attack"
    rule: str = POWER_ATTACK
    costs: str = FREE

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if "power attack" not in actor.creature.feats:
            return []
        return [Action(self.kind, amount=n) for n in edition(state).power_attack_choices(actor)]

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if "power attack" not in actor.creature.feats:
            return Refusal(POWER_ATTACK, "needs-feat", actor=actor.name, feat="power attack")
        if state.turn.made or POWER_ATTACK in actor.marks:
            return Refusal(POWER_ATTACK, "power-attack-too-late")
        choices = edition(state).power_attack_choices(actor)
        if action.amount not in choices:
            return Refusal(POWER_ATTACK, "power-attack-amount", choices=choices)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        actor.mark(POWER_ATTACK)
        take_stance(actor, Modifier("melee-attack", -action.amount, source=POWER_ATTACK))
        table.note(POWERS_UP, actor, penalty=-action.amount)
