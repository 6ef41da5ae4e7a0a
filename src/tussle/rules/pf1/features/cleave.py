"""Cleave: a standard action that carries on after a hit; with Great Cleave, after each."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.effects import Modifier
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import (
    HIT,
    STRIKE_STEP,
)
from tussle.rules.d20.attack.targeting import (
    STATED,
    no_such_weapon,
    push_strike,
    reach_refusal,
    targets_for,
    weapon_of,
    weapons_named,
)
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.stances import take_stance
from tussle.rules.d20.body.weapons import WEAPONS
from tussle.rules.d20.feature_rule import borrow, has_feature, register
from tussle.rules.d20.features import cleave
from tussle.rules.d20.features.cleave import CLEAVE
from tussle.rules.d20.space.grid import distance
from tussle.rules.pf1 import NAME

SWEEPS: Final = Note(CLEAVE, "pf-cleave", seen=Seen())

CLEAVING: Final = "cleaving"  # the flag of a strike that may carry on


def _can_cleave(actor: Combatant) -> bool:
    return has_feature(actor, "cleave") or has_feature(actor, "great cleave")


class CleaveAction(ActionRule):
    """One attack and, on a hit, another on a foe next to the first; at −2 AC for a round."""

    kind: str = "cleave"
    rule: str = CLEAVE
    accepts: tuple[str, ...] = STATED
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HIT.type
    tags: frozenset[Tag] = tagged("hostile")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if not _can_cleave(actor):
            return []
        foes = [foe for foe in targets_for(state, actor) if is_conscious(foe)]
        return [
            Action(self.kind, foe.name)
            for foe in foes
            if any(other is not foe and distance(state, foe, other) <= 5 for other in foes)
        ]

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        return weapons_named(actor, action)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return no_such_weapon(actor, action)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon = weapon_of(actor, action)
        assert weapon is not None
        if not _can_cleave(actor):
            return Refusal(CLEAVE, "needs-feat", actor=actor.name, feat="cleave")
        if weapon.range:
            return Refusal(WEAPONS, "pf-cleave-needs-melee", actor=actor.name)
        return reach_refusal(state, actor, state.get(action.target), weapon)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        borrow(actor, "cleave")
        take_stance(actor, Modifier("ac", -2, source=CLEAVE))
        table.note(SWEEPS, actor)
        flags = action.options | {CLEAVING}
        strike = Step(STRIKE_STEP, actor.name, action.target, flags, weapon_of(actor, action))
        push_strike(state, actor, action, strike)


class Cleave(cleave.Cleave):
    def actions(self) -> list[ActionRule]:
        return [CleaveAction()]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return CLEAVING in hit.flags

    def may_be_next(self, state: State, foe: Combatant, step: Step) -> bool:
        fresh = all(name != foe.name for name, _ in state.turn.hits)
        return fresh and distance(state, state.get(step.target), foe) <= 5

    def strike(self, state: State, owner: Combatant, foe: str, step: Step) -> None:
        flags = frozenset([CLEAVING] if has_feature(owner, "great cleave") else [])
        state.push(Step(STRIKE_STEP, owner.name, foe, flags, step.attack))


register(Cleave(), NAME)
