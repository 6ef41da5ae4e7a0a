"""Modifiers that a creature carries until its next turn."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Seen, rule
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.effects import Modifier

DEFENCE: Final = rule("core.defence")
AID_ANOTHER: Final = rule("core.aid-another")
DEFENSIVELY: Final = Note(DEFENCE, "fights-defensively", seen=Seen())

# An aid's `stat` says what it helps, its `type` names the foe, and its `source` the helper.
AID_ATTACK: Final = "aid-attack"
AID_AC: Final = "aid-ac"


def take_stance(combatant: Combatant, modifier: Modifier) -> None:
    combatant.stance = (*combatant.stance, modifier)


def fight_defensively(table: Table, combatant: Combatant) -> None:
    if DEFENCE not in combatant.marks:
        combatant.mark(DEFENCE)
        take_stance(combatant, Modifier("attack", -4, source=DEFENCE))
        take_stance(combatant, Modifier("ac", 2, "dodge", DEFENCE))
        table.note(DEFENSIVELY, combatant)


def is_aid(modifier: Modifier) -> bool:
    return modifier.stat.startswith("aid-")


def _aids(modifier: Modifier, stat: str, foe: Combatant) -> bool:
    return modifier.stat == stat and modifier.type == foe.name


def add_aid(bonus: Tally, defence: Tally, attacker: Combatant, target: Combatant) -> None:
    for modifier in attacker.stance:
        if _aids(modifier, AID_ATTACK, target):
            bonus.add("aid another", modifier.amount, AID_ANOTHER)
    for modifier in target.stance:
        if _aids(modifier, AID_AC, attacker):
            defence.add("aid another", modifier.amount, AID_ANOTHER)


def spend_aid(attacker: Combatant, target: Combatant) -> None:
    attacker.stance = tuple([m for m in attacker.stance if not _aids(m, AID_ATTACK, target)])
    target.stance = tuple([m for m in target.stance if not _aids(m, AID_AC, attacker)])


def end_stances(everyone: list[Combatant], actor: Combatant) -> None:
    """As its turn begins: its own stances end, and so does the aid that it gave."""
    if actor.stance:
        actor.stance = tuple([modifier for modifier in actor.stance if is_aid(modifier)])
    if actor.marks and AID_ANOTHER in actor.marks:
        for other in everyone:
            other.stance = tuple(
                [m for m in other.stance if not is_aid(m) or m.source != actor.name]
            )
