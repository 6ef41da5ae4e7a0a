"""Whirlwind and vortex: a form that batters those whom it touches, and carries them off."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Damage
from tussle.model.effects import RULED, Effect
from tussle.model.features import Feature
from tussle.rules.d20.actions.walking import SAFE
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.body.conditions import WHIRLING, can_act, is_there
from tussle.rules.d20.body.flying import fly_speed
from tussle.rules.d20.body.restricting import Restricting
from tussle.rules.d20.body.special_holds import feature_of_kind
from tussle.rules.d20.body.weapons import is_held
from tussle.rules.d20.feature_rule import FEATURE_STEP, register
from tussle.rules.d20.feature_triggers import STRUCK
from tussle.rules.d20.harm.binding import why_not_bound
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import remove_effect
from tussle.rules.d20.harm.tethers import bound_by, set_loose
from tussle.rules.d20.holds.ability_action import CATCHES, AbilityAction
from tussle.rules.d20.holds.overwhelming import footprint, push_approach, way_refusal
from tussle.rules.d20.space.grid import PLACED, distance, nearest_room, put, square_of
from tussle.rules.d20.turns.costs import FREE, MOVE

WHIRLWIND: Final = "feature.whirlwind"
BATTERS: Final = Note(WHIRLWIND, "batters", seen=Seen("feature"))
VORTEX: Final = "vortex"  # the name of one that needs water
_FORM: Final = "whirling form"  # an effect, and the counter of the round when it may next begin
_CONTACT: Final = frozenset([STRUCK])


def _own(actor: Combatant) -> Feature | None:
    return feature_of_kind(actor, "whirlwind")


def _eject(table: Table, state: State, owner: Combatant, feature: Feature) -> None:
    for victim in bound_by(state, owner, feature.name):
        set_loose(table, state, victim, feature.name)


class Whirl(ActionRule):
    """Takes the form, or leaves it."""

    kind: str = "whirl"
    rule: str = WHIRLWIND
    tags: frozenset[Tag] = tagged("special-ability")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        feature = _own(actor)
        return [] if feature is None else [Action(self.kind, name=feature.name)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if _own(actor) is None:
            return Refusal(WHIRLWIND, "no-such-feature", actor=actor.name, feature="whirlwind")
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        feature, ready = _own(actor), actor.counter(_FORM)
        assert feature is not None
        if WHIRLING in actor.conditions:
            return None
        if feature.name == VORTEX and not state.scene.terrain.endswith("water"):
            return Refusal(WHIRLWIND, "needs-water")
        if state.round < ready:
            name = feature.name
            return Refusal(
                WHIRLWIND, "feature-not-ready", actor=actor.name, feature=name, round=ready
            )
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature = _own(actor)
        assert feature is not None
        _eject(table, state, actor, feature)
        if WHIRLING in actor.conditions:
            remove_effect(table, state, actor, _FORM)
            return
        rounds = max(1, actor.creature.hit_dice // 2)
        form = Effect(_FORM, conditions=(WHIRLING,), rounds=rounds, tags=frozenset([RULED]))
        apply_effect(table, state, actor, [actor], form)
        if feature.recharge is not None:
            actor.set_counter(_FORM, state.round + feature.recharge.maximum())


class Eject(Whirl):
    kind: str = "eject"
    costs: Cost = FREE

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return super().candidates(state, actor) if WHIRLING in actor.conditions else []

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        whirls = WHIRLING in actor.conditions
        return None if whirls else Refusal(WHIRLWIND, "not-whirling", actor=actor.name)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature = _own(actor)
        assert feature is not None
        _eject(table, state, actor, feature)


class Sweep(AbilityAction):
    """A move through the space of `target`, and of the other foes that its own then covers."""

    kind: str = "sweep"
    rule: str = WHIRLWIND
    uses: str = "whirlwind"
    tags: frozenset[Tag] = tagged("hostile", "moves")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return super().candidates(state, actor) if WHIRLING in actor.conditions else []

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return MOVE

    def obstacle(
        self, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> Refusal | None:
        if WHIRLING not in actor.conditions:
            return Refusal(WHIRLWIND, "not-whirling", actor=actor.name)
        if feature.effect is None or why_not_bound(state, target, feature.effect) == "too-large":
            return self.too_large(target, feature)
        if _touched(actor) in target.marks or target in bound_by(state, actor, feature.name):
            return Refusal(WHIRLWIND, "swept-already", target=target.name)
        return way_refusal(state, actor, target)

    def prepare(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        push_approach(state, actor, action, frozenset([SAFE]))

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        assert step.action is not None
        if distance(state, actor, target) <= 5:
            for victim in reversed(footprint(state, actor, target, step.action, target.size)[1]):
                state.push(
                    Step(FEATURE_STEP, actor.name, victim.name, _CONTACT, feature=step.feature)
                )


def _touched(owner: Combatant) -> str:
    """Marks whom it has swept over, until that creature's next turn."""
    return f"swept by {owner.name}"


class Whirlwind(Restricting):
    """`dice` is the damage of a contact. Its effect lifts a victim, and has that of each round."""

    kind: str = "whirlwind"

    def actions(self) -> list[ActionRule]:
        return [Whirl(), Sweep(), Eject()]

    def forbids(
        self, state: State, feature: Feature, owner: Combatant, actor: Combatant, action: Action
    ) -> Refusal | None:
        if actor is not owner or WHIRLING not in owner.conditions or action.kind == "sweep":
            return None
        tags = state.edition.actions[action.kind].tags
        if "hostile" in tags and "spell" not in tags:
            return Refusal(WHIRLWIND, "barred-by", actor=owner.name, condition=WHIRLING)
        return None

    def answers_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        bare = hit.attack is not None and not hit.attack.range and not is_held(hit.attack)
        return bare and WHIRLING in state.get(hit.target).conditions

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return bool(bound_by(state, owner, feature.name))

    def follows_move(self, state: State, owner: Combatant, mover: Combatant, move: Action) -> bool:
        return mover is owner and WHIRLING in owner.conditions

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        carried = bound_by(state, owner, feature.name)
        if WHIRLING not in owner.conditions or not can_act(owner):
            _eject(table, state, owner, feature)
        elif step.action is not None:
            for victim in carried if state.grid else []:
                self._carry(table, state, owner, victim)
        elif not step.target:
            for victim in reversed(carried):
                state.push(Step(FEATURE_STEP, owner.name, victim.name, feature=feature))
        elif STRUCK not in step.flags:
            self._toss_about(table, state, feature, owner, state.get(step.target))
        elif state.get(step.target) not in carried:
            self._touch(table, state, feature, owner, state.get(step.target))

    def _carry(self, table: Table, state: State, owner: Combatant, victim: Combatant) -> None:
        if distance(state, owner, victim) > 5 and not state.holds_of(victim):
            put(state, victim, nearest_room(state, victim, square_of(owner)))
            table.note(PLACED, victim, to=[victim.x, victim.y])

    def _touch(
        self, table: Table, state: State, feature: Feature, owner: Combatant, victim: Combatant
    ) -> None:
        lift = feature.effect
        if lift is None or lift.save is None or feature.dice is None or not is_there(victim):
            return
        if _touched(owner) in victim.marks or why_not_bound(state, victim, lift) == "too-large":
            return
        victim.mark(_touched(owner))
        table.note(BATTERS, owner, victim, feature=feature.name)
        if not saves(table, state, victim, "ref", lift.save.dc):
            hurt_by(table, state, owner, victim, (Damage(feature.dice),), WHIRLWIND)
        if is_there(victim) and apply_effect(table, state, owner, [victim], lift):
            table.note(CATCHES, owner, victim, feature=feature.name)

    def _toss_about(
        self, table: Table, state: State, feature: Feature, owner: Combatant, victim: Combatant
    ) -> None:
        """One that can fly, or anyone in water, gets a save to leave."""
        lift = feature.effect
        able = feature.name == VORTEX or fly_speed(victim) > 0
        if lift is None or lift.save is None or not able or not can_act(victim):
            return
        if saves(table, state, victim, "ref", lift.save.dc):
            set_loose(table, state, victim, feature.name)


register(Whirlwind())
