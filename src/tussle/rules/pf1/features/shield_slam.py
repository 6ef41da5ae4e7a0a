"""Shield Slam: the roll of a shield bash serves for a bull rush too."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.questions import FAILURE, grade
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.rules.d20.actions.bull_rush import SLAMMED, BullRush, feet_won
from tussle.rules.d20.actions.rushing import can_be_rushed
from tussle.rules.d20.attack.attack_roll import MANOEUVRE_STEP
from tussle.rules.d20.body.conditions import can_act, is_helpless, is_there
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.cmb import cmd
from tussle.rules.pf1.manoeuvres import MEASURED

SLAM: Final = Roll("feature.shield-slam", "shield-slam", naturals=True)
_RUSH: Final = "bull-rush"
_FEET: Final = "feet slammed"  # a counter, from the roll until the push


class ShieldSlam(FeatureRule):
    kind: str = "shield slam"
    comes_last: bool = True

    def rolls_attack(self, owner: Combatant, target: Combatant, attack: Attack) -> bool:
        return "shield" in attack.name and not attack.range and can_be_rushed(owner, target, _RUSH)

    def roll_attack(
        self, table: Table, state: State, strike: Step, bonus: Tally, defence: Tally
    ) -> int:
        assert strike.attack is not None
        owner, target, threat = (
            state.get(strike.actor),
            state.get(strike.target),
            strike.attack.threat,
        )
        needed = cmd(state, target, owner, "bull rush", False).total
        needed -= 4 if "stunned" in target.conditions else 0
        faces = [bonus.total + face for face in (2, threat, 20)]
        thresholds = sorted({defence.total, *faces, *range(needed, bonus.total + 21, 5)})
        total = table.measure(SLAM, owner, bonus, defence, thresholds, target)
        face = max(1, min(20, total - bonus.total))
        outcome = grade(face, total - face, defence.total, True, threat)
        if table.listening:
            told = "failure" if outcome == FAILURE else "success"
            table.note(MEASURED, owner, target, against=defence.figure().to_json(), outcome=told)
        won = outcome != FAILURE and (total >= needed or face == 20 or is_helpless(target))
        owner.set_counter(_FEET, feet_won(total - needed) if won else 0)
        return outcome

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        owner = state.get(hit.actor)
        if hit.attack is None or not owner.counter(_FEET):
            return False
        return self.rolls_attack(owner, state.get(hit.target), hit.attack)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, rush = state.get(step.actor), state.edition.actions[_RUSH]
        assert isinstance(rush, BullRush)
        feet = owner.counter(_FEET)
        owner.set_counter(_FEET, 0)
        if feet and can_act(owner) and is_there(state.get(step.target)):
            attempt = Step(MANOEUVRE_STEP, step.actor, step.target, frozenset([SLAMMED]))
            rush.push(table, state, attempt, feet, 0)


register(ShieldSlam(), NAME)
