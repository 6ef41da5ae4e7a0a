"""The race of a grapple: one side works towards a pin, the other to get free."""

from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any, Final

from tussle.analysis.chances import NEVER
from tussle.analysis.horizon import is_dormant, merge_effects
from tussle.analysis.matchup import Matchup, grabbing_limbs
from tussle.analysis.standings import FREE, HELD, PINNED
from tussle.analysis.walk import Observer, walk
from tussle.engine.active_effects import ActiveEffect
from tussle.engine.branching import BranchingTable, Decider, Rolled
from tussle.engine.combatant import Combatant
from tussle.engine.driver import SETTLE, STEPS, push_action
from tussle.engine.register import Choice, Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.dice import Dice
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.body.holdable import SWALLOWED
from tussle.rules.d20.body.modifiers import LOSSES
from tussle.rules.d20.harm.effects import LOSS_ROLL
from tussle.rules.d20.turns.legality import END_TURN, first_legal

MOST_ROUNDS: Final = 20

_TIRELESS: Final = 1_000_000  # hit points
_SAMPLES: Final = 1_000
_WRESTLES_WITH: Final = ["str", "dex"]


class _RaceTable(BranchingTable):
    """Nobody drops, so an effect takes from no score but those that a grapple depends on."""

    def damage(
        self, roll: Roll, who: Combatant, dice: Dice, bonus: Tally, target: Combatant | None
    ) -> int:
        if roll is LOSS_ROLL and bonus.label not in _WRESTLES_WITH:
            return 0
        return super().damage(roll, who, dice, bonus, target)


def _without_lost_blood(effects: tuple[ActiveEffect, ...]) -> tuple[ActiveEffect, ...]:
    kept = []
    for active in effects:
        effect = active.effect
        if LOSSES.isdisjoint(effect.tags):
            kept.append(active)
            continue
        lost = tuple([each for each in effect.modifiers if each.stat in _WRESTLES_WITH])
        if lost:
            kept.append(replace(active, effect=replace(effect, modifiers=lost)))
    return tuple(kept)


class _Defensive(Decider):
    """The defender takes its attacks of opportunity, and never a grab or a trip of its own."""

    def __init__(self, defender: str) -> None:
        self.defender = defender

    def choose(
        self, state: State, choice: Choice, who: Combatant, options: list[str], about: str
    ) -> str:
        declines = who.name == self.defender and choice.purpose in ("grab", "free-trip")
        return options[-1 if declines else 0]


class Race(Observer):
    """`rounds` has the defender's chance to be free, held and pinned at the end of each."""

    def __init__(
        self, matchup: Matchup, length: int, budget: int, way_out: Action | None = None
    ) -> None:
        pair = [matchup.actor, matchup.target]
        if matchup.given in (HELD, PINNED, SWALLOWED):
            pair.reverse()
        self.aggressor, self.defender = pair[0], pair[1]
        state = matchup.state.copy()
        creature = state.get(self.aggressor).creature
        self.limbs = [] if matchup.question == "grapple" else grabbing_limbs(creature)
        self.way_out = way_out or Action("escape", self.aggressor)
        self.length = length
        self.rolls: dict[Any, Rolled] = {}  # one of each kind that is made
        self.may_be_helpless = False  # in a hold, which counts as pinned
        self.rounds: list[dict[str, Fraction]] = []
        for combatant in state.combatants:
            immunities = combatant.creature.immunities | {"energy drain"}
            combatant.creature = replace(combatant.creature, hp=_TIRELESS, immunities=immunities)
        self._next_action(state)
        self.samples = walk(state, self, state.round, budget, _SAMPLES)

    def table(self, state: State, budget: int, random: Random | None) -> BranchingTable:
        return _RaceTable(state, _Defensive(self.defender), budget, random)

    def reset(self) -> None:
        self.rounds = [{FREE: NEVER, HELD: NEVER, PINNED: NEVER} for _ in range(self.length)]

    def after(self, table: BranchingTable, step: Step, tag: Any, weight: Fraction) -> Any:
        """The tag is the round in progress."""
        state = table.state
        for entry in table.trail:
            if isinstance(entry, Rolled):
                self.rolls.setdefault((entry.roll.purpose, entry.actor), entry)
        if not state.pending:
            STEPS[SETTLE.name](table, state, SETTLE)
        ended: int = self.length if state.over else state.round - 1
        for finished in self.rounds[tag - 1 : ended]:
            standing = self._standing(state)
            helpless = standing != FREE and is_helpless(state.get(self.defender))
            self.may_be_helpless = self.may_be_helpless or helpless
            finished[PINNED if helpless else standing] += weight
        if ended >= self.length:
            return None
        if not state.pending:
            self._next_action(state)
        return state.round

    def _standing(self, state: State) -> str:
        hold = state.hold_between(state.get(self.aggressor), state.get(self.defender))
        return FREE if hold is None else PINNED if hold.pinner == self.aggressor else HELD

    def _next_action(self, state: State) -> None:
        for combatant in state.combatants:
            combatant.hp, combatant.nonlethal, combatant.temporary_hp = _TIRELESS, 0, 0
            if combatant.effects:
                effects = _without_lost_blood(combatant.effects)
                combatant.effects = tuple([a for a in effects if not is_dormant(a, self.length)])
        merge_effects(state, self.length)
        actor = state.get(state.turn.actor)
        push_action(state, actor, first_legal(state, actor, self._wishes(state)) or END_TURN)

    def _wishes(self, state: State) -> list[Action]:
        standing, defender = self._standing(state), self.defender
        if state.turn.actor == defender:
            return [] if standing == FREE else [self.way_out]
        if standing != FREE:
            return [Action(kind, defender) for kind in ("pin", "maintain", "sustain")]
        return [Action("attack", defender, limb) for limb in self.limbs] or [
            Action("grapple", defender)
        ]
