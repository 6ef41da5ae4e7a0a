"""The game master's holds: set or ended outright, or made by a trap or a spell."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import OWN_SIDE, Note, Roll, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.body.bonds import BY_EFFECT, effect_hold_on
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.hold_triggers import push_on_hold
from tussle.rules.d20.body.holdable import moves_freely
from tussle.rules.d20.holds import hold_rulings
from tussle.rules.d20.rulings.ruling import OVERRIDE, Ruling
from tussle.rules.d20.space.zones import zones_over
from tussle.rules.pf1.cmb import cannot_resist, cmd
from tussle.rules.pf1.grapple.ending import end_hold, part, review_holds
from tussle.rules.pf1.grapple.holds import GRAPPLE, begin_hold, held_as
from tussle.rules.pf1.grapple.pins import PINS
from tussle.rules.pf1.grapple.starting import HOLDS, pull_adjacent, resistance

GRAPPLED_BY_EFFECT: Final = rule("pf.grappled-by-effect")
EFFECT_ROLL: Final = Roll(GRAPPLED_BY_EFFECT, "pf-effect-grapple", naturals=True)
CAUGHT: Final = Note(GRAPPLED_BY_EFFECT, "pf-caught", seen=OWN_SIDE)


class SetHold(hold_rulings.SetHold):
    def seize(
        self,
        table: Table,
        state: State,
        holder: Combatant,
        victim: Combatant,
        options: frozenset[str],
    ) -> None:
        first = held_as(state, victim, GRAPPLE)
        if first is not None:
            state.remove_hold(first)
        pull_adjacent(table, state, holder, victim)
        grab, since = holder.creature.grab, hold_rulings.turn_taken(state, options)
        limb, pinned = "" if grab is None else grab.limbs[0], "pinned" in options
        pinner = holder.name if pinned else ""
        limb_only = "limb" in options
        begin_hold(state, Hold(holder.name, victim.name, limb, limb_only, GRAPPLE, since, pinner))
        table.note(HOLDS, holder, victim, rule=OVERRIDE)
        push_on_hold(state, holder, victim)
        if pinned:
            table.note(PINS, holder, victim, rule=OVERRIDE)
        review_holds(table, state)


class EndHold(hold_rulings.EndHold):
    def part(self, table: Table, state: State, hold: Hold, only_pin: bool) -> None:
        if only_pin:
            state.change_hold(hold, pinner="", pinned_since=0)
        else:
            part(table, state, hold)


def effect_wins(
    table: Table, state: State, victim: Combatant, name: str, cmb: int, again: bool
) -> bool:
    if moves_freely(victim):
        return False
    bonus = table.tally(name, cmb)
    bonus.add("unbroken hold", 5 if again else 0, GRAPPLED_BY_EFFECT)
    defence = cmd(state, victim, victim, "grapple", table.listening)
    if cannot_resist(table, state, None, victim):
        return True
    for zone in zones_over(state, victim):
        if zone.timer.effect.name == name:
            face = zone.rolled or table.total(EFFECT_ROLL, victim, bonus) - bonus.total
            rolled = replace(zone, rolled=face)
            state.zones = tuple([rolled if each is zone else each for each in state.zones])
            return face == 20 or (face != 1 and face + bonus.total >= defence.total)
    return bool(table.check(EFFECT_ROLL, victim, bonus, defence))


class EffectHold(Ruling):
    """The trap or spell `name` holds outright, and `amount` is its CMD or escape DC.

    On a creature that it holds already, this only changes that figure.
    """

    kind: str = "effect-hold"
    rule: str = GRAPPLED_BY_EFFECT
    accepts: tuple[str, ...] = ("pinned",)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not action.name:
            return Refusal(GRAPPLED_BY_EFFECT, "pf-effect-needs-name")
        for subject in self.subjects(state, action):
            refused = resistance(subject)
            if refused is not None:
                return refused
            if not is_there(subject):
                return Refusal(GRAPPLED_BY_EFFECT, "needs-target", action=self.kind)
        return super().impossible(state, actor, action)

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        before = effect_hold_on(state, subject, action.name)
        bonus = action.amount - 10 if before is None else before.cmb
        self.catch(table, state, subject, action, action.amount, bonus)

    def catch(
        self, table: Table, state: State, victim: Combatant, action: Action, dc: int, bonus: int
    ) -> None:
        before, name = effect_hold_on(state, victim, action.name), victim.name
        pinner = name if "pinned" in action.options else ""
        if before is not None:
            state.remove_hold(before)
            pinner = pinner or before.pinner
        since = state.turn_number
        state.add_hold(
            Hold(name, name, action.name, False, BY_EFFECT, since, pinner, escape_dc=dc, cmb=bonus)
        )
        table.note(CAUGHT, None, victim, effect=action.name, dc=dc, pinned=bool(pinner))
        review_holds(table, state)


class EffectGrapple(EffectHold):
    """The trap or spell `name` rolls its CMB, `amount`. Its CMD is 10 more, until that is set.

    On a creature that it holds already, this is the check to maintain.
    """

    kind: str = "effect-grapple"

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        before = effect_hold_on(state, subject, action.name)
        if effect_wins(table, state, subject, action.name, action.amount, before is not None):
            dc = 10 + action.amount if before is None else before.escape_dc
            self.catch(table, state, subject, action, dc, action.amount)
        elif before is not None:
            end_hold(table, state, before, "failed", GRAPPLED_BY_EFFECT)
