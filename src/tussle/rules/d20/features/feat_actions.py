"""The shapes that the actions of feats take: a stance, a single attack, a declared attack."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import OWN_SIDE, Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.effects import Modifier
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import HIT, STRIKE_STEP
from tussle.rules.d20.attack.targeting import (
    STATED,
    THROW,
    no_such_weapon,
    push_strike,
    reach_refusal,
    targets_for,
    weapon_of,
)
from tussle.rules.d20.body.stances import fight_defensively, take_stance
from tussle.rules.d20.body.weapons import all_attacks, at_hand, unarmed_strike
from tussle.rules.d20.feature_rule import FEATURES, borrow, feature_of_kind, has_feature
from tussle.rules.d20.turns.costs import ATTACK_COST, FREE
from tussle.rules.d20.turns.legality import refusal

IN_FULL_ATTACK: Final = "in-full-attack"  # an option, for a routine whose first swing differs

USES_FEAT: Final = Note(FEATURES, "uses-feat", seen=Seen("feature"))
TAKES_STANCE: Final = Note(FEATURES, "takes-stance", seen=OWN_SIDE)
USES_LEFT: Final = Note(FEATURES, "uses-left", seen=OWN_SIDE)


def needs_feat(actor: Combatant, feat: str, rule_id: str) -> Refusal | None:
    if has_feature(actor, feat):
        return None
    return Refusal(rule_id, "needs-feat", actor=actor.name, feat=feat)


def spent(owner: Combatant, name: str) -> int:
    return owner.counter(f"used {name}")


def spend(table: Table, owner: Combatant, name: str, most: int, amount: int = 1) -> None:
    """Count uses of a feature that has `most` of them; 0 for no limit."""
    if most:
        owner.set_counter(f"used {name}", spent(owner, name) + amount)
        table.note(USES_LEFT, owner, feature=name, left=max(0, most - spent(owner, name)))


def left_of(owner: Combatant, name: str, most: int) -> int | None:
    return most - spent(owner, name) if most else None


def used_up(
    owner: Combatant, name: str, most: int, rule_id: str, amount: int = 1
) -> Refusal | None:
    if most and spent(owner, name) + amount > most:
        return Refusal(rule_id, "feature-used-up", actor=owner.name, feature=name)
    return None


class FeatAction(ActionRule):
    """An action that only a creature with `feat` has."""

    feat: str = ""

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return self.offered(state, actor) if has_feature(actor, self.feat) else []

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        if self.needs_target:
            return [Action(self.kind, foe.name) for foe in targets_for(state, actor)]
        return [Action(self.kind)]

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return needs_feat(actor, self.feat, self.rule) or self.feat_refusal(state, actor, action)

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return None


def lacks_feature(actor: Combatant, kind: str, rule_id: str) -> Refusal | None:
    if has_feature(actor, kind):
        return None
    return Refusal(rule_id, "no-such-feature", actor=actor.name, feature=kind)


def uses_of(owner: Combatant, kind: str) -> int:
    feature = feature_of_kind(owner, kind)
    return 0 if feature is None else feature.uses


class FeatureAction(FeatAction):
    """For a feature with figures of its own, which the game master cannot lend."""

    def feature(self, actor: Combatant) -> Feature:
        found = feature_of_kind(actor, self.feat)
        assert found is not None
        return found

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return lacks_feature(actor, self.feat, self.rule)

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        return left_of(actor, self.feat, uses_of(actor, self.feat))


class Stance(FeatAction):
    """Chosen before the turn's attacks. Its owner is marked with the feat until its next turn."""

    costs: Cost = FREE
    tags: frozenset[Tag] = tagged("stance")

    def modifiers(self, actor: Combatant, action: Action) -> list[Modifier]:
        return []

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if state.turn.made or not state.turn.standard or self.feat in actor.marks:
            return Refusal(self.rule, "stance-too-late", feature=self.feat)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        borrow(actor, self.feat)
        actor.mark(self.feat)
        for modifier in self.modifiers(actor, action):
            take_stance(actor, modifier)
        table.note(TAKES_STANCE, actor, feature=self.feat, rule=self.rule)


class SingleAttack(FeatAction):
    """One attack as a standard action. Its strike has the action's kind among its flags."""

    accepts: tuple[str, ...] = ("ranged", "nonlethal", "lethal", "defensively", *STATED)
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HIT.type
    tags: frozenset[Tag] = tagged("hostile")

    def suits(self, actor: Combatant, attack: Attack) -> bool:
        return not attack.range and not attack.automatic

    def weapon(self, actor: Combatant, action: Action) -> Attack:
        """The one named, or else the first at hand that suits."""
        if not action.name:
            for attack in all_attacks(actor.creature):
                if self.suits(actor, attack) and at_hand(actor, attack):
                    return attack
        return weapon_of(actor, action) or unarmed_strike(actor.creature)

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, attack.name, THROW if attack.range else NO_FLAGS)
            for foe in targets_for(state, actor)
            for attack in all_attacks(actor.creature)
            if self.suits(actor, attack)
        ]

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        return [self.weapon(actor, action)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return no_such_weapon(actor, action)

    def weapon_refusal(self, actor: Combatant, weapon: Attack) -> Refusal | None:
        if self.suits(actor, weapon):
            return None
        return Refusal(self.rule, "wrong-weapon-for", feature=self.feat, weapon=weapon.name)

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon, target = self.weapon(actor, action), state.get(action.target)
        return (
            self.weapon_refusal(actor, weapon)
            or reach_refusal(state, actor, target, weapon)
            or self.target_refusal(state, actor, target)
        )

    def target_refusal(self, state: State, actor: Combatant, target: Combatant) -> Refusal | None:
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        self.announce(table, state, actor, action)
        flags = action.options | {self.kind}
        strike = Step(STRIKE_STEP, actor.name, action.target, flags, self.weapon(actor, action))
        push_strike(state, actor, action, strike)

    def announce(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        borrow(actor, self.feat)
        if "defensively" in action.options:
            fight_defensively(table, actor)
        table.note(USES_FEAT, actor, feature=self.feat, rule=self.rule)


class DeclaredAttack(SingleAttack):
    """Any one attack, even of a full attack. A use is spent whether it hits or not."""

    costs: Cost = ATTACK_COST
    accepts: tuple[str, ...] = (IN_FULL_ATTACK, "nonlethal", "lethal", "defensively", *STATED)
    tags: frozenset[Tag] = tagged("hostile", "attack")

    def most_uses(self, actor: Combatant) -> int:
        raise NotImplementedError

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        return left_of(actor, self.feat, self.most_uses(actor))

    def plain(self, actor: Combatant, action: Action) -> Action:
        """The ordinary attack that carries it."""
        name, options = self.weapon(actor, action).name, action.options | {self.kind}
        return Action("attack", action.target, name, options, threats=action.threats)

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return (
            self.weapon_refusal(actor, self.weapon(actor, action))
            or used_up(actor, self.feat, self.most_uses(actor), self.rule)
            or self.target_refusal(state, actor, state.get(action.target))
            or refusal(state, actor, self.plain(actor, action))
        )

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        self.announce(table, state, actor, action)
        spend(table, actor, self.feat, self.most_uses(actor))
        if IN_FULL_ATTACK in action.options and state.turn.standard and state.turn.move:
            _begin_full_attack(state, actor, self.weapon(actor, action))
        state.edition.actions["attack"].perform(table, state, actor, self.plain(actor, action))


def _begin_full_attack(state: State, actor: Combatant, weapon: Attack) -> None:
    """With the longest routine that has the weapon, such as a monk's flurry."""
    routines, turn = actor.creature.routines, state.turn
    fitting = [n for n, each in enumerate(routines) if any(s.name == weapon.name for s in each)]
    if fitting:
        turn.routine = max(fitting, key=lambda n: len(routines[n]))
        turn.full_attack, turn.move = True, False


def level_dc(owner: Combatant, ability: str) -> int:
    """10, half its level and an ability's modifier."""
    return 10 + owner.creature.hit_dice // 2 + owner.creature.modifier(ability)
