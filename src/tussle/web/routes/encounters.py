"""Encounters prepared ahead. `POST /fights` and `POST /simulations` take one as `prepared`."""

from dataclasses import replace
from itertools import count
from typing import Final

from fastapi import APIRouter, Response

from tussle.api.prepared import STAND_IN, drafted, encounter_file, laid_out
from tussle.api.screen import Screen
from tussle.model.encounter import Encounter
from tussle.model.messages import InputError
from tussle.readers.encounter_file import scene_to_dict
from tussle.store import encounters as store
from tussle.store.database import StoreError
from tussle.store.encounters import Prepared
from tussle.web.errors import problem_of
from tussle.web.openapi import file_of
from tussle.web.schemas.encounters import (
    EncounterCard,
    Layout,
    NewEncounter,
    PreparedEncounter,
    Standee,
)
from tussle.web.table import Id
from tussle.web.views.creatures import fight_title
from tussle.web.views.field import map_view

router = APIRouter(prefix="/encounters", tags=["encounters"])
_LONGEST_TITLE: Final = 190  # with room for a copy's number


@router.get("")
def list_encounters() -> list[EncounterCard]:
    """In the order in which they were prepared."""
    return [_card(number, prepared) for number, prepared in store.encounters().items()]


@router.post("", status_code=201)
def save_encounter(request: NewEncounter) -> PreparedEncounter:
    """It is checked as a fight would be, but may still lack a party."""
    prepared = _checked(request)
    return _view(store.add(prepared), prepared)


@router.post("/layout")
def lay_out_encounter(request: NewEncounter) -> Layout:
    """Its map, with everyone where they would stand. Nothing is stored."""
    screen = Screen(laid_out(drafted(_prepared(request))))
    return Layout(
        combatants=[
            Standee(name=name, label=screen.names.get(name, name), side=each.side)
            for name, each in screen.standings.items()
            if not name.startswith(STAND_IN)
        ],
        map=map_view(screen, screen.standings, with_secrets=True),
        scene=scene_to_dict(screen.scene),
    )


@router.get("/{id}")
def get_encounter(number: Id) -> PreparedEncounter:
    return _view(number, store.get(number))


@router.put("/{id}")
def replace_encounter(number: Id, request: NewEncounter) -> PreparedEncounter:
    return _view(number, store.put(number, _checked(request), request.revision))


@router.delete("/{id}", status_code=204)
def delete_encounter(number: Id) -> None:
    store.remove(number)


@router.post("/{id}/copy", status_code=201)
def copy_encounter(number: Id) -> PreparedEncounter:
    """Under its title with the next free number."""
    original = store.get(number)
    taken = {_title(each) for each in store.encounters().values()}
    titles = (f"{_title(original)[:_LONGEST_TITLE]} ({n})" for n in count(2))
    copy = _titled(replace(original, revision=1), next(t for t in titles if t not in taken))
    return _view(store.add(copy), copy)


@router.get("/{id}/encounter.toml", response_class=Response, responses=file_of("application/toml"))
def export_encounter(number: Id) -> Response:
    """An encounter file, with the party as it is now and every creature written out."""
    headers = {"Content-Disposition": f'attachment; filename="tussle-encounter-{number}.toml"'}
    return Response(encounter_file(store.get(number)), 200, headers, "application/toml")


def _prepared(request: NewEncounter) -> Prepared:
    controls = {key: each.model_dump(exclude_none=True) for key, each in request.controls.items()}
    return Prepared(
        request.encounter, request.party, request.party_keys, request.member_keys, controls
    )


def _checked(request: NewEncounter) -> Prepared:
    """One that was given no title is named after its own combatants."""
    prepared = _prepared(request)
    encounter = drafted(prepared)
    if encounter.title:
        return _titled(prepared, encounter.title)
    foes = tuple(each for each in _real(encounter).entries if each.side != "party")
    return _titled(prepared, fight_title(replace(encounter, entries=foes or encounter.entries)))


def _real(encounter: Encounter) -> Encounter:
    entries = tuple(each for each in encounter.entries if not each.name.startswith(STAND_IN))
    return replace(encounter, entries=entries)


def _title(prepared: Prepared) -> str:
    return str(prepared.encounter["title"])


def _titled(prepared: Prepared, title: str) -> Prepared:
    keys = {key: value for key, value in prepared.encounter.items() if key.lower() != "title"}
    return replace(prepared, encounter={"title": title, **keys})


def _card(number: int, prepared: Prepared) -> EncounterCard:
    """Its party or the library may have changed under it, which must not hide the others."""
    try:
        encounter = drafted(prepared)
        text, ready = fight_title(_real(encounter)), _real(encounter) == encounter
    except StoreError:
        raise
    except InputError as error:
        problem = problem_of(error)
        text, ready = problem.reason or problem.text, False
    return EncounterCard(
        id=number,
        revision=prepared.revision,
        title=_title(prepared),
        text=text,
        party=prepared.party,
        ready=ready,
    )


def _view(number: int, prepared: Prepared) -> PreparedEncounter:
    return PreparedEncounter(**vars(prepared) | vars(_card(number, prepared)))
