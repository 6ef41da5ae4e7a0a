"""When a creature uses the abilities that hold, or that follow from a hold."""

from typing import Final

from tussle.analysis.tactics import knacks
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.features import WHILE_PINNING, Feature
from tussle.rules.d20.body.bonds import bond_named
from tussle.rules.d20.body.conditions import WHIRLING, is_conscious
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.body.special_holds import TENTACLES, is_enfolded
from tussle.rules.d20.feature_rule import handlers_of
from tussle.rules.d20.features.engulfing_mouths import mouths_on
from tussle.rules.d20.harm.binding import why_not_bound
from tussle.rules.d20.harm.lasting import is_under
from tussle.rules.d20.harm.tethers import bound_by
from tussle.rules.d20.holds.grips import held_by
from tussle.rules.d20.space.grid import distance, natural_reach
from tussle.rules.d20.turns.legality import END_TURN
from tussle.rules.d20.turns.rounds import is_standing

_PROPOSED: Final = frozenset(
    [
        *("crush", "embrace", "engulf", "engulfing mouths", "pull", "sticky line", "web"),
        *("whirlwind", "wrap", *knacks.KNACKS),
    ]
)


def has_any(state: State, actor: Combatant) -> bool:
    """A quick test, without which `proposals` need not be asked."""
    return bool(state.holds) or not _PROPOSED.isdisjoint(handlers_of(actor).kinds)


def proposals(state: State, actor: Combatant, foe: Combatant | None) -> list[Action]:
    """Best first, legal or not. `foe` is the one that it would otherwise fight."""
    found: list[Action] = []
    if actor.entry.tactic == "passive":
        return found
    held = [v for v in held_by(state, actor) if v.side != actor.side and is_conscious(v)]
    for feature in actor.creature.features:
        if feature.kind == "whirlwind":
            found += _as_whirlwind(state, actor, feature)
        elif feature.kind in knacks.KNACKS and foe is not None:
            found += knacks.proposals(state, actor, foe, feature)
        for victim in held:
            found += _on_held(state, actor, victim, feature)
        if foe is not None and foe not in held and not state.turn.made:
            found += _on_free(state, actor, foe, feature)
    return found


def _on_held(state: State, actor: Combatant, victim: Combatant, feature: Feature) -> list[Action]:
    kind, name, effect = feature.kind, victim.name, feature.effect
    if is_swallowed(state, victim):
        return []
    if kind == TENTACLES and not is_enfolded(state, actor, victim):
        return [Action("to-tentacles", name)]
    if kind == TENTACLES:
        return [Action("maintain", name)] if state.turn.standard and not state.turn.made else []
    if kind == "embrace" and effect is not None and can_affect(state, actor, victim, effect):
        return [] if is_under(victim, effect) else [Action("embrace", name, feature.name)]
    if kind == "engulfing mouths" and mouths_on(state, actor, victim):
        return [Action("engulf-with-mouths", name), Action("attack", name, "bite")]
    if kind == "wrap":
        return [Action("maintain", name), Action("attack", name, "bite")]
    return [Action("pin", name)] if feature.trigger == WHILE_PINNING else []


def _on_free(state: State, actor: Combatant, foe: Combatant, feature: Feature) -> list[Action]:
    kind, name, effect = feature.kind, foe.name, feature.effect
    near = distance(state, actor, foe) <= max(5, natural_reach(actor))
    if kind == "web" and effect is not None and not why_not_bound(state, foe, effect):
        fresh = bond_named(foe, feature.name) is None and not near
        return [Action("throw-web", name, feature.name)] if fresh else []
    if kind in ("sticky line", "pull") and not near and bond_named(foe, feature.name) is None:
        swings = [swing for routine in actor.creature.routines for swing in routine]
        shots = [swing.name for swing in swings if swing.range and swing.name in feature.limbs]
        return [Action("attack", name, shot, frozenset(["ranged"])) for shot in shots[:1]]
    if kind == "crush":
        # A full attack does more to one foe than its weight would.
        crowd = [c for c in _foes(state, actor) if distance(state, foe, c) <= 5]
        return [Action(kind, name)] if state.grid and len(crowd) > 2 else []
    if kind == "embrace" and actor.creature.grab is None and near:
        return [Action("grapple", name)]
    return [Action(kind, name)] if kind in ("engulf", "wrap") else []


def _foes(state: State, actor: Combatant) -> list[Combatant]:
    return [
        other
        for other in state.combatants
        if other.side != actor.side and other.present and is_standing(state, other)
        if actor.name not in other.unnoticed_by
    ]


def _as_whirlwind(state: State, actor: Combatant, feature: Feature) -> list[Action]:
    """It takes the form against two or more foes that it can lift."""
    lift = feature.effect
    light = [c for c in _foes(state, actor) if lift and not why_not_bound(state, c, lift)]
    if WHIRLING not in actor.conditions:
        near = [foe for foe in light if distance(state, actor, foe) <= 30]
        return [Action("whirl")] if len(near) > 1 and actor.creature.hit_dice > 5 else []
    if not light and not bound_by(state, actor, feature.name):
        return [Action("whirl"), END_TURN]
    return [*[Action("sweep", foe.name) for foe in light], END_TURN]
