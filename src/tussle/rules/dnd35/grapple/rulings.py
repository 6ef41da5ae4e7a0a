"""The game master's making and ending of holds, in 3.5."""

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.rules.d20.body.holdable import grab_limit
from tussle.rules.d20.holds import hold_rulings
from tussle.rules.d20.rulings.ruling import OVERRIDE
from tussle.rules.dnd35.grapple.attaching import latch_on
from tussle.rules.dnd35.grapple.ending import HOLD_ENDS, end_pin, part
from tussle.rules.dnd35.grapple.grabbing import take_hold
from tussle.rules.dnd35.grapple.pins import set_pin


class SetHold(hold_rulings.SetHold):
    def seize(
        self,
        table: Table,
        state: State,
        holder: Combatant,
        victim: Combatant,
        options: frozenset[str],
    ) -> None:
        """A monster holds with its grabbing limb, where its grab would work; a stirge attaches."""
        old = state.hold_between(holder, victim)
        if old is not None:
            state.remove_hold(old)
        grab, by_limb = holder.creature.grab, "limb" in options
        limb = ""
        if grab is not None and grab.limbs and (by_limb or victim.size <= grab_limit(holder, 1)):
            limb = grab.limbs[0]
        since = hold_rulings.turn_taken(state, options)
        attaches = holder.creature.attach is not None and not state.holds_of(holder)
        if attaches and "pinned" not in options:
            latch_on(table, state, holder, victim, since)
            return
        take_hold(
            table, state, Hold(holder.name, victim.name, limb, by_limb, since=since), OVERRIDE
        )
        if "pinned" in options and state.hold_between(holder, victim) is not None:
            set_pin(table, state, holder, victim, since)


class EndHold(hold_rulings.EndHold):
    def part(self, table: Table, state: State, hold: Hold, only_pin: bool) -> None:
        if only_pin:
            end_pin(table, state, hold, OVERRIDE)
        else:
            table.note(HOLD_ENDS, state.get(hold.holder), state.get(hold.victim), rule=OVERRIDE)
            part(table, state, [hold])
