"""What the odds of a sighting do not count."""

import re
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.creature import Creature
from tussle.model.encounter import Encounter
from tussle.model.situations import SITUATIONS, split_skill
from tussle.rules.d20.awareness.guises import own_guise
from tussle.rules.d20.awareness.hiding import hides_from
from tussle.rules.d20.awareness.natures import lurks_anywhere
from tussle.rules.d20.opening.sighting import is_rolled
from tussle.text.creature_names import shown_names
from tussle.text.creature_summary import not_automated
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill

_BEARS_ON_NOTICING: Final = re.compile(
    r"invisib|camoufl|transpar|blend|(?<!in)sight|sense|vision|\bsee (?!below|text)|hid(?:e|ing)"
    r"|stealth|elusive|deaf|\bblind\b|change shape|\bform\b|mimic|ethereal|dark|detect|scent"
    r"|^web$|glide|^spells$|^spell-like"
)
_SKILLS: Final = ("hide", "move silently", "stealth", "spot", "listen", "perception")


def unplayed_at_sighting(creature: Creature) -> list[str]:
    """Its abilities that may bear on noticing, and its totals for places that no scene has."""
    names = [name for name in not_automated(creature) if _BEARS_ON_NOTICING.search(name)]
    for name in creature.skills:
        skill, situations = split_skill(name)
        if skill in _SKILLS and situations and SITUATIONS.isdisjoint(situations):
            names.append(name)
    return names


def sighting_notes(encounter: Encounter, state: State) -> list[str]:
    """In the reader's language."""
    notes = []
    there = [each for each in state.combatants if each.present]
    if not is_rolled(state):
        notes.append(_("Nothing is rolled without a scene: all are aware, unless set otherwise."))
    for each in state.combatants:
        template = _note_on(state, each, there)
        if template:
            notes.append(fill(template, {"name": shown_names(state).get(each.name, each.name)}))
    if encounter.script or encounter.opening_dice or encounter.opening_choices:
        notes.append(_("The script, with its dice and choices, is not played."))
    return notes


def _note_on(state: State, who: Combatant, there: list[Combatant]) -> str:
    if not who.present:
        return N_("{name} arrives later, and is left out.")
    if not who.entry.hiding:
        could = own_guise(state, who) is not None
        return N_("{name} could hide in plain sight, but is not set as hiding.") if could else ""
    foes = [other for other in there if other.side != who.side]
    if lurks_anywhere(state, who) or any(hides_from(state, who, foe) for foe in foes):
        return ""
    return N_("{name} is set as hiding, but has no cover or concealment.")
