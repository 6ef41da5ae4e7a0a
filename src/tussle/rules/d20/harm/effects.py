"""Putting effects on creatures, and taking them off."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import DEAD, ActiveEffect, Combatant
from tussle.engine.register import Note, Roll, rule
from tussle.engine.state import OPENING, State
from tussle.engine.table import Table
from tussle.model.dice import Dice
from tussle.model.effects import Effect
from tussle.model.sizes import COLOSSAL, FINE
from tussle.rules.d20.body.checks import halves_taken, saves
from tussle.rules.d20.body.conditions import (
    CONDITIONS,
    PRONE,
    add_condition,
    is_immune_to,
    is_lasting_condition,
    is_there,
    make_lasting,
    remove_condition,
)
from tussle.rules.d20.body.modifiers import ability_score
from tussle.rules.d20.body.weapons import drop
from tussle.rules.d20.harm.damage import UNREDUCED, roll_part, wound
from tussle.rules.d20.harm.health import full_hp, heal, is_unliving, settle_health
from tussle.rules.d20.harm.swarms_and_incorporeal import (
    WHOLE,
    halves_of_magic,
    is_incorporeal,
    is_swarm,
)
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import make_room, span_of

EFFECT: Final = rule("core.effect")
DURATIONS: Final = rule("core.durations")
HEALING_ROLL: Final = Roll(EFFECT, "healing")
BEGINS: Final = Note(EFFECT, "effect")
ENDS: Final = Note(DURATIONS, "effect-ends")
EVADES: Final = Note("core.saves", "evades")
TEMPORARY: Final = Note(EFFECT, "temporary-hp")
VANISHES: Final = Note(EFFECT, "vanishes")
NOT_CURED: Final = Note(EFFECT, "not-cured")
IMMUNE: Final = Note(CONDITIONS, "immune")

SUMMONED: Final = "summoned"
# Counts before and after every real one.
START_OF_ROUND: Final = 1_000
END_OF_ROUND: Final = -1_000
_LIKE_STUNNING: Final = frozenset(["asleep", "paralysed", "stunned"])
_SPELL: Final = frozenset([UNREDUCED, "magic"])


def is_lasting(effect: Effect) -> bool:
    conditions = [condition for condition in effect.conditions if condition != PRONE]
    return bool(
        effect.modifiers or conditions or effect.size_change or effect.each_round or effect.rounds
    )


def apply_effect(
    table: Table, state: State, source: Combatant | None, targets: list[Combatant], effect: Effect
) -> list[str]:
    """Damage is rolled once for all; each target saves for itself. Names those who do not."""
    failed: list[str] = []
    if not targets:
        return failed
    rolled = [roll_part(table, source or targets[0], None, part) for part in effect.damage]
    for target in targets:
        if target.health == DEAD:
            continue
        save = effect.save
        saved = save is not None and saves(table, state, target, save.kind, save.dc)
        halves = halves_taken(target, save.kind, saved) if save and save.half else 0 if saved else 2
        if rolled and saved and save and save.half and not halves:
            table.note(EVADES, target)
        if halves:
            hurt_and_heal(table, state, source, target, effect, [n * halves // 2 for n in rolled])
        if not saved:
            failed.append(target.name)
            if target.health != DEAD:
                _attach(table, state, source, target, effect)
    return failed


def hurt_and_heal(
    table: Table,
    state: State,
    source: Combatant | None,
    target: Combatant,
    effect: Effect,
    amounts: list[int],
) -> None:
    halves = 3 if effect.radius and is_swarm(target) else WHOLE
    if effect.damage and not (source is not None and is_incorporeal(source)):
        halves = halves * halves_of_magic(table, state, target, effect.damage[0].energy) // WHOLE
    for part, amount in zip(effect.damage, amounts, strict=True):
        if halves:
            wound(table, state, source, target, amount, part.energy, _SPELL, False, EFFECT, halves)
    settle_health(table, state, target)
    if effect.healing is not None and effect.name.startswith("cure ") and is_unliving(target):
        table.note(NOT_CURED, source, target, undead=target.creature.type == "undead")
    elif effect.healing is not None:
        heal(table, state, target, _roll_healing(table, source, target, effect.healing), EFFECT)


def _roll_healing(table: Table, source: Combatant | None, target: Combatant, dice: Dice) -> int:
    return table.damage(
        HEALING_ROLL, source or target, dice, table.tally("healing", dice.bonus), target
    )


def _attach(
    table: Table, state: State, source: Combatant | None, target: Combatant, effect: Effect
) -> None:
    if effect.temporary_hp is not None:
        gained = _roll_healing(table, source, target, effect.temporary_hp)
        target.temporary_hp = max(target.temporary_hp, gained)
        table.note(TEMPORARY, target, amount=gained)
        settle_health(table, state, target)
    if PRONE in effect.conditions:
        add_condition(table, state, target, PRONE)
    if not is_lasting(effect):
        return
    named = tuple([replace(m, source=m.source or effect.name) for m in effect.modifiers])
    current = state.named.get(state.turn.actor)
    timed = current is not None and state.phase != OPENING
    active = ActiveEffect(
        replace(effect, modifiers=named),
        "" if source is None else source.name,
        effect.rounds,
        state.round + 1 + (state.phase == OPENING),
        current.initiative if current is not None and timed else START_OF_ROUND,
        state.turn.actor,
    )
    table.note(BEGINS, source, target, effect=effect.name, rounds=effect.rounds)
    # The same effect twice does not stack: the new one replaces the old, unless that outlasts it.
    if not any(_outlasts(other, active) for other in target.effects):
        kept = [other for other in target.effects if other.effect.name != effect.name]
        set_effects(table, state, target, (*kept, active))
    for name in effect.conditions:
        if _is_immune(state, target, effect, name):
            table.note(IMMUNE, target, condition=name)
        elif name not in target.conditions and name != PRONE:  # a ruling had taken it off
            inflict(table, state, target, name)


def _outlasts(old: ActiveEffect, new: ActiveEffect) -> bool:
    if replace(old.effect, rounds=None) != replace(new.effect, rounds=None):
        return False
    if new.rounds_left is None:
        return False
    return not old.rounds_left or old.rounds_left > new.rounds_left


def _is_immune(state: State, combatant: Combatant, effect: Effect, condition: str) -> bool:
    """An effect that is just the condition is the game master's, and no immunity stops it."""
    if effect.name == condition:
        return False
    immune_to_stunning = combatant.creature.type in edition(state).immune_to_stunning
    return (immune_to_stunning and condition in _LIKE_STUNNING) or is_immune_to(
        combatant, condition
    )


def _conditions_from(state: State, combatant: Combatant) -> set[str]:
    found = {
        name
        for active in combatant.effects
        for name in active.effect.conditions
        if name != PRONE and not _is_immune(state, combatant, active.effect, name)
    }
    if combatant.effects:
        for ability in ("str", "dex", "int", "wis", "cha"):
            if ability_score(state, combatant, ability) == 0:
                found.add("helpless")
    return found


def set_effects(
    table: Table, state: State, combatant: Combatant, effects: tuple[ActiveEffect, ...]
) -> None:
    """Change its effects, and with them its hit points, size and conditions."""
    hp_before, before = full_hp(state, combatant), _conditions_from(state, combatant)
    combatant.effects = effects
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
    if condition in ("stunned", "panicked", "asleep", "helpless"):
        for weapon in combatant.wielding:
            drop(table, state, combatant, weapon)


def update_figures(table: Table, state: State, combatant: Combatant) -> None:
    """After a change to its figures: its size, its health, its holds and its place."""
    creature = combatant.creature
    changes = [active.effect.size_change for active in combatant.effects]
    size = creature.size + max([0, *changes]) + min([0, *changes])
    combatant.size = max(FINE, min(COLOSSAL, size))
    combatant.span = span_of(creature.space, combatant.size, creature.size)
    settle_health(table, state, combatant)
    if state.holds:
        edition(state).review_holds(table, state)
    make_room(table, state, combatant)


def remove_effect(table: Table, state: State, combatant: Combatant, name: str) -> None:
    if is_there(combatant):
        table.note(ENDS, combatant, effect=name)
    if any(a.effect.name == name and a.effect.temporary_hp for a in combatant.effects):
        combatant.temporary_hp = 0
    kept = tuple([active for active in combatant.effects if active.effect.name != name])
    if name == SUMMONED:
        table.note(VANISHES, combatant)
        combatant.present = False
    set_effects(table, state, combatant, kept)


def end_invisibility(table: Table, state: State, attacker: Combatant) -> None:
    """The plain spell ends with an attack; a greater one does not."""
    if any(active.effect.name == "invisibility" for active in attacker.effects):
        remove_effect(table, state, attacker, "invisibility")
