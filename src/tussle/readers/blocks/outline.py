"""Finds where each stat block of a text begins, what it is called, and whose prose is whose."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, pairwise
from string import capwords
from typing import Final

from tussle.readers.blocks.columns import flatten_tables
from tussle.readers.blocks.dragons import expand_dragons
from tussle.readers.blocks.labels import (
    ASIDE,
    HEADING,
    SCORES,
    SIZE,
    TYPE,
    leading_label,
    read_fields,
)
from tussle.readers.blocks.markup import Line, read_lines
from tussle.readers.blocks.names import (
    ALIGNMENT,
    bare_name,
    is_doubtful,
    is_section,
    nearest_name,
    titled,
)
from tussle.readers.blocks.notes import without_yaml
from tussle.readers.blocks.phrases import mask_brackets
from tussle.readers.blocks.russian.lines import with_english_labels
from tussle.readers.blocks.sheet import Passage, Sheet
from tussle.readers.blocks.wrapping import PART

_MAX_BLOCK: Final = 100_000
_LOOK_BACK: Final = 10  # lines above a block's first figure in which its name may stand
_ASIDE_LENGTH: Final = 600
_INLINE_LENGTH: Final = 1_000
_MAX_SHARED: Final = 200  # passages that one block may take from its neighbours

_FLAGS: Final = re.IGNORECASE | re.MULTILINE
_KIND: Final = (
    rf"(?:{SIZE})(?:-sized?)?\s(?:{TYPE})\b(?:\s?\([^()]{{0,120}}\)){{0,2}}"
    r"(?= ?(?:[;,.]|$|init|hit d|hd))"
)
# What a stat block prints once. When one of these comes again, the next block has begun.
_ANCHOR: Final = re.compile(
    rf"(?<![\w-])(?<!\ba )(?<!\bor )(?:"
    rf"(?P<type>(?:{ALIGNMENT} )?{_KIND})"
    r"(?=[^\0]{0,200}?\b(?:init\w{0,6}|hit dice|hd|ac|armor class|hp)\b\W{0,5}(?P<figure>\d)))"
    r"|(?P<inline>cr\s\d[\d/]{0,3};\s(?:size\s[a-z]{4,10}(?:\s\([^()]{1,30}\))?;\s)?hd\s\d{1,2}d\d)"
    rf"|^{HEADING}?(?:(?P<init>init(?:iative)?\W{{1,5}}\d)"
    r"|(?P<hd>(?:hit dice|hd)\W{1,5}[\d/ ]{1,5}d\d)"
    r"|(?P<ac>(?:ac|armor class)[\s:]{1,4}\d++(?! ?[).]))"
    r"|(?P<hp>(?:hp|hit points)[\s:]{1,4}\d++(?! ?[).])))",
    _FLAGS,
)
_STATISTICS: Final = re.compile(rf"^{HEADING}?statistics$", _FLAGS)
_SCORES: Final = re.compile(rf"\b(?P<figure>{SCORES})", _FLAGS)
_OTHER_STATE: Final = re.compile(
    r"(?:raging|rage|enraged|buffed|enlarged) (?:defenses?|offense|stats|statistics):?"
    r"|(?:while|when) (?:raging|enraged|buffed|enlarged):",
    re.IGNORECASE,
)
_TITLE: Final = re.compile(r"^[^\n:;]{2,100} cr ?\d[\d/]{0,3}(?:/mr \d+)?$", _FLAGS)


@dataclass
class _Block:
    anchors: dict[str, re.Match[str]]
    start: int = 0  # the index of its first line
    offset: int = 0
    name: str = ""
    heading: int = -1  # the index of the heading that it stands under
    column: bool = False
    doubtful: bool = False  # its name is a guess

    @property
    def end(self) -> int:
        """The offset of its last anchor. A line of hit points may belong to the next block."""
        sure = [match for kind, match in self.anchors.items() if kind != "hp"]
        return max(max(match.end(), match.end("figure")) for match in sure or self.anchors.values())


class _Document:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        texts = [HEADING * bool(line.level) + line.text for line in lines]
        self.text = "\n".join(texts)
        self.offsets = [0, *accumulate(len(text) + 1 for text in texts)]
        self.headings = [
            index for index, line in enumerate(lines) if line.level and not is_section(line.text)
        ]

    def line_at(self, offset: int) -> int:
        return bisect_right(self.offsets, offset) - 1

    def heading_over(self, index: int) -> int:
        position = bisect_right(self.headings, index)
        return self.headings[position - 1] if position else -1

    def section_end(self, heading: int, after: int, limit: int) -> int:
        """The offset at which a heading's section ends, if that is before `limit`."""
        for position in range(bisect_right(self.headings, after), len(self.headings)):
            index = self.headings[position]
            if heading < 0 or self.offsets[index] >= limit:
                break
            line = self.lines[index]
            if line.level <= self.lines[heading].level and "(" not in line.text:
                return self.offsets[index]
        return limit


def read_sheets(text: str) -> list[Sheet]:
    """Every stat block in a text, in order."""
    text, front = without_yaml(text.replace("\r\n", "\n").replace("\r", "\n"))
    lines = flatten_tables(expand_dragons(with_english_labels(read_lines(text))))
    document = _Document(list(_without_other_states(lines)))
    blocks = _find_blocks(document)
    if blocks:
        _take_scores_above(blocks, document.text)
    floor = 0
    for block in blocks:
        _find_name(document, block, floor)
        floor = block.end
    for earlier, block in pairwise(blocks):  # a last table may have one column left
        block.column |= earlier.column and earlier.heading == block.heading >= 0
    ends = [*(block.offset for block in blocks[1:]), len(document.text)]
    sheets = [_sheet(document, block, end) for block, end in zip(blocks, ends, strict=False)]
    _share_prose(blocks, sheets)
    _share_family_prose(document, blocks, sheets)
    # A lone figure in running text is no stat block.
    sheets = [sheet for sheet in sheets if len(sheet.fields.keys() - {"class", "other"}) > 1]
    for sheet in sheets[:1]:
        sheet.name = sheet.name or bare_name(front.get("name") or front.get("title", ""))
        if rating := front.get("cr") or front.get("challenge_rating"):
            sheet.fields.setdefault("cr", rating)
    return sheets


def _without_other_states(lines: list[Line]) -> Iterator[Line]:
    """Leave out figures that a sheet prints again for a rage, which would pass for a new block."""
    labels: set[str] = set()
    repeated: set[str] | None = None
    for line in lines:
        part = PART.match(line.text)
        label = leading_label(line.text) or (part[0].lower() if part else "")
        if _OTHER_STATE.fullmatch(line.text):
            repeated = set()
        elif repeated is not None and (not line.text or label in labels - repeated):
            repeated.add(label)
        else:
            repeated = None
            labels |= {label} - {""}
            yield line


def _find_blocks(document: _Document) -> list[_Block]:
    blocks: list[_Block] = []
    asides = [-_ASIDE_LENGTH, *(match.start() for match in ASIDE.finditer(document.text))]
    for match in _ANCHOR.finditer(document.text):
        kind, start = "type" if match["type"] else match.lastgroup or "", match.start()
        if kind == "inline":  # a block that names no type: "CR 3; Size Small; HD 3d8"
            kind = "hd"
        anchors = blocks[-1].anchors if blocks else {}
        if kind == "type":
            # A name such as "Large Dragon" looks like the type line that follows it.
            earlier = anchors.get("type")
            fresh = start > earlier.start("figure") if earlier else "ac" in anchors
        else:
            fresh = kind in anchors or _printed_before(kind, anchors, document.text, start)
            aside = asides[bisect_right(asides, start) - 1]
            in_aside = blocks and blocks[-1].end < aside and start - aside < _ASIDE_LENGTH
            in_aside = in_aside and not _STATISTICS.search(document.text, aside, start)
            if (fresh and in_aside) or _in_brackets(document.text, start):
                continue
        if fresh or not blocks or _after_reference(blocks[-1], document.text, start):
            blocks.append(_Block(_taken_early(anchors, document.text, start)))
        blocks[-1].anchors[kind] = match
    return blocks


def _after_reference(block: _Block, text: str, start: int) -> bool:
    """Whether a new title follows a block that gives hit points and a page of another book."""
    if block.anchors.keys() != {"hp"}:
        return False
    return bool(_TITLE.search(text, max(block.end, start - _INLINE_LENGTH), start))


def _take_scores_above(blocks: list[_Block], text: str) -> None:
    """A character sheet may open with its ability scores. Only the first block's are surely its."""
    first, *later = (min(match.start() for match in each.anchors.values()) for each in blocks[:2])
    above = _SCORES.search(text, max(first - _INLINE_LENGTH, 0), first)
    if above and not _TITLE.search(text, above.end(), first):
        below = _SCORES.search(text, first, later[0] if later else len(text))
        if not below or (later and later[0] - below.start() < below.start() - blocks[0].end):
            blocks[0].anchors["scores"] = above


def _taken_early(
    anchors: dict[str, re.Match[str]], text: str, start: int
) -> dict[str, re.Match[str]]:
    """Take back from a block the anchors that it lacked and that open the one at `start`."""
    if "ac" not in anchors:
        return {}
    armour = anchors["ac"].start()
    gap = text.rfind("\n\n", max(start - _INLINE_LENGTH, 0), start)
    early: set[str] = {
        kind for kind in ("init", "hd") if kind in anchors and anchors[kind].start() > gap > armour
    }
    # A classic block gives these before its AC, so those below its scores are the next block's.
    classic = "hd" in anchors and anchors["hd"].start() < armour
    if classic and (scores := _SCORES.search(text, armour, start)):
        floor = max(scores.end(), (armour + start) // 2)
        early |= {
            kind for kind in ("init", "hp") if kind in anchors and anchors[kind].start() > floor
        }
    return {kind: anchors.pop(kind) for kind in early}


def _printed_before(kind: str, anchors: dict[str, re.Match[str]], text: str, start: int) -> bool:
    """Whether a block gave this figure already, though not at the start of a line."""
    if "type" not in anchors or not text.startswith(";", anchors["type"].end()):
        return False
    inline = text[anchors["type"].end() : min(start, anchors["type"].end() + _INLINE_LENGTH)]
    return bool(re.search(rf"(?i); {kind}\W{{1,3}}\d", mask_brackets(inline)))


def _in_brackets(text: str, offset: int) -> bool:
    before = text[max(offset - 200, 0) : offset]
    opened = before.rfind("(") > before.rfind(")")
    return opened and bool(re.match(r"[^(:]*\)", text[offset : offset + 100]))


def _find_name(document: _Document, block: _Block, floor: int) -> None:
    """`floor` is the offset of the previous block's last anchor."""
    first = min(match.start() for match in block.anchors.values())
    block.start = index = document.line_at(first)
    block.offset = max(document.offsets[index], floor, first - 300)
    above = [(index, document.text[block.offset : first].strip(HEADING + " "))]
    lowest = max(document.line_at(floor) + 1 if floor else 0, index - 4 * _LOOK_BACK)
    for earlier in range(index - 1, lowest - 1, -1):
        line = document.lines[earlier]
        if line.text:
            above.append((earlier, line.text[:300]))
        if len(above) > _LOOK_BACK or line.column or document.heading_over(earlier) == earlier:
            break
    crowded = block.offset > document.offsets[index]
    title = titled(above, crowded)
    block.heading = document.heading_over(index)
    found = title or nearest_name(above, block.heading)
    if found:
        block.start, block.name = found
        line = document.lines[block.start]
        block.column = line.column
        placed = title or line.level or line.column
        block.doubtful = not placed and is_doubtful(block.name)
        if block.start < index:
            block.offset = document.offsets[block.start]
        else:
            block.offset = max(document.text.rfind(block.name, block.offset, first), block.offset)
    else:
        block.offset = first if crowded else block.offset
        if block.heading >= 0:
            block.name = document.lines[block.heading].text


def _sheet(document: _Document, block: _Block, limit: int) -> Sheet:
    last = block.end
    end = document.section_end(block.heading, document.line_at(last), limit)
    text = document.text[block.offset : min(end, block.offset + _MAX_BLOCK)]
    name = bare_name(block.name)
    if len(name) > 7 and name == name[: len(name) // 2] * 2:  # a page's title, then the block's
        name = name[: len(name) // 2]
    cased = capwords(name) if re.search("[A-Z]", name) else name.capitalize()
    sheet = Sheet(cased if name.isupper() else name, document.lines[block.start].number)
    if block.doubtful:
        sheet.warn("name-assumed", name=sheet.name)
    if kind := block.anchors.get("type"):
        sheet.fields["type"] = " ".join(kind["type"].split())
        sheet.fields["class"] = text[: max(kind.start() - block.offset, 0)][:300]
    if rating := re.match(r".{0,110}\(cr ([\d/]+)\)", text, re.IGNORECASE):
        sheet.fields["cr"] = rating[1]
    read_fields(text.removeprefix(HEADING + name).removeprefix(name), sheet)
    for line in document.lines[block.start : document.line_at(last) + 25]:
        if line.misread and document.offsets[block.start] < end and line.text[:200] in text:
            sheet.warn("digits-misread", words=list(line.misread[:10]))
    if block.column:  # the prose below the table is about all of its creatures
        sheet.passages = [replace(passage, declared=False) for passage in sheet.passages]
        family = document.lines[block.heading].text if block.heading >= 0 else ""
        if lists := _spell_like_passages(text, family):
            sheet.fields.pop("spell_like", None)
            sheet.passages += lists
    return sheet


def _spell_like_passages(text: str, heading: str) -> list[Passage]:
    """Each list of spell-like abilities, with the heading that tells whose it is."""
    passages = []
    for line in text.split("\n"):
        if line.startswith(HEADING) and line.strip(HEADING + " ").lower() != "combat":
            heading = line.strip(HEADING + " ")
        elif listed := re.match(r"(?i)\W*(?:other )?spell-like abilities:(.+)", line):
            passages.append(Passage("spell-like abilities", listed[1].strip(), False, heading))
    return passages


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]{3,}", text.lower()))


def _distance(name: set[str], passage: Passage) -> tuple[int, int]:
    """How ill a passage fits a creature: first by its heading, then by whom it speaks of."""
    heading = _words(passage.heading)
    return len(heading - name) - len(heading & name), -len(name & _words(passage.text[:120]))


def _share_prose(blocks: list[_Block], sheets: list[Sheet]) -> None:
    """Columns share the prose below their tables, and a giant crocodile reads the crocodile's."""
    for index in range(len(blocks) - 2, -1, -1):
        block, following = blocks[index], blocks[index + 1]
        if block.column and following.column and block.heading == following.heading:
            sheets[index].passages = sheets[index + 1].passages[:_MAX_SHARED]
    for index, sheet in enumerate(sheets):
        name = _words(sheet.name)
        if blocks[index].column:
            sheet.passages = sorted(sheet.passages, key=partial(_distance, name))
        for kin in sheets[max(index - 2, 0) : index]:
            # A Pathfinder block is complete in itself.
            if set() < _words(kin.name) < name and "cmb" not in sheet.fields:
                sheet.passages = sheet.passages + [
                    replace(each, declared=False) for each in kin.passages[:_MAX_SHARED]
                ]


def _share_family_prose(document: _Document, blocks: list[_Block], sheets: list[Sheet]) -> None:
    """What all genies have is told once, between their common heading and the first of them."""
    starts = [block.offset for block in blocks]
    chain: list[int] = []  # the headings over the one in hand
    told: dict[int, list[Passage]] = {}
    shared: dict[int, list[Passage]] = {}
    for heading, following in pairwise([*document.headings, len(document.lines)]):
        level = document.lines[heading].level
        chain = [each for each in chain if document.lines[each].level < level]
        shared[heading] = [passage for each in chain for passage in told[each]][:_MAX_SHARED]
        chain.append(heading)
        start, end = document.offsets[heading], document.offsets[following]
        family = Sheet("")
        if level > 1 and bisect_right(starts, start - 1) == bisect_right(starts, end - 1):
            read_fields(re.sub(r"(?m)^— ?", "", document.text[start:end][:_MAX_BLOCK]), family)
        told[heading] = [replace(each, declared=False) for each in family.passages]
    for block, sheet in zip(blocks, sheets, strict=True):
        own = {passage.title for passage in sheet.passages}
        theirs = [each for each in shared.get(block.heading, []) if each.title not in own]
        sheet.passages = sheet.passages + theirs
