"""Words for scripts and answers that do not fit."""

from tussle.text.forms import RollWords
from tussle.text.language import N_

ROLLS = {
    "oppose": RollWords(N_("{actor} resists {target}, an opposed {label} check")),
}


EVENTS = {
    "set-aside": N_("An answer no longer fits and is set aside: {answer}."),
}


MESSAGES = {
    "impossible-roll": N_(
        "{value} cannot come up on {dice} ({purpose}). Give {least} to {most}, without modifiers."
    ),
    "script-out-of-dice": N_("The script has no die left for this roll: {purpose}, {actor}."),
}
