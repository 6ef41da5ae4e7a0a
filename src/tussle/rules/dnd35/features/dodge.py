"""Dodge: +1 AC against one foe. Pathfinder has it in the printed AC."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import OWN_SIDE, Note
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.conditions import can_act, is_conscious
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import FeatAction
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.costs import FREE
from tussle.rules.dnd35 import NAME

DODGE: Final = "feature.dodge"
DODGES: Final = Note(DODGE, "dodges", seen=OWN_SIDE)


def _counter(foe: Combatant) -> str:
    return f"dodges {foe.name}"


def is_dodging(owner: Combatant, foe: Combatant) -> bool:
    return owner.counter(_counter(foe)) > 0


def _designate(table: Table, state: State, owner: Combatant, foe: Combatant) -> None:
    for other in state.combatants:
        owner.set_counter(_counter(other), int(other is foe))
    table.note(DODGES, owner, foe)


def _active_foes(state: State, owner: Combatant) -> list[Combatant]:
    return [foe for foe in targets_for(state, owner) if is_conscious(foe)]


class Dodge(FeatureRule):
    """One that watches no foe as its turn begins picks the nearest."""

    kind: str = "dodge"

    def actions(self) -> list[ActionRule]:
        return [Designate()]

    def adjust_ac(
        self, tally: Tally, state: State, owner: Combatant, attacker: Combatant, denied: bool
    ) -> None:
        if not denied and is_dodging(owner, attacker):
            tally.add(self.kind, 1, DODGE)

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        foes = _active_foes(state, owner)
        return bool(foes) and can_act(owner) and not any(is_dodging(owner, foe) for foe in foes)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        foes = sorted(_active_foes(state, owner), key=lambda foe: distance(state, owner, foe))
        if foes:
            _designate(table, state, owner, foes[0])


class Designate(FeatAction):
    kind: str = "dodge"
    feat: str = "dodge"
    rule: str = DODGE
    costs: Cost = FREE
    needs_target: bool = True
    tags: frozenset[Tag] = tagged("stance", "mental")

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if is_dodging(actor, state.get(action.target)):
            return Refusal(DODGE, "already-in-use", actor=actor.name, feature=self.feat)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        _designate(table, state, actor, state.get(action.target))


register(Dodge(), NAME)
