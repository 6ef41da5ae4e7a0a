"""Tussle, a referee for d20 combat. The names below are the library; the rest is private."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tussle.api.actions import Option as Option
    from tussle.api.advice import Advice as Advice
    from tussle.api.advice import advise as advise
    from tussle.api.creatures import find_creature as find_creature
    from tussle.api.creatures import read_creatures as read_creatures
    from tussle.api.fight import Fight as Fight
    from tussle.api.loading import load as load
    from tussle.api.loading import load_encounter as load_encounter
    from tussle.api.matchups import matchup_odds as matchup_odds
    from tussle.api.matchups import surprise_odds as surprise_odds
    from tussle.api.odds import Odds as Odds
    from tussle.api.odds import chances as chances
    from tussle.api.odds import odds as odds
    from tussle.api.quick import grapple_states as grapple_states
    from tussle.api.quick import options as options
    from tussle.api.quick_results import QuickAnswer as QuickAnswer
    from tussle.api.secrecy import Sighting as Sighting
    from tussle.api.simulation import simulate as simulate
    from tussle.api.simulation_results import Simulation as Simulation
    from tussle.api.solving import Solution as Solution
    from tussle.api.solving import solve as solve
    from tussle.api.status import Status as Status
    from tussle.engine.events import Event as Event
    from tussle.engine.questions import Question as Question
    from tussle.model.action import Action as Action
    from tussle.model.creature import Creature as Creature
    from tussle.model.encounter import Encounter as Encounter
    from tussle.model.messages import IllegalActionError as IllegalActionError
    from tussle.model.messages import InputError as InputError
    from tussle.model.messages import TussleError as TussleError

# Each name is imported on first use, so that the command line starts quickly.
_HOMES = {
    "Action": "model.action",
    "Advice": "api.advice",
    "Creature": "model.creature",
    "Encounter": "model.encounter",
    "Event": "engine.events",
    "Fight": "api.fight",
    "IllegalActionError": "model.messages",
    "InputError": "model.messages",
    "Odds": "api.odds",
    "Option": "api.actions",
    "Question": "engine.questions",
    "QuickAnswer": "api.quick_results",
    "Sighting": "api.secrecy",
    "Simulation": "api.simulation_results",
    "Solution": "api.solving",
    "Status": "api.status",
    "TussleError": "model.messages",
    "advise": "api.advice",
    "chances": "api.odds",
    "find_creature": "api.creatures",
    "grapple_states": "api.quick",
    "load": "api.loading",
    "load_encounter": "api.loading",
    "matchup_odds": "api.matchups",
    "odds": "api.odds",
    "options": "api.quick",
    "read_creatures": "api.creatures",
    "simulate": "api.simulation",
    "solve": "api.solving",
    "surprise_odds": "api.matchups",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("tussle")
    if name not in _HOMES:
        raise AttributeError(f"module 'tussle' has no attribute {name!r}")
    # With the words for errors, which the packages below know only by their codes.
    import_module("tussle.text")
    return getattr(import_module(f"tussle.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
