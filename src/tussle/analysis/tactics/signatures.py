"""A monster's own ways to attack that are no effect at a target: trample, charge and gaze."""

from tussle.analysis.tactics.spell_worth import weapon_worth, worth_on
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.effects import AT_WILL, BLEED, BURNING, Effect, Spell
from tussle.model.features import WHEN_SEEN, Feature
from tussle.rules.d20.attack.opportunity import threateners
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.features.trample import TRAMPLE, trample_path, trampled_on
from tussle.rules.d20.harm.lingering import lingering_on
from tussle.rules.d20.space.grid import distance, natural_reach
from tussle.rules.d20.space.sight import SHUT_AGAINST


def effect_worth(state: State, actor: Combatant, effect: Effect, target: Combatant) -> float:
    return worth_on(state, actor, Spell(effect.name, 0, effect, frequency=AT_WILL), target)


def blows_worth(state: State, actor: Combatant, foe: Combatant) -> float:
    """Of attacking that foe instead, in this turn."""
    away = distance(state, actor, foe)
    if away > 2 * actor.creature.speed + natural_reach(actor):
        return 0.0
    return weapon_worth(actor.creature, away <= max(5, natural_reach(actor)))


def signature_moves(state: State, actor: Combatant, foe: Combatant) -> list[Action]:
    moves: list[Action] = []
    for feature in actor.creature.features:
        if feature.kind == TRAMPLE and _tramples_well(state, actor, foe, feature):
            moves.append(Action(TRAMPLE, foe.name))
        elif feature.kind == "powerful charge" and state.grid:
            if distance(state, actor, foe) > natural_reach(actor):
                moves.append(Action("charge", foe.name, feature.limbs[0]))
        elif feature.trigger == WHEN_SEEN and _gazes_well(state, actor, foe, feature):
            moves.append(Action("gaze", foe.name))
    return moves


def _tramples_well(state: State, actor: Combatant, foe: Combatant, feature: Feature) -> bool:
    effect = feature.effect
    if effect is None or not state.turn.move:
        return False
    victims = trampled_on(state, actor, trample_path(state, actor, foe)) if state.grid else [foe]
    worth = sum([effect_worth(state, actor, effect, victim) for victim in victims], 0.0)
    return worth > blows_worth(state, actor, foe)


def _gazes_well(state: State, actor: Combatant, foe: Combatant, feature: Feature) -> bool:
    effect = feature.effect
    if effect is None or SHUT_AGAINST + actor.name in foe.marks:
        return False
    if not can_affect(state, actor, foe, effect):
        return False
    return effect_worth(state, actor, effect, foe) / 2 > blows_worth(state, actor, foe)


def self_care(state: State, actor: Combatant) -> list[Action]:
    """Put out a fire, or staunch a wound, that would fell it within three rounds."""
    found: list[Action] = []
    for tag, kind in ((BURNING, "put-out"), (BLEED, "staunch")):
        harms = [part for active in lingering_on(actor, tag) for part in active.effect.damage]
        # Compiled, an int times a bare sum of floats is taken for an int.
        each_round = sum([part.dice.average() for part in harms], 0.0)
        pressing = 3 * each_round >= max(1, actor.hp)
        if pressing and (tag == BURNING or not threateners(state, actor, ())):
            found.append(Action(kind))
    return found
