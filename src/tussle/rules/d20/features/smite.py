"""What a smite is in every edition: it tells only on a foe of one alignment."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice, Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.rules.d20.body.modifiers import total_of
from tussle.rules.d20.feature_rule import FeatureRule, feature_of_kind

SMITE: Final = "feature.smite-evil"
IS_DESERVING: Final = Choice(SMITE, "smite-applies")
WASTED: Final = Note(SMITE, "smite-wasted", seen=Seen())

SMITES: Final = ("smite evil", "smite good")
_UNALIGNED: Final = ("animal", "vermin", "ooze", "construct")


def deserves(kind: str, foe: Combatant) -> bool | None:
    """None where its alignment is not known."""
    creature, side = foe.creature, kind.removeprefix("smite ")
    if side in creature.subtypes:
        return True
    if creature.alignment:
        return creature.alignment.endswith(side[0].upper())
    return False if creature.type in _UNALIGNED else None


def takes_effect(table: Table, kind: str, owner: Combatant, foe: Combatant) -> bool:
    """The game master says, where the foe's figures do not."""
    known = deserves(kind, foe)
    if known is None:
        known = table.choose(IS_DESERVING, None, ["yes", "no"], foe) == "yes"
    if not known:
        table.note(WASTED, owner, foe)
    return known


class Smite(FeatureRule):
    """`amount` is its damage. An effect's modifiers stand in for its owner's Charisma bonus."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def is_smiting(self, state: State, owner: Combatant, foe: Combatant, attack: Attack) -> bool:
        raise NotImplementedError

    def bonus(self, owner: Combatant, stat: str) -> int:
        feature = feature_of_kind(owner, self.kind)
        if feature is None or feature.effect is None:
            return max(0, owner.creature.modifier("cha"))
        return total_of(list(feature.effect.modifiers), stat)

    def damage(self, owner: Combatant, foe: Combatant) -> int:
        feature = feature_of_kind(owner, self.kind)
        return (0 if feature is None else feature.amount) or owner.creature.hit_dice

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if self.is_smiting(state, owner, target, attack):
            tally.add(self.kind, self.bonus(owner, "attack"), SMITE)

    def adjust_damage(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if self.is_smiting(state, owner, target, attack):
            tally.add(self.kind, self.damage(owner, target), SMITE)
