"""Where an action, or the foe's next turn, leaves two creatures.

Nobody drops from damage on the way, so paths that differ in damage alone are merged, and the damage
is summed beside them. That keeps a whole turn quick, and its chances exact.
"""

from fractions import Fraction
from random import Random
from typing import Any, Final

from tussle.analysis.aftermath import CONDITION, Toll, is_side_effect, taken_hold
from tussle.analysis.attempt import Attempt
from tussle.analysis.chances import NEVER
from tussle.analysis.horizon import OneTurnTable, merge_effects
from tussle.analysis.outcomes import Stage, count_rolls
from tussle.analysis.standings import standing_of
from tussle.analysis.walk import Observer, walk
from tussle.engine.branching import BranchingTable, Decider, Rolled
from tussle.engine.combatant import Combatant
from tussle.engine.driver import SETTLE, STEPS, push_action
from tussle.engine.edition import Tactic
from tussle.engine.register import Choice
from tussle.engine.scripted import Script, ScriptedTable
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.model.action import Action
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.holdable import SWALLOWED
from tussle.rules.d20.body.special_holds import is_enfolded
from tussle.rules.d20.harm.health import settle_health
from tussle.rules.d20.turns.legality import END_TURN

# The kinds of change, besides an ability that takes hold and a condition that is gained.
RECOVERS: Final = "recovers"
DRAWS: Final = "draws"
LOSES: Final = "loses"
GRIP: Final = "grip"
CUT: Final = "cut"

BUDGET: Final = 20_000  # branches of a step
_SAMPLES: Final = 500
_CUSHION: Final = 1_000_000  # temporary hit points


class Share:
    """Some of the paths: their chance, and that of each loss of hit points by each of the two."""

    def __init__(self) -> None:
        self.mass = 0.0
        self.losses: list[dict[int, float]] = [{}, {}]

    def add(self, earlier: "Share", mass: float, lost: list[int]) -> None:
        self.mass += mass
        scale = mass / earlier.mass
        for index in range(2):
            sums, more = self.losses[index], lost[index]
            for amount, chance in earlier.losses[index].items():
                sums[amount + more] = sums.get(amount + more, 0.0) + chance * scale

    def mean_loss(self, index: int) -> float:
        return (
            sum([amount * chance for amount, chance in self.losses[index].items()], 0.0) / self.mass
        )


class _Path(Share):
    """Those that have come to one state."""

    def __init__(
        self, succeeded: bool, hurt: bool, suffered: frozenset[Toll], hp: list[int]
    ) -> None:
        super().__init__()
        self.succeeded = succeeded
        self.hurt = hurt
        self.suffered = suffered
        self.hp = hp  # the effective hit points in that state
        self.key: Any = None


class Ending(Share):
    """Those that end alike. `hurt` is whether the actor took damage."""

    def __init__(self, succeeded: bool, standing: str, hurt: bool, changes: list[Toll]) -> None:
        super().__init__()
        self.succeeded = succeeded
        self.standing = standing
        self.hurt = hurt
        self.changes = changes
        self.chance = NEVER
        self._masses: dict[Any, float] = {}
        self._states: dict[Any, State] = {}

    def reach(self, state: State, weight: Fraction) -> None:
        self.chance += weight
        key = state.key()
        self._states.setdefault(key, state)
        self._masses[key] = self._masses.get(key, 0.0) + float(weight)

    def likeliest_state(self) -> State:
        """With the hit points that the two began with."""
        most = max(self._masses.values())
        key = next(key for key, mass in self._masses.items() if mass == most)
        return self._states[key].copy()


class Forecast(Observer):
    """Of the steps that wait in `start`. Index 0 is the actor, and 1 the foe."""

    def __init__(self, start: State, actor: str, foe: str, decider: Decider) -> None:
        self.start = start
        self.pair = [actor, foe]
        self.decider = decider
        self.stages: dict[Any, Stage] = {}
        self.deciding: list[Rolled] = []  # one of each roll on which the result depends
        self.endings: list[Ending] = []  # the likeliest first
        self.samples = 0
        self._ends: dict[Any, Ending] = {}
        self._open: dict[Any, _Path] = {}
        self._told: set[Any] = set()

    def run(self) -> None:
        state = self.start.copy()
        self._set_hit_points(state, _CUSHION)
        first = _Path(False, False, frozenset(), self._hit_points(state))
        first.mass, first.losses = 1.0, [{0: 1.0}, {0: 1.0}]
        self.samples = walk(state, self, first, BUDGET, _SAMPLES)
        self.endings = sorted(self._ends.values(), key=_unlikeliness)

    def succeeds(self, table: BranchingTable) -> bool:
        return False

    def goes_on(self, table: BranchingTable, weight: Fraction) -> bool:
        """After a step. It may push the next."""
        raise NotImplementedError

    def mean_loss(self, index: int) -> float:
        return sum([ending.mass * ending.mean_loss(index) for ending in self.endings], 0.0)

    def drops(self, index: int) -> float:
        """The chance that it loses more hit points than it can stand."""
        chances: dict[int, float] = {}
        for ending in self.endings:
            for amount, chance in ending.losses[index].items():
                chances[amount] = chances.get(amount, 0.0) + chance
        least = _least_to_drop(self.start, self.pair[index], max(chances))
        return min(
            1.0, round(sum([p for amount, p in chances.items() if amount >= least], 0.0), 12)
        )

    def table(self, state: State, budget: int, random: Random | None) -> BranchingTable:
        return OneTurnTable(state, self.decider, budget, random)

    def reset(self) -> None:
        self.stages = {}
        self._ends = {}
        self._open = {}

    def after(self, table: BranchingTable, step: Step, tag: Any, weight: Fraction) -> Any:
        path: _Path = tag
        state = table.state
        if path.key is not None:  # whatever comes to its state later has to be followed anew
            del self._open[path.key]
            path.key = None
        count_rolls(self.stages, table, step, weight)
        if not path.succeeded and not is_side_effect(step):
            self._note_deciding(table)
        now = self._hit_points(state)
        lost = [path.hp[0] - now[0], path.hp[1] - now[1]]
        succeeded, hurt = path.succeeded or self.succeeds(table), path.hurt or lost[0] > 0
        suffered = path.suffered.union(taken_hold(table))
        share: Share
        following: _Path | None = None
        if self.goes_on(table, weight):
            share = following = self._path_to(table, succeeded, hurt, suffered)
        else:
            share = self._ending_at(state, succeeded, hurt, suffered, weight)
        share.add(path, float(weight), lost)
        return following

    def _note_deciding(self, table: BranchingTable) -> None:
        for entry in table.trail:
            if isinstance(entry, Rolled) and entry.bonus is not None:
                key = (entry.roll.purpose, entry.actor, entry.bonus.label, entry.against_label)
                if key not in self._told:
                    self._told.add(key)
                    self.deciding.append(entry)

    def _path_to(
        self, table: BranchingTable, succeeded: bool, hurt: bool, suffered: frozenset[Toll]
    ) -> _Path:
        state = table.state
        if not any(pending.hp_before for pending in state.pending):
            self._set_hit_points(state, _CUSHION)
        merge_effects(state, state.round + 1)
        path = _Path(succeeded, hurt, suffered, self._hit_points(state))
        if table.random is not None:
            return path
        path.key = (state.key(), succeeded, hurt, suffered)
        return self._open.setdefault(path.key, path)

    def _ending_at(
        self, state: State, succeeded: bool, hurt: bool, suffered: frozenset[Toll], weight: Fraction
    ) -> Ending:
        self._set_hit_points(state, 0)
        standing = standing_of(state, self.pair[0], self.pair[1])
        changes = sorted([*suffered, *_changes(self.start, state, self.pair)])
        key = (succeeded, standing, hurt, tuple(changes))
        ending = self._ends.get(key)
        if ending is None:
            ending = self._ends[key] = Ending(succeeded, standing, hurt, changes)
        ending.reach(state, weight)
        return ending

    def _hit_points(self, state: State) -> list[int]:
        return [state.get(name).effective_hp() for name in self.pair]

    def _set_hit_points(self, state: State, cushion: int) -> None:
        for name in self.pair:
            was, who = self.start.get(name), state.get(name)
            who.hp, who.nonlethal = was.hp, was.nonlethal
            who.temporary_hp = was.temporary_hp + cushion


class ActionForecast(Forecast):
    def __init__(self, attempt: Attempt, foe: str) -> None:
        super().__init__(attempt.state, attempt.actor, foe, attempt.decider)
        self.attempt = attempt
        self.run()

    def succeeds(self, table: BranchingTable) -> bool:
        return self.attempt.success(table) is not None

    def goes_on(self, table: BranchingTable, weight: Fraction) -> bool:
        return not self.attempt.is_over(table.state)


class _Resisting(Decider):
    """The actor takes each attack of opportunity and never gives way; the rest go by tactic."""

    def __init__(self, actor: str, tactic: Tactic) -> None:
        self.actor = actor
        self.tactic = tactic

    def choose(
        self, state: State, choice: Choice, who: Combatant, options: list[str], about: str
    ) -> str:
        if who.name == self.actor:
            return options[0]
        return self.tactic.decide(state, choice.purpose, who, options, about)


class TurnForecast(Forecast):
    """From the end of the actor's turn to the start of its next. The foe plays its tactic."""

    def __init__(self, state: State, actor: str, foe: str, tactic: Tactic) -> None:
        start = state.copy()
        push_action(start, start.get(actor), END_TURN)
        super().__init__(start, actor, foe, _Resisting(actor, tactic))
        self.tactic = tactic
        self.plan: dict[Action, Fraction] = {}  # how many times the foe takes each, on average
        self.run()

    def reset(self) -> None:
        super().reset()
        self.plan = {}

    def goes_on(self, table: BranchingTable, weight: Fraction) -> bool:
        state = table.state
        if state.round > self.start.round + 1:
            return False
        if state.pending:
            return True
        if state.turn.actor == self.pair[0] and state.turn_number > self.start.turn_number:
            return False
        STEPS[SETTLE.name](table, state, SETTLE)
        if not state.pending and not state.over:
            self._set_hit_points(state, 0)  # the tactic goes by the real ones
            who = state.get(state.turn.actor)
            action = self.tactic.act(state, who)
            push_action(state, who, action)
            if who.name == self.pair[1] and action.kind != END_TURN.kind:
                self.plan[action] = self.plan.get(action, NEVER) + weight
        return not state.over


def _unlikeliness(ending: Ending) -> Fraction:
    return -ending.chance


def _least_to_drop(state: State, name: str, most: int) -> int:
    """The least damage, or one more than `most` where that is not enough."""
    for damage in range(max(1, state.get(name).effective_hp()), most + 1):
        scratch = state.copy()
        who = scratch.get(name)
        who.hp -= damage - who.temporary_hp
        who.temporary_hp = 0
        settle_health(ScriptedTable(scratch, Script([], {})), scratch, who)
        if not is_conscious(who):
            return damage
    return most + 1


def _grip(state: State, holder: Combatant, victim: Combatant) -> str:
    """What sets the hold apart from an ordinary one."""
    hold = state.hold_between(holder, victim)
    if hold is None or hold.holder != holder.name:
        return ""
    if is_enfolded(state, holder, victim):
        return hold.limb
    return "" if hold.kind in ("grapple", SWALLOWED) else hold.kind


def _changes(start: State, end: State, pair: list[str]) -> list[Toll]:
    found: list[Toll] = []
    for index in range(2):
        name, other = pair[index], pair[1 - index]
        was, who = start.get(name), end.get(name)
        found += [(name, CONDITION, each) for each in who.conditions - was.conditions]
        found += [(name, RECOVERS, each) for each in was.conditions - who.conditions]
        found += [(name, DRAWS, each) for each in who.wielding if each not in was.wielding]
        found += [(name, LOSES, each) for each in was.wielding if each not in who.wielding]
        grip = _grip(end, end.get(other), who)
        if grip and grip != _grip(start, start.get(other), was):
            found.append((name, GRIP, grip))
    for hold in end.holds:
        if hold.damage_inside and all(hold.damage_inside != h.damage_inside for h in start.holds):
            found.append((hold.victim, CUT, str(hold.damage_inside)))
    return found
