"""The figures of a creature in the body of another, where its book prints none."""

from dataclasses import replace
from typing import Final

from tussle.model.attacks import NATURAL, Attack
from tussle.model.creature import Creature
from tussle.model.effects import Modifier
from tussle.model.features import WHEN_SEEN, Feature
from tussle.model.sizes import size_modifier

# The kinds of feature that use a creature's `forms`.
CHANGE_SHAPE: Final = "change shape"
ALTERNATE_FORM: Final = "alternate form"
OWN_FORMS: Final = "own forms"
SHAPE_KINDS: Final = (CHANGE_SHAPE, ALTERNATE_FORM, OWN_FORMS)

# Any humanoid: what it fights with is its wearer's own affair.
HUMANOID: Final = Creature(
    "Humanoid",
    "",
    1,
    10,
    10,
    10,
    abilities={"str": 10, "dex": 10, "con": 10},
    translations={"ru": "Гуманоид"},
)

_PHYSICAL: Final = {"str": "", "dex": "ref", "con": "fort"}  # each with its save
_OF_THE_BODY: Final = ("poison", "web", "trample", "special breath")
_POUNCE: Final = frozenset(["pounce"])


def in_body(own: Creature, body: Creature, takes_scores: bool) -> Creature:
    """It has the body's size, speeds, natural weapons and their tricks, and keeps the rest.

    With `takes_scores` it has the body's physical scores and natural armour too.
    """
    scores = {key: body.abilities[key] for key in _PHYSICAL if key in body.abilities}
    form = replace(own, abilities={**own.abilities, **scores}) if takes_scores else own
    handed = body.type == "humanoid"
    routines = [_swings(form, body, routine) for routine in body.routines if not handed]
    attacks = _swings(form, body, body.attacks) if not handed else _armed(own.attacks)
    if handed:
        routines = [_armed(routine) for routine in own.routines]
    limbs = [swing.name for routine in routines for swing in routine]
    saves = {
        save: own.saves[save] + form.modifier(key) - own.modifier(key)
        for key, save in _PHYSICAL.items()
        if save in own.saves
    }
    form = replace(
        form,
        name=f"{own.name} ({body.name.lower()})",
        translations={
            language: f"{own.translations.get(language, own.name)} ({name.lower()})"
            for language, name in body.translations.items()
        },
        size=body.size,
        space=body.space,
        reach=body.reach,
        quadruped=body.quadruped,
        speed=body.speed,
        other_speeds=body.other_speeds,
        initiative=own.initiative + form.modifier("dex") - own.modifier("dex"),
        saves={**own.saves, **saves},
        attacks=attacks,
        routines=tuple([routine for routine in routines if routine]),
        rakes=_swings(form, body, body.rakes),
        grab=body.grab,
        constrict=body.constrict,
        attach=body.attach,
        blood_drain=body.blood_drain,
        rend=body.rend,
        swallow=None,
        breath=None,
        traits=own.traits - _POUNCE | (body.traits & _POUNCE),
        features=tuple(
            [each for each in own.features if _stays(each, limbs)]
            + [each for each in body.features if each.kind in _OF_THE_BODY]
        ),
    )
    return _wrestling(_armoured(form, own, body if takes_scores else own), own, body)


def _stays(feature: Feature, limbs: list[str]) -> bool:
    if feature.kind in _OF_THE_BODY or feature.trigger == WHEN_SEEN:
        return False
    return all(limb in limbs for limb in feature.limbs)


def _armed(swings: tuple[Attack, ...]) -> tuple[Attack, ...]:
    return tuple([swing for swing in swings if swing.grip != NATURAL])


def _swings(form: Creature, body: Creature, swings: tuple[Attack, ...]) -> tuple[Attack, ...]:
    """The body's, at the base attack and the scores of whoever wears it, without its feats."""
    found = []
    for swing in swings:
        key = "dex" if swing.finesse or swing.range else "str"
        focus = 1 if f"weapon focus ({swing.name})" in body.feats else 0
        bonus = swing.bonus + form.bab - body.bab + form.modifier(key) - body.modifier(key) - focus
        if [len(routine) for routine in body.routines] == [1] and not body.rakes:
            swing = replace(swing, strength=3)  # a sole natural weapon
        gain = _share(form, swing) - _share(body, swing)
        found.append(replace(swing, bonus=bonus, damage=swing.damage.plus(gain)))
    return tuple(found)


def _share(creature: Creature, swing: Attack) -> int:
    strength = creature.modifier("str")
    return strength if strength < 0 and swing.strength else max(0, strength) * swing.strength // 2


def _natural(creature: Creature) -> int:
    return sum([part.amount for part in creature.ac_parts if part.type == "natural"])


def _armoured(form: Creature, own: Creature, hide: Creature) -> Creature:
    shifts = {
        "size": size_modifier(form.size) - size_modifier(own.size),
        "dex": form.modifier("dex") - own.modifier("dex"),
        "natural": _natural(hide) - _natural(own),
    }
    parts = [part for part in own.ac_parts if not shifts.get(part.type)]
    for kind, shift in shifts.items() if own.ac_parts else ():
        amount = shift + sum([part.amount for part in own.ac_parts if part.type == kind])
        if shift and amount:
            parts.append(Modifier("ac", amount, kind))
    clumsier = min(0, form.modifier("dex")) - min(0, own.modifier("dex"))
    return replace(
        form,
        ac=own.ac + sum(shifts.values()),
        touch=own.touch + shifts["size"] + shifts["dex"],
        flat_footed=own.flat_footed + shifts["size"] + shifts["natural"] + clumsier,
        ac_parts=tuple(parts),
    )


def _wrestling(form: Creature, own: Creature, body: Creature) -> Creature:
    stronger = form.modifier("str") - own.modifier("str")
    larger = size_modifier(own.size) - size_modifier(body.size)
    return replace(
        form,
        grapple=None
        if own.grapple is None
        else own.grapple + stronger + 4 * (body.size - own.size),
        cmb=None if own.cmb is None else form.bab + form.modifier("str") - size_modifier(body.size),
        cmd=None if own.cmd is None else own.cmd + stronger + larger,
        cmb_for={},
        cmd_against={},
    )
