"""The two creatures of one question. Either may be a line with only the figures that it needs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any, Final

from tussle.analysis.matchup import Matchup
from tussle.api.arguments import expect, expect_optional, texts_by_name
from tussle.api.creatures import find_creature, find_named, typed_figures, unnamed_figures
from tussle.api.values import creature_from
from tussle.engine.branching import Rolled
from tussle.engine.questions import Question
from tussle.model.creature import Creature
from tussle.model.effects import ABILITIES, SAVES
from tussle.model.settings import RECOMMENDED, Settings, make_settings
from tussle.readers.editions import DEFAULT_EDITION, parse_edition
from tussle.readers.figure_line import FigureLine, figures_wanted, read_figure_line
from tussle.rules.d20.body.checks import SKILL_ABILITY
from tussle.rules.d20.body.weapons import all_attacks

Source = str | PathLike[str] | Creature | Mapping[str, Any]
Figure = tuple[str, str]  # whose, and which

_BY_LABEL: Final = {"AC": "ac", "touch AC": "touch", "CMB": "cmb", "CMD": "cmd"}
_SAME_NAME: Final = frozenset(["grapple", *SAVES, *ABILITIES, *SKILL_ABILITY])
# No guess at these is worth a number. Any one of the figures beside each will do in its place.
_NO_GUESS: Final = {
    "ac": [],
    "touch": ["ac"],
    "grapple": ["bab"],
    "cmb": ["bab", "grapple"],
    "cmd": ["bab"],
    "attack": ["bab"],
}
_WORKED_OUT_FROM: Final = {
    **dict.fromkeys(["grapple", "cmb", "attack", "bare hands"], ("bab", "str")),
    "cmd": ("bab", "str", "dex"),
}


@dataclass(frozen=True)
class Pair:
    creatures: tuple[Creature, Creature]
    given: tuple[frozenset[str] | None, ...]  # the figures typed, for each that is a line
    preset: str
    changes: tuple[tuple[str, str], ...]

    @property
    def rules(self) -> str:
        return self.creatures[0].rules

    @property
    def settings(self) -> Settings:
        return make_settings(self.preset, dict(self.changes))

    @property
    def has_lines(self) -> bool:
        return any(given is not None for given in self.given)

    def knows(self, index: int, figure: str) -> bool:
        given = self.given[index]
        return given is None or figure in given

    def whole(self) -> tuple[Creature, Creature]:
        """For a fight, which needs more than one question does."""
        for creature, given in zip(self.creatures, self.given, strict=True):
            if given is not None:
                FigureLine(creature, {}, given).whole()
        return self.creatures


def read_pair(
    first: Source,
    second: Source,
    rules: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
    reads_files: bool = True,
) -> Pair:
    """Without `rules`, the edition is that of the first creature which is not the default's."""
    expect_optional("preset", preset, str)
    expect_optional("rules", rules, str)
    changes = texts_by_name("settings", settings)
    make_settings(preset or RECOMMENDED, changes)
    if not rules:
        editions = (_read(source, None, reads_files)[0].rules for source in (first, second))
        rules = next((each for each in editions if each != DEFAULT_EDITION), DEFAULT_EDITION)
    edition = parse_edition(rules)
    (one, typed), (other, also_typed) = (_read(s, edition, reads_files) for s in (first, second))
    both = (creature_from(one, edition), creature_from(other, edition))
    return Pair(both, (typed, also_typed), preset or RECOMMENDED, tuple(changes.items()))


def _read(
    source: Source, rules: str | None, reads_files: bool
) -> tuple[Creature, frozenset[str] | None]:
    expect("source", source, str, PathLike, Creature, Mapping)
    if isinstance(source, Creature | Mapping):
        return creature_from(source, rules), None
    if source == "" and not reads_files:  # a card whose figures are yet to be asked for
        return read_figure_line("", rules).creature, frozenset()
    as_line = typed_figures if reads_files else unnamed_figures
    by_name = find_creature if reads_files else find_named
    if isinstance(source, str) and (line := as_line(source, rules)):
        return line.creature, line.given
    return by_name(str(source), rules), None


class Gaps:
    """Tells which of the figures that some rolls use were never typed."""

    def __init__(self, pair: Pair, matchup: Matchup, mirrored: bool = False) -> None:
        names = (matchup.target, matchup.actor) if mirrored else (matchup.actor, matchup.target)
        self._creatures = dict(zip(names, pair.creatures, strict=True))
        self._given = dict(zip(names, pair.given, strict=True))

    def needed(self, rolls: Iterable[Rolled]) -> list[Figure]:
        """Those without which there is no answer."""
        return [
            (name, "ac" if figure == "touch" else figure)
            for name, figure in self._missing(rolls)
            if figure in _NO_GUESS and (self._given[name] or set()).isdisjoint(_NO_GUESS[figure])
        ]

    def assumed(self, rolls: Iterable[Rolled], totals: Iterable[Question] = ()) -> list[Figure]:
        """Those that are worked out as for a creature file, or the ones that it would take.

        `totals` are further rolls: one that has no number to beat is never among `rolls`.
        """
        found = [
            (name, source)
            for name, figure in self._missing(rolls, totals)
            for source in _WORKED_OUT_FROM.get(figure, (figure,))
            if source not in (self._given[name] or ())
        ]
        return list(dict.fromkeys(found))

    def insist(self, rolls: Iterable[Rolled]) -> None:
        if needed := self.needed(rolls):
            name = needed[0][0]
            figures = list(dict.fromkeys(figure for whose, figure in needed if whose == name))
            raise figures_wanted(self._creatures[name], figures)

    def _missing(self, rolls: Iterable[Rolled], totals: Iterable[Question] = ()) -> list[Figure]:
        used = [
            (q.creature, self._figure(q.creature, q.bonus.label, "")) for q in totals if q.bonus
        ]
        for roll in rolls:
            own = roll.bonus.label if roll.bonus else ""
            used.append((roll.actor, self._figure(roll.actor, own, roll.roll.purpose)))
            used.append((roll.target, self._figure(roll.target, roll.against_label, "")))
        return [
            (name, figure)
            for name, figure in dict.fromkeys(used)
            if figure and (given := self._given.get(name)) is not None and figure not in given
        ]

    def _figure(self, name: str, label: str, purpose: str) -> str:
        if label in _BY_LABEL or label in _SAME_NAME:
            return _BY_LABEL.get(label, label)
        creature = self._creatures.get(name)
        if creature is None or any(attack.name == label for attack in all_attacks(creature)):
            return ""
        if purpose == "attack" and not creature.attacks:
            return "attack"
        return "bare hands" if label in ("touch", "unarmed strike") else ""
