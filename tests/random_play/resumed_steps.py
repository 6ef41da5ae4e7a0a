"""Watches every step: nobody moves, or finishes an action, that its present state forbids."""

from contextlib import contextmanager
from unittest.mock import patch

from tussle.engine.driver import STEPS
from tussle.rules.d20.body.conditions import can_act

FINISHING = ["pick-up", "stand-up", "sheathe", "grapple-action", "grapple-draw", "pf-maintain"]


def holders_of(state, who):
    return {h.holder for h in state.holds if h.victim == who.name and h.kind != "attached"}


def may_not_walk(state, step):
    mover = state.get(step.actor)
    came_along = set(step.action.targets) if "allowed" in step.flags else set()
    tripped = "prone" in mover.conditions and not step.flags & {"crawl", "allowed"}
    held = state.edition.name != "4e" and holders_of(state, mover) - came_along
    return not can_act(mover) or tripped or held


def may_not_move_in(state, step):
    mover = state.get(step.actor)
    return not can_act(mover) or holders_of(state, mover) - {step.target}


def may_not_finish(state, step):
    actor = state.get(step.actor)
    waived = "allowed" in step.action.options
    barred = state.holds and state.edition.forbids(state, actor, step.action)
    return not can_act(actor) or (barred and not waived)


def may_not_strike(state, step):
    actor = state.get(step.actor)
    pinned = "pinned" in state.edition.hold_conditions(state, actor)
    barred = pinned or actor.conditions & {"nauseated", "panicked"}
    return not can_act(actor) or (barred and "allowed" not in step.flags)


def watched(run, forbidden):
    def watching(table, state, step):
        if not table.listening or not forbidden(state, step):
            run(table, state, step)
            return
        actor, told = state.get(step.actor), len(table.events)
        square = (actor.x, actor.y)
        run(table, state, step)
        happened = {event.type for event in table.events[told:]}
        assert "placed" in happened or (actor.x, actor.y) == square, f"{actor.name} moved: {step}"
        if forbidden in (may_not_finish, may_not_strike):
            assert happened <= {"called-off", "foiled"}, f"{happened} in {step}"

    return watching


@contextmanager
def watching_steps():
    tests = dict.fromkeys(FINISHING, may_not_finish)
    tests |= {"walk": may_not_walk, "grapple-move-in": may_not_move_in}
    tests |= {"strike": may_not_strike, "manoeuvre": may_not_strike}
    with patch.dict(STEPS, {name: watched(STEPS[name], test) for name, test in tests.items()}):
        yield
