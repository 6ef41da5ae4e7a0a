"""The victim's turn: breaking free or taking control; and helping either side."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.effects import Modifier
from tussle.rules.d20.actions.aid_another import helps
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.holdable import SWALLOWED, moves_freely
from tussle.rules.d20.body.special_holds import (
    ENGULFED,
)
from tussle.rules.d20.body.stances import take_stance
from tussle.rules.d20.space.grid import distance, make_room, natural_reach
from tussle.rules.pf1.cmb import cmd
from tussle.rules.pf1.grapple.check import AID_GRAPPLE, HELPERS, escape_cmb, use_helpers
from tussle.rules.pf1.grapple.ending import part
from tussle.rules.pf1.grapple.hold_damage import SWALLOW_WHOLE, push_constrict
from tussle.rules.pf1.grapple.holds import (
    GRAPPLE,
    IMMUNE,
    TIED,
    begin_hold,
    held_as,
    holds_on,
    is_impersonal,
    is_old,
    keep,
    reversed_on,
)
from tussle.rules.pf1.grapple.pins import TIE_UP
from tussle.rules.pf1.grapple.starting import immunity
from tussle.rules.pf1.wrestling import set_off, wrestling_rules

ESCAPE: Final = rule("pf.escape")
REVERSE: Final = rule("pf.reverse")
ESCAPE_ROLL: Final = Roll(ESCAPE, "pf-escape", naturals=True)
REVERSE_ROLL: Final = Roll(REVERSE, "pf-reverse", naturals=True)
# A skill check has no natural 20, and neither has a CMB check against ropes beyond its range.
WRIGGLE_ROLL: Final = Roll(ESCAPE, ESCAPE_ROLL.purpose)
WRIGGLE_ON_TOP_ROLL: Final = Roll(REVERSE, REVERSE_ROLL.purpose)
ESCAPES: Final = Note(ESCAPE, "escapes", seen=Seen("pin"))
REVERSES: Final = Note(REVERSE, "pf-reverses", seen=Seen())
HELPS: Final = Note(HELPERS, "pf-helps", seen=Seen())

ESCAPE_ARTIST: Final = "escape-artist"
BY_SKILL: Final = frozenset([ESCAPE_ARTIST])


def escape_bonus(state: State, victim: Combatant, by_skill: bool, itemised: bool) -> Tally:
    if by_skill:
        tally = skill_bonus(state, victim, "escape artist", itemised)
        for code in wrestling_rules(victim):
            code.adjust_escape(tally, state, victim, True)
        return tally
    return escape_cmb(state, victim, itemised)


def prefers_skill(state: State, victim: Combatant) -> bool:
    return escape_bonus(state, victim, True, False).total > escape_cmb(state, victim, False).total


def escape_dc(state: State, hold: Hold, itemised: bool) -> Tally:
    if is_impersonal(hold):
        return Tally("DC", hold.escape_dc or 10 + hold.cmb, itemised)
    return cmd(state, state.get(hold.holder), state.get(hold.victim), "grapple", itemised)


def is_hopelessly_tied(state: State, victim: Combatant) -> bool:
    """Not even a 20 would get it out of the ropes."""
    ropes = held_as(state, victim, TIED)
    if ropes is None or moves_freely(victim):
        return False
    best = escape_bonus(state, victim, prefers_skill(state, victim), False)
    return 20 + best.total < ropes.escape_dc


def breaks_hold(table: Table, state: State, hold: Hold, bonus: Tally, roll: Roll) -> bool:
    victim = state.get(hold.victim)
    if moves_freely(victim) and roll.rule == ESCAPE:
        return True
    use_helpers(bonus, victim)
    needed = escape_dc(state, hold, table.listening)
    if hold.kind == TIED and 20 + bonus.total < needed.total:
        roll = WRIGGLE_ROLL
    holder = None if is_impersonal(hold) else state.get(hold.holder)
    return bool(table.check(roll, victim, bonus, needed, holder))


def _pin_loosens_only(state: State, hold: Hold) -> bool:
    return bool(hold.pinner) and state.settings["pf-pin-escape"] == "to-grappled"


def get_free(table: Table, state: State, hold: Hold) -> None:
    victim = state.get(hold.victim)
    holder = None if is_impersonal(hold) else state.get(hold.holder)
    freely = moves_freely(victim)
    because = IMMUNE if freely else TIE_UP if hold.kind == TIED else ESCAPE
    setting = "pf-pin-escape" if hold.pinner else ""
    if hold.kind == SWALLOWED and hold.limb != ENGULFED:
        state.change_hold(hold, kind=GRAPPLE, damage_inside=0, since=state.turn_number)
        table.note(ESCAPES, victim, holder, mouth=True, rule=SWALLOW_WHOLE)
        make_room(table, state, victim)
    elif _pin_loosens_only(state, hold) and not freely and hold.kind != SWALLOWED:
        state.change_hold(hold, pinner="", pinned_since=0)
        table.note(ESCAPES, victim, holder, pin=True, setting=setting)
    else:
        table.note(ESCAPES, victim, holder, rule=because, setting=setting)
        if holder is not None:
            set_off(state, victim, "escaped", holder)
        part(table, state, hold)


def hold_to_break(state: State, actor: Combatant, action: Action) -> Hold | None:
    for hold in holds_on(state, actor):
        named = hold.limb == action.name if action.name else True
        if named and action.target in ("", hold.holder):
            return hold
    return None


class Escape(ActionRule):
    """From the hold of `target`, or the trap or spell called `name`; else from the first hold."""

    kind: str = "escape"
    rule: str = ESCAPE
    accepts: tuple[str, ...] = (ESCAPE_ARTIST,)
    goal: str = ESCAPES.type
    tags: frozenset[Tag] = tagged("escapes")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        found: list[Action] = []
        for hold in state.holds_of(actor):
            target = "" if is_impersonal(hold) else hold.other(actor.name)
            name = hold.limb if is_impersonal(hold) else ""
            found.append(Action(self.kind, target, name))
            if hold.victim == actor.name:
                found.append(Action(self.kind, target, name, BY_SKILL))
        return found

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if hold_to_break(state, actor, action) is None:
            return Refusal(self.rule, "pf-not-held", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        hold = hold_to_break(state, actor, action)
        assert hold is not None
        by_skill = ESCAPE_ARTIST in action.options
        bonus = escape_bonus(state, actor, by_skill, table.listening)
        if breaks_hold(table, state, hold, bonus, WRIGGLE_ROLL if by_skill else ESCAPE_ROLL):
            get_free(table, state, hold)


class Reverse(Escape):
    kind: str = "reverse"
    rule: str = REVERSE
    goal: str = REVERSES.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [action for action in super().candidates(state, actor) if action.target]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hold = hold_to_break(state, actor, action)
        if hold is None:
            return super().impossible(state, actor, action)
        if is_impersonal(hold) or hold.kind == SWALLOWED or held_as(state, actor, TIED):
            return Refusal(REVERSE, "pf-cannot-reverse", actor=actor.name)
        holder = state.get(hold.holder)
        first = held_as(state, holder, GRAPPLE)
        if first is not None:
            return Refusal(HELPERS, "pf-first-grappler", actor=first.holder, target=holder.name)
        return immunity(actor, holder)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hold = hold_to_break(state, actor, action)
        if hold is not None and _pin_loosens_only(state, hold):
            return Refusal(REVERSE, "pf-leave-pin-first", "pf-pin-escape", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        hold = hold_to_break(state, actor, action)
        assert hold is not None
        by_skill = ESCAPE_ARTIST in action.options
        bonus = escape_bonus(state, actor, by_skill, table.listening)
        if breaks_hold(
            table, state, hold, bonus, WRIGGLE_ON_TOP_ROLL if by_skill else REVERSE_ROLL
        ):
            former = state.get(hold.holder)
            if is_old(state, hold):
                state.turn.mark(reversed_on(former.name))
            turned = Hold(actor.name, former.name, since=state.turn_number)
            begin_hold(state, turned)
            keep(state, turned)
            table.note(REVERSES, actor, former, setting="pf-pin-escape" if hold.pinner else "")
            make_room(table, state, former)
            if not by_skill:
                push_constrict(state, actor, former)


class AidGrapple(ActionRule):
    """Aid Another for `target`, on its next check to maintain or to escape."""

    kind: str = AID_GRAPPLE
    rule: str = HELPERS
    needs_target: bool = True
    goal: str = HELPS.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, ally.name)
            for ally in (state.combatants if state.holds else [])
            if ally.side == actor.side and ally is not actor and can_act(ally)
            if state.holds_of(ally)
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not state.holds_of(state.get(action.target)):
            return Refusal(HELPERS, "pf-not-in-grapple", target=action.target)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        ally = state.get(action.target)
        pair = [ally, *[state.get(hold.other(ally.name)) for hold in state.holds_of(ally)]]
        if all(distance(state, actor, one) > max(5, natural_reach(actor)) for one in pair):
            return Refusal(HELPERS, "pf-too-far-to-help", actor=actor.name, target=ally.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        ally = state.get(action.target)
        foe = state.get(state.holds_of(ally)[0].other(ally.name))
        if helps(table, state, actor, foe, ally):
            take_stance(ally, Modifier(AID_GRAPPLE, 2, source=actor.name))
            table.note(HELPS, actor, ally)
