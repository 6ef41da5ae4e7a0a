"""Reads the abilities that many monsters share, whose rules a block leaves to the book."""

import re
from collections.abc import Callable
from typing import Final

from tussle.model.creature import Creature
from tussle.model.dice import Dice
from tussle.model.sizes import SIZE_NAMES, parse_size
from tussle.readers.blocks.ability_prose import Reading, sentences
from tussle.readers.blocks.afflictions import read_affliction
from tussle.readers.blocks.mention import Mention, reading_of
from tussle.readers.blocks.offence import limbs_in
from tussle.readers.blocks.outcomes import AMOUNT, TIME, Table, amount, duration, read_outcome
from tussle.readers.blocks.phrases import ABILITY_WORD, DICE, ENERGY, energy_named, first_dice
from tussle.readers.blocks.shapes import read_figures_in, read_shape

_AGES: Final = [
    *("wyrmling", "very young", "young", "juvenile", "young adult", "adult", "mature adult"),
    *("old", "very old", "ancient", "wyrm", "great wyrm"),
]
# A metallic dragon's other breath: its save, its condition and its tags.
_GASES: Final = {
    "sleep": ("will", "asleep", ["sleep"]),
    "repul": ("will", "repelled", ["mind-affecting", "compulsion"]),
    "slow": ("fort", "slowed", []),
    "paraly": ("fort", "paralysed", ["paralysis"]),
    "weaken": ("fort", "", []),
}
_FEAR: Final = ["fear", "mind-affecting"]
_FEET: Final = r"(\d{1,3})[- ](?:ft|feet|foot)"


def age_category(creature: Creature) -> int:
    """Of a true dragon, by its name; 0 for any other creature."""
    words = " ".join(re.findall("[a-z]+", creature.name.lower()))
    ages = [age for age in _AGES if f" {age} " in f" {words} "]
    return _AGES.index(max(ages, key=len)) + 1 if ages and creature.type == "dragon" else 0


def _disease(said: Mention) -> list[Reading]:
    """What comes of it days later is no matter of the fight's."""
    lines = [each for each in sentences(said.prose) if re.search(r"\bdc \d", each)]
    line = next((each for each in lines if re.search("incubation|freq", each)), "")
    wait = re.search(rf"incubation period ({TIME})[,;] damage ([^.;()]+)", line)
    dc = re.search(r"\bdc (\d+)", line)
    if wait and dc:
        outcome, _ = read_outcome(wait[2])
        course = {"onset": duration(wait[1])}
        reading: Reading | None = reading_of(
            "disease", dc=int(dc[1]), effect=outcome | {"course": course}
        )
    else:
        reading = read_affliction(re.sub(r"onset immediate; |(?<=cure) —", "", line))
    limbs = said.limbs or limbs_in(line.partition(" dc ")[0], said.creature)
    if reading is None or not limbs or re.search(r"\bboth\b", said.text):
        return []
    reading.table |= {"kind": "disease", "limbs": limbs}
    if "tags" in reading.table["effect"]:  # it passes on contact, with no wound
        reading.table["effect"]["tags"] = ["disease"]
    reading.partial = bool(re.search(r"\btouch(?:es)?\b|caster level check", said.text))
    return [reading]


def _lycanthropy(said: Mention) -> list[Reading]:
    bites = said.limbs or limbs_in(said.find(r"hit by ([^.]+?) attack") or "bite", said.creature)
    dc = said.dc or 15
    return [reading_of("curse of lycanthropy", limbs=bites, dc=dc)] if bites else []


def _energy_drain(said: Mention) -> list[Reading]:
    levels = said.find(rf"({AMOUNT}) (?:negative )?levels?")
    limbs = said.limbs or limbs_in(said.find(r"\bhit by ([^.]{1,80})"), said.creature)
    if not levels or not limbs:
        return []
    effect: Table = {"negative-levels": amount(levels)}
    if gains := said.find(r"gains (\d\d?) temporary"):
        effect["source-gains"] = int(gains)
    more = bool(re.search(r"swallow|once per round|spectral", said.text))
    return [reading_of("energy drain", more, limbs=limbs, effect=effect)]


def _bleed(said: Mention) -> list[Reading]:
    loss = said.find(
        rf"^\(?({AMOUNT}(?: {ABILITY_WORD})?)(?: bleed)?\)?(?:$|[ .])"
        rf"|los(?:ing|es) ({AMOUNT}) (?:additional )?hit points? (?:per|each) round"
        rf"|({AMOUNT}) points? of bleed"
    )
    limbs = said.limbs or limbs_in(said.text, said.creature)
    if not loss or not (limbs or "damaged by" in said.text or not said.prose):
        return []
    check = int(said.find(r"dc (\d+) heal") or 0)
    more = bool(re.search(r"caster level check|\bsave\b", said.text))
    return [reading_of("bleed", more, limbs=limbs, amount=check, effect={"damage": [amount(loss)]})]


def _burn(said: Mention) -> list[Reading]:
    creature, printed = said.creature, first_dice(" ".join(said.details))
    dc = said.dc
    if not dc and "varies" in said.text:  # its table follows the usual formula
        dc = 10 + creature.hit_dice // 2 + creature.modifier("con")
    if not dc or not (printed or "catch" in said.text):
        return []
    tags = ["burning", *["easily-put-out"] * ("move action to put out" in said.text)]
    fire: Table = {"damage": [f"{printed or '1d6'} fire"], "tags": tags}
    limbs = said.limbs or limbs_in(said.text.partition(" must ")[0], creature)
    found = [reading_of("burn", limbs=limbs, dc=dc, effect=fire)]
    heat = printed or next((e.dice for a in creature.attacks for e in a.extra), None)
    if heat and (printed or "creatures hitting" in said.text):
        catches = fire | {"save": {"kind": "ref", "dc": dc}, "rounds": "1d4", "each-round": True}
        scorch = {"damage": [f"{heat} fire"], "then": catches}
        found.append(reading_of("heat", name="burning body", effect=scorch))
    return found


def _heat(said: Mention) -> list[Reading]:
    """The part that is not in its attacks already."""
    harm = re.search(rf"({DICE})(?: points of)?(?: extra)?(?: ({ENERGY}))? damage", said.text)
    if not harm or not (harm[2] or said.title == "cold"):
        return []
    effect = {"damage": [f"{harm[1]} {energy_named(harm[2] or said.title)}"]}
    found = []
    if re.search(r"(?:natural|unarmed) \w+ or (?:natural|unarmed)|merely touching", said.text):
        found.append(reading_of("heat", bool(said.dc) or "grapple" in said.text, effect=effect))
    elif re.search(r"each round it (?:grapples|maintains a hold)", said.text):
        found.append(reading_of("", trigger="holding", effect=effect))
    return found


def _distraction(said: Mention) -> list[Reading]:
    plain = not said.prose or "nauseated for 1 round" in said.text
    return [reading_of("distraction", dc=said.dc)] if said.dc and plain else []


def _trample(said: Mention) -> list[Reading]:
    dice = first_dice(said.text)
    more = bool(re.search(r"\bplus\b", said.text))
    return [reading_of("trample", more, dc=said.dc, effect={"damage": [str(dice)]})] * bool(
        dice and said.dc
    )


def _powerful_charge(said: Mention) -> list[Reading]:
    creature, dice = said.creature, first_dice(said.text)
    natural = [each for each in creature.attacks if each.grip == "natural" and not each.range]
    limbs = limbs_in(said.text, creature)[:1] or [each.name for each in natural][:1]
    if not dice or not limbs:
        return []
    better = 0
    if printed := said.find(r"[a-z] \+(\d\d?),|a \+(\d\d?) attack bonus"):
        own = next(each.bonus for each in creature.attacks if each.name == limbs[0])
        # A list's figure has the charge's +2 in it.
        better = max(0, int(printed) - own - 2 * ("attack bonus" not in said.text))
    more = "plus" in said.text
    return [reading_of("powerful charge", more, limbs=limbs, dice=str(dice), amount=better)]


def _frightful_presence(said: Mention) -> list[Reading]:
    creature, age = said.creature, age_category(said.creature)
    if not said.dc:
        return []
    by_age = age and creature.rules == "3.5"
    rounds = said.find(rf"for ({TIME})")
    lasts = duration(rounds) if rounds else "4d6" if by_age else "5d6"
    effect: Table = {"rounds": lasts, "spares": ["dragon"] * bool(by_age)}
    if not said.prose or "panicked" in said.text:
        weak = {"conditions": ["panicked"], "rounds": lasts, "max-hit-dice": 4, "tags": _FEAR}
        effect["instead"] = [weak | {"save": {"kind": "will"}, "immune-after-save": True}]
    feet = int(said.find(_FEET) or (30 * age if by_age else 30))
    more = bool(re.search(r"as long as|frightened", said.text))
    return [reading_of("frightful presence", more, feet=feet, dc=said.dc, effect=effect)]


def _fear_aura(said: Mention) -> list[Reading]:
    creature, feet = said.creature, int(said.find(_FEET) or 0)
    once = said.text.startswith("once per day")
    if (
        not feet
        or not said.dc
        or re.search(r"(?<!^once )per day|standard action|variable", said.text)
    ):
        return []
    level = int(
        said.find(r"caster level (\d+)|from an? (\d+)\w\w-level caster")
        or creature.caster_level
        or creature.hit_dice
    )
    rounds = said.find(rf"({AMOUNT} (?:round|minute)s?)")
    lasts = duration(rounds) if rounds else level
    effect: Table = {"conditions": ["panicked"], "rounds": lasts}
    if "lich" in creature.name.lower() and creature.type == "undead":  # the template's own rule
        effect = _lichs_fear(creature, level)
    elif own := said.find(r"\b(frightened|shaken|panicked) for"):
        effect["conditions"] = [own]
    elif said.prose and not re.search(
        r"\bfear spell|(?:as|identical with) (?:a |the )?fear\b", said.text
    ):
        return []
    else:
        effect["after-save"] = {"conditions": ["shaken"], "rounds": 1, "tags": _FEAR}
    if "devils are immune" in said.text:
        effect["spares"] = ["devil"]
    if once:
        effect |= {"radius": feet, "save": {"kind": "will"}, "tags": _FEAR, "only": ["living"]}
        return [reading_of("", trigger="action", uses=1, dc=said.dc, effect=effect)]
    return [reading_of("fear aura", feet=feet, dc=said.dc, effect=effect)]


def _lichs_fear(lich: Creature, level: int) -> Table:
    if lich.rules == "3.5":
        after = {"conditions": ["shaken"], "rounds": 1, "tags": _FEAR}
        return {"conditions": ["panicked"], "rounds": level, "max-hit-dice": 4, "after-save": after}
    weak = {"conditions": ["frightened"], "rounds": lich.hit_dice, "max-hit-dice": 4, "tags": _FEAR}
    weak |= {"save": {"kind": "will"}, "immune-after-save": True, "only": ["foes"]}
    return {"conditions": ["shaken"], "rounds": lich.hit_dice, "instead": [weak]}


def _aura_of_menace(said: Mention) -> list[Reading]:
    feet = int(said.find(_FEET) or 20)
    return [reading_of("aura of menace", dc=said.dc, feet=feet)] if said.dc else []


def _unnatural_aura(said: Mention) -> list[Reading]:
    feet = int(said.find(_FEET) or 0)
    if not feet or "animals" not in said.text:
        return []
    effect = {"conditions": ["repelled"], "rounds": 1, "only": ["animal"]}
    if "panic" in said.text:
        effect["conditions"] = ["panicked"]
    return [reading_of("", bool(said.dc), trigger="near", feet=feet, effect=effect)]


def _dragons_gas(said: Mention) -> list[Reading]:
    breath, age = said.creature.breath, age_category(said.creature)
    gas = next((word for word in _GASES if word in f"{said.title} {said.text}"), "")
    if breath is None or not age or not gas or said.prose:
        return _other_breath(said)
    save, condition, tags = _GASES[gas]
    cone = int(said.find(_FEET) or breath.length // (2 if breath.shape == "line" else 1))
    effect: Table = {"shape": "cone", "radius": cone, "save": {"kind": save}, "tags": tags}
    if condition:
        effect |= {"conditions": [condition], "rounds": f"1d6+{age}"}
    else:
        effect["damage"] = [f"{age} str"]
    name = f"{'weakening' if not condition else _BREATH_NAMES[condition]} breath"
    return [reading_of("special breath", name=name, dc=said.dc or breath.dc, effect=effect)]


_BREATH_NAMES: Final = {
    "asleep": "sleep",
    "repelled": "repulsion",
    "slowed": "slow",
    "paralysed": "paralysing",
}


def _other_breath(said: Mention) -> list[Reading]:
    """One that is more than dice of damage. Its effect takes the place of a plain breath."""
    torment = r"(?i)living creatures that fail their saves [a-z ]{1,130}\. "
    prose = re.sub(torment, "", said.prose)
    cloud = r"cloud of [a-z ]{1,20} \d+ ft high, \d+ ft wide, and (\d+) ft long"
    prose = re.sub(f"(?i){cloud}", r"\1-foot cone", prose).replace("effective both", "effective")
    prose = re.sub(rf"(?i)\bdamage ({DICE})(?: ({ENERGY}))?", r"\1 \2 damage", prose)
    prose = " ".join(prose.replace("those who fail their saves", "they").split())
    prose = prose.replace("; effective on the surface and underwater", "")
    reading = read_shape(said.creature, said.title, said.details, prose, [])
    if reading is None or "radius" not in reading.table["effect"]:
        return []
    reading.table |= {"kind": "special breath"}
    if reading.table.get("uses") == 1:
        reading.table["recharge"] = 1
    return [reading]


def _tail_sweep(said: Mention) -> list[Reading]:
    creature = said.creature
    colossal = creature.size > parse_size("gargantuan")
    dc = said.dc or (creature.breath.dc if creature.breath else 0)
    if not dc or creature.size < parse_size("gargantuan"):
        return []
    dice = first_dice(said.text) or Dice(2, 8 if colossal else 6, creature.modifier("str") * 3 // 2)
    small = [name for name in SIZE_NAMES if parse_size(name) <= creature.size - 4]
    effect = {"damage": [str(dice)], "radius": 40 if colossal else 30, "only": small}
    return [reading_of("tail sweep", dc=dc, effect=effect)]


def _death_throes(said: Mention) -> list[Reading]:
    prose = re.sub(r"(?i)[^.]*\bgear and treasure[^.]*\.", "", said.prose)
    reading = read_shape(said.creature, said.title, said.details, prose, [])
    if reading is None or reading.table["trigger"] != "death":
        return []
    reading.table["kind"] = "death throes"
    return [reading]


def _split(said: Mention) -> list[Reading]:
    least = said.find(r"(\d+) hit points or less|, (\d+) hp")
    if not least or not re.search("slashing and piercing|piercing and slashing", said.text):
        return []
    return [reading_of("split", bool(re.search(ENERGY, said.text)), amount=int(least))]


def _create_spawn(said: Mention) -> list[Reading]:
    wait = said.find(rf"\bbecomes? an? \w+ [a-z ]{{0,40}}in (?:only )?({DICE}) rounds")
    more = "less powerful" in said.text
    return [reading_of("create spawn", more, dice=wait)] if wait and "humanoid" in said.text else []


def _ink_cloud(said: Mention) -> list[Reading]:
    radius = int(said.find(r"(\d+)[- ](?:ft\.?|foot)[- ]radius|radius of (\d+) ft") or 0)
    radius = radius or int(said.find(r"(\d+) ft wide") or 0) // 10 * 5
    return [reading_of("ink cloud", "out of water" in said.text, feet=radius)] if radius else []


def _depleting_spit(said: Mention) -> list[Reading]:
    """An ankheg's, after which its bite has no acid."""
    if not re.search(r"(?:cannot spit acid or deal|not inflict any additional) acid", said.text):
        reading = read_shape(said.creature, said.title, said.details, said.prose, said.limbs)
        return [] if reading is None else [reading]
    feet, dice = said.find(rf"{_FEET}\.? line"), first_dice(said.text)
    effect: Table = {"shape": "line", "radius": int(feet or 0), "damage": [f"{dice} acid"]}
    effect["save"] = {"kind": "ref", "half": True}
    return [reading_of("depleting spit", dc=said.dc, effect=effect)] * bool(
        feet and dice and said.dc
    )


def _jet(said: Mention) -> list[Reading]:
    feet = int(said.find(_FEET) or said.creature.other_speeds.get("jet", 0))
    return [reading_of("jet", feet=feet)] if feet else []


def _numbing_cold(said: Mention) -> list[Reading]:
    """An ice elemental's block leaves the rule to its family's entry."""
    effect = {"save": "fort", "conditions": ["staggered"], "rounds": 1, "tags": ["injury"]}
    return (
        [reading_of("", trigger="hit", dc=said.dc, effect=effect)]
        if said.dc and not said.prose
        else []
    )


def _petrifying_bite(said: Mention) -> list[Reading]:
    """Pathfinder's, which works through Dexterity."""
    loss = said.find(rf"save or take ({AMOUNT}) points of dexterity damage")
    if not loss or not re.search(r"reduced to 0 dexterity[^.]*stone", said.text):
        reading = read_shape(said.creature, said.title, said.details, said.prose, said.limbs)
        return [] if reading is None else [reading]
    tags = ["petrification", "petrifies-at-zero", "injury"]
    effect = {"save": {"kind": "fort"}, "damage": [f"{loss} dex"], "tags": tags}
    limbs = said.limbs or limbs_in("bite", said.creature)
    return [reading_of("", trigger="hit", limbs=limbs, dc=said.dc, effect=effect)]


def _despair(said: Mention) -> list[Reading]:
    """At the sight of it, which an aura of 3.5 may give no range for."""
    reading = read_figures_in(said.creature, said.details, said.prose)
    if reading is None or "visual" not in reading.tags or "effect" not in reading.table:
        return []
    feet = reading.table["effect"].pop("radius", 0) or reading.table.get("feet") or _IN_SIGHT
    reading.table |= {"trigger": "near", "feet": feet}
    return [reading]


_IN_SIGHT: Final = 1_000  # feet

READERS: Final[dict[str, Callable[[Mention], list[Reading]]]] = {
    r"diseased?|[a-z' ]+ (?:fever|plague|rot)": _disease,
    r"curse of lycanthropy": _lycanthropy,
    r"energy drain": _energy_drain,
    r"bleed|wounding|infernal wound": _bleed,
    r"burn": _burn,
    r"heat|cold|molten body": _heat,
    r"distraction": _distraction,
    r"trample": _trample,
    r"powerful charge": _powerful_charge,
    r"frightful presence": _frightful_presence,
    r"fear aura": _fear_aura,
    r"aura of menace": _aura_of_menace,
    r"unnatural aura": _unnatural_aura,
    r"(?!hold|no|water|steal)[a-z. -]+ breath": _dragons_gas,
    r"breath weapon": _other_breath,
    r"tail sweep": _tail_sweep,
    r"death throes": _death_throes,
    r"spit acid": _depleting_spit,
    r"split": _split,
    r"ink cloud": _ink_cloud,
    r"jet": _jet,
    r"numbing cold": _numbing_cold,
    r"create spawn": _create_spawn,
    r"petrification": _petrifying_bite,
    r"despair(?: aura)?|horrific appearance": _despair,
}
