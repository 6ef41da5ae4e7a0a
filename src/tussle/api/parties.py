"""What a saved party takes from one fight to the next."""

import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from tussle.api.fight import Fight
from tussle.api.status import status_of
from tussle.engine.combatant import DEAD, Combatant
from tussle.model.creature import Creature
from tussle.model.dice import D20
from tussle.model.messages import unknown
from tussle.readers.encounter_file.entries import distinct_names
from tussle.rules.d20.harm.lasting import is_summoned
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.turns.initiative import rolled_ahead
from tussle.store.parties import Member, Party

PARTY_SIDE = "party"
_LEAST_HP = -999  # that an encounter takes


def new_party(name: str, rules: str, members: Iterable[Member]) -> Party:
    """Members who share a name are numbered."""
    given = list(members)
    names = distinct_names([member.name for member in given])
    return Party(name, rules, tuple(replace(m, name=n) for m, n in zip(given, names, strict=True)))


def combatant_tables(party: Party, keys: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The members as the `[[combatant]]` tables of an encounter, each with `keys` added.

    Nobody is still bleeding from the last fight.
    """
    return [
        {"side": PARTY_SIDE, "stable": True, **keys}
        | {k: v for k, v in vars(member).items() if v is not None}
        for member in party.members
    ]


def rested(party: Party) -> Party:
    """Wounds and ability damage heal. Drain and negative levels do not."""
    return party.with_each(lambda m: replace(m, hp=m.creature.hp, nonlethal=0, ability_damage={}))


def with_initiative(party: Party, totals: Mapping[str, int]) -> Party:
    """Initiative for the next fight: the totals that the players rolled, or else rolled here."""
    names = [member.name for member in party.members]
    for name in totals.keys() - names:
        raise unknown("combatant", name, names)
    return party.with_each(
        lambda member: replace(member, initiative=totals.get(member.name, _roll(member.creature)))
    )


def party_of(fight: Fight, side: str, name: str) -> Party:
    """A side of a fight as a new party, without those whom it has summoned."""
    members = [
        _after(fight, each, Member(each.name, each.creature, each.hp))
        for each in fight._state.combatants
        if each.side == side and not is_summoned(each)
    ]
    return Party(name, fight.rules, tuple(members))


def after_fight(party: Party, fight: Fight, side: str) -> Party:
    """With the wounds that its members have now, and the initiative that they rolled ahead."""
    fought = {c.name: c for c in fight._state.combatants if c.side in (side, PARTY_SIDE)}
    # One who shared a name with a foe was numbered for the fight.
    others = fought.keys() - {member.name for member in party.members}
    numbered = {re.sub(r" \d+$", "", n): fought[n] for n in reversed(fought) if n in others}
    fought = numbered | fought
    return party.with_each(lambda m: _after(fight, fought[m.name], m) if m.name in fought else m)


def _after(fight: Fight, combatant: Combatant, member: Member) -> Member:
    status = status_of(fight._state, combatant)
    ahead = rolled_ahead(combatant)
    hp = member.creature.hp - max(0, status.max_hp - status.hp)
    if status.health == DEAD:
        hp = min(hp, edition(fight._state).dies_at(fight._state, combatant))
    return replace(
        member,
        hp=max(_LEAST_HP, hp),
        nonlethal=status.nonlethal,
        ability_damage=status.ability_damage,
        ability_drain=status.ability_drain,
        negative_levels=status.negative_levels,
        initiative=member.initiative if ahead is None else ahead,
    )


def _roll(creature: Creature) -> int:
    return secrets.randbelow(D20.sides) + 1 + creature.initiative
