"""Tells a creature's name from the other lines that stand above its figures."""

import re
from itertools import pairwise, takewhile
from typing import Final

from tussle.readers.blocks.labels import SECTION, leading_label
from tussle.readers.blocks.wrapping import PART

MAX_NAME: Final = 100
_LONGEST_LIKELY: Final = 6  # words

_ONE_ALIGNMENT: Final = (
    r"(?:(?:lawful|chaotic|neutral|true)[ -](?:good|evil|neutral)|neutral|[lnct][gne]|n)"
)
ALIGNMENT: Final = (
    rf"(?:(?:always |usually |often )?{_ONE_ALIGNMENT}(?:(?:,? or |, |/){_ONE_ALIGNMENT}){{0,8}}"
    r"|any(?: (?:non-?)?(?:good|evil|lawful|chaotic|neutral))?(?: alignment)?)"
)
_RATING: Final = re.compile(r"\(?\bcr:? ?(?=[\d—-])", re.IGNORECASE)
_CLASS: Final = (
    "adept|alchemist|antipaladin|arcanist|aristocrat|barbarian|bard|bloodrager|brawler|cavalier"
    "|cleric|commoner|druid|eidolon|expert|fighter|gunslinger|hunter|inquisitor|investigator"
    "|kineticist|magus|monk|ninja|oracle|paladin|psion|ranger|rogue|samurai|scout|shaman|skald"
    "|slayer|sorcerer|summoner|swashbuckler|warlock|warpriest|warrior|witch|wizard"
    "|bbn|brd|clr|drd|ftr|mnk|pal|rgr|rog|sor|wiz"
)
_CLASS_LINE: Final = re.compile(
    rf"(?:fe)?male\b|[^,():]{{0,40}}\b(?:{_CLASS})(?: \([^()]*\))?,? ?(?:level )?\d{{1,2}}"
    rf"(?:/.*| \(.*)?$|(?:\d{{1,2}}[a-z]{{2}}[- ]level|level \d{{1,2}}) [a-z -]*\b(?:{_CLASS})$"
    r"|(?-i:[A-Z][a-z -]{0,40} (?:animal companion|familiar|eidolon)$|(?:Variant|Unique) [a-z])"
    r"|(?-i:[А-Я][а-яё -]{2,40}[ -]"
    r"(?:воин|боец|плут|жрец|варвар|волшебник|чародей|следопыт|монах|бард|друид|паладин) \d)",
    re.IGNORECASE,
)
# A class that is not listed above, or a book and its page.
_NUMBERED: Final = re.compile(r".*[a-z)] \d{1,2}(?:/.*| \(pathfinder .*)?$", re.IGNORECASE)
# How many there are, and the sex, race and class that a module puts after a name.
_BESIDE_NAME: Final = re.compile(
    r" ?\(\d+\)$| cr$|^\d{1,2} (?!head)(?=.*s$)|, (?:fe)?male .*"
    r"| \((?:pathfinder|3\.5e|3e) [^()]*\)$|^(?-i:About (?=[A-Z]))"
    # What a web page puts beside a heading
    r"|(?<=\S) ?[(\[]?\b(?-i:click|tap|hover|Click|Tap) (?:here|to|for)\b.*"
    r"| ?[(\[](?:edit|show|hide|top|link|3pp|править)\b[^()]{0,30}[)\]]"
    r"| (?:permalink|edit|¶|#|🔗)$|¶$"
    r"| [-—|] (?:d20\w*|\S*srd|archives of nethys|[\w& ]{0,30}wiki|monsters"
    r"|\w+\.(?:com|org|net))\b.*",
    re.IGNORECASE,
)
PERSONAL: Final = "race|class(?:es)?|level|player|deity|gender|sex|age|homeland"
# What stands between a name and its figures.
_UNDER_NAME: Final = re.compile(
    r"source .*|xp \d.*|(?:(?:created|converted|written|posted) )?by .*|.*\.(?:jpe?g|png|gif|webp)"
    rf"|(?:{PERSONAL}) ?:.*|level\W*|{ALIGNMENT}(?: \(.*\))?|alignment\b.*|xp:.*",
    re.IGNORECASE,
)
_NOT_A_NAME: Final = re.compile(
    rf"(?:{SECTION}|table of contents|stat ?block|creating an? .*|.*\bwrote|\W*|\d+"
    r"|(?:(?:created|converted|written|posted) )?by .*):?",
    re.IGNORECASE,
)
_BELOW_NAME: Final = re.compile(r"(?i)xp:? \d|source:? \S.*\b(?:pg|p|page)\.? ?\d")
_JOINT: Final = r"(?:\b(?:of|the|and|with|in|from|an?)|[,&-])"
# A name's first line ends in one of these, where a heading over a family ends in a noun.
_ADJECTIVE: Final = re.compile(
    r"(?i).*\b(?:advanced|ancient|adult|young|old|elder|greater|lesser|dire|awakened|celestial"
    r"|fiendish|skeletal|monstrous|mythic|half-\w+|red|blue|green|black|white)"
)
# A web page's own lines, and the titles in the prose of the block above.
_STRAY: Final = re.compile(
    r"home|menu|bestiary|log ?in|sign in|register|search(?: this site)?|jump to\b.*|https?://.*"
    r"|.* [>»→] .*|section 15\b.*|from .* wiki|(?:improved )?grab|constrict|.*\((?:ex|su|sp)\)",
    re.IGNORECASE,
)


def is_section(heading: str) -> bool:
    """Whether a heading is that of a part of a block or a page, and so names no creature."""
    return bool(_NOT_A_NAME.fullmatch(heading[:200]))


def is_doubtful(name: str) -> bool:
    """Whether a line that was taken for its place alone only describes the creature."""
    name = bare_name(name)
    words = name.partition("(")[0].split()
    return bool(_CLASS_LINE.match(name)) or len(words) > _LONGEST_LIKELY


def bare_name(line: str) -> str:
    return _BESIDE_NAME.sub("", re.split("[:;]", line)[0].strip())[:MAX_NAME]


def _closes_a_block(line: str) -> bool:
    """Whether a line is a field that never stands between a name and its figures."""
    opening = ("", "type", "size", "cr", "xp", "hp", "aura")
    return leading_label(line) not in opening and not line.lower().startswith("source")


def titled(above: list[tuple[int, str]], crowded: bool) -> tuple[int, str] | None:
    """The name in "Rafter Cat CR 4", where only a block's opening lines come after it."""
    for position, (index, text) in enumerate(above):
        ratings = list(_RATING.finditer(text))
        if _closes_a_block(text) and (position or not crowded):
            return None
        if not ratings:
            continue
        name = text[: ratings[-1].start()].strip(" -—,")
        if not position and (crowded or not _could_be_name(re.split("[:;]", name)[0])):
            name = re.split(r"[\d.;)] ", name.rstrip(";"))[-1]
        earlier = above[position + 1] if position + 1 < len(above) else None
        wrapped = earlier and name.endswith(";") and ":" not in name and ":" in earlier[1]
        if earlier and earlier[1].endswith(":") and earlier[0] < index - 1:
            wrapped = False  # the words that introduce the block
        described = earlier and earlier[0] == index - 1 and re.match(r"(?i)(?:fe)?male .*\d$", name)
        if earlier and (wrapped or not name or (described and _could_be_name(earlier[1]))):
            index, name = earlier
        elif earlier and earlier[0] == index - 1 and _runs_on(earlier[1], name):
            index, name = earlier[0], _one_name(earlier[1], name)
        return (index, name) if _could_be_name(re.split("[:;]", name)[0]) else None
    return None


def _runs_on(first: str, second: str) -> bool:
    """Whether two lines are one name that a narrow column wrapped."""
    words = first.split()
    titled_case = all(word[0].isupper() or re.fullmatch(_JOINT, word) for word in words)
    if not titled_case or not _could_be_name(first.rstrip(",")) or first.lower() in second.lower():
        return False
    open_ended = re.search(f"(?i){_JOINT}$", first) or _ADJECTIVE.fullmatch(first)
    return bool(open_ended or re.match(r"(?:of|the|and|OF|AND) |\(", second))


def _one_name(first: str, second: str) -> str:
    return first + " " * (not first.endswith("-")) + second


def nearest_name(above: list[tuple[int, str]], heading: int = -1) -> tuple[int, str] | None:
    """The name above a block's XP and source, where it prints them, or else above its figures.

    `heading` is the index of the heading that the block stands under.
    """
    opening = list(takewhile(lambda line: not _closes_a_block(line[1]) or _is_source(line), above))
    marks = [place for place, line in enumerate(opening) if _BELOW_NAME.match(line[1])]
    if marks and (higher := opening[marks[-1] :]):
        if higher[-1][0] == heading and all(map(_is_flavour, higher[1:-1])):
            return higher[-1]
        if name := _nearest(higher):
            return name
    return _nearest(above)


def _is_source(line: tuple[int, str]) -> bool:
    return line[1].lower().startswith("source")


def _is_flavour(line: tuple[int, str]) -> bool:
    words = line[1].split()
    return not _could_be_name(line[1]) or sum(word.islower() for word in words) > len(words) / 2


def _nearest(above: list[tuple[int, str]]) -> tuple[int, str] | None:
    """The nearest line that could be a name, or the one above it if that is a class line."""
    name: tuple[int, str] | None = None
    passed = 0  # lines of prose since `name`
    wrapped = -1  # the index of the line that the sentence below it runs on from
    for (index, text), (higher, before) in pairwise([*above, (-1, "")]):
        if _closes_a_block(text) or passed > 1:
            break
        in_prose = index == wrapped
        if text[:1].islower() and (in_prose or text.endswith(".")):
            wrapped = higher if higher == index - 1 or len(before.split()) > 4 else -1
        text = re.sub(r"(?i)^name ?: ?| ?size ?/ ?type:?$", "", text)
        if in_prose or _UNDER_NAME.fullmatch(text):
            continue
        if not _could_be_name(re.split("[:;]", text)[0] if index == above[0][0] else text):
            passed += bool(name)
            continue
        if name and not _CLASS_LINE.match(name[1]) and not _is_close(above, index, name[0]):
            break
        name = (index, text)
        if higher == index - 1 and before and _runs_on(before, text):
            return higher, _one_name(before, text)
        if not (_CLASS_LINE.match(text) or _NUMBERED.match(text)):
            break
    return name


def _is_close(above: list[tuple[int, str]], upper: int, lower: int) -> bool:
    """Each line that belongs under a name may have a blank one after it."""
    between = sum(
        upper < index < lower and bool(_UNDER_NAME.fullmatch(text)) for index, text in above
    )
    return lower - upper <= 2 + 2 * between


def _could_be_name(text: str) -> bool:
    return (
        len(text) <= MAX_NAME
        and len(text.split()) <= 9
        and not text.endswith((".", "!", "?", ",", ":"))
        and not _NOT_A_NAME.fullmatch(text)
        and not _STRAY.fullmatch(text)
        and text.count(")") <= text.count("(")
        and not (len(text) <= 4 and PART.fullmatch(text) and text != "Will")
        and not leading_label(text, whole=True)
        and not text.lower().startswith("source ")
        and not (re.search(r"\d", text) and leading_label(text))
        and not leading_label(f"{text}:", whole=True)
    )
