"""core.pursuit: telling a hand of force, telekinesis or a conjured weapon what to do."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.effects import Effect
from tussle.rules.d20.actions import forcing
from tussle.rules.d20.actions.disarm import DISARM
from tussle.rules.d20.actions.forcing import SEIZES
from tussle.rules.d20.actions.spell_release import RESISTANCE
from tussle.rules.d20.actions.trip import TRIP, cannot_be_tripped
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.bonds import bond_named, effect_hold_on
from tussle.rules.d20.body.conditions import PRONE, is_conscious, is_there
from tussle.rules.d20.harm.binding import UNBOUND, tighten, unbind
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import swap_effect
from tussle.rules.d20.harm.pursuit import (
    GRAPPLE,
    HURL,
    INTERPOSE,
    LIFT,
    PELT,
    PURSUE_STEP,
    PURSUIT,
    PUSH,
    STAYS_ON,
    STRIKE,
    WAYS,
    end_pursuit,
    is_called_by_action,
    let_quarry_go,
    needs_concentration,
    pursuit_named,
    pursuits_of,
    quarry_of,
    send_after,
    way_of,
    ways_of,
)
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.sight import COVER, walled_off

FORCE_PINS: Final = Note(PURSUIT, "force-pins", seen=Seen("effect"))
DIRECTS: Final = Note(PURSUIT, "directs", seen=Seen("effect"))
INTERPOSES: Final = Note(PURSUIT, "interposes", seen=Seen("effect"))


def _way_asked(active: ActiveEffect, action: Action) -> str:
    return min(action.options.intersection(WAYS), default=ways_of(active)[0])


def _acts_when_told(active: ActiveEffect) -> bool:
    """Any other has made this round's attempt already, as its caster's turn began."""
    return needs_concentration(active) or is_called_by_action(active)


class Direct(ActionRule):
    """The spell `name`, at `target`: to do its usual thing, or what an option says."""

    kind: str = "direct"
    rule: str = PURSUIT
    needs_target: bool = True
    accepts: tuple[str, ...] = ("trip", "disarm", PUSH, INTERPOSE, LIFT)
    goal: str = SEIZES.type
    tags: frozenset[Tag] = tagged("hostile", "mental", "special-ability")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, active.effect.name, frozenset([way] if index else []))
            for active in pursuits_of(actor)
            for foe in targets_for(state, actor)
            for index, way in enumerate(ways_of(active))
            if _acts_when_told(active)
            or foe is not quarry_of(state, actor, active.effect.name)
            or way != way_of(actor, active)
        ]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        active = pursuit_named(actor, action.name)
        pursuit = None if active is None else active.effect.pursuit
        slow = pursuit is None or pursuit.concentration or pursuit.strikes == "standard"
        return "standard" if slow else "move"

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        active, target = pursuit_named(actor, action.name), state.get(action.target)
        ways = action.options.intersection(self.accepts)
        if active is None:
            return Refusal(PURSUIT, "nothing-to-direct", actor=actor.name)
        if len(ways) > 1 or not ways <= frozenset(ways_of(active)):
            return Refusal(PURSUIT, "one-manoeuvre", spell=active.effect.name, ways=ways_of(active))
        if "disarm" in ways and not target.wielding:
            return Refusal(DISARM, "nothing-to-disarm", target=target.name)
        if "trip" in ways and (PRONE in target.conditions or cannot_be_tripped(actor, target)):
            return Refusal(TRIP, "cannot-be-tripped", actor=actor.name, target=target.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        active = pursuit_named(actor, action.name)
        if (
            active is not None
            and is_called_by_action(active)
            and _struck(active) in state.turn.marks
        ):
            return Refusal(PURSUIT, "struck-already", spell=active.effect.name)
        if walled_off(state, actor, state.get(action.target)):
            return Refusal(COVER, "total-cover", target=action.target)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        active, target = pursuit_named(actor, action.name), state.get(action.target)
        assert active is not None
        name, resistance = active.effect.name, target.creature.spell_resistance
        table.note(DIRECTS, actor, target, effect=name)
        if resistance and target is not quarry_of(state, actor, name):
            level = table.tally("caster level", active.effect.caster_level)
            if not table.check(RESISTANCE, actor, level, table.tally("SR", resistance), target):
                let_quarry_go(table, state, actor, name)
                state.turn.mark(_struck(active))
                return
        way = _way_asked(active, action)
        send_after(
            table, state, actor, name, target, way, _acts_when_told(active) or way == INTERPOSE
        )


def _struck(active: ActiveEffect) -> str:
    """Marks the turn."""
    return f"struck with {active.effect.name}"


@step(PURSUE_STEP)
def _attempt(table: Table, state: State, step: Step) -> None:
    assert step.action is not None
    caster, name = state.get(step.actor), step.action.name
    active, quarry = pursuit_named(caster, name), quarry_of(state, caster, name)
    if active is None or quarry is None or not is_there(quarry):
        return
    grip, pursuit, way = active.effect.then, active.effect.pursuit, way_of(caster, active)
    assert grip is not None and pursuit is not None
    if way == GRAPPLE:
        _grapple(table, state, caster, quarry, active, grip)
    elif way == STRIKE:
        _strike(table, state, caster, quarry, active, STAYS_ON in step.flags)
    elif way == PUSH:
        forcing.push(table, state, caster, quarry, name, pursuit)
    elif way == LIFT:
        forcing.lift(table, state, caster, quarry, name, pursuit)
    elif way == HURL or way == PELT:
        (forcing.hurl if way == HURL else forcing.pelt)(table, state, caster, quarry, active)
    elif way != INTERPOSE:
        forcing.manoeuvre(table, state, caster, quarry, grip, way)
    elif STAYS_ON not in step.flags:
        table.note(SEIZES, caster, quarry, effect=name)
        table.note(INTERPOSES, caster, quarry, effect=name)


def _strike(
    table: Table,
    state: State,
    caster: Combatant,
    quarry: Combatant,
    active: ActiveEffect,
    full: bool,
) -> None:
    name, pursuit = active.effect.name, active.effect.pursuit
    assert pursuit is not None
    if full and not is_conscious(quarry):
        return
    state.turn.mark(_struck(active))
    forcing.strike(table, state, caster, quarry, active, full)
    if pursuit.times:
        made = caster.counter(f"strikes of {name}") + 1
        caster.set_counter(f"strikes of {name}", made)
        if made >= pursuit.times:
            end_pursuit(table, state, caster, name)


def _grapple(
    table: Table,
    state: State,
    caster: Combatant,
    quarry: Combatant,
    active: ActiveEffect,
    grip: Effect,
) -> None:
    held = bond_named(quarry, grip.name)
    if held is None:
        _seize(table, state, caster, quarry, active, grip)
    elif needs_concentration(active):
        _pin(table, state, quarry, held)
    else:
        tighten(table, state, quarry, held)


def _seize(
    table: Table,
    state: State,
    caster: Combatant,
    quarry: Combatant,
    active: ActiveEffect,
    grip: Effect,
) -> None:
    pursuit = active.effect.pursuit
    if pursuit is not None and pursuit.touch is not None:
        reach = Attack(grip.name, pursuit.touch, touch=not pursuit.weapon)
        if not forcing.hits(table, state, caster, quarry, reach):
            return
        if pursuit.weapon:  # its blow hurts, whether or not it then takes hold
            apply_effect(table, state, caster, [quarry], replace(grip, bond=None, rounds=None))
            grip = replace(grip, damage=())
    apply_effect(table, state, caster, [quarry], grip)
    held = bond_named(quarry, grip.name)
    if held is not None:
        table.note(SEIZES, caster, quarry, effect=grip.name)
        # The spell makes each round's check, so the bond only waits for the spell's end.
        last = active.due + (active.rounds_left or 1) - 1
        swap_effect(quarry, held, replace(active, effect=held.effect, rounds_left=1, due=last))


def _pin(table: Table, state: State, quarry: Combatant, held: ActiveEffect) -> None:
    name, rules = held.effect.name, edition(state)
    hold = effect_hold_on(state, quarry, name)
    if hold is None:
        return
    if rules.effect_grapples(table, state, quarry, name, hold.cmb, True):
        state.change_hold(hold, pinner=quarry.name, pinned_since=state.turn_number)
        table.note(FORCE_PINS, None, quarry, effect=name)
        table.note(SEIZES, state.get(held.source), quarry, effect=name)
    elif rules.holds_need_upkeep:
        table.note(UNBOUND, quarry, effect=name)
        unbind(table, state, quarry, name)
    else:
        state.change_hold(hold, pinner="")
