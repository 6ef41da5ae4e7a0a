"""Whether an action is allowed, and the step that takes one."""

from typing import Final

from tussle.engine.combatant import DISABLED, Combatant
from tussle.engine.driver import ACT, step
from tussle.engine.edition import ALLOWED, ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.awareness.noticing import AWARENESS, is_taking_stock, reveal
from tussle.rules.d20.body.conditions import (
    CONDITIONS,
    NO_ACTIONS,
    NO_ATTACKS,
    can_act,
    first_of,
    is_there,
)
from tussle.rules.d20.body.equipment import gear_lacking
from tussle.rules.d20.body.restraints import restraint_refusal
from tussle.rules.d20.body.restricting import feature_refusal
from tussle.rules.d20.body.stances import DEFENCE
from tussle.rules.d20.feature_rule import handlers_of
from tussle.rules.d20.feature_triggers import push_presence
from tussle.rules.d20.harm.health import bleed
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.turns.compulsions import compulsion_refusal
from tussle.rules.d20.turns.costs import (
    ACTIONS,
    ATTACK_COST,
    FREE,
    FULL_ROUND,
    IMMEDIATE,
    MINOR,
    MOVE,
    STANDARD,
    cost_refusal,
    pay,
)
from tussle.rules.d20.turns.delaying import SURPRISE_ROUND
from tussle.rules.d20.turns.newcomers import NEWCOMER
from tussle.rules.d20.turns.triggers import set_off_readied

WAIVED: Final = Note("core.override", "allowed")
CALLED_OFF: Final = Note(ACTIONS, "called-off", seen=Seen())
END_TURN: Final = Action("end-turn")

EXERTION_STEP: Final = StepName("exertion")


def impossibility(state: State, actor: Combatant, action: Action) -> Refusal | None:
    """Why not even the game master can allow it."""
    rule = state.edition.actions[action.kind]
    if not rule.ruling:
        if state.over:
            return Refusal(ACTIONS, "fight-over")
        own_turn = actor.name == state.turn.actor
        if not own_turn and not rule.any_time and rule.cost(state, actor, action) != IMMEDIATE:
            return Refusal(ACTIONS, "not-its-turn", actor=actor.name, current=state.turn.actor)
        if not can_act(actor) and action.kind != END_TURN.kind:
            reason = first_of(actor, NO_ACTIONS) or (actor.health if actor.present else "absent")
            return Refusal(CONDITIONS, "barred-by", actor=actor.name, condition=reason)
    if rule.needs_target:
        target = state.named.get(action.target)
        if target is None or (not rule.ruling and (target is actor or not is_there(target))):
            return Refusal(rule.rule, "needs-target", action=action.kind)
    return rule.impossible(state, actor, action)


def refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    """The rule that forbids the action, if one does. Its kind and names must exist."""
    refused = _first_refusal(state, actor, action)
    if refused is not None:
        refused.rule = state.edition.cite(refused.rule)
    return refused


def _first_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    rule = state.edition.actions[action.kind]
    refused = impossibility(state, actor, action)
    if refused is not None or rule.ruling or ALLOWED in action.options:
        return refused
    cost = rule.cost(state, actor, action)
    return (
        _situation_refusal(state, actor, action, rule, cost)
        or (restraint_refusal(actor, action, rule) if actor.conditions else None)
        or edition(state).forbids(state, actor, action)
        or feature_refusal(state, actor, action)
        or cost_refusal(state, actor, cost)
        or rule.refusal(state, actor, action)
    )


def is_legal(state: State, actor: Combatant, action: Action) -> bool:
    return refusal(state, actor, action) is None


def may_finish(table: Table, state: State, actor: Combatant, action: Action) -> bool:
    """Whether an action that is paid for is still allowed, after whatever interrupted it.

    Says so where it is not. Only the actor's own state is asked about: the action's step knows
    what it needs of its target.
    """
    if not can_act(actor):
        return False
    if ALLOWED in action.options:
        return True
    rule, condition = state.edition.actions[action.kind], first_of(actor, NO_ATTACKS)
    barred = condition != "" and not _is_harmless(rule, rule.cost(state, actor, action), condition)
    barred = barred or feature_refusal(state, actor, action) is not None
    if barred or (state.holds and edition(state).forbids(state, actor, action) is not None):
        table.note(CALLED_OFF, actor)
        return False
    return True


def first_legal(state: State, actor: Combatant, actions: list[Action]) -> Action | None:
    for action in actions:
        if action.kind in state.edition.actions and is_legal(state, actor, action):
            return action
    return None


def _situation_refusal(
    state: State, actor: Combatant, action: Action, rule: ActionRule, cost: Cost
) -> Refusal | None:
    condition = first_of(actor, NO_ATTACKS)
    if condition and not _is_harmless(rule, cost, condition):
        return Refusal(CONDITIONS, "barred-by", actor=actor.name, condition=condition)
    compelled = compulsion_refusal(state, actor, action, rule) if actor.conditions else None
    if compelled is not None:
        return compelled
    if cost == IMMEDIATE and (actor.surprised or is_taking_stock(actor)):
        because = SURPRISE_ROUND if actor.surprised else NEWCOMER
        return Refusal(because, "barred-by", actor=actor.name, condition="surprised")
    if "spell" in rule.tags:
        for handler in handlers_of(actor).all:
            if handler.rule.bars_spells(actor):
                return Refusal(CONDITIONS, "barred-by", actor=actor.name, condition="raging")
    lacking = gear_lacking(actor, action) if actor.counters else ""
    if lacking:
        return Refusal("core.sunder", "gear-destroyed", actor=actor.name, item=lacking)
    defends = cost == ATTACK_COST and "defensively" in action.options
    if defends and state.turn.made and DEFENCE not in actor.marks:
        return Refusal(DEFENCE, "defensively-too-late")
    target = state.named.get(action.target)
    if target is not None and actor.name in target.unnoticed_by:
        return Refusal(AWARENESS, "not-noticed", actor=actor.name, target=target.name)
    return None


def _is_harmless(rule: ActionRule, cost: Cost, condition: str) -> bool:
    """The nauseated have only a move action; the panicked may also flee outright."""
    if "hostile" in rule.tags or "spell" in rule.tags:
        return False
    return (condition == "panicked" and "moves" in rule.tags) or cost in (FREE, MINOR, MOVE)


def candidates(state: State, actor: Combatant) -> list[Action]:
    """Every action worth showing, legal or not; the game master's rulings aside."""
    own_turn = actor.name == state.turn.actor
    return [
        action
        for rule in state.edition.actions.values()
        if not rule.ruling
        for action in rule.candidates(state, actor)
        if own_turn or rule.any_time or rule.cost(state, actor, action) == IMMEDIATE
    ]


def legal_actions(state: State, actor: Combatant) -> list[Action]:
    return [action for action in candidates(state, actor) if is_legal(state, actor, action)]


@step(ACT)
def _act(table: Table, state: State, step: Step) -> None:
    assert step.action is not None
    actor = state.get(step.actor)
    # Where someone watches, a ruling may have come while the action waited on a question.
    if table.listening and impossibility(state, actor, step.action) is not None:
        table.note(CALLED_OFF, actor)
    else:
        take_action(table, state, actor, step.action)


def take_action(table: Table, state: State, actor: Combatant, action: Action) -> None:
    rule = state.edition.actions[action.kind]
    if rule.ruling:
        rule.perform(table, state, actor, action)
        return
    cost = rule.cost(state, actor, action)
    if action.options and ALLOWED in action.options:
        table.note(WAIVED, actor, state.named.get(action.target), action=action.kind)
    if actor.health == DISABLED and _is_strenuous(state, cost):
        state.push(Step(EXERTION_STEP, actor.name))
    if cost != ATTACK_COST and cost != FREE:
        pay(state, actor, cost)
    if rule.trigger and actor.unnoticed_by:
        reveal(table, state, actor, "" if rule.trigger == "moves" else action.target)
    rule.perform(table, state, actor, action)
    if actor.creature.features and "hostile" in rule.tags:
        push_presence(state, actor)
    if rule.trigger:
        set_off_readied(state, actor, rule.trigger)


def _is_strenuous(state: State, cost: Cost) -> bool:
    """The swings of a full attack or a pounce are one action between them."""
    if cost == ATTACK_COST:
        return not state.turn.made and not state.turn.full_attack
    return cost in (STANDARD, FULL_ROUND)


@step(EXERTION_STEP)
def _exertion(table: Table, state: State, step: Step) -> None:
    """core.dying: a disabled creature's standard action costs it a hit point."""
    actor = state.get(step.actor)
    if actor.health == DISABLED:
        bleed(table, state, actor)
