"""Random legal actions in every edition. benchmarks/random_play.py plays many more."""

import pytest
from random_play.playing import check_odds, play, play_twins

from tussle.rules.editions import EDITIONS


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_step_of_a_random_fight_leaves_it_whole(rules):
    happened = {event.type for seed in range(40) for event in play(rules, seed).events}
    assert {"holds", "escapes", "damage", "moves"} <= happened
    assert {"exposed", "uses", "negative-levels"} <= happened


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_odds_of_random_actions_sum_to_one(rules):
    exact = [found for seed in range(20) for found in check_odds(rules, seed)]
    assert any(found.consequences for found in exact)


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_fight_reloaded_at_every_question_equals_its_twin(rules):
    assert sum(play_twins(rules, seed) for seed in range(4)) > 20
