"""What a creature has only so much of until it rests: castings, slots, and uses of its features."""

from tussle.engine.combatant import Combatant
from tussle.model.creature import Creature
from tussle.model.effects import ANY_PREPARED
from tussle.rules.d20.body.spellbook import counter_of, reserve_of
from tussle.rules.d20.feature_rule import features_of
from tussle.rules.d20.registry import entry_for


def reserves_of(creature: Creature) -> dict[str, str]:
    """The counter of each thing that it might spend, by that thing's name."""
    found: dict[str, str] = {}
    for feature in features_of(creature):
        entry = entry_for(feature.kind, creature.rules)
        shared = "" if entry is None else entry.data.get("spends", "")
        for name in (feature.name, feature.kind, shared):
            if name:
                found[name] = f"used {name}"
    for spell in creature.spells:
        if not spell.frequency and spell.slots != ANY_PREPARED:
            found[reserve_of(spell)] = counter_of(spell)
    return found


def come_spent(who: Combatant) -> None:
    """Count what its entry says that it has spent before the fight."""
    if who.entry.spent:
        counters = reserves_of(who.creature)
        for name, amount in who.entry.spent:
            if name in counters:
                who.set_counter(counters[name], amount)


def spent_by(who: Combatant) -> dict[str, int]:
    counted = {name: who.counter(counter) for name, counter in reserves_of(who.creature).items()}
    return {name: amount for name, amount in counted.items() if amount}
