"""Words for the actions that the editions share."""

from typing import Any

from tussle.engine.events import Event
from tussle.model.action import Action
from tussle.text.forms import Phrase, RollWords
from tussle.text.language import N_

_HIT, _MISS = N_("a hit"), N_("a miss")


_MOVES = {
    "move": (
        N_("{actor} moves."),
        N_("{actor} moves {feet} ft."),
        N_("{actor} moves {feet} ft towards {target}."),
    ),
    "step": (N_("{actor} takes a 5-ft step."),) * 3,
    "withdraw": (N_("{actor} withdraws."), *(N_("{actor} withdraws {feet} ft."),) * 2),
    "run": (
        N_("{actor} runs."),
        N_("{actor} runs {feet} ft."),
        N_("{actor} runs {feet} ft towards {target}."),
    ),
    "charge": (
        N_("{actor} charges {target}."),
        *(N_("{actor} charges {feet} ft at {target}."),) * 2,
    ),
}


def _moves(event: Event) -> str:
    if event.data.get("height") is not None:
        return N_("{actor} flies {feet} ft, to a height of {height} ft.")
    unmeasured, plain, towards = _MOVES.get(event.data["way"], _MOVES["move"])
    return unmeasured if not event.data.get("feet") else towards if event.target else plain


def _attack(action: Action) -> str:
    if not action.name:
        return N_("Attack")
    return (
        N_("Shoot or throw: {name:term}")
        if "ranged" in action.options
        else N_("Attack: {name:term}")
    )


def _aid(action: Action) -> str:
    return (
        N_("Aid the AC of {targets:name}")
        if action.options
        else N_("Aid the attack of {targets:name}")
    )


def _delays(event: Event) -> str:
    if event.target:
        return N_("{actor} delays until after {target}.")
    until = event.data.get("until")
    return N_("{actor} delays until count {until}.") if until else N_("{actor} delays.")


_WHEN = {
    "attacks": N_("when {whom} attacks"),
    "casts": N_("when {whom} casts a spell"),
    "moves": N_("when {whom} moves"),
    "approaches": N_("when {whom} comes within reach"),
    "other": N_("for a trigger of its own"),
}


def _readies(event: Event) -> tuple[str, dict[str, Any]]:
    named = Phrase("{name:name}", {"name": event.target})
    whom = named if event.target else Phrase(N_("a foe"), {})
    when = Phrase(_WHEN.get(event.data.get("trigger", ""), _WHEN["other"]), {"whom": whom})
    if event.data.get("action") == "attack":
        return N_("{actor} readies an attack, {when}."), {"when": when}
    return N_("{actor} readies an action, {when}."), {"when": when}


_READY_LABELS = {
    "attacks": N_("Ready for an attack"),
    "casts": N_("Ready for a spell"),
    "moves": N_("Ready for a move"),
    "approaches": N_("Ready for an approach"),
}


def _ready_label(action: Action) -> str:
    return _READY_LABELS.get(action.name, N_("Ready an action"))


ROLLS = {
    "stabilise": RollWords(N_("{actor} tries to stabilise")),
    "aid": RollWords(N_("{actor} tries to aid {target}")),
    "trip-touch": RollWords(N_("{actor} tries to trip {target}, a touch attack"), _HIT, _MISS),
    "trip": RollWords(N_("{actor} pulls at the legs of {target}")),
    "disarm": RollWords(N_("{actor} tries to disarm {target}")),
    "cast-defensively": RollWords(N_("{actor} casts on the defensive")),
    "concentration": RollWords(N_("{actor} concentrates through the damage")),
    "cast-entangled": RollWords(N_("{actor} casts while entangled")),
    "deaf-caster": RollWords(
        N_("{actor} is deafened, {percent}% to misspeak"), N_("misspoken"), N_("well spoken")
    ),
    "spell-touch": RollWords(N_("{actor} aims {label} at {target}, a touch attack"), _HIT, _MISS),
    "spell-resistance": RollWords(
        N_("{actor} tests the spell resistance of {target}"), N_("overcome"), N_("resisted")
    ),
}


CHOICES = {
    "free-trip": N_("Does {actor} try to trip {target}?"),
    "counter-trip": N_("Does {actor} try to trip {target} in return?"),
    "drop-weapon": N_("Does {actor} drop the weapon to stay standing?"),
    "counter-disarm": N_("Does {actor} try to disarm {target} in return?"),
}


EVENTS = {
    "slays": None,
    "spell-takes-effect": None,
    "full-attack": N_("{actor} makes a full attack."),
    "coup-de-grace": N_("{actor} delivers a coup de grace to {target} with {weapon:term}."),
    "moves": _moves,
    "sets-out": N_("{actor} sets out to cover {feet} ft."),
    "stopped": N_("{actor} is stopped short."),
    "sheathes": N_("{actor} puts the {weapon:term} away."),
    "total-defence": N_("{actor} takes total defence: +4 AC."),
    "aids": lambda event: (
        N_("{target} gets +2 AC against the next attack of {foe:name}.")
        if event.data["stat"] == "aid-ac"
        else N_("{target} gets +2 on the next attack against {foe:name}.")
    ),
    "trips": N_("{actor} trips {target}."),
    "disarms": lambda event: (
        N_("{actor} takes the {weapon:term} from {target}.")
        if event.data["keeps"]
        else N_("{actor} knocks the {weapon:term} from the hands of {target}.")
    ),
    "disarm-spoilt": N_("The wound spoils the disarm."),
    "casts": lambda event: (
        N_("{actor} casts {spell:term} at {target}.")
        if event.target not in ("", event.actor)
        else N_("{actor} casts {spell:term}.")
    ),
    "spell-lost": N_("{actor} loses the spell."),
    "delays": _delays,
    "will-step-in": N_("{actor} will step in after {target}."),
    "readies": _readies,
    "turn-put-off": N_("The turn of {actor} is put off, so what ended as it began still lasts."),
}


ACTIONS = {
    "attack": _attack,
    "full-attack": lambda action: (
        N_("Other full attack ({amount})") if action.amount else N_("Full attack")
    ),
    "charge": N_("Charge"),
    "trip": N_("Trip"),
    "disarm": N_("Disarm"),
    "coup-de-grace": N_("Coup de grace"),
    "cast": N_("Cast {name:term}"),
    "total-defence": N_("Total defence"),
    "aid": _aid,
    "move": N_("Move"),
    "step": N_("5-ft step"),
    "withdraw": N_("Withdraw"),
    "run": N_("Run"),
    "stand-up": N_("Stand up"),
    "drop-prone": N_("Drop prone"),
    "draw": N_("Draw: {name:term}"),
    "drop": N_("Drop: {name:term}"),
    "pick-up": N_("Pick up: {name:term}"),
    "end-turn": N_("End turn"),
    "ready": _ready_label,
    "act-readied": N_("Take the readied action"),
    "delay": N_("Delay"),
    "step-in": N_("Step in"),
    "search": N_("Search for foes"),
    "open-door": N_("Open: {name:term}"),
    "close-door": N_("Close: {name:term}"),
}


MESSAGES = {
    "no-such-routine": N_("{actor} has no such full attack."),
    "no-swing-left": N_("{actor} has no attack with the {weapon:term} left this turn."),
    "nothing-to-draw": N_("{actor} has no “{weapon:term}” to draw."),
    "weapon-lost": N_("{actor} has lost the {weapon:term} and must pick it up."),
    "not-on-ground": N_("The {weapon:term} is not lying within reach."),
    "no-coup-de-grace": N_("{target} is not helpless, or is immune to critical hits."),
    "square-out-of-range": N_("That square is beyond the {feet} ft range of {spell:term}."),
    "aid-needs-ally": N_("Aid Another needs one ally to aid."),
    "aid-needs-threat": N_("Aid Another needs a melee attack that threatens {target}."),
    "not-prone": N_("{actor} is not prone."),
    "already-stepped": N_("{actor} has taken a 5-ft step, and can move no more this turn."),
    "already-moved": N_("{actor} has already moved this turn."),
    "no-speed": N_("{actor} cannot move."),
    "cannot-fly": N_("{actor} cannot fly there."),
    "no-way-there": N_("{actor} has no way to a free square there within {feet} ft."),
    "run-not-straight": N_("A run must be straight, and over clear ground."),
    "charge-needs-melee": N_("{actor} needs a melee weapon in hand to charge."),
    "no-charge-line": N_("A charge needs a clear straight line to {target}, 10 to {feet} ft long."),
    "cannot-be-tripped": N_("{actor} cannot trip {target}."),
    "nothing-to-disarm": N_("{target} holds no weapon."),
    "no-such-spell": N_("{actor} has no spell “{spell}”. Declare it with its level."),
    "spell-needs-sight": N_("{actor} cannot see {target}, and this spell needs a target in sight."),
    "square-walled-off": N_("A wall stands between {actor} and that square."),
    "untrained-tumbler": N_("{actor} has no Tumble skill, and it cannot be used untrained."),
    "spell-spent": N_("{actor} has no more castings of {spell:term}."),
    "already-acted": N_("{actor} has already acted this turn, and so cannot delay."),
    "no-foe-is-aware": N_("No foe is aware, so {actor} cannot delay out of the surprise round."),
    "not-delaying": N_("{actor} is not delaying."),
    "ready-needs-trigger": N_(
        "Give the action to ready as “then”, and its trigger as “name”: {triggers}."
    ),
    "cannot-be-readied": N_("Only a standard, a move or a free action can be readied."),
    "nothing-readied": N_("{actor} has no readied action to take now."),
    "not-its-trigger": N_("{actor} has readied for a trigger that has not come."),
    "door-is-open": N_("The door is open already."),
    "door-is-closed": N_("The door is closed already."),
    "door-too-far": N_("{actor} is not next to the door."),
}
