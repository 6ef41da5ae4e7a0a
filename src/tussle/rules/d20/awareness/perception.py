"""One round of noticing: by special senses, by sight, then by hearing."""

from dataclasses import dataclass
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice, Roll, rule
from tussle.engine.state import OPENING, State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.terrain import HEAVY_UNDERGROWTH, STARLIGHT
from tussle.rules.d20.awareness.guises import GUISE, guise_of, is_too_far_to_examine, keeps_still
from tussle.rules.d20.awareness.hiding import (
    SPOT,
    Hiders,
    gives_a_hunch,
    hide_bonus,
    invisible_bonus,
)
from tussle.rules.d20.awareness.noticing import (
    alert,
    foes_of,
    notice,
    sleeps_naturally,
    unnoticed_foes,
)
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import has_trait, is_helpless
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.senses import LIFESENSE_RANGE, senses_life
from tussle.rules.d20.space.sight import (
    INVISIBILITY,
    is_invisible,
    is_out_of_sight,
    walled_off,
)
from tussle.rules.d20.space.visibility import (
    apart,
    has_low_light_vision,
    scene_concealment,
    terrain_of,
    visibility_of,
)

SPOT_CONCEALMENT: Final[str] = rule("start.spot-concealment")
TOTAL_COVER: Final[str] = rule("start.total-cover")
LISTEN: Final[str] = rule("start.listen")

SPOT_ROLL: Final = Roll(SPOT, "spot", secret=True)
UNSEEN_ROLL: Final = Roll(SPOT_CONCEALMENT, "unseen", secret=True)
SNEAK_ROLL: Final = Roll(LISTEN, "move-silently", secret=True)
LISTEN_ROLL: Final = Roll(LISTEN, "listen", secret=True)
HEARD: Final = Choice(LISTEN, "heard-only")

# What came of a try. The special senses go by their own names.
SEEN: Final[str] = "sight"
HEARD_IT: Final[str] = "hearing"
MISSED: Final[str] = "missed"
CONCEALED: Final[str] = "concealed"
NOT_HEARD: Final[str] = "not-heard"
SHRUGGED_OFF: Final[str] = "shrugged-off"
BEHIND_COVER: Final[str] = "total-cover"
TOO_DARK: Final[str] = "out-of-sight"
NOT_EXAMINED: Final[str] = "not-examined"

_SENSES: Final = ["blindsight", "blindsense", "tremorsense", "scent"]
_LIFESENSE: Final = "lifesense"

# A foe, its own figure if it has one, the penalty for distance, and what it hides by.
Try = tuple[Combatant, int | None, int, str]


@dataclass
class Finding:
    """What one observer made of some foes. The figures are against the easiest of them."""

    how: str
    observer: Combatant
    foes: list[Combatant]
    noticed: bool = False
    total: int = 0
    stealth: int | None = None  # the foe's roll, where it made one
    penalty: int = 0
    percent: int = 0
    means: str = ""  # what it hides by, where that is not the usual skill


def perception_bonus(state: State, who: Combatant, skill: str, itemised: bool) -> Tally:
    cited = SPOT if skill == "spot" else LISTEN
    tally = skill_bonus(state, who, skill, itemised)
    tally.add(state.scene.terrain, -terrain_of(state).flat_penalty, cited)
    if sleeps_naturally(who):
        tally.add("asleep", -10, cited)
    elif who.entry.distracted and who.surprised:
        tally.add("distracted", -5, cited)
    return tally


def sneak_bonus(state: State, who: Combatant, itemised: bool) -> Tally:
    tally = skill_bonus(state, who, "move silently", itemised)
    tally.add(state.scene.footing, -2 if state.scene.footing else 0, LISTEN)
    worst, noise = "", 0
    for condition in state.scene.conditions:
        visibility = visibility_of(state, condition)
        if visibility.move_silently < noise:
            worst, noise = condition, visibility.move_silently
    by_the_book = worst == HEAVY_UNDERGROWTH and state.settings["visibility"] == "srd"
    if by_the_book and not edition(state).heavy_undergrowth_is_noisy:
        # One skill serves for both, so it has the bonus that Hide has.
        noise = visibility_of(state, worst).hide
    tally.add(worst, noise, LISTEN)
    if is_invisible(state, who) and edition(state).invisible_stealth:
        tally.add("invisible", invisible_bonus(state, who), INVISIBILITY)
    return tally


def listen_penalty(state: State, feet: int) -> int:
    terrain = terrain_of(state)
    return feet // terrain.per * terrain.penalty


def spot_penalty(state: State, observer: Combatant, feet: int) -> int:
    if STARLIGHT in state.scene.conditions and has_low_light_vision(observer):
        feet //= 2
    if state.settings["terrain-penalties"] == "listen-only":
        return feet // 10
    return listen_penalty(state, feet)


def is_behind_total_cover(state: State, observer: Combatant, foe: Combatant) -> bool:
    if state.phase == OPENING and "total" in (foe.entry.cover, observer.entry.cover):
        return True
    return walled_off(state, observer, foe)


def _special_sense(state: State, observer: Combatant, foe: Combatant) -> str:
    if senses_life(observer, foe, apart(state, observer, foe)):
        return _LIFESENSE
    for sense in _SENSES:
        reach = observer.creature.senses.get(sense)
        if reach is None or apart(state, observer, foe) > reach:
            continue
        if sense == "tremorsense" and (foe.height or observer.height or keeps_still(state, foe)):
            continue
        guise = guise_of(state, foe)
        if sense.startswith("blind") and guise is not None and guise.as_object:
            continue
        if not sense.startswith("blind") or not is_behind_total_cover(state, observer, foe):
            return sense
    return ""


def _visible_foes(
    state: State, observer: Combatant, foes: list[Combatant], findings: list[Finding]
) -> list[Combatant]:
    """Those for whom it must roll. What becomes of the others goes into `findings`."""
    visible: list[Combatant] = []
    others: dict[str, list[Combatant]] = {}
    for foe in foes:
        how = _special_sense(state, observer, foe)
        if not how and is_behind_total_cover(state, observer, foe):
            how = BEHIND_COVER
        elif not how and is_out_of_sight(state, observer, foe):
            how = "" if gives_a_hunch(state, observer, foe) else TOO_DARK
        elif not how and is_too_far_to_examine(state, foe, apart(state, observer, foe)):
            how = NOT_EXAMINED
        (others.setdefault(how, []) if how else visible).append(foe)
    for how, these in others.items():
        findings.append(Finding(how, observer, these, how in _SENSES or how == _LIFESENSE))
    return visible


def _compare(
    observer: Combatant,
    total: int,
    tries: list[Try],
    success: str,
    failure: str,
) -> Finding:
    """One roll against each foe's own roll, if any, and its penalty for distance."""
    needed = [(stealth or 0) + penalty for _, stealth, penalty, _ in tries]
    _, stealth, penalty, means = tries[needed.index(min(needed))]
    found = [tries[index][0] for index in range(len(tries)) if total >= needed[index]]
    foes = found or [foe for foe, _, _, _ in tries]
    how = success if found else failure
    return Finding(how, observer, foes, bool(found), total, stealth, penalty, means=means)


def _through_concealment(table: Table, state: State, seen: Finding) -> list[Finding]:
    if state.settings["spot-concealment"] == "off":
        return [seen]
    observer = seen.observer
    by_percent: dict[int, list[Combatant]] = {}
    for foe in seen.foes:
        by_percent.setdefault(scene_concealment(state, observer, foe), []).append(foe)
    findings: list[Finding] = []
    seen.foes = []
    for percent, foes in by_percent.items():
        if percent and table.chance(UNSEEN_ROLL, observer, percent):
            findings.append(Finding(CONCEALED, observer, foes, percent=percent))
        else:
            seen.foes += foes
    return [seen, *findings] if seen.foes else findings


def look(
    table: Table, state: State, watches: list[tuple[Combatant, list[Combatant]]]
) -> list[Finding]:
    """Each observer looks for its foes. Those who hide roll first, once against all."""
    findings: list[Finding] = []
    hiders = Hiders(table, state)
    lookers: list[tuple[Combatant, list[Try]]] = []
    for observer, foes in watches:
        tries: list[Try] = []
        for foe in [] if is_helpless(observer) else _visible_foes(state, observer, foes, findings):
            needed, means = hiders.needed(foe, observer)
            penalty = spot_penalty(state, observer, apart(state, observer, foe))
            tries.append((foe, needed, penalty, means))
        if tries:
            lookers.append((observer, tries))
    for observer, tries in lookers:
        bonus = perception_bonus(state, observer, "spot", table.listening)
        _use_lore(bonus, state, observer, tries)
        found = _compare(observer, table.total(SPOT_ROLL, observer, bonus), tries, SEEN, MISSED)
        findings += _through_concealment(table, state, found) if found.noticed else [found]
    return findings


def _use_lore(bonus: Tally, state: State, observer: Combatant, tries: list[Try]) -> None:
    """A better skill stands in for Spot, where it serves against every foe that is looked for."""
    skills = observer.creature.skills
    usable = set(skills)
    for foe, _, _, means in tries:
        guise = guise_of(state, foe) if means else None
        usable &= set([] if guise is None else guise.other_skills)
    if usable:
        total, skill = max([(skills[name], name) for name in usable])
        bonus.add(skill, max(0, total - skill_bonus(state, observer, "spot", False).total), GUISE)


def can_hear(observer: Combatant) -> bool:
    if "deafened" in observer.conditions:
        return False
    return not is_helpless(observer) or sleeps_naturally(observer)


def listen(table: Table, state: State, observers: list[Combatant]) -> list[Finding]:
    """Each observer listens for the foes that it has not seen, who roll first."""
    quiet: dict[str, int] = {}
    listeners: list[tuple[Combatant, list[Try]]] = []
    for observer in observers:
        tries: list[Try] = []
        for foe in unnoticed_foes(state, observer) if can_hear(observer) else []:
            if is_helpless(foe) or "silenced" in foe.conditions or keeps_still(state, foe):
                continue
            if foe.name not in quiet:
                bonus = sneak_bonus(state, foe, table.listening)
                quiet[foe.name] = table.total(SNEAK_ROLL, foe, bonus)
            penalty = listen_penalty(state, apart(state, observer, foe))
            tries.append((foe, quiet[foe.name], penalty, ""))
        if tries:
            listeners.append((observer, tries))
    findings: list[Finding] = []
    for observer, tries in listeners:
        bonus = perception_bonus(state, observer, "listen", table.listening)
        total = table.total(LISTEN_ROLL, observer, bonus)
        found = _compare(observer, total, tries, HEARD_IT, NOT_HEARD)
        if found.noticed and observer.surprised and not _takes_alarm(table, state, observer):
            found.how, found.noticed = SHRUGGED_OFF, False
        findings.append(found)
    return findings


def _takes_alarm(table: Table, state: State, listener: Combatant) -> bool:
    ruling = state.settings["heard-only"]
    if ruling == "ask":
        ruling = table.choose(HEARD, listener, ["aware", "unaware"])
    return ruling == "aware"


def is_beyond_notice(state: State, observers: list[Combatant], feet: int) -> bool:
    """Whether no dice could let any of them notice a foe that far away."""
    easiest: dict[str, int] = {}
    for observer in observers:
        if observer.side not in easiest:
            rolls = [0]
            for foe in foes_of(state, observer):
                rolls.append(1 + hide_bonus(state, foe, False).total if foe.entry.hiding else 0)
                rolls.append(1 + sneak_bonus(state, foe, False).total)
            easiest[observer.side] = min(rolls)
        spot = perception_bonus(state, observer, "spot", False).total
        hear = perception_bonus(state, observer, "listen", False).total
        best = max(spot - spot_penalty(state, observer, feet), hear - listen_penalty(state, feet))
        senses = observer.creature.senses
        if feet <= LIFESENSE_RANGE and has_trait(observer, _LIFESENSE):
            return False
        if 20 + best >= easiest[observer.side] or any(senses.get(s, 0) >= feet for s in _SENSES):
            return False
    return True


def take_in(table: Table, state: State, findings: list[Finding]) -> None:
    for finding in findings:
        if finding.noticed:
            notice(finding.observer, finding.foes)
            if state.phase == OPENING:
                alert(table, finding.observer)
