"""core.pursuit: sending a hand of force after another foe, or keeping up telekinesis."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.actions.spell_release import RESISTANCE
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.harm.pursuit import (
    PURSUIT,
    SEIZES,
    let_quarry_go,
    needs_concentration,
    pursuit_named,
    pursuits_of,
    quarry_of,
    send_after,
)
from tussle.rules.d20.space.sight import COVER, walled_off

DIRECTS: Final = Note(PURSUIT, "directs", seen=Seen("effect"))


class Direct(ActionRule):
    """The spell `name`, at `target`."""

    kind: str = "direct"
    rule: str = PURSUIT
    needs_target: bool = True
    goal: str = SEIZES.type
    tags: frozenset[Tag] = tagged("hostile", "mental", "special-ability")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, active.effect.name)
            for active in pursuits_of(actor)
            for foe in targets_for(state, actor)
            if needs_concentration(active) or foe is not quarry_of(state, actor, active.effect.name)
        ]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        active = pursuit_named(actor, action.name)
        return "standard" if active is None or needs_concentration(active) else "move"

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if pursuit_named(actor, action.name) is None:
            return Refusal(PURSUIT, "nothing-to-direct", actor=actor.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if walled_off(state, actor, state.get(action.target)):
            return Refusal(COVER, "total-cover", target=action.target)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        active, target = pursuit_named(actor, action.name), state.get(action.target)
        assert active is not None
        name, resistance = active.effect.name, target.creature.spell_resistance
        table.note(DIRECTS, actor, target, effect=name)
        if resistance and target is not quarry_of(state, actor, name):
            level = table.tally("caster level", active.effect.caster_level)
            if not table.check(RESISTANCE, actor, level, table.tally("SR", resistance), target):
                let_quarry_go(table, state, actor, name)
                return
        # A hand has made this round's attempt already, as the turn began.
        send_after(table, state, actor, name, target, needs_concentration(active))
