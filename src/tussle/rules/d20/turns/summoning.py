"""core.summoning: a creature joins its summoner, acts after it, and vanishes in time."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.creature import Creature
from tussle.model.effects import SUMMONING, Effect, Modifier
from tussle.model.encounter import Entry
from tussle.model.limits import MAX_COMBATANTS
from tussle.model.scene import Square
from tussle.rules.d20.awareness.noticing import overlook
from tussle.rules.d20.body.checks import rolled
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.space.grid import nearest_room
from tussle.rules.d20.turns.initiative import place_in_order
from tussle.rules.d20.turns.setup import bring_in, new_combatant

SUMMONS_RULE: Final = rule("core.summoning")
ANSWERS: Final = Roll(SUMMONS_RULE, "summons-answered")
HOW_MANY: Final = Roll(SUMMONS_RULE, "summoned-number")
SUMMONS: Final = Note(SUMMONS_RULE, "summons", seen=Seen())

_AUGMENTED: Final = (Modifier("str", 4, "enhancement"), Modifier("con", 4, "enhancement"))


def free_name(state: State, wanted: str) -> str:
    name, number = wanted, 1
    while name in state.named:
        number += 1
        name = f"{wanted} {number}"
    return name


def stay_of(rounds: int) -> Effect:
    """The effect whose end sends a summoned creature back."""
    return Effect("summoned", rounds=max(1, rounds), tags=frozenset([SUMMONING]))


def summon(
    table: Table, state: State, summoner: Combatant, entry: Entry, at: Square, stay: Effect
) -> None:
    summoned = new_combatant(entry)
    state.add(summoned)
    summoned.x, summoned.y = nearest_room(state, summoned, at)
    summoned.initiative = summoner.initiative
    overlook(summoned, [foe for foe in state.combatants if summoner.name in foe.unnoticed_by])
    order = state.order
    after = order.index(summoner.name) + 1 if summoner.name in order else len(order)
    place_in_order(state, summoned, after)
    table.note(SUMMONS, summoner, summoned)
    apply_effect(table, state, summoner, [summoned], stay)
    bring_in(table, state, summoned)


def call_creatures(
    table: Table, state: State, summoner: Combatant, effect: Effect, at: Square
) -> None:
    """Bring those of an effect's `summons`, as near to that square as there is room."""
    summons = effect.summons
    assert summons is not None
    if summons.chance < 100 and not table.chance(ANSWERS, summoner, summons.chance):
        return
    creature: Creature = summons.creature
    stay = replace(stay_of(summons.rounds), caster_level=effect.caster_level)
    if effect.caster_level and "augment summoning" in summoner.creature.feats:
        stay = replace(stay, modifiers=_AUGMENTED)
    number = rolled(table, HOW_MANY, summoner, summons.count)
    for _ in range(min(number, MAX_COMBATANTS - len(state.combatants))):
        entry = Entry(creature, free_name(state, creature.name), summoner.side)
        summon(table, state, summoner, entry, at, stay)
