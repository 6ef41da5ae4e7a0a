"""Rulings and controls whose meaning a game master relies on."""

import pytest
from staging import Stage, entry, rule

import tussle
from tussle import InputError
from tussle.model.effects import Effect, Modifier

MIRA = {"name": "Mira", "hp": 38, "ac": 19, "attack": "longsword +9 (1d8+5)"}
BRUTE = {"name": "Brute", "hp": 60, "ac": 15, "attack": "club +6 (1d6+3)"}


def duel(*more, ask=(), **keys):
    combatants = [
        {"creature": MIRA, "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "initiative": 10},
        *more,
    ]
    return tussle.load({"combatant": combatants, **keys}, seed=1, ask=ask)


def test_a_condition_for_fewer_than_no_rounds_is_refused():
    with pytest.raises(tussle.IllegalActionError, match="negative"):
        duel().act("condition", "Brute", name="shaken", amount=-2)


def test_a_bonus_is_added_to_a_typed_total():
    fight = duel(ask=["Mira"])
    fight.act("attack", "Brute")
    fight.answer("hit")
    fight.answer(total=9, modifier=2)
    assert fight.combatants["Brute"].hp == 60 - 11


def test_the_one_whom_an_effect_comes_from_rolls_its_dice():
    fight = duel(ask=["Mira", "Brute"])
    fight.act("effect", "Brute", effect="fireball", name="Mira")
    assert (fight.question.creature, fight.question.kind) == ("Mira", "damage")


def test_the_dead_roll_no_initiative_until_they_are_raised():
    fight = duel({"creature": {**MIRA, "name": "Fenn"}, "side": "party", "hp": -10})
    for _turn in range(4):
        fight.act("end-turn")
    assert fight.combatants["Fenn"].initiative is None
    assert not [e for e in fight.events if e.actor == "Fenn" and e.type == "roll"]


def test_a_holder_has_to_beat_a_player_who_is_asked_whether_to_hold_on():
    ogre = {"creature": "ogre", "side": "foes", "initiative": 30}
    fight = duel(ogre, ask=["Mira"], map="none")
    fight.act("set-hold", "Mira", name="Ogre")
    [chance] = tussle.chances(fight, [tussle.Action("escape")]).values()
    # +12 against +0, and a tie goes to the higher bonus: it loses by 13 or more on the dice.
    assert chance.to_json()["success"] == "93/100"


def test_skills_may_be_one_line_in_either_language():
    skills = "Spot +5, Слух −1; move silently 2"
    fight = duel({"creature": {**MIRA, "name": "Fenn", "skills": skills}, "side": "party"})
    expected = {"spot": 5, "listen": -1, "move silently": 2}
    assert fight.combatants["Fenn"].creature.skills == expected


def test_damage_is_told_only_once_it_is_in_the_state():
    flaming = MIRA | {"name": "Oda", "attack": "longsword +9 (1d8+5 plus 1d6 fire)"}
    fight = duel({"creature": flaming, "side": "party", "initiative": 30}, ask=["Oda"], map="none")
    fight.act("attack", "Brute")
    fight.answer("hit")
    for die in (3, 4):
        told = sum(event.data["amount"] for event in fight.events if event.type == "damage")
        assert fight.combatants["Brute"].hp == 60 - told
        fight.answer(die)
    assert fight.combatants["Brute"].hp == 60 - 8 - 4


@rule("core.override")
def test_dice_in_a_ruling_are_rolled_once_for_all():
    stage = Stage(entry("A", "one"), entry("B", "two"))
    stage.act("damage", targets=["A", "B"], amount="2d6+3", dice=[8])
    assert (stage["A"].hp, stage["B"].hp) == (19, 19)
    stage.act("heal", "A", amount="1к8+1", dice=[4])
    assert stage["A"].hp == 24
    with pytest.raises(InputError, match="not dice"):
        stage.act("condition", "A", name="shaken", amount="1d4")


@rule("core.override")
def test_a_condition_in_ones_own_words_is_counted_down_and_changes_nothing():
    stage = Stage(entry("A", "one"), entry("B", "two"))
    stage.act("effect", "A", value=Effect("soaked", (Modifier("ac", -2),)))
    for name, rounds in (("soaked", 1), ("marked", 9), ("marked", 0)):
        stage.act("remark", "A", name=name, amount=rounds)
    assert [each.rounds_left for each in stage["A"].effects] == [None, 1, None]
    stage.end_turn(2)
    assert [each.effect.name for each in stage["A"].effects] == ["soaked", "marked"]
    assert stage.ac("A", "B") == 13
    assert stage.refusal("remark", "A", name=" ") == "core.override"
