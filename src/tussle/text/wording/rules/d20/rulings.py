"""Words for the game master's rulings."""

from tussle.engine.events import Event
from tussle.text.forms import RollWords
from tussle.text.language import N_, _
from tussle.text.phrasebook import term

_RULINGS = {
    "damage": N_("damage to {target}"),
    "heal": N_("healing for {target}"),
    "save": N_("a save for {target}"),
    "effect": N_("{name:term} on {target}"),
    "remove-effect": N_("{name:term} is taken off {target}"),
    "condition": N_("{target} becomes {name:term}"),
    "remove-condition": N_("{target} is no longer {name:term}"),
    "remark": N_("{target} is marked “{name}”"),
    "set": N_("{name:term} of {target} is set to {amount}"),
    "edit": N_("the figures of {target} are changed"),
    "place": N_("{target} is moved"),
    "dismiss": N_("{target} leaves the fight"),
    "scene": N_("the scene changes"),
    "settings": N_("the settings change"),
    "end-fight": N_("the fight is over"),
    "summon": N_("a summoning by {target}"),
}


def _ruling(event: Event) -> str:
    what = _RULINGS.get(event.data["ruling"])
    return _("Ruling:") + " " + (_(what) if what else term(event.data["ruling"])) + "."


_SCHEDULED = {
    "turn-end": N_("Ruling: something is set for the end of this turn."),
    "count": N_("Ruling: something is set for count {count}."),
    "round-end": N_("Ruling: something is set for the end of the round."),
    "later": N_("Ruling: something is set for the end of round {round}."),
    "never": N_("Ruling: what was scheduled is called off."),
}


def _scheduled(event: Event) -> str:
    when = event.data["when"]
    return _SCHEDULED["later" if when == "round-end" and event.data["count"] > 0 else when]


EVENTS = {
    "summons": N_("{actor} summons {target}."),
    "ruling": _ruling,
    "declares": N_("Ruling: {actor} takes an action ({cost:term}): {what}."),
    "hides-again": N_("Ruling: {actor} hides from its foes."),
    "pointed-out": N_("Ruling: {actor} is noticed by all."),
    "alias-set": lambda event: (
        N_("Ruling: the players know {actor} as “{alias}”.")
        if event.data["alias"]
        else N_("Ruling: the players know {actor} by its own name.")
    ),
    "scheduled": _scheduled,
    "comes-due": lambda event: (
        N_("The moment comes for what was scheduled.")
        if event.data["possible"]
        else N_("What was scheduled can no longer happen, or finds nobody.")
    ),
}


ROLLS = {
    "ruling-dice": RollWords(N_("The game master’s dice")),
}


TERMS = {"secret": N_("secret")}


ACTIONS = {
    "remark": N_("Mark with a condition of your own"),
    "declare": N_("Other action"),
}


MESSAGES = {
    "fight-full": N_("A fight holds at most {limit} combatants."),
    "foreign-creature": N_("“{name}” is written for the {found} rules, and this fight uses {own}."),
    "ruling-needs-name": N_("This ruling needs a name, one of: {names}."),
    "ruling-unknown-name": N_(
        "This ruling has no “{name}”. Did you mean “{nearest}”? Valid: {names}."
    ),
    "remark-needs-words": N_("Name the condition, in at most {limit} characters."),
    "takes-no-dice": N_("The amount of “{action}” is a number, not dice."),
    "ruling-negative": N_("The amount of “{action}” cannot be negative."),
    "ruling-needs-value": N_("The ruling “{action}” needs a value to apply."),
    "schedule-needs-ruling": N_("Give the ruling to schedule as “then”, such as an effect."),
    "nothing-scheduled": N_("Nothing is scheduled under that number."),
}
