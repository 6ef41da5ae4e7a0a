"""core.bonds: bursting a bond, slipping out of it, and cutting it away."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import OWN_SIDE, Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack, Damage
from tussle.model.effects import Bond
from tussle.rules.d20.body.bonds import BONDS, bond_named, bond_of, bonds_on
from tussle.rules.d20.body.checks import ability_bonus, skill_bonus
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.holdable import moves_freely
from tussle.rules.d20.body.long_tasks import rounds_to_go
from tussle.rules.d20.body.modifiers import add_ability_shift, add_modifiers, modifiers_on
from tussle.rules.d20.body.weapons import all_attacks, at_hand
from tussle.rules.d20.harm.binding import BURST_ROLL, unbind
from tussle.rules.d20.harm.damage import roll_part
from tussle.rules.d20.harm.lasting import swap_effect
from tussle.rules.d20.harm.pursuit import end_pursuit
from tussle.rules.d20.space.grid import in_reach
from tussle.rules.d20.turns.costs import COSTS

SLIP_ROLL: Final = Roll(BONDS, "slip-bond")
CUT_ROLL: Final = Roll(BONDS, "cut-bond", naturals=True)
BREAKS_FREE: Final = Note(BONDS, "breaks-free", seen=Seen("effect"))
SLIPPING: Final = Note(BONDS, "slipping", seen=OWN_SIDE)
CUTS: Final = Note(BONDS, "cuts-bond", seen=Seen("effect", "amount"))
CUTS_FREE: Final = Note(BONDS, "cuts-free", seen=Seen("effect"))

ESCAPE_ARTIST: Final = "escape-artist"
BY_SKILL: Final = frozenset([ESCAPE_ARTIST])


def dc_of(bond: Bond, action: Action) -> int:
    """0 where that is no way out."""
    return bond.escape_artist if ESCAPE_ARTIST in action.options else bond.strength


def bonus_for(state: State, victim: Combatant, action: Action, itemised: bool) -> Tally:
    if ESCAPE_ARTIST in action.options:
        return skill_bonus(state, victim, "escape artist", itemised)
    return ability_bonus(state, victim, "str", itemised)


class BreakFree(ActionRule):
    """From the bond `name`, or else the first: by Strength, or with "escape-artist"."""

    kind: str = "break-free"
    rule: str = BONDS
    accepts: tuple[str, ...] = (ESCAPE_ARTIST,)
    goal: str = BREAKS_FREE.type
    tags: frozenset[Tag] = tagged("escapes")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        ways = [
            Action(self.kind, name=active.effect.name, options=options)
            for active in bonds_on(actor)
            for options in (frozenset[str](), BY_SKILL)
        ]
        return [way for way in ways if self.impossible(state, actor, way) is None]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        active = bond_named(actor, action.name)
        if active is None:
            return self.costs
        bond = bond_of(active)
        if bond.slip_rounds and ESCAPE_ARTIST in action.options:
            return "full-round"
        wanted = (ESCAPE_ARTIST in action.options and bond.slip_cost) or bond.cost
        return next((cost for cost in COSTS if cost == wanted), self.costs)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        active = bond_named(actor, action.name)
        if active is None:
            return Refusal(BONDS, "no-such-bond", target=actor.name)
        slips = moves_freely(actor) and ESCAPE_ARTIST in action.options
        if not dc_of(bond_of(active), action) and not slips:
            return Refusal(BONDS, "no-way-out", effect=active.effect.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        active = bond_named(actor, action.name)
        assert active is not None
        rounds = bond_of(active).slip_rounds
        if rounds and ESCAPE_ARTIST in action.options and not moves_freely(actor):
            left = rounds_to_go(state, actor, f"slipping {active.effect.name}", rounds)
            if left:
                table.note(SLIPPING, actor, rounds=left)
                return
        roll = SLIP_ROLL if ESCAPE_ARTIST in action.options else BURST_ROLL
        bonus = bonus_for(state, actor, action, table.listening)
        needed = table.dc(dc_of(bond_of(active), action))
        if moves_freely(actor) or table.check(roll, actor, bonus, needed):
            table.note(BREAKS_FREE, actor, effect=active.effect.name)
            unbind(table, state, actor, active.effect.name)
            state.turn.move = state.turn.move or bond_of(active).leaves_move


def blades_for(actor: Combatant, bond: Bond) -> list[Attack]:
    """The melee attacks at hand that can harm it, the hardest hitting first."""
    found = [
        attack
        for attack in all_attacks(actor.creature)
        if not attack.range and at_hand(actor, attack) and not attack.nonlethal
        if not bond.cut_by or bond.cut_by in attack.qualities
    ]
    return sorted(found, key=lambda attack: -attack.damage.average())


def _to_cut(state: State, actor: Combatant, action: Action) -> tuple[Combatant, list[ActiveEffect]]:
    victim = state.named.get(action.target, actor)
    bonds = [each for each in bonds_on(victim) if action.name in ("", each.effect.name)]
    return victim, [each for each in bonds if bond_of(each).hp]


class CutFree(ActionRule):
    """One blow, with its best weapon for that, at the bond `name` on `target` or on itself."""

    kind: str = "cut-free"
    rule: str = BONDS
    goal: str = CUTS_FREE.type
    tags: frozenset[Tag] = tagged("in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, "" if ally is actor else ally.name, active.effect.name)
            for ally in state.combatants
            if ally.effects and ally.side == actor.side and is_there(ally)
            for active in bonds_on(ally)
            if bond_of(active).hp
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        victim, bonds = _to_cut(state, actor, action)
        if not bonds:
            return Refusal(BONDS, "no-bond-to-cut", target=victim.name)
        if not blades_for(actor, bond_of(bonds[0])):
            return Refusal(BONDS, "nothing-cuts", actor=actor.name, effect=bonds[0].effect.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        victim, bonds = _to_cut(state, actor, action)
        blade = blades_for(actor, bond_of(bonds[0]))[0]
        if victim is not actor and not in_reach(state, actor, victim, blade):
            return Refusal(BONDS, "out-of-range", target=victim.name, weapon=blade.name)
        return None

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        active = None if action.target else bond_named(actor, action.name)
        return [] if active is None else blades_for(actor, bond_of(active))[:1]

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        victim, bonds = _to_cut(state, actor, action)
        active = bonds[0]
        bond, name = bond_of(active), active.effect.name
        blade = blades_for(actor, bond)[0]
        bonus = table.tally(blade.name, blade.bonus)
        add_ability_shift(bonus, state, actor, "dex" if blade.finesse else "str")
        add_modifiers(bonus, modifiers_on(state, actor), "attack", "melee-attack")
        if bond.ac and not table.check(CUT_ROLL, actor, bonus, table.dc(bond.ac)):
            return
        parts = (Damage(blade.damage), *blade.extra)
        dealt = max(0, sum([roll_part(table, actor, None, part) for part in parts]) - bond.hardness)
        table.note(CUTS, actor, victim, effect=name, amount=dealt)
        if active.damage + dealt < bond.hp:
            swap_effect(victim, active, replace(active, damage=active.damage + dealt))
        else:
            table.note(CUTS_FREE, actor, victim, effect=name)
            unbind(table, state, victim, name)
            if active.source in state.named:  # a hand of force that is destroyed is gone
                end_pursuit(table, state, state.get(active.source), name)
