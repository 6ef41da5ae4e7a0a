"""Odds before any fight: of two creatures side by side, and of an encounter's sighting."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from os import PathLike
from typing import Any

from tussle.analysis.chances import chance_of
from tussle.analysis.forecast import ActionForecast
from tussle.analysis.intervals import Estimate, share
from tussle.analysis.limits import MOST_FIGHTS, check_range
from tussle.analysis.matchup import GIVEN, QUESTIONS, Matchup
from tussle.analysis.race import MOST_ROUNDS, Race
from tussle.analysis.sighting import sample_sightings
from tussle.analysis.walk import BUDGET
from tussle.api.arguments import expect, expect_optional
from tussle.api.odds import Odds, as_strings, attempt_odds, refused_odds
from tussle.api.pairs import Gaps, Pair, Source, read_pair
from tussle.api.walk_through import staged
from tussle.api.ways_out import WayOut, other_way_out
from tussle.model.encounter import Encounter
from tussle.model.messages import InputError, unknown
from tussle.rules.d20.turns.preview import first_roll
from tussle.rules.d20.turns.setup import new_state
from tussle.rules.editions import edition_named
from tussle.text.creature_names import shown_names
from tussle.text.creature_summary import not_automated
from tussle.text.language import N_
from tussle.text.left_out import sighting_notes, unplayed_at_sighting
from tussle.text.phrasebook import fill
from tussle.text.quick_words import assumes_lines

SIGHTINGS = 4_000
_RACES = ("grapple", "grab", "pin", "escape")


@dataclass(frozen=True)
class GrappleRace:
    """The defender's chance to be "free", "held" and "pinned" at the end of each round."""

    defender: str
    tactics: tuple[str, ...]
    rounds: tuple[Mapping[str, Fraction], ...]
    samples: int  # 0 where it is exact
    other_way: "GrappleRace | None" = None  # the same race, where another way out is better

    def to_json(self) -> dict[str, Any]:
        return {
            "defender": self.defender,
            "tactics": list(self.tactics),
            "exact": not self.samples,
            "samples": self.samples,
            "rounds": [{"round": n, **as_strings(each)} for n, each in enumerate(self.rounds, 1)],
            "other_way": self.other_way and self.other_way.to_json(),
        }


@dataclass(frozen=True)
class MatchupOdds:
    action: str
    actor: str
    target: str
    given: str
    rules: str
    odds: Odds
    race: GrappleRace | None
    not_automated: Mapping[str, tuple[str, ...]]
    names: Mapping[str, str]  # as shown in the reader's language, where they differ
    other_way: WayOut | None = None  # of an escape: the best way out besides it
    assumes: tuple[str, ...] = ()  # sentences on the figures that were not typed

    @property
    def success(self) -> Fraction:
        return self.odds.success or Fraction(0)

    def to_json(self) -> dict[str, Any]:
        asked = {key: getattr(self, key) for key in ("action", "actor", "target", "given", "rules")}
        return {
            **self.odds.to_json(),
            **asked,
            "race": self.race and self.race.to_json(),
            "other_way": self.other_way and self.other_way.to_json(),
            "assumes": list(self.assumes),
            "not_automated": {name: list(each) for name, each in self.not_automated.items()},
        }


def check_question(action: str) -> None:
    if action not in QUESTIONS:
        raise unknown("action", action, [*QUESTIONS, "surprise"])


def matchup_odds(
    action: str,
    actor: Source,
    target: Source,
    *,
    given: str | None = None,
    rounds: int | None = None,
    rules: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
    budget: int = BUDGET,
) -> MatchupOdds:
    """What `tussle odds ACTION ACTOR TARGET` tells. `rounds` adds the race of a grapple."""
    expect("action", action, str)
    expect_optional("given", given, str)
    expect_optional("rounds", rounds, int)
    expect("budget", budget, int)
    check_question(action)
    given = given or QUESTIONS[action]
    if given not in GIVEN:
        raise unknown("value", given, GIVEN, place="--given")
    if rounds is not None:
        check_range(rounds, 1, MOST_ROUNDS, "--rounds")
        if action not in _RACES:
            raise InputError("option-not-for", place="--rounds", action=action)
    duel = read_pair(actor, target, rules, preset, settings)
    first, second = duel.creatures
    matchup = Matchup(action, first, second, given, duel.settings)
    unmapped = Matchup(action, first, second, given, duel.settings, grid=False)
    # A Tiny creature or a reach weapon cannot strike an adjacent square: it is given its reach.
    if matchup.refusal is not None and matchup.refusal.code == "out-of-reach":
        matchup = unmapped
    gaps, assumed = Gaps(duel, matchup), []
    if matchup.refusal is None:
        if duel.has_lines:
            rolls = ActionForecast(matchup.attempt(), matchup.target)
            gaps.insist(rolls.deciding)
            assumed = gaps.assumed(
                [stage.first for stage in rolls.stages.values()],
                first_roll(matchup.state, matchup.state.get(matchup.actor), matchup.action),
            )
        found = attempt_odds(matchup.attempt(), budget)
    else:
        found = refused_odds(matchup.refusal)
    state = matchup.state
    return MatchupOdds(
        action,
        matchup.actor,
        matchup.target,
        given,
        duel.rules,
        found,
        _races(duel, unmapped, rounds, budget) if rounds and unmapped.staged else None,
        {c.name: tuple(not_automated(c.creature)) for c in state.combatants},
        shown_names(state),
        other_way_out(unmapped, gaps) if action == "escape" else None,
        assumes_lines(assumed, shown_names(state)),
    )


def _races(duel: Pair, matchup: Matchup, rounds: int, budget: int) -> GrappleRace:
    """By the plain check; and by the best other way of escaping, where that is likelier."""
    race = Race(matchup, rounds, budget)
    Gaps(duel, matchup).insist(race.rolls.values())
    by_check = _race(matchup, race, None)
    defends_second = race.defender == matchup.target
    held = staged(duel, "held", defends_second, "escape")
    way = other_way_out(held, Gaps(duel, held, defends_second))
    if way is None or way.action.kind != "escape" or held.refusal is not None:
        return by_check
    if way.success <= chance_of(held.attempt())[0]:
        return by_check
    other = Race(matchup, rounds, budget, replace(way.action, target=race.aggressor))
    return replace(by_check, other_way=_race(matchup, other, way))


def _race(matchup: Matchup, race: Race, way: WayOut | None) -> GrappleRace:
    names = shown_names(matchup.state)
    seizes = (
        N_("{actor} attacks with each limb that grabs, until it has a hold.")
        if race.limbs
        else N_("{actor} tries to grapple as often as it can, until it has a hold.")
    )
    keeps = (
        N_("Then it tries to pin, and to keep the pin.")
        if "pin" in matchup.state.edition.actions
        else N_("Then it keeps the hold.")
    )
    resists = N_(
        "{target} tries to escape as often as it can. "
        "When free it stays within reach, and makes only attacks of opportunity."
    )
    who = {"actor": race.aggressor, "target": race.defender}
    tactics = [f"{fill(seizes, who, names)} {fill(keeps, who)}", fill(resists, who, names)]
    if way is not None:
        template = N_("The same race, with {target} trying this in place of the check: {way}.")
        tactics = [fill(template, {**who, "way": way.text}, names)]
    elif race.may_be_helpless:
        tactics.append(fill(N_("While {target} is helpless, that counts as pinned."), who, names))
    return GrappleRace(race.defender, tuple(tactics), tuple(race.rounds), race.samples)


@dataclass(frozen=True)
class SurpriseOdds:
    """Sampled. Those who arrive later are left out."""

    samples: int
    seed: int
    aware: Mapping[str, Estimate]
    sides: Mapping[str, str]
    surprise_round: Estimate
    names: Mapping[str, str]  # as shown in the reader's language, where they differ
    not_automated: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of noticing
    left_out: tuple[str, ...] = ()  # sentences, in the reader's language
    surprised: Mapping[str, Estimate] = field(default_factory=dict)  # loses a surprise round
    ambushes: Mapping[str, Estimate] = field(default_factory=dict)  # by side: it alone acts in one

    def to_json(self) -> dict[str, Any]:
        return {
            "exact": False,
            "not_automated": {name: list(each) for name, each in self.not_automated.items()},
            "left_out": list(self.left_out),
            "samples": self.samples,
            "seed": self.seed,
            "surprise_round": self.surprise_round.to_json(),
            "ambushes": {side: each.to_json() for side, each in self.ambushes.items()},
            "combatants": [
                {"name": name, "side": self.sides[name], "aware": aware.to_json()}
                | {"surprised": self.surprised[name].to_json()}
                for name, aware in self.aware.items()
            ],
        }


def surprise_odds(
    encounter: Encounter | str | PathLike[str], n: int = SIGHTINGS, seed: int = 0
) -> SurpriseOdds:
    """Each creature's chance to be aware of a foe as the fight starts. A script is not played."""
    expect("n", n, int)
    expect("seed", seed, int)
    check_range(n, 1, MOST_FIGHTS, "-n")
    if not isinstance(encounter, Encounter):
        from tussle.api.loading import load_encounter

        encounter = load_encounter(encounter)
    state = new_state(edition_named(encounter.rules), encounter)
    found = sample_sightings(state, n, seed)
    sides = {entry.name: entry.side for entry in encounter.entries if not entry.arrives}
    aware = {name: share(found.aware[name], n) for name in sides}
    return SurpriseOdds(
        n,
        seed,
        aware,
        sides,
        share(found.surprise_rounds, n),
        shown_names(state),
        {c.name: tuple(unplayed_at_sighting(c.creature)) for c in state.combatants},
        tuple(sighting_notes(encounter, state)),
        {name: share(found.surprised[name], n) for name in sides},
        {side: share(found.ambushes[side], n) for side in sides.values()},
    )
