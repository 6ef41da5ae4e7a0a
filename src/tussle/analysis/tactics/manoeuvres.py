"""When a bull rush, an overrun or a sunder is worth more than a blow."""

from typing import Final

from tussle.analysis.tactics.caution import is_frail_caster
from tussle.analysis.tactics.prospects import blows_against
from tussle.analysis.tactics.zones import harm_in
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.actions.rushing import heading
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.equipment import figures_of
from tussle.rules.d20.body.weapons import all_attacks, find_attack
from tussle.rules.d20.feature_rule import handlers_of, has_feature
from tussle.rules.d20.harm.hazards import hazard_under
from tussle.rules.d20.space.grid import can_stand, distance, natural_reach, square_of
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.space.zones import is_inside
from tussle.rules.d20.turns.legality import first_legal

_LIKELY: Final = 0.65
_ROUNDS_AHEAD: Final = 3.0


def better_than_a_blow(
    state: State, actor: Combatant, foe: Combatant, weapon: Attack
) -> Action | None:
    """On a foe within reach."""
    ways: list[Action] = []
    if state.grid and (state.zones or state.scene.hazards):
        ways += _into_harm(state, actor, foe)
    if actor.creature.feats and can_act(foe):
        kinds = handlers_of(actor).kinds
        if "improved sunder" in kinds and foe.wielding:
            ways += _at_its_weapon(actor, foe, weapon)
        if "improved overrun" in kinds and state.grid:
            ways += _through_to_a_caster(state, actor, foe)
    return first_legal(state, actor, ways) if ways else None


def _chance(actor: Combatant, foe: Combatant, feat: str, lead: int) -> float:
    """By CMB against CMD where those are printed, and otherwise by its `lead` in opposed rolls."""
    cmb, cmd, trained = actor.creature.cmb, foe.creature.cmd, has_feature(actor, feat)
    if cmb is not None and cmd is not None:
        return max(0.05, min(0.95, (21 + cmb + 2 * trained - cmd) / 20))
    return max(0.0, min(1.0, 0.5 + 0.04 * (lead + 4 * trained)))


def _lead_in_weight(actor: Combatant, foe: Combatant) -> int:
    strength = actor.creature.modifier("str") - foe.creature.modifier("str")
    return strength + 4 * (actor.size - foe.size - foe.creature.quadruped)


def _into_harm(state: State, actor: Combatant, foe: Combatant) -> list[Action]:
    """Where a hazard or a spell's area begins just behind the foe."""
    across, along = heading(actor, foe)
    pushed = foe.copy()
    pushed.x, pushed.y = foe.x + across, foe.y + along
    entered = [zone for zone in state.zones if is_inside(pushed, zone) and not is_inside(foe, zone)]
    harm = sum([harm_in(state, foe, zone) for zone in entered], 0.0)
    hazard = hazard_under(state, pushed) if hazard_under(state, foe) is None else None
    if hazard is not None and hazard.damage.energy not in foe.creature.immunities:
        harm += 2 * hazard.damage.dice.average()  # as it enters, and as its turn begins
    if not harm or not can_stand(state, foe, square_of(pushed)):
        return []
    gain = harm * _chance(actor, foe, "improved bull rush", _lead_in_weight(actor, foe))
    if not has_feature(actor, "improved bull rush") and can_act(foe):
        gain -= blows_against(foe, actor, False)
    return [Action("bull-rush", foe.name)] if gain > blows_against(actor, foe, True) else []


def _at_its_weapon(actor: Combatant, foe: Combatant, weapon: Attack) -> list[Action]:
    """One that a blow would destroy, of a foe that leans on it and will stand for a while yet."""
    theirs = find_attack(foe.creature, foe.wielding[0])
    if theirs is None:
        return []
    hardness, whole = figures_of(foe, theirs.name)
    if weapon.damage.average() - hardness < whole - foe.counter(f"damage to {theirs.name}"):
        return []
    spares = [
        each.damage.average() for each in all_attacks(foe.creature) if each.name != theirs.name
    ]
    lost = 1.0 - max(spares, default=0.0) / max(1.0, theirs.damage.average())
    own = blows_against(actor, foe, True)
    rounds = min(_ROUNDS_AHEAD, foe.hp / max(1.0, own) - 1)
    chance = _chance(actor, foe, "improved sunder", weapon.bonus - theirs.bonus)
    gain = chance * lost * rounds * blows_against(foe, actor, True)
    wise = lost > 0 and gain > blows_against(actor, foe, False)
    return [Action("sunder", foe.name, weapon.name)] if wise else []


def _through_to_a_caster(state: State, actor: Combatant, foe: Combatant) -> list[Action]:
    """Over the one who stands in its way, to end beside a frail caster."""
    if not state.turn.move or is_frail_caster(foe):
        return []
    if _chance(actor, foe, "improved overrun", _lead_in_weight(actor, foe)) < _LIKELY:
        return []
    ways: list[Action] = []
    for other in state.combatants:
        if other.side != foe.side or not can_act(other) or not is_frail_caster(other):
            continue
        beyond = distance(state, actor, other) > max(
            natural_reach(actor), distance(state, foe, other)
        )
        if beyond and actor.name not in other.unnoticed_by:
            field = Field(state, actor)
            spots = [at for at in field.spots(other, Attack("overrun", 0)) if field.can_stop(at)]
            ways += [Action("overrun", foe.name, to=spot) for spot in spots[:2]]
    return ways
