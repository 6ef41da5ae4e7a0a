"""One creature's AC against one attacker."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.engine.tally import Part, Tally
from tussle.model.attacks import IMPROVISED, Attack
from tussle.model.creature import Creature
from tussle.rules.d20.attack.feints import FEINTED, is_feinted
from tussle.rules.d20.awareness.noticing import takes_unawares
from tussle.rules.d20.body.conditions import CONDITIONS, NO_DEX, first_of, is_helpless
from tussle.rules.d20.body.flat_footed import (
    EXCEPTIONS,
    FLAT_FOOTED,
    has_uncanny_dodge,
    is_flat_footed,
)
from tussle.rules.d20.body.modifiers import (
    ability_shift,
    add_all,
    add_shift,
    add_size_shift,
    modifiers_on,
)
from tussle.rules.d20.body.restraints import GASEOUS, GASEOUS_FORM
from tussle.rules.d20.body.wards import alignments_of
from tussle.rules.d20.body.weapons import is_unarmed
from tussle.rules.d20.feature_rule import add_bonuses, handlers_of, is_granted
from tussle.rules.d20.harm.pursuit import is_shielded_from
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.sight import COVER, INVISIBILITY, has_cover, is_unseen

DENIED_DEX: Final = rule("core.denied-dex")

RUNNING: Final = "running"
PAST_ARMOR: Final = "pinpoint-targeting"  # a flag of a strike that meets touch AC, yet is no touch
_WORN: Final = frozenset(["armor", "shield", "natural", "toughened"])
_HELPLESS: Final = Part("helpless", 0, CONDITIONS)
_BY_CONDITION: Final = Part("denied Dex", 0, CONDITIONS)
_FLAT_FOOTED: Final = Part("flat-footed", 0, FLAT_FOOTED)
_UNSEEN: Final = Part("unseen attacker", 0, INVISIBILITY)


def why_denied_dex(
    state: State, defender: Combatant, attacker: Combatant, ranged: bool = False
) -> Part | None:
    """The reason that it has no Dexterity bonus against this attacker, if there is one."""
    if is_helpless(defender):
        return _HELPLESS
    if state.holds:
        held = edition(state).denies_dex(state, defender, attacker)
        if held is not None:
            return held
    if (attacker.counters or defender.counters) and is_feinted(state, defender, attacker, ranged):
        return FEINTED
    if first_of(defender, NO_DEX):
        return _BY_CONDITION
    if defender.marks and RUNNING in defender.marks:
        return Part(RUNNING, 0, DENIED_DEX)
    if is_flat_footed(state, defender):
        return None if has_uncanny_dodge(defender) else _FLAT_FOOTED
    unseen = is_unseen(state, defender, attacker)
    if unseen and not ranged and "blind-fight" in defender.creature.feats:
        return None
    if unseen or takes_unawares(attacker, defender):
        return None if has_uncanny_dodge(defender) else _UNSEEN
    if attacker.counters and not has_uncanny_dodge(defender):
        for handler in handlers_of(attacker).all:
            if handler.rule.catches_off_guard(state, attacker, defender):
                return _FLAT_FOOTED
    return None


def why_denied_against(
    state: State, defender: Combatant, attacker: Combatant, attack: Attack
) -> Part | None:
    """As `why_denied_dex`, where the weapon is known."""
    denied = why_denied_dex(state, defender, attacker, attack.range > 0)
    if denied is not None or IMPROVISED not in attack.qualities or attack.range:
        return denied
    surprises = is_granted(attacker, "surprises-the-unarmed") and not has_uncanny_dodge(defender)
    return _FLAT_FOOTED if surprises and is_unarmed(defender) else None


def dex_and_dodge(creature: Creature) -> int:
    """core.denied-dex: the part of the printed AC that goes with the Dexterity bonus."""
    if creature.flat_footed < creature.ac:
        return creature.ac - creature.flat_footed
    # With uncanny dodge the flat-footed figure hides it.
    if creature.ac_parts:
        return sum([max(0, p.amount) for p in creature.ac_parts if p.type in ("dex", "dodge")])
    keeps_it = not creature.traits.isdisjoint(["uncanny dodge", "improved uncanny dodge"])
    return max(0, creature.modifier("dex")) if keeps_it else 0


def add_dexterity(tally: Tally, state: State, defender: Combatant, denied: Part | None) -> None:
    """Bring the Dexterity in a printed defence up to date. A penalty always stays."""
    shift = ability_shift(state, defender, "dex")
    if denied is not None:
        lost = dex_and_dodge(defender.creature)
        if lost:
            tally.add(denied.name, -lost, denied.rule, denied.setting)
        else:
            tally.mention(denied.name, denied.rule, denied.setting)
        printed = defender.creature.modifier("dex")
        now = -5 if denied is _HELPLESS else printed + shift
        shift = min(0, now) - min(0, printed)
    if denied is _HELPLESS:
        tally.add("dex 0", shift, CONDITIONS)
    else:
        add_shift(tally, state, defender, "dex", shift)


def armor_class(
    state: State,
    defender: Combatant,
    attacker: Combatant,
    attack: Attack,
    flags: frozenset[str],
    itemised: bool,
) -> Tally:
    if edition(state).replaces_attack_figures:
        return edition(state).own_defence(state, defender, attacker, attack, flags, itemised)
    creature = defender.creature
    touch, ranged = attack.touch or PAST_ARMOR in flags, attack.range > 0
    tally = (
        Tally("touch AC", creature.touch, itemised) if touch else Tally("AC", creature.ac, itemised)
    )
    if itemised and creature.ac_parts:
        tally.explain("base", 10)
        for part in creature.ac_parts:
            if not (touch and part.type in _WORN):
                tally.explain(part.source or part.type, part.amount)
    denied = why_denied_against(state, defender, attacker, attack)
    add_dexterity(tally, state, defender, denied)
    if itemised and denied is None and defender.flat_footed:
        tally.mention("uncanny dodge", EXCEPTIONS)
    add_size_shift(tally, defender)
    if not touch and defender.conditions and GASEOUS in defender.conditions:
        tally.add(GASEOUS, creature.touch - creature.ac, GASEOUS_FORM)
    modifiers = modifiers_on(state, defender)
    if modifiers:
        stats = ["ac", "ranged-ac" if ranged else "melee-ac"]
        if defender.effects:
            stats += [f"ac-against-{alignment}" for alignment in alignments_of(attacker)]
        applying = [
            modifier
            for modifier in modifiers
            if modifier.stat in stats
            and not (touch and modifier.type in _WORN)
            and not (denied is not None and modifier.type == "dodge")
            # The table of AC modifiers has one row for the helpless, lying or not.
            and not (denied is _HELPLESS and modifier.source == "prone")
        ]
        add_all(tally, applying, creature.ac_parts)
    if denied is _HELPLESS and not ranged:
        tally.add("helpless in melee", -4, CONDITIONS)
    covered = "cover" in flags or has_cover(state, attacker, defender, ranged)
    covered = covered or (bool(defender.effects) and is_shielded_from(state, defender, attacker))
    if covered and not (ranged and is_granted(attacker, "shoots-past-cover")):
        tally.add("cover", 4, COVER)
    if "moving" in flags and denied is None:
        add_bonuses(tally, defender, "ac-on-the-move")
    for handler in handlers_of(defender).all:
        handler.rule.adjust_ac(tally, state, defender, attacker, denied is not None)
    edition(state).adjust_ac(tally, state, defender, attacker, attack)
    return tally
