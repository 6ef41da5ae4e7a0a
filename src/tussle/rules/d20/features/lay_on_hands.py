"""What laying on hands is in every edition: a touch that heals, and that harms the undead."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.sizes import size_modifier
from tussle.rules.d20.actions.use_feature import USES
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL
from tussle.rules.d20.attack.attack_roll import touches
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.features.feat_actions import FeatureAction
from tussle.rules.d20.harm.damage import hurt
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.health import heal
from tussle.rules.d20.space.grid import distance, natural_reach
from tussle.rules.d20.space.sight import walled_off

LAY_ON_HANDS: Final = "feature.lay-on-hands"
TOUCH: Final = Roll(LAY_ON_HANDS, "lay-on-hands", naturals=True)


class LayHands(FeatureAction):
    """On `target`, or on itself where there is none."""

    kind: str = "lay-on-hands"
    feat: str = "lay on hands"
    rule: str = LAY_ON_HANDS
    tags: frozenset[Tag] = tagged("special-ability", "needs-a-hand")

    def points(
        self, table: Table, state: State, actor: Combatant, whom: Combatant, action: Action
    ) -> int:
        """Spend what it takes, and return the hit points."""
        raise NotImplementedError

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        friends = [c for c in state.combatants if c.side == actor.side and is_there(c)]
        undead = [c for c in targets_for(state, actor) if c.creature.type == "undead"]
        return [Action(self.kind, "" if c is actor else c.name) for c in [*friends, *undead]]

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        whom = state.named.get(action.target, actor)
        feet = 0 if whom is actor else distance(state, actor, whom)
        if not is_there(whom) or whom.creature.type == "construct":
            return Refusal(self.rule, "wrong-target-for", target=whom.name, feature=self.feat)
        if feet > max(5, natural_reach(actor)) or walled_off(state, actor, whom):
            return Refusal(self.rule, "out-of-reach", target=whom.name, weapon=self.feat, feet=feet)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        whom = state.named.get(action.target, actor)
        table.note(USES, actor, whom, feature=self.feat, rule=self.rule)
        if whom.creature.type != "undead":
            heal(table, state, whom, self.points(table, state, actor, whom, action), self.rule)
            mercies = self.feature(actor).effect
            if mercies is not None:
                apply_effect(table, state, actor, [whom], mercies)
            return
        creature = actor.creature
        bonus = creature.bab + creature.modifier("str") + size_modifier(creature.size)
        touch = Attack("touch", bonus, touch=True)
        if touches(table, state, actor, whom, touch, Step(BARE_ROLL), TOUCH):
            points = self.points(table, state, actor, whom, action)
            hurt(table, state, actor, whom, points, "positive", because=self.rule)
