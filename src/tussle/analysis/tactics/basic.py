"""What any creature does in any edition: pick a foe, close in, and strike or shoot."""

from typing import Final

from tussle.analysis.tactics import (
    abilities,
    bonds,
    casting,
    caution,
    class_features,
    feats,
    footing,
    holders,
    manoeuvres,
    morale,
    opening,
    positioning,
    prospects,
)
from tussle.analysis.tactics.compelled import compelled_action
from tussle.analysis.tactics.feinting import feint_first
from tussle.analysis.tactics.holding import first_of_all, strike_again, way_out_by_magic
from tussle.analysis.tactics.knacks import once_more
from tussle.analysis.tactics.signatures import self_care
from tussle.analysis.tactics.spell_worth import leans_on_spells, may_hit_an_ally
from tussle.analysis.tactics.zones import is_stuck_beyond, keeping_clear, on_safe_ground
from tussle.engine.combatant import DISABLED, Combatant
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.model.action import Action
from tussle.model.attacks import UNARMED_STRIKE, Attack
from tussle.rules.d20.attack.opportunity import threateners
from tussle.rules.d20.attack.routine import open_routines, swings_left
from tussle.rules.d20.attack.targeting import THROW
from tussle.rules.d20.body.bonds import bonds_on
from tussle.rules.d20.body.conditions import NO_ATTACKS, PRONE, can_act, is_conscious
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.weapons import all_attacks, at_hand, lost_item, unarmed_strike
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.d20.features.bursts_of_speed import EXTRA_ACTION
from tussle.rules.d20.features.gaze import EYES
from tussle.rules.d20.space.grid import distance, in_reach
from tussle.rules.d20.turns.compulsions import bent_on
from tussle.rules.d20.turns.costs import ATTACK_COST, can_pay
from tussle.rules.d20.turns.legality import END_TURN, first_legal, is_legal
from tussle.rules.d20.turns.rounds import is_standing

# What an encounter may ask of a creature. "passive" only defends itself where it stands.
STYLES: Final = ["default", "melee", "ranged", "grappler", "passive"]
_ARCHERY: Final = frozenset(["rapid shot", "manyshot", "deadly aim"])


def strike(target: Combatant, attack: Attack) -> Action:
    return Action("attack", target.name, attack.name, THROW if attack.range else NO_FLAGS)


class BasicTactic:
    """An edition's tactic overrides `in_hold`, `seize` and `decide`."""

    def act(self, state: State, actor: Combatant) -> Action:
        action = self._next_action(state, actor)
        if action is END_TURN and actor.creature.features and has_feature(actor, EXTRA_ACTION):
            return once_more(state, actor, self.pick_foe(state, actor)) or END_TURN
        return action

    def _next_action(self, state: State, actor: Combatant) -> Action:
        if state.holds and actor.creature.spells:
            spell = way_out_by_magic(state, actor)
            if spell is not None:
                return spell
        if actor.entry.flees_at or actor.entry.yields_at:
            retreat = morale.broken(state, actor)
            if retreat is not None:
                return retreat
        if actor.effects and bonds_on(actor):
            struggle = self._struggle(state, actor)
            if struggle is not None:
                return struggle
        if (
            actor.creature.features
            and holders.has_any(state, actor)
            and actor.health != DISABLED
            and (not actor.conditions or compelled_action(state, actor) is None)
        ):
            uses = holders.proposals(state, actor, self.pick_foe(state, actor))
            use = first_legal(state, actor, uses)
            if use is not None:
                return use
        if state.holds and state.holds_of(actor):
            held = first_legal(state, actor, casting.ways_out(state, actor))
            held = held or self.in_hold(state, actor)
            if held is not None:
                return held
        compelled = compelled_action(state, actor) if actor.conditions else None
        if compelled is not None:
            return compelled
        turn = state.turn
        if not (turn.standard or turn.move or turn.full_attack):
            if turn.marks and turn.moved and actor.creature.feats:
                return feats.on_the_way_out(state, actor, self.pick_foe(state, actor)) or END_TURN
            return END_TURN
        if turn.made:
            return self._finish_attacks(state, actor) or END_TURN
        foe = self.pick_foe(state, actor)
        if (actor.effects or actor.creature.gear) and actor.entry.tactic != "passive":
            snare = first_of_all(state, actor, foe)
            if snare is not None:
                return snare
        if foe is None or state.scene.doors:
            chore = opening.chore(state, actor, foe)
            if chore is not None:
                return chore
        if foe is None or actor.entry.tactic == "passive" or actor.health == DISABLED:
            return self._without_attacking(state, actor, foe) or END_TURN
        unfit = bool(actor.conditions) and not NO_ATTACKS.isdisjoint(actor.conditions)
        action = (
            footing.way_out_of_swarm(state, actor) if unfit else self._engage(state, actor, foe)
        )
        if state.zones:
            action = keeping_clear(state, actor, foe, action)
        return action or END_TURN

    def decide(
        self, state: State, purpose: str, who: Combatant, options: list[str], about: str
    ) -> str:
        if purpose == "strike-engulfer":
            return "no"
        if purpose == EYES.purpose and caution.shuts_its_eyes(state, who, state.get(about)):
            return "shut"
        return opening.decide(state, purpose, who, options)

    def _struggle(self, state: State, actor: Combatant) -> Action | None:
        """With a foe at hand it fights on in its bonds, unless it will likely get out."""
        foe = self.pick_foe(state, actor)
        busy = foe is not None and distance(state, actor, foe) <= max(5, actor.creature.reach)
        return first_legal(state, actor, bonds.ways_out(state, actor, 0.6 if busy else 0.0))

    def in_hold(self, state: State, actor: Combatant) -> Action | None:
        """For a creature in any hold. None goes on as if it were free, within what is legal."""
        return None

    def seize(self, state: State, actor: Combatant, foe: Combatant) -> Action | None:
        """A legal attempt to take hold of the foe, where that is better than striking it."""
        return None

    def pick_foe(self, state: State, actor: Combatant) -> Combatant | None:
        """The nearest that it knows of; among equals, the one that looks the most hurt."""
        best = bent_on(state, actor) if actor.conditions else None
        if best is not None:
            return best
        best_score = 0
        for foe in state.combatants:
            if foe.side == actor.side or not foe.present or actor.name in foe.unnoticed_by:
                continue
            feet = max(max(5, actor.creature.reach), distance(state, actor, foe))
            if len(state.combatants) > 2:
                feet += prospects.reluctance(state, actor, foe)
                feet += 60 if state.zones and is_stuck_beyond(state, actor, foe) else 0
            score = 10 * feet + 4 * max(0, foe.hp - foe.nonlethal) // max(1, foe.creature.hp)
            if not is_conscious(foe):  # it is regenerating, and can wait
                score += 100_000
            if (best is None or score < best_score) and is_standing(state, foe):
                if state.holds and self.is_beyond_reach(state, actor, foe):
                    continue
                best, best_score = foe, score
        return best

    def is_beyond_reach(self, state: State, actor: Combatant, foe: Combatant) -> bool:
        return is_swallowed(state, foe)

    def _without_attacking(
        self, state: State, actor: Combatant, foe: Combatant | None
    ) -> Action | None:
        if foe is None:
            return None
        if actor.health == DISABLED and self._has_help(state, actor):
            return None
        if actor.health == DISABLED and actor.entry.tactic != "passive":
            return self._engage(state, actor, foe)
        return first_legal(state, actor, [Action("total-defence")])

    def _has_help(self, state: State, actor: Combatant) -> bool:
        return any(
            ally.side == actor.side and ally.health != DISABLED and is_standing(state, ally)
            for ally in state.combatants
        )

    def _finish_attacks(self, state: State, actor: Combatant) -> Action | None:
        if not can_pay(state, actor, ATTACK_COST):
            return None
        if "medusa's wrath" in actor.creature.feats:
            wrath = feats.wrath(state, actor)
            if wrath is not None:
                return wrath
        for index in open_routines(state, actor):
            swings = swings_left(state, actor, index)
            foe = self.pick_foe(state, actor) if swings else None
            if foe is not None:
                options = [strike(foe, swing) for swing in swings]
                found = first_legal(state, actor, options)
                if found is not None:
                    return found
        return None

    def _engage(self, state: State, actor: Combatant, foe: Combatant) -> Action | None:
        care = first_legal(state, actor, self_care(state, actor)) if actor.effects else None
        if care is not None:
            return care
        if PRONE in actor.conditions:
            rise = first_legal(state, actor, [Action("stand-up")])
            if rise is not None:
                return rise
        if actor.creature.features:
            calling = class_features.before_all(state, actor, foe)
            if calling is not None:
                return calling
        if actor.creature.spells and state.turn.standard:
            spell = first_legal(state, actor, casting.proposals(state, actor, foe))
            if spell is not None:
                return spell
        if actor.effects:
            again = caution.take_wing(state, actor) or strike_again(state, actor, foe)
            if again is not None:
                return again
        if actor.creature.features:
            ability = first_legal(state, actor, abilities.proposals(state, actor, foe))
            if ability is not None:
                return ability
        if actor.creature.breath is not None:
            breath = self._breath(state, actor, foe)
            if breath is not None:
                return breath
        weapon = self.pick_weapon(state, actor, foe)
        if actor.entry.tactic == "grappler" and not at_hand(actor, weapon):
            weapon = unarmed_strike(actor.creature)
        if actor.creature.spells and self._keeps_back(state, actor, foe, weapon):
            return caution.hang_back(state, actor, foe)
        if not at_hand(actor, weapon):
            if weapon.range and actor.creature.spells and not state.turn.standard:
                return None  # it may have another spell for next turn
            if self._draws_on_the_way(state, actor, foe, weapon):
                way = first_legal(state, actor, [Action("move", foe.name)])
                if way is not None:
                    return way
            fetch = [Action("draw", name=weapon.name), Action("pick-up", name=weapon.name)]
            return first_legal(state, actor, fetch)
        prelude = self._before_attacking(state, actor, foe, weapon)
        if prelude is not None:
            return prelude
        if weapon.range:
            return self._shoot(state, actor, foe, weapon)
        if not in_reach(state, actor, foe, weapon):
            way = self._close_in(state, actor, foe, weapon)
            way = way or self._strike_another(state, actor, weapon)
            return way or feats.when_outreached(state, actor, foe, weapon)
        if not state.turn.standard:
            return None
        return (
            (prospects.finishing_blow(state, actor, foe) if foe.conditions else None)
            or self._step_to_strike(state, actor, foe, weapon)
            or feint_first(state, actor, foe)
            or manoeuvres.better_than_a_blow(state, actor, foe, weapon)
            or self._seize_if_wise(state, actor, foe)
            or self._attack(state, actor, foe, weapon)
            or self._close_in(state, actor, foe, weapon)
        )

    def _keeps_back(self, state: State, actor: Combatant, foe: Combatant, weapon: Attack) -> bool:
        """A caster does not follow its spell into the melee, and a frail one stays out of it."""
        if not state.grid or distance(state, actor, foe) <= max(5, actor.creature.reach):
            return False
        if not state.turn.standard:
            return actor.entry.tactic == "default" and leans_on_spells(actor.creature)
        frail = not weapon.range and caution.is_frail_caster(actor)
        return frail and caution.has_front_line(state, actor)

    def _breath(self, state: State, actor: Combatant, foe: Combatant) -> Action | None:
        breath, action = actor.creature.breath, Action("breath", foe.name)
        if breath is None or breath.damage.energy in foe.creature.immunities:
            return None
        return first_legal(state, actor, abilities.sparing_allies(state, actor, [action]))

    def _seize_if_wise(self, state: State, actor: Combatant, foe: Combatant) -> Action | None:
        """A wrestler that is outnumbered would only lay itself open to the others.

        Nor does it take hold of what is deadly at close quarters.
        """
        action = self.seize(state, actor, foe) if is_conscious(foe) else None
        by_choice = (
            action is not None and action.kind == "grapple" and actor.entry.tactic != "grappler"
        )
        if not by_choice:
            return action
        unwise = prospects.is_outnumbered(state, actor) or caution.is_unsafe_to_hold(
            state, actor, foe
        )
        return None if unwise else action

    def _strike_another(self, state: State, actor: Combatant, weapon: Attack) -> Action | None:
        """For one that cannot get at the foe that it picked, as with a long weapon too close."""
        for other in state.combatants if state.turn.standard else []:
            if other.side != actor.side and is_conscious(other) and other.present:
                known = actor.name not in other.unnoticed_by
                if known and in_reach(state, actor, other, weapon):
                    return self._attack(state, actor, other, weapon)
        return None

    def _before_attacking(
        self, state: State, actor: Combatant, foe: Combatant, weapon: Attack
    ) -> Action | None:
        """Against a foe that it cannot hurt it only gets clear and defends itself."""
        prelude = None
        if actor.creature.features:
            prelude = class_features.before_attacking(state, actor, foe, weapon)
        if prelude is None and state.scene.hazards:
            prelude = footing.step_out_of_hazard(state, actor, foe, weapon)
        if (
            prelude is None
            and prospects.is_hard_to_hurt(foe)
            and self._is_futile(state, actor, foe, weapon)
        ):
            away = footing.way_out_of_swarm(state, actor)
            return away or first_legal(state, actor, [Action("total-defence")]) or END_TURN
        return prelude

    def _is_futile(self, state: State, actor: Combatant, foe: Combatant, weapon: Attack) -> bool:
        if actor.entry.tactic == "grappler":
            return False
        limbs = [each for each in all_attacks(actor.creature) if at_hand(actor, each)]
        return not prospects.can_hurt_with_any(state, actor, [weapon, *limbs], foe)

    def _draws_on_the_way(
        self, state: State, actor: Combatant, foe: Combatant, weapon: Attack
    ) -> bool:
        if weapon.range or weapon.reach_weapon or state.turn.moved or not actor.creature.bab:
            return False
        return distance(state, actor, foe) > 10 and lost_item(state, actor, weapon.name) is None

    def pick_weapon(self, state: State, actor: Combatant, foe: Combatant) -> Attack:
        """A bow while the foe is beyond a charge, or for one that is better with it."""
        creature = actor.creature
        if len(creature.attacks) == 1 and at_hand(actor, creature.attacks[0]):
            return creature.attacks[0]
        owned = [a for a in all_attacks(creature) if self._can_fetch(state, actor, a)]
        owned = [a for a in owned if not prospects.is_idle(actor, a)]
        if prospects.is_hard_to_hurt(foe):
            owned = prospects.best_against(actor, owned, foe)
        owned.sort(key=lambda attack: not at_hand(actor, attack) and not attack.range)
        melee = next((attack for attack in owned if not attack.range), None)
        bow = next((attack for attack in owned if attack.range), None)
        if bow is None or melee is None:
            return melee or bow or unarmed_strike(creature)
        style, feet = actor.entry.tactic, distance(state, actor, foe)
        if style == "default" and bow.bonus >= melee.bonus + 2 and not bow.thrown:
            style = "ranged" if feet > 5 or at_hand(actor, bow) else style
        if style == "default" and not bow.thrown and not creature.feats.isdisjoint(_ARCHERY):
            style = "ranged" if feet > 30 or at_hand(actor, bow) else style
        if state.holds and actor.entry.tactic == "default" and may_hit_an_ally(state, actor, foe):
            return melee
        if state.zones and not bow.thrown and self._may_only_shoot(state, actor):
            return bow
        if style == "ranged" or (foe.height > actor.height + 5 and not state.holds):
            return bow
        if style != "default" or feet <= 5 or feet > 3 * bow.range or state.holds_of(foe):
            return melee
        far = feet > 2 * speed_of(state, actor) + 5
        if at_hand(actor, bow) and (feet > 15 or not bow.thrown):
            heavy = melee.bonus >= bow.bonus and melee.damage.average() > 1.8 * bow.damage.average()
            return melee if heavy and not far else bow
        return bow if far and not bow.thrown and not actor.wielding else melee

    def _may_only_shoot(self, state: State, actor: Combatant) -> bool:
        foes = [each for each in state.combatants if each.side != actor.side and can_act(each)]
        return bool(foes) and all(is_stuck_beyond(state, actor, each) for each in foes)

    def _can_fetch(self, state: State, actor: Combatant, attack: Attack) -> bool:
        if not state.items or lost_item(state, actor, attack.name) is None:
            return True
        return is_legal(state, actor, Action("pick-up", name=attack.name))

    def _attack(
        self, state: State, actor: Combatant, foe: Combatant, weapon: Attack
    ) -> Action | None:
        if actor.creature.feats or actor.creature.features:
            better = feats.with_feats(state, actor, foe, weapon)
            if better is not None:
                return better
        if state.turn.move:
            for index, routine in enumerate(actor.creature.routines):
                if len(routine) > 1 and any(swing.name == weapon.name for swing in routine):
                    full = first_legal(
                        state, actor, [Action("full-attack", foe.name, amount=index)]
                    )
                    if full is not None:
                        return full
        attack = strike(foe, weapon)
        if is_legal(state, actor, attack):
            return attack
        return first_legal(state, actor, [Action("attack", foe.name, UNARMED_STRIKE)])

    def _shoot(
        self, state: State, actor: Combatant, foe: Combatant, weapon: Attack
    ) -> Action | None:
        if not state.turn.standard:
            return None
        if state.grid and not state.turn.moved and threateners(state, actor, ()):
            steps = on_safe_ground(state, actor, positioning.steps_to_safety(state, actor))
            away = first_legal(state, actor, steps)
            if away is not None:
                return away
        if state.grid and (len(state.combatants) > 2 or state.scene.walls):
            one_shot = state.turn.move and prospects.longest_routine(actor) == 1
            clear = footing.way_to_a_clear_shot(
                state, actor, foe, one_shot and "rapid shot" not in actor.creature.feats
            )
            if clear is not None:
                return clear
        shot = self._attack(state, actor, foe, weapon)
        return shot or first_legal(state, actor, [Action("move", foe.name)])

    def _step_to_strike(
        self, state: State, actor: Combatant, foe: Combatant, weapon: Attack
    ) -> Action | None:
        """To where its whole routine reaches, or else into a flank."""
        if state.turn.moved or state.turn.stepped or not state.grid:
            return None
        steps = positioning.steps_for_routine(state, actor, foe, weapon) if weapon.reach else []
        if not steps and len(state.combatants) > 2:
            steps = positioning.steps_to_flank(state, actor, foe, weapon)
        return first_legal(state, actor, on_safe_ground(state, actor, steps)) if steps else None

    def _close_in(
        self, state: State, actor: Combatant, foe: Combatant, weapon: Attack
    ) -> Action | None:
        way = (
            feats.on_the_way_in(state, actor, foe, weapon)
            if state.grid and actor.creature.feats
            else None
        )
        if way is None and state.grid and not state.turn.stepped:
            way = positioning.way_in(state, actor, foe, weapon)
        if way is not None and (state.scene.hazards or state.scene.traps):
            return footing.round_hazards(state, actor, foe, weapon, way)
        return way
