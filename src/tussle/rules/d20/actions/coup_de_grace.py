"""The coup de grace."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import DEAD, Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.attack_roll import can_still_strike
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.attack.targeting import (
    no_such_weapon,
    reach_refusal,
    targets_for,
    weapon_of,
    weapons_named,
)
from tussle.rules.d20.attack.weapon_damage import (
    deal_weapon_damage,
    is_immune_to_criticals,
    sneak_dice,
)
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.body.conditions import CONDITIONS, is_helpless
from tussle.rules.d20.harm.health import set_health
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.space.grid import GRID, distance
from tussle.rules.d20.turns.costs import FULL_ROUND

COUP: Final = Note(CONDITIONS, "coup-de-grace", seen=Seen("weapon"))
SLAYS: Final = Note(CONDITIONS, "slays", seen=Seen())

COUP_DE_GRACE_STEP: Final = StepName("coup-de-grace")


class CoupDeGrace(ActionRule):
    kind: str = "coup-de-grace"
    rule: str = CONDITIONS
    costs: Cost = FULL_ROUND
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = SLAYS.type
    tags: frozenset[Tag] = tagged("hostile", "needs-hands")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name) for foe in targets_for(state, actor) if is_helpless(foe)
        ]

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        return weapons_named(actor, action)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return no_such_weapon(actor, action)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target, weapon = state.get(action.target), weapon_of(actor, action)
        assert weapon is not None
        if not is_helpless(target) or is_immune_to_criticals(state, target):
            return Refusal(CONDITIONS, "no-coup-de-grace", target=target.name)
        feet = distance(state, actor, target)
        if weapon.range and feet > 5:
            return Refusal(GRID, "out-of-reach", target=target.name, weapon=weapon.name, feet=feet)
        return reach_refusal(state, actor, target, weapon)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        weapon = weapon_of(actor, action)
        state.push(Step(COUP_DE_GRACE_STEP, actor.name, action.target, action.options, weapon))
        provoke(state, actor, threateners(state, actor, action.threats))


@step(COUP_DE_GRACE_STEP)
def _coup_de_grace(table: Table, state: State, step: Step) -> None:
    actor, target, attack = state.get(step.actor), state.get(step.target), step.attack
    assert attack is not None
    if not can_still_strike(state, actor, target, attack, step):
        return
    table.note(COUP, actor, target, weapon=attack.name)
    sneak = sneak_dice(table, state, actor, target, attack, step.flags)
    taken = deal_weapon_damage(table, state, actor, target, attack, step.flags, True, sneak)
    lethal = taken > 0 and not attack.nonlethal and not target.creature.regeneration
    if lethal and target.health != DEAD and not saves(table, state, target, "fort", 10 + taken):
        set_health(table, state, target, DEAD)
    if target.health == DEAD:
        table.note(SLAYS, actor, target)
    end_invisibility(table, state, actor)
