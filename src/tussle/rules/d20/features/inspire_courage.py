"""Inspire courage. The feature's `amount` is the bonus."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Effect, Modifier
from tussle.model.features import Feature
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.feature_rule import FeatureRule, feature_of_kind
from tussle.rules.d20.features.feat_actions import USES_FEAT, FeatureAction, spend, used_up
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import end_effects, swap_effect
from tussle.rules.d20.turns.costs import COSTS

INSPIRE_COURAGE: Final = "feature.inspire-courage"

PERFORMING: Final = "performing"  # a counter


class InspireCourage(FeatureRule):
    """The effect is renewed as each of the bard's turns begins, for as long as it can go on."""

    kind: str = "inspire courage"

    def __init__(self, bonus_type: str, lingers: int, uses_are_rounds: bool) -> None:
        self.bonus_type = bonus_type
        self.lingers = lingers  # rounds, after the performance stops
        self.uses_are_rounds = uses_are_rounds

    def actions(self) -> list[ActionRule]:
        return [Perform(self)]

    def inspire(self, table: Table, state: State, bard: Combatant, feature: Feature) -> None:
        amount, rounds = feature.amount, max(2, self.lingers + 1)
        in_combat = [Modifier(stat, amount, self.bonus_type) for stat in ("attack", "damage")]
        on_saves = [Modifier(f"against-{tag}", amount, "morale") for tag in ("fear", "charm")]
        courage = Effect(
            self.kind, (*in_combat, *on_saves), rounds=rounds, tags=frozenset(["mind-affecting"])
        )
        for ally in state.combatants:
            if ally.side != bard.side or not is_there(ally) or "deafened" in ally.conditions:
                continue
            had = [active for active in ally.effects if active.effect.name == self.kind]
            if had:
                swap_effect(ally, had[0], replace(had[0], rounds_left=rounds))
            elif can_affect(state, bard, ally, courage):
                apply_effect(table, state, bard, [ally], courage)

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return owner.counter(PERFORMING) > 0

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        bard = state.get(step.actor)
        limit = feature.uses if self.uses_are_rounds else 0
        if (
            can_act(bard)
            and "silenced" not in bard.conditions
            and not used_up(bard, self.kind, limit, "")
        ):
            spend(table, bard, self.kind, limit)
            self.inspire(table, state, bard, feature)
            return
        bard.set_counter(PERFORMING, 0)
        if not self.lingers:
            for ally in state.combatants:
                own = [
                    a for a in ally.effects if a.effect.name == self.kind and a.source == bard.name
                ]
                if own:
                    end_effects(table, state, ally, own)


class Perform(FeatureAction):
    kind: str = "inspire-courage"
    feat: str = "inspire courage"
    rule: str = INSPIRE_COURAGE
    tags: frozenset[Tag] = tagged("special-ability")

    def __init__(self, song: InspireCourage) -> None:
        self.song = song

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        feature = feature_of_kind(actor, self.feat)
        return next((cost for cost in COSTS if feature and cost == feature.cost), self.costs)

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if actor.counter(PERFORMING):
            return Refusal(self.rule, "already-in-use", actor=actor.name, feature=self.feat)
        if "silenced" in actor.conditions:
            return Refusal(self.rule, "barred-by", actor=actor.name, condition="silenced")
        return used_up(actor, self.feat, self.feature(actor).uses, self.rule)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature = self.feature(actor)
        table.note(USES_FEAT, actor, feature=self.feat, rule=self.rule)
        spend(table, actor, self.feat, feature.uses)
        actor.set_counter(PERFORMING, 1)
        self.song.inspire(table, state, actor, feature)
