"""Skill checks, ability checks and saving throws."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Roll, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.rules.d20.body.conditions import CONDITIONS, has_trait, is_helpless
from tussle.rules.d20.body.modifiers import add_ability_shift, add_all, add_modifiers, modifiers_on
from tussle.rules.d20.hooks import edition

SAVES: Final = rule("core.saves")
SAVE: Final = Roll(SAVES, "save", naturals=True)

_SAVE_ABILITY: Final = {"fort": "con", "ref": "dex", "will": "wis"}
SKILL_ABILITY: Final = {
    "acrobatics": "dex",
    "athletics": "str",
    "bluff": "cha",
    "concentration": "con",
    "escape artist": "dex",
    "heal": "wis",
    "hide": "dex",
    "listen": "wis",
    "move silently": "dex",
    "perception": "wis",
    "sense motive": "wis",
    "spot": "wis",
    "stealth": "dex",
    "tumble": "dex",
}
# A character typed with another edition's name for a skill still gets its figure.
_OTHER_NAME: Final = {
    "acrobatics": "tumble",
    "hide": "stealth",
    "listen": "perception",
    "move silently": "stealth",
    "perception": "spot",
    "spot": "perception",
    "stealth": "hide",
    "tumble": "acrobatics",
}


def skill_bonus(state: State, who: Combatant, skill: str, itemised: bool) -> Tally:
    """The printed figure, or the bare ability modifier. `skill` may be the 3.5 name."""
    name = edition(state).skill_name(skill)
    ability = SKILL_ABILITY[name]
    skills = who.creature.skills
    printed = skills.get(name, skills.get(_OTHER_NAME.get(name, "")))
    if printed is None:
        hides = name in ("hide", "stealth")
        printed = who.creature.modifier(ability) - (4 * who.size if hides else 0)
    tally = Tally(name, printed, itemised)
    modifiers = modifiers_on(state, who)
    if modifiers:
        add_ability_shift(tally, state, who, ability)
        add_all(tally, [found for found in modifiers if found.stat in (name, skill, "skills")])
    return tally


def ability_bonus(state: State, who: Combatant, ability: str, itemised: bool) -> Tally:
    tally = Tally(ability, who.creature.modifier(ability), itemised)
    add_ability_shift(tally, state, who, ability)
    add_modifiers(tally, modifiers_on(state, who), "checks")
    return tally


def save_bonus(state: State, who: Combatant, kind: str, itemised: bool) -> Tally:
    ability = _SAVE_ABILITY[kind]
    tally = Tally(kind, who.creature.saves.get(kind, who.creature.modifier(ability)), itemised)
    if kind == "ref" and is_helpless(who):
        tally.add("helpless", -5 - who.creature.modifier(ability), CONDITIONS)
    else:
        add_ability_shift(tally, state, who, ability)
    add_modifiers(tally, modifiers_on(state, who), kind, "saves")
    return tally


def saves(table: Table, state: State, who: Combatant, kind: str, dc: int) -> bool:
    return bool(table.check(SAVE, who, save_bonus(state, who, kind, table.listening), table.dc(dc)))


def halves_taken(who: Combatant, kind: str, saved: bool) -> int:
    """How many halves of the damage get through a save for half, evasion included."""
    if kind == "ref" and not is_helpless(who):
        if has_trait(who, "improved evasion"):
            return 0 if saved else 1
        if saved and has_trait(who, "evasion"):
            return 0
    return 1 if saved else 2
