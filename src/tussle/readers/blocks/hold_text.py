"""One ability's text, and the creature that its reader is adding to."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Final

from tussle.model.attacks import Swallow
from tussle.model.creature import Creature
from tussle.model.sizes import COLOSSAL, FINE, SIZE_NAMES, size_modifier
from tussle.readers.blocks.offence import limbs_in
from tussle.readers.blocks.phrases import DICE, damage_parts
from tussle.readers.blocks.qualities import Ability
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.effects.features import build_feature
from tussle.readers.effects.schema import FeatureTable
from tussle.readers.validation import validate

FEET: Final = r"(\d{1,3})[- ](?:ft|feet|foot)"


class Unread(Exception):
    """The text is not the ability that its title suggests, or lacks a figure."""


class HoldText:
    def __init__(self, creature: Creature, sheet: Sheet, ability: Ability) -> None:
        self.creature = creature
        self.sheet = sheet
        self.name = ability.name
        self.detail = ability.detail.lower()
        self.prose = sheet.prose(ability.name.removesuffix(": side effects")).lower()
        self.covered = {ability.name}
        self.partly = False  # it stays a reminder too

    def search(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, f"{self.detail} {self.prose}")

    def need(self, pattern: str) -> re.Match[str]:
        found = self.search(pattern)
        if found is None:
            raise Unread
        return found

    def number(self, pattern: str, usual: int | None = None) -> int:
        if usual is not None and not self.search(pattern):
            return usual
        return int(next(filter(None, self.need(pattern).groups())))

    def dc(self) -> int:
        return self.number(r"\bdc (\d{1,3})")

    def dc_by(self, ability: str) -> int:
        return 10 + self.creature.hit_dice // 2 + self.creature.modifier(ability)

    def dice(self) -> str:
        return self.need(DICE)[0]

    def rounds(self) -> str:
        return self.need(rf"({DICE}|\d+) rounds?\b")[1]

    def size(self, larger: int) -> str:
        """The name of the size that is so many above its own."""
        return SIZE_NAMES[max(FINE, min(COLOSSAL, self.creature.size + larger)) - FINE]

    def ranged_bonus(self) -> int:
        creature = self.creature
        return creature.bab + creature.modifier("dex") + size_modifier(creature.size)

    def limbs(self, phrase: str) -> list[str]:
        named = [
            a.name for a in self.creature.attacks if re.search(rf"\b{re.escape(a.name)}", phrase)
        ]
        return named or limbs_in(phrase, self.creature)

    def riding(self) -> list[str]:
        """The attacks that are printed with "plus" this ability."""
        return [attack.name for attack in self.creature.attacks if self.name in attack.riders]

    def covers(self, name: str) -> None:
        """Another title or rider says the same."""
        self.covered.add(name)

    def add(self, kind: str, **table: Any) -> None:
        table = {"name": self.name.removesuffix(": side effects"), "kind": kind} | table
        feature = build_feature(validate(FeatureTable, table).given(), self.creature.rules)
        self.creature = replace(self.creature, features=(*self.creature.features, feature))

    def swallows(self) -> None:
        """For what works as swallow whole does, but leaves no hole."""
        creature = self.creature
        if creature.grab is None:
            raise Unread
        figures = self.detail or self.need(r"it takes \d.*")[0]
        harm = re.sub(r"plus \d+ con damage|and gains.*", "", re.split(r"\bac \d", figures)[0])
        largest = creature.size if self.search("of its size or smaller") else None
        hp = self.number(r"hp (\d+)|(\d+) (?:hp|hit points)")
        armour = self.number(r"\bac (\d+)")
        swallow = Swallow(damage_parts(harm), creature.grab.limbs[0], largest, hp, armour)
        self.creature = replace(creature, swallow=swallow)
        if self.search("flows together|leaves no hole|heal quickly"):
            self.creature = replace(self.creature, traits=creature.traits | {"seamless gullet"})
        if drain := self.search(r"plus (\d+) con damage"):
            self.add(
                "", name="blood drain", trigger="inside", effect={"damage": [f"{drain[1]} con"]}
            )


Reader = Callable[[HoldText], None]
