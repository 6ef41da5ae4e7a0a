"""What the grapple asks about the holds that abilities make."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.state import State
from tussle.model.features import Feature
from tussle.rules.d20.body.bonds import is_impersonal
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.feature_rule import has_feature

# In place of a limb.
ENGULFED: Final = "engulf"
WRAPPED: Final = "wrap"
TENTACLES: Final = "paralytic tentacles"
MOUTHS: Final = "engulfing mouths"
_NO_LIMBS: Final = frozenset([ENGULFED, WRAPPED, TENTACLES, MOUTHS])


def feature_of_kind(owner: Combatant, kind: str, name: str = "") -> Feature | None:
    features = owner.creature.features
    return next((each for each in features if each.kind == kind and name in ("", each.name)), None)


def is_enfolded(state: State, holder: Combatant, victim: Combatant) -> bool:
    """Held by no limb that could squeeze it or take a new grip."""
    hold = state.hold_between(holder, victim)
    return hold is not None and hold.holder == holder.name and hold.limb in _NO_LIMBS


def is_sticky(who: Combatant) -> bool:
    """Its adhesive holds even while it cannot act."""
    return has_feature(who, "adhesive") and who.present and is_conscious(who)


def is_glued(state: State, hold: Hold) -> bool:
    """Neither of the two can end it against the will of the one with the adhesive."""
    both = (state.get(hold.holder), state.get(hold.victim))
    return not is_impersonal(hold) and any(is_sticky(one) for one in both)


def wrapped_in(state: State, holder: Combatant) -> Combatant | None:
    for hold in state.holds:
        if hold.holder == holder.name and hold.limb == WRAPPED:
            return state.get(hold.victim)
    return None


def is_snatched_in_mouth(state: State, holder: Combatant, victim: Combatant) -> bool:
    hold = state.hold_between(holder, victim)
    in_mouth = hold is not None and hold.holder == holder.name and hold.limb == "bite"
    return in_mouth and victim.size <= holder.size - 3 and has_feature(holder, "snatch")
