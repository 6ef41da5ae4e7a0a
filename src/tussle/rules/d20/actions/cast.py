"""Casting a spell: whether it can be cast, what it provokes, and whether it lands."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ALLOWED, ActionRule, Cost, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.effects import BURST, Effect, Spell
from tussle.rules.d20.actions.spell_release import LOST, RELEASE_SPELL_STEP, SPELL, TAKES_EFFECT
from tussle.rules.d20.attack.attack_bonus import RANGED
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.conditions import CONDITIONS, can_act, is_there
from tussle.rules.d20.body.spellbook import (
    castings_left,
    is_harmful,
    is_harmful_to,
    is_spent,
    spell_of,
    spend,
    stilled_spells,
)
from tussle.rules.d20.feature_rule import add_bonuses, has_feature
from tussle.rules.d20.harm.lasting import is_summoned
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.areas import feet_to_square
from tussle.rules.d20.space.grid import distance, natural_reach
from tussle.rules.d20.space.sight import COVER, SHUT_AGAINST, is_unseen, walled_off, walled_off_from
from tussle.rules.d20.turns.costs import COSTS, FULL_ROUND, IMMEDIATE, SWIFT

DEFENSIVE: Final = Roll(SPELL, "cast-defensively")
CONCENTRATION: Final = Roll(SPELL, "concentration")
ENTANGLED: Final = Roll(SPELL, "cast-entangled")
DEAF: Final = Roll(SPELL, "deaf-caster")
CASTS: Final = Note(SPELL, "casts", seen=Seen("spell"))

CAST_STEP: Final = StepName("cast")


def _is_picked_out_by_sight(spell: Spell) -> bool:
    """A touch, a ray and an area can all be aimed at a square."""
    return spell.range > 0 and not spell.touch and not (spell.effect and spell.effect.radius)


def _helps_too(effect: Effect) -> bool:
    """So that it may be meant for an ally."""
    return effect.dispel is not None or any(other.healing is not None for other in effect.instead)


def _needs_no_target(spell: Spell) -> bool:
    return spell.personal or (spell.effect is not None and spell.effect.teleport > 0)


def _aims_for(state: State, actor: Combatant, spell: Spell) -> list[Combatant]:
    """Whom a button offers it for. What one without an effect is for, the game master knows."""
    effect = spell.effect
    if _needs_no_target(spell):
        return [actor]
    foes = targets_for(state, actor)
    allies = [c for c in state.combatants if c.side == actor.side and is_there(c)]
    if effect is None:
        return foes if is_harmful(spell) else allies + (foes if spell.range else [])
    if effect.summons is not None or effect.dispel is not None or effect.zone is not None:
        return foes + ([actor] if not is_harmful(spell) else allies if effect.dispel else [])
    return [
        *[ally for ally in allies if not is_harmful_to(actor, ally, spell)],
        *[foe for foe in foes if is_harmful_to(actor, foe, spell)],
    ]


def concentration_bonus(table: Table, state: State, caster: Combatant) -> Tally:
    """For casting on the defensive or in a grapple."""
    bonus = edition(state).concentration(table, state, caster)
    add_bonuses(bonus, caster, "concentration-in-combat")
    return bonus


class Cast(ActionRule):
    """At `target`, at several `targets`, at the area around `to`, or else on the caster."""

    kind: str = "cast"
    rule: str = SPELL
    accepts: tuple[str, ...] = ("defensively", "cover", "into-melee")
    trigger: str = "casts"
    goal: str = TAKES_EFFECT.type
    tags: frozenset[Tag] = tagged("spell")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        hampered = bool(state.holds and state.holds_of(actor)) or "bound" in actor.conditions
        spells = [*actor.creature.spells, *(stilled_spells(actor) if hampered else [])]
        return [
            Action(self.kind, target.name, spell.name)
            for spell in {spell.name: spell for spell in spells}.values()
            for target in _aims_for(state, actor, spell)
        ]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        spell = spell_of(actor, action)
        if spell is None:
            return self.costs
        return next((cost for cost in COSTS if cost == spell.casting_time), FULL_ROUND)

    def lacks(self, state: State, actor: Combatant, action: Action) -> str:
        spell = spell_of(actor, action)
        if spell is not None and spell.effect is not None and spell.effect.teleport:
            return "square" if state.grid else ""
        blast = spell is not None and is_harmful(spell) and spell.effect and spell.effect.radius
        return "targets" if blast and not state.grid and spell and not spell.personal else ""

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        spell = spell_of(actor, action)
        return None if spell is None else castings_left(actor, spell)

    def is_aimed(self, actor: Combatant, action: Action) -> bool:
        spell = spell_of(actor, action)
        if spell is None or spell.personal or action.to is not None or action.targets:
            return False
        return is_harmful(spell) and (spell.effect is None or not _helps_too(spell.effect))

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        spell = spell_of(actor, action)
        if spell is None:
            return Refusal(SPELL, "no-such-spell", actor=actor.name, spell=action.name)
        if spell.effect and spell.effect.shape != BURST and not (action.target or action.targets):
            return Refusal(SPELL, "shape-needs-targets", shape=spell.effect.shape)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        spell = spell_of(actor, action)
        assert spell is not None
        if action.value is None and is_spent(actor, spell):
            return Refusal(SPELL, "spell-spent", actor=actor.name, spell=spell.name)
        if "V" in spell.components and "silenced" in actor.conditions:
            return Refusal(CONDITIONS, "barred-by", actor=actor.name, condition="silenced")
        reach = spell.range or max(5, natural_reach(actor))
        effect = spell.effect
        if effect is not None and (effect.teleport or effect.summons) and is_summoned(actor):
            return Refusal(SPELL, "summoned-cannot", actor=actor.name)
        if effect is not None and effect.teleport:
            far = action.to is not None and state.grid
            if far and action.to and feet_to_square(state, actor, action.to) > effect.teleport:
                return Refusal(SPELL, "square-out-of-range", spell=spell.name, feet=effect.teleport)
            return None
        if spell.personal:
            on_itself = action.target in ("", actor.name) or bool(effect and effect.radius)
            return None if on_itself else Refusal(SPELL, "spell-is-personal", spell=spell.name)
        if spell.effect and spell.effect.shape != BURST:
            reach = spell.effect.radius
        if action.to is not None and state.grid:
            if feet_to_square(state, actor, action.to) > reach:
                return Refusal(SPELL, "square-out-of-range", spell=spell.name, feet=reach)
            if walled_off_from(state, action.to[0], action.to[1], 1, actor):
                return Refusal(COVER, "square-walled-off", actor=actor.name)
        elif is_harmful(spell) and not action.target and not action.targets:
            return Refusal(SPELL, "needs-target", action=self.kind)
        for name in (action.target, *action.targets):
            target = state.named.get(name)
            if target is None or target is actor:
                continue
            if distance(state, actor, target) > reach:
                return Refusal(SPELL, "out-of-range", target=name, weapon=spell.name)
            if walled_off(state, actor, target):
                return Refusal(COVER, "total-cover", target=name)
            blind = is_unseen(state, actor, target) or SHUT_AGAINST + name in actor.marks
            if blind and _is_picked_out_by_sight(spell):
                return Refusal(SPELL, "spell-needs-sight", actor=actor.name, target=name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        spell = spell_of(actor, action)
        assert spell is not None
        if action.value is None:
            spend(actor, spell)
        if spell.personal:
            action = replace(action, target="", to=None)
        table.note(CASTS, actor, state.named.get(action.target), spell=spell.name)
        declared = action.bringing(spell)
        casting = Step(
            CAST_STEP,
            actor.name,
            flags=action.options,
            action=declared,
            hp_before=actor.effective_hp(),
        )
        state.push(casting)
        if spell.casting_time not in (SWIFT, IMMEDIATE) and "defensively" not in action.options:
            provoke(state, actor, threateners(state, actor, action.threats), SPELL)


@step(CAST_STEP)
def _cast(table: Table, state: State, step: Step) -> None:
    """A spell of a whole round comes here twice."""
    caster, action = state.get(step.actor), step.action
    assert action is not None and isinstance(action.value, Spell)
    spell = action.value
    if not can_act(caster) or not _keeps_spell(table, state, caster, spell, step):
        table.note(LOST, caster, spell=spell.name)
    elif spell.casting_time == "round" and "finishing" not in step.flags:
        caster.casting = replace(
            step,
            flags=step.flags - {"defensively"} | {"finishing"},
            hp_before=caster.effective_hp(),
        )
    else:
        state.push(Step(RELEASE_SPELL_STEP, caster.name, action=action))
        if spell.touch == "ranged" and edition(state).rays_provoke:
            provoke(state, caster, threateners(state, caster, action.threats), RANGED)


def _casts_defensively(
    table: Table, state: State, caster: Combatant, spell: Spell, step: Step
) -> bool:
    foes = threateners(state, caster, () if step.action is None else step.action.threats)
    dc = table.dc(edition(state).defensive_casting_dc(spell))
    if any(has_feature(foe, "disruptive") for foe in foes):
        dc.add("disruptive", 4, SPELL)
    if table.check(DEFENSIVE, caster, concentration_bonus(table, state, caster), dc):
        return True
    provoke(state, caster, [foe for foe in foes if has_feature(foe, "spellbreaker")], SPELL)
    return False


def _keeps_spell(table: Table, state: State, caster: Combatant, spell: Spell, step: Step) -> bool:
    rules = edition(state)
    spoken = "V" in spell.components and "finishing" not in step.flags
    if "V" in spell.components and "silenced" in caster.conditions and ALLOWED not in step.flags:
        return False
    if "entangled" in caster.conditions and "finishing" not in step.flags:
        bonus, dc = rules.concentration(table, state, caster), table.dc(15 + spell.level)
        if not table.check(ENTANGLED, caster, bonus, dc):
            return False
    if "defensively" in step.flags and not _casts_defensively(table, state, caster, spell, step):
        return False
    damage = step.hp_before - caster.effective_hp()
    if damage > 0:
        dc = table.dc(10 + damage + spell.level)
        if not table.check(CONCENTRATION, caster, rules.concentration(table, state, caster), dc):
            return False
    if state.holds and rules.hampers_casting(table, state, caster, spell):
        return False
    deaf = "deafened" in caster.conditions and spoken
    return not (deaf and table.chance(DEAF, caster, 20))
