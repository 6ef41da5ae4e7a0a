"""Attacks of opportunity."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Choice, Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.awareness.noticing import reveal
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import CONFUSED, is_conscious
from tussle.rules.d20.body.flat_footed import bars_opportunity
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.body.modifiers import current_modifier
from tussle.rules.d20.body.restraints import GASEOUS
from tussle.rules.d20.feature_rule import is_granted
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.sight import has_cover, is_unseen
from tussle.rules.d20.space.threat import threatening_attack

OPPORTUNITY: Final = rule("core.opportunity")
TAKE_IT: Final = Choice(OPPORTUNITY, "opportunity", reaction=True)
TUMBLE: Final = Roll(OPPORTUNITY, "tumble")
TUMBLE_THROUGH: Final = Roll(OPPORTUNITY, "tumble-through")
PROVOKES: Final = Note(OPPORTUNITY, "opportunity", seen=Seen())
DECLINES: Final = Note(OPPORTUNITY, "opportunity-declined", seen=Seen())

TOTAL_DEFENCE: Final = "total-defence"

OPPORTUNITY_STEP: Final = StepName("opportunity")


def opportunity_attack(state: State, who: Combatant, target: Combatant) -> Attack | None:
    """What it would strike with if the target provoked now; None if it could not."""
    attack = threatening_attack(state, who, target)
    if attack is None or bars_opportunity(state, who) or TOTAL_DEFENCE in who.marks:
        return None
    if CONFUSED in who.conditions:
        return None
    allowed = 1
    if is_granted(who, "extra-opportunities"):
        allowed += max(0, current_modifier(state, who, "dex"))
    if who.opportunities_taken >= allowed or who.name in target.unnoticed_by:
        return None
    if state.holds and not edition(state).can_take_opportunity(state, who):
        return None
    if state.holds and is_swallowed(state, target):
        return None
    if who.conditions and not who.conditions.isdisjoint([GASEOUS, "bound"]):
        return None
    if is_unseen(state, who, target) or has_cover(state, who, target, False):
        return None
    return attack


def threateners(state: State, actor: Combatant, stated: tuple[str, ...]) -> list[Combatant]:
    """The foes whom it would provoke: by the map, or those whom the game master has `stated`."""
    foes = state.combatants if state.grid else [state.get(name) for name in stated]
    return [
        foe
        for foe in foes
        if foe.side != actor.side and opportunity_attack(state, foe, actor) is not None
    ]


def provoke(
    state: State,
    actor: Combatant,
    foes: list[Combatant],
    because: str = OPPORTUNITY,
    flags: frozenset[str] = NO_FLAGS,
    passed: int = 0,
) -> None:
    """Push each foe's opportunity; push what it interrupts first. `because` is a rule's id."""
    for index in reversed(range(len(foes))):
        foe = foes[index].name
        state.push(
            Step(OPPORTUNITY_STEP, foe, actor.name, flags, foes_passed=passed + index, rule=because)
        )


def moved_past(mover: Combatant, foe: Combatant) -> str:
    """Marks a turn in which its moving gives that foe no further opportunity."""
    return f"{mover.name} moved past {foe.name}"


@step(OPPORTUNITY_STEP)
def _opportunity(table: Table, state: State, step: Step) -> None:
    who, target = state.get(step.actor), state.get(step.target)
    attack = opportunity_attack(state, who, target)
    if attack is None or not is_conscious(target):
        return
    if "moving" in step.flags:
        # All the squares that it leaves in one turn are one opportunity.
        passed = moved_past(target, who)
        if passed in state.turn.marks:
            return
        if "tumble" in step.flags and tumbles(table, state, target, who, step.foes_passed, False):
            return
        state.turn.mark(passed)
    flags = step.flags | {"opportunity"}
    instead = _manoeuvres(state, who, target, attack, flags)
    chosen = table.choose(TAKE_IT, who, ["yes", *instead, "no"], target)
    if chosen == "no":
        table.note(DECLINES, who, target)
        return
    who.opportunities_taken += 1
    if who.unnoticed_by:
        reveal(table, state, who, target.name)
    table.note(PROVOKES, who, target, rule=step.rule)
    if chosen in instead:
        state.edition.actions[chosen].take_opportunity(table, state, who, instead[chosen])
    else:
        state.push(Step(STRIKE_STEP, who.name, target.name, flags, attack))


def _manoeuvres(
    state: State, who: Combatant, target: Combatant, attack: Attack, flags: frozenset[str]
) -> dict[str, Action]:
    """Those that could take the place of the blow, by kind."""
    found: dict[str, Action] = {}
    for manoeuvre in state.edition.manoeuvres:
        action = Action(manoeuvre.kind, target.name, attack.name, flags)
        if manoeuvre.fits_opportunity(state, who, action):
            found[manoeuvre.kind] = action
    return found


def tumbles(
    table: Table, state: State, mover: Combatant, foe: Combatant, passed: int, through: bool
) -> bool:
    """Past a foe, or `through` its space, after `passed` others in this move."""
    dc = edition(state).tumble_dc(table, state, mover, foe, passed, through)
    bonus = skill_bonus(state, mover, "tumble", table.listening)
    return bool(table.check(TUMBLE_THROUGH if through else TUMBLE, mover, bonus, dc, foe))
