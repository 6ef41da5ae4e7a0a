"""When a creature uses its combat feats. The rules then say which uses are legal."""

from typing import Final

from tussle.analysis.tactics.class_features import is_worth_a_smite
from tussle.analysis.tactics.footing import crosses_hazard
from tussle.analysis.tactics.prospects import hitting_faces, longest_routine
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.model.action import Action
from tussle.model.attacks import UNARMED, Attack
from tussle.rules.d20.attack.opportunity import moved_past, threateners
from tussle.rules.d20.attack.targeting import THROW
from tussle.rules.d20.body.conditions import PRONE, can_act
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import handlers_of
from tussle.rules.d20.features.feat_actions import IN_FULL_ATTACK
from tussle.rules.d20.features.moving_attacks import feet_left
from tussle.rules.d20.features.power_attack import ChoosePenalty
from tussle.rules.d20.features.smite import SMITES
from tussle.rules.d20.features.stunning_fist import can_be_stunned
from tussle.rules.d20.features.whirlwind_attack import within_reach
from tussle.rules.d20.harm.vulnerable import reduction_against
from tussle.rules.d20.space.grid import distance, in_reach, reach_of
from tussle.rules.d20.turns.compulsions import way_of_flight
from tussle.rules.d20.turns.legality import first_legal
from tussle.rules.d20.turns.rounds import is_standing

_SURE: Final = 16  # faces that hit, at which it can spare some for its defence


def _has_routine(state: State, actor: Combatant, weapon: Attack) -> bool:
    """Whether it could make a full attack with that weapon now."""
    return state.turn.move and any(
        len(routine) > 1 and any(swing.name == weapon.name for swing in routine)
        for routine in actor.creature.routines
    )


def with_feats(state: State, actor: Combatant, foe: Combatant, weapon: Attack) -> Action | None:
    """A stance to take first, or a better attack than the plain one, on a foe within reach."""
    kinds = handlers_of(actor).kinds
    ways = (
        _shots(state, actor, foe, weapon, kinds)
        if weapon.range
        else _blows(state, actor, foe, weapon, kinds)
    )
    if "arcane strike" in kinds:
        ways.insert(0, Action("arcane-strike"))
    options = THROW if weapon.range else NO_FLAGS
    if "deadly stroke" in kinds and not _has_routine(state, actor, weapon):
        ways.append(Action("deadly-stroke", foe.name, weapon.name, options))
    vital = any(kind.endswith("vital strike") for kind in kinds)
    if vital and not _has_routine(state, actor, weapon) and "rapid shot" not in actor.marks:
        ways.append(Action("vital-strike", foe.name, weapon.name, options))
    return first_legal(state, actor, ways)


def wrath(state: State, actor: Combatant) -> Action | None:
    """Medusa's Wrath, on any foe that is open to it and still in the fight."""
    foes = [c for c in state.combatants if c.side != actor.side and is_standing(state, c)]
    return first_legal(state, actor, [Action("medusas-wrath", foe.name) for foe in foes])


def when_outreached(
    state: State, actor: Combatant, foe: Combatant, weapon: Attack
) -> Action | None:
    """Strike Back, for one that cannot get at a foe that reaches it."""
    if "strike back" not in actor.creature.feats or not any(
        not each.range and in_reach(state, foe, actor, each) for each in foe.creature.attacks
    ):
        return None
    return first_legal(state, actor, [Action("strike-back", name=weapon.name)])


def _shots(
    state: State, actor: Combatant, foe: Combatant, bow: Attack, kinds: set[str]
) -> list[Action]:
    ways: list[Action] = []
    faces, damage = hitting_faces(bow, foe), bow.damage.average()
    if "deadly aim" in kinds and not bow.touch:
        penalty = 1 + actor.creature.bab // 4
        if hitting_faces(bow, foe, penalty) * (damage + 2 * penalty) > faces * damage:
            ways.append(Action("deadly-aim"))
    if "rapid shot" in kinds and not bow.thrown and faces > 4:
        ways.append(Action("rapid-shot"))
        routines = actor.creature.routines
        printed = [
            n for n, each in enumerate(routines) if len(each) > 1 and each[0].name == bow.name
        ]
        printed.sort(key=lambda n: -len(routines[n]))
        ways += [Action("full-attack", foe.name, amount=n) for n in printed]
    if "manyshot" in kinds and not state.turn.move and 2 * hitting_faces(bow, foe, 4) > faces:
        ways.append(Action("manyshot", foe.name, bow.name, THROW, amount=2))
    return ways


def _blows(
    state: State, actor: Combatant, foe: Combatant, weapon: Attack, kinds: set[str]
) -> list[Action]:
    ways: list[Action] = []
    creature, full = actor.creature, _has_routine(state, actor, weapon)
    declared = frozenset([IN_FULL_ATTACK]) if full else NO_FLAGS
    if (
        "power attack" in kinds
        and foe.creature.reductions
        and "power-attack" in state.edition.actions
    ):
        ways += _past_reduction(state, actor, foe, weapon)
    if "dodge" in kinds and can_act(foe):
        ways.append(Action("dodge", foe.name))
    if "combat expertise" in kinds and "power attack" not in kinds and can_act(foe):
        for penalty in range(min(6, creature.bab + 1), 0, -1):
            if hitting_faces(weapon, foe, penalty) >= _SURE:
                ways.append(Action("combat-expertise", amount=penalty))
    if "whirlwind attack" in kinds and len(within_reach(state, actor, weapon)) > longest_routine(
        actor
    ):
        ways.append(Action("whirlwind-attack", foe.name, weapon.name))
    for kind in SMITES:
        if kind in kinds and is_worth_a_smite(actor, kind, foe):
            ways.append(Action(kind.replace(" ", "-"), foe.name, weapon.name, declared))
    if (
        "stunning fist" in kinds
        and weapon.grip == UNARMED
        and can_act(foe)
        and can_be_stunned(state, foe)
    ):
        ways.append(Action("stunning-fist", foe.name, weapon.name, declared))
    smashes = "awesome blow" in kinds and "vital strike" not in kinds and creature.grab is None
    if smashes and not full and PRONE not in foe.conditions and hitting_faces(weapon, foe, 4) >= 10:
        ways.append(Action("awesome-blow", foe.name, weapon.name))
    return ways


def _past_reduction(state: State, actor: Combatant, foe: Combatant, weapon: Attack) -> list[Action]:
    """The Power Attack that promises most through damage reduction, if any beats none."""
    choice = state.edition.actions["power-attack"]
    stopped = reduction_against(weapon, foe)
    if not stopped or not isinstance(choice, ChoosePenalty):
        return []
    best, most = 0, 0.0
    for penalty in [0, *choice.feat.penalties(actor)]:
        damage = weapon.damage.average() + choice.feat.extra_damage(penalty, weapon) - stopped
        promise = hitting_faces(weapon, foe, penalty) * max(0.5, damage)
        if promise > most:
            best, most = penalty, promise
    return [Action("power-attack", amount=best)] if best else []


def _is_better_off_apart(actor: Combatant, foe: Combatant) -> bool:
    """Whether an exchange of full attacks would favour the foe."""
    if actor.creature.grab is not None or actor.creature.attach is not None or not can_act(foe):
        return False
    return longest_routine(actor) < longest_routine(foe) or longest_routine(actor) == 1


def on_the_way_in(state: State, actor: Combatant, foe: Combatant, weapon: Attack) -> Action | None:
    """For a foe that is out of its reach."""
    kinds, ways = handlers_of(actor).kinds, list[Action]()
    if (
        "lunge" in kinds
        and state.turn.moved
        and distance(state, actor, foe) == reach_of(actor, weapon) + 5
    ):
        ways.append(Action("lunge"))
    if "spring attack" in kinds and _is_better_off_apart(actor, foe):
        ways.append(Action("spring-attack", foe.name, weapon.name))
    return first_legal(state, actor, ways)


def on_the_way_out(state: State, actor: Combatant, foe: Combatant | None) -> Action | None:
    """The rest of a broken move, where it can be taken without provoking."""
    feet = feet_left(state)
    if (
        not feet
        or foe is None
        or not state.grid
        or state.turn.standard
        or not _is_better_off_apart(actor, foe)
    ):
        return None
    if distance(state, actor, foe) > 30:
        return None
    if any(
        moved_past(actor, each) not in state.turn.marks for each in threateners(state, actor, ())
    ):
        return None
    # No farther than it can come back from in its next turn.
    path = way_of_flight(state, actor, foe, min(feet, speed_of(state, actor) // 2))
    move = Action("move-on", path=tuple(path))
    return (
        first_legal(state, actor, [move])
        if path and not crosses_hazard(state, actor, path)
        else None
    )
