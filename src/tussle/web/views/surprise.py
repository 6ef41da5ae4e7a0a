"""Who is surprised: the chances, which are made in a worker, and one roll."""

from itertools import takewhile
from typing import Final

from tussle.api.fight import Fight
from tussle.api.matchups import surprise_odds
from tussle.api.quick_fights import surprised_in
from tussle.api.screen import names_in
from tussle.model.encounter import Encounter
from tussle.text.language import _
from tussle.text.narration import narrate
from tussle.web.schemas.quick import SurpriseRoll, SurpriseView, Watcher
from tussle.web.views.duel import chance_line
from tussle.web.views.quick import not_automated_text

_LOOKS: Final = 6_000  # sightings, times the combatants in each
_FEWEST, _MOST = 200, 1_000


def surprise_view(encounter: Encounter) -> SurpriseView:
    count = max(_FEWEST, min(_MOST, _LOOKS // len(encounter.entries)))
    found = surprise_odds(encounter, count)
    names = found.names
    ambushes = {side: each.rate for side, each in found.ambushes.items()}
    openings = [
        *(
            (_("A surprise round for one side: {side}").format(side=names.get(side, side)), rate)
            for side, rate in ambushes.items()
        ),
        (
            _("A surprise round for some on each side"),
            found.surprise_round.rate - sum(ambushes.values()),
        ),
        (_("No surprise round"), 1 - found.surprise_round.rate),
    ]
    unplayed = not_automated_text(found.not_automated, names)
    return SurpriseView(
        samples=count,
        openings=[chance_line(text, rate, True) for text, rate in openings if rate > 0.5 / count],
        combatants=[
            Watcher(
                name=name,
                label=names.get(name, name),
                side=found.sides[name],
                surprised=chance_line("", each.rate, True),
            )
            for name, each in found.surprised.items()
        ],
        notes=[*found.left_out, *filter(None, [unplayed])],
    )


def surprise_roll(fight: Fight) -> SurpriseRoll:
    names, surprised = names_in(fight), surprised_in(fight)
    listed = ", ".join(names.get(name, name) for name in surprised)
    opening = takewhile(lambda event: event.type not in ("round", "surprise-round"), fight.events)
    return SurpriseRoll(
        seed=fight.seed,
        text=_("Surprised: {names}.").format(names=listed) if listed else _("Nobody is surprised."),
        surprised=surprised,
        lines=[line.text for line in narrate(opening, names) if not line.detail],
    )
