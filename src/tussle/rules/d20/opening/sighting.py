"""The sides come within sight, and close until someone notices."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note, Roll, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.scene import NO_SCENE
from tussle.rules.d20.awareness import findings, perception
from tussle.rules.d20.awareness.guises import keeps_still
from tussle.rules.d20.awareness.hiding import SPOT, hides_from
from tussle.rules.d20.awareness.natures import lurks_anywhere
from tussle.rules.d20.awareness.noticing import (
    alert,
    foes_of,
    is_aware,
    is_left_to_chance,
    notice,
    unnoticed_foes,
)
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import is_conscious, is_helpless
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.visibility import apart, terrain_of, visibility_of
from tussle.rules.d20.turns.setup import form_lines

DISTANCE: Final[str] = rule("start.distance")
SENSE_MOTIVE: Final = rule("start.sense-motive")

DISTANCE_ROLL: Final = Roll(DISTANCE, "distance", secret=True)
HAZE_ROLL: Final = Roll(DISTANCE, "haze", secret=True)
BLUFF_ROLL: Final = Roll(SENSE_MOTIVE, "bluff", secret=True)
SENSE_MOTIVE_ROLL: Final = Roll(SENSE_MOTIVE, "sense-motive", secret=True)
SCENE: Final = Note(DISTANCE, "scene", secret=True)
CLOSING: Final = Note(DISTANCE, "closing", secret=True)
IN_THE_OPEN: Final = Note(SPOT, "nowhere-to-hide", secret=True)
SUDDEN_ATTACK: Final = Note(SENSE_MOTIVE, "sudden-attack", "social-ambush", secret=True)

MEETING: Final = 5  # feet
LOOK: Final[StepName] = StepName("look")
REVIEW: Final[StepName] = StepName("review")
_WALKING_PACE: Final = 30


def is_rolled(state: State) -> bool:
    """Who is aware is rolled in a scene, and for one that hides without any."""
    if state.scene is not NO_SCENE and state.scene != NO_SCENE:
        return True
    return any(c.entry.hiding and c.present and lurks_anywhere(state, c) for c in state.combatants)


def gap(state: State) -> int:
    """The feet between the sides."""
    if state.scene.distance is not None:
        return state.scene.distance
    there = [combatant for combatant in state.combatants if combatant.present]
    pairs = [distance(state, one, foe) for one in there for foe in there if foe.side != one.side]
    return min(pairs, default=MEETING)


def can_close(state: State) -> bool:
    """Not once they have met, nor where each stands on a square of its own choosing."""
    return (state.scene.distance or 0) > MEETING and not state.scene.attacker


def pace(state: State) -> int:
    walking = [c for c in state.combatants if c.present and not keeps_still(state, c)]
    speeds = [c.creature.speed for c in walking if c.creature.speed]
    return state.scene.closing or min(speeds, default=_WALKING_PACE)


def set_gap(state: State, feet: int) -> None:
    state.scene = replace(state.scene, distance=max(MEETING, feet))
    form_lines(state, max(MEETING, feet))


def are_placed(state: State) -> bool:
    """Whether the encounter's own squares give the distance."""
    sides = {c.side for c in state.combatants if c.present and c.entry.at is not None}
    return state.grid and len(sides) > 1


def roll_distance(table: Table, state: State) -> None:
    """They start at the edge of the terrain's sight; in fog they may be heard before then."""
    scene, dice = state.scene, terrain_of(state).sight
    placed, feet = are_placed(state), scene.distance
    if feet is None and dice is not None and not placed and not scene.attacker:
        feet = table.roll(DISTANCE_ROLL, None, dice)
    sight = scene.sight
    for condition in scene.conditions if sight is None else ():
        haze = visibility_of(state, condition).sight
        if haze is not None:
            rolled = table.roll(HAZE_ROLL, None, haze) if haze.count else haze.bonus
            sight = rolled if sight is None else min(sight, rolled)
    state.scene = replace(scene, sight=sight, distance=None)
    if not placed:
        set_gap(state, feet or sight or MEETING)
    if table.listening:
        table.note(
            SCENE,
            terrain=scene.terrain,
            conditions=list(scene.conditions),
            feet=gap(state),
            sight=sight,
            setting="" if sight is None else "visibility",
        )
        for hider in state.combatants:
            if hider.entry.hiding and hider.present and not _can_hide(state, hider):
                table.note(IN_THE_OPEN, hider)


def _can_hide(state: State, hider: Combatant) -> bool:
    return any(hides_from(state, hider, foe) for foe in foes_of(state, hider))


def watchers(state: State) -> list[Combatant]:
    """Those whose awareness is rolled, and who have something left to notice."""
    return [
        c
        for c in state.combatants
        if c.present and is_left_to_chance(c) and is_conscious(c) and unnoticed_foes(state, c)
    ]


def anyone_aware(state: State) -> bool:
    return any(is_aware(state, c) and is_conscious(c) for c in state.combatants)


def close_in(table: Table, state: State, rounds: int) -> None:
    """For `rounds`, and while nobody is aware, on through those in which nobody could be."""
    feet, stride = gap(state), pace(state)
    if not anyone_aware(state):
        looking = watchers(state)
        while feet - rounds * stride > MEETING and perception.is_beyond_notice(
            state, looking, feet - rounds * stride
        ):
            rounds += 1
    if rounds:
        set_gap(state, feet - rounds * stride)
        table.note(CLOSING, feet=gap(state), rounds=rounds)


@step(LOOK)
def _look(table: Table, state: State, step: Step) -> None:
    """Play one round of looking and listening."""
    if state.scene.attacker in state.named:
        _sudden_attack(table, state, state.get(state.scene.attacker))
        state.push(Step(REVIEW, rounds_waited=step.rounds_waited))
        return
    watches = [(observer, unnoticed_foes(state, observer)) for observer in watchers(state)]
    seen = perception.look(table, state, watches)
    perception.take_in(table, state, seen)
    heard = perception.listen(table, state, watchers(state))
    findings.tell(table, state, seen + heard)
    perception.take_in(table, state, heard)
    if anyone_aware(state) or not can_close(state):
        state.push(Step(REVIEW, rounds_waited=step.rounds_waited))
    else:
        close_in(table, state, 1)
        state.push(Step(LOOK, rounds_waited=step.rounds_waited))


def _sudden_attack(table: Table, state: State, attacker: Combatant) -> None:
    """All are in plain view; the question is who sees the blow coming."""
    there = [combatant for combatant in state.combatants if combatant.present]
    for observer in there:
        if not is_helpless(observer):
            foes = unnoticed_foes(state, observer)
            notice(observer, [f for f in foes if not hides_from(state, f, observer)])
    alert(table, attacker)
    others = [c for c in there if c.surprised and is_left_to_chance(c) and not is_helpless(c)]
    reads_faces = state.settings["social-ambush"] == "sense-motive"
    bluff: int | None = None
    if reads_faces and others:
        bonus = skill_bonus(state, attacker, "bluff", table.listening)
        bluff = table.total(BLUFF_ROLL, attacker, bonus)
    checks = []
    for other in others:
        if bluff is None:
            total, needed = _watch_for_blow(table, state, other, attacker)
        else:
            bonus = skill_bonus(state, other, "sense motive", table.listening)
            total, needed = table.total(SENSE_MOTIVE_ROLL, other, bonus), bluff
        checks.append({"observer": other.name, "total": total, "aware": total >= needed})
        if total >= needed:
            alert(table, other)
            notice(other, [attacker])
    table.note(SUDDEN_ATTACK, attacker, bluff=bluff, checks=checks)


def _watch_for_blow(
    table: Table, state: State, observer: Combatant, attacker: Combatant
) -> tuple[int, int]:
    """Its total and the DC: by Spot, or failing that by Listen."""
    feet = apart(state, observer, attacker)
    bonus = perception.perception_bonus(state, observer, "spot", table.listening)
    total = table.total(perception.SPOT_ROLL, observer, bonus)
    needed = perception.spot_penalty(state, observer, feet)
    if total >= needed or not perception.can_hear(observer):
        return total, needed
    bonus = perception.perception_bonus(state, observer, "listen", table.listening)
    total = table.total(perception.LISTEN_ROLL, observer, bonus)
    return total, perception.listen_penalty(state, feet)
