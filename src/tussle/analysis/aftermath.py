"""What an action leaves on creatures besides wounds: abilities that take hold, and their toll."""

from typing import Final

from tussle.engine.branching import BranchingTable, Noted, Rolled
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.rules.d20.actions.use_feature import TAKES_HOLD, USES
from tussle.rules.d20.body.checks import SAVE
from tussle.rules.d20.body.conditions import GAINED, PRONE
from tussle.rules.d20.body.modifiers import (
    ABILITY_DAMAGE,
    ABILITY_DRAIN,
    NEGATIVE_LEVELS,
    losses_of,
    negative_levels_of,
)
from tussle.rules.d20.features.triggered import EXPOSED
from tussle.rules.d20.harm.ability_damage import DRAINED, LEVELS_LOST, WEAKENED
from tussle.rules.d20.harm.afflictions import ANOTHER_DOSE, CONTRACTS
from tussle.rules.d20.harm.effects import IMMUNE, UNAFFECTED
from tussle.rules.d20.harm.health import full_hp

# The kinds of toll, besides ability damage, ability drain and negative levels.
ABILITY: Final = "ability"
CONDITION: Final = "condition"
MAXIMUM_HP: Final = "maximum hit points"

# The creature, the kind, and the name of the ability, the condition or the score.
Toll = tuple[str, str, str]

_BARRED: Final = frozenset([IMMUNE.type, UNAFFECTED.type])
_HARMED: Final = frozenset(
    [
        *("damage", GAINED.type, WEAKENED.type, DRAINED.type, LEVELS_LOST.type),
        *(CONTRACTS.type, ANOTHER_DOSE.type),
    ]
)


def is_side_effect(step: Step) -> bool:
    """Whether it is an ability that a hit or an aura sets off, and no part of the action."""
    return step.feature is not None and step.feature.trigger != ""


def ability_at_work(table: BranchingTable, step: Step) -> str:
    """The name of the one that the saves of this step are against, if there is one."""
    if step.feature is not None:
        return step.feature.name
    if step.active is not None:
        return step.active.effect.name
    for entry in table.trail:
        if isinstance(entry, Noted) and entry.note is USES:
            return str(entry.data["feature"])
    return ""


def taken_hold(table: BranchingTable) -> list[Toll]:
    """The abilities that got past a save and an immunity in the branch just run."""
    return [
        (entry.target, ABILITY, str(entry.data["feature"]))
        for entry in table.trail
        if isinstance(entry, Noted)
        and (entry.note is EXPOSED or entry.note is TAKES_HOLD)
        and _suffers(table, entry.target)
    ]


def _suffers(table: BranchingTable, name: str) -> bool:
    told: set[str] = set()
    for entry in table.trail:
        if isinstance(entry, Rolled):
            if entry.roll is SAVE and entry.actor == name and entry.passed:
                return False
        elif (entry.target or entry.actor) == name:
            told.add(entry.note.type)
    return told.isdisjoint(_BARRED) or not told.isdisjoint(_HARMED)


def wounds_of(state: State, combatant: Combatant) -> int:
    """Lost Constitution lowers its hit points and their maximum alike, so it is no wound."""
    return full_hp(state, combatant) - combatant.effective_hp()


def tolls_between(start: State, end: State) -> list[tuple[Toll, int]]:
    """What each has gained or lost since the start. A new condition counts as 1."""
    found: list[tuple[Toll, int]] = []
    for before in start.combatants:
        name = before.name
        after = end.get(name)
        if not after.effects or after.effects is before.effects:
            continue
        for condition in sorted(after.conditions - before.conditions):
            if condition != PRONE:
                found.append(((name, CONDITION, condition), 1))
        for kind in (ABILITY_DAMAGE, ABILITY_DRAIN):
            earlier = losses_of(before, kind)
            for ability, lost in losses_of(after, kind).items():
                found.append(((name, kind, ability), lost - earlier.get(ability, 0)))
        levels = negative_levels_of(after) - negative_levels_of(before)
        found.append(((name, NEGATIVE_LEVELS, ""), levels))
        found.append(((name, MAXIMUM_HP, ""), full_hp(start, before) - full_hp(end, after)))
    return [each for each in found if each[1] > 0]
