"""Drawing a weapon."""

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.body.weapons import (
    DRAW_ON_THE_MOVE,
    WEAPONS,
    all_attacks,
    find_attack,
    is_held,
    lost_item,
    take_in_hand,
)
from tussle.rules.d20.feature_rule import is_granted
from tussle.rules.d20.turns.costs import FREE, MOVE


class Draw(ActionRule):
    kind: str = "draw"
    rule: str = WEAPONS
    tags: frozenset[Tag] = tagged("handles-item", "needs-a-hand")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        names = [attack.name for attack in all_attacks(actor.creature) if is_held(attack)]
        return [Action(self.kind, name=n) for n in dict.fromkeys(names) if n not in actor.wielding]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        on_the_move = DRAW_ON_THE_MOVE in state.turn.marks and actor.creature.bab > 0
        return FREE if on_the_move or is_granted(actor, "draws-freely") else MOVE

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        attack = find_attack(actor.creature, action.name)
        if attack is None or not is_held(attack) or action.name in actor.wielding:
            return Refusal(WEAPONS, "nothing-to-draw", actor=actor.name, weapon=action.name)
        if lost_item(state, actor, action.name) is not None:
            return Refusal(WEAPONS, "weapon-lost", actor=actor.name, weapon=action.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.turn.marks = state.turn.marks - {DRAW_ON_THE_MOVE}
        take_in_hand(table, state, actor, action.name)
