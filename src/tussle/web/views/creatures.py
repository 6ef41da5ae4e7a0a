"""Creatures and parties, laid out for reading and for editing."""

from collections import Counter
from itertools import chain
from textwrap import shorten
from typing import Any

from tussle.api.editing import held_weapons
from tussle.api.parties import is_dead
from tussle.model.creature import Creature
from tussle.model.encounter import Encounter
from tussle.readers.creature_file import creature_to_dict, write_creature_file
from tussle.readers.effects import affliction_from_dict
from tussle.store import parties
from tussle.text.creature_sheet import sheet_rows, subtitle
from tussle.text.creature_summary import automated, feature_summaries, local_name
from tussle.text.phrasebook import term
from tussle.text.problems import describe
from tussle.text.standing_words import affliction_text, spent_text
from tussle.web.schemas.library import (
    Affliction,
    CreatureCard,
    CreatureSheet,
    FeatureView,
    Member,
    Party,
    SheetRow,
)
from tussle.web.views.field import ability_damage_text
from tussle.web.views.figures import figure_groups
from tussle.web.views.terms import terms_of


def creature_card(creature: Creature) -> CreatureCard:
    return CreatureCard(
        name=creature.name,
        label=local_name(creature),
        rules=creature.rules,
        subtitle=subtitle(creature),
        challenge=creature.challenge,
        hp=creature.hp,
        ac=creature.ac,
        automated=[term(name) for name in automated(creature)],
    )


def creature_sheet(creature: Creature) -> CreatureSheet:
    data = creature_to_dict(creature)
    swings = [*creature.attacks, *chain(*creature.routines), *creature.rakes]
    return CreatureSheet(
        **vars(creature_card(creature)),
        groups=[
            [SheetRow(label=label, lines=lines) for label, lines in group]
            for group in sheet_rows(creature)
        ],
        warnings=[describe(warning) for warning in creature.warnings],
        data=data,
        source=write_creature_file(creature),
        figures=figure_groups(creature),
        features=[_feature_view(each, data) for each in feature_summaries(creature)],
        limbs=terms_of(dict.fromkeys(swing.name for swing in swings)),
        weapons=terms_of(held_weapons(creature)),
    )


def _feature_view(summary: dict[str, Any], creature: dict[str, Any]) -> FeatureView:
    """One that has a key of its own is edited as the table under that key."""
    own = creature.get(summary["key"])
    return FeatureView.model_validate(summary | ({"data": own} if isinstance(own, dict) else {}))


def _drained(member: parties.Member) -> str:
    lost = {
        "ability drain": ability_damage_text(member.ability_drain),
        "negative levels": member.negative_levels,
    }
    return "; ".join(f"{term(kind)}: {amount}" for kind, amount in lost.items() if amount)


def _affliction(table: dict[str, Any], rules: str) -> Affliction:
    effect = affliction_from_dict(table, rules)
    return Affliction(label=term(effect.name), text=affliction_text(effect))


def member_view(each: parties.Member) -> Member:
    return Member(
        name=each.name,
        label=local_name(each.creature) if each.name == each.creature.name else each.name,
        hp=each.hp,
        max_hp=each.creature.hp,
        nonlethal=each.nonlethal,
        ability_damage=each.ability_damage,
        weakened=ability_damage_text(each.ability_damage),
        ability_drain=each.ability_drain,
        negative_levels=each.negative_levels,
        drained=_drained(each),
        spent=each.spent,
        spent_text=spent_text(each.spent),
        afflictions=each.afflictions,
        afflicted=[_affliction(table, each.creature.rules) for table in each.afflictions],
        initiative=each.initiative,
        dead=is_dead(each),
        creature=creature_sheet(each.creature),
    )


def party_view(number: int, party: parties.Party) -> Party:
    members = [member_view(each) for each in party.members]
    return Party(
        id=number, name=party.name, rules=party.rules, members=members, revision=party.revision
    )


def fight_title(encounter: Encounter) -> str:
    """For a fight that was given none: "Goblin ×6, Wolf – Mira"."""
    sides: dict[str, Counter[str]] = {}
    for entry in encounter.entries:
        named_as_creature = entry.name.startswith(entry.creature.name)
        name = local_name(entry.creature) if named_as_creature else entry.name
        sides.setdefault(entry.side, Counter())[name] += 1
    title = " – ".join(
        ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in side.items())
        for side in sides.values()
    )
    return shorten(title, 80, placeholder="…")
