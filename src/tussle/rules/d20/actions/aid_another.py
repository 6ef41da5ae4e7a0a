"""Aid Another."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Modifier
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL, attack_bonus
from tussle.rules.d20.attack.targeting import reach_refusal, targets_for, weapon_of
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.stances import AID_AC, AID_ANOTHER, AID_ATTACK, take_stance
from tussle.rules.d20.space.threat import threatening_attack

AID_ROLL: Final = Roll(AID_ANOTHER, "aid", naturals=True)
AIDS: Final = Note(AID_ANOTHER, "aids", seen=Seen("foe", "stat"))


class AidAnother(ActionRule):
    """Against `target`, for the ally in `targets`: its next attack, or its "ac"."""

    kind: str = "aid"
    rule: str = AID_ANOTHER
    accepts: tuple[str, ...] = ("ac",)
    needs_target: bool = True
    goal: str = AIDS.type
    tags: frozenset[Tag] = tagged("threatens")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, options=frozenset(option), targets=(ally.name,))
            for foe in targets_for(state, actor)
            if state.grid and threatening_attack(state, actor, foe) is not None
            for ally in state.combatants
            if ally.side == actor.side and ally is not actor and can_act(ally)
            if threatening_attack(state, ally, foe) or threatening_attack(state, foe, ally)
            for option in ([], ["ac"])
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if len(action.targets) != 1 or action.targets[0] == actor.name:
            return Refusal(AID_ANOTHER, "aid-needs-ally")
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if threatening_attack(state, actor, state.get(action.target)) is not None:
            return None
        weapon = weapon_of(actor, Action("attack"))
        assert weapon is not None
        refused = reach_refusal(state, actor, state.get(action.target), weapon)
        return refused or Refusal(AID_ANOTHER, "aid-needs-threat", target=action.target)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        foe, ally = state.get(action.target), state.get(action.targets[0])
        if helps(table, state, actor, foe, ally):
            stat = AID_AC if "ac" in action.options else AID_ATTACK
            take_stance(ally, Modifier(stat, 2, foe.name, actor.name))
            table.note(AIDS, actor, ally, foe=foe.name, stat=stat)


def helps(table: Table, state: State, actor: Combatant, foe: Combatant, ally: Combatant) -> bool:
    """The roll of Aid Another. Any aid that it then gives ends as its next turn begins."""
    weapon = threatening_attack(state, actor, foe) or weapon_of(actor, Action("attack"))
    assert weapon is not None
    bonus = attack_bonus(state, actor, foe, weapon, Step(BARE_ROLL, attack=weapon), table.listening)
    actor.mark(AID_ANOTHER)
    return bool(table.check(AID_ROLL, actor, bonus, table.tally("AC", 10), ally))
