"""Actions as programs give them: built from plain values, and checked for unknown names."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from tussle.api.arguments import expect, expect_optional, several
from tussle.api.status import Status
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ALLOWED
from tussle.engine.questions import Question
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.dice import Dice, number_or_dice
from tussle.model.messages import IllegalActionError, InputError, unknown
from tussle.model.scene import Square
from tussle.rules.d20.turns.legality import impossibility, refusal
from tussle.rules.d20.turns.preview import first_roll

_FIELDS = (
    "target",
    "name",
    "options",
    "to",
    "path",
    "amount",
    "targets",
    "threats",
    "then",
    "value",
)
_SPELLINGS = {
    "total-defense": "total-defence",
    "paralyzed": "paralysed",
    "immobilized": "immobilised",
    "stabilized": "stable",
}
_FARTHEST = 10_000  # squares from the origin
_LARGEST_AMOUNT = 1_000_000


@dataclass(frozen=True)
class Option:
    """Something that a creature might do now."""

    action: Action
    rule: str
    cost: str
    refusal: IllegalActionError | None = None  # None where it is legal
    waivable: bool = False  # the game master may allow it all the same
    rolls: tuple[Question, ...] = ()  # its first d20, then the rolls that oppose it


def option_for(state: State, who: Combatant, action: Action) -> Option:
    rule = state.edition.actions[action.kind]
    cited = state.edition.cite(rule.rule)
    cost, refused = rule.cost(state, who, action), refusal(state, who, action)
    if refused is None:
        return Option(action, cited, cost, rolls=tuple(first_roll(state, who, action)))
    return Option(action, cited, cost, refused.error(), impossibility(state, who, action) is None)


def make_action(kind: str, **fields: Any) -> Action:
    """An action from JSON-like values: lists for squares, names and options."""
    if "weapon" in fields and "name" not in fields:
        fields["name"] = fields.pop("weapon")
    for name in fields:
        if name not in _FIELDS:
            raise unknown("key", name, _FIELDS)
    given = {name: value for name, value in fields.items() if value is not None}
    # Checked before the Action is made, which in the compiled build takes only its own types.
    expect("action", kind, str)
    expect("name", given.get("name", ""), str)
    if isinstance(given.get("amount"), str):
        amount = number_or_dice(given.pop("amount"))
        given["amount" if isinstance(amount, int) else "value"] = amount
    expect("amount", given.get("amount", 0), int)
    given["target"] = _name_of(given.get("target", ""))
    if "options" in given:
        given["options"] = frozenset(several("options", given["options"], str))
    for name in ("targets", "threats"):
        given[name] = tuple(map(_name_of, several(name, given.get(name, ()), str, Status)))
    if "to" in given:
        given["to"] = _square(given["to"])
    given["path"] = tuple(map(_square, _listed(given.get("path", ()))))
    if isinstance(given.get("then"), Mapping):
        given["then"] = make_action(**given["then"])
    expect_optional("then", given.get("then"), Action)
    return Action(kind, **given)


def action_to_json(action: Action) -> dict[str, Any]:
    """What `make_action` takes. A ruling's `value` is left out."""
    data = {
        "kind": action.kind,
        "target": action.target,
        "name": action.name,
        "options": sorted(action.options),
        "to": list(action.to or ()),
        "path": [list(square) for square in action.path],
        "amount": str(action.value) if isinstance(action.value, Dice) else action.amount,
        "targets": list(action.targets),
        "threats": list(action.threats),
        "then": action.then and action_to_json(action.then),
    }
    return {name: value for name, value in data.items() if value}


def _listed(path: Any) -> list[Any]:
    expect("path", path, list, tuple)
    return list(path)


def _square(value: Any) -> Square:
    pair = list(value) if isinstance(value, list | tuple) else []
    if len(pair) != 2 or not all(isinstance(n, int) and abs(n) <= _FARTHEST for n in pair):
        raise InputError("bad-square", value=str(value)[:40], limit=_FARTHEST)
    return (pair[0], pair[1])


def _name_of(combatant: str | Status) -> str:
    name = combatant.name if isinstance(combatant, Status) else combatant
    expect("combatant", name, str)
    return name


def combatant_named(state: State, name: str | Status) -> Combatant:
    """In any letter case."""
    name = _name_of(name)
    if name in state.named:
        return state.named[name]
    for combatant in state.combatants:
        if combatant.name.casefold() == name.casefold():
            return combatant
    raise unknown("combatant", name, state.named)


def _names(state: State, place: str, given: Any) -> tuple[str, ...]:
    return tuple(combatant_named(state, each).name for each in several(place, given, str, Status))


def _respelt(action: Action) -> Action:
    """With the books' American spellings of actions and conditions as the rules have them."""
    names_condition = action.kind in ("condition", "remove-condition")
    name = _SPELLINGS.get(action.name, action.name) if names_condition else action.name
    return replace(action, kind=_SPELLINGS.get(action.kind, action.kind), name=name)


def well_formed(state: State, action: Action) -> Action:
    """The action with its creatures' names spelt exactly; an error if anything is unknown."""
    expect("action", action, Action)
    expect("action", action.kind, str)
    expect("name", action.name, str)
    expect("amount", action.amount, int)
    options = frozenset(several("options", action.options, str))
    action = _respelt(action)
    rule = state.edition.actions.get(action.kind)
    if rule is None:
        raise unknown("action", action.kind, state.edition.actions)
    for option in sorted(options - {ALLOWED, *rule.accepts}):
        if not rule.accepts:
            raise InputError("takes-no-options", action=action.kind)
        raise unknown("option", option, rule.accepts)
    if isinstance(action.value, Dice) and not rule.takes_dice:
        raise InputError("takes-no-dice", action=action.kind)
    if abs(action.amount) > _LARGEST_AMOUNT:
        raise InputError("bad-amount", value=str(action.amount)[:40], limit=_LARGEST_AMOUNT)
    return replace(
        action,
        options=options,
        to=None if action.to is None else _square(action.to),
        path=tuple(map(_square, _listed(action.path))),
        target=action.target and combatant_named(state, action.target).name,
        targets=_names(state, "targets", action.targets),
        threats=_names(state, "threats", action.threats),
        then=action.then and well_formed(state, action.then),
    )
