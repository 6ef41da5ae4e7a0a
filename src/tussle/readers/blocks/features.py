"""Gives a creature the features that the registry's entries say how to read."""

import re
from dataclasses import replace
from functools import partial
from typing import Final

from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.model.effects import FULL_ABILITIES, Effect
from tussle.model.features import ON_HIT, WHEN_NEAR, Feature
from tussle.model.messages import InputError
from tussle.model.sizes import SIZE_NAMES, parse_size
from tussle.readers.blocks.ability_prose import Reading
from tussle.readers.blocks.afflictions import line_for_size, read_affliction
from tussle.readers.blocks.offence import change_attacks, limbs_in
from tussle.readers.blocks.outcomes import AMOUNT
from tussle.readers.blocks.phrases import ABILITY_WORD
from tussle.readers.blocks.qualities import Ability, named
from tussle.readers.blocks.shapes import read_figures_in
from tussle.readers.blocks.sheet import BY_SIZE, Sheet
from tussle.readers.blocks.titles import entry_titled
from tussle.readers.effects.features import build_feature
from tussle.readers.effects.schema import FeatureTable
from tussle.readers.validation import validate
from tussle.rules.d20.registry import FeatureEntry, entry_for

_LOSS: Final = re.compile(
    rf"(?:({AMOUNT})(?: points? of)? )?({ABILITY_WORD})(?: damage|( drain))?(?: (\(.*))?"
)
_UNTIL_UNDONE: Final = frozenset(["petrified", "prone", "fatigued", "exhausted"])


def with_features(
    creature: Creature, sheet: Sheet, abilities: list[Ability]
) -> tuple[Creature, list[Ability]]:
    """Play what is understood, and return the abilities that are left."""
    riders = dict.fromkeys(rider for swing in swings_of(creature) for rider in swing.riders)
    mentions: dict[str, list[Ability]] = {}
    for each in (*abilities, *map(_from_rider, riders)):
        mentions.setdefault(_title(each.name), []).append(each)
    for title in mentions:
        entry = entry_titled(title)
        if entry is None or creature.rules not in entry.editions or entry.is_plain():
            continue
        # A rider may have one title and the prose another: "paralysis", "paralyzing touch".
        titles = [each for each in mentions if _is_same(each, title, entry)]
        if titles[0] != title:
            continue
        listed = [each for other in titles for each in mentions[other]]
        details = list(dict.fromkeys(each.detail for each in listed if each.detail))
        prose = _prose(sheet, titles, entry, creature)
        try:
            found = _read(creature, sheet, entry, titles, details, prose)
        except InputError:  # figures are lacking or out of range, so it stays a reminder
            continue
        if found is None:
            continue
        feature, partly = found
        creature = change_attacks(creature, partial(_without_riders, titles))
        creature = replace(creature, features=(*creature.features, feature))
        abilities = [each for each in abilities if each not in listed]
        if partly:
            when = {ON_HIT: "hit", WHEN_NEAR: "start"}.get(feature.trigger, "turn")
            text = " ".join([*details, prose]).strip()
            abilities.append(Ability(f"{feature.name}: side effects", text, when=when))
    return creature, abilities


def swings_of(creature: Creature) -> list[Attack]:
    return [*creature.attacks, *(swing for routine in creature.routines for swing in routine)]


def _title(name: str) -> str:
    """One spelling for "con drain" and "constitution drain", or "stench" and "stench aura"."""
    if (loss := _LOSS.fullmatch(name)) and name != loss[2]:
        score = next(each for each in FULL_ABILITIES if each.startswith(loss[2]))
        return f"{score} {'drain' if loss[3] else 'damage'}"
    return name if entry_titled(name) else name.removesuffix(" aura")


def _is_same(one: str, other: str, entry: FeatureEntry) -> bool:
    """A drain of Strength and a drain of Wisdom share an entry, but are two abilities."""
    two_scores = _LOSS.fullmatch(one) and _LOSS.fullmatch(other)
    return one == other or (entry_titled(one) is entry and not two_scores)


def _from_rider(rider: str) -> Ability:
    if (loss := _LOSS.fullmatch(rider)) and loss[1]:
        return Ability(_title(rider), rider)
    return named(rider)


def _without_riders(titles: list[str], attack: Attack) -> Attack:
    kept = (rider for rider in attack.riders if _title(_from_rider(rider).name) not in titles)
    return replace(attack, riders=tuple(kept))


def _prose(sheet: Sheet, titles: list[str], entry: FeatureEntry, creature: Creature) -> str:
    fitting = [
        passage.title
        for passage in sheet.passages
        if any(_is_same(_title(passage.title), title, entry) for title in titles)
    ]
    # "Foul stench" may say how this creature's stench differs.
    akin = [each.title for each in sheet.passages if each.title.endswith(f" {titles[0]}")]
    prose = sheet.prose(*fitting) or sheet.prose(*akin)
    if not prose and entry.kind == "poison":  # "Drow Poison—injury; save…" ends "Poison Use"
        prose = sheet.prose("poison use").partition(" Poison—")[2]
    if "table" in prose or "as follows" in prose:
        size = next(name for name in SIZE_NAMES if parse_size(name) == creature.size)
        return line_for_size(prose, sheet.prose(BY_SIZE), size) or prose
    return prose


def _read(
    creature: Creature,
    sheet: Sheet,
    entry: FeatureEntry,
    titles: list[str],
    details: list[str],
    prose: str,
) -> tuple[Feature, bool] | None:
    """The feature, and whether the text says more than it plays."""
    reading: Reading | None
    if entry.data["read"].get("layout") == "affliction":
        reading = read_affliction(". ".join([*(each.strip("()") for each in details), prose]))
    else:
        reading = read_figures_in(creature, details, prose)
    if reading is None or (not prose and _is_told_elsewhere(titles[0], sheet, creature)):
        return None
    # The template's rule, which a lich's block does not repeat.
    reading.for_good |= not prose and "lich" in creature.name.lower() and entry.kind == "paralysis"
    taken = any(feature.name == entry.kind for feature in creature.features)
    table = reading.table | {"name": titles[0] if taken else entry.kind, "kind": entry.kind}
    if entry.keys(creature.rules).get("trigger") == ON_HIT:
        marked = [a.name for a in swings_of(creature) if _without_riders(titles, a) != a]
        told = limbs_in(reading.hitting.replace("bitten", "bite"), creature)
        table["limbs"] = list(dict.fromkeys(marked or told))
        if not table["limbs"] and not re.search(r"melee (?:or \w+ )?attack", reading.hitting):
            return None
    reading.table = table
    feature = built(reading, creature.rules)
    return None if feature is None else (feature, reading.partial)


def built(reading: Reading, rules: str) -> Feature | None:
    """None for one whose conditions would never end, though the text does not say so."""
    table, entry = reading.table, entry_for(reading.table.get("kind", ""), rules)
    if "slays" in reading.tags:  # that may be all that it does
        usual = [] if entry is None else entry.keys(rules).get("effect", {}).get("tags", [])
        table = table | {"effect": table.get("effect", {}) | {"tags": [*usual, "slays"]}}
    feature = build_feature(validate(FeatureTable, table).given(), rules)
    effect = feature.effect
    if effect is None:
        return feature
    if not reading.for_good and (_lacks_an_end(effect) or _lacks_an_end(effect.then)):
        return None
    effect = replace(effect, tags=effect.tags | reading.tags, spares=effect.spares | reading.spares)
    return replace(feature, effect=effect)


def _is_told_elsewhere(title: str, sheet: Sheet, creature: Creature) -> bool:
    """Whether an ability under another title may give the save against a bare "1d4 Con"."""
    if not _LOSS.fullmatch(title):
        return False
    limbs = {a.name for a in swings_of(creature) if _without_riders([title], a) != a}
    if any(f" {limb}" in sheet["special"] for limb in limbs):  # "withering bite"
        return True
    loss = re.compile(rf"\b{title[:3]}(?:{title.split()[0][3:]})? (?:damage|drain)")
    texts = (passage.text.lower() for passage in sheet.passages if passage.title != "poison")
    return any(loss.search(text) for text in texts)


def _lacks_an_end(effect: Effect | None) -> bool:
    if effect is None or effect.rounds or effect.duration or effect.save_ends:
        return False
    return not _UNTIL_UNDONE.issuperset(effect.conditions)
