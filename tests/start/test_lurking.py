"""Hiding in plain sight, the invisible, light, and skills that depend on the place."""

from dataclasses import replace

import pytest
from featured import feature
from staging import Stage, entry, rule

import tussle
from tussle.model.encounter import Encounter
from tussle.model.scene import Scene
from tussle.readers.effects.spells import find_effect
from tussle.rules.d20.awareness.perception import sneak_bonus
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.space.sight import miss_chance
from tussle.rules.d20.space.threat import flanks

INITIATIVE = [10, 5]


def sighting(rules, dice, lurker, watcher=None, scene=None, hiding=True, x=1):
    """Ann has Spot +0. The lurker has Hide +2, and knows of her."""
    fields = {"hiding": hiding, "aware": True}
    return Stage(
        entry("Lurker", "a", (0, 0), rules=rules, entry_fields=fields, **lurker),
        entry("Ann", "b", (x, 0), rules=rules, **(watcher or {})),
        scene=scene,
        opening=[*dice, *INITIATIVE],
    )


def noticed(stage):
    return not stage["Lurker"].unnoticed_by


def guised(rules, name, **keys):
    return {"features": (feature(rules, name=name, **keys),)}


def pair(rules, own=None, other=None, scene=None, x=1):
    return Stage(
        entry("Ann", "a", (0, 0), rules=rules, **(own or {})),
        entry("Bob", "b", (x, 0), rules=rules, **(other or {})),
        scene=scene,
    )


@rule("start.plain-sight")
@pytest.mark.parametrize(("kind", "dc"), [("transparent", 15), ("camouflage", 20)])
def test_a_printed_dc_hides_it_in_a_bare_room_and_it_makes_no_sound(rules, kind, dc):
    lurker = guised(rules, kind, amount=dc)
    assert noticed(sighting(rules, [dc], lurker))
    unseen = sighting(rules, [dc - 1], lurker)
    assert not noticed(unseen) and unseen.state.phase == "surprise"


@rule("start.plain-sight")
@pytest.mark.parametrize(("edition", "dc"), [("3.5", 20), ("pf1", 22)])
def test_freeze_is_a_dc_in_one_edition_and_taking_20_in_the_other(edition, dc):
    lurker, keen = guised(edition, "freeze"), {"skills": {"spot": 5}}
    assert noticed(sighting(edition, [dc - 5], lurker, keen))
    assert not noticed(sighting(edition, [dc - 6], lurker, keen))


@rule("start.plain-sight")
def test_a_mimic_opposes_its_disguise_and_fools_blindsight_but_not_scent(rules):
    mimic = {"traits": ["mimic shape"], "skills": {"disguise": 13}}
    assert noticed(sighting(rules, [2, 15], mimic))
    assert not noticed(sighting(rules, [2, 14], mimic, {"senses": {"blindsight": 60}}))
    assert noticed(sighting(rules, [], mimic, {"senses": {"scent": 30}}))


@rule("start.plain-sight")
def test_in_35_a_mimic_must_be_examined():
    mimic = {"traits": ["mimic shape"], "skills": {"disguise": 0}}
    assert not noticed(sighting("3.5", [], mimic, x=3))
    assert noticed(sighting("pf1", [1, 20], mimic, x=3))


@rule("start.plain-sight")
def test_survival_notices_a_camouflaged_plant(rules):
    vine = guised(rules, "camouflage", amount=20)
    assert noticed(sighting(rules, [12], vine, {"skills": {"survival": 8}}))


@rule("start.plain-sight")
def test_behind_cover_the_better_of_hide_and_the_guise_counts(rules):
    cube, hills = guised(rules, "transparent", amount=15), Scene("rugged-hills")
    assert not noticed(sighting(rules, [17, 18], cube, scene=hills))
    assert not noticed(sighting(rules, [1, 14], cube, scene=hills))


@rule("start.spot-invisible")
def test_an_active_invisible_creature_is_spotted_at_dc_20_within_30_feet(rules):
    stalker, room = {"traits": ["natural invisibility"]}, Scene(conditions=("stone",))
    assert noticed(sighting(rules, [20], stalker, scene=room, hiding=False))
    assert not noticed(sighting(rules, [19, 20, 1], stalker, scene=room, hiding=False))
    far = sighting(rules, [20, 1], stalker, scene=room, hiding=False, x=7)
    assert not far.rolls("spot")


@rule("start.spot-invisible")
def test_an_invisible_creature_that_lies_in_wait_adds_40():
    stalker, keen = {"traits": ["natural invisibility"]}, {"skills": {"spot": 30, "listen": 0}}
    assert noticed(sighting("3.5", [1, 13], stalker, keen))
    assert not noticed(sighting("3.5", [1, 12, 20, 1], stalker, keen))
    stage = sighting("pf1", [1, 20], stalker)
    assert stage.bonuses("move-silently") == [42]
    assert sneak_bonus(stage.state, stage["Lurker"], False).total == 22


@rule("core.invisibility")
def test_natural_invisibility_outlasts_an_attack(rules):
    stage = pair(rules, {"traits": ["natural invisibility"]})
    stage.act("attack", "Bob", [2])
    assert (stage.bonuses("attack"), stage.needed("attack")) == ([7], [13])
    assert miss_chance(stage.state, stage["Bob"], stage["Ann"]) == 50


@rule("feature.vanishing")
def test_a_wisp_vanishes_until_it_attacks(rules):
    stage = pair(rules, {"traits": ["vanishing"]})
    stage.act("vanish")
    assert "invisible" in stage.conditions("Ann")
    stage.act("attack", "Bob", [2])
    assert "invisible" not in stage.conditions("Ann")


@rule("core.invisibility", "start.light")
@pytest.mark.parametrize(
    ("sense", "squares", "dark", "percent"),
    [
        ("see invisibility", 30, False, 0),
        ("see invisibility", 2, True, 50),
        ("true seeing", 24, True, 0),
        ("true seeing", 25, False, 50),
        ("lifesense", 12, True, 0),
        ("lifesense", 13, False, 50),
    ],
)
def test_what_sees_the_invisible(rules, sense, squares, dark, percent):
    scene = Scene(conditions=("darkness",)) if dark else None
    stage = pair(rules, {"traits": [sense]}, {"traits": ["natural invisibility"]}, scene, squares)
    assert miss_chance(stage.state, stage["Ann"], stage["Bob"]) == percent


@rule("core.invisibility")
def test_true_seeing_sees_through_a_blur(rules):
    stage = pair(rules, {"traits": ["true seeing"]})
    for name in ("Ann", "Bob"):
        stage.act("effect", name, value=find_effect("blur", 3, rules))
    assert miss_chance(stage.state, stage["Ann"], stage["Bob"]) == 0
    assert miss_chance(stage.state, stage["Bob"], stage["Ann"]) == 20


@rule("start.light")
@pytest.mark.parametrize(
    ("sense", "haze"),
    [("see in darkness", "darkness"), ("fog vision", "fog"), ("smoke vision", "smoke")],
)
def test_what_sees_through_the_scene(sense, haze):
    stage = pair("pf1", {"traits": [sense]}, scene=Scene(conditions=(haze,), sight=5), x=4)
    assert miss_chance(stage.state, stage["Ann"], stage["Bob"]) == 0
    assert miss_chance(stage.state, stage["Bob"], stage["Ann"]) == 50


@rule("core.invisibility")
@pytest.mark.parametrize(
    ("edition", "trait", "light", "percent"),
    [
        ("3.5", "invisible in light", "stone", 50),
        ("pf1", "invisible in light", "stone", 20),
        ("pf1", "invisible in light", "sunlight", 50),
        ("pf1", "blend with light", "stone", 0),
        ("3.5", "shadow blend", "stone", 50),
        ("3.5", "shadow blend", "sunlight", 0),
    ],
)
def test_what_the_light_hides(edition, trait, light, percent):
    stage = pair(edition, None, {"traits": [trait]}, Scene(conditions=(light,)))
    assert miss_chance(stage.state, stage["Ann"], stage["Bob"]) == percent


@rule("feature.blind-fight")
def test_blind_fight_leaves_an_invisible_attacker_nothing_in_melee(rules):
    stage = pair(rules, {"traits": ["natural invisibility"]}, {"feats": ["blind-fight"]})
    stage.act("attack", "Bob", [2])
    assert (stage.bonuses("attack"), stage.needed("attack")) == ([5], [15])
    stage.act("condition", "Bob", name="blinded")
    assert speed_of(stage.state, stage["Bob"]) == {"3.5": 20, "pf1": 30}[rules]


@rule("core.flanking")
def test_all_around_vision_cannot_be_flanked(rules):
    stage = pair(rules, None, {"traits": ["all-around vision"]})
    stated = frozenset(["flanking"])
    assert not flanks(stage.state, stage["Ann"], stage["Bob"], stated)
    assert flanks(stage.state, stage["Bob"], stage["Ann"], stated)


@rule("feature.light-sensitivity")
def test_sunlight_dazzles_from_the_start(rules):
    orc = {"traits": ["light sensitivity"]}
    assert "dazzled" in pair(rules, None, orc, Scene(conditions=("sunlight",))).conditions("Bob")
    assert "dazzled" not in pair(rules, orc).conditions("Ann")


@rule("feature.light-blindness")
def test_sudden_daylight_blinds_for_a_round_and_dazzles_while_it_shines(rules):
    stage = pair(rules, None, {"traits": ["light blindness"]})
    stage.act("condition", "Ann", name="daylight")
    stage.end_turn()
    assert {"blinded", "dazzled"} <= stage.conditions("Bob")
    stage.end_turn(2)
    assert stage.conditions("Bob") & {"blinded", "dazzled"} == {"dazzled"}
    stage["Ann"].x = -20
    stage.end_turn(2)
    assert "dazzled" not in stage.conditions("Bob")


@rule("start.conditional-skills")
@pytest.mark.parametrize(
    ("scene", "total"),
    [
        (Scene("plains"), 11),
        (Scene(conditions=("heavy-undergrowth",)), 15),
        (Scene("swamp", ("sunlight",)), 15),
        (Scene(conditions=("sunlight",)), 7),
    ],
)
def test_the_total_for_the_place_counts(rules, scene, total):
    skills = {"stealth": 11, "stealth (undergrowth, swamp)": 15, "stealth (bright light)": 7}
    stage = pair(rules, {"skills": skills}, scene=scene)
    assert skill_bonus(stage.state, stage["Ann"], "hide", False).total == total


@rule("start.warn")
@pytest.mark.parametrize(("choices", "warned"), [({}, False), ({"warn": "yes"}, True)])
def test_an_ally_set_as_unaware_is_warned_when_the_choice_says_so(rules, choices, warned):
    sides = [("Ann", "a", True), ("Bob", "a", False), ("Orc", "b", False)]
    entries = [entry(n, s, rules=rules, entry_fields={"aware": a}) for n, s, a in sides]
    stage = Stage(*entries, opening=[15, 10, 5], choices=choices)
    assert stage["Bob"].surprised != warned


def test_the_odds_of_surprise_say_what_they_left_out(rules):
    skills = {"stealth (moving)": 3}
    lurker = entry(
        "Vine", "a", rules=rules, skills=skills, **guised(rules, "transparent", amount=15)
    )
    late = entry("Cy", "b", rules=rules, entry_fields={"arrives": 2})
    others = (entry("Ann", "b", rules=rules), late)
    odds = tussle.surprise_odds(Encounter(rules, (lurker, *others)), 10).to_json()
    assert odds["not_automated"]["Vine"] == ["stealth (moving)"]
    assert odds["left_out"][1:] == [
        "Vine could hide in plain sight, but is not set as hiding.",
        "Cy arrives later, and is left out.",
    ]
    hidden = Encounter(rules, (replace(lurker, hiding=True), *others))
    assert tussle.surprise_odds(hidden, 2000).aware["Ann"].rate == pytest.approx(0.3, abs=0.04)


@rule("feature.blind-fight")
def test_blind_fight_rolls_the_miss_chance_again(rules):
    stage = pair(rules, {"feats": ["blind-fight"]}, {"traits": ["natural invisibility"]})
    stage.act("attack", "Bob", [15, 50, 50])
    assert stage["Bob"].hp == 30
    stage.end_turn(2)
    stage.act("attack", "Bob", [15, 50, 51, 3])
    assert stage["Bob"].hp == 25


@rule("start.plain-sight")
@pytest.mark.parametrize("engulfs", [True, False])
def test_one_who_walks_into_an_unnoticed_ooze_is_engulfed_or_struck(rules, engulfs):
    features = [feature(rules, name="transparent", amount=15)]
    features += [feature(rules, name="engulf", amount=13)] if engulfs else []
    stage = pair(rules, None, {"features": tuple(features), "size": 1, "reach": 5}, x=2)
    stage["Bob"].unnoticed_by = frozenset(["Ann"])
    stage.act("move", path=[(1, 0), (2, 0), (3, 0)], dice=[] if engulfs else [3])
    assert not stage["Bob"].unnoticed_by
    assert (bool(stage.state.holds), stage["Ann"].hp) == (engulfs, 30 if engulfs else 25)


@rule("start.light")
@pytest.mark.parametrize(("x", "chance"), [(4, 20), (5, 50)])
def test_fog_hides_wholly_only_beyond_its_sight(x, chance):
    stage = pair("pf1", {}, scene=Scene(conditions=("fog",), sight=20), x=x)
    assert miss_chance(stage.state, stage["Ann"], stage["Bob"]) == chance
