"""What stays a reminder once a block's spell lists have been read."""

import re
from dataclasses import replace
from typing import Final

from tussle.model.creature import Creature, Reminder
from tussle.model.effects import AT_WILL, CONSTANT, Spell
from tussle.readers.blocks.spell_lists import ANYONE_IN_SIGHT
from tussle.readers.effects.spell_files import bundled_name, matters_in_a_fight
from tussle.readers.effects.spells import Caster, build_spell, is_left_to_the_table

SPELLS: Final = "spells"
SPELL_LIKE: Final = "spell-like abilities"

_SUMMONS: Final = re.compile(r"summon (?:mephit|demon|devil|djinni|baatezu|tanar.ri)s?")
_OFTEN: Final[dict[str, int | str]] = {
    r"at will": AT_WILL,
    r"once (?:per|a) day|1/day": 1,
    r"twice (?:per|a) day|2/day": 2,
    r"three times (?:per|a) day|3/day": 3,
    r"continuous|always surrounds|constant": CONSTANT,
}
_TIMES: Final = {"twice": 2, "three times": 3}


def with_spell_reminders(creature: Creature) -> Creature:
    """A list keeps its reminder while a spell of it is unplayed, or none of it could be read.

    A spell that has a title of its own, as a fiend's summoning has, joins the spell-like abilities.
    """
    spells = [*creature.spells]
    texts: dict[str, list[str]] = {}
    others = []
    for reminder in creature.reminders:
        if _SUMMONS.fullmatch(reminder.name):
            spells.append(_summoning(reminder))
            texts.setdefault(SPELL_LIKE, []).append(reminder.text)
        elif own_spell := _under_its_own_title(reminder, creature):
            spells += [own_spell] * all(spell.name != own_spell.name for spell in spells)
            texts.setdefault(SPELL_LIKE, []).append(reminder.text)
        elif reminder.name == "psionics" and any(spell.spell_like for spell in spells):
            texts.setdefault(SPELL_LIKE, []).append(reminder.text)
        elif reminder.name in (SPELLS, SPELL_LIKE):
            texts.setdefault(reminder.name, []).append(reminder.text)
        else:
            others.append(reminder)
    lists = []
    for name, parts in texts.items():
        own = [spell for spell in spells if spell.spell_like == (name == SPELL_LIKE)]
        printed = any(reminder.name == name for reminder in creature.reminders)
        read = any(spell.spell_like == (name == SPELL_LIKE) for spell in creature.spells)
        if (printed and not read) or any(map(is_left_to_the_table, own)):
            lists.append(Reminder(name, "turn", " ".join(dict.fromkeys(parts)).strip()))
    return replace(creature, spells=tuple(spells), reminders=(*lists, *others))


def _under_its_own_title(reminder: Reminder, creature: Creature) -> Spell | None:
    """Where its text says that it is the spell, and how often it can be used."""
    name, text = reminder.name, reminder.text.lower()
    if name.startswith("detect ") and not matters_in_a_fight(name) and "dc" not in text:
        return Spell(name, 0, components="", frequency=AT_WILL, spell_like=True)
    uses = next((count for words, count in _OFTEN.items() if re.search(words, text)), None)
    if not (bundled_name(name) and uses and re.search(r"\bspell\b|caster level", text)):
        return None
    level, dc = re.search(r"caster level (\d{1,2})", text), re.search(r"\bdc (\d{1,2})", text)
    table = {"name": name, "uses": uses, "spell-like": True} | ({"dc": int(dc[1])} if dc else {})
    table["caster-level"] = int(level[1]) if level else min(100, creature.hit_dice)
    spell = build_spell(table, Caster(creature.caster_level, creature.rules, creature.abilities))
    changed = re.search(r"except|free action|move action|swift|does not", text)
    return None if name == "rage" or (changed and spell.effect) else spell


def _summoning(reminder: Reminder) -> Spell:
    text = reminder.text.lower()
    level = re.search(r"equivalent of an? (\d)\w\w-level", text)
    return Spell(
        reminder.name,
        int(level[1]) if level else 0,
        components="",
        range=ANYONE_IN_SIGHT,
        uses=next((count for word, count in _TIMES.items() if text.startswith(word)), 1),
        spell_like=True,
    )
