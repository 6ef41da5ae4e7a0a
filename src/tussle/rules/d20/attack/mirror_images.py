"""core.mirror-image: figments that draw attacks, and are destroyed by them."""

from dataclasses import replace
from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.questions import FAILURE
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.dice import Dice
from tussle.model.effects import SHARES_AC
from tussle.model.sizes import size_modifier
from tussle.rules.d20.body.conditions import has_trait
from tussle.rules.d20.body.modifiers import current_modifier
from tussle.rules.d20.harm.lasting import end_effects, swap_effect
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import is_unseen

MIRROR_IMAGE: Final = rule("core.mirror-image")
WHICH: Final = Roll(MIRROR_IMAGE, "which-image")
DESTROYED: Final = Note(MIRROR_IMAGE, "image-destroyed", seen=Seen("left"))


def roll_to_hit(
    table: Table,
    state: State,
    roll: Roll,
    attacker: Combatant,
    target: Combatant,
    bonus: Tally,
    defence: Tally,
    threat: int,
) -> int:
    """The outcome of an attack roll, which is a miss where it finds only a figment."""
    active = _images_against(state, attacker, target) if target.effects else None
    if active is None or active.effect.images is None:
        return table.check(roll, attacker, bonus, defence, target, threat)
    count = active.effect.images.bonus
    if SHARES_AC in active.effect.tags:
        outcome = table.check(roll, attacker, bonus, defence, target, threat)
        return past_images(table, state, attacker, target, outcome)
    if _finds_the_real_one(table, attacker, count):
        return table.check(roll, attacker, bonus, defence, target, threat)
    bare = 10 + size_modifier(target.size) + current_modifier(state, target, "dex")
    if table.check(roll, attacker, bonus, table.tally("AC", bare), target):
        _destroy_one(table, state, attacker, target, active, count)
    return FAILURE


def past_images(
    table: Table, state: State, attacker: Combatant, target: Combatant, outcome: int
) -> int:
    """The outcome of a roll against the target's own AC, once any figments have had their say."""
    active = _images_against(state, attacker, target) if target.effects else None
    if outcome == FAILURE or active is None or active.effect.images is None:
        return outcome
    count = active.effect.images.bonus
    if _finds_the_real_one(table, attacker, count):
        return outcome
    _destroy_one(table, state, attacker, target, active, count)
    return FAILURE


def _destroy_one(
    table: Table,
    state: State,
    attacker: Combatant,
    target: Combatant,
    active: ActiveEffect,
    count: int,
) -> None:
    table.note(DESTROYED, attacker, target, left=count - 1)
    if count > 1:
        fewer = replace(active.effect, images=Dice(0, 0, count - 1))
        swap_effect(target, active, replace(active, effect=fewer))
    else:
        end_effects(table, state, target, [active])


def _images_against(state: State, attacker: Combatant, target: Combatant) -> ActiveEffect | None:
    """Only one that goes by its eyes is fooled."""
    found = next((each for each in target.effects if each.effect.images is not None), None)
    if found is None or is_unseen(state, attacker, target) or has_trait(attacker, "true seeing"):
        return None
    sensed = attacker.creature.senses.get("blindsight", -1) >= distance(state, attacker, target)
    return None if sensed else found


def _finds_the_real_one(table: Table, attacker: Combatant, images: int) -> bool:
    return table.roll(WHICH, attacker, Dice(1, images + 1)) == 1
