"""Improved grab and what goes with it."""

import pytest
from dnd35.wrestlers import (
    BITE,
    CLAW,
    DAGGER,
    LOSE,
    WIN,
    beast,
    bob,
    held,
    hold,
    monster,
    pairs,
    rivals,
    square,
)
from staging import Stage, bundled, entry, rule, setting

from tussle.model.attacks import BloodDrain, Constrict, Damage, Grab, Swallow
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Spell

GRABS = [15, 1, *WIN]  # a hit, its damage, and the check
BY_LIMB = {"grab": "limb"}
BLAST = Spell("blast", 2, Effect("blast", damage=(Damage(Dice(1, 6), "fire"),), radius=5), range=30)


def tough(**figures):
    return bob(hp=200, **figures)


def grabbed_with_second_claw(**settings):
    stage = Stage(beast(), tough(), settings=settings)
    stage.act("attack", "Bob", name="claw", dice=[1])
    stage.act("attack", "Bob", name="claw", dice=GRABS)
    return stage


@rule("grab.improved", "grab.pull")
def test_a_hit_gives_a_free_check_and_pulls_the_victim_in():
    stage = Stage(beast(), bob((2, 0)), entry("Cy", "a", (3, 0)), entry("Di", "b", (-2, 0)))
    stage.act("attack", "Bob", name="claw", dice=GRABS)
    assert (stage["Bob"].hp, stage["Bob"].nonlethal) == (25, 0)
    assert (square(stage, "Beast"), square(stage, "Bob")) == ((-1, 0), (0, 0))
    assert not stage.noted("opportunity")


@rule("grab.improved")
def test_the_grab_may_be_declined_and_needs_its_own_limb():
    stage = Stage(beast(), bob())
    stage.act("attack", "Bob", name="claw", dice=[15, 1], choices={"grab": "no"})
    stage.act("attack", "Bob", name="bite", dice=[15, 1])
    assert not stage.state.holds


@rule("grab.improved")
def test_some_need_two_limbs_to_hit():
    stage = Stage(beast(grab=Grab(("claw",), hits=2)), bob())
    stage.act("attack", "Bob", name="claw", dice=[15, 1])
    stage.act("attack", "Bob", name="claw", dice=GRABS)
    assert pairs(stage) == {("Beast", "Bob")}


@rule("grab.improved")
def test_a_grab_on_an_attack_of_opportunity_stops_a_move_and_a_spell():
    stage = Stage(bob(), beast())
    stage.act("move", to=(6, 0), dice=GRABS)
    assert square(stage, "Bob") == (0, 0) and stage.noted("stopped")
    stage = Stage(bob(spells=(Spell("bolt", 1),), skills={"concentration": 20}), beast())
    stage.act("cast", name="bolt", dice=[*GRABS, 20])
    assert stage.noted("spell-cut-short") and stage.noted("spell-lost")


@rule("grab.size", "grab.constrict", "grab.damage")
def test_case_12_the_snake_the_halfling_and_the_human():
    stage = Stage(monster("Constrictor snake", (0, 0)), bob(size=-1))
    stage.act("attack", "Bob", dice=[15, 1, *WIN, 2])
    assert stage["Bob"].hp == 30 - 5 - 6
    stage.end_turn(2)
    stage.act("grapple-damage", "Bob", dice=[*WIN, 3, 1])
    assert (stage["Bob"].hp, stage["Bob"].nonlethal) == (19 - 7 - 5, 0)
    stage = Stage(monster("Constrictor snake", (0, 0)), bob())
    stage.act("attack", "Bob", dice=[15, 1])
    assert [event.rule for event in stage.noted("no-grab")] == ["grab.size"]


@rule("grab.size")
def test_an_entrys_own_limit_overrides_the_two_sizes_rule():
    stage = Stage(monster("Choker", (0, 0)), bob(size=1))
    assert stage.refusal("grapple", "Bob") == "grapple.start-hold"
    stage.act("attack", "Bob", dice=[*GRABS, 1])
    assert pairs(stage) == {("Choker", "Bob")}


@rule("grab.ordinary-start", "grab.constrict")
def test_a_monster_may_grapple_in_the_ordinary_way():
    stage = Stage(beast(grab=None, constrict=Constrict(Dice(1, 6))), bob(size=1))
    assert stage.refusal("grapple", "Bob", name="claw") == "grab.ordinary-start"
    stage.act("grapple", "Bob", dice=[1, 1])
    stage.act("grapple", "Bob", dice=[15, *WIN, 2, 3])
    assert stage.bonuses("grapple-hold") == [15]
    assert (stage["Bob"].nonlethal, stage["Bob"].hp) == (4, 27)


@rule("grab.damage", "grab.iteratives")
def test_the_limb_deals_damage_as_often_as_there_are_actions():
    stage = held(beast(), bob())
    bonuses = []
    for _ in range(3):
        stage.act("grapple-damage", "Bob", dice=[*WIN, 1])
        bonuses += stage.bonuses("grapple-damage")
    assert (bonuses, stage["Bob"].hp) == ([20, 15, 10], 15)
    assert stage.refusal("grapple-damage", "Bob") == "grab.iteratives"


@rule("grab.damage")
def test_by_the_book_a_pin_deals_the_limbs_damage_only_in_later_rounds():
    stage = Stage(beast(routine=[CLAW]), bob(), preset="book")
    stage.act("attack", "Bob", [15, 1, *WIN])
    stage.act("pin", "Bob", WIN)
    assert stage["Bob"].hp == 25
    stage.end_turn(2)
    stage.act("pin", "Bob", [*WIN, 1])
    assert stage["Bob"].hp == 20


@setting("grab-damage-spends-weapon")
@pytest.mark.parametrize(("value", "refused"), [("yes", "grab.damage"), ("no", None)])
def test_limb_damage_as_the_one_weapon(value, refused):
    stage = held(beast(), bob(), settings={"grab-damage-spends-weapon": value})
    stage.act("grapple-damage", "Bob", dice=[*WIN, 1])
    assert stage.refusal("attack", "Bob", name="bite") == refused


@setting("grapple-check-trigger")
@pytest.mark.parametrize(
    ("value", "dice", "hp"), [("damage-action", [], 30), ("any-own-check", [1, 2], 23)]
)
def test_which_checks_squeeze(value, dice, hp):
    crusher = beast(constrict=Constrict(Dice(1, 6)))
    stage = held(crusher, bob(), settings={"grapple-check-trigger": value})
    stage.act("pin", "Bob", dice=[*WIN, *dice])
    stage.end_turn()
    stage.act("escape", dice=LOSE)
    assert stage["Bob"].hp == hp


@rule("grab.natural-weapon")
@setting("natural-weapon-repeats")
def test_one_natural_weapon_a_round():
    stage = held(beast(), bob())
    stage.act("attack", "Bob", name="claw", dice=[1])
    assert stage.bonuses("attack") == [11]
    assert stage.refusal("attack", "Bob", name="claw") == "grab.natural-weapon"
    stage = held(beast(), bob(), settings={"natural-weapon-repeats": "each-iterative"})
    stage.act("attack", "Bob", name="bite", dice=[1])
    assert stage.refusal("attack", "Bob", name="claw") == "grab.natural-weapon"
    stage.act("attack", "Bob", name="bite", dice=[1])
    assert stage.bonuses("attack") == [1]


@rule("grab.mid-routine")
def test_case_14_one_action_is_left_at_base_attack_2():
    stage = grabbed_with_second_claw()
    stage.act("pin", "Bob", dice=LOSE)
    assert stage.bonuses("pin") == [20 - 12 + 2]
    assert stage.refusal("pin", "Bob") == "grab.mid-routine"


@setting("actions-after-grab")
def test_other_counts_after_a_grab():
    stage = grabbed_with_second_claw(**{"actions-after-grab": "full"})
    bonuses = []
    while stage.refusal("grapple-damage", "Bob") is None:
        stage.act("grapple-damage", "Bob", dice=[*WIN, 1])
        bonuses += stage.bonuses("grapple-damage")
    assert bonuses == [20, 15, 10]
    stage = grabbed_with_second_claw(**{"actions-after-grab": "none"})
    assert stage.refusal("pin", "Bob") == "grab.mid-routine"


@setting("natural-attacks-after-grab")
def test_the_routine_after_a_grab():
    assert grabbed_with_second_claw().refusal("attack", "Bob", name="bite") == "grab.mid-routine"
    stage = Stage(beast(), tough(), settings={"natural-attacks-after-grab": "continue"})
    stage.act("full-attack", "Bob", dice=[*GRABS, 15, 1, 1])
    assert stage.bonuses("attack") == [15, 11, 6]


@rule("grab.mid-routine")
def test_actions_spent_on_an_escape_come_off_the_routine():
    stage = hold(Stage(beast(grab=None), bob(grapple=15)), "Bob", "Beast")
    stage.act("escape", dice=LOSE)
    stage.act("escape", dice=WIN)
    assert stage.refusal("attack", "Bob", name="claw") == "core.full-attack"
    stage.act("attack", "Bob", name="bite", dice=[1])
    assert stage.bonuses("attack") == [10]


@rule("grab.rake", "grab.mid-routine")
def test_case_13_the_tiger():
    stage = Stage(monster("Tiger"), tough())
    stage.act("full-attack", "Bob", dice=[1, *GRABS])
    assert len(stage.rolls("attack")) == 2
    assert [event.setting for event in stage.noted("routine-ends")] == [
        "natural-attacks-after-grab"
    ]
    assert stage.kinds().isdisjoint(["attack", "rake", "pin", "grapple-damage"])
    stage.end_turn(2)
    stage.act("grapple-damage", "Bob", dice=[*WIN, 1])
    stage.act("rake", "Bob", dice=[1, 1])
    assert stage.bonuses("attack") == [9, 9]
    assert stage.kinds().isdisjoint(["attack", "rake", "pin", "grapple-damage"])


@rule("grab.mid-routine")
def test_a_routine_that_a_grab_ended_stays_ended_when_the_victim_falls():
    stage = Stage(
        entry("Choker", "red", (0, 0), like=bundled("choker")),
        entry("B", "blue", (1, 0), size=-1, entry_fields={"hp": 5}),
        entry("C", "blue", (0, 1)),
    )
    stage.act("attack", "B", [15, 1, 20, 1, 3], name="tentacle")
    stage.act("release", "B")
    assert not stage.state.holds
    assert stage.refusal("attack", "C", name="tentacle") == "grab.mid-routine"


@rule("grab.rake")
def test_rakes_belong_to_a_full_attack():
    stage = held(monster("Tiger"), tough())
    stage.act("full-attack", "Bob", dice=[1, 1, 1])
    assert stage.bonuses("attack") == [5, 9, 9]
    stage.end_turn(2)
    stage.act("move", to=(-3, 0))
    assert stage.refusal("rake", "Bob") == "core.actions"


@setting("rake-on-grab-turn")
@pytest.mark.parametrize(("value", "rakes"), [("no", []), ("yes", [1, 1])])
def test_raking_in_the_turn_of_the_grab(value, rakes):
    stage = Stage(monster("Tiger"), tough(), settings={"rake-on-grab-turn": value})
    stage.act("full-attack", "Bob", dice=[*GRABS, *rakes])
    assert len(stage.rolls("attack")) == 1 + len(rakes)


@rule("grab.pounce")
@pytest.mark.parametrize(
    ("dice", "bonuses"), [([1] * 5, [11, 11, 6, 11, 11]), ([*GRABS, 1, 1], [11, 11, 11])]
)
def test_a_pounce_rakes_whether_or_not_it_grabs(dice, bonuses):
    stage = Stage(monster("Tiger"), tough(at=(6, 0)))
    stage.act("charge", "Bob", dice=dice)
    assert stage.bonuses("attack") == bonuses


@rule("grab.carry")
@setting("grab-carry")
def test_carrying_off():
    # Large, on two legs, Strength 14: 175 lb × 2 × 5.
    assert held(beast(), bob(weight=1751)).refusal("move", to=(-4, 0)) == "grab.carry"
    stage = held(beast(), bob(weight=1750))
    stage.act("move", to=(-4, 0))
    assert square(stage, "Bob") == (-3, 0)
    strict = {"grab-carry": "limb-hold-only"}
    assert held(beast(), bob(), settings=strict).refusal("move", to=(-4, 0)) == "grab.carry"
    by_limb = held(beast(), bob(), settings=strict, options=["limb"])
    assert by_limb.refusal("move", to=(-4, 0)) is None


@rule("grab.carry")
def test_a_victim_dropped_from_the_air_falls():
    stage = held(beast(other_speeds={"fly": 60}), bob(weight=100), options=["limb"])
    stage.act("move", options="fly", amount=20)
    assert stage["Bob"].height == 20
    stage.act("release", "Bob", dice=[7])
    assert (stage["Bob"].height, stage["Bob"].hp, stage.rolls("damage")[0]["dice"]) == (
        0,
        23,
        "2d6",
    )


@rule("grab.carry")
@pytest.mark.parametrize(("weight", "refused"), [(116, None), (117, "grab.carry")])
def test_a_flier_carries_only_a_light_load(weight, refused):
    """A Large biped with Strength 14 lifts 350 lb, and a third of that is light."""
    stage = held(beast(other_speeds={"fly": 60}), bob(weight=weight))
    assert stage.refusal("move", options="fly", amount=10) == refused
    assert stage.refusal("move", to=(-4, 0)) is None


@rule("grab.limb-hold")
def test_two_victims_in_two_limbs():
    others = entry("Cy", "b", (1, 1)), entry("Di", "b", (-2, 0))
    stage = Stage(beast(), bob(), *others)
    stage.act("attack", "Bob", name="claw", dice=GRABS, choices=BY_LIMB)
    assert stage.bonuses("improved-grab") == [0]
    stage.act("attack", "Cy", name="claw", dice=GRABS, choices=BY_LIMB)
    stage.act("attack", "Di", name="bite", dice=[1])
    assert stage.bonuses("attack") == [10]
    assert (stage.conditions("Beast"), stage.conditions("Cy")) == ({"holding"}, {"grappling"})
    assert (stage.ac("Beast", "Di"), stage.ac("Bob", "Beast"), stage.ac("Bob", "Cy")) == (
        15,
        15,
        13,
    )
    stage.end_turn()
    assert stage.refusal("pin", "Beast") == "grab.limb-hold"
    stage.act("escape", dice=LOSE)
    assert rivals(stage, "escape") == [[0]]
    stage.end_turn(2)
    stage.act("move", to=(-5, 0), dice=[1])
    assert stage.bonuses("attack") == [10], "it threatens, with the bite"
    stage.end_turn()
    assert stage.refusal("attack", "Di", name="claw") == "grab.limb-hold"


@rule("grab.limb-hold")
def test_a_limb_that_holds_is_missing_from_the_routine():
    stage = held(beast(), bob(), entry("Cy", "b", (1, 1)), options=["limb"])
    stage.act("full-attack", "Cy", dice=[1, 1])
    assert stage.bonuses("attack") == [15, 10]


@rule("grab.limb-hold")
def test_the_free_limbs_use_up_no_grapple_action():
    stage = held(beast(bab=4), bob(), options=["limb"])
    stage.act("attack", "Bob", [1], name="bite")
    stage.act("grapple-damage", "Bob", LOSE)
    assert stage.bonuses("grapple-damage") == [0]
    assert stage.refusal("grapple-damage", "Bob") == "grab.iteratives"


@setting("limb-hold-switch")
def test_changing_the_grip():
    assert held(beast(), bob()).refusal("switch-hold", "Bob") == "grab.limb-hold"
    stage = held(beast(), bob(), settings={"limb-hold-switch": "move-action"})
    stage.act("switch-hold", "Bob")
    assert stage.conditions("Beast") == {"holding"} and not stage.state.turn.move


def swallowed():
    stage = held(monster("Purple worm", (-3, 0)), tough(attacks=[DAGGER], bab=11, grapple=30))
    stage.act("swallow", "Bob", dice=[*WIN, 2])
    return stage


@rule("grab.swallow-whole")
def test_swallowing_waits_for_the_next_turn_and_has_its_own_size_limit():
    stage = Stage(monster("Purple worm", (-3, 0)), tough())
    stage.act("attack", "Bob", name="bite", dice=[15, 2, *WIN])
    assert stage.refusal("swallow", "Bob") == "grab.swallow-whole"
    assert held(monster("Behir", (-2, 0)), bob(size=1)).refusal("swallow", "Bob")
    assert held(monster("Behir", (-2, 0)), bob()).refusal("swallow", "Bob") is None


@rule("grab.swallow-whole")
def test_inside():
    stage = swallowed()
    assert stage["Bob"].hp == 186
    assert (stage.conditions("Bob"), stage.conditions("Purple worm")) == (
        {"grappling", "swallowed"},
        set(),
    )
    assert stage.refusal("attack", "Bob", name="sting") == "grab.swallow-whole"
    stage.end_turn(2, dice=[2])
    assert stage["Bob"].hp == 186 - 14 - 8
    stage.end_turn()
    stage.act("escape", dice=WIN)
    assert stage.conditions("Bob") == stage.conditions("Purple worm") == {"grappling"}
    stage.end_turn()
    assert stage.refusal("swallow", "Bob") is None


@rule("grab.swallow-whole")
def test_cutting_out_adds_up_the_damage():
    stage = swallowed()
    for blow in range(5):
        assert "swallowed" in stage.conditions("Bob")
        if blow:
            stage.end_turn(dice=[2])
        stage.end_turn()
        stage.act("cut-out", dice=[19, 3])
        assert (stage.bonuses("attack"), stage.needed("attack")) == ([1], [17])
    assert not stage.state.holds and stage["Purple worm"].hp == 175


@rule("grab.swallow-whole")
def test_the_mouth_must_have_held_since_the_turn_began():
    gulp = Swallow((Damage(Dice(1, 6)),))
    worm = beast(routine=[BITE], grab=Grab(("bite",)), swallow=gulp)
    stage = hold(Stage(worm, bob(hp=90)), "Bob", "Beast")
    stage.act("attack", "Bob", [15, 1, *WIN], name="bite")
    assert pairs(stage) == {("Beast", "Bob")}
    assert stage.refusal("swallow", "Bob") == "grab.swallow-whole"


@rule("grab.attach")
def test_the_stirge_drinks_its_fill_and_leaves():
    stage = Stage(monster("Stirge", (1, 0)), bob(), entry("Cy", "a", (5, 5)))
    stage.act("attack", "Bob", dice=[15])
    assert (stage.ac("Stirge", "Bob"), stage.conditions("Bob")) == (12, set())
    stage.end_turn()
    stage.act("move", to=(1, 3))
    assert square(stage, "Stirge") == (1, 3)
    stage.end_turn(2, dice=[2])
    assert stage["Bob"].hp == 27 and stage["Stirge"].present
    stage.end_turn(3, dice=[2])
    assert stage["Bob"].hp == 24 and not stage["Stirge"].present and not stage.state.holds


@rule("grab.attach")
def test_the_weasel_gnaws_until_it_is_pinned():
    stage = Stage(monster("Weasel", (1, 0), hp=20), bob(bab=6))
    stage.act("attack", "Bob", dice=[15, 1])
    stage.end_turn(2, dice=[1])
    assert stage["Bob"].hp == 28
    stage.end_turn()
    stage.act("grapple", "Weasel", dice=[*WIN, 1])
    assert "attached" in stage.conditions("Weasel")
    stage.act("pin", "Weasel", dice=WIN)
    assert stage.conditions("Weasel") == {"grappling", "pinned"}


@rule("grab.attach")
def test_a_drain_that_needs_a_pin():
    stage = held(beast(blood_drain=BloodDrain(Dice(1, 4), needs_pin=True)), bob())
    stage.act("pin", "Bob", dice=[*WIN, 2])
    stage.act("pin", "Bob", dice=WIN)
    assert stage["Bob"].hp == 27


@rule("grab.rend")
def test_rend_needs_both_claws():
    stage = Stage(monster("Troll"), tough())
    stage.act("full-attack", "Bob", dice=[15, 1, 1, 15, 1])
    assert not stage.noted("rends")
    stage.end_turn(2)
    stage.act("full-attack", "Bob", dice=[15, 1, 15, 1, 2, 1])
    assert stage["Bob"].hp == 200 - (7 + 4) - (7 + 7 + 11)


@rule("grab.pull")
def test_a_victim_in_a_pile_is_joined_and_not_pulled_out():
    stage = Stage(beast(routine=[CLAW, BITE]), bob(), entry("Cy", "a", (2, 0)))
    hold(stage, "Cy", "Bob").act("attack", "Bob", name="claw", dice=GRABS)
    assert square(stage, "Bob") == square(stage, "Cy") == (1, 0)
    assert square(stage, "Beast") == (0, 0)


def test_an_area_does_not_reach_into_a_gullet():
    stage = Stage(
        entry("Worm", "red", (0, 0), like=bundled("purple worm")), entry("B", "blue", (4, 0))
    )
    stage.act("attack", "B", [15, 2, 20, 1], name="bite")
    stage.end_turn(2)
    stage.act("swallow", "B", [20, 1, 2])
    hp = stage["B"].hp
    stage.act("effect", to=(stage["B"].x, stage["B"].y), value=BLAST.effect, dice=[6])
    assert (stage["B"].hp, stage["Worm"].hp) == (hp, bundled("purple worm").hp - 6)


@rule("grab.limb-hold")
def test_a_limb_holders_full_attack_still_needs_a_foe_in_reach():
    stage = held(beast(), bob(), entry("Cy", "b", (9, 0)), options=["limb"])
    assert stage.refusal("full-attack", "Cy") == "core.grid"


@rule("grab.limb-hold")
def test_one_whose_only_limb_is_holding_has_no_full_attack():
    stage = held(beast(routine=[CLAW]), bob(), entry("Cy", "b", (1, 1)), options=["limb"])
    assert stage.refusal("full-attack", "Cy") == "grab.limb-hold"


@rule("grab.carry")
@pytest.mark.parametrize(("weight", "size_change"), [(14, 1), (928, -1)])
@pytest.mark.parametrize("more", [0, 8])
def test_a_size_is_eight_times_the_weight(weight, size_change, more):
    """The flier's light load is 116 lb."""
    stage = Stage(beast(other_speeds={"fly": 60}), bob(size=-1, weight=weight + more))
    stage.act("effect", "Bob", value=Effect("resized", size_change=size_change))
    hold(stage, "Beast", "Bob")
    assert stage.refusal("move", options="fly", amount=10) == ("grab.carry" if more else None)


@rule("grab.rend")
def test_the_hits_of_an_earlier_turn_do_not_make_a_rend():
    stage = Stage(monster("Troll"), tough())
    stage.act("attack", "Bob", [15, 1], name="claw")
    stage.act("attack", "Bob", [15, 1, 2], name="claw")
    stage.end_turn()
    stage.act("move", to=(6, 0), dice=[15, 1])
    assert not stage.noted("rends")


@rule("grab.mid-routine")
def test_the_penalty_of_a_check_after_a_grab_cites_its_setting():
    stage = grabbed_with_second_claw(**{"actions-after-grab": "full"})
    for _check in range(2):
        stage.act("grapple-damage", "Bob", dice=[*WIN, 1])
    [later] = [p for p in stage.rolls("grapple-damage")[0]["bonus"]["parts"] if p["amount"] == -5]
    assert (later["rule"], later["setting"]) == ("grab.mid-routine", "actions-after-grab")
