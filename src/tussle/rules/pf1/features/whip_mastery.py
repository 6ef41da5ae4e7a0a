"""Greater Whip Mastery: a grapple at the end of a whip."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ALLOWED, ActionRule, Refusal
from tussle.engine.holds import Hold
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.opportunity import PROVOKES, opportunity_attack
from tussle.rules.d20.attack.targeting import reach_refusal
from tussle.rules.d20.body.weapons import WEAPONS
from tussle.rules.d20.feature_rule import FeatureRule, has_feature, register
from tussle.rules.d20.features.feat_actions import FeatAction
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.space.geometry import straight_line
from tussle.rules.d20.space.grid import (
    can_stand,
    distance,
    distance_from,
    natural_reach,
    put,
    square_of,
)
from tussle.rules.d20.turns.legality import CALLED_OFF
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.grapple.check import grapple_cmb, wins_grapple
from tussle.rules.pf1.grapple.holds import controlled_by
from tussle.rules.pf1.grapple.starting import (
    HOLDS,
    NO_ROOM,
    PULLS,
    START_ROLL,
    may_take_hold,
    take_hold,
)
from tussle.rules.pf1.wrestling import LASHED, lash_length, whip_of

WHIP_MASTERY: Final = "feature.greater-whip-mastery"

LASH_STEP: Final = StepName("pf-whip-grapple")


def _lash_refusal(state: State, actor: Combatant, target: Combatant) -> Refusal | None:
    whip = whip_of(actor)
    if whip is None:
        return Refusal(WEAPONS, "not-in-hand", actor=actor.name, weapon="whip")
    if any(LASHED in hold.marks for hold in controlled_by(state, actor)):
        return Refusal(WHIP_MASTERY, "whip-is-holding", actor=actor.name)
    if lash_length(actor, target) < 0:
        return Refusal(WHIP_MASTERY, "whip-too-short", target=target.name)
    at_full_length = replace(whip, reach=3 * natural_reach(actor), reach_weapon=False)
    return reach_refusal(state, actor, target, at_full_length)


class WhipGrapple(FeatAction):
    kind: str = "whip-grapple"
    feat: str = "greater whip mastery"
    rule: str = WHIP_MASTERY
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HOLDS.type
    tags: frozenset[Tag] = tagged("hostile")

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return state.edition.actions["grapple"].impossible(state, actor, action)

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return _lash_refusal(state, actor, state.get(action.target))

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(Step(LASH_STEP, actor.name, action.target, action.options, action=action))


def _reel_in(table: Table, state: State, actor: Combatant, target: Combatant) -> bool:
    """Draw it straight in, as far as the whip needs. False where there is no room."""
    length = max(5, lash_length(actor, target))
    if distance(state, actor, target) <= length:
        return True
    for x, y in straight_line(square_of(target), square_of(actor)):
        if not can_stand(state, target, (x, y)):
            return False
        if distance_from(state, x, y, target, actor) <= length:
            put(state, target, (x, y))
            table.note(PULLS, actor, target, to=[x, y])
            return True
    return False


@step(LASH_STEP)
def _lash(table: Table, state: State, step: Step) -> None:
    actor, target = state.get(step.actor), state.get(step.target)
    if not may_take_hold(state, actor, target) or whip_of(actor) is None:
        return
    if ALLOWED not in step.flags and _lash_refusal(state, actor, target) is not None:
        table.note(CALLED_OFF, actor, rule=WHIP_MASTERY)
        return
    bonus = grapple_cmb(state, actor, target, table.listening)
    won = wins_grapple(table, state, START_ROLL, actor, target, bonus)
    end_invisibility(table, state, actor)
    if not won:
        return
    if not _reel_in(table, state, actor, target):
        table.note(NO_ROOM, actor, target)
        return
    if distance(state, actor, target) <= 5 and not has_feature(actor, "improved grapple"):
        attack = opportunity_attack(state, target, actor)
    else:
        attack = None
    hold = Hold(actor.name, target.name, since=state.turn_number, marks=frozenset([LASHED]))
    take_hold(table, state, hold, WHIP_MASTERY)
    if attack is not None:
        target.opportunities_taken += 1
        table.note(PROVOKES, target, actor, rule=WHIP_MASTERY)
        state.push(Step(STRIKE_STEP, target.name, actor.name, attack=attack))


class GreaterWhipMastery(FeatureRule):
    kind: str = "greater whip mastery"

    def actions(self) -> list[ActionRule]:
        return [WhipGrapple()]


register(GreaterWhipMastery(), NAME)
