"""Whether a simulation played what makes each creature dangerous."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from tussle.model.creature import Creature
from tussle.readers.effects.spells import is_left_to_the_table
from tussle.rules.d20.body.reminders import SPELL_LISTS
from tussle.text.creature_summary import not_automated
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill

EVERYTHING: Final = "everything"
MAIN_WEAPONS: Final = "main-weapons"
NOT_MAIN_WEAPONS: Final = "not-main-weapons"

_LISTS: Final = {name: spell_like for spell_like, name in SPELL_LISTS.items()}
# A saving throw, or dice of damage.
_HARMS: Final = re.compile(
    r"(?i)\b(?:fort(?:itude)?|ref(?:lex)?|will)\b[^.;]{0,20}\b(?:dc|сл) ?\d"
    r"|\b(?:dc|сл) ?\d+(?:\)|$| [^.;]{0,20}\b(?:fort|ref|will|sav))"
    r"|\d[dк]\d+[^.;]{0,40}\b(?:damage|drain|урон)"
)
_WEAPONS: Final = re.compile(
    r"^(?!immun|resist|vulnerab)(?:.* )?"
    r"(?:breath(?: weapon)?|gaze|rays?|spikes|spit|drain|poison|possession|dominat\w+|vorpal.*)$"
)


@dataclass(frozen=True)
class Omission:
    """What was not played of one combatant. `main` is among `abilities`."""

    name: str
    shown: str
    abilities: tuple[str, ...]
    main: tuple[str, ...]
    spells: Mapping[str, list[str]] = field(default_factory=dict)  # the unplayed of each list

    def spelt_out(self, abilities: Iterable[str]) -> tuple[str, ...]:
        """Its unplayed spells by name, since the others of their list were played."""
        return tuple(name for each in abilities for name in self.spells.get(each) or [each])


@dataclass(frozen=True)
class Verdict:
    omissions: tuple[Omission, ...] = ()

    @property
    def played(self) -> str:
        if any(each.main for each in self.omissions):
            return NOT_MAIN_WEAPONS
        return MAIN_WEAPONS if self.omissions else EVERYTHING

    @property
    def text(self) -> str:
        """In the reader's language, as are the `details`."""
        if self.played == EVERYTHING:
            return _("Everything that matters was played.")
        if self.played == MAIN_WEAPONS:
            return _("Every creature’s main weapons were played, but not all that it has.")
        template = N_(
            "A main weapon was not played, so these figures understate its owner: {what}."
        )
        lines = _by_list((each.shown, each.spelt_out(each.main)) for each in self.omissions)
        return fill(template, {"what": "; ".join(lines)})

    @property
    def details(self) -> list[str]:
        """What else was left out."""
        lesser = [
            (each.shown, each.spelt_out(name for name in each.abilities if name not in each.main))
            for each in self.omissions
        ]
        return [fill(N_("Left out: {what}."), {"what": line}) for line in _by_list(lesser)]

    def to_json(self) -> dict[str, Any]:
        unplayed = {each.name: list(each.main) for each in self.omissions if each.main}
        return {"played": self.played, "text": self.text, "main_weapons_not_played": unplayed}


def _by_list(pairs: Iterable[tuple[str, tuple[str, ...]]]) -> list[str]:
    """Creatures with the same list share a line."""
    owners: dict[tuple[str, ...], list[str]] = {}
    for name, abilities in pairs:
        if abilities:
            owners.setdefault(abilities, []).append(name)
    return [
        fill("{names} — {abilities:term}", {"names": names, "abilities": abilities})
        for abilities, names in owners.items()
    ]


def verdict_on(combatants: Iterable[tuple[str, str, Creature]]) -> Verdict:
    """Of combatants given by name, name as shown, and creature."""
    return Verdict(
        tuple(
            Omission(
                name,
                shown,
                tuple(left),
                tuple(unplayed_main_weapons(creature)),
                _unplayed_spells(creature),
            )
            for name, shown, creature in combatants
            if (left := not_automated(creature))
        )
    )


def _unplayed_spells(creature: Creature) -> dict[str, list[str]]:
    left = list(filter(is_left_to_the_table, creature.spells))
    return {
        name: list(dict.fromkeys(each.name for each in left if each.spell_like == spell_like))
        for name, spell_like in _LISTS.items()
    }


def unplayed_main_weapons(creature: Creature) -> list[str]:
    """Of what is not automated: whatever comes with a hit, calls for a save, deals dice of
    damage or is named as a weapon; its spells, where half of the highest are unplayed; and all,
    if it has no other way to fight."""
    left = not_automated(creature)
    if not _can_fight(creature):
        return left
    swings = [*creature.attacks, *(swing for routine in creature.routines for swing in routine)]
    riders = {rider for swing in swings for rider in swing.riders}
    texts = {reminder.name: reminder.text for reminder in creature.reminders}

    def is_main(name: str) -> bool:
        if name in _LISTS:
            return _best_are_unplayed(creature, _LISTS[name])
        if name.endswith(": side effects"):  # the ability itself is played
            return False
        return name in riders or bool(_WEAPONS.search(name) or _HARMS.search(texts.get(name, "")))

    return list(filter(is_main, left))


def _can_fight(creature: Creature) -> bool:
    hurts = any(attack.damage.maximum() > 0 for attack in creature.attacks)
    effects = [each.effect for each in creature.features] + [s.effect for s in creature.spells]
    return hurts or any(effects) or creature.breath is not None


def _best_are_unplayed(creature: Creature, spell_like: bool) -> bool:
    """A list that could not be read at all is unplayed."""
    own = [spell for spell in creature.spells if spell.spell_like == spell_like]
    top = max((s.level for s in creature.spells if s.effect or is_left_to_the_table(s)), default=0)
    best = [s for s in own if s.level >= top - 1 and (s.effect or is_left_to_the_table(s))]
    unplayed = sum(map(is_left_to_the_table, best))
    return not own or (unplayed > 0 and 2 * unplayed >= len(best))
