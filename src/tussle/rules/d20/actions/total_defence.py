"""Total defence."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Modifier
from tussle.rules.d20.attack.opportunity import TOTAL_DEFENCE
from tussle.rules.d20.body.stances import DEFENCE, take_stance

DEFENDS: Final = Note(DEFENCE, "total-defence", seen=Seen())


class TotalDefence(ActionRule):
    kind: str = TOTAL_DEFENCE
    rule: str = DEFENCE
    tags: frozenset[Tag] = tagged("needs-footing")

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        actor.mark(TOTAL_DEFENCE)
        take_stance(actor, Modifier("ac", 4, "dodge", DEFENCE))
        table.note(DEFENDS, actor)
