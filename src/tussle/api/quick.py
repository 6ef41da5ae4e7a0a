"""The quick answer: all that a creature can do now, and what its foe will do to it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Final

from tussle.analysis.forecast import Forecast
from tussle.analysis.limits import check_range
from tussle.analysis.matchup import APART
from tussle.analysis.quick import Move, Spot
from tussle.analysis.standings import FREE, LADDER, mirrored
from tussle.api.arguments import expect_optional, several
from tussle.api.pairs import Figure, Gaps, Pair, Source, read_pair
from tussle.api.quick_results import (
    Arrow,
    FoesTurn,
    Forbidden,
    GrappleStates,
    Outcome,
    Prospect,
    QuickAnswer,
    QuickOption,
    Roll,
    Wanted,
)
from tussle.api.walk_through import MOST_STEPS, Walked, checked_given, staged, step_to, walked
from tussle.model.action import Action
from tussle.model.messages import Message
from tussle.rules.d20.turns.costs import ATTACK_COST, FULL_ROUND, STANDARD
from tussle.text import quick_words as words
from tussle.text.charts import percent
from tussle.text.creature_names import shown_names
from tussle.text.creature_summary import not_automated
from tussle.text.odds_words import stage_text
from tussle.text.problems import describe
from tussle.text.prompts import rolls_text

_MAIN_COSTS: Final = (ATTACK_COST, STANDARD, FULL_ROUND)


def options(
    actor: Source,
    foe: Source,
    *,
    given: str | None = None,
    after: Iterable[str] = (),
    rules: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
) -> QuickAnswer:
    """What `tussle options` tells. `after` holds the `step` of each outcome that has come up."""
    expect_optional("given", given, str)
    return answer_for(read_pair(actor, foe, rules, preset, settings), given, after)


def answer_for(pair: Pair, given: str | None, after: Iterable[str]) -> QuickAnswer:
    start = checked_given(given)
    return _Answering(pair, walk_through(pair, start, after)).answer(start)


def walk_through(pair: Pair, given: str, after: Iterable[str]) -> Walked:
    steps = tuple(several("after", after, str))
    check_range(len(steps), 0, MOST_STEPS, "--after")
    return walked(pair, given, steps)


def grapple_states(
    actor: Source,
    foe: Source,
    *,
    rules: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
) -> GrappleStates:
    """The standings that the two can be in, and each one's best chance to better its own."""
    return states_of(read_pair(actor, foe, rules, preset, settings))


def states_of(pair: Pair) -> GrappleStates:
    states, arrows = {}, []
    for standing in LADDER:
        for by_foe in (False, True):
            own = mirrored(standing) if by_foe else standing
            matchup = staged(pair, APART if own == FREE else own, by_foe)
            spot = Spot(matchup.state, matchup.actor, matchup.target)
            if matchup.staged and spot.standing == own:
                states[standing] = words.standing_label(standing)
                arrows += _arrows(spot, Gaps(pair, matchup, by_foe), standing, by_foe)
    for standing in LADDER[LADDER.index(FREE) + 1 :]:  # as no halfling holds a purple worm
        ways_up = (each for each in arrows if each.by == "actor" and each.start in states)
        if all(each.end != standing for each in ways_up):
            states.pop(standing, None)
    return GrappleStates(states, tuple(a for a in arrows if a.start in states and a.end in states))


def _arrows(spot: Spot, gaps: Gaps, start: str, by_foe: bool) -> list[Arrow]:
    best: dict[str, Arrow] = {}
    for move in spot.menu[0]:
        if not move.is_one_attempt or gaps.needed(move.forecast.deciding):
            continue
        for end, chance in move.gains.items():
            if end not in best or chance > best[end].chance:
                best[end] = Arrow(
                    start,
                    mirrored(end) if by_foe else end,
                    "foe" if by_foe else "actor",
                    words.move_text(move, {}),
                    spot.state.edition.cite(move.rule.rule),
                    chance,
                    words.chance_label(chance, move.forecast.samples),
                )
    return list(best.values())


class _Answering:
    def __init__(self, pair: Pair, walk: Walked) -> None:
        self.pair = pair
        self.walk = walk
        self.spot = walk.spot
        self.gaps = Gaps(pair, walk.matchup)
        self.names = shown_names(self.spot.state)
        self.wanted: dict[Figure, bool] = {}  # and whether it is needed

    def answer(self, given: str) -> QuickAnswer:
        spot, state = self.spot, self.spot.state
        found = sorted(map(self._option, spot.menu[0]), key=_rank)
        foes_turn = None if spot.is_over else self._foes_turn()
        both = [state.get(spot.actor), state.get(spot.foe)]
        return QuickAnswer(
            actor=spot.actor,
            foe=spot.foe,
            rules=self.pair.rules,
            given=given,
            standing=spot.standing,
            heading=words.heading(spot, self.names),
            story=tuple(self._story(self.walk)),
            hp=tuple(who.hp if self.pair.knows(n, "hp") else None for n, who in enumerate(both)),
            has_acted=not any(option.cost in _MAIN_COSTS for option in found),
            options=tuple(found),
            forbidden=tuple(self._forbidden()),
            foes_turn=foes_turn,
            wanted=tuple(self._wanted()),
            not_automated={who.name: tuple(not_automated(who.creature)) for who in both},
            names=self.names,
        )

    def _option(self, move: Move) -> QuickOption:
        state, who = move.state, move.state.get(move.actor)
        follows = self._prospect(move.forecast, move) if move.can_be_followed else Prospect()
        success: Fraction | None = None
        label = ""
        if move.rule.goal and not follows.needs:
            success, samples = move.success
            label = words.chance_label(success, samples)
            follows = replace(follows, exact=follows.exact and not samples)
        cost = move.rule.cost(state, who, move.action)
        return QuickOption(
            id=move.id,
            kind=move.action.kind,
            action=move.action,
            text=words.move_text(move, self.names),
            cost=cost,
            cost_text=words.cost_text(cost),
            rule=state.edition.cite(move.rule.rule),
            roll="" if follows.needs else rolls_text(move.rolls),
            success=success,
            label=label,
            way_out=move.is_way_out,
            follows=follows,
        )

    def _prospect(self, forecast: Forecast, move: Move | None) -> Prospect:
        if needs := self.gaps.needed(forecast.deciding):
            self.wanted |= dict.fromkeys(needs, True)
            return Prospect(_named(needs), remarks=words.needs_lines(needs, self.names))
        assumes = self.gaps.assumed(
            [each.first for each in forecast.stages.values()], move.rolls if move else []
        )
        self.wanted = dict.fromkeys(assumes, False) | self.wanted
        means = [forecast.mean_loss(index) for index in range(2)]
        drops = [forecast.drops(n) if self.pair.knows(n, "hp") else None for n in range(2)]
        damage = words.damage_lines(forecast.pair, means, drops, self.names)
        rolls = [(stage, stage.passed / stage.rolled) for stage in forecast.stages.values()]
        return Prospect(
            assumes=_named(assumes),
            remarks=(*words.gullet_lines(move), *damage, *words.assumes_lines(assumes, self.names)),
            rolls=tuple(
                Roll(stage_text(stage, self.names), stage.first.roll.rule, p, percent(p))
                for stage, p in rolls
            ),
            outcomes=tuple(
                Outcome(
                    step_to(ending, move, self.spot.actor),
                    words.ending_text(ending, move, self.spot, self.names),
                    ending.standing,
                    ending.chance,
                    words.chance_label(ending.chance, forecast.samples),
                )
                for ending in forecast.endings
            ),
            mean_damage=round(means[1], 6),
            mean_damage_taken=round(means[0], 6),
            drops=drops[1],
            is_dropped=drops[0],
            exact=not forecast.samples,
        )

    def _foes_turn(self) -> FoesTurn:
        forecast = self.spot.foes_turn
        follows = self._prospect(forecast, None)
        plan = dict.fromkeys(words.verb(action, self.names) for action in forecast.plan)
        heading = words.foes_turn_heading(self.spot, self.names)
        return FoesTurn(heading, () if follows.needs else tuple(plan), follows)

    def _wanted(self) -> list[Wanted]:
        roles = {self.spot.actor: "actor", self.spot.foe: "foe"}
        no_hp = {
            (name, "hp"): False for n, name in enumerate(roles) if not self.pair.knows(n, "hp")
        }
        return [
            Wanted(roles[name], figure, words.figure_label(figure), needed)
            for (name, figure), needed in sorted((no_hp | self.wanted).items())
        ]

    def _forbidden(self) -> list[Forbidden]:
        by_reason: dict[tuple[str, str], list[Action]] = {}
        for action, refused in self.spot.menu[1]:
            args = {
                key: self.names.get(value, value) if isinstance(value, str) else value
                for key, value in refused.args.items()
            }
            reason = describe(Message(refused.code, args))
            by_reason.setdefault((reason, refused.rule), []).append(action)
        return [
            Forbidden(
                tuple(dict.fromkeys(action.kind for action in actions)),
                "; ".join(dict.fromkeys(words.verb(action, self.names) for action in actions)),
                reason,
                rule,
            )
            for (reason, rule), actions in by_reason.items()
        ]

    def _story(self, walk: Walked) -> list[str]:
        if walk.before is None:
            return []
        told = words.step_text(walk.before.spot, walk.move, walk.ending, walk.spot, self.names)
        return [*self._story(walk.before), told]


def _named(figures: list[Figure]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(figure for _whose, figure in figures))


def _rank(option: QuickOption) -> tuple[bool, int, Fraction, float]:
    """The ways out, then what is rolled, what waits for a figure, and the rest as listed."""
    group = 0 if option.roll else 1 if option.follows.needs else 2
    chance = option.success if option.roll or option.way_out else None
    return not option.way_out, group, -(chance or Fraction(0)), -option.follows.mean_damage
