"""The sunder: a blow at a weapon, armour or carried gear. Each edition rolls it its own way."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.actions.manoeuvre import Contest, Manoeuvre
from tussle.rules.d20.attack.targeting import STATED
from tussle.rules.d20.attack.weapon_damage import roll_weapon_damage
from tussle.rules.d20.body.equipment import (
    ARMOR,
    CARRIED,
    POUCH,
    SHIELD,
    SYMBOL,
    carries,
    figures_of,
    spoil,
    worn,
)
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.d20.harm.damage import hurt

SUNDER: Final = rule("core.sunder")

SUNDERS: Final = Note(SUNDER, "sunders", seen=Seen("item"))
ITEM_HARMED: Final = Note(SUNDER, "item-harmed", seen=Seen("item", "outcome"))

_ADAMANTINE: Final = 20  # it ignores any lesser hardness


def item_aimed_at(target: Combatant, options: frozenset[str]) -> str:
    """Empty where the target has no such thing."""
    for kind in CARRIED:
        if kind in options:
            return kind if carries(target, kind) else ""
    for kind in (SHIELD, ARMOR):
        if kind in options:
            return kind if worn(target.creature, kind) is not None else ""
    held = [name for name in target.wielding if find_attack(target.creature, name) is not None]
    place = 1 if "off-hand" in options else 0
    return held[place] if place < len(held) else ""


class Sunder(Manoeuvre):
    """At the first weapon in the target's hands, unless an option names something else."""

    kind: str = "sunder"
    rule: str = SUNDER
    goal: str = SUNDERS.type
    accepts: tuple[str, ...] = (SHIELD, "off-hand", POUCH, SYMBOL, *STATED)
    tags: frozenset[Tag] = tagged("hostile", "attack", "manoeuvre")
    breaks_first: bool = False  # an item is broken at half its hit points

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        aims = [
            frozenset([aim]) for aim in (SHIELD, ARMOR, "off-hand", *CARRIED) if aim in self.accepts
        ]
        return [
            replace(action, options=aim)
            for action in super().candidates(state, actor)
            for aim in [NO_FLAGS, *aims]
            if item_aimed_at(state.get(action.target), aim)
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not item_aimed_at(state.get(action.target), action.options):
            return Refusal(SUNDER, "nothing-to-sunder", target=action.target)
        return super().impossible(state, actor, action)

    def goes_ahead(self, table: Table, state: State, attempt: Step) -> bool:
        return bool(item_aimed_at(state.get(attempt.target), attempt.flags))

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        actor, target, weapon = state.get(attempt.actor), state.get(attempt.target), attempt.attack
        assert weapon is not None
        item = item_aimed_at(target, attempt.flags)
        table.note(SUNDERS, actor, target, item=item)
        hardness = figures_of(target, item)[0]
        if "adamantine" in weapon.qualities and hardness < _ADAMANTINE:
            hardness = 0
        dealt = max(0, roll_weapon_damage(table, state, actor, target, weapon) - hardness)
        excess = harm_item(table, state, actor, target, item, dealt)
        if excess and has_feature(actor, "greater sunder"):
            hurt(table, state, actor, target, excess, qualities=weapon.qualities, because=SUNDER)


def harm_item(
    table: Table, state: State, actor: Combatant, bearer: Combatant, item: str, dealt: int
) -> int:
    """Apply damage that is past its hardness. Returns what is left over once it is destroyed."""
    sunder, whole = state.edition.actions.get("sunder"), figures_of(bearer, item)[1]
    before = bearer.counter(f"damage to {item}")
    lost = before + dealt
    bearer.set_counter(f"damage to {item}", min(whole, lost))
    outcome = "damaged" if dealt else "unharmed"
    if lost >= whole:
        outcome = "destroyed"
    elif isinstance(sunder, Sunder) and sunder.breaks_first and 2 * before < whole <= 2 * lost:
        outcome = "broken"
    table.note(ITEM_HARMED, actor, bearer, item=item, outcome=outcome)
    if outcome in ("broken", "destroyed"):
        spoil(bearer, item, outcome == "destroyed")
    return max(0, lost - whole)
