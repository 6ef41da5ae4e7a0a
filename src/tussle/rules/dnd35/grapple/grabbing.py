"""Improved grab: the free check after a hit, and the choice between a limb and the whole body."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Choice, Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.holdable import grab_limit
from tussle.rules.d20.body.special_holds import (
    is_enfolded,
)
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.holds.age import dated
from tussle.rules.d20.space.geometry import overlap
from tussle.rules.d20.turns.costs import MOVE
from tussle.rules.dnd35.grapple.check import LIMB_HOLD, add_limb_penalty, check_bonus, wins_with
from tussle.rules.dnd35.grapple.ending import review_holds
from tussle.rules.dnd35.grapple.hold_damage import holding_limb, push_constrict
from tussle.rules.dnd35.grapple.holds import (
    GRAPPLE,
    LATCHED,
    grapple_between,
    gullet_around,
    is_grappling,
    opponents,
    party_of,
    regripped,
)
from tussle.rules.dnd35.grapple.iteratives import record_grab
from tussle.rules.dnd35.grapple.squares import carry_to, settle, squares_within, way_into
from tussle.rules.dnd35.grapple.starting import (
    MOVES_IN,
    announce_hold,
    body_refusal,
    limit_refusal,
    slips_refusal,
    stop_entering,
)

IMPROVED_GRAB: Final = rule("grab.improved")
SIZE: Final = rule("grab.size")
PULL: Final = rule("grab.pull")

GRAB_HOW: Final = Choice(IMPROVED_GRAB, "grab", reaction=True)
GRAB: Final = Roll(IMPROVED_GRAB, "improved-grab")
NO_GRAB: Final = Note(IMPROVED_GRAB, "no-grab", seen=Seen("why"))
PULLS: Final = Note(PULL, "pulls-in", seen=Seen())
BY_LIMB: Final = Note(LIMB_HOLD, "holds-by-limb", seen=Seen("weapon"))
BY_BODY: Final = Note(LIMB_HOLD, "holds-bodily", seen=Seen("weapon"))

_SWITCH: Final = "limb-hold-switch"

GRAB_STEP: Final = StepName("grapple-grab")


def push_grab(state: State, attacker: Combatant, target: Combatant, hit: Step) -> None:
    grab, limb = attacker.creature.grab, hit.attack
    if grab is None or limb is None or limb.name not in grab.limbs:
        return
    hits = 1
    if grab.hits > 1 and attacker.name == state.turn.actor:
        hits = sum([state.turn.hits.count((target.name, name)) for name in grab.limbs])
    if hits >= grab.hits:
        state.push(Step(GRAB_STEP, attacker.name, target.name, hit.flags, limb))


def grab_refusal(state: State, monster: Combatant, target: Combatant) -> Refusal | None:
    if target.size > grab_limit(monster, 1):
        return Refusal(SIZE, "too-large-to-grab", actor=monster.name, target=target.name)
    return (
        body_refusal(monster, target)
        or slips_refusal(target)
        or limit_refusal(state, monster, target)
    )


def _has_a_use(state: State, monster: Combatant, target: Combatant, limb: str) -> bool:
    """With a hold between them already, only to bring a limb, or the mouth, to bear."""
    hold = state.hold_between(monster, target)
    if hold is None:
        return gullet_around(state, target) is None and gullet_around(state, monster) is None
    if hold.kind != GRAPPLE or LATCHED in hold.marks or is_enfolded(state, monster, target):
        return False
    swallow = monster.creature.swallow
    to_mouth = swallow is not None and limb == swallow.limb and hold.limb != limb
    return to_mouth or holding_limb(state, monster, target) is None


@step(GRAB_STEP)
def _grab(table: Table, state: State, step: Step) -> None:
    monster, target = state.get(step.actor), state.get(step.target)
    assert step.attack is not None
    limb = step.attack.name
    if not can_act(monster) or not is_there(target):
        return
    if not _has_a_use(state, monster, target, limb):
        return
    refused = grab_refusal(state, monster, target)
    if refused is not None:
        table.note(NO_GRAB, monster, target, why=refused.code, rule=refused.rule)
        return
    ways = ["grapple", "no"] if is_grappling(state, monster) else ["grapple", "limb", "no"]
    way = table.choose(GRAB_HOW, monster, ways, target)
    if way == "no":
        return
    bonus = check_bonus(state, monster, table.listening)
    if way == "limb":
        add_limb_penalty(bonus, monster)
    if not wins_with(table, state, GRAB, monster, bonus, target):
        return
    was_free = not is_grappling(state, monster)
    hold = Hold(monster.name, target.name, limb, way == "limb", since=state.turn_number)
    take_hold(table, state, hold, IMPROVED_GRAB)
    if way != "limb" and was_free and monster.name == state.turn.actor:
        record_grab(table, state, monster)
    push_constrict(state, monster, target)


def take_hold(table: Table, state: State, hold: Hold, because: str) -> None:
    """Make a hold that needs no moving in, or change the grip of the one that the two have."""
    holder, victim = state.get(hold.holder), state.get(hold.victim)
    stop_entering(table, state, victim, holder)
    piled = bool(opponents(state, victim))
    old = state.hold_between(holder, victim)
    if old is None:
        state.add_hold(dated(state, hold))
    else:
        if hold.since == state.turn_number:
            state.turn.mark(regripped(victim.name))
        state.change_hold(
            old, holder=hold.holder, victim=hold.victim, limb=hold.limb, limb_only=hold.limb_only
        )
    announce_hold(table, holder, victim, because)
    if hold.limb_only:
        table.note(BY_LIMB, holder, victim, weapon=hold.limb)
    if old is None:
        _bring_together(table, state, holder, victim, bool(hold.limb) and not piled)


def _bring_together(
    table: Table, state: State, holder: Combatant, victim: Combatant, pulls: bool
) -> None:
    """A victim who is in a grapple already is not pulled out of it: the newcomer goes in."""
    if state.grid and not overlap(holder, victim):
        group = party_of(state, holder, victim)
        square = None if pulls or not speed_of(state, holder) else way_into(state, group, victim)
        pulls = square is None
        if square is not None:
            carry_to(state, group, square, victim.height)
        else:
            group = party_of(state, victim, holder)
            square = way_into(state, group, holder) or squares_within(victim, holder)[0]
            carry_to(state, group, square, holder.height)
    table.note(PULLS if pulls else MOVES_IN, holder, victim)
    settle(table, state, holder)
    review_holds(table, state)


class SwitchHold(ActionRule):
    """From a limb hold to a full grapple, or back."""

    kind: str = "switch-hold"
    rule: str = LIMB_HOLD
    costs: Cost = MOVE
    needs_target: bool = True
    tags: frozenset[Tag] = tagged("in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        foes = [foe for foe in opponents(state, actor) if holding_limb(state, actor, foe)]
        return [Action(self.kind, foe.name) for foe in foes]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target = state.get(action.target)
        if grapple_between(state, actor, target) and holding_limb(state, actor, target):
            return None
        return Refusal(LIMB_HOLD, "not-held-by-limb", actor=actor.name, target=target.name)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if state.settings[_SWITCH] == "at-grab-only":
            return Refusal(LIMB_HOLD, "grip-is-fixed", _SWITCH)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        target = state.get(action.target)
        hold = state.hold_between(actor, target)
        assert hold is not None
        state.change_hold(hold, limb_only=not hold.limb_only)
        note = BY_BODY if hold.limb_only else BY_LIMB
        table.note(note, actor, target, weapon=hold.limb, setting=_SWITCH)
