"""Rulings on who is aware, and who has been noticed."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note
from tussle.engine.state import OPENING, REGULAR, State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.awareness.noticing import (
    AWARENESS,
    RULED_HIDING,
    RULED_UNAWARE,
    alert,
    foes_of,
    notice,
    overlook,
    reveal,
)
from tussle.rules.d20.rulings.ruling import Ruling, SideRuling
from tussle.rules.d20.turns import initiative

AWARENESS_SET: Final = Note(AWARENESS, "awareness-set", secret=True)
POINTED_OUT: Final = Note(AWARENESS, "pointed-out", secret=True)
ALIAS_SET: Final = Note(AWARENESS, "alias-set", secret=True)
HIDES: Final = Note(AWARENESS, "hides-again", secret=True)


class SetAwareness(SideRuling):
    """The aware notice every foe, and the unaware none. Surprise ends with round 1."""

    kind: str = "awareness"
    rule: str = AWARENESS
    accepts: tuple[str, ...] = ("aware", "unaware")

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        aware = "unaware" not in action.options
        subjects = self.subjects(state, action)
        table.note(AWARENESS_SET, names=[subject.name for subject in subjects], aware=aware)
        for subject in subjects:
            subject.set_counter(RULED_UNAWARE, int(not aware))
            if aware:
                notice(subject, foes_of(state, subject))
                alert(table, subject)
                if state.phase != OPENING and subject.present and subject.name not in state.order:
                    initiative.roll_initiative(table, state, [subject])
            else:
                overlook(subject, foes_of(state, subject))
                subject.surprised = state.phase != REGULAR and subject.name != state.turn.actor


class SetNoticed(Ruling):
    """Every foe notices it; or, with "unnoticed", it has hidden from them all."""

    kind: str = "noticed"
    rule: str = AWARENESS
    accepts: tuple[str, ...] = ("unnoticed",)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        for subject in self.subjects(state, action):
            if "unnoticed" not in action.options:
                reveal(table, state, subject)
                table.note(POINTED_OUT, subject)
                continue
            table.note(HIDES, subject)
            subject.set_counter(RULED_HIDING, 1)
            for foe in foes_of(state, subject):
                if state.hold_between(subject, foe) is None:
                    overlook(foe, [subject])


class SetAlias(Ruling):
    """The other sides know it by `name`; with none, by its own again."""

    kind: str = "alias"
    rule: str = AWARENESS

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        for subject in self.subjects(state, action):
            subject.entry = replace(subject.entry, alias=action.name.strip())
            table.note(ALIAS_SET, subject, alias=subject.entry.alias)
