"""The ids of the rules, and the named rolls, choices and events that belong to them."""

from collections.abc import Iterable
from typing import Final

RULE_IDS: Final[list[str]] = []


def rule(rule_id: str) -> str:
    """Declare a rule, in the one module that enforces it."""
    assert rule_id not in RULE_IDS, f"{rule_id} is declared twice"
    RULE_IDS.append(rule_id)
    return rule_id


class Roll:
    """A reason to roll. With `naturals`, a 1 always fails and a 20 always succeeds."""

    def __init__(
        self, rule: str, purpose: str, naturals: bool = False, secret: bool = False
    ) -> None:
        self.rule = rule
        self.purpose = purpose
        self.naturals = naturals
        self.secret = secret


class Choice:
    """A reason to decide. A `reaction` lists taking it first and declining it last."""

    def __init__(self, rule: str, purpose: str, reaction: bool = False) -> None:
        self.rule = rule
        self.purpose = purpose
        self.reaction = reaction


class Seen:
    """What a side learns of an event that concerns others than its own members.

    Anyone sees the `keys`; the target's side sees those `by_target` too, and the actor's or the
    target's those `by_either`. The event is told `without` some keys, but any other key that
    the side may not see hides it whole, since its sentence could not be made. For a key that
    is withheld, `instead` names the one whose value is given in its place. An event among a
    side's own members is told in full, but for the keys that are `never` told.
    """

    def __init__(
        self,
        *keys: str,
        by_target: Iterable[str] = (),
        by_either: Iterable[str] = (),
        without: Iterable[str] = (),
        instead: dict[str, str] | None = None,
        never: Iterable[str] = (),
    ) -> None:
        self.keys = frozenset(keys)
        self.by_target = frozenset(by_target)
        self.by_either = frozenset(by_either)
        self.without = frozenset(without)
        self.instead = instead or {}
        self.never = frozenset(never)

    def terms(self) -> tuple[object, ...]:
        return self.keys, self.by_target, self.by_either, self.without, self.instead, self.never


OWN_SIDE: Final = Seen()  # told only to a side whose members are all that it names

# By the type of event, which is all that a saved one has of its note.
SEEN: Final[dict[str, Seen]] = {}


class Note:
    """A kind of event. No side is told of it unless it declares what is `seen`.

    A `secret` one has no audience either.
    """

    def __init__(
        self,
        rule: str,
        type: str,
        setting: str = "",
        secret: bool = False,
        seen: Seen | None = None,
    ) -> None:
        self.rule = rule
        self.type = type
        self.setting = setting
        self.secret = secret
        self.seen = seen
        if seen is not None:
            first = SEEN.setdefault(type, seen)
            assert first.terms() == seen.terms(), f"the notes of {type} differ in what is seen"
