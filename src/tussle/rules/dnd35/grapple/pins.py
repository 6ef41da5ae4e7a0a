"""Pinning, silencing, breaking another's pin and snatching an item."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.actions.disarm import DISARM
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL, attack_bonus
from tussle.rules.d20.attack.attack_roll import MANOEUVRE_STEP
from tussle.rules.d20.body.weapons import lose, lost_item, unarmed_strike
from tussle.rules.d20.feature_rule import add_bonuses
from tussle.rules.d20.turns.costs import FREE
from tussle.rules.dnd35.grapple.attaching import pry_off, push_drain_through_pin
from tussle.rules.dnd35.grapple.check import LIMB_HOLD, wins
from tussle.rules.dnd35.grapple.ending import end_pin
from tussle.rules.dnd35.grapple.hold_action import HoldAction
from tussle.rules.dnd35.grapple.hold_damage import after_other_check
from tussle.rules.dnd35.grapple.holds import SILENCED, is_silenced, opponents, pin_by
from tussle.rules.dnd35.grapple.starting import slips_refusal
from tussle.rules.dnd35.manoeuvres import disarm_bonus, touch_attack

PIN: Final = rule("grapple.pin")
PINNED: Final = rule("grapple.pinned")
PINNING: Final = rule("grapple.pinning")
BREAK_PIN: Final = rule("grapple.break-pin")
SILENCE: Final = rule("grapple.silence")
SNATCH_ITEM: Final = rule("grapple.snatch-item")

PIN_CHECK: Final = Roll(PIN, "pin")
BREAK_CHECK: Final = Roll(BREAK_PIN, "break-pin")
SNATCH_ROLL: Final = Roll(SNATCH_ITEM, "snatch")
PINS: Final = Note(PIN, "pins", seen=Seen("renewed"))
BROKEN: Final = Note(BREAK_PIN, "pin-broken", seen=Seen())
SILENCES: Final = Note(SILENCE, "silences", seen=Seen())
LETS_SPEAK: Final = Note(SILENCE, "lets-speak", seen=Seen())
SNATCHES: Final = Note(SNATCH_ITEM, "snatches", seen=Seen("item"))

_EXPIRES: Final = "pin-expires"


def expire_pin(table: Table, state: State, pinner: Combatant, moment: str) -> None:
    """`moment` is a value of the setting: the start or the end of the pinner's turn."""
    hold = pin_by(state, pinner)
    old = hold is not None and hold.pinned_since < state.turn_number
    if hold is not None and old and state.settings[_EXPIRES] == moment:
        end_pin(table, state, hold, PIN, _EXPIRES)


def set_pin(table: Table, state: State, pinner: Combatant, victim: Combatant, since: int) -> None:
    """Nobody pins two, and nobody pins while pinned."""
    name = pinner.name
    for hold in state.holds:
        kept = hold.pinner == name and hold.joins(victim.name)
        if hold.pinner and not kept and (hold.joins(name) or hold.pinner == victim.name):
            end_pin(table, state, hold, PINNING)
    between = state.hold_between(pinner, victim)
    assert between is not None
    table.note(PINS, pinner, victim, renewed=between.pinner == name)
    state.change_hold(between, pinner=name, pinned_since=since)
    pry_off(table, state, pinner, victim)


def pin_refusal(state: State, actor: Combatant, action: Action, because: str) -> Refusal | None:
    """For what only a pinner can do."""
    hold = pin_by(state, actor)
    if hold is None or not hold.joins(action.target):
        return Refusal(because, "needs-pin", actor=actor.name, target=action.target)
    return None


def _set_silence(table: Table, state: State, hold: Hold, silent: bool) -> None:
    marks = hold.marks | {SILENCED} if silent else hold.marks - {SILENCED}
    if marks != hold.marks:
        state.change_hold(hold, marks=marks)
        pinner, victim = state.get(hold.pinner), state.get(hold.other(hold.pinner))
        table.note(SILENCES if silent else LETS_SPEAK, pinner, victim)


class Pin(HoldAction):
    """Pins, or renews the pin. With "silence" it stops the victim's mouth at once."""

    kind: str = "pin"
    rule: str = PIN
    accepts: tuple[str, ...] = ("silence",)
    goal: str = PINS.type

    def obstacle(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target = state.get(action.target)
        hold, other = state.hold_between(actor, target), pin_by(state, actor)
        if other is not None and other != hold:
            return Refusal(PINNING, "busy-pinning", actor=actor.name)
        if hold is not None and hold.limb_only and hold.holder == target.name:
            return Refusal(LIMB_HOLD, "only-a-limb", target=target.name)
        return slips_refusal(target)

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        target = state.get(action.target)
        if not wins(table, state, PIN_CHECK, actor, target, penalty):
            return
        set_pin(table, state, actor, target, state.turn_number)
        hold = pin_by(state, actor)
        if hold is not None and "silence" in action.options:
            _set_silence(table, state, hold, True)
        push_drain_through_pin(state, actor, target)
        after_other_check(state, actor, target)


class Silence(HoldAction):
    """With "stop", it lets the victim speak again."""

    kind: str = "silence"
    rule: str = SILENCE
    costs: Cost = FREE
    accepts: tuple[str, ...] = ("stop",)
    trigger: str = ""
    goal: str = SILENCES.type
    tags: frozenset[Tag] = tagged("in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        foes = [foe for foe in opponents(state, actor) if not is_silenced(state, foe)]
        return [Action(self.kind, foe.name) for foe in foes]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return pin_refusal(state, actor, action, SILENCE)

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        hold = pin_by(state, actor)
        assert hold is not None
        _set_silence(table, state, hold, "stop" not in action.options)


class BreakPin(HoldAction):
    """`target` is the pinner."""

    kind: str = "break-pin"
    rule: str = BREAK_PIN
    goal: str = BROKEN.type
    tags: frozenset[Tag] = tagged("hostile", "in-hold", "needs-a-hand")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        found = super().candidates(state, actor)
        return [action for action in found if self.impossible(state, actor, action) is None]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hold = pin_by(state, state.get(action.target))
        if hold is None or hold.joins(actor.name):
            return Refusal(BREAK_PIN, "pins-nobody-else", target=action.target)
        return super().impossible(state, actor, action)

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        pinner = state.get(action.target)
        hold = pin_by(state, pinner)
        assert hold is not None
        if wins(table, state, BREAK_CHECK, actor, pinner, penalty):
            table.note(BROKEN, actor, pinner)
            end_pin(table, state, hold, BREAK_PIN)
            after_other_check(state, actor, pinner)


def _gear_of(state: State, owner: Combatant) -> list[str]:
    return [item for item in owner.creature.gear if lost_item(state, owner, item) is None]


class Snatch(HoldAction):
    """An unarmed disarm of `name`, one of the target's well-secured items."""

    kind: str = "snatch"
    rule: str = SNATCH_ITEM
    goal: str = SNATCHES.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, item)
            for foe in opponents(state, actor)
            for item in _gear_of(state, foe)
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if action.name not in _gear_of(state, state.get(action.target)):
            return Refusal(SNATCH_ITEM, "no-such-item", target=action.target, item=action.name)
        return None

    def obstacle(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return pin_refusal(state, actor, action, SNATCH_ITEM)

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        target, hand = state.get(action.target), unarmed_strike(actor.creature)
        reach = Step(MANOEUVRE_STEP, attack=hand, penalty=penalty)
        bonus = disarm_bonus(table, state, actor, target, hand, reach)
        add_bonuses(bonus, actor, "disarm")
        grip = touch_attack(target, "touch")
        resisting = attack_bonus(state, target, actor, grip, Step(BARE_ROLL), table.listening)
        resisting.add("not a melee weapon", -4, DISARM)
        resisting.add("size", 4 * max(0, target.size - actor.size), DISARM)
        resisting.add("well secured", 4, SNATCH_ITEM)
        if table.opposed(SNATCH_ROLL, actor, bonus, target, resisting):
            lose(state, target, action.name, actor)
            table.note(SNATCHES, actor, target, item=action.name)
