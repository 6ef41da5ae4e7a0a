"""Every class that a saved fight may hold, with the types of its fields.

They are written out because compiling erases what a tuple, a set or a union holds. A test keeps
them equal to the classes' own.
"""

from typing import Any, Final

from tussle.engine.active_effects import ActiveEffect, ActiveZone
from tussle.engine.asking import Control, Slot
from tussle.engine.combatant import Combatant, Health
from tussle.engine.events import Event
from tussle.engine.holds import Hold
from tussle.engine.moments import Moment
from tussle.engine.questions import Answer, Question
from tussle.engine.state import LooseItem, Phase, Scheduled, State
from tussle.engine.steps import Step, StepName
from tussle.engine.tally import Figure, Part
from tussle.engine.turn import Lapsed, Turn
from tussle.model.action import Action
from tussle.model.attacks import (
    Attach,
    Attack,
    BloodDrain,
    Breath,
    Constrict,
    Damage,
    Grab,
    Rend,
    Swallow,
)
from tussle.model.creature import Creature, Reduction, Reminder
from tussle.model.dice import Dice
from tussle.model.effects import (
    AbilityLoss,
    Bond,
    Course,
    Dispel,
    Effect,
    Modifier,
    Pursuit,
    Save,
    Spell,
    Summons,
    Zone,
)
from tussle.model.encounter import Cue, Encounter, Entry, Planned
from tussle.model.features import Feature
from tussle.model.messages import Message
from tussle.model.scene import Door, Hazard, Light, Scene, Square, Trap
from tussle.model.settings import Settings

# fmt: off
SCHEMA: Final[dict[type, dict[str, Any]]] = {
    Action: dict(
        kind=str, target=str, name=str, options=frozenset[str], to=Square | None,
        path=tuple[Square, ...], amount=int, targets=tuple[str, ...], threats=tuple[str, ...],
        then=Action | None, value=Any,
    ),
    Damage: dict(dice=Dice, energy=str),
    Attack: dict(
        name=str, bonus=int, damage=Dice, grip=str, threat=int, multiplier=int, energy=str,
        extra=tuple[Damage, ...], range=int, thrown=bool, reach=int, reach_weapon=bool, touch=bool,
        nonlethal=bool, automatic=bool, finesse=bool, strength=int, qualities=frozenset[str],
        trips=bool, riders=tuple[str, ...], defence=str,
    ),
    Grab: dict(limbs=tuple[str, ...], hits=int, max_size=int | None, free_limb_hold=bool),
    Constrict: dict(damage=Dice, extra=tuple[Damage, ...], max_size=int | None),
    Rend: dict(limb=str, damage=Dice, hits=int),
    Swallow: dict(
        damage=tuple[Damage, ...], limb=str, max_size=int | None, cut_out=int, inner_ac=int,
        fast=bool,
    ),
    Attach: dict(limb=str, bonus=int, each_round=bool),
    BloodDrain: dict(constitution=Dice, sated_at=int, needs_pin=bool),
    Breath: dict(damage=Damage, dc=int, shape=str, length=int, recharge=Dice),
    Reduction: dict(amount=int, bypass=tuple[frozenset[str], ...]),
    Reminder: dict(name=str, when=str, text=str),
    Creature: dict(
        name=str, rules=str, hp=int, ac=int, touch=int, flat_footed=int, size=int, type=str,
        subtypes=frozenset[str], hit_dice=int, challenge=str, initiative=int, speed=int,
        other_speeds=dict[str, int], space=int, reach=int, ac_parts=tuple[Modifier, ...],
        abilities=dict[str, int], saves=dict[str, int], skills=dict[str, int], feats=frozenset[str],
        traits=frozenset[str], senses=dict[str, int], bab=int, grapple=int | None, cmb=int | None,
        cmd=int | None, cmb_for=dict[str, int], cmd_against=dict[str, int | None],
        attacks=tuple[Attack, ...], routines=tuple[tuple[Attack, ...], ...],
        sneak_attack=Dice | None, grab=Grab | None, constrict=Constrict | None,
        rakes=tuple[Attack, ...], rend=Rend | None, swallow=Swallow | None, attach=Attach | None,
        blood_drain=BloodDrain | None, breath=Breath | None, reductions=tuple[Reduction, ...],
        resistances=dict[str, int], immunities=frozenset[str], vulnerabilities=frozenset[str],
        fast_healing=int, regeneration=int, regeneration_bypass=frozenset[str],
        spell_resistance=int, caster_level=int, spells=tuple[Spell, ...], weight=int,
        quadruped=bool, alignment=str, forms=tuple[Creature, ...],
        gear=tuple[str, ...], reminders=tuple[Reminder, ...],
        warnings=tuple[Message, ...], translations=dict[str, str], features=tuple[Feature, ...],
    ),
    Dice: dict(count=int, sides=int, bonus=int, times=int),
    Modifier: dict(stat=str, amount=int, type=str, source=str),
    Save: dict(kind=str, dc=int, half=bool),
    AbilityLoss: dict(ability=str, dice=Dice, drain=bool),
    Course: dict(
        every=int, times=int, cure=int, onset=Dice | None, later=Effect | None, despite_save=bool,
        doses_add=bool,
    ),
    Bond: dict(
        strength=int, escape_artist=int, cost=str, slip_cost=str, hp=int, hardness=int, ac=int,
        cut_by=str, grapples=bool, pins=bool, escape_dc=int, check=int | None,
        squeeze=tuple[Damage, ...], max_size=int | None, tether=int,
        slip_rounds=int, leaves_move=bool,
    ),
    Effect: dict(
        name=str, modifiers=tuple[Modifier, ...], conditions=tuple[str, ...], size_change=int,
        damage=tuple[Damage, ...], healing=Dice | None, temporary_hp=Dice | None, each_round=bool,
        save=Save | None, rounds=int | None, radius=int, shape=str, duration=Dice | None,
        ability_loss=tuple[AbilityLoss, ...], negative_levels=Dice | None, source_gains=int,
        tags=frozenset[str], only=frozenset[str], spares=frozenset[str], max_hit_dice=int,
        soaks=int,
        immune_after_save=bool, save_ends=bool, course=Course | None, bond=Bond | None,
        pursuit=Pursuit | None, max_hp=int,
        instead=tuple[Effect, ...], then=Effect | None, after_save=Effect | None,
        removes=frozenset[str], images=Dice | None, dispel=Dispel | None, zone=Zone | None,
        afterwards=Effect | None, wards=frozenset[str],
        teleport=int, summons=Summons | None, caster_level=int,
    ),
    Pursuit: dict(
        touch=int | None, adds_ability=bool, concentration=bool, push=int | None, shields=bool,
        lifts=int, dc=int, strikes=str, times=int, weapon=bool,
    ),
    Zone: dict(
        rounds=int, once=bool, inside_only=bool, difficult=bool, fog=bool,
        repeats=str, web=str, wall=str, darkens=int, shadowy=bool,
    ),
    Summons: dict(creature=Any, count=Dice, rounds=int, chance=int),
    Dispel: dict(bonus=int, most=int),
    Spell: dict(
        name=str, level=int, effect=Effect | None, casting_time=str, components=str, touch=str,
        range=int, resistible=bool, uses=int, frequency=str, slots=str, caster_level=int, dc=int,
        spell_like=bool, personal=bool, targets=int, rays=int, hit_dice=int,
    ),
    Entry: dict(
        creature=Creature, name=str, side=str, at=Square | None, tactic=str, hp=int | None,
        nonlethal=int, wielding=tuple[str, ...] | None, conditions=tuple[str, ...],
        effects=tuple[Effect, ...], initiative=int | None, group=str, aware=bool | None,
        flees_at=int, yields_at=int, spent=tuple[tuple[str, int], ...],
        afflictions=tuple[Effect, ...],
        hiding=bool, cover=str, distracted=bool, light=int, height=int, prepares=tuple[Effect, ...],
        arrives=int, door=str, stable=bool, ability_damage=tuple[tuple[str, int], ...],
        ability_drain=tuple[tuple[str, int], ...], negative_levels=int, alias=str,
    ),
    Planned: dict(action=Action, when=str, round=int, count=int),
    Cue: dict(actor=str, action=Action, dice=tuple[int, ...], choices=dict[str, str]),
    Encounter: dict(
        rules=str, entries=tuple[Entry, ...], settings=Settings, scene=Scene | None, grid=bool,
        title=str, opening_dice=tuple[int, ...], opening_choices=dict[str, str],
        script=tuple[Cue, ...], planned=tuple[Planned, ...], description=str, titles=dict[str, str],
        descriptions=dict[str, str],
    ),
    Feature: dict(
        name=str, kind=str, trigger=str, limbs=tuple[str, ...], feet=int, cost=str, uses=int,
        recharge=Dice | None, dice=Dice | None, amount=int, effect=Effect | None, threat=int,
    ),
    Message: dict(code=str, args=dict[str, Any]),
    Hazard: dict(name=str, squares=frozenset[Square], damage=Damage),
    Trap: dict(name=str, squares=frozenset[Square], effect=Effect, dc=int, found_by=frozenset[str]),
    Door: dict(name=str, squares=tuple[Square, ...]),
    Light: dict(at=Square, radius=int),
    Scene: dict(
        terrain=str, conditions=tuple[str, ...], distance=int | None, walls=frozenset[Square],
        difficult=frozenset[Square], hazards=tuple[Hazard, ...], doors=tuple[Door, ...],
        lights=tuple[Light, ...], footing=str, closing=int | None, attacker=str, sight=int | None,
        traps=tuple[Trap, ...],
    ),
    Settings: dict(preset=str, values=dict[str, str]),
    ActiveEffect: dict(
        effect=Effect, source=str, rounds_left=int | None, due=int, count=int, began_on=str,
        next_save=int, saves_made=int, doses=int, damage=int,
    ),
    ActiveZone: dict(timer=ActiveEffect, at=Square, squares=frozenset[Square], rolled=int),
    Control: dict(dice=str, reactions=str),
    Slot: dict(depth=int, rule=str, creature=str, purpose=str, occurrence=int, dice=Dice),
    Combatant: dict(
        name=str, side=str, entry=Entry, creature=Creature, hp=int, size=int, span=int,
        temporary_hp=int, nonlethal=int, health=Health, present=bool, expected=bool, x=int, y=int,
        height=int, initiative=int, flat_footed=bool, surprised=bool, unnoticed_by=frozenset[str],
        conditions=frozenset[str], effects=tuple[ActiveEffect, ...], stance=tuple[Modifier, ...],
        marks=frozenset[str], counters=tuple[tuple[str, int], ...], wielding=tuple[str, ...],
        opportunities_taken=int, swift_spent=bool, delaying=bool, readied=Action | None,
        casting=Step | None,
    ),
    Event: dict(
        type=str, rule=str, actor=str, target=str, data=dict[str, Any], setting=str,
        audience=tuple[str, ...],
    ),
    Hold: dict(
        holder=str, victim=str, limb=str, limb_only=bool, kind=str, since=int, pinner=str,
        pinned_since=int, marks=frozenset[str], escape_dc=int, cmb=int, damage_inside=int,
    ),
    Moment: dict(
        state=State, counter=int, events=tuple[Event, ...], question=Question | None,
        slot=Slot | None, answers=dict[Slot, Answer], unfinished=tuple[Event, ...], playing=int,
        dice=tuple[int, ...], choices=dict[str, str],
    ),
    Question: dict(
        kind=str, rule=str, purpose=str, creature=str, target=str, dice=Dice, bonus=Figure | None,
        against=Figure | None, thresholds=tuple[int, ...], threat=int, naturals=bool,
        options=tuple[str, ...], secret=bool, reaction=bool,
    ),
    Answer: dict(rolled=int, faces=tuple[int, ...], word=str, modifier=int, typed=bool),
    LooseItem: dict(name=str, owner=str, at=Square, holder=str),
    Scheduled: dict(when=str, step=Step, round=int, count=int),
    Step: dict(
        name=StepName, actor=str, target=str, flags=frozenset[str], attack=Attack | None,
        action=Action | None, penalty=int, path=tuple[Square, ...], provoked=tuple[str, ...],
        foes_passed=int, hp_before=int, rakes_made=int, feet=int, count=int, rounds_waited=int,
        ambush=str, rule=str, setting=str, active=ActiveEffect | None, feature=Feature | None,
        effect=Effect | None, amounts=tuple[int, ...],
    ),
    Part: dict(name=str, amount=int, rule=str, setting=str),
    Figure: dict(label=str, total=int, parts=tuple[Part, ...]),
    Lapsed: dict(
        stances=tuple[tuple[str, tuple[Modifier, ...]], ...], marks=frozenset[str],
        opportunities_taken=int, effects=tuple[tuple[str, ActiveEffect], ...],
        holds=tuple[Hold, ...], readied=Action | None,
    ),
    Turn: dict(
        actor=str, standard=bool, move=bool, single=bool, moved=bool, stepped=bool,
        full_attack=bool, routine=int, made=tuple[str, ...], hits=tuple[tuple[str, str], ...],
        marks=frozenset[str], lapsed=Lapsed | None,
    ),
    State: dict(
        settings=Settings, scene=Scene, grid=bool, combatants=list[Combatant], phase=Phase,
        round=int, order=tuple[str, ...], position=int, turn_number=int, turn=Turn,
        interrupted=tuple[Turn, ...], pending=list[Step], scheduled=tuple[Scheduled, ...],
        holds=tuple[Hold, ...], items=tuple[LooseItem, ...], over=bool, winner=str,
        zones=tuple[ActiveZone, ...],
    ),
}
# fmt: on
