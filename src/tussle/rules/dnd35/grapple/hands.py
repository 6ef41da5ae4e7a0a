"""Getting at things in a grapple: a light weapon, a spell component, a magic item."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import LIGHT
from tussle.model.effects import Effect
from tussle.rules.d20.actions import draw
from tussle.rules.d20.body.bonds import is_impersonal
from tussle.rules.d20.body.weapons import DRAWS, find_attack, take_in_hand
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.turns.costs import COSTS, FULL_ROUND, MOVE
from tussle.rules.d20.turns.legality import may_finish
from tussle.rules.dnd35.grapple.by_effect import escapes_effect
from tussle.rules.dnd35.grapple.check import bonus_against, check_bonus, wins
from tussle.rules.dnd35.grapple.holds import engages, is_grappling

DRAW: Final = rule("grapple.draw")
COMPONENT: Final = rule("grapple.component")
ITEM: Final = rule("grapple.item")

DRAW_CHECK: Final = Roll(DRAW, "grapple-draw")
FETCHES: Final = Note(COMPONENT, "fetches-component", seen=Seen())
ACTIVATES: Final = Note(ITEM, "activates-item", seen=Seen("item"))

COMPONENT_IN_HAND: Final = "component in hand"  # a counter

DRAW_STEP: Final = StepName("grapple-draw")


class Draw(draw.Draw):
    """In a grapple the check is against `target`, or else the weakest opponent."""

    goal: str = DRAWS.type

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return MOVE if is_grappling(state, actor) else super().cost(state, actor, action)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon = find_attack(actor.creature, action.name)
        if is_grappling(state, actor) and weapon is not None and weapon.grip != LIGHT:
            return Refusal(DRAW, "too-big-for-grapple", weapon=action.name)
        return super().refusal(state, actor, action)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        if is_grappling(state, actor):
            state.push(Step(DRAW_STEP, actor.name, action=action))
        else:
            super().perform(table, state, actor, action)


@step(DRAW_STEP)
def _draw(table: Table, state: State, step: Step) -> None:
    actor, action = state.get(step.actor), step.action
    assert action is not None
    if action.name in actor.wielding or not may_finish(table, state, actor, action):
        return
    holds = [hold for hold in state.holds if engages(hold, actor.name)]
    rivals = [state.get(hold.other(actor.name)) for hold in holds if not is_impersonal(hold)]
    rivals.sort(
        key=lambda r: (r.name != action.target, bonus_against(state, r, actor, False).total)
    )
    if rivals:
        won = wins(table, state, DRAW_CHECK, actor, rivals[0])
    else:
        own = check_bonus(state, actor, table.listening)
        won = not holds or escapes_effect(table, actor, own, holds[0])
    if won:
        take_in_hand(table, state, actor, action.name)


def _has_lost_pouch(state: State, actor: Combatant) -> bool:
    return any(item.owner == actor.name and "component" in item.name for item in state.items)


class FetchComponent(ActionRule):
    kind: str = "fetch-component"
    rule: str = COMPONENT
    costs: Cost = FULL_ROUND
    goal: str = FETCHES.type
    tags: frozenset[Tag] = tagged("handles-item", "needs-a-hand")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        casts = actor.creature.spells or actor.creature.caster_level
        return [Action(self.kind)] if casts and is_grappling(state, actor) else []

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if _has_lost_pouch(state, actor):
            return Refusal(COMPONENT, "pouch-is-gone", actor=actor.name)
        if actor.counter(COMPONENT_IN_HAND):
            return Refusal(COMPONENT, "component-in-hand", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        actor.set_counter(COMPONENT_IN_HAND, 1)
        table.note(FETCHES, actor)


class ActivateItem(ActionRule):
    """`name` is the item and one option its cost. An effect in `value` goes on `target`."""

    kind: str = "activate-item"
    rule: str = ITEM
    accepts: tuple[str, ...] = (*COSTS, "spell-completion")
    goal: str = ACTIVATES.type
    tags: frozenset[Tag] = tagged("handles-item")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        uses_items = actor.creature.gear or actor.creature.type == "humanoid"
        return [Action(self.kind)] if uses_items and is_grappling(state, actor) else []

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return next((cost for cost in COSTS if cost in action.options), self.costs)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if "spell-completion" in action.options and is_grappling(state, actor):
            return Refusal(ITEM, "no-scrolls")
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        table.note(ACTIVATES, actor, state.named.get(action.target), item=action.name)
        if isinstance(action.value, Effect):
            apply_effect(table, state, actor, [state.named.get(action.target, actor)], action.value)
