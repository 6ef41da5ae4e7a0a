"""Bull rush, overrun, sunder and feint. Everyone has Str 14, Dex 14, CMB +5 and CMD 17."""

from fractions import Fraction as F

import pytest
from casters import mage
from dnd35.wrestlers import DAGGER, GREATSWORD, LOSE, WIN, ann, bob, held, hold, pairs, square
from pf1_staging import held as pf_held
from pf1_staging import pair, pf
from staging import Stage, bundled, creature, entry, rule, weapon

from tussle.api.fight import Fight
from tussle.api.matchups import matchup_odds
from tussle.model.dice import Dice
from tussle.model.effects import Modifier
from tussle.model.encounter import Encounter
from tussle.model.scene import Scene

UNARMED = {"attacks": []}
LONGSWORD = weapon("longsword", threat=19)
KIT = {"ac_parts": (Modifier("ac", 4, "armor"), Modifier("ac", 2, "shield"))}
ROGUE = {"feats": ["improved feint"], "sneak_attack": Dice(1, 6), "skills": {"bluff": 7}}


def squares(stage, *names):
    return [square(stage, name) for name in names]


@rule("core.bull-rush")
@pytest.mark.parametrize(("follow", "end"), [("yes", 4), ("no", 2)])
def test_in_35_a_bull_rush_goes_farther_only_with_the_pusher(follow, end):
    stage = Stage(ann(), bob())
    stage.act("bull-rush", "Bob", [1, 15, 5], {"follow-push": follow})
    assert squares(stage, "Ann", "Bob") == [(end - 1, 0), (end, 0)]


@rule("core.bull-rush")
def test_a_charge_size_and_legs_count_and_a_wall_stops_the_push():
    ogre = ann((-4, 0), size=1, reach=5, feats=["improved bull rush"])
    stage = Stage(ogre, bob(quadruped=True), scene=Scene(walls=frozenset([(3, 0)])))
    stage.act("bull-rush", "Bob", WIN, options="charge")
    assert (stage.bonuses("bull-rush"), stage.bonuses("brace")) == ([2 + 4 + 2 + 4], [2 + 4])
    assert square(stage, "Bob") == (2, 0)


@rule("core.bull-rush")
def test_a_bystanders_blow_may_hit_the_defender():
    stage = Stage(ann(feats=["improved bull rush"]), bob(), entry("Cy", "b", (0, 1)))
    stage.act("bull-rush", "Bob", [15, 25, 4, *LOSE])
    assert (stage["Ann"].hp, stage["Bob"].hp, square(stage, "Bob")) == (30, 24, (1, 0))


@rule("core.bull-rush", "grapple.no-move")
def test_in_35_a_grappler_cannot_rush_and_a_grapple_is_pushed_whole():
    assert held(ann(), bob()).refusal("bull-rush", "Bob") == "grapple.no-move"
    assert held(ann(), bob()).refusal("overrun", "Bob") == "grapple.no-move"
    stage = hold(Stage(entry("Cy", "a", (2, 0)), ann(), bob()), "Ann", "Bob")
    stage.act("bull-rush", "Bob", [11, 10])
    assert squares(stage, "Ann", "Bob") == [(0, 0), (0, 0)] and pairs(stage)


@rule("core.bull-rush")
def test_in_pathfinder_a_second_creature_is_pushed_for_the_lesser_distance():
    feats = {"feats": ["improved bull rush"], "cmb": 15}
    stage = pair(feats, None, pf("C", "b", (3, 0)))
    stage.act("bull-rush", "B", [10, 19], {"follow-push": "no"})
    assert stage.bonuses("pf-bull-rush") == [17, 13]
    assert squares(stage, "A", "B", "C") == [(0, 0), (4, 0), (5, 0)]


@rule("core.bull-rush")
@pytest.mark.parametrize(
    ("greater", "dice", "hp"), [([], [12], 30), (["greater bull rush"], [10, 15, 3], 25)]
)
def test_only_greater_bull_rush_makes_the_pushed_provoke(greater, dice, hp):
    stage = pair({"feats": ["improved bull rush", *greater]}, None, pf("C", "a", (1, 1)))
    stage.act("bull-rush", "B", dice)
    assert (stage["B"].hp, square(stage, "B")) == (hp, (2, 0))


@rule("core.bull-rush")
@pytest.mark.parametrize("grid", [True, False])
def test_in_pathfinder_pushing_a_grappler_off_ends_its_hold(grid):
    stage = pf_held(pair(grid=grid), holder="B", victim="A")
    stage.act("bull-rush", "B", [19])
    assert not pairs(stage)


@rule("core.overrun")
def test_in_35_an_overrun_fells_the_foe_and_the_move_goes_on():
    stage = Stage(ann((-2, 0), feats=["improved overrun"]), bob())
    stage.act("overrun", "Bob", [1, *WIN], to=(4, 0))
    assert stage.bonuses("overrun") == [6]
    assert square(stage, "Ann") == (4, 0) and stage.conditions("Bob") == {"prone"}
    assert Stage(ann((-2, 0)), bob()).refusal("overrun", "Bob", to=(5, 0)) == "core.overrun"


@rule("core.overrun")
def test_in_35_a_failed_overrun_may_fell_its_maker_and_an_avoided_one_is_only_a_move():
    stage = Stage(ann(), bob(**UNARMED))
    stage.act("overrun", "Bob", [*LOSE, *WIN])
    assert square(stage, "Ann") == (0, 0) and stage.conditions("Ann") == {"prone"}
    stage = Stage(ann(), bob(**UNARMED))
    stage.act("overrun", "Bob", choices={"meet-overrun": "avoid"})
    assert square(stage, "Ann") == (2, 0) and stage.refusal("attack", "Bob") is None


@rule("core.overrun")
@pytest.mark.parametrize(
    ("face", "x", "conditions"), [(11, 0, set()), (16, 2, set()), (17, 2, {"prone"})]
)
def test_in_pathfinder_an_overrun_fells_by_five(face, x, conditions):
    stage = pair(None, UNARMED)
    stage.act("overrun", "B", [face])
    assert (stage["A"].x, stage.conditions("B")) == (x, conditions)


@rule("core.overrun")
def test_greater_overrun_gives_a_blow_at_the_fallen():
    bully = pf("A", "a", (-3, 0), feats=["improved overrun", "greater overrun"])
    stage = Stage(bully, pf("B", "b", (1, 0), quadruped=True))
    stage.act("overrun", "B", [15, 10, 3], options="charge")
    assert stage.bonuses("pf-overrun") == [5 + 4 + 2]
    assert (stage["B"].hp, square(stage, "A")) == (25, (2, 0))


@rule("core.sunder")
def test_in_35_a_longsword_has_hardness_ten_and_five_hit_points():
    smasher = ann(attacks=[GREATSWORD], feats=["improved sunder"])
    stage = Stage(smasher, bob(attacks=[LONGSWORD]))
    stage.act("sunder", "Bob", [*WIN, 11])
    assert stage.bonuses("sunder") == [5 + 4 + 4] and stage["Bob"].wielding == ("longsword",)
    stage.end_turn(2)
    stage.act("sunder", "Bob", [*WIN, 8])
    assert not stage["Bob"].wielding and not stage["Bob"].creature.attacks
    assert stage["Bob"].hp == 30


@rule("core.sunder", "grapple.manoeuvre")
def test_in_35_a_sunder_needs_an_edge_and_in_a_grapple_a_light_weapon():
    assert Stage(ann(attacks=[DAGGER]), bob()).refusal("sunder", "Bob") == "core.sunder"
    assert held(ann(), bob()).refusal("sunder", "Bob") == "grapple.manoeuvre"
    assert held(ann(), bob()).refusal("sunder", "Bob", name="unarmed strike") is None


def smashing(*feats, damage="2d6+3"):
    axe = weapon("axe", 5, damage)
    smasher = pf("A", "a", (0, 0), attacks=[axe], feats=["improved sunder", *feats])
    return Stage(smasher, pf("B", "b", (1, 0), attacks=[LONGSWORD], **KIT))


@rule("core.sunder")
def test_in_pathfinder_an_item_is_broken_at_half():
    stage = smashing()
    stage.act("sunder", "B", [15, 10])
    sword = stage["B"].creature.attacks[0]
    assert (sword.bonus, str(sword.damage), sword.threat) == (3, "1d8", 20)
    for aim, ac in [("shield", 14), ("armor", 13)]:
        stage = smashing(damage="2d6+10")
        stage.act("sunder", "B", [15, 10], options=aim)
        assert stage.ac("B", "A") == ac


@rule("core.sunder")
def test_greater_sunder_passes_the_excess_on():
    stage = smashing("greater sunder", damage="2d6+10")
    stage.act("sunder", "B", [15, 9])
    assert (stage["B"].wielding, stage["B"].hp) == ((), 26)


@rule("core.feint")
@pytest.mark.parametrize(("rules", "dice"), [("3.5", WIN), ("pf1", [6])])
def test_a_feint_opens_one_attack_by_the_end_of_the_next_turn(rules, dice):
    stage = Stage(ann(rules=rules, **ROGUE), bob(rules=rules, traits=["uncanny dodge"]))
    stage.act("feint", "Bob", dice)
    stage.act("attack", "Bob", [8, 1, 6])
    assert (stage["Bob"].hp, stage.ac("Bob", "Ann")) == (21, 15)
    stage.end_turn(2)
    stage.act("feint", "Bob", dice)
    stage.end_turn(2)
    assert stage.ac("Bob", "Ann") == 13
    stage.end_turn()
    assert stage.ac("Bob", "Ann") == 15


@rule("core.feint")
def test_greater_feint_opens_the_foe_to_all_for_a_round():
    stage = pair({"feats": ["improved feint", "greater feint"]}, None, pf("C", "a", (5, 5)))
    stage.act("feint", "B", [13])
    assert stage.ac("B", "C") == 13
    stage.end_turn(3)
    assert (stage.ac("B", "C"), stage.ac("B", "A")) == (15, 13)


@rule("core.feint", "grapple.other-actions")
def test_a_feint_in_a_35_grapple_needs_the_open_list():
    assert held(ann(), bob()).refusal("feint", "Bob") is None
    assert held(ann(), bob(), preset="book").refusal("feint", "Bob") == "grapple.other-actions"


def test_the_tactic_feints_for_a_sneak_attack():
    fight = Fight(Encounter("3.5", (ann(**ROGUE), bob())), 1)
    for _ in range(6):
        fight.play_turn()
    assert any(event.data.get("purpose") == "feint" for event in fight.events)


ANIMAL = {"type": "animal", "abilities": {"int": 2}}
# Of 400 pairs of faces, a side that leads by n loses (19 − n)(20 − n) / 2.
ODDS = [
    ("3.5", "bull-rush", {}, UNARMED, F(1, 2)),
    ("3.5", "bull-rush", {"feats": ["improved bull rush"]}, {}, F(280, 400)),
    ("3.5", "bull-rush", {"size": 1}, UNARMED | {"quadruped": True}, F(1, 2)),
    ("3.5", "bull-rush", {}, {"size": 2}, 0),
    ("3.5", "overrun", {"feats": ["improved overrun"]}, UNARMED, F(280, 400)),
    ("3.5", "overrun", {}, UNARMED | {"abilities": {"dex": 18}}, F(153, 400)),
    ("3.5", "sunder", {"feats": ["improved sunder"]}, {"attacks": [DAGGER]}, F(334, 400)),
    ("3.5", "sunder", {}, UNARMED, 0),
    ("3.5", "feint", ROGUE, {}, F(280, 400)),
    ("3.5", "feint", ROGUE, ANIMAL, F(120, 400)),
    ("3.5", "feint", ROGUE, {"abilities": {"int": 0}}, 0),
    ("pf1", "bull-rush", {}, UNARMED, F(9, 20)),
    ("pf1", "bull-rush", {"feats": ["improved bull rush"]}, {"traits": ["stability"]}, F(7, 20)),
    ("pf1", "overrun", {"feats": ["improved overrun", "greater overrun"]}, {}, F(13, 20)),
    ("pf1", "sunder", {"feats": ["improved sunder"]}, {"feats": ["improved sunder"]}, F(9, 20)),
    ("pf1", "feint", ROGUE, {}, F(15, 20)),
    ("pf1", "feint", ROGUE, {"skills": {"sense motive": 9}, "type": "fey"}, F(5, 20)),
]


@pytest.mark.parametrize(("rules", "action", "actor", "target", "expected"), ODDS)
def test_the_odds(rules, action, actor, target, expected):
    found = matchup_odds(action, creature("Ann", rules, **actor), creature("Bob", rules, **target))
    assert found.odds.exact and found.success == expected


@rule("core.sunder")
@pytest.mark.parametrize(
    ("rules", "roll", "bonus"), [("3.5", "sunder-gear", 5 + 4), ("pf1", "pf-sunder", 5 + 2)]
)
def test_without_its_pouch_a_caster_has_no_material_components(rules, roll, bonus):
    smasher = entry("Ann", "foes", (1, 0), rules=rules, feats=["improved sunder"])
    stage = Stage(smasher, mage("fireball", "magic missile", rules=rules))
    assert stage.refusal("sunder", "Mage", options=["holy-symbol"]) == "core.sunder"
    stage.act("sunder", "Mage", [7 if rules == "3.5" else 10, 1], options=["component-pouch"])
    assert stage.bonuses(roll) == [bonus]
    stage.end_turn()
    assert stage.refusal("cast", "Ann", name="fireball") == "core.sunder"
    assert stage.refusal("cast", "Ann", name="magic missile") is None


@rule("core.sunder")
def test_without_its_symbol_a_cleric_channels_nothing():
    smasher = pf("Ann", "foes", (1, 0), attacks=[GREATSWORD], feats=["improved sunder"])
    stage = Stage(smasher, entry("Cleric", "party", (0, 0), bundled("cleric", "pf1")))
    stage.act("sunder", "Cleric", [19, 12], options=["holy-symbol"])
    stage.end_turn()
    assert stage.refusal("channel-to-heal") == "core.sunder"


@rule("core.sunder")
@pytest.mark.parametrize(("dealt", "ac"), [(19, 15), (20, 14)])
def test_a_light_steel_shield_has_hardness_10_and_10_hit_points(dealt, ac):
    smasher = ann(attacks=[weapon("axe", 5, "2d12")], feats=["improved sunder"])
    stage = Stage(smasher, bob(ac_parts=(Modifier("ac", 1, "shield"),)))
    stage.act("sunder", "Bob", [*WIN, dealt], options="shield")
    assert stage.ac("Bob", "Ann") == ac
