"""Each mechanism of the monsters, with listed dice."""

import pytest
from featured import BITE, HIT, bitten_by, effect, feature, lost, monster
from staging import Stage, entry, rule, weapon

from tussle.analysis.tactics import tactic_for
from tussle.model.attacks import NATURAL
from tussle.model.effects import Spell
from tussle.model.scene import Scene
from tussle.rules.d20.body.flat_footed import is_flat_footed
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.space.sight import miss_chance

EDITIONS = ["3.5", "pf1"]
BLEED = {"name": "bleed", "effect": {"damage": "1d6"}}
BURN = {"name": "burn", "dc": 14, "effect": {"damage": "1d6 fire"}}
STARE = {"name": "gaze", "dc": 13, "effect": {"conditions": "petrified", "save": "fort"}}
TRAMPLE = {"name": "trample", "dc": 17, "effect": {"damage": "2d8+4"}}
WATER = Scene("clear-water")


def ann(rules="3.5", at=(1, 0), name="Ann", **figures):
    return entry(name, "party", at, rules=rules, **figures)


def with_trait(trait, rules="3.5", **figures):
    return monster(rules=rules, traits=[trait], **figures)


@rule("feature.disease")
def test_a_disease_does_nothing_until_its_incubation_is_over():
    course = {"onset": "1 day"}
    stage = bitten_by(
        {"name": "disease", "dc": 12, "effect": {"damage": "1d3 con", "course": course}}
    )
    stage.act("attack", "Ann", [*HIT, 11])
    assert stage.needed("save") == [12] and lost(stage) == ({}, {})
    assert [each.next_save for each in stage["Ann"].effects] == [14_400]


@rule("feature.curse-of-lycanthropy")
def test_the_curse_of_lycanthropy_stays_on_a_humanoid():
    stage = bitten_by({"name": "curse of lycanthropy"})
    stage.act("attack", "Ann", [*HIT, 14])
    assert [each.effect.name for each in stage["Ann"].effects] == ["curse of lycanthropy"]


@rule("feature.energy-drain")
@pytest.mark.parametrize("rules", EDITIONS)
def test_energy_drain_takes_a_level_and_feeds_the_drainer(rules):
    stage = bitten_by({"name": "energy drain", "effect": {"negative-levels": "1"}}, rules)
    stage.act("attack", "Ann", HIT)
    assert (stage["Ann"].hp, stage["Beast"].temporary_hp) == (30 - 3 - 5, 5)


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_shadows_touch_kills_at_no_strength(rules):
    sap = {"damage": "1d6 str", "tags": ["kills-at-zero"]}
    stage = bitten_by({"name": "ability damage", "effect": sap}, rules, abilities={"str": 4})
    stage.act("attack", "Ann", [*HIT, 4])
    assert stage["Ann"].health == "dead"


@rule("feature.bleed")
@rule("core.lingering")
def test_a_wound_bleeds_as_each_turn_begins_until_it_is_staunched():
    stage = bitten_by(BLEED, "pf1")
    stage.act("attack", "Ann", HIT)
    assert stage["Ann"].hp == 27
    stage.end_turn(dice=[4])
    assert stage["Ann"].hp == 23
    stage.act("staunch", dice=[15], choices={"opportunity": "no"})
    assert stage.needed("staunch") == [15] and not stage["Ann"].effects


def test_any_healing_stops_a_bleeding_wound():
    stage = bitten_by(BLEED, "pf1")
    stage.act("attack", "Ann", HIT)
    stage.act("heal", "Ann", amount=1)
    assert not stage["Ann"].effects


@rule("feature.burn")
def test_a_fire_burns_for_its_rounds():
    stage = bitten_by(BURN, "pf1")
    stage.act("attack", "Ann", [*HIT, 5, 2])
    stage.end_turn(dice=[4])
    stage.end_turn(2, dice=[6])
    stage.end_turn(2)
    assert stage["Ann"].hp == 30 - 3 - 4 - 6 and not stage["Ann"].effects


@pytest.mark.parametrize(("hp", "puts_out"), [(10, True), (11, False)])
def test_the_tactic_puts_out_a_fire_that_would_fell_it_in_three_rounds(hp, puts_out):
    stage = bitten_by(BURN, "pf1", saves={"ref": 0})
    stage.act("attack", "Ann", [*HIT, 5, 4])
    stage.end_turn(dice=[4])
    stage["Ann"].hp = hp  # against three rounds of 1d6, which come to 10.5
    assert (tactic_for("pf1").act(stage.state, stage["Ann"]).kind == "put-out") == puts_out


def test_rolling_on_the_ground_gives_4_on_the_save_that_puts_a_fire_out():
    stage = bitten_by(BURN, "pf1", saves={"ref": 0})
    stage.act("attack", "Ann", [*HIT, 5, 4])
    stage.end_turn(dice=[4])
    stage.act("put-out", options=["roll"], dice=[10])
    assert not stage["Ann"].effects and "prone" in stage.conditions("Ann")


@rule("feature.heat")
@pytest.mark.parametrize(
    ("attack", "dice", "hp"), [(BITE, [15, 3, 5], 25), (weapon(), [15, 3], 30)]
)
def test_a_hot_body_hurts_only_a_natural_attacker(attack, dice, hp):
    stage = Stage(
        ann(attacks=[attack]), monster(feature(name="heat", effect={"damage": "1d6 fire"}))
    )
    stage.act("attack", "Beast", dice)
    assert stage["Ann"].hp == hp


@rule("feature.distraction")
def test_distraction_comes_with_damage_in_pathfinder():
    stage = bitten_by({"name": "distraction", "dc": 12}, "pf1")
    stage.act("attack", "Ann", [*HIT, 11])
    assert "nauseated" in stage.conditions("Ann")


def test_distraction_comes_as_a_turn_begins_in_the_swarm_in_35():
    swarm = monster(feature(name="distraction", dc=12), subtypes=["swarm"], size=-2, space=10)
    stage = Stage(swarm, ann(at=(0, 0)))
    stage.end_turn(dice=[11])
    assert stage.refusal("attack", "Beast") == "core.conditions"


@rule("feature.gaze")
@pytest.mark.parametrize(
    ("way", "dice", "stone", "missed"),
    [
        ("look", [12], True, 0),
        ("avert", [50], False, 20),
        ("avert", [51, 13], False, 20),
        ("shut", [], False, 50),
    ],
)
def test_a_gaze_is_met_averted_or_shut_out(way, dice, stone, missed):
    stage = Stage(monster(feature(**STARE)), ann(), ann(at=(30, 0), name="Bo"))
    stage.end_turn(dice=dice, choices={"eyes": way})
    assert ("petrified" in stage.conditions("Ann")) == stone
    assert miss_chance(stage.state, stage["Ann"], stage["Beast"]) == missed


def test_only_35_lets_a_gaze_be_aimed():
    stage = bitten_by(STARE)
    stage.act("gaze", "Ann", [13])
    assert stage.needed("save") == [13]
    assert "gaze" not in bitten_by(STARE, "pf1").kinds()


@rule("feature.frightful-presence")
def test_frightful_presence_comes_before_the_attack_and_only_to_the_weaker():
    dragon = monster(feature(name="frightful presence", dc=19), hit_dice=10)
    stage = Stage(dragon, ann(hit_dice=9), ann(at=(2, 0), name="Bo", hit_dice=10))
    stage.act("attack", "Ann", [18, 12, 2])
    assert stage.needed("save") == [19]
    assert ("shaken" in stage.conditions("Ann"), stage["Bo"].effects) == (True, ())


@rule("feature.fear-aura")
@rule("core.compulsions")
def test_the_frightened_must_flee():
    fear = feature(
        name="fear aura", feet=10, dc=15, effect={"conditions": "frightened", "rounds": 3}
    )
    stage = Stage(monster(fear), ann(at=(3, 0)))
    stage.act("step", to=(1, 0), dice=[14])
    stage.end_turn()
    assert stage.refusal("charge", "Beast") == "core.compulsions"
    assert stage.refusal("move", to=(2, 0)) == "core.compulsions"
    assert stage.refusal("move", to=(8, 0)) is None


def test_the_cornered_may_fight():
    walls = frozenset([(2, -1), (2, 0), (2, 1), (1, -1), (1, 1), (0, -1), (0, 1)])
    stage = Stage(ann(), monster(), scene=Scene(walls=walls))
    stage.act("effect", "Ann", value=effect(conditions="frightened", rounds=3))
    assert stage.refusal("attack", "Beast") is None


def confused(rules, die):
    stage = Stage(monster(rules=rules, at=(5, 0)), ann(rules), ann(rules, (0, 0), "Bo"))
    stage.act("effect", "Ann", value=effect(conditions="confused", rounds=5))
    stage.end_turn(dice=die)
    return stage


@pytest.mark.parametrize(
    ("rules", "die", "does"),
    [
        ("3.5", 10, "attacks-source"),
        ("3.5", 20, "acts-normally"),
        ("3.5", 50, "babbles"),
        ("3.5", 70, "flees"),
        ("3.5", 71, "attacks-nearest"),
        ("pf1", 25, "acts-normally"),
        ("pf1", 26, "babbles"),
        ("pf1", 76, "attacks-nearest"),
    ],
)
def test_the_confused_roll_on_their_editions_table(rules, die, does):
    assert confused(rules, [die]).noted("confusion")[0].data["does"] == does


def test_the_confused_may_hurt_themselves_or_an_ally():
    assert confused("pf1", [75, 5])["Ann"].hp == 30 - 5 - 2
    stage = confused("pf1", [100])
    assert stage.refusal("attack", "Bo") is None
    assert stage.refusal("charge", "Beast") == "core.compulsions"


@rule("feature.aura-of-menace")
def test_a_hit_on_the_archon_ends_its_menace():
    stage = Stage(monster(feature(name="aura of menace", dc=16)), ann(at=(6, 0)))
    stage.act("move", to=(5, 0), dice=[15])
    stage.end_turn()
    stage.act("attack", "Beast", [15, 3])
    assert stage.bonuses("attack") == [3] and not stage["Ann"].effects


@rule("feature.special-breath")
def test_two_breaths_share_one_wait():
    gas = {"shape": "cone", "radius": 30, "save": "fort", "conditions": "slowed", "rounds": 2}
    both = [feature(name=name, kind="special breath", dc=14, effect=gas) for name in "ab"]
    stage = Stage(monster(*both), ann())
    stage.act("use", "Ann", [13, 3], name="a")
    stage.end_turn()
    assert stage.refusal("full-attack", "Beast") is not None
    stage.end_turn()
    assert stage.refusal("use", "Ann", name="b") == "core.features"


@rule("feature.death-throes")
def test_death_throes_reach_the_killer():
    blast = {"radius": 10, "damage": "3d6 fire", "save": {"kind": "ref", "half": True}}
    beast = monster(feature(name="death throes", dc=15, effect=blast), type="undead", hp=3)
    stage = Stage(ann(), beast)
    stage.act("attack", "Beast", [15, 3, 12, 20])
    assert stage["Ann"].hp == 24


@rule("feature.tail-sweep")
def test_a_tail_sweeps_the_half_circle_before_it():
    sweep = feature(name="tail sweep", dc=20, effect={"damage": "2d6", "radius": 30})
    stage = Stage(monster(sweep), ann(), ann(at=(0, 3), name="Bo"), ann(at=(-2, 0), name="Cy"))
    stage.act("use", "Ann", [8, 2, 20])
    assert [stage[name].hp for name in ("Ann", "Bo", "Cy")] == [22, 26, 30]


@rule("feature.trample")
@pytest.mark.parametrize("rules", EDITIONS)
def test_the_trampled_save_for_half_or_strike_at_minus_4(rules):
    def trampled(dice, choice):
        stage = Stage(monster(feature(rules, **TRAMPLE), rules=rules, size=1), ann(rules, (4, 0)))
        stage.act("trample", "Ann", dice, {"dodge-trample": choice})
        assert stage["Beast"].x > 4
        return stage

    dodged, stood = trampled([8, 20], "yes"), trampled([2, 8], "no")
    assert (dodged.needed("save"), dodged["Ann"].hp) == ([17], 24)
    assert (stood.bonuses("attack"), stood["Ann"].hp) == ([1], 18)


def test_only_the_smaller_are_trampled():
    assert bitten_by(TRAMPLE).refusal("trample", "Ann") == "core.features"


@rule("feature.powerful-charge")
def test_a_powerful_charge_deals_its_own_dice():
    stage = Stage(
        monster(feature(name="powerful charge", limbs="bite", dice="4d6+6")), ann(at=(4, 0))
    )
    stage.act("charge", "Ann", [15, 14])
    assert stage["Ann"].hp == 10


@rule("feature.rock-throwing")
@rule("feature.rock-catching")
@rule("feature.improved-rock-catching")
@pytest.mark.parametrize(("trait", "hp"), [("rock catching", 23), ("improved rock catching", 30)])
def test_a_rock_is_caught_at_dc_15(trait, hp):
    rock = weapon("rock", 8, "2d6", NATURAL, range=120)
    giant = with_trait("rock throwing", attacks=[rock], size=1)
    stage = Stage(giant, ann(at=(20, 0), traits=[trait], saves={"ref": 0}))
    stage.act("attack", "Ann", [15, 11, *[7] * (hp < 30)])
    assert (stage.needed("save"), stage["Ann"].hp) == ([15], hp)


@rule("feature.save-bonus")
def test_a_bonus_on_saves_counts_only_against_its_tag():
    hardy = feature(name="save bonus", effect={"modifiers": "+4 against-poison"})
    venom = {"name": "poison", "dc": 14, "effect": {"damage": "1 str"}}
    stage = bitten_by(venom, features=(hardy,))
    stage.act("attack", "Ann", [*HIT, 10])
    assert stage.bonuses("save") == [4]
    stage = bitten_by({"name": "distraction", "dc": 12}, "pf1", features=(hardy,))
    stage.act("attack", "Ann", [*HIT, 12])
    assert stage.bonuses("save") == [0]


@rule("feature.construct-traits")
@rule("feature.elemental-traits")
@rule("feature.ooze-traits")
@rule("feature.plant-traits")
@rule("feature.undead-traits")
@rule("feature.vermin-traits")
@rule("feature.mindless")
@rule("feature.no-breath")
@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize(
    ("trait", "kept_off", "felt"),
    [
        (
            "construct traits",
            {"save": {"kind": "fort", "dc": 9}},
            {"save": {"kind": "ref", "dc": 9}},
        ),
        ("undead traits", {"tags": "death"}, {"tags": "curse"}),
        ("elemental traits", {"tags": "poison"}, {"tags": "mind-affecting"}),
        ("ooze traits", {"tags": "gaze"}, {"tags": "disease"}),
        ("plant traits", {"tags": "polymorph"}, {"tags": "death"}),
        ("vermin traits", {"tags": "mind-affecting"}, {"tags": "poison"}),
        ("mindless", {"tags": "mind-affecting"}, {"tags": "poison"}),
        ("no breath", {"tags": "inhaled"}, {"tags": "poison"}),
    ],
)
def test_traits_keep_off_their_own_tags(rules, trait, kept_off, felt):
    stage = Stage(with_trait(trait, rules), ann(rules))
    harms = [effect(conditions="dazed", **keys) for keys in (kept_off, felt)]
    assert [can_affect(stage.state, None, stage["Beast"], harm) for harm in harms] == [False, True]


@rule("feature.amorphous")
def test_the_amorphous_take_no_critical_hit():
    stage = Stage(ann(), with_trait("amorphous"))
    stage.act("attack", "Beast", [20, 3])
    assert stage["Beast"].hp == 25


@rule("feature.single-actions-only")
def test_a_zombie_moves_or_attacks():
    stage = Stage(with_trait("single actions only"), ann(at=(3, 0)))
    stage.act("move", to=(2, 0))
    assert stage.refusal("attack", "Ann") is not None


@rule("feature.natural-cunning")
def test_natural_cunning_is_never_flat_footed():
    stage = Stage(ann(), with_trait("natural cunning"))
    stage["Beast"].flat_footed = True
    assert not is_flat_footed(stage.state, stage["Beast"])


@rule("feature.earth-mastery")
@rule("feature.water-mastery")
@pytest.mark.parametrize(
    ("element", "scene", "change"),
    [("earth", None, 1), ("earth", WATER, -4), ("water", WATER, 1), ("water", None, -4)],
)
def test_a_mastery_changes_attack_and_damage(element, scene, change):
    stage = Stage(with_trait(f"{element} mastery"), ann(), scene=scene)
    stage.act("attack", "Ann", [19, 6])
    assert (stage.bonuses("attack"), stage["Ann"].hp) == ([5 + change], 24 - change)


@rule("feature.air-mastery")
def test_air_mastery_hinders_a_flier():
    stage = Stage(ann(), with_trait("air mastery"))
    stage["Ann"].height = 5
    stage.act("attack", "Beast", [15, 3])
    assert (stage.needed("attack"), stage["Beast"].hp) == ([16], 26)


@rule("feature.split")
def test_a_blade_splits_a_pudding():
    blade = weapon(qualities=frozenset(["slashing"]))
    stage = Stage(ann(attacks=[blade]), monster(feature(name="split", amount=10), hp=31))
    stage.act("attack", "Beast", [15])
    assert [each.hp for each in stage.state.combatants if each.side == "foes"] == [15, 15]


@rule("feature.create-spawn")
def test_the_slain_rise_as_spawn():
    stage = Stage(
        monster(feature(name="create spawn", dice="1d4"), attacks=[weapon(damage="1d8+40")]),
        ann(),
        ann(at=(9, 0), name="Bo"),
    )
    stage.act("attack", "Ann", [15, 1, 2])
    assert stage.state.combatants[-1].entry.arrives == 3
    assert [e.audience for e in stage.last if e.data.get("purpose") == "spawn-wait"] == [()]


@rule("feature.earth-glide")
def test_an_earth_glider_passes_a_wall_but_does_not_stop_in_it():
    wall = Scene(walls=frozenset((1, y) for y in range(-20, 21)))
    stage = Stage(with_trait("earth glide"), ann(at=(5, 0)), scene=wall)
    assert (stage.refusal("move", to=(2, 0)), stage.refusal("move", to=(1, 0))) == (
        None,
        "core.grid",
    )


@rule("feature.woodland-stride")
@rule("feature.swamp-stride")
@pytest.mark.parametrize(("trait", "free"), [("woodland stride", False), ("swamp stride", True)])
def test_a_stride_works_on_its_own_ground(trait, free):
    bog = Scene("swamp", difficult=frozenset((x, y) for x in range(9) for y in range(-9, 9)))
    stage = Stage(with_trait(trait), ann(at=(9, 0)), scene=bog)
    assert (stage.refusal("move", to=(6, 0)) is None) == free


@rule("feature.ink-cloud")
@rule("feature.jet")
def test_an_octopus_inks_and_jets_only_in_water():
    both = feature(name="ink cloud", feet=10), feature(name="jet", feet=200)
    assert Stage(monster(*both), ann()).refusal("ink") == "core.features"
    stage = Stage(monster(*both), ann(), scene=WATER)
    stage.act("ink")
    assert miss_chance(stage.state, stage["Ann"], stage["Beast"]) > 0
    stage.act("jet", to=(-40, 0))
    assert stage["Beast"].x == -40


@rule("feature.drench")
def test_a_drenching_hit_puts_out_a_fire():
    stage = Stage(with_trait("drench"), ann())
    stage.act(
        "effect", "Ann", value=effect(damage="1d6 fire", tags="burning", **{"each-round": True})
    )
    stage.act("attack", "Ann", HIT)
    assert stage.noted("drenches") and not stage["Ann"].effects


@rule("feature.sunlight-powerlessness")
def test_a_wraith_cannot_attack_in_sunlight():
    stage = Stage(
        with_trait("sunlight powerlessness"), ann(), scene=Scene(conditions=("sunlight",))
    )
    assert stage.refusal("attack", "Ann") == "core.conditions"


@rule("feature.immunity-to-magic")
def test_a_golem_shrugs_off_a_spell_that_allows_resistance():
    dart = Spell("dart", 1, effect(damage="1d4 force"), range=100, resistible=True)
    stage = Stage(ann(at=(5, 0), spells=(dart,)), with_trait("immunity to magic"))
    stage.act("cast", "Beast", name="dart")
    assert stage["Beast"].hp == 30 and stage.noted("unaffected")


@rule("feature.trample")
@pytest.mark.parametrize(("x", "within"), [(9, True), (13, False)])
def test_a_trample_must_end_beyond_its_victim_within_twice_its_speed(x, within):
    stage = Stage(monster(feature(**TRAMPLE), size=1), ann(at=(x, 0)))
    assert (stage.refusal("trample", "Ann") is None) == within


@rule("feature.trample")
def test_a_trample_does_not_pass_over_a_foe_of_its_own_size():
    giant = ann(at=(3, 0), name="Giant", size=1)
    stage = Stage(monster(feature(**TRAMPLE), size=1), ann(at=(6, 0)), giant)
    assert stage.refusal("trample", "Ann")


@rule("feature.rock-catching")
@pytest.mark.parametrize(("size", "dc"), [(1, 15), (2, 20), (3, 25), (4, 25)])
def test_a_larger_rock_is_harder_to_catch(size, dc):
    giant = monster(attacks=[weapon("rock", 8, "2d6", NATURAL, range=120)], size=size)
    stage = Stage(giant, ann(at=(20, 0), traits=["rock catching"]))
    stage.act("attack", "Ann", [15, 20])
    assert stage.needed("save") == [dc]


@rule("feature.rock-catching")
@pytest.mark.parametrize("attack", [weapon("spike", range=120), weapon("rock")])
def test_only_a_thrown_rock_is_caught(attack):
    catcher = ann(traits=["rock catching"], entry_fields={"wielding": ()})
    stage = Stage(monster(attacks=[attack]), catcher)
    stage.act("attack", "Ann", [15, 1])
    assert stage["Ann"].hp == 27


@rule("feature.frightful-presence")
def test_the_unconscious_are_past_scaring():
    dragon = monster(feature(name="frightful presence", dc=19), hit_dice=10)
    stage = Stage(dragon, ann(hit_dice=10), ann(at=(2, 0), name="Bo", entry_fields={"hp": -3}))
    stage.act("attack", "Ann", [2])
    assert not stage["Bo"].effects


@rule("feature.rock-catching")
@pytest.mark.parametrize(("trait", "bonus"), [("rock catching", 0), ("improved rock catching", 4)])
def test_a_rock_is_caught_by_a_reflex_save(trait, bonus):
    giant = monster(attacks=[weapon("rock", 8, "2d6", NATURAL, range=120)])
    stage = Stage(giant, ann(at=(20, 0), traits=[trait], saves={"ref": 0}))
    stage.act("attack", "Ann", [15, 20])
    assert stage.bonuses("save") == [bonus]


@rule("feature.stench")
def test_a_lurkers_stench_is_smelt_though_it_is_not_seen():
    stench = feature(name="stench", dc=13)
    stage = Stage(ann(at=(30, 0)), monster(stench))
    stage["Beast"].unnoticed_by = frozenset(["Ann"])
    stage.act("place", "Ann", to=(8, 0))
    stage.act("move", to=(3, 0), dice=[1])
    assert "sickened" in stage.conditions("Ann")
