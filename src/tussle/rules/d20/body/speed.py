"""How fast a creature moves."""

from typing import Final

from tussle.engine.combatant import DISABLED, Combatant
from tussle.engine.state import State
from tussle.rules.d20.body.conditions import HALF_SPEED, first_of
from tussle.rules.d20.body.flying import fly_speed
from tussle.rules.d20.body.modifiers import modifiers_on, total_of
from tussle.rules.d20.body.restraints import GASEOUS, GASEOUS_SPEED
from tussle.rules.d20.registry import all_entries

SPRINT: Final = "sprint"  # a kind of feature, and the mark of one that is using it


def speed_of(state: State, combatant: Combatant) -> int:
    """Its best speed for this scene, in feet."""
    creature = combatant.creature
    speed = creature.speed
    if creature.other_speeds:
        speed = max(speed, creature.other_speeds.get("fly", 0))
        if not speed or state.scene.terrain.endswith("water"):
            speed = max(speed, creature.other_speeds.get("swim", 0))
    if combatant.marks and SPRINT in combatant.marks:
        speed = max([speed, *[each.feet for each in creature.features if each.kind == SPRINT]])
    if combatant.effects:
        speed = max(speed, fly_speed(combatant))
    if combatant.conditions and GASEOUS in combatant.conditions:
        speed = GASEOUS_SPEED
    if not speed or "immobilised" in combatant.conditions:
        return 0
    # No enhancement more than doubles a speed.
    speed += min(speed, total_of(modifiers_on(state, combatant), "speed"))
    if "blinded" in combatant.conditions and "blind-fight" in combatant.creature.feats:
        slowed = combatant.health == DISABLED or first_of(combatant, HALF_SPEED - {"blinded"})
        if not slowed:
            quarters: int = all_entries()["blind-fight"].keys(creature.rules)["quarters"]
            return max(5, speed * quarters // 20 * 5)
    halved = combatant.health == DISABLED or bool(first_of(combatant, HALF_SPEED))
    return max(5, speed // 10 * 5 if halved else speed)
