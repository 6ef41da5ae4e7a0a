"""The spells that change the field, or take their caster above it."""

import pytest
from casters import BOTH, mage, orc
from staging import Stage, rule

from tussle.analysis.tactics import tactic_for
from tussle.model.scene import Scene
from tussle.rules.d20.harm.zones import WALLS
from tussle.rules.d20.space.sight import miss_chance

both = pytest.mark.parametrize("rules", BOTH)
DARKVISION = {"darkvision": 60}


@rule("core.darkness")
@pytest.mark.parametrize(
    ("rules", "spell", "light", "senses", "chance"),
    [
        ("3.5", "darkness", "sunlight", DARKVISION, 20),
        ("3.5", "deeper darkness", "", {}, 20),
        ("3.5", "darkness", "", {"blindsight": 60}, 0),
        ("pf1", "darkness", "sunlight", {}, 0),
        ("pf1", "darkness", "", {}, 20),
        ("pf1", "darkness", "moonlight", {}, 50),
        ("pf1", "darkness", "darkness", DARKVISION, 0),
        ("pf1", "deeper darkness", "sunlight", {}, 20),
        ("pf1", "deeper darkness", "", {}, 50),
        ("pf1", "deeper darkness", "", DARKVISION, 0),
        ("pf1", "deeper darkness", "moonlight", DARKVISION, 50),
    ],
)
def test_darkness_hides_by_its_editions_text(rules, spell, light, senses, chance):
    scene = Scene(conditions=(light,) if light else ())
    stage = Stage(mage(spell, rules=rules), orc(rules=rules, senses=senses), scene=scene)
    stage.act("cast", "Mage", name=spell)
    assert miss_chance(stage.state, stage["Orc"], stage["Mage"]) == chance


def walled(spell, rules, **figures):
    """A wall across the row at its third square, and then the orc's turn."""
    stage = Stage(mage(spell, rules=rules), orc(rules=rules, hp=100, **figures))
    stage.act("cast", name=spell, to=(3, 0))
    stage.end_turn()
    return stage


@both
@rule("core.spell-wall")
@pytest.mark.parametrize(("kind", "damage"), [("humanoid", 7 + 10), ("undead", 7 + 20)])
def test_a_wall_of_fire_hides_and_burns_whoever_crosses_it(rules, kind, damage):
    stage = walled("wall of fire", rules, type=kind)
    assert miss_chance(stage.state, stage["Orc"], stage["Mage"]) == 50
    stage.act("move", dice=[7], to=(1, 0))
    assert stage["Orc"].hp == 100 - damage


@both
@rule("core.spell-wall")
def test_a_blade_barrier_gives_cover(rules):
    assert walled("blade barrier", rules).ac("Mage", "Orc") == 15 + 4


@both
@rule("core.spell-wall")
def test_a_wall_of_force_bars_the_way_for_a_round_a_level(rules):
    stage = walled("wall of force", rules)
    assert stage.state.scene.walls == {(3, y) for y in range(-10, 11)}
    assert stage.refusal("move", to=(1, 0))
    stage.end_turn(2 * 10 - 2)
    assert stage.state.scene.walls
    stage.end_turn()
    assert not stage.state.scene.walls


@both
def test_fly_gives_a_speed_of_60_and_fails_gently(rules):
    stage = Stage(mage("fly", rules=rules), orc(rules=rules))
    assert stage.refusal("move", options=["fly"], amount=10)
    stage.act("cast", "Mage", name="fly")
    assert stage.refusal("move", options=["fly"], amount=35)
    stage.act("move", options=["fly"], amount=30)
    stage.act("remove-effect", "Mage", name="fly")
    assert (stage["Mage"].height, stage["Mage"].hp) == (0, 30)


@pytest.mark.parametrize(("terrain", "flies"), [("plains", True), ("", False)])
def test_a_caster_takes_wing_only_under_the_sky(terrain, flies):
    stage = Stage(mage("fly"), orc(), scene=Scene(terrain=terrain))
    tactic = tactic_for("3.5")
    assert (tactic.act(stage.state, stage["Mage"]).name == "fly") == flies
    stage.act("cast", "Mage", name="fly")
    assert ("fly" in tactic.act(stage.state, stage["Mage"]).options) == flies


@both
@rule("core.spell-wall")
def test_the_log_gives_a_walls_length_in_feet(rules):
    stage = walled("wall of fire", rules)
    [told] = [event for event in stage.events if event.type == WALLS.type]
    assert told.data["feet"] == 5 * len(stage.state.zones[0].squares)
