"""The Pathfinder grapple, as abilities use it."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL
from tussle.rules.d20.holds.grips import GRIPS, Grips
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.cmb import cannot_resist, cmb, cmd, own_cmb
from tussle.rules.pf1.grapple.check import grapple_cmb, wins_grapple
from tussle.rules.pf1.grapple.ending import part
from tussle.rules.pf1.grapple.grabbing import GRAB_ROLL
from tussle.rules.pf1.grapple.starting import LIMB_HOLD, may_take_hold, take_hold

PULL_CHECK: Final = Roll("feature.pull", "pull", naturals=True)


class Pf1Grips(Grips):
    engulfing_pins: bool = True

    def can_seize(self, state: State, holder: Combatant, victim: Combatant) -> bool:
        return may_take_hold(state, holder, victim)

    def wins_grapple(
        self, table: Table, state: State, holder: Combatant, victim: Combatant, by_limb: bool
    ) -> bool:
        bonus = grapple_cmb(state, holder, victim, table.listening)
        bonus.add("one limb", -20 if by_limb else 0, LIMB_HOLD)
        return wins_grapple(table, state, GRAB_ROLL, holder, victim, bonus)

    def wins_pull(
        self, table: Table, state: State, owner: Combatant, target: Combatant, bonus: int
    ) -> bool:
        if target.creature.cmd is None:
            return False
        own = cmb(state, owner, target, "pull", Step(BARE_ROLL), table.listening)
        if "pull" not in owner.creature.cmb_for:
            own.add("pull", bonus, PULL_CHECK.rule)
        defence = cmd(state, target, owner, "pull", table.listening)
        return cannot_resist(table, state, owner, target) or bool(
            table.check(PULL_CHECK, owner, own, defence, target)
        )

    def seize(self, table: Table, state: State, hold: Hold, because: str) -> None:
        take_hold(table, state, hold, because)

    def let_go(self, table: Table, state: State, holds: list[Hold]) -> None:
        for hold in holds:
            if hold in state.holds:
                part(table, state, hold)

    def figures(self, state: State, holder: Combatant, victim: Combatant) -> tuple[int, int]:
        defence = cmd(state, holder, victim, "grapple", False)
        return own_cmb(state, holder, "grapple", False).total, defence.total


GRIPS[NAME] = Pf1Grips()
