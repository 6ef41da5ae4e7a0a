"""The 3.5 grapple, as abilities use it."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.rules.d20.body.checks import ability_bonus
from tussle.rules.d20.body.conditions import can_act, is_helpless, is_there
from tussle.rules.d20.holds.grips import GRIPS, Grips
from tussle.rules.dnd35 import NAME
from tussle.rules.dnd35.grapple.check import LIMB_HOLD, check_bonus, wins_with
from tussle.rules.dnd35.grapple.ending import part
from tussle.rules.dnd35.grapple.grabbing import GRAB, take_hold
from tussle.rules.dnd35.grapple.hold_damage import push_constrict
from tussle.rules.dnd35.grapple.holds import gullet_around
from tussle.rules.dnd35.grapple.starting import body_refusal, limit_refusal, slips_refusal

PULL_CHECK: Final = Roll("feature.pull", "pull")


class Dnd35Grips(Grips):
    grab_gap: int = 1

    def can_seize(self, state: State, holder: Combatant, victim: Combatant) -> bool:
        if not can_act(holder) or not is_there(victim) or state.hold_between(holder, victim):
            return False
        inside = gullet_around(state, holder) or gullet_around(state, victim)
        refused = body_refusal(holder, victim) or slips_refusal(victim)
        return inside is None and refused is None and limit_refusal(state, holder, victim) is None

    def wins_grapple(
        self, table: Table, state: State, holder: Combatant, victim: Combatant, by_limb: bool
    ) -> bool:
        bonus = check_bonus(state, holder, table.listening)
        bonus.add("limb hold", -20 if by_limb else 0, LIMB_HOLD)
        return wins_with(table, state, GRAB, holder, bonus, victim)

    def wins_pull(
        self, table: Table, state: State, owner: Combatant, target: Combatant, bonus: int
    ) -> bool:
        own = ability_bonus(state, owner, "str", table.listening)
        own.add("pull", bonus, PULL_CHECK.rule)
        theirs = ability_bonus(state, target, "str", table.listening)
        return is_helpless(target) or table.opposed(PULL_CHECK, owner, own, target, theirs)

    def seize(self, table: Table, state: State, hold: Hold, because: str) -> None:
        take_hold(table, state, hold, because)
        push_constrict(state, state.get(hold.holder), state.get(hold.victim))

    def let_go(self, table: Table, state: State, holds: list[Hold]) -> None:
        part(table, state, holds)

    def figures(self, state: State, holder: Combatant, victim: Combatant) -> tuple[int, int]:
        return check_bonus(state, holder, False).total, 0


GRIPS[NAME] = Dnd35Grips()
