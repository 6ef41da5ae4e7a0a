"""Reads, by their wording and under any title, the abilities that are no save against an effect."""

import re
from collections.abc import Callable
from typing import Final

from tussle.readers.blocks.ability_prose import Reading, sentences
from tussle.readers.blocks.corrosion import read_corrosion
from tussle.readers.blocks.mention import Mention, reading_of
from tussle.readers.blocks.outcomes import Table
from tussle.readers.blocks.phrases import DICE, ENERGY, energy_named
from tussle.readers.blocks.save_bonuses import read_racial_bonuses
from tussle.readers.effects.tables import unnamed
from tussle.readers.weapons import singular

_NUMBERS: Final = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "twenty-four": 24}
_COUNT: Final = rf"(\d\d?|{'|'.join(_NUMBERS)})"
_RULES_TALK: Final = re.compile(
    rf"{DICE}|[+-]\d|\d%|\d points?|\b(?:sav(?:e|ing)|rounds?|action)\b"
)


def _count(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def _is_all(said: Mention, most: int) -> bool:
    """Whether it has no save, and no rule after the sentences that the wording takes up.

    A pasted passage may run into a description.
    """
    rest = sentences(said.prose)[most : most + 2]
    return not said.dc and not any(_RULES_TALK.search(line) for line in rest)


def _sprint(said: Mention) -> list[Reading]:
    if not _is_all(said, 1):
        return []
    charge = said.find(
        r"^once per hour, [^.]* normal speed \((\d+) ft\) when it makes a charge(?:\.|$)"
    )
    if charge:
        return [reading_of("sprinting charge", feet=int(charge))]
    feet = said.find(r"^once per minute,? [^.]* its \w+ speed to (\d+) ft for 1 round(?:\.|$)")
    return [reading_of("sprint", feet=int(feet))] if feet else []


def _extra_action(said: Mention) -> list[Reading]:
    what = said.find(r"take an (?:extra|additional) ((?:standard action or )?move) action")
    if not what or not _is_all(said, 2):
        return []
    if "during its turn each round" in said.text:
        return [reading_of("extra move" if what == "move" else "extra action")]
    uses = said.find(rf"^{_COUNT} times per day as a swift action")
    return [reading_of("extra move", cost="swift", uses=_count(uses))] if uses else []


def _volley(said: Mention) -> list[Reading]:
    found = re.search(rf"a volley of {_COUNT} (\w+) as a standard action", said.text)
    feet = said.find(r"range of (\d+) ft with no range increment")
    store = said.find(rf"only {_COUNT} \w+ in any 24-hour period")
    if not found or not feet or not _is_all(said, 4):
        return []
    limb, count = singular(found[2]), _count(found[1])
    if all(attack.name != limb for attack in said.creature.attacks):
        return []
    uses = _count(store) // count if store else 0
    return [reading_of("volley", limbs=[limb], dice=str(count), feet=int(feet), uses=uses)]


def _leap(said: Mention) -> list[Reading]:
    found = re.search(rf"{_COUNT} (\w+) attacks", said.text) if "jump into" in said.text else None
    swings = [swing for routine in said.creature.routines for swing in routine]
    limb = next((each for each in swings if found and each.name == found[2]), None)
    if found is None or limb is None:
        return []
    table: Table = {"limbs": [limb.name], "dice": str(_count(found[1]))}
    if dc := said.find(r"charges, it can make a dc (\d+) acrobatics check"):
        return [reading_of("leaping charge", amount=int(dc), **table)]
    bonus = said.find(r"each with a \+(\d+) attack bonus")
    if not bonus or said.dc:
        return []
    return [reading_of("volley", cost="full-round", amount=int(bonus) - limb.bonus, **table)]


def _energy_aura(said: Mention) -> list[Reading]:
    harm = rf"({DICE})(?: points of)? ({ENERGY})(?: damage)?"
    found = re.search(
        rf"creatures within (\d+) ft [a-z ]{{0,40}}take {harm} (?:each round on"
        r"|at the (?:beginning|start) of) (?:its|the [a-z ]{1,30}'s) turn(?:\.|$)",
        said.text,
    )
    if not said.prose and said.title.endswith("aura"):
        found = re.fullmatch(rf"\((\d+) ft\.?, {harm}\)?", said.text)
    if not found or not _is_all(said, 2):
        return []
    effect = {"damage": [f"{found[2]} {energy_named(found[3])}"]}
    return [reading_of("energy aura", feet=int(found[1]), effect=effect)]


def _sunlight(said: Mention) -> list[Reading]:
    burn = said.find(rf"each round of exposure to [a-z ]*sun\w* deals ({DICE}|\d+) points? of dam")
    if burn and _is_all(said, 2):
        return [reading_of("harmed by sunlight", effect={"damage": [burn]})]
    if re.search(
        r"sunlight is staggered and must .* each round to resist \w+ turning to", said.text
    ):
        stone = {"save": {"kind": "fort", "dc": said.dc}, "conditions": ["petrified"]}
        effect = {"conditions": ["staggered"], "rounds": 1, "then": stone}
        more = "spells like" in said.text
        return [reading_of("harmed by sunlight", more, effect=effect)]
    return []


def _hive_mind(said: Mention) -> list[Reading]:
    shared = re.search(r"not flat-?footed, none of them are\. .* flanked unless all", said.text)
    return [reading_of("hive mind")] if shared and not said.dc else []


def _spat_venom(said: Mention) -> list[Reading]:
    feet = said.find(r"spit its venom up to (\d+) ft as a standard action\. this is a ranged touch")
    poison = next((f.effect for f in said.creature.features if f.kind == "poison"), None)
    if (
        not feet
        or poison is None
        or said.dc
        or any(a.name == "spit" for a in said.creature.attacks)
    ):
        return []
    effect = unnamed(poison) | {"tags": sorted(poison.tags - {"injury"} | {"ray"})}
    return [reading_of("", trigger="action", feet=int(feet), effect=effect)]


def _lava_puddle(said: Mention) -> list[Reading]:
    """A magma elemental's block leaves the rule to its family's entry."""
    plain = not said.prose or "takes 2d6 points of fire damage" in said.text
    return [reading_of("lava puddle")] if said.title == "lava puddle" and plain else []


def _cone_or_stream(said: Mention) -> list[Reading]:
    found = re.fullmatch(
        rf"[a-z ]+ can spray ({ENERGY}) in a (\d+)-foot cone, dealing ({DICE}) points of damage "
        rf"[a-z ]+\. once [^.]+ again until ({DICE}) rounds later\. [a-z ]+ deals ({DICE}) points "
        r"of damage to a single target within (\d+) ft\. in either case, a dc \d+ reflex save "
        r"halves the damage",
        said.text,
    )
    if not found:
        return []
    save, energy = {"kind": "ref", "half": True}, energy_named(found[1])
    cone = {"damage": [f"{found[3]} {energy}"], "shape": "cone", "radius": int(found[2])}
    stream = {"damage": [f"{found[5]} {energy}"], "save": save}
    both: Table = {"dc": said.dc, "recharge": found[4]}
    return [
        reading_of("special breath", name="stream", feet=int(found[6]), effect=stream, **both),
        reading_of("special breath", effect=cone | {"save": save}, **both),
    ]


def _hatred(said: Mention) -> list[Reading]:
    text = f"{said.title} {said.text}" if said.title.startswith("+") else said.text
    if said.title.endswith("traits") or not _is_all(said, 1):
        return []
    return read_racial_bonuses(text)


_READERS: Final[list[Callable[[Mention], list[Reading]]]] = [
    *(read_corrosion, _sprint, _extra_action, _volley, _leap, _energy_aura, _sunlight),
    *(_hive_mind, _spat_venom, _lava_puddle, _cone_or_stream, _hatred),
]


def read_knack(said: Mention) -> list[Reading]:
    return next(filter(None, (read(said) for read in _READERS)), [])
