"""The tetori, a monk who wrestles. Its Hit Dice stand for its monk level."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Choice, Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import UNARMED, Attack
from tussle.model.effects import ANCHORING, Bond, Effect, Modifier, Save
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.targeting import reach_refusal, targets_for
from tussle.rules.d20.body.bonds import bond_named
from tussle.rules.d20.body.checks import ability_bonus
from tussle.rules.d20.body.conditions import can_act, is_conscious, is_there
from tussle.rules.d20.body.flat_footed import bars_opportunity
from tussle.rules.d20.body.holdable import GHOST_TOUCH, SURE_GRASP
from tussle.rules.d20.body.modifiers import current_modifier, total_of
from tussle.rules.d20.body.weapons import unarmed_strike
from tussle.rules.d20.feature_rule import Blow, FeatureRule, has_feature, is_granted, register
from tussle.rules.d20.features.feat_actions import FeatAction, level_dc
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import end_effects
from tussle.rules.d20.harm.swarms_and_incorporeal import is_incorporeal
from tussle.rules.d20.space.grid import distance, in_reach, reach_of
from tussle.rules.d20.space.sight import miss_chance
from tussle.rules.d20.turns.costs import FREE, IMMEDIATE, MOVE, STANDARD, SWIFT, cost_refusal, pay
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.cmb import GRAB_BONUS, cmd, printed_cmb
from tussle.rules.pf1.grapple.check import grapple_cmb, wins_grapple
from tussle.rules.pf1.grapple.grabbing import GRAB, GRAB_ROLL
from tussle.rules.pf1.grapple.hold_damage import CONSTRICT, push_hold_damage
from tussle.rules.pf1.grapple.holds import control_of
from tussle.rules.pf1.grapple.starting import may_take_hold, take_hold
from tussle.rules.pf1.ki import ki_left, lacks_ki, spend_ki
from tussle.rules.pf1.reactions import Reaction
from tussle.rules.pf1.wrestling import Moment, WrestlingRule

GRACEFUL: Final = "feature.graceful-grappler"
COUNTER: Final = "feature.counter-grapple"
BREAK_FREE: Final = "feature.break-free"
GRASP: Final = "feature.inescapable-grasp"
FORM_LOCK: Final = "feature.form-lock"

IRON_BODY: Final = "feature.iron-body"

KI_GRAB: Final = Choice(GRACEFUL, "ki-grab", reaction=True)
SAVE_AGAIN: Final = Choice(BREAK_FREE, "break-free-again", reaction=True)
LOCK_ROLL: Final = Roll(FORM_LOCK, "form-lock")

_GHOST_HOLD: Final = "ghostly grasp"
_BINDING: Final = frozenset(["entangled", "paralysed", "slowed", "staggered"])
_IRON_WARDS: Final = frozenset(["electricity", "poison", "disease", "stunning", "inhaled"])
_SLIPPERY: Final = ("escape artist", "resist-grapple")


def _level(monk: Combatant) -> int:
    return monk.creature.hit_dice


class KiAction(FeatAction):
    points: int = 1

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        return ki_left(actor) // self.points


class GracefulGrappler(WrestlingRule):
    kind: str = "graceful grappler"

    def _add_level(self, tally: Tally, owner: Combatant) -> None:
        by_level = printed_cmb(replace(owner.creature, cmb=None, bab=_level(owner)))
        tally.add(self.kind, max(0, by_level - printed_cmb(owner.creature)), GRACEFUL)

    def adjust_cmb(
        self, tally: Tally, state: State, owner: Combatant, kind: str, flags: frozenset[str]
    ) -> None:
        """A printed figure for the grapple has it all already."""
        if kind == "grapple" and kind not in owner.creature.cmb_for:
            self._add_level(tally, owner)
            if _level(owner) >= 8 and owner.creature.grab is None:
                tally.add("grab", GRAB_BONUS, GRACEFUL)

    def adjust_escape(self, tally: Tally, state: State, owner: Combatant, by_skill: bool) -> None:
        if not by_skill and "grapple" not in owner.creature.cmb_for:
            self._add_level(tally, owner)

    def adjust_cmd(
        self, tally: Tally, state: State, owner: Combatant, foe: Combatant, kind: str
    ) -> None:
        if kind == "grapple" and kind not in owner.creature.cmd_against:
            tally.add(self.kind, max(0, _level(owner) - owner.creature.bab), GRACEFUL)

    def is_at_ease(self, owner: Combatant) -> bool:
        return _level(owner) >= 4

    def answers(self, moment: Moment) -> bool:
        return moment in ("seized", "maintained")

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        monk = state.get(hit.actor)
        unarmed = hit.attack is not None and hit.attack.grip == UNARMED
        return unarmed and _level(monk) >= 8 and monk.creature.grab is None

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        """A grab after a hit, and constrict after a check."""
        monk, foe = state.get(step.actor), state.get(step.target)
        if step.attack is not None:
            _grab(table, state, monk, foe)
        elif _level(monk) >= 15 and monk.creature.constrict is None:
            coils = replace(unarmed_strike(monk.creature), name="constrict", touch=True)
            push_hold_damage(state, monk, foe, coils, CONSTRICT)


def _grab(table: Table, state: State, monk: Combatant, foe: Combatant) -> None:
    points = 2 if foe.size > monk.size else 1
    if not is_conscious(foe) or not may_take_hold(state, monk, foe):
        return
    if lacks_ki(monk, points, GRACEFUL) is None and table.agrees(KI_GRAB, monk, foe):
        spend_ki(table, monk, points)
        bonus = grapple_cmb(state, monk, foe, table.listening)
        if wins_grapple(table, state, GRAB_ROLL, monk, foe, bonus):
            take_hold(table, state, Hold(monk.name, foe.name, since=state.turn_number), GRAB)


class CounterGrapple(Reaction):
    kind: str = "counter-grapple"
    moments: tuple[str, ...] = ("attempted",)
    costs: Cost = FREE

    def applies(self, state: State, owner: Combatant, foe: Combatant, step: Step) -> bool:
        level, allowed = _level(owner), 1
        if is_granted(owner, "extra-opportunities"):
            allowed += max(0, current_modifier(state, owner, "dex"))
        if has_feature(foe, "greater grapple") or owner.opportunities_taken >= allowed:
            return False
        concealed = level < 6 and miss_chance(state, owner, foe) > 0
        unready = level < 8 and bars_opportunity(state, owner)
        too_far = level < 10 and not in_reach(state, owner, foe, unarmed_strike(owner.creature))
        return not (concealed or unready or too_far)

    def act(self, table: Table, state: State, owner: Combatant, foe: Combatant) -> None:
        owner.opportunities_taken += 1
        fist = unarmed_strike(owner.creature)
        blow = replace(fist, reach=max(reach_of(owner, fist), distance(state, owner, foe)))
        state.push(Step(STRIKE_STEP, owner.name, foe.name, frozenset(["opportunity"]), blow))


class BreakFree(WrestlingRule):
    kind: str = "break free"

    def adjust_escape(self, tally: Tally, state: State, owner: Combatant, by_skill: bool) -> None:
        tally.add(self.kind, _level(owner), BREAK_FREE)

    def saves_again(self, table: Table, state: State, owner: Combatant, effect: Effect) -> bool:
        if _BINDING.isdisjoint(effect.conditions) or lacks_ki(owner, 1, BREAK_FREE):
            return False
        if not can_act(owner) or cost_refusal(state, owner, IMMEDIATE):
            return False
        if not table.agrees(SAVE_AGAIN, owner):
            return False
        pay(state, owner, IMMEDIATE)
        spend_ki(table, owner, 1)
        return True


class Grasp(KiAction):
    """On `target`, which may be any foe."""

    kind: str = "inescapable-grasp"
    feat: str = "inescapable grasp"
    points: int = 1
    rule: str = GRASP
    costs: Cost = SWIFT
    needs_target: bool = True
    tags: frozenset[Tag] = tagged("special-ability", "mental")

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return lacks_ki(actor, self.points, GRASP)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        spend_ki(table, actor, self.points)
        actor.mark(self.feat)
        held = [state.get(hold.other(actor.name)) for hold in state.holds_of(actor)]
        tags = frozenset([SURE_GRASP, ANCHORING] if _level(actor) >= 13 else [SURE_GRASP])
        for name in dict.fromkeys([action.target, *[foe.name for foe in held if foe is not actor]]):
            foe = state.get(name)
            magic = [m for a in foe.effects for m in a.effect.modifiers if m.amount > 0]
            undone = [Modifier(stat, -total_of(magic, stat)) for stat in _SLIPPERY]
            grasp = Effect(self.feat, tuple([m for m in undone if m.amount]), rounds=1, tags=tags)
            apply_effect(table, state, actor, [foe], grasp)


class InescapableGrasp(FeatureRule):
    kind: str = "inescapable grasp"

    def actions(self) -> list[ActionRule]:
        return [Grasp()]

    def adjust_blow(self, blow: Blow, state: State, owner: Combatant, target: Combatant) -> None:
        if self._touches_ghosts(owner, blow.attack):
            blow.qualities = blow.qualities | {"ghost touch"}

    def _touches_ghosts(self, owner: Combatant, attack: Attack) -> bool:
        return _level(owner) >= 17 and self.kind in owner.marks and attack.grip == UNARMED

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        if hit.attack is None or not is_incorporeal(state.get(hit.target)):
            return False
        return self._touches_ghosts(state.get(hit.actor), hit.attack)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        """The foe gains the condition; the monk has no hold to keep up."""
        monk, foe = state.get(step.actor), state.get(step.target)
        if not is_there(foe) or bond_named(foe, _GHOST_HOLD) is not None:
            return
        grip = Bond(grapples=True, escape_dc=cmd(state, monk, foe, "grapple", False).total)
        save, tags = Save("ref", level_dc(monk, "wis")), frozenset([GHOST_TOUCH])
        hold = Effect(_GHOST_HOLD, save=save, rounds=1, tags=tags, bond=grip)
        apply_effect(table, state, monk, [foe], hold)


def _polymorph_on(target: Combatant) -> ActiveEffect | None:
    return next((each for each in target.effects if "polymorph" in each.effect.tags), None)


class Lock(KiAction):
    kind: str = "form-lock"
    feat: str = "form lock"
    points: int = 2
    rule: str = FORM_LOCK
    needs_target: bool = True
    tags: frozenset[Tag] = tagged("hostile", "special-ability")

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        foes = targets_for(state, actor)
        return [Action(self.kind, foe.name) for foe in foes if _polymorph_on(foe) is not None]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return STANDARD if control_of(state, actor, action.target) is None else IMMEDIATE

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if _polymorph_on(state.get(action.target)) is None:
            return Refusal(FORM_LOCK, "wrong-target-for", target=action.target, feature=self.feat)
        return None

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hand, target = unarmed_strike(actor.creature), state.get(action.target)
        return lacks_ki(actor, self.points, FORM_LOCK) or reach_refusal(state, actor, target, hand)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        target = state.get(action.target)
        shape = _polymorph_on(target)
        assert shape is not None
        spend_ki(table, actor, self.points)
        bonus = ability_bonus(state, actor, "wis", table.listening)
        bonus.add(self.feat, _level(actor), FORM_LOCK)
        needed = table.dc(11 + (shape.effect.caster_level or target.creature.hit_dice))
        if table.check(LOCK_ROLL, actor, bonus, needed, target):
            end_effects(table, state, target, [shape])


class FormLock(FeatureRule):
    kind: str = "form lock"

    def actions(self) -> list[ActionRule]:
        return [Lock()]


class TurnToIron(KiAction):
    kind: str = "iron-body"
    feat: str = "iron body"
    points: int = 3
    rule: str = IRON_BODY
    costs: Cost = MOVE
    tags: frozenset[Tag] = tagged("special-ability", "mental")

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return lacks_ki(actor, self.points, IRON_BODY)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        spend_ki(table, actor, self.points)
        nimbleness = actor.creature.abilities.get("dex", 10)
        changes = (
            Modifier("str", 6, "enhancement"),
            Modifier("dex", -min(6, nimbleness - 1)),
            Modifier("speed", -(actor.creature.speed // 10 * 5)),
            Modifier("damage-reduction", 15),
        )
        iron = Effect(self.feat, changes, rounds=10, wards=_IRON_WARDS)
        apply_effect(table, state, actor, [actor], iron)


class IronBody(FeatureRule):
    kind: str = "iron body"

    def actions(self) -> list[ActionRule]:
        return [TurnToIron()]


register(IronBody(), NAME)
register(GracefulGrappler(), NAME)
register(CounterGrapple(Choice(COUNTER, "counter-grapple", reaction=True)), NAME)
register(BreakFree(), NAME)
register(InescapableGrasp(), NAME)
register(FormLock(), NAME)
