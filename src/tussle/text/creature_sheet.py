"""A creature laid out for reading, as it was understood."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, Final

from tussle.model.attacks import Attack, Damage
from tussle.model.creature import Creature, Reduction
from tussle.model.effects import ABILITIES, SAVES
from tussle.model.features import Feature
from tussle.model.sizes import size_name
from tussle.text.creature_summary import (
    delivered_by,
    feature_summaries,
    grab_name,
    in_the_figures,
    local_name,
    no_effect,
    not_automated,
    summarize,
    unplayed_riders,
)
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill, signed, term
from tussle.text.spell_words import spell_lines

EDITION_TITLES: Final = {"3.5": "D&D 3.5", "pf1": "Pathfinder", "4e": "D&D 4e"}
_DASH: Final = "—"

Row = tuple[str, list[str]]  # a label and its lines


def sheet_text(creature: Creature, width: int = 100) -> str:
    groups = sheet_rows(creature)
    indent = max(len(label) for group in groups for label, _lines in group) + 2
    lines = [local_name(creature), subtitle(creature)]
    for group in groups:
        lines.append("")
        for label, texts in group:
            room = max(width - indent, 20)
            wrapped = [line for text in texts for line in _wrapped(text, room)]
            lines += [(label if n == 0 else "").ljust(indent) + t for n, t in enumerate(wrapped)]
    return "\n".join(lines)


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, subsequent_indent="  ", break_on_hyphens=False)


def subtitle(creature: Creature) -> str:
    kind = f"{term(size_name(creature.size))}, {term(creature.type)}"
    parts = [EDITION_TITLES[creature.rules], _noted(kind, _terms(sorted(creature.subtypes)))]
    if creature.rules == "4e":
        parts.append(_say(N_("level {level}"), level=creature.hit_dice))
    elif creature.challenge:
        parts.append(_say(N_("CR {rating}"), rating=creature.challenge))
    return " · ".join(parts)


def sheet_rows(creature: Creature) -> list[list[Row]]:
    """Groups of labelled rows in the reader's language. Empty ones are left out."""
    groups = [_defence(creature), _offence(creature), _statistics(creature), _coverage(creature)]
    rows = [[(label, [t for t in texts if t]) for label, texts in g if any(texts)] for g in groups]
    return [group for group in rows if group]


def _say(template: str, **args: Any) -> str:
    return fill(template, args)


def _terms(words: Iterable[str]) -> str:
    return ", ".join(map(_with_subject, words))


def _immunity(name: str) -> str:
    return _("nonlethal damage") if name == "nonlethal" else name


def _with_subject(word: str) -> str:
    """ "Weapon focus (bite)" is translated as two terms."""
    name, _bracket, subject = word.partition(" (")
    if subject.endswith(")") and term(word) == word:
        return f"{term(name)} ({_joined(*map(term, subject[:-1].split(', ')))})"
    return term(word)


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _noted(text: str, note: str) -> str:
    return f"{text} ({note})" if note else text


def _feet(distance: int) -> str:
    return _say(N_("{distance} ft."), distance=distance)


def _bonuses(figures: Mapping[str, int]) -> str:
    return _joined(*(f"{_with_subject(name)} {signed(n)}" for name, n in figures.items()))


def _defence(creature: Creature) -> list[Row]:
    saves = {save: creature.saves[save] for save in SAVES if save in creature.saves}
    if creature.rules == "4e":
        defences = _joined(*(f"{term(save)} {value}" for save, value in saves.items()))
        figures = [(_("AC"), [str(creature.ac)]), (_("Defences"), [defences])]
    else:
        parts = _joined(*(f"{signed(p.amount)} {term(p.type)}" for p in creature.ac_parts))
        template = N_("{ac}, touch {touch}, flat-footed {flat}")
        ac = _say(template, ac=creature.ac, touch=creature.touch, flat=creature.flat_footed)
        figures = [(_("AC"), [_noted(ac, parts)]), (_("Saves"), [_bonuses(saves)])]
    senses = [
        f"{term(s)} {_feet(feet)}" if feet else term(s) for s, feet in creature.senses.items()
    ]
    return [
        (_("Initiative"), [signed(creature.initiative)]),
        (_("Senses"), [_joined(*senses)]),
        (_("Hit points"), [str(creature.hp)]),
        *figures,
        (_("Immune to"), [_terms(sorted(map(_immunity, creature.immunities)))]),
        (_("Vulnerable to"), [_terms(sorted(creature.vulnerabilities))]),
    ]


def _offence(creature: Creature) -> list[Row]:
    others = (f"{term(mode).lower()} {_feet(feet)}" for mode, feet in creature.other_speeds.items())
    full = [
        routine_text(routine, creature.features)
        for routine in creature.routines
        if len(routine) > 1
    ]
    return [
        (_("Speed"), [_joined(_feet(creature.speed), *others)]),
        (_("Space / reach"), [f"{_feet(creature.space)} / {_feet(creature.reach)}"]),
        (_("Attack"), [routine_text((attack,), creature.features) for attack in creature.attacks]),
        (_("Full attack"), full),
        (_("Base attack"), [] if creature.rules == "4e" else [signed(creature.bab)]),
        *_manoeuvres(creature),
    ]


def _manoeuvres(creature: Creature) -> list[Row]:
    if creature.rules == "3.5":
        return [(_("Grapple"), [_DASH if creature.grapple is None else signed(creature.grapple)])]
    if creature.rules == "4e":
        return []
    cmb = _DASH if creature.cmb is None else signed(creature.cmb)
    cmd = _DASH if creature.cmd is None else str(creature.cmd)
    immune = _("immune")
    against = [
        f"{term(manoeuvre)}: {immune if value is None else value}"
        for manoeuvre, value in creature.cmd_against.items()
    ]
    return [
        (_("CMB"), [_noted(cmb, _bonuses(creature.cmb_for))]),
        (_("CMD"), [_noted(cmd, _joined(*against))]),
    ]


def _statistics(creature: Creature) -> list[Row]:
    scores = (f"{term(a)} {creature.abilities.get(a, _DASH)}" for a in ABILITIES)
    return [
        (_("Abilities"), [_joined(*scores)]),
        (_("Skills"), [_bonuses(creature.skills)]),
        (_("Feats"), [_terms(sorted(creature.feats))]),
        (_("Spells"), list(spell_lines(creature))),
        (_("Forms"), [_joined(*(term(local_name(form).lower()) for form in creature.forms))]),
        (_("Gear"), [_terms(creature.gear)]),
    ]


def _coverage(creature: Creature) -> list[Row]:
    features = feature_summaries(creature)
    plain = _joined(*(each["label"] for each in features if not each["text"]))
    figured = [
        *((term(name), text) for name, text in [*_holds(creature), *_blows(creature)]),
        *((each["label"], each["text"]) for each in features if each["text"]),
        *((term(name), text) for name, text in _protections(creature)),
    ]
    left = not_automated(creature)
    notes = {r.name: r.text[:2_000] for r in creature.reminders if r.text and r.name in left}
    noted = [
        f"{term(name)}: {textwrap.shorten(text, 240, placeholder=' …')}"
        for name, text in notes.items()
    ]
    others = [name for name in left if name not in notes]
    return [
        (_("Automated"), [*(f"{label}: {text}" for label, text in figured), plain]),
        (_("Not automated"), [*noted, _terms(others)]),
        (_("In the figures"), [_terms(in_the_figures(creature))]),
        (_("No effect"), [_terms(no_effect(creature))]),
        (_("Warnings"), summarize(creature)["warnings"]),
    ]


def routine_text(routine: Iterable[Attack], features: Sequence[Feature] = ()) -> str:
    """Attacks as a stat block prints them: "claw ×2 +9 (1d8+6), bite +4 (2d6+3)"."""
    entries = []
    for (name, details), run in groupby(
        routine, key=lambda swing: (swing.name, _details(swing, features))
    ):
        swings = list(run)
        bonuses = [signed(swing.bonus) for swing in swings]
        head = f"{term(name)} {'/'.join(bonuses)}"
        if swings[0].automatic:
            head = term(name)
        elif len(swings) > 1 and len(set(bonuses)) == 1:
            head = f"{len(swings)} × {term(name)} {bonuses[0]}"
        entries.append(_noted(head, details))
    return _joined(*entries)


def _damage(parts: Iterable[Damage]) -> list[str]:
    dealt = (part for part in parts if part.dice.maximum())
    return [f"{part.dice} {term(part.energy)}".strip().replace("-", "−") for part in dealt]


def _plus(parts: Iterable[str]) -> str:
    return _linked(_("plus"), parts)


def _linked(word: str, parts: Iterable[str]) -> str:
    return f" {word} ".join(parts)


def _details(attack: Attack, features: Sequence[Feature]) -> str:
    blow = _damage([Damage(attack.damage, attack.energy)])
    if blow:
        blow[0] += f"/{attack.threat}–20" if attack.threat < 20 else ""
        blow[0] += f"/×{attack.multiplier}" if attack.multiplier != 2 else ""
    riders = [
        *(["trip"] if attack.trips else []),
        *(feature.name for feature in delivered_by(attack, features)),
        *unplayed_riders(attack, features),
    ]
    return _joined(
        _plus([*blow, *_damage(attack.extra), *map(term, riders)]),
        _("nonlethal") if attack.nonlethal else "",
        _("touch attack") if attack.touch else "",
        _say(N_("against {defence:term}"), defence=attack.defence) * (attack.defence != "ac"),
        _say(N_("range {distance} ft."), distance=attack.range) if attack.range else "",
        _say(N_("reach {distance} ft."), distance=attack.reach) if attack.reach else "",
        _("reach weapon") if attack.reach_weapon else "",
    )


def _up_to(size: int | None) -> str:
    return "" if size is None else _say(N_("size up to {size:term}"), size=size_name(size))


def _hits(count: int) -> str:
    return _say(N_("hits needed: {count}"), count=count) if count > 1 else ""


def _holds(creature: Creature) -> Iterator[tuple[str, str]]:
    if grab := creature.grab:
        free = _("holds with one limb at no penalty") if grab.free_limb_hold else ""
        limits = _joined(_hits(grab.hits), _up_to(grab.max_size), free)
        yield grab_name(creature), _noted(_terms(grab.limbs), limits)
    if constrict := creature.constrict:
        damage = _plus(_damage([Damage(constrict.damage), *constrict.extra]))
        yield "constrict", _noted(damage, _up_to(constrict.max_size))
    if swallow := creature.swallow:
        inside = _say(N_("{damage} a round"), damage=_plus(_damage(swallow.damage)) or "0")
        way_out = N_("cutting out takes {damage} damage against AC {ac}")
        cutting = _say(way_out, damage=swallow.cut_out, ac=swallow.inner_ac)
        fast = term("fast swallow") if swallow.fast else ""
        notes = _joined(_up_to(swallow.max_size), cutting if swallow.cut_out else "", fast)
        yield "swallow whole", _noted(inside, notes)
    if attach := creature.attach:
        yield "attach", _noted(term(attach.limb), signed(attach.bonus) if attach.bonus else "")
    if drain := creature.blood_drain:
        sated = _say(N_("lets go after {amount}"), amount=drain.sated_at) if drain.sated_at else ""
        rate = _say(N_("{dice} Constitution a round"), dice=str(drain.constitution))
        yield "blood drain", _noted(rate, sated)


def _blows(creature: Creature) -> Iterator[tuple[str, str]]:
    if creature.rakes:
        yield "rake", routine_text(creature.rakes).replace(f"{term('rake')} ", "")
    if creature.sneak_attack:
        yield "sneak attack", str(creature.sneak_attack)


def _reduction(reduction: Reduction) -> str:
    ways = (_linked(_("and"), map(term, sorted(way))) for way in reduction.bypass)
    either = _linked(_("or"), ways)
    return f"{reduction.amount}/{either or _DASH}"


def _protections(creature: Creature) -> Iterator[tuple[str, str]]:
    if creature.reductions:
        yield "damage reduction", _joined(*map(_reduction, creature.reductions))
    if creature.resistances:
        amounts = (f"{term(energy)} {amount}" for energy, amount in creature.resistances.items())
        yield "energy resistance", _joined(*amounts)
    if creature.fast_healing:
        yield "fast healing", str(creature.fast_healing)
    if creature.regeneration:
        bypass = _terms(sorted(creature.regeneration_bypass))
        yield "regeneration", _noted(str(creature.regeneration), bypass)
    if creature.spell_resistance:
        yield "spell resistance", str(creature.spell_resistance)
