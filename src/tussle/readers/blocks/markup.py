"""Undoes what PDFs, scanners, forums and Markdown do to a stat block's text."""

import html
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from tussle.readers.blocks.hero_lab import with_entries_ended
from tussle.readers.blocks.page_columns import untangled
from tussle.readers.blocks.pcgen import without_pcgen
from tussle.readers.blocks.phrases import plain_signs
from tussle.readers.blocks.shorthand import SHORTHAND


@dataclass
class Line:
    text: str  # a table's cells are parted by tabs
    number: int
    level: int = 0  # of a heading
    column: bool = False  # the name above one column of a table of several creatures
    misread: tuple[str, ...] = ()  # figures in which a scanner took digits for letters


_INVISIBLE: Final = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"  # a terminal's colours
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_BEFORE_NORMALISING: Final = str.maketrans(
    {"½": " 1/2", "⅓": " 1/3", "¼": " 1/4", "⅙": " 1/6", "⅛": " 1/8", "⁄": "/", "\f": " "}
    | {"’": "'", "‘": "'", "′": "'", "\v": " ", "ᴮ": "", "†": "", "‡": "", "•": " ", "▪": " "}
)
_LOOKALIKES: Final = str.maketrans("АВСЕНКМОРТХасеорухΑΒΕΗΚΜΟΡΤΧ", "ABCEHKMOPTXaceopyxABEHKMOPTX")
_FOREIGN_WORD: Final = re.compile(r"\b(?=\w{0,20}[А-яΑ-Χ])(\w{1,20})\b(:? ?[+-]?\d)?")
_FORUM_TAGS: Final = (
    "b|i|u|s|url|size|color|colour|font|center|left|right|indent|quote|spoiler|sblock|code|list"
    r"|\*|sup|sub|hr|table|thead|tbody|tr|h[1-6]|smallcaps|ooc|bigger|smaller"
)
_LINK_TARGET: Final = r"\((?:[^()\s]|\([^()\s]{0,80}\)){0,400}(?: \"[^\"\n]{0,99}\")?\)"
_SIZES: Final = "Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal"
_REWRITES: Final[list[tuple[str, str | Callable[[re.Match[str]], str]]]] = [
    # Forums
    (r"\[/t[dh]\]\s{0,9}\[t[dh]\b[^\][\n]{0,80}\]", "\t"),
    (r"\[/tr\] ?(?=\[tr)", "\r"),
    (rf"\[/?(?:{_FORUM_TAGS}|td|th)(?:=[^\][\n]{{0,300}})?\](?!\()", ""),
    # Stray HTML
    (
        r"<sup(?:er)?>[^<]{0,9}</sup(?:er)?>|</?(?:b|i|u|em|strong|span|a|sup)\b[^<>\n]{0,300}>",
        "",
    ),
    (r"<br ?/?>(?=[^\n|]{0,300}\|)", " "),
    (r"<br ?/?>|</?(?:p|div)\b[^<>\n]{0,80}>", "\r"),
    # Virtual tables: links, and rolls with or without a caption
    (r"(?:@\w{3,12}\[[^\][\n]{0,200}\]|\[\[/[^\][\n]{0,200}\]\])\{([^{}\n]{0,200})\}", r"\1"),
    (r"\[\[/[a-z]{1,10} ([^\][#\n]{0,200})(?:#[^\][\n]{0,80})?\]\]", r"\1"),
    # Markdown and wikis
    (r"\[\[(?:[^\][|\n]{0,200}\|)?([^\][\n]{0,200})\]\]", r"\1"),
    (
        r"!?\[([^\][\n]{0,200})\]" + _LINK_TARGET,
        r"\1",
    ),
    (r"\\([-+*_.()\[\]#|])|\\$", r"\1"),
    (r"^[ >]{0,20}(?:[-*+] (?=\D)|(?:\. ){2,})?", ""),
    (r"(?<=\d) ?\*(?=\d)", "x"),
    (r"(?<=[^\W\d])\*\*(?=[^\W_])", " "),
    (r"[*`]|'{2,}|~~", ""),
    (r"_+| ?:: ", " "),
    (r"^(={2,6}) ?([^=\n]{1,100})=+ *$", lambda m: f"{'#' * len(m[1])} {m[2]}"),
    (r" ?\[edit(?: source)?\]", ""),
    # Headings that are typed another way
    (
        r"^[<\[=~-]{1,9} ?(defenses?|offense|statistics|tactics|special abilities) ?[>\]=~-]{1,9}$",
        r"\1",
    ),
    (r"^(defense|offense|statistics): (?=(?:ac|speed|spd|str)\b)", "\\1\r"),
    *SHORTHAND,
    # Watermarks and small print, and the list that a module's prose about an ability comes under
    (r"^(?:paizo\.com #\d.{0,300}|.{0,80}\(order #\d+\) ?)$", ""),
    (r"\bS[AQ] ?[—-] ?(?=[a-z][a-z ]{2,40}(?:\((?:ex|su|sp)\)|:))", "\r"),
    # Ligatures split by a PDF, units and spelling
    (r"\b(\w{0,20}f[il]) (?=[a-z])|\b([eo]ff) (?=ens|ect)", r"\1\2"),
    (r"(?<=\d) ?(?:feet|foot)\b|(?<=\d)'(?!\w)|(?<=\d)ft\b", " ft"),
    (r"\b(armo|defen|offen)(?:u(r)|c(e))", lambda m: m[1] + (m[2] or f"s{m[3]}")),
]
_TEMPLATE_FIELD: Final = re.compile(r"\| ?([A-Za-z]{2,12}) ?= ?")
_TEMPLATE_LABELS: Final = {"at": "attack", "fullat": "full attack", "flat": "flat-footed"}
_SPACED_OUT: Final = re.compile(r"^(?:[A-Z] ){5,20}[A-Z]$")
_RULE: Final = re.compile(r"[-=—─━~:|+ \t]{3,}")
_MISREAD: Final = re.compile(
    r"(?<![A-Za-z])(?:[lI\d][lIO\d]?d[lIO\d]{1,2}|\d[lO]|[lI][\dO]|(?<=[+-])[lIO])(?![A-Za-z'])"
)
_DIGITS: Final = str.maketrans("lIO", "110")

_COMPOUND: Final = re.compile(r"(?i)\b(?:mind|spell|two|self|ride|half|blind|all|sight)-$")
_SECTIONS: Final = (
    r"DEFENSES?(?= ?(?:AC|\n))(?<!SHATTER DEFENSES)|OFFENSE|"
    r"TACTICS|(?<!BASE )STATISTICS|ECOLOGY|SPECIAL ABILITIES"
)
_GLUED: Final = re.compile(
    r"(?=[A-Zh])(?:"  # a quick test that most places fail
    rf"({_SECTIONS}|(?<![A-Za-z] )(?:Defense|Offense|Tactics|Statistics|Ecology)(?=[A-Z]))(?!:)"
    rf"|(?:(?<=[a-z\d).—])|(?<=[a-z]B))"
    rf"(?=(?:[LNC][GNE]|N) (?:{_SIZES})|(?:{_SIZES}) [A-Z]"
    r"|(?:XP|CR|AC|HD|DR|SR|SQ|Init|Fort|Str|CM[BD]) ?[\d+—-]"
    r"|(?:Init|Hit |Armor C|Speed|Melee|Ranged|Space|Special |Base A|Full A|Attack|Saves|Abilities"
    r"|Feats|Skills|Resist|Atk |Languages|Senses|Aura|Immune|Defensive"
    r"|Weakness|Spell|Environment|SQ |Gear"
    r"|Organization|Treasure|Challenge|Alignment|Advancement|Level Adj|During C|Morale|Base St))"
    r"|(?<=[\d)])(?=hp \d)"
    r"|(?<=[a-z\d).])(?=(?:[A-Z][a-z]{1,15} ){1,4}\((?:Ex|Su|Sp)\)))"
)


def plain_text(text: str) -> str:
    """Text without markup or typography, with the same number of lines.

    A carriage return stands where markup broke a line in two.
    """
    if not text.isascii():
        from ftfy import fix_encoding

        text = "\n".join(map(fix_encoding, text.split("\n")))
    text = re.sub(r"&#?\w{2,8};|&[mn]dash", lambda m: _entity(m[0]), text)
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).translate(_BEFORE_NORMALISING))
    text = plain_signs(re.sub("\xad(?!\n)", "", text).replace("\xad", "-"))
    if not text.isascii():
        text = _FOREIGN_WORD.sub(_latin, text)
    text = re.sub(" {2,}", " ", text)
    if "{{" in text:
        text = re.sub(r"(?m)^\{\{[^{}|\n]{1,60}$|^\}\}$", "", text)
        text = _TEMPLATE_FIELD.sub(_template_label, text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE | re.MULTILINE)
    return text


def _template_label(field: re.Match[str]) -> str:
    """A wiki template's "|hp=16" becomes a line of its own."""
    return f"\r{_TEMPLATE_LABELS.get(field[1], field[1])}: "


def _entity(written: str) -> str:
    character = html.unescape(written.rstrip(";") + ";")
    return " " if character.isspace() else character


def _latin(match: re.Match[str]) -> str:
    """A scanner's "АС 11" has Cyrillic letters. A Russian name stays as it is."""
    word = re.sub(r"(?<=\d)[кд](?=\d)", "d", match[1]).translate(_LOOKALIKES)
    label = match[2] and word.upper() in ("AC", "HP", "CMB", "XP")
    if word.isascii() and (label or re.search(r"[A-Za-z\d]", match[1])):
        return word + (match[2] or "")
    return match[0]


def read_lines(text: str) -> list[Line]:
    """The clean lines of a text, each with its number in the original."""
    lines: list[Line] = []
    text = without_pcgen(with_entries_ended(untangled(text)))
    if re.search(r"hp\) {2,}\d", text):  # creatures side by side, lined up with spaces
        text = re.sub(" {2,}", "\t", text)
    text = plain_text(text)
    text = _GLUED.sub(lambda match: f"\r{match[1]}\r" if match[1] else "\r", text)
    for number, physical in enumerate(text.split("\n"), start=1):
        parts = physical.split("\r")
        if len(parts) > 1:
            parts = [part for part in parts if part.strip(" #")]
        for part in parts:
            if not _RULE.fullmatch(part) or not part.strip():
                _append(lines, _line(part, number))
    return lines


def _line(text: str, number: int) -> Line:
    heading = re.match(r" ?(#{1,6}) ?(?=\D)", text)
    if heading:
        text = text[heading.end() :].rstrip("# ")
    if "|" in text:
        text = text.strip().removeprefix("|").removesuffix("|").replace("|", "\t")
    text = "\t".join(" ".join(cell.split()) for cell in text.split("\t"))
    if _SPACED_OUT.match(text):
        text = text.replace(" ", "")
    misread = tuple(word for word in _MISREAD.findall(text) if re.search("[lIO]", word))
    if misread:
        text = _MISREAD.sub(lambda match: match[0].translate(_DIGITS), text)
    return Line(text, number, len(heading[1]) if heading else 0, misread=misread)


def _append(lines: list[Line], line: Line) -> None:
    """Add a line, first mending a word that a hyphen split across the break."""
    start = lines[-1].text if lines and len(lines[-1].text) < 1000 else ""
    rest = re.match(r"[^\W\d]\S*", line.text)
    if rest and re.fullmatch(r"[^\W\d]-", start[-2:]):
        compound = start[-2].islower() != rest[0][0].islower() or _COMPOUND.search(start[-7:])
        lines[-1].text = (start if compound else start[:-1]) + rest[0]
        line.text = line.text[rest.end() :].lstrip()
        if not line.text:
            return
    lines.append(line)
