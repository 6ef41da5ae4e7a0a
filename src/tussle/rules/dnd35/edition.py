"""D&D 3.5: its differences from the shared rules."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Part, Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.effects import Spell
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.hold_triggers import push_each_round
from tussle.rules.d20.feature_rule import feature_actions, load_rules
from tussle.rules.d20.harm.health import DYING_RULE
from tussle.rules.d20.hooks import D20Edition
from tussle.rules.d20.shared_actions import shared_actions
from tussle.rules.dnd35 import NAME, manoeuvres, shoving, sunder_and_feint
from tussle.rules.dnd35.creature_types import IMMUNITIES
from tussle.rules.dnd35.grapple import attacks, defence, ending, holds, magic, restrictions, turns
from tussle.rules.dnd35.grapple.actions import changed_actions, grapple_actions
from tussle.rules.dnd35.grapple.by_effect import effect_wins

STABILISE: Final = Roll(DYING_RULE, "stabilise")
_NO_VITALS: Final = frozenset(
    ["construct", "elemental", "ooze", "plant", "undead", "swarm", "incorporeal"]
)


class Dnd35(D20Edition):
    name: str = NAME
    shots_stray_in_grapples: bool = True
    rule_prefixes: tuple[str, ...] = ("core.", "start.", "grapple.", "grab.")
    regeneration_is_nonlethal: bool = True
    tumble_needs_training: bool = True
    free_from_criticals: frozenset[str] = _NO_VITALS
    free_from_sneak_attack: frozenset[str] = _NO_VITALS

    def __init__(self) -> None:
        load_rules("tussle.rules.dnd35.features")
        shared = shared_actions()
        changed = [manoeuvres.Trip(), manoeuvres.Disarm(), *changed_actions()]
        changed += [shoving.BullRush(), shoving.Overrun()]
        changed += [sunder_and_feint.Sunder(), sunder_and_feint.Feint()]
        # The grapple's own actions are listed straight after the attack and the full attack.
        super().__init__(
            [*shared[:2], *grapple_actions(), *feature_actions(NAME), *shared[2:], *changed],
            IMMUNITIES,
        )

    def forbids(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not state.holds and not state.turn.marks:
            return None
        return restrictions.forbids(state, actor, action)

    def begin_turn(self, table: Table, state: State, actor: Combatant) -> None:
        if state.holds:
            turns.begin_turn(state, actor)
            push_each_round(state, actor)

    def end_turn(self, table: Table, state: State, actor: Combatant) -> None:
        if state.holds:
            turns.end_turn(table, state, actor)

    def effect_grapples(
        self, table: Table, state: State, victim: Combatant, name: str, bonus: int, again: bool
    ) -> bool:
        return effect_wins(table, state, victim, name, bonus, again)

    def hold_conditions(self, state: State, combatant: Combatant) -> list[str]:
        return holds.conditions_of(state, combatant)

    def denies_dex(self, state: State, defender: Combatant, attacker: Combatant) -> Part | None:
        return defence.denies_dex(state, defender, attacker)

    def can_threaten(self, state: State, combatant: Combatant) -> bool:
        return not holds.is_grappling(state, combatant)

    def can_use(self, state: State, combatant: Combatant, attack: Attack) -> bool:
        return attacks.is_limb_free(state, combatant, attack)

    def can_strike(
        self, state: State, attacker: Combatant, target: Combatant, attack: Attack, step: Step
    ) -> bool:
        return attacks.can_strike(state, attacker, target, attack, step)

    def manoeuvre_weapon(self, state: State, actor: Combatant) -> str:
        return attacks.close_weapon(state, actor)

    def manoeuvre_refusal(
        self, state: State, actor: Combatant, action: Action, weapon: Attack
    ) -> Refusal | None:
        return attacks.manoeuvre_refusal(state, actor, action, weapon)

    def struck(
        self, table: Table, state: State, attacker: Combatant, target: Combatant, attack: Attack
    ) -> Combatant:
        return defence.struck(table, state, attacker, target, attack)

    def shot_strays_first(self, state: State) -> bool:
        return state.settings["stray-shot-ac"] == "own"

    def shares_space(self, state: State, one: Combatant, other: Combatant) -> bool:
        return any(member is other for member in holds.linked(state, one))

    def carried(self, state: State, mover: Combatant) -> list[Combatant]:
        return holds.linked(state, mover)[1:]

    def loosen_holds(self, table: Table, state: State, actor: Combatant) -> None:
        turns.loosen_holds(table, state, actor)

    def review_holds(self, table: Table, state: State) -> None:
        ending.review_holds(table, state)

    def hampers_casting(self, table: Table, state: State, caster: Combatant, spell: Spell) -> bool:
        return magic.loses_spell(table, state, caster, spell)

    def hampers_ability(self, table: Table, state: State, actor: Combatant) -> bool:
        return magic.dragon_falters(table, state, actor)

    def adjust_attack(
        self, tally: Tally, state: State, attacker: Combatant, target: Combatant, step: Step
    ) -> None:
        if state.holds:
            attacks.add_grapple_penalty(tally, state, attacker, step)
            if tally.itemised and step.name == STRIKE_STEP and step.attack is not None:
                defence.mention_outsider(tally, state, attacker, target, step.attack)

    def adjust_ac(
        self, tally: Tally, state: State, defender: Combatant, attacker: Combatant, attack: Attack
    ) -> None:
        if state.holds:
            defence.adjust_ac(tally, state, defender, attacker, attack)

    def end_charge(self, table: Table, state: State, actor: Combatant, action: Action) -> bool:
        return turns.end_charge(table, state, actor, action)

    def after_hit(
        self, table: Table, state: State, attacker: Combatant, target: Combatant, step: Step
    ) -> None:
        turns.after_hit(state, attacker, target, step)

    def tumble_dc(
        self,
        table: Table,
        state: State,
        mover: Combatant,
        foe: Combatant,
        passed: int,
        through: bool,
    ) -> Tally:
        return table.dc((25 if through else 15) + 2 * passed)

    def stabilises(self, table: Table, state: State, combatant: Combatant) -> bool:
        return table.chance(STABILISE, combatant, 10)

    def concentration(self, table: Table, state: State, caster: Combatant) -> Tally:
        return skill_bonus(state, caster, "concentration", table.listening)

    def defensive_casting_dc(self, spell: Spell) -> int:
        return 15 + spell.level
