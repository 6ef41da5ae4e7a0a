"""An action that was interrupted goes on only where it is still allowed."""

import pytest
from dnd35.wrestlers import BOW, DAGGER, GREATSWORD, WIN, ann, beast, bob, held, pairs, square
from featured import feature
from pf1_staging import beast as pf_beast
from pf1_staging import held as pf_held
from pf1_staging import pf
from staging import Stage, entry, rule

MONK = {"feats": ["improved grapple", "improved trip", "improved unarmed strike"], "attacks": []}
NO_BLOW = {"opportunity": "no"}


def readied(first, second, kind, trigger="moves"):
    stage = Stage(first, second)
    stage.act("ready", name=trigger, then={"kind": kind})
    stage.end_turn()
    return stage


def cy(at, **figures):
    return entry("Cy", "b", at, **(MONK | figures))


@rule("start.ready", "grapple.no-move")
def test_a_readied_grapple_stops_a_withdrawal():
    stage = readied(ann(**MONK), bob(), "grapple")
    stage.act("withdraw", to=(8, 0), dice=[15, *WIN, 2])
    assert pairs(stage) == {("Ann", "Bob")}
    assert square(stage, "Ann") == square(stage, "Bob") == (1, 0)


@rule("start.ready", "pf.grappled")
@pytest.mark.parametrize("kind", ["grapple", "trip"])
def test_in_pathfinder_nobody_walks_out_of_a_readied_manoeuvre(kind):
    stage = readied(pf("A", "a", (0, 0), **MONK), pf("B", "b", (1, 0)), kind)
    stage.act("withdraw", to=(8, 0), dice=[19])
    assert square(stage, "B") == (1, 0)
    assert stage.conditions("B") == {"grappled" if kind == "grapple" else "prone"}


@rule("start.ready")
def test_a_readied_grapple_that_fails_stops_nobody():
    stage = readied(ann(**MONK), bob(), "grapple")
    stage.act("withdraw", to=(8, 0), dice=[1])
    assert square(stage, "Bob") == (8, 0)


@rule("start.ready", "core.ranged")
def test_an_archer_who_is_tripped_does_not_shoot():
    stage = readied(
        pf("A", "a", (0, 0), **MONK), pf("B", "b", (1, 0), attacks=[BOW]), "trip", "attacks"
    )
    stage.act("attack", "A", [19], NO_BLOW)
    assert stage.noted("foiled") and stage["A"].hp == 30


@rule("grapple.move")
def test_a_drag_stops_when_a_newcomer_takes_hold():
    stage = held(ann(), bob(), cy((2, 0)))
    stage.act("grapple-move", to=(-2, 0), dice=[*WIN, *WIN, 2], choices={"opportunity": "grapple"})
    assert pairs(stage) == {("Ann", "Bob"), ("Cy", "Ann")}
    assert square(stage, "Ann") == square(stage, "Bob") == (1, 0)


@rule("pf.move")
def test_a_pathfinder_drag_stops_when_the_controller_is_grabbed():
    stage = pf_held(Stage(pf("A", "a", (0, 0)), pf("B", "b", (1, 0)), pf_beast("C", "b", (0, 1))))
    stage.act("grapple-move", "B", [15, 15, 1, 15], to=(-3, 0))
    assert ("C", "A") in pairs(stage) and square(stage, "A") == (0, 0)


@rule("grapple.start-move-in")
def test_one_seized_on_the_way_in_never_gets_there():
    stage = Stage(ann(**MONK), bob(), cy((-1, 0)))
    stage.act("grapple", "Bob", [15, *WIN, 2, *WIN, 2], {"opportunity": "grapple"})
    assert pairs(stage) == {("Cy", "Ann")}
    assert (square(stage, "Ann"), square(stage, "Bob")) == ((0, 0), (1, 0))


@rule("core.weapons")
def test_one_who_is_grabbed_does_not_pick_up_a_greatsword():
    stage = Stage(bob(attacks=[GREATSWORD]), beast())
    stage.act("drop", name="greatsword")
    stage.act("pick-up", name="greatsword", dice=[15, 1, *WIN])
    assert stage.noted("called-off") and not stage["Bob"].wielding


@rule("pf.victim-acts")
def test_nor_in_pathfinder_but_a_dagger_takes_one_hand():
    for weapon, in_hand in [(GREATSWORD, ()), (DAGGER, ("dagger",))]:
        stage = Stage(pf("B", "b", (1, 0), attacks=[weapon]), pf_beast())
        stage.act("drop", name=weapon.name)
        stage.act("pick-up", name=weapon.name, dice=[15, 1, 15])
        assert stage["B"].wielding == in_hand


@rule("grapple.other-actions")
@pytest.mark.parametrize(("listed", "prone"), [("closed", True), ("open", False)])
def test_one_who_is_grabbed_stands_up_only_where_a_grappler_may(listed, prone):
    stage = Stage(bob(), beast(), settings={"grapple-action-list": listed})
    stage.act("drop-prone")
    stage.act("stand-up", dice=[15, 1, *WIN])
    assert ("prone" in stage.conditions("Bob")) == prone


@rule("core.weapons")
def test_a_weapon_is_sheathed_only_after_the_blow_that_it_provokes():
    stage = Stage(bob(), beast(), settings={"grapple-action-list": "closed"})
    stage.act("drop", name="sword", options="sheathe", dice=[15, 1, *WIN])
    assert stage["Bob"].wielding == ("sword",)


@rule("core.conditions", "core.opportunity")
def test_one_who_is_nauseated_by_the_blow_that_it_provokes_does_not_shoot():
    retching = feature(name="filth", trigger="hit", effect={"conditions": "nauseated", "rounds": 2})
    stage = Stage(ann(attacks=[BOW]), bob(features=(retching,)))
    stage.act("attack", "Bob", [15, 1])
    assert stage["Bob"].hp == 30 and "nauseated" in stage.conditions("Ann")


@rule("core.conditions", "core.opportunity")
def test_the_nauseated_finish_a_move_action():
    stage = Stage(ann(), bob())
    for name in ("prone", "nauseated"):
        stage.act("condition", "Ann", name=name)
    stage.act("stand-up", dice=[1])
    assert stage.conditions("Ann") == {"nauseated"}
