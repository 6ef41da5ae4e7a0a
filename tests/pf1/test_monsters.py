import pytest
from pf1_staging import BITE, CLAW, beast, held, pair, pf
from staging import Stage, rule, setting, weapon

from tussle.model.attacks import (
    LIGHT,
    NATURAL,
    Attach,
    BloodDrain,
    Constrict,
    Damage,
    Grab,
    Rend,
    Swallow,
)
from tussle.model.dice import Dice
from tussle.model.sizes import LARGE

RAKES = (weapon("rake", 8, "1d4", NATURAL),) * 2
SQUEEZE = Constrict(Dice(1, 4))
LIMB = {"grab": "limb"}


def hunt(prey=None, settings=None, **figures):
    return Stage(beast(**figures), pf("B", "b", (1, 0), hp=100, **(prey or {})), settings=settings)


def damages(stage):
    return [(event.rule, event.data["amount"]) for event in stage.noted("damage")]


@rule("pf.grab", "pf.constrict")
def test_case_18():
    claw = weapon("claw", 15, "2d6+7", NATURAL)
    figures = {"cmb": 15, "cmb_for": {"grapple": 19}, "constrict": Constrict(Dice(2, 6, 7))}
    stage = hunt(routine=[claw], **figures)
    stage.act("attack", "B", [10, 2, 10, 3])
    assert stage.bonuses("pf-grab") == [19]
    assert damages(stage) == [("core.damage", 9), ("pf.constrict", 10)]
    stage.end_turn(2)
    stage.act("grapple-damage", "B", [10, 2, 3])
    assert stage.bonuses("pf-maintain") == [24]
    assert damages(stage) == [("pf.grab", 9), ("pf.constrict", 10)]


@rule("pf.grab")
@pytest.mark.parametrize(
    ("limb", "size", "limit", "grabs"),
    [
        ("claw", 0, None, True),
        ("bite", 0, None, False),
        ("claw", 1, None, False),
        ("claw", 1, 1, True),
    ],
)
def test_which_hits_grab(limb, size, limit, grabs):
    stage = hunt({"size": size}, grab=Grab(("claw",), max_size=limit))
    stage.act("attack", "B", [10, 1, 10][: 2 + grabs], name=limb)
    assert bool(stage.state.holds) == grabs


@rule("pf.grab")
def test_grabs_four_does_not_help_an_escape():
    stage = held(hunt(cmb_for={"grapple": 9}), holder="B", victim="A")
    stage.act("escape", dice=[2])
    assert stage.bonuses("pf-escape") == [5]


@rule("pf.grab", "pf.constrict")
def test_a_pin_deals_the_limbs_damage_and_constricts_too():
    stage = held(hunt(constrict=SQUEEZE))
    stage.act("pin", "B", [10, 2, 3])
    assert damages(stage) == [("pf.grab", 5), ("pf.constrict", 3)]


@setting("pf-grab-damage")
def test_whether_the_damage_option_stacks():
    once = held(hunt())
    assert once.refusal("grapple-damage", "B", name="bite") == "pf.grab"
    once.act("grapple-damage", "B", [10, 2])
    stacks = held(hunt(settings={"pf-grab-damage": "stacks"}))
    stacks.act("grapple-damage", "B", [10, 2, 7], name="bite")
    assert (once["B"].hp, stacks["B"].hp) == (95, 85)


@setting("pf-grab-release")
@pytest.mark.parametrize(
    ("value", "dice", "hp"), [("once-per-target", [10, 1], 90), ("unlimited", [10, 1, 10, 2], 88)]
)
def test_grab_let_go_and_grab_again(value, dice, hp):
    stage = hunt(settings={"pf-grab-release": value}, constrict=SQUEEZE)
    stage.act("attack", "B", [10, 1, 10, 2], name="claw")
    stage.act("release", "B")
    stage.act("attack", "B", dice, name="claw")
    assert stage["B"].hp == hp


@rule("pf.limb-hold")
def test_one_limb_at_minus_twenty_leaves_the_holder_free():
    stage = hunt()
    stage.act("attack", "B", [10, 1, 20], LIMB)
    assert stage.bonuses("pf-grab") == [-11]
    assert (stage.conditions("A"), stage.conditions("B")) == ({"in control"}, {"grappled"})
    stage.end_turn(2)
    stage.act("maintain", "B", [19])
    assert stage.bonuses("pf-maintain") == [-6]


@rule("pf.limb-hold")
def test_an_entry_may_waive_the_twenty_and_walking_away_ends_the_hold():
    stage = hunt(grab=Grab(("claw",), free_limb_hold=True))
    stage.act("attack", "B", [10, 1, 8], LIMB)
    assert stage.bonuses("pf-grab") == [9] and stage.state.holds
    stage.act("move", to=[-3, 0])
    assert not stage.state.holds


@rule("pf.rake")
def test_rakes_are_free_from_the_next_turn_at_minus_two():
    stage = hunt(rakes=RAKES)
    stage.act("attack", "B", [10, 1, 10])
    assert stage.refusal("rake", "B") == "pf.rake"
    stage.end_turn(2)
    stage.act("maintain", "B", [10, 1])
    stage.act("rake", "B", [2, 2])
    assert stage.bonuses("attack") == [6, 6]
    assert stage.refusal("rake", "B") == "pf.rake"


@rule("pf.pounce")
def test_a_pounce_is_a_full_attack_with_rakes():
    stage = Stage(beast(traits=["pounce"], rakes=RAKES), pf("B", "b", (4, 0)))
    stage.act("charge", "B", [2] * 5)
    labels = [roll["bonus"]["label"] for roll in stage.rolls("attack")]
    assert labels == ["claw", "claw", "bite", "rake", "rake"]
    assert stage.bonuses("attack") == [10] * 5


@rule("pf.full-attack")
def test_the_routine_goes_on_after_a_grab_at_minus_two():
    stage = hunt()
    stage.act("full-attack", "B", [10, 1, 10, 10, 1, 2])
    assert (stage.bonuses("attack"), stage.needed("attack")) == ([8, 6, 6], [15, 13, 13])


@rule("pf.full-attack")
def test_a_controller_maintains_or_lets_go_and_full_attacks():
    stage = held(hunt())
    assert stage.refusal("full-attack", "B") == "pf.full-attack"
    stage.act("release", "B")
    assert stage.refusal("full-attack", "B") is None
    stage = held(hunt(rakes=RAKES))
    stage.act("rake", "B", [2, 2])
    stage.act("release", "B")
    assert stage.refusal("full-attack", "B") == "pf.full-attack"


def gullet(fast=False, **figures):
    swallow = Swallow((Damage(Dice(1, 6), "acid"),), fast=fast)
    worm = beast(
        at=(-1, 0), size=LARGE, routine=[BITE], grab=Grab(("bite",)), swallow=swallow, hp=80
    )
    prey = pf("B", "b", (1, 0), **({"attacks": [weapon("dagger", 5, "1d4+2", LIGHT)]} | figures))
    return Stage(worm, prey, pf("C", "a", (1, 1)))


def swallowed(**figures):
    stage = held(gullet(**figures))
    stage.act("swallow", "B", [10, 1])
    return stage


@rule("pf.swallow-whole")
def test_swallowing_bites_frees_the_swallower_and_hurts_each_round():
    stage = swallowed()
    assert (stage.conditions("A"), stage.conditions("B")) == (set(), {"grappled", "swallowed"})
    stage.end_turn(2)
    assert stage.refusal("attack", "B") == "pf.swallow-whole"
    stage.end_turn(dice=[5])
    assert stage["B"].hp == 30 - 4 - 5


@rule("pf.swallow-whole")
def test_the_prey_must_be_smaller_and_held_from_the_start_unless_it_is_fast():
    assert held(gullet(size=LARGE)).refusal("swallow", "B") == "pf.swallow-whole"
    for fast, refusal in [(False, "core.actions"), (True, None)]:
        stage = gullet(fast)
        stage.act("attack", "B", [10, 1, 10])
        assert stage.refusal("swallow", "B") == refusal


@rule("pf.swallow-whole")
def test_a_tenth_of_its_hit_points_cuts_a_way_out_and_spoils_the_gullet():
    stage = swallowed()
    stage.end_turn()
    stage.act("cut-out", dice=[7, 4])
    assert (stage.bonuses("pf-cut-out"), stage.needed("pf-cut-out")) == ([3], [10])
    stage.end_turn(2, dice=[1])
    stage.end_turn()
    stage.act("cut-out", dice=[7, 1])
    assert stage.noted("cuts-out") and stage["A"].hp == 71
    stage.end_turn(2)
    assert held(stage).refusal("swallow", "B") == "pf.swallow-whole"


@rule("pf.swallow-whole")
def test_a_sword_is_no_use_inside_and_an_escape_leads_to_the_mouth():
    stage = swallowed(attacks=[weapon()])
    stage.end_turn()
    assert stage.refusal("cut-out", name="sword") == "pf.swallow-whole"
    stage.act("escape", dice=[12])
    assert stage.conditions("B") == {"grappled"}


@rule("pf.swallow-whole")
def test_the_swallowers_fall_frees_the_prey():
    stage = swallowed()
    stage.act("damage", "A", amount=85)
    assert not stage.state.holds


@rule("pf.swallow-whole")
def test_attach_grapples_only_the_attacker_which_drains_until_sated():
    leech = {"attach": Attach("bite", 8), "blood_drain": BloodDrain(Dice(0, 0, 2), 4)}
    stage = hunt(routine=[BITE], grab=None, **leech)
    stage.act("attack", "B", [10, 1])
    assert (stage.conditions("A"), stage.conditions("B")) == ({"grappled", "attached"}, set())
    stage.end_turn()
    stage.act("move", to=[3, 0])
    assert (stage["A"].x, stage["B"].hp) == (2, 100 - 4 - 3)
    stage.end_turn()
    stage.act("maintain", "B", [2, 1])
    assert stage.bonuses("pf-maintain") == [5 + 5 + 8]
    stage.end_turn()
    assert not stage.state.holds and stage["B"].hp == 100 - 8 - 6


@rule("pf.swallow-whole")
def test_rend_follows_two_claws():
    stage = hunt(routine=[CLAW, CLAW], grab=None, rend=Rend("claw", Dice(1, 6, 4)))
    stage.act("full-attack", "B", [10, 1, 10, 1, 6])
    assert damages(stage)[-1] == ("pf.swallow-whole", 10)


@rule("pf.rake", "pf.reverse")
def test_a_cat_that_turns_the_tables_has_been_grappling_since_its_turn_began():
    stage = Stage(beast(rakes=(CLAW,)), pf("B", "b", (1, 0)))
    held(stage, holder="B", victim="A")
    stage.act("reverse", "B", [19])
    assert stage.refusal("rake", "B") is None


@rule("pf.start-opportunity")
def test_an_attempt_that_ends_in_the_defenders_grab_is_told():
    stage = Stage(pf("B", "b", (1, 0)), beast())
    stage.act("grapple", "A", [15, 1, 19])
    assert stage.noted("called-off") and "grappled" in stage.conditions("B")


@rule("pf.swallow-whole")
def test_a_victim_held_at_the_end_of_its_reach_is_swallowed_all_the_same():
    gulp = Swallow((Damage(Dice(1, 6)),))
    worm = beast(at=(-1, 0), size=1, routine=[BITE], grab=Grab(("bite",)), swallow=gulp)
    stage = held(Stage(worm, pf("B", "b", (1, 0))))
    stage.act("place", "B", to=(2, 0))
    stage.act("swallow", "B", [19, 1])
    assert "swallowed" in stage.conditions("B")


@rule("pf.grab")
def test_a_weapon_that_grabs_does_not_when_it_is_thrown():
    spear = weapon("spear", 8, "1d6", LIGHT, range=20, thrown=True)
    stage = Stage(
        beast(attacks=[spear], routine=[spear], grab=Grab(("spear",))), pf("B", "b", (3, 0))
    )
    stage.act("attack", "B", [15, 1])
    assert not stage.state.holds


@rule("pf.move")
def test_a_holder_that_is_held_by_a_third_drags_nobody():
    stage = held(pair(None, None, pf("C", "b", (-1, 0))))
    assert stage.refusal("grapple-move", "B", to=(0, 2)) is None
    held(stage, holder="C", victim="A")
    assert stage.refusal("grapple-move", "B", to=(0, 2)) == "pf.grappled"


@rule("pf.swallow-whole")
@pytest.mark.parametrize(("limb", "refused"), [("bite", None), ("claw", "pf.swallow-whole")])
def test_only_one_that_is_held_in_the_mouth_is_swallowed(limb, refused):
    gulp = Swallow((Damage(Dice(1, 6)),))
    worm = beast(size=1, at=(-1, 0), grab=Grab(("bite", "claw")), swallow=gulp)
    stage = Stage(worm, pf("B", "b", (1, 0)))
    stage.act("attack", "B", [15, 1, 15], name=limb)
    stage.end_turn(2)
    assert stage.refusal("swallow", "B") == refused
