"""The grapple check."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Roll, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.creature import Creature
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.body.holdable import is_hampered_by_water
from tussle.rules.d20.body.modifiers import (
    PRINTED_FIGURES,
    add_ability_shift,
    add_modifiers,
    modifiers_on,
    stacked,
)
from tussle.rules.dnd35.formulas import grapple_bonus, grapple_size_modifier
from tussle.rules.dnd35.grapple.holds import latch_of
from tussle.rules.dnd35.grapple.iteratives import add_later_attack

CHECK: Final = rule("grapple.check")
LIMB_HOLD: Final = rule("grab.limb-hold")
ATTACH: Final = rule("grab.attach")

_MODIFIERS: Final = "grapple-check-modifiers"
_SEIZING: Final = frozenset(["grapple-hold", "improved-grab", "pin", "swallow"])


def printed_check(creature: Creature) -> int:
    if creature.grapple is not None:
        return creature.grapple
    improved = "improved grapple" in creature.feats
    return grapple_bonus(creature.bab, creature.modifier("str"), creature.size, improved)


def check_bonus(state: State, who: Combatant, itemised: bool) -> Tally:
    """At its full base attack bonus, with its whole body."""
    creature = who.creature
    tally = Tally("grapple", printed_check(creature), itemised)
    if itemised:
        tally.explain("base attack", creature.bab)
        tally.explain("str", creature.modifier("str"))
        tally.explain("size", grapple_size_modifier(creature.size))
        tally.explain("improved grapple", 4 if "improved grapple" in creature.feats else 0)
    add_ability_shift(tally, state, who, "str")
    tally.add("size change", grapple_size_modifier(who.size - creature.size), PRINTED_FIGURES)
    add_modifiers(tally, modifiers_on(state, who), "grapple")
    if state.settings[_MODIFIERS] == "as-attack-roll":
        _add_attack_modifiers(tally, state, who)
    if is_hampered_by_water(state, who):
        tally.add("underwater", -2, CHECK)
    if creature.attach is not None and latch_of(state, who) is not None:
        tally.add("attached", creature.attach.bonus, ATTACH)
    return tally


def _add_attack_modifiers(tally: Tally, state: State, who: Combatant) -> None:
    """Those of its conditions and effects, unless one has its own figure for a grapple."""
    modifiers = [each for each in modifiers_on(state, who) if each not in who.stance]
    counted = {each.source for each in modifiers if each.stat == "grapple"}
    on_attacks = [each for each in modifiers if each.stat in ("attack", "melee-attack")]
    for each in stacked([each for each in on_attacks if each.source not in counted]):
        tally.add(each.source, each.amount, CHECK, _MODIFIERS)


def add_limb_penalty(tally: Tally, who: Combatant) -> None:
    grab = who.creature.grab
    if grab is not None and not grab.free_limb_hold:
        tally.add("limb hold", -20, LIMB_HOLD)


def add_slipperiness(tally: Tally, state: State, who: Combatant) -> None:
    """What helps only to resist a hold or a pin and to escape, such as grease."""
    add_modifiers(tally, modifiers_on(state, who), "resist-grapple")


def bonus_against(
    state: State, who: Combatant, rival: Combatant, itemised: bool, penalty: int = 0
) -> Tally:
    """`penalty` is that of a later attack. A resisting roll never has one."""
    tally = check_bonus(state, who, itemised)
    add_later_attack(tally, state, who, penalty)
    hold = state.hold_between(who, rival)
    if hold is not None and hold.limb_only and hold.holder == who.name:
        add_limb_penalty(tally, who)
    return tally


def wins_with(
    table: Table, state: State, roll: Roll, who: Combatant, bonus: Tally, rival: Combatant
) -> bool:
    if is_helpless(rival):
        return True
    resisting = bonus_against(state, rival, who, table.listening)
    if roll.purpose in _SEIZING:
        add_slipperiness(resisting, state, rival)
    return table.opposed(roll, who, bonus, rival, resisting)


def wins(
    table: Table, state: State, roll: Roll, who: Combatant, rival: Combatant, penalty: int = 0
) -> bool:
    bonus = bonus_against(state, who, rival, table.listening, penalty)
    return wins_with(table, state, roll, who, bonus, rival)
