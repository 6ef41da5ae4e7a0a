"""Rulings on the whole fight: its scene, its distance, its settings and its end."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Note
from tussle.engine.state import OPENING, State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.scene import Scene
from tussle.model.settings import Settings
from tussle.rules.d20.opening import sighting
from tussle.rules.d20.rulings.ruling import Ruling
from tussle.rules.d20.space import doors
from tussle.rules.d20.space.grid import make_room
from tussle.rules.d20.turns.rounds import end_fight

DISTANCE_SET: Final = Note(sighting.DISTANCE, "distance-set", secret=True)

_FARTHEST: Final = 2_500  # feet


class ChangeScene(Ruling):
    kind: str = "scene"
    brings: type | None = Scene
    needs_anyone: bool = False

    def apply(self, table: Table, state: State, subjects: list[Combatant], action: Action) -> None:
        assert isinstance(action.value, Scene)
        state.scene = action.value
        for combatant in state.combatants:
            make_room(table, state, combatant)


class ChangeSettings(Ruling):
    kind: str = "settings"
    brings: type | None = Settings
    needs_anyone: bool = False

    def apply(self, table: Table, state: State, subjects: list[Combatant], action: Action) -> None:
        assert isinstance(action.value, Settings)
        state.settings = action.value


class EndFight(Ruling):
    kind: str = "end-fight"
    needs_anyone: bool = False

    def apply(self, table: Table, state: State, subjects: list[Combatant], action: Action) -> None:
        if not state.over:
            end_fight(table, state)


class SetDistance(Ruling):
    """`amount` is in feet."""

    kind: str = "distance"
    rule: str = sighting.DISTANCE
    needs_anyone: bool = False

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if state.phase != OPENING or sighting.are_placed(state):
            return Refusal(self.rule, "distance-is-settled")
        if not sighting.MEETING <= action.amount <= _FARTHEST:
            return Refusal(self.rule, "bad-distance", least=sighting.MEETING, most=_FARTHEST)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        sighting.set_gap(state, action.amount // 5 * 5)
        table.note(DISTANCE_SET, feet=sighting.gap(state))


class SwingDoor(Ruling):
    """Opens the door that `name` gives, or closes it if it is open."""

    kind: str = "door"
    needs_anyone: bool = False

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        door = doors.door_named(state, action.name)
        return doors.no_such_door(state) if door is None else doors.doorway_refusal(state, door)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        door = doors.door_named(state, action.name)
        assert door is not None
        doors.swing(table, state, None, door)
