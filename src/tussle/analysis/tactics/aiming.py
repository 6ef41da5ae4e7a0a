"""Where to put an area, so that it catches the most foes and no ally."""

from typing import Final

from tussle.analysis.tactics.spell_worth import worth_on
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.effects import BURST, Effect, Spell
from tussle.model.scene import Square
from tussle.rules.d20.actions.spell_release import targets_of
from tussle.rules.d20.body.conditions import is_conscious, is_there
from tussle.rules.d20.space.areas import feet_to_square
from tussle.rules.d20.space.grid import distance, square_of

_FOES_TRIED: Final = 3
_BARRED: Final = -10_000.0


class Aim:
    """A use of a spell, and what it is worth."""

    def __init__(self, worth: float, spell: Spell, target: Combatant, to: Square | None) -> None:
        self.worth = worth
        self.spell = spell
        self.target = target
        self.to = to


class Stakes:
    """What one spell is worth on each creature, reckoned only as it is asked for."""

    def __init__(self, state: State, caster: Combatant, spell: Spell) -> None:
        self.state = state
        self.caster = caster
        self.spell = spell
        self.known: dict[str, float] = {}

    def on(self, other: Combatant) -> float:
        """Far below 0 for an ally whom it would harm."""
        worth = self.known.get(other.name)
        if worth is None:
            caster = self.caster
            ally = other.side == caster.side
            counts = ally or (is_conscious(other) and caster.name not in other.unnoticed_by)
            worth = worth_on(self.state, caster, self.spell, other) if counts else 0.0
            worth = self.known[other.name] = _BARRED if ally and worth < 0 else worth
        return worth

    def total(self, aim: Combatant, to: Square | None) -> float:
        """Over all whom it would reach."""
        caught = targets_of(self.state, self.caster, self.spell, Action("cast", aim.name, to=to))
        return sum([self.on(each) for each in caught], 0.0)


def best_area(
    state: State, caster: Combatant, foe: Combatant, spell: Spell, effect: Effect
) -> Aim | None:
    stakes = Stakes(state, caster, spell)
    if not state.grid:
        return Aim(stakes.total(foe, None), spell, foe, None)
    reach = spell.range + effect.radius if effect.shape == BURST else effect.radius
    if effect.zone is not None and effect.zone.wall:
        reach = spell.range
    marks: list[Combatant] = []
    for other in [foe, *[c for c in state.combatants if c.side != caster.side and c is not foe]]:
        near = is_there(other) and distance(state, caster, other) <= reach
        if near and len(marks) < _FOES_TRIED and stakes.on(other) > 0:
            marks.append(other)
    if not marks:
        return None
    if effect.shape != BURST or (effect.zone is not None and effect.zone.wall):
        aims = [Aim(stakes.total(each, None), spell, each, None) for each in marks]
        return max(aims, key=lambda aim: aim.worth)
    best = _best_burst(stakes, marks, effect.radius)
    if best is not None and (state.scene.walls or spell.hit_dice or best.target.height):
        best.worth = stakes.total(best.target, best.to)
    return best


def _best_burst(stakes: Stakes, marks: list[Combatant], radius: int) -> Aim | None:
    """On one of them, or else beside it, so that the edge catches it."""
    state, caster, spell = stakes.state, stakes.caster, stakes.spell
    there = [each for each in state.combatants if is_there(each)]
    there.sort(key=lambda each: each.side != caster.side)
    best: Aim | None = None
    for mark in marks:
        for centre in _centres(caster, mark, radius):
            if feet_to_square(state, caster, centre) > spell.range:
                continue
            worth = 0.0
            for other in there:
                if feet_to_square(state, other, centre) <= radius:
                    worth += stakes.on(other)
                    if worth < 0:
                        break
            if worth > (0.0 if best is None else best.worth):
                best = Aim(worth, spell, mark, centre)
                if worth >= sum(
                    [stakes.on(each) for each in there if each.side != caster.side], 0.0
                ):
                    return best
    return best


def _centres(caster: Combatant, mark: Combatant, radius: int) -> list[Square]:
    """Its own square, and those at the area's edge from it that are not on the caster's side."""
    x, y = square_of(mark)
    far, slant, last = radius // 5, (2 * (radius // 5) + 1) // 3, mark.span - 1
    found = [(x, y)]
    for across, along in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)):
        if across * (x - caster.x) + along * (y - caster.y) >= 0:
            steps = slant if across and along else far
            dx = across * steps + (last if across > 0 else 0)
            found.append((x + dx, y + along * steps + (last if along > 0 else 0)))
    return found
