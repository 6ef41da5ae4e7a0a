"""The 3.5 gibbering mouther: each mouth takes hold for itself, and three can engulf."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ALLOWED, ActionRule, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Damage
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.body.conditions import PRONE, add_condition, can_act
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.body.restricting import Restricting
from tussle.rules.d20.body.special_holds import MOUTHS
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features.engulf import ENGULFS
from tussle.rules.d20.harm.ability_damage import damage_ability
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.d20.holds.ability_action import AbilityAction
from tussle.rules.d20.holds.grips import grips, held_by, hold_by

RULE: Final = "feature.engulfing-mouths"
LATCHES: Final = Note(RULE, "mouth-latches", seen=Seen("count"))
FEEDS: Final = Note(RULE, "mouths-feed", seen=Seen("count"))
_NEEDED: Final = 3
_BITES: Final = 12


def mouths_on(state: State, owner: Combatant, victim: Combatant) -> int:
    hold = hold_by(state, owner, victim)
    if hold is None or hold.limb != "bite":
        return 0
    return 1 + len([mark for mark in hold.marks if mark.startswith("mouth ")])


class EngulfWithMouths(AbilityAction):
    kind: str = "engulf-with-mouths"
    rule: str = RULE
    uses: str = MOUTHS
    needs_hold: bool = True
    goal: str = ENGULFS.type
    tags: frozenset[Tag] = tagged("hostile", "in-hold")

    def obstacle(
        self, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> Refusal | None:
        if target.size > actor.size:
            return self.too_large(target, feature)
        if mouths_on(state, actor, target) < _NEEDED:
            return Refusal(RULE, "too-few-mouths", target=target.name)
        return None

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        hold = hold_by(state, actor, target)
        assert hold is not None and step.feature is not None
        if not saves(table, state, target, "ref", step.feature.amount):
            kept = frozenset([mark for mark in hold.marks if not mark.startswith("mouth ")])
            state.change_hold(hold, limb=MOUTHS, marks=kept)
            table.note(ENGULFS, actor, target, rule=RULE)
            add_condition(table, state, target, PRONE)


class EngulfingMouths(Restricting):
    """`amount` is the DC of the Reflex save."""

    kind: str = MOUTHS

    def actions(self) -> list[ActionRule]:
        return [EngulfWithMouths()]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        if hit.name != STRIKE_STEP or hit.attack is None or hit.attack.name != "bite":
            return False
        return 0 < mouths_on(state, state.get(hit.actor), state.get(hit.target)) < _BITES // 2

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return bool(held_by(state, owner))

    def forbids(
        self, state: State, feature: Feature, owner: Combatant, actor: Combatant, action: Action
    ) -> Refusal | None:
        hold = None if actor is owner else hold_by(state, owner, actor)
        hostile = "hostile" in state.edition.actions[action.kind].tags
        if hold is not None and hold.limb == MOUTHS and hostile:
            return Refusal(RULE, "is-inside", target=actor.name)
        return None

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        if not can_act(owner):
            return
        if step.target:
            self._latch(table, state, owner, state.get(step.target))
            return
        for victim in held_by(state, owner):
            self._feed(table, state, owner, victim)

    def _latch(self, table: Table, state: State, owner: Combatant, victim: Combatant) -> None:
        hold, count = hold_by(state, owner, victim), mouths_on(state, owner, victim) + 1
        if hold is not None and grips(state).wins_grapple(table, state, owner, victim, False):
            state.change_hold(hold, marks=hold.marks | {f"mouth {count}"})
            table.note(LATCHES, owner, victim, count=count)

    def _feed(self, table: Table, state: State, owner: Combatant, victim: Combatant) -> None:
        """Its blood drain is that of one mouth; the others add theirs here."""
        hold, bite = hold_by(state, owner, victim), find_attack(owner.creature, "bite")
        if hold is None or bite is None:
            return
        if hold.limb == MOUTHS and state.turn.standard:
            state.turn.standard = state.turn.move = False  # these are its full attack
            eager = replace(bite, bonus=bite.bonus + 4)
            strike = Step(STRIKE_STEP, owner.name, victim.name, frozenset([ALLOWED]), eager)
            state.pending += [strike] * _BITES
        elif hold.limb == "bite":
            count = mouths_on(state, owner, victim)
            table.note(FEEDS, owner, victim, count=count)
            hurt_by(table, state, owner, victim, (Damage(bite.damage),) * count, RULE)
            if count > 1 and not is_unliving(victim):
                damage_ability(table, state, victim, "con", count - 1)


register(EngulfingMouths())
