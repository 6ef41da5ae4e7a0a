"""Gives a creature the abilities that are known by the book's rules, or only by their shape."""

import re
from dataclasses import replace
from functools import partial
from typing import Final

from tussle.model.attacks import NO_INCREMENTS, Attack, Damage
from tussle.model.creature import Creature
from tussle.model.features import ON_ACTION, ON_DEATH, ON_HIT, WHEN_TOUCHED, Feature
from tussle.model.messages import InputError
from tussle.readers.blocks.ability_prose import Reading
from tussle.readers.blocks.afflictions import read_affliction
from tussle.readers.blocks.features import built, swings_of
from tussle.readers.blocks.knacks import read_knack
from tussle.readers.blocks.mention import Mention
from tussle.readers.blocks.offence import change_attacks, limbs_in
from tussle.readers.blocks.qualities import Ability, named
from tussle.readers.blocks.restated import restated
from tussle.readers.blocks.save_bonuses import read_save_note, read_save_prose
from tussle.readers.blocks.shapes import read_shape
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.blocks.titles import entry_titled
from tussle.readers.blocks.universal import READERS

_MOMENTS: Final = {ON_HIT: "hit", WHEN_TOUCHED: "struck", ON_DEATH: "death", ON_ACTION: "turn"}
_NO_SHAPE: Final = re.compile(
    r"(?:spell|summon|psionic|channel).*|.*(?:: side effects| weakness|vulnerab.*|susceptib.*)"
)
# A note on a greater creature in the same table.
_ANOTHERS: Final = re.compile(r"The save DC against this ([a-z ]+)'s")
_ODD_PROSE: Final = {
    "fear aura": "fear",
    "elven traits": "elf traits",
    "despair aura": "despair",
    "madness aura": "aura of madness",
}


def with_monster_abilities(
    creature: Creature, sheet: Sheet, abilities: list[Ability]
) -> tuple[Creature, list[Ability]]:
    """Play what is understood, and return the abilities that are left."""
    riders = dict.fromkeys(rider for swing in swings_of(creature) for rider in swing.riders)
    mentions: dict[str, list[Ability]] = {}
    for each in (*abilities, *map(_from_rider, riders)):
        mentions.setdefault(each.name, []).append(each)
    for title, listed in mentions.items():
        limbs = [swing.name for swing in swings_of(creature) if _without(title, swing) != swing]
        details = list(dict.fromkeys(each.detail for each in listed if each.detail))
        prose = sheet.prose(title) or sheet.prose(_ODD_PROSE.get(title, title))
        if (whose := _ANOTHERS.match(prose)) and whose[1] not in creature.name.lower():
            prose = [each.text for each in sheet.passages if each.title == title][-1]
        if not prose and title.endswith(" aura") and title.removesuffix(" aura") not in mentions:
            prose = sheet.prose(title.removesuffix(" aura"))
        if title == "poison use" and re.search("carr[yi]|favor", prose) and not _poisons(creature):
            abilities = [*abilities, Ability("poisoned weapons", prose, when="hit")]
        if title == "jet" and (speed := re.search(r"\bjet (\d+ ft)", sheet["speed"])):
            details.append(f"({speed[1]})")
        said = Mention(creature, title, details, prose, list(dict.fromkeys(limbs)))
        readings = _read(said, sheet)
        features = _features(creature, title, readings)
        changed = _with(creature, features) if features else restated(said)
        if changed is None:
            continue
        creature = change_attacks(changed, partial(_without, title))
        abilities = [each for each in abilities if each not in listed]
        if any(reading.partial for reading in readings) and features:
            when = _MOMENTS.get(features[0].trigger, "start")
            text = " ".join([*details, prose]).strip()
            abilities.append(Ability(f"{title}: side effects", text, when=when))
    return _with_better_catching(creature, sheet), [*abilities, *_exceptions_to_immunity(sheet)]


def _exceptions_to_immunity(sheet: Sheet) -> list[Ability]:
    prose = sheet.prose("immunity to magic", "immune to magic", "magic immunity")
    more = re.search(r"(?i)in addition|except", prose)
    return [Ability("immunity to magic: side effects", prose, when="struck")] if more else []


def _poisons(creature: Creature) -> bool:
    """Whether its poison is played, or stands on an attack and so has a reminder."""
    on_attack = any("poison" in swing.riders for swing in swings_of(creature))
    return on_attack or any(feature.kind == "poison" for feature in creature.features)


def _from_rider(rider: str) -> Ability:
    bleed = re.fullmatch(r"(\d[\dd+]*) bleed", rider)
    return Ability("bleed", bleed[1]) if bleed else named(rider)


def _without(title: str, attack: Attack) -> Attack:
    kept = tuple(rider for rider in attack.riders if _from_rider(rider).name != title)
    return attack if kept == attack.riders else replace(attack, riders=kept)


def _read(said: Mention, sheet: Sheet) -> list[Reading]:
    title, creature = said.title, said.creature
    if knack := read_knack(said):
        return knack
    if title.startswith("+"):
        return read_save_note(creature, " ".join([title, *said.details]), sheet["saves"])
    if title.endswith(" traits") or title.startswith("resistance to") or title == "sweat":
        return read_save_prose(title, said.prose or sheet.prose(_ODD_PROSE.get(title, title)))
    if _NO_SHAPE.fullmatch(title) or entry_titled(title):
        return []
    for titles, read in READERS.items():
        if re.fullmatch(titles, title):
            return read(said) or _affliction(said)
    shaped = read_shape(creature, title, said.details, said.prose, said.limbs)
    return _affliction(said) if shaped is None else [shaped]


def _affliction(said: Mention) -> list[Reading]:
    """A poison or a disease under a title of its own, with Pathfinder's line of figures."""
    *before, line = re.split(r"(?=\b(?:injury|contact); save)", said.text)
    reading = read_affliction(line) if before and not re.search(r"\bdc \d", before[0]) else None
    if reading is None:
        return []
    kind = next((word for word in ("disease", "poison") if word in f"{said.title} {before}"), "")
    if re.search(r"strikes? [a-z ]{1,30} with an unarmed \w+ or natural", before[0]):
        reading.table["trigger"] = WHEN_TOUCHED
    elif limbs := said.limbs or limbs_in(before[0].rpartition(". ")[2], said.creature):
        reading.table["limbs"] = limbs
    else:
        return []
    reading.table["kind"] = kind
    return [reading] if kind else []


def _features(creature: Creature, title: str, readings: list[Reading]) -> list[Feature]:
    """All of them, or none."""
    features = []
    for reading in readings:
        name = reading.table.get("name", title)
        if any(own.name == name for own in creature.features):
            name = title
        reading.table = {"kind": ""} | reading.table | {"name": name}
        try:
            feature = built(reading, creature.rules)
        except InputError:  # figures are lacking or out of range, so it stays a reminder
            return []
        if feature is None:
            return []
        features.append(feature)
    return features


def _with(creature: Creature, features: list[Feature]) -> Creature:
    for feature in features:
        if feature.kind == "special breath" and feature.name == "breath weapon":
            creature = replace(creature, breath=None)
        if feature.kind == "volley" and feature.uses:  # a full attack would get round its store
            shots = (r[:1] if r[0].name in feature.limbs else r for r in creature.routines if r)
            creature = replace(creature, routines=tuple(shots))
            creature = change_attacks(creature, partial(_no_farther, feature.limbs))
        if feature.kind == "burn" and feature.effect is not None:
            creature = change_attacks(creature, partial(_with_fire, feature.effect.damage[0]))
    return replace(creature, features=(*creature.features, *features))


def _no_farther(limbs: tuple[str, ...], attack: Attack) -> Attack:
    fixed = attack.qualities | {NO_INCREMENTS}
    return replace(attack, qualities=fixed) if attack.name in limbs else attack


def _with_fire(fire: Damage, attack: Attack) -> Attack:
    """An attack "plus burn" deals the fire at once, as well as later."""
    has_it = any(part.energy == fire.energy for part in attack.extra)
    burns = "burn" in attack.riders and not has_it
    return replace(attack, extra=(*attack.extra, fire)) if burns else attack


def _with_better_catching(creature: Creature, sheet: Sheet) -> Creature:
    better = "improved rock catching" in creature.traits or "+4" in sheet.prose("rock catching")
    if not better:
        return creature
    return replace(
        creature, traits=creature.traits - {"rock catching"} | {"improved rock catching"}
    )
