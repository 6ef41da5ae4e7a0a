"""Words for Pathfinder's rolls, events, actions and refusals."""

from typing import Any

from tussle.engine.events import Event
from tussle.model.action import Action
from tussle.text import arithmetic
from tussle.text.forms import RollWords
from tussle.text.language import N_

ROLLS = {
    "pf-grapple": RollWords(N_("{actor} tries to grapple {target}")),
    "pf-grab": RollWords(N_("{actor} grabs at {target}")),
    "pf-maintain": RollWords(N_("{actor} checks to maintain the hold on {target}")),
    "pf-tie-up": RollWords(N_("{actor} tries to tie up {target}")),
    "pf-escape": RollWords(N_("{actor} tries to break free with {label}")),
    "pf-reverse": RollWords(N_("{actor} tries to take control of the grapple with {label}")),
    "pf-concentration": RollWords(N_("{actor} concentrates despite the grapple")),
    "pf-trip": RollWords(N_("{actor} makes a trip attempt on {target}")),
    "flung": RollWords(N_("Which way the weapon flies, clockwise from the north")),
    "pf-disarm": RollWords(N_("{actor} makes a disarm attempt on {target}")),
    "pf-cut-out": RollWords(
        N_("{actor} cuts at {target} from inside with {label}"), N_("a hit"), N_("a miss")
    ),
    "pf-blood-drain": RollWords(N_("Constitution drained")),
    "pf-effect-grapple": RollWords(N_("A grapple check for {label}, against {actor}")),
}

CHOICES = {
    "pf-set-down": N_("In which square does {actor} put {target}?"),
}

_ENDS = {
    "released": N_("{actor} lets go of {target}."),
    "failed": N_("The hold fails, and {target} is free."),
    "lapsed": N_("{actor} has not maintained the hold, and {target} is free."),
    "sated": N_("{actor} has drunk its fill and lets go of {target}."),
    "broken": N_("{actor} can no longer hold {target}."),
}
_MEASURES = {
    "success": N_("Against {defence}, that succeeds."),
    "failure": N_("Against {defence}, that fails."),
    "blunder": N_("Against {defence}, that fails by 10 or more."),
}


def _manoeuvre(event: Event) -> str | tuple[str, dict[str, Any]]:
    if "against" not in event.data:
        won = event.data.get("outcome") == "success"
        return N_("The manoeuvre succeeds.") if won else N_("The manoeuvre fails.")
    defence = arithmetic.brief_figure(event.data["against"])
    return _MEASURES[event.data["outcome"]], {"defence": defence}


def _caught(event: Event) -> str:
    if event.data.get("pinned"):
        return N_("{target} is pinned by {effect:term}; escape DC {dc}.")
    return N_("{target} is grappled by {effect:term}; escape DC {dc}.")


def _drags(event: Event) -> str:
    if event.data.get("feet"):
        return N_("{actor} drags {target} {feet} ft.")
    return N_("{actor} drags {target}.")


EVENTS = {
    "pf-maintains": None,
    "pf-sets-down": None,
    "pf-hold-ends": lambda event: _ENDS[event.data["why"]],
    "pf-manoeuvre": _manoeuvre,
    "pf-caught": _caught,
    "pf-drags": _drags,
    "pf-automatic": N_("{target} cannot resist, so the manoeuvre needs no roll."),
    "pf-hurts": N_("{actor} hurts {target} with {weapon:term}, with no attack roll."),
    "pf-drains": N_("{actor} drains the blood of {target}."),
    "pf-by-limb": N_("{actor} holds by the {weapon:term} alone, and is not grappled itself."),
    "pf-pulls": N_("{actor} pulls {target} close."),
    "pf-no-room": N_("There is no open square beside {actor}, so the grapple fails."),
    "pf-grabbed-already": N_("{actor} has already grabbed {target} once this turn."),
    "pf-too-large": N_("{target} is too large for the grab of {actor}."),
    "pf-ties-up": lambda event: (
        N_("{actor} ties {target} up; escape DC {dc}.")
        if "dc" in event.data
        else N_("{actor} ties {target} up.")
    ),
    "pf-reverses": N_("{actor} takes control of the grapple from {target}."),
    "pf-helps": N_("{target} gets +2 on the next grapple check."),
    "pf-towards-hazard": N_("{actor} forces {target} towards a hazard."),
    "pf-digests": N_("{target} is inside {actor}."),
    "pf-rakes": N_("{actor} rakes {target}."),
}


def _reverse(action: Action) -> str:
    if "escape-artist" in action.options:
        return N_("Take control (Escape Artist)")
    return N_("Take control")


ACTIONS = {
    "maintain": N_("Only maintain the hold"),
    "tie-up": N_("Tie up"),
    "reverse": _reverse,
    "aid-grapple": N_("Aid in the grapple"),
    "effect-hold": N_("Held by a trap or spell"),
    "effect-grapple": N_("Grapple check for a trap or spell"),
}

MESSAGES = {
    "pf-cannot-grapple": N_("{actor} cannot grapple."),
    "pf-cannot-be-grappled": N_("{target} cannot be grappled."),
    "pf-moves-freely": N_("{target} has freedom of movement, so no grapple takes hold."),
    "pf-grappling-already": N_(
        "{actor} and {target} are grappling already: the controller maintains, and the other "
        "escapes or takes control."
    ),
    "pf-first-grappler": N_(
        "{actor} already holds {target}. Only the first grappler rolls; others aid."
    ),
    "pf-not-in-control": N_("{actor} does not control a grapple with {target}."),
    "pf-only-attached": N_("{actor} is only attached, and cannot do that to its host."),
    "pf-needs-one-hand": N_(
        "{actor} has only one hand to use in a grapple, and cannot use the {weapon:term}."
    ),
    "pf-limb-damage-only": N_(
        "The damage of this hold is that of the limb that grabbed: {weapon:term}."
    ),
    "pf-pinned-already": N_("{target} is pinned already; any successful check keeps the pin."),
    "pf-tied-already": N_("{target} is tied up already."),
    "pf-cannot-tie": N_("{actor} has not the wits to use a rope."),
    "pf-pin-first": N_("{target} must be pinned, restrained or unconscious to be tied up."),
    "pf-not-held": N_("{actor} is not the one held. A controller simply lets go."),
    "pf-cannot-reverse": N_("{actor} can only escape from this hold, not take control of it."),
    "pf-leave-pin-first": N_("{actor} must escape the pin before taking control."),
    "pf-not-in-grapple": N_("{target} is not in a grapple."),
    "pf-too-far-to-help": N_("{actor} cannot reach {target} or its opponent."),
    "pf-cannot-move": N_("{actor} is grappled and cannot move."),
    "pf-pinned": N_("{actor} is pinned, and may only try to escape, speak or act by thought."),
    "pf-pinned-spell": N_(
        "{actor} is pinned, and cannot cast a spell with a somatic or material component."
    ),
    "pf-no-gestures": N_("{actor} is grappled, and cannot cast a spell with a somatic component."),
    "pf-lacks": N_("{actor} does not have {ability:term}."),
    "pf-too-big-to-swallow": N_("{target} is too large to be swallowed."),
    "pf-not-in-mouth": N_("{actor} must begin its turn with {target} in its mouth."),
    "pf-gullet-cut": N_(
        "{actor} has been cut open, and cannot swallow until that damage is healed."
    ),
    "pf-not-swallowed": N_("{actor} has not been swallowed."),
    "pf-needs-blade": N_(
        "{actor} needs a light slashing or piercing weapon in hand to cut a way out."
    ),
    "pf-swallowed": N_("{actor} has been swallowed, and can only cut a way out or escape."),
    "pf-is-inside": N_("{target} has been swallowed and is out of reach."),
    "pf-let-go-first": N_("{actor} must let go of {target} to make a full attack."),
    "pf-rakes-or-full-attack": N_(
        "{actor} has raked a held foe, and so cannot also make a full attack."
    ),
    "pf-rake-next-turn": N_("{actor} may rake {target} only after beginning a turn grappling it."),
    "pf-raked-already": N_("{actor} has used its rakes this turn."),
    "pf-effect-needs-name": N_("Name the trap or spell that grapples."),
}

TERMS = {
    "grappled": N_("grappled"),
    "in control": N_("in control"),
    "tied up": N_("tied up"),
    "denied Dex": N_("denied Dex"),
    "feats": N_("feats"),
    "unbroken hold": N_("unbroken hold"),
    "one limb": N_("one limb"),
    "hands not free": N_("hands not free"),
    "damage taken": N_("damage taken"),
    "stunned target": N_("stunned target"),
    "not pinned": N_("not pinned"),
    "hazard ahead": N_("hazard ahead"),
    "bare hands": N_("bare hands"),
    "foes passed": N_("foes passed"),
    "below 0 hp": N_("below 0 hp"),
    "spell level": N_("spell level"),
    "one hand to gesture": N_("one hand to gesture"),
    "hazard": N_("hazard"),
    "effect-hold": N_("a trap or spell takes hold"),
    "effect-grapple": N_("a trap or spell grapples"),
}
