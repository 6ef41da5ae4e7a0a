"""A fight's log, a bounded stretch at a time."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from tussle.api.fight import Fight
from tussle.api.keeping import events_by_step, turns_had_begun
from tussle.api.screen import Screen, names_in
from tussle.engine.events import Event
from tussle.text.creature_sheet import EDITION_TITLES
from tussle.text.language import _
from tussle.text.narration import HEADING, TURN, Line, narrate
from tussle.text.problems import printable
from tussle.web.schemas.views import Log, LogLine

_STRETCH: Final = 200  # events
_LONGEST_RUN: Final = 20  # of rolls that are kept with the line that they lead to
_MID_TURN: Final = Event("turn")
_MARKUP: Final = re.compile(
    r"""[\\`*_\[\]<>#|~&$]
    | ^[-+]                         # a list or a rule
    | :(?=//) | (?<=www)\. | @      # what some readers make a link of""",
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER: Final = re.compile(r"^(\d+)([.)])")


class Stretch:
    """The latest events before the one numbered `before`."""

    def __init__(self, fight: Fight, before: int | None = None) -> None:
        steps = events_by_step(fight)
        earlier = sum(map(len, steps))
        end = earlier if before is None else min(before, earlier)
        found: list[Event] = []
        self._step_of: dict[int, int] = {}
        while steps and len(found) < _STRETCH + _LONGEST_RUN:
            events = steps.pop()
            earlier -= len(events)
            wanted = events[: max(0, end - earlier)][-_STRETCH - _LONGEST_RUN :]
            found[:0] = wanted
            self._step_of |= dict.fromkeys(map(id, wanted), len(steps))
        found = found[-_STRETCH - _LONGEST_RUN :]
        cut = max(0, len(found) - _STRETCH)
        while cut and found[cut - 1].type == "roll":
            cut -= 1
        self.events = found[cut:]
        self.start = end - len(self.events)
        self._first_step = len(steps)
        self._mid_turn = self.start > 0 and turns_had_begun(fight, len(steps))

    def with_steps(self, lines: Iterable[Line]) -> Iterator[tuple[int, Line]]:
        """A line that joins several events goes with the step of the line before."""
        step = self._first_step
        for line in lines:
            step = self._step_of.get(id(line.event), step)
            yield step, line

    def lines(self, events: Iterable[Event], names: Mapping[str, str]) -> list[Line]:
        lines = narrate([_MID_TURN, *events] if self._mid_turn else events, names)
        return [line for line in lines if line.event is not _MID_TURN]


def log_view(fight: Fight, players_side: str, before: int | None = None) -> Log:
    screen = Screen(fight)
    stretch, players, names = Stretch(fight, before), screen.onlooker(players_side), screen.names
    lines = [
        LogLine(
            step=step,
            text=line.text,
            level=line.level,
            type=line.event.type,
            rule=line.event.rule,
            setting=line.event.setting,
            arithmetic=list(line.arithmetic),
            detail=line.detail,
            secret=players.version_of(line.event) is None,
        )
        for step, line in stretch.with_steps(stretch.lines(stretch.events, names))
    ]
    return Log(lines=lines, earlier=stretch.start or None)


def log_markdown(fight: Fight) -> str:
    about = _("Rules {rules}, seed {seed}.")
    parts = [
        f"# {_escaped(fight.title or _('A fight'))}\n",
        about.format(rules=EDITION_TITLES[fight.rules], seed=fight.seed) + "\n",
    ]
    for line in narrate(fight.events, names_in(fight)):
        if line.detail:
            continue
        text = _escaped(line.text)
        if line.level == HEADING:
            parts.append(f"\n## {text}\n")
        elif line.level == TURN and line.event.type == "turn":
            parts.append(f"\n**{text}**\n")
        else:
            parts.append(f"- {text}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(parts)).rstrip() + "\n"


def _escaped(text: str) -> str:
    plain = _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))
    return _LIST_NUMBER.sub(r"\1\\\2", plain)
