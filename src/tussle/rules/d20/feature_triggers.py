"""The moments at which features fire. Each that does gets a step of its own."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.features import ON_DEATH
from tussle.rules.d20.feature_rule import FEATURE_STEP, handlers_of, rule_for

STRUCK: Final = "struck"  # flags the step of a feature that answers a hit on its owner


def push_after_hit(
    state: State, attacker: Combatant, target: Combatant, hit: Step, depth: int
) -> None:
    """`depth` is where the stack stood before the edition pushed its own grabs."""
    for handler in handlers_of(target).all:
        if handler.rule.answers_hit(state, handler.feature, hit):
            struck = frozenset([STRUCK])
            state.push(
                Step(
                    FEATURE_STEP,
                    target.name,
                    attacker.name,
                    struck,
                    hit.attack,
                    feature=handler.feature,
                )
            )
    # Pushed in reverse, so that they happen in the order in which they are printed.
    for handler in reversed(handlers_of(attacker).all):
        if handler.rule.follows_hit(state, handler.feature, hit):
            follow_up = Step(
                FEATURE_STEP,
                attacker.name,
                target.name,
                hit.flags,
                hit.attack,
                penalty=hit.penalty,
                feature=handler.feature,
            )
            state.pending.insert(
                depth if handler.rule.comes_last else len(state.pending), follow_up
            )


def push_warding_off(state: State, attacker: Combatant, target: Combatant, attack: Attack) -> bool:
    """True where a feature of the target takes the place of the hit."""
    for handler in handlers_of(target).all:
        if handler.rule.wards_off(state, target, attacker, attack):
            feature = handler.feature
            state.push(
                Step(FEATURE_STEP, target.name, attacker.name, attack=attack, feature=feature)
            )
            return True
    return False


def push_after_move(state: State, mover: Combatant, move: Action, feet: int) -> None:
    """Before the walk itself is pushed, so that these come once it is over."""
    for owner in state.combatants:
        for handler in handlers_of(owner).all:
            if handler.rule.follows_move(state, owner, mover, move):
                state.push(
                    Step(
                        FEATURE_STEP,
                        owner.name,
                        mover.name,
                        action=move,
                        feet=feet,
                        feature=handler.feature,
                    )
                )


def push_at_turn_start(state: State, owner: Combatant) -> None:
    push_auras(state)
    for handler in handlers_of(owner).all:
        if handler.rule.begins_turn(state, handler.feature, owner):
            state.push(Step(FEATURE_STEP, owner.name, feature=handler.feature))


def push_end_of_charge(state: State, owner: Combatant, charge: Action) -> bool:
    """True where a feature takes the place of the charge's attack."""
    for handler in handlers_of(owner).all:
        if handler.rule.ends_charge(state, handler.feature, owner, charge):
            feature = handler.feature
            state.push(
                Step(FEATURE_STEP, owner.name, charge.target, action=charge, feature=feature)
            )
            return True
    return False


def push_auras(state: State) -> None:
    for owner in state.combatants:
        for handler in handlers_of(owner).auras:
            for other in reversed(state.combatants):
                if handler.rule.reaches(state, handler.feature, owner, other):
                    state.push(Step(FEATURE_STEP, owner.name, other.name, feature=handler.feature))


def push_presence(state: State, owner: Combatant) -> None:
    """As it attacks or charges."""
    for handler in handlers_of(owner).presences:
        for other in reversed(state.combatants):
            if handler.rule.reaches(state, handler.feature, owner, other):
                state.push(Step(FEATURE_STEP, owner.name, other.name, feature=handler.feature))


def push_death_throes(state: State, owner: Combatant) -> None:
    for feature in owner.creature.features:
        if feature.trigger == ON_DEATH:
            state.push(Step(FEATURE_STEP, owner.name, feature=feature))


@step(FEATURE_STEP)
def _resolve(table: Table, state: State, step: Step) -> None:
    feature = step.feature
    assert feature is not None
    code = rule_for(feature, state.edition.name)
    assert code is not None
    code.resolve(table, state, feature, step)
