"""Encounters prepared ahead."""

from pydantic import BaseModel, Field

from tussle.web.schemas.common import Keys, Name, Number, Request
from tussle.web.schemas.steps import ControlChange
from tussle.web.schemas.views import MapView


class NewEncounter(Request):
    encounter: Keys = Field(description="The keys of its file. Its `title` is its name.")
    party: Number | None = Field(default=None, description="It joins as it is when this starts.")
    party_keys: Keys = Field(default={}, description="Combatant keys for each member.")
    member_keys: dict[Name, Keys] = Field(default={}, description="The same for single members.")
    controls: dict[Name, ControlChange] = Field(default={}, description="As for a new fight.")
    revision: Number | None = Field(
        default=None, description="Of the one that this replaces. A stale one gets 409."
    )


class EncounterCard(BaseModel):
    id: int
    revision: int
    title: str
    text: str = Field(description="Who fights in it; or why it cannot start as it stands.")
    party: int | None
    ready: bool = Field(description="It can be started without a change.")


class PreparedEncounter(EncounterCard):
    encounter: Keys
    party_keys: Keys
    member_keys: dict[str, Keys]
    controls: dict[str, Keys]


class Standee(BaseModel):
    name: str
    label: str
    side: str


class Layout(BaseModel):
    combatants: list[Standee] = Field(description="In the order of their tables, then the party.")
    map: MapView
    scene: Keys
