"""Turns the YAML of an Obsidian note, as its Fantasy Statblocks plugin takes it, into a block."""

import json
import re
from contextlib import suppress
from typing import Any, Final

from tussle.model.effects import ABILITIES
from tussle.model.messages import InputError
from tussle.readers.blocks.labels import MAX_FIELD

_FENCED: Final = re.compile(r"^```statblock *\n(?:(?!```).*\n)*+(?:```)?", re.MULTILINE)
# YAML may end with a line of dots, which some writers also put after each lone value.
_FRONT_MATTER: Final = re.compile(
    r"\s{0,9}--- *\n(\n*+[\w\"' -]{1,40}:(?s:.{0,50000}?))\n(?:--- *|\.\.\.(?!\n+\w+:))(?:\n|\Z)"
)
_LINK: Final = re.compile(r"\[\[(?:[^\][|\n]{0,200}\|)?([^\][\n]{0,200})\]\]")
# A value without quotes, with the lines below it that open no key and no item.
_PLAIN: Final = re.compile(
    r"(?m)^( *(?:- )?[\w-]{1,40}: +)([^\s\"'\[{|>].*"
    r"(?:\n(?! *(?:- |#|(?![A-Z][a-z]+: [^\n]{70})[\w-]{1,40}:(?: |$))).*)*)"
)
_ARMOUR: Final = re.compile(r"(?i)\b(?:ac|armou?r class|к[бзд]|класс \w+)\W{1,6}\d")
# A line is left out if all of its fields are.
_LINES: Final = [
    "{name} CR {monster_cr}",
    "{race} {class}",
    "{alignment} {size} {type} {subtype}",
    "Init {ini}",
    "Senses {senses}; {perception}",
    "Aura {aura}",
    "AC {ac}",
    "hp {hp} ({hd}); {hp_extra}",
    "{saves}; {saves_other}",
    "Defensive Abilities: {defensive_abilities}",
    "DR {dr}",
    "Immune: {immune}",
    "Resist: {resist}",
    "SR {sr}",
    "Weaknesses: {weak}",
    "Speed {speed}",
    "Melee: {melee}",
    "Ranged: {ranged}",
    "Space {space}",
    "Reach {reach}",
    "Special Attacks: {special_attacks}",
    "Spell-Like Abilities: {spell-like_abilities}",
    "Spells Known: {known_spells}",
    "Spells Prepared: {spells_prepared}",
    "{pf1e_stats}",
    "Base Atk {bab}",
    "CMB {cmb}",
    "CMD {cmd}",
    "Feats: {feats}",
    "Skills: {skills}",
    "SQ: {special_qualities}",
    "Gear: {gear}",
    "{special_abilities}",
]
_PLACE: Final = re.compile(r"\{([\w-]+)\}")


def without_yaml(text: str) -> tuple[str, dict[str, str]]:
    """The text with its YAML as stat blocks, and the front matter that stood above a block.

    Lines keep their numbers.
    """
    known: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        with suppress(InputError):  # the note below is read without it
            known = _fields(re.sub(r"(?m)^\.\.\.$", "", front[1]))
        if "pf1e_stats" in known:
            text = _padded(_as_block(known), front[0]) + text[front.end() :]
        elif _ARMOUR.search(text, front.end()) and not _is_block(front[1]):
            text = _padded("", front[0]) + text[front.end() :]
    return _FENCED.sub(_unfenced, text), known


def _is_block(text: str) -> bool:
    """Whether what looks like YAML is a classic block between two rules."""
    return bool(re.search(r"(?i)armor class:? \d+.{0,99}touch", text))


def _padded(block: str, original: str) -> str:
    return block + "\n" * max(original.count("\n") - block.count("\n"), 1)


def _unfenced(fenced: re.Match[str]) -> str:
    if "pf1e_stats" not in fenced[0]:  # another game's layout
        return fenced[0]
    try:
        fields = _fields(fenced[0].partition("\n")[2].removesuffix("```"))
    except InputError as error:
        error.line = fenced.string.count("\n", 0, fenced.start()) + 1
        raise
    return _padded(_as_block(fields), fenced[0]) if "pf1e_stats" in fields else fenced[0]


def _as_block(fields: dict[str, str]) -> str:
    fields = dict(fields)
    scores = re.findall(r"\d+|None|null|-", fields["pf1e_stats"])
    fields["pf1e_stats"] = ", ".join(
        f"{key.title()} {score if score.isdigit() else '—'}"
        for key, score in zip(ABILITIES, scores, strict=False)
    )
    fields |= {key: "—" for key in ("cmb", "cmd") if fields.get(key) in ("None", "null")}
    if fields.get("perception"):
        fields["perception"] = f"Perception {fields['perception']}"
    fields.setdefault("monster_cr", "—")
    block = "\n".join(
        _PLACE.sub(lambda place: fields.get(place[1], ""), line).strip(" ;")
        for line in _LINES
        if any(fields.get(key) for key in _PLACE.findall(line))
    )
    return f"{block}\nDescription"


def _fields(text: str) -> dict[str, str]:
    """The values by key, each as one text."""
    import yaml

    try:
        data = yaml.load(_quoted(text), yaml.BaseLoader)  # which keeps "+5" as it is written
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError("bad-yaml") from error
    pairs = data.items() if isinstance(data, dict) else ()
    return {key.lower(): _flat(key.lower(), value) for key, value in pairs}


def _quoted(text: str) -> str:
    """Generated vaults leave links, colons and whole paragraphs in values that have no quotes."""
    text = _LINK.sub(r"\1", text).expandtabs(2)
    return _PLAIN.sub(
        lambda value: value[1] + json.dumps(" ".join(value[2].split()), ensure_ascii=False), text
    )


def _flat(key: str, value: Any) -> str:
    if not isinstance(value, list):
        return _scalar(value)
    if not any(isinstance(item, dict) for item in value):
        return ", ".join(map(_scalar, value))
    form = {"special_abilities": "\n{}: {}", "gear": "{1};"}.get(key, "{} {};")
    items = (item if isinstance(item, dict) else {"desc": item} for item in value)
    texts = (form.format(_scalar(item.get("name")), _scalar(item.get("desc"))) for item in items)
    return " ".join(texts).strip()


def _scalar(value: Any) -> str:
    return " ".join(value[:MAX_FIELD].split()) if isinstance(value, str) else ""
