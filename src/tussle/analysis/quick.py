"""Two creatures without a map or a fight: what one of them can do, and where that leads."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Final

from tussle.analysis.attempt import Attempt
from tussle.analysis.chances import NEVER, chance_of
from tussle.analysis.forecast import ActionForecast, Ending, TurnForecast
from tussle.analysis.standings import FREE, HOLDING, LADDER, is_better, standing_of
from tussle.analysis.tactics import tactic_for
from tussle.engine.action_tags import tagged
from tussle.engine.branching import Decider
from tussle.engine.driver import SETTLE, STEPS
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.questions import Question
from tussle.engine.scripted import Script, ScriptedTable
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.body.conditions import can_act, is_conscious
from tussle.rules.d20.body.weapons import SHIELD_SLUNG, lose
from tussle.rules.d20.harm.health import settle_health
from tussle.rules.d20.turns.legality import END_TURN, candidates, first_legal, refusal
from tussle.rules.d20.turns.preview import first_roll

_WAITING: Final = tagged("watches", "timing")
_KEEPS_A_HOLD: Final = ("maintain", "sustain", "pin")


class Move:
    """One legal action, in the state that it is taken from."""

    def __init__(self, state: State, foe: str, action: Action, bare_handed: bool = False) -> None:
        self.state = state
        self.actor = state.turn.actor
        self.foe = foe
        self.action = action
        self.bare_handed = bare_handed  # it has dropped its weapon and slung its shield for this
        self.rule: ActionRule = state.edition.actions[action.kind]
        marks = [action.name, *sorted(action.options), str(action.amount or "")]
        self.id = ":".join(filter(None, [action.kind, *marks, "bare-handed" * bare_handed]))

    @property
    def can_be_followed(self) -> bool:
        """Waiting and walking lead nowhere without a map."""
        walks = "moves" in self.rule.tags and not self.rule.goal
        return not walks and not self.rule.tags & _WAITING

    @cached_property
    def rolls(self) -> list[Question]:
        return first_roll(self.state, self.state.get(self.actor), self.action)

    @cached_property
    def attempt(self) -> Attempt:
        return Attempt(self.state, self.actor, self.action, Decider())

    @cached_property
    def forecast(self) -> ActionForecast:
        return ActionForecast(self.attempt, self.foe)

    @cached_property
    def success(self) -> tuple[Fraction, int]:
        """With the real hit points, as for the odds; and the size of its sample."""
        return chance_of(self.attempt)

    @cached_property
    def gains(self) -> dict[str, Fraction]:
        """The chance of each better standing."""
        now = standing_of(self.state, self.actor, self.foe)
        found: dict[str, Fraction] = {}
        for ending in self.forecast.endings if self.can_be_followed else []:
            if is_better(ending.standing, now):
                found[ending.standing] = found.get(ending.standing, NEVER) + ending.chance
        return found

    @property
    def is_one_attempt(self) -> bool:
        """From where the two stand."""
        runs_up = "moves" in self.rule.tags and "special-ability" not in self.rule.tags
        return bool(self.rule.goal) and self.action.kind != "full-attack" and not runs_up

    @property
    def is_meant_as_way_out(self) -> bool:
        return "escapes" in self.rule.tags or self.action.kind in ("escape", "cut-out")

    @property
    def is_way_out(self) -> bool:
        """Out of a hold, a pin or a gullet, however poor its chance."""
        if not is_better(FREE, standing_of(self.state, self.actor, self.foe)):
            return False
        return self.is_meant_as_way_out or any(
            not is_better(standing, HOLDING) for standing in self.gains
        )


@dataclass(frozen=True)
class Spot:
    """The actor's turn is under way in `state`, which is never changed."""

    state: State
    actor: str
    foe: str

    @property
    def standing(self) -> str:
        return standing_of(self.state, self.actor, self.foe)

    @property
    def is_over(self) -> bool:
        return self.state.over or self.standing not in LADDER

    @cached_property
    def menu(self) -> tuple[list[Move], list[tuple[Action, Refusal]]]:
        """What it can do, and what it cannot with the reason."""
        state, who = self.state, self.state.get(self.actor)
        moves: dict[str, Move] = {}
        refused = []
        for action in [] if self.is_over else candidates(state, who):
            if action.target not in ("", self.foe, self.actor) or _is_a_trigger(action):
                continue
            reason = refusal(state, who, action)
            if reason is not None:
                refused.append((action, reason))
                continue
            for move in [*self._bare_handed(action), Move(state, self.foe, action)]:
                move.id += ":self" * (action.target == self.actor)
                moves.setdefault(move.id, move)
        return list(moves.values()), refused

    def _bare_handed(self, action: Action) -> list[Move]:
        """Where it grapples better so. Dropping a weapon is free."""
        if action.kind != "grapple":
            return []
        state = self.state.copy()
        who = state.get(self.actor)
        for weapon in who.wielding:
            lose(state, who, weapon)
        who.set_counter(SHIELD_SLUNG, 1)
        bare, armed = (first_roll(s, s.get(self.actor), action)[:1] for s in (state, self.state))
        return [] if bare == armed else [Move(state, self.foe, action, True)]

    @cached_property
    def keeping_hold(self) -> "Spot":
        """Where a hold must be kept up each turn: after that has worked."""
        who = self.state.get(self.actor)
        upkeep = [Action(kind, self.foe) for kind in _KEEPS_A_HOLD]
        action = first_legal(self.state, who, upkeep) if is_better(self.standing, FREE) else None
        if action is not None:
            for ending in Move(self.state, self.foe, action).forecast.endings:
                if ending.succeeded and ending.standing == self.standing:
                    return Spot(ending.likeliest_state(), self.actor, self.foe)
        return self

    @cached_property
    def foes_turn(self) -> TurnForecast:
        state = self.keeping_hold.state
        return TurnForecast(state, self.actor, self.foe, tactic_for(state.edition.name))

    def after(self, ending: Ending) -> "Spot":
        """Each loses what it does on average, short of its last hit point."""
        state = ending.likeliest_state()
        for index, name in enumerate((self.actor, self.foe)):
            who = state.get(name)
            left = who.hp - round(ending.mean_loss(index))
            who.hp = max(min(1, who.hp), min(left, who.creature.hp))
        return self._settled(state)

    def with_hit_points(self, own: int, foes: int) -> "Spot":
        state = self.state.copy()
        for name, hp in ((self.actor, own), (self.foe, foes)):
            who = state.get(name)
            who.hp = hp
            settle_health(_without_dice(state), state, who)
        return self._settled(state)

    def _settled(self, state: State) -> "Spot":
        state.pending.clear()
        who = state.get(self.actor)
        if can_act(who) and is_conscious(state.get(self.foe)) and state.turn.actor == who.name:
            STEPS[SETTLE.name](_without_dice(state), state, SETTLE)
        return Spot(state, self.actor, self.foe)


def _without_dice(state: State) -> ScriptedTable:
    return ScriptedTable(state, Script([], {}))


def _is_a_trigger(action: Action) -> bool:
    """Readying is listed once, whatever it waits for; and the end of the turn is the foe's turn."""
    return (action.kind == "ready" and action.name != "other") or action.kind == END_TURN.kind
