"""Keeps what the engine does not automate, with the moment at which the table should hear of it."""

import re
from typing import Final

from tussle.model.creature import Creature, Reminder
from tussle.readers.blocks.qualities import Ability
from tussle.readers.blocks.sheet import Sheet

MAX_TEXT: Final = 1_500

_PASSIVE: Final = r"^(?:immun|resist|vulnerab|detect|[+-]\d)| (?:traits|use|empathy|weakness)$"
_BY_NAME: Final = {
    "death": r"death throes?|rejuvenation|self-resurrection|final |death burst",
    "struck": r"^heat$|^split|barbed defense|^barbs|amorphous|half damage|weapon damage"
    r"|displacement"
    r"|rock catching|fortification|corrosive|^blur|fire shield"
    r"|immunity to magic|protective slime",
    "start": _PASSIVE + r"|\baura\b|(?:hold|no|water) breath|frightful presence|stench",
    "turn": r"gaze|breath|spell|^summon|trample|^web|rage$|rock throwing|charge$|engulf|^crush",
    "hit": r"poison|venom|disease|fever|paraly|drain$|^burn$|^bleed|^stun|^curse"
    r"|\brot$|^pu(?:sh|ll)$"
    r"|^(?:strength|\w+ity|constitution|wisdom) damage|wound|^smite",
    "grapple": r"grab|grappl|constrict|^rake|swallow|strangle|smother|gnaw|death roll|^impale",
}
_BY_PROSE: Final = {
    "death": r"when (?:it is |an? [\w ]{1,30} is )?(?:killed|slain|destroyed)"
    r"|when [\w ]{1,30} dies",
    "grapple": r"grappl|grabbed|\bpins?\b",
    "struck": r"(?:that|who) (?:strikes?|hits?|touch(?:es)?) (?:an?|the|it)\b"
    r"|(?:is|when) (?:struck|hit)\b(?! by)",
    "hit": r"\bhits?\b(?! (?:points?|dice|die))|struck by|\binjury\b"
    r"|successful [\w ]{1,20} attack",
}


def moment(ability: Ability, prose: str, on_hit: bool) -> str:
    if ability.when:
        return ability.when
    if on_hit or ability.name.startswith("rend: "):
        return "hit"
    if ability.name.endswith(": side effects"):
        return "grapple"
    for text, table in ((ability.name, _BY_NAME), (prose[:300].lower(), _BY_PROSE)):
        for when, pattern in table.items():
            if re.search(pattern, text):
                return when
    return "turn" if ability.offensive else "start"


def reminders_for(creature: Creature, sheet: Sheet, left: list[Ability]) -> tuple[Reminder, ...]:
    """One reminder for each ability that was `left`, each rider of a hit and each spell list."""
    swings = (*creature.attacks, *(swing for each in creature.routines for swing in each))
    riders = dict.fromkeys(rider for swing in swings for rider in swing.riders)
    on_hit = {*riders, *map(_subject, riders)}
    spells = [
        Ability(name, sheet.fields[key], offensive=True)
        for key, name in (("spells", "spells"), ("spell_like", "spell-like abilities"))
        if sheet.fields.get(key)
    ]
    reminders: dict[str, Reminder] = {}
    for ability in (*spells, *left, *map(Ability, riders)):
        if ability.name not in reminders:
            prose = sheet.prose(ability.name, _subject(ability.name))
            text = f"{ability.detail} {prose}".strip()
            if len(text) > MAX_TEXT:
                text = text[:MAX_TEXT].rpartition(" ")[0] + "…"
            when = moment(ability, prose, ability.name in on_hit)
            reminders[ability.name] = Reminder(ability.name, when, text)
    return tuple(reminders.values())


def _subject(name: str) -> str:
    """The title under which the prose has "1d4 wisdom drain" or "fire aura"."""
    return re.sub(r"^\d[\dd+-]* | (?:aura|weakness)$", "", name)
