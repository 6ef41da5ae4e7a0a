"""Hands, telekinesis, and the spells that strike round after round. The mage has Int 18."""

import pytest
from casters import BOTH, cast, mage, orc
from staging import Stage, rule

from tussle.model.scene import Scene

pytestmark = [pytest.mark.parametrize("rules", BOTH), rule("core.pursuit")]


def told(spell, rules, way, dice, scene=None, **figures):
    stage = Stage(mage(spell, rules=rules), orc(rules=rules, **figures), scene=scene)
    stage.act("cast", "Orc", dice, {"force-way": way}, name=spell)
    return stage


@pytest.mark.parametrize(
    ("spell", "old", "new"),
    [
        ("forceful hand", 14, 19),
        ("grasping hand", 16, 21),
        ("crushing hand", 18, 23),
        ("telekinesis", 4, 14),
    ],
)
def test_it_pushes_at_its_own_bonus(rules, spell, old, new):
    """Each wins by 5, which is 10 ft."""
    if rules == "3.5":
        stage = told(spell, rules, "bull-rush", [20 - old, 13])
    else:
        stage = told(spell, rules, "bull-rush", [25 - new], cmd=20)
    assert (stage["Orc"].x, stage["Orc"].y) == (8, 0)


def test_a_hand_gives_cover_from_its_quarry_alone(rules):
    stage = Stage(mage("grasping hand", rules=rules), orc(rules=rules), orc("Ogg", (0, 6), rules))
    stage.act("cast", "Orc", [], {"force-way": "interpose"}, name="grasping hand")
    assert (stage.ac("Mage", "Orc"), stage.ac("Mage", "Ogg")) == (19, 15)
    stage.act("direct", "Ogg", options=["interpose"])
    assert (stage.ac("Mage", "Orc"), stage.ac("Mage", "Ogg")) == (15, 19)


def test_telekinesis_lifts_20_ft_a_round_and_lets_fall(rules):
    stage = told("telekinesis", rules, "lift", [18])
    assert stage.needed("save") == [19]
    stage.end_turn(2)
    stage.act("direct", "Orc", options=["lift"])
    assert stage["Orc"].height == 40
    stage.end_turn(3, [14])
    assert (stage["Orc"].height, stage["Orc"].hp) == (0, 16)


def test_it_lifts_no_more_than_25_lb_a_level(rules):
    assert told("telekinesis", rules, "lift", [], weight=251)["Orc"].height == 0


def test_it_hurls_10_ft_a_level_or_against_a_wall_for_1d6(rules):
    assert told("telekinesis", rules, "hurl", [1])["Orc"].x == 26
    stage = told("telekinesis", rules, "hurl", [1, 4], Scene(walls=frozenset([(10, 0)])))
    assert (stage["Orc"].x, stage["Orc"].hp, stage["Mage"].effects) == (9, 26, ())


def test_it_hurls_an_object_at_base_attack_and_intelligence(rules):
    stage = told("telekinesis", rules, "pelt", [8, 25])
    assert (stage.bonuses("force-strikes"), stage["Orc"].hp) == ([3 + 4], 5)


def test_a_flaming_sphere_burns_once_a_round_for_a_move_action(rules):
    stage = cast("flaming sphere", [7, 1], rules=rules)
    assert stage.refusal("direct", "Orc") == "core.pursuit"
    stage.end_turn(2)
    stage.act("direct", "Orc", [7, 1])
    assert stage["Orc"].hp == 16 and stage.state.turn.standard


def test_called_lightning_has_a_bolt_for_each_level(rules):
    stage = cast("call lightning", rules=rules, level=2)
    stage.end_turn(2, [10, 1])
    stage.end_turn(4)
    stage.act("direct", "Orc", [10, 20])
    assert (stage["Orc"].hp, stage["Mage"].effects) == (30 - 10 - 5, ())


def test_a_spiritual_weapon_attacks_by_itself_and_later_in_full(rules):
    stage = Stage(mage("spiritual weapon", rules=rules, bab=6), orc(rules=rules))
    stage.act("cast", "Orc", [9, 2], name="spiritual weapon")
    assert stage["Orc"].hp == 30 - (2 + 3)
    stage.end_turn(2, [8, 13])
    assert stage.bonuses("force-strikes") == [6, 1]


def test_chain_lightning_arcs_for_half_in_35_and_at_2_less_dc_in_pathfinder(rules):
    foes = orc(rules=rules, hp=50), orc("Ogg", (7, 1), rules, hp=50)
    stage = Stage(mage("chain lightning", rules=rules), *foes)
    stage.act("cast", "Orc", [35, 1, 1], name="chain lightning")
    assert stage.needed("save") == [20, 20 if rules == "3.5" else 18]
    assert (stage["Orc"].hp, stage["Ogg"].hp) == (15, 33 if rules == "3.5" else 15)


def test_an_animated_rope_entangles_until_it_is_burst_at_23(rules):
    stage = cast("animate rope", [15, 1], rules=rules)
    assert "entangled" in stage.conditions("Orc")
    stage.end_turn()
    stage.act("break-free", dice=[20])
    assert stage.needed("burst-bond") == [23]


def test_a_whip_token_hurts_and_then_grapples_at_15(rules):
    dice = [4, 3, 10, 10] if rules == "3.5" else [4, 3, 2]
    stage = cast("whip feather token", dice, rules=rules)
    assert stage["Orc"].effective_hp() == 26 and stage.state.holds
