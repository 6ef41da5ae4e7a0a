"""Hit points and what they mean: staggered, disabled, dying, dead; healing and recovery."""

from typing import Final

from tussle.engine.combatant import (
    DEAD,
    DISABLED,
    DYING,
    HEALTHY,
    STABLE,
    STAGGERED,
    UNCONSCIOUS,
    Combatant,
    Health,
)
from tussle.engine.register import OWN_SIDE, Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.effects import BLEED
from tussle.rules.d20.body.conditions import PRONE, is_conscious
from tussle.rules.d20.body.flying import fall_if_helpless, is_held_up
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.body.modifiers import (
    ability_score,
    ability_shift,
    modifiers_on,
    negative_levels_of,
    total_of,
)
from tussle.rules.d20.body.reminders import remind
from tussle.rules.d20.body.weapons import WEAPONS, lose
from tussle.rules.d20.feature_rule import handlers_of
from tussle.rules.d20.feature_triggers import push_death_throes
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import make_room

DYING_RULE: Final = rule("core.dying")
NONLETHAL: Final = rule("core.nonlethal")
RECOVERY: Final = rule("core.recovery")
CHANGED: Final = Note(DYING_RULE, "health", seen=Seen("health"))
BLEEDS: Final = Note(DYING_RULE, "bleeds", seen=OWN_SIDE)
ON_THE_GROUND: Final = Note(WEAPONS, "weapon-on-ground", seen=Seen("weapon"))
STOPS_BLEEDING: Final = Note(RECOVERY, "bleeding-stops", seen=Seen())
HEALED: Final = Note(RECOVERY, "healed", seen=Seen(without=["amount", "hp", "nonlethal_total"]))

# Marks a creature whose regeneration has been stopped until its next turn is under way.
REGENERATION_STOPPED: Final = "seared"


def full_hp(state: State, combatant: Combatant) -> int:
    creature = combatant.creature
    if not combatant.effects:
        return creature.hp
    by_constitution = creature.hp + ability_shift(state, combatant, "con") * creature.hit_dice
    # Lost Constitution leaves at least a hit point for each Hit Die.
    kept = max(by_constitution, min(creature.hp, creature.hit_dice))
    return kept + total_of(modifiers_on(state, combatant), "hit-points")


def _is_drained_to_death(state: State, combatant: Combatant) -> bool:
    levels = negative_levels_of(combatant)
    if levels and levels >= combatant.creature.hit_dice:
        return True
    return ability_score(state, combatant, "con") == 0


def _health_now(state: State, combatant: Combatant) -> Health:
    creature, hp = combatant.creature, combatant.hp
    rules = edition(state)
    own = rules.health_of(combatant)
    if own:
        return own
    if combatant.effects and _is_drained_to_death(state, combatant):
        return DEAD
    if hp > 0:
        effective_hp = combatant.effective_hp()
        return HEALTHY if effective_hp > 0 else UNCONSCIOUS if effective_hp else STAGGERED
    undying = (
        creature.regeneration > 0
        and not rules.regeneration_is_nonlethal
        and REGENERATION_STOPPED not in combatant.marks
    )
    if is_unliving(combatant) or "swarm" in creature.subtypes:
        return DEAD
    if hp <= rules.dies_at(state, combatant) and not undying:
        return DEAD
    if not combatant.nonlethal:
        for handler in handlers_of(combatant).all:
            own = handler.rule.health_when_down(combatant)
            if own:
                return own
        if hp == 0:
            return DISABLED
    if hp == 0:
        return UNCONSCIOUS
    return STABLE if combatant.health == STABLE else DYING


def settle_health(table: Table, state: State, combatant: Combatant) -> None:
    """Bring its health into line with its hit points."""
    if combatant.health != DEAD:
        set_health(table, state, combatant, _health_now(state, combatant))


def set_health(table: Table, state: State, combatant: Combatant, health: Health) -> None:
    if health == combatant.health:
        return
    was_conscious = is_conscious(combatant)
    combatant.health = health
    by_nonlethal = health == STAGGERED or health == UNCONSCIOUS
    table.note(CHANGED, combatant, health=health, rule=NONLETHAL if by_nonlethal else DYING_RULE)
    if not is_conscious(combatant):
        combatant.conditions = combatant.conditions | {PRONE}
        combatant.readied = None
        combatant.casting = None
        fall_if_helpless(state, combatant)
        if not is_held_up(state, combatant):
            combatant.height = 0
        for weapon in combatant.wielding:
            lose(state, combatant, weapon)
    if health == DEAD:
        remind(table, combatant, "death")
        push_death_throes(state, combatant)
    if state.holds:
        edition(state).review_holds(table, state)
    if is_conscious(combatant) and not was_conscious:
        make_room(table, state, combatant)
        for item in state.items:
            if item.owner == combatant.name and not item.holder:
                table.note(ON_THE_GROUND, combatant, weapon=item.name)


def heal(table: Table, state: State, combatant: Combatant, amount: int, because: str) -> None:
    """Heals as much nonlethal damage again, and stops the dying from bleeding."""
    gained = max(0, min(amount, full_hp(state, combatant) - combatant.hp))
    eased = min(amount, combatant.nonlethal)
    if combatant.health == DEAD or not (gained or eased):
        return
    combatant.hp += gained
    combatant.nonlethal -= eased
    _tell_healing(table, combatant, max(gained, eased), eased, because)
    unbled = [active for active in combatant.effects if BLEED not in active.effect.tags]
    if len(unbled) < len(combatant.effects):
        combatant.effects = tuple(unbled)
        table.note(STOPS_BLEEDING, combatant)
    if combatant.health == DYING and combatant.hp < 0:
        set_health(table, state, combatant, STABLE)
    settle_health(table, state, combatant)


def _tell_healing(table: Table, who: Combatant, amount: int, eased: int, because: str) -> None:
    if eased:
        left = who.nonlethal
        table.note(HEALED, who, amount=amount, hp=who.hp, nonlethal_total=left, rule=because)
    else:
        table.note(HEALED, who, amount=amount, hp=who.hp, rule=because)


def bleed(table: Table, state: State, combatant: Combatant) -> None:
    combatant.hp -= 1
    table.note(BLEEDS, combatant, hp=combatant.hp)
    settle_health(table, state, combatant)


def on_turn_begun(table: Table, state: State, combatant: Combatant) -> None:
    """Fast healing, regeneration, and the dying creature's roll."""
    creature = combatant.creature
    if creature.fast_healing:
        heal(table, state, combatant, creature.fast_healing, RECOVERY)
    if creature.regeneration and REGENERATION_STOPPED not in combatant.marks:
        if not edition(state).regeneration_is_nonlethal:
            heal(table, state, combatant, creature.regeneration, RECOVERY)
        elif combatant.nonlethal:
            eased = min(creature.regeneration, combatant.nonlethal)
            combatant.nonlethal -= eased
            _tell_healing(table, combatant, eased, eased, RECOVERY)
            settle_health(table, state, combatant)
    if combatant.health == DYING:
        if edition(state).stabilises(table, state, combatant):
            set_health(table, state, combatant, STABLE)
        else:
            bleed(table, state, combatant)
