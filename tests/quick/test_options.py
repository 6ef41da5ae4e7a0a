"""The quick answer. Each expected chance is counted here, from the printed figures."""

import json
from fractions import Fraction
from itertools import product

import pytest

import tussle
from tussle import InputError

FACES = range(1, 21)
MIRA = "hp 40, AC 18, CMB +6, CMD 20, Escape Artist +15"
ROGUE = "Rogue: hp 20, AC 18, grapple +4, Escape Artist +11, Fort +2, dagger +7 (1d4+1)"


def opposed(own, other):
    """A tie goes to the higher bonus."""
    wins = [(a + own, own) > (b + other, other) for a, b in product(FACES, FACES)]
    return Fraction(sum(wins), 400)


def by_id(answer):
    return {option.id: option for option in answer.options}


def chance_of(follows, standing):
    return sum(each.chance for each in follows.outcomes if each.standing == standing)


def step(follows, part):
    return next(each.step for each in follows.outcomes if part in each.step)


def test_the_ways_out_of_a_chuuls_claw_come_first():
    first, second, *rest = tussle.options(ROGUE, "chuul", given="held").options
    assert (first.id, first.cost) == ("escape:escape-artist", "standard")
    assert (first.success, first.roll) == (opposed(11, 17), "d20+11 against d20+17")
    assert (second.id, second.cost, second.success) == ("escape", "attack", opposed(4, 17))
    assert chance_of(first.follows, "free") == first.success
    assert not any(option.way_out for option in rest)


def test_pathfinders_escape_is_against_the_cmd_of_a_grappled_chuul(cli):
    status, out, _ = cli("options", MIRA, "chuul", "--given", "held", "--json")
    found = {option["id"]: option for option in json.loads(out)["options"]}
    # Both have −4 Dex: +13 against CMD 26 needs a 13. The CMB check needs a natural 20.
    assert (status, found["escape:escape-artist"]["success"]) == (0, "2/5")
    assert (found["escape"]["kind"], found["escape"]["success"]) == ("escape", "1/20")
    assert found["total-defence"]["success"] is None


def test_fourth_edition_has_two_skills_and_no_pins():
    ogre = tussle.find_creature("ogre", "4e")
    found = by_id(tussle.options("Acrobatics +9, Athletics +4", ogre, given="held"))
    assert found["escape:acrobatics"].success == Fraction(21 - (ogre.saves["ref"] - 9), 20)
    assert found["escape:athletics"].success == Fraction(21 - (ogre.saves["fort"] - 4), 20)
    assert list(tussle.grapple_states("rogue", ogre).states) == ["held", "free", "holding"]


def test_what_it_cannot_do_has_the_reason_and_the_rule():
    answer = tussle.options("rogue", "chuul", given="held")
    rapier = next(each for each in answer.forbidden if "rapier" in each.text)
    assert (rapier.rule, "light" in rapier.reason) == ("grapple.attack", True)
    assert "attack:rapier" not in by_id(answer)


def test_the_chuul_paralyses_on_a_failed_save():
    turn = tussle.options(ROGUE, "chuul", given="held").foes_turn
    paralysed = [each.chance for each in turn.follows.outcomes if "paralysed" in each.text]
    assert sum(paralysed) == Fraction(16, 20)  # +2 against DC 19
    assert "Pass to the tentacles" in turn.plan


def test_the_foes_damage_and_the_chance_to_drop():
    foe = "hp 30, AC 10, BAB +0, club +5 (1d6)"
    follows = tussle.options("hp 5, AC 16, BAB +0", foe).foes_turn.follows
    # It hits on 11, and confirms half of its 20s. Six points drop: 1 in 6, or 26 in 36 on 2d6.
    plain, critical = 19 / 40, 1 / 40
    assert follows.mean_damage_taken == pytest.approx(3.5 * plain + 7 * critical)
    assert follows.is_dropped == pytest.approx(plain / 6 + critical * 26 / 36)


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
@pytest.mark.parametrize(
    ("kind", "given"),
    [*product(["attack", "grapple", "trip", "disarm"], [None]), ("pin", "holding")],
)
def test_an_option_has_the_chance_that_odds_gives(kind, given, rules):
    answer = tussle.options("fighter", "orc", given=given, rules=rules)
    listed = next(option for option in answer.options if option.kind == kind)
    assert listed.success == tussle.matchup_odds(kind, "fighter", "orc", rules=rules).success


def test_a_mimics_glue_leaves_no_way_out():
    answer = tussle.options(ROGUE, "mimic", given="held")
    assert not any(option.way_out for option in answer.options)
    assert any("escape" in e.kinds and e.rule == "feature.adhesive" for e in answer.forbidden)


def test_inside_a_purple_worm():
    answer = tussle.options(ROGUE, "purple worm", given="swallowed")
    cut = by_id(answer)["cut-out"]
    assert (answer.standing, cut.way_out, cut.success) == ("swallowed", True, 0)
    assert (answer.options[0], "AC 17" in cut.roll) == (cut, True)
    assert "25 opens a way out" in cut.follows.remarks[0]
    # 2d8+12 and 8 of acid
    assert answer.foes_turn.follows.mean_damage_taken == pytest.approx(29)
    with pytest.raises(tussle.IllegalActionError, match="cannot swallow"):
        tussle.options(ROGUE, "tiger", given="swallowed")


def test_damage_from_inside_adds_up_from_round_to_round():
    line, steps = "hp 400, AC 18, BAB +0, dagger +7 (1d4+12)", []
    for part in ("cut-13", "foe=", "yes.free"):
        answer = tussle.options(line, "purple worm", given="swallowed", after=steps)
        chosen = answer.foes_turn if part == "foe=" else by_id(answer)["cut-out"]
        steps.append(step(chosen.follows, part))
    # 13 and any hit make the 25 that it takes: +7, and −4 in a grapple, hits AC 17 on a 14.
    assert by_id(answer)["cut-out"].success == Fraction(7, 20)
    assert tussle.options(line, "purple worm", given="swallowed", after=steps).standing == "free"


def test_a_walk_through_keeps_what_is_left_of_the_turn():
    line = "hp 60, AC 18, BAB +6, grapple +10"
    second = tussle.options(line, "chuul", given="held", after=["escape=held"])
    assert by_id(second)["escape"].success == opposed(5, 17)
    assert "escape:escape-artist" not in by_id(second)
    spent = tussle.options(line, "chuul", given="held", after=["escape=held"] * 2)
    assert (second.has_acted, spent.has_acted, len(spent.story)) == (False, True, 2)


def test_a_paralysed_victim_has_only_the_foes_turn_to_come():
    first = tussle.options("veteran fighter", "chuul", given="held")
    after = [step(first.foes_turn.follows, "paralysed")]
    then = tussle.options("veteran fighter", "chuul", given="held", after=after)
    assert (then.options, then.has_acted) == ((), True)
    assert "paralysed" in then.heading
    assert then.hp[0] < first.hp[0]
    assert sum(each.chance for each in then.foes_turn.follows.outcomes) == 1


def test_hit_points_can_be_set_on_the_way():
    assert tussle.options(ROGUE, "chuul", after=["hp=7,"]).hp == (7, 93)
    over = tussle.options(ROGUE, "chuul", after=["hp=,-1"])
    assert (over.standing, over.options, over.foes_turn) == ("foe-down", (), None)


@pytest.mark.parametrize("after", [["escape=yes.free"], ["foe=nonsense"], ["hp=21,"], ["x"] * 101])
def test_a_step_that_cannot_be_is_refused(after):
    with pytest.raises(InputError):
        tussle.options(ROGUE, "chuul", after=after)


def test_a_holder_is_taken_to_keep_its_hold():
    turn = tussle.options("fighter", "goblin", given="holding", rules="pf1").foes_turn
    assert "keeps the hold" in turn.heading
    assert chance_of(turn.follows, "holding") > 0


def test_the_arrows_between_the_states():
    picture = tussle.grapple_states(ROGUE, "purple worm")
    arrows = {(each.start, each.end, each.by): each.chance for each in picture.arrows}
    assert list(picture.states) == ["swallowed", "pinned", "held", "free"]
    assert arrows["free", "held", "foe"] == Fraction(19, 20)  # the bite; +40 always holds
    assert arrows["held", "swallowed", "foe"] == 1
    assert ("held", "free", "actor") not in arrows
    chuul = tussle.grapple_states(ROGUE, "chuul").arrows
    arrows = {(each.start, each.end, each.by): each.chance for each in chuul}
    assert arrows["pinned", "held", "actor"] == opposed(11, 17)
    assert arrows["free", "held", "foe"] == Fraction(15, 20) * opposed(17, 4)


def test_only_the_options_that_lack_a_figure_go_without_a_chance():
    answer = tussle.options("Escape Artist +11", "chuul", given="held")
    found = by_id(answer)
    assert found["escape:escape-artist"].success == opposed(11, 17)
    assert (found["escape"].success, found["escape"].follows.needs) == (None, ("grapple",))
    assert found["feint"].follows.assumes == ("bluff",)
    assert (answer.hp, answer.foes_turn.follows.needs) == ((None, 93), ("ac",))
    assert "str" in by_id(tussle.options("AC 18", "orc"))["bull-rush"].follows.assumes


@pytest.mark.parametrize(
    ("question", "success"),
    [
        (["escape", "grapple +4", "chuul"], opposed(4, 17)),
        (["attack", "chuul", "AC 18"], Fraction(15, 20)),
        (["attack", "dagger +7", "chuul"], Fraction(6, 20)),
        (["pin", "CMB +6", "CMD 20"], Fraction(14, 20)),  # +5 to maintain, and −2 to the CMD
    ],
)
def test_odds_ask_for_no_figure_that_they_do_not_need(question, success):
    assert tussle.matchup_odds(*question).success == success


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        (["odds", "escape", "hp 40, AC 18", "chuul"], "grapple +6"),
        (["odds", "attack", "chuul", "hp 40"], "AC 18"),
        (["odds", "grab", "chuul", "AC 18", "--rules", "pf1"], "CMD 20"),
        (["odds", "escape", "grapple +4", "chuul", "--rounds", "2"], "AC 18"),
        (["run", "grapple +4", "chuul"], "hp 40, AC 18"),
    ],
)
def test_a_figure_that_is_needed_is_asked_for(cli, question, wanted):
    status, _, error = cli(*question)
    assert (status, f"“{wanted}”" in error) == (2, True)


def test_the_odds_of_an_escape_and_its_race_show_the_better_way(cli):
    found = tussle.matchup_odds("escape", ROGUE, "ogre", rounds=1)
    assert (found.success, found.other_way.success) == (opposed(4, 12), opposed(11, 12))
    assert found.race.other_way.rounds[0]["free"] > found.race.rounds[0]["free"]
    assert "Escape by Escape Artist, 42.8%" in cli("odds", "escape", ROGUE, "ogre")[1]
    strong = tussle.matchup_odds("escape", "fighter", "ogre", rounds=1)
    assert strong.other_way.success < strong.success
    assert strong.race.other_way is None


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_report_has_every_part(cli, language):
    asked = ["options", "rogue", "chuul", "--given", "held", "--lang", language]
    status, out, _ = cli(*asked, "--explain", "--states")
    assert (status, out.count("\n\n")) == (0, 6)
    assert "[grapple.escape]" in out
    assert "escape=yes.free" in out
    assert ("Ways out" in out) == (language == "en")
