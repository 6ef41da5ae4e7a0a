"""A breath weapon: a cone or a line of damage, with a Reflex save for half."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.effects import Effect, Save
from tussle.model.features import ON_ACTION, Feature
from tussle.rules.d20.actions.use_feature import UseFeature
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.harm.lasting import EFFECT

BREATHES: Final = Note(EFFECT, "breathes", seen=Seen("shape"))


class BreathWeapon(FeatureRule):
    kind: str = "breath weapon"

    def from_fields(self, creature: Creature) -> Feature | None:
        breath = creature.breath
        if breath is None:
            return None
        save = Save("ref", breath.dc, half=True)
        blast = Effect(
            "breath", damage=(breath.damage,), save=save, radius=breath.length, shape=breath.shape
        )
        return Feature("breath", self.kind, ON_ACTION, recharge=breath.recharge, effect=blast)

    def actions(self) -> list[ActionRule]:
        return [Breathe()]


def breath_of(owner: Combatant) -> Feature | None:
    """The one in its `breath` field. Any other is used like any ability."""
    return _BREATH_WEAPON.from_fields(owner.creature)


class Breathe(UseFeature):
    kind: str = "breath"
    rule: str = EFFECT
    goal: str = BREATHES.type
    recharge: Roll = Roll(EFFECT, "breath-recharge", secret=True)

    def feature_of(self, actor: Combatant, action: Action) -> Feature | None:
        return breath_of(actor)

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if actor.creature.breath is None:
            return []
        return [Action(self.kind, foe.name) for foe in targets_for(state, actor)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if actor.creature.breath is None:
            return Refusal(self.rule, "no-breath", actor=actor.name)
        return None

    def not_ready(self, actor: Combatant, feature: Feature, ready: int) -> Refusal:
        return Refusal(self.rule, "breath-spent", actor=actor.name, round=ready)

    def announce(
        self, table: Table, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> None:
        assert feature.effect is not None
        table.note(BREATHES, actor, target, shape=feature.effect.shape)


_BREATH_WEAPON: Final = BreathWeapon()
register(_BREATH_WEAPON)
