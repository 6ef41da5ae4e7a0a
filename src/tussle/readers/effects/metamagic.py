"""What the word before a spell's name does to it: "empowered fireball", "silent haste"."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Final

from tussle.model.dice import Dice
from tussle.model.effects import EMPOWERED, Effect, Spell

_WORDS: Final = re.compile(
    r"(?i)^(?:(?:quickened|empowered|maximized|extended|enlarged|widened|silent|still(?:ed)?) )+"
)


def without_metamagic(name: str) -> str:
    return _WORDS.sub("", name)


def with_metamagic(spell: Spell, name: str) -> Spell:
    """The bundled spell under that name, as the words before its own change it."""
    words, effect = name.removesuffix(spell.name).split(), spell.effect
    components = spell.components
    if "silent" in words:
        components = components.replace("V", "")
    if "still" in words or "stilled" in words:
        components = components.replace("S", "")
    changes = {
        "maximized": _maximized,
        "empowered": lambda each: replace(each, tags=each.tags | {EMPOWERED}),
        "extended": lambda each: replace(each, rounds=each.rounds and 2 * each.rounds),
        "widened": lambda each: replace(each, radius=2 * each.radius),
    }
    for word in words:
        if effect is not None and word in changes:
            effect = _throughout(effect, changes[word])
    return replace(
        spell,
        name=name,
        effect=effect,
        components=components,
        range=spell.range * (2 if "enlarged" in words else 1),
        casting_time="swift" if "quickened" in words else spell.casting_time,
    )


def _throughout(effect: Effect, change: Callable[[Effect], Effect]) -> Effect:
    return replace(change(effect), instead=tuple(map(change, effect.instead)))


def _maximized(effect: Effect) -> Effect:
    def most(dice: Dice) -> Dice:
        return Dice(0, 0, dice.maximum())

    return replace(
        effect,
        damage=tuple(replace(part, dice=most(part.dice)) for part in effect.damage),
        healing=effect.healing and most(effect.healing),
        negative_levels=effect.negative_levels and most(effect.negative_levels),
    )
