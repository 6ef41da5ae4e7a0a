"""Events as lines that a game master can read aloud."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tussle.engine.events import Event
from tussle.text import arithmetic
from tussle.text.forms import RollWords
from tussle.text.language import N_, Plural, _
from tussle.text.phrasebook import fill, section, term

HEADING, TURN, DETAIL = range(3)
_LEVELS = {"round": HEADING, "surprise-round": HEADING, "end": HEADING, "turn": TURN}
_TAKE_DICE = ("damage", "healed", "temporary-hp", "ability-damage", "ability-drain")


@dataclass(frozen=True)
class Line:
    text: str
    level: int
    event: Event
    arithmetic: tuple[str, ...] = ()
    detail: bool = False  # for those who ask for the full arithmetic

    def indented(self, explain: bool) -> str:
        """With `explain`, followed by its rule, its setting and its full arithmetic."""
        indent = "  " * self.level
        text = ("\n" if self.level == HEADING else "") + indent + self.text
        if not explain:
            return text
        sources = ", ".join(filter(None, (self.event.rule, self.event.setting)))
        lines = [f"{text}  [{sources}]" if sources else text]
        return "\n".join(lines + [f"{indent}    {line}" for line in self.arithmetic])


def narrate(events: Iterable[Event], names: Mapping[str, str] | None = None) -> list[Line]:
    """A roll whose figures have been left out, as for the players, is told by its outcome."""
    names = names or {}
    lines: list[Line] = []
    folded: list[Event] = []
    deepest = TURN
    for event in _with_moves_cut_short(_with_reminders_joined(events)):
        if event.type == "roll" and _words_for(event).folded:
            folded.append(event)
            continue
        takes_dice = event.type in _TAKE_DICE
        if not takes_dice:
            lines += [_roll_line(roll, names, deepest) for roll in folded]
        level = _LEVELS.get(event.type, deepest)
        deepest = {HEADING: TURN, TURN: DETAIL}[level] if event.type in _LEVELS else deepest
        if event.type == "roll":
            lines.append(_roll_line(event, names, level))
        elif text := _sentence(event, names, folded if takes_dice else []):
            full = [line for roll in folded if takes_dice for line in arithmetic.in_full(roll.data)]
            lines.append(Line(text, level, event, tuple(full)))
        folded = []
    lines += [_roll_line(roll, names, deepest) for roll in folded]
    # A turn in which nothing is told, as of one who lies unconscious, needs no heading.
    return [
        line
        for line, after in zip(lines, [*lines[1:], None], strict=False)
        if not (line.event.type == "turn" and after is not None and after.level < DETAIL)
    ]


def without_repeated_reminders(events: Iterable[Event]) -> list[Event]:
    """For a story that is read at one go, where once is enough."""
    told: set[tuple[str, ...]] = set()
    kept = []
    for event in events:
        if event.type == "reminder":
            key = (event.actor, event.target, *event.data["abilities"])
            if key in told:
                continue
            told.add(key)
        kept.append(event)
    return kept


def _with_reminders_joined(events: Iterable[Event]) -> list[Event]:
    """Six goblins with one ability take one line."""
    joined: list[Event] = []
    for event in events:
        if event.type == "reminder":
            names = [event.actor]
            last = joined[-1] if joined else None
            if (
                last
                and last.type == "reminder"
                and last.data["abilities"] == event.data["abilities"]
            ):
                names = [*joined.pop().data["names"], event.actor]
            event = replace(event, data=event.data | {"names": list(dict.fromkeys(names))})
        joined.append(event)
    return joined


def _with_moves_cut_short(events: list[Event]) -> list[Event]:
    """A move is told as it begins. One that was stopped did not cover the feet that it meant to."""
    under_way: dict[str, int] = {}
    for index, event in enumerate(events):
        if event.type == "turn":
            under_way.clear()
        elif event.data.get("feet") and event.data.get("to"):
            under_way[event.actor] = index
        elif event.type == "stopped" and event.actor in under_way:
            begun = under_way.pop(event.actor)
            events[begun] = replace(events[begun], type="sets-out")
    return events


def _arguments(event: Event) -> dict[str, Any]:
    return {**event.data, "actor": event.actor, "target": event.target}


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _sentence(event: Event, names: Mapping[str, str], rolls: list[Event]) -> str:
    """A function in EVENTS gets the event and returns a template, or one with more arguments."""
    template = section("EVENTS").get(event.type, event.type)
    args = _arguments(event)
    if template is not None and not isinstance(template, str | Plural):
        template = template(event)
    if isinstance(template, tuple) and not isinstance(template, Plural):
        template, more = template
        args |= more
    if template is None:
        return ""
    sums = [_folded_sum(roll) for roll in rolls if "bonus" in roll.data]
    args["dice"] = f" ({'; '.join(sums)})" if any(sums) else ""
    return _capital(fill(template, args, names))


def _folded_sum(roll: Event) -> str:
    text = arithmetic.sum_of(roll.data)
    return f"{term('sneak attack')} {text}" if roll.data["purpose"] == "sneak-attack" else text


def _words_for(roll: Event) -> RollWords:
    words: RollWords = section("ROLLS").get(roll.data["purpose"]) or RollWords(roll.data["purpose"])
    return words


def roll_intro(
    purpose: str, actor: str, target: str, label: str, percent: int, names: Mapping[str, str]
) -> str:
    """What is being rolled: the start of a roll's line, and the question that asks for it."""
    words = section("ROLLS").get(purpose) or RollWords(purpose)
    args = {"actor": actor, "target": target, "label": term(label), "percent": percent}
    return _capital(fill(words.intro, args, names))


def _roll_line(roll: Event, names: Mapping[str, str], level: int) -> Line:
    data, words = roll.data, _words_for(roll)
    label = data["bonus"]["label"] if "bonus" in data else data.get("label", "")
    intro = roll_intro(
        data["purpose"], roll.actor, roll.target, label, data.get("percent", 0), names
    )
    has_figures = "bonus" in data or "rivals" in data
    said = [_figures(data, names) if has_figures else "", _outcome(roll, words, names)]
    told = " — ".join(filter(None, said))
    text = f"{intro}: {told}." if told else f"{intro}."
    return Line(text, level, roll, tuple(arithmetic.in_full(data)), words.detail)


def _figures(data: Mapping[str, Any], names: Mapping[str, str]) -> str:
    own = arithmetic.brief_roll(data) if "bonus" in data else "?"
    against = [arithmetic.brief_figure(data["against"])] if "against" in data else []
    rivals = data.get("rivals", [])
    for rival in rivals:
        who = f" [{names.get(rival['actor'], rival['actor'])}]" if len(rivals) > 1 else ""
        against.append(arithmetic.brief_roll(rival) + who)
    return (
        _("{roll} against {other}").format(roll=own, other=", ".join(against)) if against else own
    )


def _outcome(roll: Event, words: RollWords, names: Mapping[str, str]) -> str:
    data = roll.data
    if "picked" in data:
        picked: str = data["picked"]
        return names.get(picked, picked)
    outcome = data.get("outcome")
    if outcome is None:
        return ""
    template = {
        "success": words.success or N_("success"),
        "failure": words.failure or N_("failure"),
        "threat": section("THREATS").get(roll.rule) or N_("a hit, and a threat of a critical"),
        "tie": N_("a tie, rolled again"),
    }[outcome]
    text = fill(template, _arguments(roll), names)
    return _with_reason(text, data)


def _with_reason(text: str, data: Mapping[str, Any]) -> str:
    """Say why, where the totals alone do not decide it."""
    if data.get("total") is None:
        return text
    if "against" in data and (data["total"] >= data["against"]["total"]) == (
        data["outcome"] == "failure"
    ):
        return _("{outcome} (a natural {face})").format(outcome=text, face=data["rolled"])
    tied = [rival for rival in data.get("rivals", []) if rival["total"] == data["total"]]
    beaten = any(rival["total"] > data["total"] for rival in data.get("rivals", []))
    if tied and not beaten and data["outcome"] != "tie":
        return _("{outcome} (a tie goes to the higher modifier)").format(outcome=text)
    return text
