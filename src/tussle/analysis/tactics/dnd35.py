"""3.5: grab when built for it, get out when not."""

from typing import Final

from tussle.analysis.tactics.basic import BasicTactic, strike
from tussle.analysis.tactics.exchange import (
    blow,
    constricting,
    harm_of,
    has_help,
    raking,
    striking,
)
from tussle.analysis.tactics.prospects import hitting_faces, longest_routine
from tussle.analysis.tactics.wrestling_plan import (
    APART,
    HELD,
    HOLDING,
    PINNED,
    PINNING,
    Move,
    Moves,
    plan,
)
from tussle.engine.combatant import DISABLED, Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import LIGHT, Attack
from tussle.rules.d20.attack.routine import iteratives
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.holdable import moves_freely
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.body.special_holds import (
    is_glued,
)
from tussle.rules.d20.body.spellbook import is_harmful
from tussle.rules.d20.body.weapons import all_attacks, at_hand, unarmed_strike
from tussle.rules.d20.turns.legality import END_TURN, first_legal
from tussle.rules.d20.turns.rounds import is_standing
from tussle.rules.dnd35.grapple.attacks import serves_in_grapple
from tussle.rules.dnd35.grapple.check import bonus_against, check_bonus
from tussle.rules.dnd35.grapple.damage import LETHAL
from tussle.rules.dnd35.grapple.escaping import BY_SKILL
from tussle.rules.dnd35.grapple.hold_damage import holding_limb
from tussle.rules.dnd35.grapple.holds import (
    grapple_of,
    gullet_around,
    is_grappling,
    latch_of,
    opponents,
    pin_by,
    pins_on,
)
from tussle.rules.dnd35.grapple.iteratives import has_natural_weapons

_ESCAPE: Final = Action("escape")
_WRIGGLE: Final = Action("escape", options=BY_SKILL)
_HOPELESS: Final = 10  # behind by this much, an opposed check wins about one time in nine


def _check(state: State, who: Combatant) -> int:
    return check_bonus(state, who, False).total


def _lead(state: State, who: Combatant, rival: Combatant) -> int:
    return bonus_against(state, who, rival, False).total - (
        bonus_against(state, rival, who, False).total
    )


def _chance(lead: int) -> float:
    """Of winning an opposed check. A tie goes to the higher bonus."""
    gap = max(0, 20 - abs(lead))
    upset = gap * (gap - 1) / 800 if lead else 0.5
    return 1 - upset if lead > 0 else upset


def _is_caster(who: Combatant) -> bool:
    return bool(who.creature.spells) or who.creature.caster_level > 0


def _is_wrestler(who: Combatant) -> bool:
    return who.entry.tactic == "grappler" or "improved grapple" in who.creature.feats


def _moves(state: State, who: Combatant, foe: Combatant) -> Moves:
    """With any light weapon drawn, unless this turn is too far gone for that."""
    creature, hp, lead = who.creature, foe.creature.hp, _lead(state, who, foe)
    wins, grab = _chance(lead), creature.grab
    grips = [each for each in creature.attacks if grab is not None and each.name in grab.limbs]
    fist = unarmed_strike(creature)
    crush = harm_of(grips[0] if grips else fist, foe) + constricting(who)
    weapons = [each for each in all_attacks(creature) if serves_in_grapple(each)]
    if who.name == state.turn.actor and not state.turn.move:
        weapons = [each for each in weapons if at_hand(who, each)]
    close = raking(who, foe)
    for later in range(0, 5 * iteratives(who), 5):
        close += max([crush * _chance(lead - later), *[blow(a, foe, 4 + later) for a in weapons]])
    skill = skill_bonus(state, who, "escape artist", False).total - _check(state, who)
    slips = _chance(lead + max(0, skill))
    moves: list[Move] = [(APART, "strike", striking(who, foe) / hp, 1.0, APART, APART)]
    if grips:
        caught = hitting_faces(grips[0], foe) / 20 * wins
        dealt = striking(who, foe) if longest_routine(who) > 1 else blow(grips[0], foe)
        dealt += caught * constricting(who)
        moves.append((APART, "grab", dealt / hp, caught, HOLDING, APART))
    elif _is_wrestler(who):
        caught = max(1, min(19, 21 + fist.bonus - foe.creature.touch)) / 20 * wins
        moves.append((APART, "grapple", caught * crush / hp, caught, HOLDING, APART))
    for at in (HOLDING, HELD):
        moves += [(at, "harm", close / hp, 1.0, at, at), (at, "escape", 0.0, slips, APART, at)]
        if not has_natural_weapons(creature):
            moves.append((at, "pin", 0.0, wins, PINNING, at))
    return (
        *moves,
        (PINNING, "harm", wins * crush / hp, 1.0, HOLDING, HOLDING),
        (PINNING, "release", moves[0][2], 1.0, APART, APART),
        (PINNED, "escape", 0.0, slips, HELD, PINNED),
    )


def _planned(state: State, who: Combatant, foe: Combatant, position: int) -> str:
    return plan(_moves(state, who, foe), _moves(state, foe, who))[position]


def _wants_grapple(state: State, who: Combatant, foe: Combatant) -> bool:
    """Whether it does better holding on to this foe than apart from it."""
    if who.entry.tactic == "grappler" or pin_by(state, who) is not None:
        return True
    creature, hold = who.creature, state.hold_between(who, foe)
    if hold is not None and hold.holder == who.name:
        return True
    built = creature.grab is not None or creature.constrict is not None or _is_wrestler(who)
    return built and _lead(state, who, foe) >= 0


class Dnd35Tactic(BasicTactic):
    def decide(
        self, state: State, purpose: str, who: Combatant, options: list[str], about: str
    ) -> str:
        if purpose == "grab" and about:
            return self._way_to_grab(state, who, state.get(about), options)
        if purpose in ("hold-on", "resist-move") and about:
            other = state.get(about)
            if other.side == who.side:
                return "no"
            wants = purpose == "resist-move" or _wants_grapple(state, who, other)
            return "yes" if wants or _lead(state, who, other) > 0 else "no"
        return super().decide(state, purpose, who, options, about)

    def _way_to_grab(self, state: State, who: Combatant, foe: Combatant, options: list[str]) -> str:
        """By the limb alone where other foes stand about and it can spare the −20."""
        if not is_conscious(foe):
            return "no"
        grab = who.creature.grab
        spare = _lead(state, who, foe) - (0 if grab is not None and grab.free_limb_hold else 20)
        if "limb" in options and spare >= 0 and who.creature.swallow is None:
            for other in state.combatants:
                if other.side != who.side and other is not foe and is_standing(state, other):
                    return "limb"
        return options[0]

    def seize(self, state: State, actor: Combatant, foe: Combatant) -> Action | None:
        told = actor.entry.tactic == "grappler"
        if actor.creature.grab is not None:
            return None if told else self._harder_blow(state, actor, foe)
        if not _is_wrestler(actor):
            return None
        to_hold_still = _is_caster(foe) or has_help(state, actor, foe)
        if to_hold_still and not told and _lead(state, actor, foe) < 2:
            return None
        if told or to_hold_still or _planned(state, actor, foe, APART) == "grapple":
            return first_legal(state, actor, [Action("grapple", foe.name)])
        return None

    def _harder_blow(self, state: State, actor: Combatant, foe: Combatant) -> Action | None:
        """For one that must choose between its grabbing limb and another, as a crocodile must."""
        limbs = [each for each in actor.creature.attacks if not each.range]
        if len(limbs) < 2 or longest_routine(actor) > 1 or _lead(state, actor, foe) >= 0:
            return None
        if _planned(state, actor, foe, APART) != "strike":
            return None
        return first_legal(state, actor, [strike(foe, max(limbs, key=lambda a: blow(a, foe)))])

    def in_hold(self, state: State, actor: Combatant) -> Action | None:
        fallen = [foe.name for foe in opponents(state, actor) if not is_conscious(foe)]
        release = first_legal(state, actor, [Action("release", name) for name in fallen])
        if release is not None:
            return release
        if not is_grappling(state, actor):
            return self._with_hands_free(state, actor)
        if actor.health == DISABLED and self._has_help(state, actor):
            return END_TURN
        return first_legal(state, actor, self._plan(state, actor)) or END_TURN

    def _with_hands_free(self, state: State, actor: Combatant) -> Action | None:
        """It holds by a limb or carries a rider. It squeezes once nobody else is left to fight."""
        held = opponents(state, actor)
        for other in state.combatants:
            free = other.side != actor.side and is_standing(state, other)
            if free and state.hold_between(actor, other) is None:
                return None
        squeezes = [
            Action("grapple-damage", foe.name) for foe in held if _lead(state, actor, foe) >= 0
        ]
        return first_legal(state, actor, squeezes)

    def _plan(self, state: State, actor: Combatant) -> list[Action]:
        """What it would do in its grapple, best first."""
        gullet = gullet_around(state, actor)
        if gullet is not None:
            ways_out = self._ways_out(state, actor)
            if moves_freely(actor):
                return ways_out
            return [Action("cut-out"), *self._draws(actor), *ways_out]
        if pins_on(state, actor):
            return self._ways_out(state, actor)
        latch = latch_of(state, actor)
        if latch is not None:
            host = state.get(latch.victim)
            feeds = is_standing(state, host) and not is_unliving(host)
            return [] if feeds else [Action("release", host.name), _ESCAPE]
        foes = [other for other in opponents(state, actor) if other.side != actor.side]
        if not foes or actor.entry.tactic == "passive":
            return self._ways_out(state, actor)
        foe = min(foes, key=lambda other: other.hp - other.nonlethal)
        if self._has_pinned_to_get_out(state, actor, foe):
            return [Action("release", foe.name)]
        if all(_wants_grapple(state, actor, other) for other in foes):
            return self._press(state, actor, foe)
        return self._resist(state, actor, foe, foes)

    def _has_pinned_to_get_out(self, state: State, actor: Combatant, foe: Combatant) -> bool:
        """A pinner may end the grapple at will, and has its whole turn left to strike in."""
        if pin_by(state, actor) is None or not state.turn.standard or _is_wrestler(actor):
            return False
        return not has_help(state, actor, foe) and _planned(state, actor, foe, PINNING) == "release"

    def _press(self, state: State, actor: Combatant, foe: Combatant) -> list[Action]:
        creature, name = actor.creature, foe.name
        plan: list[Action] = []
        if creature.swallow is not None:
            plan.append(Action("swallow", name))
        if creature.rakes:
            plan.append(Action("rake", name))
        if len(state.combatants) > 2 and any(pins_on(state, c) for c in grapple_of(state, actor)):
            plan += [
                Action("break-pin", hold.pinner)
                for ally in grapple_of(state, actor)
                if ally.side == actor.side
                for hold in pins_on(state, ally)
            ]
        pin = pin_by(state, actor)
        if pin is not None and _is_caster(foe):
            plan += state.edition.actions["silence"].candidates(state, actor)
        if self._is_worth_pinning(state, actor, foe):
            plan.append(Action("pin", name))
        return plan + self._harm(state, actor, foe)

    def _is_worth_pinning(self, state: State, actor: Combatant, foe: Combatant) -> bool:
        """To feed, to stop a caster, or to hold the foe still for the rest of a pile."""
        pins = pins_on(state, foe)
        drain = actor.creature.blood_drain
        if drain is not None and drain.needs_pin and not is_unliving(foe):
            return all(hold.pinned_since != state.turn_number for hold in pins)
        if pins or has_natural_weapons(actor.creature) or _lead(state, actor, foe) < -4:
            return False
        if len(opponents(state, foe)) > 1:
            return True
        # A lone pinner renews nothing, so that every other turn still does damage. Where a pin
        # is over as its turn begins, it goes by the round.
        lapses = state.settings["pin-expires"] == "start-of-next-turn"
        return _is_caster(foe) and not (lapses and state.round % 2 == 0)

    def _harm(self, state: State, actor: Combatant, foe: Combatant) -> list[Action]:
        """The check and the attack rolls, in the order of the damage that each can expect."""
        creature = actor.creature
        limb = holding_limb(state, actor, foe)
        numb = is_unliving(foe) or "nonlethal" in foe.creature.immunities
        lethal = numb and limb is None and creature.constrict is None
        crush = max(1.0, (limb or unarmed_strike(creature)).damage.average())
        if creature.constrict is not None:
            crush += creature.constrict.damage.average()
        squeeze = Action("grapple-damage", foe.name, options=LETHAL if lethal else frozenset())
        ranked = [(crush * _chance(_lead(state, actor, foe) - (4 if lethal else 0)), squeeze)]
        for attack in self._close_weapons(actor):
            hits = min(0.95, max(0.05, (17 + attack.bonus - foe.creature.ac) / 20))
            ranked.append((hits * max(1.0, attack.damage.average()), strike(foe, attack)))
        ranked.sort(key=lambda entry: -entry[0])
        return [action for _, action in ranked]

    def _resist(
        self, state: State, actor: Combatant, foe: Combatant, foes: list[Combatant]
    ) -> list[Action]:
        """Get out, unless that is hopeless or its weapons are as good here as anywhere."""
        ways_out = self._ways_out(state, actor)
        skill = skill_bonus(state, actor, "escape artist", False).total
        strongest = max([bonus_against(state, other, actor, False).total for other in foes])
        behind = strongest - max(skill, _check(state, actor))
        if moves_freely(actor):
            return ways_out
        if any(is_glued(state, hold) for hold in state.holds_of(actor)):
            behind = _HOPELESS
        breath = self._breath(state, actor, foe)
        spells = [
            Action("cast", foe.name, spell.name)
            for spell in actor.creature.spells
            if is_harmful(spell) and spell.effect is not None and not spell.effect.radius
        ]
        specials = [*spells, *([breath] if breath is not None else [])]
        draws = [] if self._close_weapons(actor) or behind >= _HOPELESS + 5 else self._draws(actor)
        if behind < _HOPELESS and not has_natural_weapons(actor.creature):
            exposed = _is_caster(actor) or has_help(state, foe, actor)
            best = "escape" if exposed else _planned(state, actor, foe, HELD)
            if best == "escape":
                return specials + ways_out + draws
            if best == "pin" and not pins_on(state, foe):
                specials.append(Action("pin", foe.name))
        if not state.turn.move:
            draws = []  # it would have no action left to use the weapon with
        rakes = [Action("rake", foe.name)] if actor.creature.rakes else []
        harm = self._harm(state, actor, foe)
        if behind >= _HOPELESS and not self._close_weapons(actor):
            harm = (
                [*ways_out, *harm] if behind < 19 else [strike(foe, unarmed_strike(actor.creature))]
            )
        return specials + draws + rakes + harm

    def _ways_out(self, state: State, actor: Combatant) -> list[Action]:
        nimble = skill_bonus(state, actor, "escape artist", False).total > _check(state, actor)
        return [_WRIGGLE, _ESCAPE] if nimble else [_ESCAPE]

    def _close_weapons(self, actor: Combatant) -> list[Attack]:
        return [
            a for a in all_attacks(actor.creature) if serves_in_grapple(a) and at_hand(actor, a)
        ]

    def _draws(self, actor: Combatant) -> list[Action]:
        light = [a for a in all_attacks(actor.creature) if a.grip == LIGHT and not a.range]
        if any(at_hand(actor, attack) for attack in light):
            return []
        return [Action("draw", name=attack.name) for attack in light]
