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
    r"once (?:per|an?) (?:day|hour)|1/day": 1,
    r"twice (?:per|a) day|2/day": 2,
    r"three times (?:per|a) day|3/day": 3,
    r"continu(?:ous|ally)|always surrounds|constant": CONSTANT,
}
_LIKE: Final = re.compile(r"works just like an? ([a-z ]{1,50}) spell")
_AS_THE_SPELL: Final = re.compile(r"\b(?:as|like|to|with|of) [a-z ]{1,40} spell\b|caster|\bcl \d")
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
        elif not reminder.text and _is_listed(reminder.name, spells):
            continue
        elif own := _under_its_own_title(reminder, creature):
            spells += [each for each in own if not _is_listed(each.name, spells)]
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


def _is_listed(name: str, spells: list[Spell]) -> bool:
    return any(spell.name == (bundled_name(name) or name) for spell in spells)


def _under_its_own_title(reminder: Reminder, creature: Creature) -> list[Spell]:
    """Where its text says that it is the spell, or ranks it as a spell of some level."""
    name, text = reminder.name, reminder.text.lower()
    senses = [f"detect {each}" for each in name.removeprefix("detect ").split("/")]
    if name.startswith("detect ") and not any(map(matters_in_a_fight, senses)):
        dc = re.search(r"\bdc (\d{1,2})", text)
        sense = Spell(name, 0, components="", frequency=AT_WILL, spell_like=True)
        return [replace(sense, name=each, dc=int(dc[1]) if dc else 0) for each in senses]
    uses = next((count for words, count in _OFTEN.items() if re.search(words, text)), None)
    rank = re.search(r"equivalent (?:of|to) an? (\d)\w\w-level spell", text)
    if rank and uses and (like := _LIKE.search(text)):
        names = like[1].split(" or ")
        if all(map(bundled_name, names)):
            spells, own = [_innate(n, uses, text, creature) for n in names], "only on the" in text
            return [replace(s, slots=name, casting_time="standard", personal=own) for s in spells]
    if not bundled_name(name):
        return [_ranked(name, int(rank[1]), uses)] if rank and uses else []
    said = _AS_THE_SPELL.search(text) or (uses and name in text)
    if (
        name == "rage"
        or "together" in text
        or not said
        or (uses is None and re.search(r"\bper\b|/day|every", text))
    ):
        return []
    spell = _innate(name, uses or AT_WILL, text, creature)
    if spell.effect is None:
        return [replace(spell, casting_time="swift") if _is_quick(text, uses) else spell]
    return (
        []
        if re.search(
            r"except(?! that [a-z ]+ only itself)|free action|move action|swift|does not", text
        )
        else [spell]
    )


def _is_quick(text: str, uses: int | str | None) -> bool:
    """No spell is cast as a free action, and a swift one comes nearest."""
    return uses != CONSTANT and "free action" in text


def _innate(name: str, uses: int | str, text: str, creature: Creature) -> Spell:
    level = re.search(r"caster level (\d{1,2})|\bcl (\d{1,2})", text)
    dc = re.search(r"\bdc (\d{1,2})", text)
    table = {"name": name, "uses": uses, "spell-like": True} | ({"dc": int(dc[1])} if dc else {})
    table["caster-level"] = int(level[1] or level[2]) if level else min(100, creature.hit_dice)
    return build_spell(table, Caster(creature.caster_level, creature.rules, creature.abilities))


def _ranked(name: str, level: int, uses: int | str) -> Spell:
    spell = Spell(name, level, components="", range=ANYONE_IN_SIGHT, spell_like=True)
    return replace(spell, uses=uses) if isinstance(uses, int) else replace(spell, frequency=uses)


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
