"""Reads the forms that a creature can change into: those that it names, or that have blocks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Final

from tussle.model.creature import Creature
from tussle.model.features import Feature
from tussle.model.messages import InputError
from tussle.model.sizes import parse_size
from tussle.readers.blocks.qualities import Ability
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.bundled import bundled_creatures, find_bundled
from tussle.rules.d20.body.forms import (
    ALTERNATE_FORM,
    CHANGE_SHAPE,
    HUMANOID,
    OWN_FORMS,
    in_body,
)

_TITLES: Final = (CHANGE_SHAPE, ALTERNATE_FORM)
_FORM_NAME: Final = re.compile(r"(?i)(?:, | \()([a-z ]{1,20}) form\)?$")
_LISTS: Final = re.compile(
    r"^\((?:(?P<few>\d) of the following forms: )?(?P<listed>[^()]+)\)"
    r"|(?P<common>common forms include) (?P<usual>[^.]+)"
    r"|can (?:assume|take) (?:the (?:shape|form) of )?(?P<told>[^.]+?)"
    r"(?:,? or revert[^.]*| as a \w+ action[^.]*)?\."
)
_SPELL: Final = re.compile(r"polymorph|alter self|beast shape [iv]+")
_FILLER: Final = re.compile(r"\b(?:an?|any|small|medium|large|form|of|size|smaller)\b")
_A_DRAGONS: Final = "(any animal or humanoid) three times per day"  # by its family's entry


def with_forms(
    creature: Creature, sheet: Sheet, abilities: list[Ability]
) -> tuple[Creature, list[Ability]]:
    """Where it names a body that is bundled. Any other stays the game master's."""
    ability = next((each for each in abilities if each.name in _TITLES), None)
    if ability is None:
        return creature, abilities
    printed = f"{ability.detail} {sheet.prose(ability.name)}".strip()
    text = printed.lower() or _A_DRAGONS * (creature.type == "dragon")
    lists = list(_LISTS.finditer(text))
    found = next((each for each in lists if each["common"]), lists[0] if lists else None)
    if found is None or "hybrid" in text:
        return creature, abilities
    words = re.split(r"[,;]| or | and ", found["listed"] or found["usual"] or found["told"])
    names = [" ".join(_FILLER.sub("", _SPELL.sub("", word)).split()) for word in words]
    bodies = [_bodies(name, creature) for name in names if name]
    forms = tuple(dict.fromkeys(body for each in bodies for body in each))
    if not forms:
        return creature, abilities
    kind = ability.name if creature.rules == "3.5" else CHANGE_SHAPE
    cost = re.search(r"as a (move|swift|free|full-round) action", text)
    uses = 3 if re.search("three times per day|3/day", text) else 0
    feature = Feature(kind, kind, cost=cost[1] if cost else "standard", uses=uses)
    left = [each for each in abilities if each.name not in _TITLES]
    # Where each one has only a form or two of the list, those that are bundled will do.
    if not (all(bodies) or found["few"] or found["common"]) or re.search(r"\bdc \d", text):
        left.append(Ability(f"{kind}: side effects", printed, when="turn"))
    return replace(creature, forms=forms, features=(*creature.features, feature)), left


def _bodies(name: str, creature: Creature) -> list[Creature]:
    if name == "humanoid":
        return [HUMANOID]
    if name == "animal":
        largest = parse_size("medium")
        animals = (c for c in bundled_creatures(creature.rules) if c.type == "animal")
        return [c for c in animals if c.size <= largest and "swarm" not in c.subtypes]
    body = find_bundled(name, creature.rules) if name.isascii() else None
    return [] if body is None else [body]


def _family(result: Creature | InputError) -> str:
    """Empty for one that has no forms left to find."""
    if isinstance(result, InputError) or all(r.name not in _TITLES for r in result.reminders):
        return ""
    return f"{result.rules} {_FORM_NAME.sub('', result.name)}"


def with_printed_forms(results: Iterable[Creature | InputError]) -> Iterator[Creature | InputError]:
    """Gives each other to the blocks of one lycanthrope, where they follow one another."""
    run: list[Creature] = []
    for result in results:
        family = _family(result)
        if run and family != _family(run[0]):
            yield from _linked(run)
            run = []
        if family and isinstance(result, Creature):
            run.append(result)
        else:
            yield result
    yield from _linked(run)


def _label(form: Creature) -> str:
    named = _FORM_NAME.search(form.name)
    word = named[1].lower() if named else "human"
    return f"{word if word in ('human', 'hybrid') else 'animal'} form".capitalize()


def _linked(run: list[Creature]) -> list[Creature]:
    if len(run) < 2 or len({_label(each) for each in run}) < len(run):
        return run
    forms = {_label(each): _without_reminder(each) for each in run}
    if "Animal form" not in forms and "Hybrid form" in forms and (body := _animal_of(run[0])):
        forms["Animal form"] = in_body(forms["Hybrid form"], body, False)
    # A natural lycanthrope of Pathfinder changes the faster.
    ability = Feature(OWN_FORMS, OWN_FORMS, cost="move" if run[0].rules == "pf1" else "standard")
    linked = []
    for each in run:
        others = [
            replace(form, name=label, translations={}, warnings=())
            for label, form in forms.items()
            if label != _label(each)
        ]
        own = forms[_label(each)] if len(forms) > 2 else _with_one_missing(each)
        linked.append(replace(own, forms=tuple(others), features=(*own.features, ability)))
    return linked


def _without_reminder(creature: Creature) -> Creature:
    return replace(
        creature, reminders=tuple(r for r in creature.reminders if r.name not in _TITLES)
    )


def _with_one_missing(creature: Creature) -> Creature:
    reminders = [
        replace(each, name=f"{each.name}: side effects") if each.name in _TITLES else each
        for each in creature.reminders
    ]
    return replace(creature, reminders=tuple(reminders))


def _animal_of(creature: Creature) -> Creature | None:
    text = next(each.text for each in creature.reminders if each.name in _TITLES)
    named = re.search(r"hybrid, and ([a-z ]+)", text)
    name = named[1].strip() if named else ""
    return (
        find_bundled("brown bear" if name.endswith("bear") else name, creature.rules)
        if name
        else None
    )
