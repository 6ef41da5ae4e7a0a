"""The key of a request that is at fault, named as the page names its field."""

import re
from typing import Final

from tussle.model.effects import ABILITIES, SAVES
from tussle.text.language import N_, _
from tussle.text.phrasebook import term
from tussle.web.views.figures import TOTALS

_FIELDS: Final = {name.replace("_", "-"): label for name, label in TOTALS.items()} | {
    "alias": N_("Name for the players"),
    "amount": N_("Amount"),
    "arrives": N_("Arrives in round"),
    "at": N_("Map"),
    "attack": N_("Attack"),
    "attacker": N_("Strikes without warning"),
    "caster-level": N_("Caster level"),
    "conditions": N_("Conditions"),
    "count": N_("How many"),
    "cure": N_("Saves that cure"),
    "damage": N_("Damage"),
    "dc": N_("DC"),
    "distance": N_("Distance, ft"),
    "every": N_("Rounds between saves"),
    "features": N_("Features"),
    "feet": N_("Within, ft"),
    "full-attack": N_("Full attack"),
    "hazard": N_("Hazard"),
    "healing": N_("Healing"),
    "hp": N_("Hit points"),
    "initiative": N_("Initiative"),
    "level": N_("Spell level"),
    "light": N_("Light"),
    "limbs": N_("With the attack"),
    "modifier": N_("Extra bonus"),
    "modifiers": N_("Modifiers"),
    "name": N_("Name"),
    "negative-levels": N_("Negative levels"),
    "nonlethal": N_("Nonlethal"),
    "onset": N_("Onset, rounds"),
    "radius": N_("Radius, ft"),
    "recharge": N_("Rounds to recharge"),
    "reply": N_("Dice"),
    "rounds": N_("Rounds"),
    "save": N_("Saving throw"),
    "side": N_("A side of its own"),
    "skills": N_("Skills"),
    "temporary-hp": N_("Temporary"),
    "times": N_("Number of saves"),
    "title": N_("Title"),
    "total": N_("or the total"),
    "uses": N_("Uses between rests"),
}


def field_name(place: str) -> str:
    """By the innermost key that has a label. A score, a save and a skill go by their terms."""
    keys = re.sub(r"\[\d+]", "", place).replace("_", "-").split(".")
    if len(keys) > 1 and keys[-2] == "skills":
        return term(keys[-1].replace("-", " "))
    for key in reversed(keys):
        if key in _FIELDS:
            return _(_FIELDS[key])
        if key in (*ABILITIES, *SAVES):
            return term(key)
    return ""
