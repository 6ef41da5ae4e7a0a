"""The feats that add to a check to deal damage: Pinning Knockout, Pinning Rend and Strangler."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.attacks import NATURAL, Damage
from tussle.model.dice import Dice
from tussle.model.effects import BLEED, Effect
from tussle.model.features import Feature
from tussle.rules.d20.attack.weapon_damage import SNEAK_ROLL, is_immune_to_criticals
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.harm.damage import UNREDUCED, hurt
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.hooks import edition
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.grapple.damage import grappling_weapons
from tussle.rules.pf1.grapple.holds import control_of
from tussle.rules.pf1.reactions import Reaction
from tussle.rules.pf1.wrestling import Moment, WrestlingRule

STRANGLER: Final = "feature.strangler"


def _has_pinned(state: State, owner: Combatant, victim: Combatant) -> bool:
    hold = control_of(state, owner, victim.name)
    return hold is not None and hold.pinner == owner.name


def _dealt_damage(step: Step) -> bool:
    return step.action is not None and step.action.kind == "grapple-damage"


class PinningKnockout(WrestlingRule):
    kind: str = "pinning knockout"

    def doubles_damage(
        self, state: State, owner: Combatant, victim: Combatant, nonlethal: bool
    ) -> bool:
        vulnerable = not is_immune_to_criticals(state, victim)
        return nonlethal and vulnerable and _has_pinned(state, owner, victim)


class PinningRend(WrestlingRule):
    kind: str = "pinning rend"

    def answers(self, moment: Moment) -> bool:
        return moment == "maintained"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, victim, action = state.get(step.actor), state.get(step.target), step.action
        if action is None or not _dealt_damage(step) or not _has_pinned(state, owner, victim):
            return
        weapon = find_attack(owner.creature, action.name) or grappling_weapons(owner)[0]
        if weapon.grip != NATURAL and not is_immune_to_criticals(state, victim):
            dice = Dice(weapon.damage.count, weapon.damage.sides)
            wound = Effect(
                self.kind, damage=(Damage(dice),), each_round=True, tags=frozenset([BLEED])
            )
            apply_effect(table, state, owner, [victim], wound)


class Strangler(Reaction):
    kind: str = "strangler"
    moments: tuple[str, ...] = ("maintained",)

    def applies(self, state: State, owner: Combatant, foe: Combatant, step: Step) -> bool:
        creature, immune = foe.creature, edition(state).free_from_sneak_attack
        if creature.type in immune or not immune.isdisjoint(creature.subtypes):
            return False
        return _dealt_damage(step) and owner.creature.sneak_attack is not None

    def act(self, table: Table, state: State, owner: Combatant, foe: Combatant) -> None:
        dice = owner.creature.sneak_attack
        assert dice is not None
        amount = table.damage(SNEAK_ROLL, owner, dice, table.tally("sneak attack", dice.bonus), foe)
        # It is part of the blow, which damage reduction has met already.
        hurt(table, state, owner, foe, amount, qualities=frozenset([UNREDUCED]), because=STRANGLER)


register(PinningKnockout(), NAME)
register(PinningRend(), NAME)
register(Strangler(Choice(STRANGLER, "strangler", reaction=True)), NAME)
