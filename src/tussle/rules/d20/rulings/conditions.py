"""Rulings that put conditions and effects on, and take them off."""

from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import DEAD, DYING, STABLE, Combatant
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import BURST, RULED, Effect
from tussle.model.messages import nearest
from tussle.rules.d20.actions.delivering import deliver
from tussle.rules.d20.body.conditions import (
    CONDITION_MODIFIERS,
    PRONE,
    make_lasting,
    remove_condition,
)
from tussle.rules.d20.body.degrees import combined
from tussle.rules.d20.harm import effects, lasting
from tussle.rules.d20.harm.effects import EFFECT_STEP
from tussle.rules.d20.harm.health import set_health
from tussle.rules.d20.harm.lasting import EFFECT, SECRET
from tussle.rules.d20.rulings.ruling import Ruling
from tussle.rules.d20.space.areas import in_area
from tussle.rules.d20.space.grid import make_room

STATES: Final = ["flat-footed", STABLE, DEAD]
_LONGEST_REMARK: Final = 200


class ApplyEffect(Ruling):
    """On the creatures named, or on the area around `to`.

    `name` is whom it comes from, if anyone: that one rolls its dice, and has allies and foes.
    """

    kind: str = "effect"
    brings: type | None = Effect

    def subjects(self, state: State, action: Action) -> list[Combatant]:
        if action.to is not None and isinstance(action.value, Effect):
            return in_area(state, action.to, action.value.radius)
        return super().subjects(state, action)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        effect = action.value
        if action.to is not None and isinstance(effect, Effect) and effect.shape != BURST:
            return Refusal(EFFECT, "shape-needs-targets", shape=effect.shape)
        if action.name and action.name not in state.named:
            names = list(state.named)
            name, near = action.name[:100], nearest(action.name, names)
            return Refusal(EFFECT, "ruling-unknown-name", name=name, nearest=near, names=names)
        return super().impossible(state, actor, action)

    def apply(self, table: Table, state: State, subjects: list[Combatant], action: Action) -> None:
        assert isinstance(action.value, Effect)
        source, each = state.named.get(action.name), Step(EFFECT_STEP, action=action)
        deliver(table, state, source, subjects, action.value, each)


class RemoveEffect(Ruling):
    kind: str = "remove-effect"

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        if any(active.effect.name == action.name for active in subject.effects):
            lasting.remove_effect(table, state, subject, action.name)


class AddCondition(Ruling):
    """For `amount` rounds, or until it is removed."""

    kind: str = "condition"
    names: tuple[str, ...] = (*CONDITION_MODIFIERS, *STATES)
    counts_up: bool = True

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        name = action.name
        if name == "flat-footed":
            subject.flat_footed = True
        elif name == DEAD:
            set_health(table, state, subject, DEAD)
        elif name == STABLE:
            if subject.health == DYING:
                set_health(table, state, subject, STABLE)
        elif action.amount > 0 and name != PRONE:
            timed = Effect(name, conditions=(name,), rounds=action.amount, tags=frozenset([RULED]))
            effects.apply_effect(table, state, None, [subject], timed)
        else:
            worse = combined([subject.conditions, frozenset([name])])
            if name in subject.conditions or worse:
                make_lasting(subject, name)
            for condition in [name, *worse]:
                lasting.inflict(table, state, subject, condition)


class AddRemark(Ruling):
    """A condition in the game master's own words, `name`, which no rule reads.

    It stays for `amount` rounds, or until it is removed. A "secret" one is told to no side.
    """

    kind: str = "remark"
    accepts: tuple[str, ...] = (SECRET,)
    counts_up: bool = True

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not 0 < len(action.name.strip()) <= _LONGEST_REMARK:
            return Refusal(self.rule, "remark-needs-words", limit=_LONGEST_REMARK)
        return super().impossible(state, actor, action)

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        tags = frozenset([RULED]) | action.options.intersection(self.accepts)
        remark = Effect(action.name.strip(), rounds=action.amount or None, tags=tags)
        kept = [a for a in subject.effects if a.effect.name != remark.name or a.effect != _bare(a)]
        subject.effects = (*kept, lasting.starting_now(state, None, remark))


def _bare(active: ActiveEffect) -> Effect:
    """As it would be if it were only a remark."""
    effect = active.effect
    return Effect(effect.name, rounds=effect.rounds, tags=effect.tags | {RULED})


class RemoveCondition(Ruling):
    kind: str = "remove-condition"
    names: tuple[str, ...] = (*CONDITION_MODIFIERS, "flat-footed")

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        if action.name == "flat-footed":
            subject.flat_footed = False
        if any(active.effect.name == action.name for active in subject.effects):
            lasting.remove_effect(table, state, subject, action.name)
        remove_condition(table, subject, action.name)
        make_room(table, state, subject)
