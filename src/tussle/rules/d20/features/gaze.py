"""A gaze: meeting it or not, and aiming it."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Choice, Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import WHEN_SEEN, Feature
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.conditions import can_act, first_of, is_conscious
from tussle.rules.d20.feature_rule import FEATURE_STEP, FEATURES
from tussle.rules.d20.registry import entry_for
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import AVERTS_FROM, SHUT_AGAINST, is_out_of_sight, walled_off

EYES: Final = Choice(FEATURES, "eyes", reaction=True)
GUARDS_EYES: Final = Note(FEATURES, "eyes", seen=Seen("way"))
AVOIDS: Final = Roll(FEATURES, "avoids-gaze")

AIMED: Final = "aimed"  # a flag of the step
_EYES_CLOSED: Final = frozenset(["asleep", "petrified", "unconscious"])


def can_meet_gaze(state: State, gazer: Combatant, viewer: Combatant) -> bool:
    for each in (gazer, viewer):
        if not is_conscious(each) or first_of(each, _EYES_CLOSED):
            return False
    return viewer.name not in gazer.unnoticed_by and not is_out_of_sight(state, viewer, gazer)


def meets_gaze(table: Table, gazer: Combatant, viewer: Combatant, aimed: bool) -> bool:
    """It chooses as its turn begins, and keeps to that until the next."""
    if viewer.side == gazer.side:
        return not table.chance(AVOIDS, viewer, 50, gazer)
    if not aimed and can_act(viewer):
        way = table.choose(EYES, viewer, ["avert", "shut", "look"], gazer)
        if way != "look":
            viewer.mark((AVERTS_FROM if way == "avert" else SHUT_AGAINST) + gazer.name)
            table.note(GUARDS_EYES, viewer, gazer, way=way)
    if SHUT_AGAINST + gazer.name in viewer.marks:
        return False
    averts = AVERTS_FROM + gazer.name in viewer.marks
    return not (averts and table.chance(AVOIDS, viewer, 50, gazer))


def _gaze_of(actor: Combatant) -> Feature | None:
    """Where its edition lets it be aimed."""
    rules = actor.creature.rules
    for feature in actor.creature.features:
        entry = entry_for("gaze", rules) if feature.trigger == WHEN_SEEN else None
        if entry is not None and entry.keys(rules).get("aimed"):
            return feature
    return None


class AimGaze(ActionRule):
    kind: str = "gaze"
    rule: str = FEATURES
    needs_target: bool = True
    trigger: str = "attacks"
    tags: frozenset[Tag] = tagged("hostile", "special-ability")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        foes = targets_for(state, actor) if _gaze_of(actor) else []
        return [Action(self.kind, foe.name) for foe in foes]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if _gaze_of(actor) is None:
            return Refusal(self.rule, "no-such-feature", actor=actor.name, feature=self.kind)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        gaze, target = _gaze_of(actor), state.get(action.target)
        assert gaze is not None
        if distance(state, actor, target) > gaze.feet or walled_off(state, actor, target):
            return Refusal(self.rule, "out-of-range", target=target.name, weapon=gaze.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        flags = frozenset([AIMED])
        state.push(Step(FEATURE_STEP, actor.name, action.target, flags, feature=_gaze_of(actor)))
