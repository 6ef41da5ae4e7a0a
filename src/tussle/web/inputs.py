"""Requests as the values that the library takes. Nothing here reads a file that a request names."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from tussle.api.encounters import make_encounter, read_encounter
from tussle.api.examples import example_files
from tussle.api.fight import Fight
from tussle.api.keeping import set_controls
from tussle.api.parties import PARTY_SIDE, new_party
from tussle.api.prepared import keys_of
from tussle.api.values import creature_from
from tussle.engine.asking import Control
from tussle.engine.questions import GAME_MASTER
from tussle.model.encounter import Encounter
from tussle.model.messages import InputError, unknown
from tussle.readers.editions import parse_edition
from tussle.readers.effects import affliction_from_dict, effect_to_dict
from tussle.readers.toml_text import within
from tussle.store import encounters, parties
from tussle.store.encounters import Prepared
from tussle.web.schemas.library import NewParty
from tussle.web.schemas.steps import ControlChange, EncounterChoice, NewFight
from tussle.web.views.creatures import fight_title

PLAYER = Control("ask", "ask")

Choice = TypeVar("Choice", bound=EncounterChoice)


def party_of(request: NewParty) -> parties.Party:
    members = []
    for number, given in enumerate(request.members, 1):
        with within(f"members[{number}]"):
            creature = creature_from(given.creature, request.rules)
        hp = creature.hp if given.hp is None else min(given.hp, creature.hp)
        name = given.name.strip() or creature.name
        lost = {str(ability): amount for ability, amount in given.ability_damage.items() if amount}
        drained = {
            str(ability): amount for ability, amount in given.ability_drain.items() if amount
        }
        afflictions = []
        for place, table in enumerate(given.afflictions, 1):
            with within(f"members[{number}].afflictions[{place}]"):
                afflictions.append(effect_to_dict(affliction_from_dict(table, creature.rules)))
        members.append(
            parties.Member(
                name,
                creature,
                hp,
                given.nonlethal,
                given.initiative,
                lost,
                drained,
                given.negative_levels,
                given.spent,
                afflictions,
            )
        )
    return new_party(request.name, parse_edition(request.rules), members)


def with_prepared(choice: Choice) -> Choice:
    """The request with the prepared encounter that it names spelt out, under its own keys."""
    if choice.prepared is None:
        return choice
    if choice.encounter is not None or choice.example is not None:
        raise InputError("prepared-alone")
    stored = vars(encounters.get(choice.prepared))
    keys = {key: value for key, value in stored.items() if key in type(choice).model_fields}
    own = choice.model_dump(exclude_unset=True, exclude_none=True, exclude={"prepared"})
    return choice.model_validate(keys | own)


def encounter_of(choice: EncounterChoice) -> Encounter:
    choice = with_prepared(choice)
    if choice.example is not None and choice.encounter is None and choice.party is None:
        files = {path.stem: path for path in example_files()}
        if choice.example not in files:
            raise unknown("example", choice.example, files)
        return read_encounter(files[choice.example])
    if choice.encounter is None or choice.example is not None:
        raise InputError("example-or-encounter")
    prepared = Prepared(choice.encounter, choice.party, choice.party_keys, choice.member_keys)
    return make_encounter(keys_of(prepared))


def open_fight(encounter: Encounter, request: NewFight) -> tuple[Fight, str]:
    """The fight, and the players' side. Their dice are asked for, and the sighting pauses."""
    sides = {entry.name: entry.side for entry in encounter.entries}
    side = request.players_side
    if side is None:
        side = next((each for each in sides.values() if each.lower() == PARTY_SIDE), "")
        if not side and request.example is not None:
            people = [each.side for each in encounter.entries if each.creature.type == "humanoid"]
            side = next(iter(people), "")
    check_side(side, sides)
    controls = usual_controls(sides, side)
    change_controls(controls, request.controls, sides)
    if not encounter.title:
        encounter = replace(encounter, title=fight_title(encounter))
    # A script is played through before anyone is asked anything.
    fight = Fight(encounter, request.seed, ask={} if encounter.script else controls)
    set_controls(fight, controls)
    return fight, side


def usual_controls(sides: Mapping[str, str], players_side: str) -> dict[str, Control]:
    players = {name: PLAYER for name in sides if sides[name] == players_side}
    return players | {GAME_MASTER: Control("roll", "ask")}


def check_side(side: str, sides: Mapping[str, str]) -> None:
    if side and side not in sides.values():
        raise unknown("side", side, sides.values())


def change_controls(
    controls: dict[str, Control], changes: Mapping[str, ControlChange], sides: Mapping[str, str]
) -> None:
    """A change is for a combatant, for a whole side, or under "" for the game master."""
    for key, change in changes.items():
        on_side = [name for name, side in sides.items() if side == key]
        names = [key] if key in sides or key == GAME_MASTER else on_side
        if not names:
            raise unknown("combatant", key, [*sides, *sides.values()], place="controls")
        for name in names:
            was = controls.get(name) or Control()
            controls[name] = Control(change.dice or was.dice, change.reactions or was.reactions)
