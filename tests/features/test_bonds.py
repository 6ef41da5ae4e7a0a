"""Effects that hold, and the features that a hold sets off."""

from dataclasses import replace

import pytest
from featured import feature
from staging import Stage, entry, rule, weapon

from tussle.model.attacks import Damage, Grab
from tussle.model.dice import Dice
from tussle.model.effects import Bond, Effect
from tussle.readers.effects.tables import build_effect, effect_to_dict

both = pytest.mark.parametrize("rules", ["3.5", "pf1"])
WEB = Effect("web", conditions=("entangled",), bond=Bond(16, 12, hp=6, hardness=1, max_size=0))
COILS = Effect("coils", rounds=5, bond=Bond(grapples=True, check=9, squeeze=(Damage(Dice(1, 6)),)))


def pair(rules, **figures):
    return Stage(
        entry("A", "a", (0, 0), rules=rules, **figures), entry("B", "b", (1, 0), rules=rules)
    )


@both
@rule("core.bonds")
@pytest.mark.parametrize(("options", "needs"), [([], 14), (["escape-artist"], 12)])
def test_a_bond_lasts_until_its_victim_gets_out(rules, options, needs):
    # Str 14 is +2; entangled, Dex 14 is +0.
    stage = pair(rules)
    stage.act("effect", "A", value=WEB)
    stage.act("break-free", dice=[needs - 1], options=options)
    assert "entangled" in stage.conditions("A") and stage.refusal("attack", "B")
    stage.end_turn(2)
    stage.act("break-free", dice=[needs], options=options)
    assert not stage.conditions("A")


@both
def test_cuts_add_up_past_hardness(rules):
    stage = pair(rules)
    stage.act("effect", "A", value=WEB)
    stage.act("cut-free", dice=[4])
    assert "entangled" in stage.conditions("A")
    stage.end_turn()
    stage.act("cut-free", "A", [1])
    assert not stage.conditions("A")


@both
@pytest.mark.parametrize(
    "figures", [{"traits": ["freedom of movement"]}, {"subtypes": ["swarm"]}, {"size": 1}]
)
def test_some_are_not_held(rules, figures):
    stage = Stage(entry("A", "a", rules=rules, **figures), entry("B", "b", rules=rules))
    stage.act("effect", "A", value=WEB)
    assert stage.noted("not-bound") and not stage["A"].effects


@rule("grapple.by-effect")
def test_a_spell_grapples_by_opposed_checks_in_35():
    stage = pair("3.5")
    stage.act("effect", "A", [10, 15], value=COILS)
    assert not stage.state.holds
    stage.act("effect", "A", [10, 14], value=COILS)  # a tie goes to +9 over +5
    assert "grappling" in stage.conditions("A") and stage.refusal("move", to=(0, 3))
    stage.end_turn(2, dice=[10, 3, 4])
    assert stage["A"].hp == 26
    stage.act("escape", dice=[10, 15])
    assert not stage.state.holds and not stage["A"].effects


def test_a_pathfinder_spell_lets_go_when_its_check_fails():
    stage = pair("pf1")
    stage.act("effect", "A", [8], value=COILS)
    assert "grappled" in stage.conditions("A")
    stage.act("escape", dice=[13])
    assert stage.needed("pf-escape") == [19]
    stage.end_turn(2, dice=[1])
    assert not stage.state.holds and not stage["A"].effects


@both
def test_ending_the_effect_ends_the_hold_and_the_other_way_round(rules):
    stage = pair(rules)
    ropes = Effect("ropes", bond=Bond(grapples=True, pins=True, escape_dc=20))
    for ruling in ({"kind": "remove-effect", "name": "ropes"}, {"kind": "end-hold"}):
        stage.act("effect", "A", value=ropes)
        assert "pinned" in stage.conditions("A")
        stage.act(target="A", **ruling)
        assert not stage.state.holds and not stage["A"].effects


def test_the_rulings_in_35():
    stage = pair("3.5")
    stage.act("effect-hold", "A", name="snare", amount=20)
    stage.act("escape", dice=[15])
    assert not stage.state.holds
    stage.act("effect-grapple", "B", [10, 2], name="hand", amount=12)
    stage.end_turn()
    stage.act("escape", dice=[1, 8])
    assert "grappling" in stage.conditions("B")


def test_a_bond_is_written_as_it_is_read():
    for effect in (WEB, COILS):
        assert build_effect(effect.name, effect_to_dict(effect)) == effect


@both
@pytest.mark.parametrize(
    ("trigger", "owner", "at_once", "next_turn"),
    [("hold", "A", 3, 3), ("holding", "A", 0, 3), ("held", "B", 3, 6), ("pinning", "A", 0, 0)],
)
def test_a_hold_sets_off_features(rules, trigger, owner, at_once, next_turn):
    own = {owner: (feature(rules, name="sear", trigger=trigger, effect={"damage": "3 fire"}),)}
    claw = {"attacks": [weapon("claw", grip="natural")], "grab": Grab(("claw",), max_size=0)}
    stage = Stage(
        entry("A", "a", (0, 0), rules=rules, features=own.get("A", ()), **claw),
        entry("B", "b", (1, 0), rules=rules, features=own.get("B", ())),
    )
    burnt = stage["B" if owner == "A" else "A"]
    stage.act("set-hold", "B", name="A")
    assert 30 - burnt.hp == at_once
    stage.end_turn(2)
    assert 30 - burnt.hp == next_turn


@both
@rule("core.bonds")
def test_a_way_out_that_a_bond_does_not_give_is_refused(rules):
    stage = pair(rules)
    stage.act("effect", "A", value=replace(WEB, bond=Bond(strength=17)))
    assert stage.refusal("break-free") is None
    assert stage.refusal("break-free", options=["escape-artist"]) == "core.bonds"
