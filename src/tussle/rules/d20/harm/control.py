"""core.control: the charmed keep the peace, and the dominated change sides."""

from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.effects import AGAINST_NATURE, WARY, Effect
from tussle.rules.d20.body.conditions import CHARMED, DOMINATED, is_conscious
from tussle.rules.d20.harm.lasting import end_effects

CONTROL_RULE: Final = rule("core.control")
CHANGES_SIDES: Final = Note(CONTROL_RULE, "changes-sides", seen=Seen("back"))

_TURNED: Final = "fights for its master"  # a counter


def _controls(who: Combatant, condition: str) -> list[ActiveEffect]:
    return [active for active in who.effects if condition in active.effect.conditions]


def resistance_to(target: Combatant, effect: Effect) -> int:
    """On its save: +5 against a charm once it is in the fight, +2 against turning on its own."""
    if AGAINST_NATURE in effect.tags:
        return 2
    fighting = not target.flat_footed or target.hp < target.creature.hp
    return 5 if WARY in effect.tags and fighting else 0


def is_charmed_by(who: Combatant, other: Combatant) -> bool:
    return any(active.source == other.name for active in _controls(who, CHARMED))


def is_at_peace(state: State, who: Combatant) -> bool:
    """It is charmed by another side, or by nobody in particular."""
    if CHARMED not in who.conditions:
        return False
    sources = [state.named.get(active.source) for active in _controls(who, CHARMED)]
    return not sources or any(each is None or each.side != who.side for each in sources)


def review_control(table: Table, state: State, who: Combatant) -> None:
    """End what has lost its hold, and put it on the side that it now fights for."""
    master: Combatant | None = None
    for active in _controls(who, CHARMED) + _controls(who, DOMINATED):
        source = state.named.get(active.source)
        if source is None:
            continue
        hurt = f"hurt by the side {source.side}"
        betrayed = CHARMED in active.effect.conditions and who.counter(hurt)
        who.set_counter(hurt, 0)
        if betrayed or not (source.present and is_conscious(source)):
            end_effects(table, state, who, [active])
        elif DOMINATED in active.effect.conditions and DOMINATED in who.conditions:
            master = source
    if master is not None and who.side != master.side:
        who.side = master.side
        who.set_counter(_TURNED, 1)
        table.note(CHANGES_SIDES, who, master, back=False)
    elif master is None and come_back(who):
        table.note(CHANGES_SIDES, who, back=True)


def may_be_controlled(who: Combatant) -> bool:
    """A quick test, without which `review_control` need not be called."""
    conditions = who.conditions
    if len(conditions) and (CHARMED in conditions or DOMINATED in conditions):
        return True
    return who.side != who.entry.side


def come_back(who: Combatant) -> bool:
    """Return it to its own side, if domination had taken it from there."""
    if not who.counter(_TURNED):
        return False
    who.set_counter(_TURNED, 0)
    who.side = who.entry.side
    return True
