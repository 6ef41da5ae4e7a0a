"""A new manoeuvre has its own outcome, and a hold limits it like any other."""

import pytest
from staging import Stage, entry, rule, weapon

from tussle.model.attacks import TWO_HANDED
from tussle.rules.d20.actions.manoeuvre import Contest, Manoeuvre
from tussle.rules.editions import EDITIONS

pytestmark = pytest.mark.extends_the_source


class Shove(Manoeuvre):
    kind = "shove"

    def provokes(self, actor, weapon):
        return False

    def contest(self, table, state, attempt, damage):
        return Contest(True)

    def succeed(self, table, state, attempt, contest):
        state.get(attempt.target).mark("shoved")


@pytest.fixture(params=["3.5", "pf1"])
def stage(request, monkeypatch):
    rules = request.param
    monkeypatch.setitem(EDITIONS[rules].actions, "shove", Shove())
    ann = entry("Ann", "party", (0, 0), rules=rules, attacks=[weapon(grip=TWO_HANDED)])
    return Stage(ann, entry("Bo", "foes", (1, 0), rules=rules))


def test_it_does_its_own_thing_and_disarms_nobody(stage):
    stage.act("shove", "Bo")
    assert "shoved" in stage["Bo"].marks and stage["Bo"].wielding == ("sword",)


@rule("grapple.manoeuvre", "pf.victim-acts")
def test_it_is_not_made_with_a_two_handed_weapon_in_a_hold(stage):
    stage.act("set-hold", "Ann", name="Bo")
    assert stage.refusal("shove", "Bo") in ("grapple.manoeuvre", "pf.victim-acts")


@rule("grapple.pinned", "pf.pinned")
def test_the_pinned_cannot_make_it(stage):
    stage.act("set-hold", "Ann", name="Bo", options="pinned")
    assert stage.refusal("shove", "Bo", name="unarmed strike") in ("grapple.pinned", "pf.pinned")
