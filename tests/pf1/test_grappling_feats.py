"""Characters built to grapple. All have CMB +5, CMD 17 and AC 15; grappled, CMD 15 and AC 13."""

from fractions import Fraction

import pytest
from pf1_staging import beast, held, pair, pf
from staging import Stage, creature, rule, weapon

import tussle
from tussle.api.fight import Fight
from tussle.api.matchups import matchup_odds
from tussle.api.status import status_of
from tussle.model.attacks import UNARMED
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Save, Spell
from tussle.model.encounter import Encounter, Entry

FIST = weapon("unarmed strike", 5, "1d6+2", UNARMED)
WORD = Spell("word", 0, components="V")


def wrestler(*feats, **figures):
    return {"feats": ["improved unarmed strike", *feats], "attacks": [FIST], **figures}


def tetori(level, *traits, **figures):
    usual = {"hit_dice": level, "bab": 3, "traits": ["monk", *traits]}
    return wrestler(**(usual | figures))


def damage_to(stage, name="B"):
    return status_of(stage.state, stage[name]).ability_damage


@rule("feature.coordinated-defense")
@pytest.mark.parametrize(("size", "at", "cmd"), [(0, (2, 0), 19), (1, (2, 0), 21), (0, (4, 0), 17)])
def test_coordinated_defense(size, at, cmd):
    team = {"feats": ["coordinated defense"], "attacks": []}
    first = pf("A", "a", (-size, 0), size=size)
    stage = Stage(first, pf("B", "b", (1, 0), **team), pf("C", "b", at, **team))
    stage.act("grapple", "B", [1])
    assert stage.needed("pf-grapple") == [cmd]


@rule("feature.coordinated-maneuvers")
def test_coordinated_maneuvers():
    team = wrestler("coordinated maneuvers", "improved trip")
    stage = pair(team, None, pf("C", "a", (0, 1), **team))
    stage.act("trip", "B", [2])
    assert stage.bonuses("pf-trip") == [5 + 2 + 2]
    stage = held(pair(team, None, pf("C", "a", (0, 1), **team)), holder="B", victim="A")
    stage.act("escape", dice=[2])
    assert stage.bonuses("pf-escape") == [5 + 4]


@rule("feature.under-and-over")
def test_under_and_over():
    stage = Stage(beast(), pf("B", "b", (1, 0), size=-1, feats=["under and over"]))
    stage.act("attack", "B", [15, 1, 2, 10], name="claw")
    assert stage.bonuses("pf-trip") == [7] and stage.conditions("A") == {"prone"}


@rule("feature.felling-escape")
def test_felling_escape():
    stage = held(pair(wrestler("felling escape", "improved trip")), holder="B", victim="A")
    stage.act("escape", dice=[15, 10])
    assert stage.conditions("B") == {"prone"} and stage["A"].swift_spent


@rule("feature.ki-throw", "feature.binding-throw")
def test_a_ki_throw_and_the_grapple_that_follows():
    stage = pair(wrestler("improved trip", "improved grapple", "ki throw", "binding throw"))
    stage.act("trip", "B", [15, 6], {"ki-throw": "-1, 0"})
    assert stage["B"].x == -1 and stage.conditions("B") == {"prone", "grappled"}


@rule("feature.body-shield")
@pytest.mark.parametrize(("face", "hp"), [(12, (25, 30)), (11, (30, 25)), (7, (30, 30))])
def test_body_shield(face, hp):
    stage = held(
        pair(wrestler("body shield"), None, pf("C", "b", (-1, 0), attacks=[weapon(bonus=3)]))
    )
    stage.act("maintain", "B", [15])
    stage.end_turn(2)
    stage.act("attack", "A", [15, face, *([3] if sum(hp) < 60 else [])], options="flanking")
    assert (stage["A"].hp, stage["B"].hp) == hp


@rule("feature.chokehold")
def test_a_chokehold_stops_speech_and_in_time_breath():
    stage = held(pair(wrestler("chokehold"), {"spells": (WORD,), "abilities": {"con": 1}}))
    stage.act("chokehold", "B", [10])
    assert stage.bonuses("pf-maintain") == [5] and "pinned" in stage.conditions("B")
    stage.end_turn()
    assert stage.refusal("cast", name="word") == "feature.chokehold"
    for _ in range(2):
        stage.end_turn()
        stage.act("maintain", "B", [15])
        stage.end_turn()
    stage.end_turn(dice=[2])
    assert stage.noted("suffocates")
    undead = held(pair(wrestler("chokehold"), {"type": "undead"}))
    assert undead.refusal("chokehold", "B") == "feature.chokehold"


@rule("feature.pinning-knockout")
@pytest.mark.parametrize(("options", "nonlethal"), [(["pinned"], 12), ([], 6)])
def test_pinning_knockout(options, nonlethal):
    stage = held(pair(wrestler("pinning knockout")), *options)
    stage.act("grapple-damage", "B", [15, 4], options="nonlethal")
    assert stage["B"].nonlethal == nonlethal


@rule("feature.pinning-rend")
def test_pinning_rend():
    stage = held(pair(wrestler("pinning rend")), "pinned")
    stage.act("grapple-damage", "B", [15, 4])
    stage.end_turn(dice=[5])
    assert stage["B"].hp == 30 - 6 - 5


@rule("feature.rapid-grappler")
@pytest.mark.parametrize(("feats", "third"), [(["rapid grappler"], None), ([], "core.actions")])
def test_rapid_grappler(feats, third):
    stage = held(pair(wrestler("greater grapple", *feats)))
    stage.act("maintain", "B", [15])
    stage.act("maintain", "B", [15])
    assert stage.refusal("pin", "B") == third
    if feats:
        stage.act("pin", "B", [15])
        assert stage.refusal("maintain", "B") == "core.actions"


@rule("feature.strangler")
def test_strangler():
    stage = held(pair(wrestler("strangler", sneak_attack=Dice(2, 6))))
    stage.act("grapple-damage", "B", [15, 4, 9])
    assert stage["B"].hp == 30 - 6 - 9


@rule("feature.stunning-pin")
def test_stunning_pin():
    stage = held(pair(wrestler("stunning fist", "stunning pin")))
    stage.act("pin", "B", [15, 15, 1, 2])
    assert "stunned" in stage.conditions("B")


@rule("feature.jawbreaker")
def test_jawbreaker():
    feats = wrestler("stunning fist", "jawbreaker")
    stage = Stage(pf("A", "a", (0, 0), **feats), beast("B", "b", (1, 0)))
    assert stage.refusal("jawbreaker", "B") == "feature.jawbreaker"
    held(stage).act("jawbreaker", "B", [15, 1, 2])
    stage.end_turn(dice=[4])
    assert stage["B"].hp == 23 and "silenced" in stage.conditions("B")
    assert stage.refusal("attack", "A", name="bite") == "feature.jawbreaker"
    assert stage.refusal("attack", "A", name="claw") is None


@rule("feature.bonebreaker")
def test_bonebreaker():
    stage = held(pair(wrestler("stunning fist", "bonebreaker")))
    stage.act("bonebreaker", "B", [15, 1, 2, 5], {"ability-to-break": "dex"})
    assert damage_to(stage) == {"dex": 5} and "stunned" not in stage.conditions("B")


@rule("feature.neckbreaker")
def test_neckbreaker_carries_over_to_constitution():
    stage = held(pair(wrestler("stunning fist", "neckbreaker"), {"abilities": {"str": 8}}))
    stage.act("pin", "B", [15, 15, 1, 2, 11])
    assert stage.bonuses("attack") == [5 - 5 - 2]
    assert damage_to(stage) == {"str": 8, "con": 3}


@rule("feature.snapping-turtle-style", "feature.snapping-turtle-clutch")
def test_the_snapping_turtle_grapples_whoever_misses():
    stage = pair(wrestler("snapping turtle style", "snapping turtle clutch", "improved grapple"))
    stage.act("snapping-turtle-style")
    stage.end_turn()
    stage.act("attack", "A", [10, 12])
    assert (stage.needed("attack"), stage.bonuses("pf-grapple")) == ([16], [5 + 2 - 2])
    assert "grappled" in stage.conditions("B")


@rule("feature.snapping-turtle-shell")
def test_the_snapping_turtles_shell():
    stage = pair(wrestler("snapping turtle style", "snapping turtle shell"))
    stage.act("snapping-turtle-style")
    stage.end_turn()
    stage.act("attack", "A", [20, 15, 1])
    assert (stage.needed("attack"), stage.bonuses("confirm")) == ([17], [1])


@rule("feature.greater-whip-mastery")
def test_a_whip_holds_from_afar():
    whip = weapon("whip", 5, "1d3+2", reach_weapon=True)
    lasher = pf("A", "a", (0, 0), attacks=[whip], feats=["greater whip mastery"])
    stage = Stage(lasher, pf("B", "b", (3, 0)))
    stage.act("whip-grapple", "B", [12])
    assert stage["B"].x == 2 and "grappled" in stage.conditions("B")
    stage.end_turn(2)
    assert stage.refusal("attack", "B") == "feature.greater-whip-mastery"
    stage.act("grapple-damage", "B", [15, 3])
    assert stage["B"].hp == 25


@rule("feature.improved-whip-mastery")
@pytest.mark.parametrize(("feats", "dice"), [([], []), (["improved whip mastery"], [1])])
@pytest.mark.parametrize("x", [1, 2])
def test_only_a_masters_whip_threatens(feats, dice, x):
    whip = weapon("whip", 5, "1d3+2", reach_weapon=True)
    stage = Stage(pf("B", "b", (x, 0)), pf("A", "a", (0, 0), attacks=[whip], feats=feats))
    stage.act("move", dice=dice, to=(6, 0))
    assert len(stage.rolls("attack")) == len(dice)


@rule("feature.salve-of-slipperiness")
def test_the_salve():
    stage = pair(wrestler("improved grapple"), {"traits": ["salve of slipperiness"]})
    stage.act("grapple", "B", [20])
    assert stage.needed("pf-grapple") == [27]
    stage.end_turn()
    stage.act("escape", dice=[2])
    assert stage.bonuses("pf-escape") == [25]


@rule("feature.graceful-grappler")
def test_a_tetori_grapples_by_its_level_and_at_ease():
    stage = held(pair(tetori(4, "graceful grappler")))
    assert stage.ac("A", "B") == 15
    stage.act("attack", "B", [1])
    assert stage.bonuses("attack") == [5]
    stage = held(pair(tetori(4, "graceful grappler")))
    stage.act("pin", "B", [15])
    assert stage.bonuses("pf-maintain") == [5 + 1 + 5] and stage.ac("A", "B") == 15


@rule("feature.graceful-grappler")
@pytest.mark.parametrize(("level", "dice", "hp"), [(8, [], 27), (15, [2], 23)])
def test_a_tetori_grabs_for_ki_and_constricts(level, dice, hp):
    stage = pair(tetori(level, "graceful grappler"))
    stage.act("attack", "B", [15, 1, 10, *dice])
    assert stage.bonuses("pf-grab") == [level + 2 + 4]
    assert (stage["B"].hp, stage["A"].counter("used ki pool")) == (hp, 1)


@rule("feature.counter-grapple")
@pytest.mark.parametrize(("feat", "blow"), [("improved grapple", [15, 3]), ("greater grapple", [])])
def test_counter_grapple(feat, blow):
    stage = pair({"feats": ["improved grapple", feat]}, tetori(4, "counter-grapple"))
    stage.act("grapple", "B", [*blow, 1])
    assert stage["A"].hp == (25 if blow else 30)


@rule("feature.break-free")
def test_break_free():
    stage = held(pair(tetori(5, "break free")), holder="B", victim="A")
    stage.act("escape", dice=[2], options="escape-artist")
    assert stage.bonuses("pf-escape") == [0 + 5]
    hex = Effect("hex", conditions=("paralysed",), save=Save("will", 15), rounds=2)
    stage.act("effect", "A", [2, 18], value=hex)
    assert "paralysed" not in stage.conditions("A")


@rule("feature.inescapable-grasp")
def test_inescapable_grasp_lasts_a_round():
    stage = pair(tetori(9, "inescapable grasp"), {"traits": ["freedom of movement"]})
    assert stage.refusal("grapple", "B") == "pf.immune"
    stage.act("inescapable-grasp", "B")
    assert stage.refusal("grapple", "B") is None
    stage.end_turn(2)
    assert stage.refusal("grapple", "B") == "pf.immune"


@rule("feature.form-lock")
@pytest.mark.parametrize(("face", "size"), [(7, 0), (6, -1)])
def test_form_lock(face, size):
    stage = pair(tetori(13, "form lock"))
    shape = Effect("shape", size_change=-1, tags=frozenset(["polymorph"]), caster_level=9)
    stage.act("effect", "B", value=shape)
    stage.act("form-lock", "B", [face])
    assert stage["B"].size == size


@rule("feature.iron-body")
def test_iron_body():
    stage = pair(tetori(19, "iron body"))
    stage.act("iron-body")
    stage.act("attack", "B", [15, 1])
    stage.end_turn()
    stage.act("attack", "A", [15, 8])
    assert (stage["A"].hp, stage["B"].hp) == (30, 24)


BLOCK = """Master Oru CR 8
XP 4,800
Male human monk (tetori) 9
LN Medium humanoid (human)
Init +2; Senses Perception +14
DEFENSE
AC 18, touch 17, flat-footed 16 (+1 armor, +2 Dex, +2 monk, +3 Wis)
hp 62 (9d8+18)
Fort +8, Ref +8, Will +9
OFFENSE
Speed 60 ft.
Melee unarmed strike +10/+5 (1d10+4)
STATISTICS
Str 18, Dex 14, Con 14, Int 10, Wis 16, Cha 8
Base Atk +6; CMB +13 (+21 grapple); CMD 27 (32 vs. grapple)
Feats Choke Hold, Greater Grapple, Improved Grapple, Improved Unarmed Strike, Pinning Knockout, \
Rapid Grappler, Stunning Fist, Stunning Pin
"""


def test_a_tetori_is_read_from_its_block_and_fights_like_one():

    (oru,) = tussle.read_creatures(BLOCK)
    assert {"graceful grappler", "counter-grapple", "break free", "inescapable grasp"} <= oru.traits
    assert "form lock" not in oru.traits and "chokehold" in oru.feats
    entries = (Entry(oru, "Oru", "a", (0, 0)), pf("B", "b", (1, 0), hp=200))
    fight = Fight(Encounter("pf1", entries), 1)
    for _ in range(8):
        if not fight.over:
            fight.play_turn()
    used = {event.data["feature"] for event in fight.events if event.type == "uses-feat"}
    assert {"stunning pin", "pinning knockout"} <= used


def test_the_odds_count_a_counter_grapple():
    """The blow hits on 10, for 1d6+2 off a check that needs a 10; 1 hit in 20 is confirmed."""
    attacker = creature("A", "pf1", feats=["improved grapple"])
    found = matchup_odds("grapple", attacker, creature("B", "pf1", **tetori(4, "counter-grapple")))
    hits, critical, faces = Fraction(11, 20), Fraction(11, 400), range(1, 7)
    plain = sum(Fraction(11 - a - 2, 20) for a in faces) / 6
    doubled = sum(Fraction(max(1, 11 - a - b - 4), 20) for a in faces for b in faces) / 36
    assert found.success == (1 - hits) * hits + (hits - critical) * plain + critical * doubled


@rule("feature.jawbreaker")
def test_a_stunning_fist_alone_breaks_no_jaw():
    stage = held(Stage(pf("A", "a", (0, 0), **wrestler("stunning fist")), beast("B", "b", (1, 0))))
    assert stage.refusal("jawbreaker", "B")


@rule("feature.graceful-grappler")
def test_a_tetori_does_not_grab_with_a_weapon():
    stage = Stage(
        pf("A", "a", (0, 0), hit_dice=8, traits=["graceful grappler"]), pf("B", "b", (1, 0))
    )
    stage.act("attack", "B", [15, 1], name="sword")
    assert not stage.state.holds


@rule("feature.iron-body")
def test_an_iron_body_stops_15_points():
    stage = pair(tetori(19, "iron body"), {"attacks": [weapon(damage="1d8+15")]})
    stage.act("iron-body")
    stage.end_turn()
    stage.act("attack", "A", [15, 4])
    assert stage["A"].hp == 26


@rule("feature.break-free")
def test_a_tetori_that_keeps_its_ki_has_no_second_save():
    stage = pair(tetori(5, "break free"))
    hex = Effect("hex", conditions=("entangled",), save=Save("will", 15), rounds=2)
    stage.act("effect", "A", [2], {"break-free-again": "no"}, value=hex)
    assert "entangled" in stage.conditions("A")


@pytest.mark.parametrize(
    ("level", "pays", "thrown"), [(4, "yes", True), (4, "no", False), (3, "yes", False)]
)
def test_a_monk_throws_a_larger_foe_for_a_point_of_ki(level, pays, thrown):
    feats = ["improved trip", "improved grapple", "ki throw", "binding throw"]
    stage = pair(tetori(level, size=-1, feats=[*feats, "improved unarmed strike"]))
    choices = {"ki-throw-larger": pays, "ki-throw": "-1, 0"}
    stage.act("trip", "B", [15, 19] if thrown else [15], choices)
    assert (stage["B"].x == -1) == ("grappled" in stage.conditions("B")) == thrown
    assert stage["A"].counter("used ki pool") == thrown


@pytest.mark.parametrize(("reflex", "caught"), [(17, True), (18, False)])
def test_a_tetori_of_17th_level_grapples_a_ghost_for_a_round(reflex, caught):
    ghost = {"subtypes": ["incorporeal"], "saves": {"ref": 0}}
    stage = pair(tetori(17, "inescapable grasp"), ghost)
    stage.act("inescapable-grasp", "B")
    stage.act("attack", "B", [15, 3, reflex])
    assert stage.needed("save") == [10 + 17 // 2]
    stage.end_turn()
    assert ("grappled" in stage.conditions("B")) == caught
    assert (stage.refusal("move", to=(5, 0)) == "pf.grappled") == caught
    stage.end_turn()
    assert "grappled" not in stage.conditions("B")
