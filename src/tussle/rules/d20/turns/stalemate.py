"""core.stalemate: a fight that cannot get any further is a draw."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.model.features import ON_ACTION, WHEN_NEAR, WHEN_STRUCK
from tussle.model.limits import MAX_ROUNDS
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.spellbook import is_spent
from tussle.rules.d20.body.weapons import all_attacks, unarmed_strike
from tussle.rules.d20.harm.vulnerable import can_hurt

STALEMATE: Final = rule("core.stalemate")
STALLS: Final = Note(STALEMATE, "stalemate", seen=Seen("why"))

_GRACE: Final = 10  # rounds, in which a table may think of something that no figure shows


def why_stalled(state: State) -> str:
    """Asked between rounds. Whatever might yet change the fight lets it go on."""
    if state.round >= MAX_ROUNDS:
        return "too-long"
    if state.round < _GRACE or state.holds or state.zones or state.scheduled:
        return ""
    there = [who for who in state.combatants if who.present and is_conscious(who)]
    if any(who.expected for who in state.combatants) or any(_is_pending(who) for who in there):
        return ""
    if state.scene.hazards:
        return ""
    if all(who.entry.tactic == "passive" and who.stance for who in there):
        return "all-defend"
    pairs = [(who, foe) for who in there for foe in there if foe.side != who.side]
    return "" if any(_could_harm(who, foe) for who, foe in pairs) else "harmless"


def _is_pending(who: Combatant) -> bool:
    """Something on it will run out or strike again, or it has a spell left."""
    if any(active.rounds_left is not None for active in who.effects):
        return True
    return any(s.effect is not None and not is_spent(who, s) for s in who.creature.spells)


def _could_harm(who: Combatant, foe: Combatant) -> bool:
    creature = who.creature
    breath = creature.breath
    if breath is not None and breath.damage.energy not in foe.creature.immunities:
        return True
    if creature.forms or creature.constrict is not None or creature.blood_drain is not None:
        return True
    if any(each.trigger in (ON_ACTION, WHEN_NEAR, WHEN_STRUCK) for each in creature.features):
        return True
    return any(can_hurt(who, a, foe) for a in [*all_attacks(creature), unarmed_strike(creature)])
