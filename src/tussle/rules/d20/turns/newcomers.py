"""Joining a fight that has begun."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import OWN_SIDE, Note, Seen, rule
from tussle.engine.state import OPENING, SURPRISE, State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table, known_to
from tussle.model.encounter import Entry
from tussle.model.scene import Square
from tussle.rules.d20.awareness.noticing import (
    TAKING_STOCK,
    foes_of,
    is_aware,
    is_taking_stock,
    overlook,
)
from tussle.rules.d20.body.modifiers import ability_score
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space import doors
from tussle.rules.d20.space.grid import nearest_room, square_of
from tussle.rules.d20.turns.initiative import (
    initiative_bonus,
    put_first,
    ranked_by_roll,
    roll_initiative,
    tell_order,
)
from tussle.rules.d20.turns.setup import bring_in, new_combatant

NEWCOMER: Final[str] = rule("start.newcomer")
HIDDEN_NEWCOMER: Final = rule("start.newcomer-hidden")
BOOK_NEWCOMER: Final = rule("start.newcomer-book")

ARRIVES: Final = Note(NEWCOMER, "arrives", "newcomers", seen=Seen(without=["aware", "unseen"]))
AWAITED: Final = Note(BOOK_NEWCOMER, "awaited", "newcomers", seen=Seen("round"))
LOST_TURN: Final = Note(NEWCOMER, "lost-turn", "newcomer-lost-turn", seen=OWN_SIDE)

ARRIVE: Final = Step(StepName("arrive"))


def loses_turn(table: Table, state: State, actor: Combatant) -> bool:
    """As its turn begins. One that waits the turn out unseen is then no longer flat-footed."""
    if not is_taking_stock(actor):
        return False
    actor.set_counter(TAKING_STOCK, 0)
    foes = foes_of(state, actor)
    unseen = actor.entry.hiding and all(foe.name in actor.unnoticed_by for foe in foes)
    if unseen:
        actor.flat_footed = False
    table.note(LOST_TURN, actor, unseen=unseen, rule=HIDDEN_NEWCOMER if unseen else NEWCOMER)
    return True


def admit(table: Table, state: State, entries: list[Entry]) -> None:
    """Add them now, or expect them in their round. Their names must be free."""
    by_the_book = state.settings["newcomers"] == "aware-first"
    now: list[Combatant] = []
    for entry in entries:
        # By the book, the aware enter between rounds.
        between = by_the_book and bool(entry.aware) and state.phase != OPENING
        waits = between or entry.arrives > state.round
        arrives = max(entry.arrives, state.round + between, 1)
        combatant = new_combatant(replace(entry, arrives=arrives))
        state.add(combatant)
        if waits:
            table.note(AWAITED, combatant, round=arrives, setting="newcomers" if between else "")
        else:
            now.append(combatant)
    if state.phase == OPENING:
        for combatant in now:
            _join_the_sighting(table, state, combatant)
    elif now:
        _enter(table, state, now)


@step(ARRIVE.name)
def _arrive(table: Table, state: State, step: Step) -> None:
    due = [c for c in state.combatants if c.expected and c.entry.arrives <= state.round]
    if due:
        _enter(table, state, due)


def _way_in(state: State, newcomer: Combatant) -> Square:
    """Its own square, its door, or else beside an ally or at the edge of the fight."""
    door = doors.door_named(state, newcomer.entry.door) if newcomer.entry.door else None
    if newcomer.entry.at is not None:
        return newcomer.entry.at
    if door is not None:
        return door.squares[0]
    there = [other for other in state.combatants if other.present]
    for other in there:
        if other.side == newcomer.side or (state.scene.walls and other is there[-1]):
            return square_of(other)
    return (min([other.x for other in there], default=0) - 4, there[0].y if there else 0)


def _appear(table: Table, state: State, newcomer: Combatant) -> None:
    square = _way_in(state, newcomer)
    foes = foes_of(state, newcomer)
    overlook(newcomer, [foe for foe in foes if foe.unnoticed_by and _is_news(state, foe, newcomer)])
    if newcomer.entry.hiding:
        newcomer.unnoticed_by = frozenset([foe.name for foe in foes])
    newcomer.present, newcomer.expected = True, False
    door = doors.door_named(state, newcomer.entry.door) if newcomer.entry.door else None
    if door is not None and doors.is_closed(state, door):
        doors.swing(table, state, newcomer, door)
    newcomer.x, newcomer.y = nearest_room(state, newcomer, square)


def _is_news(state: State, foe: Combatant, newcomer: Combatant) -> bool:
    return not known_to(state, foe, newcomer.side)


def _join_the_sighting(table: Table, state: State, newcomer: Combatant) -> None:
    """Before initiative it is no newcomer. Unless told otherwise, it knows what its side knows."""
    allies = [other for other in state.combatants if other.present and other.side == newcomer.side]
    aware = newcomer.entry.aware
    if aware is None:
        aware = not allies or any(is_aware(state, ally) for ally in allies)
    _appear(table, state, newcomer)
    for foe in foes_of(state, newcomer):
        if foe.surprised and not state.scene.attacker:
            overlook(foe, [newcomer])
    newcomer.flat_footed = True
    newcomer.surprised = not aware
    if not aware:
        overlook(newcomer, foes_of(state, newcomer))
    bring_in(table, state, newcomer)


def _enter(table: Table, state: State, newcomers: list[Combatant]) -> None:
    by_the_book = state.settings["newcomers"] == "aware-first"
    turns_are_lost = not by_the_book and edition(state).newcomers_take_stock
    everyone_waits = state.settings["newcomer-lost-turn"] == "everyone"
    for newcomer in newcomers:
        knew = bool(newcomer.entry.aware)
        _appear(table, state, newcomer)
        newcomer.flat_footed = not knew
        newcomer.surprised = by_the_book and not knew and state.phase == SURPRISE
        if turns_are_lost and (everyone_waits or not knew):
            newcomer.set_counter(TAKING_STOCK, 1)
        unseen = newcomer.entry.hiding
        cited = BOOK_NEWCOMER if by_the_book else HIDDEN_NEWCOMER if unseen else NEWCOMER
        table.note(ARRIVES, newcomer, aware=knew, unseen=unseen, rule=cited)
        bring_in(table, state, newcomer)
    leaders = [c for c in newcomers if by_the_book and c.entry.aware]
    rollers = [c for c in newcomers if not (by_the_book and c.entry.aware)]
    if rollers:
        roll_initiative(table, state, rollers)
    if leaders:
        put_first(state, _among_themselves(table, state, leaders))
        tell_order(table, state, "newcomer-order")


def _among_themselves(table: Table, state: State, leaders: list[Combatant]) -> list[Combatant]:
    order = state.settings["newcomer-order"]
    if order == "initiative-roll":
        return ranked_by_roll(table, state, leaders) if len(leaders) > 1 else leaders
    if order == "dexterity":
        return sorted(leaders, key=lambda c: -(ability_score(state, c, "dex") or 0))
    return sorted(leaders, key=lambda c: -initiative_bonus(state, c, False).total)
