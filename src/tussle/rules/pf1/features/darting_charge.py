"""The giant dragonfly's darting charge."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.rules.d20.feature_rule import register
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.wrestling import WrestlingRule


class DartingCharge(WrestlingRule):
    kind: str = "darting charge"

    def adjust_cmb(
        self, tally: Tally, state: State, owner: Combatant, kind: str, flags: frozenset[str]
    ) -> None:
        if kind == "grapple" and "charge" in flags:
            tally.add(self.kind, 4, "feature.darting-charge")


register(DartingCharge(), NAME)
