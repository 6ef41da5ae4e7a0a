"""The points at which a feat or a class feature steps into Pathfinder's manoeuvres."""

from typing import Final, Literal

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.effects import Effect
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import FEATURE_STEP, FeatureRule, handlers_of
from tussle.rules.d20.space.grid import natural_reach

Moment = Literal["attempted", "resisted", "seized", "maintained", "escaped", "missed", "tripped"]

ENVELOPING_PIN: Final = "enveloping pin"
# Marks of a hold.
CHOKED: Final = "choked"
LASHED: Final = "lashed"  # it is held by a whip
# The tag of an effect whose bearer cannot bite.
JAW_BROKEN: Final = "jaw-broken"


class WrestlingRule(FeatureRule):
    def adjust_cmb(
        self, tally: Tally, state: State, owner: Combatant, kind: str, flags: frozenset[str]
    ) -> None:
        pass

    def adjust_cmd(
        self, tally: Tally, state: State, owner: Combatant, foe: Combatant, kind: str
    ) -> None:
        pass

    def adjust_escape(self, tally: Tally, state: State, owner: Combatant, by_skill: bool) -> None:
        pass

    def adjust_confirmation(self, tally: Tally, owner: Combatant) -> None:
        """Of a critical hit on its owner."""

    def doubles_damage(
        self, state: State, owner: Combatant, victim: Combatant, nonlethal: bool
    ) -> bool:
        """Of a check to deal damage."""
        return False

    def is_at_ease(self, owner: Combatant) -> bool:
        """Whether a grapple leaves it its Dexterity, its attack bonus and its opportunities."""
        return False

    def answers(self, moment: Moment) -> bool:
        return False

    def shelters(
        self, table: Table, state: State, owner: Combatant, attacker: Combatant
    ) -> Combatant | None:
        """Ask and roll for the creature behind which it takes cover from one attack."""
        return None

    def saves_again(self, table: Table, state: State, owner: Combatant, effect: Effect) -> bool:
        """Ask whether it pays for a second save."""
        return False


def wrestling_rules(who: Combatant) -> list[WrestlingRule]:
    found = []
    for handler in handlers_of(who).all:
        code = handler.rule
        if isinstance(code, WrestlingRule):
            found.append(code)
    return found


def is_at_ease(who: Combatant) -> bool:
    return any(code.is_at_ease(who) for code in wrestling_rules(who))


def set_off(
    state: State, owner: Combatant, moment: Moment, other: Combatant, action: Action | None = None
) -> None:
    """Push a step for each feature of the owner that answers this moment."""
    for handler in handlers_of(owner).all:
        code = handler.rule
        if isinstance(code, WrestlingRule) and code.answers(moment):
            state.push(
                Step(FEATURE_STEP, owner.name, other.name, action=action, feature=handler.feature)
            )


def whip_of(who: Combatant) -> Attack | None:
    names = [name for name in who.wielding if name.endswith("whip")]
    return find_attack(who.creature, names[0]) if names else None


def lash_length(holder: Combatant, victim: Combatant) -> int:
    """The feet within which a whip keeps its victim: its reach, less the victim's."""
    return 3 * natural_reach(holder) - natural_reach(victim)
