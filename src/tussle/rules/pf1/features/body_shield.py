"""Body Shield: cover from one attack, behind the foe that it holds."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice, Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.costs import IMMEDIATE, pay
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.grapple.check import wins_grapple
from tussle.rules.pf1.grapple.holds import controlled_by
from tussle.rules.pf1.grapple.maintaining import maintain_bonus
from tussle.rules.pf1.reactions import can_react
from tussle.rules.pf1.wrestling import WrestlingRule

BODY_SHIELD: Final = "feature.body-shield"

SHELTER: Final = Choice(BODY_SHIELD, "body-shield", reaction=True)
HAUL: Final = Roll(BODY_SHIELD, "body-shield", naturals=True)


class BodyShield(WrestlingRule):
    kind: str = "body shield"

    def shelters(
        self, table: Table, state: State, owner: Combatant, attacker: Combatant
    ) -> Combatant | None:
        for hold in controlled_by(state, owner):
            held = state.get(hold.victim)
            if held is attacker or distance(state, owner, held) > 5:
                continue
            if can_react(state, owner, IMMEDIATE) and table.agrees(SHELTER, owner, held):
                pay(state, owner, IMMEDIATE)
                bonus = maintain_bonus(state, owner, hold, Step(BARE_ROLL), table.listening)
                return held if wins_grapple(table, state, HAUL, owner, held, bonus) else None
        return None


register(BodyShield(), NAME)
