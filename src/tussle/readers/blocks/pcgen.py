"""Rewrites PCGen's one-paragraph stat block as the lines of a classic one."""

import re
from typing import Final

from tussle.model.sizes import SIZE_NAMES

_OPENING: Final = re.compile(
    r"(?im)^([^\n;]{1,200}?)[;:]?\s+CR:?\s([\d/.]{1,5}) ?;"
    r"\s+Size:\s(\w{1,10}),?;?\s+Type:?\s([^;]{3,80});"
    r"(\s+HD(?s:.{20,4000}?)\bSv:)"
)
# "*Battleaxe +7/+2 0'/S (1d8+3 20/x3 Primary M )"
_WEAPON: Final = re.compile(
    r"\*?([^;*]{2,80}?) ([+-]\d[\d/+-]*)(?: ?; ?[+-]\d[\d/+-]*)?"
    r" (\d+) ?(?:'|ft\.?) ?/ ?[A-Za-z/,]{0,9} ?"
    r"\( ?(\S+) ([\d-]+)/x(\d)[^()]*\)(?: or\b)?"
)
_LABELS: Final = {
    r"HD \(?": "\rHD: ",
    r"(?<=\dd\d)\)|(?<=\dd\d\d)\)|\((?=\d+d\d)": "",
    r"hp ": "\rhp ",
    r"Init ": "\rInit ",
    r"Spd (?:Walk )?": "\rSpeed: ",
    r"\bSA: ?": "\rSpecial Qualities: ",
    r"Vision: ?(?:Normal,? ?)?": "\rSenses: ",
    r"Low-light\b(?! vision)": "low-light vision",
    r"AL: ?": "\rAlignment: ",
    r"Sv:": "\rSaves:",
}


def without_pcgen(text: str) -> str:
    """Lines keep their numbers, since a carriage return parts the new ones."""
    return _OPENING.sub(_as_lines, text) if "Sv:" in text else text


def _as_lines(found: re.Match[str]) -> str:
    who, rating, letter, kind, rest = (" ".join(group.split()) for group in found.groups())
    name, _comma, described = who.partition(", ")
    size = next((each for each in SIZE_NAMES if each[0] == letter[0].lower()), letter)
    armour = re.search(r"\bAC \d+ ?(?:\([^()]*\))?[,;]?", rest)
    if not armour:
        return found[0]
    weapons, label, after = rest[armour.end() :].partition("SA:")
    attacks = _WEAPON.sub(_attack, weapons).strip(" ;").removesuffix(" or")
    before = rest[: armour.start()]
    after = label + after
    for pattern, replacement in _LABELS.items():
        before, after = (re.sub(pattern, replacement, each) for each in (before, after))
    lines = [
        f"{name} CR {rating}",
        re.sub(r"(?<=[a-z])(?=\d)", " ", described),
        f"{size} {kind}".title() + before,
        armour[0].rstrip(",;"),
        f"Attack: {attacks}{after}",
    ]
    return "\n" * found[0].count("\n") + "\r".join(lines)


def _attack(weapon: re.Match[str]) -> str:
    name, bonus, feet, damage, threat, multiplier = weapon.groups()
    name = re.sub(r"^(\w+), (\w+)|^(\w+) \((\w+)\)", r"\2\4 \1\3", name.strip())
    name = re.sub(r"^(.*?) (\+\d)\b", r"\2 \1", re.sub(r"(?i)\bthrown ", "", name))
    critical = f"/{threat}" * ("-" in threat) + f"/x{multiplier}" * (multiplier != "2")
    if int(feet):
        return f" {name} {bonus} ranged ({damage}{critical}, range {feet} ft.) or"
    return f" {name} {bonus} melee ({damage}{critical}) or"
