"""The quick answers as real fights."""

import secrets
from dataclasses import replace
from typing import Any, Final

from tussle.api.creatures import find_named, unnamed_figures
from tussle.api.encounters import make_encounter
from tussle.api.fight import Fight
from tussle.api.history import History
from tussle.api.pairs import Pair
from tussle.api.parties import PARTY_SIDE
from tussle.api.walk_through import Walked
from tussle.engine.driver import SETTLE
from tussle.engine.moments import Moment
from tussle.engine.state import SURPRISE
from tussle.model.creature import Creature
from tussle.model.encounter import Encounter
from tussle.model.messages import IllegalActionError

FOES_SIDE: Final = "foes"


def fight_from(pair: Pair, walk: Walked, seed: int | None = None) -> Fight:
    """Without a map, where the walk-through stands. The actor is the party."""
    pair.whole()
    if walk.spot.is_over:
        raise IllegalActionError("fight-over", rule="core.actions")
    state = walk.spot.state.copy()
    for who in state.combatants:
        ally = state.get(walk.spot.actor).entry.side == who.side
        who.side = PARTY_SIDE if ally else FOES_SIDE
    for who in state.combatants:
        who.entry = replace(who.entry, side=who.side)
    state.push(SETTLE)  # which passes over the turn of one who cannot act
    title = " – ".join(who.name for who in state.combatants)
    history = History(secrets.randbelow(1_000_000) if seed is None else seed, [], -1, title)
    fight = Fight._from_history(history)
    fight._advance(Moment(state))
    return fight


def sketched_encounter(keys: dict[str, Any]) -> Encounter:
    """For the sighting alone, so a line of figures needs no hit points and no AC."""

    def look_up(name: str, rules: str | None) -> Creature:
        line = unnamed_figures(name, rules)
        return line.creature if line else find_named(name, rules)

    return make_encounter(keys, look_up=look_up)


def surprised_in(fight: Fight) -> list[str]:
    """Those who lose the surprise round, in a fight that has just been opened."""
    state = fight._state
    return [c.name for c in state.combatants if c.surprised and state.phase == SURPRISE]
