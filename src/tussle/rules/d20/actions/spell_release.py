"""core.spell: a spell that has been cast finds its targets, and lands on them or does not."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.memo import Memo
from tussle.engine.questions import FAILURE, SUCCESS, THREAT
from tussle.engine.register import OWN_SIDE, Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack, Damage
from tussle.model.effects import ARCS, BURST, Effect, Spell
from tussle.model.sizes import size_modifier
from tussle.rules.d20.actions.delivering import deliver
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL
from tussle.rules.d20.attack.attack_roll import touch_outcome
from tussle.rules.d20.body.conditions import can_act, is_conscious, is_there
from tussle.rules.d20.body.immunities import can_affect, is_immune
from tussle.rules.d20.body.reminders import REMINDER
from tussle.rules.d20.body.spellbook import caster_level, granted, is_harmful, is_harmful_to
from tussle.rules.d20.feature_rule import add_bonuses
from tussle.rules.d20.harm.damage import roll_part
from tussle.rules.d20.harm.effects import UNAFFECTED
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.harm.spreading import reach_target
from tussle.rules.d20.harm.swarms_and_incorporeal import UNHARMED, is_swarm
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.areas import caught_from, in_area
from tussle.rules.d20.space.grid import distance, square_of
from tussle.rules.d20.space.sight import walled_off
from tussle.rules.d20.space.spell_walls import standing_in, wall_squares

SPELL: Final = rule("core.spell")
TOUCH: Final = Roll(SPELL, "spell-touch", naturals=True)
RESISTANCE: Final = Roll(SPELL, "spell-resistance")
LOST: Final = Note(SPELL, "spell-lost", seen=Seen("spell"))
TAKES_EFFECT: Final = Note(SPELL, "spell-takes-effect", seen=OWN_SIDE)

RELEASE_SPELL_STEP: Final = StepName("release-spell")
RAY_STEP: Final = StepName("spell-ray")
SPELL_TARGET_STEP: Final = StepName("spell-target")

_APART: Final = 30  # the most feet between two targets of one spell
# By identity, since an effect is slower to hash than to copy. Holding it keeps its id its own.
_AS_CAST: Final[Memo[Effect]] = Memo()


def passes_through(spell: Spell, target: Combatant) -> bool:
    """A swarm is no one creature, to be picked out by a spell that harms."""
    effect = spell.effect
    return is_swarm(target) and effect is not None and not effect.radius and is_harmful(spell)


def targets_of(state: State, caster: Combatant, spell: Spell, action: Action) -> list[Combatant]:
    """Those who are named, those in its area, or else the caster."""
    aimed = [state.get(name) for name in dict.fromkeys((action.target, *action.targets)) if name]
    effect = spell.effect
    if effect is None:
        return aimed or [caster]
    if effect.shape != BURST and aimed:
        aimed = caught_from(state, caster, effect, action)
    elif effect.radius and not action.targets:
        aimed = _in_burst(state, caster, spell, effect, action, aimed)
    elif not aimed or (spell.personal and not effect.radius):
        aimed = [caster]
    elif spell.targets > 1 and not action.targets:
        aimed = _with_companions(state, caster, spell, effect, aimed[0])
    aimed = [each for each in aimed if is_there(each)]
    return _weakest(state, caster, effect, aimed, spell.hit_dice) if spell.hit_dice else aimed


def _in_burst(
    state: State,
    caster: Combatant,
    spell: Spell,
    effect: Effect,
    action: Action,
    aimed: list[Combatant],
) -> list[Combatant]:
    centre = caster if spell.personal or not aimed else aimed[0]
    if state.grid and effect.zone is not None and effect.zone.wall:
        at = action.to or square_of(centre)
        aimed = standing_in(state, wall_squares(state, caster, at, effect))
    elif state.grid:
        aimed = in_area(state, action.to or square_of(centre), effect.radius)
    elif spell.personal or not is_harmful(spell):
        aimed = state.combatants
    if is_harmful(spell) or effect.zone is not None:
        return [each for each in aimed if each is not caster or not spell.personal or effect.zone]
    # A helpful one picks the allies whom it helps, and the foes whom it harms.
    return [c for c in aimed if (c.side == caster.side) != is_harmful_to(caster, c, spell)]


def _with_companions(
    state: State, caster: Combatant, spell: Spell, effect: Effect, first: Combatant
) -> list[Combatant]:
    """The target, and as many of its side as the spell takes, the nearest first."""
    chosen = [first]
    others = [c for c in state.combatants if c.side == first.side and c is not first]
    for other in sorted(others, key=lambda each: distance(state, first, each)):
        if len(chosen) < spell.targets and other.present and is_conscious(other):
            known = caster.name not in other.unnoticed_by and not walled_off(state, caster, other)
            near = all(distance(state, other, each) <= _APART for each in chosen)
            if known and near and can_affect(state, caster, other, effect):
                chosen.append(other)
    return chosen


def _weakest(
    state: State, caster: Combatant, effect: Effect, caught: list[Combatant], hit_dice: int
) -> list[Combatant]:
    """Those of the fewest Hit Dice, while the spell has enough left for them."""
    open_to_it = [c for c in caught if is_conscious(c) and can_affect(state, caster, c, effect)]
    chosen: list[Combatant] = []
    for each in sorted(open_to_it, key=lambda each: each.creature.hit_dice):
        hit_dice -= each.creature.hit_dice
        if hit_dice >= 0:
            chosen.append(each)
    return chosen


def as_cast(effect: Effect, level: int) -> Effect:
    """Marked as a spell's, for dispelling and for bonuses against spells."""
    known = _AS_CAST.get(effect, level)
    if known is not None:
        return known
    marked = replace(
        effect,
        caster_level=level,
        tags=effect.tags | {"spell"},
        instead=tuple([as_cast(other, level) for other in effect.instead]),
        then=None if effect.then is None else as_cast(effect.then, level),
    )
    return _AS_CAST.keep(effect, level, marked)


@step(RELEASE_SPELL_STEP)
def _release(table: Table, state: State, step: Step) -> None:
    caster, action = state.get(step.actor), step.action
    assert action is not None and isinstance(action.value, Spell)
    spell = action.value
    if not can_act(caster):
        table.note(LOST, caster, spell=spell.name)
        return
    aimed = targets_of(state, caster, spell, action)
    hostile = is_harmful(spell) or any(is_harmful_to(caster, each, spell) for each in aimed)
    effect = spell.effect
    if effect is not None and (effect.summons is not None or effect.teleport):
        _take_effect(table, state, caster, action, [(caster, False)])
        if effect.teleport and state.turn.actor == caster.name:
            state.turn.standard = state.turn.move = False
    elif spell.rays > 1:
        aimed = [each for each in aimed if _gets_past(table, state, caster, each, spell)]
        for ray in reversed(range(spell.rays if aimed else 0)):
            state.push(Step(RAY_STEP, caster.name, aimed[ray % len(aimed)].name, action=action))
    else:
        reached = [_lands_on(table, state, caster, each, spell, action) for each in aimed]
        _take_effect(table, state, caster, action, [each for each in reached if each is not None])
    if hostile:
        end_invisibility(table, state, caster)


@step(RAY_STEP)
def _ray(table: Table, state: State, step: Step) -> None:
    caster, target, action = state.get(step.actor), state.get(step.target), step.action
    assert action is not None and isinstance(action.value, Spell)
    if is_there(target):
        outcome, target = _touch(table, state, caster, target, action.value, action)
        if outcome != FAILURE:
            _take_effect(table, state, caster, action, [(target, outcome == THREAT)])


def _is_negated(effect: Effect | None) -> bool:
    """By a save."""
    return effect is not None and effect.save is not None and not effect.save.half


def _take_effect(
    table: Table,
    state: State,
    caster: Combatant,
    action: Action,
    landed: list[tuple[Combatant, bool]],
) -> None:
    """Where a save negates it, it has taken effect only on those who fail."""
    spell: Spell = action.value
    names = [target.name for target, _ in landed]
    if names and not _is_negated(spell.effect):
        table.note(TAKES_EFFECT, caster, spell=spell.name, targets=names)
    if spell.effect is None:
        if names:
            table.note(REMINDER, caster, abilities=[spell.name])
        return
    effect = as_cast(spell.effect, caster_level(caster, spell))
    each = Step(SPELL_TARGET_STEP, action=action)
    if ARCS in effect.tags:
        _arc(table, state, caster, [c for c, _ in landed], effect, each)
        return
    deliver(table, state, caster, [c for c, twice in landed if not twice], effect, each)
    critical = [c for c, twice in landed if twice]
    if critical:
        deliver(table, state, caster, critical, _with_double_damage(effect), each)


def _arc(
    table: Table, state: State, caster: Combatant, struck: list[Combatant], bolt: Effect, each: Step
) -> None:
    """One roll serves for the bolt and for its arcs, which are its `then`."""
    assert each.action is not None and bolt.then is not None
    first = each.action.target or each.action.targets[0]
    amounts = tuple([roll_part(table, caster, None, part) for part in bolt.damage if struck])
    main = replace(bolt, then=None)
    for target in reversed(struck):
        own = main if target.name == first else bolt.then
        state.push(
            replace(each, actor=caster.name, target=target.name, effect=own, amounts=amounts)
        )


@step(SPELL_TARGET_STEP)
def _reach(table: Table, state: State, step: Step) -> None:
    assert step.action is not None
    spell: Spell = step.action.value
    if reach_target(table, state, step) and _is_negated(spell.effect):
        table.note(TAKES_EFFECT, state.get(step.actor), spell=spell.name, targets=[step.target])


def _with_double_damage(effect: Effect) -> Effect:
    parts = [
        Damage(
            replace(part.dice, count=2 * part.dice.count, bonus=2 * part.dice.bonus), part.energy
        )
        for part in effect.damage
    ]
    others = [_with_double_damage(other) for other in effect.instead]
    return replace(effect, damage=tuple(parts), instead=tuple(others))


def _lands_on(
    table: Table, state: State, caster: Combatant, target: Combatant, spell: Spell, action: Action
) -> tuple[Combatant, bool] | None:
    """Whom it reaches, and whether with a critical hit."""
    if target.side == caster.side and not is_harmful_to(caster, target, spell):
        return target, False
    outcome: int = SUCCESS
    if spell.touch and not passes_through(spell, target):
        outcome, target = _touch(table, state, caster, target, spell, action)
    if outcome == FAILURE or not _gets_past(table, state, caster, target, spell):
        return None
    return target, outcome == THREAT


def _touch(
    table: Table, state: State, caster: Combatant, target: Combatant, spell: Spell, action: Action
) -> tuple[int, Combatant]:
    """The outcome of its touch attack, and whom that lands on."""
    creature, effect, ranged = caster.creature, spell.effect, spell.touch == "ranged"
    ability = creature.modifier("dex" if ranged or "str" not in creature.abilities else "str")
    bonus = creature.bab + ability + size_modifier(creature.size)
    touch = Attack(spell.name, bonus, touch=True, range=max(spell.range, 5) if ranged else 0)
    aim = Step(BARE_ROLL, flags=action.options, attack=touch)
    hurts = effect is not None and bool(effect.damage)
    strays_first = bool(state.holds) and edition(state).shot_strays_first(state)
    if strays_first:
        target = edition(state).struck(table, state, caster, target, touch)
    outcome = touch_outcome(table, state, caster, target, touch, aim, TOUCH, hurts)
    if outcome != FAILURE and state.holds and not strays_first:
        target = edition(state).struck(table, state, caster, target, touch)
    return outcome, target


def _gets_past(
    table: Table, state: State, caster: Combatant, target: Combatant, spell: Spell
) -> bool:
    """Its being a swarm, and its spell resistance."""
    if passes_through(spell, target):
        table.note(UNHARMED, caster, target, why="swarm-spell")
        return False
    if spell.resistible and target is not caster and is_immune(state, target, "magic"):
        table.note(UNAFFECTED, caster, target, effect=spell.name)
        return False
    if target is not caster and 0 < granted(target, "spell-levels-barred") >= spell.level:
        table.note(UNAFFECTED, caster, target, effect=spell.name)
        return False
    resistance = max(target.creature.spell_resistance, granted(target, "spell-resistance"))
    if not (spell.resistible and resistance) or target is caster:
        return True
    level = table.tally("caster level", caster_level(caster, spell))
    add_bonuses(level, caster, "spell-penetration")
    return bool(table.check(RESISTANCE, caster, level, table.tally("SR", resistance), target))
