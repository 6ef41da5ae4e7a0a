"""The actions that best play ranges over."""

from typing import Final

from tussle.analysis.duel.positions import CannotCarryError
from tussle.engine.action_tags import tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import LIGHT
from tussle.rules.d20.body.weapons import all_attacks, find_attack, is_armed_with, is_held
from tussle.rules.d20.turns.legality import END_TURN, first_legal, is_legal

# Beside whatever the default tactic would do. Each further kind multiplies the positions.
USUAL: Final = frozenset(
    [
        *("attack", "full-attack", "coup-de-grace", "draw", "pick-up", "stand-up", "grapple"),
        *("escape", "reverse", "maintain", "sustain", "grapple-damage", "pin", "rake", "swallow"),
        *("cut-out", "release"),
    ]
)
_POINTLESS_WITHOUT_A_MAP: Final = tagged("moves", "watches", "timing", "threatens")
_ALSO_POINTLESS: Final = frozenset(["drop", "drop-prone", "grapple-move", "silence"])
_NOT_CARRIED: Final = tagged("spell", "special-ability")


def _has_a_point(rule: ActionRule) -> bool:
    pointless = rule.tags & _POINTLESS_WITHOUT_A_MAP or rule.kind in _ALSO_POINTLESS
    return not rule.ruling and not pointless


class Menu:
    def __init__(self, state: State, also: frozenset[str]) -> None:
        self.also = also
        rules = [rule for rule in state.edition.actions.values() if _has_a_point(rule)]
        self.kinds = [rule.kind for rule in rules if rule.kind in USUAL or rule.kind in also]
        self.others = [r for r in rules if r.kind not in self.kinds and not r.tags & _NOT_CARRIED]
        self.offered = [rule for rule in rules if rule not in self.others]

    def actions(self, state: State, actor: Combatant) -> list[Action]:
        """The legal ones, and last the end of the turn."""
        found: list[Action] = []
        for rule in self.offered:
            for action in rule.candidates(state, actor):
                if action in found or is_covered(actor, action):
                    continue
                if _is_idle(state, actor, action):
                    continue
                if not is_legal(state, actor, action):
                    continue
                check_action(state, action)
                found.append(action)
        return [*found, END_TURN]

    def options(self, state: State, who: Combatant, options: list[str]) -> list[str]:
        """Of a reaction, which may offer a manoeuvre or a hold by one limb."""
        actions = state.edition.actions
        if "yes" in options:
            return [each for each in options if each not in actions or each in self.also]
        return [each for each in options if each != "limb"]

    def left_out(self, state: State, actor: Combatant) -> list[Action]:
        """One of each kind that it could take now, and that the menu does not have."""
        found = [first_legal(state, actor, rule.candidates(state, actor)) for rule in self.others]
        return [action for action in found if action is not None]


def check_action(state: State, action: Action) -> None:
    if state.edition.actions[action.kind].tags & _NOT_CARRIED:
        raise CannotCarryError(action.name or action.kind)


def is_covered(actor: Combatant, action: Action) -> bool:
    """Whether it is a full attack that can as well be made swing by swing, choosing after each."""
    if action.kind != "full-attack" or action.options:
        return False
    first = actor.creature.routines[action.amount][0]
    single = find_attack(actor.creature, first.name, first.range > 0)
    return single is not None and single.bonus == first.bonus


def _is_idle(state: State, actor: Combatant, action: Action) -> bool:
    """Whether it shoots at arm's length, fetches a weapon for nothing, or forgoes its grab."""
    if action.kind == "grapple":
        return actor.creature.grab is not None and bool(actor.creature.attacks)
    if action.kind != "draw" and action.kind != "pick-up":
        return "ranged" in action.options
    weapon = find_attack(actor.creature, action.name)
    if weapon is None or weapon.range:
        return True
    in_hand = [a for a in all_attacks(actor.creature) if is_held(a) and is_armed_with(actor, a)]
    if state.holds_of(actor):
        return weapon.grip != LIGHT or any(each.grip == LIGHT for each in in_hand)
    return any(each.damage.average() >= weapon.damage.average() for each in in_hand)
