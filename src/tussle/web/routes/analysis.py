"""Odds, advice and simulation. They are worked out by the workers."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.concurrency import run_in_threadpool

from tussle.api.fight import Fight
from tussle.api.odds import snapshot
from tussle.api.simulation_work import beginning_of
from tussle.model.encounter import Encounter
from tussle.model.messages import InputError
from tussle.web import inputs
from tussle.web.schemas.odds import Explained, ExplanationView
from tussle.web.schemas.steps import Narrowing, NewSimulation
from tussle.web.schemas.views import AdviceView, OddsView, SimulationView
from tussle.web.table import Id, Saved, Table
from tussle.web.views.analysis import advice_view, explanation_view, odds_view, simulation_view

router = APIRouter(tags=["analysis"])


@router.get("/fights/{id}/odds")
async def get_odds(
    table: Table, saved: Saved, narrowing: Annotated[Narrowing, Query()]
) -> OddsView:
    """The chance of each legal option. With `revision`, 409 if the fight moves on meanwhile."""
    saved.expect(narrowing.revision)
    now = await run_in_threadpool(snapshot, saved.fight)

    def still_wanted() -> None:
        table.fights.get(saved.id).expect(narrowing.revision)

    return await table.odds_worker.run(still_wanted, odds_view, now, saved.revision, narrowing)


@router.get("/fights/{id}/explanation")
async def get_explanation(
    table: Table, saved: Saved, asked: Annotated[Explained, Query()]
) -> ExplanationView:
    """All that may come of one option: each roll and save, the damage, and what takes hold."""
    saved.expect(asked.revision)
    now = await run_in_threadpool(snapshot, saved.fight)

    def still_wanted() -> None:
        table.fights.get(saved.id).expect(asked.revision)

    return await table.odds_worker.run(still_wanted, explanation_view, now, saved.revision, asked)


@router.get("/fights/{id}/advice")
async def get_advice(
    table: Table, saved: Saved, seconds: Annotated[float, Query(ge=0.1, le=10)] = 1.5
) -> AdviceView:
    """The actions of whoever's turn it is, ranked by playing the fight out after each."""
    now = await run_in_threadpool(snapshot, saved.fight)

    def still_wanted() -> None:
        table.fights.get(saved.id).expect(saved.revision)

    return await table.advice_worker.run(still_wanted, advice_view, now, saved.revision, seconds)


@router.post("/simulations", status_code=202)
def start_simulation(table: Table, request: NewSimulation) -> SimulationView:
    """It cancels one that is still running."""
    start: Encounter | Fight
    if request.fight is None:
        start = inputs.encounter_of(request)
    elif request.example or request.encounter:
        raise InputError("example-or-encounter")
    else:
        fight = table.fights.get(request.fight).fight
        start = fight if request.from_here else beginning_of(fight)
    return simulation_view(table.simulations.start(start, request.count, request.seed))


@router.get("/simulations/{id}")
def get_simulation(table: Table, number: Id) -> SimulationView:
    """With the results so far."""
    return simulation_view(table.simulations.get(number))


@router.delete("/simulations/{id}", status_code=204)
def cancel_simulation(table: Table, number: Id) -> None:
    """The results so far can still be read."""
    table.simulations.get(number).cancel.set()
