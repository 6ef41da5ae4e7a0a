"""What creatures do about grapples when nobody plays them."""

from pathlib import Path

import pytest
from dnd35.wrestlers import DAGGER, GREATSWORD, WIN, ann, beast, bob, held, hold, monster, pinning
from staging import Stage, bundled, entry, weapon

from tussle.analysis.tactics import tactic_for
from tussle.api.encounters import read_encounter
from tussle.api.fight import Fight
from tussle.model.encounter import Encounter

TACTIC = tactic_for("3.5")
EXAMPLES = Path(__file__).parents[2] / "examples"


def next_action(stage):
    return TACTIC.act(stage.state, stage[stage.current])


def victims_action(stage):
    stage.end_turn()
    return next_action(stage)


def test_a_wrestler_grapples_and_a_swordsman_does_not():
    assert next_action(Stage(ann(feats=["improved grapple"], grapple=9), bob())).kind == "grapple"
    assert next_action(Stage(ann(), bob())).kind == "attack"
    outmatched = Stage(ann(feats=["improved grapple"]), bob(grapple=15))
    assert next_action(outmatched).kind == "attack"


def test_a_brawler_with_empty_hands_does_not_draw_first():
    brawler = ann(entry_fields={"tactic": "grappler", "wielding": ()})
    assert next_action(Stage(brawler, bob())).kind == "grapple"


def test_a_victim_escapes_by_its_better_means():
    feeble, mighty = ann(attacks=[weapon(damage="1")]), [weapon(damage="2d6+10")]
    strong = victims_action(held(feeble, bob(attacks=mighty)))
    assert (strong.kind, strong.options) == ("escape", frozenset())
    nimble = victims_action(held(feeble, bob(attacks=mighty, skills={"escape artist": 11})))
    assert (nimble.kind, nimble.options) == ("escape", {"escape-artist"})


def test_a_victim_stays_in_a_grapple_that_keeps_a_greater_weapon_off_it():
    mighty = ann(attacks=[weapon(damage="2d6+10")])
    assert victims_action(held(mighty, bob(attacks=[DAGGER]))).kind != "escape"


def test_a_monk_does_not_offer_itself_to_a_leopards_rakes():
    monk, leopard = entry("Monk", "a", like=bundled("monk")), bundled("leopard")
    assert next_action(Stage(monk, entry("Leopard", "b", like=leopard))).kind == "full-attack"


def test_a_victim_with_little_hope_of_escape_goes_for_its_dagger():
    armed = bob(attacks=[GREATSWORD, DAGGER])
    assert victims_action(held(ann(grapple=16), armed)).kind == "draw"
    assert victims_action(held(ann(grapple=30), bob(attacks=[DAGGER]))).kind == "attack"


def test_a_caster_is_pinned_and_then_silenced():
    wrestler = ann(feats=["improved grapple"])
    assert next_action(held(wrestler, bob(caster_level=3))).kind == "pin"
    assert next_action(pinning(wrestler, bob(caster_level=3))).kind == "silence"


@pytest.mark.parametrize("when", ["start", "end"])
def test_a_lone_wrestler_hurts_the_caster_between_pins(when):
    wrestler, settings = ann(feats=["improved grapple"]), {"pin-expires": f"{when}-of-next-turn"}
    stage = held(wrestler, bob(caster_level=3), settings=settings)
    stage.act("pin", "Bob", dice=WIN)
    stage.end_turn()
    stage.end_turn()
    if next_action(stage).kind == "silence":
        stage.act("silence", "Bob")
    assert next_action(stage).kind in ("grapple-damage", "attack")


def test_an_ally_in_the_pile_breaks_the_pin():
    rescuer = entry("Cy", "b", (2, 0))
    stage = hold(Stage(rescuer, ann(), bob()), "Ann", "Bob", "pinned")
    assert next_action(hold(stage, "Cy", "Ann")).kind == "break-pin"


@pytest.mark.parametrize(
    ("name", "kind"), [("Tiger", "rake"), ("Purple worm", "swallow"), ("Otyugh", "grapple-damage")]
)
def test_a_monster_uses_what_it_is_built_for(name, kind):
    assert next_action(held(monster(name, (-4, 0)), bob())).kind == kind


def test_only_a_monster_that_can_spare_the_penalty_holds_by_a_limb():
    def way(grapple, *others):
        stage = Stage(beast(grapple=grapple), bob(), *others)
        return TACTIC.decide(stage.state, "grab", stage["Beast"], ["grapple", "limb", "no"], "Bob")

    crowd = entry("Cy", "b", (1, 1))
    assert [way(30, crowd), way(20, crowd), way(30)] == ["limb", "grapple", "grapple"]


@pytest.mark.parametrize("grid", [True, False])
@pytest.mark.parametrize("foe", ["fighter", "monk", "skeleton", "troll"])
@pytest.mark.parametrize("name", ["monk", "choker", "dire weasel", "tiger", "giant octopus"])
def test_a_duel_with_a_grappler_comes_to_an_end(name, foe, grid):
    entries = (entry("A", "a", like=bundled(name)), entry("B", "b", like=bundled(foe)))
    fight = Fight(Encounter("3.5", entries, grid=grid), 1)
    fight.play()
    assert fight.winner and fight.round < 60


@pytest.mark.parametrize(
    ("example", "conditions"),
    [
        ("otyugh-two-victims", {"Otyugh": {"holding"}, "Goblin 2": {"grappling"}}),
        ("guards-pile-on-ogre", {"Ogre": {"grappling"}, "Guard 4": {"grappling"}}),
        ("wizard-pinned", {"Wizard": {"grappling", "pinned", "silenced"}}),
    ],
)
def test_the_examples_show_what_they_say(example, conditions):
    fight = Fight(read_encounter(str(EXAMPLES / f"{example}.toml")), 1)
    for name, expected in conditions.items():
        assert expected <= set(fight.combatants[name].conditions)
