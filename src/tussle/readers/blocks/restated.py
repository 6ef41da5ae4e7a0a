"""Tells the abilities whose text only explains figures that the block has printed already."""

import re
from dataclasses import replace
from typing import Final

from tussle.model.attacks import NO_INCREMENTS, Attack
from tussle.model.creature import Creature
from tussle.readers.blocks.mention import Mention
from tussle.readers.blocks.offence import change_attacks, limbs_in
from tussle.readers.blocks.phrases import ENERGY, energy_named
from tussle.rules.d20.harm.damage import UNREDUCED

_QUALITIES: Final = r"magic|good|evil|lawful|chaotic|cold iron|silver|adamantine"
_COUNTED: Final = re.compile(
    r"\((?:included in the statistics block|the statistics block already reflects these \w+)\)"
)
# A text with any of these does more than explain.
_MORE: Final = re.compile(
    r"\bdc\b|\bsave\b|grappl|striking|strikes? (?:it|an?)\b|immune|increases|penalty|\bif (?!its)"
    r"|\bround\b|instead"
)

# What a dragon's block leaves to its family's entry.
_BY_FAMILY: Final = {"razor sharp": {"slashing"}, "ghost bane": {"ghost touch"}}


def restated(said: Mention) -> Creature | None:
    """The creature, with any quality that the text gives its attacks. None where it does more."""
    creature, text = said.creature, said.text
    if _COUNTED.search(f"{text})") and not re.search(r"\bdc\b", text):
        return creature
    if said.title == "flight" and "fly" in creature.other_speeds and ("resume" in text or not text):
        return creature
    if said.title == "spider climb" and not said.dc:
        return replace(creature, other_speeds={"climb": 20} | creature.other_speeds)
    if said.title == "heat" and not said.prose and "fire" in _energies_of(creature):
        return creature
    if said.title == "immunities" and (found := _immunities(text)):
        return replace(creature, immunities=creature.immunities | found)
    if not text and said.title in _BY_FAMILY:
        return _with_qualities(creature, [a.name for a in creature.attacks], _BY_FAMILY[said.title])
    if said.title == "superheated" and not text and "fire" in _energies_of(creature):
        return creature
    if not said.dc and _is_in_the_figures(said):
        return creature
    if said.title == "poison use" and _is_played_poison(said):
        return creature
    shot = next((a for a in creature.attacks if a.range and said.title.startswith(a.name)), None)
    if shot is not None and re.search(f"(?:range of|up to) {shot.range} ft", text) and not said.dc:
        if "increment" not in text.replace("no range increment", ""):
            creature = _with_qualities(creature, [shot.name], {NO_INCREMENTS})
        if "overcomes damage reduction of any type" in text:
            return _with_qualities(creature, [shot.name], {UNREDUCED})
        return None if re.search(r"\bonly\b|damage", text) else creature
    if not text or _MORE.search(text):
        return None
    if re.search(r"(?:treated|counts?) as .* damage reduction$", text) and ". " not in text:
        qualities = set(re.findall(_QUALITIES, text))
        limbs = limbs_in(text, creature) or [a.name for a in creature.attacks if not a.range]
        return _with_qualities(creature, limbs, qualities) if qualities else None
    if re.search(r"times its strength modifier|threatens a critical hit on", text):
        return creature if limbs_in(f"{said.title} {text}", creature) else None
    return creature if _explains_energy(said) else None


def _is_in_the_figures(said: Mention) -> bool:
    """One sentence, on a bonus that the block prints."""
    creature, text = said.creature, said.text
    if ". " in text:
        return False
    if re.search(r"functions? as \w+ armor|grant it a \+\d+ armor bonus", text):
        return any(part.type == "armor" for part in creature.ac_parts)
    if manoeuvre := said.find(r"racial bonus on combat maneuver checks to (\w+)"):
        return manoeuvre in creature.cmb_for
    if "bonus to its cmd to avoid" in text:
        return any(manoeuvre in text for manoeuvre in creature.cmd_against)
    return bool(re.search(r"deals swarm damage one step higher|do so as a primary attack$", text))


def _is_played_poison(said: Mention) -> bool:
    saves = [f.effect.save for f in said.creature.features if f.kind == "poison" and f.effect]
    return any(save is not None and save.dc == said.dc for save in saves)


def _immunities(text: str) -> set[str]:
    """Of a creature without eyes."""
    sightless = re.fullmatch(r".* immune to gaze attacks, visual effects, illusions, [^.]*", text)
    return {"gaze", "visual", "illusion", "blindness"} if sightless else set()


def _energies_of(creature: Creature) -> set[str]:
    return {part.energy for attack in creature.attacks for part in attack.extra}


def _explains_energy(said: Mention) -> bool:
    """As in "its bite deals an extra 1d6 points of fire damage", where the bite has that."""
    dealt = _energies_of(said.creature)
    told = re.search(rf"deals? [\w ]{{0,40}}?\b({ENERGY}) d ?a ?m ?a ?g ?e", said.text)
    if told:
        return energy_named(told[1]) in dealt
    return said.title in dealt and (not said.prose or "does not harm" in said.text)


def _with_qualities(creature: Creature, limbs: list[str], qualities: set[str]) -> Creature:
    def change(attack: Attack) -> Attack:
        if attack.name not in limbs:
            return attack
        return replace(attack, qualities=attack.qualities | qualities)

    return change_attacks(creature, change)
