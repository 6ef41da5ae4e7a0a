"""Trample: a straight run over smaller foes."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Choice, Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.model.scene import Square
from tussle.rules.d20.actions.move import hindrance_refusal
from tussle.rules.d20.actions.walking import MOVEMENT
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.opportunity import opportunity_attack, provoke
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.checks import halves_taken, saves
from tussle.rules.d20.body.conditions import PRONE, can_act, is_there
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import (
    FEATURE_STEP,
    FEATURES,
    FeatureRule,
    cited_for,
    feature_of_kind,
    register,
)
from tussle.rules.d20.feature_triggers import push_auras
from tussle.rules.d20.harm.damage import roll_part, wound
from tussle.rules.d20.harm.hazards import entering_hazards, hazards_under
from tussle.rules.d20.harm.health import settle_health
from tussle.rules.d20.harm.swarms_and_incorporeal import WHOLE, is_incorporeal
from tussle.rules.d20.space.geometry import gap, straight_line
from tussle.rules.d20.space.grid import make_room, put, square_of
from tussle.rules.d20.space.paths import BLOCKED, Field, bars_the_way
from tussle.rules.d20.turns.costs import FULL_ROUND

TRAMPLE: Final = "trample"
TRAMPLES: Final = Note(FEATURES, "tramples", seen=Seen())
DODGE: Final = Choice(FEATURES, "dodge-trample", reaction=True)
RUN_STEP: Final = StepName("trample")

_STRUCK_BACK: Final = "struck-back"  # flags the step of a victim that has given up its save
_BLUNT: Final = frozenset(["bludgeoning"])
_FOR_STANDING_FAST: Final = -4


def can_be_trampled(trampler: Combatant, foe: Combatant) -> bool:
    return foe.size < trampler.size and foe.height == trampler.height and not is_incorporeal(foe)


def _is_under(trampler: Combatant, square: Square, other: Combatant) -> bool:
    across = gap(square[0], trampler.span, other.x, other.span)
    return not across and not gap(square[1], trampler.span, other.y, other.span)


def trample_path(state: State, actor: Combatant, target: Combatant) -> list[Square]:
    """Straight over the target, to the first room beyond it; empty where there is none."""
    field, feet = Field(state, actor, True), 2 * speed_of(state, actor)
    across = 2 * (target.x - actor.x) + target.span - actor.span
    along = 2 * (target.y - actor.y) + target.span - actor.span
    longest, squares = max(1, abs(across), abs(along)), feet // 5
    end = (actor.x + across * squares // longest, actor.y + along * squares // longest)
    path: list[Square] = []
    passed = False
    for square in straight_line(square_of(actor), end):
        path.append(square)
        under = [c for c in state.combatants if c is not actor and _is_under(actor, square, c)]
        cost = field.cost(path)
        blocked = any(bars_the_way(state, actor, c) and c.size >= actor.size for c in under)
        if blocked or cost == BLOCKED or cost > feet:
            break
        if target in under:
            passed = True
        elif passed and field.can_stop(square):
            return path
    return []


def trampled_on(state: State, actor: Combatant, path: list[Square]) -> list[Combatant]:
    return [
        foe
        for foe in state.combatants
        if foe.side != actor.side and is_there(foe) and can_be_trampled(actor, foe)
        if any(_is_under(actor, square, foe) for square in path)
    ]


class TrampleAction(ActionRule):
    """Over `target`. Without a map, `targets` names the others in the way."""

    kind: str = TRAMPLE
    rule: str = FEATURES
    costs: Cost = FULL_ROUND
    needs_target: bool = True
    trigger: str = "moves"
    goal: str = TRAMPLES.type
    tags: frozenset[Tag] = tagged("hostile", "moves")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        foes = targets_for(state, actor) if feature_of_kind(actor, TRAMPLE) else []
        return [Action(self.kind, foe.name) for foe in foes]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if feature_of_kind(actor, TRAMPLE) is None:
            return Refusal(self.rule, "cannot-trample", actor=actor.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target, feet = state.get(action.target), 2 * speed_of(state, actor)
        if not can_be_trampled(actor, target):
            return Refusal(self.rule, "too-big-to-trample", actor=actor.name, target=target.name)
        if state.turn.stepped:
            return Refusal(MOVEMENT, "already-stepped", actor=actor.name)
        if not feet or (state.grid and not trample_path(state, actor, target)):
            return Refusal(self.rule, "no-trample-line", target=target.name, feet=feet)
        return hindrance_refusal(actor, frozenset([PRONE]))

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.turn.moved = True
        path = trample_path(state, actor, state.get(action.target)) if state.grid else []
        if path:
            state.push(Step(RUN_STEP, actor.name, path=tuple(path)))
            return
        for name in reversed(dict.fromkeys([action.target, *action.targets])):
            _push_victim(state, actor, state.get(name))


def _push_victim(state: State, actor: Combatant, victim: Combatant) -> None:
    feature = feature_of_kind(actor, TRAMPLE)
    if feature is not None:
        state.push(Step(FEATURE_STEP, actor.name, victim.name, feature=feature))


@step(RUN_STEP)
def _run(table: Table, state: State, step: Step) -> None:
    """Go on until it comes to a victim, passes a foe that is none, or enters a hazard."""
    actor = state.get(step.actor)
    goes_on = can_act(actor) and PRONE not in actor.conditions and not state.holds_of(actor)
    path = list(step.path) if goes_on else []
    victims = trampled_on(state, actor, path)
    for index, square in enumerate(path):
        fresh = [c for c in state.combatants if c.side != actor.side]
        fresh = [c for c in fresh if c.name not in step.provoked]
        under = [c for c in fresh if c in victims and _is_under(actor, square, c)]
        beside = [c for c in fresh if c not in victims and opportunity_attack(state, c, actor)]
        if under or beside:
            met = (*step.provoked, *[c.name for c in [*under, *beside]])
            state.push(Step(RUN_STEP, actor.name, path=step.path[index:], provoked=met))
            for victim in reversed(under):
                _push_victim(state, actor, victim)
            provoke(state, actor, beside, flags=frozenset(["moving"]))
            return
        were_on = hazards_under(state, [actor])
        put(state, actor, square)
        scorched = entering_hazards(state, [actor], were_on) if were_on else []
        if scorched:
            rest = step.path[index + 1 :]
            state.push(Step(RUN_STEP, actor.name, path=rest, provoked=step.provoked))
            state.pending += scorched
            return
    make_room(table, state, actor)
    push_auras(state)


class Trample(FeatureRule):
    kind: str = TRAMPLE

    def actions(self) -> list[ActionRule]:
        return [TrampleAction()]

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, victim, effect = state.get(step.actor), state.get(step.target), feature.effect
        if effect is None or not can_act(owner) or not is_there(victim):
            return
        may_save = _STRUCK_BACK not in step.flags
        attack = opportunity_attack(state, victim, owner) if may_save else None
        if attack is not None and not table.agrees(DODGE, victim, owner):
            victim.opportunities_taken += 1
            flags = frozenset([_STRUCK_BACK])
            state.push(Step(FEATURE_STEP, owner.name, victim.name, flags, feature=feature))
            blow = replace(attack, bonus=attack.bonus + _FOR_STANDING_FAST)
            state.push(Step(STRIKE_STEP, victim.name, owner.name, frozenset(["opportunity"]), blow))
            return
        cited, save = cited_for(feature, state.edition.name), effect.save
        table.note(TRAMPLES, owner, victim, rule=cited)
        amounts = [roll_part(table, owner, victim, part) for part in effect.damage]
        halves = WHOLE
        if may_save and save is not None:
            halves = halves_taken(
                victim, save.kind, saves(table, state, victim, save.kind, save.dc)
            )
        for part, amount in zip(effect.damage, amounts, strict=True):
            wound(table, state, owner, victim, amount, part.energy, _BLUNT, False, cited, halves)
        settle_health(table, state, victim)


register(Trample())
