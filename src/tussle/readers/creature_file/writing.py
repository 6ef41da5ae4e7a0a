"""A creature as the plain data of its file, in the shortest forms that lose nothing."""

import json
from dataclasses import fields
from typing import Any, Final

from tussle.model.attacks import Constrict, Damage
from tussle.model.creature import Creature
from tussle.model.effects import ABILITIES, SAVES, Modifier
from tussle.model.messages import Message
from tussle.readers import derive
from tussle.readers.creature_file.attacks import spell_out, write_routine
from tussle.readers.creature_file.building import PRINTED
from tussle.readers.creature_file.values import (
    at_default,
    damage_text,
    plain_fields,
    to_plain,
)
from tussle.readers.effects import Caster, spell_to_dict
from tussle.readers.effects.features import feature_to_dict
from tussle.readers.effects.tables import NONE
from tussle.rules.d20.body.forms import HUMANOID

_FIRST: Final = [
    "name",
    "translations",
    "rules",
    "challenge",
    "size",
    "type",
    "subtypes",
    "alignment",
]
_ALWAYS: Final = ["size", "hit_dice", "initiative", "speed", "space", "reach", "bab"]


def creature_to_dict(creature: Creature, spelt_out: bool = False) -> dict[str, Any]:
    """Data for JSON or TOML. With `spelt_out`, attacks are tables and never words."""
    always = {*_ALWAYS, *PRINTED[creature.rules], "abilities", "saves", "attacks"}
    names = dict.fromkeys([*_FIRST, "hit_dice", *(field.name for field in fields(Creature))])
    data: dict[str, Any] = {}
    for name in names:
        if name == "attacks":
            data |= _attacks(creature, spelt_out)
        elif name in ("routines", "rakes") or (name not in always and _implied(creature, name)):
            continue
        elif name == "spells":
            caster = Caster(creature.caster_level, creature.rules, creature.abilities)
            tables = (spell_to_dict(spell, caster) for spell in creature.spells)
            data[name] = [_shortened(table, "name") for table in tables]
        elif name == "features":
            data[name] = [feature_to_dict(f, creature.rules, spelt_out) for f in creature.features]
        elif name == "forms":
            data[name] = [_form(each, spelt_out) for each in creature.forms]
        elif name in _OWN_FORMS:
            data[name.replace("_", "-")] = _OWN_FORMS[name](getattr(creature, name))
        else:
            data |= plain_fields(creature, [name])
    return data


def _form(form: Creature, spelt_out: bool) -> Any:
    """By its name alone, for a bundled one."""
    from tussle.readers.bundled import find_bundled  # which reads creature files

    if form == HUMANOID or form == find_bundled(form.name, form.rules):
        return form.name.lower()
    return creature_to_dict(form, spelt_out)


def _implied(creature: Creature, name: str) -> bool:
    if name in ("touch", "flat_footed"):
        return bool(getattr(creature, name) == creature.ac)
    return at_default(creature, name)


def _attacks(creature: Creature, spelt_out: bool) -> dict[str, Any]:
    def written(routine: Any) -> Any:
        return spell_out(routine) if spelt_out else write_routine(routine, creature)

    data: dict[str, Any] = {}
    routines = [written(routine) for routine in creature.routines]
    if creature.attacks != derive.single_attacks(creature.routines):
        data = {"attack": [written((each,)) for each in creature.attacks], "full-attack": routines}
    elif routines:
        data = {"attack": routines}
    if creature.rakes:
        data["rakes"] = written(creature.rakes)
    return data


def _ac_parts(parts: tuple[Modifier, ...]) -> Any:
    amounts = {part.type: part.amount for part in parts}
    if parts == tuple(Modifier("ac", amount, kind) for kind, amount in amounts.items()):
        return amounts
    return [{k: v for k, v in to_plain(part).items() if (k, v) != ("stat", "ac")} for part in parts]


def _constrict(constrict: Constrict) -> Any:
    damage = damage_text((Damage(constrict.damage), *constrict.extra))
    if constrict.max_size is None:
        return damage
    return {"damage": damage} | plain_fields(constrict, ["max_size"])


def _warning(warning: Message) -> dict[str, str]:
    return {"code": warning.code, "args": json.dumps(warning.args, ensure_ascii=False)}


def _shortened(value: Any, key: str) -> Any:
    table = to_plain(value)
    return table[key] if list(table) == [key] else table


_OWN_FORMS: Final[dict[str, Any]] = {
    "abilities": lambda scores: dict.fromkeys(ABILITIES, NONE) | scores,
    "saves": lambda saves: dict.fromkeys(SAVES, NONE) | saves,
    "ac_parts": _ac_parts,
    "constrict": _constrict,
    "grab": lambda grab: _shortened(grab, "limbs"),
    "reminders": lambda reminders: [_shortened(each, "name") for each in reminders],
    "warnings": lambda warnings: [_warning(each) for each in warnings],
}
