"""Words for what a line of figures and the quick answer refuse."""

from tussle.text.language import N_

MESSAGES = {
    "figures-wanted": N_(
        "This needs more figures of “{name}”: {figures:term}. Add them to its line, as in "
        "“{example}”."
    ),
    "figure-needs-number": N_("This needs one whole number, as in “{example}”."),
    "figure-not-understood": N_(
        "This is not understood. Part the figures with commas, as in "
        "“hp 40, AC 18, dagger +7 (1d4+1)”."
    ),
    "figure-not-in-edition": N_(
        "The {rules} rules have no {figure:term}. Choose another edition, or take it out."
    ),
    "odds-no-swallow": N_("{actor} cannot swallow or engulf {target}."),
    "no-such-outcome": N_(
        "Step {number}, “{value}”, is no outcome at that point. Go back to the step before it."
    ),
}

TERMS = {"figure": N_("figure")}
