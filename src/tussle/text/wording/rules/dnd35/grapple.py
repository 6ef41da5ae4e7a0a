"""Words for the rolls, events, choices and actions of the grapple and of grappling monsters."""

from tussle.engine.events import Event
from tussle.model.action import Action
from tussle.text.forms import RollWords
from tussle.text.language import N_

_WON, _LOST = N_("won"), N_("lost")


def _check(intro: str) -> RollWords:
    return RollWords(intro, _WON, _LOST)


ROLLS = {
    "grapple-touch": RollWords(
        N_("{actor} grabs at {target}, a touch attack"), N_("a hit"), N_("a miss")
    ),
    "grapple-hold": _check(N_("Grapple check of {actor} to hold {target}")),
    "improved-grab": _check(N_("Improved grab: a free check of {actor} to hold {target}")),
    "grapple-damage": _check(N_("Grapple check of {actor} to hurt {target}")),
    "grapple-use-weapon": _check(N_("Grapple check of {actor} to turn the weapon of {target}")),
    "grapple-draw": _check(N_("Grapple check of {actor} to draw a weapon")),
    "grapple-move": _check(N_("Grapple check of {actor} to move the grapple")),
    "escape": _check(N_("Grapple check of {actor} to escape")),
    "escape-artist": _check(N_("Escape Artist check of {actor} to wriggle out")),
    "pin": _check(N_("Grapple check of {actor} to pin {target}")),
    "break-pin": _check(N_("Grapple check of {actor} to break the pin of {target}")),
    "snatch": _check(N_("{actor} snatches at an item that {target} wears")),
    "throw-down": _check(N_("{actor} tries to throw {target} down, as in a trip")),
    "toss": _check(N_("Grapple check of {actor} to lift {target}")),
    "toss-strength": RollWords(N_("Strength check of {actor} for the distance")),
    "shift-foe": _check(N_("Grapple check of {actor} to shift {target}")),
    "swallow": _check(N_("Grapple check of {actor} to swallow {target}")),
    "blood-drain": RollWords(N_("{actor} drains blood")),
    "stray-shot": RollWords(N_("The shot goes into a grapple, and strikes at random")),
    "grapple-cast": RollWords(N_("{actor} concentrates to cast in a grapple")),
    "grapple-concentration": RollWords(N_("{actor} concentrates to use a power in a grapple")),
}

CHOICES = {
    "grab": N_("Does {actor} grab {target}, and how?"),
    "hold-on": N_("{target} tries to escape. Does {actor} hold on?"),
    "resist-move": N_("{target} tries to move the grapple. Does {actor} resist?"),
    "attach": N_("Does {actor} latch on to {target}?"),
}

_NO_GRAB = {
    "too-large-to-grab": N_("{target} is too large for the improved grab of {actor}."),
    "no-body-to-hold": N_("{actor} finds nothing of {target} to take hold of."),
    "moves-freely": N_("{target} slips the grab, by freedom of movement."),
    "pile-full": N_("{actor} finds no room in the pile on {target}."),
}


def _escapes(event: Event) -> str:
    if event.data.get("pin"):
        return N_("{actor} is out of the pin, but still in the grapple.")
    if event.data.get("mouth"):
        return N_("{actor} climbs back into the mouth of {target}.")
    return N_("{actor} breaks free.")


def _pin_ends(event: Event) -> str:
    if event.setting:
        return N_("The round of the pin is over: {target} is no longer pinned.")
    return N_("{target} is no longer pinned.")


EVENTS = {
    "grapple-attempt": N_("{actor} tries to grapple {target}."),
    "joins-grapple": N_(
        "{actor} piles on {target}, who is grappling already: no provoking and no touch attack."
    ),
    "grapple-spoilt": N_("The wound spoils the attempt to grapple."),
    "holds": N_("{actor} has hold of {target}."),
    "moves-in": N_("{actor} moves into the space of {target}."),
    "cannot-enter": N_("{actor} cannot enter the space of {target}, and must let go."),
    "no-grab": lambda event: _NO_GRAB[event.data["why"]],
    "pulls-in": N_("{actor} pulls {target} into its own space."),
    "holds-by-limb": N_(
        "{actor} holds by the {weapon:term} alone: −20 on those checks, but not grappling."
    ),
    "holds-bodily": N_("{actor} now grapples {target} with its whole body."),
    "routine-ends": N_("The grab has ended the natural attacks of {actor} for this turn."),
    "limb-damage": N_("{actor} bears down with the {weapon:term}."),
    "constricts": N_("{actor} constricts."),
    "escapes": _escapes,
    "slips-free": N_("{actor} needs no check, by freedom of movement."),
    "releases": N_("{actor} lets go of {target}."),
    "hold-ends": N_("The hold between {actor} and {target} ends."),
    "pins": lambda event: (
        N_("{actor} keeps {target} pinned.")
        if event.data.get("renewed")
        else N_("{actor} pins {target}.")
    ),
    "pin-ends": _pin_ends,
    "pin-broken": None,
    "overpowers": None,
    "silences": N_("{actor} keeps {target} from speaking."),
    "lets-speak": N_("{actor} lets {target} speak."),
    "snatches": N_("{actor} tears the {item:term} off {target}."),
    "throws-down": N_("{actor} throws {target} to the ground, and the grapple ends."),
    "tosses": lambda event: (
        N_("{actor} tosses {target} {feet} ft, and the grapple ends.")
        if event.data["feet"]
        else N_("{actor} only sets {target} down nearby, and the grapple ends.")
    ),
    "shifts-foe": lambda event: (
        N_("{actor} shoves {target} a square away, and the grapple ends.")
        if event.data["stays"]
        else N_("{actor} shifts a square with {target}, and the pin holds.")
    ),
    "drags": lambda event: (
        N_("{actor} drags the whole grapple {feet} ft.")
        if event.data.get("to")
        else N_("{actor} drags the whole grapple up to {feet} ft.")
    ),
    "falls": N_("{actor} falls {feet} ft."),
    "rakes": N_("{actor} rakes {target}."),
    "swallows": N_("{actor} swallows {target} whole."),
    "digests": N_("{target} is inside {actor} for another round."),
    "cuts-out": N_("{actor} cuts a way out of {target}."),
    "attaches": N_("{actor} latches on to {target}."),
    "gnaws": N_("{actor} hangs on and bites deeper."),
    "pries-off": N_("The pin pries {target} loose."),
    "sated": N_("{actor} has drunk its fill, lets go and leaves the fight."),
    "fetches-component": N_("{actor} gets a spell component in hand."),
    "activates-item": lambda event: (
        N_("{actor} activates a magic item: {item}.")
        if event.data["item"]
        else N_("{actor} activates a magic item.")
    ),
    "spell-cut-short": N_("Held fast, {actor} cannot finish the spell."),
}


def _grapple_damage(action: Action) -> str:
    if "lethal" in action.options:
        return N_("Grapple: lethal damage")
    if "nonlethal" in action.options:
        return N_("Grapple: nonlethal damage")
    return N_("Grapple: damage")


_ESCAPES = {
    "escape-artist": N_("Escape by Escape Artist"),
    "athletics": N_("Escape by Athletics"),
    "acrobatics": N_("Escape by Acrobatics"),
}

ACTIONS = {
    "grapple": N_("Grapple"),
    "charge-grapple": N_("Charge into a grapple"),
    "escape": lambda action: next(
        (label for skill, label in _ESCAPES.items() if skill in action.options), N_("Escape")
    ),
    "grapple-damage": _grapple_damage,
    "grapple-move": N_("Move the grapple"),
    "pin": N_("Pin"),
    "silence": lambda action: (
        N_("Let speak") if "stop" in action.options else N_("Keep from speaking")
    ),
    "break-pin": N_("Break the pin"),
    "snatch": N_("Snatch: {name:term}"),
    "use-weapon": lambda action: (
        N_("Use the foe's weapon: {name:term}") if action.name else N_("Use the foe's weapon")
    ),
    "throw-down": N_("Throw down"),
    "toss": N_("Toss"),
    "shift-foe": lambda action: (
        N_("Shift the foe and stay") if "stay" in action.options else N_("Shift with the foe")
    ),
    "switch-hold": N_("Change between limb hold and grapple"),
    "release": N_("Let go"),
    "rake": N_("Rake"),
    "swallow": N_("Swallow whole"),
    "cut-out": N_("Cut a way out"),
    "fetch-component": N_("Fetch a spell component"),
    "activate-item": N_("Activate a magic item"),
    "set-hold": N_("Make a hold"),
    "end-hold": N_("End a hold"),
}

TERMS = {
    "grappling": N_("grappling"),
    "pinned": N_("pinned"),
    "pinning": N_("pinning"),
    "holding": N_("holding by a limb"),
    "swallowed": N_("swallowed"),
    "attached": N_("attached"),
    "immobile": N_("immobile"),
    "limb": N_("by the limb alone"),
    "limb hold": N_("limb hold"),
    "in a grapple": N_("in a grapple"),
    "from outside": N_("from outside the grapple"),
    "from inside": N_("from inside"),
    "dex 0": N_("Dex counted as 0"),
    "pinned foe": N_("pinned foe"),
    "well secured": N_("well secured"),
    "breath": N_("breath"),
    "escape-artist": N_("Escape Artist"),
    "silence": N_("keep from speaking"),
    "stop": N_("stop"),
    "stay": N_("stay behind"),
    "magical": N_("spell-like or supernatural"),
    "spoken": N_("spoken"),
    "spell-completion": N_("spell completion"),
    "last-round": N_("since last round"),
    "pin": N_("only the pin"),
    "set-hold": N_("a hold is made"),
    "end-hold": N_("a hold is ended"),
}
