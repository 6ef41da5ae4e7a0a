"""Real dice: who is asked, and what an answer may hold."""

from loaded import MIRA, mira_and_brute

import tussle


def test_a_bonus_is_added_to_a_typed_total():
    fight = mira_and_brute(ask=["Mira"])
    fight.act("attack", "Brute")
    fight.answer("hit")
    fight.answer(total=9, modifier=2)
    assert fight.combatants["Brute"].hp == 60 - 11


def test_the_one_whom_an_effect_comes_from_rolls_its_dice():
    fight = mira_and_brute(ask=["Mira", "Brute"])
    fight.act("effect", "Brute", effect="fireball", name="Mira")
    assert (fight.question.creature, fight.question.kind) == ("Mira", "damage")


def test_a_holder_has_to_beat_a_player_who_is_asked_whether_to_hold_on():
    ogre = {"creature": "ogre", "side": "foes", "initiative": 30}
    fight = mira_and_brute(ogre, ask=["Mira"], map="none")
    fight.act("set-hold", "Mira", name="Ogre")
    [chance] = tussle.chances(fight, [tussle.Action("escape")]).values()
    # +12 against +0, and a tie goes to the higher bonus: it loses by 13 or more on the dice.
    assert chance.to_json()["success"] == "93/100"


def test_damage_is_told_only_once_it_is_in_the_state():
    flaming = MIRA | {"name": "Oda", "attack": "longsword +9 (1d8+5 plus 1d6 fire)"}
    fight = mira_and_brute(
        {"creature": flaming, "side": "party", "initiative": 30}, ask=["Oda"], map="none"
    )
    fight.act("attack", "Brute")
    fight.answer("hit")
    for die in (3, 4):
        told = sum(event.data["amount"] for event in fight.events if event.type == "damage")
        assert fight.combatants["Brute"].hp == 60 - told
        fight.answer(die)
    assert fight.combatants["Brute"].hp == 60 - 8 - 4
