"""Delaying and readying, where they meet the other rules."""

import pytest
from dnd35.wrestlers import ann, bob
from staging import Stage, duel, entry, rule, setting, weapon

from tussle.model.attacks import TWO_HANDED, Damage
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Spell
from tussle.model.scene import Scene

ATTACK = {"kind": "attack"}
BOW = weapon("bow", 5, "1d8", TWO_HANDED, range=100)
both = pytest.mark.parametrize("rules", ["3.5", "pf1"])


def one(rules, name, side, at, count=None, aware=True, **figures):
    fields = {"initiative": count, "aware": aware}
    return entry(name, side, at, None, fields, rules=rules, **figures)


def orc_then_ann(rules, **ann):
    return Stage(one(rules, "Orc", "b", (0, 0)), one(rules, "Ann", "a", (4, 0), **ann))


def ann_goes_ahead_of_the_orc(stage):
    stage.end_turn()
    stage.act("delay")
    stage.act("step-in", actor="Ann")


@rule("start.delay")
@pytest.mark.parametrize(
    ("action", "target", "dice", "ac"), [("charge", "Ann", [1], 13), ("total-defence", "", [], 19)]
)
def test_a_stance_lasts_until_the_turn_that_was_put_off(rules, action, target, dice, ac):
    stage = orc_then_ann(rules)
    stage.act(action, target, dice)
    ann_goes_ahead_of_the_orc(stage)
    assert (stage.current, stage.ac("Orc", "Ann")) == ("Ann", ac)
    stage.end_turn()
    assert (stage.current, stage.ac("Orc", "Ann")) == ("Orc", 15)


@rule("start.delay", "core.durations")
def test_so_does_an_effect_of_one_round(rules):
    stage = orc_then_ann(rules)
    stage.act("condition", "Ann", name="shaken", amount=1)
    ann_goes_ahead_of_the_orc(stage)
    assert "shaken" in stage.conditions("Ann")
    stage.end_turn()
    assert stage.current == "Orc" and "shaken" not in stage.conditions("Ann")


@rule("start.delay", "grapple.pin")
def test_so_does_a_pin_by_the_book():
    cast = [("Orc", "b", (0, 0)), ("Bob", "a", (1, 0)), ("Ann", "a", (4, 0))]
    stage = Stage(*[one("3.5", *each) for each in cast], preset="book")
    stage.act("set-hold", "Bob", name="Orc")
    stage.act("pin", "Bob", [20, 1])
    stage.end_turn()
    ann_goes_ahead_of_the_orc(stage)
    assert "pinned" in stage.conditions("Bob")
    stage.end_turn()
    assert stage.current == "Orc" and "pinned" not in stage.conditions("Bob")


@rule("start.delay", "core.dying")
@pytest.mark.parametrize(("before", "after", "full_turn"), [(0, 20, True), (20, 0, False)])
def test_a_delayer_has_the_actions_that_its_health_allows_now(rules, before, after, full_turn):
    stage = orc_then_ann(rules)
    stage.act("set", "Ann", name="hp", amount=before)
    stage.end_turn()
    stage.act("delay", "Orc")
    stage.act("set", "Ann", name="hp", amount=after)
    stage.end_turn()
    assert (stage.current, stage.state.turn.move) == ("Ann", full_turn)


def three_and_an_orc(rules, orc_aware=True, **table):
    cast = [("A", "a", (0, 0), 20), ("B", "a", (0, 1), 15), ("C", "a", (0, 2), 10)]
    orc = one(rules, "Orc", "b", (5, 0), 5, orc_aware)
    return Stage(*[one(rules, *each) for each in cast], orc, opening=[], **table)


@rule("start.delay")
def test_one_who_waits_for_the_dead_acts_in_their_place(rules):
    stage = three_and_an_orc(rules)
    stage.act("delay", "C")
    stage.act("condition", "C", name="dead")
    stage.end_turn()
    assert (stage.current, stage["A"].initiative) == ("A", 10)


@rule("start.delay")
def test_one_who_waits_for_a_delayer_waits_for_its_real_turn(rules):
    stage = three_and_an_orc(rules)
    stage.act("delay", "B")
    stage.act("delay", "C")
    turns = []
    for _ in range(4):
        turns.append(stage.current)
        stage.end_turn()
    assert turns == ["C", "B", "A", "Orc"]


@setting("ambush-delay")
def test_by_the_book_ambushers_may_delay_within_the_surprise_round(rules):
    stage = three_and_an_orc(rules, orc_aware=False, preset="book")
    assert stage.refusal("delay") == stage.refusal("delay", "Orc") == "start.surprise-round"
    assert stage.refusal("delay", amount=12) is None
    stage.act("delay", "B")
    stage.end_turn()
    assert (stage.current, stage.state.round, stage.state.turn.single) == ("A", 0, True)


@rule("start.surprise-round")
def test_the_surprised_take_no_immediate_action(rules):
    stage = three_and_an_orc(rules, orc_aware=False)
    shout = {"name": "shout", "options": ["immediate"]}
    assert stage.refusal("declare", actor="Orc", **shout) == "start.surprise-round"
    assert stage.refusal("declare", actor="C", **shout) is None


@rule("start.ready")
def test_an_archer_has_a_reach_for_a_foe_to_come_within(rules):
    stage = Stage(one(rules, "Ann", "a", (0, 0), attacks=[BOW]), one(rules, "Orc", "b", (4, 0)))
    stage.act("ready", name="approaches", then=ATTACK)
    stage.end_turn()
    stage.act("move", "Ann", [15, 4], choices={"opportunity": "no"})
    assert stage["Orc"].hp == 26


@rule("start.ready")
def test_a_readied_shot_meets_the_mover_as_it_comes_round_the_corner(rules):
    wall = Scene(walls=frozenset((4, y) for y in range(-3, 2)))
    archer = one(rules, "Ann", "a", (0, 0), attacks=[BOW])
    stage = Stage(archer, one(rules, "Orc", "b", (5, 0)), scene=wall)
    stage.act("ready", name="moves", then=ATTACK)
    stage.end_turn()
    stage.act("move", to=(3, 3), dice=[19, 4])
    assert stage["Orc"].hp == 26
    assert (stage["Orc"].x, stage["Orc"].y) == (3, 3)


@rule("start.ready")
def test_a_readied_harmful_spell_goes_at_whoever_set_it_off(rules):
    dart = Spell("dart", 1, Effect("dart", damage=(Damage(Dice(1, 4), "force"),)), range=100)
    stage = orc_then_ann(rules, spells=(dart,))
    stage.end_turn()
    stage.act("ready", name="moves", then={"kind": "cast", "name": "dart"})
    stage.end_turn()
    stage.act("move", to=(0, 2), dice=[3])
    assert (stage["Orc"].hp, stage["Ann"].hp) == (27, 30)


@rule("start.ready", "core.move")
def test_no_readied_step_after_a_move(rules):
    stage = orc_then_ann(rules)
    stage.act("move", to=(0, 2))
    stage.act("ready", name="other", then={"kind": "step", "to": [0, 3]})
    stage.end_turn()
    assert stage.refusal("act-readied", actor="Orc") == "core.move"


@rule("start.ready")
def test_the_attack_that_ends_a_charge_sets_off_an_action_readied_for_attacks():
    stage = duel(apart=5)
    stage.act("ready", name="attacks", then={"kind": "attack"})
    stage.end_turn()
    stage.act("charge", "A", [10, 3, 1])
    assert stage.needed("attack") == [13, 15]
    assert stage["B"].hp == 25


@both
@rule("start.ready", "start.delay")
def test_a_readied_action_outlasts_a_delayer_who_steps_in_ahead(rules):
    stage = Stage(ann(rules=rules), bob(rules=rules), entry("Cy", "a", (9, 9), rules=rules))
    stage.act("ready", name="attacks", then={"kind": "attack"})
    stage.end_turn()
    stage.act("delay")
    stage.end_turn()
    stage.act("step-in", actor="Bob")
    stage.act("attack", "Ann", [15, 4, 1])
    assert stage["Bob"].hp == 24
    stage.end_turn()
    assert stage.current == "Cy"


@rule("start.delay")
def test_two_who_wait_for_the_same_turn_both_follow_it(rules):
    stage = three_and_an_orc(rules)
    stage.act("delay", "C")
    stage.act("delay", "C")
    stage.end_turn(3)
    assert (stage.current, stage.state.order) == ("Orc", ("C", "A", "B", "Orc"))


@rule("start.delay")
def test_a_swift_action_is_an_action_and_rules_a_delay_out(rules):
    stage = orc_then_ann(rules)
    stage.act("declare", name="quickened spell", options=["swift"])
    assert stage.refusal("delay") == "start.delay"


@rule("start.delay")
def test_a_delayer_falls_in_behind_the_surprised_who_have_a_higher_count(rules):
    stage = three_and_an_orc(rules, orc_aware=False)
    stage.act("delay", amount=2)
    stage.end_turn(2)
    assert (stage.current, stage.state.order) == ("A", ("B", "C", "Orc", "A"))


@rule("4e.turn")
def test_a_delayers_turn_is_a_new_one_for_opportunity_attacks():
    stage = Stage(*[one("4e", *each) for each in (("A", "a", (0, 0)), ("Orc", "b", (1, 0)))])
    stage.act("delay", "Orc")
    stage["Orc"].opportunities_taken = 1
    stage.act("step-in", actor="A")
    stage.act("move", to=(-3, 0), dice=[1])
    assert stage.noted("opportunity")


@rule("core.no-map")
def test_without_a_map_a_charge_approaches_its_target():
    stage = duel(grid=False)
    stage.act("ready", name="approaches", then={"kind": "attack"})
    stage.end_turn()
    stage.act("charge", "A", [10, 3, 1])
    assert stage["B"].hp == 25


def test_a_shot_is_foiled_by_a_readied_step_behind_a_wall():
    walls = frozenset((1, y) for y in range(1, 9))
    stage = Stage(
        entry("A", "red", (0, 0)),
        entry("B", "blue", (6, 0), attacks=[BOW]),
        scene=Scene(distance=30, walls=walls),
    )
    stage.act("ready", name="attacks", then={"kind": "move", "to": [0, 3]})
    stage.end_turn()
    stage.act("attack", "A")
    assert stage.noted("foiled")


@rule("start.ready")
def test_a_readied_attack_that_names_its_target_keeps_it():
    stage = Stage(entry("A", "red", (0, 0)), entry("B", "blue", (1, 0)), entry("C", "blue", (0, 1)))
    stage.act("ready", name="attacks", then={"kind": "attack", "target": "C"})
    stage.end_turn()
    stage.act("attack", "A", [15, 1, 1])
    assert (stage["B"].hp, stage["C"].hp) == (30, 27)


@rule("start.delay", "core.durations")
def test_delaying_gives_no_round_back_to_an_effect_that_has_ended_for_another():
    stage = Stage(*[entry(name, name, (9 * n, 0)) for n, name in enumerate("ABC")])
    stage.act("condition", "C", name="shaken", amount=3)
    stage.end_turn(3)
    stage.act("delay")
    assert stage["C"].effects[0].rounds_left == 2


@rule("start.delay")
def test_a_delayer_steps_in_ahead_of_a_fallen_creature_with_a_lower_count():
    stage = Stage(*[entry(name, name, (9 * n, 0)) for n, name in enumerate("ABCD")])
    stage.act("damage", "C", amount=50)
    stage.act("delay", name="after", target="B")
    stage.end_turn()
    assert stage.current == "A" and stage.state.order == ("B", "A", "C", "D")
