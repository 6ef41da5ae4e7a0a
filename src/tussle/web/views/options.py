"""What a combatant may do, as buttons; and the question that the table is waiting on."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from tussle.api.actions import Option, action_to_json
from tussle.api.answers import outcomes_of
from tussle.api.fight import Fight
from tussle.api.menus import Menu
from tussle.api.screen import names_in, readied_in_question
from tussle.api.tracker import also_asked
from tussle.engine.questions import CHOICE, PICK, Question
from tussle.model.action import Action
from tussle.model.effects import BURST, Spell
from tussle.text import arithmetic
from tussle.text.creature_summary import reminder_texts
from tussle.text.effect_words import effect_text
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill, section, term
from tussle.text.prompts import action_text, option_text, question_text, rolls_text
from tussle.text.spell_words import spell_heading
from tussle.web.errors import refusal_of
from tussle.web.schemas.common import Term
from tussle.web.schemas.steps import Narrowing
from tussle.web.schemas.views import Options, OptionView, QuestionView, ReminderView, SpellView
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
    menu = Menu(fight, narrowing.actor)
    found = menu.narrowed(narrowing.target or "", narrowing.options, narrowing.threats)
    return {option_id(action): option for action, option in found}


def options_view(fight: Fight, narrowing: Narrowing) -> Options:
    menu, names = Menu(fight, narrowing.actor), names_in(fight)
    return Options(
        actor=menu.actor,
        options=[
            _option_view(menu, key, option, names)
            for key, option in narrowed_options(fight, narrowing).items()
        ],
        toggles={kind: terms_of(toggles) for kind, toggles in menu.toggles().items()},
        moves=[Term(id=kind, label=action_text(Action(kind), names)) for kind in menu.moves()],
        reminders=[
            ReminderView(label=term(name), text=text)
            for name, text in reminder_texts(fight.combatants[menu.actor].creature).items()
        ],
    )


def offers(fight: Fight, name: str, names: Mapping[str, str]) -> list[OptionView]:
    """What it may do in another's turn."""
    menu = Menu(fight, name)
    return [_option_view(menu, option_id(each.action), each, names) for each in menu.offers()]


def _option_view(menu: Menu, key: str, option: Option, names: Mapping[str, str]) -> OptionView:
    action, spell = option.action, menu.spell(option.action)
    return OptionView(
        id=key,
        action=action_to_json(action),
        label=action_text(action, names),
        verb=action_text(replace(action, target=""), names),
        target=action.target,
        cost=term_of(option.cost),
        rule=option.rule,
        lacks=menu.lacks(action),
        roll=rolls_text(option.rolls),
        refusal=refusal_of(option.refusal, names, option.waivable) if option.refusal else None,
        uses_left=menu.uses_left(action),
        spell=_spell_view(spell) if spell else None,
    )


def _spell_view(spell: Spell) -> SpellView:
    effect = spell.effect
    unplayed = _("The casting is refereed, and you say what it does.")
    return SpellView(
        label=term(spell.name),
        level=spell.level,
        group=spell_heading(spell),
        text=effect_text(effect) if effect else unplayed,
        automated=effect is not None,
        aimed_at_square=spell.range > 0
        and effect is not None
        and (effect.summons is not None or (effect.radius > 0 and effect.shape == BURST)),
    )


def question_view(fight: Fight) -> QuestionView | None:
    question, names = fight.question, names_in(fight)
    if question is None:
        return None
    figures = [figure.to_json() for figure in (question.bonus, question.against) if figure]
    return QuestionView(
        kind=question.kind,
        purpose=question.purpose,
        creature=question.creature,
        text=question_text(question, names, readied_in_question(fight)),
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
        also=also_asked(fight),
        skill=term(question.bonus.label) if question.bonus else "",
        secret=question.secret,
    )


def _answer_text(question: Question, word: str, names: Mapping[str, str]) -> str:
    if question.kind in (CHOICE, PICK):
        return option_text(word, names)
    own = getattr(section("ROLLS").get(question.purpose), word, "")
    about = {"actor": question.creature, "target": question.target}
    return fill(own or _OUTCOMES[word], about, names)
