"""What a turn holds, and what each action takes out of it."""

from typing import Final

from tussle.engine.combatant import HEALTHY, Combatant
from tussle.engine.edition import Cost, Refusal
from tussle.engine.register import rule
from tussle.engine.state import SURPRISE, State
from tussle.rules.d20.body.conditions import DAZED, first_of
from tussle.rules.d20.body.flat_footed import bars_quick_action
from tussle.rules.d20.feature_rule import is_granted

ACTIONS: Final = rule("core.actions")

FREE: Final = "free"
SWIFT: Final = "swift"
IMMEDIATE: Final = "immediate"
MINOR: Final = "minor"  # 4e's: a move or a standard action may be traded down for it
MOVE: Final = "move"
STANDARD: Final = "standard"
FULL_ROUND: Final = "full-round"
ATTACK_COST: Final = "attack"  # a standard action, or one attack of a full attack
COSTS: Final[list[Cost]] = [FREE, SWIFT, IMMEDIATE, MINOR, MOVE, STANDARD, FULL_ROUND]
QUICK_ACTION: Final = "quick action"  # marks a turn in which a swift or a minor one was taken
_ONE_ACTION: Final = frozenset(["nauseated", "powerless", "slowed", "staggered"])


def _has_single_action(state: State, actor: Combatant) -> bool:
    if state.phase == SURPRISE or actor.health != HEALTHY:
        return True
    if len(actor.conditions) and (DAZED in actor.conditions or first_of(actor, _ONE_ACTION)):
        return True
    return is_granted(actor, "one-action-a-turn")


def grant_actions(state: State, actor: Combatant) -> None:
    """For a turn in which it has spent neither of them."""
    turn = state.turn
    turn.standard = True
    turn.single = _has_single_action(state, actor)
    turn.move = not turn.single


def review_actions(state: State, actor: Combatant) -> None:
    """It may have been disabled, or cured, in the middle of its own turn."""
    turn = state.turn
    if _has_single_action(state, actor) == turn.single:
        return
    if turn.standard and (turn.move or turn.single):
        grant_actions(state, actor)
    elif not turn.single:
        turn.single = True
        turn.standard = turn.move = turn.full_attack = False


def can_pay(state: State, actor: Combatant, cost: Cost) -> bool:
    turn = state.turn
    if cost == ATTACK_COST:
        return turn.full_attack or (turn.move if turn.made else turn.standard)
    if cost == FREE:
        return True
    if cost == STANDARD:
        return turn.standard
    if cost == MOVE:
        return turn.move or turn.standard
    if cost == FULL_ROUND:
        return turn.move and turn.standard
    if cost == MINOR:
        return turn.move or turn.standard or not actor.swift_spent
    return not actor.swift_spent


def cost_refusal(state: State, actor: Combatant, cost: Cost) -> Refusal | None:
    if not can_pay(state, actor, cost):
        return Refusal(ACTIONS, "no-action-left", actor=actor.name, cost=cost)
    if cost == SWIFT or cost == IMMEDIATE:
        return bars_quick_action(state, actor, cost)
    return None


def pay(state: State, actor: Combatant, cost: Cost) -> None:
    """An attack is paid for by `spend_attack`, which also records what it was."""
    turn = state.turn
    if cost in (SWIFT, IMMEDIATE) or (cost == MINOR and not actor.swift_spent):
        actor.swift_spent = True
        if actor.name == turn.actor:
            turn.mark(QUICK_ACTION)
    elif cost == FULL_ROUND:
        turn.standard = turn.move = False
    elif cost in (MOVE, MINOR) and turn.move:
        turn.move = False
    elif cost in (MOVE, MINOR, STANDARD):
        turn.standard = False


def spend_attack(state: State, name: str) -> None:
    """The first is a standard action; a second makes it a full attack."""
    turn = state.turn
    if turn.made:
        turn.full_attack = True
        turn.move = False
    turn.standard = False
    turn.made = (*turn.made, name)
