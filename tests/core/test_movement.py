import pytest
from staging import Stage, bundled, duel, entry, rule, weapon

from tussle.api.fight import Fight
from tussle.model.attacks import TWO_HANDED, Damage
from tussle.model.dice import Dice
from tussle.model.encounter import Encounter
from tussle.model.scene import Hazard, Scene


def field(foe_at=(30, 30), mover=None, foe=None, **scene):
    return Stage(
        entry("A", "red", (0, 0), **(mover or {})),
        entry("B", "blue", foe_at, **(foe or {})),
        scene=Scene(distance=5, **scene) if scene else None,
    )


def where(stage, name="A"):
    return stage[name].x, stage[name].y


@rule("core.grid")
@pytest.mark.parametrize(
    ("to", "legal"), [((6, 0), True), ((7, 0), False), ((4, 4), True), ((5, 4), False)]
)
def test_every_second_diagonal_is_ten_feet(to, legal):
    assert (field().refusal("move", to=to) is None) == legal


@rule("core.grid")
def test_difficult_ground_costs_double():
    bog = frozenset((x, y) for x in range(1, 9) for y in range(-9, 9))
    stage = field(difficult=bog)
    assert [stage.refusal("move", to=to) for to in ((3, 0), (2, 2), (4, 0), (3, 2))] == [
        None,
        None,
        "core.grid",
        "core.grid",
    ]
    assert stage.refusal("step", to=(1, 0)) == "core.grid"


@rule("core.grid")
def test_a_path_goes_round_a_wall_without_cutting_its_corners():
    stage = field(walls=frozenset({(1, -1), (1, 0), (1, 1)}))
    assert stage.refusal("move", to=(4, 0)) == "core.grid"
    stage.act("move", to=(2, 0))
    assert stage.noted("moves")[0].data["feet"] == 30


@rule("core.grid")
def test_an_ally_can_be_passed_but_not_a_foe_and_neither_square_shared():
    corridor = frozenset((x, y) for x in range(-9, 9) for y in (-1, 1))
    scene = Scene(distance=5, walls=corridor)
    stage = Stage(
        entry("A", "red", (0, 0)),
        entry("C", "red", (1, 0)),
        entry("B", "blue", (3, 0)),
        scene=scene,
    )
    assert [stage.refusal("move", to=(x, 0)) is None for x in (1, 2, 3, 4)] == [
        False,
        True,
        False,
        False,
    ]


@rule("core.grid")
def test_reach_by_size_and_by_weapon():
    spear = {"attacks": [weapon("longspear", grip=TWO_HANDED, reach_weapon=True)]}
    reached = [
        field(at, spear).refusal("attack", "B") is None for at in ((1, 0), (2, 0), (2, 2), (3, 0))
    ]
    assert reached == [False, True, True, False]
    assert field((3, 0), {"size": 1}).refusal("attack", "B") is None
    assert field((4, 0), {"size": 1}).refusal("attack", "B") == "core.grid"


@rule("core.grid")
def test_a_hazard_hurts_on_entering_and_at_the_start_of_a_turn():
    stage = field(
        hazards=(Hazard("fire", frozenset({(1, 0), (2, 0)}), Damage(Dice(1, 6), "fire")),)
    )
    stage.act("move", to=(2, 0), dice=[4])
    stage.end_turn(2, dice=[2])
    assert stage["A"].hp == 24


@rule("core.no-map")
def test_without_a_map_the_game_master_states_the_circumstances():
    stage = Stage(entry("A", "red"), entry("B", "blue"), entry("C", "blue"), grid=False)
    stage.act("attack", "C", [1], options=["flanking", "cover"])
    assert (stage.bonuses("attack"), stage.needed("attack")) == ([7], [19])
    stage.act("move", threats="B", dice=[15, 3])
    assert ([event.actor for event in stage.noted("opportunity")], stage["A"].hp) == (["B"], 25)


@rule("core.actions")
def test_a_turn_holds_two_moves_and_one_swift_action():
    stage = field()
    stage.act("move", to=(6, 0))
    assert stage.refusal("run", to=(20, 0)) == "core.actions"
    stage.act("move", to=(12, 0))
    assert stage.refusal("total-defence") == "core.actions"
    stage.act("declare", name="shout", options="swift")
    assert stage.refusal("declare", name="shout", options="swift") == "core.actions"
    assert stage.refusal("declare", name="talk", options="free") is None


@rule("core.actions")
def test_an_immediate_action_spends_the_next_swift_action():
    stage = field()
    assert stage.refusal("total-defence", actor="B") == "core.actions"
    stage.act("declare", actor="B", name="parry", options="immediate")
    stage.end_turn()
    assert stage.refusal("declare", name="shout", options="swift") == "core.actions"
    stage.end_turn(2)
    assert stage.refusal("declare", name="shout", options="swift") is None


@rule("core.move")
def test_a_five_foot_step_provokes_nothing_and_is_the_only_movement():
    stage = field((1, 0))
    stage.act("step", to=(-1, 0))
    assert stage.refusal("move", to=(-2, 0)) == "core.move"


@rule("core.move")
def test_a_withdrawal_is_safe_in_its_first_square_only():
    stage = field((1, 0))
    stage.act("withdraw", to=(-12, 0))
    assert where(stage) == (-12, 0)
    ogre = field((1, 0), foe={"size": 1})
    ogre.act("withdraw", to=(-12, 0), dice=[15, 3])
    assert ogre["A"].hp == 25


@rule("core.move")
def test_a_run_is_four_times_the_speed_and_costs_the_dexterity_bonus():
    stage = field()
    assert stage.refusal("run", to=(25, 0)) == "core.grid"
    stage.act("run", to=(24, 0))
    assert stage.ac("A", "B") == 13


@rule("core.move")
def test_standing_up_provokes_while_still_prone():
    stage = field((1, 0))
    stage.act("drop-prone")
    assert stage.refusal("move", to=(-2, 0)) == "core.grid"
    stage.act("stand-up", dice=[2])
    assert (stage.needed("attack"), stage.ac("A", "B")) == ([11], 15)


@rule("core.move")
@pytest.mark.parametrize(("dice", "hp"), [([10], 30), ([9, 15, 3], 25)])
def test_tumbling_is_at_half_speed_against_dc_15(dice, hp):
    stage = field((1, 0), {"skills": {"tumble": 5}})
    assert stage.refusal("move", to=(-4, 0), options="tumble") == "core.grid"
    stage.act("move", to=(-3, 0), options="tumble", dice=dice)
    assert stage["A"].hp == hp


@rule("core.move")
def test_a_flier_at_a_height_is_out_of_reach():
    stage = field((3, 0), {"other_speeds": {"fly": 60}})
    stage.act("move", to=(2, 0), options="fly", amount=20)
    stage.end_turn()
    assert stage.refusal("attack", "A") == "core.grid"
    assert stage.refusal("move", to=(4, 0), options="fly", amount=5) == "core.move"


@rule("core.charge")
def test_a_charge_is_plus_two_to_hit_and_minus_two_ac_until_the_next_turn():
    stage = field((13, 0))
    stage.act("charge", "B", [1])
    assert (where(stage), stage.bonuses("attack"), stage.ac("A", "B")) == ((12, 0), [7], 13)
    stage.end_turn(2)
    assert stage.ac("A", "B") == 15


@rule("core.charge")
def test_a_charge_needs_ten_feet_to_twice_the_speed_of_clear_ground():
    assert field((2, 0)).refusal("charge", "B") == "core.charge"
    assert field((14, 0)).refusal("charge", "B") == "core.charge"
    ditch = frozenset((3, y) for y in range(-5, 6))
    assert field((8, 0), difficult=ditch).refusal("charge", "B") == "core.charge"


@rule("core.charge")
@pytest.mark.parametrize(("squares", "refusal"), [(7, None), (8, "core.charge")])
def test_with_a_single_action_a_charge_is_at_single_speed(squares, refusal):
    stage = field((squares, 0))
    stage.act("condition", "A", name="staggered")
    stage.end_turn(2)
    assert stage.refusal("charge", "B") == refusal


@rule("core.opportunity")
@pytest.mark.parametrize(("feats", "attacks"), [([], 0), (["combat reflexes"], 1)])
def test_one_opportunity_a_round_and_one_a_move(feats, attacks):
    stage = field((1, 0), foe={"feats": feats})
    stage.act("move", path=[(0, 1), (1, 1), (2, 1)], dice=[2])
    stage.act("declare", name="drink a potion", options=["provokes"], dice=[2] * attacks)
    assert (len(stage.rolls("attack")), where(stage)) == (attacks, (2, 1))


@rule("core.opportunity")
def test_an_opportunity_may_be_declined_and_one_that_fells_stops_the_move():
    stage = field((1, 0), {"hp": 1})
    stage.act("move", to=(0, 1), choices={"opportunity": "no"})
    stage.end_turn(2)
    stage.act("move", to=(-5, 1), dice=[15, 3])
    assert (where(stage), stage["A"].health) == ((0, 1), "dying")


@rule("core.move")
def test_a_skill_typed_under_another_editions_name_still_counts():
    stage = field((1, 0), {"skills": {"acrobatics": 9}})
    stage.act("move", to=(-3, 0), options="tumble", dice=[6])
    assert stage.bonuses("tumble") == [9]


def test_without_a_map_a_flier_still_has_a_height():
    stage = duel({"other_speeds": {"fly": 60}}, grid=False)
    stage.act("move", options="fly", amount=20)
    assert stage["A"].height == 20


def test_a_gargantuan_creature_goes_round_a_wall_whose_gap_is_too_narrow():
    walls = frozenset((3, y) for y in range(-4, 6) if y not in (2, 3))
    entries = (
        entry("Worm", "red", (-3, 0), like=bundled("purple worm"), entry_fields={"aware": True}),
        entry("B", "blue", (12, 0), entry_fields={"aware": True, "tactic": "passive"}),
    )
    fight = Fight(Encounter("3.5", entries, scene=Scene(distance=60, walls=walls)), 1)
    fight.play()
    assert fight.winner == "red"


def test_a_sleeper_woken_under_another_finds_a_square_of_its_own():
    stage = duel()
    stage.act("condition", "B", name="asleep")
    stage.act("move", to=(1, 0))
    stage.act("damage", "B", amount=1)
    assert (stage["B"].x, stage["B"].y) != (1, 0)
