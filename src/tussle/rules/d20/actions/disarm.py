"""The disarm. Each edition rolls it its own way."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import UNARMED_STRIKE
from tussle.rules.d20.actions.manoeuvre import Contest, Manoeuvre
from tussle.rules.d20.body.weapons import lose

DISARM: Final = rule("core.disarm")
DISARMS: Final = Note(DISARM, "disarms", seen=Seen("weapon", "keeps"))


def knock_away(
    table: Table, state: State, actor: Combatant, target: Combatant, item: str, keeps: bool
) -> None:
    lose(state, target, item, actor if keeps else None)
    table.note(DISARMS, actor, target, weapon=item, keeps=keeps)


class Disarm(Manoeuvre):
    """Takes the first weapon in the target's hands."""

    kind: str = "disarm"
    rule: str = DISARM
    goal: str = DISARMS.type
    tags: frozenset[Tag] = tagged("hostile", "attack", "manoeuvre")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [a for a in super().candidates(state, actor) if state.get(a.target).wielding]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not state.get(action.target).wielding:
            return Refusal(DISARM, "nothing-to-disarm", target=action.target)
        return super().impossible(state, actor, action)

    def goes_ahead(self, table: Table, state: State, attempt: Step) -> bool:
        return bool(state.get(attempt.target).wielding)

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        bare_handed = attempt.attack is not None and attempt.attack.name == UNARMED_STRIKE
        knock_away(table, state, actor, target, target.wielding[0], bare_handed)
