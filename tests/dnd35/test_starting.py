"""Starting a grapple, and what being in one costs."""

import pytest
from dnd35.wrestlers import BOW, LOSE, WIN, ann, bob, held, hold, pairs, rivals, square, veteran
from pf1_staging import held as pf_held
from pf1_staging import pair
from staging import Stage, entry, rule, setting

from tussle.model.attacks import Damage
from tussle.model.creature import Reduction
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Modifier
from tussle.model.scene import Scene
from tussle.rules.dnd35.formulas import grapple_bonus

IMPROVED = ["improved grapple"]


@rule("grapple.check")
def test_case_9_a_bear_and_a_cat():
    assert grapple_bonus(4, 8, 1, False) == 16
    assert grapple_bonus(0, -4, -2, False) == -12
    bear = ann((-1, 0), size=1, bab=4, abilities={"str": 27}, grapple=None)
    cat = bob(size=-2, bab=0, abilities={"str": 3, "dex": 15}, grapple=None)
    stage = held(bear, cat)
    stage.act("pin", "Bob", dice=[1, 20])
    assert (stage.bonuses("pin"), rivals(stage, "pin")) == ([16], [[-12]])
    assert "pinned" in stage.conditions("Bob"), "a natural 1 or 20 means nothing"


@rule("grapple.check")
def test_an_even_tie_is_rolled_again():
    stage = held(ann(), bob())
    stage.act("pin", "Bob", dice=[10, 10, 3, 2])
    assert [roll["outcome"] for roll in stage.rolls("pin")] == ["tie", "success"]


@rule("grapple.check")
def test_growing_adds_size_and_strength_and_grease_helps_only_to_get_away():
    stage = held(ann(), bob())
    larger = Effect("larger", (Modifier("str", 2, "size"),), size_change=1)
    stage.act("effect", "Ann", value=larger)
    stage.act("effect", "Bob", value=Effect("grease", (Modifier("resist-grapple", 10),)))
    stage.act("pin", "Bob", dice=LOSE)
    assert (stage.bonuses("pin"), rivals(stage, "pin")) == ([10], [[15]])
    stage.end_turn()
    stage.act("pin", "Ann", dice=LOSE)
    assert stage.bonuses("pin") == [5]


@rule("grapple.check", "pf.cmb")
@pytest.mark.parametrize(("speeds", "penalty"), [({}, -2), ({"swim": 20}, 0)])
def test_underwater_a_grappler_without_a_swim_speed_is_at_minus_two(speeds, penalty):
    water = Scene(terrain="clear-water")
    stage = held(ann(other_speeds=speeds), bob(), scene=water)
    stage.act("pin", "Bob", LOSE)
    assert stage.bonuses("pin") == [5 + penalty]
    stage = pf_held(pair({"other_speeds": speeds}, scene=water))
    stage.act("pin", "B", [2])
    assert stage.bonuses("pf-maintain") == [10 + penalty]


@rule("grapple.start", "grapple.start-hold", "grapple.start-move-in", "grapple.symmetric")
def test_case_10_a_tie_goes_to_the_fighter():
    stage = Stage(ann(grapple=7, abilities={"str": 16}), bob(grapple=4))
    stage.act("grapple", "Bob", dice=[2, 15, 10, 13, 3])
    assert [roll["dice"] for roll in stage.rolls("damage")] == ["1d3"]
    assert (stage["Bob"].nonlethal, stage["Bob"].hp) == (6, 30)
    assert square(stage, "Ann") == square(stage, "Bob") == (1, 0)
    assert stage.conditions("Ann") == stage.conditions("Bob") == {"grappling"}
    stage.end_turn()
    assert {"pin", "grapple-damage", "grapple-move", "escape"} <= stage.kinds()


@rule("grapple.start")
def test_each_iterative_attack_may_be_an_attempt():
    stage = Stage(veteran(feats=IMPROVED), bob())
    stage.act("grapple", "Bob", dice=[1])
    stage.act("grapple", "Bob", dice=[15, *LOSE])
    assert stage.bonuses("grapple-touch") + stage.bonuses("grapple-hold") == [8, 8]
    assert stage.refusal("grapple", "Bob", name="sword") == "grapple.start"


@rule("grapple.start")
def test_a_charge_may_end_in_a_grapple():
    stage = Stage(ann(feats=IMPROVED), bob((5, 0)))
    stage.act("charge-grapple", "Bob", dice=[5, *WIN, 1])
    assert stage.bonuses("grapple-touch") == [7]
    assert square(stage, "Ann") == (5, 0)
    assert stage.ac("Ann", "Bob") == 13


@rule("grapple.start-opportunity")
def test_only_a_wound_spoils_the_attempt():
    stage = Stage(ann(), bob())
    stage.act("grapple", "Bob", dice=[15, 1])
    assert stage.noted("grapple-spoilt") and not stage.state.holds
    stage = Stage(ann(reductions=(Reduction(10),)), bob())
    stage.act("grapple", "Bob", dice=[15, 1, 15, *WIN, 1])
    assert pairs(stage) == {("Ann", "Bob")}


@rule("grapple.start-touch")
def test_the_touch_has_the_ordinary_size_modifier():
    stage = Stage(ann((-1, 0), size=1, feats=IMPROVED), bob())
    stage.act("grapple", "Bob", dice=[7])
    assert (stage.bonuses("grapple-touch"), stage.needed("grapple-touch")) == ([4], [12])
    assert not stage.state.holds


@rule("grapple.start-hold")
def test_two_sizes_larger_cannot_be_held():
    assert Stage(ann(), bob(size=1)).refusal("grapple", "Bob") is None
    assert Stage(ann(), bob(size=2)).refusal("grapple", "Bob") == "grapple.start-hold"


@rule("grapple.start-move-in")
@pytest.mark.parametrize("grid", [True, False])
def test_moving_in_provokes_from_others(grid):
    stage = Stage(ann(feats=IMPROVED), bob(), entry("Cy", "b", (0, 1)), grid=grid)
    stage.act("grapple", "Bob", dice=[15, *WIN, 1, 2], threats=["Cy"])
    assert [(e.actor, e.rule) for e in stage.noted("opportunity")] == [
        ("Cy", "grapple.start-move-in")
    ]
    assert stage.needed("attack") == [13]
    assert not stage.state.turn.moved


@rule("grapple.start-move-in")
def test_one_that_cannot_enter_lets_go():
    niche = Scene(walls=frozenset([(1, -1), (1, 1), (2, 0)]))
    stage = Stage(ann((-1, 0), size=1, feats=IMPROVED), bob(), scene=niche)
    stage.act("grapple", "Bob", dice=[19, *WIN, 2])
    assert stage.noted("cannot-enter") and not stage.state.holds
    assert stage["Bob"].nonlethal == 4


@rule("grapple.immune")
@pytest.mark.parametrize("subtype", ["swarm", "incorporeal"])
def test_no_body_no_grapple(subtype):
    assert Stage(ann(), bob(subtypes=[subtype])).refusal("grapple", "Bob") == "grapple.immune"
    assert Stage(ann(subtypes=[subtype]), bob()).refusal("grapple", "Bob") == "grapple.immune"


@rule("grapple.immune")
def test_freedom_of_movement_resists_and_escapes_without_a_roll():
    stage = held(ann(), bob(traits=["freedom of movement"]))
    assert stage.refusal("pin", "Bob") == "grapple.immune"
    stage.end_turn()
    stage.act("escape")
    assert not stage.state.holds
    stage.end_turn()
    assert stage.refusal("grapple", "Bob") == "grapple.immune"


@rule("grapple.no-threat")
def test_a_grappler_neither_flanks_nor_takes_opportunities():
    stage = Stage(entry("Cy", "a", (3, 0)), ann(), bob(), entry("Di", "b", (2, 0)))
    hold(stage, "Ann", "Bob")
    stage.act("attack", "Di", dice=[1])
    assert stage.bonuses("attack") == [5]
    stage.end_turn(3)
    stage.act("move", to=(2, 3), choices={"Cy: opportunity": "no"})
    assert not stage.noted("opportunity")


@rule("grapple.no-dex", "grapple.outsider-melee")
def test_case_11_outsiders_meet_no_dexterity_and_may_sneak_attack():
    rogue = entry("Cy", "a", (2, 0), sneak_attack=Dice(2, 6))
    stage = hold(Stage(rogue, ann(), bob(ac=17, flat_footed=13)), "Ann", "Bob")
    assert (stage.ac("Bob", "Ann"), stage.ac("Bob", "Cy")) == (17, 13)
    stage.act("attack", "Bob", dice=[8, 1, 7])
    assert (stage["Bob"].hp, stage["Ann"].hp) == (20, 30)
    stage.end_turn(2)
    stage.act("escape", dice=LOSE)
    assert stage.bonuses("escape") == [5]


@rule("grapple.outsider-melee")
def test_an_outsiders_punch_provokes_nothing():
    stage = hold(Stage(entry("Cy", "a", (2, 0)), ann(), bob()), "Ann", "Bob")
    stage.act("attack", "Bob", name="unarmed strike", dice=[1])
    assert not stage.noted("opportunity")


@rule("grapple.outsider-ranged")
def test_a_shot_strikes_a_random_grappler():
    def shoot(dice, **figures):
        archer = entry("Cy", "a", (6, 0), attacks=[BOW], **figures)
        stage = hold(Stage(archer, ann(ac=30), bob()), "Ann", "Bob")
        stage.act("attack", "Bob", dice=dice)
        return stage["Ann"].hp, stage["Bob"].hp

    assert shoot([18, 1, 4]) == (30, 26)
    assert shoot([18, 2, 4]) == (26, 30)
    assert shoot([18, 4], feats=["improved precise shot"]) == (30, 26)


def shooter(**table):
    archer = entry(
        "Cy", "a", (-4, 0), attacks=[BOW], sneak_attack=Dice(2, 6), feats=["precise shot"]
    )
    return hold(Stage(archer, ann(ac=25, flat_footed=25), bob(), **table), "Ann", "Bob")


@rule("grapple.outsider-ranged")
@setting("stray-shot-ac")
def test_a_stray_shot_has_no_sneak_attack_and_by_the_book_meets_the_friends_ac():
    stage = shooter()
    stage.act("attack", "Bob", [12, 2, 4])
    assert stage["Ann"].hp == 26
    stage = shooter(preset="book")
    stage.act("attack", "Bob", [2, 12])
    assert stage.needed("attack") == [25] and stage["Ann"].hp == 30


@rule("grapple.no-move")
@pytest.mark.parametrize("kind", ["move", "step", "withdraw", "run"])
def test_no_ordinary_movement(kind):
    assert held(ann(), bob()).refusal(kind, to=(2, 0)) == "grapple.no-move"


@rule("grapple.ends")
@pytest.mark.parametrize(
    "ruling",
    [
        {"kind": "damage", "target": "Ann", "amount": 31},
        {"kind": "damage", "target": "Bob", "amount": 50},
        {"kind": "condition", "target": "Ann", "name": "stunned"},
        {"kind": "condition", "target": "Ann", "name": "paralysed"},
        {"kind": "place", "target": "Bob", "to": (5, 5)},
        {"kind": "dismiss", "target": "Bob"},
        {"kind": "end-hold", "target": "Bob"},
    ],
)
def test_a_hold_ends_when_one_drops_or_is_moved(ruling):
    stage = held(ann(), bob(), entry("Cy", "a", (8, 0)), entry("Di", "b", (9, 9)))
    stage.act(**ruling)
    assert stage.noted("hold-ends") and not stage.state.holds


@rule("grapple.ends")
def test_those_parted_get_free_squares_and_one_cannot_just_let_go():
    stage = held(ann(), bob())
    assert stage.refusal("release", "Bob") == "grapple.ends"
    stage.end_turn()
    stage.act("escape", choices={"hold-on": "no"})
    assert not stage.state.holds and square(stage, "Ann") != square(stage, "Bob")


@rule("grapple.ends")
def test_a_grappler_felled_while_moving_in_takes_no_hold():
    stage = Stage(ann(feats=IMPROVED, hp=2), bob(), entry("Cy", "b", (0, 1)))
    stage.act("grapple", "Bob", dice=[15, *WIN, 1, 15, 4])
    assert not stage.state.holds and square(stage, "Ann") == (0, 0)


@rule("grapple.ends")
def test_a_hold_outlasts_damage_that_drops_nobody():
    stage = held(ann(), bob())
    stage.act("effect", "Bob", value=Effect("burn", damage=(Damage(Dice(1, 6)),)), dice=[3])
    stage.act("condition", "Bob", name="dazed")
    assert pairs(stage) == {("Ann", "Bob")}


@setting("grapple-check-modifiers")
@pytest.mark.parametrize(("value", "bonus"), [("grapple-only", 5), ("as-attack-roll", 1)])
def test_whether_conditions_count_on_a_grapple_check(value, bonus):
    stage = held(ann(), bob(), settings={"grapple-check-modifiers": value})
    for name in ("shaken", "sickened"):
        stage.act("condition", "Ann", name=name)
    stage.act("pin", "Bob", LOSE)
    assert stage.bonuses("pin") == [bonus]
