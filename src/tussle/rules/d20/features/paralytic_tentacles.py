"""A chuul's tentacles: a victim passed to them is paralysed and chewed."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.restricting import Restricting
from tussle.rules.d20.body.special_holds import TENTACLES, is_enfolded
from tussle.rules.d20.feature_rule import FEATURE_STEP, register
from tussle.rules.d20.features.mauling import maul
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.holds.ability_action import AbilityAction
from tussle.rules.d20.holds.grips import held_by, hold_by

RULE: Final = "feature.paralytic-tentacles"
PASSES: Final = Note(RULE, "passes-to-tentacles", seen=Seen())


class ToTentacles(AbilityAction):
    kind: str = "to-tentacles"
    rule: str = RULE
    uses: str = TENTACLES
    needs_hold: bool = True
    trigger: str = ""
    goal: str = PASSES.type
    tags: frozenset[Tag] = tagged("in-hold")

    def obstacle(
        self, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> Refusal | None:
        if is_enfolded(state, actor, target):
            return Refusal(RULE, "in-tentacles", target=target.name)
        return None

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        hold = hold_by(state, actor, target)
        assert hold is not None
        state.change_hold(hold, limb=TENTACLES)
        table.note(PASSES, actor, target)
        state.push(Step(FEATURE_STEP, actor.name, target.name, feature=step.feature))


class ParalyticTentacles(Restricting):
    """`dice` is the damage of the mandibles."""

    kind: str = TENTACLES

    def actions(self) -> list[ActionRule]:
        return [ToTentacles()]

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return bool(state.holds)

    def forbids(
        self, state: State, feature: Feature, owner: Combatant, actor: Combatant, action: Action
    ) -> Refusal | None:
        target = state.named.get(action.target)
        squeezes = actor is owner and action.kind == "grapple-damage"
        if squeezes and target is not None and is_enfolded(state, owner, target):
            return Refusal(RULE, "in-tentacles", target=target.name)
        return None

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        for victim in [state.get(step.target)] if step.target else held_by(state, owner):
            if is_enfolded(state, owner, victim) and feature.effect is not None:
                apply_effect(table, state, owner, [victim], feature.effect)
                if can_act(owner) and is_there(victim):
                    maul(table, state, owner, victim, feature)


register(ParalyticTentacles())
