"""Cover."""

import pytest
from dnd35.wrestlers import BOW, ann, bob
from staging import Stage, duel, entry, rule, weapon

from tussle.model.effects import Effect, Modifier
from tussle.model.scene import Scene

both = pytest.mark.parametrize("rules", ["3.5", "pf1"])


@rule("core.cover")
def test_improved_precise_shot_ignores_cover_and_concealment():
    stage = duel({"attacks": [BOW], "feats": ["improved precise shot"]}, apart=5)
    stage.act("effect", "B", value=Effect("blur", (Modifier("concealment", 20),)))
    stage.act("attack", "B", [10, 4], options="cover")
    assert (stage.needed("attack"), stage["B"].hp) == ([15], 26)


@both
@rule("core.cover")
def test_the_attacker_picks_a_square_of_a_large_target(rules):
    ogre, friend = bob(rules=rules, size=1), entry("Cy", "a", (0, 1), rules=rules)
    assert Stage(ann(rules=rules, attacks=[BOW]), ogre, friend).ac("Bob", "Ann") == 15
    pike = ann((-1, 0), rules=rules, attacks=[weapon("pike", reach_weapon=True)])
    assert Stage(pike, ogre, friend).ac("Bob", "Ann") == 15
    ahead = entry("Di", "a", (0, 0), rules=rules)
    assert Stage(pike, ogre, friend, ahead).ac("Bob", "Ann") == 19


@rule("core.cover")
def test_a_corner_gives_cover_and_a_wall_total_cover():
    corner = Stage(
        entry("A", "red", (0, 0)),
        entry("B", "blue", (1, 1)),
        scene=Scene(walls=frozenset({(1, 0)})),
    )
    assert corner.ac("B", "A") == 19
    wall = Scene(walls=frozenset((2, y) for y in range(-3, 4)))
    assert duel({"attacks": [BOW]}, apart=4, scene=wall).refusal("attack", "B") == "core.cover"


@rule("core.cover")
def test_a_creature_in_the_way_is_cover_against_a_shot():
    stage = Stage(
        entry("A", "red", (0, 0), attacks=[BOW]),
        entry("B", "blue", (6, 0)),
        entry("C", "blue", (3, 0)),
    )
    assert (stage.ac("B", "A"), stage.ac("C", "A")) == (19, 15)


@rule("core.cover")
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_one_who_stands_between_is_cover_from_every_side(way):
    between, target = [(way[0] * n, way[1] * n) for n in (1, 6)]
    stage = Stage(ann(attacks=[BOW]), bob(target), entry("Cy", "a", between))
    assert stage.ac("Bob", "Ann") == 19


@rule("core.cover")
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_wall_next_to_the_archer_is_total_cover_from_every_side(way):
    walls = frozenset((way[0] + n * way[1], way[1] + n * way[0]) for n in range(-3, 4))
    stage = Stage(ann(attacks=[BOW]), bob((6 * way[0], 6 * way[1])), scene=Scene(walls=walls))
    assert stage.refusal("attack", "Bob") == "core.cover"
