"""When a feint pays: as a move action, before a sneak attack that it would not otherwise get."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.model.action import Action
from tussle.rules.d20.attack.armor_class import why_denied_dex
from tussle.rules.d20.attack.weapon_damage import is_immune_to_criticals
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.d20.space.threat import flanks
from tussle.rules.d20.turns.legality import first_legal


def feint_first(state: State, actor: Combatant, foe: Combatant) -> Action | None:
    if actor.creature.sneak_attack is None or not has_feature(actor, "improved feint"):
        return None
    exposed = why_denied_dex(state, foe, actor) or flanks(state, actor, foe, NO_FLAGS)
    if exposed or not state.turn.move or is_immune_to_criticals(state, foe):
        return None
    return first_legal(state, actor, [Action("feint", foe.name)])
