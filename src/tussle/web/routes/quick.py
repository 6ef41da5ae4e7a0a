"""The quick answers, which need no fight and store nothing until they become one."""

import asyncio
from dataclasses import replace
from typing import Any, Final

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

from tussle.api.encounters import make_encounter
from tussle.api.fight import Fight
from tussle.api.keeping import set_controls
from tussle.api.pairs import Pair, read_pair
from tussle.api.parties import PARTY_SIDE
from tussle.api.quick import walk_through
from tussle.api.quick_fights import fight_from, sketched_encounter
from tussle.api.walk_through import checked_given
from tussle.store.fights import StaleError
from tussle.web import inputs
from tussle.web.routes.fights import added
from tussle.web.saved_fights import SavedFight
from tussle.web.schemas.quick import (
    Duellists,
    DuelQuestion,
    DuelView,
    GrappleQuestion,
    SurpriseQuestion,
    SurpriseRoll,
    SurpriseView,
)
from tussle.web.schemas.views import FightView
from tussle.web.table import GameTable, Table
from tussle.web.views.creatures import fight_title
from tussle.web.views.duel import duel_view
from tussle.web.views.quick import options_json, states_json
from tussle.web.views.surprise import surprise_roll, surprise_view

router = APIRouter(prefix="/quick", tags=["quick answers"])
_LOOK_SECONDS: Final = 0.5


@router.post("/options")
async def quick_options(table: Table, asked: GrappleQuestion) -> dict[str, Any]:
    """What `tussle options --json` gives."""
    pair = await run_in_threadpool(_pair, asked)
    return await table.odds_worker.run(_always, options_json, pair, asked.given, asked.after)


@router.post("/states")
async def quick_states(table: Table, asked: Duellists) -> dict[str, Any]:
    """The `states` of the grapple, and the `arrows` between them."""
    return await table.odds_worker.run(_always, states_json, await run_in_threadpool(_pair, asked))


@router.post("/duel")
async def quick_duel(table: Table, request: Request, asked: DuelQuestion) -> DuelView:
    """The duel solved from the start of the actor's turn. It may take many seconds."""
    pair = await run_in_threadpool(_pair, asked)
    pair.whole()
    given = checked_given(asked.given)

    solving = asyncio.ensure_future(table.advice_worker.run(_always, duel_view, pair, given))
    try:
        # The card's next question must not wait behind one that it has given up.
        while not (await asyncio.wait([solving], timeout=_LOOK_SECONDS))[0]:
            if await request.is_disconnected():
                raise StaleError
        return solving.result()
    finally:
        solving.cancel()


@router.post("/fight", status_code=201)
def quick_fight(table: Table, asked: GrappleQuestion) -> FightView:
    """A fight without a map, from where the question stands. The actor is the players'."""
    pair = _pair(asked)
    return _kept(
        table, fight_from(pair, walk_through(pair, checked_given(asked.given), asked.after))
    )


@router.post("/surprise")
async def quick_surprise(table: Table, asked: SurpriseQuestion) -> SurpriseView:
    """Sampled. A line of figures needs only its skills."""
    encounter = await run_in_threadpool(sketched_encounter, asked.encounter)
    return await table.odds_worker.run(_always, surprise_view, encounter)


@router.post("/surprise/roll")
def roll_surprise(asked: SurpriseQuestion) -> SurpriseRoll:
    """The sighting and the initiative, rolled once."""
    return surprise_roll(Fight(sketched_encounter(asked.encounter), asked.seed))


@router.post("/surprise/fight", status_code=201)
def surprise_fight(table: Table, asked: SurpriseQuestion) -> FightView:
    """The fight that opens as the roll with this `seed` did."""
    encounter = make_encounter(asked.encounter)
    titled = replace(encounter, title=encounter.title or fight_title(encounter))
    return _kept(table, Fight(titled, asked.seed))


def _pair(asked: Duellists) -> Pair:
    return read_pair(
        asked.actor, asked.foe, asked.rules, asked.preset, asked.settings, reads_files=False
    )


def _always() -> None:
    """No fight moves on under these questions, so none goes stale."""


def _kept(table: GameTable, fight: Fight) -> FightView:
    sides = {name: each.side for name, each in fight.combatants.items()}
    side = PARTY_SIDE if PARTY_SIDE in sides.values() else ""
    set_controls(fight, inputs.usual_controls(sides, side))
    return added(table, SavedFight(fight, side))
