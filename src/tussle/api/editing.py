"""A creature changed: the figures that follow an edit, and its move to another edition."""

from collections.abc import Container
from dataclasses import replace
from typing import Any, Final

from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.model.messages import InputError
from tussle.readers import derive
from tussle.readers.bundled import find_bundled
from tussle.readers.creature_file import creature_from_dict, creature_to_dict
from tussle.readers.creature_file.building import PRINTED
from tussle.readers.effects.features import build_feature
from tussle.rules.d20.body.forms import SHAPE_KINDS
from tussle.rules.d20.body.weapons import held_weapons as held_weapons
from tussle.rules.editions import EDITIONS, edition_named

_SAVE_ABILITIES: Final = {"fort": "con", "ref": "dex", "will": "wis"}
_OF_ONE_EDITION: Final = ["grapple", "cmb", "cmd", "cmb-for", "cmd-against", "warnings", "forms"]
_SKILLS: Final = ["spot", "listen", "hide", "move silently", "tumble"]


def following_edit(before: Creature, after: Creature, typed: Container[str]) -> Creature:
    """`after`, with what was derived in `before` derived again.

    `typed` holds the keys that were set by hand, such as "touch" or "saves.ref": those stand.
    """
    changes: dict[str, Any] = {}
    for name in PRINTED[after.rules]:
        old, formula = getattr(before, name), derive.FORMULAS[name]
        if name.replace("_", "-") in typed or old is None or getattr(after, name) != old:
            continue
        was, now = formula(before), formula(after)
        # Whatever it was, flat-footed AC is a part of AC.
        if was is not None and now is not None and (was == old or name == "flat_footed"):
            changes[name] = old + now - was
    changes["saves"] = after.saves | {
        save: after.modifier(ability)
        for save, ability in _SAVE_ABILITIES.items()
        if f"saves.{save}" not in typed
        and before.saves.get(save) == after.saves.get(save) == before.modifier(ability)
    }
    if "full-attack" not in typed and before.attacks != derive.single_attacks(before.routines):
        changes["routines"] = _routines_following(before, after)
    return replace(after, **changes)


def _routines_following(before: Creature, after: Creature) -> tuple[tuple[Attack, ...], ...]:
    """An attack is paired with the one of its name, or else with the one that took its place."""
    old = {_weapon(attack): attack for attack in before.attacks}
    new = {_weapon(attack): attack for attack in after.attacks}
    added = [attack for weapon, attack in new.items() if weapon not in old]
    for weapon in old:
        if weapon not in new and added:
            new[weapon] = added.pop(0)
    routines = [
        tuple(
            _swing_following(swing, old[weapon], new[weapon]) if weapon in old else swing
            for swing in routine
            if (weapon := _weapon(swing)) in new or weapon not in old
        )
        for routine in after.routines
    ]
    return (*filter(None, routines), *((attack,) for attack in added))


def _weapon(attack: Attack) -> tuple[str, bool]:
    return attack.name, bool(attack.range)


def _swing_following(swing: Attack, old: Attack, new: Attack) -> Attack:
    """It keeps its distance from the single attack, as an iterative or a secondary one has."""
    if (old.bonus, old.damage, replace(old, strength=new.strength)) == (new.bonus, new.damage, new):
        return swing
    damage = replace(new.damage, bonus=new.damage.bonus + swing.damage.bonus - old.damage.bonus)
    return replace(new, bonus=new.bonus + swing.bonus - old.bonus, damage=damage)


def converted(creature: Creature, rules: str) -> Creature:
    """The bestiary's creature of that edition, for one of the bestiary's; otherwise the same
    figures, with those that only the new edition has worked out."""
    if creature.rules == rules:
        return creature
    own, twin = (find_bundled(creature.name, each) for each in (creature.rules, rules))
    if own and twin and replace(own, warnings=()) == replace(creature, warnings=()):
        return twin
    data = creature_to_dict(creature, spelt_out=True) | {"rules": rules}
    # 4e has defences where the others have saves.
    alike = bool(PRINTED[rules]) == bool(PRINTED[creature.rules])
    for key in [*_OF_ONE_EDITION, *([] if alike else ["saves"])]:
        data.pop(key, None)
    data["skills"] = _skills_in(creature, rules)
    features = data.pop("features", [])
    data["features"] = [each for each in features if _is_played(each, rules)]
    unplayed = [each for each in features if each not in data["features"]]
    reminders = [each["name"] if isinstance(each, dict) else each for each in unplayed]
    data["reminders"] = [*data.get("reminders", []), *reminders]
    return creature_from_dict(data, rules)


def _skills_in(creature: Creature, rules: str) -> dict[str, int]:
    """Two skills that become one give it the better bonus; one that becomes two gives both."""
    names = {
        each: [edition_named(each).skill_name(skill) for skill in _SKILLS] for each in EDITIONS
    }
    skills = {k: v for k, v in creature.skills.items() if k not in names[creature.rules]}
    for old, new in zip(names[creature.rules], names[rules], strict=True):
        if old in creature.skills:
            skills[new] = max(creature.skills[old], skills.get(new, creature.skills[old]))
    return skills


def _is_played(feature: Any, rules: str) -> bool:
    try:
        built = build_feature(feature if isinstance(feature, dict) else {"name": feature}, rules)
    except InputError:
        return False
    return built.kind not in SHAPE_KINDS  # its forms are of the other edition
