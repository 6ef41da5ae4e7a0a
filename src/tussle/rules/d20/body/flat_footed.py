"""Being flat-footed: what it denies, who is excepted, and when it ends."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost, Refusal
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import REGULAR, State
from tussle.engine.table import Table
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.feature_rule import has_feature, is_granted
from tussle.rules.d20.hooks import edition

FLAT_FOOTED: Final = rule("start.flat-footed")
EXCEPTIONS: Final = rule("start.flat-footed-exceptions")
READY_NOW: Final = Note(FLAT_FOOTED, "flat-footed-ends", "flat-footed-until", seen=Seen())
STILL_FLAT_FOOTED: Final = Note(FLAT_FOOTED, "still-flat-footed", "flat-footed-until", seen=Seen())


def has_uncanny_dodge(combatant: Combatant) -> bool:
    traits = combatant.creature.traits
    return "uncanny dodge" in traits or "improved uncanny dodge" in traits


def hive_of(state: State, combatant: Combatant) -> list[Combatant]:
    """The allies with whom it shares a mind."""
    if not combatant.creature.features or not has_feature(combatant, "hive mind"):
        return []
    return [
        ally
        for ally in state.combatants
        if ally is not combatant and ally.side == combatant.side and can_act(ally)
        if has_feature(ally, "hive mind")
    ]


def is_flat_footed(state: State, combatant: Combatant) -> bool:
    if not combatant.flat_footed or is_granted(combatant, "never-flat-footed"):
        return False
    if not all(ally.flat_footed for ally in hive_of(state, combatant)):
        return False
    return edition(state).is_flat_footed(combatant)


def bars_opportunity(state: State, combatant: Combatant) -> bool:
    return is_flat_footed(state, combatant) and not is_granted(combatant, "extra-opportunities")


def bars_quick_action(state: State, combatant: Combatant, cost: Cost) -> Refusal | None:
    """For a "swift" or an "immediate" action."""
    if is_flat_footed(state, combatant) and state.settings["flat-footed-bars"] in (cost, "both"):
        return Refusal(
            FLAT_FOOTED, "flat-footed", "flat-footed-bars", actor=combatant.name, cost=cost
        )
    return None


def on_turn_begun(table: Table, state: State, combatant: Combatant) -> None:
    if not combatant.flat_footed:
        return
    if not edition(state).is_flat_footed(combatant):
        combatant.flat_footed = False
        return
    if state.phase == REGULAR or state.settings["flat-footed-until"] == "first-action":
        combatant.flat_footed = False
        state.turn.mark(READY_NOW.type)
        table.note(READY_NOW, combatant)
    else:
        table.note(STILL_FLAT_FOOTED, combatant)


def on_turn_put_off(state: State, combatant: Combatant) -> None:
    """A delayer steps in ahead of it, so its turn has not begun after all."""
    if READY_NOW.type in state.turn.marks:
        combatant.flat_footed = True
