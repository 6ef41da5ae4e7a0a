"""core.dispel: ending the spells that a creature is under, and lifting what ails it."""

from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.effects import Dispel
from tussle.rules.d20.body.conditions import remove_condition
from tussle.rules.d20.harm.lasting import end_effects

DISPEL: Final = rule("core.dispel")
DISPEL_CHECK: Final = Roll(DISPEL, "dispel")
NOTHING: Final = Note(DISPEL, "nothing-dispelled", seen=Seen())

_BASE_DC: Final = 11


def spells_on(combatant: Combatant) -> list[ActiveEffect]:
    """Those that can be dispelled, of the highest caster level first."""
    cast = [active for active in combatant.effects if active.effect.caster_level]
    return sorted(cast, key=lambda active: -active.effect.caster_level)


def dispel(table: Table, state: State, caster: Combatant, target: Combatant, how: Dispel) -> None:
    spells = spells_on(target)
    needed = [_BASE_DC + active.effect.caster_level for active in spells]
    bonus = table.tally("caster level", how.bonus)
    ended: list[ActiveEffect] = []
    if how.most and spells:
        total = table.total(DISPEL_CHECK, caster, bonus, sorted(set(needed)), target)
        ended = [each for each, dc in zip(spells, needed, strict=True) if total >= dc][: how.most]
    else:
        for each, dc in zip(spells, needed, strict=True):
            own = each.source == caster.name
            if own or table.check(DISPEL_CHECK, caster, bonus, table.dc(dc), target):
                ended.append(each)
    if not ended:
        table.note(NOTHING, caster, target)
    for each in ended:
        end_effects(table, state, target, [each])


def ailments(target: Combatant, names: frozenset[str]) -> list[ActiveEffect]:
    """Its effects that have one of these tags or bring one of these conditions."""
    return [
        active
        for active in target.effects
        if not (names.isdisjoint(active.effect.tags) and names.isdisjoint(active.effect.conditions))
    ]


def lift(table: Table, state: State, target: Combatant, names: frozenset[str]) -> None:
    for active in ailments(target, names):
        end_effects(table, state, target, [active])
    for name in sorted(names & target.conditions):
        remove_condition(table, target, name)
