"""Swallow whole: going down, the damage inside, and cutting a way out."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import LIGHT, NATURAL, Attack
from tussle.rules.d20.attack.attack_bonus import FULL_ATTACK, attack_bonus
from tussle.rules.d20.attack.routine import commit_to_routine, next_swing
from tussle.rules.d20.attack.targeting import no_such_weapon
from tussle.rules.d20.attack.weapon_damage import deal_weapon_damage
from tussle.rules.d20.body.holdable import SWALLOWED
from tussle.rules.d20.body.weapons import all_attacks, at_hand, find_attack
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.d20.harm.health import full_hp
from tussle.rules.d20.space.grid import put, square_of
from tussle.rules.d20.turns.costs import ATTACK_COST, FREE, spend_attack
from tussle.rules.pf1.grapple.ending import part, review_holds
from tussle.rules.pf1.grapple.hold_damage import SWALLOW_WHOLE, push_hold_damage
from tussle.rules.pf1.grapple.holds import control_of, held_as, is_old
from tussle.rules.pf1.grapple.maintaining import Maintain

SWALLOWS: Final = Note(SWALLOW_WHOLE, "swallows", seen=Seen())
DIGESTS: Final = Note(SWALLOW_WHOLE, "pf-digests", seen=Seen())
CUTS_OUT: Final = Note(SWALLOW_WHOLE, "cuts-out", seen=Seen())
CUT_ROLL: Final = Roll(SWALLOW_WHOLE, "pf-cut-out", naturals=True)

_GULPED: Final = "gulped"
_WHOLE_AT: Final = "gullet healed at"  # hit points
_EDGES: Final = frozenset(["slashing", "piercing"])

DIGEST_STEP: Final = StepName("pf-digest")
CUT_STEP: Final = StepName("pf-cut")


class Swallow(Maintain):
    kind: str = "swallow"
    rule: str = SWALLOW_WHOLE
    goal: str = SWALLOWS.type
    while_attached: bool = False

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return super().candidates(state, actor) if actor.creature.swallow is not None else []

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        swallow = actor.creature.swallow
        if swallow is not None and swallow.fast and _GULPED not in state.turn.marks:
            return FREE
        return super().cost(state, actor, action)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if actor.creature.swallow is None:
            return Refusal(SWALLOW_WHOLE, "pf-lacks", actor=actor.name, ability="swallow whole")
        return super().impossible(state, actor, action)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        swallow, grab = actor.creature.swallow, actor.creature.grab
        hold = control_of(state, actor, action.target)
        assert swallow is not None and hold is not None
        largest = actor.size - 1 if swallow.max_size is None else swallow.max_size
        if state.get(action.target).size > largest:
            return Refusal(SWALLOW_WHOLE, "pf-too-big-to-swallow", target=action.target)
        mouth_grabs = grab is not None and swallow.limb in grab.limbs
        in_mouth = not mouth_grabs or hold.limb in (swallow.limb, "tongue")
        if not in_mouth or not (swallow.fast or is_old(state, hold)):
            return Refusal(SWALLOW_WHOLE, "pf-not-in-mouth", actor=actor.name, target=action.target)
        if actor.hp < min(actor.counter(_WHOLE_AT), full_hp(state, actor)):
            return Refusal(SWALLOW_WHOLE, "pf-gullet-cut", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.turn.mark(_GULPED)
        super().perform(table, state, actor, action)

    def succeed(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        holder, victim = state.get(hold.holder), state.get(hold.victim)
        swallow = holder.creature.swallow
        assert swallow is not None
        state.change_hold(hold, kind=SWALLOWED, limb_only=False, pinner="")
        table.note(SWALLOWS, holder, victim)
        victim.height = holder.height
        put(state, victim, square_of(holder))
        review_holds(table, state)
        bite = find_attack(holder.creature, swallow.limb)
        if bite is not None:
            push_hold_damage(state, holder, victim, bite, SWALLOW_WHOLE)


def push_digestion(state: State, holder: Combatant) -> None:
    for hold in state.holds:
        if hold.kind == SWALLOWED and hold.holder == holder.name:
            state.push(Step(DIGEST_STEP, holder.name, hold.victim))


@step(DIGEST_STEP)
def _digest(table: Table, state: State, step: Step) -> None:
    holder, victim = state.get(step.actor), state.get(step.target)
    swallow = holder.creature.swallow
    if swallow is not None and held_as(state, victim, SWALLOWED) is not None:
        table.note(DIGESTS, holder, victim)
        hurt_by(table, state, holder, victim, swallow.damage, SWALLOW_WHOLE)


def can_cut(attack: Attack) -> bool:
    """A light blade or point; a creature's own claws and teeth count as such."""
    if attack.range or attack.grip not in (LIGHT, NATURAL) or not attack.damage.count:
        return False
    return not _EDGES.isdisjoint(attack.qualities) or "bludgeoning" not in attack.qualities


def _blade(actor: Combatant, action: Action) -> Attack | None:
    if action.name:
        return find_attack(actor.creature, action.name)
    return next((a for a in all_attacks(actor.creature) if can_cut(a) and at_hand(actor, a)), None)


class CutOut(ActionRule):
    """One attack on the inside of the swallower, with the weapon `name`."""

    kind: str = "cut-out"
    rule: str = SWALLOW_WHOLE
    costs: Cost = ATTACK_COST
    goal: str = CUTS_OUT.type
    tags: frozenset[Tag] = tagged("from-inside")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        hold = held_as(state, actor, SWALLOWED)
        if hold is None:
            return []
        names = [a.name for a in all_attacks(actor.creature) if not a.range and at_hand(actor, a)]
        return [Action(self.kind, hold.holder, name) for name in names or [""]]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if held_as(state, actor, SWALLOWED) is None:
            return Refusal(SWALLOW_WHOLE, "pf-not-swallowed", actor=actor.name)
        if _blade(actor, action) is None and not action.name:
            return Refusal(SWALLOW_WHOLE, "pf-needs-blade", actor=actor.name)
        return no_such_weapon(actor, action)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        blade = _blade(actor, action)
        if blade is None or not can_cut(blade) or not at_hand(actor, blade):
            return Refusal(SWALLOW_WHOLE, "pf-needs-blade", actor=actor.name)
        if next_swing(state, actor, blade.name, False) is None:
            return Refusal(FULL_ATTACK, "no-swing-left", actor=actor.name, weapon=blade.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        blade = _blade(actor, action)
        assert blade is not None
        swing = next_swing(state, actor, blade.name, False) or blade
        commit_to_routine(state, actor, swing)
        spend_attack(state, swing.name)
        state.push(Step(CUT_STEP, actor.name, attack=swing))


@step(CUT_STEP)
def _cut(table: Table, state: State, step: Step) -> None:
    actor, blade = state.get(step.actor), step.attack
    hold = held_as(state, actor, SWALLOWED)
    if hold is None or blade is None:
        return
    holder = state.get(hold.holder)
    creature, swallow = holder.creature, holder.creature.swallow
    natural = sum([piece.amount for piece in creature.ac_parts if piece.type == "natural"])
    inner_ac = (swallow.inner_ac if swallow else 0) or 10 + natural // 2
    bonus = attack_bonus(state, actor, holder, blade, step, table.listening)
    if not table.check(CUT_ROLL, actor, bonus, table.tally("AC", inner_ac), holder):
        return
    cut = hold.damage_inside + deal_weapon_damage(table, state, actor, holder, blade, step.flags)
    if hold not in state.holds:
        return
    if cut < ((swallow.cut_out if swallow else 0) or max(1, creature.hp // 10)):
        state.change_hold(hold, damage_inside=cut)
        return
    if "seamless gullet" not in creature.traits:
        holder.set_counter(_WHOLE_AT, holder.hp + cut)
    table.note(CUTS_OUT, actor, holder)
    part(table, state, hold)
