"""What a combatant may do, as buttons; and the question that the table is waiting on."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from tussle.api.actions import Option, action_to_json, combatant_named, option_for
from tussle.api.answers import outcomes_of
from tussle.api.fight import Fight
from tussle.api.tracker import also_asked_initiative, ways_to_move
from tussle.engine.combatant import Combatant
from tussle.engine.questions import CHOICE, PICK, Question
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.attack.targeting import STATED
from tussle.rules.d20.turns.legality import candidates, legal_actions
from tussle.rules.d20.turns.preview import as_if_its_turn
from tussle.text import arithmetic
from tussle.text.creature_names import shown_names
from tussle.text.language import N_
from tussle.text.phrasebook import fill, section
from tussle.text.prompts import action_text, option_text, question_text, rolls_text
from tussle.web.errors import refusal_of
from tussle.web.schemas.common import Term
from tussle.web.schemas.steps import Narrowing
from tussle.web.schemas.views import Options, OptionView, QuestionView
from tussle.web.views.terms import term_of, terms_of

_OUTCOMES: Final = {
    "success": N_("success"),
    "failure": N_("failure"),
    "threat": N_("a hit, and a threat of a critical"),
}


def option_id(action: Action) -> str:
    return json.dumps(action_to_json(action), ensure_ascii=False, separators=(",", ":"))


def narrowed_options(fight: Fight, narrowing: Narrowing) -> dict[str, Option]:
    """By the id that each has without the toggles. Out of turn: as if the turn began now."""
    state, name = fight._state, fight._actor(narrowing.actor).name
    if fight.question or fight.over:
        return {}
    if name != state.turn.actor:
        state = as_if_its_turn(state, name)
    target = narrowing.target and combatant_named(state, narrowing.target).name
    threats = tuple(combatant_named(state, each).name for each in narrowing.threats)

    def toggled(action: Action) -> Action:
        accepted = set(state.edition.actions[action.kind].accepts) & set(narrowing.options)
        return replace(action, options=action.options | accepted, threats=action.threats or threats)

    return {
        option_id(action): option_for(state, state.get(name), toggled(action))
        for action in candidates(state, state.get(name))
        if not target or action.target in ("", target)
    }


def options_view(fight: Fight, narrowing: Narrowing) -> Options:
    state, names = fight._state, shown_names(fight._state)
    rules = [rule for rule in state.edition.actions.values() if not rule.ruling]
    actor = fight._actor(narrowing.actor)
    moves = ways_to_move(state, actor) if state.grid and not fight.question else []
    idle = _idle_toggles(state, actor)
    toggles = {rule.kind: terms_of(o for o in rule.accepts if o not in idle) for rule in rules}
    return Options(
        actor=actor.name,
        options=[
            _option_view(state, actor, key, option, names)
            for key, option in narrowed_options(fight, narrowing).items()
        ],
        toggles={kind: terms for kind, terms in toggles.items() if terms},
        moves=[Term(id=kind, label=action_text(Action(kind), names)) for kind in moves],
    )


def _idle_toggles(state: State, actor: Combatant) -> set[str]:
    """Those not worth showing: they have a button of their own, or would change nothing."""
    idle = {"ranged", "ac", "sheathe", "after", "stop"}
    if state.grid:
        idle.update(STATED)
    if not state.grid or "fly" not in actor.creature.other_speeds:
        idle.add("fly")
    if not any(attack.nonlethal for attack in actor.creature.attacks) and actor.wielding:
        idle.add("lethal")
    return idle


def offers(state: State, who: Combatant, names: Mapping[str, str]) -> list[OptionView]:
    """What it may do in another's turn."""
    waiting = who.delaying or who.readied or who.creature.spells
    if not waiting or state.pending or state.over or who.name == state.turn.actor:
        return []
    return [
        _option_view(state, who, option_id(action), option_for(state, who, action), names)
        for action in legal_actions(state, who)
    ]


def _option_view(
    state: State, actor: Combatant, key: str, option: Option, names: Mapping[str, str]
) -> OptionView:
    action = option.action
    return OptionView(
        id=key,
        action=action_to_json(action),
        label=action_text(action, names),
        verb=action_text(replace(action, target=""), names),
        target=action.target,
        cost=term_of(option.cost),
        rule=option.rule,
        lacks=state.edition.actions[action.kind].lacks(state, actor, action),
        roll=rolls_text(option.rolls),
        refusal=refusal_of(option.refusal, names, option.waivable) if option.refusal else None,
    )


def question_view(fight: Fight) -> QuestionView | None:
    question, names = fight.question, shown_names(fight._state)
    if question is None:
        return None
    figures = [figure.to_json() for figure in (question.bonus, question.against) if figure]
    return QuestionView(
        kind=question.kind,
        purpose=question.purpose,
        creature=question.creature,
        text=question_text(question, names),
        rule=question.rule,
        roll="" if question.kind == CHOICE else rolls_text([question]),
        count=question.dice.count,
        sides=question.dice.sides,
        bonus=question.bonus.total if question.bonus else 0,
        arithmetic=list(filter(None, map(arithmetic.full_figure, figures))),
        answers=[
            Term(id=word, label=_answer_text(question, word, names))
            for word in outcomes_of(question)
        ],
        also=also_asked_initiative(fight),
        secret=question.secret,
    )


def _answer_text(question: Question, word: str, names: Mapping[str, str]) -> str:
    if question.kind in (CHOICE, PICK):
        return option_text(word, names)
    own = getattr(section("ROLLS").get(question.purpose), word, "")
    about = {"actor": question.creature, "target": question.target}
    return fill(own or _OUTCOMES[word], about, names)
