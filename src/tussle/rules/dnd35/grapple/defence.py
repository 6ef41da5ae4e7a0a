"""A grappler's AC, its threatened squares, and what outsiders' attacks hit."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Roll, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Part, Tally
from tussle.model.attacks import Attack
from tussle.rules.d20.body.modifiers import current_modifier
from tussle.rules.d20.feature_rule import is_granted
from tussle.rules.dnd35.grapple.check import ATTACH
from tussle.rules.dnd35.grapple.holds import (
    are_fellows,
    grapple_of,
    gullet_around,
    is_grappling,
    latch_of,
    pins_on,
)
from tussle.rules.dnd35.grapple.pins import PINNED
from tussle.rules.dnd35.grapple.swallowing import SWALLOW_WHOLE, inner_ac

NO_THREAT: Final = rule("grapple.no-threat")
NO_DEX: Final = rule("grapple.no-dex")
OUTSIDER_MELEE: Final = rule("grapple.outsider-melee")
OUTSIDER_RANGED: Final = rule("grapple.outsider-ranged")
STRAY_SHOT: Final = Roll(OUTSIDER_RANGED, "stray-shot")

_PINNED_AC: Final = "pinned-ac"
_GRAPPLING: Final = Part("grappling", 0, NO_DEX)
_LATCHED: Final = Part("attached", 0, ATTACH)
_IMMOBILE: Final = Part("immobile", 0, PINNED, _PINNED_AC)


def _goes_by_table(state: State) -> bool:
    return state.settings[_PINNED_AC] == "modifier-table"


def denies_dex(state: State, defender: Combatant, attacker: Combatant) -> Part | None:
    if not is_grappling(state, defender):
        return None
    if _goes_by_table(state) and pins_on(state, defender):
        return _IMMOBILE
    if latch_of(state, defender) is not None:
        return _LATCHED
    return None if are_fellows(state, defender, attacker) else _GRAPPLING


def adjust_ac(
    tally: Tally, state: State, defender: Combatant, attacker: Combatant, attack: Attack
) -> None:
    gullet = gullet_around(state, attacker)
    if gullet is not None and gullet.holder == defender.name:
        tally.add("from inside", inner_ac(defender) - tally.total, SWALLOW_WHOLE)
        return
    pins = pins_on(state, defender)
    if not pins:
        return
    if _goes_by_table(state):
        counted = min(0, current_modifier(state, defender, "dex"))
        tally.add("dex 0", -5 - counted, PINNED, _PINNED_AC)
        tally.add("pinned", 0 if attack.range else -4, PINNED, _PINNED_AC)
    elif all(hold.pinner != attacker.name for hold in pins):
        tally.add("pinned", -4, PINNED, _PINNED_AC)


def mention_outsider(
    tally: Tally, state: State, attacker: Combatant, target: Combatant, attack: Attack
) -> None:
    """A melee blow from outside needs no roll for whom it hits; the log says why."""
    outside = is_grappling(state, target) and not are_fellows(state, target, attacker)
    if outside and not attack.range:
        tally.mention("from outside", OUTSIDER_MELEE)


def struck(
    table: Table, state: State, attacker: Combatant, target: Combatant, attack: Attack
) -> Combatant:
    if not attack.range or is_granted(attacker, "shoots-past-cover"):
        return target
    pile = [member.name for member in grapple_of(state, target) if is_grappling(state, member)]
    if len(pile) < 2 or attacker.name in pile:
        return target
    return state.get(table.pick(STRAY_SHOT, attacker, pile))
