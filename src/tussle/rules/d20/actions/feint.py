"""The feint. Each edition rolls it its own way."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.actions.manoeuvre import Contest, StandardManoeuvre
from tussle.rules.d20.attack.feints import FEINT, open_guard
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import can_act, is_conscious
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.d20.space.grid import distance, natural_reach
from tussle.rules.d20.space.sight import COVER, walled_off
from tussle.rules.d20.turns.costs import MOVE, STANDARD

FEINTS: Final = Note(FEINT, "feints", seen=Seen())


def bluff_bonus(state: State, actor: Combatant, target: Combatant, itemised: bool) -> Tally:
    bonus = skill_bonus(state, actor, "bluff", itemised)
    if target.creature.abilities.get("int", 0) <= 2:
        bonus.add("animal mind", -8, FEINT)
    elif target.creature.type != "humanoid":
        bonus.add("not a humanoid", -4, FEINT)
    return bonus


class Feint(StandardManoeuvre):
    kind: str = "feint"
    rule: str = FEINT
    accepts: tuple[str, ...] = ()
    trigger: str = ""
    goal: str = FEINTS.type
    tags: frozenset[Tag] = tagged("hostile")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        near = 2 * natural_reach(actor) + 5
        foes = [foe for foe in targets_for(state, actor) if distance(state, actor, foe) <= near]
        return [Action(self.kind, foe.name) for foe in foes if is_conscious(foe)]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return MOVE if has_feature(actor, "improved feint") else STANDARD

    def provokes(self, actor: Combatant, weapon: Attack) -> bool:
        return False

    def target_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target = state.get(action.target)
        if "int" not in target.creature.abilities or not is_conscious(target):
            return Refusal(FEINT, "cannot-be-feinted", target=target.name)
        if walled_off(state, actor, target):
            return Refusal(COVER, "total-cover", target=target.name)
        return None

    def is_still_possible(self, state: State, attempt: Step) -> bool:
        return can_act(state.get(attempt.actor))

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        open_guard(state, actor, target, has_feature(actor, "greater feint"))
        table.note(FEINTS, actor, target)
