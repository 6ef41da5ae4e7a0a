"""What stays a reminder once a block's spell lists have been read."""

import re
from dataclasses import replace
from typing import Final

from tussle.model.creature import Creature, Reminder
from tussle.model.effects import Spell
from tussle.readers.blocks.spell_lists import ANYONE_IN_SIGHT
from tussle.readers.effects.spells import is_left_to_the_table

SPELLS: Final = "spells"
SPELL_LIKE: Final = "spell-like abilities"

_SUMMONS: Final = re.compile(r"summon (?:mephit|demon|devil|djinni|baatezu|tanar.ri)s?")
_TIMES: Final = {"twice": 2, "three times": 3}


def with_spell_reminders(creature: Creature) -> Creature:
    """A list keeps its reminder while a spell of it is unplayed, or none of it could be read.

    A fiend's summoning, which 3.5 prints under a title of its own, joins the spell-like abilities.
    """
    spells = [*creature.spells]
    texts: dict[str, list[str]] = {}
    others = []
    for reminder in creature.reminders:
        if _SUMMONS.fullmatch(reminder.name):
            spells.append(_summoning(reminder))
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
        if not own or any(map(is_left_to_the_table, own)):
            lists.append(Reminder(name, "turn", " ".join(dict.fromkeys(parts)).strip()))
    return replace(creature, spells=tuple(spells), reminders=(*lists, *others))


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
