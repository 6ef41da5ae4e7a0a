"""Each thing that a spell can do, on listed dice."""

from fractions import Fraction

import pytest
from casters import BOTH, cast, mage, orc
from staging import Stage, rule

import tussle
from tussle.engine.holds import Hold
from tussle.model.encounter import Encounter
from tussle.model.settings import make_settings
from tussle.readers.effects import find_effect, find_spell
from tussle.rules.d20.body.modifiers import ability_score
from tussle.rules.d20.space.sight import miss_chance


@rule("core.effect")
def test_one_victim_of_a_fireball_is_hurt_before_the_next_is_asked_to_save():
    entries = mage("fireball", entry_fields={"initiative": 30}), orc("A", (9, 0)), orc("B", (9, 1))
    fight = tussle.Fight(Encounter("3.5", entries, make_settings("recommended", None)), seed=1)
    fight.control("B", dice="ask")
    while fight.question:
        fight.answer(1)
    fight.act("cast", target="A", name="fireball")
    [told] = [event for event in fight.events if event.type == "damage"]
    assert fight.question.creature == "B" and told.target == "A"
    assert fight.combatants["A"].hp == 30 - told.data["amount"] < 30


@rule("core.spell")
def test_spells_that_are_known_share_their_slots():
    shared = [{"name": name, "uses": 1, "slots": "level 1"} for name in ("shield", "mage armor")]
    stage = Stage(mage(*shared, {"name": "blur", "uses": "at will"}), orc())
    for name in ("shield", "blur", "blur"):
        stage.act("cast", "Mage", name=name)
        stage.end_turn(2)
    assert stage.refusal("cast", "Mage", name="mage armor") == "core.spell"


def test_a_constant_spell_is_on_from_the_start_but_adds_nothing_that_is_printed():
    always = [{"name": name, "uses": "constant"} for name in ("blur", "mage armor")]
    stage = Stage(mage(*always), orc())
    assert miss_chance(stage.state, stage["Orc"], stage["Mage"]) == 20
    assert stage.ac("Mage", "Orc") == 15


def test_hold_person_allows_a_save_each_round_and_takes_only_humanoids():
    stage = cast("hold person", [16])
    assert stage.needed("save") == [17] and "paralysed" in stage.conditions("Orc")
    stage.end_turn(dice=[17])
    assert "paralysed" not in stage.conditions("Orc")
    assert cast("hold person", type="dragon").noted("unaffected")


def test_sleep_takes_four_hit_dice_from_the_weakest_up():
    foes = [orc(n, (6, y), hit_dice=hd) for y, (n, hd) in enumerate([("A", 3), ("B", 1), ("C", 2)])]
    stage = Stage(mage("sleep"), *foes)
    stage.act("cast", "B", name="sleep")
    stage.end_turn(4, [1, 1])
    assert [name for name in "ABC" if "asleep" in stage.conditions(name)] == ["B", "C"]


def test_color_spray_goes_by_hit_dice_and_wears_off_in_stages():
    assert cast("color spray", [1], at=(2, 0), hit_dice=5).conditions("Orc") == {"stunned"}
    stage = cast("color spray", [1, 1], at=(2, 0), hit_dice=4)
    assert stage.conditions("Orc") == {"blinded", "stunned"}
    stage.end_turn()
    assert stage.conditions("Orc") == {"stunned"}


@pytest.mark.parametrize(("level", "rays"), [(3, 1), (6, 1), (7, 2), (11, 3), (20, 3)])
def test_scorching_ray_has_one_more_ray_for_each_four_levels(level, rays):
    assert cast("scorching ray", [15, 9] * rays, level=level)["Orc"].hp == 30 - 9 * rays


def test_slow_takes_the_targets_companions_and_not_the_far_ones():
    stage = Stage(mage("slow"), orc("A"), orc("B", (6, 3)), orc("C", (6, 12)))
    stage.act("cast", "A", [1, 1], name="slow")
    assert [name for name in "ABC" if "slowed" in stage.conditions(name)] == ["A", "B"]


def test_prayer_helps_allies_and_hinders_foes():
    stage = Stage(mage("prayer"), orc())
    stage.act("cast", name="prayer")
    bonuses = [stage[name].effects[0].effect.modifiers[0].amount for name in ("Mage", "Orc")]
    assert bonuses == [1, -1]


def test_inflict_heals_the_undead_and_cure_must_touch_them():
    figures = {"type": "undead", "entry_fields": {"hp": 20}}
    ally = orc("Bones", (1, 0), side="party", **figures)
    stage = Stage(mage("inflict light wounds"), ally, orc())
    stage.act("cast", "Bones", [3], name="inflict light wounds")
    assert stage["Bones"].hp == 20 + 3 + 5
    stage = Stage(mage("cure light wounds"), orc(at=(1, 0), **figures))
    stage.act("cast", "Orc", [20, 15, 3, 20], name="cure light wounds", options=["defensively"])
    assert stage["Orc"].hp == 20 - (3 + 5) // 2


@pytest.mark.parametrize(
    ("rules", "dice", "hp"), [("3.5", [1], None), ("pf1", [1], 200 - 130), ("3.5", [20, 9], 178)]
)
def test_finger_of_death_kills_in_3_5_and_wounds_in_pathfinder(rules, dice, hp):
    victim = cast("finger of death", dice, rules=rules, level=13, hp=200)["Orc"]
    assert victim.hp == hp if hp else victim.health == "dead"


def test_phantasmal_killer_needs_two_failed_saves():
    assert cast("phantasmal killer", [1, 1])["Orc"].health == "dead"
    assert cast("phantasmal killer", [1, 20, 7])["Orc"].hp == 23
    assert cast("phantasmal killer", [20])["Orc"].hp == 30


def test_a_power_word_goes_by_hit_points():
    assert cast("power word kill", hp=100)["Orc"].health == "dead"
    assert cast("power word kill", hp=101).noted("unaffected")


@pytest.mark.parametrize(
    ("alignment", "dice", "lost"), [("LG", [20, 1, 2], 20), ("N", [20, 1], 10), ("CE", [], 0)]
)
def test_unholy_blight_goes_by_alignment(alignment, dice, lost):
    assert cast("unholy blight", dice, alignment=alignment)["Orc"].hp == 30 - lost


def test_a_penalty_leaves_a_score_of_1_and_ends_with_the_spell():
    stage = cast("ray of enfeeblement", [15, 6], abilities={"str": 8})
    assert ability_score(stage.state, stage["Orc"], "str") == 1
    stage.act("remove-effect", "Orc", name="ray of enfeeblement")
    assert ability_score(stage.state, stage["Orc"], "str") == 8


def test_vampiric_touch_feeds_its_caster():
    stage = Stage(mage("vampiric touch"), orc(at=(1, 0)))
    stage.act("cast", "Orc", [20, 15, 17], name="vampiric touch", options=["defensively"])
    assert (stage["Orc"].hp, stage["Mage"].temporary_hp) == (13, 17)


def test_metamagic_changes_the_dice_and_not_the_dc():
    stage = cast("maximized fireball", [1], hp=100)
    assert stage["Orc"].hp == 40 and stage.needed("save") == [17]
    assert cast("empowered fireball", [30, 1], hp=100)["Orc"].hp == 55
    assert cast("quickened magic missile", [10]).state.turn.standard


@pytest.mark.parametrize(
    ("ward", "attack", "dice", "lost"),
    [
        ("shield", "magic missile", [], 0),
        ("resist energy", "fireball", [25, 1], 25 - 20),
        ("death ward", "finger of death", [], 0),
        ("spell resistance", "magic missile", [8], 0),
    ],
)
def test_a_ward_keeps_harm_off(ward, attack, dice, lost):
    stage = cast(attack, dice, entry_fields={"effects": (find_effect(ward, 7),)})
    assert stage["Orc"].hp == 30 - lost


def test_stoneskin_stops_ten_points_of_a_blow():
    stage = Stage(mage(), orc(at=(1, 0), entry_fields={"effects": (find_effect("stoneskin"),)}))
    stage.act("attack", "Orc", [15, 8])
    assert stage["Orc"].hp == 30


def test_a_remedy_lifts_the_condition_with_its_cause():
    held = orc("Ann", (1, 0), side="party")
    stage = Stage(mage("remove paralysis"), held, orc())
    stage.act("effect", "Ann", [1], value=find_effect("hold person"))
    stage.act("cast", "Ann", name="remove paralysis")
    assert not stage["Ann"].effects and "paralysed" not in stage.conditions("Ann")


@rule("core.mirror-image")
@pytest.mark.parametrize(("rules", "dice"), [("3.5", [2, 7]), ("pf1", [10, 2])])
def test_an_attack_may_find_only_an_image(rules, dice):
    """An image's AC is 12 in 3.5, and the mage's own 15 in Pathfinder."""
    stage = Stage(mage("mirror image", rules=rules, level=3), orc(at=(2, 0), rules=rules))
    stage.act("cast", "Mage", [2], name="mirror image")
    stage.end_turn()
    stage.act("step", to=(1, 0))
    stage.act("attack", "Mage", dice)
    assert stage["Mage"].hp == 30 and stage.noted("image-destroyed")[0].data["left"] == 2


@rule("core.dispel")
@pytest.mark.parametrize(("rules", "dice", "left"), [("3.5", [8, 8], 0), ("pf1", [8], 1)])
def test_dispel_magic_tries_every_spell_in_3_5_and_ends_one_in_pathfinder(rules, dice, left):
    foe = mage("shield", "blur", rules=rules, level=7, at=(6, 0), name="Foe", side="foes")
    stage = Stage(foe, mage("dispel magic", rules=rules))
    stage.act("cast", "Foe", name="shield")
    stage.end_turn(2)
    stage.act("cast", "Foe", name="blur")
    stage.end_turn()
    stage.act("cast", "Foe", dice, name="dispel magic")
    assert len(stage["Foe"].effects) == left


@rule("core.zone")
def test_a_cloud_reaches_whoever_begins_a_turn_in_it_and_clears_on_time():
    stage = cast("stinking cloud", [20], level=2, at=(5, 0))
    assert miss_chance(stage.state, stage["Mage"], stage["Orc"]) == 50
    stage.end_turn(dice=[20])
    assert stage.needed("save") == [17]
    stage.act("move", to=(11, 0))
    stage.end_turn(2)
    assert stage.state.zones
    stage.act("move", to=(8, 0), dice=[1, 3])
    assert "nauseated" in stage.conditions("Orc")
    stage.end_turn()
    assert not stage.state.zones


@rule("core.zone")
def test_silence_holds_only_inside_it():
    stage = cast("silence")
    assert "silenced" in stage.conditions("Orc")
    stage.end_turn()
    stage.act("move", to=(12, 0))
    assert "silenced" not in stage.conditions("Orc")


@rule("core.teleport")
@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("kind", ["grapple", "swallowed"])
def test_dimension_door_leaves_a_hold(rules, kind):
    stage = Stage(mage("dimension door", rules=rules), orc(at=(1, 0), rules=rules))
    stage.state.add_hold(Hold("Orc", "Mage", kind=kind))
    stage["Mage"].creature.skills["concentration"] = 30
    dice = [20, 20]
    stage.act("cast", dice=dice, name="dimension door", to=(-20, 5), options=["defensively"])
    assert not stage.state.holds and (stage["Mage"].x, stage["Mage"].y) == (-20, 5)
    assert stage.refusal("move", to=(-21, 5))


@rule("core.summoning")
@pytest.mark.parametrize(("feats", "hp"), [([], 13), (["augment summoning"], 13 + 2 * 2)])
def test_a_summons_takes_a_round_then_acts_and_vanishes(feats, hp):
    stage = Stage(mage("summon monster ii", level=1, feats=feats), orc())
    stage.act("cast", "Mage", name="summon monster ii")
    stage.end_turn(2)
    wolf = stage["Fiendish wolf"]
    assert (wolf.side, wolf.hp, wolf.creature.resistances["fire"]) == ("party", hp, 5)
    assert ability_score(stage.state, wolf, "str") == 13 + 4 * len(feats)
    assert ability_score(stage.state, wolf, "con") == 15 + 4 * len(feats)
    stage.end_turn()
    assert stage.current == wolf.name
    stage.end_turn(2)
    assert not wolf.present


def test_the_odds_of_an_area_are_exact():
    entries = mage("slow", entry_fields={"initiative": 30}), orc("A"), orc("B", (6, 1))
    fight = tussle.Fight(Encounter("3.5", entries, make_settings("recommended", None)), seed=1)
    assert tussle.odds(fight, "cast", target="A", name="slow").success == 1 - Fraction(4, 20) ** 2


@pytest.mark.parametrize("name", ["Invisibility, Greater", "greater-invisibility"])
def test_a_name_may_be_written_as_the_books_index_it(name):
    assert find_spell(name).name == "greater invisibility"


@pytest.mark.parametrize(
    "given",
    [{"effect": "color spray", "dc": 25}, {"effect": {"name": "color spray", "save": {"dc": 25}}}],
)
def test_a_dc_that_is_given_holds_for_every_save_of_the_effect(given):
    entries = mage(entry_fields={"initiative": 30}), orc(hit_dice=1)
    fight = tussle.Fight(Encounter("3.5", entries, make_settings("recommended", None)), seed=1)
    events = fight.act("effect", target="Orc", **given)
    saves = [each.data for each in events if each.data.get("purpose") == "save"]
    assert [save["against"]["total"] for save in saves] == [25]
