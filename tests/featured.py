"""Staged fights between a creature with features and its victim."""

from staging import Stage, entry, weapon

from tussle.api.status import status_of
from tussle.model.attacks import NATURAL
from tussle.readers.effects import effect_from_dict
from tussle.readers.effects.features import build_feature
from tussle.readers.effects.schema import FeatureTable
from tussle.readers.validation import validate

BITE = weapon("bite", 5, "1d6", NATURAL)
HIT = [15, 3]  # the bite's d20 against AC 15, and its damage


def feature(rules="3.5", **table):
    """From the keys of a creature file."""
    return build_feature(validate(FeatureTable, table).given(), rules)


def effect(name="Test", **table):
    return effect_from_dict({"name": name, **table})


def monster(*features, rules="3.5", at=(0, 0), name="Beast", **figures):
    figures = {"attacks": [BITE], "type": "aberration"} | figures
    return entry(name, "foes", at, rules=rules, features=features, **figures)


def bitten_by(table, rules="3.5", **victim):
    """The Beast, whose turn it is, stands next to Ann. Her saves are at +0."""
    ann = entry("Ann", "party", (1, 0), rules=rules, **victim)
    return Stage(monster(feature(rules, **table), rules=rules), ann)


def lost(stage, name="Ann"):
    status = status_of(stage.state, stage[name])
    return status.ability_damage, status.ability_drain
