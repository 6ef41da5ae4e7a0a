"""A creature typed as one line of labelled figures: "Mira: hp 40, AC 18, Escape Artist +15".

It is built without the schema, to answer sooner; a test holds it to that.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Final

from tussle.model.creature import Creature
from tussle.model.dice import parse_dice
from tussle.model.effects import ABILITIES, FULL_ABILITIES, FULL_SAVES, SAVES
from tussle.model.messages import InputError, unknown
from tussle.model.sizes import SIZE_NAMES
from tussle.readers import russian
from tussle.readers.creature_file.building import build_creature, with_known_limbs
from tussle.readers.creature_file.values import parse_damage, parse_reduction
from tussle.readers.editions import DEFAULT_EDITION
from tussle.readers.weapons import find_weapon
from tussle.rules.d20.body.checks import SKILL_ABILITY
from tussle.rules.d20.registry import plain_kinds

LONGEST: Final = 2_000  # characters
WHOLE_CREATURE: Final = ["hp", "ac"]  # what any fight needs

_STAND_INS: Final = {"hp": 100_000, "ac": 10}
_NAMELESS: Final = {"name": "Character", "translations": {"ru": "Персонаж"}}
_BONUS: Final = (-999, 999)
_RANGES: Final = {
    **dict.fromkeys(["ac", "touch", "flat-footed", "initiative", "grapple", "cmb", "cmd"], _BONUS),
    **dict.fromkeys(SAVES, _BONUS),
    **dict.fromkeys([*ABILITIES, "hit-dice"], (0, 999)),
    "hp": (1, 1_000_000),
    "bab": (-99, 200),
    "speed": (0, 10_000),
    "reach": (0, 500),
}
_SKILLS: Final = [*SKILL_ABILITY, "balance", "climb", "insight", "jump", "ride", "swim"]
_WITH_DICE: Final = ["sneak-attack", "constrict", "swallow"]
_SPELLINGS: Final = {
    **dict.fromkeys(["hit points", "hitpoints", "hps"], "hp"),
    **dict.fromkeys(["armor class", "armour class"], "ac"),
    **dict.fromkeys(["touch ac", "ac touch"], "touch"),
    **dict.fromkeys(["flatfooted", "flat footed ac", "ff", "ff ac"], "flat-footed"),
    **dict.fromkeys(["base attack", "base atk", "base attack bonus"], "bab"),
    **dict.fromkeys(["grp", "grapple check"], "grapple"),
    **dict.fromkeys(["level", "hd"], "hit-dice"),
    **dict.fromkeys(["melee", "atk", "attack", "attack bonus", "to hit"], "attack"),
    "init": "initiative",
    **FULL_SAVES,
    "swallow whole": "swallow",
    **FULL_ABILITIES,
    "escape": "escape artist",
    "сдавливание": "constrict",
}
_OWN: Final = [*_RANGES, *_SKILLS, *_WITH_DICE]
_LABELS: Final = (
    {key.replace("-", " "): key for key in _OWN}
    | {word: key for word, key in russian.COLUMNS.items() if key in (*_OWN, "attack")}
    | _SPELLINGS
)
_WORDS: Final = re.compile(r"[^\W\d_]+(?:[ _-][^\W\d_]+){0,2}")  # as many as a label has
_NUMBER: Final = r"[-+]? ?\d{1,9}(?!\d)"
_VALUE: Final = re.compile(rf"({_NUMBER})(?:/\+\d+)*(?: ?(?:ft|фт)\b\.?)? ?")
_DICE: Final = re.compile(r"\d[dдк]\d")
_COMMA: Final = re.compile(r"[,;\n](?![^()]{0,200}\))")
_FOR_MANOEUVRE: Final = re.compile(
    rf"({_NUMBER}) (?:vs\.? |when |to )?(grapple|trip|disarm|sunder|overrun|bull rush)"
)


@dataclass(frozen=True)
class FigureLine:
    """`keys` are a creature file's, and `given` the figures and skills that were typed."""

    creature: Creature
    keys: dict[str, Any]
    given: frozenset[str]

    def whole(self) -> Creature:
        if missing := [figure for figure in WHOLE_CREATURE if figure not in self.given]:
            raise figures_wanted(self.creature, missing)
        return self.creature


def figures_wanted(creature: Creature, figures: list[str]) -> InputError:
    examples = {"hp": "hp 40", "ac": "AC 18", "cmb": "CMB +6", "cmd": "CMD 20"}
    examples["attack"] = "dagger +7 (1d4+1)"
    example = ", ".join(examples.get(figure, f"{figure} +6") for figure in figures)
    return InputError("figures-wanted", name=creature.name, figures=figures, example=example)


def is_figure_line(text: str) -> bool:
    """Whether any part of it is a labelled figure or an attack, as no creature's name is."""
    parts = _parts(_name_and_rest(text[:LONGEST])[1])
    return any(_figures(_without_brackets(part)) or _is_attack(part) for part in parts)


def read_figure_line(text: str, rules: str | None = None) -> FigureLine:
    """Without hit points it never drops. CMB or CMD makes it Pathfinder's."""
    if len(text) > LONGEST:
        raise InputError("value-too-long", place=f"{text[:30]}…", limit=LONGEST)
    name, rest = _name_and_rest(text)
    reading = _Reading(rules)
    for part in _parts(rest):
        with _placed(part):
            reading.take(part)
    keys = reading.keys(name)
    with _placed(text.strip()):
        creature = with_known_limbs(build_creature(keys))
    return FigureLine(creature, keys, frozenset([*reading.figures, *reading.skills]))


class _Reading:
    def __init__(self, rules: str | None) -> None:
        self.rules = rules
        self.figures: dict[str, Any] = {}
        self.skills: dict[str, int] = {}
        self.words: list[str] = []  # feats and traits, which only the edition can tell

    def take(self, part: str) -> None:
        key, rest = _labelled(part)
        size = part.removeprefix("size ").removeprefix("размер ")
        if key in _WITH_DICE:
            dice = rest.strip("() ").removeprefix("+")
            (parse_dice if key == "sneak-attack" else parse_damage)(dice)
            self._set(self.figures, key, dice)
        elif key == "attack":
            unnamed = re.match(r"[-+]?\d+(?:/|$| ?\(| \d)", rest)
            self._attack(f"weapon {_signed(rest)}" if unnamed else rest)
        elif figures := _figures(bare := _without_brackets(part)):
            for key, number in figures:
                self._number(key, number)
            for inner in _parts(part[len(bare) :].strip("() ")):
                self._bracketed(key, inner)
        elif key and not _is_attack(part):
            raise InputError("figure-needs-number", example=f"{key} 12")
        elif part.startswith("dr "):
            parse_reduction(part)
            self._set(self.figures, "reductions", [part])
        elif (part.startswith("rake") and _is_attack(part)) or re.match(r"\d rakes ", part):
            self._set(self.figures, "rakes", part)
        elif _is_attack(part):
            self._attack(part)
        elif russian.SIZES.get(size, size) in SIZE_NAMES:
            self._set(self.figures, "size", russian.SIZES.get(size, size))
        elif part in ("grab", "improved grab"):
            self._set(self.figures, "grab", True)
        elif re.search(r"\d", part):
            labels = [label for label in _LABELS if label.isascii() == part.isascii()]
            raise unknown("figure", re.sub(r"[-+:=\d]", "", part).strip() or part, labels)
        else:
            self.words.append(russian.FEATS.get(part, part))

    def keys(self, name: str) -> dict[str, Any]:
        keys = dict(self.figures)
        of_pathfinder = "cmb" in keys or "cmd" in keys
        rules = self.rules or ("pf1" if of_pathfinder else DEFAULT_EDITION)
        foreign = {"3.5": ["cmb", "cmd"], "4e": ["cmb", "cmd", "grapple"]}.get(rules, [])
        for figure in foreign:
            if figure in keys:
                raise InputError("figure-not-in-edition", figure=figure, rules=rules)
        if rules == "pf1" and "grapple" in keys:
            self._set(keys.setdefault("cmb-for", {}), "grapple", keys.pop("grapple"))
        kinds = {"feats": plain_kinds(rules, True), "traits": plain_kinds(rules, False)}
        for word in self.words:
            key = next((key for key, known in kinds.items() if word in known), None)
            if key is None:
                raise unknown("feature", word, sorted(kinds["feats"] | kinds["traits"]), word[:60])
            keys.setdefault(key, []).append(word)
        if "constrict" in keys:
            keys["constrict"] = {"damage": keys["constrict"]}
        if "swallow" in keys:
            keys["swallow"] = {"damage": keys["swallow"]}
        named = {"name": name} if name else _NAMELESS
        return _STAND_INS | named | keys | {"rules": rules, "skills": self.skills}

    def _number(self, key: str, text: str) -> None:
        value, (least, most) = int(text.replace(" ", "")), _RANGES.get(key, _BONUS)
        if key in (*_WITH_DICE, "attack"):
            raise InputError("figure-not-understood")
        if not least <= value <= most:
            code = "number-too-small" if value < least else "number-too-large"
            raise InputError(code, value=value, limit=least if value < least else most)
        self._set(self.skills if key in _SKILLS else self.figures, key, value)

    def _bracketed(self, key: str, part: str) -> None:
        """As in "AC 18 (touch 14)", "CMB +6 (+10 grapple)" and "CMD 20 (24 vs. trip)"."""
        if key in ("cmb", "cmd") and (special := _FOR_MANOEUVRE.fullmatch(part)):
            table = self.figures.setdefault("cmb-for" if key == "cmb" else "cmd-against", {})
            self._set(table, special[2], max(-999, min(999, int(special[1].replace(" ", "")))))
        elif key == "ac" and re.match(r"(?:touch|flat|ff|касание|врасплох)", part):
            self.take(part)
        else:
            raise InputError("figure-not-understood")

    def _attack(self, text: str) -> None:
        # Nothing says that a nameless weapon is light, so it is taken as the commonest kind.
        attack = {"text": text, "grip": "one-handed"} if text.startswith("weapon ") else text
        self.figures.setdefault("attack", []).append(attack)

    def _set(self, table: dict[str, Any], key: str, value: Any) -> None:
        if key in table:
            raise InputError("key-twice", key=key)
        table[key] = value


@contextmanager
def _placed(part: str) -> Iterator[None]:
    """The user's own words are the place, since the line has no keys."""
    try:
        yield
    except InputError as error:
        error.place = f"“{part[:60]}”"
        raise


def _labelled(text: str) -> tuple[str, str]:
    """The key of the longest label that it begins with, if any, and what follows that."""
    found = _WORDS.match(text)
    words = re.split("[ _-]", found[0].replace("ё", "е")) if found else []
    for count in range(len(words), 0, -1):
        if (label := " ".join(words[:count])) in _LABELS:
            return _LABELS[label], text[len(label) :].lstrip(" :=")
    return "", text


def _figures(text: str) -> list[tuple[str, str]]:
    """Each key and number, where the text is nothing but labels with numbers."""
    found = []
    while text:
        key, rest = _labelled(text)
        value = _VALUE.match(rest)
        if not key or not value:
            return []
        found.append((key, value[1]))
        text = rest[value.end() :]
    return found


def _signed(text: str) -> str:
    return f"+{text}" if text[0].isdigit() else text


def _name_and_rest(text: str) -> tuple[str, str]:
    """A name comes first, before a colon."""
    name, colon, rest = text.partition(":")
    key, after = _labelled(name.strip().lower())
    if not colon or _COMMA.search(name) or (key and (not after or _VALUE.match(after))):
        return "", text
    return " ".join(name.split())[:200], rest


def _parts(text: str) -> list[str]:
    plain = re.sub("[−–—]", "-", text.lower())
    parts = [" ".join(part.split()).removesuffix(".") for part in _COMMA.split(plain)]
    return [_label_first(part) for part in parts if part]


def _label_first(part: str) -> str:
    """ "40 hp" is "hp 40"."""
    value = _VALUE.match(part)
    key, rest = _labelled(part[value.end() :]) if value else ("", "")
    return f"{key} {value[1]}" if value and key and not rest else part


def _without_brackets(part: str) -> str:
    return part.partition("(")[0] if part.endswith(")") else part


def _is_attack(part: str) -> bool:
    words, sign, _rest = re.split(r"( [-+](?=\d)|$)", russian.attack_in_english(part), maxsplit=1)
    return bool(sign and (_DICE.search(part) or find_weapon(words)))
