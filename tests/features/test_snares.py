"""The spells, items and traps that hold, and the ways out. Everyone has Str 14 and Dex 14."""

from dataclasses import replace

import pytest
from featured import feature
from staging import Stage, creature, entry, rule, weapon

import tussle
from tussle.model.attacks import LIGHT
from tussle.model.scene import Scene
from tussle.readers.effects.spells import build_spell, find_spell
from tussle.readers.encounter_file import scene_from_dict
from tussle.readers.encounter_file.scenes import scene_to_dict
from tussle.rules.d20.feature_rule import features_of
from tussle.rules.d20.space.sight import has_cover, walled_off


@pytest.fixture(params=["3.5", "pf1"])
def rules(request):
    return request.param


def casting(rules, name, level=7, at=(10, 0), foe=None, **own):
    spell = find_spell(name, level, rules, 15)
    return Stage(
        entry("Mage", "a", (0, 0), rules=rules, spells=(spell,), caster_level=level, **own),
        entry("Orc", "b", at, rules=rules, **(foe or {})),
    )


def carrying(rules, *gear, x=2, foe=None, **own):
    return Stage(
        entry("Ann", "a", (0, 0), rules=rules, gear=gear, **own),
        entry("Orc", "b", (x, 0), rules=rules, **(foe or {})),
    )


@rule("core.zone", "grapple.by-effect")
def test_black_tentacles_in_35_take_hold_unharmed_and_then_crush():
    stage = casting("3.5", "black tentacles")
    stage.act("cast", "Orc", [10, 19], name="black tentacles")  # 25 against 24
    assert stage.bonuses("effect-check") == [15]
    assert "grappling" in stage.conditions("Orc") and stage["Orc"].hp == 30
    stage.end_turn(2, dice=[10, 1, 3])
    assert stage["Orc"].hp == 23
    stage.end_turn()
    stage.act("escape", dice=[1, 20])
    stage.end_turn()
    assert not stage.state.holds


def test_a_weapon_is_drawn_in_the_tentacles_by_a_check_against_them():
    knife = weapon("knife", grip=LIGHT)
    orc = entry("Orc", "b", (20, 0), attacks=[weapon(), knife])
    stage = Stage(entry("Mage", "a", (0, 0), spells=(find_spell("black tentacles", 7),)), orc)
    stage.act("cast", "Orc", [10, 1], name="black tentacles")
    stage.end_turn()
    stage.act("draw", name="knife", dice=[5, 14])  # 19 against 20
    assert "knife" not in stage["Orc"].wielding
    stage.act("draw", name="knife", dice=[5, 16])
    assert "knife" in stage["Orc"].wielding


def test_black_tentacles_in_pathfinder_try_each_round_on_the_casters_turn():
    stage = casting("pf1", "black tentacles")
    stage.act("cast", "Orc", [2, 4], name="black tentacles")  # 4 + 12 misses CMD 17
    stage.end_turn()
    assert not stage.state.holds
    stage.end_turn(dice=[2, 5])
    assert "grappled" in stage.conditions("Orc") and stage["Orc"].hp == 24
    stage.end_turn()
    stage.act("escape", dice=[2])
    assert stage.needed("pf-escape") == [22]
    stage.end_turn(dice=[2, 1])  # with +5, for one that they hold already
    assert stage["Orc"].hp == 19


def test_the_tentacles_stop_one_who_enters_and_let_go_as_they_end(rules):
    stage = casting(rules, "black tentacles", 2, at=(20, 0))
    stage.act("cast", name="black tentacles", to=(13, 0))
    stage.end_turn()
    stage.act("move", to=(16, 0), dice=[20, 1] if rules == "3.5" else [1, 20])
    assert stage.state.holds and stage["Orc"].x > 16
    stage.end_turn(dice=[20, 1, 1] if rules == "3.5" else [20, 1])
    stage.end_turn(2)
    assert not stage.state.holds and not stage.state.zones


@rule("core.web")
def test_a_web_in_35_is_broken_and_then_waded():
    stage = casting("3.5", "web")
    stage.act("cast", "Orc", [12], name="web")
    stage.end_turn()
    assert stage.refusal("wade") == "core.web"
    stage.act("break-free", dice=[18])
    assert "entangled" in stage.conditions("Orc")
    stage.end_turn(2)
    stage.act("wade", to=(4, 0), dice=[18])  # 20 is two full fives over 10
    assert stage["Orc"].x == 8


@rule("core.web")
def test_a_web_in_pathfinder_catches_one_who_fails_to_push_through():
    stage = casting("pf1", "web")
    stage.act("cast", "Orc", [13], name="web")
    stage.end_turn()
    stage.act("move", to=(9, 0), dice=[10])
    assert not stage.state.holds
    stage.act("move", to=(7, 0), dice=[9])
    assert "grappled" in stage.conditions("Orc") and stage["Orc"].x == 8
    stage.end_turn(2)
    stage.act("escape", dice=[10])
    assert stage.needed("pf-escape") == [15] and not stage.state.holds


@rule("core.web")
def test_a_web_is_cover_and_burns(rules):
    stage = casting(rules, "web")
    stage.act("cast", name="web", to=(12, 0), dice=[1])
    mage, orc = stage["Mage"], stage["Orc"]
    assert has_cover(stage.state, mage, orc, True) and not walled_off(stage.state, mage, orc)
    stage.act("damage", "Orc", [5], amount=1, name="fire")
    assert orc.hp == 24 and not stage.conditions("Orc")
    orc.x = 20
    assert walled_off(stage.state, mage, orc)


def test_entangle_lets_go_by_each_editions_check_and_tries_again(rules):
    stage = casting(rules, "entangle", at=(20, 0))
    stage.act("cast", "Orc", [12], name="entangle")
    assert {"entangled", "immobilised"} <= stage.conditions("Orc")
    stage.end_turn()
    stage.act("break-free", dice=[18])
    assert stage.needed("burst-bond") == [{"3.5": 20, "pf1": 15}[rules]]
    stage.act("move", to=(19, 0))
    stage.end_turn(dice=[12])
    assert "entangled" in stage.conditions("Orc")


@rule("feature.grasping-plants")
def test_a_vine_rouses_the_plants_around_itself(rules):
    plants = feature(rules, name="grasping plants", dc=13)
    stage = carrying(rules, x=5, features=(plants,))
    stage.act("use", "Orc", [10])
    assert "entangled" in stage.conditions("Orc") and not stage.conditions("Ann")
    assert stage.state.zones[0].at == (0, 0) and stage.state.turn.standard


@pytest.mark.parametrize("name", ["black tentacles", "web", "entangle", "crushing hand"])
def test_freedom_of_movement_is_proof_against_them(rules, name):
    spell = find_spell(name, 17, rules, 40)
    free = entry("Orc", "b", (20, 0), rules=rules, traits=["freedom of movement"])
    stage = Stage(entry("Mage", "a", (0, 0), rules=rules, spells=(spell,)), free)
    dice = [5] * (bool(spell.effect.save) + bool(spell.effect.damage))
    dice += [10] * (name == "crushing hand" and rules == "3.5")
    stage.act("cast", "Orc", dice, name=name)
    assert not stage["Orc"].effects and stage["Orc"].hp == 30


@rule("core.pursuit")
def test_a_grasping_hand_in_35_comes_back_for_one_who_escapes():
    stage = casting("3.5", "grasping hand", 13, abilities={"int": 18})
    stage.act("cast", "Orc", [2, 1, 20], name="grasping hand")
    assert (stage.bonuses("force-reaches"), stage.bonuses("effect-check")) == ([26], [31])
    assert "grappling" in stage.conditions("Orc")
    stage.act("end-hold", "Orc")
    stage.end_turn(2, dice=[2, 1, 20])
    assert "grappling" in stage.conditions("Orc") and stage["Orc"].hp == 30


@rule("core.pursuit")
def test_a_crushing_hand_in_pathfinder_is_sent_after_another_as_a_move_action():
    spell = find_spell("crushing hand", 17, "pf1")
    stage = Stage(
        entry("Mage", "a", (0, 0), rules="pf1", spells=(spell,)),
        entry("Orc", "b", (9, 0), rules="pf1"),
        entry("Elf", "b", (9, 5), rules="pf1"),
    )
    stage.act("cast", "Orc", [2, 2], name="crushing hand")
    assert stage["Orc"].hp == 16
    stage.act("direct", "Elf")
    assert not stage.state.holds and not stage.state.turn.move
    stage.end_turn(3, dice=[3, 2])
    assert stage["Elf"].hp == 15 and "grappled" in stage.conditions("Elf")


@rule("core.pursuit")
def test_telekinesis_grapples_then_pins_and_ends_without_concentration(rules):
    stage = casting(rules, "telekinesis", 9)
    check = [20, 1] if rules == "3.5" else [15]
    stage.act("cast", "Orc", [10] * (rules == "3.5") + check, name="telekinesis")
    stage.end_turn(2)
    stage.act("direct", "Orc", check)
    stage.end_turn(2)
    assert "pinned" in stage.conditions("Orc")
    stage.end_turn()
    assert not stage.state.holds and not stage["Mage"].effects


@rule("core.pursuit")
def test_telekinesis_trips_and_disarms_from_afar(rules):
    stage = casting(rules, "telekinesis", 9, abilities={"int": 16})
    stage.act("cast", "Orc", [1], name="telekinesis")
    stage.end_turn(2)
    stage.act("direct", "Orc", [10, 10, 10] if rules == "3.5" else [5], options=["trip"])
    assert "prone" in stage.conditions("Orc")  # +3 against +2; or CMB +12 against CMD 17
    stage.end_turn(2)
    stage.act("direct", "Orc", [10, 10] if rules == "3.5" else [5], options=["disarm"])
    assert not stage["Orc"].wielding


def test_a_hand_lets_go_as_its_spell_is_ended():
    stage = casting("pf1", "grasping hand", 13)
    stage.act("cast", "Orc", [2], name="grasping hand")
    stage.act("remove-effect", "Mage", name="grasping hand")
    assert not stage.state.holds


def test_pathfinders_tentacles_roll_once_for_all():
    spell = find_spell("black tentacles", 7, "pf1")
    stage = Stage(
        entry("Mage", "a", (0, 0), rules="pf1", spells=(spell,)),
        entry("Orc", "b", (9, 0), rules="pf1"),
        entry("Ogre", "b", (9, 1), rules="pf1", cmd=18),
    )
    stage.act("cast", "Orc", [1, 5], name="black tentacles")
    assert [hold.victim for hold in stage.state.holds] == ["Orc"]


def test_a_bound_sorcerer_stills_a_spell_from_a_higher_slot(rules):
    spells = tuple(
        replace(find_spell(name, 4, rules), slots=name) for name in ("magic missile", "web")
    )
    stage = carrying(rules, x=9, spells=spells, feats=["still spell"])
    stage.act("condition", "Ann", name="bound")
    assert stage.refusal("cast", "Orc", name="magic missile")
    stage.act("cast", "Orc", [4], name="stilled magic missile")
    assert stage["Orc"].hp == 24 and stage["Ann"].counter("cast from web") == 1


@rule("core.holding-gear")
def test_a_net_entangles_within_ten_feet_and_one_size(rules):
    assert carrying(rules, "net", x=3).refusal("throw-gear", "Orc") == "core.holding-gear"
    assert carrying(rules, "net", foe={"size": -2}).refusal("throw-gear", "Orc")
    stage = carrying(rules, "net")
    stage.act("throw-gear", "Orc", [11])  # +5, and −4 without the feat, against touch AC 12
    stage.end_turn()
    stage.act("break-free", dice=[19], options=["escape-artist"])
    assert stage.needed("slip-bond") == [20] and "entangled" in stage.conditions("Orc")
    assert "throw-gear" not in stage.kinds("Ann")


@rule("core.holding-gear")
def test_a_printed_net_attack_entangles_too(rules):
    stage = carrying(rules, attacks=[weapon("net", damage="0", range=10, thrown=True, touch=True)])
    stage.act("attack", "Orc", [7])
    assert "entangled" in stage.conditions("Orc") and stage["Orc"].hp == 30


@rule("core.holding-gear")
def test_a_tanglefoot_bag_glues_and_its_goo_outlasts_that(rules):
    stage = carrying(rules, "tanglefoot bags (2)")
    stage.act("throw-gear", "Orc", [7, 2, 14])  # entangled, its Reflex is +0
    stage.end_turn()
    assert "immobilised" in stage.conditions("Orc")
    stage.act("break-free", dice=[15])
    assert stage.conditions("Orc") == {"entangled"}
    stage.end_turn(3)
    assert not stage.conditions("Orc") and "throw-gear" in stage.kinds()


@rule("core.holding-gear")
def test_manacles_are_burst_at_26_or_slipped_in_a_minute(rules):
    stage = carrying(rules, "manacles", x=1, foe={"skills": {"escape artist": 10}})
    assert stage.refusal("bind", "Orc") == "core.holding-gear"
    stage.act("condition", "Orc", name="paralysed")
    stage.act("bind", "Orc")
    stage.act("remove-condition", "Orc", name="paralysed")
    stage.end_turn()
    assert stage.refusal("attack", "Ann") == "core.holding-gear"
    stage.act("break-free", dice=[20])
    assert stage.needed("burst-bond") == [26]
    for dice in [[]] * 9 + [[20]]:
        stage.end_turn(2)
        stage.act("break-free", dice=dice, options=["escape-artist"])
    assert not stage.conditions("Orc")


@rule("core.holding-gear")
def test_a_rope_in_35_takes_a_minute_and_sets_the_dc_by_use_rope():
    stage = carrying("3.5", "silk rope (50 ft.)", x=1)
    stage.act("condition", "Orc", name="paralysed")
    for _ in range(9):
        stage.act("bind", "Orc")
        stage.end_turn()
    stage.act("bind", "Orc", [7])
    bond = stage["Orc"].effects[-1].effect.bond
    assert (bond.strength, bond.escape_artist) == (24, 7 + 2 + 10 + 2)


@rule("feature.armor-spikes")
def test_armour_spikes_add_to_grapple_damage_in_35():
    stage = carrying("3.5", "spiked full plate", x=1)
    stage.act("set-hold", "Orc", name="Ann")
    stage.act("grapple-damage", "Orc", [15, 2, 1, 4])
    assert (stage["Orc"].hp, stage["Orc"].nonlethal) == (26, 3)


@rule("core.trap")
def test_a_net_trap_springs_once(rules):
    scene = scene_from_dict({"trap": [{"at": [[2, 0]], "effect": "large net trap"}]})
    assert scene_from_dict(scene_to_dict(scene)) == scene
    walker, far = entry("Ann", "a", (0, 0), rules=rules), entry("Orc", "b", (9, 9), rules=rules)
    stage = Stage(walker, far, scene=scene)
    stage.act("move", path=[(1, 0), (2, 0), (3, 0)], dice=[11])
    assert stage["Ann"].x == 2 and stage.state.holds and stage.state.scene == Scene()


@pytest.mark.parametrize("spell", ["black tentacles", "web", "entangle", "grasping hand"])
def test_a_traps_spell_is_written_as_it_is_read(rules, spell):
    scene = scene_from_dict({"trap": [{"at": [[2, 0]], "effect": spell}]}, rules)
    assert scene.traps[0].effect == find_spell(spell, None, rules).effect
    assert scene_from_dict(scene_to_dict(scene), rules) == scene


def test_the_party_learns_nothing_of_a_mimic_before_it_springs():
    fight = tussle.load("examples/mimic-ambush.toml", seed=1, ask=[""])
    assert "Mimic" not in str([event.to_json() for event in fight.events_for("party")])
    assert tussle.surprise_odds("examples/mimic-ambush.toml", 200).surprise_round.rate > 0.9


def held_by_tentacles(rules, spell):
    stage = Stage(
        entry("Mage", "a", (0, 0), rules=rules, spells=(spell,), skills={"concentration": 30}),
        entry("Orc", "b", (20, 0), rules=rules),
    )
    tentacles = replace(find_spell("black tentacles", 7, rules).effect, zone=None, radius=0)
    stage.act("effect", "Mage", [20, 1] if rules == "3.5" else [1, 20], value=tentacles)
    return stage


@rule("core.teleport")
def test_a_teleport_leaves_a_spells_hold(rules):
    stage = held_by_tentacles(rules, find_spell("dimension door", 7, rules))
    stage.act("cast", name="dimension door", to=(0, 9), dice=[10])
    assert not stage.state.holds and not stage["Mage"].effects


def test_only_a_stilled_spell_is_cast_in_a_35_grapple():
    missile = find_spell("magic missile", 1)
    assert held_by_tentacles("3.5", missile).refusal("cast", "Orc", name=missile.name)
    stilled = build_spell({"name": "stilled magic missile"}, 1)
    assert not held_by_tentacles("3.5", stilled).refusal("cast", "Orc", name=stilled.name)


@rule("core.gaseous-form")
def test_gaseous_form_slips_any_hold_at_a_price(rules):
    mist = find_spell("gaseous form", 5, rules)
    stage = held_by_tentacles(rules, mist)
    stage.act("place", "Orc", to=(1, 0))
    stage.act("effect", "Mage", value=mist.effect)
    assert stage.conditions("Mage") == {"gaseous"} and stage.ac("Mage", "Orc") == 12
    assert stage.refusal("attack", "Orc") == "core.gaseous-form"
    stage.end_turn()
    assert stage.refusal("grapple", "Mage")
    hp = stage["Mage"].hp
    stage.act("attack", "Mage", [20, 8])
    assert stage["Mage"].hp == hp


@rule("core.web")
@pytest.mark.parametrize(("x", "total"), [(11, False), (12, True)])
def test_twenty_feet_of_web_are_total_cover(rules, x, total):
    stage = casting(rules, "web", at=(20, 0))
    stage.act("cast", name="web", to=(12, 0))
    stage["Orc"].x = x
    assert walled_off(stage.state, stage["Mage"], stage["Orc"]) == total


def test_a_hand_lets_go_when_its_rounds_are_over():
    stage = casting("pf1", "grasping hand", 3)
    stage.act("cast", "Orc", [19], name="grasping hand")
    for _round in range(2):
        stage.end_turn(2, dice=[19])
    assert stage.state.holds
    stage.end_turn(2)
    assert not stage.state.holds and not stage["Orc"].effects


@rule("feature.armor-spikes")
@pytest.mark.parametrize(
    ("size", "dice"), [(-3, "1d3"), (-2, "1d3"), (-1, "1d4"), (0, "1d6"), (1, "1d8")]
)
def test_armour_spikes_go_by_their_wearers_size(size, dice):
    [spikes] = features_of(creature(size=size, gear=("spiked full plate",)))
    assert str(spikes.effect.damage[0].dice) == dice


@rule("core.pursuit")
def test_a_casters_own_grapple_does_not_weaken_its_telekinesis():
    stage = casting("pf1", "telekinesis", 9, abilities={"int": 16})
    stage.act("cast", "Orc", [1], name="telekinesis")
    stage.end_turn(2)
    stage.act("effect-hold", "Mage", name="vines", amount=20)
    stage.allow("direct", "Orc", [5], options=["trip"])
    assert stage.bonuses("pf-trip") == [9 + 3]


@rule("core.web")
@pytest.mark.parametrize(("x", "total"), [(13, False), (12, True)])
def test_web_is_counted_between_the_nearest_squares_from_the_far_side_too(rules, x, total):
    stage = casting(rules, "web", at=(30, 0), foe={"size": 1})
    stage.act("cast", name="web", to=(12, 0))
    stage["Mage"].x, stage["Orc"].x = 20, x - 1
    assert walled_off(stage.state, stage["Orc"], stage["Mage"]) == total
