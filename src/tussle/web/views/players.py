"""The players' view: built up from what their side knows, never cut down from the whole."""

from dataclasses import replace
from typing import Final

from tussle.api.status import Status
from tussle.rules.d20.body.conditions import is_conscious
from tussle.text.creature_names import shown_names
from tussle.text.language import _
from tussle.text.prompts import dice_text, question_text
from tussle.web.saved_fights import SavedFight
from tussle.web.schemas.common import Term
from tussle.web.schemas.views import Badge, Numbers, PlayersView, SeenCombatant, SeenLine
from tussle.web.views.field import badges, heading, hold_view, map_view
from tussle.web.views.log import Stretch
from tussle.web.views.secrecy import PLAIN_CONDITIONS, Onlooker
from tussle.web.views.terms import term_of, terms_of

_LINES: Final = 60


def players_view(saved: SavedFight | None) -> PlayersView:
    if saved is None:
        return PlayersView(heading=_("No fight is on the table"))
    fight, state = saved.fight, saved.fight._state
    players, names = Onlooker(fight, saved.players_side), shown_names(state)
    stretch = Stretch(fight._history)
    lines = stretch.lines(filter(None, map(players.version_of, stretch.events)), names)
    in_sight = players.known - players.unseen
    return PlayersView(
        heading=heading(state),
        current=fight.current if fight.current in players.known else None,
        prompt=_prompt(saved, players, names),
        combatants=[
            _seen(status, names.get(name, name), players, is_conscious(state.get(name)))
            for name, status in fight.combatants.items()
            if name in players.known and status.present
        ],
        holds=[
            hold_view(hold, names)
            for hold in state.holds
            if {hold.holder, hold.victim} <= players.known
        ],
        map=map_view(state, [c for c in state.combatants if c.name in in_sight], False)
        if state.grid and players.settled
        else None,
        log=[
            SeenLine(
                text=line.text, level=line.level, type="turn" if line.event.type == "turn" else ""
            )
            for line in lines
            if not line.detail
        ][-_LINES:],
    )


def _seen(status: Status, label: str, players: Onlooker, conscious: bool) -> SeenCombatant:
    own = status.name in players.own
    if not players.settled:  # being surprised would tell how the hidden rolls went
        status = replace(status, conditions=())
    plain = terms_of(name for name in status.conditions if name in PLAIN_CONDITIONS)
    numbers = Numbers(**{name: getattr(status, name) for name in Numbers.model_fields})
    health = Term(id="healthy", label=_("still fighting")) if conscious else term_of(status.health)
    return SeenCombatant(
        name=status.name,
        label=label,
        own=own,
        health=term_of(status.health) if own else health,
        down=not conscious,
        conditions=badges(status) if own else [Badge(id=t.id, label=t.label) for t in plain],
        numbers=numbers if own else None,
    )


def _prompt(saved: SavedFight, players: Onlooker, names: dict[str, str]) -> str:
    question = saved.fight.question
    if question is None or question.secret or question.creature not in players.own:
        return ""
    if question.target and question.target not in players.known:
        return ""
    text = question_text(question, names)
    return f"{text}: {dice_text(question)}" if question.dice.count else text
