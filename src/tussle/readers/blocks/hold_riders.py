"""Reads what follows from a hold: a sting, a kiss, coils that stun, heat on contact."""

import re
from dataclasses import replace
from typing import Any, Final

from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.model.features import (
    ON_HIT,
    ON_SQUEEZE,
    WHEN_HELD,
    WHEN_STRUCK,
    WHEN_TOUCHED,
    WHILE_INSIDE,
    Feature,
)
from tussle.model.messages import InputError
from tussle.readers.blocks import holders
from tussle.readers.blocks.afflictions import read_affliction
from tussle.readers.blocks.feeding import absorbing, hasting_drain
from tussle.readers.blocks.hold_text import HoldText, Reader, Unread
from tussle.readers.blocks.offence import change_attacks
from tussle.readers.blocks.phrases import DICE, ENERGY
from tussle.readers.blocks.qualities import Ability
from tussle.readers.blocks.sheet import Sheet

_AMOUNT: Final = rf"({DICE}|\d+)"
_ON_THE_SKIN: Final = (WHEN_STRUCK, WHEN_TOUCHED)


def _on_a_check(text: HoldText) -> None:
    text.need("grapple check")
    text.add("mauling", dice=text.dice())


def _death_roll(text: HoldText) -> None:
    text.add("mauling", dice=text.dice(), amount=1, effect={"conditions": ["prone"]})


def _gnaw(text: HoldText) -> None:
    text.add("mauling", trigger="holding", dice=text.dice())
    if second := text.search(rf"\(([+-]\d+) attack, ({DICE})\)"):
        text.add("free attack", name="second jaws", amount=int(second[1]), dice=second[2])


def _free_attack(text: HoldText) -> None:
    text.need("grab|grapple")
    acid = text.search(rf"({DICE}) points of acid")
    more: dict[str, Any] = {"effect": {"damage": [f"{acid[1]} acid"]}} if acid else {}
    trigger = "squeeze" if text.search("whenever it makes|that grabs a foe") else "holding"
    bonus = text.number(r"([+-]\d+) (?:attack|melee)")
    threat = text.number(r"/(1\d)-20", 20)
    text.add("free attack", trigger=trigger, amount=bonus, dice=text.dice(), threat=threat, **more)
    line = text.sheet.prose("poison")
    venom = read_affliction(line) if line.lower().startswith(text.name) else None
    if venom is None:
        text.partly = bool(text.search("poison"))
    else:
        text.add("poison", **venom.table | {"name": "poison", "limbs": [text.name]})
        text.covers("poison")


def _tentacles(text: HoldText) -> None:
    text.add(
        "paralytic tentacles", dc=text.dc(), dice=text.dice(), effect={"rounds": text.rounds()}
    )


def _coils(text: HoldText) -> None:
    if text.search("cannot speak"):
        text.creature = replace(text.creature, traits=text.creature.traits | {"strangle"})
        return
    text.need("lose consciousness")
    lingers = int(bool(text.search("as long as")))
    effect = {"rounds": text.rounds()}
    text.add("crushing coils", name="crushing coils", dc=text.dc(), amount=lingers, effect=effect)
    text.covers("constrict: side effects")


def _constriction(text: HoldText) -> None:
    if text.search(rf"^plus {DICE} \w+ drain"):
        absorbing(text)
    else:
        _coils(text)


def _grab_and_bite(text: HoldText) -> None:
    creature = text.creature
    bites = [str(attack.damage) for attack in creature.attacks if attack.name == "bite"]
    if text.search("paralyzing venom"):
        venom = HoldText(creature, text.sheet, Ability("paralysis"))
        lasts = venom.need(rf"{DICE} (?:round|minute|hour)s")[0]
        text.add(
            "paralysis",
            name="paralysis",
            trigger="holding",
            dc=venom.dc(),
            effect={"rounds": lasts},
        )
        text.covers("paralysis")
    elif not bites or creature.grab is None:
        raise Unread
    elif text.search("transfers it to the mouth"):
        limbs = [limb for limb in creature.grab.limbs if limb != "bite"]
        text.add("to the mouth", name="to the mouth", limbs=limbs, dice=bites[0])
    else:
        text.need("automatically deals bite damage")
        text.add("mauling", name="bite", trigger="hold", dice=bites[0])


def _levels(text: HoldText) -> str:
    found = text.need(rf"({DICE}|\d+|one) (?:negative )?levels?")[1]
    return "1" if found == "one" else found


def _energy_drain(text: HoldText) -> None:
    effect: dict[str, Any] = {"negative-levels": _levels(text), "source-gains": 5}
    if text.search("kiss"):
        text.add("embrace", name="kiss", effect=effect)
    else:
        text.need("swallowed|inside|gizzard")
        text.add("", trigger="inside", effect=effect)
        text.covers("swallow whole: side effects")


def _drain_soul(text: HoldText) -> None:
    text.swallows()
    text.add("", trigger="inside", effect={"negative-levels": _levels(text)})
    text.add("to the mouth", name="to the mouth", trigger="holding", limbs=["claw"])


def _devour_soul(text: HoldText) -> None:
    text.need("grappled")
    effect = {"tags": ["slays"], "only": ["living"], "save": {"kind": "fort", "dc": text.dc()}}
    text.add("embrace", effect=effect)


def _soul_siphoning(text: HoldText) -> None:
    save = {"kind": "fort", "dc": text.dc()}
    effect = {"negative-levels": _levels(text), "save": save, "immune-after-save": True}
    text.add("", trigger="holding", effect=effect)


def _juices(text: HoldText) -> None:
    """A paralysis that works on the swallowed."""
    if text.riding() or not re.search(r"swallow whole \([^)]*paralysis", text.sheet["special"]):
        text.need("swallow")
    effect = {"rounds": text.rounds()}
    text.add("paralysis", name="paralysis", trigger="inside", dc=text.dc(), effect=effect)
    text.covered |= {"paralysis", "swallow whole: side effects"}


def _nausea(text: HoldText) -> None:
    text.need("each round a creature is grappled")
    effect = {"conditions": ["nauseated"], "rounds": 10, "save": "fort", "save-ends": True}
    text.add("", trigger="holding", dc=text.dc(), effect=effect)


def _through_a_pin(text: HoldText) -> None:
    text.need(r"\bpins\b")
    loss = text.need(rf"{_AMOUNT} (?:points? of )?constitution damage")[1]
    text.add("", trigger="pinning", effect={"damage": [f"{loss} con"], "only": ["living"]})
    if text.search("pin is a free action[^.]*not gain the grappled"):
        text.creature = replace(text.creature, traits=text.creature.traits | {"enveloping pin"})


def _leeching(text: HoldText) -> None:
    loss = text.need(rf"{_AMOUNT} points? of strength and constitution")[1]
    text.add("", trigger="holding", effect={"damage": [f"{loss} str"], "only": ["living"]})


def _squirming(text: HoldText) -> None:
    sick = {"conditions": ["nauseated"], "rounds": 1, "save": "fort"}
    dice = f"{min(5, (text.creature.hit_dice + 4) // 5)}d6"  # a swarm's, by Hit Dice
    text.add("mauling", trigger="holding", dice=dice, dc=text.dc_by("con"), effect=sick)


def _bristles(text: HoldText) -> None:
    text.need("that grapples")
    save = {"kind": "ref", "dc": text.dc()}
    text.add("", trigger=WHEN_STRUCK, effect={"damage": [text.dice()], "save": save})
    text.add("", trigger=WHEN_HELD, effect={"damage": [text.dice()]})
    text.partly = bool(text.search("poison"))


def _barbs(text: HoldText) -> None:
    text.need("strik.* takes")
    text.add("", trigger=WHEN_STRUCK, effect={"damage": [text.dice()]})


def _rash(text: HoldText) -> None:
    penalty = text.need(r"(-\d) penalty to dexterity and charisma")[1]
    effect = {"modifiers": [f"{penalty} dex", f"{penalty} cha"], "rounds": "1 day"}
    effect |= {"save": "fort", "tags": ["disease"], "spares": ["goblinoid", "own-kind"]}
    text.add("", trigger=ON_HIT, limbs=text.riding(), dc=text.dc(), effect=effect)
    text.add("", trigger=WHEN_TOUCHED, dc=text.dc(), effect=effect)


_READERS: Final[dict[str, Reader]] = holders.READERS | {
    **dict.fromkeys(["impale", "grind", "rend"], _on_a_check),
    **dict.fromkeys(["acid sting", "mandibles", "savage bite"], _free_attack),
    "chupar": hasting_drain,
    "deadly embrace": _through_a_pin,
    "death roll": _death_roll,
    "gnaw": _gnaw,
    "bristles": _bristles,
    "barbed defense": _barbs,
    "allergic reaction": _rash,
    "paralytic tentacles": _tentacles,
    "crushing coils": _coils,
    "constrict: side effects": _constriction,
    "improved grab: side effects": _grab_and_bite,
    "blood drain: side effects": _leeching,
    "energy drain": _energy_drain,
    "drain soul": _drain_soul,
    "devour soul": _devour_soul,
    "soul siphoning": _soul_siphoning,
    "paralysis": _juices,
    "nausea": _nausea,
    "squirming embrace": _squirming,
}


def with_holds(
    creature: Creature, sheet: Sheet, abilities: list[Ability]
) -> tuple[Creature, list[Ability]]:
    """Play those that make a hold or follow from one, and return the abilities that are left."""
    played: set[str] = set()
    partly: list[Ability] = []
    riders = dict.fromkeys(rider for attack in creature.attacks for rider in attack.riders)
    for ability in (*abilities, *map(Ability, riders)):
        if ability.name not in _READERS or ability.name in played:
            continue
        text = HoldText(creature, sheet, ability)
        try:
            _READERS[ability.name](text)
        except (Unread, InputError):
            continue
        creature = text.creature
        played |= text.covered
        if text.partly:
            partly.append(Ability(f"{ability.name}: side effects", text.prose, when="grapple"))

    def without_riders(attack: Attack) -> Attack:
        return replace(attack, riders=tuple(each for each in attack.riders if each not in played))

    left = [each for each in abilities if each.name not in played]
    return change_attacks(creature, without_riders), left + partly


def with_contact(
    creature: Creature, sheet: Sheet, abilities: list[Ability]
) -> tuple[Creature, list[Ability]]:
    """Let what harms on a hit or a touch do so in a hold too, where its text says that it does."""
    played: set[str] = set()
    melts: list[Ability] = []  # harm to weapons that was not understood
    for passage in sheet.passages:
        text = HoldText(creature, sheet, Ability(passage.title))
        if passage.declared and passage.title not in played and _burns_in_a_grapple(text):
            creature = text.creature
            played |= {passage.title, f"{passage.title}: side effects"}
            harms_weapons = any(each.kind.endswith(" weapons") for each in creature.features)
            if text.search("can melt|manufactured weapon") and not harms_weapons:
                melts.append(Ability(f"{passage.title}: side effects", text.prose, when="struck"))
    poisons = [each for each in creature.features if each.kind == "poison"]
    if poisons and "that grapples" in sheet.prose("venomous skin"):
        skin = [replace(poisons[0], trigger=on, limbs=()) for on in (WHEN_TOUCHED, WHEN_HELD)]
        creature = replace(creature, features=(*creature.features, *skin))
        played.add("venomous skin")
    if harder := re.search(r"constricted[^.]* -(\d) penalty on Reflex", sheet.prose("corrosion")):
        eats = [each for each in creature.features if each.kind == "dissolves armor"]
        kept = [each for each in creature.features if each not in eats]
        eats = [replace(each, amount=int(harder[1])) for each in eats]
        creature = replace(creature, features=(*kept, *eats))
        played |= {"corrosion"} if eats else set()
    details = {each.name: each.detail for each in abilities}
    for feature in creature.features:
        trigger, title = _also_fires(feature, creature, sheet, details)
        if trigger and feature.name not in played:
            again = replace(feature, trigger=trigger, limbs=())
            creature = replace(creature, features=(*creature.features, again))
            played.add(title)
    return creature, [each for each in abilities if each.name not in played] + melts


def _burns_in_a_grapple(text: HoldText) -> bool:
    harm = rf"({DICE}) points of (?:extra )?({ENERGY}) damage"
    found = (
        text.search(rf"(?:anyone grappling|that grapples)[^.]*? takes {harm}")
        or text.search(rf"{harm} whenever it hits in melee, or in each round")
        or text.search(rf"anything touching its body takes {harm}")
    )
    if found is None:
        return False
    own = [each for each in text.creature.features if each.name == text.name]
    skin = text.search(rf"(?:unarmed strike|natural weapon) takes {harm}")
    touch = found if "touching" in found[0] else skin
    if touch and not own:
        text.add("", trigger=WHEN_TOUCHED, effect={"damage": [f"{touch[1]} {touch[2]}"]})
    text.add("", trigger="grappling", effect={"damage": [f"{found[1]} {found[2]}"]})
    return True


def _also_fires(
    feature: Feature, creature: Creature, sheet: Sheet, details: dict[str, str]
) -> tuple[str, str]:
    """The trigger of a hold at which it fires as well, and the reminder that said so."""
    prose = sheet.prose(feature.name).lower()
    once = all(each.trigger != WHEN_HELD for each in creature.features)
    if feature.trigger in _ON_THE_SKIN and once and re.search("that grapples|to grapple", prose):
        return WHEN_HELD, ""
    if feature.trigger != ON_HIT:
        return "", ""
    for title, trigger in (("constrict", ON_SQUEEZE), ("swallow whole", WHILE_INSIDE)):
        if details.get(f"{title}: side effects", "").strip() == f"plus {feature.name}":
            return trigger, f"{title}: side effects"
    engulfs = any(each.kind == "engulf" for each in creature.features)
    if (
        engulfs
        and feature.name in f"{sheet['special']} {sheet.prose('engulf')}".partition("engulf")[2]
    ):
        return WHILE_INSIDE, f"{feature.name}: side effects"
    return "", ""
