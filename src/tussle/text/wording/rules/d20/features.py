"""Words for abilities and feats."""

from tussle.text.language import N_

EVENTS = {
    "power-attack": N_("{actor} uses Power Attack, at {penalty:+} to hit."),
    "cleaves": N_("{actor} cleaves into {target}."),
}


ACTIONS = {
    "power-attack": N_("Power Attack −{amount}"),
}


MESSAGES = {
    "needs-feat": N_("{actor} lacks the feat {feat:term}."),
    "power-attack-too-late": N_("Power Attack is chosen once a turn, before any attack."),
    "power-attack-amount": N_("The Power Attack penalty must be one of: {choices}."),
}
