"""What a saved party takes from one fight to the next."""

import re
import secrets
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import Any

from tussle.api.editing import converted
from tussle.api.fight import Fight
from tussle.api.status import spent_in, status_of
from tussle.engine.combatant import DEAD, Combatant
from tussle.model.creature import Creature
from tussle.model.dice import D20
from tussle.model.encounter import Encounter, Entry
from tussle.model.messages import unknown
from tussle.readers.effects import effect_to_dict
from tussle.readers.encounter_file.entries import distinct_names
from tussle.rules.d20.body.reserves import reserves_of
from tussle.rules.d20.harm.lasting import is_summoned
from tussle.rules.d20.harm.outlasting import afflictions_of
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.turns.initiative import rolled_ahead
from tussle.rules.d20.turns.setup import new_state
from tussle.rules.editions import edition_named
from tussle.store.parties import Member, Party

PARTY_SIDE = "party"
_LEAST_HP = -999  # that an encounter takes
_HOURS_OF_SLEEP = 8
_ROUNDS_IN_AN_HOUR = 600


def new_party(name: str, rules: str, members: Iterable[Member]) -> Party:
    """Members who share a name are numbered."""
    given = list(members)
    names = distinct_names([member.name for member in given])
    named = (replace(m, name=n, spent=_its_own(m)) for m, n in zip(given, names, strict=True))
    return Party(name, rules, tuple(named))


def _its_own(member: Member) -> dict[str, int]:
    """What it has spent, less the spells and features that an edit has taken from it."""
    edition_named(member.creature.rules)
    own = reserves_of(member.creature)
    return {name: amount for name, amount in member.spent.items() if amount and name in own}


def combatant_tables(
    party: Party, keys: Mapping[str, Any], own_keys: Mapping[str, Mapping[str, Any]] | None = None
) -> list[dict[str, Any]]:
    """The members as the `[[combatant]]` tables of an encounter, with `keys` and each one's own.

    Nobody is still bleeding from the last fight. An initiative among its own keys stands.
    """
    tables = []
    for member in party.members:
        own = (own_keys or {}).get(member.name, {})
        saved = {key: value for key, value in vars(member).items() if value is not None}
        saved["spent"] = _its_own(member)
        set_here = {key: own[key] for key in ["initiative"] if key in own}
        tables.append({"side": PARTY_SIDE, "stable": True, **keys, **own} | saved | set_here)
    return tables


def is_dead(member: Member) -> bool:
    if member.hp >= 0:
        return False
    rules = member.creature.rules
    alone = Encounter(rules, (Entry(member.creature, member.name, PARTY_SIDE),))
    state = new_state(edition_named(rules), alone)
    return member.hp <= edition(state).dies_at(state, state.combatants[0])


def in_edition(party: Party, rules: str) -> Party:
    """With each member's figures as that edition has them. Wounds stay."""

    def moved(member: Member) -> Member:
        creature = converted(member.creature, rules)
        hp = member.hp if member.hp <= 0 else max(1, member.hp + creature.hp - member.creature.hp)
        return replace(member, creature=creature, hp=hp)

    return replace(party.with_each(moved), rules=rules)


def rested(party: Party) -> Party:
    """Wounds, ability damage and uses all come back, and what has a set time runs out.

    Drain, negative levels and afflictions without an end stay.
    """

    def healed(member: Member) -> Member:
        endless = [each for each in member.afflictions if _is_endless(each)]
        whole = replace(member, hp=member.creature.hp, nonlethal=0, ability_damage={})
        return replace(whole, spent={}, afflictions=endless)

    return party.with_each(healed)


def _is_endless(affliction: Mapping[str, Any]) -> bool:
    timed = affliction.get("rounds") or affliction.get("course", {}).get("times")
    return not timed and not _is_slept_off(affliction)


def _is_slept_off(affliction: Mapping[str, Any]) -> bool:
    """Tiredness, and what has less than the night to run. A course needs its saves."""
    if "course" in affliction:
        return False
    rounds = affliction.get("rounds")
    brief = isinstance(rounds, int) and rounds <= _HOURS_OF_SLEEP * _ROUNDS_IN_AN_HOUR
    return brief or affliction.get("conditions") in (["fatigued"], ["exhausted"])


def after_a_night(party: Party) -> Party:
    """Spells and uses come back, and the living heal as eight hours' sleep heals them."""

    def slept(member: Member) -> Member:
        if is_dead(member):
            return member
        creature, level = member.creature, member.creature.hit_dice
        # The fourth edition's extended rest heals everything.
        hp = creature.hp if creature.rules == "4e" else min(creature.hp, member.hp + level)
        return replace(
            member,
            hp=hp,
            nonlethal=max(0, member.nonlethal - _HOURS_OF_SLEEP * level),
            ability_damage={name: n - 1 for name, n in member.ability_damage.items() if n > 1},
            spent={},
            afflictions=[each for each in member.afflictions if not _is_slept_off(each)],
        )

    return party.with_each(slept)


def with_initiative(party: Party, totals: Mapping[str, int]) -> Party:
    """Initiative for the next fight: the totals that the players rolled, or else rolled here."""
    names = [member.name for member in party.members]
    for name in totals.keys() - names:
        raise unknown("combatant", name, names)

    def rolled(member: Member) -> Member:
        total = None if is_dead(member) else totals.get(member.name, _roll(member.creature))
        return replace(member, initiative=total)

    return party.with_each(rolled)


def party_of(fight: Fight, side: str, name: str) -> Party:
    """A side of a fight as a new party, without those whom it has summoned."""
    members = [
        _after(fight, each, Member(each.name, each.creature, each.hp))
        for each in fight._state.combatants
        if each.side == side and not is_summoned(each)
    ]
    return Party(name, fight.rules, tuple(members))


def wounds_of(member: Member) -> list[Any]:
    """As JSON values, which stay the same when its full hit points are edited."""
    lost = [member.ability_damage, member.ability_drain, member.negative_levels]
    more = [member.spent, sorted(each["name"] for each in member.afflictions)]
    return [member.creature.hp - member.hp, member.nonlethal, *lost, *(more if any(more) else [])]


class Homecoming:
    """What a fight would write to its party. `carried` is what it last wrote, by member."""

    def __init__(self, party: Party, fight: Fight, side: str, carried: Mapping[str, Any]) -> None:
        fought = _by_member(party, fight, side)
        self.party = party
        self.after: dict[str, Member] = {}
        # Changed both in this fight and, since, in the party.
        self.disputed: list[Member] = []
        self._known = dict(carried)
        for member in party.members:
            if member.name not in fought:
                continue
            after = _after(fight, fought[member.name], member)
            known = self._known.setdefault(member.name, _came_with(fought[member.name]))
            if wounds_of(member) in (known, wounds_of(after)):
                self._known[member.name] = wounds_of(after)
            elif wounds_of(after) == known:
                after = replace(member, initiative=after.initiative)
            else:
                self.disputed.append(member)
            self.after[member.name] = after
        members = {each.name for each in fought.values()}
        self.guests = [m for m in party_of(fight, side, "").members if m.name not in members]

    def settled(
        self, overwrite: Container[str], join: Container[str]
    ) -> tuple[Party, dict[str, Any]]:
        """The party afterwards, and the next `carried`. The disputed stay unless overwritten."""
        kept = {member.name for member in self.disputed if member.name not in overwrite}
        after = {name: member for name, member in self.after.items() if name not in kept}
        guests = [guest for guest in self.guests if guest.name in join]
        members = [after.get(member.name, member) for member in self.party.members]
        written = [after[m.name] for m in self.disputed if m.name not in kept] + guests
        party = new_party(self.party.name, self.party.rules, [*members, *guests])
        if guests and guests[0].creature.rules != party.rules:
            party = in_edition(party, party.rules)
        return party, self._known | {member.name: wounds_of(member) for member in written}


def _by_member(party: Party, fight: Fight, side: str) -> dict[str, Combatant]:
    fought = {c.name: c for c in fight._state.combatants if c.side in (side, PARTY_SIDE)}
    names = {member.name for member in party.members}
    # One who shared a name with a foe was numbered for the fight.
    numbered = {re.sub(r" \d+$", "", n): fought[n] for n in reversed(fought) if n not in names}
    return {name: each for name, each in (numbered | fought).items() if name in names}


def _came_with(combatant: Combatant) -> list[Any]:
    entry = combatant.entry
    hp = entry.creature.hp if entry.hp is None else entry.hp
    lost = dict(entry.ability_damage), dict(entry.ability_drain), entry.negative_levels
    more = dict(entry.spent), [effect_to_dict(each) for each in entry.afflictions]
    return wounds_of(Member(entry.name, entry.creature, hp, entry.nonlethal, None, *lost, *more))


def _after(fight: Fight, combatant: Combatant, member: Member) -> Member:
    status = status_of(fight._state, combatant)
    ahead = rolled_ahead(combatant)
    hp = member.creature.hp - max(0, status.max_hp - status.hp)
    if status.health == DEAD:
        hp = min(hp, edition(fight._state).dies_at(fight._state, combatant))
    return replace(
        member,
        spent=spent_in(fight._state, combatant),
        afflictions=[effect_to_dict(each) for each in afflictions_of(combatant)],
        hp=max(_LEAST_HP, hp),
        nonlethal=status.nonlethal,
        ability_damage=status.ability_damage,
        ability_drain=status.ability_drain,
        negative_levels=status.negative_levels,
        initiative=member.initiative if ahead is None else ahead,
    )


def _roll(creature: Creature) -> int:
    return secrets.randbelow(D20.sides) + 1 + creature.initiative
