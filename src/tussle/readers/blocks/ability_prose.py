"""Reads the figures of an ability that is a trigger, a save and an effect, from any wording.

Each fragment takes its words out of a sentence. What is left decides whether it was understood.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from tussle.readers.blocks.labels import TYPE
from tussle.readers.blocks.outcomes import (
    AMOUNT,
    CONDITION,
    OUTCOME,
    TIME,
    Table,
    amount,
    condition_named,
    duration,
    read_outcome,
)
from tussle.readers.blocks.phrases import ABILITY_WORD, DICE, SIGNED

SAVE: Final = r"\b(fort|ref|will)(?:itude|lex)?\b"

_FEET: Final = r"(?<!\d)(\d{1,3})[- ](?:ft\b\.?|feet|foot)"
_RACES: Final = {"elves": "elf", "dwarves": "dwarf", "gnomes": "gnome", "halflings": "halfling"}
_KINDS: Final = rf"\b({'|'.join(_RACES)}|demon|devil|{TYPE})s?"
# These say how a figure was worked out, or what the rules do anyway.
_ASIDE: Final = re.compile(
    r"(?:the |this |these )?(?:save dcs?|dcs?|save) (?:is|are) \w+[- ]{0,2}based"
    r"(?:,? (?:and includes?|with) a [+-]\d+ racial (?:bonus|penalty))?"
    r"|the dc includes a \+\d+ racial bonus|even elves [^.]{0,80}"
    r"|a delay poison or neutralize poison spell removes [^.]{0,80}"
    r"|creatures (?:with|that have) immunity to poison are unaffected[^.]{0,120}"
    r"|when an? \w+ is angry or frightened"
)
# Left over in a sentence with figures, these may change what the figures mean.
_QUALIFIES: Final = re.compile(
    r"\b(?:if|when|whenever|while|unless|until|after|only|except|once|first|per|each|as long"
    r"|every (?:round|time)"
    r"|different|half|fail\w*|critical|also|immun\w+|dies?|killed|slain|cumulative|permanent\w*"
    r"|grappl\w+|held|pin\w*|swallow\w*|inside|engulf\w*|cannot|can't|unable|penalty|lasts?)\b"
)
_RULES_TALK: Final = rf"{DICE}|{TIME}|{_FEET}|{SIGNED}|\d points?|\d%|{CONDITION}"
_NEAR: Final = 2  # sentences
# Left over near the figures, these change the save or its outcome.
_OVERRULES: Final = re.compile(
    r"\b(?:saves?(?! by )|saving|dc|instead|rather than|reduces?|choose)\b"
)


@dataclass
class Reading:
    table: Table = field(default_factory=dict)  # a feature, as in a creature file
    partial: bool = False  # the text says more, which stays the game master's
    at_odds: bool = False  # it gives two values for one figure
    hitting: str = ""  # the sentences with figures, which may name the limbs
    tags: set[str] = field(default_factory=set)  # these two add to those of the entry
    spares: set[str] = field(default_factory=set)
    for_good: bool = False  # its conditions are said to have no end

    def put(self, path: str, value: Any) -> None:
        """Set a key such as "effect.save.kind"."""
        *outer, key = path.split(".")
        table = self.table
        for name in outer:
            table = table.setdefault(name, {})
        self.at_odds |= table.setdefault(key, value) != value


Take = Callable[[Reading, re.Match[str]], None]


def sets(values: dict[str, Any]) -> Take:
    """A value is a constant, or a function of the match."""

    def take(reading: Reading, found: re.Match[str]) -> None:
        for path, value in values.items():
            reading.put(path, value(found) if callable(value) else value)

    return take


def _outcome(reading: Reading, found: re.Match[str]) -> None:
    table, rest = read_outcome(found[0])
    reading.at_odds |= bool(rest)
    for key, value in table.items():
        reading.put(f"effect.{key}", value)


def _save(reading: Reading, found: re.Match[str]) -> None:
    reading.put("dc", int(found["dc"]))
    if kind := re.search(SAVE, found[0]):
        reading.put("effect.save.kind", kind[1])
    if "hal" in found[0]:
        reading.put("effect.save.half", True)


def _spares(reading: Reading, found: re.Match[str]) -> None:
    word = found[1] or found[2]
    reading.put("effect.spares", [_RACES.get(word, word)])


_SAVING: Final = r"(?: sav(?:e|ing throw))?"
# In order: an earlier one takes words that a later one would misread.
_FRAGMENTS: Final[list[tuple[str, Take]]] = [
    (
        r"(?:that|who) (?:successfully )?saves? (?:cannot be affected|is immune|are immune)"
        r"[^.]{0,80} for (?:24 hours|one day|1 day)",
        sets({"effect.immune-after-save": True}),
    ),
    (
        r"(?:at the end of )?each round(?: thereafter)?,? [a-z ]{0,30}(?:attempt|gets?|make) "
        r"a new (?:\w+ )?sav(?:e|ing throw) to (?:recover from|end) (?:this|the) \w+",
        sets({"effect.save-ends": True}),
    ),
    (
        r"(?:on each (?:such )?successful attack, )?[a-z ]{0,30}gains (\d\d?) temporary hit points",
        sets({"effect.source-gains": lambda m: int(m[1])}),
    ),
    (r"unlike with other kinds of ability drain[^.]{0,120}", sets({"effect.source-gains": 0})),
    (rf"{_KINDS} (?:are immune|have immunity)\b|\(except (?:other )?{_KINDS}\)", _spares),
    (r"\bliving (?:creature|foe|opponent|target)s?", sets({"effect.only": ["living"]})),
    (
        r"(?:with |of )?(\d\d?) (?:hd|hit dice) or (?:less|fewer)",
        sets({"effect.max-hit-dice": lambda m: int(m[1])}),
    ),
    (
        r"(?:unless [a-z ]{1,30} an? )?"
        rf"(?:{SAVE}{_SAVING},? \(?)?\bdc (?P<dc>\d{{1,3}})\)?(?: {SAVE})?{_SAVING}"
        r"(?: negates| (?:for )?half(?: damage)?| halves)?",
        _save,
    ),
    (
        rf"\bdrains ({AMOUNT}) points? of ({ABILITY_WORD})",
        sets({"effect.damage": lambda m: [f"{amount(m[1])} {m[2][:3]} drain"]}),
    ),
    (OUTCOME, _outcome),
    (
        rf"(?:\bbe|becomes?|\bfall) (?:knocked )?({CONDITION})",
        sets({"effect.conditions": lambda m: [condition_named(m[1])]}),
    ),
    (rf"(?:once )?every ({TIME})", sets({"recharge": lambda m: duration(m[1])})),
    (r"\b(\d\d?)(?:/| times per )day", sets({"uses": lambda m: int(m[1])})),
    (r"\bonce per day", sets({"uses": 1})),
    (
        r"as an? (standard|move|full-round|swift|immediate|free) action",
        sets({"cost": lambda m: m[1]}),
    ),
    (
        rf"{_FEET} (cone|line|burst)",
        sets({"effect.radius": lambda m: int(m[1]), "effect.shape": lambda m: m[2]}),
    ),
    (_FEET, sets({"feet": lambda m: int(m[1])})),
    (rf"(?:^\(?|(?<=, ))({TIME})(?=[,;)]|$)", sets({"effect.rounds": lambda m: duration(m[1])})),
]
# The words for "on a hit", which qualify nothing.
_ON_A_HIT: Final = re.compile(r"each time \w+ hits|with each successful|or engulf attack")


def sentences(text: str) -> list[str]:
    """In lower case, without those that only explain."""
    parts = re.split(r"(?<!\bft)\.\)?(?: |$)|(?<=\bft)\. (?=[A-Z](?!C\b))", text)
    plain = (_ASIDE.sub("", part.lower()).strip(" ,") for part in parts)
    return [part for part in plain if part]


def weigh(reading: Reading, rest: str, since_figures: int) -> None:
    """Take note of a sentence that gave no figure. A pasted passage may run into a description."""
    overrules = bool(_OVERRULES.search(rest))
    missed_save = "dc" not in reading.table and bool(re.search(SAVE + " sav", rest))
    reading.at_odds |= missed_save or (overrules and since_figures <= _NEAR)
    reading.partial |= overrules
    reading.partial |= bool(_QUALIFIES.search(rest) or re.search(_RULES_TALK, rest))


def read_prose(
    *texts: str, name: str = "", first: Sequence[tuple[str, Take]] = ()
) -> Reading | None:
    """From a list's "(30 ft., DC 13, 10 rounds)" and the passage. `name` is the creature's."""
    reading = Reading()
    kin = re.compile(rf"\(except (?:other )?{re.escape(name.lower())}s\)")
    last = 0
    for place, sentence in enumerate(each for text in texts for each in sentences(text)):
        if reading.table and place - last > _NEAR and not sentence.startswith("this is a"):
            weigh(reading, sentence, place - last)
            continue
        rest = sentence
        for pattern, take in (*first, *_FRAGMENTS):
            for found in re.finditer(pattern, rest):
                take(reading, found)
            rest = re.sub(pattern, "~", rest)
        if rest == sentence:
            weigh(reading, rest, place - last)
            continue
        last = place
        if kin.search(rest):
            reading.put("effect.spares", ["own-kind"])
        rest = _ON_A_HIT.sub("", kin.sub("", rest))
        # A second outcome that no fragment took, as in "or be paralyzed and blinded".
        another = re.search(rf"~,? (?:and|or|plus) [a-z ]{{0,20}}{CONDITION}", rest)
        if another or re.search(r"\d", rest) or _QUALIFIES.search(rest) or _OVERRULES.search(rest):
            return None
        reading.partial |= bool(
            re.search(r"~,? (?:and|plus) (?!deals ~|must succeed on an? ~)\w", rest)
        )
        reading.hitting += f" {sentence}."
    return None if reading.at_odds else reading
