"""Bull rush, overrun, sunder and feint."""

from tussle.text.forms import RuleWords
from tussle.text.language import N_

RULES = {
    "core.bull-rush": RuleWords(
        N_("Bull rush"),
        N_(
            "A standard action, or the end of a charge, against a foe at most one size larger: "
            "opposed Strength in 3.5, CMB against CMD in Pathfinder. The foe goes back 5 ft, and "
            "5 more for each 5 of the margin; in 3.5 only as far as the pusher goes along."
        ),
    ),
    "core.overrun": RuleWords(
        N_("Overrun"),
        N_(
            "A standard action during a move, through the space of a foe at most one size larger, "
            "who may step aside. In 3.5 it is opposed Strength, and the loser may be knocked down. "
            "In Pathfinder it is CMB against CMD, and a margin of 5 knocks the foe down."
        ),
    ),
    "core.sunder": RuleWords(
        N_("Sunder"),
        N_(
            "Replaces one attack: opposed attack rolls in 3.5, CMB against CMD in Pathfinder. The "
            "damage, less hardness, comes off the item's hit points. At 0 it is destroyed; in "
            "Pathfinder it is broken at half."
        ),
    ),
    "core.feint": RuleWords(
        N_("Feint"),
        N_(
            "A standard action: Bluff, at −4 against a nonhumanoid and −8 against an animal mind. "
            "The foe has no Dexterity bonus against the feinter's next melee attack, if that comes "
            "by the end of its next turn."
        ),
    ),
}
