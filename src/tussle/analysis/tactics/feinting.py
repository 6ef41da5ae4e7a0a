"""When a feint pays: as a move action, before a sneak attack that it would not otherwise get."""

from typing import Final

from tussle.analysis.tactics.prospects import blows_against
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.model.action import Action
from tussle.rules.d20.attack.armor_class import why_denied_dex
from tussle.rules.d20.attack.weapon_damage import is_immune_to_criticals
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.d20.space.sight import SHUT_AGAINST
from tussle.rules.d20.space.threat import flanks
from tussle.rules.d20.turns.legality import first_legal

_HITS: Final = 0.8  # how often a foe that is caught off guard is taken to be hit


def feint_first(state: State, actor: Combatant, foe: Combatant) -> Action | None:
    if actor.creature.sneak_attack is None or not has_feature(actor, "improved feint"):
        return None
    exposed = why_denied_dex(state, foe, actor) or flanks(state, actor, foe, NO_FLAGS)
    if exposed or not state.turn.move or is_immune_to_criticals(state, foe):
        return None
    if SHUT_AGAINST + foe.name in actor.marks:  # what it cannot see it cannot sneak attack
        return None
    chance = 0.6 if foe.creature.abilities.get("int", 0) > 2 else 0.2
    gain = chance * _HITS * actor.creature.sneak_attack.average()
    if gain <= blows_against(actor, foe, True) - blows_against(actor, foe, False):
        return None
    return first_legal(state, actor, [Action("feint", foe.name)])
