"""core.pursuit: a hand of force, or telekinesis, that goes after one foe round by round.

The caster bears the spell, and the spell's `then` is the bond that it puts on its quarry.
"""

from dataclasses import replace
from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import rule
from tussle.engine.state import Scheduled, State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Effect
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.harm.binding import unbind
from tussle.rules.d20.harm.lasting import (
    PURSUIT_ENDS_STEP,
    end_effects,
    set_effects,
    starting_now,
)

PURSUIT: Final = rule("core.pursuit")

PURSUE_STEP: Final = StepName("pursue")
LAPSE_STEP: Final = StepName("concentration-lapses")
_KEPT_UP: Final = "concentrated in round"  # a counter


def pursuits_of(caster: Combatant) -> list[ActiveEffect]:
    return [a for a in caster.effects if a.effect.pursuit is not None and a.effect.bond is None]


def pursuit_named(caster: Combatant, name: str) -> ActiveEffect | None:
    return next((a for a in pursuits_of(caster) if name in ("", a.effect.name)), None)


def needs_concentration(active: ActiveEffect) -> bool:
    return active.effect.pursuit is not None and active.effect.pursuit.concentration


def quarry_of(state: State, caster: Combatant, name: str) -> Combatant | None:
    place = caster.counter(f"quarry of {name}")
    return state.combatants[place - 1] if place else None


def begin_pursuit(
    table: Table,
    state: State,
    caster: Combatant,
    targets: list[Combatant],
    effect: Effect,
    innate: bool,
) -> None:
    """`innate` is for a spell-like ability, which goes by Charisma."""
    pursuit, bond = effect.pursuit, effect.bond
    assert pursuit is not None
    if bond is None or not targets:
        return
    scores = ["cha"] if innate else ["int", "wis", "cha"]
    mind = max([caster.creature.modifier(s) for s in scores]) if pursuit.adds_ability else 0
    hp = caster.creature.hp if bond.ac else 0
    grip = replace(effect, bond=replace(bond, check=(bond.check or 0) + mind, hp=hp), pursuit=None)
    own = replace(pursuit, touch=None if pursuit.touch is None else pursuit.touch + mind)
    borne = Effect(
        effect.name, rounds=effect.rounds, then=grip, pursuit=own, caster_level=effect.caster_level
    )
    end_pursuit(table, state, caster, effect.name)
    set_effects(table, state, caster, (*caster.effects, starting_now(state, caster, borne)))
    send_after(table, state, caster, effect.name, targets[0])


def send_after(
    table: Table, state: State, caster: Combatant, name: str, quarry: Combatant, now: bool = True
) -> None:
    """It lets go of any other. With `now`, it makes this round's attempt."""
    before = quarry_of(state, caster, name)
    if before is not None and before is not quarry:
        unbind(table, state, before, name)
    caster.set_counter(
        f"quarry of {name}", 1 + [c.name for c in state.combatants].index(quarry.name)
    )
    active = pursuit_named(caster, name)
    if active is not None and needs_concentration(active):
        caster.set_counter(_KEPT_UP, state.round + 1)
    if now:
        state.push(Step(PURSUE_STEP, caster.name, action=Action("direct", name=name)))


def let_quarry_go(table: Table, state: State, caster: Combatant, name: str) -> None:
    quarry = quarry_of(state, caster, name)
    caster.set_counter(f"quarry of {name}", 0)
    if quarry is not None:
        unbind(table, state, quarry, name)


def end_pursuit(table: Table, state: State, caster: Combatant, name: str) -> None:
    active = pursuit_named(caster, name)
    if active is not None:
        let_quarry_go(table, state, caster, name)
        end_effects(table, state, caster, [active])


def pursue(table: Table, state: State, caster: Combatant, active: ActiveEffect) -> None:
    """A round has passed. A hand acts by itself; telekinesis waits for its caster's action."""
    again = Action("direct", name=active.effect.name)
    if not needs_concentration(active):
        state.push(Step(PURSUE_STEP, caster.name, action=again))
    elif can_act(caster):
        lapse = Scheduled(
            "turn-end", Step(LAPSE_STEP, caster.name, caster.name, action=again), state.round
        )
        state.scheduled = (*state.scheduled, lapse)
    else:
        end_pursuit(table, state, caster, again.name)


@step(LAPSE_STEP)
def _lapse(table: Table, state: State, step: Step) -> None:
    assert step.action is not None
    caster = state.get(step.actor)
    if caster.counter(_KEPT_UP) <= state.round:
        end_pursuit(table, state, caster, step.action.name)


@step(PURSUIT_ENDS_STEP)
def _ended(table: Table, state: State, step: Step) -> None:
    """However the spell has ended, its grip ends too."""
    assert step.action is not None
    caster, name = state.get(step.actor), step.action.name
    if pursuit_named(caster, name) is None:
        let_quarry_go(table, state, caster, name)
