"""Split and create spawn: a creature makes another of its kind in the middle of a fight."""

from typing import Final

from tussle.engine.combatant import DEAD, Combatant
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.encounter import Entry
from tussle.model.features import Feature
from tussle.model.limits import MAX_COMBATANTS
from tussle.rules.d20.body.checks import rolled
from tussle.rules.d20.feature_rule import FEATURES, FeatureRule, cited_for, register
from tussle.rules.d20.space.grid import nearest_room, square_of
from tussle.rules.d20.turns.initiative import place_in_order
from tussle.rules.d20.turns.newcomers import admit
from tussle.rules.d20.turns.setup import bring_in, new_combatant
from tussle.rules.d20.turns.summoning import free_name

SPLITS: Final = Note(FEATURES, "splits", seen=Seen())
SPAWNS: Final = Note(FEATURES, "spawns", seen=Seen())
SPAWN_WAIT: Final = Roll(FEATURES, "spawn-wait", secret=True)

_EDGED: Final = frozenset(["slashing", "piercing"])


def _twin(state: State, parent: Combatant) -> str:
    return free_name(state, parent.creature.name)


def split_in_two(table: Table, state: State, owner: Combatant, because: str) -> None:
    if len(state.combatants) >= MAX_COMBATANTS:
        return
    half = new_combatant(Entry(owner.creature, _twin(state, owner), owner.side))
    state.add(half)
    half.x, half.y = nearest_room(state, half, square_of(owner))
    half.initiative = owner.initiative
    half.hp = owner.hp = owner.hp // 2
    order = state.order
    after = order.index(owner.name) + 1 if owner.name in order else len(order)
    place_in_order(state, half, after)
    table.note(SPLITS, owner, half, rule=because)
    bring_in(table, state, half)


class Split(FeatureRule):
    """`amount` is the most hit points at which it no longer splits."""

    kind: str = "split"

    def foils_hit(self, table: Table, state: State, feature: Feature, hit: Step) -> bool:
        owner = state.get(hit.target)
        if hit.attack is None or _EDGED.isdisjoint(hit.attack.qualities):
            return False
        if "bludgeoning" in hit.attack.qualities or owner.hp <= feature.amount:
            return False
        split_in_two(table, state, owner, cited_for(feature, state.edition.name))
        return True


class CreateSpawn(FeatureRule):
    kind: str = "create spawn"
    comes_last: bool = True

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return state.get(hit.target).creature.type == "humanoid"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, victim = state.get(step.actor), state.get(step.target)
        if victim.health != DEAD or victim.counter(self.kind) or feature.dice is None:
            return
        victim.set_counter(self.kind, 1)
        if len(state.combatants) < MAX_COMBATANTS:
            table.note(SPAWNS, owner, victim, rule=cited_for(feature, state.edition.name))
            due = state.round + max(1, rolled(table, SPAWN_WAIT, owner, feature.dice))
            at = square_of(victim) if state.grid else None
            spawn = Entry(owner.creature, _twin(state, owner), owner.side, at, arrives=due)
            admit(table, state, [spawn])


register(Split())
register(CreateSpawn())
