"""Running."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.actions.move import BARS_RUNNING, Move, hindrance_refusal
from tussle.rules.d20.actions.walking import MOVEMENT
from tussle.rules.d20.attack.armor_class import RUNNING
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import is_granted
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.turns.costs import FULL_ROUND


class Run(Move):
    kind: str = "run"
    costs: Cost = FULL_ROUND
    accepts: tuple[str, ...] = ()

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        far = 2 * speed_of(state, actor)
        moves = super().candidates(state, actor)
        return [
            a for a in moves if not a.target or distance(state, actor, state.get(a.target)) > far
        ]

    def allowance(self, state: State, actor: Combatant) -> int:
        return speed_of(state, actor) * (5 if is_granted(actor, "runs-faster") else 4)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return hindrance_refusal(actor, BARS_RUNNING) or super().refusal(state, actor, action)

    def path_refusal(self, field: Field, path: list[Square]) -> Refusal | None:
        straight = field.cost(path) == field.as_the_crow_flies(field.start, path[-1])
        return None if straight else Refusal(MOVEMENT, "run-not-straight")

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        if not is_granted(actor, "runs-faster"):
            actor.mark(RUNNING)
        super().perform(table, state, actor, action)
