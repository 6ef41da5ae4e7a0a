"""Delaying, readying, newcomers, scheduled effects and doors."""

import pytest
from staging import Stage, entry, rule, setting

from tussle.model.effects import Effect, Modifier, Spell
from tussle.model.scene import Door, Scene
from tussle.rules.d20.turns.initiative import put_first

WARD = Effect("ward", (Modifier("ac", 4),), rounds=8)
ATTACK = {"kind": "attack"}


def member(rules, name, side, count=None, at=None, fields=None, **figures):
    fields = {"initiative": count, **(fields or {})}
    return entry(name, side, at, None, fields, rules=rules, **figures)


def four(rules, **options):
    counts = [("A", "a", 15), ("B", "a", 12), ("Orc", "b", 10), ("C", "a", 5)]
    return Stage(*[member(rules, *each) for each in counts], opening=[], **options)


def next_turns(stage, count):
    turns = []
    for _ in range(count):
        turns.append(stage.current)
        stage.end_turn()
    return turns


@rule("start.delay")
@pytest.mark.parametrize("how", ["named", "count", "ahead of the orc", "during B's turn"])
def test_case_3_a_delays_until_after_b(rules, how):
    stage = four(rules)
    stage.act("delay", **{"named": {"target": "B"}, "count": {"amount": 11}}.get(how, {}))
    assert stage.current == "B"
    if how == "during B's turn":
        stage.act("total-defence")
        stage.act("step-in", actor="A")
    stage.end_turn()
    if how == "ahead of the orc":
        stage.act("step-in", actor="A")
    assert "flat-footed" in stage.conditions("Orc")
    assert next_turns(stage, 8) == ["A", "Orc", "C", "B", "A", "Orc", "C", "B"]


@rule("start.delay")
def test_stepping_in_next_round_uses_up_that_rounds_turn(rules):
    stage = four(rules)
    stage.end_turn(3)
    stage.act("delay")
    stage.act("step-in", actor="C")
    assert (stage.state.round, next_turns(stage, 5)) == (2, ["C", "A", "B", "Orc", "C"])
    assert stage.state.round == 3


@rule("start.delay")
def test_a_delay_lapses_at_its_own_count_and_needs_an_untouched_turn(rules):
    stage = four(rules)
    stage.act("delay")
    assert next_turns(stage, 3) == ["B", "Orc", "C"]
    assert stage.noted("delay-lapses") and not stage.state.interrupted
    assert stage.refusal("step-in") == "start.delay"
    stage.act("step", to=[-1, 0])
    assert stage.refusal("delay") == "start.delay"


@rule("start.delay")
def test_what_begins_a_turn_happens_once_for_a_delayer(rules):
    troll = member(rules, "Troll", "a", 15, fields={"hp": 10}, fast_healing=5)
    stage = Stage(troll, member(rules, "B", "b", 12), opening=[])
    stage.act("delay", "B")
    stage.end_turn()
    assert (stage.current, stage["Troll"].hp) == ("Troll", 15)


def sergeant_and_sorcerer(rules):
    stage = Stage(
        member(rules, "Sergeant", "a", 17, (0, 0)),
        member(rules, "Thug", "b", 14, (0, 1)),
        member(rules, "Sorcerer", "b", 11, (1, 0), spells=(Spell("ward", 1, WARD),)),
        opening=[],
    )
    stage.act("ready", "Sorcerer", name="casts", then=ATTACK)
    return stage


@rule("start.ready")
def test_case_4_the_sergeant_readies_for_the_spell(rules):
    stage = sergeant_and_sorcerer(rules)
    assert stage.refusal("attack", "Thug") == "core.actions"
    stage.end_turn()
    stage.act("attack", "Sergeant", dice=[1])
    assert stage.refusal("act-readied", actor="Sergeant") == "start.ready"
    assert stage.refusal("attack", "Thug", actor="Sergeant") == "core.actions"
    stage.end_turn()
    stage.act("cast", "Sorcerer", name="ward", dice=[2], choices={"opportunity": "no"})
    assert stage.needed("attack") == [15] and stage.ac("Sorcerer", "Sergeant") == 19
    assert stage["Sergeant"].initiative == 11
    assert stage.state.turn.move and not stage.state.turn.standard
    assert next_turns(stage, 4) == ["Sorcerer", "Thug", "Sergeant", "Sorcerer"]


@rule("start.ready")
def test_a_readied_blow_that_fells_the_caster_stops_the_spell(rules):
    stage = sergeant_and_sorcerer(rules)
    stage.act("set", "Sorcerer", name="hp", amount=1)
    stage.end_turn(2)
    stage.act("cast", "Sorcerer", name="ward", dice=[15, 4])
    assert not stage["Sorcerer"].effects and stage.current == "Thug"


@rule("start.ready")
def test_a_readied_action_may_be_let_pass_and_lapses_with_the_next_turn(rules):
    stage = sergeant_and_sorcerer(rules)
    stage.end_turn(2)
    stage.act("cast", "Sorcerer", name="ward", choices={"opportunity": "no", "readied": "no"})
    assert stage["Sergeant"].initiative == 17 and "readied" in stage.conditions("Sergeant")
    stage.end_turn()
    assert "readied" not in stage.conditions("Sergeant")


@rule("start.ready")
def test_a_charge_is_met_as_it_comes_within_reach_and_then_goes_on(rules):
    pair = member(rules, "Pikeman", "a", 17, (0, 0)), member(rules, "Orc", "b", 9, (6, 0))
    stage = Stage(*pair, opening=[])
    stage.act("ready", name="approaches", then=ATTACK)
    stage.end_turn()
    stage.act("charge", "Pikeman", dice=[1, 1])
    assert [event.actor for event in stage.noted("roll")] == ["Pikeman", "Orc"]


@rule("start.ready")
def test_a_trigger_in_the_tables_own_words_and_what_cannot_be_readied(rules):
    stage = four(rules)
    assert stage.refusal("ready", name="other", then={"kind": "full-attack"}) == "start.ready"
    assert stage.refusal("ready", name="sneezes", then=ATTACK) == "start.ready"
    stage.act("ready", name="other", then={"kind": "move", "to": [-3, 0]})
    stage.end_turn()
    stage.act("act-readied", actor="A")
    assert (stage["A"].x, stage.current, stage["A"].initiative) == (-3, "B", 12)


def newcomer(rules, name="Guard", count=None, figures=None, **fields):
    return member(rules, name, "c", count, fields=fields, **figures or {})


@rule("start.newcomer")
def test_a_newcomer_rolls_at_once_loses_a_turn_and_is_flat_footed_until_it_acts(rules):
    stage = four(rules)
    stage.act("join", value=newcomer(rules), dice=[11])
    assert stage.state.order == ("A", "B", "Guard", "Orc", "C")
    assert next_turns(stage, 6) == ["A", "B", "Orc", "C", "A", "B"]
    lost = [event for event in stage.events if event.type == "lost-turn"]
    ended = [e for e in stage.events if e.type == "flat-footed-ends" and e.actor == "Guard"]
    assert stage.current == "Guard" and len(lost) == 1 and ended[0] in stage.last


@rule("start.newcomer", "start.initiative-tie")
def test_a_newcomer_breaks_a_tie_like_anyone(rules):
    stage = four(rules)
    stage.act("join", value=newcomer(rules), dice=[12, 9, 8])
    assert stage.state.order[1:3] == ("Guard", "B")


@setting("newcomer-lost-turn")
@pytest.mark.parametrize(("value", "third"), [("unaware-only", "Guard"), ("everyone", "Orc")])
def test_whether_one_who_knew_beforehand_loses_a_turn(rules, value, third):
    stage = four(rules, settings={"newcomer-lost-turn": value})
    stage.act("join", value=newcomer(rules, aware=True), dice=[11])
    assert "flat-footed" not in stage.conditions("Guard")
    assert next_turns(stage, 3) == ["A", "B", third]


@rule("start.newcomer-hidden")
def test_an_unseen_newcomer_waits_out_its_turn_and_is_then_not_flat_footed(rules):
    stage = four(rules)
    stage.act("join", value=newcomer(rules, hiding=True), dice=[11])
    assert "flat-footed" in stage.conditions("Guard")
    stage.end_turn(2, dice=[20, 1])
    assert stage.current == "Orc" and "flat-footed" not in stage.conditions("Guard")
    assert stage.refusal("move", "Guard") == "start.awareness"
    assert {event.audience for event in stage.events if event.actor == "Guard"} <= {(), ("c",)}


def book_fight(rules, **settings):
    counts = [("A", "a", 25), ("B", "b", 20), ("C", "a", 15)]
    entries = [member(rules, *each) for each in counts]
    stage = Stage(*entries, opening=[], preset="book", settings=settings)
    slow = newcomer(rules, "Slow", aware=True, figures={"abilities": {"dex": 12}, "initiative": 5})
    deft = newcomer(rules, "Deft", aware=True, figures={"abilities": {"dex": 16}, "initiative": 3})
    stage.act("join", value=(slow, deft))
    return stage


@rule("start.newcomer-book")
@setting("newcomers")
def test_case_5_aware_newcomers_lead_the_next_round_by_dexterity(rules):
    stage = book_fight(rules)
    assert next_turns(stage, 8) == ["A", "B", "C", "Deft", "Slow", "A", "B", "C"]
    assert stage["Slow"].initiative > 25


@setting("newcomer-order")
@pytest.mark.parametrize(
    ("value", "dice", "first"),
    [
        ("initiative-bonus", [], "Slow"),
        ("initiative-roll", [10, 13], "Deft"),
        ("initiative-roll", [10, 11], "Slow"),
    ],
)
def test_other_orders_among_aware_newcomers(rules, value, dice, first):
    stage = book_fight(rules, **{"newcomer-order": value})
    stage.end_turn(3, dice=dice)
    assert stage.current == first


@rule("start.newcomer-book")
@setting("newcomers")
def test_by_the_book_an_unaware_newcomer_acts_in_its_place(rules):
    stage = four(rules, preset="book")
    stage.act("join", value=newcomer(rules), dice=[11])
    assert "flat-footed" in stage.conditions("Guard")
    assert next_turns(stage, 3) == ["A", "B", "Guard"]


@rule("start.newcomer")
def test_a_late_arrival_opens_its_door_and_keeps_its_side_in_the_fight(rules):
    scene = Scene(walls=frozenset([(3, 0)]), doors=(Door("gate", ((3, 0),)),))
    stage = Stage(
        member(rules, "A", "a", 9, (0, 0), {"aware": True}),
        member(rules, "B", "b", 5, (1, 0), {"aware": True}),
        member(rules, "Guard", "b", 1, None, {"arrives": 2, "door": "gate"}),
        scene=scene,
        opening=[],
    )
    stage.act("condition", "B", name="dead")
    assert not stage.state.over and not stage["Guard"].present
    stage.end_turn()
    assert (stage["Guard"].x, stage["Guard"].y, stage.state.scene.walls) == (3, 0, frozenset())


@rule("core.grid")
def test_a_door_is_opened_from_beside_it_as_a_move_action(rules):
    scene = Scene(walls=frozenset([(1, 0)]), doors=(Door("gate", ((1, 0),)),))
    pair = member(rules, "A", "a", at=(0, 0)), member(rules, "B", "b", at=(4, 0))
    stage = Stage(*pair, scene=scene)
    assert stage.refusal("step", to=[1, 0]) == "core.grid"
    stage.act("open-door")
    stage.act("step", to=[1, 0])
    assert not stage.state.turn.move and stage.refusal("close-door") == "core.grid"
    stage.act("place", "A", to=[0, 0])
    stage.end_turn()
    assert stage.refusal("close-door", name="gate") == "core.grid"
    stage.act("door", name="gate")
    assert stage.state.scene.walls == {(1, 0)}


@rule("start.simultaneous")
@pytest.mark.parametrize(
    ("when", "count", "turns"),
    [("now", 0, 0), ("turn-end", 0, 1), ("count", 7, 2), ("round-end", 0, 3), ("count", 13, 4)],
)
def test_a_scheduled_ruling_waits_for_its_moment(rules, when, count, turns):
    stage = four(rules)
    stage.end_turn()
    trap = {"kind": "damage", "target": "C", "amount": 6}
    stage.act("schedule", name=when, amount=count, then=trap)
    for _ in range(turns):
        assert stage["C"].hp == 30
        stage.end_turn()
    assert stage["C"].hp == 24
    stage.end_turn(5)
    assert stage["C"].hp == 24


@rule("start.simultaneous")
def test_a_scheduled_ruling_can_be_called_off(rules):
    stage = four(rules)
    assert stage.refusal("schedule", name="now", then=ATTACK) == "start.simultaneous"
    stage.act("schedule", name="turn-end", then={"kind": "damage", "target": "C", "amount": 6})
    stage.act("unschedule", amount=0)
    stage.end_turn()
    assert stage["C"].hp == 30


@rule("core.durations", "start.simultaneous")
@pytest.mark.parametrize("scheduled", [False, True])
def test_case_8_an_effect_from_count_14_ends_just_before_count_14_of_round_9(rules, scheduled):
    counts = [("A", "a", 20), ("B", "b", 13 if scheduled else 14), ("C", "a", 5)]
    stage = Stage(*[member(rules, *each) for each in counts], opening=[])
    if scheduled:
        later = {"kind": "effect", "target": "C", "value": WARD}
        stage.act("schedule", name="count", amount=14, then=later)
    stage.end_turn()
    if not scheduled:
        stage.act("effect", "C", value=WARD)
    stage.end_turn(23)
    assert (stage.state.round, stage.current, stage.ac("C", "B")) == (9, "A", 19)
    stage.end_turn()
    assert (stage.current, stage.ac("C", "B")) == ("B", 15)


@rule("start.initiative", "core.override")
@pytest.mark.parametrize(
    ("name", "count", "turns"),
    [
        ("A", 7, "B Orc C B Orc A C"),
        ("B", 7, "B Orc C A Orc B C"),
        ("C", 30, "B C Orc C A B Orc"),
        ("C", 11, "B C Orc A B C Orc"),
    ],
)
def test_a_count_set_in_mid_round_neither_adds_nor_loses_a_turn(rules, name, count, turns):
    stage = four(rules)
    stage.end_turn()
    stage.act("set", name, name="initiative", amount=count)
    assert next_turns(stage, 7) == turns.split()


@rule("start.newcomer-hidden")
@pytest.mark.parametrize("spotted_by", [{"A"}, {"A", "B", "Orc", "C"}])
def test_a_newcomer_that_anyone_has_spotted_is_still_flat_footed_after_its_lost_turn(
    rules, spotted_by
):
    stage = four(rules)
    stage.act("join", value=newcomer(rules, hiding=True), dice=[11])
    stage["Guard"].unnoticed_by -= spotted_by
    stage.end_turn(2, dice=[] if "Orc" in spotted_by else [20, 1])
    [lost] = stage.noted("lost-turn")
    assert lost.rule == "start.newcomer" and "flat-footed" in stage.conditions("Guard")


@rule("start.newcomer-book")
def test_a_newcomer_that_is_first_already_keeps_its_count(rules):
    stage = four(rules)
    put_first(stage.state, [stage["A"]])
    assert stage["A"].initiative == 15
    put_first(stage.state, [stage["C"]])
    assert (stage["C"].initiative, stage.state.order[0]) == (16, "C")


@rule("start.simultaneous")
def test_no_side_is_told_of_what_is_scheduled(rules):
    stage = four(rules)
    stage.act("schedule", name="round-end", then={"kind": "damage", "target": "A", "amount": 1})
    assert [event.audience for event in stage.noted("scheduled")] == [()]
