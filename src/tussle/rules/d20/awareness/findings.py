"""Sums up a round of noticing: for each side, who noticed whom, and why the rest did not."""

from typing import Any, Final

from tussle.engine.register import Note
from tussle.engine.state import OPENING, State
from tussle.engine.table import Table
from tussle.rules.d20.awareness import perception
from tussle.rules.d20.awareness.guises import GUISE
from tussle.rules.d20.awareness.hiding import SPOT, SPOT_INVISIBLE
from tussle.rules.d20.awareness.noticing import AWARENESS
from tussle.rules.d20.awareness.perception import Finding
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.visibility import LIGHT, apart, terrain_of

NOTICED: Final = Note(AWARENESS, "noticed", secret=True)
UNNOTICED: Final = Note(AWARENESS, "unnoticed", secret=True)

# The special senses come under the rule of light. The most telling outcome is listed first.
_RULES: Final = {
    perception.CONCEALED: perception.SPOT_CONCEALMENT,
    perception.SHRUGGED_OFF: perception.LISTEN,
    perception.BEHIND_COVER: perception.TOTAL_COVER,
    perception.TOO_DARK: LIGHT,
    perception.NOT_EXAMINED: GUISE,
    perception.SEEN: SPOT,
    perception.MISSED: SPOT,
    perception.HEARD_IT: perception.LISTEN,
    perception.NOT_HEARD: perception.LISTEN,
}


def tell(table: Table, state: State, findings: list[Finding]) -> None:
    if not table.listening:
        return
    noticed: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        if finding.noticed:
            noticed.setdefault((finding.observer.side, finding.how), []).append(finding)
    for alike in noticed.values():
        _note(table, state, NOTICED, alike[0].how, alike)
    keen = {finding.observer.name for finding in findings if finding.noticed}
    failed: dict[str, list[Finding]] = {}
    for finding in findings:
        # One that is aware already has noticed something before.
        knew = state.phase == OPENING and not finding.observer.surprised
        if finding.observer.name not in keen and not knew:
            failed.setdefault(finding.observer.side, []).append(finding)
    for alike in failed.values():
        outcomes = [finding.how for finding in alike]
        _note(table, state, UNNOTICED, next(how for how in _RULES if how in outcomes), alike)


def _setting_behind(state: State, how: str) -> str:
    if how == perception.CONCEALED:
        return "spot-concealment"
    if how == perception.HEARD_IT or how == perception.SHRUGGED_OFF:
        return "heard-only"
    terrain = terrain_of(state)
    own_rate = terrain.per != 10 or terrain.penalty != 1
    return "terrain-penalties" if own_rate and _RULES.get(how) == SPOT else ""


def _check(state: State, finding: Finding) -> dict[str, Any]:
    by_ear = _RULES.get(finding.how) == perception.LISTEN
    return {
        "observer": finding.observer.name,
        "foes": [foe.name for foe in finding.foes],
        "how": finding.how,
        "skill": edition(state).skill_name("listen" if by_ear else "spot"),
        "total": finding.total,
        "against": finding.means
        or edition(state).skill_name("move silently" if by_ear else "hide"),
        "stealth": finding.stealth,
        "penalty": finding.penalty,
        "percent": finding.percent,
    }


def _cited(how: str, means: str) -> str:
    if means and _RULES.get(how) == SPOT:
        return SPOT_INVISIBLE if means == "invisibility" else GUISE
    return _RULES.get(how, LIGHT)


def _note(table: Table, state: State, note: Note, how: str, alike: list[Finding]) -> None:
    table.note(
        note,
        side=alike[0].observer.side,
        feet=min([apart(state, each.observer, foe) for each in alike for foe in each.foes]),
        checks=[_check(state, each) for each in alike],
        rule=_cited(how, alike[0].means),
        setting=_setting_behind(state, how),
    )
