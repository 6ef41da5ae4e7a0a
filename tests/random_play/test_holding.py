import pytest
from random_play.playing import play


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
@pytest.mark.parametrize("seed", range(1, 21))
def test_fights_among_holders_break_no_invariant(rules, seed):
    assert play(rules, seed, holders=True).events
