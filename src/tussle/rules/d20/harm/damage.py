"""Taking damage: reduction, resistance, temporary hit points, lethal and nonlethal."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import DEAD, STABLE, UNCONSCIOUS, Combatant
from tussle.engine.register import OWN_SIDE, Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.model.attacks import Damage
from tussle.rules.d20.body.conditions import CHARMED, remove_condition
from tussle.rules.d20.body.immunities import is_unliving, is_warded
from tussle.rules.d20.body.restraints import reductions_of
from tussle.rules.d20.body.spellbook import granted
from tussle.rules.d20.harm.health import (
    NONLETHAL,
    REGENERATION_STOPPED,
    full_hp,
    settle_health,
)
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import make_room
from tussle.rules.d20.space.webs import WEB_FIRE_STEP

DAMAGE: Final = rule("core.damage")
DAMAGE_ROLL: Final = Roll(DAMAGE, "damage")
_WOUND: Final = ["amount", "rolled", "hp", "nonlethal_total"]
# Others learn what was rolled: what got through would give its defences away.
DAMAGED: Final = Note(
    DAMAGE,
    "damage",
    seen=Seen(
        "energy", "nonlethal", by_target=_WOUND, without=_WOUND, instead={"amount": "rolled"}
    ),
)

WORN_OUT: Final = Note(DAMAGE, "worn-out", seen=OWN_SIDE)

# A quality of damage that no damage reduction stops, such as the game master's own figure.
UNREDUCED: Final = "unreduced"


def _after_defences(target: Combatant, amount: int, energy: str, qualities: frozenset[str]) -> int:
    creature = target.creature
    if energy:
        if energy in creature.immunities or is_warded(target, energy):
            return 0
        if energy in creature.vulnerabilities:
            amount += amount // 2
        return max(
            0,
            amount - max(creature.resistances.get(energy, 0), granted(target, f"resist-{energy}")),
        )
    stopped = 0 if "adamantine" in qualities else granted(target, "damage-reduction")
    for reduction in reductions_of(target):
        if not any(needed <= qualities for needed in reduction.bypass):
            stopped = max(stopped, reduction.amount)
    return amount if stopped and UNREDUCED in qualities else max(0, amount - stopped)


def _soaked(table: Table, target: Combatant, dealt: int, taken: int, energy: str) -> int:
    """What gets through, where a ward that wears out has stopped the rest."""
    stat = f"resist-{energy}" if energy else "damage-reduction"
    for active in target.effects:
        effect = active.effect
        most = max([each.amount for each in effect.modifiers if each.stat == stat], default=0)
        if effect.soaks and most:
            stopped, left = min(most, max(0, dealt - taken)), effect.soaks - active.damage
            worn = replace(active, damage=active.damage + min(stopped, left))
            kept = (worn,) if stopped < left else ()
            target.effects = (*[each for each in target.effects if each is not active], *kept)
            if not kept:
                table.note(WORN_OUT, target, effect=effect.name)
            return taken + max(0, stopped - left)
    return taken


def wound(
    table: Table,
    state: State,
    source: Combatant | None,
    target: Combatant,
    amount: int,
    energy: str = "",
    qualities: frozenset[str] = NO_FLAGS,
    nonlethal: bool = False,
    because: str = "",
    halves: int = 2,
) -> int:
    """Apply `halves` of one part of a blow and return what got through.

    `settle_health` must follow.
    """
    if target.health == DEAD:
        return 0
    creature = target.creature
    taken = _after_defences(target, amount * halves // 2, energy, qualities)
    if target.effects:
        taken = _soaked(table, target, amount * halves // 2, taken, energy)
    if nonlethal and (is_unliving(target) or "nonlethal" in creature.immunities):
        taken = 0
    if taken and creature.regeneration:
        bypass = creature.regeneration_bypass
        if energy in bypass or not bypass.isdisjoint(qualities):
            if not edition(state).regeneration_is_nonlethal:
                target.mark(REGENERATION_STOPPED)
        elif edition(state).regeneration_is_nonlethal:
            nonlethal = True
    lethal = 0 if nonlethal else taken
    if nonlethal and edition(state).excess_nonlethal_is_lethal and not creature.regeneration:
        lethal = max(0, taken - max(0, full_hp(state, target) - target.nonlethal))
    target.nonlethal += taken - lethal
    if lethal:
        absorbed = min(lethal, target.temporary_hp)
        target.temporary_hp -= absorbed
        target.hp -= lethal - absorbed
        if target.health == STABLE:
            target.health = UNCONSCIOUS  # no longer stable: `settle_health` tells what it is now
    if table.listening:
        table.note(
            DAMAGED,
            source,
            target,
            amount=taken,
            rolled=amount,
            energy=energy,
            nonlethal=nonlethal,
            hp=target.hp,
            nonlethal_total=target.nonlethal,
            rule=because or (NONLETHAL if nonlethal else DAMAGE),
        )
    if energy == "fire" and state.zones:
        state.push(Step(WEB_FIRE_STEP, target.name))
    if taken and source is not None and CHARMED in target.conditions:
        target.set_counter(f"hurt by the side {source.side}", 1)  # a charm may not survive that
    if taken and "asleep" in target.conditions:
        remove_condition(table, target, "asleep")
        if target.effective_hp() >= 0:
            make_room(table, state, target)
    return taken


def hurt(
    table: Table,
    state: State,
    source: Combatant | None,
    target: Combatant,
    amount: int,
    energy: str = "",
    qualities: frozenset[str] = NO_FLAGS,
    nonlethal: bool = False,
    because: str = "",
) -> int:
    """A blow of one part. `because` is the id of the rule that deals it."""
    taken = wound(table, state, source, target, amount, energy, qualities, nonlethal, because)
    settle_health(table, state, target)
    return taken


def roll_part(table: Table, roller: Combatant, target: Combatant | None, part: Damage) -> int:
    bonus = table.tally(part.energy or "damage", part.dice.bonus)
    return max(0, table.damage(DAMAGE_ROLL, roller, part.dice, bonus, target))


def hurt_by(
    table: Table,
    state: State,
    source: Combatant | None,
    target: Combatant,
    parts: tuple[Damage, ...],
    because: str = "",
) -> int:
    """Roll and apply damage that is no weapon's."""
    taken = 0
    for part in parts:
        amount = roll_part(table, source or target, target, part)
        taken += wound(table, state, source, target, amount, part.energy, because=because)
    settle_health(table, state, target)
    return taken
