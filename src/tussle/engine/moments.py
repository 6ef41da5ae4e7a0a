"""A fight between two human inputs, and the way from one such moment to the next."""

from dataclasses import dataclass, field
from typing import Final

from tussle.engine.asking import SET_ASIDE, AskingTable, Control, NeedAnswerError, Slot
from tussle.engine.driver import push_action, run_step
from tussle.engine.edition import Tactic
from tussle.engine.events import Event
from tussle.engine.questions import Answer, Question
from tussle.engine.rolling import DiceStream, RollingTable
from tussle.engine.scripted import Script
from tussle.engine.state import State

NOT_PLAYING: Final = 0
WHOLE_FIGHT: Final = -1
# A step that stops for an answer is undone, so what it did to anyone is told only once it ends.
_CONSEQUENCES: Final = frozenset(
    [
        *("damage", "healed", "health", "temporary-hp", "condition", "condition-ends", "effect"),
        *("effect-ends", "ability-damage", "ability-drain", "negative-levels", "contracts"),
    ]
)


@dataclass
class Moment:
    """While there is a question, `state` is as it was before the step that asks it."""

    state: State
    counter: int = 0  # of the dice drawn from the seed
    events: tuple[Event, ...] = ()  # since the moment before
    question: Question | None = None
    slot: Slot | None = None
    answers: dict[Slot, Answer] = field(default_factory=dict)
    unfinished: tuple[Event, ...] = ()  # of the step that asks, so far
    playing: int = NOT_PLAYING  # the number of the turn that the tactic plays, or WHOLE_FIGHT
    dice: tuple[int, ...] = ()  # of a script, not yet used
    choices: dict[str, str] = field(default_factory=dict)

    def resumed(self) -> "Moment":
        """A copy to put the next input into."""
        return Moment(
            self.state.copy(),
            self.counter,
            answers=dict(self.answers),
            playing=self.playing,
            dice=self.dice,
            choices=self.choices,
        )


def advance(draft: Moment, seed: int, tactic: Tactic, controls: dict[str, Control]) -> Moment:
    """Run `draft`, which is used up, until a person must answer or act."""
    state = draft.state
    stream = DiceStream(seed, draft.counter)
    script = Script(list(draft.dice), draft.choices)
    table = AskingTable(RollingTable(state, stream, tactic, True), controls, draft.answers, script)
    may_ask = any(each.dice != "roll" or each.reactions == "ask" for each in controls.values())
    while state.pending or (not state.over and draft.playing in (WHOLE_FIGHT, state.turn_number)):
        if not state.pending:
            actor = state.get(state.turn.actor)
            push_action(state, actor, tactic.act(state, actor))
        before = state.copy() if may_ask else state
        told = len(table.events)
        table.begin_step()
        try:
            run_step(table, state)
        except NeedAnswerError:
            assert table.waiting is not None
            slot, question = table.waiting
            return Moment(
                before,
                stream.counter,
                tuple(table.events[:told]),
                question,
                slot,
                table.answers,
                tuple([e for e in table.events[told:] if e.type not in _CONSEQUENCES]),
                draft.playing,
                tuple(script.dice),
                script.choices,
            )
        table.end_step()
    ending = [table.events.pop()] if table.events and table.events[-1].type == "end" else []
    for unused in script.dice:
        table.note(SET_ASIDE, purpose="script", answer=unused)
    return Moment(state, stream.counter, (*table.events, *ending))
