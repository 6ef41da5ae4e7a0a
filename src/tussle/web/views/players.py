"""The players' view: built up from what their side knows, never cut down from the whole."""

from typing import Final

from tussle.api.screen import Screen
from tussle.api.secrecy import Sighting
from tussle.engine.questions import Question
from tussle.text.language import _
from tussle.text.prompts import dice_text, question_text
from tussle.web.saved_fights import SavedFight
from tussle.web.schemas.common import Term
from tussle.web.schemas.views import Badge, Numbers, PlayersView, SeenCombatant, SeenLine, Token
from tussle.web.views.field import badges, heading, hold_view, map_view
from tussle.web.views.log import Stretch
from tussle.web.views.terms import term_of, terms_of

_LINES: Final = 60


def players_view(saved: SavedFight | None) -> PlayersView:
    if saved is None:
        return PlayersView(heading=_("No fight is on the table"))
    fight, screen = saved.fight, Screen(saved.fight)
    players, aliases = screen.onlooker(saved.players_side), screen.aliases(saved.players_side)
    names = screen.names | aliases
    stretch = Stretch(fight)
    lines = stretch.lines(players.events(stretch.events), names)
    in_sight = players.known - players.unseen
    view = PlayersView(
        heading=heading(screen),
        heard=players.settled and bool(players.heard),
        current=fight.current if fight.current in players.known else None,
        prompt=_prompt(players.question(fight.question), names),
        combatants=[
            _seen(each, names.get(name, name))
            for name, each in players.sightings(fight.combatants.values()).items()
        ],
        holds=[
            hold_view(hold, names)
            for hold in screen.holds
            if {hold.holder, hold.victim} <= players.known
        ],
        map=map_view(screen, in_sight, False) if screen.has_map and players.settled else None,
        log=[
            SeenLine(
                text=line.text, level=line.level, type="turn" if line.event.type == "turn" else ""
            )
            for line in lines
            if not line.detail
        ][-_LINES:],
    )
    return _under_aliases(view, aliases)


def _under_aliases(view: PlayersView, aliases: dict[str, str]) -> PlayersView:
    """The true names leave the ids too, which a player's browser would show to anyone curious."""
    view.current = view.current and aliases.get(view.current, view.current)
    named: list[Token | SeenCombatant] = [*view.combatants, *(view.map.tokens if view.map else [])]
    for each in named:
        each.name = aliases.get(each.name, each.name)
    for hold in view.holds:
        hold.holder, hold.victim, hold.pinner = (
            aliases.get(name, name) for name in (hold.holder, hold.victim, hold.pinner)
        )
    return view


def _seen(seen: Sighting, label: str) -> SeenCombatant:
    if seen.status is not None:
        health, conditions = term_of(seen.health), badges(seen.status)
        numbers = Numbers(**{name: getattr(seen.status, name) for name in Numbers.model_fields})
    else:
        health = (
            term_of(seen.health) if seen.down else Term(id=seen.health, label=_("still fighting"))
        )
        conditions = [Badge(id=each.id, label=each.label) for each in terms_of(seen.conditions)]
        numbers = None
    return SeenCombatant(
        name=seen.name,
        label=label,
        own=seen.status is not None,
        health=health,
        down=seen.down,
        conditions=conditions,
        numbers=numbers,
    )


def _prompt(question: Question | None, names: dict[str, str]) -> str:
    if question is None:
        return ""
    text = question_text(question, names)
    return f"{text}: {dice_text(question)}" if question.dice.count else text
