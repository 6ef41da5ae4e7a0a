"""One action about to be taken: where it ends, what counts as success, and who decides."""

from random import Random

from tussle.analysis.horizon import OneTurnTable
from tussle.engine.asking import Control
from tussle.engine.branching import BranchingTable, Decider, Noted
from tussle.engine.combatant import Combatant
from tussle.engine.driver import push_action
from tussle.engine.edition import Tactic
from tussle.engine.register import Choice
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.messages import unknown


class Attempt:
    """`state` is a copy of the fight, with the action, which is legal, waiting to run."""

    def __init__(self, state: State, actor: str, action: Action, decider: Decider) -> None:
        self.state = state.copy()
        self.state.pending.clear()
        push_action(self.state, self.state.get(actor), action)
        self.actor = actor
        self.action = action
        self.decider = decider
        self.goal = state.edition.actions[action.kind].goal

    def table(self, budget: int, random: Random | None = None) -> BranchingTable:
        # An action without a goal may end the turn, and then durations run.
        if self.goal:
            return OneTurnTable(self.state, self.decider, budget, random)
        return BranchingTable(self.state, self.decider, budget, random)

    def success(self, table: BranchingTable) -> int | None:
        """Where the branch just run reached the goal: after how many of its forks."""
        for entry in table.trail:
            by_actor = entry.actor == self.actor
            if by_actor and isinstance(entry, Noted) and entry.note.type == self.goal:
                return entry.forks
        return None

    def is_over(self, state: State) -> bool:
        return not state.pending or state.turn_number != self.state.turn_number


class GrabAttempt(Attempt):
    """An attack that succeeds only if it ends in a hold, by a grab or by attaching."""

    def success(self, table: BranchingTable) -> int | None:
        for hold in table.state.holds:
            if hold.holder == self.actor and hold.since == self.state.turn_number:
                return len(table.forks)
        return None


class TableDecider(Decider):
    """As at the game table: given choices, then standing orders on reactions, then the tactic."""

    def __init__(
        self, tactic: Tactic, controls: dict[str, Control], choices: dict[str, str]
    ) -> None:
        self.tactic = tactic
        self.controls = controls
        self.choices = choices

    def choose(
        self, state: State, choice: Choice, who: Combatant, options: list[str], about: str
    ) -> str:
        purpose = choice.purpose
        given = self.choices.get(f"{who.name}: {purpose}") or self.choices.get(purpose)
        if given:
            if given not in options:
                raise unknown("value", given, options, place=purpose)
            return given
        control = self.controls.get(who.name)
        if choice.reaction and control is not None and control.reactions in ("always", "never"):
            return options[0 if control.reactions == "always" else -1]
        if control is not None and control.reactions == "ask" and "yes" in options:
            # A person will decide, and may well resist where the tactic would give way.
            actor = state.turn.actor
            if about == actor and state.get(actor).side != who.side:
                return "yes"
        return self.tactic.decide(state, purpose, who, options, about)
