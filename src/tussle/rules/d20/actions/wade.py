"""core.web: a round spent pushing through a web."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.actions.walking import push_walk
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.bonds import bonds_on
from tussle.rules.d20.body.checks import ability_bonus, skill_bonus
from tussle.rules.d20.harm.lasting import is_under
from tussle.rules.d20.harm.webs import STRANDS
from tussle.rules.d20.space.geometry import ring, squares_of
from tussle.rules.d20.space.grid import distance_from
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.space.webs import WEB, webs_of

WADE_ROLL: Final = Roll(WEB, "wade")
WADES: Final = Note(WEB, "wades", seen=Seen("feet"))
NO_HEADWAY: Final = Note(WEB, "no-headway", seen=Seen())

_FARTHEST: Final = 200  # feet of a route through the web


def _way_out(state: State, actor: Combatant) -> Square | None:
    """The nearest free square outside the web; of those, the nearest to a foe."""
    field, webs = Field(state, actor), webs_of(state)
    foes = targets_for(state, actor)
    for radius in range(1, 12):
        clear = [
            (min([distance_from(state, x, y, actor, foe) for foe in foes], default=0), x, y)
            for x, y in ring(actor.x, actor.y, radius)
            if all(web.squares.isdisjoint(squares_of(x, y, actor.span)) for web in webs)
        ]
        for _, x, y in sorted(clear):
            if field.can_stop((x, y)) and field.route((x, y), _FARTHEST):
                return x, y
    return None


class Wade(ActionRule):
    """Towards `to`, or else the nearest way out, by the better of Strength and Escape Artist."""

    kind: str = "wade"
    rule: str = WEB
    costs: Cost = "full-round"
    goal: str = WADES.type
    trigger: str = "moves"
    tags: frozenset[Tag] = tagged("needs-footing")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if actor.effects and is_under(actor, STRANDS) else []

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if is_under(actor, STRANDS) and state.grid:
            return None
        return Refusal(WEB, "not-in-a-web", actor=actor.name)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if any("immobilised" in each.effect.conditions for each in bonds_on(actor)):
            return Refusal(WEB, "stuck-in-web", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        force = ability_bonus(state, actor, "str", table.listening)
        skill = skill_bonus(state, actor, "escape artist", table.listening)
        best = skill if skill.total > force.total else force
        total = table.total(WADE_ROLL, actor, best, list(range(15, 65, 5)))
        goal, field = action.to or _way_out(state, actor), Field(state, actor)
        route = [] if goal is None else field.route(goal, _FARTHEST)
        path = route[: max(0, (total - 10) // 5)]
        while path and not field.can_stop(path[-1]):
            path.pop()
        if path:
            table.note(WADES, actor, feet=5 * len(path))
            push_walk(state, actor, Action("move"), path, NO_FLAGS)
        else:
            table.note(NO_HEADWAY, actor)
