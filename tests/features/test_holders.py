"""The abilities that make a hold or follow from one. A is the monster, and B has Str and Dex 14."""

from dataclasses import replace

import pytest
from featured import feature
from staging import Stage, bundled, entry, rule, weapon

import tussle
from tussle.model.action import Action
from tussle.model.attacks import Breath, Damage, Grab, Swallow
from tussle.model.dice import Dice
from tussle.model.effects import Spell
from tussle.model.scene import Scene

both = pytest.mark.parametrize("rules", ["3.5", "pf1"])
CLAW = weapon("claw", damage="1d6", grip="natural")
BITE = weapon("bite", damage="1d6", grip="natural")
GRABS = {"grab": Grab(("claw",), max_size=1)}
STUCK = ["entangled", "immobilised"]


def duel(rules, *tables, at=(-1, 0), foe=None, others=(), scene=None, **figures):
    figures = {"attacks": [CLAW, BITE]} | figures
    features = tuple(feature(rules, **table) for table in tables)
    monster = entry("A", "a", (0, 0), rules=rules, features=features, **figures)
    return Stage(monster, entry("B", "b", at, rules=rules, **(foe or {})), *others, scene=scene)


def against(name, rules, at=(-1, 0), **foe):
    monster = entry("A", "a", (0, 0), like=bundled(name, rules))
    return Stage(monster, entry("B", "b", at, rules=rules, **foe))


def won(rules):
    """The dice of a grapple check that the one who rolls it wins."""
    return [19, 1] if rules == "3.5" else [19]


def held(stage, *options, dice=()):
    stage.act("set-hold", "B", dice, name="A", options=["last-round", *options])
    return stage


@both
@rule("feature.web")
def test_a_web_is_a_ranged_touch_that_anchors(rules):
    bond = {"strength": 16, "escape-artist": 12, "max-size": "large"}
    web = {"name": "web", "amount": 5, "feet": 50, "uses": 1}
    stage = duel(rules, web | {"effect": {"conditions": STUCK, "bond": bond}}, at=(5, 0))
    stage.act("throw-web", "B", [11])
    assert (stage.bonuses("throw-web"), stage.needed("throw-web")) == ([1], [12])  # 25 ft: −4
    stage.end_turn()
    assert stage.refusal("move", to=(6, 0)) and "entangled" in stage.conditions("B")
    stage.act("break-free", dice=[14])
    assert not stage.conditions("B")
    stage.end_turn()
    assert stage.refusal("throw-web", "B") == "feature.web"


@rule("feature.entrap")
def test_a_second_entrapping_hit_makes_helpless():
    mud = {"name": "entrap", "dc": 15, "effect": {"rounds": 100, "bond": {"strength": 15}}}
    stage = duel("pf1", mud, routine=[CLAW, CLAW])
    stage.act("attack", "B", [15, 1, 2], name="claw")
    assert stage.conditions("B") == {"entangled"}
    stage.act("attack", "B", [15, 1, 2], name="claw")
    assert stage.conditions("B") == {"helpless"}
    stage.end_turn(dice=[18])
    assert stage.needed("burst-bond") == [20] and not stage.conditions("B")


@both
@rule("feature.pull")
def test_a_pull_drags_a_foe_closer(rules):
    stage = duel(rules, {"name": "pull", "limbs": "claw", "feet": 5}, at=(3, 0), reach=15)
    stage.act("attack", "B", [15, 1, *won(rules)], name="claw")
    assert (stage["B"].x, stage["B"].y) == (2, 0)


@rule("feature.sticky-line")
def test_a_roper_weakens_reels_in_and_bites():
    stage = against("roper", "3.5", at=(5, 0))
    stage.act("attack", "B", [10, 2, 4], name="strand")
    assert stage.needed("save") == [18] and len(stage["B"].effects) == 2
    stage.end_turn(2)
    assert stage["B"].x == 3
    stage.act("attack", "B", [1], name="bite")
    assert stage.bonuses("attack") == [17]
    stage.act("damage", "A", amount=200)
    assert not any(active.effect.bond for active in stage["B"].effects) or stage.state.over


@both
def test_a_line_keeps_its_victim_within_its_length(rules):
    tongue = {"name": "sticky line", "limbs": "claw", "effect": {"bond": {"tether": 10}}}
    stage = duel(rules, tongue, others=[entry("C", "a", (9, 9), rules=rules)])
    stage.act("attack", "B", [15, 1], name="claw")
    stage.end_turn()
    stage.act("withdraw", to=(-6, 0))
    assert stage["B"].x == -2
    stage.act("damage", "A", amount=35)
    assert not stage["B"].effects


@both
@rule("feature.adhesive")
def test_a_mimic_holds_with_no_check_and_for_good(rules):
    stage = against("mimic", rules)
    stage.act("attack", "B", [15, 1, 1], name="slam")  # the slam, and the crush or constriction
    assert stage.state.hold_between(stage["A"], stage["B"])
    stage.end_turn(3)
    assert stage.state.holds and stage.refusal("escape") == "feature.adhesive"


@both
@rule("feature.adhesive")
@pytest.mark.parametrize("condition", ["stunned", "paralysed", "dazed"])
def test_the_glue_holds_until_the_mimic_falls_whether_or_not_it_can_act(rules, condition):
    stage = against("mimic", rules)
    stage.act("attack", "B", [15, 1, 1], name="slam")
    stage.act("condition", "A", name=condition)
    assert stage.state.holds and stage.refusal("escape") == "feature.adhesive"
    stage.act("damage", "A", amount=stage["A"].hp + 1)
    assert not stage.state.holds


@pytest.mark.parametrize(("rules", "dc"), [("3.5", 16), ("pf1", 17)])
def test_a_weapon_sticks_to_a_mimic_until_it_is_pried_off(rules, dc):
    stage = against("mimic", rules)
    stage.end_turn()
    stage.act("attack", "A", [15, 1, dc - 3])
    assert not stage["B"].wielding and stage.refusal("pick-up", name="sword")
    stage.end_turn(2)
    stage.act("pry-off", dice=[dc - 2])
    assert stage["B"].wielding == ("sword",)


@both
def test_a_mimic_has_odds_to_grab(rules, cli):
    status, out, _ = cli("odds", "grab", "mimic", "fighter", "--rules", rules)
    assert status == 0 and "cannot" not in out and " 0%" not in out.splitlines()[0]


@both
@rule("feature.engulf")
def test_a_cube_engulfs_whoever_strikes_instead_of_saving(rules):
    stage = against("gelatinous cube", rules, at=(-2, 0))
    stage.act("engulf", "B", [1, 4, 20], {"strike-engulfer": "yes"})  # a miss, the acid, a save
    assert stage["B"].hp == 26 and "swallowed" in stage.conditions("B")
    assert ("pinned" in stage.conditions("B")) == (rules == "pf1")
    stage.end_turn()
    stage.act("escape", dice=won(rules))
    assert not stage.state.holds


@both
def test_one_who_saves_is_pushed_aside(rules):
    stage = against("gelatinous cube", rules)
    stage.act("engulf", "B", [15], {"strike-engulfer": "no"})
    assert not stage.state.holds and stage["A"].x == -1 and (stage["B"].x, stage["B"].y) != (-1, 0)


@both
@rule("feature.wrap")
def test_a_cloaker_bites_its_victim_and_shares_its_wounds(rules):
    friend = entry("C", "b", (2, 0), rules=rules)
    stage = duel(rules, {"name": "wrap"}, size=1, others=[friend])
    stage.act("wrap", "B", [*won(rules), 1])
    assert stage.bonuses("attack") == [9]
    stage.end_turn(2)
    stage.act("attack", "A", [15, 6])
    assert (stage["A"].hp, stage["B"].hp) == (26, 26)


@rule("feature.engulfing-mouths")
def test_three_mouths_engulf():
    mouths = {"name": "engulfing mouths", "amount": 14}
    stage = held(duel("3.5", mouths, routine=[BITE] * 6, grab=Grab(("bite",), max_size=0)), "limb")
    assert stage.refusal("engulf-with-mouths", "B") == "feature.engulfing-mouths"
    for _ in range(2):
        stage.act("attack", "B", [19, 1, 19, 1], name="bite")
    stage.end_turn(2, dice=[1, 1, 1])
    assert stage["B"].hp == 30 - 2 - 3 - 3  # and 2 Con, which is a point for each of 3 Hit Dice
    stage.act("engulf-with-mouths", "B", [11])
    stage.end_turn()
    assert stage.refusal("grapple-damage", "A") == "feature.engulfing-mouths"
    stage.end_turn(dice=[1] * 12)
    assert stage.bonuses("attack") == [9] * 12


@both
@rule("feature.crush")
def test_a_dragon_crushes_all_under_it(rules):
    crush = {"name": "crush", "dice": "2d8+6", "amount": 20}
    stage = duel(rules, crush, size=3, others=[entry("C", "b", (-1, 1), rules=rules)])
    stage.act("crush", "B", [5, 18])
    assert "pinned" in stage.conditions("B") and not stage.conditions("C")
    stage.end_turn(3, dice=[4])
    assert stage["B"].hp == 20
    stage.act("crush", "B", won(rules))
    stage.end_turn(3, dice=[2])
    assert stage["B"].hp == 12
    stage.end_turn(3)
    assert not stage.state.holds and duel(rules, crush, size=2).refusal("crush", "B")


WIND = {"conditions": STUCK, "save": "ref", "bond": {"squeeze": "1d4", "tether": 30}}
WHIRLWIND = {"name": "whirlwind", "dice": "2d6", "dc": 16, "effect": WIND, "recharge": 100}


@both
@rule("feature.whirlwind")
def test_a_whirlwind_batters_lifts_and_carries(rules):
    stage = duel(rules, WHIRLWIND, at=(3, 0), hit_dice=4)
    stage.act("whirl")
    stage.act("sweep", "B", [5, 7, 5])
    assert stage["B"].hp == 23 and "entangled" in stage.conditions("B")
    stage.end_turn(2, dice=[3])
    assert stage.refusal("attack", "B") == "feature.whirlwind"
    stage.act("move", to=(2, 5))
    assert stage["B"].hp == 20 and stage["B"].y >= 4
    stage.end_turn(2, dice=[1])
    assert not stage.conditions("B") and stage.refusal("whirl") == "feature.whirlwind"


@both
def test_a_vortex_needs_water(rules):
    vortex = WHIRLWIND | {"name": "vortex", "kind": "whirlwind"}
    assert duel(rules, vortex).refusal("whirl") == "feature.whirlwind"
    assert not duel(rules, vortex, scene=Scene("clear water", distance=5)).refusal("whirl")


@both
@rule("feature.snatch")
def test_the_snatched_get_no_save_against_breath_and_are_flung(rules):
    breath = Breath(Damage(Dice(1, 6), "fire"), 5)
    stage = duel(rules, size=3, feats=["snatch"], breath=breath, traits=["true dragon"])
    stage.act("attack", "B", [15, 1, *won(rules)], {"grab": "grapple"}, name="bite")
    stage.end_turn(2, dice=[2] if rules == "3.5" else [])
    before = stage["B"].hp
    assert before == (27 if rules == "3.5" else 29)
    if rules == "pf1":
        breathing = duel(rules, size=3, feats=["snatch"], breath=breath, grab=Grab(("bite",)))
        held(breathing).act("breath", "B", [6, 1])
        assert breathing["B"].hp == 24
    stage.act("fling", "B", [3, 10])
    assert stage["B"].hp == before - 10 and not stage.state.holds
    assert stage.noted("flings")[0].data["feet"] == 30


@both
@rule("feature.mauling")
def test_a_death_roll_follows_a_won_check(rules):
    roll = {"name": "mauling", "dice": "1d8+6", "amount": 1, "effect": {"conditions": "prone"}}
    stage = held(duel(rules, roll, **GRABS))
    stage.act("grapple-damage", "B", [*won(rules), 1, 2], name="claw" if rules == "pf1" else "")
    assert stage["B"].hp == 30 - 1 - 8 and "prone" in stage.conditions("B")


@both
@rule("feature.free-attack")
def test_a_sting_comes_free_each_round(rules):
    sting = {"name": "free attack", "dice": "1d4+1", "amount": 3, "effect": {"damage": "1d4 acid"}}
    stage = held(duel(rules, sting, **GRABS))
    stage.act("set-hold", "B", name="A")
    stage.end_turn(2, dice=[19, 2, 3])
    assert stage["B"].hp == 24 and stage.state.turn.standard


@pytest.mark.parametrize(("rules", "bonus"), [("3.5", 2), ("pf1", 7)])
@rule("feature.paralytic-tentacles")
def test_a_chuul_keeps_and_chews_the_paralysed(rules, bonus):
    stage = held(against("chuul", rules))
    stage.act("to-tentacles", "B", [18, 1])
    assert "paralysed" in stage.conditions("B") and stage["B"].hp == 29 - bonus
    assert stage.refusal("grapple-damage", "B") == "feature.paralytic-tentacles"
    if rules == "pf1":
        stage.act("maintain", "B")
    stage.end_turn(dice=[20, 1])
    assert stage.state.holds and stage["B"].hp == 28 - 2 * bonus


@both
@rule("feature.strangle")
def test_a_choker_stops_words(rules):
    spells = (Spell("word", 1, components="V"), Spell("thought", 1, components=""))
    stage = against("choker", rules, spells=spells)
    stage.act("set-hold", "B", name="A")
    stage.end_turn()
    assert stage.refusal("cast", name="word") == "feature.strangle"
    assert not stage.refusal("cast", name="thought")


@rule("feature.smother")
@rule("core.suffocation")
def test_the_smothered_suffocate():
    slime = {"name": "adhesive", "limbs": "claw", "amount": 10}  # so that it needs no upkeep
    friend = entry("C", "b", (9, 9), rules="pf1")
    weak = {"abilities": {"con": 2}}
    stage = held(duel("pf1", slime, traits=["smother"], foe=weak, others=[friend]))
    stage.end_turn(12)
    stage.end_turn(3, dice=[14])
    stage.end_turn(3, dice=[14])
    assert stage.needed("hold-breath") == [11] and stage["B"].health == "unconscious"


@both
@rule("feature.embrace")
def test_a_kiss_needs_a_hold(rules):
    stage = duel(rules, {"name": "embrace", "effect": {"negative-levels": "1"}})
    assert stage.refusal("embrace", "B") == "feature.embrace"
    held(stage).act("embrace", "B")
    assert stage["B"].hp == 25


@rule("feature.crushing-coils")
def test_the_coils_keep_their_victim_unconscious():
    coils = {"name": "crushing coils", "dc": 27, "amount": 1, "effect": {"rounds": 2}}
    stage = held(duel("3.5", coils, **GRABS))
    stage.act("grapple-damage", "B", [19, 1, 1, 5])
    stage.end_turn(4)
    assert "unconscious" in stage.conditions("B")
    stage.act("end-hold", "B")
    stage.end_turn(2)
    assert "unconscious" not in stage.conditions("B")


@both
@rule("feature.to-the-mouth")
def test_a_tendril_passes_its_catch_to_the_mouth(rules):
    passing = {"name": "to the mouth", "limbs": "claw", "dice": "2d8"}
    stage = duel(rules, passing, size=1, swallow=Swallow(()), grab=Grab(("claw", "bite")))
    held(stage, dice=[9])
    assert stage["B"].hp == 21 and not stage.refusal("swallow", "B")


@rule("feature.grasping-tendrils")
def test_tendrils_grab_whoever_hits():
    stage = duel("pf1", traits=["grasping tendrils"], cmb=30)
    stage.end_turn()
    stage.act("attack", "A", [15, 1, 7], {"grab": "limb"})
    assert stage.bonuses("pf-grab") == [10] and "grappled" in stage.conditions("B")


@rule("feature.seamless-gullet")
@pytest.mark.parametrize("traits", [[], ["seamless gullet"]])
def test_a_seamless_gullet_swallows_again(traits):
    gullet = {"swallow": Swallow((), cut_out=1), "grab": Grab(("bite",)), "size": 1}
    stage = held(duel("pf1", traits=traits, foe={"attacks": [CLAW]}, **gullet))
    stage.act("swallow", "B", [19, 1])
    stage.end_turn()
    stage.act("cut-out", dice=[19, 3])
    stage.end_turn()
    assert bool(held(stage).refusal("swallow", "B")) != bool(traits)


@both
def test_a_remorhaz_burns_whoever_is_in_a_grapple_with_it(rules):
    stage = against("remorhaz", rules, hp=100)
    stage.act("set-hold", "B", name="A")
    stage.end_turn(2, dice=[28])
    assert stage["B"].hp == 72


@both
@pytest.mark.parametrize(
    ("name", "event"),
    [("gelatinous cube", "uses"), ("chuul", "passes-to-tentacles"), ("mimic", "holds")],
)
def test_the_default_tactics_use_them(rules, name, event):
    victim = replace(bundled("fighter", rules), hp=200, ac=5, flat_footed=5)
    fight = tussle.load(replace(bundled(name, rules), hp=300), victim, rules=rules, seed=1)
    fight.play()
    assert event in {each.type for each in fight.events}


def test_raking_a_helpless_foe_is_done_once():
    stage = held(duel("3.5", rakes=(CLAW,), others=[entry("C", "b", (9, 9))], **GRABS))
    stage.act("damage", "B", amount=32)
    stage.act("rake", "B")
    assert stage.refusal("rake", "B") == "grab.rake"


@rule("feature.reeling-bite")
@pytest.mark.parametrize(("x", "bites"), [(2, [9]), (3, [9]), (4, [])])
def test_a_foe_pulled_up_to_the_mouth_is_bitten_at_once(x, bites):
    pull = {"name": "pull", "limbs": "root", "feet": 10}
    root = weapon("root", damage="1d6", grip="natural", reach=60)
    roots = {"name": "reeling bite", "amount": 4}
    stage = duel("pf1", pull, roots, at=(x, 0), attacks=[root, BITE])
    stage.act("attack", "B", [15, 1, 19, *[1 for _ in bites]], name="root")
    assert stage.bonuses("attack") == [5, *bites]


@rule("feature.darting-charge")
@pytest.mark.parametrize(("kind", "x", "bonus"), [("attack", 1, 9), ("charge", 4, 9 + 2 + 4)])
def test_a_darting_charge_helps_the_grab_that_ends_it(kind, x, bonus):
    stage = duel("pf1", at=(x, 0), traits=["darting charge"], **GRABS)
    stage.act(kind, "B", [15, 1, 1], name="claw")
    assert stage.bonuses("pf-grab") == [bonus]


@both
@rule("feature.web")
def test_a_spiders_webs_are_counted_down(rules):
    web = {"name": "web", "amount": 5, "feet": 50, "uses": 8}
    stage = duel(rules, web | {"effect": {"conditions": STUCK, "bond": {"hp": 5}}}, at=(5, 0))
    stage.act("throw-web", "B", [1])
    throwing = stage.state.edition.actions["throw-web"]
    assert throwing.uses_left(stage["A"], Action("throw-web", "B")) == 7


@both
@rule("feature.engulf")
def test_a_cube_engulfs_one_that_is_in_a_grapple(rules):
    ooze = entry("A", "a", (0, 0), like=bundled("gelatinous cube", rules))
    stage = Stage(
        ooze, entry("B", "b", (-1, 0), rules=rules), entry("C", "a", (-2, 0), rules=rules)
    )
    stage.act("set-hold", "C", name="B")
    assert stage.refusal("engulf", "B") is None


@rule("feature.smother")
def test_one_who_has_got_free_is_smothered_from_a_full_breath_again():
    slime = {"name": "adhesive", "limbs": "claw", "amount": 10}
    stage = held(duel("pf1", slime, traits=["smother"], foe={"abilities": {"con": 2}}))
    stage.end_turn(6)
    stage.act("end-hold", "B")
    stage.end_turn(2)
    held(stage).end_turn(8)
    stage.end_turn(2, dice=[14])
    assert stage.needed("hold-breath") == [10]


@both
@rule("feature.whirlwind")
def test_a_sword_strikes_a_whirlwind_without_its_wielder_being_caught(rules):
    stage = duel(rules, WHIRLWIND, hit_dice=4, size=1)
    stage.act("whirl")
    stage.end_turn()
    stage.act("attack", "A", [15, 1])
    assert stage["B"].hp == 30 and not stage.conditions("B")


@both
@rule("feature.adhesive")
def test_one_who_falls_in_the_act_of_holding_a_mimic_is_free_of_it(rules):
    stage = against("mimic", rules)
    stage.act("set-hold", "A", name="B")
    stage.act("damage", "B", amount=31)
    assert not stage.state.holds


@rule("feature.pull")
def test_a_pull_is_a_manoeuvre_that_a_natural_1_fails():
    stage = duel("pf1", {"name": "pull", "limbs": "claw", "feet": 5}, at=(2, 0), reach=10, cmb=40)
    stage.act("attack", "B", [15, 1, 1], name="claw")
    assert stage["B"].x == 2
