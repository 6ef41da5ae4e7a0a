"""core.pursuit: sending a hand of force after another foe, or keeping up telekinesis."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import ONE_HANDED, Attack
from tussle.model.creature import Creature
from tussle.model.effects import Effect
from tussle.rules.d20.actions.disarm import DISARM, knock_away
from tussle.rules.d20.actions.manoeuvre import Manoeuvre
from tussle.rules.d20.actions.spell_release import RESISTANCE
from tussle.rules.d20.actions.trip import TRIP, cannot_be_tripped, knock_down
from tussle.rules.d20.attack.armor_class import armor_class
from tussle.rules.d20.attack.attack_roll import MANOEUVRE_STEP
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.bonds import bond_named, effect_hold_on
from tussle.rules.d20.body.conditions import PRONE, is_there
from tussle.rules.d20.harm.binding import UNBOUND, tighten, unbind
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import swap_effect
from tussle.rules.d20.harm.pursuit import (
    PURSUE_STEP,
    PURSUIT,
    let_quarry_go,
    needs_concentration,
    pursuit_named,
    pursuits_of,
    quarry_of,
    send_after,
)
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.sight import COVER, walled_off

REACH_ROLL: Final = Roll(PURSUIT, "force-reaches", naturals=True)
SEIZES: Final = Note(PURSUIT, "force-seizes", seen=Seen("effect"))
FORCE_PINS: Final = Note(PURSUIT, "force-pins", seen=Seen("effect"))
DIRECTS: Final = Note(PURSUIT, "directs", seen=Seen("effect"))


class Direct(ActionRule):
    """The spell `name`, at `target`. Telekinesis grapples or pins, or may "trip" or "disarm"."""

    kind: str = "direct"
    rule: str = PURSUIT
    needs_target: bool = True
    accepts: tuple[str, ...] = ("trip", "disarm")
    goal: str = SEIZES.type
    tags: frozenset[Tag] = tagged("hostile", "mental", "special-ability")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, active.effect.name, frozenset(way))
            for active in pursuits_of(actor)
            for foe in targets_for(state, actor)
            for way in ([[], ["trip"], ["disarm"]] if needs_concentration(active) else [[]])
            if needs_concentration(active) or foe is not quarry_of(state, actor, active.effect.name)
        ]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        active = pursuit_named(actor, action.name)
        return "standard" if active is None or needs_concentration(active) else "move"

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        active, target = pursuit_named(actor, action.name), state.get(action.target)
        ways = action.options.intersection(self.accepts)
        if active is None:
            return Refusal(PURSUIT, "nothing-to-direct", actor=actor.name)
        if len(ways) > (1 if needs_concentration(active) else 0):
            return Refusal(PURSUIT, "one-manoeuvre")
        if "disarm" in ways and not target.wielding:
            return Refusal(DISARM, "nothing-to-disarm", target=target.name)
        if "trip" in ways and (PRONE in target.conditions or cannot_be_tripped(actor, target)):
            return Refusal(TRIP, "cannot-be-tripped", actor=actor.name, target=target.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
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
                return
        way, grip = min(action.options.intersection(self.accepts), default=""), active.effect.then
        # A hand has made this round's attempt already, as the turn began.
        send_after(table, state, actor, name, target, needs_concentration(active) and not way)
        if way and grip is not None:
            unbind(table, state, target, name)
            _manoeuvre(table, state, actor, target, grip, way)


def _at_arms_length(state: State) -> State:
    """The fight as the force finds it, with nothing between it and its quarry."""
    twin = state.copy()
    twin.grid = False
    return twin


def _manoeuvre(
    table: Table, state: State, caster: Combatant, quarry: Combatant, grip: Effect, kind: str
) -> None:
    """By the edition's own contest, for a Medium force with the caster's level and mind."""
    rule, twin = state.edition.actions[kind], _at_arms_length(state)
    assert isinstance(rule, Manoeuvre) and grip.bond is not None
    total, level = grip.bond.check or 0, grip.caster_level
    scores = dict.fromkeys(["str", "dex"], 10 + 2 * (total - level))
    figures = Creature(grip.name, caster.creature.rules, 1, 10, 10, 10, abilities=scores)
    force = twin.get(caster.name)
    force.creature = replace(figures, bab=level, cmb=total)
    force.size, force.effects, force.conditions, force.stance = 0, (), NO_FLAGS, ()
    twin.holds = tuple([hold for hold in twin.holds if not hold.joins(caster.name)])
    arm = Attack(grip.name, total, grip=ONE_HANDED)
    attempt = Step(MANOEUVRE_STEP, caster.name, quarry.name, attack=arm, action=Action(kind))
    if rule.contest(table, twin, attempt, 0).won:
        table.note(SEIZES, caster, quarry, effect=grip.name)
        if kind == "trip":
            knock_down(table, state, caster, quarry)
        else:
            knock_away(table, state, caster, quarry, quarry.wielding[0], False)


@step(PURSUE_STEP)
def _attempt(table: Table, state: State, step: Step) -> None:
    assert step.action is not None
    caster, name = state.get(step.actor), step.action.name
    active, quarry = pursuit_named(caster, name), quarry_of(state, caster, name)
    if active is None or active.effect.then is None or quarry is None or not is_there(quarry):
        return
    held = bond_named(quarry, name)
    if held is None:
        _seize(table, state, caster, quarry, active, active.effect.then)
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
        touch, twin = Attack(grip.name, 0, touch=True), _at_arms_length(state)
        defence = armor_class(
            twin, twin.get(quarry.name), twin.get(caster.name), touch, NO_FLAGS, table.listening
        )
        bonus = table.tally(grip.name, pursuit.touch)
        if not table.check(REACH_ROLL, caster, bonus, defence, quarry):
            return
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
