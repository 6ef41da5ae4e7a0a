"""What a simulation says first: whether it played what makes each creature dangerous."""

import pytest

from tussle import simulate
from tussle.api.encounters import make_encounter
from tussle.cli.simulation_report import simulation_report
from tussle.text.language import use_language

SLUG = {"name": "Slug", "hp": 20, "ac": 12, "attack": "slam +3 (1d6)", "caster-level": 9}
UNKNOWN = {"name": "mind spike", "level": 5}


def against(**keys):
    sides = [{"creature": "guard", "side": "party"}, {"creature": SLUG | keys, "side": "foes"}]
    return simulate(make_encounter({"combatant": sides}), 2, seed=1, jobs=1)


def test_with_nothing_left_out_it_says_so():
    result = against(reminders=[{"name": "telepathy"}])
    assert result.to_json()["verdict"] == {
        "played": "everything",
        "text": "Everything that matters was played.",
        "main_weapons_not_played": {},
    }
    assert simulation_report(result, "", "").startswith("Everything that matters was played.\n")


@pytest.mark.parametrize(
    ("keys", "weapon"),
    [
        ({"reminders": [{"name": "dirge", "text": "A DC 17 Will save, or it obeys."}]}, "dirge"),
        ({"reminders": [{"name": "sparks", "text": "They deal 4d6 points of damage."}]}, "sparks"),
        ({"reminders": [{"name": "eye rays"}]}, "eye rays"),
        ({"attack": "slam +3 (1d6 plus rot)"}, "rot"),
        ({"attack": [], "reminders": [{"name": "wail"}]}, "wail"),
        ({"spells": [UNKNOWN, "magic missile", "sleep"]}, "spells"),
    ],
)
def test_an_unplayed_main_weapon_is_named_with_its_owner(keys, weapon):
    verdict = against(**keys).verdict
    assert verdict.to_json()["main_weapons_not_played"] == {"Slug": [weapon]}
    named = UNKNOWN["name"] if weapon == "spells" else weapon
    assert verdict.text.endswith(f"understate its owner: Slug — {named}.")
    with use_language("ru"):
        assert verdict.text.startswith("Не сыграно главное оружие")


def test_the_side_effects_of_an_ability_are_named_in_russian():
    verdict = against(reminders=[{"name": "poison: side effects"}]).verdict
    with use_language("ru"):
        assert verdict.details[0].endswith("яд: побочные эффекты.")


@pytest.mark.parametrize(
    ("keys", "lesser"),
    [
        ({"reminders": [{"name": "sprint", "text": "Ten times its speed."}]}, "sprint"),
        ({"spells": [UNKNOWN | {"level": 1}, "cone of cold"]}, "mind spike"),
    ],
)
def test_a_lesser_ability_is_listed_under_the_verdict(keys, lesser):
    verdict = against(**keys).verdict
    assert (verdict.played, verdict.details) == ("main-weapons", [f"Left out: Slug — {lesser}."])
