"""All that may come of one action: success, each way of failing, each roll, and the damage."""

from fractions import Fraction
from random import Random
from typing import Any, Final

from tussle.analysis.aftermath import (
    Toll,
    ability_at_work,
    is_side_effect,
    taken_hold,
    tolls_between,
    wounds_of,
)
from tussle.analysis.attempt import Attempt
from tussle.analysis.chances import NEVER
from tussle.analysis.horizon import merge_effects
from tussle.analysis.walk import SAMPLES, Observer, walk
from tussle.engine.branching import BranchingTable, Noted, Rolled
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.rules.d20.attack.attack_roll import CONFIRM, STRIKE_STEP
from tussle.rules.d20.body.checks import SAVE
from tussle.rules.d20.body.conditions import can_act, is_conscious

# The kinds of cause for a failure.
ROLL: Final = "roll"  # one of the actor's own failed
RESISTED: Final = "resisted"  # someone else's succeeded
EVENT: Final = "event"
ACTOR_DOWN: Final = "actor-down"
TARGET_DOWN: Final = "target-down"
NOTHING: Final = "nothing"

# A kind, the roll's purpose or the event's type, the rule, the actor and the target.
Cause = tuple[str, str, str, str, str]

_SUCCEEDED: Final[Cause] = ("success", "", "", "", "")
_NO_CAUSE: Final[Cause] = (NOTHING, "", "", "", "")
_NONE_YET: Final[frozenset[Toll]] = frozenset()
# Events that go with an attack, and never say why an action failed.
_INCIDENTAL: Final = frozenset(
    [
        *("hit", "miss", "damage", "health", "full-attack", "no-sneak-attack"),
        *("opportunity", "opportunity-declined"),
    ]
)


class Stage:
    """One roll of an action, over all the paths on which it is made."""

    def __init__(self, first: Rolled, opportunity: bool, ability: str) -> None:
        self.first = first
        self.opportunity = opportunity
        self.ability = ability  # that a save is against
        self.bonuses: set[int] = set()
        self.against: set[int] = set()
        self.passed = NEVER  # how many times, on average
        self.failed = NEVER

    @property
    def rolled(self) -> Fraction:
        return self.passed + self.failed


def count_rolls(
    stages: dict[Any, Stage], table: BranchingTable, step: Step, weight: Fraction
) -> None:
    """Add those of the branch just run."""
    for entry in table.trail:
        # A critical hit is part of the damage, and no step towards success.
        if isinstance(entry, Rolled) and entry.roll is not CONFIRM:
            ability = ability_at_work(table, step) if entry.roll is SAVE else ""
            _count(stages, entry, step, ability, weight)


def _count(
    stages: dict[Any, Stage], entry: Rolled, step: Step, ability: str, weight: Fraction
) -> None:
    opportunity = "opportunity" in step.flags
    label = "" if entry.bonus is None else entry.bonus.label
    printed = step.penalty + (0 if step.attack is None else step.attack.bonus)
    purpose = entry.roll.purpose
    which = (label, printed, opportunity) if step.name == STRIKE_STEP else (label, 0, False)
    key = (purpose, entry.actor, entry.target, which, ability)
    stage = stages.get(key)
    if stage is None:
        stage = stages[key] = Stage(entry, opportunity, ability)
    stage.bonuses.add(0 if entry.bonus is None else entry.bonus.total)
    stage.against.add(entry.against)
    if entry.passed:
        stage.passed += weight
    else:
        stage.failed += weight


class Outcomes(Observer):
    """Damage is to the action's target or, where it has none, to all but the actor."""

    def __init__(self, attempt: Attempt, budget: int) -> None:
        self.attempt = attempt
        state, target = attempt.state, attempt.action.target
        others = [name for name in state.named if name != attempt.actor]
        self._victims = [target] if target and target != attempt.actor else others
        self._standing = [name for name in self._victims if is_conscious(state.get(name))]
        self._wounds = self._wounds_of_victims(state)
        self._own_wounds = wounds_of(state, state.get(attempt.actor))
        self.stages: dict[Any, Stage] = {}
        self.events: dict[Cause, Noted] = {}  # one example of each
        # By cause, damage dealt, damage taken, whether a victim drops, and the tolls.
        self._ends: dict[tuple[Cause, int, int, bool, Any], Fraction] = {}
        self.samples = walk(state, self, (_NO_CAUSE, _NONE_YET), budget, SAMPLES)

    def success(self) -> Fraction:
        return self._totals(0).get(_SUCCEEDED, NEVER)

    def failures(self) -> dict[Cause, Fraction]:
        """The likeliest first."""
        ranked = sorted([(-chance, cause) for cause, chance in self._totals(0).items()])
        return {cause: -chance for chance, cause in ranked if cause != _SUCCEEDED}

    def obstacle(self) -> Cause | None:
        """Where it cannot succeed: what stands in the way even when the dice go well."""
        causes = [] if self.success() else list(self.failures())
        for kind in (EVENT, NOTHING, TARGET_DOWN):
            for cause in causes:
                if cause[0] == kind:
                    return cause
        return causes[0] if causes else None

    def hopeless_roll(self) -> Stage | None:
        """One of the actor's that no face of the die makes."""
        for stage in self.stages.values():
            if stage.first.actor == self.attempt.actor and not stage.passed:
                return stage
        return None

    def damage(self) -> dict[int, Fraction]:
        return dict(sorted(self._totals(1).items()))

    def damage_taken(self) -> dict[int, Fraction]:
        return dict(sorted(self._totals(2).items()))

    def drops(self) -> Fraction:
        return self._totals(3).get(True, NEVER)

    def tolls(self) -> dict[Toll, dict[int, Fraction]]:
        """The chance of each amount of each, 0 included."""
        found: dict[Toll, dict[int, Fraction]] = {}
        for tolls, weight in self._totals(4).items():
            for toll, amount in tolls:
                amounts = found.setdefault(toll, {})
                amounts[amount] = amounts.get(amount, NEVER) + weight
        for amounts in found.values():
            spared = 1 - sum(amounts.values(), NEVER)
            if spared:
                amounts[0] = spared
        return {toll: dict(sorted(found[toll].items())) for toll in sorted(found)}

    def _totals(self, index: int) -> dict[Any, Fraction]:
        totals: dict[Any, Fraction] = {}
        for end, weight in self._ends.items():
            value = list(end)[index]
            totals[value] = totals.get(value, NEVER) + weight
        return totals

    def table(self, state: State, budget: int, random: Random | None) -> BranchingTable:
        return self.attempt.table(budget, random)

    def reset(self) -> None:
        self.stages = {}
        self._ends = {}

    def after(self, table: BranchingTable, step: Step, tag: Any, weight: Fraction) -> Any:
        """The tag is the cause of failure so far, and the abilities that have taken hold."""
        cause: Cause = tag[0]
        held: frozenset[Toll] = tag[1]
        count_rolls(self.stages, table, step, weight)
        succeeded = cause == _SUCCEEDED or self.attempt.success(table) is not None
        if succeeded:
            cause = _SUCCEEDED
        elif not is_side_effect(step):
            cause = self._cause(table, cause)
        newly = taken_hold(table)
        if newly:
            held = held.union(newly)
        state = table.state
        if not self.attempt.is_over(state):
            if is_side_effect(step):
                merge_effects(state, state.round + 1)
            return cause, held
        actor = state.get(self.attempt.actor)
        dropped = not all(is_conscious(state.get(name)) for name in self._standing)
        if not succeeded and not can_act(actor):
            cause = (ACTOR_DOWN, "", "", actor.name, "")
        elif not succeeded and dropped:
            cause = (TARGET_DOWN, "", "", actor.name, self.attempt.action.target)
        dealt = self._wounds_of_victims(state) - self._wounds
        tolls = [(toll, 1) for toll in held] + tolls_between(self.attempt.state, state)
        end = (cause, dealt, wounds_of(state, actor) - self._own_wounds, dropped, frozenset(tolls))
        self._ends[end] = self._ends.get(end, NEVER) + weight
        return None

    def _wounds_of_victims(self, state: State) -> int:
        return sum([wounds_of(state, state.get(name)) for name in self._victims])

    def _cause(self, table: BranchingTable, cause: Cause) -> Cause:
        """The last thing that went against the actor; what follows a roll only reports it."""
        decided = False
        for entry in table.trail:
            if isinstance(entry, Rolled):
                own, roll = entry.actor == self.attempt.actor, entry.roll
                if entry.passed != own and not decided and roll is not CONFIRM:
                    kind = ROLL if own else RESISTED
                    cause = (kind, roll.purpose, roll.rule, entry.actor, entry.target)
                    decided = own or roll is SAVE
                elif own and entry.passed and not decided:
                    cause = _NO_CAUSE
            elif not decided and cause[0] != ROLL and entry.note.type not in _INCIDENTAL:
                rule = entry.data.get("rule", entry.note.rule)
                cause = (EVENT, entry.note.type, rule, entry.actor, entry.target)
                self.events.setdefault(cause, entry)
        return cause
