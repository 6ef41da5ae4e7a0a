"""Makes a creature from a sheet."""

import re
from dataclasses import replace
from functools import partial
from typing import Final

from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.model.messages import InputError
from tussle.readers import derive
from tussle.readers.blocks.attack_lines import AttackLine
from tussle.readers.blocks.checks import FIGURE_NAMES, cross_check
from tussle.readers.blocks.class_features import with_class_features
from tussle.readers.blocks.features import with_features
from tussle.readers.blocks.feeding import with_feast
from tussle.readers.blocks.figures import Figures, read_figures
from tussle.readers.blocks.forms import with_forms
from tussle.readers.blocks.grappling import GrappleReader
from tussle.readers.blocks.hold_riders import with_contact, with_holds
from tussle.readers.blocks.lurking import with_lurking
from tussle.readers.blocks.monsters import with_monster_abilities
from tussle.readers.blocks.names import PERSONAL
from tussle.readers.blocks.offence import (
    change_attacks,
    read_attacks,
    read_breath,
    with_ranges,
    with_reach,
)
from tussle.readers.blocks.phrases import split_outside
from tussle.readers.blocks.qualities import Ability, read_qualities
from tussle.readers.blocks.reminders import reminders_for
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.blocks.spell_lists import with_spells
from tussle.readers.blocks.spell_reminders import with_spell_reminders
from tussle.readers.blocks.spontaneous import with_spontaneous_spells
from tussle.readers.blocks.titles import plain_name
from tussle.rules.d20.registry import plain_kinds

_MAX_ABILITIES: Final = 300
_BEASTS: Final = frozenset(["animal", "beast", "dragon", "magical beast", "vermin"])
_NOT_ON_ALL_FOURS: Final = re.compile(
    r"snake|viper|serpent|worm|\bape\b|baboon|monkey|girallon|eagle|hawk|\bowl\b|raven|\bbat\b"
    r"|\broc\b|raptor|deinonychus|tyrannosaur|octopus|wyvern|cockatrice|roper|darkmantle|render"
)
# Prose under these titles explains a figure that was read from the block's lines, or is no ability.
_EXPLAINED: Final = re.compile(
    r"regeneration|fast healing|damage reduction|spell resistance|sneak attack|darkvision"
    r"|low-light vision|blindsense|blindsight|tremorsense|(?:keen )?scent|dragon senses"
    rf"|immunity to .*|immunities|{PERSONAL}|"
)
_SIDE_EFFECT: Final = re.compile(
    r"(?:Fortitude|Will) sav|cannot speak|energy drain|Strength and"
    r"|automatically (?:deal\w+ bite|bites)"
)
_FIFTH_OR_FOURTH: Final = re.compile(r"passive perception|\bto hit, r|\bbloodied \d|\bvs\.? ac;")


def assemble(sheet: Sheet, rules: str) -> Creature:
    """Raises InputError for a block that lacks what no formula can supply."""
    if _FIFTH_OR_FOURTH.search(" ".join(sheet.fields.values()).lower()):
        raise InputError("block-of-other-edition")
    figures = read_figures(sheet, rules)
    abilities = read_qualities(sheet, figures)
    line = read_attacks(sheet, figures)
    creature = with_reach(_with_derived(sheet, figures), sheet["reach"])
    creature = with_ranges(creature, sheet)
    abilities += _unlisted(sheet, line, abilities, creature)
    if len(abilities) > _MAX_ABILITIES:
        raise InputError("too-many-abilities", limit=_MAX_ABILITIES)
    creature, left = _with_abilities(creature, sheet, line, abilities)
    creature, left = with_class_features(creature, sheet, left)
    creature, left = with_lurking(creature, sheet, left)
    creature, left = with_holds(with_feast(creature, sheet), sheet, left)
    creature, left = with_forms(creature, sheet, left)
    creature, left = with_features(creature, sheet, left)
    creature, left = with_monster_abilities(creature, sheet, left)
    creature, left = with_contact(creature, sheet, left)
    cross_check(creature, sheet, figures)
    if "true dragon" in sheet["qualities"]:
        sheet.warn("dragon-from-tables")
    creature = replace(
        derive.fit_attacks(creature),
        caster_level=_caster_level(sheet),
        gear=tuple(item[:80] for item in split_outside(sheet["gear"])[:50]),
        reminders=reminders_for(creature, sheet, left),
        warnings=tuple(sheet.warnings),
    )
    return with_spontaneous_spells(with_spell_reminders(with_spells(creature, sheet)), sheet)


def _caster_level(sheet: Sheet) -> int:
    lines = [sheet[key] for key in ("spells", "special", "spell_like")]
    magic = " ".join([*lines, sheet.prose("spells"), sheet.prose("spell-like abilities")]).lower()
    level = re.search(r"(?:\bcl|caster level) (\d{1,2})|as an? (\d{1,2})\w\w-level", magic)
    return int(level[1] or level[2]) if level else 0


def _with_derived(sheet: Sheet, figures: Figures) -> Creature:
    placeholders: Figures = {"touch": 0, "flat_footed": 0}
    creature = Creature(**placeholders | figures)
    creature = replace(creature, quadruped=_is_quadruped(creature))
    unused = ("grapple",) if creature.rules == "pf1" else ("cmb", "cmd")
    missing = [key for key in derive.FORMULAS if key not in figures and key not in unused]
    creature = derive.derive(creature, missing)
    for key in missing:
        value = getattr(creature, key)
        # Most layouts leave out a space and a reach of 5 ft.
        if value is not None and not (key in ("space", "reach") and value == 5):
            sheet.warn("figure-worked-out", figure=FIGURE_NAMES[key], value=value)
    return creature


def _is_quadruped(creature: Creature) -> bool:
    """No block says so, but Pathfinder's CMD counts the legs and most beasts have four or more."""
    if "trip" in creature.cmd_against:
        return (creature.cmd_against["trip"] or 0) >= (creature.cmd or 0) + 4
    if any(attack.name == "hoof" for attack in creature.attacks):
        return True
    walks = creature.speed > 0 and "swarm" not in creature.subtypes
    return (
        walks and creature.type in _BEASTS and not _NOT_ON_ALL_FOURS.search(creature.name.lower())
    )


def _unlisted(
    sheet: Sheet, line: AttackLine, listed: list[Ability], creature: Creature
) -> list[Ability]:
    """The abilities that only an attack or a passage of prose names."""
    names = {re.sub(" (?:aura|weakness)$", "", ability.name) for ability in listed}
    names |= {ability.name for ability in listed}
    found = [Ability(entry[:80], offensive=True) for entry in line.unread]
    titles = ["grab"] * bool(line.grabbing) + ["attach"] * bool(line.attaching)
    titles += ["rake"] * bool(line.rakes)
    titles += [
        rider for attack in creature.attacks for rider in attack.riders if rider == "blood drain"
    ]
    for title in (*titles, *(passage.title for passage in sheet.passages if passage.declared)):
        if title not in names and title not in creature.traits and not _EXPLAINED.fullmatch(title):
            names.add(title)
            found.append(Ability(title))
    return found


def _with_abilities(
    creature: Creature, sheet: Sheet, line: AttackLine, abilities: list[Ability]
) -> tuple[Creature, list[Ability]]:
    """Automate what can be, and return the abilities that are left."""
    grappling = GrappleReader(sheet, line)
    # In the readers' order, since constrict may need the limb that grabs.
    order = {name: index for index, name in enumerate(grappling.readers)}
    left, done = [], set()
    for ability in sorted(abilities, key=lambda each: order.get(each.name, len(order))):
        name = plain_name(ability.name)
        read = None
        if name in done or name in creature.feats:
            continue
        if name in order:
            read = grappling.read(creature, name, ability.detail)
            done |= {"grab", "improved grab"} if "grab" in name else {name}
        elif name == "breath weapon" and not creature.breath:
            prose = sheet.prose(name).partition(". ")[0]
            breath = read_breath(ability.detail) or read_breath(prose)
            creature = replace(creature, breath=breath)
            # What a breath does beside its damage is still the game master's.
            read = (
                creature if breath and not _says_more(ability.detail, sheet.prose(name)) else None
            )
        elif name in plain_kinds(creature.rules, True):
            read = replace(creature, feats=creature.feats | {name})
        elif name in plain_kinds(creature.rules, False):
            read = replace(creature, traits=creature.traits | {name})
        if read is None:
            left.append(ability)
        else:
            creature = change_attacks(read, partial(_without_rider, name))
            left += _side_effects(ability, sheet)
    return creature, left


def _without_rider(name: str, attack: Attack) -> Attack:
    if name not in attack.riders:
        return attack
    return replace(attack, riders=tuple(rider for rider in attack.riders if rider != name))


def _says_more(detail: str, prose: str) -> bool:
    return bool(
        re.search(r" (?:plus|and|or) ", detail)
        or (re.search(r"fail|effect", prose[:300]) and not detail)
    )


def _side_effects(ability: Ability, sheet: Sheet) -> list[Ability]:
    """What an automated ability does beyond its figures, such as a constriction that stuns."""
    if ability.name == "breath weapon":
        return []
    extra = re.search(
        r"\bplus (?!\d+d?\d*(?:[+-]\d+)? (?:acid|cold|fire|elec))[^,()]*", ability.detail
    )
    if ability.name == "rend":
        extra = re.search(r"\bplus [^,()]*", ability.detail)
    prose = sheet.prose(ability.name)
    if not extra and (ability.name == "attach" or not _SIDE_EFFECT.search(prose)):
        return []
    return [Ability(f"{ability.name}: side effects", extra[0] if extra else prose)]
