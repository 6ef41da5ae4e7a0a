"""A fight that a program or a person plays, one input at a time."""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tussle.analysis.tactics import tactic_for
from tussle.api.actions import Option, combatant_named, make_action, option_for, well_formed
from tussle.api.answers import make_answer
from tussle.api.arguments import expect, expect_optional, several
from tussle.api.disguises import names_for, only_heard
from tussle.api.history import History, history_from_json
from tussle.api.players import known_name, own_action, refused_as_told_to
from tussle.api.scripts import checked_choices, in_script
from tussle.api.secrecy import Onlooker, Sighting
from tussle.api.status import Status, Statuses, status_of
from tussle.api.values import action_from
from tussle.engine.asking import DICE_CONTROLS, REACTION_CONTROLS, Control
from tussle.engine.combatant import Combatant
from tussle.engine.driver import push_action
from tussle.engine.edition import ALLOWED
from tussle.engine.events import Event
from tussle.engine.moments import WHOLE_FIGHT, Moment, advance
from tussle.engine.questions import Question
from tussle.engine.rolling import DiceStream, RollingTable
from tussle.engine.state import State
from tussle.engine.tally import Figure
from tussle.model.action import Action
from tussle.model.encounter import Cue, Encounter
from tussle.model.messages import IllegalActionError, InputError, unknown
from tussle.readers.toml_text import fold
from tussle.rules.d20.attack.armor_class import armor_class
from tussle.rules.d20.attack.targeting import weapon_of
from tussle.rules.d20.turns.legality import candidates, impossibility, legal_actions, refusal
from tussle.rules.d20.turns.preview import as_if_its_turn
from tussle.rules.d20.turns.setup import new_state
from tussle.rules.editions import edition_named
from tussle.text.creature_names import shown_names
from tussle.text.language import _, use_language
from tussle.text.narration import narrate, without_repeated_reminders
from tussle.text.prompts import action_text, full_question_text


class Fight:
    """Every method that moves the fight on is one step of undo, and returns its new events.

    A fight stands at a `question`, at the turn of `current`, or is `over`.
    """

    def __init__(
        self,
        encounter: Encounter,
        seed: int | None = None,
        *,
        ask: Iterable[str] | Mapping[str, Control] = (),
    ) -> None:
        """Open the fight and play its script. The creatures in `ask` are asked for their dice
        and their reactions; the others' are rolled from the seed and decided by their tactic."""
        expect("encounter", encounter, Encounter)
        expect_optional("seed", seed, int)
        state = new_state(edition_named(encounter.rules), encounter)
        if not isinstance(ask, Mapping):
            ask = dict.fromkeys(several("ask", ask, str), Control("ask", "ask"))
        controls = {
            name and combatant_named(state, name).name: control for name, control in ask.items()
        }
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        self._history = History(seed, [], -1, encounter.title, controls, encounter)
        opening = Moment(state, dice=encounter.opening_dice, choices=encounter.opening_choices)
        with in_script("opening"):
            checked_choices(opening.choices)
            self._advance(opening)
        for number, cue in enumerate(encounter.script, 1):
            with in_script(f"script[{number}]", cue):
                self._play_cue(cue)

    def __repr__(self) -> str:
        stands = f"over, winner={self.winner!r}" if self.over else f"current={self.current!r}"
        asks = f", question={self.question.purpose!r}" if self.question else ""
        return f"<Fight {self.rules}, seed={self.seed}, round={self.round}, {stands}{asks}>"

    @classmethod
    def from_json(cls, data: Any) -> "Fight":
        """From what `to_json` gave, or from the JSON text of that."""
        if isinstance(data, str | bytes):
            try:
                data = json.loads(data)
            except (ValueError, RecursionError):
                raise InputError("not-a-saved-fight") from None
        return cls._from_history(history_from_json(data))

    @classmethod
    def _from_history(cls, history: History) -> "Fight":
        fight = cls.__new__(cls)
        fight._history = history
        return fight

    def to_json(self) -> dict[str, Any]:
        """The whole fight, with what can be undone and redone."""
        return self._history.to_json()

    @property
    def _state(self) -> State:
        return self._history.now.state

    @property
    def seed(self) -> int:
        return self._history.seed

    @property
    def title(self) -> str:
        return self._history.title

    @property
    def rules(self) -> str:
        return self._state.edition.name

    @property
    def round(self) -> int:
        """0 until the first regular round."""
        return self._state.round

    @property
    def current(self) -> str | None:
        """Whose turn it is."""
        return None if self.over else self._state.turn.actor or None

    @property
    def question(self) -> Question | None:
        return self._history.now.question

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def winner(self) -> str | None:
        return self._state.winner or None

    @property
    def combatants(self) -> dict[str, Status]:
        """In the order of initiative, then those who have no place in it yet."""
        state = self._state
        names = dict.fromkeys((*state.order, *state.named))
        return Statuses({name: status_of(state, state.get(name)) for name in names})

    @property
    def events(self) -> list[Event]:
        """All so far, those of a half-answered action included."""
        history = self._history
        done = [
            event for moment in history.moments[: history.position + 1] for event in moment.events
        ]
        return [*done, *history.now.unfinished]

    def events_for(self, side: str, events: Event | Iterable[Event] | None = None) -> list[Event]:
        """What that side may know of the fight, or of some of its events."""
        told = self.events if events is None else several("events", events, Event)
        return self._onlooker(side).events(told)

    def combatants_for(self, side: str) -> dict[str, Sighting]:
        """Those on the field whom that side knows of, in the order of `combatants`."""
        return self._onlooker(side).sightings(self.combatants.values())

    def question_for(self, side: str) -> Question | None:
        """The question as that side may know it, or None where it is not that side's."""
        return self._onlooker(side).question(self.question)

    def options_for(self, side: str, actor: str | None = None) -> list[Option]:
        """The `options` of a member of that side, as the side may know them."""
        onlooker = self._onlooker(side)
        member = self._member(onlooker, actor)
        return list(filter(None, map(onlooker.option, self.options(member)))) if member else []

    def narrate(
        self,
        events: Event | Iterable[Event] | None = None,
        *,
        explain: bool = False,
        lang: str | None = None,
        side: str | None = None,
    ) -> str:
        """The fight, or some of its events, in words. With `side`, just what it may know."""
        with use_language(lang):
            told = self.events if events is None else several("events", events, Event)
            if side is not None:
                told = self.events_for(side, told)
            lines = narrate(without_repeated_reminders(told), self._names(side))
            return "\n".join(line.indented(explain) for line in lines if explain or not line.detail)

    def describe(
        self, what: Question | Action | Option, *, lang: str | None = None, side: str | None = None
    ) -> str:
        """A question as it is put to a player, or an action as a menu would list it.

        With `side`, just what it may know.
        """
        expect("what", what, Question, Action, Option)
        with use_language(lang):
            names = self._names(side)
            onlooker = None if side is None else self._onlooker(side)
            if isinstance(what, Question):
                asked = onlooker.question(what) if onlooker else what
                if asked is None:
                    return _("Waiting for the game master.")
                readied = self._readied() if what == self.question else None
                if readied and onlooker:
                    readied = onlooker.action(readied)
                return full_question_text(asked, names, readied)
            action = what.action if isinstance(what, Option) else what
            return action_text(onlooker.action(action) if onlooker else action, names)

    def legal_actions(self, actor: str | None = None, *, side: str | None = None) -> list[Action]:
        """Moves are listed towards each foe; any square may be given as `to`.

        With `side`, those of its own member that name no unnoticed creature.
        """
        if side is not None:
            onlooker = self._onlooker(side)
            member = self._member(onlooker, actor)
            actions = self.legal_actions(member) if member else []
            return [each for each in actions if onlooker.action(each) == each]
        if self.question or not (actor or self.current):
            return []
        return legal_actions(self._state, self._actor(actor))

    def options(self, actor: str | None = None) -> list[Option]:
        """What it can do, with the cost and the roll, and what it cannot, with the rule.

        Out of its turn: what it could do if its turn began now.
        """
        if self.question or self.over:
            return []
        state, who = self._state, self._actor(actor)
        if who.name != state.turn.actor:
            state = as_if_its_turn(state, who.name)
            who = state.get(who.name)
        return [option_for(state, who, action) for action in candidates(state, who)]

    def armor_class(self, defender: str, attacker: str, weapon: str = "") -> Figure:
        """Against that attacker's first attack at hand, or the one named."""
        state = self._state
        striker = combatant_named(state, attacker)
        attack = weapon_of(striker, Action("attack", name=weapon))
        if attack is None:
            raise InputError("no-such-weapon", actor=striker.name, weapon=weapon)
        target = combatant_named(state, defender)
        return armor_class(state, target, striker, attack, frozenset(), True).figure()

    def act(
        self,
        action: Action | Option | str,
        target: str | Status | None = None,
        *,
        actor: str | None = None,
        allow: bool = False,
        dice: int | Iterable[int] = (),
        choices: Mapping[str, str] | None = None,
        side: str | None = None,
        **fields: Any,
    ) -> list[Event]:
        """Take an action, or make a ruling: `act("attack", target="Orc", name="longsword")`.

        `allow` waives the rule that forbids it. `dice` and `choices` answer what it asks.
        With `side` it is that side's input, and the events and errors are those it may know.
        """
        expect("action", action, str, Action, Option)
        if not isinstance(action, str) and (fields or target):
            raise InputError("action-has-fields")
        if side is not None:
            if allow or several("dice", dice, int) or choices:
                raise IllegalActionError("for-the-game-master", rule="core.actions")
            if isinstance(action, str):
                action = make_action(fold(action), target=target, **fields)
            return self._act_for(side, actor, action)
        state, who = self._state, self._actor(actor)
        if isinstance(action, str):
            action = action_from(state, fold(action), {"target": target, **fields})
        action = well_formed(state, action.action if isinstance(action, Option) else action)
        if self.question and not state.edition.actions[action.kind].ruling:
            raise IllegalActionError("question-pending", rule="core.actions")
        if allow and refusal(state, who, action) is not None:
            action = replace(action, options=action.options | {ALLOWED})
        refused = refusal(state, who, action)
        if refused is not None:
            raise refused.error()
        draft = self._history.now.resumed()
        draft.dice = (*several("dice", dice, int), *draft.dice)
        draft.choices = {**draft.choices, **checked_choices(choices)}
        push_action(draft.state, draft.state.get(who.name), action)
        return self._advance(draft)

    def answer(
        self,
        reply: int | str | Sequence[int] | None = None,
        *,
        total: int | None = None,
        modifier: int = 0,
        side: str | None = None,
    ) -> list[Event]:
        """Answer with the die (or each die), with an option or "hit" or "miss", or with the
        `total`. With none of these the dice are rolled, or the tactic decides.

        With `side` the question must be that side's, as for `act`.
        """
        if side is not None:
            onlooker = self._onlooker(side)
            if onlooker.question(self.question) is None:
                raise IllegalActionError("no-question", rule="core.actions")
            with refused_as_told_to(onlooker):
                return self.events_for(side, self.answer(reply, total=total, modifier=modifier))
        now = self._history.now
        if now.question is None or now.slot is None:
            raise IllegalActionError("no-question", rule="core.actions")
        draft = now.resumed()
        if reply is None and total is None:
            stream = DiceStream(self.seed, draft.counter)
            table = RollingTable(draft.state, stream, tactic_for(self.rules), True)
            draft.answers[now.slot] = replace(table.answer(now.question), modifier=modifier)
            draft.counter = stream.counter
        else:
            draft.answers[now.slot] = make_answer(now.question, reply, total, modifier)
        return self._advance(draft)

    def play_turn(self) -> list[Event]:
        """Let the tactic play the rest of the turn in hand."""
        return self._play(self._state.turn_number)

    def play(self) -> list[Event]:
        """Let the tactics play to the end, stopping only for questions."""
        return self._play(WHOLE_FIGHT)

    def undo(self) -> bool:
        """Take back one input. False where there is none."""
        return self._go_to(self._history.position - 1)

    def redo(self) -> bool:
        return self._go_to(self._history.position + 1)

    def control(self, name: str, *, dice: str | None = None, reactions: str | None = None) -> None:
        """Set a creature's dice to "roll", "ask" or "ask-unless-secret", and its reactions to
        "tactic", "always", "never" or "ask". The empty name is the game master's."""
        name = name and combatant_named(self._state, name).name
        was = self._history.controls.get(name) or Control()
        control = Control(dice or was.dice, reactions or was.reactions)
        for value, valid in ((control.dice, DICE_CONTROLS), (control.reactions, REACTION_CONTROLS)):
            if value not in valid:
                raise unknown("value", str(value), valid)
        self._history.controls[name] = control

    def _actor(self, name: str | None) -> Combatant:
        state = self._state
        return combatant_named(state, name or state.turn.actor or state.combatants[0].name)

    def _member(self, onlooker: Onlooker, name: str | None) -> str | None:
        """The one named, or whose turn it is, if that is one of the side's own."""
        expect_optional("actor", name, str, Status)
        name = name.name if isinstance(name, Status) else name
        found = known_name(onlooker, name) if name else self.current
        return found if found in onlooker.own else None

    def _act_for(self, side: str, actor: str | None, action: Action | Option) -> list[Event]:
        state, onlooker = self._state, self._onlooker(side)
        member = self._member(onlooker, actor)
        if member is None:
            code = "fight-over" if self.over else "not-yours" if actor else "not-your-turn"
            raise IllegalActionError(code, rule="core.actions")
        own = own_action(state, onlooker, action.action if isinstance(action, Option) else action)
        with refused_as_told_to(onlooker):
            return self.events_for(side, self.act(own, actor=member))

    def _onlooker(self, side: str) -> Onlooker:
        """The side may be given in any letter case."""
        expect("side", side, str)
        sides = list(dict.fromkeys(each.side for each in self._state.combatants))
        alike = [each for each in sides if each.casefold() == side.casefold()]
        if not alike:
            raise unknown("side", side, sides)
        side = side if side in alike else alike[0]
        heard = only_heard(self._state, self.events, side)
        return Onlooker(self._state, self.question, side, heard)

    def _names(self, side: str | None) -> dict[str, str]:
        if side is None:
            return shown_names(self._state)
        return names_for(self._state, self._onlooker(side).side)

    def _readied(self) -> Action | None:
        """The readied action that the open question asks about."""
        asks = self.question is not None and self.question.purpose == "readied"
        return self._state.pending[-1].action if asks else None

    def _go_to(self, position: int) -> bool:
        if not 0 <= position < len(self._history.moments):
            return False
        self._history.position = position
        return True

    def _play(self, playing: int) -> list[Event]:
        if self.question:
            raise IllegalActionError("question-pending", rule="core.actions")
        if self.over:
            return []
        draft = self._history.now.resumed()
        draft.playing = playing
        return self._advance(draft)

    def _advance(self, draft: Moment) -> list[Event]:
        history = self._history
        moment = advance(
            draft, history.seed, tactic_for(draft.state.edition.name), history.controls
        )
        history.add(moment)
        return list(moment.events)

    def _play_cue(self, cue: Cue) -> None:
        """A cue for another creature first ends the turns before its own, unless it needs none."""
        action = well_formed(self._state, cue.action)
        for _attempt in range(2 * len(self._state.combatants) if cue.actor else 0):
            refused = impossibility(self._state, self._actor(cue.actor), action)
            if self.question or refused is None or refused.code != "not-its-turn":
                break
            self.act("end-turn")
        self.act(action, actor=cue.actor or None, dice=cue.dice, choices=cue.choices)
