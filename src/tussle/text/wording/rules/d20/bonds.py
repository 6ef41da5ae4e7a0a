"""Words for the effects that hold."""

from tussle.engine.events import Event
from tussle.model.action import Action
from tussle.text.forms import RollWords, RuleWords
from tussle.text.language import N_

RULES = {
    "core.bonds": RuleWords(
        N_("Webs, nets and other bonds"),
        N_(
            "An effect may hold. Its conditions last until the victim bursts it with Strength, "
            "slips out with Escape Artist, or has it cut away, as far as its text allows each. "
            "One that grapples is escaped as a grapple is. None holds a swarm, the incorporeal "
            "or a creature with freedom of movement."
        ),
    ),
    "core.suffocation": RuleWords(
        N_("Suffocation"),
        N_(
            "A creature holds its breath for 2 rounds per point of Constitution. Then it makes a "
            "Constitution check each round, from DC 10 upwards. Once it fails it is unconscious, "
            "then dying, then dead."
        ),
    ),
    "grapple.by-effect": RuleWords(
        N_("Traps and spells"),
        N_(
            "A trap or a spell can grapple, with a grapple modifier of its own or just an escape "
            "DC. Its victim is grappling, and escapes as from any hold."
        ),
    ),
}

ROLLS = {
    "hold-breath": RollWords(N_("{actor} tries to hold on without air")),
    "burst-bond": RollWords(N_("{actor} strains against the bonds")),
    "slip-bond": RollWords(N_("{actor} tries to slip out of the bonds")),
    "cut-bond": RollWords(
        N_("{actor} strikes at the bonds with {label}"), N_("a hit"), N_("a miss")
    ),
    "effect-check": RollWords(N_("A grapple check for {label}, against {actor}")),
    "against-effect": RollWords(N_("{actor} struggles against the hold")),
    "dead-heat": RollWords(N_("{actor} has an even chance to win the tie")),
}

_NOT_BOUND = {
    "freedom": N_("{target} moves freely, and is not held by {effect:term}."),
    "no-body": N_("{target} gives {effect:term} nothing to hold."),
    "too-large": N_("{target} is too large to be held by {effect:term}."),
    "resisted": N_("{target} fights off {effect:term}."),
}


def _not_bound(event: Event) -> str:
    return _NOT_BOUND[event.data["why"]]


EVENTS = {
    "suffocates": N_("{actor} is suffocating."),
    "bound": N_("{target} is caught by {effect:term}."),
    "not-bound": _not_bound,
    "squeezed": N_("{target} is squeezed by {effect:term}."),
    "unbound": N_("{actor} is no longer held by {effect:term}."),
    "breaks-free": N_("{actor} breaks free of {effect:term}."),
    "cuts-bond": N_("{actor} deals {amount} damage to {effect:term}."),
    "cuts-free": N_("{target} is cut free of {effect:term}."),
}


def _break_free(action: Action) -> str:
    if "escape-artist" in action.options:
        return N_("Slip out (Escape Artist): {name:term}")
    return N_("Burst (Strength): {name:term}")


ACTIONS = {"break-free": _break_free, "cut-free": N_("Cut away: {name:term}")}

MESSAGES = {
    "squeeze-is-damage": N_("“squeeze” takes damage to hit points only, such as 1d6+4."),
    "no-such-bond": N_("No web, net or other bond of that name holds {target}."),
    "no-way-out": N_("That is no way out of {effect:term}."),
    "no-bond-to-cut": N_("Nothing that can be cut holds {target}."),
    "nothing-cuts": N_("{actor} has no weapon at hand that can harm {effect:term}."),
}
