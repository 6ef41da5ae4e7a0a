from fractions import Fraction

import pytest
from dnd35.wrestlers import pairs, square
from pf1_staging import beast, held, pair, pf
from staging import Stage, bundled, creature, duel, entry, rule

import tussle
from tussle.model.action import Action
from tussle.model.effects import Effect, Modifier
from tussle.model.sizes import LARGE, TINY
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.preview import first_roll
from tussle.rules.pf1.formulas import base_cmb, base_cmd, manoeuvre_ability

NO_SWING = {"opportunity": "no"}
BIG = Effect("big", size_change=1)


def attempt(stage, face=2):
    stage.act("grapple", "B", [face], NO_SWING)
    return stage.bonuses("pf-grapple")[0], stage.needed("pf-grapple")[0]


def boost(stage, name, *modifiers, **more):
    stage.act("effect", name, value=Effect("boost", modifiers, **more))


@rule("pf.cmb")
def test_case_9_a_tiny_cat_uses_dexterity():
    assert manoeuvre_ability(TINY, False) == "dex"
    assert base_cmb(0, 2, TINY) == 0
    assert [base_cmb(0, 0, size) for size in range(-4, 5)] == [-8, -4, -2, -1, 0, 1, 2, 4, 8]


@rule("pf.cmb")
@pytest.mark.parametrize(("feats", "bonus"), [([], 7), (["agile maneuvers"], 8)])
def test_cmb_follows_the_ability_that_it_uses(feats, bonus):
    stage = pair({"feats": feats})
    boost(stage, "A", Modifier("str", 4), Modifier("dex", 6))
    assert attempt(stage)[0] == bonus


@rule("pf.cmb")
def test_attack_modifiers_and_size_move_cmb():
    stage = pair()
    boost(stage, "A", Modifier("attack", 1, "morale"), size_change=1)
    stage.act("condition", "A", name="shaken")
    assert attempt(stage)[0] == 5 + 1 + 1 - 2


@rule("pf.cmb")
def test_concealment_can_foil_a_grapple():
    stage = pair()
    boost(stage, "B", Modifier("concealment", 20))
    stage.act("grapple", "B", [19, 20], NO_SWING)
    assert not stage.state.holds


@rule("pf.cmb")
@pytest.mark.parametrize(("printed", "bonus"), [({}, 9), ({"grapple": 11}, 11)])
def test_grabs_four_is_added_only_where_no_figure_is_printed(printed, bonus):
    assert attempt(Stage(beast(cmb_for=printed), pf("B", "b", (1, 0))))[0] == bonus


@rule("pf.cmd")
def test_case_19_flat_footed_cmd_loses_dexterity_and_dodge():
    assert base_cmd(5, 3, 2, 0, 1) == 21
    parts = (Modifier("ac", 2, "dex"), Modifier("ac", 1, "dodge"))
    target = {"cmd": 21, "bab": 5, "abilities": {"str": 16}, "ac": 13, "flat_footed": 10}
    for known in ({}, {"ac_parts": parts}):
        assert attempt(pair(b=target | known))[1] == 21
        stage = pair(b=target | known)
        stage["B"].flat_footed = True
        assert attempt(stage)[1] == 18


@rule("pf.cmd")
def test_ac_penalties_and_some_bonuses_carry_over_to_cmd():
    stage = pair()
    boost(stage, "B", Modifier("ac", 4, "armor"), Modifier("ac", 1, "deflection"))
    stage.act("condition", "B", name="prone")
    assert attempt(stage)[1] == 17 + 1 - 4


@rule("pf.manoeuvre")
@pytest.mark.parametrize(
    ("cmd", "face", "holds"), [(17, 12, True), (17, 11, False), (40, 20, True), (2, 1, False)]
)
def test_meet_cmd_with_naturals(cmd, face, holds):
    stage = pair(b={"cmd": cmd})
    attempt(stage, face)
    assert bool(stage.state.holds) == holds


@rule("pf.manoeuvre")
@pytest.mark.parametrize("condition", ["immobilised", "paralysed"])
def test_no_roll_against_the_immobilised(condition):
    stage = pair(b={"cmd": 40})
    stage.act("condition", "B", name=condition)
    stage.act("grapple", "B", choices=NO_SWING)
    assert stage.noted("holds")


@rule("pf.manoeuvre")
def test_four_against_the_stunned():
    stage = pair()
    stage.act("condition", "B", name="stunned")
    assert attempt(stage) == (9, 17 - 2 - 2)


@rule("pf.manoeuvre", "core.trip")
@pytest.mark.parametrize(("face", "prone"), [(12, "B"), (11, ""), (3, ""), (2, "A")])
def test_trip_is_cmb_against_cmd_and_backfires_by_ten(face, prone):
    stage = pair()
    stage.act("trip", "B", [face], NO_SWING)
    assert "".join(name for name in "AB" if "prone" in stage.conditions(name)) == prone


@rule("core.trip")
def test_a_trip_provokes_and_the_damage_is_a_penalty():
    stage = pair(b={"quadruped": True})
    stage.act("trip", "B", [15, 1, 18])
    assert stage.bonuses("pf-trip") == [2]
    assert stage.noted("pf-manoeuvre")[0].data["against"]["total"] == 21


@rule("core.trip")
def test_improved_trip_gives_two_and_no_free_attack():
    stage = pair({"feats": ["improved trip"]})
    stage.act("trip", "B", [10])
    assert "prone" in stage.conditions("B")


@rule("core.trip")
def test_a_wolfs_failed_trip_never_turns_on_it():
    stage = Stage(entry("A", "a", (0, 0), bundled("wolf", "pf1")), pf("B", "b", (1, 0)))
    stage.act("attack", "B", [18, 1, 2])
    assert stage.noted("pf-manoeuvre") and "prone" not in stage.conditions("A")


@rule("core.disarm")
@pytest.mark.parametrize(
    ("face", "mine", "theirs"),
    [
        (2, (), ("sword", "dagger")),
        (4, ("sword",), ("sword", "dagger")),
        (13, ("sword",), ("dagger",)),
    ],
)
def test_disarm_margins(face, mine, theirs):
    foe = pf("B", "b", (1, 0), cmd=18, entry_fields={"wielding": ("sword", "dagger")})
    stage = Stage(pf("A", "a", (0, 0)), foe)
    stage.act("disarm", "B", [face], NO_SWING)
    assert (stage["A"].wielding, stage["B"].wielding) == (mine, theirs)


@rule("core.disarm")
def test_disarm_by_ten_empties_both_hands_and_bare_hands_take_four():
    stage = pair({"cmb": 15}, {"entry_fields": {"wielding": ("sword", "dagger")}})
    stage.act("disarm", "B", [16], NO_SWING)
    assert stage.bonuses("pf-disarm") == [11]
    assert stage["B"].wielding == ()


@rule("pf.start")
def test_a_grapple_is_one_standard_check_with_no_damage_or_size_limit():
    stage = pair(b={"size": LARGE + 2})
    attempt(stage, 12)
    assert stage.noted("holds") and stage["B"].effective_hp() == 30
    assert (stage.state.turn.standard, stage.state.turn.move) == (False, True)


@rule("pf.start")
@pytest.mark.parametrize(("kind", "bonus"), [("humanoid", 1), ("outsider", 5)])
def test_a_humanoid_needs_two_free_hands(kind, bonus):
    assert attempt(Stage(pf("A", "a", (0, 0), type=kind), pf("B", "b", (1, 0))))[0] == bonus


@rule("pf.start")
@pytest.mark.parametrize(("parts", "bonus"), [((), 5), ((Modifier("ac", 2, "shield"),), 1)])
def test_a_shield_takes_one_of_the_two_hands_for_a_pathfinder_grapple(parts, bonus):
    empty = {"entry_fields": {"wielding": ()}, "ac_parts": parts}
    stage = duel(empty, {"entry_fields": {"wielding": ()}}, rules="pf1")
    stage.act("grapple", "B", [2])
    assert stage.bonuses("pf-grapple") == [bonus]


@rule("pf.start-opportunity")
def test_the_provoked_damage_is_a_penalty_and_cancels_nothing():
    stage = pair()
    stage.act("grapple", "B", [15, 4, 18])
    assert stage.bonuses("pf-grapple") == [5 - 6]
    assert stage.noted("holds")


@rule("pf.feats", "pf.start-opportunity")
def test_improved_grapple():
    stage = pair({"feats": ["improved grapple"]}, {"feats": ["improved grapple"]})
    stage.act("grapple", "B", [12])
    assert (stage.bonuses("pf-grapple"), stage.needed("pf-grapple")) == ([7], [19])


@rule("pf.feats")
@pytest.mark.parametrize(("faces", "kept"), [((1, 5), True), ((5, 1), True), ((1, 1), False)])
def test_greater_grapple_checks_twice_and_needs_one_success(faces, kept):
    stage = held(pair({"feats": ["improved grapple", "greater grapple"]}))
    for face in faces:
        stage.act("maintain", "B", [face])
    assert stage.bonuses("pf-maintain") == [5 + 2 + 2 + 5]
    stage.end_turn()
    assert bool(stage.state.holds) == kept


@rule("pf.adjacent")
def test_a_target_at_reach_is_pulled_adjacent():
    stage = Stage(pf("A", "a", (0, 0), armed=False, reach=10), pf("B", "b", (2, 0)))
    attempt(stage, 12)
    assert [(c.x, c.y) for c in stage.state.combatants] == [(0, 0), (1, 0)]


@rule("pf.adjacent")
def test_with_no_open_square_the_grapple_fails():
    ring = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    crowd = [pf(f"Friend {n}", "a", at) for n, at in enumerate(ring)]
    stage = Stage(pf("A", "a", (0, 0), armed=False, reach=10), pf("B", "b", (2, 0)), *crowd)
    attempt(stage, 20)
    assert stage.noted("pf-no-room") and not stage.state.holds


@rule("pf.adjacent")
def test_one_grabbed_while_passing_an_ally_stays_in_the_hold():
    stage = Stage(
        entry("A", "red", (0, 0), rules="pf1"),
        entry("Ally", "red", (1, 0), rules="pf1"),
        entry("Beast", "blue", (2, 1), like=bundled("tiger", "pf1")),
    )
    stage.act("move", path=[(1, 0), (1, -1)], dice=[15, 3, 15])
    assert "grappled" in stage.conditions("A")


@rule("pf.adjacent")
def test_shrinking_back_ends_no_hold_in_pathfinder():
    stage = Stage(pf("A", "a", (0, 0)), pf("B", "b", (2, 2)))
    stage.act("effect", "A", value=BIG)
    held(stage).act("remove-effect", "A", name="big")
    assert pairs(stage) == {("A", "B")} and square(stage, "A") == (1, 1)


@rule("pf.immune")
def test_case_21_a_swarm_has_no_figures_and_no_grapple():
    swarm = bundled("rat swarm", "pf1")
    assert (swarm.cmb, swarm.cmd) == (None, None)
    stage = Stage(entry("A", "a", (0, 0), swarm), pf("B", "b", (2, 0)))
    assert "grapple" not in stage.kinds()
    stage.end_turn()
    assert "grapple" not in stage.kinds()
    assert stage.refusal("grapple", "A") == "pf.immune"


@rule("pf.immune")
@pytest.mark.parametrize(
    "nature", [{"subtypes": ["incorporeal"]}, {"traits": ["freedom of movement"]}]
)
def test_some_cannot_be_grappled(nature):
    assert pair(b=nature).refusal("grapple", "B") == "pf.immune"


@rule("pf.immune")
def test_freedom_of_movement_escapes_without_a_roll():
    stage = held(pair(), "pinned")
    stage.act("maintain", "B", [10])
    stage.act("condition", "B", name="freedom of movement")
    stage.end_turn()
    stage.act("escape")
    assert not stage.state.holds


@pytest.mark.parametrize("kind", ["trip", "disarm"])
def test_the_preview_of_a_pathfinder_manoeuvre_has_the_cmd(kind):
    stage = duel(rules="pf1")
    assert first_roll(stage.state, stage["A"], Action(kind, "B"))[0].against.total == 17


@rule("pf.manoeuvre", "core.concealment")
@pytest.mark.parametrize(("percent", "tripped"), [(20, False), (21, True)])
def test_concealment_may_foil_a_manoeuvre_that_beats_the_cmd(percent, tripped):
    stage = pair()
    boost(stage, "B", Modifier("concealment", 20))
    stage.act("trip", "B", [19, percent], NO_SWING)
    assert ("prone" in stage.conditions("B")) == tripped


@rule("pf.manoeuvre")
@pytest.mark.parametrize(("face", "outcome"), [(2, "blunder"), (3, "failure"), (12, "success")])
def test_the_log_tells_a_failure_by_10_from_a_lesser_one(face, outcome):
    stage = pair()
    stage.act("trip", "B", [face], NO_SWING)
    assert [event.data["outcome"] for event in stage.noted("pf-manoeuvre")] == [outcome]


@rule("pf.manoeuvre")
@pytest.mark.parametrize("kind", ["trip", "disarm", "bull-rush", "overrun", "sunder"])
def test_the_odds_of_a_sure_manoeuvre_leave_the_natural_1(kind):
    sure = creature("A", "pf1", cmb=40, feats=[f"improved {kind.replace('-', ' ')}"])
    assert tussle.matchup_odds(kind, sure, creature("B", "pf1")).success == Fraction(19, 20)


@rule("pf.cmb", "core.aid-another")
def test_aid_helps_a_manoeuvre_as_it_does_an_attack():
    stage = Stage(pf("C", "a", (0, 1)), pf("A", "a", (0, 0), armed=False), pf("B", "b", (1, 0)))
    stage.act("aid", "B", [10], targets="A")
    stage.end_turn()
    assert attempt(stage) == (5 + 2, 17)


@rule("pf.adjacent")
def test_a_foe_that_is_pulled_in_is_held():
    stage = Stage(beast(reach=10), pf("B", "b", (2, 0)))
    stage.act("attack", "B", [15, 1, 15], name="claw")
    assert stage["B"].x == 1 and "grappled" in stage.conditions("B")


@rule("pf.adjacent")
def test_one_who_grows_in_a_grapple_finds_room_beside_its_foe():
    stage = held(pair())
    stage.act("effect", "A", value=BIG)
    assert pairs(stage) == {("A", "B")} and distance(stage.state, stage["A"], stage["B"]) == 5
