"""Skill checks, ability checks and saving throws."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice, Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.dice import Dice
from tussle.model.effects import Modifier
from tussle.rules.d20.body.conditions import CONDITIONS, is_helpless
from tussle.rules.d20.body.modifiers import add_ability_shift, add_all, add_modifiers, modifiers_on
from tussle.rules.d20.body.surroundings import add_conditional_bonus
from tussle.rules.d20.feature_rule import Grant, add_save_bonuses, handlers_of, is_granted
from tussle.rules.d20.hooks import edition

SAVES: Final = rule("core.saves")
SAVE: Final = Roll(SAVES, "save", naturals=True)
REROLL: Final = Choice(SAVES, "reroll-save", reaction=True)
REROLLS: Final = Note(SAVES, "rerolls-save", seen=Seen())

_REROLLS: Final[dict[str, Grant]] = {
    "fort": "rerolls-fort",
    "ref": "rerolls-ref",
    "will": "rerolls-will",
}
_SAVE_ABILITY: Final = {"fort": "con", "ref": "dex", "will": "wis"}
SKILL_ABILITY: Final = {
    "acrobatics": "dex",
    "athletics": "str",
    "bluff": "cha",
    "concentration": "con",
    "disguise": "cha",
    "escape artist": "dex",
    "heal": "wis",
    "hide": "dex",
    "intimidate": "cha",
    "listen": "wis",
    "move silently": "dex",
    "perception": "wis",
    "search": "int",
    "sense motive": "wis",
    "spot": "wis",
    "stealth": "dex",
    "tumble": "dex",
    "use rope": "dex",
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
    add_conditional_bonus(
        tally, state, who, name if name in skills else _printed_name(skills, name)
    )
    modifiers = modifiers_on(state, who)
    if modifiers:
        add_ability_shift(tally, state, who, ability)
        add_all(tally, [found for found in modifiers if found.stat in (name, skill, "skills")])
    return tally


def _printed_name(skills: dict[str, int], name: str) -> str:
    other = _OTHER_NAME.get(name, "")
    return other if other in skills else name


def ability_bonus(state: State, who: Combatant, ability: str, itemised: bool) -> Tally:
    tally = Tally(ability, who.creature.modifier(ability), itemised)
    add_ability_shift(tally, state, who, ability)
    add_modifiers(tally, modifiers_on(state, who), "checks")
    return tally


def save_bonus(
    state: State, who: Combatant, kind: str, itemised: bool, tags: frozenset[str] = NO_FLAGS
) -> Tally:
    ability = _SAVE_ABILITY[kind]
    tally = Tally(kind, who.creature.saves.get(kind, who.creature.modifier(ability)), itemised)
    if kind == "ref" and is_helpless(who):
        tally.add("helpless", -5 - who.creature.modifier(ability), CONDITIONS)
    else:
        add_ability_shift(tally, state, who, ability)
    stats = [kind, "saves", *[f"against-{tag}" for tag in tags]]
    modifiers = modifiers_on(state, who)
    if tags:
        modifiers = modifiers + _from_allies(state, who, tags)
    add_all(tally, [found for found in modifiers if found.stat in stats])
    add_save_bonuses(tally, who, tags)
    return tally


def _from_allies(state: State, who: Combatant, tags: frozenset[str]) -> list[Modifier]:
    aids = [
        handler.rule.aids_save(state, ally, who, tags)
        for ally in state.combatants
        if ally.side == who.side and ally is not who and ally.present
        for handler in handlers_of(ally).all
    ]
    return [aid for aid in aids if aid is not None]


def saves(
    table: Table,
    state: State,
    who: Combatant,
    kind: str,
    dc: int,
    tags: frozenset[str] = NO_FLAGS,
    resolve: int = 0,
) -> bool:
    """Roll a saving throw. `tags` are those of the effect that it is against.

    `resolve` is the bonus that the effect itself allows.
    """
    bonus = save_bonus(state, who, kind, table.listening, tags)
    if resolve:
        bonus.add("on its guard", resolve, SAVES)
    if table.check(SAVE, who, bonus, table.dc(dc)):
        return True
    return _rolls_again(table, who, kind) and bool(table.check(SAVE, who, bonus, table.dc(dc)))


def _rolls_again(table: Table, who: Combatant, kind: str) -> bool:
    """Spend the one second roll that a feat gives it at this kind of save."""
    if (
        not is_granted(who, _REROLLS[kind])
        or who.counter(_REROLLS[kind])
        or not table.agrees(REROLL, who)
    ):
        return False
    who.set_counter(_REROLLS[kind], 1)
    table.note(REROLLS, who)
    return True


def halves_taken(who: Combatant, kind: str, saved: bool) -> int:
    """How many halves of the damage get through a save for half."""
    own = [handler.rule.halves_taken(who, kind, saved) for handler in handlers_of(who).all]
    return min([1 if saved else 2, *own])


def rolled(table: Table, roll: Roll, who: Combatant, dice: Dice) -> int:
    """Roll the dice, unless they are a plain number."""
    return table.roll(roll, who, dice) if dice.count else dice.bonus
