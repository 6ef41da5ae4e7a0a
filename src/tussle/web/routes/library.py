"""The catalogue, creatures, parties and effects."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool

from tussle.api import creatures as library
from tussle.api.editing import converted, following_edit
from tussle.api.parties import after_a_night, in_edition, rested, with_initiative
from tussle.api.values import creature_from
from tussle.model.creature import Creature
from tussle.model.messages import InputError
from tussle.readers.bundled import name_key
from tussle.readers.editions import DEFAULT_EDITION, parse_edition
from tussle.readers.effects import bundled_effects, effect_from_dict
from tussle.readers.files import use_encoding
from tussle.readers.sources import read_bytes
from tussle.readers.toml_text import within
from tussle.store import effects, parties
from tussle.web import inputs
from tussle.web.errors import problem_of
from tussle.web.schemas.common import Name
from tussle.web.schemas.library import (
    Catalogue,
    CreatureCard,
    CreatureQuery,
    CreatureSheet,
    EffectEntry,
    Example,
    NewCreatures,
    NewEffect,
    NewParty,
    Party,
    PartyMove,
    Paste,
    PreRolled,
    Reading,
    SavedCreature,
)
from tussle.web.table import Id
from tussle.web.views.catalogue import catalogue, effect_entry, examples
from tussle.web.views.creatures import creature_card, creature_sheet, party_view

router = APIRouter(tags=["library"])
_ANY_FILE = {"requestBody": {"content": {"application/octet-stream": {}}, "required": True}}


@router.get("/catalogue")
def get_catalogue(rules: Name = DEFAULT_EDITION) -> Catalogue:
    return catalogue(rules)


@router.get("/examples")
def list_examples() -> list[Example]:
    return examples()


@router.get("/creatures")
def search_creatures(
    q: Name = "",
    rules: Name = "",
    challenge: Name = "",
    imported: bool = False,
    limit: Annotated[int, Query(ge=1, le=5_000)] = 100,
) -> list[CreatureCard]:
    """Best matches first. `challenge` is a rating or a range; `imported` keeps the user's own."""
    found = library.search_creatures(q, rules or None, challenge, imported=imported)
    return [creature_card(creature) for creature in found[:limit]]


@router.post("/creatures/sheet")
def get_sheet(request: CreatureQuery) -> CreatureSheet:
    """A creature as it is understood. Nothing is stored."""
    creature = creature_from(request.creature, None if request.convert else request.rules)
    if request.convert:
        creature = converted(creature, parse_edition(request.rules or creature.rules))
    if request.before is not None:
        with within("before"):
            before = creature_from(request.before, creature.rules)
        creature = following_edit(before, creature, request.typed)
    return creature_sheet(creature)


@router.post("/creatures/read")
def read_creatures(request: Paste) -> Reading:
    """Stat blocks, a party sheet or a creature file, as they are understood. Nothing is stored."""
    rules = parse_edition(request.rules) if request.rules else None
    return _reading(request.text.encode(), "", rules)


@router.post("/creatures/read-file", openapi_extra=_ANY_FILE)
async def read_creature_file(
    request: Request, name: str = "", rules: Name = "", encoding: Name = ""
) -> Reading:
    """The same for a file, which is the body. `encoding` is for one that is not Unicode."""
    edition = parse_edition(rules) if rules else None
    return await run_in_threadpool(_reading, await request.body(), name[-200:], edition, encoding)


def _reading(data: bytes, name: str, rules: str | None, encoding: str = "") -> Reading:
    with use_encoding(encoding):
        read = list(read_bytes(data, name, rules=rules))
    creatures = [each for each in read if isinstance(each, Creature)]
    return Reading(
        creatures=[creature_sheet(each) for each in creatures],
        guessed_encodings=library.guessed_encodings(creatures),
        errors=[problem_of(each) for each in read if isinstance(each, InputError)],
    )


@router.post("/creatures")
def save_creatures(request: NewCreatures) -> list[SavedCreature]:
    """A different creature of the same name is kept unless `overwrite` is asked."""
    given = []
    for number, keys in enumerate(request.creatures, 1):
        with within(f"creatures[{number}]"):
            given.append(creature_from(keys, None if "rules" in keys else request.rules))
    return [
        SavedCreature(creature=creature_card(each.creature), outcome=each.outcome)
        for each in library.add_creatures(given, overwrite=request.overwrite)
    ]


@router.delete("/creatures", status_code=204)
def delete_creature(name: Name, rules: Name = "") -> None:
    library.remove_creatures([name], rules or None)


@router.get("/parties")
def list_parties() -> list[Party]:
    return [party_view(number, party) for number, party in parties.parties().items()]


@router.post("/parties", status_code=201)
def save_party(request: NewParty) -> Party:
    party = inputs.party_of(request)
    return party_view(parties.add(party), party)


@router.get("/parties/{id}")
def get_party(number: Id) -> Party:
    return party_view(number, parties.get(number))


@router.put("/parties/{id}")
def replace_party(number: Id, request: NewParty) -> Party:
    party = inputs.party_of(request)
    return party_view(number, parties.change(number, lambda _old: party, request.revision))


@router.delete("/parties/{id}", status_code=204)
def delete_party(number: Id) -> None:
    parties.remove(number)


@router.post("/parties/{id}/edition")
def move_party(number: Id, request: PartyMove) -> Party:
    """To another edition. The figures that only it has are worked out, and wounds stay."""
    move = partial(in_edition, rules=parse_edition(request.rules))
    if request.dry_run:
        return party_view(number, move(parties.get(number)))
    return party_view(number, parties.change(number, move, request.revision))


@router.post("/parties/{id}/rest")
def rest_party(number: Id) -> Party:
    """Heal every wound, and give back spells and uses."""
    return party_view(number, parties.change(number, rested))


@router.post("/parties/{id}/night")
def let_party_sleep(number: Id) -> Party:
    """A night's rest: spells and uses come back, with the night's natural healing."""
    return party_view(number, parties.change(number, after_a_night))


@router.post("/parties/{id}/initiative")
def roll_party_initiative(number: Id, request: PreRolled) -> Party:
    """Initiative ahead. The party's next fight uses it up."""
    return party_view(number, parties.change(number, lambda p: with_initiative(p, request.totals)))


@router.get("/effects")
def list_effects(rules: Name = DEFAULT_EDITION) -> list[EffectEntry]:
    """The user's own first. Each hides a bundled one of its name."""
    own = effects.effects()
    found = bundled_effects(parse_edition(rules))
    bundled = [effect_entry(e, False) for e in found if name_key(e.name) not in own]
    return [effect_entry(e, True) for e in own.values()] + sorted(bundled, key=lambda e: e.label)


@router.post("/effects", status_code=201)
def save_effect(request: NewEffect) -> EffectEntry:
    effect = effect_from_dict(request.effect)
    effects.save(effect)
    return effect_entry(effect, True)


@router.delete("/effects", status_code=204)
def delete_effect(name: Name) -> None:
    effects.remove(name)
