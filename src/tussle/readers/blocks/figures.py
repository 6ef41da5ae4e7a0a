"""Reads a sheet's numbers. What is not printed is left to be derived."""

import math
import re
from typing import Any, Final

from tussle.model.creature import ability_modifier
from tussle.model.effects import ABILITIES, SAVES, UNTYPED, Modifier
from tussle.model.messages import InputError
from tussle.model.sizes import SIZE_NAMES, parse_size, size_modifier
from tussle.readers.blocks.alignment import read_alignment
from tussle.readers.blocks.labels import SIZE, TYPE
from tussle.readers.blocks.phrases import mask_brackets, number, split_outside
from tussle.readers.blocks.sheet import Sheet

Figures = dict[str, Any]  # by the names of Creature's fields

_LEADING: Final = re.compile(r"([+-]? ?\d{1,4})m?(?![\da-z])")
_DASH: Final = re.compile(r"(?:[—-]+|n/a|none)(?! ?\d)")
_AC_TYPES: Final = {
    "size": "size",
    "dex": "dex",
    "dodge|haste": "dodge",
    "nat": "natural",
    "deflect|protection": "deflection",
    "shield|buckler": "shield",
    "armor|mail|plate|leather|hide|shirt|padded|barding|bracers|chain|scale|splint|banded": "armor",
}
# The parts of an AC where they follow a semicolon. A bonus against someone is not one of them.
AC_PARTS: Final = r"(?:[+-] ?\d{1,2} (?:(?! vs| against| with| when)[a-z ])+(?:, ?|(?=;|\.?$)))+"
_IN_ARMOUR: Final = re.compile(
    r"[(;,] ?((?:(?:fly |swim |climb |burrow )?\d+ ?ft\.?(?: \([a-z\d ]+\))?,? ?)+)"
    r"(?:in|with|wearing) (?:[a-z-]+ ){0,2}(?:armor|mail|plate|breastplate|barding|hide)\b"
)
_RATINGS: Final = {50: "1/8", 65: "1/6", 100: "1/4", 135: "1/3", 200: "1/2"} | {
    (400 if rating % 2 else 600) * 2 ** ((rating - 1) // 2): str(rating) for rating in range(1, 31)
}  # by Pathfinder's experience points
_MANOEUVRES: Final = "grapple|trip|disarm|bull rush|overrun|sunder|drag|reposition|steal"
_CANNOT_BE: Final = {"tripped": "trip", "grappled": "grapple", "disarmed": "disarm"}
_FEET_IN: Final = {"sq": 5, "m": 3.3}
_GOOD_FIGHTERS: Final = ("dragon", "magical beast", "monstrous humanoid", "outsider")
_POOR_FIGHTERS: Final = ("fey", "undead", "deathless")


def leading(text: str) -> int | None:
    match = _LEADING.match(text.strip())
    return number(match[1]) if match else None


def _edition(sheet: Sheet, default: str) -> str:
    if "cmb" in sheet.fields or "cmd" in sheet.fields:
        return "pf1"
    watchful = sheet["senses"] + sheet["skills"]
    if sheet.fields.keys() & {"grapple", "bab_grapple"}:
        return "3.5"
    if sheet.fields.keys() & {"full", "damage"} and "perception" not in watchful:
        return "3.5"
    if "xp" in sheet.fields or "perception" in watchful or "stealth" in watchful:
        return "pf1"
    return "3.5" if "listen" in watchful or default != "pf1" else default


def read_figures(sheet: Sheet, rules: str) -> Figures:
    """`rules` is the edition of a block that shows no sign of its own."""
    figures: Figures = {"name": sheet.name, "rules": _edition(sheet, rules)}
    for read in (_health, _armour, _kind, _abilities, _saves, _speeds, _combat, _space):
        read(sheet, figures)
    if (initiative := leading(sheet["init"])) is not None:
        figures["initiative"] = initiative
    figures["alignment"] = read_alignment(sheet)
    if rating := re.match(r"\d{1,2}(?:/\d{1,2})?", sheet["cr"]):
        figures["challenge"] = rating[0]
    elif not sheet["cr"] and (points := re.match(r"\d[\d, ]{0,11}", sheet["xp"])):
        figures["challenge"] = _RATINGS.get(number(points[0]), "")
    return figures


def _health(sheet: Sheet, figures: Figures) -> None:
    both = f"{sheet['hd']} {''.join(split_outside(sheet['hp'], ';')[:1])}"
    both = re.sub(r"(?<![\dd])(?<= )\d+ ?\+ ?\d+(?= \()", "", both)
    both = re.sub(r"(?<=[+-]\d),(?=\d{3}\b)", "", both)
    dice = re.findall(r"(?<![\d/])(\d{1,3})(/\d)? ?d(\d{1,2})\b", both)
    count = sum(int(each) for each, _fraction, _sides in dice)
    highest = sum(int(each) * int(sides) for each, _fraction, sides in dice)
    bonus = sum(map(number, re.findall(r"[+-] ?\d{1,4}(?!\d| ?d)", both)))
    if re.search(r"hp\) \S+ \(\d+ hp\)", sheet["hd"]):
        raise InputError("columns-run-together")
    hp = _printed_hit_points(sheet)
    if hp is None and dice:
        hp = max((count + highest) // 2 + bonus, 1)
        sheet.warn("figure-worked-out", figure="hit points", value=hp)
    if not hp:
        raise InputError("block-lacks-figure", figure="hit points", example="hp 30")
    if dice and not count + bonus <= hp <= max(highest + bonus, count):
        sheet.warn("hp-outside-dice", hp=hp)
    total = re.search(r"(?<![\dd+-])(\d{1,3}) ?hd\b", both)
    total = total or re.match(r"(\d{1,3})(?: \(|;|$)", sheet["hd"])
    figures["hp"] = hp
    figures["hit_dice"] = max(int(total[1]) if total else count, 1)


def _printed_hit_points(sheet: Sheet) -> int | None:
    amount = r"(\d{1,2},\d{3}\b|\d{1,5}(?![\dd]))"
    if re.match(r"1/2 (?:of |its |the )*master", sheet["hp"]):  # a familiar's
        return None
    if both := re.match(rf"(\d{{1,5}}) ?/ ?{amount}", sheet["hp"]):  # what is left, and the full
        return max(number(both[1]), number(both[2]))
    if added := re.match(r"(\d{1,4}) ?\+ ?(\d{1,4})(?![\d]| ?d\d)", sheet["hp"]):
        sheet.warn("hit-points-added", text=added[0])
        return int(added[1]) + int(added[2])
    printed = (
        re.match(amount, sheet["hp"])
        or re.search(rf"(?<![\dd+,]){amount} ?(?:hp|hit points)", sheet["hd"])
        or re.search(rf"\((?:hp )?{amount}\)", sheet["hd"])
    )
    return number(printed[1]) if printed else None


def _armour(sheet: Sheet, figures: Figures) -> None:
    text = sheet["ac"].removeprefix("ac ")
    figures["ac"] = leading(text)
    if figures["ac"] is None:
        raise InputError("block-lacks-figure", figure="Armor Class", example="AC 15")
    if slashed := re.match(r"\d+ ?/ ?(\d{1,3}) ?/ ?(\d{1,3})\b", text):
        figures["touch"], figures["flat_footed"] = int(slashed[1]), int(slashed[2])
    labels = {
        "touch": r"\b(?:touch|tch|tac|t)",
        "flat_footed": r"(?:at[- ]{0,2}foot(?:ed)?|\bff(?:ac)?|\bflat)",
    }
    text = re.sub(r"\((?:\d+ )?(?:with|when|while)\b[^()]*\)", "", text)  # another state's
    for key, label in labels.items():
        after = re.search(rf"{label}(?: ac)?:? ?(-?\d{{1,3}})(?![\da-z])", text)
        if found := after or re.search(rf"(?<![\d+-])(\d{{1,3}}) (?:fl)?{label}", text):
            figures[key] = int(found[1])
    text = re.sub(r"(?<=[(,]) ?([a-z][a-z ]{1,20}) ([+-]) ?(\d{1,2})(?=[,)])", r"\2\3 \1", text)
    bracket = re.search(r"\(( ?[+-][^();]*)", text) or re.search(rf"; ({AC_PARTS})", text)
    parts = []
    for part in split_outside(bracket[1]) if bracket else ():
        if (amount := leading(part)) is not None and not re.search(" (?:vs|with|against)", part):
            source = re.sub(r"^[+-]? ?\d+ ?", "", part)[:60]
            kinds = (kind for words, kind in _AC_TYPES.items() if re.search(words, source))
            kind = next(kinds, source or UNTYPED)
            parts.append(Modifier("ac", amount, kind, "" if source == kind else source))
    figures["ac_parts"] = tuple(parts)


def _kind(sheet: Sheet, figures: Figures) -> None:
    text = f"{sheet['size']} {sheet['type']}"
    size = re.search(rf"\b(?:{SIZE})\b", text)
    if size:
        figures["size"] = parse_size(size[0])
    else:
        modifier = sum(part.amount for part in figures["ac_parts"] if part.type == "size")
        fitting = (name for name in SIZE_NAMES if size_modifier(parse_size(name)) == modifier)
        name = next(fitting, "medium")
        figures["size"] = parse_size(name)
        sheet.warn("size-assumed", size=name)
    if kind := re.search(rf"\b(?:{TYPE})\b", text):
        figures["type"] = kind[0]
    subtypes = ",".join(re.findall(r"\(([^()]*)\)", text))
    figures["subtypes"] = frozenset(part[:40] for part in split_outside(subtypes))
    # A character's block may leave the subtype to its race.
    elven = re.search(r"\b(?:elf|drow)\b(?![-'])", f"{sheet['class']} {sheet['type']}")
    if elven and not subtypes and figures.get("type", "humanoid") == "humanoid":
        figures["subtypes"] = frozenset(["elf"])


def _abilities(sheet: Sheet, figures: Figures) -> None:
    text = re.sub(r"\([^()]*\)|\[\d+ [a-z ]+\]", "", sheet["abilities"])
    score = r"\d{1,3}\b|[—ø-]+|n/a|none"
    row = re.match(r"str\W+dex\W+con\W+int\W+wis\W+cha\b(?!\W*$)(.*)", text)
    if row and not re.search(r"\d", text[: row.start(1)]):
        printed = dict(zip(ABILITIES, re.findall(score, row[1]), strict=False))
    else:
        # Hero Lab's "Str 18/22" is the base score and the present one.
        pairs = re.findall(rf"\b({'|'.join(ABILITIES)})[a-z]*\.?[:,]? ?(?:\d+/)?({score})", text)
        printed = dict(reversed(pairs))
    scores = {key: printed.get(key, "10") for key in ABILITIES}
    figures["abilities"] = {key: int(text) for key, text in scores.items() if text.isdigit()}
    if missing := [key for key in ABILITIES if key not in printed]:
        sheet.warn("abilities-assumed", abilities=missing)


def _saves(sheet: Sheet, figures: Figures) -> None:
    text = re.sub(r"^for\b", "fort", mask_brackets(sheet["saves"]))
    # "Fort +3+1" keeps a cloak's bonus apart.
    text = re.sub(r"([+-]\d\d?)(\+\d)\b", lambda m: f"{int(m[1]) + int(m[2]):+d}", text)
    pairs = re.findall(r"\b(fort|ref|will)[a-z]*(?: save)?\.?:? ?([+-]? ?\d{1,3}\b|[—-])", text)
    in_order = re.findall(r"[+-]? ?\d{1,3}", text)
    printed = dict(reversed(pairs)) or dict(zip(SAVES, in_order, strict=False))
    saves = {key: leading(printed.get(key, "")) for key in SAVES}
    for key, ability in zip(SAVES, ("con", "dex", "wis"), strict=True):
        if saves[key] is None:
            saves[key] = ability_modifier(figures["abilities"].get(ability, 10))
    figures["saves"] = saves
    # A PDF's minus sign is often lost in copying, where its plus sign is not.
    unsigned = [key for key, value in printed.items() if re.match(r" ?[1-9]", value)]
    if unsigned and "+" in text:
        sheet.warn("sign-missing", figures=unsigned)
    if missing := [key for key in SAVES if key not in printed]:
        sheet.warn("saves-assumed", saves=missing)


def _speeds_in(text: str) -> dict[str, int]:
    text = re.split(r"\bbase\b", mask_brackets(text))[0]
    text = re.sub(r"(\d{1,4}) ft\.? (fly|swim|climb|burrow)[a-z]*(?= ?(?:[,;(]|$))", r"\2 \1", text)
    speeds: dict[str, int] = {}
    pattern = r"(?:\b(fly|swim|climb|burrow|jet)[a-z]* ?(?:speed )?)?(?<!\d)(\d{1,4})"
    for mode, length, unit in re.findall(rf"{pattern}(?:[.,]5)? ?(sq|m(?=\b|et))?", text):
        feet = math.ceil(int(length) * _FEET_IN[unit] / 5) * 5 if unit else int(length)
        speeds.setdefault(mode, feet)
    return speeds


def _speeds(sheet: Sheet, figures: Figures) -> None:
    text = sheet["speed"]
    speeds = _speeds_in(text)
    if slowed := _IN_ARMOUR.search(text[:300]):  # the printed AC has the armour on
        speeds |= _speeds_in(slowed[1])
    if not speeds and not _DASH.match(text):
        sheet.warn("figure-assumed", figure="speed", value=30)
        return
    figures["speed"] = speeds.pop("", 0)
    speeds.pop("jet", None)
    figures["other_speeds"] = speeds


def _combat(sheet: Sheet, figures: Figures) -> None:
    base, _slash, grapple = sheet["bab_grapple"].partition("/")
    iteratives = re.match(r"(?: ?[+-]\d+ ?/)+", grapple)  # "+6/+1/+10"
    grapple = grapple[iteratives.end() :] if iteratives else grapple
    figures["bab"] = leading(base or sheet["bab"])
    if figures["bab"] is None:
        figures["bab"] = _base_attack(sheet, figures)
        sheet.warn("figure-worked-out", figure="base attack", value=figures["bab"])
    printed = {"grapple": grapple or sheet["grapple"]}
    if figures["rules"] == "pf1":
        printed = {"cmb": sheet["cmb"], "cmd": sheet["cmd"]}
        figures["cmb_for"] = _by_manoeuvre(sheet["cmb"])
        figures["cmd_against"] = _by_manoeuvre(sheet["cmd"]) | {
            _CANNOT_BE[word]: None
            for word in re.findall(r"(?:n't|not) be (tripped|grappled|disarmed)", sheet["cmd"])
        }
    for key, text in printed.items():
        if leading(text) is not None or _DASH.match(text.strip()):
            figures[key] = leading(text)


def _base_attack(sheet: Sheet, figures: Figures) -> int:
    kind = figures.get("type", "humanoid")
    good, poor = kind in _GOOD_FIGHTERS, kind in _POOR_FIGHTERS
    if kind == "humanoid":  # its Hit Die tells its class
        dice = sheet["hd"] + sheet["hp"]
        good = bool(re.search(r"d1[02]\b", dice) or re.search("warrior|ranger", sheet["class"]))
        poor = bool(re.search(r"d4\b", dice))
    hit_dice: int = figures["hit_dice"]
    return hit_dice if good else hit_dice // 2 if poor else hit_dice * 3 // 4


def _by_manoeuvre(text: str) -> dict[str, int]:
    """The totals in "+8 (+12 grapple, +10 bull rush and trip)". The first for each is kept."""
    totals: dict[str, int] = {}
    inside = text.partition("(")[2].replace("grappling", "grapple")
    for amount, words in re.findall(r"([+-]?\d{1,3})(?!\d)([^\d+]*)", inside):
        if "attached" not in words:
            for manoeuvre in re.findall(_MANOEUVRES, re.split("n't|not", words)[0]):
                totals.setdefault(manoeuvre, int(amount))
    return totals


def _space(sheet: Sheet, figures: Figures) -> None:
    space, reach = sheet["space"], sheet["reach"]
    both = sheet["space_reach"] or (space if re.search(r"ft\.? ?/", space) and not reach else "")
    if both := re.sub(r"(?:(?<=\d)[ -])?\b1/2", ".5", both):
        space, _slash, reach = both.partition("/")
    sides = re.findall(r"(\d{0,3})(\.5|[ -]?1/2)?", re.sub(r"^1/2", "0", mask_brackets(space)))
    widths = [int(whole or 0) for whole, half in sides if whole or half]
    # 3.0 prints an oblong face, which 3.5 replaced with a square by size.
    if widths and " by " not in space:
        figures["space"] = widths[0]
    if (feet := leading(reach)) is not None:
        figures["reach"] = feet
    sheet.fields["reach"] = reach
