"""Who has noticed whom, and who knows that a fight is coming."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table, known_to
from tussle.rules.d20.body.conditions import remove_condition
from tussle.rules.d20.space.grid import make_room

AWARENESS: Final = rule("start.awareness")
REVEALED: Final = Note(AWARENESS, "revealed", seen=Seen())

ASLEEP: Final = "asleep"
RULED_UNAWARE: Final = "ruled-unaware"  # a counter, as are the next two
RULED_HIDING: Final = "ruled-hiding"
_WOKEN: Final = "woken"
_UNAWARES: Final = "takes unawares "  # marks an attacker, followed by its target's name
TAKING_STOCK: Final = "taking-stock"  # a counter: it is yet to lose its first turn

NOTICED_STEP: Final = StepName("noticed")


def is_aware(state: State, combatant: Combatant) -> bool:
    """Whether it knows of the fight. From round 1 on, all who are there do."""
    return combatant.present and not combatant.surprised


def is_left_to_chance(combatant: Combatant) -> bool:
    """Neither the encounter nor the game master has set its awareness."""
    return combatant.entry.aware is None and not combatant.counter(RULED_UNAWARE)


def takes_unawares(attacker: Combatant, target: Combatant) -> bool:
    """The target has not noticed it, or had not as the action in hand began."""
    if attacker.unnoticed_by and target.name in attacker.unnoticed_by:
        return True
    return bool(attacker.marks) and _UNAWARES + target.name in attacker.marks


@step(NOTICED_STEP)
def _noticed(table: Table, state: State, step: Step) -> None:
    attacker = state.get(step.actor)
    attacker.marks = attacker.marks - {_UNAWARES + step.target}


def reveal(table: Table, state: State, combatant: Combatant, target: str = "") -> None:
    """It attacks, casts or breaks cover, and everyone notices: its `target`, too late.

    Push the steps of the action afterwards.
    """
    if target in combatant.unnoticed_by:
        combatant.mark(_UNAWARES + target)
        state.push(Step(NOTICED_STEP, combatant.name, target))
    news = table.listening and not all(
        known_to(state, combatant, foe.side) for foe in foes_of(state, combatant)
    )
    combatant.unnoticed_by = frozenset()
    if news:
        table.note(REVEALED, combatant)


def foes_of(state: State, combatant: Combatant) -> list[Combatant]:
    return [other for other in state.combatants if other.side != combatant.side and other.present]


def known_foes(state: State, observer: Combatant) -> list[Combatant]:
    """The foes on the field whom it has noticed, the fallen included."""
    return [foe for foe in foes_of(state, observer) if observer.name not in foe.unnoticed_by]


def unnoticed_foes(state: State, observer: Combatant) -> list[Combatant]:
    return [foe for foe in state.combatants if observer.name in foe.unnoticed_by and foe.present]


def notice(observer: Combatant, foes: list[Combatant]) -> None:
    for foe in foes:
        foe.unnoticed_by = foe.unnoticed_by - {observer.name}


def overlook(observer: Combatant, foes: list[Combatant]) -> None:
    for foe in foes:
        foe.unnoticed_by = foe.unnoticed_by | {observer.name}


def sleeps_naturally(combatant: Combatant) -> bool:
    """It was asleep as the encounter began. No noise ends a magical sleep."""
    return (
        ASLEEP in combatant.conditions
        and ASLEEP in combatant.entry.conditions
        and not combatant.counter(_WOKEN)
    )


def wake(table: Table, combatant: Combatant) -> None:
    if sleeps_naturally(combatant):
        combatant.set_counter(_WOKEN, 1)
        remove_condition(table, combatant, ASLEEP)
        make_room(table, table.state, combatant)


def alert(table: Table, combatant: Combatant) -> None:
    """It now knows that a fight is coming."""
    combatant.surprised = False
    wake(table, combatant)


def is_taking_stock(combatant: Combatant) -> bool:
    return combatant.counter(TAKING_STOCK) > 0
