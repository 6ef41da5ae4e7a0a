"""A watcher rolls for a foe whose own awareness is set, so only the watcher's dice are listed.

The dice of a round: Hide, Spot and its concealment, Move Silently, Listen.
"""

from dataclasses import replace

import pytest
from staging import Stage, entry, rule, setting

from tussle.model.effects import Effect, Modifier
from tussle.model.scene import Light, Scene
from tussle.rules.d20.awareness.hiding import is_screened
from tussle.rules.d20.opening.sighting import gap
from tussle.rules.d20.space.sight import miss_chance

HIDING = {"hiding": True}
UNHEARD = [20, 1]


def sighting(rules, scene, dice, watcher=None, foe=None, figures=None, **options):
    """Both have +0 to notice, and +2 to hide and to move silently."""
    watching = {"initiative": 5, **(watcher or {})}
    coming = {"initiative": 10, "aware": True, **(foe or {})}
    return Stage(
        entry(
            "Watcher", "a", watching.pop("at", None), None, watching, rules=rules, **figures or {}
        ),
        entry("Foe", "b", coming.pop("at", None), None, coming, rules=rules),
        scene=scene,
        opening=dice,
        **options,
    )


def is_aware(stage, name="Watcher"):
    return not stage[name].surprised


@rule("start.distance")
@pytest.mark.parametrize(
    ("terrain", "dice", "feet"),
    [
        ("desert", "6d6×20", 160),
        ("dunes", "6d6×10", 80),
        ("sandstorm", "1d10×5", 40),
        ("sparse-forest", "3d6×10", 80),
        ("medium-forest", "2d8×10", 80),
        ("dense-forest", "2d6×10", 80),
        ("gentle-hills", "2d10×10", 80),
        ("rugged-hills", "2d6×10", 80),
        ("moor", "6d6×10", 80),
        ("swamp", "2d8×10", 80),
        ("mountains", "4d10×10", 80),
        ("plains", "6d6×40", 320),
        ("clear-water", "4d8×10", 80),
        ("murky-water", "1d8×10", 80),
    ],
)
def test_the_terrain_gives_the_distance(terrain, dice, feet):
    stage = sighting("3.5", Scene(terrain), [8], watcher={"aware": True})
    assert stage.rolls("distance")[0]["dice"] == dice
    assert stage["Foe"].x - stage["Watcher"].x == feet // 5


@rule("start.distance")
def test_the_sides_close_with_new_checks_until_someone_notices(rules):
    stage = sighting(rules, Scene("dunes"), [9, 8, *UNHEARD, 5, *UNHEARD, 3], foe={"aware": False})
    assert [event.data["feet"] for event in stage.noted("closing")] == [60, 30]
    assert is_aware(stage)


@rule("start.distance", "start.no-surprise")
def test_sides_that_never_notice_meet_and_start_with_no_surprise(rules):
    stage = sighting(rules, Scene("plains"), [30], {"aware": False}, {"aware": False})
    assert (gap(stage.state), stage.state.round, stage.current) == (5, 1, "Foe")
    assert stage.refusal("attack", "Watcher") is None


@rule("start.distance")
def test_no_dice_are_asked_for_while_nobody_could_notice(rules):
    stage = sighting(rules, Scene("plains"), [20, 20], foe={"aware": False})
    assert [event.data["feet"] for event in stage.noted("closing")] == [200]
    assert is_aware(stage)


@rule("start.distance", "start.listen")
def test_fog_caps_sight_but_not_hearing(rules):
    stage = sighting(rules, Scene("dunes", ("fog",)), [6, 4, 2, 10])
    assert (stage.state.scene.sight, stage.rolls("spot"), is_aware(stage)) == (20, [], True)
    assert miss_chance(stage.state, stage["Watcher"], stage["Foe"]) == 50


@rule("start.spot")
@pytest.mark.parametrize(
    ("terrain", "lowest"),
    [
        ("plains", 6),
        ("sparse-forest", 12),
        ("dense-forest", 12),
        ("mountains", 3),
        ("sandstorm", 10),
    ],
)
def test_spot_takes_the_terrains_penalty_at_60_feet(rules, terrain, lowest):
    scene = Scene(terrain, distance=60)
    assert is_aware(sighting(rules, scene, [lowest]))
    assert not is_aware(sighting(rules, scene, [lowest - 1, *UNHEARD]))


@rule("start.spot")
def test_spot_must_reach_hide_and_naturals_mean_nothing(rules):
    scene = Scene("dunes", distance=30)
    assert is_aware(sighting(rules, scene, [10, 15], foe=HIDING))
    assert not is_aware(sighting(rules, scene, [10, 14, *UNHEARD], foe=HIDING))
    assert not is_aware(sighting(rules, scene, [16, 20, *UNHEARD], foe=HIDING))
    assert is_aware(sighting(rules, Scene(distance=10), [1]))


@rule("start.spot")
def test_each_edition_rolls_its_own_skills(rules):
    skills = {"spot": 3, "listen": 4, "perception": 7}
    scene = Scene("dunes", distance=30)
    stage = sighting(rules, scene, [20, 1, *UNHEARD], foe=HIDING, figures={"skills": skills})
    assert stage.bonuses("spot") + stage.bonuses("listen") == {"3.5": [3, 4], "pf1": [7, 7]}[rules]


@rule("start.spot")
def test_the_distracted_are_five_worse(rules):
    scene = Scene(distance=30)
    assert is_aware(sighting(rules, scene, [8], {"distracted": True}))
    assert not is_aware(sighting(rules, scene, [7, *UNHEARD], {"distracted": True}))


@rule("start.spot")
def test_hiding_needs_cover_or_concealment(rules):
    scene = Scene("plains", distance=30)
    in_the_open = sighting(rules, scene, [3], foe=HIDING)
    assert is_aware(in_the_open) and in_the_open.noted("nowhere-to-hide")
    assert not is_aware(
        sighting(rules, scene, [10, 3, *UNHEARD], foe=HIDING | {"cover": "partial"})
    )


@rule("start.spot", "start.awareness")
def test_one_hide_roll_serves_all_observers_and_each_notices_for_itself(rules):
    def member(name, side, count, **fields):
        return entry(name, side, entry_fields={"initiative": count, **fields}, rules=rules)

    stage = Stage(
        member("Keen", "a", 9),
        member("Dull", "a", 8),
        member("Lurker", "b", 1, hiding=True, aware=True),
        member("Decoy", "b", 2, aware=True),
        scene=Scene("dunes", distance=10),
        opening=[10, 13, 12, *UNHEARD],
    )
    assert stage.refusal("move", "Lurker") != "start.awareness"
    assert stage["Lurker"].unnoticed_by == {"Dull"} and not stage["Decoy"].unnoticed_by


@setting("terrain-penalties")
def test_by_the_book_the_forest_hinders_only_listening(rules):
    scene = Scene("dense-forest", distance=60)
    assert is_aware(sighting(rules, scene, [6], preset="book"))
    assert not is_aware(sighting(rules, scene, [6, *UNHEARD]))
    assert not is_aware(sighting(rules, scene, [5, 1, 14], preset="book"))
    assert is_aware(sighting(rules, scene, [5, 1, 15], preset="book"))


@rule("start.spot-concealment")
@setting("spot-concealment")
def test_concealment_can_undo_a_successful_spot(rules):
    scene = Scene(conditions=("undergrowth",), distance=30)
    concealed = sighting(rules, scene, [15, 20, *UNHEARD])
    assert not is_aware(concealed)
    assert concealed.noted("unnoticed")[0].setting == "spot-concealment"
    assert is_aware(sighting(rules, scene, [15, 21]))
    assert is_aware(sighting(rules, scene, [15], settings={"spot-concealment": "off"}))


@rule("start.total-cover")
def test_no_roll_sees_through_a_wall(rules):
    wall = Scene(walls=frozenset((2, y) for y in range(-3, 4)))
    stage = sighting(rules, wall, UNHEARD, {"at": (0, 0)}, {"at": (4, 0)})
    assert not is_aware(stage) and stage.noted("unnoticed")[0].rule == "start.total-cover"
    unmapped = sighting(rules, Scene(distance=20), [1, 5], foe={"cover": "total"}, grid=False)
    assert is_aware(unmapped) and not unmapped.rolls("spot")


@rule("start.light")
@pytest.mark.parametrize(
    ("senses", "light", "feet", "chance"),
    [
        ({}, 0, 10, 50),
        ({"darkvision": 60}, 0, 60, 0),
        ({"darkvision": 60}, 0, 65, 50),
        ({}, 20, 20, 0),
        ({}, 20, 40, 20),
        ({}, 20, 45, 50),
        ({"low-light vision": 0}, 20, 40, 0),
        ({"low-light vision": 0}, 0, 10, 50),
        ({"blindsight": 30}, 0, 30, 0),
    ],
)
def test_darkness(rules, senses, light, feet, chance):
    scene = Scene(conditions=("darkness",), distance=feet)
    watcher = {"aware": True, "light": light}
    stage = sighting(rules, scene, [], watcher, figures={"senses": senses})
    assert miss_chance(stage.state, stage["Watcher"], stage["Foe"]) == chance


@rule("start.light")
def test_in_darkness_only_what_is_lit_is_seen(rules):
    dark = Scene(conditions=("darkness",), distance=100)
    assert not is_aware(sighting(rules, dark, UNHEARD))
    assert is_aware(sighting(rules, dark, [10], foe={"light": 20}))
    assert is_aware(sighting(rules, replace(dark, lights=(Light((20, 1), 10),)), [10]))


@rule("start.light")
def test_low_light_vision_ignores_moonlight_and_halves_the_distance_by_starlight(rules):
    elf = {"senses": {"low-light vision": 0}}
    assert is_aware(sighting(rules, Scene("", ("moonlight",), 100), [10], figures=elf))
    starlit = Scene("", ("starlight",), 100)
    assert is_aware(sighting(rules, starlit, [5, 99], figures=elf))
    assert not is_aware(sighting(rules, starlit, [5, *UNHEARD]))


@rule("start.light")
@pytest.mark.parametrize("sense", ["blindsense", "blindsight", "tremorsense", "scent"])
def test_a_special_sense_notices_within_its_range(rules, sense):
    figures = {"senses": {sense: 30}}
    assert is_aware(sighting(rules, Scene("dunes", distance=30), [], None, HIDING, figures))
    beyond = sighting(rules, Scene("dunes", distance=35), [20, 1, *UNHEARD], None, HIDING, figures)
    assert not is_aware(beyond)


@setting("visibility")
@pytest.mark.parametrize(
    ("condition", "dice", "graded", "srd"),
    [
        ("moonlight", [], 10, 20),
        ("starlight", [], 20, 20),
        ("fog", [4], 20, 50),
        ("smoke", [2], 50, 20),
        ("undergrowth", [], 20, 20),
        ("heavy-undergrowth", [], 30, 30),
    ],
)
def test_concealment_at_15_feet(rules, condition, dice, graded, srd):
    scene = Scene(conditions=(condition,), distance=15)
    for preset, listed, chance in (("recommended", dice, graded), ("book", [], srd)):
        stage = sighting(rules, scene, listed, {"aware": True}, preset=preset)
        assert miss_chance(stage.state, stage["Watcher"], stage["Foe"]) == chance


@setting("visibility")
def test_heavy_undergrowth_helps_to_hide_only_by_the_book(rules):
    def bonuses(preset):
        scene = Scene(conditions=("heavy-undergrowth",), distance=30)
        stage = sighting(rules, scene, [20, 1, *UNHEARD], foe=HIDING, preset=preset)
        return stage.bonuses("hide") + stage.bonuses("move-silently")

    assert bonuses("recommended") == [2, -3]
    assert bonuses("book") == {"3.5": [7, -3], "pf1": [7, 7]}[rules]


@rule("start.listen")
@pytest.mark.parametrize(
    ("scene", "lowest"),
    [
        (Scene("moor", distance=40), 16),
        (Scene("moor", distance=40, footing="bog"), 14),
        (Scene("mountains", distance=40, footing="scree"), 12),
        (Scene("medium-forest", ("undergrowth",), 40), 18),
    ],
)
def test_listen_against_move_silently_of_ten(rules, scene, lowest):
    assert is_aware(sighting(rules, scene, [1, 10, lowest]))
    assert not is_aware(sighting(rules, scene, [1, 10, lowest - 1]))


@rule("start.listen")
def test_a_sleeper_sees_nothing_hears_ten_worse_and_wakes_to_the_fight(rules):
    scene, asleep = Scene(distance=10), {"conditions": ("asleep",)}
    assert "asleep" not in sighting(rules, scene, [2, 15], asleep).conditions("Watcher")
    stage = sighting(rules, scene, [2, 14], asleep)
    assert "asleep" in stage.conditions("Watcher")
    stage.end_turn()
    stage.end_turn(dice=[1])
    assert stage.needed("wake") == [-10] and "asleep" not in stage.conditions("Watcher")


@setting("heard-only")
@pytest.mark.parametrize(
    ("value", "answer", "aware"),
    [
        ("ask", "aware", True),
        ("ask", "unaware", False),
        ("aware", "unaware", True),
        ("unaware", "aware", False),
    ],
)
def test_whether_hearing_is_knowing(rules, value, answer, aware):
    options = {"settings": {"heard-only": value}, "choices": {"heard-only": answer}}
    assert is_aware(sighting(rules, Scene(distance=40), [1, 1, 20], **options)) == aware


@rule("start.sense-motive")
@setting("social-ambush")
def test_a_sudden_attack_is_sense_motive_against_bluff(rules):
    scene, attacker = Scene(attacker="Foe"), {"aware": None}
    fooled = sighting(rules, scene, [12, 11], foe=attacker)
    assert (is_aware(fooled), is_aware(fooled, "Foe"), fooled.state.round) == (False, True, 0)
    assert not fooled["Foe"].unnoticed_by
    assert is_aware(sighting(rules, scene, [12, 12], foe=attacker))
    assert is_aware(sighting(rules, scene, [1], foe=attacker, preset="book"))


@rule("start.ambush")
def test_ambushers_may_let_the_foe_come_nearer_and_check_again(rules):
    dice = [20, 1, *UNHEARD, 1, 20]
    stage = sighting(
        rules, Scene("dunes", distance=90), dice, foe=HIDING, choices={"close-in": "yes"}
    )
    assert (gap(stage.state), is_aware(stage), stage.state.round) == (60, True, 1)


@rule("start.prepare")
def test_preparing_unnoticed_keeps_the_surprise_round_and_spends_durations(rules):
    ward = Effect("ward", (Modifier("ac", 4),), rounds=5)
    effective_hp = Effect("effective_hp", (Modifier("attack", 1),), rounds=5)
    failed = [1, *UNHEARD]
    stage = sighting(rules, Scene(distance=60), failed * 3, foe={"prepares": (ward, effective_hp)})
    assert (stage.state.round, stage.current) == (0, "Foe")
    assert [active.rounds_left for active in stage["Foe"].effects] == [3, 4]
    # Two rounds of preparing, the surprise round, and rounds 1 and 2 make five.
    stage.end_turn(4)
    assert (stage.state.round, stage.ac("Foe", "Watcher")) == (2, 19)
    stage.end_turn()
    assert (stage.state.round, stage.ac("Foe", "Watcher")) == (3, 15)


@rule("start.prepare")
def test_noticed_while_preparing_the_fight_starts_as_usual(rules):
    ward = Effect("ward", (Modifier("ac", 4),), rounds=5)
    stage = sighting(rules, Scene(distance=60), [1, *UNHEARD, 20], foe={"prepares": (ward, ward)})
    assert stage.state.round == 1 and len(stage.noted("prepares")) == 1


@rule("start.warn")
@pytest.mark.parametrize(("answer", "aware"), [("yes", True), ("no", False)])
def test_those_who_noticed_may_warn_their_allies(rules, answer, aware):
    def member(name, side, count, **fields):
        return entry(name, side, entry_fields={"initiative": count, **fields}, rules=rules)

    stage = Stage(
        member("Scout", "a", 9),
        member("Porter", "a", 8),
        member("Foe", "b", 1, aware=False),
        scene=Scene(distance=60),
        opening=[20, 1, *UNHEARD],
        choices={"warn": answer},
    )
    assert is_aware(stage, "Porter") == aware and not is_aware(stage, "Foe")


@rule("start.awareness")
def test_the_unaware_side_learns_nothing_until_the_foe_shows_itself(rules):
    stage = sighting(rules, Scene("dunes", distance=5), [20, 1, *UNHEARD], foe=HIDING)
    for event in stage.events:
        assert "a" not in event.audience or "Foe" not in repr(event)
    assert all(not e.audience for e in stage.events if e.data.get("purpose") in ("hide", "spot"))
    stage.act("attack", "Watcher", dice=[1])
    assert all("a" in event.audience for event in stage.last)


@rule("start.awareness")
def test_a_foe_that_stays_hidden_cannot_be_attacked_until_it_is_found(rules):
    stage = sighting(rules, Scene("dunes", distance=5), [20, 1, *UNHEARD], foe=HIDING)
    stage.end_turn()
    stage.end_turn(dice=[20, 1])
    assert stage.refusal("attack", "Foe") == "start.awareness"
    stage.act("search", dice=[10, 11])
    stage.end_turn(2, dice=[20, 1])
    stage.act("search", dice=[10, 7])
    assert stage.bonuses("spot") == [5] and not stage["Foe"].unnoticed_by


@rule("start.spot")
def test_a_wall_elsewhere_and_a_creature_between_are_nothing_to_hide_behind(rules):
    for walls in (frozenset(), frozenset([(9, 9)])):
        stage = Stage(
            entry("Watcher", "a", (0, 0), rules=rules),
            entry("Foe", "b", (4, 0), rules=rules),
            scene=Scene("indoors", walls=walls),
        )
        assert not is_screened(stage.state, stage["Foe"], stage["Watcher"])


@setting("terrain-penalties")
def test_the_log_names_the_setting_behind_a_spot_check_in_a_forest(rules):
    stage = sighting(rules, Scene("dense-forest", distance=60), [20])
    assert "terrain-penalties" in {event.setting for event in stage.events if event.type != "roll"}
