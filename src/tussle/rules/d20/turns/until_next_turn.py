"""What lasts until a creature's next turn: it ends then, unless a delayer steps in ahead."""

from dataclasses import replace

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.engine.table import Table
from tussle.engine.turn import Lapsed
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.stances import end_stances
from tussle.rules.d20.harm.lasting import set_effects
from tussle.rules.d20.hooks import edition


def note_expiring_effects(state: State, upcoming: Combatant) -> None:
    """Before the count-down that leads to its turn."""
    expiring = [
        (combatant.name, active)
        for combatant in state.combatants
        for active in combatant.effects
        if active.began_on == upcoming.name and active.rounds_left == 1
        if active.effect.course is None  # its last save has been rolled, and stands
    ]
    state.turn.lapsed = Lapsed(effects=tuple(expiring))


def let_lapse(table: Table, state: State, actor: Combatant) -> None:
    """As its turn begins."""
    noted, holds = state.turn.lapsed, state.holds
    if noted is not None:
        stances = tuple([(c.name, c.stance) for c in state.combatants if c.stance])
        gone = [(n, active) for n, active in noted.effects if active not in state.get(n).effects]
        noted = Lapsed(stances, actor.marks, actor.opportunities_taken, tuple(gone))
        noted = replace(noted, readied=actor.readied)
    end_stances(state.combatants, actor)
    actor.marks = NO_FLAGS
    actor.opportunities_taken = 0
    actor.readied = None
    if holds:
        edition(state).loosen_holds(table, state, actor)
    if noted is not None:
        state.turn.lapsed = replace(noted, holds=tuple([h for h in holds if h not in state.holds]))


def bring_back(table: Table, state: State, actor: Combatant) -> bool:
    """Its turn has not begun after all. True where that restores an effect or a pin."""
    lapsed = state.turn.lapsed
    if lapsed is None:
        return False
    for name, stance in lapsed.stances:
        state.get(name).stance = stance
    actor.marks, actor.opportunities_taken = lapsed.marks, lapsed.opportunities_taken
    actor.readied = lapsed.readied
    for old in lapsed.holds:
        hold = state.hold_between(state.get(old.holder), state.get(old.victim))
        if hold is not None and all(not other.pinner for other in state.holds_of(actor)):
            state.change_hold(
                hold, pinner=old.pinner, pinned_since=old.pinned_since, marks=old.marks
            )
    for name, active in lapsed.effects:
        bearer = state.get(name)
        if is_there(bearer) and all(a.effect.name != active.effect.name for a in bearer.effects):
            set_effects(table, state, bearer, (*bearer.effects, active))
    return bool(lapsed.holds or lapsed.effects)
