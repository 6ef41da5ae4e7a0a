"""Changing shape. In another form, a creature's `forms` hold only its natural self."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.features import Feature
from tussle.rules.d20.body.forms import (
    ALTERNATE_FORM,
    CHANGE_SHAPE,
    OWN_FORMS,
    SHAPE_KINDS,
    in_body,
)
from tussle.rules.d20.body.weapons import first_weapons, lost_item
from tussle.rules.d20.feature_rule import FEATURES, FeatureRule, cited_for, register
from tussle.rules.d20.features.feat_actions import spend, used_up
from tussle.rules.d20.harm.lasting import update_figures
from tussle.rules.d20.turns.costs import COSTS

CHANGES: Final = Note(FEATURES, "changes-shape", seen=Seen("form"))

NATURAL_FORM: Final = "usual form"  # in an action, in place of a form's name
_WORN: Final = "form"  # a counter: the place of the one that it is in, from 1


def _natural_self(who: Combatant) -> Creature:
    creature = who.creature
    return creature.forms[0] if creature.forms and who.counter(_WORN) else creature


def _ability(who: Combatant) -> Feature | None:
    return next((f for f in _natural_self(who).features if f.kind in SHAPE_KINDS), None)


def other_forms(who: Combatant) -> list[str]:
    """The names of those that it is not in."""
    names = [NATURAL_FORM, *[form.name.lower() for form in _natural_self(who).forms]]
    worn = who.counter(_WORN)
    return [name for place, name in enumerate(names) if place != worn]


def figures_in(who: Combatant, name: str) -> Creature:
    own, ability = _natural_self(who), _ability(who)
    form = next((each for each in own.forms if each.name.lower() == name.lower()), None)
    if form is None or ability is None:
        return own
    if ability.kind != OWN_FORMS:
        form = in_body(own, form, ability.kind == ALTERNATE_FORM)
    else:
        form = replace(form, name=f"{own.name} ({form.name.lower()})")
    kept = [each for each in form.features if each.kind not in SHAPE_KINDS]
    return replace(form, forms=(own,), features=(*kept, ability))


class ChangeShape(ActionRule):
    """Into the form `name`."""

    kind: str = "change-shape"
    rule: str = FEATURES
    tags: frozenset[Tag] = tagged("special-ability", "mental")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if not actor.creature.forms or _ability(actor) is None:
            return []
        return [Action(self.kind, name=name) for name in other_forms(actor)]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        ability = _ability(actor)
        return next((cost for cost in COSTS if ability and cost == ability.cost), self.costs)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not actor.creature.forms or _ability(actor) is None:
            return Refusal(self.rule, "no-such-feature", actor=actor.name, feature=CHANGE_SHAPE)
        names = other_forms(actor)
        if action.name.lower() not in names:
            return Refusal(self.rule, "no-such-form", actor=actor.name, names=names)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        ability = _ability(actor)
        assert ability is not None
        if action.name.lower() == NATURAL_FORM:
            return None
        return used_up(actor, ability.name, ability.uses, self.rule)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        name, ability = action.name.lower(), _ability(actor)
        assert ability is not None
        names = [NATURAL_FORM, *[form.name.lower() for form in _natural_self(actor).forms]]
        form = figures_in(actor, name)
        table.note(CHANGES, actor, form=name, rule=cited_for(ability, state.edition.name))
        if name != NATURAL_FORM:
            spend(table, actor, ability.name, ability.uses)
        actor.hp += form.hp - actor.creature.hp
        actor.creature = form
        actor.set_counter(_WORN, names.index(name))
        held = [each for each in first_weapons(form) if lost_item(state, actor, each) is None]
        actor.wielding = tuple(held)
        update_figures(table, state, actor)


class ShapeChanging(FeatureRule):
    kind: str = CHANGE_SHAPE

    def actions(self) -> list[ActionRule]:
        return [ChangeShape()]


register(ShapeChanging())
