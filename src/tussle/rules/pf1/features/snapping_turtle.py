"""Snapping Turtle Style, with its Clutch and its Shell."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Choice
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.weapons import free_hands
from tussle.rules.d20.feature_rule import FeatureRule, has_feature, register
from tussle.rules.d20.features.feat_actions import TAKES_STANCE, FeatAction
from tussle.rules.d20.turns.costs import IMMEDIATE, SWIFT
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.reactions import GrappleInReturn
from tussle.rules.pf1.wrestling import WrestlingRule

STYLE: Final = "snapping turtle style"
STYLE_RULE: Final = "feature.snapping-turtle-style"
CLUTCH_RULE: Final = "feature.snapping-turtle-clutch"


def _guard(owner: Combatant) -> int:
    """The style's shield bonus as it stands, over any that is printed."""
    if not owner.counter(STYLE) or not free_hands(owner) or not can_act(owner):
        return 0
    return 2 if has_feature(owner, "snapping turtle shell") else 1


class EnterStyle(FeatAction):
    kind: str = "snapping-turtle-style"
    feat: str = STYLE
    rule: str = STYLE_RULE
    costs: Cost = SWIFT
    tags: frozenset[Tag] = tagged("stance")

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if actor.counter(STYLE):
            return Refusal(STYLE_RULE, "in-style-already", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        actor.set_counter(STYLE, 1)
        table.note(TAKES_STANCE, actor, feature=STYLE, rule=STYLE_RULE)


class Style(FeatureRule):
    kind: str = STYLE

    def actions(self) -> list[ActionRule]:
        return [EnterStyle()]

    def adjust_ac(
        self, tally: Tally, state: State, owner: Combatant, attacker: Combatant, denied: bool
    ) -> None:
        if tally.label != "touch AC":
            printed = [part.amount for part in owner.creature.ac_parts if part.type == "shield"]
            tally.add(STYLE, max(0, _guard(owner) - max([0, *printed])), STYLE_RULE)
        elif has_feature(owner, "snapping turtle clutch"):
            tally.add(STYLE, _guard(owner), CLUTCH_RULE)


class Clutch(GrappleInReturn):
    kind: str = "snapping turtle clutch"
    moments: tuple[str, ...] = ("missed",)
    costs: Cost = IMMEDIATE

    def applies(self, state: State, owner: Combatant, foe: Combatant, step: Step) -> bool:
        return _guard(owner) > 0 and super().applies(state, owner, foe, step)

    def adjust_cmb(
        self, tally: Tally, state: State, owner: Combatant, kind: str, flags: frozenset[str]
    ) -> None:
        if self.kind in flags:
            tally.add(self.kind, -2, CLUTCH_RULE)

    def adjust_cmd(
        self, tally: Tally, state: State, owner: Combatant, foe: Combatant, kind: str
    ) -> None:
        tally.add(STYLE, _guard(owner), CLUTCH_RULE)


class Shell(WrestlingRule):
    kind: str = "snapping turtle shell"

    def adjust_confirmation(self, tally: Tally, owner: Combatant) -> None:
        if _guard(owner):
            tally.add(self.kind, -4, "feature.snapping-turtle-shell")


register(Style(), NAME)
register(Clutch(Choice(CLUTCH_RULE, "snapping-turtle-clutch", reaction=True)), NAME)
register(Shell(), NAME)
