"""A barbarian's rage, with the fatigue that follows it, and the rages of monsters."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Effect, Modifier
from tussle.model.features import Feature
from tussle.rules.d20.body.conditions import can_act, first_of, is_conscious, is_there
from tussle.rules.d20.feature_rule import FeatureRule, register, rule_for
from tussle.rules.d20.features.feat_actions import left_of, spend, used_up
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import remove_effect
from tussle.rules.d20.turns.costs import FREE

RAGE: Final = "feature.rage"
RAGES: Final = Note(RAGE, "rages", seen=Seen())

_SINCE: Final = "raging since round"  # a counter, one more than the round
_TIRED: Final = frozenset(["fatigued", "exhausted"])
_KINDS: Final = ("rage", "frenzy", "raging", "blood rage")


def rage_of(owner: Combatant) -> Feature | None:
    return next((each for each in owner.creature.features if each.kind in _KINDS), None)


def is_raging(owner: Combatant) -> bool:
    return owner.counter(_SINCE) > 0


class Frenzy(FeatureRule):
    """A rage that leaves no fatigue. `amount` is its rounds, or 0 for the whole fight."""

    kind: str = "frenzy"
    ends_when_down: bool = False

    def actions(self) -> list[ActionRule]:
        return [Enrage(), Calm()] if self.kind == "frenzy" else []

    def rounds(self, owner: Combatant, feature: Feature) -> int | None:
        return feature.amount or None

    def uses(self, owner: Combatant, feature: Feature) -> int:
        """Between rests; 0 for no limit."""
        return feature.uses

    def left(self, owner: Combatant, feature: Feature) -> int | None:
        return left_of(owner, feature.name, self.uses(owner, feature))

    def rounds_spent(self, state: State, owner: Combatant) -> int:
        """In this fight, where it is counted in rounds and not in uses."""
        return 0

    def why_not(self, owner: Combatant, feature: Feature) -> Refusal | None:
        return used_up(owner, feature.name, self.uses(owner, feature), RAGE)

    def begin(self, table: Table, state: State, owner: Combatant, feature: Feature) -> None:
        assert feature.effect is not None
        table.note(RAGES, owner)
        rage = replace(feature.effect, rounds=self.rounds(owner, feature))
        owner.set_counter(_SINCE, state.round + 1)
        spend(table, owner, feature.name, self.uses(owner, feature))
        apply_effect(table, state, owner, [owner], rage)

    def end(self, table: Table, state: State, owner: Combatant, feature: Feature) -> None:
        rounds = max(1, state.round + 1 - owner.counter(_SINCE))
        owner.set_counter(_SINCE, 0)
        owner.set_counter("rounds raged", owner.counter("rounds raged") + rounds)
        remove_effect(table, state, owner, feature.name)
        for effect in self.aftermath(feature, rounds):
            if is_there(owner):
                apply_effect(table, state, owner, [owner], effect)

    def aftermath(self, feature: Feature, rounds: int) -> list[Effect]:
        return []

    def is_over(self, owner: Combatant, feature: Feature) -> bool:
        lasts = any(active.effect.name == feature.name for active in owner.effects)
        return is_raging(owner) and (not lasts or (self.ends_when_down and not is_conscious(owner)))

    def bars_spells(self, owner: Combatant) -> bool:
        return is_raging(owner)

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return self.is_over(owner, feature)

    def answers_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return self.is_over(state.get(hit.target), feature)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        if self.is_over(owner, feature):
            self.end(table, state, owner, feature)


class Rage(Frenzy):
    """Each edition says how long it lasts, and how long the fatigue does."""

    kind: str = "rage"

    def fatigue(self, rounds: int) -> int | None:
        raise NotImplementedError

    def aftermath(self, feature: Feature, rounds: int) -> list[Effect]:
        return [Effect("after rage", conditions=("fatigued",), rounds=self.fatigue(rounds))]

    def why_not(self, owner: Combatant, feature: Feature) -> Refusal | None:
        tired = first_of(owner, _TIRED)
        if tired:
            return Refusal(RAGE, "barred-by", actor=owner.name, condition=tired)
        if (self.rounds(owner, feature) or 0) <= 0:
            return Refusal(RAGE, "feature-used-up", actor=owner.name, feature=feature.name)
        return super().why_not(owner, feature)


class Raging(Frenzy):
    """For figures that are printed in a rage. They lose its effect when it ends."""

    kind: str = "raging"

    def __init__(self, rage: Rage) -> None:
        self.rage = rage
        self.ends_when_down = rage.ends_when_down

    def rounds_spent(self, state: State, owner: Combatant) -> int:
        return self.rage.rounds_spent(state, owner)

    def _is_fresh(self, owner: Combatant) -> bool:
        return not is_raging(owner) and not owner.counter("rounds raged")

    def aftermath(self, feature: Feature, rounds: int) -> list[Effect]:
        gains = () if feature.effect is None else feature.effect.modifiers
        lost = tuple([Modifier(each.stat, -each.amount) for each in gains])
        return [Effect("out of rage", lost), *self.rage.aftermath(feature, rounds)]

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return self._is_fresh(owner) or self.is_over(owner, feature)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        if self._is_fresh(owner):
            owner.set_counter(_SINCE, state.round + 1)
            clock = Effect(feature.name, rounds=self.rage.rounds(owner, feature))
            apply_effect(table, state, owner, [owner], clock)
        else:
            super().resolve(table, state, feature, step)


class BloodRage(Frenzy):
    """Begins by itself, once, on the turn after its owner is hurt."""

    kind: str = "blood rage"

    def _is_roused(self, owner: Combatant) -> bool:
        if is_raging(owner) or owner.counter("rounds raged") or not can_act(owner):
            return False
        whole = owner.creature.hp if owner.entry.hp is None else owner.entry.hp
        return owner.hp < whole or owner.nonlethal > owner.entry.nonlethal

    def bars_spells(self, owner: Combatant) -> bool:
        return False

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return self._is_roused(owner) or self.is_over(owner, feature)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        if self._is_roused(owner):
            self.begin(table, state, owner, feature)
        else:
            super().resolve(table, state, feature, step)


def _code_of(owner: Combatant, feature: Feature) -> Frenzy:
    code = rule_for(feature, owner.creature.rules)
    assert isinstance(code, Frenzy)
    return code


def rounds_raged(state: State, owner: Combatant) -> int:
    """With those of a rage that is still on."""
    running = max(1, state.round + 1 - owner.counter(_SINCE)) if is_raging(owner) else 0
    return owner.counter("rounds raged") + running


def rage_spent(state: State, owner: Combatant) -> dict[str, int]:
    """The rounds of its day's rage that this fight has taken, under the feature's name."""
    feature = rage_of(owner)
    if feature is None:
        return {}
    return {feature.name: _code_of(owner, feature).rounds_spent(state, owner)}


class Enrage(ActionRule):
    kind: str = "rage"
    rule: str = RAGE
    costs: Cost = FREE
    tags: frozenset[Tag] = tagged("stance", "mental")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [] if self.impossible(state, actor, Action(self.kind)) else [Action(self.kind)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        feature = rage_of(actor)
        if feature is None or feature.kind not in ("rage", "frenzy"):
            return Refusal(RAGE, "no-such-feature", actor=actor.name, feature="rage")
        if is_raging(actor):
            return Refusal(RAGE, "already-in-use", actor=actor.name, feature=feature.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        feature = rage_of(actor)
        assert feature is not None
        return _code_of(actor, feature).why_not(actor, feature)

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        feature = rage_of(actor)
        return None if feature is None else _code_of(actor, feature).left(actor, feature)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature = rage_of(actor)
        assert feature is not None
        _code_of(actor, feature).begin(table, state, actor, feature)


class Calm(Enrage):
    kind: str = "end-rage"

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        return None

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        feature = rage_of(actor)
        if feature is None or feature.kind == "blood rage" or not is_raging(actor):
            return Refusal(RAGE, "no-rage-to-end", actor=actor.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature = rage_of(actor)
        assert feature is not None
        _code_of(actor, feature).end(table, state, actor, feature)


register(Frenzy())
register(BloodRage())
