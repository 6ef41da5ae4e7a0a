"""Two creatures side by side, staged for one of the standard questions of `tussle odds`."""

from typing import Final

from tussle.analysis.attempt import Attempt, GrabAttempt
from tussle.analysis.standings import SWALLOWING
from tussle.engine.branching import Decider
from tussle.engine.driver import push_action, run_pending
from tussle.engine.edition import Refusal
from tussle.engine.scripted import Script, ScriptedTable
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.model.encounter import Encounter, Entry
from tussle.model.scene import Scene
from tussle.model.settings import Settings
from tussle.rules.d20.body.flat_footed import is_flat_footed
from tussle.rules.d20.body.holdable import SWALLOWED, is_swallowed
from tussle.rules.d20.body.immunities import withstand
from tussle.rules.d20.body.weapons import (
    SHIELD_SLUNG,
    all_attacks,
    first_weapons,
    is_held,
    unarmed_strike,
)
from tussle.rules.d20.feature_rule import handlers_of, has_feature
from tussle.rules.d20.features.engulf import engulf
from tussle.rules.d20.features.snatch import SNATCHING_LIMBS
from tussle.rules.d20.space.grid import put, reach_of, square_of
from tussle.rules.d20.turns.legality import refusal
from tussle.rules.d20.turns.preview import as_if_its_turn
from tussle.rules.d20.turns.setup import new_combatant, new_state
from tussle.rules.editions import edition_named

APART: Final = "apart"
FLAT_FOOTED: Final = "flat-footed"
GIVEN: Final = [APART, FLAT_FOOTED, "holding", "held", "pinning", "pinned", SWALLOWED, SWALLOWING]
# Each question, and the state that it is asked in unless another is given.
QUESTIONS: Final = {
    "attack": APART,
    "grapple": APART,
    "grab": APART,
    "pin": "holding",
    "escape": "held",
    "full-attack": APART,
    "charge": APART,
    "pounce": APART,
    "trip": APART,
    "disarm": APART,
    "bull-rush": APART,
    "overrun": APART,
    "sunder": APART,
    "feint": APART,
}
_RUN_UP: Final = 10  # feet


def first_melee_attack(creature: Creature) -> Attack:
    melee = [attack for attack in all_attacks(creature) if not attack.range]
    return melee[0] if melee else unarmed_strike(creature)


def grabbing_limbs(creature: Creature) -> list[str]:
    if creature.grab is not None:
        return list(creature.grab.limbs)
    sticky = [limb for each in creature.features if each.kind == "adhesive" for limb in each.limbs]
    if "snatch" in creature.feats:
        sticky += [attack.name for attack in creature.attacks if attack.name in SNATCHING_LIMBS]
    if sticky:
        return sticky
    return [] if creature.attach is None else [creature.attach.limb]


class Matchup:
    """It is the actor's turn in `state`. Where there is a `refusal`, the attempt cannot be made."""

    def __init__(
        self,
        question: str,
        actor: Creature,
        target: Creature,
        given: str,
        settings: Settings,
        grid: bool = True,
    ) -> None:
        self.question = question
        self.given = given
        alike = actor.name == target.name
        self.actor = f"{actor.name} 1" if alike else actor.name
        self.target = f"{target.name} 2" if alike else target.name
        self.action = self._action(actor)
        entries = (
            _entry(actor, self.actor, self._in_hand(actor), initiative=2),
            _entry(target, self.target, _melee_weapon(target), initiative=1),
        )
        reach = reach_of(new_combatant(entries[0]), first_melee_attack(actor))
        scene = Scene(distance=max(5, reach) + _RUN_UP) if self.action.kind == "charge" else None
        self.state = _at_first_turn(Encounter(actor.rules, entries, settings, scene, grid))
        if question == "grapple":
            self.state.get(self.actor).set_counter(SHIELD_SLUNG, 1)
        self.staged = False
        self.refusal = (
            self._stage() or self._missing(actor) or self._refusal(self.actor, self.action)
        )

    def attempt(self) -> Attempt:
        """Every choice takes its first option: each attack of opportunity, and the full grab."""
        kind = GrabAttempt if self.question == "grab" else Attempt
        return kind(self.state, self.actor, self.action, Decider())

    def _action(self, creature: Creature) -> Action:
        question, weapon = self.question, first_melee_attack(creature).name
        if question == "grab":
            return Action("attack", self.target, [*grabbing_limbs(creature), weapon][0])
        if question == "full-attack":
            for index, routine in enumerate(creature.routines):
                if any(swing.name == weapon for swing in routine):
                    return Action(question, self.target, amount=index)
        if question in ("attack", "charge", "pounce"):
            return Action("attack" if question == "attack" else "charge", self.target, weapon)
        return Action(question, self.target)

    def _in_hand(self, creature: Creature) -> tuple[str, ...]:
        if self.question == "grapple":
            return ()
        weapon = _melee_weapon(creature)
        both = first_weapons(creature)
        return both if self.question == "full-attack" and both[:1] == weapon else weapon

    def _stage(self) -> Refusal | None:
        state, given = self.state, self.given
        if given == FLAT_FOOTED:
            target = state.get(self.target)
            target.flat_footed = True
            # Being surprised is the nearest thing in an edition without the condition.
            target.surprised = not is_flat_footed(state, target)
        elif given != APART:
            holds = given in ("holding", "pinning", SWALLOWING)
            holder, victim = (self.actor, self.target) if holds else (self.target, self.actor)
            options = ["last-round", "pinned"] if given.startswith("pin") else ["last-round"]
            ruling = Action("set-hold", victim, holder, frozenset(options))
            refused = self._refusal(holder, ruling)
            if refused is not None:
                return refused
            push_action(state, state.get(holder), ruling)
            _run_without_dice(state)
            refused = self._swallow(holder, victim) if given in (SWALLOWED, SWALLOWING) else None
            if refused is not None:
                return refused
        self.staged = True
        return None

    def _swallow(self, holder: str, victim: str) -> Refusal | None:
        """Turn the hold into a gullet, or into an ooze's insides. Nothing has hurt it yet."""
        state = self.state
        outer, inner = state.get(holder), state.get(victim)
        hold, swallow = state.hold_between(outer, inner), outer.creature.swallow
        if hold is not None and swallow is not None:
            hold = state.change_hold(hold, limb=swallow.limb)
            its_turn = as_if_its_turn(state, holder)
            refused = refusal(its_turn, its_turn.get(holder), Action("swallow", victim))
            if refused is not None:
                return refused
            state.change_hold(hold, kind=SWALLOWED)
            put(state, inner, square_of(outer))
        elif has_feature(outer, "engulf"):
            engulf(ScriptedTable(state, Script([], {})), state, outer, inner)
            state.pending.clear()
        if not is_swallowed(state, inner):
            return Refusal("", "odds-no-swallow", actor=holder, target=victim)
        return None

    def _missing(self, creature: Creature) -> Refusal | None:
        if self.question == "grab" and not grabbing_limbs(creature):
            return Refusal("", "odds-no-grab", actor=self.actor)
        if self.question == "pounce" and "pounce" not in creature.traits:
            return Refusal("", "odds-no-pounce", actor=self.actor)
        return None

    def _refusal(self, who: str, action: Action) -> Refusal | None:
        state = self.state
        rule = state.edition.actions.get(action.kind)
        if rule is None:
            return Refusal("", "odds-not-in-edition", action=action.kind, rules=state.edition.name)
        if not action.options.issubset(rule.accepts):
            return Refusal("", "odds-not-in-edition", action="pin", rules=state.edition.name)
        return refusal(state, state.get(who), action)


def _entry(creature: Creature, name: str, wielding: tuple[str, ...], initiative: int) -> Entry:
    return Entry(creature, name, name, wielding=wielding, initiative=initiative, aware=True)


def _melee_weapon(creature: Creature) -> tuple[str, ...]:
    attack = first_melee_attack(creature)
    return (attack.name,) if is_held(attack) else ()


def _at_first_turn(encounter: Encounter) -> State:
    state = new_state(edition_named(encounter.rules), encounter)
    # Both are unhurt, so each has withstood any aura of the other.
    for owner in state.combatants:
        for aura in handlers_of(owner).auras:
            for other in state.combatants:
                if aura.feature.effect is not None:
                    withstand(owner, other, aura.feature.effect)
    _run_without_dice(state)
    for combatant in state.combatants:
        combatant.flat_footed = False
    return state


def _run_without_dice(state: State) -> None:
    run_pending(ScriptedTable(state, Script([], {})), state)
