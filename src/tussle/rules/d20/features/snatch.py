"""Snatch: a huge creature grabs with a claw or its bite, and may fling a small victim away."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Choice, Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.d20.holds.ability_action import AbilityAction
from tussle.rules.d20.holds.grips import grips, hold_by
from tussle.rules.d20.space.grid import make_room, put
from tussle.rules.d20.turns.costs import FREE

SNATCH: Final = "feature.snatch"
HOW: Final = Choice(SNATCH, "grab", reaction=True)
DISTANCE: Final = Roll(SNATCH, "fling")
FLINGS: Final = Note(SNATCH, "flings", seen=Seen("feet"))
DROPS: Final = Note(SNATCH, "releases", seen=Seen())
SNATCHING_LIMBS: Final = ("bite", "claw", "talon")
_SIZES_SMALLER: Final = 3


def is_snatched(state: State, owner: Combatant, victim: Combatant) -> bool:
    hold = hold_by(state, owner, victim)
    small = victim.size <= owner.size - _SIZES_SMALLER
    return small and hold is not None and hold.kind == "grapple" and hold.limb in SNATCHING_LIMBS


class Fling(AbilityAction):
    kind: str = "fling"
    rule: str = SNATCH
    uses: str = "snatch"
    needs_hold: bool = True
    goal: str = FLINGS.type
    tags: frozenset[Tag] = tagged("hostile", "in-hold")

    def obstacle(
        self, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> Refusal | None:
        return None if is_snatched(state, actor, target) else self.too_large(target, feature)

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        feet, fall = 10 * table.roll(DISTANCE, actor, Dice(1, 6)), target.height
        target.height = 0  # it takes the greater of the two, not both
        grips(state).let_go(table, state, state.holds_of(target))
        table.note(FLINGS, actor, target, feet=feet)
        if state.grid:
            _send_flying(state, actor, target, feet)
            make_room(table, state, target)
        dice = Dice(min(20, max(feet, fall) // 10), 6)
        hurt_by(table, state, actor, target, (Damage(dice),), SNATCH)


class DropSnatched(Fling):
    kind: str = "drop-snatched"
    goal: str = DROPS.type
    tags: frozenset[Tag] = tagged("in-hold")

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return FREE

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        table.note(DROPS, actor, target)
        holds = [hold for hold in state.holds_of(target) if hold.holder == actor.name]
        grips(state).let_go(table, state, holds)


def _send_flying(state: State, owner: Combatant, victim: Combatant, feet: int) -> None:
    """Straight away from the owner, as far as the first wall."""
    across = 2 * (victim.x - owner.x) + victim.span - owner.span
    along = 2 * (victim.y - owner.y) + victim.span - owner.span
    dx, dy = (
        (1 if across > 0 else -1, 0) if abs(across) >= abs(along) else (0, 1 if along > 0 else -1)
    )
    for _ in range(feet // 5):
        if (victim.x + dx, victim.y + dy) in state.scene.walls:
            return
        put(state, victim, (victim.x + dx, victim.y + dy))


class Snatch(FeatureRule):
    kind: str = "snatch"

    def actions(self) -> list[ActionRule]:
        return [Fling(), DropSnatched()]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        limb, grab = hit.attack, state.get(hit.actor).creature.grab
        if hit.name != STRIKE_STEP or limb is None or limb.name not in SNATCHING_LIMBS:
            return False
        return grab is None or limb.name not in grab.limbs

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target, rules = state.get(step.actor), state.get(step.target), grips(state)
        assert step.attack is not None
        if target.size > owner.size - rules.grab_gap or not rules.can_seize(state, owner, target):
            return
        way = table.choose(HOW, owner, ["grapple", "no"], target)
        if way != "no" and rules.wins_grapple(table, state, owner, target, False):
            hold = Hold(owner.name, target.name, step.attack.name, since=state.turn_number)
            rules.seize(table, state, hold, SNATCH)


register(Snatch())
