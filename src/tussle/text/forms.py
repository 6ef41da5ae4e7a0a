"""The shapes of the entries in `wording`.

Its modules may define these dictionaries:

MESSAGES   an error's, refusal's or warning's code: a template
TERMS      a game term: its text
SPELLS     a bundled spell's name, for one that is no other term: its text
QUALIFIERS a word before a term, as in "quickened haste": a template over `name`
EVENTS     an event's type: a template over the event's data, a function that picks one, or None
ROLLS      a roll's purpose: `RollWords`
THREATS    a rule's id: its words for a natural 20, where that needs no confirming
CHOICES    a choice's purpose: the question, a template over `actor` and `target`
ACTIONS    an action's kind: the label of its button, or a function of the action that picks one
RULES      a rule's id: `RuleWords`
SETTINGS   a setting's name: `SettingWords`
"""

from typing import Any, NamedTuple

from tussle.text.language import Plural

# Where a rule comes from.
BOOKS = "books"
HOUSE = "house rule"
READING = "our reading"
SECONDARY = "secondary sources"


class RollWords(NamedTuple):
    """`intro` is a template over `actor`, `target`, `label` (the weapon or skill) and `percent`."""

    intro: str
    success: str = ""
    failure: str = ""
    folded: bool = False  # shown inside the line of the next damage or healing
    detail: bool = False  # shown only with the full arithmetic, as a later event sums it up


class Phrase(NamedTuple):
    """An argument of a template that is worded from a template of its own."""

    template: str | Plural
    args: dict[str, Any]


class RuleWords(NamedTuple):
    title: str
    text: str
    origin: str = BOOKS
    settings: tuple[str, ...] = ()


class SettingWords(NamedTuple):
    question: str
    values: dict[str, str]  # what each one rules
