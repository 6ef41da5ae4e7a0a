"""Getting out of a grapple, a pin or a gullet, and letting go."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Choice, Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.rules.d20.body.bonds import is_impersonal
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.body.holdable import SWALLOWED, keeps_grip, moves_freely
from tussle.rules.d20.body.special_holds import (
    ENGULFED,
)
from tussle.rules.d20.turns.costs import ATTACK_COST, FREE, STANDARD, can_pay
from tussle.rules.dnd35.grapple.by_effect import escapes_effect
from tussle.rules.dnd35.grapple.check import add_slipperiness, bonus_against, check_bonus
from tussle.rules.dnd35.grapple.ending import ENDS, part, unpin
from tussle.rules.dnd35.grapple.hold_action import HoldAction
from tussle.rules.dnd35.grapple.holds import (
    ATTACHED,
    GRAPPLE,
    LATCHED,
    engages,
    pins_on,
)
from tussle.rules.dnd35.grapple.iteratives import ESCAPED, add_later_attack, count_refusal
from tussle.rules.dnd35.grapple.pins import PINNED, PINNING
from tussle.rules.dnd35.grapple.starting import IMMUNE
from tussle.rules.dnd35.grapple.swallowing import SWALLOW_WHOLE

ESCAPE: Final = rule("grapple.escape")
ESCAPE_ARTIST: Final = rule("grapple.escape-artist")

HOLD_ON: Final = Choice(ESCAPE, "hold-on")
ESCAPE_CHECK: Final = Roll(ESCAPE, "escape")
WRIGGLE: Final = Roll(ESCAPE_ARTIST, "escape-artist")
ESCAPES: Final = Note(ESCAPE, "escapes", seen=Seen("pin"))
SLIPS: Final = Note(IMMUNE, "slips-free", seen=Seen())
RELEASES: Final = Note(ENDS, "releases", seen=Seen())

BY_SKILL: Final = frozenset(["escape-artist"])


def _holds_to_break(state: State, actor: Combatant) -> list[Hold]:
    """A pin comes first; then every hold that keeps it grappling."""
    return pins_on(state, actor) or [
        hold for hold in state.holds if hold.kind != ATTACHED and engages(hold, actor.name)
    ]


class Escape(HoldAction):
    """From all who hold it. `to` is the adjacent square that it would rather end in."""

    kind: str = "escape"
    rule: str = ESCAPE
    accepts: tuple[str, ...] = ("escape-artist",)
    needs_target: bool = False
    trigger: str = ""
    goal: str = ESCAPES.type
    tags: frozenset[Tag] = tagged("escapes", "needs-a-hand")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if not _holds_to_break(state, actor):
            return []
        return [Action(self.kind), Action(self.kind, options=BY_SKILL)]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return STANDARD if "escape-artist" in action.options else ATTACK_COST

    def lacks(self, state: State, actor: Combatant, action: Action) -> str:
        """Out of a pin or a gullet, it stays where it is."""
        holds = _holds_to_break(state, actor)
        stays = pins_on(state, actor) or any(hold.kind == SWALLOWED for hold in holds)
        return "square" if state.grid and not stays else ""

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not _holds_to_break(state, actor):
            return Refusal(ESCAPE, "not-grappling", actor=actor.name)
        return None

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        holds = _holds_to_break(state, actor)
        if moves_freely(actor):
            table.note(SLIPS, actor)
        elif not _beats_holders(table, state, actor, holds, action, penalty):
            return
        first = holds[0]
        rival = None if is_impersonal(first) else state.get(first.other(actor.name))
        if pins_on(state, actor):
            for hold in holds:
                unpin(state, hold)
            table.note(ESCAPES, actor, rival, pin=True, rule=PINNED)
        elif first.kind == SWALLOWED and first.limb != ENGULFED:
            state.change_hold(first, kind=GRAPPLE, since=state.turn_number, damage_inside=0)
            table.note(ESCAPES, actor, rival, mouth=True, rule=SWALLOW_WHOLE)
        else:
            more = can_pay(state, actor, ATTACK_COST) and count_refusal(state, actor) is None
            table.note(ESCAPES, actor, rival, setting="attacks-after-escape" if more else "")
            state.turn.mark(ESCAPED)
            clinging = [h for h in holds if LATCHED in h.marks and h.victim == actor.name]
            for hold in clinging:
                state.change_hold(unpin(state, hold), kind=ATTACHED)
            part(table, state, [hold for hold in holds if hold not in clinging], actor, action.to)


def _beats_holders(
    table: Table, state: State, actor: Combatant, holds: list[Hold], action: Action, penalty: int
) -> bool:
    rivals: list[tuple[Combatant, Tally]] = []
    for hold in holds:
        rival = state.get(hold.other(actor.name))
        if is_impersonal(hold):
            continue
        if hold.kind == SWALLOWED:
            resists = not is_helpless(rival)
        else:
            resists = keeps_grip(rival) and table.agrees(HOLD_ON, rival, actor)
        if resists:
            rivals.append((rival, bonus_against(state, rival, actor, table.listening)))
    if "escape-artist" in action.options:
        roll, bonus = WRIGGLE, skill_bonus(state, actor, "escape artist", table.listening)
    else:
        roll, bonus = ESCAPE_CHECK, check_bonus(state, actor, table.listening)
        add_slipperiness(bonus, state, actor)
        add_later_attack(bonus, state, actor, penalty)
    return table.beats_all(roll, actor, bonus, rivals) and all(
        escapes_effect(table, actor, bonus, hold) for hold in holds if is_impersonal(hold)
    )


class Release(ActionRule):
    """For one who has the upper hand: a pinner, a limb's owner, an attached creature."""

    kind: str = "release"
    rule: str = ENDS
    costs: Cost = FREE
    needs_target: bool = True
    goal: str = RELEASES.type
    tags: frozenset[Tag] = tagged("in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, hold.other(actor.name))
            for hold in state.holds_of(actor)
            if hold.kind == GRAPPLE or (hold.kind == ATTACHED and hold.holder == actor.name)
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if state.hold_between(actor, state.get(action.target)) is None:
            return Refusal(ENDS, "no-hold-between", actor=actor.name, target=action.target)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hold = state.hold_between(actor, state.get(action.target))
        assert hold is not None
        one_sided = hold.holder == actor.name and (hold.limb_only or hold.kind == ATTACHED)
        if one_sided or hold.pinner == actor.name or not keeps_grip(state.get(action.target)):
            return None
        return Refusal(ENDS, "both-hold", actor=actor.name, target=action.target)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        target = state.get(action.target)
        hold = state.hold_between(actor, target)
        assert hold is not None
        table.note(RELEASES, actor, target, rule=PINNING if hold.pinner else ENDS)
        part(table, state, [hold])
