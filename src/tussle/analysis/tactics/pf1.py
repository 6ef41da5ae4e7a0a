"""Grappling sensibly in Pathfinder."""

from typing import Final

from tussle.analysis.tactics.basic import BasicTactic, strike
from tussle.analysis.tactics.exchange import blow, constricting, harm_of, has_help, raking, striking
from tussle.analysis.tactics.prospects import hitting_faces, longest_routine
from tussle.analysis.tactics.wrestling import in_control, openings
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
from tussle.engine.holds import Hold
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.model.action import Action
from tussle.model.attacks import NATURAL, TWO_HANDED, Attack
from tussle.rules.d20.attack.routine import open_routines, swings_left
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.holdable import SWALLOWED
from tussle.rules.d20.body.weapons import all_attacks, at_hand, is_held, lost_item
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.legality import END_TURN, first_legal
from tussle.rules.pf1.cmb import cmd
from tussle.rules.pf1.features.power_attack import POWER_ATTACK_FEAT
from tussle.rules.pf1.grapple import holds
from tussle.rules.pf1.grapple.check import grapple_cmb
from tussle.rules.pf1.grapple.damage import grappling_weapons
from tussle.rules.pf1.grapple.escaping import BY_SKILL, escape_bonus, escape_dc, prefers_skill
from tussle.rules.pf1.grapple.grabbing import can_grab
from tussle.rules.pf1.grapple.maintaining import limb_of
from tussle.rules.pf1.grapple.swallowing import can_cut

# The face of the d20 that a check may need and still be worth an action.
_FAIR: Final = 11
_LONG_SHOT: Final = 17


def _is_wrestler(actor: Combatant) -> bool:
    style = actor.entry.tactic
    return style == "grappler" or (
        style == "default" and "improved grapple" in actor.creature.feats
    )


def _has_rope(actor: Combatant) -> bool:
    return "rope" in actor.creature.gear


def _face_needed(state: State, actor: Combatant, foe: Combatant) -> int:
    """To start a grapple."""
    return (
        cmd(state, foe, actor, "grapple", False).total - grapple_cmb(state, actor, foe, False).total
    )


def _chance(face: int) -> float:
    return max(1, min(19, 21 - face)) / 20


def _moves(state: State, who: Combatant, foe: Combatant) -> Moves:
    creature, hp, grab = who.creature, foe.creature.hp, who.creature.grab
    # As if both were free: the conditions of each position are added below.
    defence = cmd(state, foe, who, "grapple", False).total + _shaken_off(state, foe)
    face = defence - grapple_cmb(state, who, foe, False).total
    skill = escape_bonus(state, who, prefers_skill(state, who), False).total
    slips, keeps = _chance(defence - 2 - skill), _chance(face - 7)
    keeps_pin = _chance(face - 9 - max(0, foe.creature.modifier("dex")))
    grips = [a for a in creature.attacks if grab is not None and can_grab(who, foe, a.name)]
    weapon, squeeze = grappling_weapons(who)[0], constricting(who)
    harm = harm_of(grips[0] if grips else weapon, foe) + squeeze
    apart, rakes = striking(who, foe), raking(who, foe)
    close = apart if weapon.grip == NATURAL or longest_routine(who) > 1 else blow(weapon, foe)
    moves: list[Move] = [(APART, "strike", apart / hp, 1.0, APART, APART)]
    caught = 0.0
    for swing in creature.routines[0] if grips and creature.routines else grips[:1]:
        if can_grab(who, foe, swing.name):
            caught += (1 - caught) * hitting_faces(swing, foe) / 20 * _chance(face)
    if grips:
        moves.append((APART, "grab", (apart + caught * squeeze) / hp, caught, HOLDING, APART))
    elif _is_wrestler(who):
        moves.append((APART, "grapple", 0.0, _chance(face), HOLDING, APART))
    by_pin = harm if grips and state.settings["pf-grab-damage"] == "once" else squeeze
    tied = 0.5 * hp if _has_rope(who) else 0.0
    for at, chance in ((HOLDING, keeps), (PINNING, keeps_pin)):
        dealt = max(harm, tied) if at == PINNING else harm
        if at == HOLDING:
            moves.append((at, "pin", (chance * by_pin + rakes) / hp, chance, PINNING, APART))
        moves.append((at, "harm", (chance * dealt + rakes) / hp, chance, at, APART))
        moves.append((at, "release", (apart + caught * squeeze) / hp, caught, HOLDING, APART))
    moves.append((HELD, "strike", (close + rakes) / hp, 1.0, HELD, HELD))
    for at in (HELD, PINNED):
        free = rakes / hp if at == HELD else 0.0
        moves += [(at, "escape", free, slips, APART, at), (at, "reverse", free, slips, HOLDING, at)]
    return tuple(moves)


def _shaken_off(state: State, who: Combatant) -> int:
    """What the hold that it is in takes off its CMD."""
    if holds.is_pinned(state, who):
        return 4 + max(0, who.creature.modifier("dex"))
    return 2 if holds.is_grappled(state, who) else 0


def _planned(state: State, who: Combatant, foe: Combatant, position: int) -> str:
    return plan(_moves(state, who, foe), _moves(state, foe, who))[position]


def _is_bent_on_holding(state: State, actor: Combatant, foe: Combatant) -> bool:
    """For a reason that the damage traded does not show."""
    if actor.entry.tactic == "grappler" or actor.creature.swallow is not None:
        return True
    if actor.creature.grab is not None and (actor.creature.features or actor.creature.blood_drain):
        return True
    return _is_wrestler(actor) and (bool(foe.creature.spells) or has_help(state, actor, foe))


class Pf1Tactic(BasicTactic):
    def decide(
        self, state: State, purpose: str, who: Combatant, options: list[str], about: str
    ) -> str:
        grab = who.creature.grab
        if purpose == "grab" and grab is not None and grab.free_limb_hold:
            return "limb"
        return super().decide(state, purpose, who, options, about)

    def seize(self, state: State, actor: Combatant, foe: Combatant) -> Action | None:
        creature = actor.creature
        opening = first_legal(state, actor, openings(state, actor, foe))
        if opening is not None:
            return opening
        if creature.grab is not None:
            return self._grab_and_let_go(state, actor, foe)
        if _is_wrestler(actor) and not state.holds_of(foe) and not state.holds_of(actor):
            needed = _face_needed(state, actor, foe)
            if _is_bent_on_holding(state, actor, foe):
                wants = needed <= (20 if actor.entry.tactic == "grappler" else _FAIR)
            else:
                wants = _planned(state, actor, foe, APART) == "grapple"
            if wants:
                return first_legal(state, actor, [Action("grapple", foe.name)])
        if "power attack" in creature.feats:
            stance = self._power_attack(state, actor, foe)
            if stance is not None:
                return stance
        if "cleave" in creature.feats and not (state.turn.move and creature.bab > 5):
            return self._cleave(state, actor, foe)
        return None

    def _power_attack(self, state: State, actor: Combatant, foe: Combatant) -> Action | None:
        """Where the damage gained outweighs the hits lost."""
        weapon = self.pick_weapon(state, actor, foe)
        penalty, damage = POWER_ATTACK_FEAT.penalties(actor)[0], weapon.damage.average()
        faces = 21 + weapon.bonus - foe.creature.ac
        harder = damage + POWER_ATTACK_FEAT.extra_damage(penalty, weapon)
        if max(1, min(19, faces - penalty)) * harder <= max(1, min(19, faces)) * damage:
            return None
        return first_legal(state, actor, [Action("power-attack", amount=penalty)])

    def _cleave(self, state: State, actor: Combatant, foe: Combatant) -> Action | None:
        if any(len(routine) > 1 for routine in actor.creature.routines) and state.turn.move:
            return None
        for other in state.combatants:
            beside = other is not foe and other.side == foe.side and is_conscious(other)
            if beside and max(distance(state, foe, other), distance(state, actor, other)) <= 5:
                return first_legal(state, actor, [Action("cleave", foe.name)])
        return None

    def _squeezes_again(self, state: State, actor: Combatant) -> bool:
        unlimited = state.settings["pf-grab-release"] == "unlimited"
        return unlimited and actor.creature.constrict is not None

    def _grab_and_let_go(self, state: State, actor: Combatant, foe: Combatant) -> Action | None:
        """Where each grab constricts anew, it attacks one limb at a time."""
        if not self._squeezes_again(state, actor):
            return None
        swings = [swing for routine in actor.creature.routines[:1] for swing in routine]
        return first_legal(state, actor, [strike(foe, swing) for swing in swings])

    def in_hold(self, state: State, actor: Combatant) -> Action | None:
        for hold in holds.holds_on(state, actor):
            if hold.kind != holds.ATTACHED:
                return self._as_victim(state, actor, hold)
        for hold in holds.controlled_by(state, actor):
            action = self._in_control(state, actor, hold)
            if action is not None:
                return action
        return self._with_one_hand(state, actor) if holds.is_grappled(state, actor) else None

    def _in_control(self, state: State, actor: Combatant, hold: Hold) -> Action | None:
        victim = state.get(hold.victim)
        name = victim.name
        let_go = Action("release", name)
        if not is_conscious(victim) or victim.side == actor.side:
            return let_go
        if holds.envelops(actor, hold) and holds.is_kept(state, hold):
            return None  # its actions are free for attacks
        if not holds.is_old(state, hold) and self._has_grab_left(state, actor, victim):
            return let_go
        if actor.entry.tactic == "passive":
            return first_legal(state, actor, [Action("maintain", name)])
        limb, best = limb_of(state, actor, hold), ""
        if hold.kind == holds.GRAPPLE and not _is_bent_on_holding(state, actor, victim):
            best = _planned(state, actor, victim, PINNING if hold.pinner else HOLDING)
        if best == "release" and holds.is_old(state, hold) and state.turn.standard:
            return let_go
        # A standard action would fell one that is disabled.
        wanted = [Action("rake", name)] if actor.health == DISABLED else []
        wanted.append(Action("swallow", name))
        if _has_rope(actor) and hold.pinner:
            wanted.append(Action("tie-up", name))
        # A pin costs a grabbing limb no damage, and is the way to the ropes.
        is_free = limb is not None and state.settings["pf-grab-damage"] == "once"
        if best == "pin" or (not best and (is_free or _has_rope(actor))):
            wanted.append(Action("pin", name))
        wanted += in_control(actor, hold, victim)
        wanted += [Action("grapple-damage", name), Action("rake", name)]
        return first_legal(state, actor, wanted)

    def _has_grab_left(self, state: State, actor: Combatant, victim: Combatant) -> bool:
        turn = state.turn
        if not self._squeezes_again(state, actor) or not turn.made:
            return False
        return (turn.move or turn.full_attack) and any(
            can_grab(actor, victim, swing.name)
            for index in open_routines(state, actor)
            for swing in swings_left(state, actor, index)
        )

    def _as_victim(self, state: State, actor: Combatant, hold: Hold) -> Action | None:
        by_skill = prefers_skill(state, actor)
        options = BY_SKILL if by_skill else NO_FLAGS
        escape = Action("escape", options=options)
        if holds.is_impersonal(hold):
            return first_legal(state, actor, [escape]) or END_TURN
        if hold.kind == SWALLOWED:
            blades = [a.name for a in all_attacks(actor.creature) if can_cut(a)]
            ways = [Action(kind, name=name) for kind in ("cut-out", "draw") for name in blades]
            return first_legal(state, actor, [*ways, escape]) or END_TURN
        holder, pinned = state.get(hold.holder), holds.is_pinned(state, actor)
        needed = (
            escape_dc(state, hold, False).total - escape_bonus(state, actor, by_skill, False).total
        )
        best = _planned(state, actor, holder, PINNED if pinned else HELD)
        if actor.creature.spells or actor.entry.tactic == "passive":
            best = "escape" if pinned or needed <= _LONG_SHOT else "strike"
        elif _is_bent_on_holding(state, actor, holder) and needed <= _FAIR:
            best = "reverse"
        elif best == "reverse" and has_help(state, holder, actor):
            best = "escape"
        if best == "strike" and needed <= 20 and self._one_handed(state, actor) is None:
            best = "escape"
        wanted = [Action("rake", holder.name)]
        if best == "reverse":
            wanted.append(Action("reverse", holder.name, options=options))
        if best != "strike":
            wanted.append(escape)
        found = first_legal(state, actor, wanted)
        return found or (END_TURN if pinned else self._with_one_hand(state, actor))

    def _one_handed(self, state: State, actor: Combatant) -> Attack | None:
        """Its best melee attack for a grapple, in hand or to be drawn."""
        usable = [
            attack
            for attack in all_attacks(actor.creature)
            if not attack.range and attack.grip != TWO_HANDED
            if not is_held(attack) or lost_item(state, actor, attack.name) is None
        ]
        return next((a for a in usable if at_hand(actor, a)), usable[0] if usable else None)

    def pick_weapon(self, state: State, actor: Combatant, foe: Combatant) -> Attack:
        if state.holds and holds.is_grappled(state, actor):
            weapon = self._one_handed(state, actor)
            if weapon is not None:
                return weapon
        return super().pick_weapon(state, actor, foe)

    def pick_foe(self, state: State, actor: Combatant) -> Combatant | None:
        """Whoever holds it, before anyone else."""
        if state.holds:
            for hold in holds.holds_on(state, actor):
                if hold.kind == holds.GRAPPLE and state.get(hold.holder).side != actor.side:
                    return state.get(hold.holder)
        return super().pick_foe(state, actor)

    def _with_one_hand(self, state: State, actor: Combatant) -> Action | None:
        """None leaves it to fight on as usual, with what `pick_weapon` gives it."""
        foe = self.pick_foe(state, actor)
        if foe is None or self._one_handed(state, actor) is not None:
            return None
        return first_legal(state, actor, [Action("attack", foe.name, "unarmed strike")]) or END_TURN
