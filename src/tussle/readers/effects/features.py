"""A feature as the plain table of a creature file, and back."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, Final

from tussle.model.dice import parse_dice
from tussle.model.effects import SLAYS, Effect
from tussle.model.features import (
    FREE_ATTACK,
    HOLD_TRIGGERS,
    ON_ACTION,
    ON_ATTACK,
    ON_DEATH,
    ON_HIT,
    WHEN_NEAR,
    WHEN_SEEN,
    WHEN_STRUCK,
    WHEN_TOUCHED,
    Feature,
)
from tussle.model.messages import InputError, unknown
from tussle.readers.effects.tables import (
    build_effect,
    dashed,
    merged,
    parse_rounds,
    rounds_text,
    unnamed,
)
from tussle.readers.toml_text import within
from tussle.rules.d20.registry import FEAT, FeatureEntry, all_entries, entry_for

_FIGURES: Final = ("trigger", "limbs", "feet", "cost", "uses", "recharge", "dice", "amount")
_RANGED: Final = (WHEN_NEAR, WHEN_SEEN, ON_ATTACK)


def build_feature(table: Mapping[str, Any], rules: str) -> Feature:
    """From a checked table, which changes what the entry of its kind gives unless it is `whole`."""
    given = dashed(table)
    name = given.pop("name")
    entry = entry_for(given.pop("kind", name), rules)
    if entry is None:
        _check_homemade(table, rules)
    if entry is not None and not _takes_figures(entry.kind, rules):
        if not given.get("trigger") or table.get("kind"):
            raise InputError("feature-has-own-key", name=entry.kind, key=file_key(entry))
        entry = None
    if entry is not None and not given.get("whole"):
        given = merged(usual_table(entry, rules), given)
    effect = given.get("effect")
    if effect is not None and "dc" in given:
        if "save" not in effect:
            raise InputError("key-needs-key", key="dc", other="effect.save")
        effect = merged(effect, {"save": {"dc": given["dc"]}})
    with within("effect"):
        built = None if effect is None else build_effect(name, effect)
    feature = Feature(
        name,
        "" if entry is None else entry.kind,
        given.get("trigger", ""),
        tuple(given.get("limbs", ())),
        given.get("feet", 0),
        given.get("cost", "standard"),
        given.get("uses", 0),
        parse_rounds(given["recharge"]) if given.get("recharge") else None,
        parse_dice(given["dice"]) if given.get("dice") else None,
        given.get("amount", 0),
        built,
        given.get("threat", 20),
    )
    _check_complete(feature, [] if entry is None else entry.keys(rules).get("needs", []))
    return feature


def _check_homemade(table: Mapping[str, Any], rules: str) -> None:
    """Without a trigger, it was more likely meant to be a registered one."""
    kinds = [kind for kind in all_entries() if _takes_figures(kind, rules)]
    if table.get("kind"):
        raise unknown("feature", table["kind"], kinds, place="kind")
    if not table.get("trigger"):
        if get_close_matches(table["name"], kinds, cutoff=0.8):
            raise unknown("feature", table["name"], kinds, place="name")
        raise InputError("key-missing", key="trigger")


def file_key(entry: FeatureEntry) -> str:
    """The key of the creature file under which a feature of this kind is written."""
    if entry.is_plain():
        return "feats" if entry.type == FEAT else "traits"
    return str(entry.data.get("field", "features")).replace("_", "-")


def usual_table(entry: FeatureEntry, rules: str) -> dict[str, Any]:
    """The keys that a feature of this kind may leave out."""
    usual = entry.keys(rules)
    return {key: usual[key] for key in (*_FIGURES, "effect") if key in usual}


def _takes_figures(kind: str, rules: str) -> bool:
    entry = entry_for(kind, rules)
    return entry is not None and file_key(entry) == "features"


def _check_complete(feature: Feature, needs: list[str]) -> None:
    """One that would do nothing is refused, so that it is never listed as automated."""
    if (feature.trigger and not needs) or not feature.kind:
        needs = ["trigger", "effect", *(["feet"] if feature.trigger in _RANGED else [])]
    for key in needs:
        if not getattr(feature, key):
            raise InputError("key-missing", key=key)
    if feature.trigger and feature.effect is not None and not _does_something(feature.effect):
        raise InputError("feature-does-nothing", name=feature.name)
    if feature.trigger == ON_DEATH and feature.effect is not None and not feature.effect.radius:
        raise InputError("key-missing", place="effect", key="radius")
    unused = {
        "limbs": feature.limbs and feature.trigger not in ("", ON_HIT, *HOLD_TRIGGERS),
        "feet": feature.feet and feature.trigger in (ON_HIT, WHEN_STRUCK, WHEN_TOUCHED, ON_DEATH),
        "uses": feature.uses and feature.trigger not in ("", ON_ACTION),
        "recharge": feature.recharge and feature.trigger not in ("", ON_ACTION),
        "cost": feature.cost != "standard" and feature.trigger not in ("", ON_ACTION),
        "dice": feature.dice and not feature.kind,
        "amount": feature.amount and not feature.kind,
        "threat": feature.threat != 20 and feature.kind != FREE_ATTACK,
    }
    for key, given in unused.items():
        if given:
            raise InputError("key-not-for-trigger", place=key, key=key, trigger=feature.trigger)


def _does_something(effect: Effect) -> bool:
    at_once = effect.damage or effect.ability_loss or effect.negative_levels or effect.healing
    lasting = effect.conditions or effect.modifiers or effect.size_change or effect.temporary_hp
    later = effect.course and effect.course.later
    if not effect.tags.isdisjoint([SLAYS, "curse"]):
        return True
    return bool(at_once or lasting or effect.bond or (later and _does_something(later)))


def feature_to_dict(feature: Feature, rules: str, spelt_out: bool = False) -> dict[str, Any]:
    """With `spelt_out`, it means the same whatever a later version's entry says."""
    figures = {
        "trigger": feature.trigger,
        "limbs": list(feature.limbs),
        "feet": feature.feet,
        "cost": feature.cost != "standard" and feature.cost,
        "uses": feature.uses,
        "recharge": feature.recharge and rounds_text(feature.recharge),
        "dice": feature.dice and str(feature.dice),
        "amount": feature.amount,
        "threat": feature.threat != 20 and feature.threat,
        "effect": feature.effect and unnamed(feature.effect),
    }
    given = {key: value for key, value in figures.items() if value}
    named: dict[str, Any] = {"name": feature.name}
    entry = entry_for(feature.kind, rules)
    if spelt_out or feature.kind != (feature.name if entry_for(feature.name, rules) else ""):
        named["kind"] = feature.kind
    if entry is None:
        return named | given
    short = named | _differences(given, entry.keys(rules))
    if not spelt_out and build_feature(short, rules) == feature:
        return short
    return named | {"whole": True} | given


def _differences(table: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    found = {}
    for key, value in table.items():
        if isinstance(value, dict) and isinstance(usual.get(key), dict):
            value = _differences(value, usual[key]) or None
        if value is not None and value is not False and value != usual.get(key):
            found[key] = value
    return found
