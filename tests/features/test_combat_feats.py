"""The combat feats, each against the figures of its own text."""

from dataclasses import replace

import pytest
from framed import FRAMES
from staging import Stage, entry, rule, weapon

from tussle.analysis.tactics import tactic_for
from tussle.api.status import status_of
from tussle.model.attacks import NATURAL, TWO_HANDED, UNARMED
from tussle.model.creature import Reduction
from tussle.model.effects import Effect, Spell
from tussle.model.scene import Scene
from tussle.readers.blocks import read_blocks
from tussle.rules.d20.body.speed import speed_of

BOW = weapon("longbow", 8, "1d8+1", TWO_HANDED, range=100)
FIST = weapon("unarmed strike", 5, "1d6+2", UNARMED)
BOTH = pytest.mark.parametrize("rules", ["3.5", "pf1"])


def duel(*feats, rules="pf1", at=(1, 0), foe=None, others=(), **figures):
    """Ann, who has the feats, acts first. Each has AC 15 and a sword at +5 (1d8+2)."""
    ann = entry("Ann", "party", (0, 0), rules=rules, feats=feats, **figures)
    bob = entry("Bob", "foes", at, rules=rules, **(foe or {}))
    more = [entry(name, "foes", square, rules=rules) for name, square in others]
    return Stage(ann, bob, *more)


def choice(stage):
    return tactic_for("pf1").act(stage.state, stage[stage.current])


@rule("feature.dodge")
def test_dodge_guards_against_one_foe_and_goes_with_dexterity():
    stage = duel("dodge", rules="3.5", others=[("Cid", (0, 1))])
    assert (stage.ac("Ann", "Bob"), stage.ac("Ann", "Cid")) == (16, 15)
    stage.act("dodge", "Cid")
    assert (stage.ac("Ann", "Bob"), stage.ac("Ann", "Cid")) == (15, 16)
    stage["Ann"].flat_footed = True
    assert stage.ac("Ann", "Cid") == 13


def test_pathfinders_dodge_is_in_the_printed_ac():
    assert duel("dodge").ac("Ann", "Bob") == 15


@rule("feature.combat-expertise")
@pytest.mark.parametrize(("rules", "taken", "too_much"), [("3.5", 5, 6), ("pf1", 3, 2)])
def test_combat_expertise_trades_attack_for_ac_until_the_next_turn(rules, taken, too_much):
    stage = duel("combat expertise", rules=rules, bab=8)
    assert stage.refusal("combat-expertise", amount=too_much) == "feature.combat-expertise"
    stage.act("combat-expertise", amount=taken)
    stage.act("attack", "Bob", [2])
    assert (stage.bonuses("attack"), stage.ac("Ann", "Bob")) == ([5 - taken], 15 + taken)
    stage.end_turn(2)
    assert stage.ac("Ann", "Bob") == 15


@rule("feature.rapid-shot")
@BOTH
def test_rapid_shot_adds_a_shot_unless_the_block_prints_it(rules):
    stage = duel("rapid shot", rules=rules, at=(8, 0), attacks=[BOW])
    stage.act("rapid-shot")
    stage.act("full-attack", "Bob", [2, 2])
    assert stage.bonuses("attack") == [6, 6]
    printed = duel("rapid shot", rules=rules, at=(8, 0), routine=[BOW, BOW])
    assert printed.refusal("rapid-shot") == "feature.rapid-shot"


@rule("feature.manyshot")
def test_manyshot_in_35_is_one_roll_and_reduction_stops_each_arrow():
    foe = {"reductions": (Reduction(2),)}
    stage = duel("manyshot", rules="3.5", at=(6, 0), attacks=[BOW], bab=11, foe=foe)
    stage.act("manyshot", "Bob", [15, 4, 5, 6], amount=3)
    assert (stage.bonuses("attack"), stage["Bob"].hp) == ([2], 30 - 3 - 4 - 5)
    assert duel("manyshot", rules="3.5", at=(7, 0), attacks=[BOW]).refusal("manyshot", "Bob")


def test_manyshot_in_pathfinder_doubles_only_the_first_shot_of_a_full_attack():
    second = weapon("longbow", 3, "1d8+1", TWO_HANDED, range=100)
    stage = duel("manyshot", at=(8, 0), routine=[BOW, second])
    stage.act("full-attack", "Bob", [15, 4, 5, 15, 6])
    assert stage["Bob"].hp == 30 - 5 - 6 - 7
    stage.end_turn(2)
    stage.act("attack", "Bob", [15, 1])
    assert not stage.noted("another-arrow")


@rule("feature.deadly-aim")
def test_deadly_aim():
    stage = duel("deadly aim", at=(8, 0), attacks=[BOW], bab=4)
    stage.act("deadly-aim")
    stage.act("attack", "Bob", [15, 4])
    assert (stage.bonuses("attack"), stage["Bob"].hp) == ([6], 30 - 4 - 1 - 4)


@pytest.mark.parametrize(("rules", "bonus"), [("3.5", 6), ("pf1", 6)])
def test_far_shot_at_250_feet(rules, bonus):
    """One increment of 150 ft past the first at −2, or two of 100 ft at −1."""
    stage = duel("far shot", rules=rules, at=(50, 0), attacks=[BOW])
    stage.act("attack", "Bob", [2])
    assert stage.bonuses("attack") == [bonus]


@rule("feature.deflect-arrows")
@BOTH
def test_one_arrow_a_round_is_deflected(rules):
    monk = {"feats": ["deflect arrows"], "attacks": [FIST]}
    stage = duel(rules=rules, at=(8, 0), routine=[BOW, BOW], foe=monk)
    stage.act("full-attack", "Bob", [15, 15, 4])
    assert (len(stage.noted("deflects")), stage["Bob"].hp) == (1, 25)


@rule("feature.vital-strike")
@pytest.mark.parametrize(
    ("feat", "plain", "critical"),
    [("vital strike", "2d8", "3d8"), ("greater vital strike", "4d8", "5d8")],
)
def test_vital_strike_adds_dice_that_a_critical_does_not_multiply(feat, plain, critical):
    stage = duel(feat)
    stage.act("vital-strike", "Bob", [15, 8])
    assert (stage.rolls("damage")[0]["dice"], stage.bonuses("damage")) == (plain, [2])
    assert stage.refusal("attack", "Bob")
    stage.end_turn(2)
    stage.act("vital-strike", "Bob", [20, 15, 8])
    assert (stage.rolls("damage")[0]["dice"], stage.bonuses("damage")) == (critical, [4])


@rule("feature.lunge")
def test_lunge_reaches_farther_only_in_its_own_turn():
    stage = duel("lunge", at=(2, 0))
    assert stage.refusal("attack", "Bob")
    stage.act("lunge")
    stage.act("attack", "Bob", [2])
    stage.end_turn()
    assert stage.ac("Ann", "Bob") == 13
    assert not stage.act("move", to=(5, 0))[1:]


@rule("feature.arcane-strike")
def test_arcane_strike_is_magic():
    foe = {"reductions": (Reduction(10, (frozenset(["magic"]),)),)}
    stage = duel("arcane strike", caster_level=5, foe=foe)
    stage.act("arcane-strike")
    stage.act("attack", "Bob", [15, 4])
    assert stage["Bob"].hp == 30 - 4 - 2 - 2


@pytest.mark.parametrize(("bypass", "taken"), [((frozenset(["good"]),), 7), ((), 2)])
def test_penetrating_strike_spares_a_reduction_with_no_bypass(bypass, taken):
    foe = {"reductions": (Reduction(8, bypass),)}
    stage = duel("penetrating strike", "weapon focus (sword)", foe=foe)
    stage.act("attack", "Bob", [15, 8])
    assert stage["Bob"].hp == 30 - taken


@rule("feature.whirlwind-attack")
@BOTH
def test_whirlwind_attack_strikes_each_foe_in_reach_and_earns_no_cleave(rules):
    others = [("Cid", (0, 1)), ("Dan", (4, 0))]
    stage = duel("whirlwind attack", "cleave", rules=rules, others=others, foe={"hp": 1})
    stage.act("whirlwind-attack", "Bob", [15, 8, 15, 1])
    assert (stage.bonuses("attack"), stage["Cid"].hp, stage["Dan"].hp) == ([5, 5], 27, 30)


@rule("feature.stunning-fist")
@BOTH
def test_stunning_fist_is_spent_on_a_miss_and_stuns_for_a_round(rules):
    stage = duel(
        "stunning fist",
        "improved unarmed strike",
        rules=rules,
        routine=[FIST, FIST],
        hit_dice=8,
        abilities={"wis": 16},
    )
    stage.act("stunning-fist", "Bob", [2])
    assert stage.refusal("stunning-fist", "Bob") == "feature.stunning-fist"
    stage.act("attack", "Bob", [2])
    stage.end_turn(2)
    stage.act("stunning-fist", "Bob", [15, 3, 16])
    assert stage.needed("save") == [17] and "stunned" in stage.conditions("Bob")
    stage.end_turn()
    assert stage.current == "Ann" and "stunned" not in stage.conditions("Bob")
    assert stage.refusal("stunning-fist", "Bob") == "feature.stunning-fist"


@rule("feature.scorpion-style")
def test_scorpion_style_opens_the_way_for_gorgons_fist():
    stage = duel(
        "scorpion style",
        "gorgon's fist",
        "improved unarmed strike",
        attacks=[FIST],
        abilities={"wis": 16},
    )
    assert stage.refusal("gorgons-fist", "Bob") == "feature.scorpion-style"
    stage.act("scorpion-style", "Bob", [15, 3, 13])
    assert stage.needed("save") == [14]
    stage.end_turn()
    assert stage.refusal("move", to=(3, 0))
    stage.end_turn()
    stage.act("gorgons-fist", "Bob", [15, 3, 13])
    assert "staggered" in stage.conditions("Bob")


@pytest.mark.parametrize(
    ("feat", "dice", "condition"),
    [
        ("stunning", [12, 2], "stunned"),
        ("stunning", [13, 2], "staggered"),
        ("blinding", [12], "blinded"),
        ("blinding", [13, 2], "dazzled"),
        ("staggering", [13], "staggered"),
        ("deafening", [12], "deafened"),
        ("sickening", [], "sickened"),
        ("tiring", [], "fatigued"),
        ("exhausting", [], "exhausted"),
    ],
)
def test_a_critical_feat_saves_at_10_and_the_base_attack(feat, dice, condition):
    stage = duel(f"{feat} critical", "critical focus")
    stage.act("attack", "Bob", [20, 6, 4, *dice])
    assert stage.bonuses("confirm") == [9] and stage.conditions("Bob") == {condition}


@pytest.mark.parametrize(("more", "count"), [([], 1), (["critical mastery"], 2)])
def test_a_critical_hit_carries_one_feat_or_two_with_mastery(more, count):
    stage = duel("tiring critical", "sickening critical", *more)
    stage.act("attack", "Bob", [20, 15, 4])
    assert len(stage.conditions("Bob")) == count


def test_a_failed_save_is_rolled_again_once():
    stage = duel("deafening critical", foe={"feats": ["improved great fortitude"]})
    stage.act("attack", "Bob", [20, 15, 4, 2, 19])
    stage.end_turn(2)
    assert not stage.conditions("Bob")
    stage.act("attack", "Bob", [20, 15, 4, 2])
    assert stage.conditions("Bob") == {"deafened"}


GIANT = {"size": 1, "at": (2, 0), "attacks": [weapon("slam", 10, "1d8+6", NATURAL)]}


@rule("feature.awesome-blow")
def test_awesome_blow_in_35_saves_against_the_damage():
    stage = duel("awesome blow", rules="3.5", **GIANT)
    stage.act("awesome-blow", "Bob", [10, 6, 9])
    assert (stage.bonuses("attack"), stage.needed("save")) == ([6], [12])
    assert (stage["Bob"].x, stage.conditions("Bob")) == (4, {"prone"})


def test_awesome_blow_in_pathfinder_is_a_manoeuvre_and_an_obstacle_hurts_both():
    stage = duel("awesome blow", others=[("Cid", (4, 0))], **GIANT)
    stage.act("awesome-blow", "Bob", [12, 4, 2, 3])
    assert (stage["Bob"].x, stage["Bob"].hp, stage["Cid"].hp) == (3, 18, 27)
    assert duel("awesome blow").refusal("awesome-blow", "Bob") == "feature.awesome-blow"


@rule("feature.spring-attack")
@BOTH
def test_spring_attack_provokes_nothing_from_its_target(rules):
    stage = duel("spring attack", rules=rules, at=(3, 0))
    stage.act("spring-attack", "Bob", [2])
    assert stage.refusal("move-on", to=(-3, 0))
    stage.act("move-on", to=(-2, 0))
    assert stage["Ann"].x == -2 and not stage.noted("opportunity")
    assert stage.refusal("move-on", to=(-1, 0))


def test_pathfinder_allows_no_spring_attack_on_an_adjacent_foe():
    assert duel("spring attack").refusal("spring-attack", "Bob") == "feature.spring-attack"
    assert duel("spring attack", rules="3.5").refusal("spring-attack", "Bob") is None


@rule("feature.flyby-attack")
@BOTH
def test_a_flyby_goes_on_with_what_is_left_and_provokes(rules):
    stage = duel("flyby attack", rules=rules, at=(5, 0), other_speeds={"fly": 60})
    stage.act("move", "Bob")
    assert stage.refusal("move-on", to=(0, 0))
    stage.act("attack", "Bob", [2])
    assert stage.refusal("move-on", to=(-5, 0))
    stage.act("move-on", to=(-4, 0), dice=[2])
    assert stage["Ann"].x == -4 and stage.noted("opportunity")


def test_shot_on_the_run():
    for feats, refused in [(["shot on the run"], None), ([], "feature.flyby-attack")]:
        stage = duel(*feats, at=(9, 0), attacks=[BOW])
        stage.act("move", to=(2, 0))
        stage.act("attack", "Bob", [2])
        assert stage.refusal("move-on", to=(-2, 0)) == refused


@rule("feature.step-up")
def test_step_up_follows_and_costs_five_feet_of_the_next_turn():
    stage = duel(foe={"feats": ["step up"]})
    stage.act("step", to=(-1, 0))
    assert stage["Bob"].x == 0
    stage.end_turn()
    y = stage["Bob"].y
    assert stage.refusal("step", to=(1, y)) and stage.refusal("move", to=(6, y))
    assert stage.refusal("move", to=(5, y)) is None


@rule("feature.stand-still")
def test_stand_still_ends_all_movement_for_the_turn():
    stage = duel(foe={"feats": ["stand still"]})
    stage.act("move", to=(-4, 0), dice=[12], choices={"opportunity": "stand-still"})
    assert stage["Ann"].x == 0 and stage.refusal("move", to=(-4, 0))
    assert stage.refusal("attack", "Bob") is None


@pytest.mark.parametrize(("feat", "moves", "percent"), [("wind", 1, 20), ("lightning", 2, 50)])
def test_moving_conceals(feat, moves, percent):
    stage = duel(f"{feat} stance", at=(9, 0), foe={"attacks": [BOW]})
    for n in range(moves):
        stage.act("move", to=(0, 2 + 2 * n))
    stage.end_turn()
    stage.act("attack", "Ann", [15, percent])
    assert stage.rolls("miss-chance")[0]["percent"] == percent and stage["Ann"].hp == 30


@rule("feature.hover")
@BOTH
def test_a_large_hoverer_raises_a_cloud(rules):
    flier = {"size": 1, "other_speeds": {"fly": 60}}
    stage = duel("hover", rules=rules, at=(9, 0), foe={"attacks": [BOW]}, **flier)
    stage.act("hover")
    stage.end_turn()
    stage.act("attack", "Ann", [15, 50])
    assert stage.rolls("miss-chance")[0]["percent"] == 50


@rule("feature.dazzling-display")
def test_a_display_shakes_foes_and_a_hit_then_shatters_their_defences():
    stage = duel("dazzling display", "shatter defenses", skills={"intimidate": 8})
    stage.act("dazzling-display", dice=[10])  # 18 against 13: two rounds
    stage.end_turn(2)
    assert (stage.conditions("Bob"), stage.ac("Bob", "Ann")) == ({"shaken"}, 15)
    stage.act("attack", "Bob", [15, 1])
    assert stage.ac("Bob", "Ann") == 13
    stage.end_turn(4)
    assert (stage.conditions("Bob"), stage.ac("Bob", "Ann")) == (set(), 15)


@BOTH
def test_the_two_spell_penetrations_stack(rules):
    bolt = Spell("bolt", 1, Effect("bolt", conditions=("dazzled",)), range=100, resistible=True)
    feats = ["spell penetration", "greater spell penetration"]
    stage = duel(
        *feats, rules=rules, at=(5, 0), spells=(bolt,), caster_level=5, foe={"spell_resistance": 19}
    )
    stage.act("cast", "Bob", [10], name="bolt")
    assert stage.conditions("Bob") == {"dazzled"}


@pytest.mark.parametrize(
    ("feats", "farthest"),
    [([], 3), (["nimble moves"], 3), (["nimble moves", "acrobatic steps"], 5)],
)
def test_nimble_feet_ease_difficult_ground(feats, farthest):
    """Of 30 ft, each difficult square takes 10, and each that is eased 5."""
    rubble = Scene(difficult=frozenset((x, y) for x in range(1, 9) for y in range(-6, 7)))
    ann = entry("Ann", "party", (0, 0), rules="pf1", feats=feats)
    stage = Stage(ann, entry("Bob", "foes", (-9, 0), rules="pf1"), scene=rubble)
    assert (stage.refusal("step", to=(1, 0)) is None) == bool(feats)
    assert stage.refusal("move", to=(farthest, 0)) is None
    assert stage.refusal("move", to=(farthest + 1, 0))


def test_greater_trip_adds_two_and_the_fallen_foe_provokes():
    stage = duel("improved trip", "greater trip")
    stage.act("trip", "Bob", [8, 2], {"opportunity": "yes"})
    # CMB +5 and +2 for each feat; the sword's +5 is against a prone AC of 11.
    assert (stage.bonuses("pf-trip"), stage.needed("attack")) == ([9], [11])


@pytest.mark.parametrize(("way", "at"), [(3, (4, 0)), (4, (3, 2))])
def test_greater_disarm_sends_the_weapon_fifteen_feet(way, at):
    stage = duel("improved disarm", "greater disarm")
    stage.act("disarm", "Bob", [8, way])
    assert [item.at for item in stage.state.items] == [at]


@pytest.mark.parametrize(
    ("feats", "dc", "blows"),
    [([], 17, 0), (["disruptive"], 21, 0), (["disruptive", "spellbreaker"], 21, 1)],
)
def test_a_fighter_can_make_casting_on_the_defensive_harder_and_dearer(feats, dc, blows):
    stage = duel(spells=(Spell("glow", 1, personal=True),), foe={"feats": feats})
    stage.act("cast", name="glow", options=["defensively"], dice=[1] + [2] * blows)
    rolls = [each.data for each in stage.last if each.type == "roll"]
    assert (rolls[0]["against"]["total"], len(stage.rolls("attack"))) == (dc, blows)


@rule("feature.rapid-shot")
@BOTH
def test_rapid_shot_adds_nothing_until_it_is_declared(rules):
    stage = duel("rapid shot", rules=rules, at=(8, 0), attacks=[BOW])
    stage["Ann"].mark("some other stance")
    stage.act("attack", "Bob", [2])
    assert stage.bonuses("attack") == [8] and stage.refusal("attack", "Bob")


@rule("feature.dazzling-display")
@pytest.mark.parametrize(("face", "shaken"), [(6, False), (7, True)])
def test_a_display_must_beat_10_with_the_foes_hit_dice_and_wisdom(face, shaken):
    stage = duel("dazzling display", skills={"intimidate": 8}, foe={"abilities": {"wis": 14}})
    stage.act("dazzling-display", dice=[face])
    assert ("shaken" in stage.conditions("Bob")) == shaken


@rule("feature.scorpion-style")
def test_scorpion_style_leaves_a_speed_of_5():
    stage = duel("scorpion style", "improved unarmed strike", attacks=[FIST])
    stage.act("scorpion-style", "Bob", [15, 3, 2])
    assert speed_of(stage.state, stage["Bob"]) == 5


@rule("core.critical")
def test_a_save_leaves_one_round_of_a_staggering_critical():
    stage = duel("staggering critical")
    stage.act("attack", "Bob", [20, 15, 2, 20])
    assert [each.rounds_left for each in stage["Bob"].effects] == [1]


@rule("core.critical")
def test_a_sickening_critical_lasts_a_minute():
    stage = duel("sickening critical")
    stage.act("attack", "Bob", [20, 15, 2])
    assert [each.rounds_left for each in stage["Bob"].effects] == [10]


@rule("feature.two-weapon-rend")
@pytest.mark.parametrize(
    ("dice", "lost"),
    [
        ([15, 1, 15, 1, 4, 15, 1], 3 + 3 + 3 + (4 + 3)),  # the sword, the dagger, the sword again
        ([15, 1, 2, 15, 1], 3 + 3),  # the dagger misses
    ],
)
def test_two_weapon_rend_follows_a_hit_with_each_weapon_once(dice, lost):
    """1d10, and 1½ times a Strength modifier of +2."""
    sword = weapon()
    stage = duel("two-weapon rend", routine=[sword, weapon("dagger", grip="light"), sword], bab=6)
    stage.act("full-attack", "Bob", dice)
    assert stage["Bob"].hp == 30 - lost


@rule("feature.deadly-stroke")
@pytest.mark.parametrize(("dice", "lost"), [([15, 2], 2 + 2 * 2), ([20, 15, 3], 3 + 3 * 2)])
def test_deadly_stroke_doubles_the_damage_and_bleeds_constitution(dice, lost):
    """With a critical hit the double becomes a triple."""
    stage = duel("deadly stroke", foe={"abilities": {"con": 11}})
    assert stage.refusal("deadly-stroke", "Bob") == "feature.deadly-stroke"
    stage["Bob"].flat_footed = True
    stage.act("deadly-stroke", "Bob", dice)
    assert stage["Bob"].hp == 30 - lost
    assert stage.rolls("damage")[0]["dice"].startswith(f"{len(dice)}d8")
    stage.end_turn()
    assert status_of(stage.state, stage["Bob"]).ability_damage == {"con": 1}


@rule("feature.pinpoint-targeting")
def test_pinpoint_targeting_meets_touch_ac_from_a_standstill():
    stage = duel("pinpoint targeting", at=(8, 0), attacks=[BOW])
    stage.act("pinpoint-targeting", "Bob", [2])
    assert stage.needed("attack") == [12]
    assert stage.refusal("move", to=(0, 2)) and stage.refusal("step", to=(0, 1))
    stage.end_turn(2)
    stage.act("step", to=(0, 1))
    assert stage.refusal("pinpoint-targeting", "Bob") == "feature.pinpoint-targeting"


@rule("core.critical")
def test_a_second_sickening_critical_adds_its_minute():
    stage = duel("sickening critical", routine=[weapon(), weapon()])
    stage.act("full-attack", "Bob", [20, 15, 2] * 2)
    assert [each.rounds_left for each in stage["Bob"].effects] == [20]


@rule("core.full-attack")
def test_medusas_wrath_adds_two_strikes_at_the_flurrys_best_bonus():
    flurry = [replace(FIST, bonus=bonus) for bonus in (7, 2)]
    stage = duel("medusa's wrath", "improved unarmed strike", attacks=[FIST], routine=flurry)
    stage["Bob"].flat_footed = True
    assert stage.refusal("medusas-wrath", "Bob") == "core.full-attack"  # no strike yet
    stage.act("full-attack", "Bob", [1, 1])
    stage["Bob"].flat_footed = False
    assert stage.refusal("medusas-wrath", "Bob") == "core.full-attack"
    stage.act("effect", "Bob", value=Effect("blow", conditions=("staggered",)))
    for _ in range(2):
        assert choice(stage).kind == "medusas-wrath"
        stage.act("medusas-wrath", "Bob", [8, 3])
        assert stage.bonuses("attack") == [7]
    assert stage["Bob"].hp == 30 - 2 * (3 + 2)
    assert stage.refusal("medusas-wrath", "Bob") == "core.full-attack"


def test_medusas_wrath_takes_a_full_attack():
    stage = duel("medusa's wrath", "improved unarmed strike", attacks=[FIST])
    stage["Bob"].flat_footed = True
    stage.act("move", to=(0, 1))
    stage.act("attack", "Bob", [1])
    assert stage.refusal("medusas-wrath", "Bob") == "core.actions"


@rule("feature.strike-back")
def test_strike_back_answers_a_blow_from_beyond_its_reach_before_it_lands():
    stage = duel("strike back", at=(3, 0), foe={"reach": 15}, speed=0)
    assert stage.refusal("counterstrike", "Bob") == "feature.strike-back"
    assert choice(stage).kind == "strike-back"
    stage.act("strike-back")
    stage.end_turn()
    stage.act("attack", "Ann", [10, 4, 1])
    assert (stage["Bob"].hp, stage["Ann"].hp) == (30 - 6, 30)


@pytest.mark.parametrize(("arms", "target"), [(BOW, "Ann"), (weapon(), "Cid")])
def test_strike_back_answers_neither_a_shot_nor_a_blow_at_another(arms, target):
    ann = entry("Ann", "party", (0, 0), rules="pf1", feats=["strike back"])
    bob = entry("Bob", "foes", (3, 0), rules="pf1", reach=15, attacks=[arms])
    stage = Stage(ann, bob, entry("Cid", "party", (6, 0), rules="pf1"))
    stage.act("strike-back")
    stage.end_turn()
    stage.act("attack", target, [1])
    assert len(stage.rolls("attack")) == 1 and stage["Ann"].readied


@BOTH
@rule("feature.snatch-arrows")
@pytest.mark.parametrize(("thrown", "dice", "lost"), [(True, [15, 10, 4], 4 + 2), (False, [15], 0)])
def test_snatch_arrows_throws_back_a_javelin_but_no_arrow(rules, thrown, dice, lost):
    """Base attack +3 and Dexterity +2 hit AC 15 on a 10; the damage has her Strength, not his."""
    missile = weapon("javelin", 9, "1d6+7", range=30, thrown=True) if thrown else BOW
    feats = "deflect arrows", "snatch arrows"
    stage = duel(*feats, rules=rules, at=(4, 0), attacks=[FIST], foe={"attacks": [missile]})
    stage.end_turn()
    stage.act("attack", "Ann", dice)
    assert (stage["Ann"].hp, stage["Bob"].hp) == (30, 30 - lost)
    assert stage.bonuses("attack")[1:] == [5] * thrown


SHIELD = weapon("heavy shield", 5, "1d4+2")


@rule("feature.shield-slam")
@pytest.mark.parametrize(
    ("dice", "lost", "x"),
    [([9], 0, 1), ([11, 1], 3, 1), ([12, 1], 3, 2), ([17, 1], 3, 3), ([20, 10, 2], 6, 3)],
)
def test_shield_slam_sets_the_attack_roll_against_cmd(dice, lost, x):
    """+5 against AC 15 and CMD 17: 5 ft., and 5 more for each 5 over."""
    stage = duel("shield slam", attacks=[SHIELD])
    stage.act("attack", "Bob", dice)
    assert (stage["Bob"].hp, stage["Bob"].x, stage["Ann"].hp) == (30 - lost, x, 30)


@pytest.mark.parametrize(("face", "falls"), [(12, False), (17, True)])
def test_a_foe_slammed_into_a_wall_falls(face, falls):
    ann = entry("Ann", "party", (0, 0), rules="pf1", feats=["shield slam"], attacks=[SHIELD])
    scene = Scene(walls=frozenset([(3, 0)]))
    stage = Stage(ann, entry("Bob", "foes", (1, 0), rules="pf1"), scene=scene)
    stage.act("attack", "Bob", [face, 1])
    assert (stage["Bob"].x, "prone" in stage.conditions("Bob")) == (2, falls)


@pytest.mark.parametrize(("arms", "size"), [(weapon(), 0), (SHIELD, 2)])
def test_no_slam_comes_with_a_sword_or_moves_a_huge_foe(arms, size):
    stage = duel("shield slam", attacks=[arms], foe={"size": size})
    stage.act("attack", "Bob", [19, 1])
    assert stage["Bob"].x == 1


@pytest.mark.parametrize(
    ("arms", "held", "ac"),
    [
        ("improvised club", [], 13),
        ("frying pan", [], 13),
        ("club", [], 15),
        ("frying pan", [weapon()], 15),
    ],
)
def test_catch_off_guard_needs_an_improvised_weapon_and_an_unarmed_foe(arms, held, ac):
    block = FRAMES["pf1"].replace("aberration", "humanoid (human)")
    [ann] = read_blocks(f"{block}Melee {arms} +2 (1d4)\nFeats Catch Off-Guard\n")
    bob = entry("Bob", "foes", (1, 0), rules="pf1", attacks=held)
    assert Stage(entry("Ann", "party", (0, 0), like=ann), bob).ac("Bob", "Ann") == ac
