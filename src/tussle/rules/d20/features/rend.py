"""Rend: extra damage when enough hits of one limb land on one foe in a turn."""

from typing import Final

from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.weapon_damage import deal_weapon_damage
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.feature_rule import FeatureRule, cited_for, register

RENDS: Final = Note(rule("grab.rend"), "rends", seen=Seen())


class Rend(FeatureRule):
    kind: str = "rend"
    counts_hits: bool = True

    def from_fields(self, creature: Creature) -> Feature | None:
        rend = creature.rend
        if rend is None:
            return None
        return Feature(self.kind, self.kind, limbs=(rend.limb,), dice=rend.damage, amount=rend.hits)

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        """Once enough hits of its limb have landed this turn."""
        if hit.name != STRIKE_STEP or hit.actor != state.turn.actor or hit.attack is None:
            return False
        landed = state.turn.hits.count((hit.target, hit.attack.name))
        return hit.attack.name in feature.limbs and landed == feature.amount

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        attacker, target = state.get(step.actor), state.get(step.target)
        assert step.attack is not None and feature.dice is not None
        if can_act(attacker) and is_there(target):
            cited, qualities = cited_for(feature, state.edition.name), step.attack.qualities
            # As a touch, it takes nothing from Power Attack.
            tear = Attack(self.kind, 0, feature.dice, touch=True, strength=3, qualities=qualities)
            table.note(RENDS, attacker, target, rule=cited)
            deal_weapon_damage(table, state, attacker, target, tear, NO_FLAGS, because=cited)


register(Rend())
