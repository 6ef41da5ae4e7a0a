"""Attack rolls and the four defences."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.model.effects import Modifier
from tussle.rules.d20.awareness.noticing import takes_unawares
from tussle.rules.d20.body.conditions import CONDITIONS, PRONE, first_of, is_helpless
from tussle.rules.d20.body.modifiers import add_ability_shift, add_all, modifiers_on
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import has_cover, is_unseen
from tussle.rules.d20.space.threat import flanks

TURN: Final = rule("4e.turn")
SURPRISE: Final = rule("4e.surprise")

_OFF_GUARD: Final = frozenset(["blinded", "dazed", "stunned"])
_SKILL_ABILITY: Final = {
    "acrobatics": "dex",
    "athletics": "str",
    "bluff": "cha",
    "insight": "wis",
    "perception": "wis",
    "stealth": "dex",
}
_BEST_OF: Final = {"fort": ("str", "con"), "ref": ("dex", "int"), "will": ("wis", "cha")}


def half_level(combatant: Combatant) -> int:
    return combatant.creature.hit_dice // 2


def _rulings_on(state: State, who: Combatant, stat: str, other: str) -> list[Modifier]:
    """Its effects. The figures of the shared conditions are not this edition's."""
    return [
        modifier
        for modifier in modifiers_on(state, who)
        if modifier.stat in (stat, other) and modifier.source not in who.conditions
    ]


def _has_advantage(
    state: State, attacker: Combatant, target: Combatant, ranged: bool, flags: frozenset[str]
) -> bool:
    if is_helpless(target) or first_of(target, _OFF_GUARD) or is_unseen(state, target, attacker):
        return True
    if takes_unawares(attacker, target):
        return True
    return not ranged and (PRONE in target.conditions or flanks(state, attacker, target, flags))


def add_circumstances(
    tally: Tally,
    state: State,
    attacker: Combatant,
    target: Combatant,
    ranged: bool,
    flags: frozenset[str],
) -> None:
    """Combat advantage counts once, however many things grant it."""
    if target.surprised:
        tally.add("combat advantage", 2, SURPRISE)
    elif _has_advantage(state, attacker, target, ranged, flags):
        tally.add("combat advantage", 2, TURN)
    if PRONE in attacker.conditions:
        tally.add(PRONE, -2, CONDITIONS)
    if "cover" in flags or has_cover(state, attacker, target, ranged):
        tally.add("cover", -2, TURN)
    add_all(tally, _rulings_on(state, attacker, "attack", "" if ranged else "melee-attack"))


def attack_bonus(
    state: State,
    attacker: Combatant,
    target: Combatant,
    attack: Attack,
    flags: frozenset[str],
    itemised: bool,
) -> Tally:
    tally = Tally(attack.name, attack.bonus, itemised)
    add_ability_shift(tally, state, attacker, "dex" if attack.range or attack.finesse else "str")
    add_circumstances(tally, state, attacker, target, attack.range > 0, flags)
    if 0 < attack.range < distance(state, attacker, target):
        tally.add("range", -2, TURN)
    return tally


def strength_attack(
    state: State, attacker: Combatant, target: Combatant, flags: frozenset[str], itemised: bool
) -> Tally:
    strength = attacker.creature.modifier("str")
    tally = Tally("str", strength + half_level(attacker), itemised)
    tally.explain("str", strength)
    tally.explain("half level", half_level(attacker))
    add_ability_shift(tally, state, attacker, "str")
    add_circumstances(tally, state, attacker, target, False, flags)
    return tally


def skill(state: State, who: Combatant, name: str, itemised: bool) -> Tally:
    """The printed figure, or half level and the ability."""
    ability = _SKILL_ABILITY[name]
    untrained = half_level(who) + who.creature.modifier(ability)
    tally = Tally(name, who.creature.skills.get(name, untrained), itemised)
    add_ability_shift(tally, state, who, ability)
    add_all(tally, _rulings_on(state, who, name, "skills"))
    return tally


def defence(state: State, who: Combatant, kind: str, itemised: bool) -> Tally:
    """`kind` is "ac", "fort", "ref" or "will"."""
    creature = who.creature
    printed = creature.ac if kind == "ac" else creature.saves.get(kind)
    if printed is None:
        printed = 10 + half_level(who) + max([creature.modifier(a) for a in _BEST_OF[kind]])
    tally = Tally("AC" if kind == "ac" else kind, printed, itemised)
    add_all(tally, _rulings_on(state, who, kind, "" if kind == "ac" else "saves"))
    return tally
