"""An attack on one who shelters behind another creature: one roll serves against both."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.questions import FAILURE, grade
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.rules.d20.attack.armor_class import armor_class
from tussle.rules.d20.feature_rule import is_granted
from tussle.rules.d20.space.sight import COVER, has_cover

GOES_AT_SHIELD: Final = Note(COVER, "hits-the-shield", seen=Seen())


def roll_past_shelter(
    table: Table, state: State, roll: Roll, step: Step, bonus: Tally, shield: Combatant
) -> tuple[Combatant, Tally, int]:
    """Whom the strike ends up aimed at, that one's AC, and the outcome."""
    attacker, target, attack = state.get(step.actor), state.get(step.target), step.attack
    assert attack is not None
    covered = armor_class(state, target, attacker, attack, step.flags | {"cover"}, table.listening)
    behind = armor_class(state, shield, attacker, attack, step.flags, table.listening)
    ranged = attack.range > 0
    sees_past = ranged and is_granted(attacker, "shoots-past-cover")
    if has_cover(state, attacker, shield, ranged) and not sees_past:
        behind.add("cover", -4, COVER)  # it has been hauled out in front
    faces = [bonus.total + face for face in (2, attack.threat, 20)]
    steps = sorted({covered.total, behind.total, *faces})
    face = table.measure(roll, attacker, bonus, covered, steps, target) - bonus.total
    outcome = grade(face, bonus.total, covered.total, True, attack.threat)
    if outcome != FAILURE:
        return target, covered, outcome
    table.note(GOES_AT_SHIELD, attacker, shield)
    return shield, behind, grade(face, bonus.total, behind.total, True, attack.threat)
