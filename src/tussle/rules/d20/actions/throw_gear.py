"""core.holding-gear: throwing a net, a tanglefoot bag, or a magic rope or bands."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.dice import Dice
from tussle.model.sizes import size_modifier
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL, RANGED
from tussle.rules.d20.attack.attack_roll import touches
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.holding_gear import (
    BONDS_OF,
    GOO,
    HOLDING_GEAR,
    IRON_BANDS,
    MAGIC_ROPE,
    NET,
    TANGLEFOOT,
    THROWN,
    UNFOLDED,
    fits_net,
    has_only_unfolded_nets,
    items_left,
    knows_nets,
    use_up,
)
from tussle.rules.d20.harm.binding import why_not_bound
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.space.grid import distance, make_room
from tussle.rules.d20.space.sight import COVER, walled_off
from tussle.rules.d20.turns.legality import may_finish

THROW_ROLL: Final = Roll(HOLDING_GEAR, "throw-gear", naturals=True)
GOO_ROLL: Final = Roll(HOLDING_GEAR, "goo-lasts")
THROWS: Final = Note(HOLDING_GEAR, "throws-gear", seen=Seen("item"))
ENSNARES: Final = Note(HOLDING_GEAR, "ensnares", seen=Seen("item"))

THROW_STEP: Final = StepName("throw-gear")

_INCREMENT: Final = 10
_FARTHEST: Final = {NET: 10, MAGIC_ROPE: 20, TANGLEFOOT: 50, IRON_BANDS: 50}
_LARGE: Final = 1


def item_to_throw(actor: Combatant, action: Action) -> str:
    return next((name for name in items_left(actor, THROWN) if action.name in ("", name)), "")


class ThrowGear(ActionRule):
    """The item `name` of its gear, at `target`."""

    kind: str = "throw-gear"
    rule: str = HOLDING_GEAR
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = ENSNARES.type
    tags: frozenset[Tag] = tagged("hostile", "needs-hands")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, name)
            for name in items_left(actor, THROWN)
            for foe in targets_for(state, actor)
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not item_to_throw(actor, action):
            return Refusal(HOLDING_GEAR, "no-such-gear", actor=actor.name, items=THROWN)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        item, target = item_to_throw(actor, action), state.get(action.target)
        if distance(state, actor, target) > _FARTHEST[item]:
            return Refusal(HOLDING_GEAR, "out-of-range", target=target.name, weapon=item)
        if walled_off(state, actor, target):
            return Refusal(COVER, "total-cover", target=target.name)
        too_large = item in (TANGLEFOOT, IRON_BANDS) and target.size > _LARGE
        if too_large or (item == NET and not fits_net(actor, target)):
            return Refusal(HOLDING_GEAR, "gear-wrong-size", item=item, target=target.name)
        if item == TANGLEFOOT and state.scene.terrain.endswith("water"):
            return Refusal(HOLDING_GEAR, "goo-under-water")
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        item = item_to_throw(actor, action)
        state.push(Step(THROW_STEP, actor.name, action.target, action=replace(action, name=item)))
        if item != MAGIC_ROPE:
            provoke(state, actor, threateners(state, actor, action.threats), RANGED)


def _hits(table: Table, state: State, actor: Combatant, target: Combatant, item: str) -> bool:
    creature = actor.creature
    bonus = creature.bab + creature.modifier("dex") + size_modifier(creature.size)
    if item == NET:
        bonus -= (0 if knows_nets(actor) else 4) + (4 if has_only_unfolded_nets(actor) else 0)
    touch = Attack(item, bonus, touch=True, range=_INCREMENT, thrown=True)
    return touches(table, state, actor, target, touch, Step(BARE_ROLL, attack=touch), THROW_ROLL)


@step(THROW_STEP)
def _throw(table: Table, state: State, step: Step) -> None:
    actor, target, action = state.get(step.actor), state.get(step.target), step.action
    assert action is not None
    if not may_finish(table, state, actor, action) or not is_there(target):
        return
    item = action.name
    table.note(THROWS, actor, target, item=item)
    hit = item == MAGIC_ROPE or _hits(table, state, actor, target, item)
    if item == NET:  # one that misses is drawn back by its rope
        was_unfolded = has_only_unfolded_nets(actor)
        actor.set_counter(UNFOLDED, actor.counter(UNFOLDED) - was_unfolded + (not hit))
    if hit or item != NET:
        use_up(actor, item)
    if hit:
        effect = BONDS_OF[item]
        if item == TANGLEFOOT and not why_not_bound(state, target, effect):
            _splatter(table, state, actor, target)
        elif apply_effect(table, state, actor, [target], replace(effect, save=None)):
            table.note(ENSNARES, actor, target, item=item)
    end_invisibility(table, state, actor)


def _splatter(table: Table, state: State, actor: Combatant, target: Combatant) -> None:
    """The goo entangles it whatever the save. A flier that fails comes down."""
    rounds = table.roll(GOO_ROLL, actor, Dice(2, 4))
    apply_effect(table, state, actor, [target], replace(GOO, rounds=rounds))
    table.note(ENSNARES, actor, target, item=TANGLEFOOT)
    if apply_effect(table, state, actor, [target], replace(BONDS_OF[TANGLEFOOT], rounds=rounds)):
        target.height = 0
        make_room(table, state, target)
