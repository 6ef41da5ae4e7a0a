"""Pinning, and tying up."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.space.grid import GRID, distance
from tussle.rules.d20.turns.costs import STANDARD
from tussle.rules.pf1.cmb import own_cmb
from tussle.rules.pf1.grapple.check import grapple_cmb, wins_grapple
from tussle.rules.pf1.grapple.ending import review_holds
from tussle.rules.pf1.grapple.holds import (
    ATTACHED,
    TIED,
    control_of,
    held_as,
    is_pinned,
)
from tussle.rules.pf1.grapple.maintaining import Maintain, opponents
from tussle.rules.pf1.wrestling import LASHED

PIN: Final = rule("pf.pin")
TIE_UP: Final = rule("pf.tie-up")
TIE_ROLL: Final = Roll(TIE_UP, "pf-tie-up", naturals=True)
PINS: Final = Note(PIN, "pins", seen=Seen("renewed"))
TIES_UP: Final = Note(TIE_UP, "pf-ties-up", seen=Seen(without=["dc"]))


class Pin(Maintain):
    kind: str = "pin"
    rule: str = PIN
    goal: str = PINS.type
    while_attached: bool = False

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if is_pinned(state, state.get(action.target)):
            return Refusal(PIN, "pf-pinned-already", target=action.target)
        return None

    def succeed(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        self.push_limb_damage(state, hold)
        state.change_hold(hold, pinner=hold.holder, pinned_since=state.turn_number)
        table.note(PINS, state.get(hold.holder), state.get(hold.victim))
        review_holds(table, state)


def is_restrained(state: State, target: Combatant) -> bool:
    return is_helpless(target) or "immobilised" in target.conditions or is_pinned(state, target)


class TieUp(Maintain):
    """By the controller, as it maintains; or by anyone next to a restrained creature."""

    kind: str = "tie-up"
    rule: str = TIE_UP
    goal: str = TIES_UP.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        held = opponents(state, actor)
        return [
            Action(self.kind, foe.name)
            for foe in targets_for(state, actor)
            if foe.name in held or (is_restrained(state, foe) and distance(state, actor, foe) <= 5)
        ]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        holding = control_of(state, actor, action.target) is not None
        return super().cost(state, actor, action) if holding else STANDARD

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if held_as(state, state.get(action.target), TIED) is not None:
            return Refusal(TIE_UP, "pf-tied-already", target=action.target)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target, hold = state.get(action.target), control_of(state, actor, action.target)
        if actor.creature.abilities.get("int", 0) < 3:
            return Refusal(TIE_UP, "pf-cannot-tie", actor=actor.name)
        if hold is not None and LASHED in hold.marks:
            feet = distance(state, actor, target)
            if feet <= 5:
                return None
            return Refusal(GRID, "out-of-reach", target=target.name, weapon="rope", feet=feet)
        if hold is not None and hold.kind != ATTACHED:
            if is_restrained(state, target) or state.settings["pf-tie-up"] == "grappled-too":
                return None
            return Refusal(TIE_UP, "pf-pin-first", "pf-tie-up", target=target.name)
        if not is_restrained(state, target):
            return Refusal(TIE_UP, "pf-pin-first", target=target.name)
        feet = distance(state, actor, target)
        if feet > 5:
            return Refusal(GRID, "out-of-reach", target=target.name, weapon="rope", feet=feet)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        target = state.get(action.target)
        if control_of(state, actor, action.target) is not None:
            super().perform(table, state, actor, action)
            return
        bonus = grapple_cmb(state, actor, target, table.listening, action.options)
        if wins_grapple(table, state, TIE_ROLL, actor, target, bonus):
            _bind(table, state, actor, target)

    def adjust(self, bonus: Tally, state: State, hold: Hold) -> None:
        if not is_restrained(state, state.get(hold.victim)):
            bonus.add("not pinned", -5 if LASHED in hold.marks else -10, TIE_UP, "pf-tie-up")

    def succeed(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        self.push_limb_damage(state, hold)
        state.remove_hold(hold)
        _bind(table, state, state.get(hold.holder), state.get(hold.victim))


def _bind(table: Table, state: State, binder: Combatant, target: Combatant) -> None:
    bonus = own_cmb(state, binder, "", False).total
    ropes = Hold(
        target.name,
        target.name,
        kind=TIED,
        since=state.turn_number,
        escape_dc=20 + bonus,
        cmb=bonus,
    )
    state.add_hold(ropes)
    table.note(TIES_UP, binder, target, dc=20 + bonus)
    review_holds(table, state)
