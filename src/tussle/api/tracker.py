"""What a tracker shows at a glance: AC as it stands, reach, and who is still to roll."""

from dataclasses import replace

from tussle.api.fight import Fight
from tussle.api.secrecy import INITIATIVE
from tussle.engine.combatant import Combatant
from tussle.engine.questions import TOTAL
from tussle.engine.state import OPENING, State
from tussle.model.action import Action
from tussle.model.encounter import Entry
from tussle.model.scene import Square
from tussle.rules.d20.actions.move import Move
from tussle.rules.d20.attack.armor_class import armor_class
from tussle.rules.d20.body.weapons import all_attacks, at_hand, unarmed_strike
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.grid import in_reach, reach_of
from tussle.rules.d20.space.sight import walled_off
from tussle.rules.d20.turns.legality import refusal
from tussle.rules.d20.turns.setup import new_combatant


def present_armor(state: State) -> dict[str, int]:
    """Each one's AC against a melee attack by a bystander in plain sight, with no cover."""
    open_ground = state.copy()
    open_ground.grid = False
    totals = {}
    for each in open_ground.combatants:
        bystander = new_combatant(Entry(each.creature, "", ""))
        blow = unarmed_strike(each.creature)
        totals[each.name] = armor_class(
            open_ground, each, bystander, blow, frozenset(), False
        ).total
    return totals


def also_asked(fight: Fight) -> list[str]:
    """Who will be asked for the same roll after the one being asked, so that all can call it out:
    for initiative, and for each check of the sighting."""
    history, first = fight._history, fight.question
    if first is None or first.kind != TOTAL:
        return []
    if first.purpose != INITIATIVE and fight._state.phase != OPENING:
        return []
    trial = Fight._from_history(replace(history, moments=[history.now], position=0))
    asked: list[str] = []
    while question := trial.question:
        if question.purpose == first.purpose and question.creature not in asked:
            asked.append(question.creature)
        elif question.purpose == first.purpose or question.creature not in asked[-1:]:
            break  # a tie or another round; or no longer what follows from the last one's roll
        elif question.kind == TOTAL:
            break
        trial.answer()
    return asked[1:]


def ways_to_move(state: State, mover: Combatant) -> list[str]:
    """The kinds of action that could take it to a square now, if there is a way there."""
    return [
        kind
        for kind, rule in state.edition.actions.items()
        if (isinstance(rule, Move) and not rule.needs_target) or kind == "grapple-move"
        if (refused := refusal(state, mover, Action(kind))) is None
        or refused.code == "no-way-there"
    ]


def squares_in_reach(state: State, striker: Combatant) -> list[Square]:
    """Where a creature on the ground would be within a melee attack that it has at hand."""
    by_reach = {
        (reach_of(striker, attack), attack.reach_weapon): attack
        for attack in all_attacks(striker.creature)
        if not attack.range and at_hand(striker, attack)
    }
    if not state.grid or not striker.present or not by_reach:
        return []
    margin = max(by_reach)[0] // 5
    around = squares_of(striker.x - margin, striker.y - margin, striker.span + 2 * margin)
    left_out = state.scene.walls.union(squares_of(striker.x, striker.y, striker.span))
    probe = striker.copy()
    probe.span, probe.height = 1, 0

    def reaches(square: Square) -> bool:
        probe.x, probe.y = square
        within = any(in_reach(state, striker, probe, attack) for attack in by_reach.values())
        return within and not walled_off(state, striker, probe)

    return [square for square in around if square not in left_out and reaches(square)]
