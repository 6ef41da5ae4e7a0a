"""A net's rope, fire in a web, and finding a trap. Everyone has Str 14."""

import pytest
from casters import BOTH, mage, orc
from staging import Stage, entry, rule

import tussle
from tussle.analysis.tactics import tactic_for
from tussle.model.effects import Effect, Save
from tussle.model.scene import Scene, Trap
from tussle.readers.effects import find_spell
from tussle.rules.d20.body.holding_gear import nets_left

both = pytest.mark.parametrize("rules", BOTH)


def netter(rules):
    figures = {"rules": rules, "gear": ("net",), "feats": ["exotic weapon proficiency (net)"]}
    return Stage(entry("Ann", "party", (0, 0), **figures), orc(at=(2, 0), rules=rules))


@both
@rule("core.holding-gear")
@pytest.mark.parametrize(("rolls", "x"), [([11, 10], 2), ([10, 11], 4)])
def test_the_rope_keeps_the_netted_near_on_a_won_strength_check(rules, rolls, x):
    stage = netter(rules)
    stage.act("throw-gear", "Orc", [15])
    stage.act("hold-rope", "Orc", rolls)
    assert stage.refusal("hold-rope", "Orc")
    stage.end_turn()
    stage.act("move", to=(4, 0))
    assert stage["Orc"].x == x


@both
@rule("core.holding-gear")
@pytest.mark.parametrize(("folds", "bonus"), [(0, 1), (1, 1), (2, 5)])
def test_a_net_that_missed_is_at_minus_4_until_two_rounds_fold_it(rules, folds, bonus):
    stage = netter(rules)
    stage.act("throw-gear", "Orc", [2])
    for _ in range(folds):
        stage.end_turn(2)
        stage.act("fold-net")
    stage.end_turn(2)
    stage.act("throw-gear", "Orc", [2])
    assert stage.bonuses("throw-gear") == [bonus]


def webbed(rules, light):
    """A web over the squares from 4 to 12 of the row, with Ann at its edge."""
    ann = entry("Ann", "party", (3, 0), rules=rules, entry_fields={"light": light})
    stage = Stage(mage("web", "fireball", rules=rules), ann, orc(at=(20, 0), rules=rules))
    stage.act("cast", name="web", to=(8, 0))
    return stage


@both
@rule("core.web")
def test_a_torch_burns_one_square_of_a_web(rules):
    stage = webbed(rules, 0)
    stage.end_turn()
    assert stage.refusal("burn-web") == "core.web"
    stage = webbed(rules, 20)
    before = stage.state.zones[0].squares
    stage.end_turn()
    stage.act("burn-web", to=(4, 0))
    assert before - stage.state.zones[0].squares == {(4, 0)}


@both
@rule("core.web")
def test_a_fireball_burns_all_of_a_web_that_it_covers(rules):
    stage = webbed(rules, 0)
    stage.end_turn(3)
    stage.act("cast", name="fireball", to=(8, 0))
    assert not stage.state.zones[0].squares


def trapped(rules, dc, **figures):
    trap = Trap("net", frozenset([(2, 0)]), find_spell("large net trap").effect, dc)
    ann = entry("Ann", "party", (0, 0), rules=rules, **figures)
    return Stage(ann, orc(rules=rules), scene=Scene(traps=(trap,)))


@rule("core.trap")
@pytest.mark.parametrize(
    ("rules", "dc", "roll", "found"),
    [
        ("3.5", 20, 15, True),
        ("3.5", 20, 14, False),
        ("3.5", 21, 20, False),
        ("pf1", 24, 20, True),
        ("pf1", 25, 20, False),
    ],
)
def test_a_trap_is_found_by_its_editions_check(rules, dc, roll, found):
    stage = trapped(rules, dc, skills={"search": 5, "perception": 5})
    stage.act("find-traps", dice=[roll], to=(2, 0))
    assert bool(stage.noted("trap-found")) == found
    assert stage.state.turn.standard == (rules == "pf1")


def test_the_tactic_walks_round_a_trap_that_its_side_has_found():
    stage = trapped("pf1", 10)
    assert tactic_for("pf1").act(stage.state, stage["Ann"]).kind == "charge"
    stage.act("find-traps", dice=[20])
    stage.end_turn(2)
    action = tactic_for("pf1").act(stage.state, stage["Ann"])
    assert action.kind == "move" and (2, 0) not in action.path


@pytest.mark.parametrize(("kind", "bonus"), [("ref", 2), ("fort", 0)])
def test_trap_sense_helps_a_reflex_save_against_a_trap(kind, bonus):
    block = (
        "Ann CR 1\nN Medium humanoid\nInit +0\nAC 12, touch 10, flat-footed 12\nhp 13 (2d8+4)\n"
        "Fort +0, Ref +0, Will +0\nDefensive Abilities trap sense +2\nSpeed 30 ft.\n"
        "Melee club +1 (1d6)\nStr 10, Dex 10, Con 14, Int 10, Wis 10, Cha 10\n"
        "Base Atk +1; CMB +1; CMD 11"
    )
    trap = Trap(
        "pit", frozenset([(1, 0)]), Effect("pit", conditions=("prone",), save=Save(kind, 15))
    )
    ann = entry("Ann", "party", (0, 0), like=tussle.read_creatures(block)[0])
    stage = Stage(ann, orc(rules="pf1"), scene=Scene(traps=(trap,)))
    stage.act("move", to=(1, 0), dice=[20])
    assert stage.bonuses("save") == [bonus]


@both
@rule("core.web")
def test_burning_is_offered_only_with_both_a_web_and_a_flame(rules):
    for light in (0, 20):
        stage = webbed(rules, light)
        stage.end_turn()
        offers = stage.state.edition.actions["burn-web"].candidates(
            stage.state, stage[stage.current]
        )
        assert bool(offers) == bool(light)


@both
@rule("core.holding-gear")
def test_a_net_that_has_caught_someone_is_gone_from_the_hand(rules):
    stage = netter(rules)
    stage.act("throw-gear", "Orc", [15])
    assert nets_left(stage["Ann"]) == 0
