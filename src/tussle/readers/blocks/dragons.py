"""Rewrites the SRD's two tables of a true dragon by age as twelve classic stat blocks."""

import re
from typing import Final

from tussle.model.creature import ability_modifier
from tussle.model.effects import ABILITIES, SAVES
from tussle.model.sizes import SIZE_NAMES
from tussle.readers.blocks.markup import Line
from tussle.readers.blocks.phrases import ENERGY, energy_named

_NEARBY: Final = 40  # lines around the tables that may belong to the same dragon
# By the size's letter: space and reach, line of breath, then bite, claw, wing and tail slap.
_BODIES: Final = {
    "T": ("2-1/2 ft./0 ft. (5 ft. with bite)", 30, "1d4 1d3"),
    "S": ("5 ft./5 ft.", 40, "1d6 1d4"),
    "M": ("5 ft./5 ft.", 60, "1d8 1d6 1d4"),
    "L": ("10 ft./5 ft. (10 ft. with bite)", 80, "2d6 1d8 1d6 1d8"),
    "H": ("15 ft./10 ft. (15 ft. with bite)", 100, "2d8 2d6 1d8 2d6"),
    "G": ("20 ft./15 ft. (20 ft. with bite)", 120, "4d6 2d8 2d6 2d8"),
    "C": ("30 ft./20 ft. (30 ft. with bite)", 140, "4d8 4d6 2d8 4d6"),
    "C+": ("30 ft./20 ft. (30 ft. with bite)", 160, "8d6 4d8 4d6 4d8"),
}
# Each with its penalty to hit and its halves of the Strength bonus.
_LIMBS: Final = [("bite", 0, 2), ("2 claws", 5, 1), ("2 wings", 5, 1), ("tail slap", 5, 3)]
_ROW: Final = re.compile(r"(?!age\t)(?:[^\t]*\t){3}", re.IGNORECASE)

Row = dict[str, str]


def expand_dragons(lines: list[Line]) -> list[Line]:
    expanded: list[Line] = []
    index = 0
    while index < len(lines):
        if not re.match(r"age\tsize\thit dice", lines[index].text, re.IGNORECASE):
            expanded.append(lines[index])
            index += 1
            continue
        figures, end = _rows(lines, index)
        ahead = range(end, min(end + 6, len(lines)))
        second = next((i for i in ahead if lines[i].text.lower().startswith("age\tspeed")), None)
        growth, end = _rows(lines, second) if second is not None else ([], end)
        before = [line.text for line in expanded[-_NEARBY:]]
        after = "\n".join(line.text[:300] for line in lines[end : end + _NEARBY])
        number = lines[index].number
        for block in _blocks(figures, growth, before, after):
            expanded += [Line(text, number, column=not row) for row, text in enumerate(block)]
        index = end
    return expanded


def _rows(lines: list[Line], header: int) -> tuple[list[Row], int]:
    """A table's rows by the first word of each column's title, and where the table ends."""
    titles = [title.partition(" ")[0] for title in lines[header].text.lower().split("\t")]
    end = header + 1
    while end < min(len(lines), header + 13) and _ROW.match(lines[end].text):
        end += 1
    return [
        dict(zip(titles, line.text.split("\t"), strict=False)) for line in lines[header + 1 : end]
    ], end


def _blocks(
    figures: list[Row], growth: list[Row], before: list[str], after: str
) -> list[list[str]]:
    def last(pattern: str) -> str:
        matches = (re.match(pattern, text[:400], re.IGNORECASE) for text in reversed(before))
        return next((match[1] for match in matches if match), "")

    kind = last(r"(\w+ dragon)s?(?: by age|$)") or "Dragon"
    subtypes, ratings = last(r"dragon (\(.*\))"), last(r"challenge ratings?:(.*)").lower()
    breath = re.search(rf"breath weapon.*?\b(line|cone) of[^.]*?({ENERGY})(.*)", after.lower())
    by_age = {row["age"].lower(): row for row in growth}
    blocks, gained = [], []
    for row in figures:
        age = row["age"]
        row = row | by_age.get(age.lower(), {})
        # The caster level sometimes slips into the cell before its own.
        if slipped := re.search(r"(?<!\d)\d+(?:st|nd|rd|th)$", row.get("special", "")):
            row["special"], row["caster"] = row["special"][: slipped.start()], slipped[0]
        gained.append(row.get("special", ""))
        rating = re.search(rf"(?:^|;) ?{re.escape(age.lower())} (\d+)", ratings)
        blocks.append(
            [
                f"{kind}, {age.title()}",
                *_body(row, subtypes, breath),
                f"Special Qualities: {', '.join(_qualities(row, gained))}",
                f"Challenge Rating: {rating[1] if rating else '—'}",
            ]
        )
    return blocks


def _body(row: Row, subtypes: str, breath: re.Match[str] | None) -> list[str]:
    letter = row["size"][:1].upper()
    hit_dice = re.fullmatch(r"((\d{1,3})d.*)\((\d+)\)", row.get("hit", "").replace(",", ""))
    numbers = [row.get(key, "") for key in ("attack", "str", "wis")]
    if (
        letter not in _BODIES
        or not hit_dice
        or not all(re.fullmatch(r"[+-]?\d{1,3}", n) for n in numbers)
    ):
        return [f"Medium Dragon {subtypes}", "Initiative: +0"]  # refused for its lack of hit points
    bonus, strength, wisdom = int(numbers[0]), *(ability_modifier(int(n)) for n in numbers[1:])
    space, length, dice = _BODIES["C+" if row["size"].endswith("+") and letter == "C" else letter]
    swings = [
        f"{limb} {bonus - penalty:+d} melee ({damage}{strength * halves // 2:+d})"
        for (limb, penalty, halves), damage in zip(_LIMBS, dice.split(), strict=False)
    ]
    special = ["crush"] * (letter in "HGC") + ["tail sweep"] * (letter in "GC")
    blast = re.fullmatch(r"(\S+) ?\((\d+)\)", row.get("breath", ""))
    if breath and blast:
        feet = length if breath[1] == "line" else length // 2
        energy = energy_named(breath[2])
        special.append(
            f"breath weapon ({feet}-ft. {breath[1]}, {blast[1]} {energy}, DC {blast[2]})"
        )
        if second := re.match(r" and a (cone of [a-z ]+)", breath[3]):
            special.append(f"second breath ({second[1]}, DC {blast[2]})")
    else:
        special.append("breath weapon")
    if row.get("frightful", "").isdigit():
        special.append(f"frightful presence (DC {row['frightful']})")
    if caster := re.match(r"\d+", row.get("caster", "")):
        special.append(f"spells (CL {caster[0]})")
    watch = int(hit_dice[2]) + 3 + wisdom
    size = next(name for name in SIZE_NAMES if name[0] == letter.lower())
    return [
        f"{size} Dragon {subtypes}",
        f"Hit Dice: {hit_dice[1]}({hit_dice[3]} hp)",
        f"Initiative: {row.get('initiative', '')}",
        f"Speed: {row.get('speed', '')}",
        f"Armor Class: {row.get('ac', '')}",
        f"Base Attack/Grapple: {row.get('base', '')}",
        f"Full Attack: {' and '.join(swings)}",
        f"Space/Reach: {space}",
        f"Special Attacks: {', '.join(special)}",
        "Saves: " + ", ".join(f"{save} {row.get(save, '')}" for save in SAVES),
        "Abilities: " + ", ".join(f"{key} {row.get(key, '')}" for key in ABILITIES),
        f"Skills: Listen {watch:+d}, Spot {watch:+d}",
    ]


def _qualities(row: Row, gained: list[str]) -> list[str]:
    """What every true dragon has, and what this one has gained up to its age."""
    qualities = [
        "true dragon",
        "blindsense 60 ft., darkvision 120 ft., low-light vision",
        "immunity to sleep and paralysis",
    ]
    parts = [part.strip() for gain in gained for part in gain.split(",") if part.strip()]
    reductions = [part for part in parts if re.match("(?i)dr |damage reduction", part)]
    qualities += [part for part in parts if part not in reductions] + reductions[-1:]
    if row.get("sr", "").isdigit():
        qualities.append(f"spell resistance {row['sr']}")
    return qualities
