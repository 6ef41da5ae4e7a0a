"""What a Pathfinder character does with its grappling feats."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.body.holdable import moves_freely
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.feature_rule import has_feature

_NONLETHAL: Final = frozenset(["nonlethal"])
_REWARD_A_PIN: Final = ["pinning knockout", "pinning rend", "stunning pin", "neckbreaker"]


def openings(state: State, actor: Combatant, foe: Combatant) -> list[Action]:
    """Before it takes hold or strikes, best first."""
    wanted = [Action("pull-out")] if state.items and actor.effects else []
    if has_feature(actor, "inescapable grasp") and moves_freely(foe):
        wanted.append(Action("inescapable-grasp", foe.name))
    if has_feature(actor, "snapping turtle style"):
        wanted.append(Action("snapping-turtle-style"))
    if (
        has_feature(actor, "jawbreaker")
        and foe.creature.spells
        and "silenced" not in foe.conditions
    ):
        wanted.append(Action("jawbreaker", foe.name))
    if has_feature(actor, "bonebreaker"):
        wanted.append(Action("bonebreaker", foe.name))
    if has_feature(actor, "greater whip mastery") and not state.holds_of(actor):
        wanted.append(Action("whip-grapple", foe.name))
    return wanted


def in_control(actor: Combatant, hold: Hold, victim: Combatant) -> list[Action]:
    """Ahead of plain damage, best first."""
    wanted = []
    slippery = moves_freely(victim) or has_feature(victim, "salve of slipperiness")
    if slippery and has_feature(actor, "inescapable grasp"):
        wanted.append(Action("inescapable-grasp", victim.name))
    if has_feature(actor, "chokehold") and victim.creature.spells:
        wanted.append(Action("chokehold", victim.name))
    drain = actor.creature.blood_drain
    drinks = drain is not None and drain.needs_pin and not is_unliving(victim)
    if drinks or any(has_feature(actor, feat) for feat in _REWARD_A_PIN):
        wanted.append(Action("pin", victim.name))
    if hold.pinner and has_feature(actor, "pinning knockout") and not is_unliving(victim):
        wanted.append(Action("grapple-damage", victim.name, options=_NONLETHAL))
    return wanted
