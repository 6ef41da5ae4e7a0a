"""Spells, breath and other special abilities in a grapple."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Spell
from tussle.rules.d20.actions import cast
from tussle.rules.d20.actions.cast import concentration_bonus
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.rulings import declare
from tussle.rules.d20.turns.costs import COSTS
from tussle.rules.dnd35.grapple.hands import COMPONENT_IN_HAND
from tussle.rules.dnd35.grapple.holds import is_grappling, is_silenced
from tussle.rules.dnd35.grapple.pins import SILENCE

CAST: Final = rule("grapple.cast")
OTHER_ACTIONS: Final = rule("grapple.other-actions")

CAST_CHECK: Final = Roll(CAST, "grapple-cast")
DRAGON_CHECK: Final = Roll(OTHER_ACTIONS, "grapple-concentration")
CUT_SHORT: Final = Note(CAST, "spell-cut-short", seen=Seen("spell"))

_LIST: Final = "grapple-action-list"
_DC: Final = 20
_BEGUN_GRAPPLING: Final = "cast while grappling"  # marks the turn


def is_true_dragon(combatant: Combatant) -> bool:
    return "true dragon" in combatant.creature.traits


def _needs_material(spell: Spell) -> bool:
    return "M" in spell.components or "F" in spell.components


def _speech_and_gesture_refusal(state: State, caster: Combatant, spell: Spell) -> Refusal | None:
    if is_true_dragon(caster):
        return None
    if "V" in spell.components and is_silenced(state, caster):
        return Refusal(SILENCE, "kept-silent", actor=caster.name, spell=spell.name)
    if spell.casting_time in ("full-round", "round"):
        return Refusal(CAST, "spell-too-long", spell=spell.name)
    if "S" in spell.components:
        return Refusal(CAST, "spell-needs-gestures", spell=spell.name)
    return None


def cast_refusal(state: State, caster: Combatant, spell: Spell) -> Refusal | None:
    """For one who is grappling."""
    refused = _speech_and_gesture_refusal(state, caster, spell)
    supplied = is_true_dragon(caster) or caster.counter(COMPONENT_IN_HAND) > 0
    if refused is None and _needs_material(spell) and not supplied:
        return Refusal(CAST, "spell-needs-component", actor=caster.name, spell=spell.name)
    return refused


def loses_spell(table: Table, state: State, caster: Combatant, spell: Spell) -> bool:
    if not is_grappling(state, caster):
        return False
    if _needs_material(spell):
        caster.set_counter(COMPONENT_IN_HAND, 0)
    # Grabbed in the middle of a spell, it has the materials out but cannot finish the gestures.
    waived = caster.name == state.turn.actor and _BEGUN_GRAPPLING in state.turn.marks
    if not waived and _speech_and_gesture_refusal(state, caster, spell) is not None:
        table.note(CUT_SHORT, caster, spell=spell.name)
        return True
    bonus = concentration_bonus(table, state, caster)
    return not table.check(CAST_CHECK, caster, bonus, table.dc(_DC + spell.level))


def list_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    """For an action that the list of grapple actions does not have."""
    if state.settings[_LIST] == "open":
        return None
    # A declared action says for itself whether it is magical.
    tags = state.edition.actions[action.kind].tags
    magical = "magical" in action.options or ("special-ability" in tags and "mental" not in tags)
    in_entry = [r.name for r in actor.creature.reminders if r.when == "grapple"]
    if (magical and is_true_dragon(actor)) or action.name in in_entry:
        return None
    return Refusal(OTHER_ACTIONS, "list-is-closed", _LIST, actor=actor.name)


def dragon_falters(table: Table, state: State, actor: Combatant) -> bool:
    if not is_true_dragon(actor) or not is_grappling(state, actor):
        return False
    bonus = skill_bonus(state, actor, "concentration", table.listening)
    return not table.check(DRAGON_CHECK, actor, bonus, table.dc(_DC))


class Cast(cast.Cast):
    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        """A spell begun in a grapple is legal there, or the game master has allowed it."""
        if is_grappling(state, actor):
            state.turn.mark(_BEGUN_GRAPPLING)
        super().perform(table, state, actor, action)


class Declare(declare.Declare):
    """Options say that it is "spoken", or "magical": spell-like or supernatural."""

    accepts: tuple[str, ...] = (*COSTS, "provokes", "magical", "spoken")

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if "spoken" in action.options and is_silenced(state, actor):
            return Refusal(SILENCE, "cannot-speak", actor=actor.name)
        return super().refusal(state, actor, action)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        if "magical" not in action.options or not dragon_falters(table, state, actor):
            super().perform(table, state, actor, action)
