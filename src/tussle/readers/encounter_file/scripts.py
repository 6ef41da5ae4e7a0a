"""Builds the script and the scheduled effects."""

from dataclasses import replace

from tussle.engine.edition import ALLOWED
from tussle.model.action import Action
from tussle.model.dice import Dice
from tussle.model.encounter import Cue, Planned
from tussle.model.messages import InputError
from tussle.readers.encounter_file.entries import Bestiary, build_effect, build_entries, exact_name
from tussle.readers.encounter_file.schema import (
    ActionTable,
    CombatantTable,
    CueTable,
    ScheduledTable,
)
from tussle.readers.toml_text import fold, within
from tussle.readers.validation import validate


def build_cue(table: CueTable, bestiary: Bestiary, rules: str) -> Cue:
    """Its names are checked as it is played: an earlier cue may bring a creature in."""
    action = _action(table, bestiary, rules)
    if table.allow:
        action = replace(action, options=action.options | {ALLOWED})
    return Cue(table.actor or "", action, tuple(table.dice), table.choices)


def _action(table: ActionTable, bestiary: Bestiary, rules: str) -> Action:
    with within("then"):
        then = _action(table.then, bestiary, rules) if table.then else None
    rolled = isinstance(table.amount, Dice)
    return Action(
        fold(table.action),
        table.target or "",
        table.name or "",
        frozenset(table.options),
        table.to,
        tuple(table.path),
        table.amount if isinstance(table.amount, int) else 0,
        tuple(table.targets),
        tuple(table.threats),
        then,
        table.amount if rolled else _value(table, bestiary, rules),
    )


def _value(table: ActionTable, bestiary: Bestiary, rules: str) -> object:
    if table.effect is not None:
        with within("effect"):
            return build_effect(table.effect)
    if table.creature is not None:
        with within("creature"):
            return bestiary.creatures(table.creature, rules)[0]
    if table.combatant is not None:
        with within("combatant"):
            newcomers = validate(CombatantTable, table.combatant)
            return tuple(build_entries([("", newcomers)], bestiary, rules)[0])
    return None


def build_planned(table: ScheduledTable, names: list[str]) -> Planned:
    with within("effect"):
        effect = build_effect(table.effect)
    with within("targets"):
        targets = tuple(exact_name(name, names) for name in table.targets)
    if not targets and table.at is None:
        raise InputError("key-missing", key="targets")
    when = "round-end" if table.count is None else "count"
    action = Action("effect", to=table.at, targets=targets, value=effect)
    return Planned(action, when, table.round, table.count or 0)
