"""What a creature weighs, and what it can lift and drag."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.sizes import FINE
from tussle.rules.d20.body.modifiers import ability_score

# In pounds: the most that a Medium biped carries at Strength 10 to 19. Ten more quadruple it.
_LOADS: Final = [100, 115, 130, 150, 175, 200, 230, 260, 300, 350]
# By size, from Fine. The shares of that load are in eighths.
_BIPED_SHARE: Final = [1, 2, 4, 6, 8, 16, 32, 64, 128]
_QUADRUPED_SHARE: Final = [2, 4, 6, 8, 12, 24, 48, 96, 192]
_USUAL_WEIGHT: Final = [1, 1, 4, 40, 180, 1_200, 10_000, 80_000, 400_000]


def weight_of(combatant: Combatant) -> int:
    """In pounds. Each size that it has grown makes it eight times as heavy."""
    creature = combatant.creature
    if not creature.weight:
        return _USUAL_WEIGHT[combatant.size - FINE]
    grown = combatant.size - creature.size
    return creature.weight << 3 * grown if grown >= 0 else max(1, creature.weight >> -3 * grown)


def maximum_load(state: State, who: Combatant) -> int:
    strength = ability_score(state, who, "str")
    if strength is None:
        strength = 10
    load = 10 * strength if strength < 10 else _LOADS[strength % 10] << 2 * (strength // 10 - 1)
    shares = _QUADRUPED_SHARE if who.creature.quadruped else _BIPED_SHARE
    return load * shares[who.size - FINE] // 8


def light_load(state: State, who: Combatant) -> int:
    return maximum_load(state, who) // 3


def drag_limit(state: State, who: Combatant) -> int:
    return 5 * maximum_load(state, who)
