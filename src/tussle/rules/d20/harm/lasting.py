"""The effects that a creature is under: keeping its figures in line with them, and ending them."""

from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.register import OWN_SIDE, Note, Seen, rule
from tussle.engine.state import OPENING, State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import ENDS_ON_ATTACK, RULED, SUMMONING, Effect
from tussle.model.sizes import COLOSSAL, FINE
from tussle.rules.d20.body.bonds import match_holds
from tussle.rules.d20.body.conditions import (
    DEGREES,
    PRONE,
    add_condition,
    is_lasting_condition,
    is_there,
    make_lasting,
    remove_condition,
)
from tussle.rules.d20.body.degrees import combined
from tussle.rules.d20.body.flying import fall_if_helpless
from tussle.rules.d20.body.immunities import is_immune_to
from tussle.rules.d20.body.modifiers import ability_score, modifiers_on
from tussle.rules.d20.body.weapons import drop
from tussle.rules.d20.harm.health import full_hp, settle_health
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import make_room, span_of
from tussle.rules.d20.space.resizing import resize

EFFECT: Final = rule("core.effect")
DURATIONS: Final = rule("core.durations")
ENDS: Final = Note(DURATIONS, "effect-ends", seen=OWN_SIDE)
ENDS_UNSEEN: Final = Note(DURATIONS, ENDS.type, secret=True)
VANISHES: Final = Note(EFFECT, "vanishes", seen=Seen())

SECRET: Final = "secret"  # the tag of an effect that not even its bearer's side is told of

PURSUIT_ENDS_STEP: Final = StepName("pursuit-ends")

# Counts before and after every real one.
START_OF_ROUND: Final = 1_000
END_OF_ROUND: Final = -1_000


def keeps_off(state: State, combatant: Combatant, effect: Effect, condition: str) -> bool:
    """Whether an immunity keeps one of the effect's conditions off."""
    return RULED not in effect.tags and is_immune_to(state, combatant, condition)


def _conditions_from(state: State, combatant: Combatant) -> set[str]:
    found = {
        name
        for active in combatant.effects
        for name in active.effect.conditions
        if name != PRONE and not keeps_off(state, combatant, active.effect, name)
    }
    if not found.isdisjoint(DEGREES):
        own = frozenset([name for name in DEGREES if is_lasting_condition(combatant, name)])
        causes = [frozenset(found.intersection(a.effect.conditions)) for a in combatant.effects]
        found.update(combined([own, *causes]))
    if combatant.effects:
        lowered = {each.stat for each in modifiers_on(state, combatant) if each.amount < 0}
        for ability in ("str", "dex", "int", "wis", "cha"):
            may_be_0 = ability in lowered or combatant.creature.abilities.get(ability) == 0
            if may_be_0 and ability_score(state, combatant, ability) == 0:
                found.add("helpless")
    return found


def set_effects(
    table: Table, state: State, combatant: Combatant, effects: tuple[ActiveEffect, ...]
) -> None:
    """Change its effects, and with them its hit points, size and conditions."""
    hp_before, before = full_hp(state, combatant), _conditions_from(state, combatant)
    for name in sorted(combatant.conditions.intersection(DEGREES) - before):
        make_lasting(combatant, name)
    former, combatant.effects = combatant.effects, effects
    match_holds(state, combatant, former)
    combatant.hp += full_hp(state, combatant) - hp_before
    after = _conditions_from(state, combatant)
    for name in sorted(before - after):
        if not is_lasting_condition(combatant, name):
            remove_condition(table, combatant, name)
    for name in sorted(after - before):
        if name in combatant.conditions:
            make_lasting(combatant, name)
        inflict(table, state, combatant, name)
    update_figures(table, state, combatant)


def inflict(table: Table, state: State, combatant: Combatant, condition: str) -> None:
    add_condition(table, state, combatant, condition)
    if combatant.height:
        fall_if_helpless(state, combatant)
    if condition in ("stunned", "panicked", "asleep", "helpless", "unconscious"):
        for weapon in combatant.wielding:
            drop(table, state, combatant, weapon)


def update_figures(table: Table, state: State, combatant: Combatant) -> None:
    """After a change to its figures: its size, its health, its holds and its place."""
    creature = combatant.creature
    changes = [active.effect.size_change for active in combatant.effects]
    size = creature.size + max([0, *changes]) + min([0, *changes])
    combatant.size = max(FINE, min(COLOSSAL, size))
    resize(state, combatant, span_of(creature.space, combatant.size, creature.size))
    settle_health(table, state, combatant)
    if state.holds:
        edition(state).review_holds(table, state)
    make_room(table, state, combatant)


def remove_effect(table: Table, state: State, combatant: Combatant, name: str) -> None:
    end_effects(table, state, combatant, [a for a in combatant.effects if a.effect.name == name])


def end_effects(
    table: Table, state: State, combatant: Combatant, ending: list[ActiveEffect]
) -> None:
    """They are among its own, and have one name."""
    if ending and is_there(combatant):
        note = ENDS_UNSEEN if SECRET in ending[0].effect.tags else ENDS
        table.note(note, combatant, effect=ending[0].effect.name)
    for active in ending:
        if active.effect.temporary_hp:
            combatant.temporary_hp = 0
        if active.effect.pursuit is not None:
            ended = Action("direct", name=active.effect.name)
            state.push(Step(PURSUIT_ENDS_STEP, combatant.name, action=ended))
        if SUMMONING in active.effect.tags:
            table.note(VANISHES, combatant)
            combatant.present = False
    kept = [a for a in combatant.effects if not any(a is gone for gone in ending)]
    set_effects(table, state, combatant, tuple(kept))


def end_invisibility(table: Table, state: State, attacker: Combatant) -> None:
    """End what lasts only until it attacks, as the plain spell does."""
    for active in attacker.effects:
        if ENDS_ON_ATTACK in active.effect.tags:
            end_effects(table, state, attacker, [active])


def is_under(combatant: Combatant, effect: Effect) -> bool:
    return any(active.effect.name == effect.name for active in combatant.effects)


def starting_now(state: State, source: Combatant | None, effect: Effect) -> ActiveEffect:
    current = state.named.get(state.turn.actor)
    timed = current is not None and state.phase != OPENING
    return ActiveEffect(
        effect,
        "" if source is None else source.name,
        effect.rounds,
        state.round + 1 + (state.phase == OPENING),
        current.initiative if current is not None and timed else START_OF_ROUND,
        state.turn.actor,
    )


def swap_effect(combatant: Combatant, old: ActiveEffect, new: ActiveEffect) -> None:
    """For a change that leaves its figures as they are."""
    combatant.effects = tuple([new if active is old else active for active in combatant.effects])


def is_summoned(combatant: Combatant) -> bool:
    return any(SUMMONING in active.effect.tags for active in combatant.effects)
