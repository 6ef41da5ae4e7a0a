"""Builds a creature from checked data, and works out the figures that it leaves out."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final

from tussle.model.attacks import NATURAL, Attach, Constrict, Grab
from tussle.model.creature import Creature
from tussle.model.dice import NO_DICE
from tussle.model.effects import ABILITIES, SAVES, Modifier, Spell
from tussle.model.features import FREE_ATTACK, Feature
from tussle.model.messages import InputError, Message, message, unknown
from tussle.readers import derive
from tussle.readers.creature_file.attacks import AttackReader
from tussle.readers.creature_file.values import build, field_values, parse_damage
from tussle.readers.editions import DEFAULT_EDITION
from tussle.readers.effects import Caster, build_spell
from tussle.readers.effects.features import build_feature
from tussle.readers.effects.summoned import body_named
from tussle.readers.effects.tables import NONE
from tussle.readers.toml_text import within
from tussle.readers.weapons import singular
from tussle.rules.d20.body.forms import CHANGE_SHAPE, SHAPE_KINDS
from tussle.rules.d20.body.weapons import all_attacks

# The figures that each edition prints, and so works out where a file leaves them out.
PRINTED: Final = {
    "3.5": ["touch", "flat_footed", "initiative", "grapple"],
    "pf1": ["touch", "flat_footed", "initiative", "cmb", "cmd"],
    "4e": [],
}
_SAVE_ABILITIES: Final = {"fort": ("con", "str"), "ref": ("dex", "int"), "will": ("wis", "cha")}
_ARMED: Final = ["attack", "full-attack", "rakes", "grab", "attach"]


def build_creature(table: Mapping[str, Any], rules: str | None = None) -> Creature:
    """`table` has passed the schema, or was written by `creature_to_dict`."""
    data = dict(table)
    data.setdefault("rules", edition_of(data, rules))
    data.setdefault("hit-dice", max(data.get("bab", 1), 1))
    armed = {key: data.pop(key) for key in _ARMED if key in data}
    scores, saves = _gathered(data, "abilities", ABILITIES), _gathered(data, "saves", SAVES)
    caster = Caster(data.get("caster-level"), data["rules"], _present(scores))
    own_forms: dict[str, Any] = {
        "abilities": _present(dict.fromkeys(ABILITIES, 10) | scores),
        "ac_parts": _ac_parts(data.pop("ac-parts", [])),
        "constrict": _constrict(data.pop("constrict", None)),
        "spells": _spells(data.pop("spells", []), caster),
        "features": _features(data.pop("features", []), data["rules"]),
        "forms": _forms(data.pop("forms", []), data["rules"]),
        "warnings": tuple(_warning(each) for each in data.pop("warnings", [])),
    }
    data["reminders"] = [_table(each, "name") for each in data.get("reminders", [])]
    given = field_values(Creature, data)
    creature = Creature(**{"touch": data["ac"], "flat_footed": data["ac"]} | given | own_forms)
    creature = _completed(creature, set(given), set(scores), saves)
    return _armed(creature, armed)


def edition_of(data: Mapping[str, Any], rules: str | None) -> str:
    if "cmb" in data or "cmd" in data:
        return "pf1"
    return rules or DEFAULT_EDITION


def _table(value: Any, key: str) -> dict[str, Any]:
    return dict(value) if isinstance(value, dict) else {key: value}


def _gathered(data: dict[str, Any], group: str, keys: list[str]) -> dict[str, Any]:
    """Scores and saves may stand in their own table or beside the other figures."""
    gathered = dict(data.pop(group, None) or {})
    for key in keys:
        if key in data and key in gathered:
            raise InputError("key-twice", place=key, key=key)
        if key in data:
            gathered[key] = data.pop(key)
    return gathered


def _present(figures: dict[str, Any]) -> dict[str, int]:
    return {key: value for key, value in figures.items() if value not in (None, NONE)}


def _ac_parts(parts: Any) -> tuple[Modifier, ...]:
    if isinstance(parts, dict):
        return tuple(Modifier("ac", amount, kind) for kind, amount in parts.items())
    return tuple(build(Modifier, {"stat": "ac"} | part) for part in parts)


def _constrict(value: Any) -> Constrict | None:
    if value is None:
        return None
    table = _table(value, "damage")
    parts = parse_damage(table.pop("damage"))
    limits = field_values(Constrict, table)
    if parts and not parts[0].energy:
        return Constrict(parts[0].dice, parts[1:], **limits)
    return Constrict(NO_DICE, parts, **limits)


def _spells(items: list[Any], caster: Caster) -> tuple[Spell, ...]:
    spells = []
    for number, item in enumerate(items, 1):
        with within(f"spells[{number}]"):
            spells.append(build_spell(_table(item, "name"), caster))
    return tuple(spells)


def _features(items: list[Any], rules: str) -> tuple[Feature, ...]:
    features = []
    for number, item in enumerate(items, 1):
        with within(f"features[{number}]"):
            features.append(build_feature(_table(item, "name"), rules))
    return tuple(features)


def _forms(items: list[Any], rules: str) -> tuple[Creature, ...]:
    forms = []
    for number, item in enumerate(items, 1):
        with within(f"forms[{number}]"):
            if isinstance(item, str):
                item = body_named(item, rules)
            form = item if isinstance(item, Creature) else build_creature(item, rules)
            if form.rules not in ("", rules):
                raise InputError("only-in-edition", name=form.name, rules=rules, other=form.rules)
        forms.append(form)
    return tuple(forms)


def _warning(table: Mapping[str, Any]) -> Message:
    return Message(table["code"], json.loads(table.get("args", "{}")))


def _completed(
    creature: Creature, given: set[str], scores: set[str], saves: dict[str, Any]
) -> Creature:
    missing = [figure for figure in PRINTED[creature.rules] if figure not in given]
    creature = derive.derive(creature, [*missing, *({"space", "reach"} - given)])
    if creature.rules == "4e":
        half_level = creature.hit_dice // 2
        usual = {
            save: 10 + half_level + max(map(creature.modifier, pair))
            for save, pair in _SAVE_ABILITIES.items()
        }
        if "initiative" not in given:
            creature = replace(creature, initiative=half_level + creature.modifier("dex"))
    else:
        usual = {save: creature.modifier(pair[0]) for save, pair in _SAVE_ABILITIES.items()}
        if "bab" not in given:
            creature = _warned(creature, message("bab-assumed"))
    if left_out := [*missing, *(save for save in SAVES if save not in saves)]:
        figures = [figure.replace("_", "-") for figure in left_out]
        creature = _warned(creature, message("figures-worked-out", figures=figures))
    if assumed := [ability for ability in ("str", "dex") if ability not in scores]:
        creature = _warned(creature, message("scores-assumed", abilities=assumed))
    return replace(creature, saves=_present(usual | saves))


def _warned(creature: Creature, warning: Message) -> Creature:
    return replace(creature, warnings=(*creature.warnings, warning))


def _armed(creature: Creature, data: Mapping[str, Any]) -> Creature:
    reader = AttackReader(creature)
    lines = {}
    for key in ("full-attack", "attack"):
        if key in data:
            with within(key):
                lines[key] = reader.routines(data[key])
    routines = next(iter(lines.values()), ())
    attacks = derive.single_attacks(routines)
    if len(lines) == 2:
        attacks = tuple(routine[0] for routine in lines["attack"] if routine)
    creature = replace(creature, attacks=attacks, routines=routines)
    with within("rakes"):
        creature = replace(creature, rakes=_rakes(data.get("rakes", False), creature, reader))
    for warning in reader.warnings:
        if warning not in creature.warnings:
            creature = _warned(creature, warning)
    if attach := data.get("attach") or next(iter(reader.attaching), None):
        creature = replace(creature, attach=build(Attach, _table(attach, "limb")))
    grab = data.get("grab", bool(reader.grabbing))
    return creature if grab is False else _with_grab(creature, grab, reader.grabbing)


def _rakes(value: Any, creature: Creature, reader: AttackReader) -> Any:
    if isinstance(value, bool):
        return derive.default_rakes(creature) if value else ()
    return tuple(replace(swing, name="rake") for swing in reader.swings(value))


def _with_grab(creature: Creature, value: Any, marked: list[str]) -> Creature:
    table = {} if value is True else _table(value, "limbs")
    if "limbs" not in table:
        table["limbs"] = list(dict.fromkeys(marked))
        if not marked:
            natural = [each.name for each in creature.attacks if each.grip == NATURAL]
            if not natural:
                raise InputError("grab-needs-limb", place="grab")
            table["limbs"] = natural[:1]
            creature = _warned(creature, message("grab-limb-taken", limb=natural[0]))
    return replace(creature, grab=build(Grab, table))


def with_known_limbs(creature: Creature) -> Creature:
    """A limb that is no attack's name would switch its ability off in silence."""
    changing = [each.name for each in creature.features if each.kind in SHAPE_KINDS]
    if creature.forms and not changing:
        raise InputError("key-needs-key", place="forms", key="forms", other=CHANGE_SHAPE)
    if changing and not creature.forms:
        raise InputError("key-needs-key", place="features", key=changing[0], other="forms")
    swings = [*all_attacks(creature), *creature.rakes]
    names = list(dict.fromkeys(swing.name for swing in swings))
    names += [each.name for each in creature.features if each.kind == FREE_ATTACK]

    def known(limb: str, place: str) -> str:
        found = next((name for name in (limb, singular(limb)) if name in names), None)
        if found is None and names:
            raise unknown("attack", limb, names, place)
        return found or limb

    changes: dict[str, Any] = {}
    if creature.grab:
        limbs = tuple(known(limb, "grab") for limb in creature.grab.limbs)
        changes["grab"] = replace(creature.grab, limbs=limbs)
    for key in ("rend", "attach", "swallow"):
        if ability := getattr(creature, key):
            changes[key] = replace(ability, limb=known(ability.limb, key))
    changes["features"] = tuple(
        replace(each, limbs=tuple(known(limb, f"features[{number}].limbs") for limb in each.limbs))
        for number, each in enumerate(creature.features, 1)
    )
    return replace(creature, **changes)
