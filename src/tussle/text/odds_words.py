"""Words for the rolls of an action, and for the ways in which it fails."""

from collections.abc import Mapping

from tussle.analysis import aftermath, outcomes
from tussle.analysis.aftermath import Toll
from tussle.analysis.outcomes import Cause, Outcomes, Stage
from tussle.engine.branching import Noted
from tussle.engine.events import Event
from tussle.engine.questions import CHANCE, CONTEST
from tussle.rules.d20.body.modifiers import ABILITY_DAMAGE, ABILITY_DRAIN, NEGATIVE_LEVELS
from tussle.text.arithmetic import number
from tussle.text.language import N_, _
from tussle.text.narration import narrate, roll_intro
from tussle.text.phrasebook import fill, section, signed, term

_WITHOUT_A_ROLL = {
    outcomes.ACTOR_DOWN: N_("{actor} is stopped before it is done."),
    outcomes.TARGET_DOWN: N_("{target} drops first."),
    outcomes.NOTHING: N_("The rules allow no success here."),
}
_TOLLS = {
    aftermath.ABILITY: N_("{target}: {name:term} takes hold"),
    aftermath.CONDITION: N_("{target}: {name:term}"),
    ABILITY_DAMAGE: N_("{target}: {name:term} damage"),
    ABILITY_DRAIN: N_("{target}: {name:term} drain"),
    NEGATIVE_LEVELS: N_("{target}: negative levels"),
    aftermath.MAXIMUM_HP: N_("{target}: hit points lost with their maximum, besides the damage"),
}


def toll_text(toll: Toll, names: Mapping[str, str]) -> str:
    creature, kind, name = toll
    return fill(_TOLLS[kind], {"target": creature, "name": name}, names)


def _span(least: str, most: str) -> str:
    return least if least == most else f"{least}…{most}"


def _intro(stage: Stage, names: Mapping[str, str]) -> str:
    first = stage.first
    label = first.bonus.label if first.bonus else ""
    text = roll_intro(first.roll.purpose, first.actor, first.target, label, first.against, names)
    if stage.ability:
        return f"{text} ({term(stage.ability)})"
    return _("{roll} (attack of opportunity)").format(roll=text) if stage.opportunity else text


def stage_text(stage: Stage, names: Mapping[str, str]) -> str:
    """Who rolls what. A figure that differs from path to path is given as a range."""
    intro, kind = _intro(stage, names), stage.first.kind
    if kind == CHANCE:
        return _("{roll}, avoided").format(roll=intro)
    shown = signed if kind == CONTEST else number
    own = _span(signed(min(stage.bonuses)), signed(max(stage.bonuses)))
    other = _span(shown(min(stage.against)), shown(max(stage.against)))
    return f"{intro}: {_('{roll} against {other}').format(roll=own, other=other)}"


def cause_text(cause: Cause, found: Outcomes, names: Mapping[str, str]) -> str:
    kind, name, _rule, actor, target = cause
    if kind in _WITHOUT_A_ROLL:
        return fill(_WITHOUT_A_ROLL[kind], {"actor": actor, "target": target}, names)
    if kind == outcomes.EVENT:
        return _told(found.events[cause], names) or _(_WITHOUT_A_ROLL[outcomes.NOTHING])
    stages = [
        stage
        for stage in found.stages.values()
        if (stage.first.roll.purpose, stage.first.actor, stage.first.target)
        == (name, actor, target)
    ]
    if kind == outcomes.ROLL and name == "attack" and sum(s.rolled for s in stages) > 1:
        return _("Every attack misses.")
    went_well = (kind == outcomes.RESISTED) != (stages[0].first.kind == CHANCE)
    words = section("ROLLS").get(name)
    said = words and (words.success if went_well else words.failure)
    template = said or (N_("success") if went_well else N_("failure"))
    outcome = fill(template, {"actor": actor, "target": target}, names)
    return f"{_intro(stages[0], names)} — {outcome}."


def reason_text(found: Outcomes, names: Mapping[str, str]) -> str:
    """Why it cannot succeed. A sample without a success does not show that."""
    obstacle, roll = found.obstacle(), found.hopeless_roll()
    if obstacle is None or found.samples or not found.attempt.goal:
        return ""
    if roll is None:
        return cause_text(obstacle, found, names)
    return _("No roll of the die is enough. {roll}.").format(roll=stage_text(roll, names))


def _told(noted: Noted, names: Mapping[str, str]) -> str:
    event = Event(noted.note.type, noted.note.rule, noted.actor, noted.target, noted.data)
    return " ".join(line.text for line in narrate([event], names))
