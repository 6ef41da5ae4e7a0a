"""Words for what a creature has spent, and for where its afflictions stand."""

import re
from collections.abc import Mapping
from dataclasses import replace

from tussle.engine.active_effects import ActiveEffect
from tussle.model.effects import Effect
from tussle.rules.d20.harm.afflictions import present_dc
from tussle.text.effect_words import effect_text, span_text
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill, term


def reserve_text(name: str) -> str:
    if slots := re.fullmatch(r"level (\d)", name):
        return fill(N_("slots of level {level}"), {"level": slots[1]})
    return term(name.removeprefix("innate "))


def spent_text(spent: Mapping[str, int]) -> str:
    listed = [reserve_text(name) + f" ×{count}" * (count > 1) for name, count in spent.items()]
    return _("spent: {what}").format(what=", ".join(listed)) if listed else ""


def _next_save(effect: Effect, dc: int, rounds: int) -> str:
    if effect.save is None:
        return fill(N_("again in {span}"), {"span": span_text(rounds)})
    figures = {"kind": effect.save.kind, "dc": dc, "span": span_text(rounds)}
    return fill(N_("{kind:term} DC {dc} in {span}"), figures)


def affliction_text(effect: Effect) -> str:
    """Of one that is carried between fights."""
    course = effect.course
    if course is None or course.onset is None:
        return effect_text(effect)
    later = replace(course.later or effect, save=None, course=None, tags=frozenset())
    rest = effect_text(
        Effect("", course=replace(course, onset=None, despite_save=False, later=later))
    )
    return f"{_next_save(effect, effect.save.dc if effect.save else 0, course.onset.bonus)}; {rest}"


def countdown_text(active: ActiveEffect) -> str:
    """What comes of an effect next, where anything does."""
    effect, bond = active.effect, active.effect.bond
    if effect.course is not None:
        return _next_save(effect, present_dc(active), active.next_save)
    if effect.each_round:
        harm = Effect("", damage=effect.damage, ability_loss=effect.ability_loss, each_round=True)
        return effect_text(replace(harm, healing=effect.healing))
    if effect.images is not None:
        return fill(N_("images: {count}"), {"count": effect.images.bonus})
    if bond is not None and bond.hp:
        return fill(N_("{count} hp"), {"count": bond.hp - active.damage})
    return ""
