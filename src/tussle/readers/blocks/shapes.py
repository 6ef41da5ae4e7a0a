"""Reads an ability of any title by its shape: what sets it off, whom it reaches, and the save."""

import re
from typing import Final

from tussle.model.creature import Creature
from tussle.model.features import (
    ON_ACTION,
    ON_DEATH,
    ON_HIT,
    WHEN_NEAR,
    WHEN_SEEN,
    WHEN_TOUCHED,
)
from tussle.readers.blocks.ability_prose import Reading, read_prose
from tussle.readers.blocks.offence import limbs_in
from tussle.readers.blocks.outcomes import Table
from tussle.readers.blocks.phrases import ENERGY, energy_named
from tussle.readers.blocks.prose_fragments import fragments_for, reworded

_HIT_BY: Final = re.compile(
    r"\b(?:hit|struck|damaged|bit|bitten|wounded) by ([a-z' -]{1,60})"
    r"|\bhits? (?:a foe |an opponent )?with (?:its|her|his) ([a-z ]{1,30})"
)
_AT_WILL: Final = re.compile(
    r"\bcan (?:emit|release|loose|unleash|spit|spray|breathe|exhale|fire|deliver|attack with)\b"
    r"|\b(?:howls|barks|roars|shrieks)\b"
)
_MANY: Final = re.compile(
    r"\b(?:all|any|each|every) (?:[a-z-]+ ){0,2}(?:creatures?|beings?|foes?|humanoids?)\b"
    r"|\b(?:anyone|anything|everyone|those|non-[a-z']+s)\b|\bcreatures (?:with)?in\b"
)
_ONE: Final = re.compile(r"\b(?:single|one|an?) (?:\w+ )?(?:creature|opponent|target|foe) within")
# Circumstances that no trigger has, or choices that no effect has.
_ONLY_THEN: Final = re.compile(
    r"underwater|\bforms?\b|bright light|sunlight|helpless|willing|\bcharges?\b|\bboth\b|\beither\b"
    r"|\bof which\b|\btogether\b|\battempting\b|\bhour or\b|\bfor a full\b|\balternatively\b"
    r"|-aligned\b|\bweapon (?:that|takes)\b|\bor \d+d\d|\bdepend\w+|\bthe caster\b|\bcritically\b"
    r"|\b(?:objects?|items?|metal|armor|clothing)\b(?! class)"
)
# The tags that a condition brings with it, whatever the text says.
_IMPLIED: Final = {
    "asleep": ["sleep"],
    "confused": ["mind-affecting", "confusion"],
    "cowering": ["fear", "mind-affecting"],
    "frightened": ["fear", "mind-affecting"],
    "panicked": ["fear", "mind-affecting"],
    "paralysed": ["paralysis"],
    "petrified": ["petrification"],
    "shaken": ["fear", "mind-affecting"],
}
_AFTER_THE_FIGHT: Final = re.compile(
    r"[^.]*\b(?:(?:rises?|transformed) [^.]{0,60}(?:24 hours later|midnight)"
    r"|have immunity to the \w+ ability of other \w+)[^.]*\."
)
_DAMAGE_FIRST: Final = re.compile(
    r"\bdamage\b[^()]{0,80}\b(?:and|also) (?:the \w+ )?must\b|must also"
)


def read_figures_in(creature: Creature, details: list[str], prose: str) -> Reading | None:
    """With every fragment that is known."""
    texts = [reworded(text) for text in (*details, _AFTER_THE_FIGHT.sub("", prose))]
    reading = read_prose(*texts, name=creature.name, first=fragments_for(creature.name))
    if reading is not None:
        effect = reading.table.get("effect", {})
        for condition in effect.get("conditions", []):
            reading.tags.update(_IMPLIED.get(condition, []))
        if re.search(r"(?i)paraly[sz]ed (?:with|by|in) fear", prose):
            reading.tags.update(["fear", "mind-affecting"])
    return reading


def read_shape(
    creature: Creature, title: str, details: list[str], prose: str, limbs: list[str]
) -> Reading | None:
    """`limbs` are the attacks whose line says "plus" this title. None where it is not clear."""
    reading = read_figures_in(creature, details, prose)
    if reading is None or "effect" not in reading.table or _ONLY_THEN.search(reading.hitting):
        return None
    table, said = reading.table, reading.hitting
    if _harms_itself(creature, said) or _has_unsaved_damage(said):
        return None
    trigger = table.get("trigger") or _trigger(reading, title, bool(limbs), prose.lower())
    if not trigger or not _has_its_save(reading, trigger):
        return None
    table["trigger"] = trigger
    if trigger == ON_HIT:
        table["limbs"] = limbs or _limbs_named(creature, said)
        if not table["limbs"] and not re.search(r"melee attack|damaged by an? \w+ must", said):
            return None
        if "damaged by" in said:
            reading.tags.add("injury")
    elif trigger == WHEN_SEEN:
        table["kind"] = "gaze"
    elif not _place_area(table, trigger, said):
        return None
    _name_the_energy(table["effect"], said)
    if "ray" in reading.tags and trigger != ON_ACTION:
        return None
    if _DAMAGE_FIRST.search(said):
        _put_damage_first(reading)
    return reading


def _name_the_energy(effect: Table, said: str) -> None:
    """For plain dice after "focuses sonic energy" or "a cone of fire"."""
    told = re.search(rf"\b({ENERGY}) energy|(?:cone|line|spray|burst) (?:of )?({ENERGY})\b", said)
    parts = effect.get("damage", [])
    if told and len(parts) == 1 and " " not in parts[0]:
        effect["damage"] = [f"{parts[0]} {energy_named(told[1] or told[2])}"]


def _harms_itself(creature: Creature, said: str) -> bool:
    own = "|".join(re.findall("[a-z]{3,}", creature.name.lower())) or "itself"
    return bool(re.search(rf"\bthe (?:{own}) (?:becomes|is|takes|falls)\b", said))


def _has_unsaved_damage(said: str) -> bool:
    """Damage in a sentence of its own, before a save that negates: it may not negate that."""
    return bool(re.search(r"\bdeal\w* [^.]*damage[^.]*\. .*\bmust\b", said)) and "hal" not in said


def _trigger(reading: Reading, title: str, rides: bool, prose: str) -> str:
    table, said = reading.table, reading.hitting
    chosen = any(key in table for key in ("cost", "uses", "recharge")) or "ray" in reading.tags
    if rides or (_HIT_BY.search(said) and not chosen and "feet" not in table):
        return ON_HIT
    if chosen or _AT_WILL.search(said) or title.endswith(("breath", "breath weapon")):
        return ON_ACTION
    if title.endswith("gaze") or re.search(r"look directly at|avert its gaze", prose):
        return WHEN_SEEN
    if re.search(r"\bcan\b(?! see)", prose.partition(" must ")[0]):
        return ""  # something that it does, at a cost that is not told
    has_range = "feet" in table or "radius" in table["effect"]
    return WHEN_NEAR if has_range and (title.endswith("aura") or _MANY.search(said)) else ""


def _has_its_save(reading: Reading, trigger: str) -> bool:
    """A save needs its kind and its DC. Without one, only plain damage is taken on trust."""
    effect = reading.table["effect"]
    if "dc" in reading.table or "save" in effect:
        return "dc" in reading.table and "kind" in effect.get("save", {})
    sure = "ray" in reading.tags or trigger in (ON_DEATH, WHEN_TOUCHED)
    return sure and "damage" in effect and not reading.partial


def _limbs_named(creature: Creature, said: str) -> list[str]:
    found = _HIT_BY.search(said)
    words = found[0].replace("bitten", "bite").replace("bit by", "bite") if found else ""
    return limbs_in(words, creature)


def _place_area(table: Table, trigger: str, said: str) -> bool:
    """Tell a range from a radius. False where the text does not."""
    effect = table["effect"]
    if trigger == WHEN_TOUCHED:
        return "feet" not in table and "radius" not in effect
    if trigger == WHEN_NEAR:
        if "radius" in effect and table.setdefault("feet", effect["radius"]) != effect.pop(
            "radius"
        ):
            return False
        return str(effect.pop("shape", "burst")) == "burst"
    if "radius" in effect:
        if table.get("feet") == effect["radius"]:
            del table["feet"]
        return "feet" not in table or (trigger == ON_ACTION and "range of" in said)
    if "feet" not in table:
        return False
    one = _ONE.search(said) or "ranged touch" in said or "single target" in said
    if trigger == ON_DEATH or (_MANY.search(said) and not one):
        effect["radius"] = table.pop("feet")
        return True
    return bool(one)


def _put_damage_first(reading: Reading) -> None:
    """The damage allows no save, which is only against the rest."""
    effect = reading.table["effect"]
    if "damage" in effect and "save" in effect and not effect["save"].get("half"):
        kept = ("damage", "radius", "shape", "only", "spares")
        rest = {key: effect.pop(key) for key in list(effect) if key not in kept}
        rest["save"] |= {"dc": reading.table.pop("dc")}
        effect["then"] = rest | {"tags": sorted(reading.tags - {"ray"})}
        reading.tags &= {"ray"}
