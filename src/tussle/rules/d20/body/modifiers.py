"""What has changed since a creature was printed, and how those changes stack."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.creature import ability_modifier
from tussle.model.effects import UNTYPED, Modifier
from tussle.model.sizes import size_modifier
from tussle.rules.d20.body.conditions import CONDITION_MODIFIERS, CONDITIONS
from tussle.rules.d20.hooks import edition

PRINTED_FIGURES: Final = rule("core.printed-figures")
STACKING: Final = rule("core.stacking")

# Each is the type of its modifiers, and the name and the tag of the one effect that holds them.
ABILITY_DAMAGE: Final = "ability damage"
ABILITY_DRAIN: Final = "ability drain"
NEGATIVE_LEVELS: Final = "negative levels"
LOSSES: Final = frozenset([ABILITY_DAMAGE, ABILITY_DRAIN, NEGATIVE_LEVELS])
_STACKING_TYPES: Final = frozenset([UNTYPED, "dodge", "circumstance"])
_NONE: Final[list[Modifier]] = []


def modifiers_on(state: State, combatant: Combatant) -> list[Modifier]:
    """From its stance, effects, conditions and holds. The list is not to be changed."""
    if not (combatant.stance or combatant.effects or combatant.conditions or state.holds):
        return _NONE
    found = list(combatant.stance)
    for active in combatant.effects:
        found.extend(active.effect.modifiers)
    if combatant.conditions:
        for condition in sorted(combatant.conditions):
            found.extend(CONDITION_MODIFIERS.get(condition, ()))
    if state.holds:
        found.extend(edition(state).hold_modifiers(state, combatant))
    return found


def stacked(modifiers: list[Modifier], printed: tuple[Modifier, ...] = ()) -> list[Modifier]:
    """core.stacking: of one type, the best bonus and the worst penalty.

    A bonus counts only for what it exceeds the `printed` one of its type by.
    """
    kept: list[Modifier] = []
    strongest: dict[tuple[str, bool], Modifier] = {}
    for modifier in modifiers:
        if modifier.type in _STACKING_TYPES:
            kept.append(modifier)
            continue
        kind = (modifier.type, modifier.amount > 0)
        if kind not in strongest or abs(modifier.amount) > abs(strongest[kind].amount):
            strongest[kind] = modifier
    for modifier in strongest.values():
        had = max([part.amount for part in printed if part.type == modifier.type], default=0)
        if modifier.amount < 0 or had <= 0:
            kept.append(modifier)
        elif modifier.amount > had:
            kept.append(
                Modifier(modifier.stat, modifier.amount - had, modifier.type, modifier.source)
            )
    return kept


def add_all(tally: Tally, modifiers: list[Modifier], printed: tuple[Modifier, ...] = ()) -> None:
    for modifier in stacked(modifiers, printed):
        source = modifier.source
        if source in CONDITION_MODIFIERS:
            tally.add(source, modifier.amount, CONDITIONS)
        elif source.startswith(("core.", "start.", "grapple.", "grab.", "pf.", "4e.")):
            # A rule's own modifier is named after it: "core.charge" is shown as "charge".
            tally.add(source.partition(".")[2].replace("-", " "), modifier.amount, source)
        else:
            tally.add(source or modifier.type, modifier.amount, STACKING)


def add_modifiers(tally: Tally, modifiers: list[Modifier], stat: str, other: str = "") -> None:
    """Add those that change either statistic."""
    if modifiers:
        add_all(tally, [found for found in modifiers if found.stat in (stat, other)])


def total_of(modifiers: list[Modifier], stat: str) -> int:
    found, amount = 0, 0
    for modifier in modifiers:
        if modifier.stat == stat:
            found, amount = found + 1, modifier.amount
    if found < 2:  # nothing to stack
        return amount
    return sum([kept.amount for kept in stacked([m for m in modifiers if m.stat == stat])])


def ability_score(state: State, combatant: Combatant, ability: str) -> int | None:
    """As it is now; None for a nonability."""
    printed = combatant.creature.abilities.get(ability)
    if printed is None:
        return None
    return max(0, printed + total_of(modifiers_on(state, combatant), ability))


def ability_shift(state: State, combatant: Combatant, ability: str) -> int:
    """core.printed-figures: how far an ability's modifier has moved from the printed one."""
    modifiers = modifiers_on(state, combatant)
    change = total_of(modifiers, ability)
    printed = combatant.creature.abilities.get(ability) if change else None
    if printed is None:
        return 0
    damage = 0
    if edition(state).ability_damage_in_pairs:
        damage = -total_of([m for m in modifiers if m.type == ABILITY_DAMAGE], ability)
    now = ability_modifier(max(0, printed + change + damage)) - damage // 2
    return now - ability_modifier(printed)


def losses_of(combatant: Combatant, kind: str) -> dict[str, int]:
    """Its ability damage or its drain, by ability."""
    return {
        modifier.stat: -modifier.amount
        for active in combatant.effects
        if kind in active.effect.tags
        for modifier in active.effect.modifiers
    }


def negative_levels_of(combatant: Combatant) -> int:
    return losses_of(combatant, NEGATIVE_LEVELS).get("attack", 0)


def current_modifier(state: State, combatant: Combatant, ability: str) -> int:
    return combatant.creature.modifier(ability) + ability_shift(state, combatant, ability)


def add_ability_shift(tally: Tally, state: State, combatant: Combatant, ability: str) -> None:
    shift = ability_shift(state, combatant, ability)
    if shift:
        add_shift(tally, state, combatant, ability, shift)


def add_shift(tally: Tally, state: State, combatant: Combatant, ability: str, shift: int) -> None:
    """Named for the grapple, where that alone has changed its Dexterity."""
    if not shift:
        return
    if tally.itemised and state.holds and ability == "dex":
        causes = [m for m in modifiers_on(state, combatant) if m.stat == ability]
        if len(causes) == 1 and causes[0] in edition(state).hold_modifiers(state, combatant):
            tally.add("grappled dex", shift, causes[0].source)
            return
    tally.add(f"{ability} change", shift, PRINTED_FIGURES)


def add_size_shift(tally: Tally, combatant: Combatant) -> None:
    """For attack rolls and AC."""
    if combatant.size != combatant.creature.size:
        shift = size_modifier(combatant.size) - size_modifier(combatant.creature.size)
        tally.add("size change", shift, PRINTED_FIGURES)
