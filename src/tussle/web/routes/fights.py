"""Opening fights, playing them, and taking them away."""

from collections.abc import AsyncIterator, Callable
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from tussle.api import keeping
from tussle.api.fight import Fight
from tussle.api.menus import Menu, read_action
from tussle.api.screen import Screen, names_in
from tussle.model import limits
from tussle.model.messages import IllegalActionError, InputError
from tussle.store import fights as store
from tussle.store import parties
from tussle.web import carrying, inputs
from tussle.web.errors import RefusedError, refusal_of
from tussle.web.importing import read_encounter_file, read_export
from tussle.web.openapi import events_of, file_of
from tussle.web.saved_fights import SavedFight
from tussle.web.schemas.library import CarryPlan, Party
from tussle.web.schemas.steps import Act, CarryOver, Controls, Narrowing, NewFight, Reply, Step
from tussle.web.schemas.views import (
    ArmorView,
    CombatantDetail,
    FightCard,
    FightView,
    Log,
    OpenedFile,
    Options,
    Revision,
)
from tussle.web.table import GameTable, Id, Saved, Table
from tussle.web.views.creatures import party_view
from tussle.web.views.fight import armor_views, combatant_detail, fight_view
from tussle.web.views.log import log_markdown, log_view
from tussle.web.views.options import options_view

router = APIRouter(prefix="/fights", tags=["fights"])
_FILE = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}
_TOML = {"requestBody": {"content": {"application/toml": {"schema": {"type": "string"}}}}}


@router.get("")
def list_fights() -> list[FightCard]:
    """The latest played first."""
    return [FightCard(id=number, **vars(header)) for number, header in store.headers().items()]


@router.post("", status_code=201)
def open_fight(table: Table, request: NewFight) -> FightView:
    request = inputs.with_prepared(request)
    fight, side = inputs.open_fight(inputs.encounter_of(request), request)
    return added(table, SavedFight(fight, side, request.party))


@router.post("/import", status_code=201, openapi_extra=_FILE)
async def import_fight(table: Table, request: Request) -> FightView:
    """The body is a file from `fight.json`. A damaged one is refused, and nothing is stored."""
    body = await request.body()
    return await run_in_threadpool(lambda: added(table, read_export(body)))


@router.post("/encounter-file", status_code=201, openapi_extra=_TOML)
async def open_encounter_file(table: Table, request: Request, encoding: str = "") -> OpenedFile:
    """The body is an encounter file, with its creatures by name or inline."""
    saved, guessed = await run_in_threadpool(read_encounter_file, await request.body(), encoding)
    view = await run_in_threadpool(added, table, saved)
    return OpenedFile(**dict(view), guessed_encoding=guessed)


@router.get("/{id}")
def get_fight(saved: Saved) -> FightView:
    return fight_view(saved)


@router.delete("/{id}", status_code=204)
def delete_fight(table: Table, number: Id) -> None:
    table.fights.remove(number)


@router.post("/{id}/show", status_code=204)
def show_fight(table: Table, number: Id) -> None:
    """Put it on the players' screens. Any step does the same."""
    table.fights.show(number)


@router.post("/{id}/act")
def act(table: Table, number: Id, request: Act) -> FightView:
    """Take an action, or make a ruling. A ruling may be made while a question is open."""
    side = table.fights.get(number).players_side
    return _step(table, number, request, lambda fight: _act(fight, request, side))


@router.post("/{id}/answer")
def answer(table: Table, number: Id, request: Reply) -> FightView:
    def reply(fight: Fight) -> None:
        fight.answer(request.reply, total=request.total, modifier=request.modifier)

    return _step(table, number, request, reply)


@router.post("/{id}/undo")
def undo(table: Table, number: Id, request: Step) -> FightView:
    return _step(table, number, request, lambda fight: _must(fight.undo(), "nothing-to-undo"))


@router.post("/{id}/redo")
def redo(table: Table, number: Id, request: Step) -> FightView:
    return _step(table, number, request, lambda fight: _must(fight.redo(), "nothing-to-redo"))


@router.post("/{id}/play-turn")
def play_turn(table: Table, number: Id, request: Step) -> FightView:
    """Let the tactic play the rest of the turn in hand."""
    return _step(table, number, request, Fight.play_turn)


@router.post("/{id}/play")
def play(table: Table, number: Id, request: Step) -> FightView:
    """Let the tactics play to the end, stopping only for questions."""
    return _step(table, number, request, Fight.play)


@router.post("/{id}/controls")
def set_controls(table: Table, number: Id, request: Controls) -> FightView:
    """Who is asked for dice and reactions, and which side is the players'. Undo leaves these."""

    def change(draft: SavedFight) -> None:
        sides = {name: status.side for name, status in draft.fight.combatants.items()}
        controls = keeping.controls_of(draft.fight)
        inputs.change_controls(controls, request.controls, sides)
        keeping.set_controls(draft.fight, controls)
        if request.players_side is not None:
            inputs.check_side(request.players_side, sides)
            draft.players_side = request.players_side

    return fight_view(table.fights.change(number, request.revision, change))


@router.get("/{id}/carry-over")
def plan_carry_over(saved: Saved) -> CarryPlan:
    """What carrying over would have to be told: whose wounds are disputed, and who might join."""
    return carrying.carry_plan(saved)


@router.post("/{id}/carry-over")
def carry_over(table: Table, number: Id, request: CarryOver) -> Party:
    """Write the wounds to the fight's party. Without one, the players' side becomes a party."""
    saved = table.fights.change(
        number, request.revision, lambda it: carrying.carry_over(it, request)
    )
    assert saved.party is not None
    return party_view(saved.party, parties.get(saved.party))


@router.get("/{id}/options")
def get_options(saved: Saved, narrowing: Annotated[Narrowing, Query()]) -> Options:
    """Out of its turn: what it could do if its turn began now."""
    saved.expect(narrowing.revision)
    return options_view(saved.fight, narrowing)


@router.get("/{id}/combatant")
def get_combatant(saved: Saved, name: str) -> CombatantDetail:
    return combatant_detail(saved.fight, name)


@router.get("/{id}/armor")
def get_armor(saved: Saved) -> list[ArmorView]:
    """The AC of each one in a hold against each of its foes."""
    screen = Screen(saved.fight)
    return armor_views(screen, [each for each in screen.standings.values() if each.in_a_hold])


@router.get("/{id}/log")
def get_log(saved: Saved, before: Annotated[int | None, Query(ge=0)] = None) -> Log:
    return log_view(saved.fight, saved.players_side, before)


@router.get("/{id}/log.md", response_class=Response, responses=file_of("text/markdown"))
def export_log(saved: Saved) -> Response:
    """The whole log as Markdown, the game master's secrets included."""
    return Response(log_markdown(saved.fight), 200, _download(saved, "md"), "text/markdown")


@router.get("/{id}/fight.json")
def export_fight(saved: Saved) -> JSONResponse:
    """The whole fight, with what can be undone and redone. One too large to import is refused."""
    data = saved.fight.to_json() | {"players_side": saved.players_side}
    file = JSONResponse(data, headers=_download(saved, "json"))
    if len(file.body) > limits.MAX_ARCHIVE_BYTES:
        raise InputError("export-too-large", megabytes=limits.MAX_ARCHIVE_BYTES // 10**6)
    return file


@router.get("/{id}/revision")
def get_revision(saved: Saved) -> Revision:
    """For a client that asks now and then, and holds no stream open."""
    return Revision(revision=saved.revision)


@router.get("/{id}/changes", response_class=EventSourceResponse, responses=events_of(Revision))
async def watch_fight(table: Table, saved: Saved) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events: `{"revision": N}` now, and after each change."""
    async for event in table.changes.stream(lambda: get_revision(table.fights.get(saved.id))):
        yield event


def added(table: GameTable, saved: SavedFight) -> FightView:
    view = fight_view(saved)
    view.id = table.fights.add(saved)
    return view


def _step(
    table: GameTable, number: int, request: Step, how: Callable[[Fight], object]
) -> FightView:
    """The view is made before the step is stored: a step that cannot be shown is never kept."""
    views: list[FightView] = []

    def take(draft: SavedFight) -> None:
        how(draft.fight)
        views.append(fight_view(draft))

    table.fights.change(number, request.revision, take)
    return views[0]


def _act(fight: Fight, request: Act, players_side: str) -> None:
    action = read_action(fight, request.action.kind, request.action.model_dump(exclude={"kind"}))
    for entry in action.value if isinstance(action.value, tuple) else ():
        if entry.side == players_side:  # a newcomer
            keeping.set_controls(fight, {entry.name: inputs.PLAYER})
    try:
        fight.act(action, actor=request.actor, allow=request.allow)
    except IllegalActionError as error:
        waivable = Menu(fight, request.actor).may_waive(action)
        raise RefusedError(refusal_of(error, names_in(fight), waivable)) from None


def _must(done: bool, code: str) -> None:
    if not done:
        raise InputError(code)


def _download(saved: SavedFight, suffix: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="tussle-fight-{saved.id}.{suffix}"'}
