"""An encounter as a state that is ready to open."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import DYING, STABLE, Combatant
from tussle.engine.edition import Edition
from tussle.engine.state import Scheduled, State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.effects import CONSTANT, Effect
from tussle.model.encounter import Encounter, Entry
from tussle.model.scene import NO_SCENE, Square
from tussle.rules.d20.awareness.natures import own_effects
from tussle.rules.d20.body.reminders import remind
from tussle.rules.d20.body.reserves import come_spent
from tussle.rules.d20.body.spellbook import caster_level, harms
from tussle.rules.d20.body.weapons import first_weapons
from tussle.rules.d20.feature_rule import handlers_of
from tussle.rules.d20.harm.ability_damage import add_negative_levels, damage_ability, drain_ability
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.health import set_health, settle_health
from tussle.rules.d20.harm.outlasting import come_afflicted
from tussle.rules.d20.space.grid import nearest_room, span_of, square_of
from tussle.rules.d20.turns.schedule import PLANNED

_NEVER_PRINTED: Final = frozenset(["concealment", "fly-speed", "spell-levels-barred"])


def new_combatant(entry: Entry) -> Combatant:
    creature = entry.creature
    x, y = entry.at or (0, 0)
    combatant = Combatant(
        entry.name,
        entry.side,
        entry,
        creature,
        creature.hp if entry.hp is None else entry.hp,
        creature.size,
        span_of(creature.space, creature.size, creature.size),
        nonlethal=entry.nonlethal,
        present=not entry.arrives,
        expected=entry.arrives > 0,
        x=x,
        y=y,
        height=entry.height,
        conditions=frozenset(entry.conditions),
        wielding=first_weapons(creature) if entry.wielding is None else entry.wielding,
    )
    handlers_of(combatant)  # so that every copy of the fight shares them
    come_spent(combatant)
    return combatant


def new_state(edition: Edition, encounter: Encounter) -> State:
    combatants = [new_combatant(entry) for entry in encounter.entries]
    scene = encounter.scene or NO_SCENE
    state = State(edition, encounter.settings, scene, encounter.grid, combatants)
    form_lines(state, scene.distance or 5)
    if encounter.planned:
        state.scheduled = tuple(
            [
                Scheduled(each.when, Step(PLANNED, action=each.action), each.round, each.count)
                for each in encounter.planned
            ]
        )
    state.push(Step(edition.first_step))
    return state


def form_lines(state: State, feet: int) -> None:
    """Those with no square of their own stand by an ally who has one; failing that, the first
    side stands in a line and the others face it, `feet` away."""
    unplaced: list[Combatant] = []
    anchors: dict[str, Combatant] = {}
    for combatant in state.combatants:
        if combatant.present and combatant.entry.at is None:
            combatant.present = False
            unplaced.append(combatant)
        elif combatant.present:
            anchors.setdefault(combatant.side, combatant)
    if not unplaced:
        return
    home, front, top = unplaced[0].side, 0, 0
    if anchors:
        first = next(iter(anchors.values()))
        home, front, top = first.side, first.x + first.span - 1, first.y
    length = [top, top]
    for combatant in unplaced:
        combatant.present = True
        facing = combatant.side != home
        wanted: Square
        if combatant.side in anchors:
            anchor = anchors[combatant.side]
            wanted = (anchor.x, anchor.y + anchor.span)
            if wanted in state.scene.walls:
                wanted = square_of(anchor)
        else:
            wanted = (front + (feet // 5 if facing else 1 - combatant.span), length[facing])
            length[facing] += combatant.span
        combatant.x, combatant.y = nearest_room(state, combatant, wanted)


def bring_in(table: Table, state: State, combatant: Combatant) -> None:
    """What it comes with: its wounds, its effects, and the abilities that are not automated."""
    settle_health(table, state, combatant)
    for ability, amount in combatant.entry.ability_damage:
        damage_ability(table, state, combatant, ability, amount)
    for ability, amount in combatant.entry.ability_drain:
        drain_ability(table, state, combatant, ability, amount)
    add_negative_levels(table, state, combatant, combatant.entry.negative_levels)
    come_afflicted(table, state, combatant)
    if combatant.entry.stable and combatant.health == DYING:
        set_health(table, state, combatant, STABLE)
    for effect in [*combatant.entry.effects, *own_effects(state, combatant)]:
        apply_effect(table, state, None, [combatant], effect)
    for spell in combatant.creature.spells:
        if spell.frequency == CONSTANT and spell.effect is not None:
            _keep_up(table, state, combatant, spell.effect, caster_level(combatant, spell))
    remind(table, combatant, "start")


def _keep_up(table: Table, state: State, owner: Combatant, effect: Effect, level: int) -> None:
    """Put a constant spell on, but for the modifiers that the printed figures have already."""
    kept = [each for each in effect.modifiers if each.stat in _NEVER_PRINTED]
    if not harms(effect) and (kept or effect.conditions or effect.wards):
        lasting = replace(effect, modifiers=tuple(kept), rounds=None, caster_level=level)
        apply_effect(table, state, owner, [owner], lasting)
