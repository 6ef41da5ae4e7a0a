"""The shapes that requests and answers of every kind share."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

Name = Annotated[str, Field(max_length=200)]
Number = Annotated[int, Field(ge=-1_000_000, le=1_000_000, strict=True)]
Square = tuple[Number, Number]
Keys = dict[str, Any]  # the keys of a creature, effect or encounter file


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Term(BaseModel):
    """`id` is what a request sends, and `label` what a person reads."""

    id: str
    label: str
    text: str = ""


class Problem(BaseModel):
    code: str
    text: str
    place: str = Field(default="", description="The key of the request that is at fault.")
    field: str = Field(default="", description="That key as the page labels it, where it does.")
    reason: str = Field(default="", description="`text` without the place.")
    rule: str = ""
    setting: str = ""
    waivable: bool = Field(
        default=False, description="The same request with `allow` would be taken."
    )


class Failure(BaseModel):
    error: Problem
