"""core.pursuit: a spell, such as a hand of force, that goes after one foe round by round.

The caster bears the spell, and the spell's `then` is what it does to its quarry.
"""

from dataclasses import replace
from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Choice, rule
from tussle.engine.state import Scheduled, State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Effect
from tussle.rules.d20.body.bonds import bond_named
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.flying import can_fly, start_falling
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
STAYS_ON: Final = "stays on"  # a flag of an attempt on the quarry of the round before

STRIKE: Final = "strike"
GRAPPLE: Final = "grapple"
PUSH: Final = "bull-rush"
INTERPOSE: Final = "interpose"
LIFT: Final = "lift"
HURL: Final = "hurl"
PELT: Final = "pelt"
# A save holds a place in this list.
WAYS: Final = [STRIKE, GRAPPLE, "trip", "disarm", PUSH, INTERPOSE, LIFT, HURL, PELT]
WHICH_WAY: Final = Choice(PURSUIT, "force-way")


def pursuits_of(caster: Combatant) -> list[ActiveEffect]:
    return [a for a in caster.effects if a.effect.pursuit is not None and a.effect.bond is None]


def pursuit_named(caster: Combatant, name: str) -> ActiveEffect | None:
    return next((a for a in pursuits_of(caster) if name in ("", a.effect.name)), None)


def needs_concentration(active: ActiveEffect) -> bool:
    return active.effect.pursuit is not None and active.effect.pursuit.concentration


def is_called_by_action(active: ActiveEffect) -> bool:
    """Each strike takes an action, and the spell waits for as long as it is given none."""
    return active.effect.pursuit is not None and active.effect.pursuit.strikes not in ("", "free")


def quarry_of(state: State, caster: Combatant, name: str) -> Combatant | None:
    place = caster.counter(f"quarry of {name}")
    return state.combatants[place - 1] if place else None


def ways_of(active: ActiveEffect) -> list[str]:
    """What it can be told to do, the usual thing first."""
    pursuit, grip = active.effect.pursuit, active.effect.then
    assert pursuit is not None
    able = {
        STRIKE: pursuit.strikes != "",
        GRAPPLE: grip is not None and grip.bond is not None,
        "trip": pursuit.concentration,
        "disarm": pursuit.concentration,
        PUSH: pursuit.push is not None,
        INTERPOSE: pursuit.shields,
        LIFT: pursuit.lifts > 0,
    }
    return [way for way in WAYS if able.get(way)]


def way_of(caster: Combatant, active: ActiveEffect) -> str:
    """What it was last told to do."""
    told = caster.counter(f"way of {active.effect.name}")
    return WAYS[told - 1] if told else ways_of(active)[0]


def mind_of(active: ActiveEffect) -> int:
    """The caster's ability modifier, as it has gone into the check of telekinesis."""
    grip = active.effect.then
    assert grip is not None and grip.bond is not None
    return (grip.bond.check or 0) - grip.caster_level


def is_shielded_from(state: State, caster: Combatant, foe: Combatant) -> bool:
    return any(
        way_of(caster, active) == INTERPOSE and quarry_of(state, caster, active.effect.name) is foe
        for active in pursuits_of(caster)
    )


def begin_pursuit(
    table: Table,
    state: State,
    caster: Combatant,
    targets: list[Combatant],
    effect: Effect,
    innate: bool,
) -> None:
    """`innate` is for a spell-like ability, which goes by Charisma."""
    pursuit, bond, name = effect.pursuit, effect.bond, effect.name
    assert pursuit is not None
    if not targets:
        return
    scores = ["cha"] if innate else ["int", "wis", "cha"]
    mind = max([caster.creature.modifier(s) for s in scores]) if pursuit.adds_ability else 0
    if bond is not None:
        bond = replace(
            bond, check=(bond.check or 0) + mind, hp=caster.creature.hp if bond.ac else 0
        )
    rounds = None if pursuit.strikes else effect.rounds
    grip = replace(effect, bond=bond, pursuit=None, rounds=rounds)
    own = replace(pursuit, touch=None if pursuit.touch is None else pursuit.touch + mind)
    if pursuit.push is not None and pursuit.concentration:  # a hand pushes by its own Strength
        own = replace(own, push=pursuit.push + mind)
    borne = Effect(
        name, rounds=effect.rounds, then=grip, pursuit=own, caster_level=effect.caster_level
    )
    active = starting_now(state, caster, borne)
    ways = ways_of(active) + ([HURL, PELT] if pursuit.lifts else [])
    way = table.choose(WHICH_WAY, caster, ways, targets[0])
    end_pursuit(table, state, caster, name)
    caster.set_counter(f"strikes of {name}", 0)
    set_effects(table, state, caster, (*caster.effects, active))
    send_after(table, state, caster, name, targets[0], way, True)


def send_after(
    table: Table, state: State, caster: Combatant, name: str, quarry: Combatant, way: str, now: bool
) -> None:
    """It lets go of any other, or for any other task. With `now`, it makes this round's attempt."""
    active = pursuit_named(caster, name)
    assert active is not None
    if quarry_of(state, caster, name) is not quarry or way != way_of(caster, active):
        let_quarry_go(table, state, caster, name)
    caster.set_counter(
        f"quarry of {name}", 1 + [c.name for c in state.combatants].index(quarry.name)
    )
    caster.set_counter(f"way of {name}", 0 if way == ways_of(active)[0] else 1 + WAYS.index(way))
    if needs_concentration(active):
        caster.set_counter(_KEPT_UP, state.round + 1)
    if now:
        state.push(Step(PURSUE_STEP, caster.name, action=Action("direct", name=name)))


def let_quarry_go(table: Table, state: State, caster: Combatant, name: str) -> None:
    quarry = quarry_of(state, caster, name)
    caster.set_counter(f"quarry of {name}", 0)
    if quarry is not None:
        lifted = caster.counter(f"way of {name}") == 1 + WAYS.index(LIFT)
        if lifted and bond_named(quarry, name) is not None and not can_fly(quarry):
            start_falling(state, quarry)
        unbind(table, state, quarry, name)


def end_pursuit(table: Table, state: State, caster: Combatant, name: str) -> None:
    active = pursuit_named(caster, name)
    if active is not None:
        let_quarry_go(table, state, caster, name)
        end_effects(table, state, caster, [active])


def pursue(table: Table, state: State, caster: Combatant, active: ActiveEffect) -> None:
    """A round has passed. A hand acts by itself; telekinesis waits for its caster's action."""
    again = Action("direct", name=active.effect.name)
    if is_called_by_action(active):
        return
    if not needs_concentration(active):
        state.push(Step(PURSUE_STEP, caster.name, flags=frozenset([STAYS_ON]), action=again))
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
