"""core.compulsions: the frightened flee, and the confused roll for what they do."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.dice import Dice
from tussle.model.scene import Square
from tussle.rules.d20.body.conditions import CONFUSED, can_act, is_conscious, is_there
from tussle.rules.d20.body.modifiers import current_modifier
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.spellbook import is_harmful, spell_of
from tussle.rules.d20.harm.control import CONTROL_RULE, is_charmed_by
from tussle.rules.d20.harm.damage import DAMAGE_ROLL, hurt
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import distance, distance_from
from tussle.rules.d20.space.paths import BLOCKED, Field
from tussle.rules.d20.space.sight import walled_off

COMPULSIONS: Final = rule("core.compulsions")
CONFUSION_ROLL: Final = Roll(COMPULSIONS, "confusion")
CONFUSION: Final = Note(COMPULSIONS, "confusion", seen=Seen("does"))
CONFUSION_STEP: Final = StepName("confusion")

_FLEEING: Final = frozenset(["frightened", "panicked", "repelled"])
# Marks, for the turn of one that is confused. The last two are followed by a name.
_BABBLES: Final = "babbles"
_TURNS_ON: Final = "turns on "
_RUNS_FROM: Final = "runs from "
_AROUND: Final = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def _marked(state: State, who: Combatant, mark: str) -> Combatant | None:
    if CONFUSED not in who.conditions:
        return None
    return next((c for c in state.combatants if mark + c.name in who.marks and is_there(c)), None)


def _nearest(state: State, who: Combatant, others: list[Combatant]) -> Combatant | None:
    known = [
        other
        for other in others
        if other is not who and other.present and is_conscious(other)
        if who.name not in other.unnoticed_by
    ]
    return min(known, key=lambda other: distance(state, who, other), default=None)


def _cause_of(state: State, who: Combatant, conditions: frozenset[str]) -> Combatant | None:
    """The nearest source of such a condition; the nearest foe, where a ruling has named none."""
    names = [a.source for a in who.effects if not conditions.isdisjoint(a.effect.conditions)]
    sources = [c for c in state.combatants if c.name in names]
    return _nearest(state, who, sources or [c for c in state.combatants if c.side != who.side])


def fleeing_from(state: State, who: Combatant) -> Combatant | None:
    """Whom it must get away from."""
    if who.conditions.isdisjoint(_FLEEING):
        return _marked(state, who, _RUNS_FROM)
    return _cause_of(state, who, _FLEEING)


def bent_on(state: State, who: Combatant) -> Combatant | None:
    """Whom its confusion makes it attack in this turn."""
    return _marked(state, who, _TURNS_ON)


def way_of_flight(state: State, who: Combatant, cause: Combatant, feet: int) -> list[Square]:
    """A path on which each square is farther from the cause; empty for one that is cornered."""
    field = Field(state, who)
    path: list[Square] = []
    x, y = field.start
    while 5 * len(path) < feet:
        best, farthest = (x, y), _spread(x, y, who, cause)
        for across, along in _AROUND:
            square = (x + across, y + along)
            away = _spread(square[0], square[1], who, cause)
            if away > farthest and field.step_cost((x, y), square, 0) != BLOCKED:
                best, farthest = square, away
        if best == (x, y):
            break
        path.append(best)
        x, y = best
    path = field.within(path, feet)
    gains = path and _feet_from(state, path[-1], who, cause) > distance(state, who, cause)
    return path if gains else []


def _feet_from(state: State, square: Square, who: Combatant, cause: Combatant) -> int:
    return distance_from(state, square[0], square[1], who, cause)


def _spread(x: int, y: int, who: Combatant, other: Combatant) -> int:
    """Grows with the distance between their centres, and fastest straight away."""
    across = abs(2 * (x - other.x) + who.span - other.span)
    along = abs(2 * (y - other.y) + who.span - other.span)
    return max(across, along)


def can_flee(state: State, who: Combatant, cause: Combatant) -> bool:
    if not speed_of(state, who) or (state.holds and state.holds_of(who)):
        return False
    return not state.grid or bool(way_of_flight(state, who, cause, 15))


def _is_unkind(actor: Combatant, action: Action, kind: ActionRule) -> bool:
    spell = spell_of(actor, action) if "spell" in kind.tags else None
    return "hostile" in kind.tags or (spell is not None and is_harmful(spell))


def compulsion_refusal(
    state: State, actor: Combatant, action: Action, kind: ActionRule
) -> Refusal | None:
    if action.kind == "end-turn":
        return None
    if is_babbling(actor):
        return Refusal(COMPULSIONS, "only-babbles", actor=actor.name)
    target, victim = state.named.get(action.target), bent_on(state, actor)
    if victim is not None and "hostile" in kind.tags and target is not victim:
        return Refusal(COMPULSIONS, "must-attack", actor=actor.name, target=victim.name)
    if target is not None and is_charmed_by(actor, target) and _is_unkind(actor, action, kind):
        return Refusal(CONTROL_RULE, "charmed-by", actor=actor.name, target=target.name)
    cause = fleeing_from(state, actor)
    if cause is None or walled_off(state, actor, cause):
        return None
    at_a_foe = "hostile" in kind.tags or (target is not None and target.side != actor.side)
    if at_a_foe and ("repelled" in actor.conditions or can_flee(state, actor, cause)):
        return Refusal(COMPULSIONS, "must-flee", actor=actor.name, target=cause.name)
    if "moves" in kind.tags and state.grid:
        end = action.path[-1] if action.path else action.to
        if end and _feet_from(state, end, actor, cause) < distance(state, actor, cause):
            return Refusal(COMPULSIONS, "must-flee", actor=actor.name, target=cause.name)
    return None


def push_confusion(state: State, actor: Combatant) -> None:
    """As its turn begins."""
    if CONFUSED in actor.conditions:
        state.push(Step(CONFUSION_STEP, actor.name))


def _last_attacker(state: State, who: Combatant) -> Combatant | None:
    attackers = [c for c in state.combatants if who.counter(f"attacked by {c.name}")]
    for each in attackers:
        who.set_counter(f"attacked by {each.name}", 0)
    return _nearest(state, who, attackers)


@step(CONFUSION_STEP)
def _act_confused(table: Table, state: State, step: Step) -> None:
    who = state.get(step.actor)
    if CONFUSED not in who.conditions or not can_act(who):
        return
    other, does = _last_attacker(state, who), "strikes-back"
    if other is None:
        rolled = table.roll(CONFUSION_ROLL, who, Dice(1, 100))
        does = next(deed for most, deed in edition(state).confusion if rolled <= most)
        if does == "attacks-nearest":
            other = _nearest(state, who, state.combatants)
        elif does == "attacks-source" or does == "flees":
            other = _cause_of(state, who, frozenset([CONFUSED]))
        if other is None and does != "acts-normally" and does != "hurts-itself":
            does = "babbles"
    table.note(CONFUSION, who, other, does=does)
    if other is not None:
        who.mark((_RUNS_FROM if does == "flees" else _TURNS_ON) + other.name)
    elif does != "acts-normally":
        who.mark(_BABBLES)
    if does == "hurts-itself":
        strength = table.tally("str", current_modifier(state, who, "str"))
        amount = max(1, table.damage(DAMAGE_ROLL, who, Dice(1, 8), strength, who))
        hurt(table, state, who, who, amount, because=COMPULSIONS)


def is_babbling(who: Combatant) -> bool:
    return CONFUSED in who.conditions and _BABBLES in who.marks
