"""When a creature uses a spell or an item that holds, and how it gets out by magic."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.effects import ANCHORING, Effect
from tussle.model.scene import Square
from tussle.rules.d20.body.holdable import moves_freely
from tussle.rules.d20.body.holding_gear import BONDS_OF, THROWN, items_left
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.weapons import unarmed_strike
from tussle.rules.d20.harm.binding import why_not_bound
from tussle.rules.d20.harm.lasting import is_under
from tussle.rules.d20.harm.pursuit import needs_concentration, pursuits_of, quarry_of
from tussle.rules.d20.harm.webs import STRANDS
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.space.zones import is_inside
from tussle.rules.d20.turns.legality import first_legal
from tussle.rules.d20.turns.rounds import is_standing


def first_of_all(state: State, actor: Combatant, foe: Combatant | None) -> Action | None:
    """What comes before any attack: its telekinesis, a hand with no quarry, a throw, a web."""
    wanted: list[Action] = []
    for active in pursuits_of(actor) if foe is not None else []:
        name = active.effect.name
        quarry = quarry_of(state, actor, name)
        if quarry is not None and is_standing(state, quarry):
            wanted += [Action("direct", quarry.name, name)] if needs_concentration(active) else []
        elif foe is not None and foe is not quarry:
            wanted.append(Action("direct", foe.name, name))
    if foe is not None and distance(state, actor, foe) > max(5, foe.creature.reach):
        if actor.effects and is_under(actor, STRANDS):
            wanted.append(Action("wade"))
        if distance(state, actor, foe) <= 20 and "entangled" not in foe.conditions:
            wanted += [
                Action("throw-gear", foe.name, name)
                for name in items_left(actor, THROWN)
                if not why_not_bound(state, foe, BONDS_OF[name])
            ]
    return first_legal(state, actor, wanted) if wanted else None


def way_out_by_magic(state: State, actor: Combatant) -> Action | None:
    """A spell that frees it from another's hold."""
    if not any(hold.victim == actor.name for hold in state.holds):
        return None
    spells = [
        Action("cast", actor.name, spell.name)
        for spell in actor.creature.spells
        if spell.effect is not None and _frees(actor, spell.effect)
    ]
    return first_legal(state, actor, spells)


def _frees(actor: Combatant, effect: Effect) -> bool:
    if effect.teleport:
        return not any(ANCHORING in active.effect.tags for active in actor.effects)
    return "freedom of movement" in effect.conditions and not moves_freely(actor)


def keeping_clear(state: State, actor: Combatant, foe: Combatant, action: Action) -> Action | None:
    """The action, unless it would walk into grappling tentacles: then a way round, or nothing."""
    if "moves" not in state.edition.actions[action.kind].tags:
        return action
    grasping: set[Square] = set()
    for zone in state.zones:
        effect = zone.timer.effect
        grapples = effect.bond is not None and effect.bond.check is not None
        if grapples and not is_inside(actor, zone) and not why_not_bound(state, actor, effect):
            grasping |= zone.squares
    if not grasping or actor.height:
        return action
    field, fist, speed = Field(state, actor), unarmed_strike(actor.creature), speed_of(state, actor)
    path = list(action.path) or (
        field.route(action.to, 4 * speed) if action.to else field.approach(foe, fist, 4 * speed)
    )
    if len(_clear_part(actor, path, grasping)) == len(path):
        return action
    field.barred |= grasping
    detour = _clear_part(actor, field.approach(foe, fist, speed), grasping)
    walk = Action("move", path=tuple(field.within(detour, speed)))
    return first_legal(state, actor, [walk]) if walk.path else None


def _clear_part(actor: Combatant, path: list[Square], avoided: set[Square]) -> list[Square]:
    for index, (x, y) in enumerate(path):
        if not avoided.isdisjoint(squares_of(x, y, actor.span)):
            return path[:index]
    return path
