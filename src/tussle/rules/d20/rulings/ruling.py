"""What every ruling shares. The log marks each as one."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.effects import Effect
from tussle.model.messages import nearest
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.turns.costs import FREE
from tussle.rules.d20.turns.rounds import standing_sides

OVERRIDE: Final = rule("core.override")
RULING: Final = Note(OVERRIDE, "ruling")


class Ruling(ActionRule):
    """Applies to `target` and `targets`. Its actor is whoever it comes from, if anyone."""

    rule: str = OVERRIDE
    costs: Cost = FREE
    any_time: bool = True
    ruling: bool = True
    names: tuple[str, ...] = ()  # the values that `name` may take, where it is one of a few
    brings: type | None = None  # the class of `value`, where it needs one
    needs_anyone: bool = True
    counts_up: bool = False  # `amount` may not be negative

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if self.needs_anyone and not self.subjects(state, action):
            return Refusal(OVERRIDE, "needs-target", action=self.kind)
        if self.names and action.name not in self.names:
            names = [name for name in self.names if name]
            if not action.name:
                return Refusal(OVERRIDE, "ruling-needs-name", names=names)
            near = nearest(action.name, names)
            return Refusal(
                OVERRIDE, "ruling-unknown-name", name=action.name[:100], nearest=near, names=names
            )
        if action.amount < 0 and self.counts_up:
            return Refusal(OVERRIDE, "ruling-negative", action=self.kind)
        if self.brings is not None and not isinstance(action.value, self.brings):
            return Refusal(OVERRIDE, "ruling-needs-value", action=self.kind)
        brought, own = action.value, state.edition.name
        if isinstance(brought, Creature) and brought.rules != own:
            return Refusal(
                OVERRIDE, "foreign-creature", name=brought.name, found=brought.rules, own=own
            )
        return None

    def subjects(self, state: State, action: Action) -> list[Combatant]:
        return [state.get(name) for name in dict.fromkeys((action.target, *action.targets)) if name]

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        subjects = self.subjects(state, action)
        name = action.value.name if isinstance(action.value, Effect) else action.name
        named: list[Combatant | None] = [*subjects] or [None]
        for subject in named:
            table.note(RULING, None, subject, ruling=self.kind, name=name, amount=action.amount)
        self.apply(table, state, subjects, action)
        if state.over and len(standing_sides(state)) > 1 and self.kind != "end-fight":
            state.over, state.winner = False, ""

    def apply(self, table: Table, state: State, subjects: list[Combatant], action: Action) -> None:
        for subject in subjects:
            self.change(table, state, subject, action)

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        raise NotImplementedError


class SideRuling(Ruling):
    """Applies also to all of the side that `name` gives."""

    def subjects(self, state: State, action: Action) -> list[Combatant]:
        side = action.name.casefold()
        named = (action.target, *action.targets)
        return [
            c
            for c in state.combatants
            if c.name in named or (c.side.casefold() == side and is_there(c))
        ]
