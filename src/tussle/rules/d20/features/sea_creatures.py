"""An ink cloud, a jet and a drenching touch."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import BURNING, Effect, Zone
from tussle.model.features import Feature
from tussle.rules.d20.actions.move import Move
from tussle.rules.d20.actions.run import Run
from tussle.rules.d20.actions.walking import SAFE
from tussle.rules.d20.feature_rule import (
    FEATURES,
    FeatureRule,
    cited_for,
    feature_of_kind,
    register,
)
from tussle.rules.d20.harm.lasting import end_effects
from tussle.rules.d20.harm.lingering import lingering_on
from tussle.rules.d20.harm.zones import lay_zone
from tussle.rules.d20.space.grid import square_of
from tussle.rules.d20.space.visibility import DOUSED, light_of
from tussle.rules.d20.turns.costs import FREE

INKS: Final = Note(FEATURES, "inks", seen=Seen())
DRENCHES: Final = Note(FEATURES, "drenches", seen=Seen())

_INK: Final = "ink cloud"
_INK_READY: Final = "ink ready in round"  # a counter
_A_MINUTE: Final = 10


def _lacks(actor: Combatant, kind: str) -> Refusal | None:
    if feature_of_kind(actor, kind) is None:
        return Refusal(FEATURES, "no-such-feature", actor=actor.name, feature=kind)
    return None


def _on_land(state: State, actor: Combatant) -> Refusal | None:
    if state.scene.terrain.endswith("water"):
        return None
    return Refusal(FEATURES, "only-in-water", actor=actor.name)


class LetOutInk(ActionRule):
    kind: str = "ink"
    rule: str = FEATURES
    costs: Cost = FREE
    tags: frozenset[Tag] = tagged("special-ability")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [] if _lacks(actor, _INK) or not state.grid else [Action(self.kind)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return _lacks(actor, _INK)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        due = actor.counter(_INK_READY)
        if state.round < due:
            return Refusal(
                self.rule, "feature-not-ready", actor=actor.name, feature=_INK, round=due
            )
        return _on_land(state, actor)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature = feature_of_kind(actor, _INK)
        assert feature is not None
        actor.set_counter(_INK_READY, state.round + _A_MINUTE)
        table.note(INKS, actor, rule=cited_for(feature, state.edition.name))
        if state.grid:
            cloud = Effect(_INK, radius=feature.feet, zone=Zone(_A_MINUTE, fog=True))
            lay_zone(table, state, actor, cloud, square_of(actor))


class JetAway(Run):
    kind: str = "jet"
    walk_flags: frozenset[str] = frozenset([SAFE])

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [] if _lacks(actor, self.kind) else super().candidates(state, actor)

    def allowance(self, state: State, actor: Combatant) -> int:
        feature = feature_of_kind(actor, self.kind)
        return 0 if feature is None else feature.feet

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return _lacks(actor, self.kind)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return _on_land(state, actor) or super().refusal(state, actor, action)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        Move.perform(self, table, state, actor, action)  # it keeps its Dexterity bonus


class InkCloud(FeatureRule):
    kind: str = _INK

    def actions(self) -> list[ActionRule]:
        return [LetOutInk()]


class Jet(FeatureRule):
    kind: str = "jet"

    def actions(self) -> list[ActionRule]:
        return [JetAway()]


class Drench(FeatureRule):
    kind: str = "drench"

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        target = state.get(hit.target)
        return light_of(target) > 0 or bool(lingering_on(target, BURNING))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target = state.get(step.actor), state.get(step.target)
        table.note(DRENCHES, owner, target, rule=cited_for(feature, state.edition.name))
        target.set_counter(DOUSED, 1)
        end_effects(table, state, target, lingering_on(target, BURNING))


register(InkCloud())
register(Jet())
register(Drench())
