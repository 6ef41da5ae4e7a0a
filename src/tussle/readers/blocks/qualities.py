"""Sorts the lists of senses, defences and special abilities into what the engine knows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final

from tussle.model.attacks import ENERGIES
from tussle.model.creature import Reduction
from tussle.model.effects import DESCRIPTORS
from tussle.readers.blocks.figures import AC_PARTS, Figures
from tussle.readers.blocks.phrases import (
    ENERGY,
    SIGNED,
    energy_named,
    first_dice,
    mask_brackets,
    number,
    split_outside,
)
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.blocks.skills import bracketed_totals
from tussle.readers.blocks.titles import plain_name
from tussle.readers.effects.spell_files import bundled_name
from tussle.readers.effects.spell_files import entry as spell_entry
from tussle.rules.d20.body.checks import SKILL_ABILITY
from tussle.rules.d20.registry import plain_kinds

_SENSE: Final = re.compile(
    r"(?:superior |keen |greater )?(dark ?visi?on|low[- ]?light(?: vision)?|blindsense|blindsight"
    r"|tremorsense|scent)\b\W*(\d{1,4})?"
)
_USUAL_RANGE: Final = {"low-light vision": 0, "scent": 30}
_IMMUNITY: Final = re.compile(
    rf"(?:{ENERGY}|poison|disease|sleep|paralysis|petrification|stun(?:ning)?|charm|compulsion"
    r"|polymorph|fear|critical hits|mind-affecting|death|ability (?:damage|drain)|energy drain)"
    r"(?: effects)?(?: and |$)"
)
_BYPASSES: Final = (
    "cold iron|silver|adamantine|magic|epic|good|evil|lawful|chaotic|bludgeoning|piercing|slashing"
)
_LISTED_BYPASS: Final = re.compile(
    rf"(?<=\d/)((?:(?:{_BYPASSES}), ){{1,4}}(?:{_BYPASSES})),? (and|or) (?={_BYPASSES})"
)
_CONDITION: Final = re.compile(r"\d\D{0,80}\b(?:vs|versus|against|when|while|with|if)\b")
_SAVE: Final = r"\b(fort|ref|will)[a-z]*(?: save)?\.?:? ?[+-]? ?\d{1,3}\b"
# Where one quality runs into the next with no comma between.
_NEXT: Final = (
    r"[,;]|(?<=[a-z]{6})\. (?=[a-z]{3})"
    r"|(?<=[\d.]) (?=immun|resistance to|spell res|vulner|low-|damage red)"
)
_IMMUNITY_TAIL: Final = r" effects$|(?<=nonlethal) damage$"
# The other ways in which blocks print the words that an effect's tags match.
_IMMUNITY_WORDS: Final = {
    "ability damage": r"ability score damage",
    "ability drain": r"ability score drain",
    "blindness": r"blinding",
    "bleed": r"bleed(?:ing| damage)",
    "confusion": r"insanity",
    "curse": r"curses",
    "fatigue": r"exhaustion",
    "flanking": r"being flanked",
    "gaze": r"gazes|gaze attacks",
    "illusion": r"illusions",
    "visual": r"(?:attacks|effects) (?:relying|that rely) on sight|sight-based(?: attacks)?",
    "death": r"death (?:attacks|magic|spells)",
    "disease": r"diseases",
    "energy drain": r"level drain|negative levels",
    "mind-affecting": r"mind[- ]?(?:[ae]ffecting|influencing)(?: attacks| spells| abilities)?",
    "nausea": r"nauseated",
    "paralysis": r"paraly[sz]ation",
    "poison": r"poisons",
    "polymorph": r"polymorphing",
    "sleep": r"magic(?:al)? sleep",
    "stunning": r"stun",
}
_AUTOMATED_IMMUNITIES: Final = frozenset(
    [*ENERGIES, *DESCRIPTORS, *_IMMUNITY_WORDS, "critical hits", "nonlethal", "trip"]
)
_DEFENCE_LISTS: Final = ("immune", "resist", "weak")
_SWARM_DEFENCE: Final = re.compile(r"half damage from|immun\w+ to weapons?\b")
_FIGURE_LINES: Final = ("hp", "ac", "saves", "senses", "speed")
_SUFFIXES: Final = {"aura": "aura", "weak": "weakness", "resist": "resistance"}
# The level at which each class feature comes.
_TETORI: Final = {
    "graceful grappler": 1,
    "counter-grapple": 4,
    "break free": 5,
    "inescapable grasp": 9,
    "form lock": 13,
    "iron body": 19,
}
_AGED: Final = re.compile(
    r"(?=.*\b(?:wyrm(?:ling)?|young|juvenile|adult|old|ancient)\b).*\bdragon\b", re.IGNORECASE
)
_SHORT_SKILLS: Final = dict.fromkeys(["per", "perc", "percep"], "perception") | {
    "s. motive": "sense motive"
}
# Superscripts for a book, a bonus feat or a mythic one, and the figures that Hero Lab adds.
_FEAT_NOTE: Final = (
    r"(?<=[a-z)])[A-Z]{1,5}(?:, ?[BM])?\b|\s\(B\)|\s?\[\w{1,4}\]| [BM]\b"
    r"| \(?-\d+/\+\d+\)?| \(\d+ (?i:aoo)[^()]*\)"
)
_FILLER: Final = re.compile(r"[—\W]*|none|(?:also )?see (?:text|below)|n/a")


@dataclass(frozen=True)
class Ability:
    """An entry in a list: "constrict (1d8+5)" is named "constrict"."""

    name: str
    detail: str = ""
    offensive: bool = False
    when: str = ""  # the moment for its reminder, where that is known


def named(entry: str, offensive: bool = False) -> Ability:
    name = re.split(r" ?\(| [+-]?\d| dc\b", entry, maxsplit=1)[0].strip(" .:;") or entry
    return Ability(name[:80], entry[len(name) :].strip(" :;"), offensive)


def read_qualities(sheet: Sheet, figures: Figures) -> list[Ability]:
    """Put what is automated into the figures, and return the other abilities."""
    figures |= {"senses": {}, "resistances": {}, "reductions": ()}
    for key in ("traits", "immunities", "vulnerabilities"):
        figures[key] = frozenset()
    _feats_and_skills(sheet, figures)
    save_notes, beside_saves = _save_notes(sheet["saves"])
    lists = {
        "special": sheet["special"],
        "qualities": sheet["qualities"],
        "senses": f"{sheet['init'].partition(';')[2]}; {sheet['senses']}",
        "aura": sheet["aura"],
        "hp": "; ".join(split_outside(sheet["hp"], r";|, (?!\d+(?:[,;]|$| each))")[1:]),
        "ac": "; ".join(_after_figures(_without_parts(sheet["ac"]))),
        "saves": "; ".join(beside_saves),
        "speed": "; ".join(_after_figures(sheet["speed"])),
        "dr": sheet["dr"] and f"dr {sheet['dr']}",
        "sr": sheet["sr"] and f"spell resistance {sheet['sr']}",
        "immune": sheet["immune"],
        "resist": sheet["resist"],
        "weak": sheet["weak"],
    }
    others = [
        each
        for key, text in lists.items()
        if text
        for each in _read_list(key, text, figures, sheet)
    ]
    others += [Ability(note[:80], note if len(note) > 80 else "") for note in save_notes]
    others += [
        Ability(word if word.endswith("traits") else f"immunity to {word}")
        for word in sorted(figures["immunities"] - _AUTOMATED_IMMUNITIES)
        if not _is_played_spell(word, figures["rules"])
    ]
    if "swarm" in figures["subtypes"]:  # the rules apply these by the subtype
        others = [each for each in others if not _SWARM_DEFENCE.match(each.name)]
    if figures.get("type") == "dragon" and figures["rules"] == "3.5" and _AGED.search(sheet.name):
        figures["traits"] |= {"true dragon"}
    if re.search(r"\bmonk(?: \([^()]*\))? \d|level monk", f"{sheet['class']} {sheet.name.lower()}"):
        figures["traits"] |= {"monk"}
    tetori = re.search(r"\btetori\)?(?: monk)? (\d{1,2})\b", sheet["class"])
    if tetori and figures["rules"] == "pf1":
        figures["traits"] |= {
            "monk",
            *(k for k, level in _TETORI.items() if level <= int(tetori[1])),
        }
    figures["immunities"] = frozenset(
        word for word in figures["immunities"] if not word.endswith("traits")
    )
    for element, opposite in (("fire", "cold"), ("cold", "fire")):
        if element in figures["subtypes"]:  # blocks often leave to the subtype what it gives
            figures["immunities"] |= {element}
            figures["vulnerabilities"] |= {opposite} - figures["immunities"]
    if "dwarf" in figures["subtypes"]:
        figures["traits"] |= {"stability"}
    return others


def _is_played_spell(name: str, rules: str) -> bool:
    return bundled_name(name) == name and "effect" in spell_entry(name, rules)


def _read_list(key: str, text: str, figures: Figures, sheet: Sheet) -> Iterator[Ability]:
    text = re.sub(r"\bb(?:r|reath)?\. weapon", "breath weapon", text)
    text = re.sub(r"\bimp\.? ?(?=grab\b)", "improved ", text)
    text = re.sub(r"\b(swallow)s(?= whole)|(?:^|(?<=, ))(constrict)ion\b", r"\1\2", text)
    text = text.replace("dragon senses", "darkvision 120, blindsense 60, low-light vision,")
    text = re.sub(r"((?:regeneration|healing) \d+) (?=[a-z])(?!in |wh)", r"\1, ", text)
    text = _LISTED_BYPASS.sub(_joined_bypass, text)
    if key == "dr":
        text = re.sub(r"(?:[,;]| and) (?=\d{1,3}/)", "; dr ", text)
    text = re.sub(r"\b(\w+) and (\w+) traits\b", r"\1 traits, \2 traits", text)
    text = re.sub(r"(\+?\d{1,2}d6) sneak attack", r"sneak attack \1", text)
    text = re.sub(r"(?<=sleep) spells and (?:similar |magical )?effects", "", text)
    running = ""
    for entry in split_outside(text, _NEXT):
        entry = re.sub(r"^and | ?\((?:ex|su|sp)\)", "", entry)
        if key in _FIGURE_LINES and re.search(r"[+-]\d+ \(\d+d\d", entry):
            continue  # an attack without a label, which is read as one
        if _FILLER.fullmatch(entry) or _quality(entry, figures, sheet):
            running = ""
            continue
        running = _defence(entry, key if key in _DEFENCE_LISTS else running, figures)
        if not running:
            ability = named(entry, key == "special")
            # One word under a label needs the label to be understood.
            if key in _SUFFIXES and " " not in ability.name:
                ability = replace(ability, name=f"{ability.name} {_SUFFIXES[key]}")
            yield ability


def _joined_bypass(found: re.Match[str]) -> str:
    """The commas of "10/silver, good, and magic" part no qualities."""
    return f"{found[1]}, ".replace(", ", f" {found[2]} ")


def _save_notes(text: str) -> tuple[list[str], list[str]]:
    """The bonuses that hold only at times, such as "+2 vs. poison", and the line's other notes."""
    notes = [
        f"{note} ({save})"
        for save, note in re.findall(rf"{_SAVE} ?[(\[]([^()\[\]]{{1,200}})[)\]]", text)
        if _CONDITION.search(note)
    ]
    saves = list(re.finditer(rf"{_SAVE}(?: ?[(\[][^()\[\]]*[)\]])?", text))[:3]
    rest = text[saves[-1].end() :] if saves else ";".join(_after_figures(text))
    if len(notes) == 1 and saves and _CONDITION.search(saves[-1][0]):
        notes = [notes[0].rpartition(" (")[0]]  # after the last save, it may be about all three
    others = []
    for part in split_outside(rest, r";|,(?= (?:and )?[+-]\d)"):
        part = re.sub(r"^\((.*)\)$", r"\1", part.removeprefix(",").strip()).removeprefix("and ")
        if _CONDITION.search(part) and re.match(r"(?:all saves )?[+-] ?\d", part):
            notes.append(part.removeprefix("all saves "))
        elif re.match(r"[a-z]{3}|[+-]\d+ [a-z]", part):
            others.append(part)
    return notes, others


def _without_parts(armour: str) -> str:
    return (
        armour if re.search(r"\( ?[+-]", armour) else re.sub(f"; {AC_PARTS}", "", armour, count=1)
    )


def _after_figures(text: str) -> list[str]:
    """The notes after a line's figures, such as "; +4 dodge vs. giants"."""
    figure = r"touch|foot|\d ft|squares?|^(?:fort|ref|will|tac\b|ff)|^\(|^\d|^[+-]\d+$"
    return [part for part in split_outside(text, ";")[1:] if not re.search(figure, part)]


def _quality(entry: str, figures: Figures, sheet: Sheet) -> bool:
    """Take one entry that stands by itself, if the engine knows it."""
    if sense := _SENSE.match(entry):
        name = "low-light vision" if sense[1].startswith("low") else sense[1]
        name = "darkvision" if name.startswith("dark") else name
        figures["senses"][name] = int(sense[2] or _USUAL_RANGE.get(name, 60))
    elif skill := re.match(
        rf"(perc(?:ep(?:tion)?)?|listen|spot|sense motive):? ?({SIGNED}|\d\d?\b)", entry
    ):
        figures["skills"].setdefault(_SHORT_SKILLS.get(skill[1], skill[1]), number(skill[2]))
    elif reduction := re.match(
        r"(?:dr |damage reduction:? )?(\d{1,3}) ?/ ?(?!day|round)(.*)", entry
    ):
        figures["reductions"] += (Reduction(int(reduction[1]), _bypass(reduction[2])),)
    elif resistance := re.match(r"(?:sr|spell resistance):? (\d{1,3})\b(.*)", entry):
        figures["spell_resistance"] = int(resistance[1])
        return not resistance[2]
    elif healing := re.match(r"fast heal(?:ing)? (\d{1,3})\b(.*)", entry):
        figures["fast_healing"] = int(healing[1])
        return not healing[2]
    elif regrowth := re.match(r"regeneration (\d{1,3})\b(.*)", entry):
        sentences = sheet.prose("regeneration").lower().split(". ")
        said = regrowth[2].partition("(")[2] or next(
            (each for each in sentences if "damage" in each), ""
        )
        figures["regeneration"] = int(regrowth[1])
        figures["regeneration_bypass"] = frozenset(
            re.findall(f"{_BYPASSES}|{'|'.join(ENERGIES)}", said)
        )
    elif entry.startswith("sneak attack") and (dice := first_dice(entry)):
        figures["sneak_attack"] = dice
        return " plus " not in entry
    elif re.fullmatch("can(?:'|no)t be tripped", entry):
        figures["immunities"] |= {"trip"}
    elif (name := plain_name(named(entry).name)) in plain_kinds(figures["rules"], False):
        figures["traits"] |= {name}
    else:
        return entry.removesuffix(" subtype") in figures["subtypes"]
    return True


def _bypass(text: str) -> tuple[frozenset[str], ...]:
    text = re.sub(r"\+\d", "magic", mask_brackets(text).partition("(")[0])  # 3.0's "15/+1"
    ways = (
        frozenset(word.strip(" .—-")[:40] for word in way.split(" and ")) - {"", "none"}
        for way in text.split(" or ")
    )
    return tuple(way for way in ways if way)


def _defence(entry: str, running: str, figures: Figures) -> str:
    """Take an immunity, a resistance or a vulnerability, and return which it was, if any.

    `running` is what the entry before was, since "immunity to acid, cold, and fire" is three.
    """
    opening = re.match(r"(?:\w+ (?:have|are) )?(immun|resist|vulnerab)\w* (?:to )?(.+)", entry)
    closing = re.fullmatch(r"(.+) (immun|resist|vulnerab)\w*( \d+)?", entry)
    if opening:
        kind, rest = opening[1], opening[2]
    elif closing:
        kind, rest = closing[2], closing[1] + (closing[3] or "")
    else:
        kind, rest = "resist" if re.match(rf"(?:{ENERGY}) \d+\b", entry) else running, entry
    rest = re.sub(
        r"(ability (?:score )?)(damage|drain) (?:and|or) (?=drain|damage)", r"\1\2 and \1", rest
    )
    words = [word.strip()[:60] for word in re.split(r"\band\b", rest) if word.strip()]
    if kind == "resist" and (amounts := re.findall(rf"\b({ENERGY})\b(?=\D*(\d{{1,3}}))", rest)):
        figures["resistances"] |= {energy_named(word): int(amount) for word, amount in amounts}
    elif kind == "immune" or (kind == "immun" and (opening or closing or _IMMUNITY.match(rest))):
        figures["immunities"] |= set(map(_immunity, words))
    elif kind in ("vulnerab", "weak") and words and all(word in ENERGIES for word in words):
        figures["vulnerabilities"] |= set(words)
    else:
        return ""
    return kind


def _immunity(printed: str) -> str:
    word = re.sub(_IMMUNITY_TAIL, "", printed).removeprefix("all ")
    return next((tag for tag, other in _IMMUNITY_WORDS.items() if re.fullmatch(other, word)), word)


def _feats_and_skills(sheet: Sheet, figures: Figures) -> None:
    skills, _semicolon, feats = sheet["skills_feats"].rpartition(";")
    if not skills and re.search(SIGNED, feats):
        skills, feats = feats, ""
    printed = re.sub(_FEAT_NOTE, "", sheet.fields.get("feats", ""))
    figures["feats"] = frozenset(
        plain_name(feat.replace("imp. ", "improved ").removeprefix("and "))
        for feat in split_outside(f"{printed.lower()}, {feats}")
        if not _FILLER.fullmatch(feat) and len(mask_brackets(feat).split()) < 7 and feat[0] != "("
    )
    figures["skills"] = {}
    for entry in split_outside(f"{sheet['skills']}, {skills}"):
        bonus = re.search(rf"{SIGNED}|(?<= )\d{{1,2}}(?=$| \()", mask_brackets(entry))
        if bonus and (name := entry[: bonus.start()].strip(" .:")):
            name = _SHORT_SKILLS.get(name, name[:60])
            figures["skills"].setdefault(name, number(bonus[0]))
            if name in SKILL_ABILITY:
                figures["skills"] |= dict(bracketed_totals(name, entry[bonus.end() :]))
