"""core.lingering: bleeding wounds and fires, which hurt as their bearer's turns begin."""

from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.effects import BLEED
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.harm.damage import roll_part
from tussle.rules.d20.harm.effects import hurt_and_heal, lingers

LINGERING_HARM: Final = rule("core.lingering")
SUFFERS: Final = Note(LINGERING_HARM, "lingers", seen=Seen("burns"))
LINGER_STEP: Final = StepName("linger")


def lingering_on(who: Combatant, tag: str) -> list[ActiveEffect]:
    return [each for each in who.effects if tag in each.effect.tags and lingers(each.effect)]


def _worst_bleed(who: Combatant) -> ActiveEffect | None:
    """Of those that cost hit points, which do not add up."""
    wounds = [each for each in lingering_on(who, BLEED) if each.effect.damage]
    return max(wounds, key=lambda each: each.effect.damage[0].dice.maximum(), default=None)


def push_lingering(state: State, actor: Combatant) -> None:
    """As its turn begins."""
    for active in actor.effects:
        effect = active.effect
        if lingers(effect):
            lesser = BLEED in effect.tags and effect.damage and active is not _worst_bleed(actor)
            if not lesser:
                state.push(Step(LINGER_STEP, actor.name, active=active))


@step(LINGER_STEP)
def _linger(table: Table, state: State, step: Step) -> None:
    who, active = state.get(step.actor), step.active
    if active is not None and active in who.effects and is_there(who):
        effect, source = active.effect, state.named.get(active.source)
        table.note(SUFFERS, who, burns=BLEED not in effect.tags)
        amounts = [roll_part(table, source or who, who, part) for part in effect.damage]
        hurt_and_heal(table, state, source, who, effect, amounts)
