"""Reads rage, smite, channelling and the other features of classes, wherever they are printed."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Final

from tussle.model.creature import Creature
from tussle.model.messages import InputError
from tussle.readers.blocks.labels import TYPE
from tussle.readers.blocks.phrases import split_outside
from tussle.readers.blocks.qualities import Ability
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.effects.features import build_feature
from tussle.readers.effects.schema import FeatureTable
from tussle.readers.validation import validate
from tussle.rules.d20.body.conditions import CONDITION_MODIFIERS
from tussle.rules.d20.registry import entry_for

Keys = dict[str, Any]  # of a feature in a creature file

_TIMES: Final = {"once": 1, "twice": 2, "three times": 3, "four times": 4, "five times": 5}
_PEOPLES: Final = (
    "aquatic|dwarf|elf|giant|goblinoid|gnoll|gnome|halfling|human|orc|reptilian"
    "|air|chaotic|earth|evil|fire|good|lawful|native|water"
)
# The talents and powers that the printed figures have, or that no fight calls for.
_SETTLED: Final = re.compile(
    r"finesse rogue|weapon training|combat trick|quick disable|trap spotter|ledge walker"
    r"|fast stealth|(?:major|minor) magic|animal fury|scent|inspire competence.*"
)
_RAGE_GRADES: Final = {"greater": (6, 3), "mighty": (8, 4)}


@dataclass(frozen=True)
class _Mention:
    creature: Creature
    sheet: Sheet
    name: str
    text: str  # its figures in the list, and then its prose, in lower case

    def number(self, pattern: str) -> int:
        found = re.search(pattern, self.text)
        return int(next(filter(None, found.groups()))) if found else 0

    def uses(self) -> int:
        worded = re.search(rf"\b({'|'.join(_TIMES)}) (?:per|a) day", self.text)
        return self.number(r"(\d+)(?:/| times (?:per|a) )day") or (
            _TIMES[worded[1]] if worded else 0
        )

    def dice(self) -> str:
        found = re.search(r"\d+d\d+(?:\+\d+)?", self.text)
        return found[0] if found else ""

    def level(self, *classes: str) -> int:
        """In any of those classes; 0 where the block does not say."""
        names = "|".join(classes)
        told = f"{self.text} {self.sheet['class']} {self.sheet['type']} {self.sheet.name.lower()}"
        found = re.search(
            rf"(\d+)\w\w[- ]level (?:\w+ )?(?:{names})|\b(?:{names})(?: \([^()]*\)| of \w+)? (\d+)",
            told,
        )
        return int(found[1] or found[2]) if found else 0

    def charisma(self) -> int:
        return self.creature.modifier("cha")

    def extra(self, feat: str, uses: int) -> int:
        return uses * any(each.startswith(feat) for each in self.creature.feats)


def _modifiers(**amounts: int) -> Keys:
    return {"modifiers": [{"stat": stat, "amount": n} for stat, n in amounts.items()]}


def _rage(said: _Mention) -> list[Keys]:
    text, creature = said.text, said.creature
    rounds = said.number(r"(\d+) rounds")
    if "takes damage" in text or (said.name == "blood rage" and (not text or "universal" in text)):
        strength = said.number(r"\+(\d) (?:to )?(?:its )?str") or 2
        gains = _modifiers(
            str=strength, con=said.number(r"\+(\d) (?:to )?(?:its )?con") or strength, ac=-2
        )
        brief = "1 minute" in text or not text
        return (
            []
            if "detects" in text
            else [{"name": "blood rage", "amount": 10 * brief, "effect": gains}]
        )
    if "no ill effects" in text and "barbarian" in text:
        return [{"name": "frenzy", "uses": said.uses(), "amount": rounds}]
    if "frenzy" in said.name or said.name == "blood rage":
        return []
    if not (rounds or said.uses() or said.level("barbarian")):
        return []
    printed = any("rage" in f"{part.source} {part.type}" for part in creature.ac_parts)
    keys: Keys = {"name": "rage", "kind": "raging" if printed else "rage", "amount": rounds}
    if grade := _RAGE_GRADES.get(said.name.split()[0]):
        effect = _modifiers(str=grade[0], con=grade[0], will=grade[1], ac=-2)
        for each in effect["modifiers"][0 if creature.rules == "pf1" else 2 : 3]:
            each["type"] = "morale"
        keys["effect"] = effect
    return [keys]


def _smite(said: _Mention) -> list[Keys]:
    damage = said.number(r"\+(\d+) (?:to )?(?:damage|dmg)|(\d+) (?:extra )?points of")
    level = said.level("paladin", "blackguard", "antipaladin")
    usual = 1 + ((level - 1) // 3 if said.creature.rules == "pf1" else level // 5)
    uses = said.uses() or max(1, usual)
    keys: Keys = {"name": said.name, "uses": uses, "amount": damage or level}
    attack = said.number(r"\+(\d+) (?:to )?(?:attack|atk|bonus|charisma)")
    beast = re.search(r"(?<!half-)\b(?:celestial|fiendish)\b", said.creature.name.lower())
    if said.creature.rules == "3.5":
        if attack or not level:
            keys |= {
                "effect": _modifiers(attack=attack),
                "amount": damage or level or min(20, said.creature.hit_dice),
            }
    elif beast:
        keys["effect"] = _modifiers(attack=attack or max(0, said.charisma()))
    elif attack:
        keys["effect"] = _modifiers(attack=attack, ac=attack)
    return [keys]


def _favoured_enemies(said: _Mention) -> list[Keys]:
    listed = f"{said.name.partition('enem')[2].partition(' ')[2]} {said.text}"
    found = []
    for words, bonus in re.findall(
        r"([a-z][a-z \[\]()]*?) ?\+(\d+)", listed.partition(". ")[0][:200]
    )[:6]:
        words = re.sub(r"ves\b", "f", words)
        group = re.search(rf"\b({_PEOPLES})s?\b", words) or re.search(rf"\b({TYPE})s?\b", words)
        if group is None:
            return []
        found.append(
            {
                "name": f"favoured enemy ({group[1]})",
                "kind": "favoured enemy",
                "amount": int(bonus),
                "effect": {"only": [group[1]]},
            }
        )
    return found


def _lay_on_hands(said: _Mention) -> list[Keys]:
    level, creature = said.level("paladin"), said.creature
    if creature.rules == "3.5":
        pool = (
            creature.hp
            if "full normal hit points" in said.text
            else said.number(r"(\d+) (?:points|hp|hit points)")
        )
        return [{"name": said.name, "amount": pool or level * said.charisma()}]
    uses = said.uses() or level // 2 + said.charisma() + said.extra("extra lay", 2)
    keys: Keys = {"name": said.name, "dice": said.dice() or f"{level // 2}d6", "uses": uses}
    if mercies := _mercies(said.sheet):
        keys["effect"] = {"removes": mercies}
    return [keys]


def _mercies(sheet: Sheet) -> list[str]:
    listed = re.search(r"\bmerc(?:y|ies) \(([^()]*)\)", f"{sheet['qualities']} {sheet['special']}")
    causes = {
        "diseased": "disease",
        "poisoned": "poison",
        "cursed": "curse",
        "paralyzed": "paralysed",
    }
    words = split_outside(listed[1]) if listed else []
    return [
        causes.get(word, word) for word in words if word in causes or word in CONDITION_MODIFIERS
    ]


def _channel(said: _Mention) -> list[Keys]:
    evil = said.creature.type == "undead" or said.creature.alignment.endswith("E")
    energy = re.search("positive|negative", f"{said.name} {said.text}")
    if energy is None and not evil and not said.creature.alignment.endswith("G"):
        return []
    paladin, level = "lay on hands" in said.sheet["qualities"], said.level("cleric", "paladin")
    uses = said.uses() or (
        0 if paladin else max(1, 3 + said.charisma()) + said.extra("extra channel", 2)
    )
    return [
        {
            "name": f"channel {energy[0] if energy else 'negative' if evil else 'positive'} energy",
            "dice": said.dice() or f"{(level + 1) // 2}d6",
            "dc": said.number(r"\bdc (\d+)")
            or 10 + level // 2 + said.charisma() + said.extra("improved channel", 2),
            "uses": uses,
        }
    ]


def _turning(said: _Mention) -> list[Keys]:
    level = said.level("cleric") or said.number(r"\b(\d+)(?:st|nd|rd|th)\b(?![- ]level pal)")
    level = level or max(0, said.level("paladin") - 3, said.level("blackguard") - 2)
    uses = said.uses() or max(1, 3 + said.charisma()) + said.extra("extra turning", 4)
    name = "turn undead" if said.name.startswith("turn undead") else "rebuke undead"
    return [{"name": name, "amount": max(0, level), "uses": uses}]


def _resistance(said: _Mention) -> list[Keys]:
    bonus = re.search(r"\+(\d+)", f"{said.name} {said.text}")
    name = "turn resistance" if said.creature.rules == "3.5" else "channel resistance"
    return [{"name": name, "amount": int(bonus[1])}] if bonus else []


def _inspire_courage(said: _Mention) -> list[Keys]:
    level = said.level("bard")
    if "inspire courage" not in f"{said.name} {said.text}" and not level:
        return []
    steps = (5, 11, 17) if said.creature.rules == "pf1" else (8, 14, 20)
    bonus = said.number(r"inspire courage \(?\+(\d)|^\(?\+(\d)") or 1 + sum(
        level >= n for n in steps
    )
    keys: Keys = {"name": "inspire courage", "amount": bonus}
    keys["uses"] = said.number(r"(\d+) rounds") or said.uses()
    if said.creature.rules == "pf1" and level >= 7:
        keys["cost"] = "swift" if level >= 13 else "move"
    return [keys]


def _trap_sense(said: _Mention) -> list[Keys]:
    bonus = said.number(r"^\(?\+(\d)")
    return [{"name": said.name, "effect": _modifiers(**{"against-trap": bonus})}] if bonus else []


_READERS: Final[dict[str, Callable[[_Mention], list[Keys]]]] = {
    r"(?:greater |mighty |blood )?rage|(?:blood|battle) frenzy": _rage,
    r"smite (?:evil|good)": _smite,
    r"favou?red enem(?:y|ies)\b.*": _favoured_enemies,
    r"trap sense": _trap_sense,
    r"lay on hands": _lay_on_hands,
    r"channel (?:positive |negative )?energy": _channel,
    r"(?:turn|rebuke|rebuke or command|rebuke/command) undead": _turning,
    r"(?:\+\d+ )?(?:turn|channel) resistance": _resistance,
    r"bardic (?:music|performance)|inspire courage": _inspire_courage,
}


def with_class_features(
    creature: Creature, sheet: Sheet, abilities: list[Ability]
) -> tuple[Creature, list[Ability]]:
    """Play what is understood, and return the abilities that are left."""
    left = []
    for ability in abilities:
        read = next((r for title, r in _READERS.items() if re.fullmatch(title, ability.name)), None)
        prose = sheet.prose(ability.name) if read else ""
        said = _Mention(creature, sheet, ability.name, f"{ability.detail} {prose}".strip().lower())
        gained = _with(creature, read(said)) if read else None
        creature = gained or creature
        if gained is None:
            left.append(ability)
        elif ability.name.startswith("bardic"):
            left += _unsettled(ability, r"inspire courage.*", "other performances")
    return _with_talents(creature, left)


def _with(creature: Creature, tables: list[Keys]) -> Creature | None:
    """None where figures are lacking, or the edition has no such feature."""
    if not all(entry_for(str(keys.get("kind", keys["name"])), creature.rules) for keys in tables):
        return None
    try:
        features = [
            build_feature(validate(FeatureTable, keys).given(), creature.rules) for keys in tables
        ]
    except InputError:
        return None
    names = {feature.name for feature in creature.features}
    new = [feature for feature in features if feature.name not in names]
    return replace(creature, features=(*creature.features, *new)) if features else None


def _unsettled(ability: Ability, played: str, name: str) -> list[Ability]:
    """A reminder of those in its brackets that are neither played nor in the figures."""
    listed = re.search(r"\((.*)\)", ability.detail)
    if listed is None:
        return [replace(ability, name=name)]
    rest = [
        each
        for each in split_outside(listed[1])
        if not (_SETTLED.fullmatch(each) or re.fullmatch(played, each))
    ]
    return [replace(ability, name=name, detail=f"({', '.join(rest)})")] if rest else []


def _with_talents(creature: Creature, abilities: list[Ability]) -> tuple[Creature, list[Ability]]:
    kinds = {feature.kind for feature in creature.features}
    left = []
    for ability in abilities:
        if re.fullmatch(r"rogue talents?|rage powers?", ability.name):
            if "bleeding attack" in ability.detail and creature.rules == "pf1":
                creature = replace(creature, traits=creature.traits | {"bleeding attack"})
            left += _unsettled(ability, r"bleeding attack.*", ability.name)
        elif not (ability.name in ("mercy", "mercies") and "lay on hands" in kinds):
            left.append(ability)
    if "turn undead" in creature.feats and "channel positive energy" in kinds:
        turning = _with(creature, [{"name": "turn undead"}]) or creature
        creature = replace(turning, feats=creature.feats - {"turn undead"})
    return creature, left
