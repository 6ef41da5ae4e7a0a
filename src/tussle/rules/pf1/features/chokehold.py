"""Chokehold: a pin that stops speech and breath."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.effects import BLEED
from tussle.model.features import Feature
from tussle.rules.d20.attack.weapon_damage import is_immune_to_criticals
from tussle.rules.d20.body.immunities import is_immune, is_unliving
from tussle.rules.d20.feature_rule import FeatureRule, has_feature, register
from tussle.rules.d20.features.feat_actions import needs_feat
from tussle.rules.d20.harm.suffocation import draw_breath, go_without_air
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.grapple.holds import control_of, controlled_by
from tussle.rules.pf1.grapple.pins import Pin
from tussle.rules.pf1.wrestling import CHOKED

CHOKEHOLD: Final = "feature.chokehold"

CHOKES: Final = Note(CHOKEHOLD, "chokes", seen=Seen())


def can_be_choked(state: State, owner: Combatant, target: Combatant) -> bool:
    airless = is_unliving(target) or "no breath" in target.creature.traits
    immune = is_immune(state, target, BLEED) or is_immune_to_criticals(state, target)
    return target.size - owner.size <= 1 and not airless and not immune


class Choke(Pin):
    kind: str = "chokehold"
    rule: str = CHOKEHOLD
    goal: str = CHOKES.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return super().candidates(state, actor) if has_feature(actor, self.kind) else []

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hold, target = control_of(state, actor, action.target), state.get(action.target)
        refused = needs_feat(actor, self.kind, CHOKEHOLD)
        choked = hold is not None and CHOKED in hold.marks
        if refused is None and (choked or not can_be_choked(state, actor, target)):
            return Refusal(CHOKEHOLD, "wrong-target-for", target=target.name, feature=self.kind)
        return refused

    def adjust(self, bonus: Tally, state: State, hold: Hold) -> None:
        bonus.add(self.kind, -5, CHOKEHOLD)

    def succeed(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        victim = state.get(hold.victim)
        super().succeed(table, state, state.change_hold(hold, marks=hold.marks | {CHOKED}), action)
        table.note(CHOKES, state.get(hold.holder), victim)
        draw_breath(victim)


class Chokehold(FeatureRule):
    kind: str = "chokehold"

    def actions(self) -> list[ActionRule]:
        return [Choke()]

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return any(CHOKED in hold.marks for hold in controlled_by(state, owner))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        for hold in controlled_by(state, state.get(step.actor)):
            if CHOKED in hold.marks:
                go_without_air(table, state, state.get(hold.victim))


register(Chokehold(), NAME)
