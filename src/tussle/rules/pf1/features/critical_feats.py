"""The critical feats. A critical hit carries one of them, or two with Critical Mastery."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.effects import BLEED, Effect
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import CRITICAL_HIT
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.feature_rule import FeatureRule, has_feature, is_granted, register
from tussle.rules.d20.features.triggered import EXPOSED
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.pf1 import NAME

_EDGES: Final = frozenset(["bludgeoning", "piercing", "slashing"])
WHICH: Final = Choice("core.critical", "critical-feat")


class CriticalFeat(FeatureRule):
    """`lesser` is what a Fortitude save reduces it to, where there is a save."""

    def __init__(self, effect: Effect, lesser: Effect | None = None) -> None:
        self.kind = effect.name
        self.effect = effect
        self.lesser = lesser

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        """Only the first that its owner has fires, and chooses for them all."""
        return CRITICAL_HIT in hit.flags and _feats_of(state.get(hit.actor))[0] == self.kind

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target = state.get(step.actor), state.get(step.target)
        blunt = step.attack is not None and step.attack.qualities & _EDGES == {"bludgeoning"}
        kinds = [kind for kind in _feats_of(owner) if not (blunt and kind == "bleeding critical")]
        for _ in range(2 if is_granted(owner, "two-critical-feats") else 1):
            if kinds and is_conscious(target):
                chosen = table.choose(WHICH, owner, kinds, target)
                kinds = [kind for kind in kinds if kind != chosen]
                _FEATS[chosen].inflict(table, state, owner, target)

    def inflict(self, table: Table, state: State, owner: Combatant, target: Combatant) -> None:
        table.note(EXPOSED, owner, target, feature=self.kind, rule=WHICH.rule)
        effect, dc = self.effect, 10 + owner.creature.bab
        if self.lesser is not None and saves(table, state, target, "fort", dc):
            effect = self.lesser
        apply_effect(table, state, owner, [target], _prolonged(target, effect))


class BleedingCritical(CriticalFeat):
    def inflict(self, table: Table, state: State, owner: Combatant, target: Combatant) -> None:
        """Unlike other bleeding, it adds up."""
        before = [
            a.effect.damage[0].dice.count for a in target.effects if a.effect.name == self.kind
        ]
        table.note(EXPOSED, owner, target, feature=self.kind, rule=WHICH.rule)
        wound = replace(self.effect, damage=(Damage(Dice(2 + sum(before), 6)),))
        apply_effect(table, state, owner, [target], wound)


def _prolonged(target: Combatant, effect: Effect) -> Effect:
    """Another hit adds to the rounds that are left."""
    for active in target.effects:
        same = active.effect.name == effect.name and active.effect.conditions == effect.conditions
        if same and active.rounds_left and effect.duration is not None:
            longer = replace(effect.duration, bonus=effect.duration.bonus + active.rounds_left)
            return replace(effect, duration=longer)
    return effect


def _leaves(kind: str, condition: str, rounds: Dice | None = None) -> Effect:
    return Effect(f"{kind} critical", conditions=(condition,), duration=rounds)


_ROUND: Final = Dice(0, 0, 1)
_D4: Final = Dice(1, 4)
# The worst first, which is the usual choice.
_FEATS: Final = {
    feat.kind: feat
    for feat in [
        CriticalFeat(_leaves("stunning", "stunned", _D4), _leaves("stunning", "staggered", _D4)),
        CriticalFeat(_leaves("blinding", "blinded"), _leaves("blinding", "dazzled", _D4)),
        CriticalFeat(
            _leaves("staggering", "staggered", Dice(1, 4, 1)),
            _leaves("staggering", "staggered", _ROUND),
        ),
        BleedingCritical(Effect("bleeding critical", each_round=True, tags=frozenset([BLEED]))),
        CriticalFeat(_leaves("exhausting", "exhausted")),
        CriticalFeat(_leaves("sickening", "sickened", Dice(0, 0, 10))),
        CriticalFeat(_leaves("tiring", "fatigued")),
        CriticalFeat(_leaves("deafening", "deafened"), _leaves("deafening", "deafened", _ROUND)),
    ]
}


def _feats_of(owner: Combatant) -> list[str]:
    return [kind for kind in _FEATS if has_feature(owner, kind)]


for _feat in _FEATS.values():
    register(_feat, NAME)
