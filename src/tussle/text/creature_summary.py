"""The creature summary that programs read: what is automated, what is not, and the warnings."""

from collections.abc import Iterable
from typing import Any, Final

from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.model.features import ON_HIT, Feature
from tussle.model.messages import Message
from tussle.model.sizes import size_name
from tussle.readers.effects.features import feature_to_dict, file_key
from tussle.rules.d20.body.no_effect import IN_THE_FIGURES, MATTERS, NO_EFFECT, bearing_of
from tussle.rules.d20.body.reminders import SPELL_LISTS
from tussle.rules.d20.feature_rule import features_of
from tussle.rules.d20.registry import entry_for, plain_kinds
from tussle.rules.editions import edition_named
from tussle.text.feature_lines import feature_line
from tussle.text.language import current_language
from tussle.text.phrasebook import term
from tussle.text.problems import describe
from tussle.text.spell_words import spell_summaries, unplayed_lists

# Feats whose whole effect on a fight is already in the printed figures.
_IN_TOTALS: Final = frozenset(
    [
        *("ability focus", "acrobatic", "agile", "alertness", "athletic", "deceitful"),
        *("defensive combat training", "great fortitude", "greater weapon focus"),
        *("greater weapon specialization", "improved critical", "improved initiative"),
        *("improved natural armor", "improved natural attack", "improved natural weapon"),
        *("improved two-weapon fighting", "intimidating prowess", "iron will"),
        *("lightning reflexes", "multiattack", "multiweapon fighting", "negotiator"),
        *("persuasive", "shield focus", "skill focus", "stealthy", "toughness"),
        *("fleet", "greater shield focus", "improved channel", "improved shield bash"),
        *("two-weapon fighting", "weapon finesse", "weapon focus", "weapon specialization"),
    ]
)
_GRAB_NAMES: Final = {"3.5": "improved grab"}
_MANOEUVRE_FIGURES: Final = {"3.5": ["grapple"], "pf1": ["cmb", "cmd"], "4e": []}


def local_name(creature: Creature) -> str:
    return creature.translations.get(current_language(), creature.name)


def grab_name(creature: Creature) -> str:
    return _GRAB_NAMES.get(creature.rules, "grab")


def summarize(creature: Creature) -> dict[str, Any]:
    """Warnings, `local_name` and a feature's `label` and `text` are in the reader's language."""
    return {
        "name": creature.name,
        "local_name": local_name(creature),
        "rules": creature.rules,
        "challenge": creature.challenge,
        "size": size_name(creature.size),
        "type": creature.type,
        "hp": creature.hp,
        "ac": creature.ac,
        "touch": creature.touch,
        "flat_footed": creature.flat_footed,
        "initiative": creature.initiative,
        "bab": creature.bab,
        **{figure: getattr(creature, figure) for figure in _MANOEUVRE_FIGURES[creature.rules]},
        "saves": dict(creature.saves),
        "attacks": [_attack_summary(attack) for attack in creature.attacks],
        "full_attacks": [[_attack_summary(swing) for swing in each] for each in creature.routines],
        "features": feature_summaries(creature),
        "spells": spell_summaries(creature),
        "automated": automated(creature),
        "not_automated": not_automated(creature),
        "no_effect": no_effect(creature),
        "warnings": [_warning(warning) for warning in creature.warnings],
    }


def _played(creature: Creature) -> list[Feature]:
    edition_named(creature.rules)  # loading an edition registers the features that have code
    return features_of(creature)


def feature_summaries(creature: Creature) -> list[dict[str, Any]]:
    """Each that a fight plays. `key` is where the creature file has it, and `data` is in full."""
    return [_feature_summary(feature, creature) for feature in _played(creature)]


def _feature_summary(feature: Feature, creature: Creature) -> dict[str, Any]:
    entry = entry_for(feature.kind, creature.rules)
    key = "features" if entry is None or feature in creature.features else file_key(entry)
    name = feature.name if key == "features" else feature.kind
    renamed = feature.kind not in ("", name) and term(feature.kind) != term(name).split(" (")[0]
    return {
        "name": name,
        "kind": feature.kind,
        "key": key,
        "label": f"{term(name)} ({term(feature.kind)})" if renamed else term(name),
        "text": feature_line(feature),
        "data": feature_to_dict(feature, creature.rules, spelt_out=True),
    }


def delivered_by(attack: Attack, features: Iterable[Feature]) -> list[Feature]:
    """Those that come with its hits."""
    return [
        feature
        for feature in features
        if feature.trigger == ON_HIT
        and (attack.name in feature.limbs if feature.limbs else not attack.range)
    ]


def unplayed_riders(attack: Attack, features: Iterable[Feature]) -> list[str]:
    """Its "plus poison" is played where a feature of that name or kind comes with its hits."""
    played = {word for each in delivered_by(attack, features) for word in (each.name, each.kind)}
    return [rider for rider in attack.riders if rider not in played]


def _attack_summary(attack: Attack) -> dict[str, Any]:
    return {
        "name": attack.name,
        "bonus": attack.bonus,
        "damage": str(attack.damage),
        "threat": attack.threat,
        "multiplier": attack.multiplier,
        "range": attack.range,
    }


def _swings(creature: Creature) -> list[Attack]:
    return [*creature.attacks, *(swing for routine in creature.routines for swing in routine)]


def automated(creature: Creature) -> list[str]:
    """The abilities that the rules apply by themselves."""
    abilities = {
        grab_name(creature): creature.grab,
        "constrict": creature.constrict,
        "rake": creature.rakes,
        "swallow whole": creature.swallow,
        "attach": creature.attach,
        "blood drain": creature.blood_drain,
        "sneak attack": creature.sneak_attack,
        "trip": any(swing.trips for swing in _swings(creature)),
        "damage reduction": creature.reductions,
        "energy resistance": creature.resistances,
        "fast healing": creature.fast_healing,
        "regeneration": creature.regeneration,
        "spell resistance": creature.spell_resistance,
    }
    return [
        *(name for name, present in abilities.items() if present),
        *dict.fromkeys(feature.kind or feature.name for feature in _played(creature)),
        *(spell.name for spell in creature.spells if spell.effect),
    ]


def not_automated(creature: Creature) -> list[str]:
    """What is left to the game master."""
    return _without_a_rule(creature, MATTERS)


def reminder_texts(creature: Creature) -> dict[str, str]:
    """What the block says of each ability that is left to the game master, and has no button."""
    texts = {reminder.name: reminder.text for reminder in creature.reminders}
    lists = {SPELL_LISTS[spell.spell_like] for spell in creature.spells}
    return {
        name: texts[name]
        for name in not_automated(creature)
        if texts.get(name) and name not in lists
    }


def no_effect(creature: Creature) -> list[str]:
    """What cannot change a fight or its start."""
    return _without_a_rule(creature, NO_EFFECT)


def in_the_figures(creature: Creature) -> list[str]:
    """The abilities that need no rule, since the printed figures have them."""
    return _without_a_rule(creature, IN_THE_FIGURES)


def _without_a_rule(creature: Creature, bearing: str) -> list[str]:
    texts = {reminder.name: reminder.text for reminder in creature.reminders}
    feats = creature.feats - plain_kinds(creature.rules, True)
    names = [
        *(reminder.name for reminder in creature.reminders),
        *(r for swing in _swings(creature) for r in unplayed_riders(swing, creature.features)),
        *sorted(creature.traits - plain_kinds(creature.rules, False)),
        *sorted(feat for feat in feats if feat.partition(" (")[0] not in _IN_TOTALS),
        *unplayed_lists(creature),
    ]
    return [n for n in dict.fromkeys(names) if bearing_of(n, texts.get(n, "")) == bearing]


def _warning(warning: Message) -> str:
    try:
        return describe(warning)
    except (LookupError, TypeError, ValueError):  # an exported warning that was edited by hand
        return warning.code
