"""D&D 4e, deliberately small: the start of combat, basic attacks and the grab."""

from typing import Final

from tussle.engine.combatant import DEAD, HEALTHY, UNCONSCIOUS, Combatant, Health
from tussle.engine.edition import Refusal
from tussle.engine.state import SURPRISE, State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.actions.end_turn import EndTurn
from tussle.rules.d20.body.conditions import DAZED, let_act
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.feature_rule import feature_actions
from tussle.rules.d20.holds.side_by_side import DRAGGING
from tussle.rules.d20.hooks import D20Edition
from tussle.rules.d20.shared_actions import all_rulings, start_actions
from tussle.rules.dnd4 import actions, figures, grab, opening

# The shared rules that this edition uses as they are, and those that its own rules restate.
_KEPT: Final = (
    *("core.conditions", "core.concealment", "core.cover", "core.damage", "core.durations"),
    *("core.afflictions", "core.features"),
    *("core.effect", "core.no-map", "core.override", "core.printed-figures", "core.recovery"),
    *("core.reminders", "core.saves", "core.stacking", "core.stalemate", "core.weapons"),
    *("start.delay", "start.distance", "start.ready", "start.simultaneous"),
)
_RESTATED: Final = {
    figures.TURN: (
        *("core.actions", "core.attack", "core.critical", "core.dying", "core.grid"),
        *("core.move", "core.nonlethal", "core.opportunity", "core.ranged"),
    ),
    figures.SURPRISE: ("start.awareness", "start.listen", "start.spot", "start.surprise-round"),
    opening.INITIATIVE: (
        *("start.initiative", "start.initiative-pre-rolled", "start.initiative-tie"),
        *("start.newcomer", "start.newcomer-book", "start.newcomer-hidden"),
    ),
}
_SKILLS: Final = {
    "spot": "perception",
    "listen": "perception",
    "hide": "stealth",
    "move silently": "stealth",
}


class Dnd4(D20Edition):
    name: str = "4e"
    rule_prefixes: tuple[str, ...] = ("4e.", *_KEPT)
    first_step: StepName = opening.OPEN
    quick_action: str = "minor"
    cheap_diagonals: bool = True
    replaces_attack_figures: bool = True
    newcomers_take_stock: bool = False
    surprised_threaten: bool = False

    def __init__(self) -> None:
        super().__init__(
            [
                grab.Sustain(),
                grab.MoveGrabbed(),
                grab.Release(),
                grab.Escape(),
                actions.BasicAttack(),
                grab.Grab(),
                actions.Walk(),
                actions.Shift(),
                actions.StandUp(),
                actions.DropProne(),
                actions.Draw(),
                actions.Drop(),
                actions.PickUp(),
                *[rule for rule in start_actions() if rule.kind != "distance"],
                *feature_actions(self.name),
                EndTurn(),
                *all_rulings(),
                grab.SetHold(),
                grab.EndHold(),
            ],
            {},
        )
        let_act(self.name, DAZED)
        self.rule_aliases = {shared: own for own, ids in _RESTATED.items() for shared in ids}

    def forbids(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if state.holds and "moves" in self.actions[action.kind].tags:
            return grab.immobility(state, actor)
        if state.holds and action.kind == "delay" and grab.grabs_by(state, actor):
            return Refusal(grab.SUSTAIN, "4e-no-delay", actor=actor.name)
        return None

    def begin_turn(self, table: Table, state: State, actor: Combatant) -> None:
        self.change_turns(state)
        # Where it has one action, a minor action is that one, and not a second.
        actor.swift_spent = state.phase == SURPRISE or DAZED in actor.conditions

    def change_turns(self, state: State) -> None:
        """An opportunity attack is once in each other creature's turn, not once a round."""
        for combatant in state.combatants:
            combatant.opportunities_taken = 0

    def end_turn(self, table: Table, state: State, actor: Combatant) -> None:
        if state.holds:
            grab.end_unsustained(table, state, actor)

    def is_flat_footed(self, combatant: Combatant) -> bool:
        return False

    def skill_name(self, skill: str) -> str:
        return _SKILLS.get(skill, skill)

    def hold_conditions(self, state: State, combatant: Combatant) -> list[str]:
        grabbed = ["grabbed"] if grab.grabs_on(state, combatant) else []
        return grabbed + (["grabbing"] if grab.grabs_by(state, combatant) else [])

    def can_take_opportunity(self, state: State, combatant: Combatant) -> bool:
        return not any(DRAGGING in hold.marks for hold in grab.grabs_on(state, combatant))

    def shares_space(self, state: State, one: Combatant, other: Combatant) -> bool:
        return any(
            DRAGGING in hold.marks and hold.joins(one.name) and hold.joins(other.name)
            for hold in state.holds
        )

    def review_holds(self, table: Table, state: State) -> None:
        grab.review_grabs(table, state)

    def own_attack_bonus(
        self,
        state: State,
        attacker: Combatant,
        target: Combatant,
        attack: Attack,
        step: Step,
        itemised: bool,
    ) -> Tally:
        return figures.attack_bonus(state, attacker, target, attack, step.flags, itemised)

    def own_defence(
        self,
        state: State,
        defender: Combatant,
        attacker: Combatant,
        attack: Attack,
        flags: frozenset[str],
        itemised: bool,
    ) -> Tally:
        return figures.defence(state, defender, attack.defence, itemised)

    def gives_cover(self, between: Combatant, attacker: Combatant, ranged: bool) -> bool:
        return ranged and between.side != attacker.side

    def critical_is_maximum(self) -> bool:
        return True

    def health_of(self, combatant: Combatant) -> Health | None:
        """Down at 0 hit points, and dead at minus half of its full ones."""
        if combatant.hp > combatant.nonlethal:
            return HEALTHY
        dead_at = 0 if is_unliving(combatant) else -(combatant.creature.hp // 2)
        return DEAD if combatant.hp <= dead_at else UNCONSCIOUS
