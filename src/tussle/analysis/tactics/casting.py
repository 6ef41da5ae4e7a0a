"""Which of its automated spells a creature would cast now."""

from tussle.engine.combatant import DYING, Combatant
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.model.action import Action
from tussle.model.effects import Effect, Spell
from tussle.rules.d20.actions.spell_release import passes_through
from tussle.rules.d20.attack.opportunity import threateners
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.spellbook import is_harmful
from tussle.rules.d20.space.areas import in_area
from tussle.rules.d20.space.grid import distance, square_of


def proposals(state: State, actor: Combatant, foe: Combatant) -> list[Action]:
    """Best first: healing for the fallen, the highest harmful spell, a blessing before contact."""
    threatened = bool(threateners(state, actor, ()))
    options = frozenset(["defensively"]) if threatened else NO_FLAGS
    ranked: list[tuple[int, Spell, Combatant]] = []
    for spell in actor.creature.spells:
        effect = spell.effect
        if effect is None:
            continue
        if effect.healing is not None:
            ranked += [(100 + spell.level, spell, ally) for ally in _badly_hurt(state, actor)]
        elif is_harmful(spell):
            if _hurts(spell, effect, foe) and _spares_allies(state, actor, foe, effect):
                ranked.append((50 + spell.level, spell, foe))
        elif distance(state, actor, foe) > 30 and _lacks(actor, effect) and effect.modifiers:
            ranked.append((spell.level, spell, actor))
    ranked.sort(key=lambda entry: -entry[0])
    return [Action("cast", target.name, spell.name, options) for _, spell, target in ranked]


def _badly_hurt(state: State, actor: Combatant) -> list[Combatant]:
    return [
        ally
        for ally in state.combatants
        if ally.side == actor.side and is_there(ally)
        if ally.health == DYING or 0 <= 4 * ally.hp <= ally.creature.hp
    ]


def _hurts(spell: Spell, effect: Effect, foe: Combatant) -> bool:
    felt = any(part.energy not in foe.creature.immunities for part in effect.damage)
    return felt and not passes_through(spell, foe)


def _spares_allies(state: State, actor: Combatant, foe: Combatant, effect: Effect) -> bool:
    if not effect.radius or not state.grid:
        return True
    return all(
        caught.side != actor.side for caught in in_area(state, square_of(foe), effect.radius)
    )


def _lacks(actor: Combatant, effect: Effect) -> bool:
    return all(active.effect.name != effect.name for active in actor.effects)
