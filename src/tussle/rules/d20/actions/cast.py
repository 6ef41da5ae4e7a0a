"""Casting a spell: whether it can be cast, what it provokes, and whether it lands."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ALLOWED, ActionRule, Cost, Refusal
from tussle.engine.questions import FAILURE, THREAT
from tussle.engine.register import OWN_SIDE, Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack, Damage
from tussle.model.effects import BURST, Effect, Spell
from tussle.model.sizes import size_modifier
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL, RANGED
from tussle.rules.d20.attack.attack_roll import touch_outcome
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.conditions import CONDITIONS, can_act, is_there
from tussle.rules.d20.body.reminders import REMINDER
from tussle.rules.d20.feature_rule import add_bonuses
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.harm.swarms_and_incorporeal import UNHARMED, is_swarm
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.areas import caught_from, feet_to_square, in_area
from tussle.rules.d20.space.grid import distance, natural_reach, square_of
from tussle.rules.d20.space.sight import COVER, is_unseen, walled_off, walled_off_from
from tussle.rules.d20.turns.costs import COSTS, FULL_ROUND, IMMEDIATE, SWIFT

SPELL: Final = rule("core.spell")
DEFENSIVE: Final = Roll(SPELL, "cast-defensively")
CONCENTRATION: Final = Roll(SPELL, "concentration")
ENTANGLED: Final = Roll(SPELL, "cast-entangled")
DEAF: Final = Roll(SPELL, "deaf-caster")
TOUCH: Final = Roll(SPELL, "spell-touch", naturals=True)
RESISTANCE: Final = Roll(SPELL, "spell-resistance")
CASTS: Final = Note(SPELL, "casts", seen=Seen("spell"))
LOST: Final = Note(SPELL, "spell-lost", seen=Seen("spell"))
TAKES_EFFECT: Final = Note(SPELL, "spell-takes-effect", seen=OWN_SIDE)

CAST_STEP: Final = StepName("cast")
RELEASE_SPELL_STEP: Final = StepName("release-spell")


def spell_of(caster: Combatant, action: Action) -> Spell | None:
    """The spell declared with the action, or else the caster's own of that name."""
    if isinstance(action.value, Spell):
        return action.value
    return next((spell for spell in caster.creature.spells if spell.name == action.name), None)


def is_harmful(spell: Spell) -> bool:
    effect = spell.effect
    if effect is None:
        return spell.resistible or spell.touch == "ranged"
    weakens = bool(effect.ability_loss) or effect.negative_levels is not None
    return bool(effect.damage) or weakens or effect.save is not None


def _is_picked_out_by_sight(spell: Spell) -> bool:
    """A touch, a ray and an area can all be aimed at a square."""
    return spell.range > 0 and not spell.touch and not (spell.effect and spell.effect.radius)


def passes_through(spell: Spell, target: Combatant) -> bool:
    """A swarm is no one creature, to be picked out by a spell that harms."""
    effect = spell.effect
    return is_swarm(target) and effect is not None and not effect.radius and is_harmful(spell)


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
        allies = [c for c in state.combatants if c.side == actor.side and is_there(c)]
        return [
            Action(self.kind, target.name, spell.name)
            for spell in actor.creature.spells
            for target in (targets_for(state, actor) if is_harmful(spell) else allies)
        ]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        spell = spell_of(actor, action)
        if spell is None:
            return self.costs
        return next((cost for cost in COSTS if cost == spell.casting_time), FULL_ROUND)

    def lacks(self, state: State, actor: Combatant, action: Action) -> str:
        spell = spell_of(actor, action)
        blast = spell is not None and is_harmful(spell) and spell.effect and spell.effect.radius
        return "targets" if blast and not state.grid else ""

    def is_aimed(self, actor: Combatant, action: Action) -> bool:
        spell = spell_of(actor, action)
        return spell is not None and is_harmful(spell) and action.to is None and not action.targets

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
        if action.value is None and actor.counter(f"cast {spell.name}") >= spell.uses:
            return Refusal(SPELL, "spell-spent", actor=actor.name, spell=spell.name)
        if "V" in spell.components and "silenced" in actor.conditions:
            return Refusal(CONDITIONS, "barred-by", actor=actor.name, condition="silenced")
        reach = spell.range or max(5, natural_reach(actor))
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
            if _is_picked_out_by_sight(spell) and is_unseen(state, actor, target):
                return Refusal(SPELL, "spell-needs-sight", actor=actor.name, target=name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        spell = spell_of(actor, action)
        assert spell is not None
        if action.value is None:
            actor.set_counter(f"cast {spell.name}", actor.counter(f"cast {spell.name}") + 1)
        table.note(CASTS, actor, state.named.get(action.target), spell=spell.name)
        declared = replace(action, value=spell)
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


def _keeps_spell(table: Table, state: State, caster: Combatant, spell: Spell, step: Step) -> bool:
    rules = edition(state)
    spoken = "V" in spell.components and "finishing" not in step.flags
    if "V" in spell.components and "silenced" in caster.conditions and ALLOWED not in step.flags:
        return False
    if "entangled" in caster.conditions and "finishing" not in step.flags:
        bonus, dc = rules.concentration(table, state, caster), table.dc(15 + spell.level)
        if not table.check(ENTANGLED, caster, bonus, dc):
            return False
    if "defensively" in step.flags:
        dc = table.dc(rules.defensive_casting_dc(spell))
        if not table.check(DEFENSIVE, caster, concentration_bonus(table, state, caster), dc):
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


@step(RELEASE_SPELL_STEP)
def _release(table: Table, state: State, step: Step) -> None:
    caster, action = state.get(step.actor), step.action
    assert action is not None and isinstance(action.value, Spell)
    spell = action.value
    if not can_act(caster):
        table.note(LOST, caster, spell=spell.name)
        return
    aimed = [state.get(name) for name in dict.fromkeys((action.target, *action.targets)) if name]
    radius = spell.effect.radius if spell.effect else 0
    if spell.effect and spell.effect.shape != BURST and aimed:
        aimed = caught_from(state, caster, spell.effect, action)
    elif radius and state.grid and not action.targets:
        aimed = in_area(state, action.to or square_of(aimed[0] if aimed else caster), radius)
        if not is_harmful(spell):
            aimed = [ally for ally in aimed if ally.side == caster.side]
    elif radius and not action.targets and not is_harmful(spell):
        aimed = [ally for ally in state.combatants if ally.side == caster.side]
    elif not aimed:
        aimed = [caster]
    reached = [_lands_on(table, state, caster, c, spell, action) for c in aimed if is_there(c)]
    _take_effect(table, state, caster, spell, [each for each in reached if each is not None])
    if is_harmful(spell):
        end_invisibility(table, state, caster)


def _take_effect(
    table: Table,
    state: State,
    caster: Combatant,
    spell: Spell,
    landed: list[tuple[Combatant, bool]],
) -> None:
    """Where a save negates it, it has taken effect only on those who fail."""
    effect, names = spell.effect, [target.name for target, _ in landed]
    negated = effect is not None and effect.save is not None and not effect.save.half
    if names and not negated:
        table.note(TAKES_EFFECT, caster, spell=spell.name, targets=names)
    if effect is None:
        if names:
            table.note(REMINDER, caster, abilities=[spell.name])
        return
    failed = apply_effect(table, state, caster, [c for c, twice in landed if not twice], effect)
    doubled = _with_double_damage(effect)
    failed += apply_effect(table, state, caster, [c for c, twice in landed if twice], doubled)
    if failed and negated:
        table.note(TAKES_EFFECT, caster, spell=spell.name, targets=failed)


def _with_double_damage(effect: Effect) -> Effect:
    parts = [
        Damage(
            replace(part.dice, count=2 * part.dice.count, bonus=2 * part.dice.bonus), part.energy
        )
        for part in effect.damage
    ]
    return replace(effect, damage=tuple(parts))


def _lands_on(
    table: Table, state: State, caster: Combatant, target: Combatant, spell: Spell, action: Action
) -> tuple[Combatant, bool] | None:
    """Whom it reaches, and whether with a critical hit."""
    critical = False
    if target.side == caster.side and not is_harmful(spell):
        return target, critical
    if passes_through(spell, target):
        table.note(UNHARMED, caster, target, why="swarm-spell")
        return None
    creature = caster.creature
    if spell.touch:
        ranged = spell.touch == "ranged"
        bonus = (
            creature.bab
            + creature.modifier("dex" if ranged else "str")
            + size_modifier(creature.size)
        )
        touch = Attack(spell.name, bonus, touch=True, range=max(spell.range, 5) if ranged else 0)
        aim = Step(BARE_ROLL, flags=action.options, attack=touch)
        hurts = spell.effect is not None and bool(spell.effect.damage)
        outcome = touch_outcome(table, state, caster, target, touch, aim, TOUCH, hurts)
        if outcome == FAILURE:
            return None
        critical = outcome == THREAT
        if state.holds:
            target = edition(state).struck(table, state, caster, target, touch)
    resistance = target.creature.spell_resistance
    if not (spell.resistible and resistance):
        return target, critical
    level = table.tally("caster level", creature.caster_level or creature.hit_dice)
    overcome = table.check(RESISTANCE, caster, level, table.tally("SR", resistance), target)
    return (target, critical) if overcome else None
