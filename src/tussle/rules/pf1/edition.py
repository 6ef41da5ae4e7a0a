"""Pathfinder 1e: its differences from the shared rules."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Part, Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.effects import Effect, Modifier, Spell
from tussle.rules.d20.attack.opportunity import OPPORTUNITY
from tussle.rules.d20.body.checks import ability_bonus
from tussle.rules.d20.body.flat_footed import has_uncanny_dodge
from tussle.rules.d20.body.hold_triggers import push_each_round
from tussle.rules.d20.body.modifiers import (
    ABILITY_DAMAGE,
    add_ability_shift,
    add_modifiers,
    modifiers_on,
    total_of,
)
from tussle.rules.d20.feature_rule import feature_actions, load_rules
from tussle.rules.d20.harm.health import DYING_RULE
from tussle.rules.d20.hooks import D20Edition
from tussle.rules.d20.shared_actions import shared_actions
from tussle.rules.pf1 import NAME, manoeuvres
from tussle.rules.pf1.cmb import cmd
from tussle.rules.pf1.creature_types import IMMUNITIES
from tussle.rules.pf1.features.impaling_critical import push_impaled
from tussle.rules.pf1.grapple import (
    attaching,
    damage,
    ending,
    escaping,
    grabbing,
    holds,
    magic,
    maintaining,
    pins,
    rakes,
    restrictions,
    rulings,
    starting,
    swallowing,
)
from tussle.rules.pf1.grapple.check import GRAPPLE_CHECK
from tussle.rules.pf1.grapple.moving import GrappleMove
from tussle.rules.pf1.wrestling import is_at_ease, set_off, wrestling_rules

# A natural 20 always stabilises, but a natural 1 fails only where the total does.
STABILISE: Final = Roll(DYING_RULE, "stabilise", naturals=True)
STABILISE_SURELY: Final = Roll(DYING_RULE, "stabilise")

_SKILLS: Final = {
    "search": "perception",
    "spot": "perception",
    "listen": "perception",
    "hide": "stealth",
    "move silently": "stealth",
    "tumble": "acrobatics",
}
_SHAPELESS: Final = frozenset(["elemental", "incorporeal", "ooze"])
_PINNED: Final = Part("denied Dex", 0, holds.PINNED)
_PINNING: Final = Part("pinning", 0, pins.PIN)


def _actions() -> list[ActionRule]:
    """What a creature in a grapple can do comes first, since nothing else matters more to it."""
    load_rules("tussle.rules.pf1.features")
    shared = shared_actions()
    return [
        damage.GrappleDamage(),
        pins.Pin(),
        pins.TieUp(),
        GrappleMove(),
        swallowing.Swallow(),
        maintaining.Maintain(),
        rakes.Rake(),
        maintaining.Release(),
        escaping.Escape(),
        escaping.Reverse(),
        swallowing.CutOut(),
        *shared[:3],
        starting.Grapple(),
        escaping.AidGrapple(),
        *feature_actions(NAME),
        *shared[3:],
        manoeuvres.Trip(),
        manoeuvres.Disarm(),
        manoeuvres.BullRush(),
        manoeuvres.Overrun(),
        manoeuvres.Sunder(),
        manoeuvres.Feint(),
        restrictions.Move(),
        rulings.SetHold(),
        rulings.EndHold(),
        rulings.EffectHold(),
        rulings.EffectGrapple(),
    ]


class Pathfinder(D20Edition):
    name: str = NAME
    rule_prefixes: tuple[str, ...] = ("core.", "start.", "pf.")
    least_damage_is_nonlethal: bool = True
    excess_nonlethal_is_lethal: bool = True
    ability_damage_in_pairs: bool = True
    heavy_undergrowth_is_noisy: bool = False
    rays_provoke: bool = True
    holds_need_upkeep: bool = True
    invisible_stealth: int = 20
    incorporeal_takes_half: bool = True
    energies_that_reach_the_incorporeal: tuple[str, ...] = ("force",)
    confusion: tuple[tuple[int, str], ...] = (
        *((25, "acts-normally"), (50, "babbles")),
        *((75, "hurts-itself"), (100, "attacks-nearest")),
    )
    free_from_criticals: frozenset[str] = _SHAPELESS | {"swarm"}
    free_from_sneak_attack: frozenset[str] = _SHAPELESS

    def __init__(self) -> None:
        super().__init__(_actions(), IMMUNITIES)

    # Turns and actions

    def forbids(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return restrictions.forbids(state, actor, action)

    def begin_turn(self, table: Table, state: State, actor: Combatant) -> None:
        if actor.effects:
            push_impaled(state, actor)
        if state.holds:
            swallowing.push_digestion(state, actor)
            push_each_round(state, actor)

    def end_turn(self, table: Table, state: State, actor: Combatant) -> None:
        if state.holds:
            maintaining.end_unkept_holds(table, state, actor)
            attaching.push_blood_drain(state, actor)

    def is_flat_footed(self, combatant: Combatant) -> bool:
        return combatant.flat_footed and not has_uncanny_dodge(combatant)

    def skill_name(self, skill: str) -> str:
        return _SKILLS.get(skill, skill)

    # Holds

    def can_be_grappled(self, combatant: Combatant) -> bool:
        return starting.resistance(combatant) is None

    def effect_grapples(
        self, table: Table, state: State, victim: Combatant, name: str, bonus: int, again: bool
    ) -> bool:
        return rulings.effect_wins(table, state, victim, name, bonus, again)

    def hold_modifiers(self, state: State, combatant: Combatant) -> list[Modifier]:
        return holds.hold_modifiers(state, combatant)

    def hold_conditions(self, state: State, combatant: Combatant) -> list[str]:
        return holds.hold_conditions(state, combatant)

    def denies_dex(self, state: State, defender: Combatant, attacker: Combatant) -> Part | None:
        if holds.is_pinned(state, defender):
            return _PINNED
        return _PINNING if holds.is_pinning(state, defender) and not is_at_ease(defender) else None

    def keeps_track_of(self, state: State, observer: Combatant, target: Combatant) -> bool:
        return state.hold_between(observer, target) is not None

    def voids_invisibility(self, state: State, combatant: Combatant) -> bool:
        return holds.is_grappled(state, combatant)

    def can_threaten(self, state: State, combatant: Combatant) -> bool:
        return restrictions.can_threaten(state, combatant)

    def can_take_opportunity(self, state: State, combatant: Combatant) -> bool:
        return not holds.is_grappled(state, combatant) or is_at_ease(combatant)

    def can_strike(
        self, state: State, attacker: Combatant, target: Combatant, attack: Attack, step: Step
    ) -> bool:
        return restrictions.can_strike(state, attacker, target, attack)

    def shares_space(self, state: State, one: Combatant, other: Combatant) -> bool:
        return holds.shares_space(state, one, other)

    def carried(self, state: State, mover: Combatant) -> list[Combatant]:
        return holds.carried_by(state, mover)

    def review_holds(self, table: Table, state: State) -> None:
        ending.review_holds(table, state)

    def out_of_fight(self, state: State, combatant: Combatant) -> bool:
        return escaping.is_hopelessly_tied(state, combatant)

    def hampers_casting(self, table: Table, state: State, caster: Combatant, spell: Spell) -> bool:
        return magic.loses_spell(table, state, caster, spell)

    # Attacks

    def adjust_attack(
        self, tally: Tally, state: State, attacker: Combatant, target: Combatant, step: Step
    ) -> None:
        if state.holds and GRAPPLE_CHECK not in step.flags and holds.is_grappled(state, attacker):
            tally.add("grappled", 0 if is_at_ease(attacker) else -2, holds.GRAPPLED)

    def shelter_of(
        self, table: Table, state: State, target: Combatant, attacker: Combatant
    ) -> Combatant | None:
        for code in wrestling_rules(target):
            shield = code.shelters(table, state, target, attacker)
            if shield is not None:
                return shield
        return None

    def adjust_confirmation(self, tally: Tally, target: Combatant) -> None:
        for code in wrestling_rules(target):
            code.adjust_confirmation(tally, target)

    def after_miss(self, state: State, attacker: Combatant, target: Combatant) -> None:
        set_off(state, target, "missed", attacker)

    def saves_again(self, table: Table, state: State, target: Combatant, effect: Effect) -> bool:
        return any(
            code.saves_again(table, state, target, effect) for code in wrestling_rules(target)
        )

    def after_hit(
        self, table: Table, state: State, attacker: Combatant, target: Combatant, step: Step
    ) -> None:
        grabbing.push_after_hit(state, attacker, target, step)

    def into_melee_penalty(self, size_gap: int) -> int:
        return 4 if size_gap < 2 else 2 if size_gap == 2 else 0

    def tumble_dc(
        self,
        table: Table,
        state: State,
        mover: Combatant,
        foe: Combatant,
        passed: int,
        through: bool,
    ) -> Tally:
        needed = cmd(state, foe, mover, "", table.listening)
        needed.add("through its space", 5 if through else 0, OPPORTUNITY)
        needed.add("foes passed", 2 * passed, OPPORTUNITY)
        return needed

    # Health and spells

    def dies_at(self, state: State, combatant: Combatant) -> int:
        """Ability damage brings penalties but leaves the score as it is."""
        changes = [m for m in modifiers_on(state, combatant) if m.type != ABILITY_DAMAGE]
        return -max(1, combatant.creature.abilities.get("con", 10) + total_of(changes, "con"))

    def stabilises(self, table: Table, state: State, combatant: Combatant) -> bool:
        if any(active.effect.each_round and active.effect.damage for active in combatant.effects):
            return False
        bonus = ability_bonus(state, combatant, "con", table.listening)
        bonus.add("below 0 hp", combatant.hp, DYING_RULE)
        roll = STABILISE if bonus.total < 9 else STABILISE_SURELY
        return bool(table.check(roll, combatant, bonus, table.dc(10)))

    def concentration(self, table: Table, state: State, caster: Combatant) -> Tally:
        """The printed figure; or caster level and the best of the three casting abilities."""
        creature = caster.creature
        scores = [(creature.modifier(ability), ability) for ability in ("int", "wis", "cha")]
        modifier, ability = max(scores)
        level = creature.caster_level or creature.hit_dice
        bonus = table.tally("concentration", creature.skills.get("concentration", level + modifier))
        bonus.explain("caster level", level)
        bonus.explain(ability, modifier)
        add_ability_shift(bonus, state, caster, ability)
        add_modifiers(bonus, modifiers_on(state, caster), "concentration")
        return bonus

    def defensive_casting_dc(self, spell: Spell) -> int:
        return 15 + 2 * spell.level
