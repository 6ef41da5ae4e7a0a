"""Fighting and grabbing sensibly in 4e."""

from tussle.analysis.tactics import opening, positioning
from tussle.analysis.tactics.basic import BasicTactic, strike
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import UNARMED, Attack
from tussle.rules.d20.attack.opportunity import threateners
from tussle.rules.d20.body.conditions import PRONE, is_conscious
from tussle.rules.d20.body.weapons import all_attacks, at_hand
from tussle.rules.d20.space.grid import in_reach
from tussle.rules.d20.turns.legality import END_TURN, first_legal
from tussle.rules.dnd4.grab import grabs_by, grabs_on


def _as_shifts(steps: list[Action]) -> list[Action]:
    return [Action("shift", to=step.to) for step in steps]


def _best_attack(actor: Combatant) -> Attack | None:
    attacks = all_attacks(actor.creature)
    return max(attacks, key=lambda attack: attack.bonus + attack.damage.average(), default=None)


def _likes_to_grab(state: State, actor: Combatant) -> bool:
    """One told to, or one with bare hands on a map: a grab only keeps its foe in place."""
    best, style = _best_attack(actor), actor.entry.tactic
    bare = best is not None and best.grip == UNARMED
    return style == "grappler" or (style == "default" and bare and state.grid)


class Dnd4Tactic(BasicTactic):
    def act(self, state: State, actor: Combatant) -> Action:
        foe = self.pick_foe(state, actor)
        wanted: list[Action] = []
        for hold in grabs_by(state, actor):
            worth_it = is_conscious(state.get(hold.victim))
            wanted.append(Action("sustain" if worth_it else "release", hold.victim))
        if PRONE in actor.conditions:
            wanted.append(Action("stand-up"))
        # An escape is a move action, and is not worth the attack.
        if state.turn.move and grabs_on(state, actor):
            wanted.append(Action("escape"))
        if foe is None or state.scene.doors:
            chore = opening.chore(state, actor, foe)
            wanted += [] if chore is None else [chore]
        if foe is not None and actor.entry.tactic != "passive":
            wanted += self._fight(state, actor, foe)
        return first_legal(state, actor, wanted) or END_TURN

    def pick_weapon(self, state: State, actor: Combatant, foe: Combatant) -> Attack:
        best = _best_attack(actor)
        if best is not None and best.range and actor.entry.tactic == "default":
            return best
        return super().pick_weapon(state, actor, foe)

    def _fight(self, state: State, actor: Combatant, foe: Combatant) -> list[Action]:
        weapon, turn = self.pick_weapon(state, actor, foe), state.turn
        wanted: list[Action] = []
        if not at_hand(actor, weapon):
            wanted += [Action("draw", name=weapon.name), Action("pick-up", name=weapon.name)]
        if state.grid and turn.move and turn.standard and not state.holds_of(actor):
            if weapon.range and threateners(state, actor, ()):
                wanted += _as_shifts(positioning.steps_to_safety(state, actor))
            elif not weapon.range and len(state.combatants) > 2:
                wanted += _as_shifts(positioning.steps_to_flank(state, actor, foe, weapon))
        # Every third round at most: to grab again after each escape would never hurt anyone.
        if _likes_to_grab(state, actor) and not grabs_on(state, foe) and state.round % 3 == 1:
            wanted.append(Action("grapple", foe.name))
        wanted.append(strike(foe, weapon))
        far = not in_reach(state, actor, foe, weapon) and (turn.standard or not weapon.range)
        if state.grid and far:
            wanted += [Action("move", foe.name), Action("attack", foe.name)]
        return wanted
