"""CMB and CMD as they stand now, and the roll of one against the other."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.model.effects import Modifier
from tussle.rules.d20.attack.armor_class import why_denied_dex
from tussle.rules.d20.attack.attack_bonus import add_circumstances
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.body.modifiers import (
    PRINTED_FIGURES,
    ability_shift,
    add_ability_shift,
    add_all,
    add_shift,
    modifiers_on,
)
from tussle.rules.d20.body.stances import add_aid, spend_aid
from tussle.rules.d20.space.sight import INVISIBILITY
from tussle.rules.pf1.formulas import (
    base_cmb,
    base_cmd,
    manoeuvre_ability,
    manoeuvre_size_modifier,
)
from tussle.rules.pf1.grapple.holds import TIED, held_as
from tussle.rules.pf1.wrestling import wrestling_rules

CMB: Final = rule("pf.cmb")
CMD: Final = rule("pf.cmd")
MANOEUVRE: Final = rule("pf.manoeuvre")
FEATS: Final = rule("pf.feats")
AUTOMATIC: Final = Note(MANOEUVRE, "pf-automatic", seen=Seen())
GRAB_BONUS: Final = 4

_BARE_HANDS: Final = Attack("CMB", 0)
_COUNTS_FOR_CMD: Final = frozenset(
    ["circumstance", "deflection", "dodge", "insight", "luck", "morale", "profane", "sacred"]
)


def _ability(creature: Creature, size: int) -> str:
    agile = "agile maneuvers" in creature.feats or "str" not in creature.abilities
    return manoeuvre_ability(size, agile)


def printed_cmb(creature: Creature) -> int:
    if creature.cmb is not None:
        return creature.cmb
    ability = creature.modifier(_ability(creature, creature.size))
    return base_cmb(creature.bab, ability, creature.size)


def _printed_cmd(creature: Creature) -> int:
    if creature.cmd is not None:
        return creature.cmd
    return base_cmd(creature.bab, creature.modifier("str"), creature.modifier("dex"), creature.size)


def _feat_bonus(creature: Creature, kind: str) -> int:
    feats = creature.feats
    return 2 * (f"improved {kind}" in feats) + 2 * (f"greater {kind}" in feats)


def _add_size_shift(tally: Tally, who: Combatant) -> None:
    if who.size != who.creature.size:
        shift = manoeuvre_size_modifier(who.size) - manoeuvre_size_modifier(who.creature.size)
        tally.add("size change", shift, PRINTED_FIGURES)


def own_cmb(state: State, who: Combatant, kind: str, itemised: bool, escape: bool = False) -> Tally:
    """For one kind of manoeuvre, or for none, before the circumstances of an attack."""
    creature = who.creature
    base = printed_cmb(creature)
    grab = GRAB_BONUS if kind == "grapple" and creature.grab is not None else 0
    feats = _feat_bonus(creature, kind) if kind else 0
    printed = creature.cmb_for.get(kind, base + feats + grab)
    grab = min(grab, max(0, printed - base))
    tally = Tally("CMB", printed - grab if escape else printed, itemised)
    was, now = _ability(creature, creature.size), _ability(creature, who.size)
    if itemised:
        tally.explain("base attack", creature.bab)
        tally.explain(was, creature.modifier(was))
        tally.explain("size", manoeuvre_size_modifier(creature.size))
        tally.explain("feats", feats)
        tally.explain("grab", 0 if escape else grab)
    shift = creature.modifier(now) - creature.modifier(was) + ability_shift(state, who, now)
    add_shift(tally, state, who, now, shift)
    _add_size_shift(tally, who)
    return tally


def cmb(
    state: State, who: Combatant, foe: Combatant, kind: str, step: Step, itemised: bool
) -> Tally:
    """Against this foe, with everything that would change an attack roll."""
    tally = own_cmb(state, who, kind, itemised)
    add_circumstances(tally, state, who, foe, _BARE_HANDS, step)
    for code in wrestling_rules(who):
        code.adjust_cmb(tally, state, who, kind, step.flags)
    if "stunned" in foe.conditions:
        tally.add("stunned target", 4, MANOEUVRE)
    return tally


def _dodge(creature: Creature) -> int:
    if creature.ac_parts:
        return sum([max(0, part.amount) for part in creature.ac_parts if part.type == "dodge"])
    return max(0, creature.ac - creature.flat_footed - max(0, creature.modifier("dex")))


def _carries_over(modifier: Modifier, kind: str, denied: bool) -> bool:
    if modifier.stat == "cmd" or modifier.stat == f"resist-{kind}":
        return True
    if modifier.stat != "ac" and modifier.stat != "melee-ac":
        return False
    if modifier.amount < 0:
        return True
    return modifier.type in _COUNTS_FOR_CMD and not (denied and modifier.type == "dodge")


def cmd(state: State, who: Combatant, foe: Combatant, kind: str, itemised: bool) -> Tally:
    """Against one kind of manoeuvre by this foe; with no kind, the plain figure."""
    creature = who.creature
    feat = 2 if f"improved {kind}" in creature.feats else 0
    stable = kind in ("trip", "bull rush") and "stability" in creature.traits
    legs = 4 if stable or (kind in ("trip", "overrun") and creature.quadruped) else 0
    printed = creature.cmd_against.get(kind)
    if printed is None:
        printed = _printed_cmd(creature) + feat + legs
    tally = Tally("CMD", printed, itemised)
    dexterity = creature.modifier("dex")
    if itemised:
        tally.explain("base", 10)
        tally.explain("base attack", creature.bab)
        tally.explain("str", creature.modifier("str"))
        tally.explain("dex", dexterity)
        tally.explain("size", manoeuvre_size_modifier(creature.size))
        tally.explain("dodge", _dodge(creature))
        tally.explain("feats", feat)
        tally.explain("stability", legs)
    add_ability_shift(tally, state, who, "str")
    shift = ability_shift(state, who, "dex")
    denied = why_denied_dex(state, who, foe)
    if denied is not None and foe is who and denied.rule == INVISIBILITY:
        denied = None  # against a trap or a spell it stands in for its own foe
    if denied is not None:
        tally.add(denied.name, -max(0, dexterity) - _dodge(creature), CMD, denied.setting)
        shift = min(0, dexterity + shift) - min(0, dexterity)
    add_shift(tally, state, who, "dex", shift)
    _add_size_shift(tally, who)
    modifiers = modifiers_on(state, who)
    if modifiers:
        applying = [found for found in modifiers if _carries_over(found, kind, denied is not None)]
        add_all(tally, applying, creature.ac_parts)
    for code in wrestling_rules(who):
        code.adjust_cmd(tally, state, who, foe, kind)
    return tally


def cannot_resist(table: Table, state: State, actor: Combatant | None, target: Combatant) -> bool:
    """pf.manoeuvre: there is no roll against the immobilised or the unconscious."""
    bound = bool(state.holds) and held_as(state, target, TIED) is not None
    if bound or is_helpless(target) or "immobilised" in target.conditions:
        table.note(AUTOMATIC, actor, target)
        return True
    return False


def use_aid(bonus: Tally, defence: Tally, actor: Combatant, target: Combatant) -> None:
    if actor.stance or target.stance:
        add_aid(bonus, defence, actor, target)
        spend_aid(actor, target)
