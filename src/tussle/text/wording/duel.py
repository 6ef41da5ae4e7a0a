"""Words for what a solved duel refuses."""

from tussle.text.language import N_

MESSAGES = {
    "duel-not-solved": N_("There is no solution to follow. {why}"),
    "another-duel": N_("This solution is for {names}, without a map and with the same settings."),
}

TERMS = {
    "lasting effect": N_("a lasting effect"),
    "tactic by hit points": N_("a tactic that goes by hit points"),
}
