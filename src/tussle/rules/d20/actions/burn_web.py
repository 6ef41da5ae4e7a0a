"""core.web: putting a flame to a web."""

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.body.weapons import all_attacks, at_hand
from tussle.rules.d20.harm.webs import BURNS_AWAY, burn_squares
from tussle.rules.d20.space.areas import feet_to_square
from tussle.rules.d20.space.grid import natural_reach, square_of
from tussle.rules.d20.space.visibility import light_of
from tussle.rules.d20.space.webs import WEB, webs_of


def has_a_flame(actor: Combatant) -> bool:
    """The light that it carries, or a weapon that burns."""
    return light_of(actor) > 0 or any(
        at_hand(actor, each)
        and (each.energy == "fire" or any(part.energy == "fire" for part in each.extra))
        for each in all_attacks(actor.creature)
        if not each.range
    )


def _square(state: State, actor: Combatant, action: Action) -> Square | None:
    """The one that is asked for, or else the nearest, if it is web within reach."""
    aim = action.to or (square_of(state.get(action.target)) if action.target else None)
    near = [
        (feet_to_square(state, actor, at), at)
        for web in webs_of(state)
        for at in web.squares
        if aim is None or at == aim
    ]
    return min(near)[1] if near and min(near)[0] <= max(5, natural_reach(actor)) else None


class BurnWeb(ActionRule):
    """The square `to`, that of `target`, or else the nearest."""

    kind: str = "burn-web"
    rule: str = WEB
    goal: str = BURNS_AWAY.type
    tags: frozenset[Tag] = tagged("needs-a-hand")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        action = Action(self.kind)
        able = _square(state, actor, action) is not None and has_a_flame(actor)
        return [action] if able else []

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if _square(state, actor, action) is None:
            return Refusal(WEB, "no-web-in-reach", actor=actor.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return None if has_a_flame(actor) else Refusal(WEB, "no-flame", actor=actor.name)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        square = _square(state, actor, action)
        assert square is not None
        burn_squares(table, state, actor, frozenset([square]))
