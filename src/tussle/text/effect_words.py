"""The one wording of any effect and any feature, as it was understood."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Final

from tussle.model.dice import Dice
from tussle.model.effects import (
    BURST,
    COVERING,
    EACH_ROUND,
    OPAQUE,
    SOLID,
    UNTYPED,
    AbilityLoss,
    Bond,
    Course,
    Effect,
    Modifier,
    Pursuit,
    Save,
    Summons,
    Zone,
)
from tussle.model.features import (
    HOLD_TRIGGERS,
    ON_ACTION,
    ON_ATTACK,
    ON_DEATH,
    ON_HIT,
    ON_HOLD,
    ON_SQUEEZE,
    ON_TURN,
    WHEN_HELD,
    WHEN_NEAR,
    WHEN_SEEN,
    WHEN_STRUCK,
    WHEN_TOUCHED,
    WHILE_GRAPPLING,
    WHILE_HOLDING,
    WHILE_INSIDE,
    WHILE_PINNING,
    Feature,
)
from tussle.model.sizes import FINE, SIZE_NAMES
from tussle.readers.effects.tables import in_largest_unit
from tussle.rules.d20.registry import all_entries
from tussle.text.language import N_, Plural, _, current_language
from tussle.text.phrasebook import fill, signed, term

_TRIGGERS: Final = {
    ON_HIT: N_("on a melee hit"),
    WHEN_STRUCK: N_("when struck in melee"),
    WHEN_NEAR: N_("as an aura"),
    ON_ACTION: N_("as an action"),
    WHEN_TOUCHED: N_("when struck without a weapon"),
    ON_TURN: N_("on whoever begins a turn by it"),
    WHEN_SEEN: N_("as a gaze"),
    ON_ATTACK: N_("as it attacks"),
    ON_DEATH: N_("as it dies"),
    ON_HOLD: N_("as it takes hold"),
    ON_SQUEEZE: N_("on a won grapple check"),
    WHILE_HOLDING: N_("each round that it holds"),
    WHILE_PINNING: N_("each round that it pins"),
    WHILE_INSIDE: N_("each round, on the swallowed"),
    WHILE_GRAPPLING: N_("each round of any grapple"),
    WHEN_HELD: N_("each round that it is held"),
}
# What the `amount` of an ability that holds stands for.
_AMOUNTS: Final = {
    "absorb flesh": N_("gains {amount} hp for each point"),
    "web": N_("ranged touch {amount:+}"),
    "free attack": N_("attack {amount:+}"),
    "pull": N_("{amount:+} on the check"),
    "sticky line": N_("bites the caught at {amount:+}"),
    "mauling": N_("only on a foe that is small enough"),
    "crushing coils": N_("counted from its release"),
    **dict.fromkeys(["adhesive", "engulf", "engulfing mouths", "crush"], N_("Reflex DC {amount}")),
}
# Tags, groups and shapes. Any other is a game term.
_KEYWORDS: Final = {
    "charm": N_("charm"),
    "compulsion": N_("compulsion"),
    "curse": N_("curse"),
    "death": N_("death effect"),
    "fear": N_("fear"),
    "petrification": N_("petrification"),
    "polymorph": N_("polymorph"),
    "stunning": N_("stunning"),
    "cure": N_("heals only the living"),
    "injury": N_("needs a wound"),
    "doubles-on-critical": N_("doubled on a critical hit"),
    "ends-on-attack": N_("ends on an attack"),
    "summoning": N_("its bearer vanishes as it ends"),
    "ruled": N_("whatever the immunities"),
    "bleed": N_("bleeding"),
    "confusion": N_("confusion"),
    "gaze": N_("gaze"),
    "illusion": N_("illusion"),
    "inhaled": N_("inhaled"),
    "trap": N_("trap"),
    "spell": N_("spell"),
    "visual": N_("must be seen"),
    "burning": N_("sets on fire"),
    "easily-put-out": N_("a move action puts it out"),
    "only-once": N_("once for each victim"),
    "affects-objects": N_("works on objects"),
    "kills-at-zero": N_("kills at a score of 0"),
    "petrifies-at-zero": N_("petrifies at a score of 0"),
    "ray": N_("needs a ranged touch attack"),
    "fewer-hit-dice": N_("those with fewer Hit Dice"),
    "hostile": N_("for foes"),
    "slays": N_("kills"),
    "anchoring": N_("bars teleporting"),
    "penalty": N_("the points come back as it ends"),
    "halved": N_("half damage"),
    "empowered": N_("half as much again"),
    "feeds": N_("its source gains the damage as temporary hp"),
    "shares-ac": N_("the images have its AC"),
    "wary": N_("+5 on the save once its victim is in the fight"),
    "against-nature": N_("+2 on the save"),
    "banishes": N_("sends its victim out of the fight"),
    "arcs": N_("what follows is for each target but the first"),
    "control": N_("charms and domination"),
    "control by the good": N_("the charms and domination of the good"),
    "control by the evil": N_("the charms and domination of the evil"),
    "control by the lawful": N_("the charms and domination of the lawful"),
    "control by the chaotic": N_("the charms and domination of the chaotic"),
    "extraplanar": N_("the extraplanar"),
    "good": N_("the good"),
    "evil": N_("the evil"),
    "lawful": N_("the lawful"),
    "chaotic": N_("the chaotic"),
    "elf": N_("elves"),
    "animal": N_("animals"),
    "dragon": N_("dragons"),
    "demon": N_("demons"),
    "devil": N_("devils"),
    "giant": N_("giants"),
    "humanoid": N_("humanoids"),
    "living": N_("the living"),
    "allies": N_("allies"),
    "own-kind": N_("its own kind"),
    BURST: N_("burst"),
}
_WALLS: Final = {SOLID: N_("solid"), OPAQUE: N_("opaque"), COVERING: N_("gives cover")}
_STRIKES: Final = {
    "free": N_("strikes again each round"),
    "move": N_("strikes again for a move action"),
    "standard": N_("strikes again for a standard action"),
}
# For a number of each unit, and for dice.
_SPANS: Final = {
    "round": (Plural("{rounds} round", "{rounds} rounds", "rounds"), N_("{dice} rounds")),
    "minute": (Plural("{count} minute", "{count} minutes"), N_("{dice} minutes")),
    "hour": (Plural("{count} hour", "{count} hours"), N_("{dice} hours")),
    "day": (Plural("{count} day", "{count} days"), N_("{dice} days")),
}
_ROLLED_ROUNDS: Final = Plural("{dice} round", "{dice} rounds")


def keyword_text(word: str) -> str:
    return _(_KEYWORDS[word]) if word in _KEYWORDS else term(word)


def trigger_text(trigger: str) -> str:
    return _(_TRIGGERS[trigger])


def loss_text(ability: str, drain: bool) -> str:
    return _say(N_("{ability:term} drain"), ability=ability) if drain else term(ability)


def feature_text(feature: Feature) -> str:
    """Empty for one that its name says all about, such as a feat."""
    own_figures = [_dice(feature.dice) if feature.dice else "", _amount(feature)]
    if feature.threat < 20:
        own_figures[0] += f"/{feature.threat}–20"
    effect = [] if feature.effect is None else _phrases(feature.effect, feature.kind)
    return _joined([*_occasion(feature), *own_figures, *effect, *_limits(feature)])


def effect_text(effect: Effect) -> str:
    return _joined(_phrases(effect))


def _say(template: str | Plural, **args: Any) -> str:
    return fill(template, args)


def _joined(parts: Iterable[str]) -> str:
    return ", ".join(filter(None, parts))


def _dice(dice: Dice) -> str:
    return str(dice).replace("-", "−")


def span_text(rounds: int) -> str:
    """In the largest unit that it fills twice, rounded."""
    unit = next((each for each in (14_400, 600, 10) if rounds >= 2 * each), 1)
    return _span(round(rounds / unit) * unit)


def _span(rounds: Dice | int) -> str:
    dice, unit = in_largest_unit(Dice(0, 0, rounds) if isinstance(rounds, int) else rounds)
    fixed, rolled = _SPANS[unit]
    if dice.count and unit == "round":
        # The noun's form goes with the last number, but is never the singular.
        return _say(_ROLLED_ROUNDS, dice=_dice(dice), count=max(2, abs(dice.bonus) or dice.sides))
    return _say(rolled if dice.count else fixed, dice=_dice(dice), **{fixed.by: dice.bonus})


def _occasion(feature: Feature) -> list[str]:
    within = _say(N_("within {feet} ft."), feet=feature.feet) if feature.feet else ""
    if feature.feet and feature.kind in ("pull", "sticky line"):
        within = _say(N_("drags {feet} ft. closer"), feet=feature.feet)
    if feature.limbs and feature.trigger in HOLD_TRIGGERS:
        return [f"{trigger_text(feature.trigger)} ({' / '.join(map(term, feature.limbs))})"]
    if feature.kind == "powerful charge":
        return [_say(N_("on a charge with {limbs}"), limbs=" / ".join(map(term, feature.limbs)))]
    if feature.limbs:
        limbs = f" {_('or')} ".join(map(term, feature.limbs))
        return [_say(N_("on a hit with {limbs}"), limbs=limbs), within]
    if feature.trigger == ON_ACTION:
        return [_say(N_("{cost:term} action"), cost=feature.cost), within]
    return [feature.trigger and trigger_text(feature.trigger), within]


def _amount(feature: Feature) -> str:
    """Beside limbs, it is the hits that they must land."""
    if feature.kind in _AMOUNTS and feature.amount:
        return _say(_AMOUNTS[feature.kind], amount=feature.amount)
    if feature.kind == "bleed" and feature.amount:
        return _say(N_("Heal DC {dc} stops it"), dc=feature.amount)
    if feature.kind == "split":
        return _say(N_("with more than {count} hp"), count=feature.amount)
    if feature.kind == "powerful charge" and feature.amount:
        return f"{signed(feature.amount)} {term('attack')}"
    if feature.limbs and feature.amount > 0:
        return _say(N_("hits needed: {count}"), count=feature.amount)
    entry = all_entries().get(feature.kind)
    if feature.amount and entry is not None and "guise" in entry.data:
        return _say(N_("noticed at DC {dc}"), dc=feature.amount)
    return signed(feature.amount).lstrip("+") if feature.amount else ""


def _limits(feature: Feature) -> list[str]:
    uses = Plural("{count} use between rests", "{count} uses between rests")
    recharge = feature.recharge
    return [
        _say(uses, count=feature.uses) if feature.uses else "",
        _say(N_("recharges in {span}"), span=_span(recharge)) if recharge else "",
    ]


def _phrases(effect: Effect, kind: str = "") -> list[str]:
    """A tag that only repeats the `kind` of its feature is left out."""
    return [
        _area(effect),
        _save(effect.save, effect.course) if effect.save else "",
        *_outcome(effect),
        *_magic(effect),
        *(_bond(effect.bond) if effect.bond else ()),
        *(_pursuit(effect.pursuit) if effect.pursuit else ()),
        *(_course(effect.course) if effect.course else ()),
        _("a save each round ends it") if effect.save_ends else "",
        _("whoever saves is immune") if effect.immune_after_save else "",
        *_victims(effect),
        *map(keyword_text, sorted(effect.tags - {kind})),
        *_sequels(effect),
    ]


def _magic(effect: Effect) -> list[str]:
    words = {N_("ends {names}"): effect.removes, N_("immune to {names}"): effect.wards}
    dispel, summons = effect.dispel, effect.summons
    return [
        *(
            _say(template, names=" / ".join(map(keyword_text, sorted(names))))
            for template, names in words.items()
            if names
        ),
        _say(N_("images: {dice}"), dice=_dice(effect.images)) if effect.images else "",
        _say(N_("dispel check {bonus:+}"), bonus=dispel.bonus) if dispel else "",
        _say(N_("teleports up to {feet} ft."), feet=effect.teleport) if effect.teleport else "",
        *(_zone(effect.zone) if effect.zone else ()),
        _say(N_("ends once it has stopped {count} damage"), count=effect.soaks)
        if effect.soaks
        else "",
        _summons(summons) if summons else "",
    ]


def _zone(zone: Zone) -> list[str]:
    return [
        _say(N_("the area stays for {span}"), span=_span(zone.rounds)),
        _("only as it appears") if zone.once else "",
        _("only while inside") if zone.inside_only else "",
        _("difficult ground") if zone.difficult else "",
        _("hides like a fog") if zone.fog else "",
        _("tries again each round") if zone.repeats == EACH_ROUND else "",
        _("a web, which gives cover and burns") if zone.web else "",
        _(_WALLS[zone.wall]) if zone.wall else "",
        _say(N_("steps of light lost: {count}"), count=zone.darkens) if zone.darkens else "",
        _("shadows that conceal from darkvision too") if zone.shadowy else "",
    ]


def _pursuit(pursuit: Pursuit) -> list[str]:
    push, lifts, times = pursuit.push, pursuit.lifts, pursuit.times
    touch = pursuit.touch
    reaches = N_("attack {amount:+}") if pursuit.weapon else N_("touch attack {bonus:+}")
    return [
        _("goes after one foe"),
        "" if touch is None else _say(reaches, bonus=touch, amount=touch),
        _("adds its caster's ability modifier") if pursuit.adds_ability else "",
        _("a standard action for each attempt") if pursuit.concentration else "",
        _(_STRIKES[pursuit.strikes]) if pursuit.strikes else "",
        _say(N_("strikes in all: {count}"), count=times) if times else "",
        _("needs an attack roll") if pursuit.weapon and touch is None else "",
        "" if push is None else _say(N_("pushes at {bonus:+}"), bonus=push),
        _("gives cover from one foe") if pursuit.shields else "",
        _say(N_("lifts or hurls {count} lb against Will DC {dc}"), count=lifts, dc=pursuit.dc)
        if lifts
        else "",
    ]


def _summons(summons: Summons) -> str:
    name = summons.creature.translations.get(current_language(), summons.creature.name)
    count, span = _dice(summons.count), _span(summons.rounds)
    text = _say(N_("summons {name} ×{dice} for {span}"), name=name, dice=count, span=span)
    return text if summons.chance == 100 else f"{text} ({summons.chance}%)"


def _sequels(effect: Effect) -> list[str]:
    """The effects within it, without the area and the tags that they share with it."""
    within = [
        (N_("then ({effect})"), effect.then),
        (N_("after a save ({effect})"), effect.after_save),
        (N_("when it ends ({effect})"), effect.afterwards),
        *((N_("or else ({effect})"), other) for other in effect.instead),
    ]
    return [
        _say(template, effect=effect_text(replace(each, radius=0, tags=each.tags - effect.tags)))
        for template, each in within
        if each is not None
    ]


def _area(effect: Effect) -> str:
    if not effect.radius:
        return ""
    if effect.zone is not None and effect.zone.wall:
        return _say(N_("a wall of up to {length} ft."), length=2 * effect.radius + 5)
    if effect.shape == BURST:
        return _say(N_("radius {radius} ft"), radius=effect.radius)
    return _say(N_("{shape:term} of {length} ft."), shape=effect.shape, length=effect.radius)


def _save(save: Save, course: Course | None) -> str:
    if save.half:
        template = N_("{kind:term} DC {dc} halves")
    else:
        template = N_("{kind:term} DC {dc}") if course else N_("{kind:term} DC {dc} negates")
    return _say(template, kind=save.kind, dc=save.dc)


def _outcome(effect: Effect) -> list[str]:
    figures: list[tuple[str, str, Dice | int | None]] = [
        (N_("negative levels: {count}"), "count", effect.negative_levels),
        (N_("its source gains {count} temporary hp"), "count", effect.source_gains),
        (N_("size {size_change:+}"), "size_change", effect.size_change),
        (N_("heals {healing}"), "healing", effect.healing),
        (N_("{temporary_hp} temporary hp"), "temporary_hp", effect.temporary_hp),
    ]
    lasts = effect.duration or effect.rounds
    return [
        *map(_modifier, effect.modifiers),
        *map(term, effect.conditions),
        *(f"{_dice(part.dice)} {term(part.energy)}".strip() for part in effect.damage),
        *map(_loss, effect.ability_loss),
        *(fill(template, {key: value}) for template, key, value in figures if value),
        _("each round") if effect.each_round else "",
        _say(N_("lasts {span}"), span=_span(lasts)) if lasts else "",
    ]


def _bond(bond: Bond) -> list[str]:
    figures = {
        N_("escape DC {count}"): bond.escape_dc,
        N_("Strength DC {count} bursts it"): bond.strength,
        N_("Escape Artist DC {count}"): bond.escape_artist,
        N_("{count} hp to cut"): bond.hp,
        N_("hardness {count}"): bond.hardness,
        N_("a line of {count} ft."): bond.tether,
    }
    squeeze = " + ".join(f"{_dice(p.dice)} {term(p.energy)}".strip() for p in bond.squeeze)
    largest = "" if bond.max_size is None else SIZE_NAMES[bond.max_size - FINE]
    return [
        _("pins its victim") if bond.pins else _("holds its victim"),
        "" if bond.check is None else _say(N_("grapples at {bonus:+}"), bonus=bond.check),
        squeeze and _say(N_("squeezes for {dice}"), dice=squeeze),
        *(_say(template, count=count) for template, count in figures.items() if count),
        largest and _say(N_("largest size: {size:term}"), size=largest),
    ]


def _modifier(modifier: Modifier) -> str:
    text = f"{signed(modifier.amount)} {term(modifier.stat)}"
    return text if modifier.type == UNTYPED else f"{text} ({term(modifier.type)})"


def _loss(loss: AbilityLoss) -> str:
    return f"{_dice(loss.dice)} {loss_text(loss.ability, loss.drain)}"


def _course(course: Course) -> list[str]:
    repeats = _repeats(course)
    if course.later is not None:
        later = effect_text(course.later) or _("no further harm")
        repeats += f" ({later})"
    cure = Plural("{count} save cures", "{count} saves in a row cure")
    return [
        _say(N_("onset {span}"), span=_span(course.onset)) if course.onset else "",
        repeats,
        _("even after a successful save") if course.despite_save else "",
        _say(cure, count=course.cure) if course.cure else "",
        _("doses add up") if course.doses_add else "",
    ]


def _repeats(course: Course) -> str:
    every = _span(course.every)
    if course.times == 1:
        return _say(N_("a second save after {span}"), span=every)
    often = _("each round") if course.every == 1 else _say(N_("at intervals of {span}"), span=every)
    if not course.times:
        return _say(N_("{often} until cured"), often=often)
    return _say(N_("{often} for {span}"), often=often, span=_span(course.every * course.times))


def _victims(effect: Effect) -> list[str]:
    groups = {N_("affects only {groups}"): effect.only, N_("spares {groups}"): effect.spares}
    most = effect.max_hit_dice
    return [
        *(
            _say(template, groups=" / ".join(map(keyword_text, sorted(words))))
            for template, words in groups.items()
            if words
        ),
        _say(N_("up to {count} Hit Dice"), count=most) if most else "",
        _say(N_("up to {count} hp"), count=effect.max_hp) if effect.max_hp else "",
    ]
