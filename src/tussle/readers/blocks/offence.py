"""Reads a sheet's attacks, with their reach, and its breath weapon."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Final

from tussle.model.attacks import Attack, Breath
from tussle.model.creature import Creature
from tussle.model.dice import NO_DICE, Dice, parse_dice
from tussle.readers.blocks.attack_lines import AttackLine, parse_attack_line
from tussle.readers.blocks.figures import Figures
from tussle.readers.blocks.phrases import DICE, ENERGY, damage_parts, energy_named, split_outside
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.derive import single_attacks
from tussle.readers.weapons import find_weapon, singular

_MAY_BE_SHOT: Final = ("tongue", "sting", "tendril", "vine", "touch", "horn", "tail")


def read_attacks(sheet: Sheet, figures: Figures) -> AttackLine:
    """Put the attacks into the figures, and return all of the lines as one."""
    texts = {key: sheet[key] for key in ("attack", "full", "melee", "ranged")}
    texts = {key: _with_signs(text, sheet) for key, text in texts.items()}
    if sheet["damage"]:
        texts = {key: _with_damage(text, sheet["damage"]) for key, text in texts.items()}
    lines = {
        key: parse_attack_line(text, key == "ranged") if text else AttackLine()
        for key, text in texts.items()
    }
    lines["ranged"].routines = [
        _without_false_range(routine, texts["ranged"], sheet)
        for routine in lines["ranged"].routines
    ]
    whole = AttackLine()
    for key in ("full", "melee", "ranged", "attack"):
        if key != "attack" or not lines["full"].routines:
            whole.routines += lines[key].routines
        whole.styled += lines[key].styled
        whole.grabbing += lines[key].grabbing
        whole.grab_note += lines[key].grab_note
        whole.rakes += lines[key].rakes
        whole.attaching += lines[key].attaching
        whole.unread += [entry for entry in lines[key].unread if entry not in whole.unread]
    for entry in whole.unread:
        sheet.warn("attack-unread", text=entry[:100])
    if not any(texts.values()):
        sheet.warn("no-attack-line")
    # The Attack line's figures stand where both lines have a weapon.
    full = _singles(whole)
    printed = [_completed(attack, full) for attack in _singles(lines["attack"])]
    known = {(attack.name, bool(attack.range)) for attack in printed}
    others = [a for a in full if (a.name, bool(a.range)) not in known]
    figures["attacks"] = (*printed, *others)
    holding = {*whole.grabbing, *whole.attaching}
    for attack in figures["attacks"]:
        harmless = attack.damage == NO_DICE and not (attack.riders or attack.extra or attack.touch)
        if harmless and attack.name not in holding:
            sheet.warn("damage-not-printed", attack=attack.name)
    figures["routines"] = tuple(whole.routines)
    return whole


def _without_false_range(
    routine: tuple[Attack, ...], text: str, sheet: Sheet
) -> tuple[Attack, ...]:
    """Claws and swords that a slip has put under "Ranged" do not fly."""
    swings = []
    for swing in routine:
        weapon = find_weapon(swing.name)
        held = weapon and not weapon[1] and not weapon[0].range and swing.name not in _MAY_BE_SHOT
        if swing.range and held and not re.search(r"range|\d ft", text):
            sheet.warn("ranged-is-melee", attack=swing.name)
            swing = replace(swing, range=0)
        swings.append(swing)
    return tuple(swings)


def _with_signs(text: str, sheet: Sheet) -> str:
    """Some wikis take plus signs for markup, and leave "spear 12/7 (1d8+5)"."""

    def signed(attack: re.Match[str]) -> str:
        sheet.warn("sign-missing", figures=[singular(attack[2])])
        return f"{attack[1]}{attack[2]} +{attack[3]}"

    unsigned = (
        r"((?:^|, |\) (?:or|and) )(?:\d )?)([a-z][a-z -]{1,40}[a-z]) (\d\d?(?:/\+?\d\d?){0,9})"
        r"(?= \(\d+d\d)"
    )
    return re.sub(unsigned, signed, text)


def _singles(line: AttackLine) -> tuple[Attack, ...]:
    """A flurry's bonus, or the like, is a single attack's only where no other is printed."""
    plain = single_attacks([each for each in line.routines if each not in line.styled])
    known = {(attack.name, attack.range) for attack in plain}
    return (*plain, *(a for a in single_attacks(line.routines) if (a.name, a.range) not in known))


def _completed(attack: Attack, full: tuple[Attack, ...]) -> Attack:
    """The Attack line sometimes leaves the damage to the Full Attack line."""
    if attack.damage != NO_DICE or attack.riders:
        return attack
    same = (each for each in full if (each.name, each.range) == (attack.name, attack.range))
    return replace(next(same, attack), bonus=attack.bonus)


def _with_damage(attacks: str, damage: str) -> str:
    """Join 3.0's two lines, "2 slams +7 melee" and "Slam 1d8+5", into one."""
    blows = []
    for part in split_outside(damage, r"[,;]|\b(?:or|and) (?=[a-z ]+ \d)"):
        if blow := re.fullmatch(rf"(?:or |and )?(.*?) ?({DICE}.*|\b\d+\b(?! [a-z]{{3}}).*)", part):
            blows.append((singular(re.sub(r"^\d+ ", "", blow[1])), blow[2]))
    position = 0

    def join(attack: re.Match[str]) -> str:
        nonlocal position
        fitting = [figures for name, figures in blows if name and name in attack[0]]
        # Damage that is named for another attack is not this one's.
        in_order = [
            figures
            for name, figures in blows[position : position + 1]
            if not name or name not in attacks
        ]
        position += 1
        chosen = fitting or in_order
        return f"{attack[0]} ({chosen[0]})" if chosen else attack[0]

    one_attack = r"[^,;]{0,80}?[+-]\d+(?: (?:melee|ranged)(?: touch)?+(?! ?\(\d)|(?= ?(?:[,;]|$)))"
    return re.sub(one_attack, join, attacks)


def change_attacks(creature: Creature, change: Callable[[Attack], Attack]) -> Creature:
    return replace(
        creature,
        attacks=tuple(map(change, creature.attacks)),
        routines=tuple(tuple(map(change, routine)) for routine in creature.routines),
    )


def limbs_in(text: str, creature: Creature) -> list[str]:
    """The creature's melee attacks that a phrase names, in the order of the phrase."""
    words = " ".join(singular(word) for word in re.findall(r"[^\W\d]+", text.lower()))
    places = {}
    for name in dict.fromkeys(attack.name for attack in creature.attacks if not attack.range):
        # "With its tail" names the tail slap, and "a touch attack" the incorporeal touch.
        for form in (name, name.split()[-1], name.split()[0]):
            place = f" {words} ".find(f" {form} ")
            if place >= 0 and (form == name or all(form != a.name for a in creature.attacks)):
                places[name] = place
                break
    return sorted(places, key=places.__getitem__)


def with_reach(creature: Creature, text: str) -> Creature:
    """Apply "10 ft. (15 ft. with tentacle, 30 ft. with arm)"."""
    reaches = {
        limb: int(feet)
        for feet, phrase in re.findall(
            r"(?<!\d)(\d{1,3}) ft\.? (?:with|w/|for)((?:\+\d|\D)*)", text
        )
        for limb in limbs_in(phrase, creature)
    }

    # "Reach 10 ft. with longspear" leaves out the wielder's own, and so may a plain "10 ft.".
    polearms = {attack.name for attack in creature.attacks if attack.reach_weapon}
    first = re.match(r"\d+ ft\.? \(?(?:with|w/)(\D*)", text)
    small = creature.size <= 0 and creature.type == "humanoid" and creature.reach == 10
    if polearms and (polearms & set(limbs_in(first[1], creature)) if first else small):
        creature = replace(creature, reach=creature.reach // 10 * 5)

    def reaching(attack: Attack) -> Attack:
        usual = max(2 * creature.reach, 5) if attack.reach_weapon else creature.reach
        feet = reaches.get(attack.name, usual)
        if attack.range or feet == usual:
            return attack
        return replace(attack, reach=feet)

    return change_attacks(creature, reaching) if reaches else creature


def with_ranges(creature: Creature, sheet: Sheet) -> Creature:
    """Apply the ranges that a monster's own missiles have in its lists or its prose."""
    ranges = {}
    for name in {attack.name for attack in creature.attacks if attack.range}:
        title = "rock throwing" if name == "rock" else name
        found = re.search(rf"{re.escape(title)}s? \((\d{{1,4}}) ft", sheet["special"]) or re.search(
            r"\b(?:range (?:increment )?(?:is|of)|venom up to) (\d{1,4}) (?:ft|feet)",
            sheet.prose(title, f"{title}s"),
        )
        if found and int(found[1]):
            ranges[name] = int(found[1])

    def ranging(attack: Attack) -> Attack:
        return (
            replace(attack, range=ranges.get(attack.name, attack.range)) if attack.range else attack
        )

    return change_attacks(creature, ranging) if ranges else creature


def read_breath(text: str) -> Breath | None:
    """A breath that deals dice of damage against a Reflex save and comes back in rounds."""
    text = text.lower().replace("neg. energy", "negative")
    area = re.search(r"(?<!\d)(\d{1,3})[- ](?:ft\.?|foot)(?:-long)? (cone|line)", text)
    save = re.search(r"\bdc (\d{1,3})", text)
    damage = [part for part in damage_parts(text) if part.dice.count]
    if not (area and save and damage) or re.search(r"fortitude|will|/day|per (?:day|hour)", text):
        return None
    blast = damage[0]
    if not blast.energy and (element := re.search(rf"(?:cone|line) of ({ENERGY})", text)):
        blast = replace(blast, energy=energy_named(element[1]))
    wait = re.search(rf"every ({DICE}|\d{{1,3}}) rounds", text)
    recharge = parse_dice(wait[1]) if wait else Dice(1, 4)
    return Breath(blast, int(save[1]), area[2], int(area[1]), recharge)
