"""The feats that join a trip to a grapple: Under and Over, Felling Escape and the ki throws."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost
from tussle.engine.register import Choice, Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import UNARMED_STRIKE
from tussle.model.features import Feature
from tussle.rules.d20.actions.manoeuvre import UNPROVOKING
from tussle.rules.d20.feature_rule import has_feature, register
from tussle.rules.d20.harm.hazards import entering_hazards, hazards_under
from tussle.rules.d20.holds.side_by_side import squares_beside
from tussle.rules.d20.space.grid import put
from tussle.rules.d20.turns.costs import IMMEDIATE
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.grapple.moving import square_name
from tussle.rules.pf1.ki import has_ki_pool, lacks_ki, spend_ki
from tussle.rules.pf1.reactions import GrappleInReturn, Reaction
from tussle.rules.pf1.wrestling import Moment, WrestlingRule

UNDER_AND_OVER: Final = "feature.under-and-over"
KI_THROW: Final = "feature.ki-throw"

WHERE_TO: Final = Choice(KI_THROW, "ki-throw")
THROW_LARGER: Final = Choice(KI_THROW, "ki-throw-larger", reaction=True)
THROWS: Final = Note(KI_THROW, "ki-throws", seen=Seen("to"))


class TripInReturn(Reaction):
    def attempt(self, foe: Combatant) -> Action:
        return Action("trip", foe.name, UNARMED_STRIKE, frozenset([self.kind]))

    def applies(self, state: State, owner: Combatant, foe: Combatant, step: Step) -> bool:
        return state.edition.actions["trip"].fits_opportunity(state, owner, self.attempt(foe))

    def act(self, table: Table, state: State, owner: Combatant, foe: Combatant) -> None:
        state.edition.actions["trip"].take_opportunity(table, state, owner, self.attempt(foe))


class UnderAndOver(TripInReturn):
    kind: str = "under and over"
    moments: tuple[str, ...] = ("resisted",)
    costs: Cost = IMMEDIATE

    def attempt(self, foe: Combatant) -> Action:
        return Action("trip", foe.name, UNARMED_STRIKE, frozenset([self.kind, UNPROVOKING]))

    def applies(self, state: State, owner: Combatant, foe: Combatant, step: Step) -> bool:
        return foe.size > owner.size and super().applies(state, owner, foe, step)

    def adjust_cmb(
        self, tally: Tally, state: State, owner: Combatant, kind: str, flags: frozenset[str]
    ) -> None:
        if self.kind in flags:
            tally.add(self.kind, 2, UNDER_AND_OVER)


class FellingEscape(TripInReturn):
    kind: str = "felling escape"
    moments: tuple[str, ...] = ("escaped",)


def _thrown(foe: Combatant) -> str:
    """Marks a turn in which ki was spent to throw this larger foe."""
    return f"ki-thrown {foe.name}"


def _pays_for_size(table: Table, state: State, monk: Combatant, foe: Combatant) -> bool:
    points = foe.size - monk.size
    if not has_ki_pool(monk) or lacks_ki(monk, points, KI_THROW):
        return False
    if not table.agrees(THROW_LARGER, monk, foe):
        return False
    spend_ki(table, monk, points)
    state.turn.mark(_thrown(foe))
    return True


class KiThrow(WrestlingRule):
    kind: str = "ki throw"

    def answers(self, moment: Moment) -> bool:
        return moment == "tripped"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, foe = state.get(step.actor), state.get(step.target)
        squares = squares_beside(state, owner, foe) if state.grid else []
        if state.holds_of(foe) or (state.grid and not squares):
            return
        if foe.size > owner.size and not _pays_for_size(table, state, owner, foe):
            return
        names = [square_name(square) for square in squares]
        if names:
            were_on = hazards_under(state, [foe])
            put(state, foe, squares[names.index(table.choose(WHERE_TO, owner, names, foe))])
            table.note(THROWS, owner, foe, to=[foe.x, foe.y])
            state.pending += entering_hazards(state, [foe], were_on)


class BindingThrow(GrappleInReturn):
    kind: str = "binding throw"
    moments: tuple[str, ...] = ("tripped",)

    def applies(self, state: State, owner: Combatant, foe: Combatant, step: Step) -> bool:
        in_size = foe.size <= owner.size or _thrown(foe) in state.turn.marks
        thrown = has_feature(owner, "ki throw") and in_size
        return thrown and super().applies(state, owner, foe, step)


register(UnderAndOver(Choice(UNDER_AND_OVER, "under-and-over", reaction=True)), NAME)
register(FellingEscape(Choice("feature.felling-escape", "felling-escape", reaction=True)), NAME)
register(KiThrow(), NAME)
register(BindingThrow(Choice("feature.binding-throw", "binding-throw", reaction=True)), NAME)
