"""The requests that open a fight and move it on."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tussle.model.limits import MAX_COMBATANTS, MAX_DICE
from tussle.web.schemas.common import Keys, Name, Number, Request, Square

Names = Annotated[list[Name], Field(max_length=MAX_COMBATANTS)]
Seed = Annotated[int, Field(ge=0, lt=2**53)]


class ControlChange(Request):
    dice: Literal["roll", "ask", "ask-unless-secret"] | None = None
    reactions: Literal["tactic", "always", "never", "ask"] | None = None


class EncounterChoice(Request):
    """An example, or the keys of an encounter file with creatures by name or inline."""

    example: Name | None = None
    encounter: Keys | None = None
    party: Number | None = Field(
        default=None, description="A saved party, which joins as side `party`."
    )
    party_keys: Keys = Field(
        default={}, description="Combatant keys for each member: aware, hiding..."
    )
    member_keys: dict[Name, Keys] = Field(default={}, description="The same for single members.")
    prepared: Number | None = Field(
        default=None, description="A prepared encounter, with its own party or else `party`."
    )
    seed: Seed | None = None


class NewFight(EncounterChoice):
    players_side: Name | None = Field(
        default=None, description="By default `party`; in an example without one, its first people."
    )
    controls: dict[Name, ControlChange] = Field(
        default={}, description="By combatant or side. The players' side asks by default."
    )


class NewSimulation(EncounterChoice):
    fight: Number | None = Field(default=None, description="The encounter of this saved fight.")
    from_here: bool = Field(default=False, description="Play `fight` on from where it stands.")
    count: int = Field(default=1_000, ge=1, le=100_000)


class ActionData(Request):
    """An option's `action`, or a ruling. `kind` says which of the other fields matter."""

    kind: Name
    target: Name = ""
    name: Name = ""
    options: Names = []
    to: Square | None = None
    path: list[Square] = Field(default=[], max_length=1_000)
    amount: Number | Name = Field(default=0, description="For damage and healing, also dice.")
    targets: Names = []
    threats: Names = Field(default=[], description="Without a map: whose attacks it provokes.")
    then: "ActionData | None" = Field(default=None, description="What is readied or scheduled.")
    effect: Name | Keys | None = None
    spell: Name | Keys | None = Field(default=None, description="For `cast`: one it has not.")
    caster_level: int | None = Field(default=None, ge=1, le=100)
    dc: int | None = Field(default=None, ge=1, le=999, description="Of the effect's save.")
    creature: Name | Keys | None = None
    combatants: list[Keys] | None = Field(
        default=None, max_length=MAX_COMBATANTS, description="Newcomers, as in an encounter file."
    )
    scene: Keys | None = Field(default=None, description="The keys of [scene] that change.")
    settings: dict[Name, Name] | None = Field(
        default=None, description="Those that change, or `preset`."
    )


class Narrowing(BaseModel):
    """Whose options, against whom, and under which toggles."""

    actor: Name | None = None
    target: Name | None = Field(default=None, description="Leave out those aimed at anyone else.")
    options: Names = Field(default=[], description="Each is added to the kinds that accept it.")
    threats: Names = []
    revision: int | None = Field(default=None, description="Get 409 if the fight has moved on.")


class Step(Request):
    revision: Number = Field(description="Of the view that was acted on. A stale one gets 409.")


class CarryOver(Step):
    overwrite: Names | None = Field(
        default=None, description="Needed if any are disputed: those who take this fight's wounds."
    )
    join: Names = Field(default=[], description="The guests who become members.")
    party_revision: Number | None = Field(default=None, description="A stale one gets 409.")


class Act(Step):
    action: ActionData
    actor: Name | None = Field(default=None, description="By default, whoever's turn it is.")
    allow: bool = Field(default=False, description="Waive the rule that forbids it, as a ruling.")


class Reply(Step):
    """With neither `reply` nor `total`, the dice are rolled or the tactic decides."""

    reply: Number | Name | Annotated[list[Number], Field(max_length=MAX_DICE)] | None = Field(
        default=None, description="The die, each die, or the id of one of the question's `answers`."
    )
    total: Number | None = None
    modifier: Number = 0


class Controls(Step):
    controls: dict[Name, ControlChange] = Field(default={}, description="By combatant or side.")
    players_side: Name | None = None
