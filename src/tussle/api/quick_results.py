"""The quick answer as values. Their texts are in the reader's language."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from typing import Any

from tussle.api.actions import action_to_json
from tussle.model.action import Action


def plain(value: Any) -> Any:
    """As JSON has it, with each exact chance as a fraction in a string."""
    if isinstance(value, Action):
        return action_to_json(value)
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, Fraction) else value


@dataclass(frozen=True)
class Roll:
    text: str
    rule: str
    success: Fraction  # once it is rolled
    label: str  # such as "46.0%"


@dataclass(frozen=True)
class Outcome:
    """One way for things to end. Add `step` to `after` to go on from there."""

    step: str
    text: str
    standing: str
    chance: Fraction
    label: str


@dataclass(frozen=True)
class Prospect:
    """What follows. Where it `needs` figures that were not typed, it has no numbers."""

    needs: tuple[str, ...] = ()
    assumes: tuple[str, ...] = ()  # figures that were not typed, and are worked out
    remarks: tuple[str, ...] = ()  # those two and the damage, as sentences
    rolls: tuple[Roll, ...] = ()
    outcomes: tuple[Outcome, ...] = ()  # the likeliest first, as if nobody dropped from damage
    mean_damage: float = 0.0  # to the foe
    mean_damage_taken: float = 0.0
    drops: float | None = None  # the foe; None without its hit points
    is_dropped: float | None = None
    exact: bool = True


@dataclass(frozen=True)
class QuickOption:
    """`success` is None for what cannot fail or succeed, and where a figure is wanted."""

    id: str
    kind: str
    action: Action
    text: str
    cost: str
    cost_text: str
    rule: str
    roll: str
    success: Fraction | None
    label: str
    way_out: bool
    follows: Prospect


@dataclass(frozen=True)
class Forbidden:
    """The actions that one reason rules out."""

    kinds: tuple[str, ...]
    text: str
    reason: str
    rule: str


@dataclass(frozen=True)
class FoesTurn:
    """By its default tactic, if the two still stand as they do."""

    heading: str
    plan: tuple[str, ...]
    follows: Prospect


@dataclass(frozen=True)
class Wanted:
    """A figure that a line leaves out. Without one that is `needed`, some chance is missing."""

    of: str  # "actor" or "foe"
    figure: str
    label: str
    needed: bool


@dataclass(frozen=True)
class Arrow:
    """One side's best single attempt to get from one standing to another. Both are the actor's."""

    start: str
    end: str
    by: str  # "actor" or "foe"
    text: str
    rule: str
    chance: Fraction
    label: str


@dataclass(frozen=True)
class GrappleStates:
    states: Mapping[str, str]  # the actor's worst standing first, each with its label
    arrows: tuple[Arrow, ...]

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = plain(self)
        return data


@dataclass(frozen=True)
class QuickAnswer:
    actor: str
    foe: str
    rules: str
    given: str
    standing: str  # once the steps of `story` are taken
    heading: str
    story: tuple[str, ...]
    hp: tuple[int | None, ...]  # of the two, where it is known
    has_acted: bool  # its turn has no standard action or attack left
    options: tuple[QuickOption, ...]  # the ways out first, then by chance
    forbidden: tuple[Forbidden, ...]
    foes_turn: FoesTurn | None  # None once either is down
    wanted: tuple[Wanted, ...]
    not_automated: Mapping[str, tuple[str, ...]]
    names: Mapping[str, str]  # as shown in the reader's language, where they differ

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = plain(self)
        return data
