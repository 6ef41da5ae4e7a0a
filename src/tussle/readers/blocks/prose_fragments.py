"""The phrases in which abilities give their tags, victims, areas, uses and rarer outcomes."""

import re
from typing import Final

from tussle.model.effects import DESCRIPTORS
from tussle.readers.blocks.ability_prose import Reading, Take, sets
from tussle.readers.blocks.labels import TYPE
from tussle.readers.blocks.outcomes import (
    AMOUNT,
    CONDITION,
    TIME,
    amount,
    condition_named,
    duration,
)
from tussle.readers.blocks.phrases import ABILITY_WORD

_FEET: Final = r"(?<!\d)(\d{1,3})[- ](?:ft\b\.?|feet|foot)"
_TIMES: Final = {"once": 1, "twice": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_OTHER_TAGS: Final = {"mindaffecting": "mind-affecting", "light": "visual", "insanity": "confusion"}
_STATS: Final = {
    "attack": "attack",
    "damage": "damage",
    "ac": "ac",
    "armor class": "ac",
    "sav": "saves",
    "skill": "skills",
    "ability": "checks",
}
_STAT: Final = (
    r"(?:all )?(?:attacks?|damage|ac|armor class|saves|saving throws|skill checks|ability checks)"
    r"(?: rolls)?"
)
_PENALTY: Final = rf"a (-\d) penalty (?:on|to) ({_STAT}(?:(?:,? and|,) {_STAT}){{0,5}})"
_A_DAY: Final = r"for (?:the next )?(?:24 hours|one day|1 day|1 hour)"
_WHO: Final = r"[a-z' -]{0,60}"
_AS_BY: Final = r"be affected as (?:though|if) by (?:an?|the) "
_KINDS: Final = re.compile(rf"(?:{TYPE}|demon|devil|daemon|goblinoid|hag|evil)(?=s?\b)")
# Other ways to print what the fragments know.
_REWORDED: Final = [
    (rf"{_AS_BY}confusion spell", "be confused"),
    (
        rf"be affected (for {TIME}) as though by an insanity spell(?: \([^()]*\))?",
        r"be confused \1",
    ),
    (r"\b(?:stand |be )?(paraly[sz]ed) (?:with|by|in) fear\b", r"be \1"),
    (r"\bcower(?: in fear)? for\b", "be cowering for"),
    (r"\bfalls? (asleep|unconscious) for\b", r"be \1 for"),
    (r"\bto avoid (?:becoming|being)\b", "or become"),
    (
        r"\bstuns ([a-z ]{1,30} within an? [\w -]{1,25}) (for [\w+]+ rounds?)",
        r"leaves \1 stunned \2",
    ),
    (r"\b(?:instantly|immediately|automatically) ", ""),
    (r"\bbe weakened, taking\b", "take"),
    (r"\b(?:slashing|piercing|bludgeoning) damage", "damage"),
    (r"\bheat damage", "fire damage"),
    (r"\bnegative energy damage", "negative damage"),
    (r"\ba negative level", "1 negative level"),
    (r"\b(save|saving throw) (?:halves|reduces) (?:the|this) damage(?: by half)?", r"\1 half"),
    (r"\bif (?:it|he|she) fails (an? dc \d+ \w+ save)", r"unless it makes \1"),
    (r"\bunless (?:it|he|she|they|the \w+) (?:succeeds? on|makes?|resists [a-z ]+ with) ", ""),
    (r"\bthose who fail their saves\b", "they"),
    (r"\b(\d+)-ft\. (?:radius|cone|line)", lambda m: m[0].replace("-ft.", "-foot")),
    (r"\bconical burst\b", "cone"),
    (r"\badjacent creatures\b", "all creatures within 5 ft"),
    (r"half \)", "half)"),
    (r"\b(fortitude|reflex|will) (half|negates) (dc \d+)", r"\1 \3 \2"),
    (r"(?<=points of )nonlethal damage", "damage (nonlethal)"),
    (
        r" when (?:it|an? [a-z ]{1,25}) (?:uses (?:its|this) [a-z ]{1,25}?"
        r"|explodes in this manner)(?= must| take)",
        "",
    ),
    (r"(?<= damage) per round from the [a-z ]{1,20}", ""),
    (r"\. they must also succeed", " and must succeed"),
    (r"\bif it fails its (?:save|saving throw)\b", ""),
    (r"\(\+\d+ ranged touch\)", "(ranged touch)"),
    (r"(?<=[a-z])—(?=at the end of each round)", ". "),
    (r"\bthe (?:paralyzed|stunned|confused) (victim|creature|target)\b", r"the \1"),
    (r"\bwhen attacked or disturbed, ", ""),
    (r"\bonce per round\.", "once every 1 round."),
    (r"(?<=ball of flame) that explodes like a fireball", ""),
    (r"\bthose other than (\w+) within", r"all creatures (other than \1) within"),
    (r"\bd a m a g e\b", "damage"),
]


def reworded(text: str) -> str:
    for pattern, other in _REWORDED:
        text = re.sub(pattern, other, text, flags=re.IGNORECASE)  # type: ignore[call-overload]
    return text


def _tagged(*tags: str) -> Take:
    return lambda reading, found: reading.tags.update(tags)


def _descriptors(reading: Reading, found: re.Match[str]) -> None:
    words = (_OTHER_TAGS.get(word, word) for word in re.findall(r"[a-z-]+", found[1]))
    reading.tags.update(word for word in words if word in DESCRIPTORS)


def _penalties(reading: Reading, found: re.Match[str]) -> None:
    modifiers = [
        f"{size} {stat}"
        for size, stats in re.findall(_PENALTY, found[0])
        for word, stat in _STATS.items()
        if re.search(rf"\b{word}\b" if word == "ac" else rf"\b{word}", stats)
    ]
    reading.put("effect.modifiers", modifiers)
    reading.put("effect.rounds", duration(found["time"]))


def _fear_spell(reading: Reading, found: re.Match[str]) -> None:
    reading.put("effect.conditions", ["panicked"])
    reading.put("effect.rounds", duration(found[2]) if found[2] else int(found[1]))
    reading.put("effect.after-save", {"conditions": ["shaken"], "rounds": 1})
    reading.tags.update(["fear", "mind-affecting"])


def _spared(name: str) -> Take:
    """Its own kind, or a type. Any other word is the game master's."""
    own = set(re.findall(r"[a-z']{3,}", name.lower()))

    def take(reading: Reading, found: re.Match[str]) -> None:
        for words in re.split(r" (?:and|or) ", next(filter(None, found.groups()))):
            last = words.split()[-1]
            kind = _KINDS.match(words)
            if {last, last[:-1], last[:-2], f"{last[:-3]}y"} & own and not kind:
                reading.spares.add("own-kind")
            elif kind:
                reading.spares.update([kind[0], *["own-kind"] * (kind[0] in own)])
            else:
                reading.partial = True

    return take


def _for_a_time(found: re.Match[str]) -> dict[str, object]:
    return {"conditions": [condition_named(found[1])], "rounds": duration(found[2])}


def _lessened(reading: Reading, found: re.Match[str]) -> None:
    loss = f"{amount(found['left'])} {found['score'][:3]}{' drain' * (found['how'] == 'drain')}"
    reading.put("effect.after-save", {"damage": [loss]})


def fragments_for(name: str) -> list[tuple[str, Take]]:
    """In order, for the creature of that name. They come before those of `ability_prose`."""
    beings = r"(?:other |another )?([a-z'-]{3,20}(?: (?:or |and )?(?!with|must|who)[a-z]{3,20})?)"
    return [
        (r"^this (?:ability )?is an? ([a-z, -]{1,70}) (?:[ae]ffect|ability|attack)$", _descriptors),
        (
            rf"^(?:whether or not the save is successful|creatures that are affected by this "
            rf"power or that successfully save against it)[^.]{{0,120}} {_A_DAY}",
            _tagged("only-once"),
        ),
        (
            rf"^(?:once )?{_WHO}(?:saves?|succeeds? (?:at|on) (?:this|its|the \w+) save"
            rf"|makes its save|succeeds on its save){_WHO},? {_WHO}"
            rf"(?:cannot be affected|immune|not subject|unaffected){_WHO} {_A_DAY}",
            sets({"effect.immune-after-save": True}),
        ),
        (
            rf"\(?(?:except(?: for)?|other than|aside from|save for) {beings}\)?"
            rf"|\bnon-([a-z']{{3,20}})|^{beings} are immune to (?:this \w+|the aura)$",
            _spared(name),
        ),
        (r"^creatures with immunity to fear effects are not affected.*", _tagged("fear")),
        (r"^creatures that are already shaken become frightened .*instead$", _tagged("fear")),
        (r"\(or until [^()]{1,120}\)|^other [a-z ]{1,30} within \d+ ft are .*", _more),
        (r"^this damage cannot reduce [^.]{0,120} is helpless$", _tagged()),
        (
            r"^[a-z ]{1,30} can suppress or (?:resume|activate) this \w+ as a free action$",
            _tagged(),
        ),
        (
            r"^a creature (?:reduced to \w+ 0 by [a-z ]{1,30} dies"
            r"|dies if this \w+ damage equals or exceeds its actual \w+ score)$",
            _tagged("kills-at-zero"),
        ),
        (
            rf"(?<=save )reduces the (?P<score>{ABILITY_WORD}) (?P<how>damage|drain) "
            rf"to (?P<left>{AMOUNT}) points?",
            _lessened,
        ),
        (
            r"^when (?:an? [a-z -]{1,30} (?:is slain|is killed|is destroyed|dies)|killed|slain"
            r"|destroyed|reduced to 0 hit points),",
            sets({"trigger": "death"}),
        ),
        (
            r"(?:that|who) (?:strikes?|hits?|contacts?) (?:it|an? [a-z ]{1,30}) with an? "
            r"(?:unarmed|natural) \w+ or (?:an? )?(?:unarmed|natural) \w+",
            sets({"trigger": "touched"}),
        ),
        (r"^when (?:an? )?[a-z ]{1,25} (?:howls(?: or barks)?|roars|shrieks)\b", _tagged("sonic")),
        (r"(?:who|that) (?:can )?sees? (?:it|the [a-z]+|an? [a-z]+)\b", _tagged("visual")),
        (r"^(?:at )?the (?:mere )?sight of|who sets eyes upon", _tagged("visual")),
        (
            r"^(?:each|every) round, [a-z ]{1,30} attempt another dc \d+ \w+ save to "
            r"(?:recover from|end) the \w+(?:; otherwise it persists.*)?$",
            sets({"effect.save-ends": True}),
        ),
        (
            rf"^when an? \w+ recovers from [a-z' ]{{1,50}}, "
            rf"[a-z ]{{1,15}} is ({CONDITION}) for ({TIME})$",
            sets({"effect.afterwards": _for_a_time}),
        ),
        (
            rf"^a successful (?:first )?save leaves [a-z ]{{1,15}} ({CONDITION}) for ({TIME})$",
            sets({"effect.after-save": _for_a_time}),
        ),
        (r"\ball humanoids\b", sets({"effect.only": ["humanoid"]})),
        (r"\b(\d\d?) or fewer hd\b", sets({"effect.max-hit-dice": lambda m: int(m[1])})),
        (r"\branged touch(?: attack)?(?: with no range increment)?", _tagged("ray")),
        (r"\(no (?:save|range increment)\)", _tagged()),
        (r"\(nonlethal\)", _tagged("nonlethal")),
        (
            rf"{_AS_BY}fear spell(?: \(caster level (\d\d?)\w\w\)| for ({TIME}))",
            _fear_spell,
        ),
        (rf"{_PENALTY}(?: and {_PENALTY})? for (?P<time>{TIME})", _penalties),
        (
            r"(?:turn(?:ed)? to stone|be petrified)(?: permanently)?(?: \(as flesh to stone\))?",
            sets({"effect.conditions": ["petrified"]}),
        ),
        (rf"be ({CONDITION}) permanently(?: as though by the \w+ spell)?", _for_good),
        (r"^death(?=,)|\bor die$", _tagged("slays", "death")),
        (r"\bonce (?:per|every|an) (?:\d+ )?hours?", sets({"uses": 1})),
        (r"\bonce (?:per|a) minute", sets({"recharge": 10})),
        (r"\b(?:once per|each|every) round(?=,| as a free)", sets({"recharge": 1})),
        (
            rf"(?:\(but no more than |up to )?\b({'|'.join(_TIMES)})(?: times)? per day\)?",
            sets({"uses": lambda m: _TIMES[m[1]]}),
        ),
        (
            rf"^once [a-z ]{{1,50}}, it can(?:not|'t) [a-z ]{{1,12}} again (?:for|until) ({TIME})",
            sets({"recharge": lambda m: duration(m[1])}),
        ),
        (
            rf"{_FEET}(?:[- ]radius)?(?: (?:spread|burst)|(?<=radius))",
            sets({"effect.radius": lambda m: int(m[1])}),
        ),
    ]


def _more(reading: Reading, found: re.Match[str]) -> None:
    """A way out, or a case apart, that is left to the game master."""
    reading.partial = True


def _for_good(reading: Reading, found: re.Match[str]) -> None:
    reading.put("effect.conditions", [found[1].replace("paralyzed", "paralysed")])
    reading.for_good = True
