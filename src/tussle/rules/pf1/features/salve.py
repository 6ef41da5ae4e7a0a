"""The salve of slipperiness, on a creature that is anointed with it."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.rules.d20.body.holdable import is_in_a_sure_grasp
from tussle.rules.d20.feature_rule import register
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.grapple.holds import control_of
from tussle.rules.pf1.wrestling import WrestlingRule

SALVE: Final = "feature.salve-of-slipperiness"


class Salve(WrestlingRule):
    kind: str = "salve of slipperiness"

    def adjust_cmd(
        self, tally: Tally, state: State, owner: Combatant, foe: Combatant, kind: str
    ) -> None:
        if kind == "grapple" and control_of(state, owner, foe.name) is None:
            tally.add(self.kind, 10, SALVE)

    def adjust_escape(self, tally: Tally, state: State, owner: Combatant, by_skill: bool) -> None:
        if not is_in_a_sure_grasp(owner):
            tally.add(self.kind, 20, SALVE)


register(Salve(), NAME)
