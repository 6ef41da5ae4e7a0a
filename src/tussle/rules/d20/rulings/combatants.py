"""Rulings on who is in the fight, where, and with which figures."""

from dataclasses import replace

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.encounter import Entry
from tussle.model.limits import MAX_COMBATANTS
from tussle.rules.d20.harm import lasting
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.rulings.ruling import OVERRIDE, Ruling
from tussle.rules.d20.space.grid import square_of
from tussle.rules.d20.turns import newcomers
from tussle.rules.d20.turns.setup import new_combatant
from tussle.rules.d20.turns.summoning import free_name, stay_of, summon


class EditCreature(Ruling):
    """Swaps its printed figures. The wounds that it has taken stay."""

    kind: str = "edit"
    brings: type | None = Creature

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        assert isinstance(action.value, Creature)
        subject.hp += action.value.hp - subject.creature.hp
        if action.value.routines != subject.creature.routines:
            subject.wielding = new_combatant(replace(subject.entry, creature=action.value)).wielding
        subject.creature = action.value
        lasting.update_figures(table, state, subject)


class Place(Ruling):
    """Puts a creature on the square `to`, or as near as there is room."""

    kind: str = "place"

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        subject.x, subject.y = action.to or square_of(subject)
        lasting.update_figures(table, state, subject)


class Dismiss(Ruling):
    """It flees, surrenders or is otherwise out of the fight."""

    kind: str = "dismiss"

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        subject.present = subject.expected = False
        if state.holds:
            edition(state).review_holds(table, state)


class Summon(Ruling):
    """core.effect: `value` joins `target`, its caster, on that count, for `amount` rounds."""

    kind: str = "summon"
    counts_up: bool = True
    brings: type | None = Creature

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if len(state.combatants) >= MAX_COMBATANTS:
            return Refusal(OVERRIDE, "fight-full", limit=MAX_COMBATANTS)
        return super().impossible(state, actor, action)

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        assert isinstance(action.value, Creature)
        name = free_name(state, action.name or action.value.name)
        entry, at = Entry(action.value, name, subject.side), action.to or square_of(subject)
        summon(table, state, subject, entry, at, stay_of(action.amount))


def _entries_of(action: Action) -> list[Entry]:
    given = action.value if isinstance(action.value, tuple) else (action.value,)
    return [entry for entry in given if isinstance(entry, Entry)]


class Join(Ruling):
    """`value` is the newcomer's `Entry`, or a tuple of them. They come in at `to`, if given."""

    kind: str = "join"
    rule: str = newcomers.NEWCOMER
    needs_anyone: bool = False

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        entries = _entries_of(action)
        if not entries:
            return Refusal(OVERRIDE, "ruling-needs-value", action=self.kind)
        if len(state.combatants) + len(entries) > MAX_COMBATANTS:
            return Refusal(OVERRIDE, "fight-full", limit=MAX_COMBATANTS)
        for entry in entries:
            own, rules = entry.creature.rules, state.edition.name
            if own != rules:
                return Refusal(OVERRIDE, "only-in-edition", name=entry.name, rules=rules, other=own)
        return None

    def apply(self, table: Table, state: State, subjects: list[Combatant], action: Action) -> None:
        entries: list[Entry] = []
        for entry in _entries_of(action):
            name = free_name(state, entry.name)
            while any(other.name == name for other in entries):
                name = free_name(state, f"{name} 2")
            group = f"{entry.group}@{len(state.combatants)}" if entry.group else ""
            entries.append(replace(entry, name=name, group=group, at=action.to or entry.at))
        newcomers.admit(table, state, entries)
