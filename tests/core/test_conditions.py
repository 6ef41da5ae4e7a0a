"""What conditions forbid, and how they add up."""

import pytest
from dnd35.wrestlers import ann, bob
from staging import Stage, brawl, duel, rule, weapon

from tussle.model.attacks import NATURAL
from tussle.model.creature import Reduction
from tussle.model.effects import Effect, Modifier

both = pytest.mark.parametrize("rules", ["3.5", "pf1"])


@rule("core.conditions")
@pytest.mark.parametrize(
    ("condition", "kind", "refused"),
    [
        ("nauseated", "charge", True),
        ("nauseated", "run", True),
        ("nauseated", "move", False),
        ("panicked", "charge", True),
        ("blinded", "withdraw", True),
    ],
)
def test_conditions_bar_ways_of_moving(condition, kind, refused):
    stage = duel({"attacks": [weapon("bite", grip=NATURAL)]}, apart=5)
    stage.act("condition", "A", name=condition)
    assert stage.refusal(kind, "B") == ("core.conditions" if refused else None)


@both
@rule("core.conditions")
@pytest.mark.parametrize("rounds", [(0, 0), (0, 3), (3, 0), (3, 3)])
@pytest.mark.parametrize(
    ("first", "second", "worse"),
    [
        ("shaken", "shaken", "frightened"),
        ("shaken", "frightened", "panicked"),
        ("frightened", "shaken", "panicked"),
        ("fatigued", "fatigued", "exhausted"),
    ],
)
def test_fear_and_fatigue_escalate(rules, rounds, first, second, worse):
    stage = Stage(ann(rules=rules), bob(rules=rules))
    stage.act("condition", "Bob", name=first, amount=rounds[0])
    stage.act("condition", "Bob", name=second, amount=rounds[1])
    assert stage.conditions("Bob") == {first, second, worse}


@rule("core.conditions")
def test_fear_eases_as_a_cause_ends_and_one_effect_twice_is_one_cause():
    stage = Stage(ann(), bob())
    for name in ("doom", "doom"):
        stage.act("effect", "Bob", value=Effect(name, conditions=("shaken",), rounds=5))
    assert stage.conditions("Bob") == {"shaken"}
    stage.act("effect", "Bob", value=Effect("howl", conditions=("shaken",), rounds=1))
    assert "frightened" in stage.conditions("Bob")
    stage.end_turn(2)
    assert stage.conditions("Bob") == {"shaken"}


@rule("core.conditions")
@pytest.mark.parametrize("rules", ["3.5", "pf1"])
@pytest.mark.parametrize(
    "ruling",
    [
        {"kind": "condition", "name": "paralysed"},
        {"kind": "condition", "name": "asleep", "amount": 3},
        {"kind": "set", "name": "nonlethal", "amount": 31},
    ],
)
def test_a_helpless_flier_falls(rules, ruling):
    stage = Stage(ann(rules=rules), bob(rules=rules, other_speeds={"fly": 60}))
    stage.act("set", "Bob", name="height", amount=30)
    stage.act(target="Bob", dice=[10], **ruling)
    assert (stage["Bob"].height, stage["Bob"].hp) == (0, 20)
    assert stage.rolls("damage")[0]["dice"] == "3d6"


@rule("core.conditions")
@pytest.mark.parametrize(
    ("conditions", "attack", "ac"),
    [
        (["shaken"], 3, 15),
        (["shaken", "sickened"], 1, 15),
        (["fatigued"], 4, 14),
        (["fatigued", "exhausted"], 2, 12),
        (["entangled"], 3, 13),
        (["prone"], 1, 11),
    ],
)
def test_conditions_change_rolls(conditions, attack, ac):
    stage = brawl()
    for condition in conditions:
        stage.act("condition", "A", name=condition)
    stage.act("attack", "B", [1])
    assert (stage.bonuses("attack"), stage.ac("A", "B")) == ([attack], ac)


@rule("core.conditions")
def test_the_stunned_drop_their_weapons_and_lose_their_turn():
    stage = brawl()
    stage.act("condition", "B", name="stunned", amount=1)
    assert (stage.ac("B", "A"), stage["B"].wielding) == (11, ())
    stage.end_turn()
    assert stage.current == "C"
    stage.end_turn(2)
    assert stage.current == "B"


@rule("core.conditions")
def test_ability_damage_moves_hit_points_and_can_disable():
    stage = brawl()
    stage.act("damage", "B", name="con", amount=4)
    assert stage["B"].hp == 30 - 2 * 3
    stage.act("damage", "B", name="str", amount=14)
    assert "helpless" in stage.conditions("B")
    stage.act("damage", "B", name="con", amount=6)
    assert stage["B"].health == "dead"


@rule("core.conditions")
@pytest.mark.parametrize(("save", "health"), [(18, "dead"), (19, "healthy")])
def test_the_helpless_have_dexterity_0_and_face_a_coup_de_grace(save, health):
    stage = brawl()
    assert stage.refusal("coup-de-grace", "B") == "core.conditions"
    stage.act("condition", "B", name="paralysed")
    assert stage.ac("B", "A") == 13 - 5 - 4
    stage.act("coup-de-grace", "B", [5, save])
    assert (stage.needed("save"), stage["B"].health) == ([10 + 5 + 4], health)


@rule("core.conditions")
def test_an_immunity_in_a_stat_blocks_words_wards_off_the_condition():
    stage = brawl(immunities=["paralysis", "fear"])
    stage.act("effect", "B", value=Effect("gaze", conditions=("paralysed", "shaken", "dazzled")))
    assert stage.conditions("B") == {"dazzled"}


@rule("core.compulsions")
def test_the_panicked_run_but_only_away():
    stage = duel(apart=5)
    stage.act("condition", "A", name="panicked")
    assert stage.refusal("run", to=(-8, 0)) is None
    assert stage.refusal("run", "B") == "core.compulsions"


def test_the_books_spellings_are_taken():
    stage = Stage(ann(), bob())
    stage.act("total-defense")
    stage.act("condition", "Bob", name="paralyzed")
    assert stage.ac("Ann", "Bob") == 19 and "paralysed" in stage.conditions("Bob")
    stage.act("remove-condition", "Bob", name="paralyzed")
    assert not stage.conditions("Bob")


@rule("core.conditions")
def test_a_coup_de_grace_for_one_point_still_calls_for_the_save():
    stage = brawl({"attacks": [weapon(damage="1d4-3")]}, reductions=(Reduction(1),))
    stage.act("condition", "B", name="paralysed")
    stage.act("coup-de-grace", "B", [8, 10])
    assert stage.needed("save") == [10 + 1] and stage["B"].health == "dead"


@rule("core.denied-dex")
@pytest.mark.parametrize(("change", "ac"), [(4, 13), (-4, 13), (-8, 11)])
def test_the_flat_footed_lose_a_dexterity_bonus_but_keep_a_penalty(change, ac):
    stage = duel()
    stage.act("effect", "B", value=Effect("change", (Modifier("dex", change),)))
    stage["B"].flat_footed = True
    assert stage.ac("B", "A") == ac
