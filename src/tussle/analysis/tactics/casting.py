"""Which of its automated spells a creature would cast now, and at whom."""

from typing import Final

from tussle.analysis.tactics.spell_worth import menace, weapon_worth, worth_on
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.model.action import Action
from tussle.model.effects import BURST, CONSTANT, Effect, Spell
from tussle.model.scene import Square
from tussle.rules.d20.actions.spell_release import targets_of
from tussle.rules.d20.attack.opportunity import threateners
from tussle.rules.d20.body.conditions import is_conscious, is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.body.spellbook import harms, is_spent
from tussle.rules.d20.harm.lasting import is_summoned
from tussle.rules.d20.space.geometry import ring
from tussle.rules.d20.space.grid import (
    can_stand,
    distance,
    distance_from,
    natural_reach,
    square_of,
)
from tussle.rules.d20.turns.costs import SWIFT

_DEFENSIVELY: Final = frozenset(["defensively"])
_SPELLS_WEIGHED: Final = 6  # of those worth anything, from the highest level down
_LEAST_WORTH: Final = 1.0


class _Option:
    def __init__(self, worth: float, spell: Spell, target: Combatant, to: Square | None) -> None:
        self.worth = worth
        self.spell = spell
        self.target = target
        self.to = to


def proposals(state: State, actor: Combatant, foe: Combatant) -> list[Action]:
    """The spells that are worth more than its weapons, best first, after any step to be taken."""
    usable = [spell for spell in actor.creature.spells if _is_usable(actor, spell)]
    if not usable:
        return []
    threats = threateners(state, actor, ())
    away = distance(state, actor, foe)
    least = weapon_worth(actor.creature, away <= natural_reach(actor))
    least = max(_LEAST_WORTH, least if away <= 2 * actor.creature.speed else 0.0)
    options: list[_Option] = []
    weighed = 0
    for spell in sorted(usable, key=lambda each: -each.level):
        option = _best_use(state, actor, foe, spell, bool(threats))
        if option is None or option.worth <= _LEAST_WORTH:
            continue
        if spell.casting_time == SWIFT:
            option.worth += 1_000
        if option.worth > least:
            options.append(option)
        weighed += 1
        if weighed == _SPELLS_WEIGHED:
            break
    if not options:
        return []
    options.sort(key=lambda each: -each.worth)
    flags = _DEFENSIVELY if threats else NO_FLAGS
    casts = [Action("cast", each.target.name, each.spell.name, flags, each.to) for each in options]
    return _before_casting(state, actor, options[0], threats) + casts


def ways_out(state: State, actor: Combatant) -> list[Action]:
    """The spells that would teleport it out of another's hold.

    One that it has at will is kept for a stomach, or it would never stay to fight.
    """
    if not actor.creature.spells or all(hold.victim != actor.name for hold in state.holds):
        return []
    return [
        Action(
            "cast",
            name=spell.name,
            options=_DEFENSIVELY if threateners(state, actor, ()) else NO_FLAGS,
        )
        for spell in actor.creature.spells
        if spell.effect is not None and spell.effect.teleport
        if not spell.frequency or is_swallowed(state, actor)
    ]


def _is_usable(actor: Combatant, spell: Spell) -> bool:
    effect = spell.effect
    if effect is None or effect.teleport or spell.frequency == CONSTANT:
        return False
    return not is_spent(actor, spell) and not (spell.casting_time == SWIFT and actor.swift_spent)


def _before_casting(
    state: State, actor: Combatant, best: _Option, threats: list[Combatant]
) -> list[Action]:
    """A step out of its foes' reach, or a walk to the ally whom it means to touch."""
    turn, spell = state.turn, best.spell
    if not state.grid or turn.moved or turn.stepped or spell.casting_time == SWIFT:
        return []
    if not spell.range and best.target is not actor:
        far = distance(state, actor, best.target) > max(5, natural_reach(actor))
        return [Action("move", best.target.name)] if far and turn.move and not turn.single else []
    for x, y in ring(actor.x, actor.y, 1) if threats else []:
        clear = all(distance_from(state, x, y, actor, foe) > natural_reach(foe) for foe in threats)
        if clear and can_stand(state, actor, (x, y)):
            return [Action("step", to=(x, y))]
    return []


def _best_use(
    state: State, actor: Combatant, foe: Combatant, spell: Spell, threatened: bool
) -> _Option | None:
    effect = spell.effect
    assert effect is not None
    if threatened and spell.casting_time == "round":
        return None
    if effect.summons is not None:
        return _summoning(state, actor, foe, spell, effect)
    if spell.personal:
        return _Option(_total(state, actor, spell, actor, None), spell, actor, None)
    if harms(effect) and effect.radius:
        return _area(state, actor, foe, spell, effect)
    best: _Option | None = None
    reach = spell.range or max(5, natural_reach(actor))
    for other in state.combatants:
        ally = other.side == actor.side
        if (ally == harms(effect) and not effect.instead) or not is_there(other):
            continue
        walks = actor.creature.speed if ally and not threatened and not spell.range else 0
        if actor.name in other.unnoticed_by or distance(state, actor, other) > reach + walks:
            continue
        several = spell.targets > 1 or effect.radius > 0
        worth = (
            _total(state, actor, spell, other, None)
            if several
            else worth_on(state, actor, spell, other)
        )
        if best is None or worth > best.worth:
            best = _Option(worth, spell, other, None)
        if several and worth > 0:
            break
    return best


def _summoning(
    state: State, actor: Combatant, foe: Combatant, spell: Spell, effect: Effect
) -> _Option | None:
    summons = effect.summons
    assert summons is not None
    if is_summoned(actor):
        return None
    rounds = min(2.5, float(summons.rounds))
    worth = rounds * summons.count.average() * menace(summons.creature) * summons.chance / 100
    return _Option(worth, spell, foe if distance(state, actor, foe) <= spell.range else actor, None)


def _area(
    state: State, actor: Combatant, foe: Combatant, spell: Spell, effect: Effect
) -> _Option | None:
    """Around the foe, or else behind it, where its edge catches the foe and no ally."""
    if effect.shape != BURST and distance(state, actor, foe) > effect.radius:
        return None
    if any(zone.timer.effect.name == effect.name for zone in state.zones):
        return None
    squares: list[Square | None] = [None]
    if state.grid and effect.shape == BURST:
        near = distance(state, actor, foe) <= effect.radius
        squares = [_behind(actor, foe, effect.radius // 5)] if near else [None]
        squares += [] if near else [_behind(actor, foe, effect.radius // 5)]
    for square in squares:
        worth = _total(state, actor, spell, foe, square)
        if worth > 0:
            return _Option(worth, spell, foe, square)
    return None


def _behind(actor: Combatant, foe: Combatant, squares: int) -> Square:
    x, y = square_of(foe)
    dx, dy = x - actor.x, y - actor.y
    if abs(dx) >= abs(dy):
        return (x + squares if dx > 0 else x + foe.span - 1 - squares, y)
    return (x, y + squares if dy > 0 else y + foe.span - 1 - squares)


def _total(
    state: State, actor: Combatant, spell: Spell, aim: Combatant, to: Square | None
) -> float:
    """Over all whom it would reach; nothing where it would harm an ally."""
    total = 0.0
    for caught in targets_of(state, actor, spell, Action("cast", aim.name, to=to)):
        ally = caught.side == actor.side
        if ally or (is_conscious(caught) and actor.name not in caught.unnoticed_by):
            worth = worth_on(state, actor, spell, caught)
            if ally and worth < 0:
                return 0.0
            total += worth
    return total
