"""Coordinated Defense and Coordinated Maneuvers, which need an adjacent ally with the same feat."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.feature_rule import has_feature, register
from tussle.rules.d20.space.grid import distance
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.wrestling import WrestlingRule


def _partners(state: State, owner: Combatant, kind: str) -> list[Combatant]:
    return [
        ally
        for ally in state.combatants
        if ally.side == owner.side and ally is not owner and has_feature(ally, kind)
        if can_act(ally) and distance(state, owner, ally) <= 5
    ]


class CoordinatedDefense(WrestlingRule):
    kind: str = "coordinated defense"

    def adjust_cmd(
        self, tally: Tally, state: State, owner: Combatant, foe: Combatant, kind: str
    ) -> None:
        sizes = [ally.size for ally in _partners(state, owner, self.kind)]
        if sizes:
            outsized = foe.size > max(owner.size, min(sizes))
            tally.add(self.kind, 4 if outsized else 2, "feature.coordinated-defense")


class CoordinatedManeuvers(WrestlingRule):
    kind: str = "coordinated maneuvers"

    def adjust_cmb(
        self, tally: Tally, state: State, owner: Combatant, kind: str, flags: frozenset[str]
    ) -> None:
        if _partners(state, owner, self.kind):
            tally.add(self.kind, 2, "feature.coordinated-maneuvers")

    def adjust_escape(self, tally: Tally, state: State, owner: Combatant, by_skill: bool) -> None:
        if not by_skill and _partners(state, owner, self.kind):
            tally.add(self.kind, 4, "feature.coordinated-maneuvers")


register(CoordinatedDefense(), NAME)
register(CoordinatedManeuvers(), NAME)
