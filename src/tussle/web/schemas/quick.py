"""The questions of the two cards, and the answers that are not the library's own JSON."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from tussle.api.walk_through import MOST_STEPS
from tussle.readers.figure_line import LONGEST
from tussle.web.schemas.common import Keys, Name, Request
from tussle.web.schemas.steps import Seed

Line = Annotated[str, Field(max_length=LONGEST)]


class Duellists(Request):
    actor: Line | Keys = Field(
        description="A name, a line of figures (even none), or a file's keys."
    )
    foe: Line | Keys
    rules: Name | None = None
    preset: Name | None = None
    settings: dict[Name, Name] = {}


class DuelQuestion(Duellists):
    given: Name | None = Field(default=None, description="Such as `held` or `swallowed`.")


class GrappleQuestion(DuelQuestion):
    after: list[Line] = Field(
        default=[], max_length=MOST_STEPS, description="The `step` of each outcome so far."
    )


class ChanceLine(BaseModel):
    text: str
    probability: float
    label: str = Field(description="Such as “46.0%”.")


class DuelSide(BaseModel):
    label: str
    best: ChanceLine
    tactics: ChanceLine


class DuelView(BaseModel):
    exact: bool
    sides: list[DuelSide]
    notes: list[str] = Field(description="What the figures rest on.")
    ranking: list[ChanceLine] = Field(description="The actor's chance to win after each action.")
    solution: dict[str, Any] = Field(description="As `tussle solve --json` gives it.")


class SurpriseQuestion(Request):
    encounter: Keys = Field(description="The keys of an encounter file.")
    seed: Seed | None = None


class Watcher(BaseModel):
    name: str
    label: str
    side: str
    surprised: ChanceLine


class SurpriseView(BaseModel):
    samples: int
    openings: list[ChanceLine] = Field(description="Each way for the fight to open.")
    combatants: list[Watcher]
    notes: list[str]


class SurpriseRoll(BaseModel):
    seed: int = Field(description="Opens the same fight.")
    text: str
    surprised: list[str]
    lines: list[str]
