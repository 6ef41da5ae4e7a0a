"""Searching for the foes that it has not noticed."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.awareness import perception
from tussle.rules.d20.awareness.hiding import Hiders
from tussle.rules.d20.awareness.looking_around import find
from tussle.rules.d20.awareness.noticing import (
    AWARENESS,
    unnoticed_foes,
)

SEARCHES: Final = Note(AWARENESS, "searches", seen=Seen())
_SEARCHED: Final = "searched"  # a counter of the searches that have found nobody


class Search(ActionRule):
    """It casts about, so walls and distance do not count. Each fruitless search adds 5."""

    kind: str = "search"
    rule: str = AWARENESS
    tags: frozenset[Tag] = tagged("watches")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if unnoticed_foes(state, actor) else []

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        table.note(SEARCHES, actor)
        foes = unnoticed_foes(state, actor)
        hiders = Hiders(table, state)
        needed = [hiders.sought(foe, actor) for foe in foes]
        bonus = perception.perception_bonus(state, actor, "spot", table.listening)
        bonus.add("earlier searches", 5 * actor.counter(_SEARCHED), AWARENESS)
        total = table.total(perception.SPOT_ROLL, actor, bonus, needed)
        found = [foes[index] for index in range(len(foes)) if total >= needed[index]]
        actor.set_counter(_SEARCHED, 0 if found else actor.counter(_SEARCHED) + 1)
        find(table, actor, found)
