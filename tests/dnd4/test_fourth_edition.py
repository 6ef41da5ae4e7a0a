import json
from dataclasses import replace

import pytest
from dnd35.wrestlers import BOW, ann, bob
from staging import Stage, entry, rule, weapon

from tussle.api.fight import Fight
from tussle.model.attacks import TWO_HANDED
from tussle.model.effects import Effect, Modifier
from tussle.model.encounter import Encounter
from tussle.model.scene import Scene
from tussle.model.sizes import HUGE, LARGE

DEFENCES = {"fort": 16, "ref": 14, "will": 12}


def fourth(name, side, at=None, fields=None, **figures):
    """Level 3, Str 14, AC 15, Fortitude 16, Reflex 14, Will 12; a sword +5 (1d8+2)."""
    return entry(name, side, at, entry_fields=fields, rules="4e", **({"saves": DEFENCES} | figures))


def pair(a=None, b=None, *others, **options):
    first, second = fourth("A", "a", (0, 0), **(a or {})), fourth("B", "b", (1, 0), **(b or {}))
    return Stage(first, second, *others, **options)


def grabbed(stage, *holders, victim="B"):
    for holder in holders or "A":
        stage.act("set-hold", victim, name=holder, options=["last-round"])
    return stage


@rule("4e.initiative")
@pytest.mark.parametrize(
    ("modifier", "dice", "first"), [(1, [9, 12], "B"), (1, [10, 12], "A"), (3, [7, 7, 4, 5], "B")]
)
def test_initiative_and_its_ties(modifier, dice, first):
    stage = pair({"initiative": 3}, {"initiative": modifier}, opening=dice)
    assert stage.current == first
    assert {event.rule for event in stage.events if event.type == "roll"} == {"4e.initiative"}


def ambush(*others):
    unaware = fourth("B", "b", (1, 0), {"aware": False})
    return Stage(fourth("A", "a", (0, 0)), unaware, *others, opening=[5, 15, 2][: 2 + len(others)])


@rule("4e.surprise")
def test_the_surprised_grant_combat_advantage_until_the_round_ends():
    stage = ambush()
    assert (stage.current, stage.conditions("B")) == ("A", {"surprised"})
    stage.act("attack", "B", [2])
    assert (stage.bonuses("attack"), stage.needed("attack")) == ([7], [15])
    assert stage.refusal("shift", to=[0, 1]) == stage.refusal("drop-prone") == "4e.turn"
    stage.end_turn(2)
    stage.act("attack", "B", [2])
    assert stage.bonuses("attack") == [5]


@rule("4e.surprise")
def test_a_minor_action_is_the_whole_surprise_turn():
    stage = ambush()
    stage.act("drop-prone")
    assert stage.refusal("attack", "B") == "4e.turn"


@rule("4e.surprise")
def test_the_surprised_neither_flank_nor_take_opportunities():
    foes = fourth("B", "b", (1, 0)), fourth("C", "a", (2, 0), {"aware": False})
    stage = Stage(fourth("A", "a", (0, 0)), *foes, opening=[15, 5, 2])
    stage.act("attack", "B", [2])
    assert stage.bonuses("attack") == [5]
    stage = ambush()
    stage.act("move", to=[-3, 0])
    assert not stage.noted("opportunity")


@rule("4e.surprise")
def test_nobody_is_flat_footed():
    stage = pair(opening=[15, 5])
    assert (stage.state.round, stage.conditions("B"), stage.ac("B", "A")) == (1, set(), 15)


@rule("4e.surprise")
@pytest.mark.parametrize(("face", "round_"), [(10, 0), (9, 1)])
def test_stealth_is_against_passive_perception(face, round_):
    hider = fourth("A", "a", None, {"hiding": True}, skills={"stealth": 5})
    watcher = fourth("B", "b", skills={"perception": 5})
    stage = Stage(hider, watcher, scene=Scene(distance=30), opening=[face, 15, 5])
    assert stage.state.round == round_


@rule("4e.surprise")
@pytest.mark.parametrize(("face", "round_"), [(13, 0), (12, 1)])
def test_a_sudden_blow_is_bluff_against_passive_insight(face, round_):
    stage = pair(b={"skills": {"insight": 4}}, scene=Scene(attacker="A"), opening=[face, 15, 5])
    assert stage.state.round == round_


@rule("4e.turn")
def test_actions_trade_downwards_only():
    stage = pair(grid=False)
    stage.act("attack", "B", [2])
    assert stage.refusal("attack", "B") == "4e.turn"
    stage = pair(grid=False)
    stage.act("drop", name="sword")
    stage.act("drop-prone")
    stage.act("stand-up")
    stage.act("pick-up", name="sword")
    assert stage.kinds() <= {"drop", "end-turn"}


@rule("4e.turn")
@pytest.mark.parametrize(("defence", "needed"), [("ac", 15), *DEFENCES.items()])
def test_an_attack_names_its_defence(defence, needed):
    stage = pair({"attacks": [weapon(defence=defence)]})
    stage.act("attack", "B", [2])
    assert stage.needed("attack") == [needed]


@rule("4e.turn")
@pytest.mark.parametrize(("ac", "dice", "hp"), [(25, [20], 20), (26, [20, 1], 27)])
def test_a_natural_twenty_that_hits_deals_maximum_damage(ac, dice, hp):
    stage = pair(b={"ac": ac})
    stage.act("attack", "B", dice)
    assert stage["B"].hp == hp


@rule("4e.turn")
def test_a_shift_provokes_nothing_and_diagonals_cost_one_square():
    stage = pair()
    stage.act("shift", to=[-1, -1])
    stage.act("move", to=[-7, -7])
    assert (stage["A"].x, stage["A"].y) == (-7, -7)
    stage = pair()
    stage.act("move", dice=[2], to=[-1, 0])
    assert stage.noted("opportunity")


@rule("4e.turn")
def test_combat_advantage_counts_once():
    stage = pair(None, None, fourth("C", "a", (2, 0)))
    stage.act("condition", "B", name="prone")
    stage.act("attack", "B", [2])
    assert (stage.bonuses("attack"), stage.needed("attack")) == ([7], [15])


@rule("4e.turn")
@pytest.mark.parametrize(("damage", "health"), [(29, "healthy"), (30, "unconscious"), (45, "dead")])
def test_down_at_zero(damage, health):
    stage = pair()
    stage.act("damage", "B", amount=damage)
    assert stage["B"].health == health


@rule("4e.turn")
def test_in_4e_the_dazed_have_one_action_and_no_opportunity_attacks():
    stage = Stage(ann(rules="4e"), bob(rules="4e"))
    stage.act("condition", "Bob", name="dazed")
    stage.act("move", to=(0, 2))
    stage.end_turn()
    assert stage.current == "Bob"
    stage.act("drop-prone")
    assert stage.refusal("stand-up") == "4e.turn"


@rule("4e.turn")
@pytest.mark.parametrize(("side", "bonus"), [("a", 5), ("b", 3)])
def test_in_4e_only_an_enemy_gives_cover(side, bonus):
    between = entry("Cy", side, (3, 0), rules="4e")
    stage = Stage(ann(rules="4e", attacks=[BOW]), bob((6, 0), rules="4e"), between)
    stage.act("attack", "Bob", [1])
    assert stage.bonuses("attack") == [bonus]


@rule("4e.turn")
def test_the_4e_log_has_no_threats():
    fight = Fight(Encounter("4e", (ann(rules="4e"), bob(rules="4e"))), 1)
    for _ in range(200):
        if any(event.data.get("outcome") == "threat" for event in fight.events):
            break
        for name in ("Ann", "Bob"):
            fight.act("heal", target=name, amount=30)
        fight.play_turn()
    assert "natural 20" in fight.narrate(explain=True)
    assert "threat" not in fight.narrate(explain=True)


@rule("4e.grab")
@pytest.mark.parametrize(("face", "holds"), [(11, True), (10, False)])
def test_strength_and_half_level_against_reflex_with_no_damage_or_provoking(face, holds):
    stage = pair(b={"size": LARGE})
    stage.act("grapple", "B", [face])
    assert (stage.bonuses("4e-grab"), stage.needed("4e-grab")) == ([3], [14])
    assert (bool(stage.state.holds), stage["B"].hp, stage.state.turn.standard) == (holds, 30, False)


@rule("4e.grab")
def test_a_grab_needs_a_free_hand_and_a_target_at_most_one_size_larger():
    assert pair(b={"size": HUGE}).refusal("grapple", "B") == "4e.grab"
    assert pair({"attacks": [weapon(grip=TWO_HANDED)]}).refusal("grapple", "B") == "4e.grab"


@rule("4e.grabbed")
def test_the_grabbed_cannot_move_but_fight_as_usual():
    stage = grabbed(pair(), "B", victim="A")
    assert stage.refusal("move", to=[-2, 0]) == stage.refusal("shift", to=[0, 1]) == "4e.grabbed"
    stage.act("attack", "B", [2])
    assert (stage.bonuses("attack"), stage.ac("A", "B")) == ([5], 15)


@rule("4e.sustain")
def test_sustaining_is_a_minor_action_and_the_grab_lapses_without_it():
    stage = pair()
    stage.act("grapple", "B", [11])
    stage.end_turn(2)
    stage.act("sustain", "B")
    assert stage.state.turn.standard and stage.state.turn.move
    stage.end_turn(2)
    assert stage.state.holds
    stage.end_turn()
    assert not stage.state.holds


@rule("4e.sustain")
def test_letting_go_is_free():
    stage = grabbed(pair())
    stage.act("release", "B")
    assert not stage.state.holds and not stage["A"].swift_spent


@rule("4e.escape")
@pytest.mark.parametrize(
    ("skill", "bonus", "needed"), [("athletics", 7, 16), ("acrobatics", 3, 14)]
)
def test_escape_is_a_move_action_and_ends_in_a_shift(skill, bonus, needed):
    stage = grabbed(pair({"skills": {"athletics": 7}}), "B", victim="A")
    stage.act("escape", dice=[needed - bonus], options=[skill], to=[-1, 0])
    assert (stage.bonuses("4e-escape"), stage.needed("4e-escape")) == ([bonus], [needed])
    assert (stage.state.holds, stage["A"].x, stage.state.turn.standard) == ((), -1, True)


@rule("4e.escape")
@pytest.mark.parametrize(("count", "needed"), [(2, 20), (5, 26), (6, 26)])
def test_several_grabbers_give_the_highest_defence_and_two_for_each_other(count, needed):
    squares = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][:count]
    mob = [fourth(f"G{n}", "b", at) for n, at in enumerate(squares)]
    mob[1] = replace(mob[1], creature=replace(mob[1].creature, saves={"fort": 18}))
    victim = fourth("A", "a", (0, 0), skills={"athletics": 10})
    stage = grabbed(Stage(victim, *mob), *[one.name for one in mob], victim="A")
    stage.act("escape", dice=[16], options=["athletics"])
    assert stage.needed("4e-escape") == [needed] and not stage.state.holds


@rule("4e.move-grabbed")
@pytest.mark.parametrize(("face", "places"), [(13, [-3, -2]), (12, [0, 1])])
def test_dragging_is_strength_against_fortitude_and_half_speed(face, places):
    stage = grabbed(pair())
    assert stage.refusal("grapple-move", "B", to=[-4, 0]) is not None
    stage.act("grapple-move", "B", [face], to=[-3, 0])
    assert [one.x for one in stage.state.combatants] == places and stage.state.holds


@rule("4e.grab-ends")
@pytest.mark.parametrize(
    ("ruling", "target", "fields"),
    [
        ("place", "B", {"to": [2, 0]}),
        ("place", "A", {"to": [-1, 0]}),
        ("condition", "A", {"name": "dazed"}),
    ],
)
def test_distance_or_a_daze_ends_the_grab(ruling, target, fields):
    stage = grabbed(pair())
    stage.act(ruling, target, **fields)
    assert [event.rule for event in stage.noted("4e-grab-ends")] == ["4e.grab-ends"]


@pytest.mark.parametrize("layout", ["grid", "none"])
def test_a_fight_plays_to_its_end_by_its_own_rules(cli, tmp_path, layout):
    file = tmp_path / "fight.toml"
    file.write_text(
        f'rules = "4e"\nmap = "{layout}"\n'
        '[[combatant]]\ncreature = ["wrestler", "wizard", "rogue"]\nside = "party"\n'
        '[[combatant]]\ncreature = ["ogre", "wolf"]\nside = "foes"\naware = false\n'
    )
    status, out, _ = cli("run", file, "--seed", 1, "--json")
    events = [json.loads(line) for line in out.splitlines()]
    cited = {event.get("rule", "") for event in events}
    assert status == 0 and events[-1]["winner"] in ("party", "foes")
    assert {"4e.initiative", "4e.surprise", "4e.turn"} <= cited
    # A grab only keeps its foe in place, so the wrestler has no use for it without a map.
    assert ("4e.grab" in cited) == (layout == "grid")
    assert not [one for one in cited if one.startswith(("start.", "pf.", "grapple."))]


@rule("4e.turn")
def test_a_defence_that_is_not_printed_is_10_half_the_level_and_the_better_ability():
    ray = weapon("ray", defence="ref")
    stage = Stage(fourth("A", "a", (0, 0), attacks=[ray]), fourth("B", "b", (1, 0), saves={}))
    stage.act("attack", "B", [1])
    assert stage.needed("attack") == [10 + 1 + 2]


@rule("4e.turn")
def test_the_prone_crawl_at_half_speed():
    stage = Stage(fourth("A", "a", (0, 0)), fourth("B", "b", (20, 0)))
    stage.act("condition", "A", name="prone")
    assert stage.refusal("move", to=(3, 0)) is None and stage.refusal("move", to=(4, 0))


@rule("4e.turn")
def test_an_effect_changes_a_defence_and_a_condition_brings_no_figures_from_3_5():
    stage = Stage(fourth("A", "a", (0, 0)), fourth("B", "b", (1, 0)))
    stage.act("effect", "B", value=Effect("ward", (Modifier("ac", 3),)))
    stage.act("condition", "B", name="stunned")
    stage.act("attack", "B", [1])
    assert stage.needed("attack") == [18]


@rule("4e.surprise")
def test_the_stealth_of_a_lurker_is_rolled_in_secret():
    lurker = fourth("A", "a", (0, 0), {"hiding": True})
    stage = Stage(lurker, fourth("B", "b", (4, 0)), scene=Scene(distance=20), opening=[20, 15, 5])
    [stealth] = [e for e in stage.events if e.data.get("purpose") == "4e-stealth"]
    assert stealth.audience == ()
