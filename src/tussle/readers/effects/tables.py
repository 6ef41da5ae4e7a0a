"""An effect as the plain table of a file, and back."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Final

from tussle.model.attacks import ENERGIES, Damage
from tussle.model.dice import Dice, parse_dice
from tussle.model.effects import (
    ABILITIES,
    BURST,
    UNTYPED,
    AbilityLoss,
    Bond,
    Course,
    Dispel,
    Effect,
    Modifier,
    Pursuit,
    Save,
    Summons,
    Zone,
)
from tussle.model.messages import InputError, unknown
from tussle.model.sizes import FINE, SIZE_NAMES
from tussle.readers.effects.summoned import summoned_creature

NONE: Final = "none"  # what a stat block prints as a dash; TOML has no null
_ROUNDS_IN: Final = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_LOSS: Final = re.compile(
    rf"(.+?) ({'|'.join(ABILITIES)})(?:ength|terity|stitution|elligence|dom|risma)?"
    r"(?: damage| (drain))?"
)
_SETS: Final = ("tags", "only", "spares", "removes", "wards")
_SHORT_MODIFIER: Final = re.compile(r"([+\-−–]\d{1,3}) (?:(\w+) to |to )?(.+)")
_AS_THEY_ARE: Final = (
    *("size-change", "each-round", "radius", "shape", "source-gains", "max-hit-dice"),
    *("immune-after-save", "save-ends", "max-hp", "teleport", "soaks"),
)


def parse_damage(text: str) -> Damage | AbilityLoss:
    """Read "2d6", "5d6 fire", "1d3 con" or "1d6 wis drain"."""
    folded = " ".join(text.lower().split())
    if loss := _LOSS.fullmatch(folded):
        return AbilityLoss(loss[2], parse_dice(loss[1]), drain=bool(loss[3]))
    dice, _, energy = folded.rpartition(" ")
    if not dice or not energy.isalpha():
        return Damage(parse_dice(text))
    if energy not in ENERGIES:
        raise unknown("energy", energy, [*ENERGIES, *ABILITIES])
    return Damage(parse_dice(dice), energy)


def parse_rounds(value: int | str) -> Dice:
    """Read 3, "1d4+1" or "2d6 minutes"."""
    text, each = str(value).strip().lower(), 1
    if timed := re.fullmatch(rf"(.*\d) ?({'|'.join(_ROUNDS_IN)})s?", text):
        text, each = timed[1], _ROUNDS_IN[timed[2]]
    dice = parse_dice(text)
    if dice.maximum() < 1:
        raise InputError("bad-duration", value=str(value)[:40])
    return Dice(dice.count, dice.sides, dice.bonus * each, dice.times * each if dice.count else 1)


def in_largest_unit(rounds: Dice) -> tuple[Dice, str]:
    """So many rounds, minutes, hours or days."""
    for unit, each in reversed(_ROUNDS_IN.items()):
        if rounds.bonus % each == 0 and (not rounds.count or rounds.times % each == 0):
            times = rounds.times // each if rounds.count else 1
            return Dice(rounds.count, rounds.sides, rounds.bonus // each, times), unit
    return rounds, "round"


def rounds_text(dice: Dice) -> int | str:
    """The reverse of `parse_rounds`."""
    if not dice.count:
        return dice.bonus
    span, unit = in_largest_unit(dice)
    return str(span) if unit == "round" else f"{span} {unit}s"


def short_modifier(text: str) -> dict[str, Any]:
    """Read "+2 attack" or "+1 morale to attack"."""
    match = _SHORT_MODIFIER.fullmatch(" ".join(text.split()))
    if not match:
        raise InputError("bad-modifier", value=text[:40])
    amount = int(re.sub("[−–]", "-", match[1]))
    return {"stat": match[3], "amount": amount, "type": match[2] or UNTYPED}


def dashed(data: Any) -> Any:
    """With hyphens in its keys, as the files have them, for a table that has been checked."""
    if isinstance(data, Mapping):
        return {key.replace("_", "-"): dashed(value) for key, value in data.items()}
    return [dashed(item) for item in data] if isinstance(data, list) else data


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A table within a table changes only the keys that it gives."""
    both = [key for key in changes if all(isinstance(t.get(key), dict) for t in (base, changes))]
    return {**base, **changes, **{key: merged(base[key], changes[key]) for key in both}}


def build_effect(
    name: str, data: Mapping[str, Any], n: int = 1, dc: int | None = None, rules: str = "3.5"
) -> Effect:
    """From a table whose keys and values are known to be right. `n` stands for "{n}" in dice."""

    def dice(key: str) -> Dice | None:
        return parse_dice(str(data[key]).replace("{n}", str(n))) if data.get(key) else None

    def within(table: Any) -> Effect | None:
        own = (data.get("save") or {}).get("dc", dc)
        return None if table is None else build_effect(name, table, n, own, rules)

    parts = [parse_damage(str(part).replace("{n}", str(n))) for part in data.get("damage", ())]
    duration = parse_rounds(data["rounds"]) if data.get("rounds") else None
    plain = {key.replace("-", "_"): data[key] for key in _AS_THEY_ARE if key in data}
    plain |= {key: frozenset(data[key]) for key in _SETS if key in data}
    effect = Effect(
        name,
        tuple(
            Modifier(m["stat"], m["amount"], m.get("type", UNTYPED))
            for m in data.get("modifiers", ())
        ),
        tuple(data.get("conditions", ())),
        damage=tuple(part for part in parts if isinstance(part, Damage)),
        healing=dice("healing"),
        temporary_hp=dice("temporary-hp"),
        save=_save(data.get("save"), dc),
        rounds=duration.bonus if duration and not duration.count else None,
        duration=duration if duration and duration.count else None,
        ability_loss=tuple(part for part in parts if isinstance(part, AbilityLoss)),
        negative_levels=dice("negative-levels"),
        course=_course(name, data.get("course")),
        instead=tuple(filter(None, map(within, data.get("instead", ())))),
        then=within(data.get("then")),
        after_save=within(data.get("after-save")),
        afterwards=within(data.get("afterwards")),
        images=dice("images"),
        dispel=Dispel(**data["dispel"]) if data.get("dispel") else None,
        zone=_zone(data.get("zone")),
        pursuit=_pursuit(data.get("pursuit"), dc),
        summons=_summons(data.get("summons"), rules),
        bond=build_bond(data.get("bond"), dc),
        **plain,
    )
    _check_keys_have_a_use(effect)
    return effect


def _save(table: Any, dc: int | None) -> Save | None:
    if table is None or table.get("kind") == NONE:
        return None
    for key, value in {"kind": table.get("kind"), "dc": table.get("dc", dc)}.items():
        if value is None:
            raise InputError("key-missing", place="save", key=key)
    own = table.get("dc", dc) - table.get("easier", 0)
    return Save(table["kind"], own, table.get("half", False))


def _pursuit(table: Any, dc: int | None) -> Pursuit | None:
    if table is None:
        return None
    given = {key.replace("-", "_"): value for key, value in table.items()}
    if given.get("dc") == "dc":
        given["dc"] = dc or 0
    return Pursuit(**given)


def _zone(table: Any) -> Zone | None:
    if table is None:
        return None
    flags = {key.replace("-", "_"): value for key, value in table.items() if key != "rounds"}
    return Zone(parse_rounds(table["rounds"]).maximum(), **flags)


def _summons(table: Any, rules: str) -> Summons | None:
    if table is None:
        return None
    return Summons(
        summoned_creature(table["creature"], table.get("rules", rules)),
        parse_dice(str(table.get("count", 1))),
        parse_rounds(table["rounds"]).maximum(),
        table.get("chance", 100),
    )


def build_bond(table: Any, dc: int | None = None) -> Bond | None:
    """A DC given as "dc" is that of the save. One with a `check` or an `escape-dc` grapples."""
    if table is None:
        return None
    given = {key.replace("-", "_"): value for key, value in table.items() if value is not None}
    given = {key: (dc or 0) if value == "dc" else value for key, value in given.items()}
    squeeze = [parse_damage(part) for part in given.get("squeeze", ())]
    if not all(isinstance(part, Damage) for part in squeeze):
        raise InputError("squeeze-is-damage", place="bond")
    given["squeeze"] = tuple(squeeze)
    if "max_size" in given:
        given["max_size"] = SIZE_NAMES.index(given["max_size"]) + FINE
    if "check" in given or given.get("escape_dc"):
        given["grapples"] = True
    elif given.get("grapples") or given.get("pins"):
        raise InputError("key-missing", place="bond", key="escape-dc")
    return Bond(**given)


def _bond_to_dict(bond: Bond) -> dict[str, Any]:
    usual = asdict(Bond())
    data = {key: value for key, value in asdict(bond).items() if value != usual[key]}
    if bond.squeeze:
        data["squeeze"] = [f"{part.dice} {part.energy}".strip() for part in bond.squeeze]
    if bond.max_size is not None:
        data["max_size"] = SIZE_NAMES[bond.max_size - FINE]
    return dict(dashed(data or {"cost": bond.cost}))


def _course(name: str, table: Any) -> Course | None:
    if table is None:
        return None
    return Course(
        parse_rounds(table.get("every", 1)).maximum(),
        table.get("times", 0),
        table.get("cure", 0),
        parse_rounds(table["onset"]) if table.get("onset") else None,
        build_effect(name, table["later"]) if table.get("later") is not None else None,
        table.get("despite-save", False),
        table.get("doses-add", False),
    )


def _has_a_task(effect: Effect, pursuit: Pursuit) -> bool:
    if pursuit.concentration or pursuit.lifts:
        return bool(effect.bond or effect.then)
    return bool(effect.bond or pursuit.strikes or pursuit.shields or pursuit.push is not None)


def _check_keys_have_a_use(effect: Effect) -> None:
    needs = {
        ("save-ends", "save"): effect.save_ends and effect.save is None,
        ("immune-after-save", "save"): effect.immune_after_save and effect.save is None,
        ("after-save", "save"): effect.after_save is not None and effect.save is None,
        ("pursuit", "bond"): effect.pursuit is not None and not _has_a_task(effect, effect.pursuit),
        ("zone", "radius"): effect.zone is not None and not effect.radius,
        ("shape", "radius"): effect.shape != BURST and not effect.radius,
    }
    for (key, other), lacking in needs.items():
        if lacking:
            raise InputError("key-needs-key", key=key, other=other)


def effect_to_dict(effect: Effect) -> dict[str, Any]:
    data = {
        "name": effect.name,
        "modifiers": [
            {"stat": m.stat, "amount": m.amount, "type": m.type} for m in effect.modifiers
        ],
        "conditions": list(effect.conditions),
        "damage": [
            *(f"{part.dice} {part.energy}".strip() for part in effect.damage),
            *(f"{e.dice} {e.ability}{' drain' * e.drain}" for e in effect.ability_loss),
        ],
        "negative-levels": effect.negative_levels and str(effect.negative_levels),
        "healing": effect.healing and str(effect.healing),
        "temporary-hp": effect.temporary_hp and str(effect.temporary_hp),
        "save": effect.save and asdict(effect.save),
        "rounds": rounds_text(effect.duration) if effect.duration else effect.rounds,
        **{key: getattr(effect, key.replace("-", "_")) for key in _AS_THEY_ARE},
        **{key: sorted(getattr(effect, key)) for key in _SETS},
        "bond": effect.bond and _bond_to_dict(effect.bond),
        "course": effect.course and _course_to_dict(effect.course),
        "instead": [unnamed(other) for other in effect.instead],
        "then": effect.then and unnamed(effect.then),
        "after-save": effect.after_save and unnamed(effect.after_save),
        "afterwards": effect.afterwards and unnamed(effect.afterwards),
        "images": effect.images and str(effect.images),
        "dispel": effect.dispel and asdict(effect.dispel),
        "pursuit": effect.pursuit
        and dashed(
            {"adds_ability": False}
            | {k: v for k, v in asdict(effect.pursuit).items() if v != getattr(Pursuit(), k)}
        ),
        "zone": effect.zone and dashed({k: v for k, v in asdict(effect.zone).items() if v}),
        "summons": effect.summons and _summons_to_dict(effect.summons),
    }
    return {key: value for key, value in data.items() if value and (key, value) != ("shape", BURST)}


def unnamed(effect: Effect) -> dict[str, Any]:
    """For a table that takes its name from the one around it."""
    return {key: value for key, value in effect_to_dict(effect).items() if key != "name"}


def _summons_to_dict(summons: Summons) -> dict[str, Any]:
    return {
        "creature": summons.creature.name.lower(),
        "rules": summons.creature.rules,
        "count": str(summons.count),
        "rounds": summons.rounds,
        "chance": summons.chance,
    }


def _course_to_dict(course: Course) -> dict[str, Any]:
    data = {
        "every": course.every,
        "times": course.times,
        "cure": course.cure,
        "onset": course.onset and rounds_text(course.onset),
        "despite-save": course.despite_save,
        "doses-add": course.doses_add,
    }
    later = {} if course.later is None else {"later": unnamed(course.later)}
    return {key: value for key, value in data.items() if value} | later
