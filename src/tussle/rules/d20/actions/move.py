"""The move action, on which the other ways to move are built."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.actions.walking import MOVEMENT, push_walk
from tussle.rules.d20.attack.targeting import (
    targets_for,
    weapon_of,
)
from tussle.rules.d20.body.conditions import (
    CONDITIONS,
    NO_RUNNING,
    PRONE,
    first_of,
)
from tussle.rules.d20.body.flying import fly_speed
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.weapons import (
    DRAW_ON_THE_MOVE,
    has_spare_weapon,
    unarmed_strike,
)
from tussle.rules.d20.feature_rule import add_bonuses
from tussle.rules.d20.feature_triggers import push_after_move
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import straight_line
from tussle.rules.d20.space.grid import GRID, distance, square_of
from tussle.rules.d20.space.paths import BLOCKED, Field
from tussle.rules.d20.turns.costs import MOVE

MOVES: Final = Note(MOVEMENT, "moves", seen=Seen("way", "feet", "to", "height"))
UNMAPPED_FEET: Final = 10  # what a move counts as where there is no map
HALTED: Final = "halted"  # marks a turn in which a foe has stopped it
STEPPED_UP: Final = "stepped up"  # marks a turn whose first 5 ft were taken before it began


class Move(ActionRule):
    """To the square `to`, along `path`, or as far as it can towards `target`.

    With "fly", `amount` is the height to end at, in feet. Each foot climbed costs two.
    """

    kind: str = "move"
    rule: str = MOVEMENT
    costs: Cost = MOVE
    accepts: tuple[str, ...] = ("tumble", "fly")
    trigger: str = "moves"
    walk_flags: frozenset[str] = frozenset()
    tags: frozenset[Tag] = tagged("moves")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if not state.grid:
            return [Action(self.kind)]
        foes = targets_for(state, actor)
        return [Action(self.kind, foe.name) for foe in foes if distance(state, actor, foe) > 5]

    def allowance(self, state: State, actor: Combatant) -> int:
        return 5 if PRONE in actor.conditions else speed_of(state, actor)

    def budget(self, state: State, actor: Combatant, action: Action) -> int:
        """The feet that it may cover over the ground."""
        feet = self.allowance(state, actor)
        if state.turn.marks and STEPPED_UP in state.turn.marks and not state.turn.moved:
            feet -= 5
        if "fly" in action.options:
            climb = action.amount - actor.height
            feet -= 2 * climb if climb > 0 else -climb // 2
        return feet // 10 * 5 if "tumble" in action.options else feet

    def path(self, field: Field, action: Action, budget: int) -> list[Square]:
        if action.path:
            return list(action.path)
        if action.to is not None:
            return field.route(action.to, budget)
        if not action.target:
            return []
        weapon = weapon_of(field.mover, Action("attack"))
        if weapon is None or weapon.range:
            weapon = unarmed_strike(field.mover.creature)
        return field.approach(field.state.get(action.target), weapon, budget)

    def way(
        self, state: State, actor: Combatant, action: Action, budget: int
    ) -> tuple[Field, list[Square]]:
        """A tumbler goes through a foe's space only where the way round does not serve."""
        field = Field(state, actor)
        if (
            field.difficult
            and actor.creature.feats
            and not state.turn.moved
            and not self.needs_target
        ):
            self._tread_nimbly(field, action, budget)
        path = self.path(field, action, budget)
        if "tumble" in action.options and field.cost(path) == BLOCKED:
            field = Field(state, actor, True)
            path = self.path(field, action, budget)
        return field, path

    def _tread_nimbly(self, field: Field, action: Action, budget: int) -> None:
        """Take the first difficult squares on its way off the map, as far as its feats allow."""
        feet = Tally("feet", 0, False)
        add_bonuses(feet, field.mover, "difficult-feet")
        if feet.total:
            way = self.path(field, action, budget + feet.total)
            hard = [square for square in way if square in field.difficult]
            field.difficult = field.difficult - frozenset(hard[: feet.total // 5])

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if state.turn.stepped:
            return Refusal(MOVEMENT, "already-stepped", actor=actor.name)
        if state.turn.marks and HALTED in state.turn.marks:
            return Refusal(MOVEMENT, "halted", actor=actor.name)
        if not speed_of(state, actor):
            return Refusal(MOVEMENT, "no-speed", actor=actor.name)
        if "tumble" in action.options and edition(state).tumble_needs_training:
            skills = actor.creature.skills
            if "tumble" not in skills and "acrobatics" not in skills:
                return Refusal(MOVEMENT, "untrained-tumbler", actor=actor.name)
        flying = "fly" in action.options
        if flying and (not fly_speed(actor) or action.amount < 0):
            return Refusal(MOVEMENT, "cannot-fly", actor=actor.name)
        if not state.grid:
            return None
        budget = self.budget(state, actor, action)
        field, path = self.way(state, actor, action, budget)
        if flying and budget >= 0 and not path and action.to in (None, square_of(actor)):
            return None
        cost = field.cost(path)
        if cost == BLOCKED or cost > budget or not field.can_stop(path[-1]):
            return Refusal(GRID, "no-way-there", actor=actor.name, feet=max(0, budget))
        return self.path_refusal(field, path)

    def path_refusal(self, field: Field, path: list[Square]) -> Refusal | None:
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        path: list[Square] = []
        feet = 0
        if state.grid:
            field, path = self.way(state, actor, action, self.budget(state, actor, action))
            if not path and action.to is not None:
                path = straight_line(square_of(actor), action.to)
            if table.listening or actor.creature.feats:
                feet = max(0, field.cost(path))
        state.turn.moved = True
        if self.kind == "move" and PRONE not in actor.conditions and has_spare_weapon(actor):
            state.turn.mark(DRAW_ON_THE_MOVE)
        if table.listening:
            end = list(path[-1]) if path else None
            height = action.amount if "fly" in action.options else None
            target = state.named.get(action.target)
            table.note(
                MOVES,
                actor,
                target,
                way=self.kind,
                feet=feet,
                to=end,
                height=height,
                rule=self.rule,
            )
        push_after_move(state, actor, action, feet if state.grid else UNMAPPED_FEET)
        push_walk(state, actor, action, path, action.options | self.walk_flags)


def hindrance_refusal(actor: Combatant, hindrances: frozenset[str]) -> Refusal | None:
    condition = first_of(actor, hindrances)
    if condition:
        return Refusal(CONDITIONS, "barred-by", actor=actor.name, condition=condition)
    return None


BARS_RUNNING: Final = NO_RUNNING | {PRONE}
