"""What a menu of actions needs: the options narrowed down, their toggles, and their reading."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from tussle.api.actions import Option, combatant_named, option_for
from tussle.api.fight import Fight
from tussle.api.tracker import ways_to_move
from tussle.api.values import action_from
from tussle.model.action import Action
from tussle.model.effects import Spell
from tussle.rules.d20.attack.targeting import STATED
from tussle.rules.d20.body.flying import fly_speed
from tussle.rules.d20.body.spellbook import spell_of
from tussle.rules.d20.turns.legality import candidates, impossibility, legal_actions
from tussle.rules.d20.turns.preview import as_if_its_turn


class Menu:
    """Of one combatant: the one named, or the one whose turn it is."""

    def __init__(self, fight: Fight, actor: str | None = None) -> None:
        self._fight = fight
        self._state = fight._state
        self._who = fight._actor(actor)
        self.actor = self._who.name

    def narrowed(
        self, target: str = "", toggles: Iterable[str] = (), threats: Iterable[str] = ()
    ) -> list[tuple[Action, Option]]:
        """Each action as listed, and its option with the toggles that it accepts.

        Out of turn: as if the turn began now.
        """
        state = self._state
        if self._fight.question or self._fight.over:
            return []
        if self.actor != state.turn.actor:
            state = as_if_its_turn(state, self.actor)
        who, ticked = state.get(self.actor), set(toggles)
        target = target and combatant_named(state, target).name
        provoked = tuple(combatant_named(state, each).name for each in threats)

        def toggled(action: Action) -> Action:
            options = action.options | (set(state.edition.actions[action.kind].accepts) & ticked)
            return replace(action, options=options, threats=action.threats or provoked)

        return [
            (action, option_for(state, who, toggled(action)))
            for action in candidates(state, who)
            if not target or action.target in ("", target)
        ]

    def offers(self) -> list[Option]:
        """What it may do in another's turn."""
        state, who = self._state, self._who
        waiting = who.delaying or who.readied or who.creature.spells or state.holds_of(who)
        if not waiting or state.pending or state.over or who.name == state.turn.actor:
            return []
        return [option_for(state, who, action) for action in legal_actions(state, who)]

    def toggles(self) -> dict[str, list[str]]:
        """The options worth showing, by each kind of action that has any."""
        idle = self._idle_toggles()
        return {
            rule.kind: useful
            for rule in self._state.edition.actions.values()
            if not rule.ruling and (useful := [each for each in rule.accepts if each not in idle])
        }

    def moves(self) -> list[str]:
        """The kinds of action that a click on the map may mean."""
        state = self._state
        return ways_to_move(state, self._who) if state.grid and not self._fight.question else []

    def lacks(self, action: Action) -> str:
        """What must still be given before the action can be taken."""
        return self._state.edition.actions[action.kind].lacks(self._state, self._who, action)

    def uses_left(self, action: Action) -> int | None:
        left = self._state.edition.actions[action.kind].uses_left(self._who, action)
        return None if left is None else max(0, left)

    def spell(self, action: Action) -> Spell | None:
        return spell_of(self._who, action) if action.kind == "cast" else None

    def may_waive(self, action: Action) -> bool:
        """Whether the game master may allow the action, once it is refused."""
        return not self._fight.question and impossibility(self._state, self._who, action) is None

    def _idle_toggles(self) -> set[str]:
        """Those that have a button of their own, or would change nothing."""
        grid, who = self._state.grid, self._who
        idle = {"ranged", "ac", "sheathe", "after", "stop"}
        idle |= {"charge", "shield", "armor", "off-hand", "component-pouch", "holy-symbol"}
        if grid:
            idle.update(STATED)
        if not grid or not fly_speed(who):
            idle.add("fly")
        if not any(attack.nonlethal for attack in who.creature.attacks) and who.wielding:
            idle.add("lethal")
        return idle


def read_action(fight: Fight, kind: str, fields: Mapping[str, Any]) -> Action:
    """The action that `Fight.act` would take for these fields."""
    return action_from(fight._state, kind, fields)
