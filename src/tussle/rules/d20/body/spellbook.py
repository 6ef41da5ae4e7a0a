"""core.spell: a caster's spells, how many castings are left, and what each is aimed at."""

from dataclasses import replace

from tussle.engine.combatant import Combatant
from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.effects import ANY_PREPARED, HOSTILE, Effect, Spell
from tussle.rules.d20.body.variants import variant_for


def reserve_of(spell: Spell) -> str:
    """The name of what a casting comes out of."""
    return spell.slots or (f"innate {spell.name}" if spell.spell_like else spell.name)


def counter_of(spell: Spell) -> str:
    return f"cast from {spell.slots}" if spell.slots else f"cast {reserve_of(spell)}"


def prepared_from(creature: Creature, level: int) -> list[Spell]:
    """Its prepared spells of that level or higher."""
    return [
        each
        for each in creature.spells
        if each.level >= level and not (each.slots or each.spell_like or each.frequency)
    ]


def castings_left(caster: Combatant, spell: Spell) -> int | None:
    """None where there is no limit."""
    if spell.slots == ANY_PREPARED:
        prepared = prepared_from(caster.creature, spell.level)
        return sum([max(0, each.uses - caster.counter(counter_of(each))) for each in prepared])
    return None if spell.frequency else spell.uses - caster.counter(counter_of(spell))


def is_spent(caster: Combatant, spell: Spell) -> bool:
    left = castings_left(caster, spell)
    return left is not None and left <= 0


def spend(caster: Combatant, spell: Spell) -> None:
    """In place of a prepared spell it gives up the lowest, and of those one with no effect."""
    if spell.slots == ANY_PREPARED:
        left = [s for s in prepared_from(caster.creature, spell.level) if not is_spent(caster, s)]
        left.sort(key=lambda each: 2 * each.level + (each.effect is not None))
        for given_up in left[:1]:
            spend(caster, given_up)
    elif not spell.frequency:
        caster.set_counter(counter_of(spell), caster.counter(counter_of(spell)) + 1)


def spell_of(caster: Combatant, action: Action) -> Spell | None:
    """The spell declared with the action, or else the caster's own of that name.

    Of two with one name, it is the first that is not spent.
    """
    if isinstance(action.value, Spell):
        return action.value
    found: Spell | None = None
    for spell in caster.creature.spells:
        if spell.name == action.name:
            found = spell
            if not is_spent(caster, spell):
                break
    return found or next((s for s in stilled_spells(caster) if s.name == action.name), None)


def stilled_spells(caster: Combatant) -> list[Spell]:
    """With Still Spell, one that casts from slots takes a full round and a slot one higher."""
    spells = caster.creature.spells
    if "still spell" not in caster.creature.feats:
        return []
    spells = tuple([spell for spell in spells if spell.slots and spell.slots != ANY_PREPARED])
    higher = {spell.level - 1: spell for spell in spells}
    return [
        replace(
            spell,
            name=f"stilled {spell.name}",
            components=spell.components.replace("S", ""),
            casting_time="full-round" if spell.casting_time == "standard" else spell.casting_time,
            slots=higher[spell.level].slots,
            uses=higher[spell.level].uses,
        )
        for spell in spells
        if "S" in spell.components and spell.level in higher
    ]


def caster_level(caster: Combatant, spell: Spell) -> int:
    return spell.caster_level or caster.creature.caster_level or caster.creature.hit_dice


def harms(effect: Effect) -> bool:
    weakens = bool(effect.ability_loss) or effect.negative_levels is not None
    return bool(effect.damage) or weakens or effect.save is not None or HOSTILE in effect.tags


def is_harmful(spell: Spell) -> bool:
    """To most creatures, and so aimed at foes."""
    if spell.effect is None:
        return spell.resistible or spell.touch == "ranged"
    return harms(spell.effect)


def is_harmful_to(caster: Combatant, target: Combatant, spell: Spell) -> bool:
    if spell.effect is None:
        return is_harmful(spell)
    return harms(variant_for(caster, target, spell.effect))


def granted(combatant: Combatant, stat: str) -> int:
    """The best of a defence that its effects give, such as an energy resistance."""
    best = 0
    for active in combatant.effects:
        for modifier in active.effect.modifiers:
            if modifier.stat == stat:
                best = max(best, modifier.amount)
    return best
