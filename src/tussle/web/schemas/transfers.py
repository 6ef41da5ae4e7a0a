"""Importing files into the library, and restoring a backup."""

from pydantic import BaseModel, Field

from tussle.web.schemas.common import Problem, Request


class ImportView(BaseModel):
    id: int
    state: str = Field(description='"running", "done", "cancelled" or "failed".')
    done: int = Field(description="The files read so far, of a zip's `total`.")
    total: int
    creatures: int = Field(description="How many were understood, once it is done.")
    names: list[str] = Field(description="A few of them, those with letters beyond ASCII first.")
    guessed_encodings: list[str] = Field(description="Of the files that are not Unicode.")
    errors: list[Problem]


class KeepImport(Request):
    overwrite: bool = False


class Stored(BaseModel):
    counts: dict[str, int] = Field(description="By outcome, as `POST /creatures` names them.")
    kept: list[str] = Field(description="Those of which the library keeps its own figures.")


class Restored(BaseModel):
    fights: int = 0
    encounters: int = 0
    parties: int = 0
    effects: int = 0
    creatures: int = 0
    present: int = Field(default=0, description="Those that were here already.")
    kept: int = Field(default=0, description="Creatures and effects that have other figures here.")
