"""Adhesive: its blow grapples with no check, and what strikes it may stick."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import LooseItem, State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.rules.d20.body.checks import ability_bonus, saves
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.holdable import moves_freely
from tussle.rules.d20.body.restricting import Restricting
from tussle.rules.d20.body.special_holds import feature_of_kind
from tussle.rules.d20.body.weapons import is_held, lose, take_in_hand
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.feature_triggers import STRUCK
from tussle.rules.d20.features.triggered import EXPOSED
from tussle.rules.d20.holds.grips import grips
from tussle.rules.d20.space.grid import GRID, distance, natural_reach

ADHESIVE: Final = "feature.adhesive"
PRY: Final = Roll(ADHESIVE, "pry-weapon")
STICKS: Final = Note(ADHESIVE, "weapon-sticks", seen=Seen("weapon"))
PRIES: Final = Note(ADHESIVE, "pries-weapon", seen=Seen("weapon"))


def _stuck_items(state: State, actor: Combatant, name: str) -> list[LooseItem]:
    return [
        item
        for item in state.items
        if item.owner == actor.name and item.holder and name in ("", item.name)
        if feature_of_kind(state.get(item.holder), "adhesive") is not None
    ]


class PryOff(ActionRule):
    """Its own weapon `name`, by a Strength check."""

    kind: str = "pry-off"
    rule: str = ADHESIVE
    goal: str = PRIES.type
    tags: frozenset[Tag] = tagged("handles-item")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind, name=item.name) for item in _stuck_items(state, actor, "")]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not _stuck_items(state, actor, action.name):
            return Refusal(ADHESIVE, "nothing-stuck", actor=actor.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        item = _stuck_items(state, actor, action.name)[0]
        feet = distance(state, actor, state.get(item.holder))
        if feet > max(5, natural_reach(actor)):
            return Refusal(GRID, "out-of-reach", target=item.holder, weapon=item.name, feet=feet)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        item = _stuck_items(state, actor, action.name)[0]
        glue = feature_of_kind(state.get(item.holder), "adhesive")
        assert glue is not None
        bonus = ability_bonus(state, actor, "str", table.listening)
        if table.check(PRY, actor, bonus, table.dc(glue.amount)):
            state.items = tuple([each for each in state.items if each is not item])
            take_in_hand(table, state, actor, item.name)
            table.note(PRIES, actor, state.get(item.holder), weapon=item.name)


class Adhesive(Restricting):
    """`amount` is the DC of the save and of the Strength check."""

    kind: str = "adhesive"

    def actions(self) -> list[ActionRule]:
        return [PryOff()]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return hit.attack is not None and hit.attack.name in feature.limbs

    def answers_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        attack = hit.attack
        return attack is not None and not attack.range and not attack.automatic

    def forbids(
        self, state: State, feature: Feature, owner: Combatant, actor: Combatant, action: Action
    ) -> Refusal | None:
        if actor is owner or state.hold_between(owner, actor) is None or moves_freely(actor):
            return None
        pinned = any(hold.pinner == owner.name for hold in state.holds_of(actor))
        leaves = action.kind in ("release", "reverse") or (action.kind == "escape" and not pinned)
        if leaves and action.target in ("", owner.name) and not action.name:
            return Refusal(ADHESIVE, "stuck-fast", actor=actor.name, target=owner.name)
        return None

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, other, attack = state.get(step.actor), state.get(step.target), step.attack
        assert attack is not None
        if STRUCK not in step.flags:
            _glue(table, state, owner, other)
        elif is_conscious(owner) and is_held(attack):
            in_hand = attack.name in other.wielding
            if in_hand and _sticks(table, state, owner, other, feature):
                lose(state, other, attack.name, owner)
                table.note(STICKS, other, owner, weapon=attack.name)
        elif grips(state).can_seize(state, owner, other) and _sticks(
            table, state, owner, other, feature
        ):
            _glue(table, state, owner, other)


def _sticks(
    table: Table, state: State, owner: Combatant, other: Combatant, feature: Feature
) -> bool:
    table.note(EXPOSED, owner, other, feature=feature.name, rule=ADHESIVE)
    return not saves(table, state, other, "ref", feature.amount)


def _glue(table: Table, state: State, owner: Combatant, other: Combatant) -> None:
    if grips(state).can_seize(state, owner, other):
        hold = Hold(owner.name, other.name, since=state.turn_number)
        grips(state).seize(table, state, hold, ADHESIVE)


register(Adhesive())
