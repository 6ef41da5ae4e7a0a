"""A creature's spells, for its summary and its sheet."""

from collections.abc import Iterator
from typing import Any

from tussle.model.creature import Creature
from tussle.model.effects import ANY_PREPARED, AT_WILL, CONSTANT, Spell
from tussle.readers.effects.spells import is_left_to_the_table, printed_dc
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill, term

_FREQUENCIES = {AT_WILL: N_("at will"), CONSTANT: N_("constant")}


def spell_summaries(creature: Creature) -> list[dict[str, Any]]:
    """`uses` is null where there is no limit. Spells with the same `slots` share their uses."""
    return [
        {
            "name": spell.name,
            "level": spell.level,
            "dc": printed_dc(spell) or None,
            "uses": None if spell.frequency else spell.uses,
            "automated": spell.effect is not None,
            "frequency": spell.frequency or None,
            "slots": spell.slots or None,
            "caster_level": spell.caster_level or creature.caster_level or creature.hit_dice,
            "spell_like": spell.spell_like,
        }
        for spell in creature.spells
    ]


def unplayed_lists(creature: Creature) -> list[str]:
    """One entry for its spells, and one for its spell-like abilities, where any is unplayed."""
    left = filter(is_left_to_the_table, creature.spells)
    return sorted({"spell-like abilities" if spell.spell_like else "spells" for spell in left})


def spell_lines(creature: Creature) -> Iterator[str]:
    """A line for each level and each frequency. A star marks what the game master plays."""
    lines: dict[str, list[str]] = {}
    for spell in sorted(creature.spells, key=_place):
        lines.setdefault(spell_heading(spell), []).append(_entry(spell))
    for heading, entries in lines.items():
        yield f"{heading}: {', '.join(entries)}"
    if unplayed_lists(creature):
        yield _("* The casting is refereed, and you say what it does.")


def _place(spell: Spell) -> tuple[bool, bool, int]:
    return spell.spell_like, spell.slots == ANY_PREPARED, -spell.level


def spell_heading(spell: Spell) -> str:
    if spell.slots == ANY_PREPARED:
        return _("in place of a prepared spell")
    often = _(_FREQUENCIES[spell.frequency]) if spell.frequency else ""
    if spell.spell_like:
        return often or fill(N_("{count}/day"), {"count": spell.uses})
    level = fill(N_("level {level}"), {"level": spell.level})
    shared = fill(N_("{count}/day"), {"count": spell.uses}) if spell.slots else often
    return f"{level} ({shared})" if shared else level


def _entry(spell: Spell) -> str:
    text = term(spell.name) + "*" * is_left_to_the_table(spell)
    if spell.uses != 1 and not (spell.slots or spell.spell_like or spell.frequency):
        text += f" ×{spell.uses}"
    dc = printed_dc(spell)
    return fill(N_("{spell} (DC {dc})"), {"spell": text, "dc": dc}) if dc else text
