"""What the editions agree on about who can be held."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.rules.d20.body.conditions import has_trait, is_helpless

SURE_GRASP: Final = "sure-grasp"  # the tag of an effect under which no magic helps to escape
GHOST_TOUCH: Final = "ghost-touch"  # the tag of a bond that holds the incorporeal
SWALLOWED: Final = "swallowed"  # a kind of hold


def is_swallowed(state: State, combatant: Combatant) -> bool:
    return any(hold.kind == SWALLOWED and hold.victim == combatant.name for hold in state.holds)


def cannot_be_held(combatant: Combatant) -> bool:
    """Nor can it hold another."""
    subtypes = combatant.creature.subtypes
    return "swarm" in subtypes or "incorporeal" in subtypes or "gaseous" in combatant.conditions


def keeps_grip(combatant: Combatant) -> bool:
    """Whether it can hold on. One that is only dazed can."""
    return (
        combatant.present and not is_helpless(combatant) and "stunned" not in combatant.conditions
    )


def is_hampered_by_water(state: State, combatant: Combatant) -> bool:
    """Underwater, with neither a swim speed nor freedom of movement: −2 on grapple checks."""
    if not state.scene.terrain.endswith("water"):
        return False
    return "swim" not in combatant.creature.other_speeds and not moves_freely(combatant)


def moves_freely(combatant: Combatant) -> bool:
    return has_trait(combatant, "freedom of movement") and not is_in_a_sure_grasp(combatant)


def is_in_a_sure_grasp(combatant: Combatant) -> bool:
    return any(SURE_GRASP in active.effect.tags for active in combatant.effects)


def grab_limit(monster: Combatant, default_gap: int) -> int:
    """The largest size that it grabs: its entry's own, or `default_gap` sizes under itself."""
    grab = monster.creature.grab
    if grab is None or grab.max_size is None:
        return monster.size - default_gap
    return grab.max_size
