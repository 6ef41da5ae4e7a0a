"""What a creature keeps away from: the melee, for a frail caster; a gaze; a deadly touch."""

from typing import Final

from tussle.analysis.tactics.spell_worth import (
    can_fight,
    chance_to_fail,
    is_earthbound,
    is_under_the_sky,
    leans_on_spells,
    takes_out,
    weapon_worth,
)
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.features import (
    ON_HIT,
    ON_TURN,
    WHEN_HELD,
    WHEN_SEEN,
    WHEN_TOUCHED,
    WHILE_GRAPPLING,
)
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.spellbook import granted, harms
from tussle.rules.d20.body.weapons import unarmed_strike
from tussle.rules.d20.space.geometry import straight_line
from tussle.rules.d20.space.grid import distance, distance_from, natural_reach, square_of
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.turns.legality import first_legal

_BEHIND_THE_LINE: Final = 40  # feet from the foe
_RISKY: Final = 0.15  # the chance to fail a save, at which it would rather fight blind
_AT_CLOSE_QUARTERS: Final = frozenset(
    [ON_HIT, ON_TURN, WHEN_HELD, WHEN_SEEN, WHEN_TOUCHED, WHILE_GRAPPLING]
)


def is_frail_caster(who: Combatant) -> bool:
    """It has spells, and blows that count for little at its level."""
    creature = who.creature
    if not creature.spells or who.entry.tactic != "default":
        return False
    if any(feature.trigger == ON_HIT for feature in creature.features):
        return False
    return 2 * weapon_worth(creature) < creature.hit_dice + 2


def has_front_line(state: State, actor: Combatant) -> bool:
    return any(
        ally.side == actor.side and can_fight(state, ally) and not is_frail_caster(ally)
        for ally in state.combatants
        if ally.entry.tactic != "passive"
    )


def come_within(state: State, actor: Combatant, other: Combatant, feet: int) -> Action | None:
    """A move towards it that stops as soon as it is that near."""
    field = Field(state, actor)
    speed, line = speed_of(state, actor), straight_line(square_of(actor), square_of(other))
    line = line[: max(1, (distance(state, actor, other) - feet) // 5)]
    ends_well = bool(line) and distance_from(state, line[-1][0], line[-1][1], actor, other) <= feet
    if ends_well and 0 < field.cost(line) <= speed and field.can_stop(line[-1]) and not field.walls:
        path = line
    else:
        path = field.approach(other, unarmed_strike(actor.creature), speed)
    for index, (x, y) in enumerate(path):
        if distance_from(state, x, y, actor, other) <= feet and field.can_stop((x, y)):
            path = path[: index + 1]
            break
    walk = Action("move", other.name, path=tuple(path))
    return first_legal(state, actor, [walk]) if path else None


def hang_back(state: State, actor: Combatant, foe: Combatant) -> Action | None:
    """It follows the fight near enough to cast, and guards itself."""
    if not state.turn.standard:
        return None
    slack = 0 if state.turn.move else speed_of(state, actor)
    if distance(state, actor, foe) > _BEHIND_THE_LINE + slack:
        nearer = come_within(state, actor, foe, _BEHIND_THE_LINE)
        if nearer is not None:
            return nearer
    return first_legal(state, actor, [Action("total-defence")])


def take_wing(state: State, actor: Combatant) -> Action | None:
    """A caster that a spell lets fly rises out of its foes' reach."""
    if actor.height or not granted(actor, "fly-speed") or not leans_on_spells(actor.creature):
        return None
    foes = [each for each in state.combatants if each.side != actor.side and can_act(each)]
    if not is_under_the_sky(state) or not any(is_earthbound(each) for each in foes):
        return None
    height = 10 + max([natural_reach(each) + 5 * (each.span - 1) for each in foes])
    return first_legal(state, actor, [Action("move", options=frozenset(["fly"]), amount=height)])


def is_unsafe_to_hold(state: State, actor: Combatant, foe: Combatant) -> bool:
    """Its gaze, its skin or its claws do more than wound, and would have round after round."""
    return any(
        each.effect is not None
        and harms(each.effect)
        and can_affect(state, foe, actor, each.effect)
        for each in foe.creature.features
        if each.trigger in _AT_CLOSE_QUARTERS
    )


def shuts_its_eyes(state: State, viewer: Combatant, gazer: Combatant) -> bool:
    """Against a gaze that is likely to take it out of the fight."""
    return any(
        takes_out(each.effect) and chance_to_fail(viewer, each.effect) >= _RISKY
        for each in gazer.creature.features
        if each.trigger == WHEN_SEEN and each.effect is not None
    )
