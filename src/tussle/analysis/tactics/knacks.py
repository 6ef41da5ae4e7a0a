"""When a monster changes shape, sprints, takes an extra action, or attacks all at once."""

from typing import Final

from tussle.analysis.tactics.spell_worth import weapon_worth
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.features import Feature
from tussle.rules.d20.actions.charge import SPRINTING_CHARGE
from tussle.rules.d20.body.forms import OWN_FORMS, SHAPE_KINDS
from tussle.rules.d20.body.speed import SPRINT, speed_of
from tussle.rules.d20.features.bursts_of_speed import EXTRA_ACTION, EXTRA_MOVE
from tussle.rules.d20.features.shape_changing import figures_in, other_forms
from tussle.rules.d20.features.spewing import LAVA_PUDDLE
from tussle.rules.d20.features.volleys import VOLLEY, swings_of
from tussle.rules.d20.space.grid import distance, natural_reach, sharing_with
from tussle.rules.d20.turns.legality import first_legal

KNACKS: Final = frozenset(
    [*SHAPE_KINDS, SPRINT, SPRINTING_CHARGE, EXTRA_MOVE, EXTRA_ACTION, VOLLEY, LAVA_PUDDLE]
)
_WORTH_A_CHANGE: Final = 1.25  # times as good, since the change costs an action


def proposals(state: State, actor: Combatant, foe: Combatant, feature: Feature) -> list[Action]:
    """For one of `KNACKS`, legal or not."""
    kind, turn = feature.kind, state.turn
    gap = distance(state, actor, foe) - max(5, natural_reach(actor))
    if kind == EXTRA_ACTION or kind == EXTRA_MOVE:
        # A move that it has taken is given back for a full attack, or for closing in.
        useful = turn.standard and (gap > 0 or _has_routine(actor.creature))
        return [Action(kind.replace(" ", "-"))] if useful else []
    if not turn.standard or (state.holds and state.holds_of(actor)):
        return []
    if kind in SHAPE_KINDS:
        return _better_form(actor) if kind == OWN_FORMS or state.round <= 1 else []
    if kind == SPRINT:
        return [Action(kind)] if turn.move and gap > 2 * speed_of(state, actor) else []
    if kind == SPRINTING_CHARGE:
        return [Action("charge", foe.name)] if gap > 2 * speed_of(state, actor) else []
    if kind == VOLLEY:
        worth = sum([swing.damage.average() for swing in swings_of(actor, feature)], 0.0)
        best = [sum([swing.damage.average() for swing in r], 0.0) for r in actor.creature.routines]
        shoots = feature.feet > 0
        wanted = gap > 0 if shoots else gap <= 0 and worth > max(best, default=0.0)
        return [Action(kind, foe.name)] if wanted else []
    underfoot = any(other.side != actor.side for other in sharing_with(state, actor))
    return [Action("lava-puddle")] if state.grid and underfoot else []


def once_more(state: State, actor: Combatant, foe: Combatant | None) -> Action | None:
    """The extra action, when all else is spent and a foe is still within reach."""
    if foe is None or state.turn.standard or actor.entry.tactic == "passive":
        return None
    if distance(state, actor, foe) > max(5, natural_reach(actor)):
        return None
    return first_legal(state, actor, [Action("extra-action")])


def _has_routine(creature: Creature) -> bool:
    return any(len(routine) > 1 for routine in creature.routines)


def _prowess(form: Creature) -> float:
    """Each ability, and each point of damage reduction and of AC, adds a share."""
    reduction = max([each.amount for each in form.reductions], default=0)
    tricks = len([each for each in form.features if each.trigger]) + (form.breath is not None)
    return (1 + weapon_worth(form)) * (1 + reduction / 10 + tricks) * max(1, form.ac)


def _better_form(actor: Combatant) -> list[Action]:
    """A caster keeps its own hands and voice."""
    if actor.creature.spells and all(each.kind != OWN_FORMS for each in actor.creature.features):
        return []
    ranked = [(_prowess(figures_in(actor, name)), name) for name in other_forms(actor)]
    if not ranked or max(ranked)[0] < _WORTH_A_CHANGE * _prowess(actor.creature):
        return []
    return [Action("change-shape", name=max(ranked)[1])]
