"""core.full-attack: which swings of a printed routine are still to come."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.engine.turn import ANY_ROUTINE, NO_ROUTINE
from tussle.model.attacks import NATURAL, UNARMED_STRIKE, Attack
from tussle.rules.d20.attack.attack_bonus import FULL_ATTACK
from tussle.rules.d20.body.modifiers import modifiers_on, total_of
from tussle.rules.d20.body.weapons import find_attack, unarmed_strike
from tussle.rules.d20.feature_rule import handlers_of

# In `Turn.made`: an attack that something else replaced, such as a trip or a grapple action.
REPLACED: Final = "*"


def iteratives(combatant: Combatant) -> int:
    """How many attacks its base attack bonus gives."""
    return max(1, min(4, (combatant.creature.bab + 4) // 5))


def is_hasted(state: State, actor: Combatant) -> bool:
    return bool(actor.effects) and total_of(modifiers_on(state, actor), "extra-attack") > 0


def iteratives_spent(state: State, actor: Combatant, attacks: int) -> int:
    """By that many attacks. Haste's extra one comes first, at the full bonus."""
    return attacks - (1 if is_hasted(state, actor) else 0)


def iterative_penalty(state: State, actor: Combatant, attacks: int) -> int:
    """For whatever replaces the next attack, after that many."""
    penalty = -5 * max(0, iteratives_spent(state, actor, attacks))
    index, routines = state.turn.routine, actor.creature.routines
    if 0 <= index < len(routines) and not _began_unpenalised(state):
        penalty += _routine_penalty(actor, routines[index])
    return penalty


def _routine_penalty(actor: Combatant, routine: tuple[Attack, ...]) -> int:
    """What a flurry or a second weapon takes off every attack."""
    single = find_attack(actor.creature, routine[0].name, routine[0].range > 0) if routine else None
    if single is None or single.grip == NATURAL:
        return 0
    return min(0, routine[0].bonus - single.bonus)


def _began_unpenalised(state: State) -> bool:
    """The turn's first attack was a manoeuvre at the full bonus."""
    made = state.turn.made
    return len(made) > 0 and made[0] == REPLACED


def _without_extra_attacks(actor: Combatant, routine: tuple[Attack, ...]) -> list[Attack]:
    """The first weapon's ordinary series, where the routine buys more with a penalty."""
    armed = [swing for swing in routine if swing.grip != NATURAL]
    penalty = _routine_penalty(actor, routine)
    if len(armed) <= iteratives(actor) or (not penalty and len({a.name for a in armed}) == 1):
        return list(routine)
    best = armed[0].bonus - penalty
    series = [replace(armed[0], bonus=best - 5 * n) for n in range(iteratives(actor))]
    return series + [swing for swing in routine if swing.grip == NATURAL]


def iterative_refusal(state: State, actor: Combatant) -> Refusal | None:
    if iteratives_spent(state, actor, len(state.turn.made)) < iteratives(actor):
        return None
    return Refusal(FULL_ATTACK, "no-attack-left", actor=actor.name)


def routine_at(state: State, actor: Combatant, index: int) -> list[Attack]:
    """A printed routine, with haste's extra swing. One past the last is the unarmed series."""
    routines = actor.creature.routines
    if index < len(routines):
        plain = _began_unpenalised(state)
        swings = _without_extra_attacks(actor, routines[index]) if plain else list(routines[index])
    else:
        fist = unarmed_strike(actor.creature)
        swings = [replace(fist, bonus=fist.bonus - 5 * n) for n in range(iteratives(actor))]
    if actor.marks:
        for handler in handlers_of(actor).all:
            swings = handler.rule.adjust_routine(state, actor, swings)
    return swings[:1] + swings if is_hasted(state, actor) else swings


def swings_left(state: State, actor: Combatant, index: int) -> list[Attack]:
    """Each attack made is taken off the routine: by its name, or else from the top."""
    swings = routine_at(state, actor, index)
    for made in state.turn.made:
        if swings:
            swings.pop(_place_of(made, swings))
    return swings


def _place_of(name: str, swings: list[Attack]) -> int:
    for index, swing in enumerate(swings):
        if swing.name == name:
            return index
    return 0


def open_routines(state: State, actor: Combatant) -> list[int]:
    chosen = state.turn.routine
    if chosen == ANY_ROUTINE:
        return [n for n in range(len(actor.creature.routines))]  # noqa: C416 (compiles to a loop)
    return [] if chosen == NO_ROUTINE else [chosen]


def next_swing(state: State, actor: Combatant, name: str, ranged: bool) -> Attack | None:
    """The attack that this weapon would make now; None if it has no more this turn."""
    turn = state.turn
    if not turn.made and not turn.full_attack:
        return find_attack(actor.creature, name, ranged)
    return _find_swing(state, actor, name, ranged)[1]


def commit_to_routine(state: State, actor: Combatant, attack: Attack) -> None:
    """Before the swing is spent: fix the routine that any further attacks must come from."""
    if state.turn.routine == ANY_ROUTINE:
        index, swing = _find_swing(state, actor, attack.name, attack.range > 0, attack.bonus)
        state.turn.routine = index if swing is not None else NO_ROUTINE


def _find_swing(
    state: State, actor: Combatant, name: str, ranged: bool, bonus: int | None = None
) -> tuple[int, Attack | None]:
    indices = open_routines(state, actor)
    if name == UNARMED_STRIKE and state.turn.routine == ANY_ROUTINE:
        indices.append(len(indices))
    for index in indices:
        for swing in swings_left(state, actor, index):
            same = swing.name == name and (swing.range > 0) == ranged
            if same and (bonus is None or swing.bonus == bonus):
                return index, swing
    return NO_ROUTINE, None
