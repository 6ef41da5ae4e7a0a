"""The game master makes or ends a hold outright. Each edition says what that comes to."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.holds import Hold
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.messages import nearest
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.holdable import cannot_be_held, is_swallowed
from tussle.rules.d20.rulings.ruling import OVERRIDE, Ruling


def turn_taken(state: State, options: frozenset[str]) -> int:
    """For `Hold.since` and `Hold.pinned_since`."""
    return state.turn_number - 1 if "last-round" in options else state.turn_number


def _named(state: State, name: str) -> Combatant | None:
    """In any letter case."""
    for combatant in state.combatants:
        if combatant.name.casefold() == name.casefold():
            return state.named.get(name, combatant)
    return None


def _unknown(state: State, name: str) -> Refusal:
    near = nearest(name, state.named)
    return Refusal(OVERRIDE, "unknown-value", what="combatant", value=name[:100], nearest=near)


class SetHold(Ruling):
    """`name` holds `target`: "pinned" or not, by the "limb" alone, since "last-round"."""

    kind: str = "set-hold"
    accepts: tuple[str, ...] = ("pinned", "limb", "last-round")

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        holder, victims = _named(state, action.name), self.subjects(state, action)
        if holder is None and action.name:
            return _unknown(state, action.name)
        if holder is None or not victims or any(victim is holder for victim in victims):
            return Refusal(OVERRIDE, "hold-needs-two")
        if "limb" in action.options and holder.creature.grab is None:
            return Refusal(OVERRIDE, "no-grabbing-limb", actor=holder.name)
        for one in [holder, *victims]:
            able = can_act(one) if one is holder else is_there(one)
            if not able or cannot_be_held(one) or is_swallowed(state, one):
                return Refusal(OVERRIDE, "cannot-be-in-hold", target=one.name)
        return None

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        holder = _named(state, action.name)
        assert holder is not None
        self.seize(table, state, holder, subject, action.options)

    def seize(
        self,
        table: Table,
        state: State,
        holder: Combatant,
        victim: Combatant,
        options: frozenset[str],
    ) -> None:
        """Make the hold, in place of any that the two have."""
        raise NotImplementedError


class EndHold(Ruling):
    """Every hold of `target`, or only its hold with `name`. With "pin", only the pin ends."""

    kind: str = "end-hold"
    accepts: tuple[str, ...] = ("pin",)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if action.name and _named(state, action.name) is None:
            return _unknown(state, action.name)
        for subject in self.subjects(state, action):
            if not self._holds(state, subject, action):
                return Refusal(OVERRIDE, "no-such-hold", target=subject.name)
        return super().impossible(state, actor, action)

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        for hold in self._holds(state, subject, action):
            if hold in state.holds:
                self.part(table, state, hold, "pin" in action.options)

    def part(self, table: Table, state: State, hold: Hold, only_pin: bool) -> None:
        raise NotImplementedError

    def _holds(self, state: State, subject: Combatant, action: Action) -> list[Hold]:
        other = _named(state, action.name)
        return [
            hold
            for hold in state.holds_of(subject)
            if (other is None or hold.joins(other.name))
            and (hold.pinner or "pin" not in action.options)
        ]
