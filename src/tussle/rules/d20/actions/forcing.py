"""core.pursuit: what a spell that goes after a foe does, other than grapple it."""

from dataclasses import replace
from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import ONE_HANDED, Attack, Damage
from tussle.model.creature import Creature
from tussle.model.dice import Dice
from tussle.model.effects import Bond, Effect, Pursuit
from tussle.rules.d20.actions.bull_rush import BY_FORCE, BullRush, feet_won, part_pushed
from tussle.rules.d20.actions.disarm import knock_away
from tussle.rules.d20.actions.manoeuvre import Contest, Manoeuvre
from tussle.rules.d20.actions.rushing import heading
from tussle.rules.d20.actions.trip import cannot_be_tripped, knock_down
from tussle.rules.d20.attack.armor_class import armor_class
from tussle.rules.d20.attack.attack_roll import MANOEUVRE_STEP
from tussle.rules.d20.body.bonds import bond_named
from tussle.rules.d20.body.carrying import weight_of
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.body.holdable import cannot_be_held
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.d20.harm.effects import UNAFFECTED, apply_effect
from tussle.rules.d20.harm.hazards import entering_hazards, hazards_under
from tussle.rules.d20.harm.pursuit import PURSUIT, end_pursuit, mind_of
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import feet, squares_of
from tussle.rules.d20.space.grid import can_stand, put

REACH_ROLL: Final = Roll(PURSUIT, "force-reaches", naturals=True)
STRIKE_ROLL: Final = Roll(PURSUIT, "force-strikes", naturals=True)
SEIZES: Final = Note(PURSUIT, "force-seizes", seen=Seen("effect"))
LIFTS: Final = Note(PURSUIT, "lifts", seen=Seen("height"))
HURLS: Final = Note(PURSUIT, "hurls", seen=Seen("feet"))

_LIFT: Final = 20  # feet a round
_POUNDS_A_DIE: Final = 25
_SPELL: Final = frozenset(["spell"])


def _at_arms_length(state: State) -> State:
    """The fight as the force finds it, with nothing between it and its quarry."""
    twin = state.copy()
    twin.grid = False
    return twin


def hits(table: Table, state: State, caster: Combatant, quarry: Combatant, blow: Attack) -> bool:
    twin = _at_arms_length(state)
    defence = armor_class(
        twin, twin.get(quarry.name), twin.get(caster.name), blow, NO_FLAGS, table.listening
    )
    roll = REACH_ROLL if blow.touch else STRIKE_ROLL
    return bool(table.check(roll, caster, table.tally(blow.name, blow.bonus), defence, quarry))


def _contest(
    table: Table, state: State, attempt: Step, name: str, total: int, level: int
) -> Contest:
    """By the edition's own roll, for a Medium force whose `total` has that much base attack."""
    assert attempt.action is not None
    rule, twin = state.edition.actions[attempt.action.kind], _at_arms_length(state)
    assert isinstance(rule, Manoeuvre)
    force = twin.get(attempt.actor)
    scores = dict.fromkeys(["str", "dex"], 10 + 2 * (total - level))
    figures = Creature(name, force.creature.rules, 1, 10, 10, 10, abilities=scores)
    force.creature = replace(figures, bab=level, cmb=total)
    force.size, force.effects, force.conditions, force.stance = 0, (), NO_FLAGS, ()
    twin.holds = tuple([hold for hold in twin.holds if not hold.joins(attempt.actor)])
    return rule.contest(
        table, twin, replace(attempt, attack=Attack(name, total, grip=ONE_HANDED)), 0
    )


def manoeuvre(
    table: Table, state: State, caster: Combatant, quarry: Combatant, grip: Effect, kind: str
) -> None:
    """A trip or a disarm, with the caster's level and mind."""
    assert grip.bond is not None
    if cannot_be_tripped(caster, quarry) if kind == "trip" else not quarry.wielding:
        table.note(UNAFFECTED, caster, quarry, effect=grip.name)
        return
    attempt = Step(MANOEUVRE_STEP, caster.name, quarry.name, action=Action(kind))
    if _contest(table, state, attempt, grip.name, grip.bond.check or 0, grip.caster_level).won:
        table.note(SEIZES, caster, quarry, effect=grip.name)
        if kind == "trip":
            knock_down(table, state, caster, quarry)
        else:
            knock_away(table, state, caster, quarry, quarry.wielding[0], False)


def push(
    table: Table, state: State, caster: Combatant, quarry: Combatant, name: str, pursuit: Pursuit
) -> None:
    """Straight away from the caster. A hand is Large, and telekinesis is of its caster's size."""
    rush, size = state.edition.actions["bull-rush"], 1 if pursuit.shields else caster.size
    assert isinstance(rush, BullRush) and pursuit.push is not None
    if cannot_be_held(quarry) or quarry.size > size + 1:
        table.note(UNAFFECTED, caster, quarry, effect=name)
        return
    attempt = Step(MANOEUVRE_STEP, caster.name, quarry.name, action=Action(rush.kind))
    contest = _contest(table, state, attempt, name, pursuit.push, 0)
    if contest.won:
        table.note(SEIZES, caster, quarry, effect=name)
        forced = replace(attempt, flags=frozenset([BY_FORCE]))
        rush.push(table, state, forced, feet_won(contest.margin), 0)


def strike(
    table: Table,
    state: State,
    caster: Combatant,
    quarry: Combatant,
    active: ActiveEffect,
    full: bool,
) -> None:
    """`full` gives a weapon the further attacks of its caster's base attack."""
    pursuit, blow, creature = active.effect.pursuit, active.effect.then, caster.creature
    assert pursuit is not None and blow is not None
    swings = min(4, max(1, (creature.bab + 4) // 5)) if pursuit.weapon and full else 1
    for swing in range(swings):
        bonus = creature.bab + creature.modifier("wis") - 5 * swing
        if not pursuit.weapon or hits(table, state, caster, quarry, Attack(blow.name, bonus)):
            table.note(SEIZES, caster, quarry, effect=blow.name)
            apply_effect(table, state, caster, [quarry], blow)


def _gives_way(
    table: Table, state: State, caster: Combatant, quarry: Combatant, name: str, pursuit: Pursuit
) -> bool:
    if weight_of(quarry) > pursuit.lifts or cannot_be_held(quarry):
        table.note(UNAFFECTED, caster, quarry, effect=name)
        return False
    return not saves(table, state, quarry, "will", pursuit.dc, _SPELL)


def lift(
    table: Table, state: State, caster: Combatant, quarry: Combatant, name: str, pursuit: Pursuit
) -> None:
    """It hangs there, and falls when the spell lets go."""
    if bond_named(quarry, name) is None:
        if not _gives_way(table, state, caster, quarry, name, pursuit):
            return
        aloft = Effect(name, conditions=("immobilised",), bond=Bond())
        if not apply_effect(table, state, caster, [quarry], aloft):
            return
    quarry.height += _LIFT
    table.note(SEIZES, caster, quarry, effect=name)
    table.note(LIFTS, caster, quarry, height=quarry.height)
    part_pushed(table, state, quarry)


def hurl(
    table: Table, state: State, caster: Combatant, quarry: Combatant, active: ActiveEffect
) -> None:
    """Straight away from the caster, 10 ft a level, and against a wall for 1d6."""
    name, pursuit = active.effect.name, active.effect.pursuit
    assert pursuit is not None
    end_pursuit(table, state, caster, name)
    if not _gives_way(table, state, caster, quarry, name, pursuit):
        return
    (across, along), cheap = heading(caster, quarry), edition(state).cheap_diagonals
    most, flown, landing, walled = 10 * active.effect.caster_level, 0, (quarry.x, quarry.y), False
    for steps in range(1, most // 5 + 1 if state.grid else 0):
        square = (quarry.x + steps * across, quarry.y + steps * along)
        far = feet(steps * abs(across), steps * abs(along), cheap)
        walled = not state.scene.walls.isdisjoint(squares_of(square[0], square[1], quarry.span))
        if walled or far > most:
            break
        if can_stand(state, quarry, square):
            landing, flown = square, far
    table.note(SEIZES, caster, quarry, effect=name)
    table.note(HURLS, caster, quarry, feet=flown if state.grid else most)
    part_pushed(table, state, quarry)
    were_on = hazards_under(state, [quarry])
    put(state, quarry, landing)
    state.pending += entering_hazards(state, [quarry], were_on)
    if walled:
        hurt_by(table, state, caster, quarry, (Damage(Dice(1, 6)),), PURSUIT)


def pelt(
    table: Table, state: State, caster: Combatant, quarry: Combatant, active: ActiveEffect
) -> None:
    """With one hard object, as heavy as the spell can throw."""
    name, pursuit = active.effect.name, active.effect.pursuit
    assert pursuit is not None
    blow = Attack(name, caster.creature.bab + mind_of(active), range=1_000)
    end_pursuit(table, state, caster, name)
    if hits(table, state, caster, quarry, blow):
        table.note(SEIZES, caster, quarry, effect=name)
        stone = Damage(Dice(max(1, pursuit.lifts // _POUNDS_A_DIE), 6))
        hurt_by(table, state, caster, quarry, (stone,), PURSUIT)
