"""Which of its automated spells a creature would cast now, and at whom."""

from typing import Final

from tussle.analysis.tactics.abilities import sparing_allies
from tussle.analysis.tactics.aiming import Aim, Stakes, best_area
from tussle.analysis.tactics.caution import come_within, is_frail_caster
from tussle.analysis.tactics.prospects import blows_against, is_hard_to_hurt
from tussle.analysis.tactics.signatures import effect_worth
from tussle.analysis.tactics.spell_worth import (
    has_striker,
    is_badly_hurt,
    is_plain_boon,
    menace,
    most_of_boon,
)
from tussle.analysis.tactics.zones import on_safe_ground
from tussle.engine.combatant import Combatant
from tussle.engine.memo import Memo
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.effects import BURST, CONSTANT, SLAYS, Effect, Spell, Zone
from tussle.model.encounter import Entry
from tussle.rules.d20.actions.use_feature import caught_by
from tussle.rules.d20.attack.opportunity import threateners
from tussle.rules.d20.body.conditions import can_act, is_conscious, is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.body.spellbook import harms, is_harmful_to, is_spent
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.d20.features.breath_weapon import breath_of
from tussle.rules.d20.harm.effects import is_lasting
from tussle.rules.d20.harm.lasting import is_summoned, is_under
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.darkness import gloom
from tussle.rules.d20.space.geometry import ring
from tussle.rules.d20.space.grid import (
    can_stand,
    distance,
    distance_from,
    natural_reach,
)
from tussle.rules.d20.turns.costs import SWIFT
from tussle.rules.d20.turns.legality import first_legal
from tussle.rules.d20.turns.setup import new_combatant

_DEFENSIVELY: Final = frozenset(["defensively"])
_SPELLS_WEIGHED: Final = 6  # of those worth anything, from the highest level down
_WEIGHABLE: Final[Memo[list[Spell]]] = Memo()
_LEAST_WORTH: Final = 1.0
_AFTER_A_WALK: Final = 0.8  # of its worth, for the ground that it gives up


def proposals(state: State, actor: Combatant, foe: Combatant) -> list[Action]:
    """The spells that are worth more than its weapons, best first, after any step to be taken."""
    usable = [spell for spell in _for_a_fight(actor.creature) if _is_usable(actor, spell)]
    if not usable:
        return []
    threats = threateners(state, actor, ())
    away, reach = distance(state, actor, foe), max(5, natural_reach(actor))
    keeps_off = away > reach and (away > 2 * actor.creature.speed or is_frail_caster(actor))
    least = max(_LEAST_WORTH, blows_against(actor, foe, away <= reach, keeps_off))
    if actor.creature.breath is not None:
        least = max(least, _breath_worth(state, actor, foe))
    turn = state.turn
    may_walk = turn.move and not (threats or turn.moved or turn.stepped or turn.single)
    step = _step_clear(state, actor, threats) if threats else None
    options: list[Aim] = []
    weighed, bar = 0, least
    for spell in usable:
        if options and not spell.level and not spell.spell_like:
            break
        if _is_outdone(state, actor, spell, bar) or (threats and spell.casting_time == "round"):
            continue
        walks = actor.creature.speed if may_walk and spell.casting_time == "standard" else 0
        option = _best_use(state, actor, foe, spell, walks)
        if option is None or option.worth <= _LEAST_WORTH:
            continue
        if spell.casting_time == SWIFT:
            option.worth += 1_000
        elif threats and step is None:
            option.worth *= _chance_to_keep(state, actor, spell)
        if option.worth > least:
            options.append(option)
            bar = bar if spell.casting_time == SWIFT else max(bar, option.worth)
        weighed += 1
        if weighed == _SPELLS_WEIGHED:
            break
    if not options:
        return []
    options.sort(key=lambda each: -each.worth)
    flags = _DEFENSIVELY if threats else NO_FLAGS
    casts = [Action("cast", each.target.name, each.spell.name, flags, each.to) for each in options]
    return _before_casting(state, actor, options[0], step) + casts


def ways_out(state: State, actor: Combatant) -> list[Action]:
    """The spells that would teleport it out of another's hold.

    One that it has at will is kept for a stomach, or it would never stay to fight.
    """
    if not actor.creature.spells or all(hold.victim != actor.name for hold in state.holds):
        return []
    return [
        Action(
            "cast",
            name=spell.name,
            options=_DEFENSIVELY if threateners(state, actor, ()) else NO_FLAGS,
        )
        for spell in actor.creature.spells
        if spell.effect is not None and spell.effect.teleport
        if not spell.frequency or is_swallowed(state, actor)
    ]


def _is_outdone(state: State, actor: Combatant, spell: Spell, bar: float) -> bool:
    """A quick test: a boon or a blow too small even at its best, or a cure that nobody needs."""
    effect = spell.effect
    if effect is None or spell.casting_time == SWIFT:
        return False
    if is_plain_boon(effect):
        return most_of_boon(state, actor, spell, effect) <= bar
    if effect.healing is not None and not effect.removes:
        return not any(_is_for_a_cure(actor, each) for each in state.combatants)
    if effect.radius or spell.targets > 1:
        return False
    more = effect.then or effect.instead or effect.ability_loss or SLAYS in effect.tags
    if not effect.damage or more or is_lasting(effect):
        return False
    return spell.rays * sum([part.dice.average() for part in effect.damage], 0.0) <= bar


def _breath_worth(state: State, actor: Combatant, foe: Combatant) -> float:
    """Of its breath weapon, if it could use that now."""
    breath, action = breath_of(actor), Action("breath", foe.name)
    if breath is None or breath.effect is None:
        return 0.0
    if first_legal(state, actor, sparing_allies(state, actor, [action])) is None:
        return 0.0
    effect, caught = breath.effect, caught_by(state, actor, breath, action)
    return sum([effect_worth(state, actor, effect, each) for each in caught], 0.0)


def _for_a_fight(creature: Creature) -> list[Spell]:
    """Those that can be weighed, from the highest level down."""
    known = _WEIGHABLE.get(creature)
    if known is not None:
        return known
    spells = [
        each
        for each in creature.spells
        if each.effect is not None and not each.effect.teleport and each.frequency != CONSTANT
    ]
    return _WEIGHABLE.keep(creature, 0, sorted(spells, key=lambda each: -each.level))


def _is_usable(actor: Combatant, spell: Spell) -> bool:
    return not is_spent(actor, spell) and not (spell.casting_time == SWIFT and actor.swift_spent)


def _chance_to_keep(state: State, actor: Combatant, spell: Spell) -> float:
    """Roughly, when it casts on the defensive."""
    creature = actor.creature
    untrained = creature.modifier("con") if creature.cmb is None else creature.caster_level + 3
    bonus = creature.skills.get("concentration", untrained)
    bonus += 4 if has_feature(actor, "combat casting") else 0
    return max(0.05, min(1.0, (21 + bonus - edition(state).defensive_casting_dc(spell)) / 20))


def _step_clear(state: State, actor: Combatant, threats: list[Combatant]) -> Action | None:
    """Out of the reach of all who threaten it."""
    if not state.grid or state.turn.moved or state.turn.stepped:
        return None
    steps = [
        Action("step", to=(x, y))
        for x, y in ring(actor.x, actor.y, 1)
        if all(distance_from(state, x, y, actor, foe) > natural_reach(foe) for foe in threats)
        if can_stand(state, actor, (x, y))
    ]
    return first_legal(state, actor, on_safe_ground(state, actor, steps))


def _before_casting(state: State, actor: Combatant, best: Aim, step: Action | None) -> list[Action]:
    """The step out of its foes' reach, or a walk that brings its target within range."""
    turn, spell = state.turn, best.spell
    if not state.grid or turn.moved or turn.stepped or spell.casting_time == SWIFT:
        return []
    reach = spell.range or max(5, natural_reach(actor))
    aimed = best.to is None and not (spell.effect is not None and spell.effect.shape != BURST)
    if aimed and distance(state, actor, best.target) > reach:
        walk = come_within(state, actor, best.target, reach)
        return [] if walk is None else [walk]
    if not spell.range and best.target is not actor and aimed:
        return []
    return [] if step is None else [step]


def _best_use(
    state: State, actor: Combatant, foe: Combatant, spell: Spell, walks: int
) -> Aim | None:
    """`walks` is the feet that it could move first."""
    effect = spell.effect
    assert effect is not None
    if effect.summons is not None:
        return _summoning(state, actor, foe, spell, effect)
    if effect.zone is not None and any(z.timer.effect.name == effect.name for z in state.zones):
        return None
    if effect.zone is not None and (effect.zone.darkens or effect.zone.shadowy):
        return _darkening(state, actor, foe, spell, effect.zone)
    stakes, hostile = Stakes(state, actor, spell), harms(effect)
    if spell.personal:
        return Aim(
            stakes.total(actor, None) if effect.radius else stakes.on(actor), spell, actor, None
        )
    if hostile and effect.radius:
        return best_area(state, actor, foe, spell, effect)
    best: Aim | None = None
    reach = spell.range or max(5, natural_reach(actor))
    several = spell.targets > 1 or effect.radius > 0
    only_heals = effect.healing is not None and not effect.removes and not several
    for other in state.combatants:
        ally = other.side == actor.side
        if (ally == hostile and not effect.instead) or not is_there(other):
            continue
        if other.effects and effect.rounds and not effect.damage and is_under(other, effect):
            continue
        if only_heals and not _is_for_a_cure(actor, other):
            continue
        if not ally and (
            not is_conscious(other) or not (hostile or is_harmful_to(actor, other, spell))
        ):
            continue
        away = distance(state, actor, other)
        if actor.name in other.unnoticed_by or away > reach + walks:
            continue
        if away > reach and not ally and not spell.range and is_frail_caster(actor):
            continue
        worth = stakes.total(other, None) if several else stakes.on(other)
        if away > reach:
            worth *= _AFTER_A_WALK
        if best is None or worth > best.worth:
            best = Aim(worth, spell, other, None)
        if several and worth > 0:
            break
    return best


def _is_for_a_cure(actor: Combatant, other: Combatant) -> bool:
    if other.side != actor.side:
        return other.creature.type == "undead"
    return is_badly_hurt(other) and is_there(other)


def _darkening(state: State, actor: Combatant, foe: Combatant, spell: Spell, zone: Zone) -> Aim:
    """Around itself, where it sees better in that than its foes do."""
    foes = [each for each in state.combatants if each.side != actor.side and can_act(each)]
    lost = gloom(state, actor, foe, zone) * menace(actor.creature)
    gained = sum(
        [gloom(state, each, actor, zone) * blows_against(each, actor, True) for each in foes], 0.0
    )
    alone = not has_striker(state, actor)
    return Aim((2 if alone else 1) * (gained - 2 * lost) / 100, spell, actor, None)


def _summoning(
    state: State, actor: Combatant, foe: Combatant, spell: Spell, effect: Effect
) -> Aim | None:
    summons = effect.summons
    assert summons is not None
    if is_summoned(actor):
        return None
    creature: Creature = summons.creature
    each = menace(creature)
    if is_hard_to_hurt(foe) and not creature.spells:
        each = blows_against(new_combatant(Entry(creature, creature.name, actor.side)), foe, True)
    worth = min(2.5, float(summons.rounds)) * summons.count.average() * each * summons.chance / 100
    return Aim(worth, spell, foe if distance(state, actor, foe) <= spell.range else actor, None)
