"""Words for questions and for actions."""

from collections.abc import Mapping, Sequence

from tussle.engine.questions import CHOICE, Question
from tussle.model.action import Action
from tussle.text import arithmetic
from tussle.text.language import Plural, _
from tussle.text.narration import roll_intro
from tussle.text.phrasebook import fill, section, signed, term


def question_text(
    question: Question, names: Mapping[str, str], readied: Action | None = None
) -> str:
    """`readied` is the action that the question is about, if it is about one."""
    if readied is not None:
        return f"{question_text(question, names)} {action_text(readied, names)}"
    if question.kind == CHOICE:
        template = section("CHOICES").get(question.purpose, question.purpose)
        return fill(template, {"actor": question.creature, "target": question.target}, names)
    label = question.bonus.label if question.bonus else ""
    percent = question.thresholds[0] if question.thresholds else 0
    return roll_intro(question.purpose, question.creature, question.target, label, percent, names)


def full_question_text(
    question: Question, names: Mapping[str, str], readied: Action | None = None
) -> str:
    """With what to roll, or with the options as they are to be typed."""
    asked = ", ".join(question.options) if question.options else rolls_text([question])
    return f"{question_text(question, names, readied)} ({asked})"


def option_text(option: str, names: Mapping[str, str]) -> str:
    """An option of a choice, or an action's: a creature's name or a term."""
    return names.get(option) or term(option)


def dice_text(question: Question) -> str:
    """What a question asks to be rolled: "d20+7", "2d6+3"."""
    bonus = question.bonus.total if question.bonus else 0
    return arithmetic.short_dice(str(question.dice)) + (signed(bonus) if bonus else "")


def rolls_text(rolls: Sequence[Question]) -> str:
    """A roll to come, with those that oppose it: "d20+7 against AC 15"."""
    if not rolls:
        return ""
    sums = [dice_text(roll) for roll in rolls]
    against = (
        [arithmetic.brief_figure(rolls[0].against.to_json())] if rolls[0].against else sums[1:]
    )
    return (
        _("{roll} against {other}").format(roll=sums[0], other=", ".join(against))
        if against
        else sums[0]
    )


def action_text(action: Action, names: Mapping[str, str]) -> str:
    """The label of an action, with its target where it has one."""
    template = section("ACTIONS").get(action.kind, action.kind)
    if not isinstance(template, str | Plural):
        template = template(action)
    args = {"name": action.name, "amount": action.amount, "targets": action.targets}
    text = fill(template, args, names)
    return f"{text} → {names.get(action.target, action.target)}" if action.target else text
