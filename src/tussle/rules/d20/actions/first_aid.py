"""core.lingering: staunching a wound, and putting out a fire on oneself."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import BLEED, BURNING, EASILY_PUT_OUT
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.body.checks import SAVE, save_bonus, skill_bonus
from tussle.rules.d20.body.conditions import PRONE, add_condition, can_act, is_there
from tussle.rules.d20.harm.lasting import end_effects
from tussle.rules.d20.harm.lingering import LINGERING_HARM, lingering_on
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.costs import FULL_ROUND, MOVE

STAUNCH_ROLL: Final = Roll(LINGERING_HARM, "staunch")
STAUNCHES: Final = Note(LINGERING_HARM, "staunches", seen=Seen())
PUTS_OUT: Final = Note(LINGERING_HARM, "puts-out", seen=Seen())
STAUNCH_STEP: Final = StepName("staunch")

_USUAL_DC: Final = 15
_FOR_ROLLING: Final = 4


def _heal_dc(state: State, wound: ActiveEffect) -> int:
    """The ability that made the wound may give its own as its `amount`."""
    source = state.named.get(wound.source)
    features = () if source is None else source.creature.features
    return next((f.amount for f in features if f.name == wound.effect.name), 0) or _USUAL_DC


def _patient(state: State, actor: Combatant, action: Action) -> Combatant:
    return state.named.get(action.target, actor)


class Staunch(ActionRule):
    """Its own wound, or that of `target`."""

    kind: str = "staunch"
    rule: str = LINGERING_HARM
    goal: str = STAUNCHES.type
    tags: frozenset[Tag] = tagged("needs-hands")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, "" if ally is actor else ally.name)
            for ally in state.combatants
            if ally.effects and ally.side == actor.side and is_there(ally)
            if lingering_on(ally, BLEED)
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        patient = _patient(state, actor, action)
        if not lingering_on(patient, BLEED):
            return Refusal(self.rule, "not-bleeding", target=patient.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        patient = _patient(state, actor, action)
        if distance(state, actor, patient) > 5:
            return Refusal(self.rule, "too-far-to-tend", target=patient.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(Step(STAUNCH_STEP, actor.name, _patient(state, actor, action).name))
        provoke(state, actor, threateners(state, actor, action.threats))


@step(STAUNCH_STEP)
def _staunch(table: Table, state: State, step: Step) -> None:
    healer, patient = state.get(step.actor), state.get(step.target)
    wounds = lingering_on(patient, BLEED)
    if wounds and can_act(healer):
        bonus = skill_bonus(state, healer, "heal", table.listening)
        dc = max([_heal_dc(state, wound) for wound in wounds])
        if table.check(STAUNCH_ROLL, healer, bonus, table.dc(dc), patient):
            table.note(STAUNCHES, healer, patient)
            end_effects(table, state, patient, wounds)


class PutOut(ActionRule):
    """With "roll", it drops and rolls on the ground."""

    kind: str = "put-out"
    rule: str = LINGERING_HARM
    accepts: tuple[str, ...] = ("roll",)
    goal: str = PUTS_OUT.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if not actor.effects or not lingering_on(actor, BURNING):
            return []
        rolling = [] if _is_easy(actor) else [Action(self.kind, options=frozenset(["roll"]))]
        return [Action(self.kind), *rolling]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return MOVE if _is_easy(actor) else FULL_ROUND

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not lingering_on(actor, BURNING):
            return Refusal(self.rule, "not-burning", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        fires = lingering_on(actor, BURNING)
        dcs = [fire.effect.save.dc for fire in fires if fire.effect.save is not None]
        if not _is_easy(actor):
            bonus = save_bonus(state, actor, "ref", table.listening)
            if "roll" in action.options:
                add_condition(table, state, actor, PRONE)
                bonus.add("rolling on the ground", _FOR_ROLLING, self.rule)
            if not table.check(SAVE, actor, bonus, table.dc(max(dcs, default=_USUAL_DC))):
                return
        table.note(PUTS_OUT, actor)
        end_effects(table, state, actor, fires)


def _is_easy(who: Combatant) -> bool:
    return all(EASILY_PUT_OUT in fire.effect.tags for fire in lingering_on(who, BURNING))
