"""The game master has a trap or a spell take hold, in 3.5."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Bond, Effect
from tussle.rules.d20.body.bonds import effect_hold_on
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.harm.binding import BOUND, NOT_BOUND, SQUEEZED, unbind
from tussle.rules.d20.harm.lasting import set_effects, starting_now
from tussle.rules.d20.rulings.ruling import Ruling
from tussle.rules.dnd35.grapple.by_effect import BY_EFFECT_RULE, effect_wins
from tussle.rules.dnd35.grapple.starting import body_refusal, slips_refusal


def _catch(table: Table, state: State, victim: Combatant, action: Action, dc: int) -> None:
    unbind(table, state, victim, action.name)
    bond = Bond(grapples=True, pins="pinned" in action.options, escape_dc=dc)
    caught = starting_now(state, None, Effect(action.name, bond=bond))
    table.note(BOUND, None, victim, effect=action.name, rule=BY_EFFECT_RULE)
    set_effects(table, state, victim, (*victim.effects, caught))
    hold = effect_hold_on(state, victim, action.name)
    if hold is not None and not dc:
        state.change_hold(hold, cmb=action.amount)


class EffectHold(Ruling):
    """The trap or spell `name` holds outright, and `amount` is the DC to escape it."""

    kind: str = "effect-hold"
    rule: str = BY_EFFECT_RULE
    accepts: tuple[str, ...] = ("pinned",)
    counts_up: bool = True

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not action.name:
            return Refusal(BY_EFFECT_RULE, "pf-effect-needs-name")
        for subject in self.subjects(state, action):
            refused = body_refusal(subject, subject) or slips_refusal(subject)
            if refused is not None:
                return refused
            if not is_there(subject):
                return Refusal(BY_EFFECT_RULE, "needs-target", action=self.kind)
        return super().impossible(state, actor, action)

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        _catch(table, state, subject, action, max(1, action.amount))


class EffectGrapple(EffectHold):
    """The trap or spell `name` makes an opposed check with the grapple modifier `amount`.

    On a creature that it holds already, a failure changes nothing.
    """

    kind: str = "effect-grapple"
    counts_up: bool = False

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        name = action.name
        held = effect_hold_on(state, subject, name) is not None
        won = effect_wins(table, state, subject, name, action.amount, held)
        if won and (not held or "pinned" in action.options):
            _catch(table, state, subject, action, 0)
        elif won:
            table.note(SQUEEZED, None, subject, effect=name, rule=BY_EFFECT_RULE)
        elif not held:
            table.note(NOT_BOUND, None, subject, effect=name, why="resisted", rule=BY_EFFECT_RULE)
