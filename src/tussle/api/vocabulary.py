"""What the rules know by name, for the forms that offer it: rulings, skills, kinds of feature."""

from dataclasses import dataclass, fields
from types import NoneType
from typing import Any, get_args, get_type_hints

from tussle.model.creature import Creature
from tussle.readers.effects.features import file_key, usual_table
from tussle.rules.d20.registry import FeatureEntry, all_entries
from tussle.rules.d20.rulings.conditions import AddCondition
from tussle.rules.d20.rulings.ruling import Ruling
from tussle.rules.d20.turns.costs import COSTS
from tussle.rules.d20.turns.triggers import TRIGGERS
from tussle.rules.editions import edition_named


@dataclass(frozen=True)
class RulingForm:
    kind: str
    names: list[str]
    options: list[str]
    needs_targets: bool
    brings: type | None


@dataclass(frozen=True)
class FeatureForm:
    kind: str
    explains: str  # in English
    key: str  # of the creature file: features, feats, traits, or one of its own
    usual: dict[str, Any]  # what its entry gives, in the keys of a feature
    figures: list[str]  # the keys of its own table, or those that its own rule needs


def condition_names() -> list[str]:
    return list(AddCondition().names)


def action_costs() -> list[str]:
    return list(COSTS)


def ready_triggers() -> list[str]:
    return list(TRIGGERS)


def skill_name(skill: str, rules: str) -> str:
    """What an edition calls a skill of 3.5."""
    return edition_named(rules).skill_name(skill)


def ruling_forms(rules: str) -> list[RulingForm]:
    return [
        RulingForm(
            rule.kind,
            [name for name in ruling.names if name],
            list(rule.accepts),
            ruling.needs_anyone,
            ruling.brings,
        )
        for rule in edition_named(rules).actions.values()
        if rule.ruling
        for ruling in [rule if isinstance(rule, Ruling) else Ruling()]
    ]


def feature_forms(rules: str) -> list[FeatureForm]:
    return [
        FeatureForm(
            kind,
            entry.data["words"]["explains"],
            file_key(entry),
            usual_table(entry, rules),
            _figures(entry, rules),
        )
        for kind, entry in all_entries().items()
        if rules in entry.editions and _has_a_form(entry)
    ]


def _has_a_form(entry: FeatureEntry) -> bool:
    """One that comes with a weapon or with gear is added by adding that."""
    hint = get_type_hints(Creature).get(entry.data.get("field", ""))
    return "field" not in entry.data or (NoneType in get_args(hint))


def _figures(entry: FeatureEntry, rules: str) -> list[str]:
    if "field" not in entry.data:
        return list(entry.keys(rules).get("needs", []))
    table, _none = get_args(get_type_hints(Creature)[entry.data["field"]])
    return [field.name.replace("_", "-") for field in fields(table)]
