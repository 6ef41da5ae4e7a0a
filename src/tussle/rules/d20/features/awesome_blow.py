"""What Awesome Blow is in every edition: a smaller foe is knocked flying, and falls."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.scene import Square
from tussle.rules.d20.body.conditions import PRONE, add_condition
from tussle.rules.d20.feature_rule import FeatureRule
from tussle.rules.d20.features.feat_actions import SingleAttack
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.d20.harm.hazards import entering_hazards, hazards_under
from tussle.rules.d20.harm.swarms_and_incorporeal import is_incorporeal, is_swarm
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import can_stand, crowds, distance_from, put

AWESOME_BLOW: Final = "feature.awesome-blow"
KNOCKED_FLYING: Final = Note(AWESOME_BLOW, "knocked-flying", seen=Seen("feet", "to"))

_COLLISION: Final = (Damage(Dice(1, 6)),)


class AwesomeBlow(FeatureRule):
    kind: str = "awesome blow"


class Smash(SingleAttack):
    kind: str = "awesome-blow"
    feat: str = "awesome blow"
    rule: str = AWESOME_BLOW

    def target_refusal(self, state: State, actor: Combatant, target: Combatant) -> Refusal | None:
        if target.size >= actor.size or is_incorporeal(target) or is_swarm(target):
            return Refusal(AWESOME_BLOW, "wrong-target-for", target=target.name, feature=self.feat)
        return None


def _away(actor: Combatant, target: Combatant) -> Square:
    """One square's step, straight out from the attacker's space."""
    return (
        int(target.x >= actor.x + actor.span) - int(target.x + target.span <= actor.x),
        int(target.y >= actor.y + actor.span) - int(target.y + target.span <= actor.y),
    )


def knock_flying(table: Table, state: State, actor: Combatant, target: Combatant) -> None:
    """10 ft away from the attacker. Whatever stops it short takes 1d6, and so does it."""
    feet, obstacles = 10, list[Combatant]()
    were_on = hazards_under(state, [target])
    if state.grid:
        across, along = _away(actor, target)
        for done in (0, 5):
            ahead = (target.x + across, target.y + along)
            if not can_stand(state, target, ahead):
                feet = done
                obstacles = [c for c in state.combatants if _is_in_the_way(state, target, ahead, c)]
                break
            put(state, target, ahead)
    to = [target.x, target.y] if state.grid else None
    table.note(KNOCKED_FLYING, actor, target, feet=feet, to=to)
    add_condition(table, state, target, PRONE)
    if feet < 10:
        for struck in [target, *obstacles]:
            hurt_by(table, state, actor, struck, _COLLISION, AWESOME_BLOW)
    state.pending += entering_hazards(state, [target], were_on)
    if state.holds:
        edition(state).review_holds(table, state)


def _is_in_the_way(state: State, thrown: Combatant, ahead: Square, other: Combatant) -> bool:
    return crowds(state, thrown, other) and not distance_from(
        state, ahead[0], ahead[1], thrown, other
    )
