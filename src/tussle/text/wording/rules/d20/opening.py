"""Words for the sighting: the distance, who noticed whom, and the ambush."""

from typing import Any

from tussle.engine.events import Event
from tussle.text.forms import Phrase, RollWords
from tussle.text.language import N_, Plural

Check = dict[str, Any]
Told = tuple[str | Plural, dict[str, Any]]

_MOST_NAMES = 6
_MOST_SENTENCES = 3

ROLLS = {
    "distance": RollWords(N_("Sighting distance, in feet")),
    "haze": RollWords(N_("Sight through the haze, in feet")),
    "hide": RollWords(N_("{actor} hides ({label})"), detail=True),
    "spot": RollWords(N_("{actor} looks around ({label})"), detail=True),
    "unseen": RollWords(
        N_("Concealment, {percent}% that {actor} sees nothing"),
        N_("unseen"),
        N_("seen"),
        detail=True,
    ),
    "move-silently": RollWords(N_("{actor} keeps quiet ({label})"), detail=True),
    "listen": RollWords(N_("{actor} listens ({label})"), detail=True),
    "bluff": RollWords(N_("{actor} hides the intent ({label})"), detail=True),
    "sense-motive": RollWords(N_("{actor} reads the mood ({label})"), detail=True),
    "wake": RollWords(N_("{actor} may wake to the noise"), N_("awake"), N_("still asleep")),
}

CHOICES = {
    "sighting": N_("This is who has noticed whom. How does the fight begin?"),
    "heard-only": N_("{actor} hears something. Is that knowing that a fight is coming?"),
    "warn": N_("Does {actor} warn the others?"),
    "prepare": N_("Does the side of {actor} spend a round preparing?"),
    "close-in": N_("Does {actor} let the foe come nearer, and risk being noticed?"),
    "ambush": N_("{actor} is unnoticed. Take a surprise round, or go first with a full turn?"),
}


def some_names(names: list[str]) -> Phrase:
    """A long list is cut short."""
    if len(names) <= _MOST_NAMES:
        return Phrase("{names:name}", {"names": names})
    shown = _MOST_NAMES - 2
    more = {"names": names[:shown], "count": len(names) - shown}
    return Phrase(N_("{names:name} and {count} more"), more)


def _joined(phrases: list[Phrase], between: str) -> Phrase:
    if len(phrases) == 1:
        return phrases[0]
    both = {"first": phrases[0], "rest": _joined(phrases[1:], between)}
    return Phrase("{first}" + between + "{rest}", both)


def _each_once(lists: list[list[str]]) -> list[str]:
    return list(dict.fromkeys(name for names in lists for name in names))


def _needed(check: Check) -> int:
    needed: int = (check["stealth"] or 0) + check["penalty"]
    return needed


def _difficulty(check: Check) -> Phrase:
    figures = {**check, "needed": _needed(check)}
    if check["stealth"] is None:
        plain = N_("DC {needed} for the distance") if check["penalty"] else N_("DC {needed}")
        return Phrase(plain, figures)
    if not check["penalty"]:
        return Phrase("{against:term} {stealth}", figures)
    return Phrase(N_("{needed} ({against:term} {stealth}, {penalty:+} distance)"), figures)


_NOTICING = {
    "sight": Plural(
        "At {feet} ft {who} sees {whom}: {skill:term} {totals} against {difficulty}.",
        "At {feet} ft {who} see {whom}: {skill:term} {totals} against {difficulty}.",
    ),
    "hearing": Plural(
        "At {feet} ft {who} hears {whom}: {skill:term} {totals} against {difficulty}.",
        "At {feet} ft {who} hear {whom}: {skill:term} {totals} against {difficulty}.",
    ),
}
_SENSING = Plural(
    "At {feet} ft {who} notices {whom} by {how:term}.",
    "At {feet} ft {who} notice {whom} by {how:term}.",
)


def _one_or_many(count: int) -> int:
    """A list of 21 names takes the plural in every language."""
    return min(count, 2)


def _noticing(checks: list[Check], feet: int) -> Phrase:
    totals = [check["total"] for check in checks]
    span = Phrase(N_("{least} or more"), {"least": min(totals)})
    words = {
        **checks[0],
        "feet": feet,
        "count": _one_or_many(len(checks)),
        "who": some_names([check["observer"] for check in checks]),
        "whom": some_names(_each_once([check["foes"] for check in checks])),
        "totals": totals if len(totals) <= _MOST_NAMES else span,
        "difficulty": _difficulty(min(checks, key=_needed)),
    }
    return Phrase(_NOTICING.get(checks[0]["how"], _SENSING), words)


def _noticed(event: Event) -> Told:
    """Those who noticed the same foes share a sentence; in a crowd, all do."""
    alike: dict[tuple[str, ...], list[Check]] = {}
    for check in event.data["checks"]:
        alike.setdefault(tuple(check["foes"]), []).append(check)
    groups = list(alike.values()) if len(alike) <= _MOST_SENTENCES else [event.data["checks"]]
    return "{all}", {"all": _joined([_noticing(each, event.data["feet"]) for each in groups], " ")}


_WHY_NOT = {
    "total-cover": N_("total cover blocks the view"),
    "out-of-sight": N_("nothing can be seen"),
    "not-examined": N_("from here it is just an object"),
    "missed": N_("looking, {total} at best against {difficulty}"),
    "concealed": N_("{percent}% concealment foils the look of {who}"),
    "not-heard": N_("listening, {total} at best against {difficulty}"),
    "shrugged-off": N_("a sound does not alarm {who}"),
}


def _unnoticed(event: Event) -> Told:
    checks = event.data["checks"]
    reasons = []
    for how, template in _WHY_NOT.items():
        if alike := [check for check in checks if check["how"] == how]:
            best = max(alike, key=lambda check: check["total"] - _needed(check))
            who = some_names(_each_once([[check["observer"]] for check in alike]))
            reasons.append(Phrase(template, {**best, "who": who, "difficulty": _difficulty(best)}))
    observers = _each_once([[check["observer"]] for check in checks])
    sentence = Plural(
        "At {feet} ft {who} notices nothing: {why}.", "At {feet} ft {who} notice nothing: {why}."
    )
    count = _one_or_many(len(observers))
    return sentence, {"who": some_names(observers), "why": _joined(reasons, "; "), "count": count}


def _scene(event: Event) -> Told:
    data = event.data
    features = [name for name in (data["terrain"], *data["conditions"]) if name]
    said = [Phrase("{features:term}.", {"features": features})] if features else []
    said.append(Phrase(N_("The sides are {feet} ft apart."), data))
    if data["sight"] is not None:
        said.append(Phrase(N_("Sight reaches {sight} ft."), data))
    return "{all}", {"all": _joined(said, " ")}


def _sudden_attack(event: Event) -> Told:
    bluff = event.data["bluff"]
    start = N_("{actor:name} strikes without warning.")
    if bluff is not None:
        start = N_("{actor:name} strikes without warning: Bluff {bluff} against Sense Motive.")
    said = [Phrase(start, {"actor": event.actor, "bluff": bluff})]
    for aware, template in ((True, N_("Seeing it coming: {who}.")), (False, N_("Fooled: {who}."))):
        checks = [check for check in event.data["checks"] if check["aware"] == aware]
        who: object = [Phrase("{observer:name} ({total})", check) for check in checks]
        if len(checks) > _MOST_NAMES:
            who = some_names([check["observer"] for check in checks])
        said += [Phrase(template, {"who": who})] if checks else []
    return "{all}", {"all": _joined(said, " ")}


def _with_lists(template: str, *keys: str) -> Any:
    return lambda event: (template, {key: some_names(event.data[key]) for key in keys})


def _ambush(event: Event) -> Told:
    template = N_("An ambush by {aware}. Surprised: {unaware}.")
    if event.data["goes_first"]:
        template = N_("An ambush by {aware}, giving up the surprise round to go first.")
    return template, {key: some_names(event.data[key]) for key in ("aware", "unaware")}


def _awareness_set(event: Event) -> Told:
    aware = event.data["aware"]
    template = N_("Ruling: aware — {names}.") if aware else N_("Ruling: unaware — {names}.")
    return template, {"names": some_names(event.data["names"])}


EVENTS = {
    "scene": _scene,
    "closing": Plural(
        "In {rounds} round the sides close to {feet} ft.",
        "In {rounds} rounds the sides close to {feet} ft.",
        "rounds",
    ),
    "nowhere-to-hide": N_("{actor} has no cover or concealment to hide in."),
    "noticed": _noticed,
    "unnoticed": _unnoticed,
    "sudden-attack": _sudden_attack,
    "warns": _with_lists(N_("{actor} warns {allies}."), "allies"),
    "prepares": N_("Unnoticed, the side of {actor} prepares: round {round}."),
    "shares-initiative": _with_lists(N_("The roll of {actor} also serves for {allies}."), "allies"),
    "lies-in-wait": lambda event: (
        N_("{actor} lies in wait.")
        if event.data.get("alone", True)
        else N_("The side of {actor} lies in wait.")
    ),
    "no-surprise": lambda event: (
        N_("Everyone is aware, so there is no surprise round.")
        if event.data["aware"]
        else N_("Nobody is aware, so there is no surprise round.")
    ),
    "partly-aware": _with_lists(
        N_("Each side is partly aware. Acting: {aware}. Surprised: {unaware}."), "aware", "unaware"
    ),
    "ambush": _ambush,
    "revealed": N_("{actor} is noticed."),
    "searches": N_("{actor} searches for foes."),
    "finds": lambda event: (
        N_("{actor} notices {foes}."),
        {"foes": some_names(event.data.get("foes", [event.target]))},
    ),
    "awareness-set": _awareness_set,
    "distance-set": N_("Ruling: the sides are {feet} ft apart."),
}

MESSAGES = {
    "not-noticed": N_("{actor} has not noticed {target}."),
    "distance-is-settled": N_("The creatures have their squares now. Move them instead."),
    "bad-distance": N_("Give a distance from {least} to {most} ft."),
}

TERMS = {
    "indoors": N_("indoors"),
    "desert": N_("desert"),
    "dunes": N_("dunes"),
    "sandstorm": N_("sandstorm"),
    "sparse-forest": N_("sparse forest"),
    "medium-forest": N_("medium forest"),
    "dense-forest": N_("dense forest"),
    "gentle-hills": N_("gentle hills"),
    "rugged-hills": N_("rugged hills"),
    "moor": N_("moor"),
    "swamp": N_("swamp"),
    "mountains": N_("mountains"),
    "plains": N_("plains"),
    "clear-water": N_("clear water"),
    "murky-water": N_("murky water"),
    "darkness": N_("darkness"),
    "moonlight": N_("moonlight"),
    "starlight": N_("starlight"),
    "smoke": N_("smoke"),
    "fog": N_("fog"),
    "undergrowth": N_("undergrowth"),
    "heavy-undergrowth": N_("heavy undergrowth"),
    "bog": N_("bog"),
    "scree": N_("scree"),
    "distracted": N_("distracted"),
    "earlier searches": N_("earlier searches"),
    "aware": N_("aware"),
    "unaware": N_("unaware"),
    "go-on": N_("go on"),
    "surprise-round": N_("surprise round"),
    "go-first": N_("go first, with full turns"),
    "warn": N_("warn allies"),
    "prepare": N_("prepare for a round"),
    "close-in": N_("let them come nearer"),
    "roll-again": N_("roll the checks again"),
    "no-surprise": N_("start with no surprise"),
}
