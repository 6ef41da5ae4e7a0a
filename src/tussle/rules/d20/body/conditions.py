"""Conditions: what each one changes, and what it rules out."""

from typing import Final

from tussle.engine.combatant import DEAD, DISABLED, HEALTHY, STAGGERED, Combatant
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.effects import UNTYPED, Modifier
from tussle.rules.d20.hooks import edition

CONDITIONS: Final = rule("core.conditions")
GAINED: Final = Note(CONDITIONS, "condition", seen=Seen("condition"))
LOST: Final = Note(CONDITIONS, "condition-ends", seen=Seen("condition"))

PRONE: Final = "prone"
WHIRLING: Final = "whirling"  # as a whirlwind, which neither threatens nor provokes
CONFUSED: Final = "confused"
CHARMED: Final = "charmed"
DOMINATED: Final = "dominated"
DAZED: Final = "dazed"
_FEAR: Final = {"attack": -2, "saves": -2, "skills": -2, "checks": -2}
_CHANGES: Final[dict[str, dict[str, int]]] = {
    "asleep": {},
    "blinded": {"ac": -2, "escape artist": -4, "hide": -4, "move silently": -4, "tumble": -4},
    CONFUSED: {},
    "bound": {},
    CHARMED: {},
    "cowering": {"ac": -2},
    "daylight": {},
    "dazed": {},
    "dazzled": {"attack": -1, "spot": -1},
    "deafened": {"initiative": -4},
    DOMINATED: {},
    "entangled": {"attack": -2, "dex": -4},
    "exhausted": {"str": -6, "dex": -6},
    "fascinated": {"spot": -4, "listen": -4},
    "fatigued": {"str": -2, "dex": -2},
    "freedom of movement": {},
    "frightened": _FEAR,
    "gaseous": {},
    "helpless": {},
    "immobilised": {},
    "invisible": {},
    "nauseated": {},
    "panicked": _FEAR,
    "paralysed": {},
    "petrified": {},
    PRONE: {"melee-attack": -4, "melee-ac": -4, "ranged-ac": 4},
    "see invisibility": {},
    "powerless": {},
    "repelled": {},
    "shaken": _FEAR,
    "sickened": {**_FEAR, "damage": -2},
    "silenced": {},
    "slowed": {"attack": -1, "ac": -1, "ref": -1},
    "staggered": {},
    "stunned": {"ac": -2},
    "unconscious": {},
    WHIRLING: {},
    "true seeing": {},
}
# The steps of fear, and of tiredness, are degrees of one condition: only the worst counts.
DEGREES: Final = {
    "shaken": "fear",
    "frightened": "fear",
    "panicked": "fear",
    "fatigued": "fatigue",
    "exhausted": "fatigue",
}
CONDITION_MODIFIERS: Final = {
    name: tuple(
        [Modifier(stat, amount, DEGREES.get(name, UNTYPED), name) for stat, amount in by.items()]
    )
    for name, by in _CHANGES.items()
}
HELPLESS: Final = frozenset(["asleep", "helpless", "paralysed", "petrified", "unconscious"])
NO_ACTIONS: Final = HELPLESS | {"cowering", "dazed", "fascinated", "stunned"}
NO_ATTACKS: Final = frozenset(["nauseated", "panicked", "powerless"])
NO_DEX: Final = frozenset(["blinded", "bound", "cowering", "stunned"])
HALF_SPEED: Final = frozenset(["blinded", "entangled", "exhausted", "slowed"])
NO_RUNNING: Final = HALF_SPEED | {"fatigued"}


def first_of(combatant: Combatant, conditions: frozenset[str]) -> str:
    """One of these conditions that it has, or an empty string."""
    if not combatant.conditions or conditions.isdisjoint(combatant.conditions):
        return ""
    return min(combatant.conditions & conditions, default="")


def is_conscious(combatant: Combatant) -> bool:
    health = combatant.health
    return health == HEALTHY or health == STAGGERED or health == DISABLED


# By edition, where fewer conditions than NO_ACTIONS take the whole turn.
_NO_ACTIONS_IN: Final[dict[str, frozenset[str]]] = {}


def let_act(rules: str, condition: str) -> None:
    """Declare that in this edition the condition leaves a creature some of its turn."""
    _NO_ACTIONS_IN[rules] = NO_ACTIONS - {condition}


def can_act(combatant: Combatant) -> bool:
    if not combatant.present or not is_conscious(combatant):
        return False
    return not combatant.conditions or combatant.conditions.isdisjoint(
        _NO_ACTIONS_IN.get(combatant.creature.rules, NO_ACTIONS)
    )


def is_helpless(combatant: Combatant) -> bool:
    return not is_conscious(combatant) or bool(first_of(combatant, HELPLESS))


def is_there(combatant: Combatant) -> bool:
    """On the field and not dead."""
    return combatant.present and combatant.health != DEAD


def has_trait(combatant: Combatant, name: str) -> bool:
    """By its nature, or from an effect."""
    return name in combatant.creature.traits or name in combatant.conditions


def add_condition(table: Table, state: State, combatant: Combatant, name: str) -> None:
    if name not in combatant.conditions:
        combatant.conditions = combatant.conditions | {name}
        table.note(GAINED, combatant, condition=name)
        if state.holds:
            edition(state).review_holds(table, state)


def make_lasting(combatant: Combatant, name: str) -> None:
    """It has the condition for its own reason, so the end of an effect does not lift it."""
    combatant.set_counter(f"lasting {name}", 1)


def is_lasting_condition(combatant: Combatant, name: str) -> bool:
    return combatant.counter(f"lasting {name}") > 0


def remove_condition(table: Table, combatant: Combatant, name: str) -> None:
    if name in combatant.conditions:
        if combatant.counters:
            combatant.set_counter(f"lasting {name}", 0)
        combatant.conditions = combatant.conditions - {name}
        table.note(LOST, combatant, condition=name)
