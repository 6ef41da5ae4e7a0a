"""Cuts one stat block's text into labelled fields and passages of prose.

No layout has a reader of its own. A label counts wherever the right kind of value follows it, so
the order of the lines, their breaks and their punctuation hardly matter.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from tussle.readers.blocks.phrases import STYLE
from tussle.readers.blocks.sheet import BY_SIZE, Passage, Sheet
from tussle.readers.blocks.wrapping import PART, are_other_limbs, field_value, is_sentence
from tussle.readers.weapons import find_weapon

HEADING: Final = "\x01"  # put before a heading's text
MAX_FIELD: Final = 3_000

SIZE: Final = "fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal"
TYPE: Final = (
    r"aberration|animal|construct|dragon|elemental|fey|giant|humanoid|magical\sbeast|beast"
    r"|monstrous\shumanoid|ooze|outsider|plant|undead|vermin|shapechanger|deathless"
)
_FIGURE: Final = r"[+?\ufffd-]?\s?\d"
_FIGURE_OR_DASH: Final = r"[+?\ufffd]?\s?\d|[—-]|n/a"
_ATTACKS: Final = (
    r"(?:[^(;:,\n]{2,40}:\s?[+-]\d[^\n]{0,30}\dd\d|"
    r"(?!(?:or|and|bonus|rolls?)\b|touch\s?\()"
    r"(?:(?:[^(;:,\n]{0,60}\([a-z+\d][^()]{0,40}\):?[^(;:,.\n]{0,60}|[^(;:,]{0,90}"
    r"(?:,\s(?:light|heavy|short|bastard|composite|hand)\s)?)[+-]\s?\d"
    r"|[a-z\d][a-z ]{2,40} \d[\d/]{0,12} \(\d+d\d|swarm|[—-]|none))"
)
# "Domain" or "Arcane School" before a list of magic, but not the end of the line above.
_WHOSE: Final = r"(?:(?<![^\n])(?:[a-z]{3,12}\x20){1,2}|(?-i:[A-Z][a-z]{2,11}\x20){1,2})?"
_THREE_SAVES: Final = r"f(?:ort)? ?/ ?r(?:ef)? ?/ ?w(?:ill)?"
SCORES: Final = (
    r"str(?:ength)?\b(?:[^a-z]{1,16}|\W{1,3}\d\d? [(\[][\w ]{1,30}[)\]]\W{1,2})"
    r"(?:dex|(?:int|con)[a-z]{0,9}\W{1,3}\d)"
)
_ANY: Final = r"\S"
_BASE_ATTACK: Final = r"(?:base at(?:tac|t|)k?\.?(?: bonus)?|bab)"
_GRAPPLE: Final = r"(?:grapple|grp|grap)\.?"

# The key, the ways to write its label, and how its value begins. Longer labels come first.
LABELS: Final = [
    ("type", r"size ?(?:/|and|&) ?type|type", rf"(?:[a-z]{{1,2}} )?(?:{SIZE}|{TYPE})"),
    ("type", "", rf"(?:[lnc][gne] |n )?(?:{SIZE})(?:-sized?)?\s(?:{TYPE})\b(?! [a-z]{{2}})"),
    ("size", "size", SIZE),
    ("hd", "hit dic?e|hd", r"\(?\d"),
    ("hp", "hit points|hp", r"\d"),
    ("init", r"initiative|init\.?", _FIGURE),
    (
        "speed",
        r"speed|spd\.?|movement|move(?: rate)?(?=:|\s\d\d)",
        r"\d|fly|swim|climb|burrow|[—-]",
    ),
    ("ac", "armor class|ac", r"\d|ac \d"),
    ("bab_grapple", rf"{_BASE_ATTACK} ?/ ?{_GRAPPLE}", _FIGURE_OR_DASH),
    ("bab", _BASE_ATTACK, _FIGURE),
    ("grapple", _GRAPPLE, _FIGURE_OR_DASH),
    ("cmb", "cmb|combat maneuver bonus", _FIGURE_OR_DASH),
    ("cmd", "cmd|combat maneuver defense", _FIGURE_OR_DASH),
    (
        "special",
        "special (?:attacks?(?:/actions)?|actions)|(?:atk|attack) options|offensive abilities|sa",
        _ANY,
    ),
    ("full", r"(?:(?:atk|attack) ?(?:or|/|and) ?)?full(?: |-)(?:attacks?|atk\.?)", _ATTACKS),
    ("attack", r"(?:single )?attacks?|atks?\.?", _ATTACKS),
    ("melee", "melee(?: attacks?)?", _ATTACKS),
    ("ranged", "ranged(?: attacks?)?", _ATTACKS),
    ("dr", "damage reduction|dr", r"\d"),
    ("damage", "damage|dmg", r"(?:[a-z+\d]{1,20} ){0,4}\d"),
    ("space_reach", "(?:space|face) ?(?:/|and|&) ?reach", r"\d"),
    ("space", "space|face", r"\d"),
    ("reach", "reach", r"\d"),
    ("qualities", r"special qualit\w{1,3}|defensive abilities|special defenses|sq", _ANY),
    ("qualities", "", r"miss chance \d"),
    ("senses", "senses", _ANY),
    ("aura", "auras?", r"(?!of\b)[a-z]"),
    ("sr", "spell resistance|sr", r"\d"),
    ("immune", "immune|immunities", r"(?!to\b)[a-z]"),
    ("resist", "resist(?:ances)?", r"(?!to\b)[a-z]"),
    ("weak", "weakness(?:es)?", r"[a-z]"),
    ("saves", rf"(?:saves )?\(?{_THREE_SAVES}\)?|saves|saving throws|sv", rf"fort|{_FIGURE}"),
    ("saves", "", r"f:?\s?[+-]?\d{1,2}\W{1,3}r:?\s?[+-]?\d{1,2}\W{1,3}w:?\s?[+-]?\d"),
    ("saves", "", r"fort(?:itude)?(?:\ssave)?\.?:?\s?(?:[+?\ufffd-]?\s?\d|—)"),
    ("abilities", "abilities|ability scores", r"str"),
    ("abilities", "", SCORES),
    ("skills_feats", "skills (?:and|&) feats", _ANY),
    ("skills", "skills", _ANY),
    ("feats", "(?:epic |bonus )?feats", _ANY),
    ("cr", "challenge(?: ratings?)?|cr", r"\d|[—-]"),
    ("xp", "xp", r"\d"),
    (
        "spell_like",
        f"{_WHOSE}(?:spell|psi)-?like abilities",
        r"\(|\d|at will|constant",
    ),
    ("spells", f"{_WHOSE}(?:spells|extracts|powers) (?:known|prepared)", _ANY),
    ("gear", "(?:combat |other )?gear|possessions|equipment", _ANY),
    (
        "other",
        "languages?|environment|climate/terrain|organi[sz]ation|treasure|advancement"
        "|level adjustment|racial modifiers?|source|domains?|bloodline|opposition schools"
        "|(?<![a-z] )traits",
        _ANY,
    ),
    ("alignment", "alignment", _ANY),
    ("alignment", "al", r"(?:[lnc][gne]|n)\b"),
]
# Words that prose and other fields use too. In mid-line they need a colon or a capital.
_COMMON: Final = frozenset(
    ["senses", "aura", "immune", "resist", "weak", "skills", "feats", "gear", "other", "alignment"]
)
# These need a colon, or to open a line or a clause.
_VERY_COMMON: Final = frozenset(["attack", "full", "damage", "type", "size"])
_FIGURES: Final = frozenset(["ac", "hp", "hd", "saves", "abilities", "bab", "cmd"])
_ATTACK_FEAT: Final = re.compile(r"(?:power|spring|fly-?by|ride-by|natural|sneak|wind)\s*$", re.I)
_ADDITIVE: Final = {"melee": " or ", "ranged": " or "} | dict.fromkeys(
    [
        "special",
        "qualities",
        "dr",
        "immune",
        "resist",
        "spells",
        "spell_like",
        "gear",
        "feats",
        "other",
        "alignment",
    ],
    "; ",
)


def _alternatives() -> Iterator[str]:
    for index, (_key, label, value) in enumerate(LABELS):
        words = label.replace(" ?", r"\s?").replace(" ", r"\s")
        if label:
            # With a colon, a label stands even before a damaged or missing value.
            yield rf"(?P<k{index}>{words})(?:\s?:\s{{0,3}}|(?![a-z])\s{{0,3}}=?\s?(?={value}))"
        else:
            yield rf"(?P<k{index}>)(?={value})"


_LABEL: Final = re.compile(rf"(?<![\w/'-])(?=[a-z])(?:{'|'.join(_alternatives())})", re.IGNORECASE)
_VALUES: Final = [re.compile(value, re.IGNORECASE) for _key, _label, value in LABELS]
SECTION: Final = (
    "defenses?|offense|statistics|tactics|ecology|special abilities|combat|description|background"
)
# Figures for another state of the creature, which must not be taken for its own.
ASIDE: Final = re.compile(
    rf"^{HEADING}?tactics:?$|\b(?:(?:before|during) combat|base statistics|(?-i:Morale))\b(?![,.])"
    r"|\b(?:changed|following|these) statistics\b",
    re.IGNORECASE | re.MULTILINE,
)
_GRAPPLING: Final = "Improved Grab|Grab|Constrict|Rake|Rend|Swallow Whole|Attach|Blood Drain"
_BREAK: Final = re.compile(
    rf"^(?<!Mounted\n){HEADING}?(?P<section>(?i:{SECTION})):?$|^{HEADING}(?![^\n]{{0,50}}\((?i:ex|su|sp)\))"
    rf"|(?:^{HEADING}?(?P<opening>[^\W\d][^\n.;,]{{1,50}}?)"
    rf"|(?<= )(?P<amid>{_GRAPPLING})|(?<=[.)\d] )(?!(?:\w+ ){{1,4}}(?:{_GRAPPLING}) \()(?:Combat )?"
    r"(?P<inside>[A-Z][\w'/-]{1,20}(?: (?:[A-Z][\w'/-]{1,20}|of|the|to|grab|whole)){0,4}))"
    r" ?\((?i:ex|su|sp|ps)\b[^()\n]{0,12}\)(?! ?[,;])[:.]?"
    r"|^(?P<plain>[A-Z][\w'/ -]{1,30}):"
    rf"|^(?<!,\n)(?P<loose>(?=[A-Z])(?i:{_GRAPPLING}))"
    r"(?: ?[(\[](?i:ex|su|nat)[^()\[\]\n]{0,20}[)\]](?! ?[,;])[:.]?| ?[—-](?= ?[A-Z][a-z]* )"
    r"|(?=\s{1,2}[A-Z][a-z]* [a-z]+ ))"
    rf"|^(?<!,\n)(?P<known>{_GRAPPLING})(?=\.? [A-Z]|$)",
    re.MULTILINE,
)
_SKILLS_PROSE: Final = re.compile(r"(?ms)^Skills:(\s[^+]{4,300}\+\d+ (?:\w+ )?bonus\b.*)")
_SWING: Final = re.compile(r"[^\n(.,]{0,40}[+-]\d[\d/+-]{0,20}[a-z ]{0,13}[(,] ?\d+d\d")
_WEAPON_LINE: Final = re.compile(
    r"(?m)(?:^|(?<=[,;] ))[^\n:;,(]{2,50}(?:\([^\n()]{1,40}\))? [+-] ?\d[\d/+-]{0,20}"
    r"(?: melee| ranged)? (?:\([^\n()]{1,40}\) ?)?\(\d+d\d[^\n()]{0,80}\)(?=[,;.]|$)"
)


def leading_label(line: str, whole: bool = False) -> str:
    """The key of the label that a line begins with. With `whole`, a colon must follow it."""
    match = _LABEL.match(line[:200])
    if not match or (whole and ":" not in match[0]):
        return ""
    return LABELS[_index(match)][0]


def fits_label(label: str, value: str) -> bool:
    """Whether a value is of the kind that stands under a label."""
    match = _LABEL.match(f"{label} {value}"[:200])
    return bool(match and _VALUES[_index(match)].match(value))


def _index(match: re.Match[str]) -> int:
    return int((match.lastgroup or "k0")[1:])


@dataclass(frozen=True)
class _Mark:
    start: int
    end: int
    kind: str  # "label", "section", "aside", "tagged" or "titled"
    name: str = ""
    opens_line: bool = True
    sure: bool = True  # enough to be believed in the midst of prose


def read_fields(text: str, sheet: Sheet) -> None:
    """Fill a sheet from its block's text. The first value under a label is the one kept."""
    marks = _believed(_marks(text), text)
    last_figure = max((mark.start for mark in marks if mark.name in _FIGURES), default=0)
    # A character sheet's summary gives each weapon a line, with no label.
    armed = any(mark.name in ("attack", "full", "melee", "ranged") for mark in marks)
    if not armed and (weapons := _WEAPON_LINE.findall(text)):
        _keep(sheet, "attack", " or ".join(weapons))
    double_spaced = not re.search(r"[^\n]\n[^\n]", text)
    heading = ""
    for mark, end in zip(marks, [*(mark.start for mark in marks[1:]), len(text)], strict=False):
        body = text[mark.end : end]
        if told := _SKILLS_PROSE.search(text[mark.start : end][: 2 * MAX_FIELD]):
            sheet.passages.append(Passage("skills", " ".join(told[1].split()), False, heading))
        if mark.kind == "label":
            _keep(sheet, mark.name, field_value(mark.name, body[: 2 * MAX_FIELD], double_spaced))
        elif mark.kind == "section":
            if not mark.name and mark.start > last_figure:
                heading = body.partition("\n")[0][:100]
        elif mark.kind != "aside":
            declared = not heading if mark.kind == "tagged" else end < last_figure
            title, rest = re.split(r"(?= ?[:(+\d])|$", mark.name.lower(), maxsplit=1)
            prose = " ".join(f"{rest.strip(': ')} {body[:MAX_FIELD]}".split())
            # "Grab/Constrict" is two titles, and "Create/Destroy Water" is one.
            titles = [title] if title.startswith("create/") else title.split("/")
            sheet.passages += [Passage(each.strip(), prose, declared, heading) for each in titles]
    if table := re.search(
        rf"(?i)\bsize:?\s+fort dc.{{0,60}}(?:\n+(?:{SIZE})\b.{{1,80}}){{1,9}}", text
    ):
        sheet.passages.append(Passage(BY_SIZE, table[0], declared=False))


def _keep(sheet: Sheet, key: str, value: str) -> None:
    if key in sheet.fields:
        if key not in _ADDITIVE:
            return
        # The late 3.5 layout labels each line of one full attack, and ends all but the last "and".
        joint = " " if sheet[key].endswith(" and") else _ADDITIVE[key]
        if key == "melee" and are_other_limbs(sheet[key], value):
            joint = " and "
        value = joint.join(filter(None, [sheet.fields[key], value]))
    if len(value) > MAX_FIELD and key not in ("other", "alignment", "gear", "spells", "spell_like"):
        sheet.warn("line-cut", start=value[:30], limit=MAX_FIELD)
    sheet.fields[key] = value[:MAX_FIELD]


def _marks(text: str) -> list[_Mark]:
    outside = text
    for _depth in range(2):
        outside = re.sub(r"\([^():]{0,300}\)", lambda match: "\0" * len(match[0]), outside)
    caseless = text.islower() or not re.search("[a-z]{3}", text)
    marks = [
        mark
        for match in _LABEL.finditer(text)
        if outside[match.start()] != "\0" and (mark := _label_mark(match, text, caseless))
    ]
    marks += [_Mark(*match.span(), "aside") for match in ASIDE.finditer(text)]
    for match in _BREAK.finditer(text):
        if title := next(
            filter(None, match.group("opening", "amid", "inside", "loose", "known")), ""
        ):
            if not leading_label(f"{title} (") or leading_label(f"{title}:", whole=True):
                marks.append(_Mark(*match.span(), "tagged", title))
        elif match["plain"]:
            if _is_weapon_line(match, text):
                marks.append(_Mark(match.start(), match.start(), "label", "melee"))
            elif not _LABEL.search(match[0]) and not PART.fullmatch(match["plain"]):
                marks.append(_Mark(*match.span(), "titled", match["plain"]))
        elif not leading_label(text[match.end() : match.end() + 200].partition("\n")[0]):
            marks.append(_Mark(*match.span(), "section", (match["section"] or "").lower()))
    return sorted(marks, key=lambda mark: (mark.start, mark.kind == "label"))


def _is_weapon_line(match: re.Match[str], text: str) -> bool:
    """Whether a title and what follows are a player's "Longsword: +6 to hit, 1d8+2"."""
    title = match["plain"].lower()
    if re.search(_GRAPPLING, title, re.IGNORECASE) or _LABEL.search(match[0]):
        return False
    return bool(_SWING.match(text, match.end()) and (find_weapon(title) or STYLE.search(title)))


def _label_mark(match: re.Match[str], text: str, caseless: bool) -> _Mark | None:
    index, start = _index(match), match.start()
    key = LABELS[index][0]
    before = text[max(start - 16, 0) : start].rstrip(" " + HEADING)
    opens_line = not before or before.endswith("\n")
    colon = ":" in match[0]
    capital = text[start].isupper() or key == "hp"
    if key == "ac" and re.search(r"(?i)(?:touch|footed|\bff)$", before):
        return None
    manner = not capital or (text.startswith("(", match.end()) and (caseless or not opens_line))
    if key in ("melee", "ranged") and manner and re.search(r"[+-]\d+\s*$", before):
        return None  # the "melee" of "+9 melee"
    if colon:
        believed = opens_line or capital or caseless or before.endswith(";")
    elif key in _VERY_COMMON:
        believed = (opens_line or before.endswith(";")) and (capital or caseless)
        believed |= match[0].startswith(("Atk", "Full A"))
        believed &= not _ATTACK_FEAT.search(before)
    elif key in _COMMON:
        believed = capital and not caseless
        believed |= (opens_line or before.endswith(";")) and (
            caseless or key not in ("other", "alignment")
        )
    else:
        believed = opens_line or capital or caseless or before.endswith((";", ","))
    if not believed:
        return None
    fits = bool(_VALUES[index].match(text, match.end()))
    sure = opens_line and fits and (capital or caseless) and (colon or key not in _COMMON)
    if sure and key in _COMMON:
        sure = not re.match(
            r"[^\n]{0,60}\b(?:has|have|is|are)\b", text[match.end() : match.end() + 70]
        )
    return _Mark(start, match.end(), "label", key, opens_line, sure)


def _believed(marks: list[_Mark], text: str) -> list[_Mark]:
    """Drop the labels that are only words in prose or in another field's value."""
    statistics = max((mark.start for mark in marks if mark.name == "statistics"), default=-1)
    kept: list[_Mark] = []
    seen: set[str] = set()
    for mark in marks:
        last = kept[-1] if kept else _Mark(0, 0, "section", "defense")
        if mark.start < last.end or (last.kind == "aside" and mark.start < statistics):
            continue
        if mark.kind == "label":
            first_word = last.kind == "label" and mark.start == last.end and not mark.opens_line
            if first_word and mark.name in _COMMON:
                continue  # "Special Qualities: Aura sight"
            among_figures = last.name in ("defense", "defenses", "offense", "statistics", "ecology")
            if last.kind == "label":
                among_figures = not _ends_before(text[last.end : mark.start])
            if not among_figures and (mark.name in seen or not mark.sure):
                if mark.opens_line and ":" in text[mark.start : mark.end]:
                    told = ("titled", "immunities") if mark.name == "immune" else ()
                    kept.append(_Mark(mark.start, mark.end, *(told or ("section", "description"))))
                continue
            repeated = mark.name in seen and not (mark.opens_line and mark.name in _ADDITIVE)
            listed = mark.name in _ADDITIVE and mark.name not in ("melee", "ranged")
            if repeated and not listed and (mark.name == last.name or not mark.opens_line):
                continue
            seen.add(mark.name)
        kept.append(mark)
    return kept


def _ends_before(body: str) -> bool:
    """Whether prose has begun between a label and the end of `body`."""
    return len(body) > 2 * MAX_FIELD or any(
        is_sentence(line) for line in body.strip().split("\n")[1:]
    )
