"""The situations that a creature is in, and the skill bonuses that hold only there."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import OPENING, State
from tussle.engine.tally import Tally
from tussle.model.situations import (
    BRIGHT_LIGHT,
    DIM_LIGHT,
    FLYING,
    LURKING,
    MADE_BY,
    OUTDOORS,
    split_skill,
)
from tussle.model.terrain import TERRAINS

CONDITIONAL_SKILLS: Final = rule("start.conditional-skills")

DAYLIGHT: Final = "daylight"  # the condition of whoever bears the spell
DAYLIGHT_RADIUS: Final = 60


def situations_of(state: State, who: Combatant) -> set[str]:
    scene = state.scene
    found: set[str] = set()
    for name in (scene.terrain, scene.footing, *scene.conditions):
        found.update(MADE_BY.get(name, []))
    if scene.terrain in TERRAINS:
        found.add(OUTDOORS)
    if who.height:
        found.add(FLYING)
    if who.entry.hiding and (who.unnoticed_by or state.phase == OPENING):
        found.add(LURKING)
    if DAYLIGHT in who.conditions:
        found = found - {DIM_LIGHT, "darkness"} | {BRIGHT_LIGHT}
    return found


def add_conditional_bonus(tally: Tally, state: State, who: Combatant, skill: str) -> None:
    """The best printed total that holds here takes the place of the plain one."""
    best: tuple[int, str] | None = None
    for name, total in who.creature.skills.items():
        if name.startswith(skill) and name != skill:
            own, situations = split_skill(name)
            here = situations_of(state, who).intersection(situations) if own == skill else None
            if here and (best is None or total > best[0]):
                best = (total, min(here))
    if best is not None:
        tally.add(best[1], best[0] - tally.total, CONDITIONAL_SKILLS)
