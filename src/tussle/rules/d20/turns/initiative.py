"""Initiative, and the order that it gives."""

from typing import Final

from tussle.engine.combatant import DEAD, Combatant
from tussle.engine.register import OWN_SIDE, Note, Roll, rule
from tussle.engine.state import Scheduled, State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.rules.d20.body.modifiers import add_ability_shift, add_modifiers, modifiers_on
from tussle.rules.d20.turns.schedule import BEGIN_TURN, TURN_END

INITIATIVE: Final = rule("start.initiative")
TIE: Final = rule("start.initiative-tie")
PRE_ROLLED: Final[str] = rule("start.initiative-pre-rolled")

INITIATIVE_ROLL: Final = Roll(INITIATIVE, "initiative")
TIE_ROLL: Final = Roll(TIE, "initiative-tie")
AHEAD_ROLL: Final = Roll(PRE_ROLLED, "initiative-ahead")
ORDER: Final = Note(INITIATIVE, "order", secret=True)
BY_MODIFIER: Final = Note(TIE, "tie-by-modifier")
SHARED: Final = Note(INITIATIVE, "shares-initiative", secret=True)
KEPT: Final = Note(PRE_ROLLED, "pre-rolled", seen=OWN_SIDE)

_AHEAD: Final = "rolled-ahead"  # a counter, raised by _OFFSET since 0 is no counter
_OFFSET: Final = 100_000
_HAD_TURN: Final = "had-turn"  # a counter: the round, plus 1

Group = list[Combatant]  # those who share a roll, and so act one after another


def initiative_bonus(state: State, combatant: Combatant, itemised: bool) -> Tally:
    tally = Tally("initiative", combatant.creature.initiative, itemised)
    add_ability_shift(tally, state, combatant, "dex")
    add_modifiers(tally, modifiers_on(state, combatant), "initiative", "checks")
    return tally


def _modifier(state: State, combatant: Combatant) -> int:
    return initiative_bonus(state, combatant, False).total


def _roll(table: Table, state: State, roll: Roll, combatant: Combatant) -> int:
    return table.total(roll, combatant, initiative_bonus(state, combatant, table.listening))


def roll_ahead(table: Table, state: State, combatant: Combatant) -> None:
    combatant.set_counter(_AHEAD, _roll(table, state, AHEAD_ROLL, combatant) + _OFFSET)


def rolled_ahead(combatant: Combatant) -> int | None:
    """Its initiative for the next fight, to be given as that entry's `initiative`."""
    kept = combatant.counter(_AHEAD)
    return kept - _OFFSET if kept else None


def _roll_counts(table: Table, state: State, combatants: list[Combatant]) -> list[Group]:
    groups: list[Group] = []
    named: dict[str, Group] = {}
    for combatant in combatants:
        entry = combatant.entry
        if entry.group in named and entry.initiative in (None, named[entry.group][0].initiative):
            combatant.initiative = named[entry.group][0].initiative
            named[entry.group].append(combatant)
            continue
        if entry.initiative is None:
            combatant.initiative = _roll(table, state, INITIATIVE_ROLL, combatant)
        else:
            combatant.initiative = entry.initiative
            table.note(KEPT, combatant, initiative=entry.initiative)
        groups.append([combatant])
        if entry.group:
            named[entry.group] = groups[-1]
    for group in groups if table.listening else []:
        if len(group) > 1:
            table.note(SHARED, group[0], allies=[member.name for member in group[1:]])
    return groups


def _by_score(groups: list[Group], scores: list[int]) -> list[list[Group]]:
    """Those with equal scores together, the highest first."""
    tied: dict[int, list[Group]] = {}
    for index in range(len(groups)):
        tied.setdefault(scores[index], []).append(groups[index])
    return [tied[score] for score in sorted(tied, reverse=True)]


def _roll_off(table: Table, state: State, tied: list[Group]) -> list[Group]:
    if len(tied) == 1:
        return tied
    totals = [_roll(table, state, TIE_ROLL, group[0]) for group in tied]
    return [group for still in _by_score(tied, totals) for group in _roll_off(table, state, still)]


def _break_tie(table: Table, state: State, tied: list[Group]) -> list[Group]:
    if len(tied) == 1:
        return tied
    ranks = _by_score(tied, [_modifier(state, group[0]) for group in tied])
    for index in range(1, len(ranks)):
        table.note(BY_MODIFIER, ranks[index - 1][0][0], ranks[index][0][0])
    return [group for still in ranks for group in _roll_off(table, state, still)]


def ranked_by_roll(table: Table, state: State, combatants: list[Combatant]) -> list[Combatant]:
    groups = _roll_counts(table, state, combatants)
    ranked: list[Combatant] = []
    for tied in _by_score(groups, [group[0].initiative for group in groups]):
        for group in _break_tie(table, state, tied):
            ranked += group
    return ranked


def _goes_before(table: Table, state: State, newer: Combatant, older: Combatant) -> bool:
    if newer.initiative != older.initiative:
        return newer.initiative > older.initiative
    return _break_tie(table, state, [[newer], [older]])[0][0] is newer


def _fit_in(table: Table, state: State, ranked: list[Combatant]) -> None:
    """Into an order that stands already."""
    index = 0
    for number, combatant in enumerate(ranked):
        if not number or not _share_a_roll(ranked[number - 1], combatant):
            index = _first_slower(table, state, combatant, index)
        place_in_order(state, combatant, index)
        index += 1


def _first_slower(table: Table, state: State, combatant: Combatant, start: int) -> int:
    """A group that shares a roll is never split."""
    for index in range(start, len(state.order)):
        older = state.get(state.order[index])
        inside_group = index > 0 and _share_a_roll(state.get(state.order[index - 1]), older)
        if not inside_group and _goes_before(table, state, combatant, older):
            return index
    return len(state.order)


def _share_a_roll(one: Combatant, other: Combatant) -> bool:
    group = one.entry.group
    return bool(group) and group == other.entry.group and one.initiative == other.initiative


def roll_initiative(
    table: Table, state: State, combatants: list[Combatant], setting: str = ""
) -> None:
    """Give a place in the order to those of them who have none. The dead get none."""
    combatants = [c for c in combatants if c.health != DEAD] or combatants
    if state.order:
        placed = set(state.order)
        _fit_in(
            table,
            state,
            ranked_by_roll(table, state, [c for c in combatants if c.name not in placed]),
        )
    else:
        state.order = tuple([c.name for c in ranked_by_roll(table, state, combatants)])
    tell_order(table, state, setting)


def tell_order(table: Table, state: State, setting: str = "") -> None:
    if table.listening:
        order = [[name, state.get(name).initiative] for name in state.order]
        table.note(ORDER, order=order, setting=setting)


def put_first(state: State, leaders: list[Combatant]) -> None:
    """Between rounds. A count is raised only as far as it must be."""
    for leader in reversed(leaders):
        others = [state.get(name) for name in state.order if name != leader.name]
        if others and leader.initiative <= others[0].initiative:
            leader.initiative = others[0].initiative + 1
        place_in_order(state, leader, 0)


def place_in_order(state: State, combatant: Combatant, index: int) -> None:
    """Put it just before whoever is now at `index`. The turn in hand stays where it is."""
    order = list(state.order)
    if combatant.name in order:
        old = order.index(combatant.name)
        del order[old]
        index -= old < index
        state.position -= old <= state.position
    order.insert(index, combatant.name)
    state.position += index <= state.position
    state.order = tuple(order)


def place_by_count(state: State, combatant: Combatant) -> None:
    """Put it after everyone with its count or a higher one. It still has one turn this round."""
    had_turn = combatant.name in state.order[: state.position + 1] or has_had_turn(state, combatant)
    others = [state.get(name) for name in state.order]
    lower = [
        i
        for i, c in enumerate(others)
        if c is not combatant and c.initiative < combatant.initiative
    ]
    place_in_order(state, combatant, lower[0] if lower else len(others))
    passed = state.order.index(combatant.name) <= state.position
    if had_turn and not passed:
        combatant.set_counter(_HAD_TURN, state.round + 1)
    elif passed and not had_turn and not combatant.surprised:
        owed = Step(BEGIN_TURN, combatant.name, action=Action("step-in", combatant.name))
        state.scheduled = (*state.scheduled, Scheduled(TURN_END, owed, state.round))


def has_had_turn(state: State, combatant: Combatant) -> bool:
    """This round, before a ruling moved it further down the order."""
    return combatant.counter(_HAD_TURN) == state.round + 1
