"""What are my chances? Exact odds, from the rules that the fight is played by."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from tussle.analysis.aftermath import ABILITY, CONDITION
from tussle.analysis.attempt import Attempt, TableDecider
from tussle.analysis.chances import chance_of
from tussle.analysis.outcomes import Outcomes
from tussle.analysis.tactics import tactic_for
from tussle.analysis.walk import BUDGET
from tussle.api.actions import combatant_named, well_formed
from tussle.api.arguments import expect, expect_optional, several, texts_by_name
from tussle.api.fight import Fight
from tussle.api.history import History
from tussle.api.values import action_from
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.messages import IllegalActionError
from tussle.readers.toml_text import fold
from tussle.rules.d20.turns.legality import is_legal, legal_actions, refusal
from tussle.rules.d20.turns.preview import as_if_its_turn
from tussle.text.charts import decimal
from tussle.text.creature_names import shown_names
from tussle.text.language import _
from tussle.text.odds_words import cause_text, reason_text, stage_text, toll_text
from tussle.text.problems import describe


@dataclass(frozen=True)
class Chance:
    """Of success. It is exact unless it comes from `samples`."""

    value: Fraction
    samples: int = 0

    def to_json(self) -> dict[str, Any]:
        return {"success": str(self.value), "chance": float(self.value), "exact": not self.samples}


@dataclass(frozen=True)
class OddsStep:
    """One roll on the way: how many times it is `rolled` on average, and its own `success`."""

    text: str
    purpose: str
    rule: str
    actor: str
    target: str
    rolled: Fraction
    success: Fraction
    ability: str = ""  # that a save is against


@dataclass(frozen=True)
class Failure:
    """One way to fail. `cause` is the purpose of a roll or the type of an event, for programs."""

    text: str
    cause: str
    rule: str
    chance: Fraction


@dataclass(frozen=True)
class Consequence:
    """An ability that takes hold of a creature, a condition that it gains, or points it loses.

    `amounts` has the chance of each number of points; of 0 and 1 for an ability or a condition.
    """

    text: str
    creature: str
    kind: str
    name: str  # of the ability, the condition or the score
    amounts: Mapping[int, Fraction]

    @property
    def chance(self) -> Fraction:
        return 1 - self.amounts.get(0, Fraction(0))

    @property
    def mean(self) -> Fraction:
        return _mean(self.amounts)

    @property
    def summary(self) -> str:
        """The text, with the mean and the most where it is a number of points."""
        if self.kind in (ABILITY, CONDITION):
            return self.text
        return _("{what}, {mean} on average and {most} at most").format(
            what=self.text, mean=decimal(self.mean), most=max(self.amounts)
        )

    def to_json(self) -> dict[str, Any]:
        figures = {"chance": str(self.chance), "mean": float(self.mean)}
        return vars(self) | figures | {"amounts": as_strings(self.amounts)}


def _no_damage() -> dict[int, Fraction]:
    return {0: Fraction(1)}


@dataclass(frozen=True)
class Odds:
    """`success` is None for an action that cannot fail or succeed, such as a move."""

    success: Fraction | None
    reason: str = ""  # why it cannot succeed; empty where it can
    failures: tuple[Failure, ...] = ()  # the likeliest first
    steps: tuple[OddsStep, ...] = ()
    damage: Mapping[int, Fraction] = field(default_factory=_no_damage)
    damage_taken: Mapping[int, Fraction] = field(default_factory=_no_damage)
    drops: Fraction = Fraction(0)  # the chance that the target falls
    samples: int = 0  # 0 where all is exact
    consequences: tuple[Consequence, ...] = ()

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def mean_damage(self) -> Fraction:
        return _mean(self.damage)

    @property
    def mean_damage_taken(self) -> Fraction:
        return _mean(self.damage_taken)

    def to_json(self) -> dict[str, Any]:
        return {
            "success": None if self.success is None else str(self.success),
            "chance": None if self.success is None else float(self.success),
            "exact": self.exact,
            "samples": self.samples,
            "reason": self.reason,
            "steps": [as_strings(vars(step)) for step in self.steps],
            "failures": [as_strings(vars(failure)) for failure in self.failures],
            "damage": as_strings(self.damage),
            "damage_taken": as_strings(self.damage_taken),
            "mean_damage": float(self.mean_damage),
            "mean_damage_taken": float(self.mean_damage_taken),
            "drops": str(self.drops),
            "consequences": [each.to_json() for each in self.consequences],
        }


def as_strings(values: Mapping[Any, Any]) -> dict[str, str]:
    return {str(key): str(value) for key, value in values.items()}


def _mean(distribution: Mapping[int, Fraction]) -> Fraction:
    return sum((amount * chance for amount, chance in distribution.items()), Fraction(0))


def odds(
    fight: Fight,
    action: Action | str,
    *,
    actor: str | None = None,
    choices: Mapping[str, str] | None = None,
    budget: int = BUDGET,
    **fields: Any,
) -> Odds:
    """All that may come of an action, given as to `Fight.act`. The fight is left as it is.

    Past `budget` branches it samples. An action that the rules forbid has no chance.
    For two creatures outside a fight, see `matchup_odds`.
    """
    state, name = _turn_of(fight, actor)
    expect("action", action, Action, str)
    expect("budget", budget, int)
    if isinstance(action, str):
        action = action_from(state, fold(action), fields)
    action = well_formed(state, action)
    refused = refusal(state, state.get(name), action)
    if refused is not None:
        return refused_odds(refused)
    return attempt_odds(Attempt(state, name, action, _decider(fight, choices)), budget)


def chances(
    fight: Fight, actions: Iterable[Action] | None = None, *, actor: str | None = None
) -> dict[Action, Chance]:
    """Quickly, the chance of success of each legal action that has one, or of those given."""
    expect("fight", fight, Fight)
    if fight.over or fight.question:
        return {}
    state, name = _turn_of(fight, actor)
    who, decider = state.get(name), _decider(fight, None)
    found = {}
    for given in (
        legal_actions(state, who) if actions is None else several("actions", actions, Action)
    ):
        action = well_formed(state, given)
        if state.edition.actions[action.kind].goal and is_legal(state, who, action):
            found[given] = Chance(*chance_of(Attempt(state, name, action, decider)))
    return found


def snapshot(fight: Fight) -> dict[str, Any]:
    """The fight without its past, for `Fight.from_json` in another process."""
    history = fight._history
    return History(history.seed, [history.now], 0, history.title, history.controls).to_json()


def refused_odds(refused: Refusal) -> Odds:
    text = describe(refused.error().message)
    return Odds(Fraction(0), text, (Failure(text, refused.code, refused.rule, Fraction(1)),))


def attempt_odds(attempt: Attempt, budget: int) -> Odds:
    found, names = Outcomes(attempt, budget), shown_names(attempt.state)
    steps = [
        OddsStep(
            stage_text(stage, names),
            stage.first.roll.purpose,
            stage.first.roll.rule,
            stage.first.actor,
            stage.first.target,
            stage.rolled,
            stage.passed / stage.rolled,
            stage.ability,
        )
        for stage in found.stages.values()
    ]
    failures = [
        Failure(cause_text(cause, found, names), cause[1] or cause[0], cause[2], chance)
        for cause, chance in found.failures().items()
        if attempt.goal
    ]
    consequences = [
        Consequence(toll_text(toll, names), toll[0], toll[1], toll[2], amounts)
        for toll, amounts in found.tolls().items()
    ]
    consequences.sort(key=lambda each: (each.creature, each.kind not in (ABILITY, CONDITION)))
    return Odds(
        found.success() if attempt.goal else None,
        reason_text(found, names),
        tuple(failures),
        tuple(steps),
        found.damage(),
        found.damage_taken(),
        found.drops(),
        found.samples,
        tuple(consequences),
    )


def _turn_of(fight: Fight, actor: str | None) -> tuple[State, str]:
    """Out of its turn, a creature is asked about as if its turn began now."""
    expect("fight", fight, Fight)
    expect_optional("actor", actor, str)
    now = fight._history.now
    if now.question:
        raise IllegalActionError("question-pending", rule="core.actions")
    state = now.state
    name = combatant_named(state, actor or state.turn.actor or state.combatants[0].name).name
    return (state if name == state.turn.actor else as_if_its_turn(state, name)), name


def _decider(fight: Fight, choices: Mapping[str, str] | None) -> TableDecider:
    return TableDecider(
        tactic_for(fight.rules), dict(fight._history.controls), texts_by_name("choices", choices)
    )
