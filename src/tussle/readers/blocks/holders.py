"""Reads the abilities that make a hold: webs, strands, engulfing, crushing, whirlwinds."""

import re
from dataclasses import replace
from typing import Any, Final

from tussle.model.attacks import Attack, Grab
from tussle.model.sizes import FINE, LARGE, SIZE_NAMES
from tussle.readers.blocks.hold_text import FEET, HoldText, Reader, Unread
from tussle.readers.blocks.offence import change_attacks
from tussle.readers.blocks.phrases import DICE, damage_parts

_CRUSH_DICE: Final = {2: "2d8", 3: "4d6", 4: "4d8"}  # by size
_STUCK: Final = ["entangled", "immobilised"]
_TIMES: Final = {"four": 4, "six": 6, "eight": 8}


def _web(text: HoldText) -> None:
    creature = text.creature
    row = text.search(rf"\b{SIZE_NAMES[creature.size + 4]} (\d+) (\d+) (\d+)\b")
    if row:
        slip, burst, hp = map(int, row.groups())
    elif text.search(r"dc \d+ escape artist"):
        slip, burst = text.number(r"dc (\d+) escape artist"), text.number(r"dc (\d+) strength")
        hp = text.number(r"has (\d+) hit points")
    else:
        # The universal rule's −4 on bursting it.
        slip, hp = text.dc(), text.number(r"(\d+) hp|hp (\d+)", creature.hit_dice)
        burst = slip + 4
    largest = text.search(rf"up to ({'|'.join(SIZE_NAMES)}) size")
    size = largest[1] if largest else text.size(1)
    bond = {"strength": burst, "escape-artist": slip, "hp": hp, "max-size": size}
    times = text.search(rf"({'|'.join(_TIMES)}) times per day")
    printed = [attack.bonus for attack in creature.attacks if attack.name == "web"]
    text.add(
        "web",
        amount=text.number(r"([+-]\d+) ranged", [*printed, text.ranged_bonus()][0]),
        feet=text.number(rf"maximum range of {FEET}", 50),
        uses=_TIMES[times[1]] if times else 8,
        effect={"conditions": _STUCK, "bond": bond},
    )
    _drop_attack(text, "web")


def _drop_attack(text: HoldText, name: str) -> None:
    """The feature makes that attack."""
    creature = text.creature
    routines = [tuple(a for a in each if a.name != name) for each in creature.routines]
    attacks = tuple(each for each in creature.attacks if each.name != name)
    text.creature = replace(creature, attacks=attacks, routines=tuple(filter(None, routines)))


def _slime(text: HoldText) -> None:
    if text.search("glob of slime"):
        effect = {"conditions": ["entangled"], "rounds": text.rounds(), "save": "ref"}
        text.add("", trigger="hit", limbs=["slime"], dc=text.dc(), effect=effect)
        text.covers("entangle")
        return
    bond = {"strength": text.number(r"dc (\d+) strength"), "cost": "full-round"}
    _throw(text, {"conditions": ["entangled"], "bond": bond}, text.number(rf"within {FEET}"))


def _throw(text: HoldText, effect: dict[str, Any], feet: int, name: str = "") -> None:
    printed = [attack.bonus for attack in text.creature.attacks if attack.name == text.name]
    bonus = [*printed, text.ranged_bonus()][0]
    uses = 1 if name == "rope" else 0
    text.add("web", name=name or text.name, amount=bonus, feet=feet, uses=uses, effect=effect)
    _drop_attack(text, text.name)


def _entangle(text: HoldText) -> None:
    creature = text.creature
    if text.search("animate rope"):
        save = {"kind": "ref", "dc": text.number(r"dc (\d+)", 11 + creature.modifier("cha"))}
        bond: dict[str, Any] = {"escape-artist": 20, "strength": 23, "hp": 2, "ac": 10}
        text.name = "rope"
        _throw(text, {"conditions": ["entangled"], "save": save, "bond": bond}, 30, "rope")
    elif text.search("whip") and text.search("attempt a grapple check"):
        usual = {"grapple": creature.cmb or 0} | creature.cmb_for
        grab = Grab(("whip",), max_size=0, free_limb_hold=True)
        text.creature = replace(creature, grab=grab, cmb_for=usual)
    elif text.search("whip.* like an attack with a net"):
        reach = max(creature.reach, *(attack.reach for attack in creature.attacks))
        bond = {"escape-artist": 20, "strength": 25, "cost": "full-round", "tether": reach}
        bond["hp"] = text.number(r"has (\d+) hit points")
        effect = {"conditions": ["entangled"], "bond": bond}
        text.add("sticky line", name="whip", limbs=["whip"], effect=effect)
        text.add("pull", name="pull", limbs=["whip"], feet=reach)
    else:
        raise Unread


def _entrap(text: HoldText) -> None:
    dc = text.dc()
    bond = {"strength": dc, "cost": "full-round", "hp": text.number(r"hp (\d+)|(\d+) hp")}
    bond["hardness"] = text.number(r"hardness (\d+)", 0)
    lasts = text.search(rf"(?:{DICE}|\d+) (?:round|minute|hour)s?")
    effect = {"bond": bond} | ({"rounds": lasts[0]} if lasts else {})
    text.add("entrap", limbs=text.riding(), dc=dc, effect=effect)


def _chains(text: HoldText) -> None:
    bond = {"escape-artist": text.number(r"dc (\d+) escape artist"), "cost": "full-round"}
    bond |= {key: text.number(rf"{key} (\d+)") for key in ("hp", "hardness")}
    bond["strength"] = text.number(r"break dc (\d+)")
    effect: dict[str, Any] = {"conditions": ["entangled"], "damage": [text.dice()], "bond": bond}
    effect |= {"radius": text.number(rf"radius of {FEET}"), "only": ["foes"]}
    save = {"kind": "ref", "dc": text.dc(), "half": True}
    text.add("", trigger="action", effect=effect | {"save": save})


def _pull(text: HoldText) -> None:
    limbs = text.limbs(text.detail) or text.riding()
    bonus = text.number(r"\+(\d+) racial bonus", 0)
    text.add("pull", limbs=limbs, feet=text.number(FEET), amount=bonus)


def _roots(text: HoldText) -> None:
    text.add("reeling bite", amount=text.number(r"free bite attack with a \+(\d+)"))


def _darting_charge(text: HoldText) -> None:
    text.need(r"\+4 bonus on cmb checks made to grapple")
    text.creature = replace(text.creature, traits=text.creature.traits | {text.name})


def _hair(text: HoldText) -> None:
    text.need("adjacent.* entangled")
    effect = {"conditions": ["entangled"], "rounds": text.rounds(), "save": "ref", "only": ["foes"]}
    text.add("", trigger="near", feet=5, dc=text.dc(), effect=effect)


def _tendrils(text: HoldText) -> None:
    """Spores that grow from a bite and wrap the limbs."""
    text.need("bitten.* is entangled")
    effect = {"conditions": ["entangled"], "save": "fort", "save-ends": True, "tags": ["disease"]}
    text.add("", trigger="hit", limbs=text.riding(), dc=text.dc(), effect=effect)


def _smoke_claws(text: HoldText) -> None:
    text.need("inhale")
    effect = {"damage": [text.dice()], "each-round": True, "save": "fort", "save-ends": True}
    small = {"spares": list(SIZE_NAMES[LARGE - FINE :])} if text.search("medium or smaller") else {}
    effect |= {"tags": ["inhaled"]} | small
    text.add("", trigger="action", feet=5, dc=text.dc(), effect=effect)


def _strands(text: HoldText) -> None:
    """3.5's are told under their drag and their weakness."""
    if text.search("strength damage"):
        _weakness(text)
    elif not text.sheet.prose("drag"):
        raise Unread


def _weakness(text: HoldText) -> None:
    text.need("strand")
    loss = text.need(rf"({DICE}) points of strength damage")[1]
    effect = {"damage": [f"{loss} str"], "save": {"kind": "fort", "dc": text.dc()}}
    text.add("", trigger="hit", limbs=text.limbs("strand"), effect=effect)
    text.covers(f"{loss} strength")


def _line(text: HoldText) -> None:
    """A strand or a filament."""
    limbs = text.limbs(text.prose)[:1] if text.name == "filament" else text.riding()
    limbs = [a.name for a in text.creature.attacks if a.name == text.name] or limbs
    length = max([0, *(a.range for a in text.creature.attacks if a.name in limbs)])
    bond = {
        "escape-artist": text.number(r"dc (\d+) escape artist"),
        "strength": text.number(r"dc (\d+) strength"),
        "hp": text.number(r"has (\d+) hit points"),
        "ac": text.number(r"\bac (\d+)", 0),
        "tether": length,
    }
    cut = {"cut-by": "slashing"} if text.search("/slashing") else {}
    text.add(
        "sticky line",
        name=limbs[0] if limbs else text.name,
        limbs=limbs,
        feet=text.number(rf"{FEET} closer each", 0),
        amount=text.number(r"bite with a \+(\d+)", 0),
        effect={"bond": bond | cut},
    )
    text.covers("drag")

    def touching(attack: Attack) -> Attack:
        return replace(attack, touch=True) if attack.name in limbs else attack

    text.creature = change_attacks(text.creature, touching)


def _sticky_tongue(text: HoldText) -> None:
    bond = {
        "strength": 11 + text.creature.modifier("str"),  # for the opposed check
        "hp": text.number(r"dealing (\d+) points"),
        "ac": text.number(r"\bac (\d+)"),
        "cut-by": "slashing",
        "tether": text.number(rf"more than {FEET}"),
    }
    effect = {"modifiers": ["-2 ac"], "bond": bond}
    text.add("sticky line", limbs=text.riding(), effect=effect)


def _adhesive(text: HoldText) -> None:
    limbs = text.riding() or text.limbs(text.need(r"hits with its \w+")[0])
    text.add("adhesive", limbs=limbs, amount=text.dc())


def _engulf(text: HoldText) -> None:
    if text.search(r"wrap a \w+ or smaller creature"):
        text.add("wrap", name="wrap")
    elif text.search("three or more mouths"):
        text.add("engulfing mouths", name="engulfing mouths", amount=text.dc())
        text.covers("blood drain: side effects")
    elif text.search("special form of pinning"):
        acid = text.need(rf"({DICE}) acid")[1]
        more = {"damage": [f"{acid} acid"]}
        text.add("mauling", trigger="pinning", dice=text.dice(), amount=3, effect=more)
    elif text.search(r"\bac \d+, (?:hp )?\d"):
        text.swallows()
    else:
        _flows_over(text)


def _flows_over(text: HoldText) -> None:
    text.add("engulf", amount=text.dc())
    slam = [part for attack in text.creature.attacks[:1] for part in attack.extra]
    parts = damage_parts(re.sub(r"dc \d+", "", text.detail)) or slam
    if parts:
        damage = [f"{part.dice} {part.energy}".strip() for part in parts]
        text.add(
            "", name=parts[0].energy or "digestion", trigger="inside", effect={"damage": damage}
        )


def _crush(text: HoldText) -> None:
    creature = text.creature
    if text.search("grapple check"):
        text.add("mauling", dice=text.dice())
    elif creature.size in _CRUSH_DICE:
        usual = f"{_CRUSH_DICE[creature.size]}{creature.modifier('str') * 3 // 2:+d}"
        dice = text.search(DICE)
        breath = text.dc_by("con") if creature.breath is None else creature.breath.dc
        text.add("crush", dice=dice[0] if dice else usual, amount=text.number(r"dc (\d+)", breath))
    else:
        raise Unread


def _whirlwind(text: HoldText) -> None:
    creature = text.creature
    kind = re.search("small|medium|large|huge|greater|elder", creature.name.lower())
    tables = " ".join(passage.text for passage in text.sheet.passages).lower()
    row = kind and re.search(rf"{kind[0]}\s\d+ ft\.?\s[\d,]+ lb\.?\s(\d+)\s({DICE})", tables)
    dice = re.findall(DICE, f"{text.detail} {text.prose}")
    if row:
        dc, dice = int(row[1]), [row[2]]
    else:
        slams = [str(attack.damage) for attack in creature.attacks if not attack.range]
        dc, dice = text.number(r"dc (\d+)(?! \+)", text.dc_by("str")), dice or slams[:1]
    if not dice:
        raise Unread
    bond: dict[str, Any] = {"squeeze": [dice[:2][-1]], "tether": 30}
    if text.search("size categories smaller"):
        bond["max-size"] = text.size(-1)
    effect = {"conditions": _STUCK, "save": {"kind": "ref", "dc": dc}, "bond": bond}
    rest = {} if text.search("at will") else {"recharge": 100}
    text.add("whirlwind", dice=dice[0], effect=effect, **rest)


def _free_of_grapple(text: HoldText) -> None:
    """These say how its grab works, which has been read from them."""
    grab = text.creature.grab
    if grab is None or not grab.free_limb_hold:
        raise Unread


def _in_cmd(text: HoldText) -> None:
    if "grapple" not in text.creature.cmd_against:
        raise Unread


def _in_swallow(text: HoldText) -> None:
    """The AC and the hit points that are printed with its swallow whole have it already."""
    if text.creature.swallow is None:
        raise Unread


READERS: Final[dict[str, Reader]] = {
    "web": _web,
    "strong webs": lambda text: None,  # in the printed DC
    "slime": _slime,
    "entangle": _entangle,
    "entrap": _entrap,
    "entangling chains": _chains,
    "pull": _pull,
    "roots": _roots,
    "darting charge": _darting_charge,
    "animated hair": _hair,
    "spores": _tendrils,
    "smoke claws": _smoke_claws,
    "armored stomach": _in_swallow,
    "strands": _strands,
    "weakness": _weakness,
    "drag": _line,
    "filament": _line,
    "sticky tongue": _sticky_tongue,
    "adhesive": _adhesive,
    "engulf": _engulf,
    "tentacle cage": HoldText.swallows,
    "crush": _crush,
    "whirlwind": _whirlwind,
    "vortex": _whirlwind,
    "slippery": _in_cmd,
    **dict.fromkeys(["tongue", "vines", "tenacious grapple", "agile grappler"], _free_of_grapple),
}
