"""core.effect: an effect reaches its targets, who save or suffer it."""

from dataclasses import replace
from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import DEAD, Combatant
from tussle.engine.memo import Memo
from tussle.engine.register import OWN_SIDE, Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.dice import Dice
from tussle.model.effects import (
    BANISHES,
    BLEED,
    CURE,
    EMPOWERED,
    FEEDS,
    HALVED,
    KILLS_AT_ZERO,
    LINGERING,
    NONLETHAL_DAMAGE,
    ONLY_ONCE,
    PENALTY,
    PETRIFIES_AT_ZERO,
    RULED,
    SLAYS,
    Effect,
    Modifier,
)
from tussle.rules.d20.body.bonds import bonds_on
from tussle.rules.d20.body.checks import halves_taken, rolled, saves
from tussle.rules.d20.body.conditions import (
    CONDITIONS,
    DEGREES,
    PRONE,
    add_condition,
    is_there,
)
from tussle.rules.d20.body.holdable import GHOST_TOUCH, cannot_be_held
from tussle.rules.d20.body.immunities import (
    can_affect,
    is_immune,
    is_meant_for,
    is_unliving,
    withstand,
)
from tussle.rules.d20.body.modifiers import (
    ABILITY_DAMAGE,
    ABILITY_DRAIN,
    LOSSES,
    NEGATIVE_LEVELS,
    ability_score,
)
from tussle.rules.d20.body.variants import by_variant
from tussle.rules.d20.body.wards import alignments_of
from tussle.rules.d20.harm.ability_damage import (
    add_negative_levels,
    can_lose,
    damage_ability,
    drain_ability,
)
from tussle.rules.d20.harm.afflictions import contract, dose_penalty
from tussle.rules.d20.harm.binding import BOUND, UNBOUND, catches, unbind
from tussle.rules.d20.harm.control import resistance_to
from tussle.rules.d20.harm.damage import DAMAGE_ROLL, UNREDUCED, roll_part, wound
from tussle.rules.d20.harm.dispelling import dispel, lift
from tussle.rules.d20.harm.health import heal, set_health, settle_health
from tussle.rules.d20.harm.lasting import (
    DURATIONS,
    EFFECT,
    VANISHES,
    inflict,
    keeps_off,
    set_effects,
    starting_now,
)
from tussle.rules.d20.harm.swarms_and_incorporeal import (
    WHOLE,
    halves_of_magic,
    is_incorporeal,
    is_swarm,
)
from tussle.rules.d20.hooks import edition

HEALING_ROLL: Final = Roll(EFFECT, "healing")
LOSS_ROLL: Final = Roll(EFFECT, "ability-loss")
PENALTY_ROLL: Final = Roll(EFFECT, "ability-penalty")
LEVELS_ROLL: Final = Roll(EFFECT, "negative-levels")
DURATION_ROLL: Final = Roll(DURATIONS, "duration")
UNAFFECTED: Final = Note(EFFECT, "unaffected", seen=Seen(by_target=["effect"]))
BEGINS: Final = Note(
    EFFECT, "effect", seen=Seen(by_either=["effect"], without=["rounds", "conditions"])
)
EVADES: Final = Note("core.saves", "evades", seen=Seen())
TEMPORARY: Final = Note(EFFECT, "temporary-hp", seen=OWN_SIDE)
NOT_CURED: Final = Note(EFFECT, "not-cured", seen=OWN_SIDE)
IMMUNE: Final = Note(CONDITIONS, "immune", seen=Seen("condition"))
IMAGES_ROLL: Final = Roll(EFFECT, "images")
EFFECT_STEP: Final = StepName("effect")
_MOST_IMAGES: Final = 8
_BORNE: Final[Memo[Effect]] = Memo()
_SPELL: Final = frozenset([UNREDUCED, "magic"])


def is_lasting(effect: Effect) -> bool:
    conditions = [condition for condition in effect.conditions if condition != PRONE]
    return bool(
        effect.modifiers
        or conditions
        or effect.size_change
        or effect.each_round
        or effect.rounds
        or effect.duration
        or ("curse" in effect.tags and effect.course is None and not effect.damage)
        or effect.bond
    )


def apply_effect(
    table: Table, state: State, source: Combatant | None, targets: list[Combatant], effect: Effect
) -> list[str]:
    """Damage is rolled once for all; each target saves for itself. Names those who do not."""
    failed: list[str] = []
    for variant, group in by_variant(source, targets, effect):
        exposed, amounts = expose(table, state, source, group, variant)
        for target in exposed:
            if target.health != DEAD and suffers(table, state, source, target, variant, amounts):
                failed.append(target.name)
    return failed


def expose(
    table: Table,
    state: State,
    source: Combatant | None,
    targets: list[Combatant],
    effect: Effect,
    by_master: bool = False,
) -> tuple[list[Combatant], list[int]]:
    """Those whom it can affect, and its damage, which is rolled once for them all.

    With no source the first of them rolls it, or with `by_master` the game master.
    """
    exposed = [target for target in targets if _is_exposed(table, state, source, target, effect)]
    if not exposed or not _acts_at_once(effect):
        return exposed, []
    if source is None and by_master:
        return exposed, [max(0, table.roll(DAMAGE_ROLL, None, part.dice)) for part in effect.damage]
    return exposed, [roll_part(table, source or exposed[0], None, part) for part in effect.damage]


def _acts_at_once(effect: Effect) -> bool:
    waits = effect.course is not None and effect.course.onset is not None
    return not waits and not lingers(effect)


def lingers(effect: Effect) -> bool:
    """Whether it is a bleeding wound or a fire, which hurts as its bearer's turns begin."""
    return effect.each_round and not LINGERING.isdisjoint(effect.tags)


def _is_exposed(
    table: Table, state: State, source: Combatant | None, target: Combatant, effect: Effect
) -> bool:
    if can_affect(state, source, target, effect):
        return True
    # An area that is for allies or for foes passes the others over without a word.
    if target.health != DEAD and (not effect.radius or is_meant_for(source, target, effect)):
        table.note(UNAFFECTED, source, target, effect=effect.name)
    return False


def suffers(
    table: Table,
    state: State,
    source: Combatant | None,
    target: Combatant,
    effect: Effect,
    amounts: list[int],
) -> bool:
    """Roll one target's save, and apply what gets past it. True where it fails."""
    save, course = effect.save, effect.course
    dc = 0 if save is None else save.dc + dose_penalty(target, effect)
    tags = effect.tags | alignments_of(source) if target.effects else effect.tags
    resolve = resistance_to(target, effect)
    saved = save is not None and saves(table, state, target, save.kind, dc, tags, resolve)
    if save is not None and not saved and edition(state).saves_again(table, state, target, effect):
        saved = saves(table, state, target, save.kind, dc, tags, resolve)
    if (saved and effect.immune_after_save) or ONLY_ONCE in effect.tags:
        withstand(source, target, effect)
    halves = halves_taken(target, save.kind, saved) if save and save.half else 0 if saved else WHOLE
    if amounts and saved and save and save.half and not halves:
        table.note(EVADES, target)
    if effect.bond is not None and not saved and not catches(table, state, source, target, effect):
        return False
    if course is None or course.onset is None:
        if halves and not lingers(effect):
            hurt_and_heal(table, state, source, target, effect, amounts, halves)
        if not saved and target.health != DEAD:
            _attach(table, state, source, target, effect)
    if course is not None and target.health != DEAD and (course.despite_save or not saved):
        contract(table, state, source, target, effect)
    sequel = effect.after_save if saved else effect.then
    if sequel is not None and target.health != DEAD:
        actor = "" if source is None else source.name
        state.push(Step(EFFECT_STEP, actor, target.name, effect=sequel))
    return not saved


def hurt_and_heal(
    table: Table,
    state: State,
    source: Combatant | None,
    target: Combatant,
    effect: Effect,
    amounts: list[int],
    past_save: int = WHOLE,
) -> None:
    """Apply what an effect does at once. `past_save` is in halves, as are the other shares."""
    halves = 3 if effect.radius and is_swarm(target) else WHOLE
    if effect.damage and not (source is not None and is_incorporeal(source)):
        halves = halves * halves_of_magic(table, state, target, effect.damage[0].energy) // WHOLE
    for part, rolled_up in zip(effect.damage, amounts, strict=True):
        if halves:
            amount = _scaled(effect, rolled_up) * past_save // WHOLE
            mild = NONLETHAL_DAMAGE in effect.tags
            taken = wound(
                table, state, source, target, amount, part.energy, _SPELL, mild, EFFECT, halves
            )
            if taken and FEEDS in effect.tags and source is not None:
                _gain_temporary_hp(table, state, source, taken)
    settle_health(table, state, target)
    if PENALTY in effect.tags:
        _penalise(table, state, source, target, effect, past_save)
    elif effect.ability_loss or effect.negative_levels is not None:
        _weaken(table, state, source, target, effect, past_save)
    if effect.healing is not None and CURE in effect.tags and is_unliving(target):
        table.note(NOT_CURED, source, target, undead=target.creature.type == "undead")
    elif effect.healing is not None:
        heal(
            table,
            state,
            target,
            _scaled(effect, _roll_healing(table, source, target, effect.healing)),
            EFFECT,
        )


def _scaled(effect: Effect, amount: int) -> int:
    amount += amount // 2 if EMPOWERED in effect.tags else 0
    return amount // 2 if HALVED in effect.tags else amount


def _penalise(
    table: Table,
    state: State,
    source: Combatant | None,
    target: Combatant,
    effect: Effect,
    past_save: int,
) -> None:
    """Lower its scores for as long as the effect lasts, but not below 1."""
    modifiers: list[Modifier] = []
    for loss in effect.ability_loss:
        score = ability_score(state, target, loss.ability)
        if score is not None:
            bonus = table.tally(loss.ability, loss.dice.bonus)
            amount = table.damage(PENALTY_ROLL, source or target, loss.dice, bonus, target)
            amount = min(_scaled(effect, amount) * past_save // WHOLE, max(0, score - 1))
            modifiers.append(Modifier(loss.ability, -amount))
    lasting = replace(effect, modifiers=tuple(modifiers), ability_loss=())
    _attach(table, state, source, target, lasting)


def _weaken(
    table: Table,
    state: State,
    source: Combatant | None,
    target: Combatant,
    effect: Effect,
    past_save: int,
) -> None:
    """Roll and apply its ability damage, its drain and its negative levels."""
    gained = 0
    for loss in effect.ability_loss if target.health != DEAD else ():
        if not can_lose(state, target, loss):
            table.note(
                UNAFFECTED, source, target, effect=ABILITY_DRAIN if loss.drain else ABILITY_DAMAGE
            )
            continue
        bonus = table.tally(loss.ability, loss.dice.bonus)
        amount = table.damage(LOSS_ROLL, source or target, loss.dice, bonus, target)
        amount = amount * past_save // WHOLE
        (drain_ability if loss.drain else damage_ability)(
            table, state, target, loss.ability, amount
        )
        gained = effect.source_gains if amount > 0 else gained
        if target.health != DEAD and ability_score(state, target, loss.ability) == 0:
            _succumb(table, state, source, target, effect)
    if effect.negative_levels is not None and target.health != DEAD:
        if is_immune(state, target, "energy drain"):
            table.note(UNAFFECTED, source, target, effect=NEGATIVE_LEVELS)
        else:
            levels = rolled(table, LEVELS_ROLL, source or target, effect.negative_levels)
            levels = levels * past_save // WHOLE
            add_negative_levels(table, state, target, levels)
            gained += effect.source_gains * levels
    if gained and source is not None and is_there(source):
        _gain_temporary_hp(table, state, source, gained)


def _succumb(
    table: Table, state: State, source: Combatant | None, target: Combatant, effect: Effect
) -> None:
    """Do what an effect does to one whose score it has brought to 0."""
    if KILLS_AT_ZERO in effect.tags:
        set_health(table, state, target, DEAD)
    elif PETRIFIES_AT_ZERO in effect.tags:
        _attach(table, state, source, target, Effect("petrification", conditions=("petrified",)))


def _gain_temporary_hp(table: Table, state: State, who: Combatant, amount: int) -> None:
    who.temporary_hp = max(who.temporary_hp, amount)
    table.note(TEMPORARY, who, amount=amount)
    settle_health(table, state, who)


def _roll_healing(table: Table, source: Combatant | None, target: Combatant, dice: Dice) -> int:
    return table.damage(
        HEALING_ROLL, source or target, dice, table.tally("healing", dice.bonus), target
    )


def _attach(
    table: Table, state: State, source: Combatant | None, target: Combatant, effect: Effect
) -> None:
    """Apply the part of an effect that lasts."""
    if PENALTY in effect.tags and effect.ability_loss:
        return  # it is attached once its points are rolled
    if SLAYS in effect.tags:
        set_health(table, state, target, DEAD)
        return
    if BANISHES in effect.tags:
        table.note(VANISHES, target)
        target.present = False
        if state.holds:
            edition(state).review_holds(table, state)
        return
    if effect.removes:
        lift(table, state, target, effect.removes)
    if effect.dispel is not None:
        dispel(table, state, source or target, target, effect.dispel)
    if effect.images is not None:
        number = min(_MOST_IMAGES, rolled(table, IMAGES_ROLL, target, effect.images))
        effect = replace(effect, images=Dice(0, 0, number))
    if effect.temporary_hp is not None:
        gained = _roll_healing(table, source, target, effect.temporary_hp)
        _gain_temporary_hp(table, state, target, gained)
    if PRONE in effect.conditions:
        add_condition(table, state, target, PRONE)
    if not is_lasting(effect):
        return
    rounds = effect.rounds
    if effect.duration is not None:
        rounds = max(1, rolled(table, DURATION_ROLL, source or target, effect.duration))
    if rounds is not None and lingers(effect) and state.turn.actor == target.name:
        rounds += 1  # it counts down just before each of the turns in which it hurts
    active = starting_now(state, source, _as_borne(effect, rounds))
    if effect.bond is None:
        table.note(BEGINS, source, target, effect=effect.name, rounds=rounds, **_gist(effect))
    else:
        table.note(BOUND, source, target, effect=effect.name)
    # The same effect twice does not stack: the new one replaces the old, unless that outlasts it.
    if RULED in effect.tags and any(name in DEGREES for name in effect.conditions):
        set_effects(table, state, target, (*target.effects, active))  # each is a cause of its own
    elif not any(_outlasts(other, active) for other in target.effects):
        kept = [other for other in target.effects if not _is_replaced(other.effect, effect)]
        set_effects(table, state, target, (*kept, active))
    for name in effect.conditions:
        if keeps_off(state, target, effect, name):
            table.note(IMMUNE, target, condition=name)
        elif name not in target.conditions and name != PRONE:  # a ruling had taken it off
            inflict(table, state, target, name)
    for held in bonds_on(target) if cannot_be_held(target) else []:
        if GHOST_TOUCH not in held.effect.tags:
            table.note(UNBOUND, target, effect=held.effect.name)
            unbind(table, state, target, held.effect.name)


def _as_borne(effect: Effect, rounds: int | None) -> Effect:
    """With its duration rolled and its modifiers named."""
    number = -1 if rounds is None else rounds
    known = _BORNE.get(effect, number)
    if known is not None:
        return known
    named = tuple([replace(m, source=m.source or effect.name) for m in effect.modifiers])
    borne = replace(effect, modifiers=named, rounds=rounds, duration=None, course=None)
    return _BORNE.keep(effect, number, borne)


def _gist(effect: Effect) -> dict[str, list[str]]:
    """The conditions, for an event, where they are all that lasts of it."""
    only = effect.conditions and not (effect.modifiers or effect.each_round or effect.size_change)
    return {"conditions": [name for name in effect.conditions if name != PRONE]} if only else {}


def _is_replaced(old: Effect, new: Effect) -> bool:
    """A poison's course and a tally of lost points are no effects of the same kind."""
    return old.name == new.name and old.course is None and LOSSES.isdisjoint(old.tags)


def _most_damage(effect: Effect) -> int:
    return sum([part.dice.maximum() for part in effect.damage])


def _outlasts(old: ActiveEffect, new: ActiveEffect) -> bool:
    if old.effect.name != new.effect.name:
        return False
    if BLEED in new.effect.tags:
        return _most_damage(old.effect) > _most_damage(new.effect)
    if replace(old.effect, rounds=None) != replace(new.effect, rounds=None):
        return False
    if new.rounds_left is None:
        return False
    return not old.rounds_left or old.rounds_left > new.rounds_left
