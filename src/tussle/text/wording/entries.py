"""The words that the registry's entries hold, in the shapes of the other modules."""

from collections.abc import Callable
from typing import Any

from tussle.engine.events import Event
from tussle.rules.d20.registry import all_entries
from tussle.text.forms import RollWords


def _chosen(variants: dict[str, str]) -> Callable[[Event], str]:
    """An event's key, which `by` names, picks one of several templates."""
    return lambda event: variants[str(event.data[variants["by"]]).lower()]


def _gathered(section: str) -> dict[str, Any]:
    return {
        code: words
        for entry in all_entries().values()
        for code, words in entry.data["words"].get(section, {}).items()
    }


TERMS = {kind: kind for kind in all_entries()} | _gathered("terms")
EVENTS = {
    type: _chosen(words) if isinstance(words, dict) else words or None
    for type, words in _gathered("events").items()
}
ROLLS = {
    purpose: RollWords(**words) if isinstance(words, dict) else RollWords(words)
    for purpose, words in _gathered("rolls").items()
}
CHOICES = _gathered("choices")
ACTIONS = _gathered("actions")
MESSAGES = _gathered("messages")
