"""Who is down, but will get up by itself."""

from typing import Final

from tussle.engine.combatant import DEAD, Combatant
from tussle.engine.state import State
from tussle.rules.d20.hooks import edition

# Foes who have this many rounds can fetch fire, or leave.
_ROUNDS_TO_SPARE: Final = 10


def will_rise(state: State, combatant: Combatant) -> bool:
    """Whether its regeneration or fast healing brings it round within a minute."""
    creature = combatant.creature
    if combatant.health == DEAD or not (creature.regeneration or creature.fast_healing):
        return False
    healing = creature.fast_healing + creature.regeneration
    wounds = creature.fast_healing if edition(state).regeneration_is_nonlethal else healing
    hp = combatant.hp + _ROUNDS_TO_SPARE * wounds
    nonlethal = max(0, combatant.nonlethal - _ROUNDS_TO_SPARE * healing)
    return hp > 0 and hp >= nonlethal
