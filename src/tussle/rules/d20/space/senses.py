"""The senses that see through invisibility, darkness and haze."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.terrain import NIGHT
from tussle.rules.d20.body.conditions import has_trait
from tussle.rules.d20.body.immunities import is_unliving

TRUE_SEEING_RANGE: Final = 120
LIFESENSE_RANGE: Final = 60

_SEES_THROUGH: Final = {
    "darkness": ["see in darkness"],
    "moonlight": ["see in darkness"],
    "starlight": ["see in darkness"],
    "fog": ["fog vision"],
    "smoke": ["smoke vision"],
}


def sees_truly(state: State, observer: Combatant, feet: int) -> bool:
    if feet > TRUE_SEEING_RANGE:
        return False
    if has_trait(observer, "true seeing"):
        return True
    return has_trait(observer, "darksense") and any(c in NIGHT for c in state.scene.conditions)


def sees_invisible(state: State, observer: Combatant, feet: int) -> bool:
    return has_trait(observer, "see invisibility") or sees_truly(state, observer, feet)


def sees_through(state: State, observer: Combatant, condition: str, feet: int) -> bool:
    """For a condition of the scene."""
    if condition in NIGHT and sees_truly(state, observer, feet):
        return True
    return any(has_trait(observer, sense) for sense in _SEES_THROUGH.get(condition, []))


def senses_life(observer: Combatant, target: Combatant, feet: int) -> bool:
    return feet <= LIFESENSE_RANGE and has_trait(observer, "lifesense") and not is_unliving(target)


def needs_no_eyes(observer: Combatant, target: Combatant, feet: int) -> bool:
    """Blindsight, or what serves as it."""
    reach = observer.creature.senses.get("blindsight", -1)
    return reach >= feet or senses_life(observer, target, feet)
