"""Swallow whole: going down, the damage inside, and cutting a way out."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import Refusal
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import LIGHT, NATURAL, Attack
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.body.holdable import SWALLOWED
from tussle.rules.d20.body.weapons import all_attacks, at_hand
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.dnd35.grapple.check import wins
from tussle.rules.dnd35.grapple.ending import HOLD_ENDS, part, review_holds, unpin
from tussle.rules.dnd35.grapple.hold_action import HoldAction
from tussle.rules.dnd35.grapple.hold_damage import holding_limb, push_hold_damage
from tussle.rules.dnd35.grapple.holds import gullet_around, regripped
from tussle.rules.dnd35.grapple.starting import slips_refusal

SWALLOW_WHOLE: Final = rule("grab.swallow-whole")
SWALLOW_CHECK: Final = Roll(SWALLOW_WHOLE, "swallow")
SWALLOWS: Final = Note(SWALLOW_WHOLE, "swallows", seen=Seen())
DIGESTS: Final = Note(SWALLOW_WHOLE, "digests", seen=Seen())
CUTS_OUT: Final = Note(SWALLOW_WHOLE, "cuts-out", seen=Seen())

DIGEST_STEP: Final = StepName("grapple-digest")
CUT_STEP: Final = StepName("grapple-cut")


def inner_ac(swallower: Combatant) -> int:
    creature = swallower.creature
    if creature.swallow is None:
        return creature.ac  # it has engulfed, and has no gullet
    if creature.swallow.inner_ac:
        return creature.swallow.inner_ac
    return 10 + sum([part.amount for part in creature.ac_parts if part.type == "natural"]) // 2


class SwallowWhole(HoldAction):
    kind: str = "swallow"
    rule: str = SWALLOW_WHOLE
    goal: str = SWALLOWS.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [] if actor.creature.swallow is None else super().candidates(state, actor)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        swallow, limb = actor.creature.swallow, holding_limb(state, actor, state.get(action.target))
        if swallow is None or limb is None or limb.name != swallow.limb:
            return Refusal(SWALLOW_WHOLE, "not-in-mouth", actor=actor.name, target=action.target)
        return super().impossible(state, actor, action)

    def obstacle(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        swallow, target = actor.creature.swallow, state.get(action.target)
        hold = state.hold_between(actor, target)
        assert swallow is not None and hold is not None
        if target.size > (actor.size - 1 if swallow.max_size is None else swallow.max_size):
            return Refusal(SWALLOW_WHOLE, "too-large-to-swallow", target=target.name)
        if hold.since == state.turn_number or regripped(target.name) in state.turn.marks:
            return Refusal(SWALLOW_WHOLE, "swallow-too-soon", actor=actor.name, target=target.name)
        return slips_refusal(target)

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        target = state.get(action.target)
        bite, hold = holding_limb(state, actor, target), state.hold_between(actor, target)
        assert bite is not None and hold is not None
        if not wins(table, state, SWALLOW_CHECK, actor, target, penalty):
            return
        table.note(SWALLOWS, actor, target)
        inside = state.change_hold(unpin(state, hold), kind=SWALLOWED, limb_only=False)
        torn = [other for other in state.holds_of(target) if other != inside]
        for other in torn:
            table.note(HOLD_ENDS, state.get(other.holder), state.get(other.victim))
        part(table, state, torn)
        review_holds(table, state)
        push_hold_damage(state, actor, target, bite, SWALLOW_WHOLE)


def push_digestion(state: State, swallower: Combatant) -> None:
    for hold in reversed(state.holds):
        if hold.kind == SWALLOWED and hold.holder == swallower.name:
            state.push(Step(DIGEST_STEP, hold.holder, hold.victim))


@step(DIGEST_STEP)
def _digest(table: Table, state: State, step: Step) -> None:
    swallower, victim = state.get(step.actor), state.get(step.target)
    swallow = swallower.creature.swallow
    if swallow is not None and gullet_around(state, victim) is not None:
        table.note(DIGESTS, swallower, victim)
        hurt_by(table, state, swallower, victim, swallow.damage, SWALLOW_WHOLE)


def is_blade(attack: Attack) -> bool:
    """Light or natural, and not known to be blunt."""
    qualities = attack.qualities
    edged = "bludgeoning" not in qualities or not qualities.isdisjoint(["piercing", "slashing"])
    return edged and not attack.range and attack.grip in (LIGHT, NATURAL)


def _blade_of(actor: Combatant, name: str) -> Attack | None:
    for attack in all_attacks(actor.creature):
        if is_blade(attack) and at_hand(actor, attack) and name in ("", attack.name):
            return attack
    return None


class CutOut(HoldAction):
    """An attack on the gullet, with the blade `name`."""

    kind: str = "cut-out"
    rule: str = SWALLOW_WHOLE
    needs_target: bool = False
    goal: str = CUTS_OUT.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [] if gullet_around(state, actor) is None else [Action(self.kind)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if gullet_around(state, actor) is None:
            return Refusal(SWALLOW_WHOLE, "not-swallowed", actor=actor.name)
        if _blade_of(actor, action.name) is None:
            return Refusal(SWALLOW_WHOLE, "needs-blade", actor=actor.name)
        return None

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        gullet, blade = gullet_around(state, actor), _blade_of(actor, action.name)
        assert gullet is not None
        hp = state.get(gullet.holder).effective_hp()
        state.push(Step(CUT_STEP, actor.name, gullet.holder, action=action, hp_before=hp))
        state.push(Step(STRIKE_STEP, actor.name, gullet.holder, attack=blade, penalty=penalty))


@step(CUT_STEP)
def _cut(table: Table, state: State, step: Step) -> None:
    """Add the attack just made to the damage from inside, and get out once that is enough."""
    victim, swallower = state.get(step.actor), state.get(step.target)
    gullet, swallow = gullet_around(state, victim), swallower.creature.swallow
    if gullet is None or swallow is None or not swallow.cut_out:
        return
    dealt = gullet.damage_inside + max(0, step.hp_before - swallower.effective_hp())
    if dealt < swallow.cut_out:
        state.change_hold(gullet, damage_inside=dealt)
        return
    table.note(CUTS_OUT, victim, swallower)
    part(table, state, [gullet], victim, step.action.to if step.action else None)
