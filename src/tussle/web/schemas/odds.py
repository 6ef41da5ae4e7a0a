"""The odds of one option, in full."""

from pydantic import BaseModel, Field

from tussle.web.schemas.steps import Narrowing


class Explained(Narrowing):
    option: str = Field(max_length=1_000, description="Its id.")


class OddsLine(BaseModel):
    probability: float
    label: str = Field(description="Such as “46%”.")
    text: str


class OddsSection(BaseModel):
    id: str
    title: str
    lines: list[OddsLine]


class ExplanationView(BaseModel):
    revision: int
    summary: list[str] = Field(description="The chance of success and the damage, in words.")
    sections: list[OddsSection] = Field(description="Each roll, the ways to fail, and the rest.")
