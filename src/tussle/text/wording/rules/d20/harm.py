"""Words for damage, health and effects."""

from typing import Any

from tussle.engine.events import Event
from tussle.rules.d20.body.conditions import CONDITION_MODIFIERS
from tussle.text.effect_words import span_text
from tussle.text.forms import RollWords
from tussle.text.language import N_, Plural
from tussle.text.phrasebook import fill

_UNHARMED = {
    "incorporeal": N_("{target} is incorporeal: only magic can harm it."),
    "swarm": N_("{target} is a swarm of creatures too small for a weapon to harm."),
    "swarm-spell": N_("{target} is a swarm: a spell aimed at one creature does nothing."),
}


def _damage(event: Event) -> tuple[str, dict[str, Any]]:
    data = event.data
    kinds = [data["energy"]] if data.get("energy") else []
    kinds += ["nonlethal"] if data.get("nonlethal") else []
    notes = []
    if data.get("rolled", data["amount"]) != data["amount"]:
        notes.append(fill(N_("{rolled} before its defences"), data))
    if "hp" in data:
        left = N_("{hp} hp left")
        if data["nonlethal_total"]:
            left = N_("{nonlethal_total} nonlethal against {hp} hp")
        notes.append(fill(left, data))
    more = {"kinds": kinds, "notes": "".join(f"; {note}" for note in notes)}
    if kinds:
        return N_("{target} takes {amount} {kinds:term} damage{dice}{notes}."), more
    return N_("{target} takes {amount} damage{dice}{notes}."), more


_HEALTH = {
    "healthy": N_("{actor} can fight again."),
    "staggered": N_("{actor} is staggered: one action a turn."),
    "disabled": N_("{actor} is disabled: one action a turn, and a standard one costs 1 hp."),
    "unconscious": N_("{actor} falls unconscious."),
    "dying": N_("{actor} is down and dying."),
    "stable": N_("{actor} is stable."),
    "dead": N_("{actor} dies."),
}


def _healed(event: Event) -> str:
    if "nonlethal_total" in event.data:
        return N_("{actor} heals {amount}{dice}; now {nonlethal_total} nonlethal against {hp} hp.")
    if "hp" in event.data:
        return N_("{actor} heals {amount}{dice}; now {hp} hp.")
    return N_("{actor} heals.")


_LONG = 200  # rounds, past which nobody counts in them


def _contracts(event: Event) -> tuple[str | Plural, dict[str, Any]]:
    if event.data["rounds"] >= _LONG:
        span = span_text(event.data["rounds"])
        return N_("{actor} must save against {effect:term} again after {span}."), {"span": span}
    return Plural(
        "{actor} must save against {effect:term} again in {rounds} round.",
        "{actor} must save against {effect:term} again in {rounds} rounds.",
        "rounds",
    ), {}


def _effect(event: Event) -> tuple[str | Plural, dict[str, Any]] | None:
    if event.data["effect"] == "out of rage":  # the end of the rage has been told
        return None
    if (event.data.get("rounds") or 0) < _LONG:
        return _brief_effect(event), {}
    more = {"span": span_text(event.data["rounds"])}
    if event.data.get("conditions"):
        return N_("{target} is {conditions:term} for {span}."), more
    return N_("{target} is under {effect:term} for {span}."), more


def _brief_effect(event: Event) -> str | Plural:
    if event.data["effect"] == "summoned" and event.data.get("rounds"):
        return Plural(
            "{target} stays for {rounds} round.", "{target} stays for {rounds} rounds.", "rounds"
        )
    if event.data.get("rounds") and event.data.get("conditions"):
        return Plural(
            "{target} is {conditions:term} for {rounds} round.",
            "{target} is {conditions:term} for {rounds} rounds.",
            "rounds",
        )
    if event.data.get("rounds") is None:
        return N_("{target} is under {effect:term}.")
    if event.data["effect"] in CONDITION_MODIFIERS.keys() - {"freedom of movement"}:
        return Plural(
            "{target} is {effect:term} for {rounds} round.",
            "{target} is {effect:term} for {rounds} rounds.",
            "rounds",
        )
    return Plural(
        "{target} is under {effect:term} for {rounds} round.",
        "{target} is under {effect:term} for {rounds} rounds.",
        "rounds",
    )


ROLLS = {
    "ability-loss": RollWords(N_("{label} that {target} loses"), folded=True),
    "negative-levels": RollWords(N_("Negative levels")),
    "duration": RollWords(N_("The duration, in rounds"), detail=True),
    "onset": RollWords(N_("Rounds until it sets in"), detail=True),
    "damage": RollWords(N_("Damage"), folded=True),
    "healing": RollWords(N_("Hit points gained"), folded=True),
    "incorporeal": RollWords(
        N_("{actor} is incorporeal, {percent}% to ignore the damage"), N_("ignored"), N_("felt")
    ),
}


EVENTS = {
    "unharmed": lambda event: _UNHARMED[event.data["why"]],
    "weapon-on-ground": N_("The {weapon:term} of {actor} lies on the ground."),
    "damage": _damage,
    "health": lambda event: _HEALTH[event.data["health"]],
    "bleeds": N_("{actor} loses 1 hp and is at {hp}."),
    "healed": _healed,
    "temporary-hp": N_("{actor} gains temporary hit points: {amount}{dice}."),
    "ability-damage": N_("{actor} takes {amount} {ability:term} damage{dice}."),
    "ability-drain": N_("{actor} is drained of {amount} {ability:term}{dice}."),
    "negative-levels": N_("{actor} gains negative levels: {amount}, for {total} in all."),
    "unaffected": N_("{target} is not affected by {effect:term}."),
    "struggles": N_("{actor} tries to shake off {effect:term}."),
    "contracts": _contracts,
    "another-dose": lambda event: (
        N_("Another dose of {effect:term} in {actor}: it lasts longer, at DC {dc}.")
        if "dc" in event.data
        else N_("Another dose of {effect:term} in {actor}: it lasts longer.")
    ),
    "affliction": N_("The {effect:term} in {actor} takes its course."),
    "ability-healed": N_("{actor} regains {amount} {ability:term}."),
    "immune": N_("{actor} is immune, and is not {condition:term}."),
    "not-cured": lambda event: (
        N_("{target} is undead, so the spell harms it: deal its dice as damage, Will half.")
        if event.data["undead"]
        else N_("{target} is not alive, so the spell cures nothing.")
    ),
    "hazard": N_("{actor} is in a hazard: {hazard:term}."),
    "effect": _effect,
    "effect-ends": N_("{effect:term} ends on {actor}."),
    "evades": N_("{actor} evades it all."),
    "vanishes": N_("{actor} vanishes."),
}
