"""Impaling Critical, and its improvement. The weapon is a loose item that the victim holds."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Choice, Note, Roll, Seen
from tussle.engine.state import LooseItem, State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack, Damage
from tussle.model.effects import BLEED, Effect, Modifier
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import CRITICAL_HIT
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.holdable import cannot_be_held
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.weapons import find_attack, free_hands, hands_for, is_held, lose
from tussle.rules.d20.feature_rule import FEATURE_STEP, FeatureRule, has_feature, register
from tussle.rules.d20.harm.damage import hurt, hurt_by, roll_part
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import set_effects, starting_now
from tussle.rules.d20.space.grid import in_reach
from tussle.rules.d20.turns.costs import IMMEDIATE, MOVE, STANDARD, cost_refusal, pay
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.grapple.check import grapple_cmb, wins_grapple

RULE: Final = "feature.impaling-critical"
IMPROVED_RULE: Final = "feature.improved-impaling-critical"

HOW: Final = Choice(RULE, "impale")
BLEEDS: Final = Choice(IMPROVED_RULE, "impaling-bleed")
PULL_ROLL: Final = Roll(IMPROVED_RULE, "pull-out", naturals=True)
IMPALES: Final = Note(RULE, "impales", seen=Seen("weapon"))
TEARS: Final = Note(RULE, "impaling-hurts", seen=Seen("weapon"))
COMES_OUT: Final = Note(RULE, "weapon-comes-out", seen=Seen("weapon"))

_KIND: Final = "impaling critical"
_IMPROVED: Final = "improved impaling critical"
_IMPALED: Final = "impaled"
_WRENCH: Final = "wrench it out at once"
_DECLINE: Final = "do not impale"
_LEAVE: Final = "leave it in"
_SPECIALITY: Final = "weapon specialization ("


def _stuck_in(state: State, victim: Combatant) -> LooseItem | None:
    owners = [active.source for active in victim.effects if active.effect.name == _IMPALED]
    for item in reversed(state.items):
        if item.holder == victim.name and item.owner in owners:
            return item
    return None


def _is_in_hand(state: State, item: LooseItem) -> bool:
    """Its owner has let go where it is out of reach, or has filled its hands."""
    owner = state.get(item.owner)
    weapon = find_attack(owner.creature, item.name)
    if weapon is None or not can_act(owner) or free_hands(owner) < hands_for(owner, item.name):
        return False
    return in_reach(state, owner, state.get(item.holder), weapon)


def _dice_of(weapon: Attack) -> Damage:
    return Damage(replace(weapon.damage, bonus=0), weapon.energy)


def _tear(table: Table, state: State, owner: Combatant, victim: Combatant, weapon: Attack) -> None:
    table.note(TEARS, owner, victim, weapon=weapon.name)
    amount = roll_part(table, owner, victim, _dice_of(weapon))
    hurt(table, state, owner, victim, amount, weapon.energy, weapon.qualities, False, RULE)
    if weapon.extra and is_there(victim):
        hurt_by(table, state, owner, victim, weapon.extra, RULE)


def _unskewer(table: Table, state: State, victim: Combatant) -> None:
    kept = [active for active in victim.effects if active.effect.name != _IMPALED]
    if len(kept) < len(victim.effects):
        set_effects(table, state, victim, tuple(kept))


def _come_out(table: Table, state: State, item: LooseItem) -> None:
    owner, victim = state.get(item.owner), state.get(item.holder)
    in_hand = _is_in_hand(state, item)
    state.items = tuple([each for each in state.items if each is not item])
    if in_hand:
        owner.wielding = (*owner.wielding, item.name)
    else:
        state.items = (*state.items, LooseItem(item.name, owner.name, (victim.x, victim.y)))
    _unskewer(table, state, victim)
    table.note(COMES_OUT, owner, victim, weapon=item.name)
    weapon = find_attack(owner.creature, item.name)
    if weapon is None or not is_there(victim):
        return
    if has_feature(owner, _IMPROVED) and table.agrees(BLEEDS, owner, victim):
        wound = Effect(_KIND, damage=(_dice_of(weapon),), each_round=True, tags=frozenset([BLEED]))
        apply_effect(table, state, owner, [victim], wound)
    else:
        _tear(table, state, owner, victim, weapon)


def push_impaled(state: State, victim: Combatant) -> None:
    """As its turn begins."""
    for active in victim.effects:
        if active.effect.name == _IMPALED and active.source in state.named:
            own = Feature(_KIND, _KIND)
            state.push(Step(FEATURE_STEP, active.source, victim.name, feature=own))


class WrenchOut(ActionRule):
    """Its own weapon, from `target`."""

    kind: str = "wrench-out"
    rule: str = RULE
    costs: Cost = IMMEDIATE
    any_time: bool = True
    needs_target: bool = True
    tags: frozenset[Tag] = tagged("hostile", "handles-item")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        holders = [item.holder for item in state.items if item.owner == actor.name and item.holder]
        return [Action(self.kind, name) for name in holders if _stuck_in(state, state.get(name))]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        item = _stuck_in(state, state.get(action.target))
        if item is None or item.owner != actor.name or not _is_in_hand(state, item):
            return Refusal(RULE, "holds-no-impaling-weapon", actor=actor.name, target=action.target)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        item = _stuck_in(state, state.get(action.target))
        if item is not None:
            _come_out(table, state, item)


class PullOut(ActionRule):
    """The weapon that impales it."""

    kind: str = "pull-out"
    rule: str = RULE
    tags: frozenset[Tag] = tagged("handles-item")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if state.items and _stuck_in(state, actor) else []

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        item = _stuck_in(state, actor)
        return STANDARD if item and has_feature(state.get(item.owner), _IMPROVED) else MOVE

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return None if _stuck_in(state, actor) else Refusal(RULE, "not-impaled", actor=actor.name)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        item = _stuck_in(state, actor)
        if item is None:
            return
        owner = state.get(item.owner)
        if has_feature(owner, _IMPROVED) and _is_in_hand(state, item):
            bonus = grapple_cmb(state, actor, owner, table.listening)
            if not wins_grapple(table, state, PULL_ROLL, actor, owner, bonus):
                return
        _come_out(table, state, item)


class ImpalingCritical(FeatureRule):
    kind: str = _KIND

    def actions(self) -> list[ActionRule]:
        return [WrenchOut(), PullOut()]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        """With the weapon of its Weapon Specialization, where the block names one."""
        weapon = hit.attack
        if CRITICAL_HIT not in hit.flags or weapon is None or weapon.range or not is_held(weapon):
            return False
        feats = state.get(hit.actor).creature.feats
        named = [feat for feat in feats if feat.startswith(_SPECIALITY)]
        chosen = not named or f"{_SPECIALITY}{weapon.name})" in named
        return chosen and "piercing" in weapon.qualities

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, victim = state.get(step.actor), state.get(step.target)
        item = _stuck_in(state, victim)
        if not is_there(victim):
            return
        if step.attack is not None:
            if item is None and step.attack.name in owner.wielding and not cannot_be_held(victim):
                self._impale(table, state, owner, victim, step.attack)
            return
        weapon = None if item is None else find_attack(owner.creature, item.name)
        if weapon is None:  # it was taken out of one that could not resist
            _unskewer(table, state, victim)
        else:
            _tear(table, state, owner, victim, weapon)

    def _impale(
        self, table: Table, state: State, owner: Combatant, victim: Combatant, weapon: Attack
    ) -> None:
        quick = [] if cost_refusal(state, owner, IMMEDIATE) else [_WRENCH]
        how = table.choose(HOW, owner, [*quick, _DECLINE, _LEAVE], victim)
        if how == _DECLINE:
            return
        table.note(IMPALES, owner, victim, weapon=weapon.name)
        lose(state, owner, weapon.name, victim)
        _unskewer(table, state, victim)
        speed = speed_of(state, victim)
        slower = Modifier("speed", speed // 10 * 5 - speed, source=_IMPALED)
        skewered = Effect(_IMPALED, (slower,) if has_feature(owner, _IMPROVED) else ())
        set_effects(table, state, victim, (*victim.effects, starting_now(state, owner, skewered)))
        if how == _WRENCH:
            pay(state, owner, IMMEDIATE)
            _come_out(table, state, state.items[-1])


register(ImpalingCritical(), NAME)
