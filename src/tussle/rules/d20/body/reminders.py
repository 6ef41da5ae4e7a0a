"""Abilities that are not automated are shown when they would matter."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, rule
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.model.creature import Creature, Reminder
from tussle.rules.d20.body.no_effect import MATTERS, bearing_of
from tussle.rules.d20.body.weapons import all_attacks

REMINDERS: Final = rule("core.reminders")
REMINDER: Final = Note(REMINDERS, "reminder", secret=True)
SPELL_LISTS: Final = {False: "spells", True: "spell-like abilities"}  # by `Spell.spell_like`


def _that_matter(creature: Creature) -> list[Reminder]:
    return [each for each in creature.reminders if bearing_of(each.name, each.text) == MATTERS]


def not_automated(creature: Creature) -> list[str]:
    riders = [rider for attack in all_attacks(creature) for rider in attack.riders]
    return list(dict.fromkeys([reminder.name for reminder in _that_matter(creature)] + riders))


def remind(table: Table, who: Combatant, when: str, other: Combatant | None = None) -> None:
    if table.listening:
        # A spell that is left to the table says so as it is cast, and not in every turn.
        lists = [SPELL_LISTS[spell.spell_like] for spell in who.creature.spells]
        names = [
            each.name
            for each in _that_matter(who.creature)
            if each.when == when and each.name not in lists
        ]
        if names:
            table.note(REMINDER, who, other, abilities=names)


def remind_of_hit(table: Table, attacker: Combatant, target: Combatant, attack: Attack) -> None:
    if not table.listening:
        return
    creature = attacker.creature
    # An ability that rides on one attack does not matter when another hits.
    riding = [rider for other in all_attacks(creature) for rider in other.riders]
    general = [r.name for r in _that_matter(creature) if r.when == "hit" and r.name not in riding]
    if attack.riders or general:
        table.note(REMINDER, attacker, target, abilities=[*attack.riders, *general])
    remind(table, target, "struck", attacker)
