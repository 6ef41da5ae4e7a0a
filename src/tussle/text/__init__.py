"""Narration, explanations and translations."""

from tussle.model.messages import TussleError
from tussle.readers import russian
from tussle.text.language import use_language
from tussle.text.phrasebook import section, term
from tussle.text.problems import describe_error


def _terms_in_russian() -> dict[str, str]:
    with use_language("ru"):
        return {word: term(word) for word in section("TERMS") | section("SPELLS")}


TussleError.words = describe_error
russian.own_terms = _terms_in_russian
