"""Reads what a creature gains by the blood or the flesh that it takes."""

from dataclasses import replace
from typing import Any

from tussle.model.attacks import BloodDrain
from tussle.model.creature import Creature
from tussle.model.dice import parse_dice
from tussle.model.features import ON_HIT, ON_SQUEEZE
from tussle.readers.blocks.hold_text import HoldText
from tussle.readers.blocks.phrases import DICE
from tussle.readers.blocks.qualities import Ability
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.effects.spells import find_effect
from tussle.readers.effects.tables import unnamed
from tussle.rules.d20.features.feeding import BLOOD_FEAST, BLOOD_RUSH, SPLITS_AT


def with_feast(creature: Creature, sheet: Sheet) -> Creature:
    """The hit points that its blood drain brings it."""
    text = HoldText(creature, sheet, Ability("blood drain"))
    if creature.blood_drain is None:
        return creature
    if either := text.search(r"heals ([1-9]\d?) hit points or gains \1 temporary"):
        text.add(BLOOD_FEAST, name=BLOOD_FEAST, amount=int(either[1]))
    elif gains := text.search(r"gains ([1-9]\d?) temporary hit"):
        text.add(BLOOD_RUSH, name=BLOOD_RUSH, effect={"temporary-hp": gains[1]})
    return text.creature


def hasting_drain(text: HoldText) -> None:
    text.need(r"\bpins\b")
    loss = text.need(rf"({DICE}|\d+) (?:points? of )?constitution damage")[1]
    rounds = text.number(r"for (\d{1,3}) rounds similar to the haste")
    haste = unnamed(find_effect("haste", 1, text.creature.rules))
    text.add(BLOOD_RUSH, effect={"modifiers": haste["modifiers"], "rounds": rounds})
    text.creature = replace(text.creature, blood_drain=BloodDrain(parse_dice(loss), 0, True))


def absorbing(text: HoldText) -> None:
    """The drain is printed with its constriction, and again with its attacks."""
    drain = text.need(rf"^plus ({DICE} \w+ drain)")[1]
    flesh = HoldText(text.creature, text.sheet, Ability("absorb flesh"))
    heals = flesh.number(r"heals (\d{1,2}) hit points for each point of constitution", 0)
    figures: dict[str, Any] = {"name": "absorb flesh", "effect": {"damage": [drain]}}
    if not heals or not flesh.search(f"at least {SPLITS_AT} temporary hit points"):
        text.add("ability drain", trigger=ON_SQUEEZE, **figures)
        return
    figures = {"amount": heals, "effect": {"damage": [drain], "only": ["living"]}}
    if flesh.search("cannot eat plant"):
        figures["effect"]["spares"] = ["plant"]
    if limbs := [attack.name for attack in text.creature.attacks if drain in attack.riders]:
        flesh.add("absorb flesh", trigger=ON_HIT, limbs=limbs, **figures)
        text.covers(drain)
    flesh.add("absorb flesh", trigger=ON_SQUEEZE, **figures)
    text.creature = flesh.creature
    text.covers("absorb flesh")
