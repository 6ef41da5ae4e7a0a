"""The solved duel, against arithmetic, against brute force and against real fights."""

import json
from dataclasses import replace

import pytest
from staging import creature, weapon

import tussle
from tussle.analysis.batch import Watch, play
from tussle.analysis.duel.menu import Menu, is_covered
from tussle.analysis.duel.solving import BOTH, NEITHER, Duel, SolvedPlay, openings
from tussle.analysis.tactics import tactic_for
from tussle.api.encounters import read_encounter
from tussle.engine.branching import BranchingTable, Decider
from tussle.engine.driver import SETTLE, push_action
from tussle.engine.rolling import DiceStream
from tussle.model.encounter import Encounter, Entry
from tussle.model.messages import InputError


def tiny(name, rules, hp, damage, **figures):
    return creature(name, rules, [weapon("bite", 4, damage, "natural")], hp=hp, **figures)


def starts_of(first, second):
    entries = (
        Entry(first, first.name, "a", aware=True),
        Entry(second, second.name, "b", aware=True),
    )
    return openings(Encounter(first.rules, entries, grid=False))


class Asking(Decider):
    """Follows `answers`, and keeps the first question beyond them."""

    def __init__(self, menu, answers):
        self.menu, self.answers, self.asked = menu, list(answers), None

    def choose(self, state, choice, who, options, about):
        if self.answers:
            return self.answers.pop(0)
        default = tactic_for(state.edition.name).decide(state, choice.purpose, who, options, about)
        offered = list(dict.fromkeys([default, *self.menu.options(state, who, options)]))
        self.asked = self.asked or (who.side, offered)
        return default


class BruteForce:
    """Every state with its real hit points, and every face of every die. Values are a's lead.

    It shares the rules and the menu with the solver, and none of its bands, grids or positions.
    """

    def __init__(self, start):
        self.menu, self.tactic = Menu(start, frozenset()), tactic_for(start.edition.name)
        self.ways, self.open = {}, []
        self.start = self.key(start.copy())
        while self.open:
            key, state = self.open.pop()
            self.ways[key] = self.expand(state)

    def key(self, state):
        now = state.turn_number
        for hold in state.holds:
            since, pinned = (9 + (each >= now) for each in (hold.since, hold.pinned_since))
            state.change_hold(hold, since=since, pinned_since=pinned if hold.pinner else 0)
        state.turn_number, state.round = 10, min(state.round, 2)
        key = state.winner if state.over else state.key()
        if key not in self.ways:
            self.ways[key] = None
            self.open.append((key, state))
        return key

    def expand(self, state):
        if state.over:
            return {"a": 1.0, "b": -1.0, "": 0.0}[state.winner]
        if state.pending:
            return self.rolled(state, [])
        actor, ways = state.get(state.turn.actor), []
        default = self.tactic.act(state, actor)
        for action in self.menu.actions(state, actor) + [default][is_covered(actor, default) :]:
            taken = state.copy()
            taken.push(SETTLE)
            push_action(taken, taken.get(actor.name), action)
            ways.append(("state", self.key(taken)))
        return (actor.side, ways)

    def rolled(self, state, answers):
        outcomes, path = [], []
        while path is not None:
            asking = Asking(self.menu, answers)
            table = BranchingTable(state, asking, 10**9)
            table.run(state, path)
            if asking.asked:
                assert not table.forks or not path, "a question is asked before its step's dice"
                side, options = asking.asked
                return (side, [self.rolled(state, [*answers, each]) for each in options])
            outcomes.append((table.weight / table.out_of, self.key(table.state)))
            path = table.next_path()
        return ("dice", outcomes)

    def lead(self):
        values = dict.fromkeys(self.ways, 0.0)

        def worth(way):
            if isinstance(way, float):
                return way
            kind, rest = way
            if kind == "state":
                return values[rest]
            if kind == "dice":
                return sum(chance * values[key] for chance, key in rest)
            return (max if kind == "a" else min)(map(worth, rest))

        change = 1.0
        while change > 1e-7:
            change = 0.0
            for key in reversed(self.ways):
                new = worth(self.ways[key])
                change, values[key] = max(change, abs(new - values[key])), new
        return values[self.start]


@pytest.mark.extends_the_source
@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_a_tiny_duel_equals_its_brute_force_solution(rules):
    start = starts_of(tiny("Ann", rules, 2, "1d2"), tiny("Bob", rules, 2, "1d3"))[0][1]
    first, second = Duel(start).chances([(1.0, start)], BOTH)
    assert first - second == pytest.approx(BruteForce(start).lead(), abs=1e-4)


def test_one_blow_each_is_a_geometric_series():
    # Each hits on 11 or more, and any hit kills: the first to strike wins 1/2 / (1 - 1/4).
    ann, bob = (tiny(name, "3.5", 1, "30", flat_footed=15) for name in ("Ann", "Bob"))
    starts = starts_of(ann, bob)
    duel = Duel(starts[0][1])
    assert duel.chances([(1.0, starts[0][1])], NEITHER) == pytest.approx((2 / 3, 1 / 3), abs=1e-4)
    assert duel.chances(starts, NEITHER) == pytest.approx((1 / 2, 1 / 2), abs=1e-4)


@pytest.mark.parametrize(
    ("rules", "first", "second", "free"),
    [
        ("3.5", "novice fighter", "constrictor snake", BOTH),
        ("pf1", "novice fighter", "constrictor snake", BOTH),
        ("3.5", "monk", "crocodile", NEITHER),
        ("pf1", "fighter", "lion", NEITHER),
        ("4e", "wrestler", "orc", NEITHER),
    ],
)
def test_real_fights_end_as_the_solution_says(rules, first, second, free):
    starts = openings(replace(read_encounter(first, second, rules=rules), grid=False))
    start, duel, fights = starts[0][1], Duel(starts[0][1]), 400
    solved = duel.chances([(1.0, start)], free)[0]
    tactic = SolvedPlay(duel) if free == BOTH else tactic_for(rules)
    ends = [play(start, DiceStream(seed), Watch(tactic)) for seed in range(fights)]
    won = sum(end.winner == start.combatants[0].side for end in ends) / fights
    assert won == pytest.approx(solved, abs=3 * (solved * (1 - solved) / fights) ** 0.5)


def test_the_command_gives_both_chances_and_the_menu(cli):
    status, out, _ = cli("solve", "orc", "goblin", "--json")
    solution = json.loads(out)
    assert status == 0 and solution["exact"] and "attack" in solution["menu"]
    swapped = json.loads(cli("solve", "goblin", "orc", "--json")[1])
    assert swapped["tactics"][::-1] == pytest.approx(solution["tactics"], abs=1e-4)


@pytest.mark.parametrize(
    ("monster", "cause"), [("troll", "regeneration"), ("wyvern", "ability damage")]
)
def test_what_it_cannot_carry_is_named_and_sampled(monster, cause):
    solution = tussle.solve(monster, "fighter", samples=8)
    assert not solution.exact and solution.samples == 8 and cause in solution.why_sampled


def test_what_runs_out_by_the_round_is_never_called_exact():
    assert not tussle.solve("hell hound", "fighter", samples=8).exact
    assert not tussle.solve("novice rogue", "goblin", also=["feint"], samples=8).exact


def test_a_stance_is_told_with_the_blow_that_follows_it():
    chart = tussle.solve("novice fighter", "goblin", rules="pf1", also=["power-attack"]).chart
    assert any(text.startswith("Power") and "→" in text for _, text, _ in chart.unhurt)


def test_past_its_budget_it_samples():
    solution = tussle.solve("orc", "goblin", budget=5, samples=8)
    assert not solution.exact and "budget" in solution.why_sampled


def test_a_solution_plays_its_own_duel_and_no_other():
    solution = tussle.solve("orc", "goblin")

    def fight_of(*names):
        return tussle.Fight(replace(read_encounter(*names), grid=False), 1)

    fight = fight_of("orc", "goblin")
    while not fight.over:
        fight.act(solution.best_action(fight))
    assert fight.winner
    with pytest.raises(InputError, match="Goblin"):
        solution.best_action(fight_of("orc", "kobold"))
