"""Reads an affliction's line: 3.5's initial and secondary damage, or Pathfinder's course."""

import re
from typing import Final

from tussle.readers.blocks.ability_prose import Reading, sentences, weigh
from tussle.readers.blocks.labels import SIZE
from tussle.readers.blocks.outcomes import AMOUNT, CONDITION, TIME, Table, duration, read_outcome
from tussle.readers.blocks.phrases import ABILITY_WORD
from tussle.readers.effects.tables import NONE, parse_rounds

_DC: Final = re.compile(r"\bdc (\d{1,3})\b")
_FIELD: Final = re.compile(
    r"(?:^|[;,.] )(onset|freq(?:uency)?|(?:initial |secondary )?effect|cure)\b:? "
)
_STAGES: Final = re.compile(
    r"(?:initial and secondary (?:damage|effect)|damage)(?: of)? (?P<both>.+)"
    r"|(?:initial|primary)(?: damage| effect)? (?P<first>.+?)[,;] (?:and )?"
    r"secondary(?: damage| effect)? (?P<later>.+)"
    rf"|or (?:be |fall |take |lapse into an? (?:[a-z-]+ )?(?={CONDITION}))(?P<once>.+)"
    r"|(?P<one>\d[^/]*?) ?/ ?(?P<two>\d.*)"
)
_ROW: Final = re.compile(rf"\b({SIZE}):?\s+(\d\d?)\b(?:\s+({AMOUNT} {ABILITY_WORD}))?")
_KNOCKOUT: Final = re.compile(
    rf"must succeed on a (DC \d+) Fortitude save or fall unconscious\. After 1 minute, "
    rf"[\w ]{{1,60}} save or remain unconscious for ({TIME})\..*"
)


def _as_a_line(found: re.Match[str]) -> str:
    stages = f"initial damage unconscious for 1 minute, secondary damage unconscious for {found[2]}"
    return f"injury, Fortitude {found[1]}, {stages}."


def line_for_size(prose: str, table: str, size: str) -> str:
    """The usual line, for a poison whose figures stand in a table of sizes. Else empty."""
    row = next((row for row in _ROW.finditer(table.lower()) if row[1] == size), None)
    common = re.search(r"initial and secondary damage of ([^.]+)", prose.lower())
    damage = row and (row[3] or (common and common[1]))
    if not row or not damage or "initial and secondary" not in prose.lower():
        return ""
    return f"Injury, Fortitude DC {row[2]}, initial and secondary damage {damage}."


def read_affliction(text: str) -> Reading | None:
    """None unless it is one affliction that a hit can pass on."""
    said = sentences(_KNOCKOUT.sub(_as_a_line, text))
    lines = [each for each in said if _DC.search(each)]
    if not lines:
        return None
    reading = Reading()
    before, dc, after = _DC.split(lines[0], maxsplit=1)
    reading.put("dc", int(dc))
    reading.hitting = before
    if kind := re.search(r"\b(will|ref)(?:lex)?(?: save)? $", before):
        reading.put("effect.save.kind", kind[1])
    if "injury" not in before and re.search("inhaled|ingested", before):
        return None
    if "injury" not in before and "contact" in before:
        reading.put("effect.tags", ["poison"])
    reading.partial = bool(re.search(r"\bskin\b|spray|inhaled|ingested", before))
    understood = _course(reading, after) if "freq" in after else _stages(reading, after)
    for place, sentence in enumerate(said, -said.index(lines[0])):
        if place:
            weigh(reading, sentence, place)
    return reading if understood and not reading.at_odds else None


def _outcome(reading: Reading, text: str, lasts: str = "") -> Table:
    """A condition with no duration of its own `lasts` until the next save."""
    if text.strip(" .") == "death":
        return {"tags": ["poison", "slays"]}
    if lasts and " for " not in text:
        text = re.sub(rf"({CONDITION})$", rf"\1 for {lasts}", text)
    table, rest = read_outcome(text)
    if table and re.match(r" (?:or|per|if|to|against)\b", rest):
        reading.at_odds = True
    reading.partial |= rest not in ("", NONE, "0")
    return table


def _put_outcomes(reading: Reading, first: str, later: str, lasts: str = "") -> None:
    for key, value in _outcome(reading, first, lasts).items():
        reading.put(f"effect.{key}", value)
    if later != first:
        reading.put("effect.course.later", _outcome(reading, later, lasts))


def _stages(reading: Reading, text: str) -> bool:
    found = _STAGES.fullmatch(text.strip(" ,;:()"))
    if not found:
        return False
    first = found["both"] or found["first"] or found["once"] or found["one"]
    _put_outcomes(reading, first, found["later"] or found["two"] or first)
    if found["once"]:
        reading.put("effect.course", NONE)
    else:
        # Spelt out, since a Pathfinder block may print a poison in this way too.
        usual = {"every": 10, "times": 1, "cure": 0, "despite-save": True, "doses-add": False}
        for key, value in usual.items():
            reading.put(f"effect.course.{key}", value)
    return True


def _course(reading: Reading, text: str) -> bool:
    lead, *parts = _FIELD.split(text)
    names = [name.split()[0][:4] for name in parts[::2]]
    fields = dict(zip(names, (part.strip(" .,;") for part in parts[1::2]), strict=True))
    first = fields.get("init") or fields.get("effe")
    # "2 rounds" is short for "1/round for 2 rounds".
    fields["freq"] = re.sub(r"^(?=\d+ rounds?$)", "1/round for ", fields.get("freq", ""))
    fields["freq"] = re.sub(r"^1 day$", "1/day", fields["freq"])
    pace = re.fullmatch(
        rf"once|1/(round|minute|hour|day)(?: for ({TIME}))?",
        re.sub(r"\bmin\b\.?", "minute", re.sub(r"\brds?\b\.?", "round", fields.get("freq", ""))),
    )
    onset = fields.get("onse", "")
    if not first or not pace or lead.strip(" .,;") or not re.fullmatch(f"(?:{TIME})?", onset):
        return False
    _put_outcomes(reading, first, fields.get("seco") or first, f"1 {pace[1]}" if pace[1] else "")
    if not pace[1]:
        reading.put("effect.course", NONE)
        return not onset
    every = parse_rounds(f"1 {pace[1]}").bonus
    lasts = parse_rounds(duration(pace[2])) if pace[2] else None
    cure = re.fullmatch(
        r"(?:cure )?(?:(1) saves?|(\d) (?:consecutive )?saves)", fields.get("cure", "")
    )
    if (lasts and lasts.count) or (not cure and fields.get("cure", "").strip("—-")):
        return False
    course = {
        "every": every,
        "times": max(lasts.bonus // every, 1) if lasts else 0,
        "cure": int(cure[1] or cure[2]) if cure else 0,
        "despite-save": False,
        **({"onset": duration(onset)} if onset else {}),
    }
    for key, value in course.items():
        reading.put(f"effect.course.{key}", value)
    return True
