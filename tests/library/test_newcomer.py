"""The slips of someone who has just met the library."""

import json

import pytest

import tussle

DUEL = """
combatant = [
    { creature = "fighter", side = "a", initiative = 20 },
    { creature = "ogre", side = "b", initiative = 1 },
]
"""


@pytest.fixture
def fight():
    return tussle.load(DUEL, seed=1)


@pytest.mark.parametrize(
    ("slip", "place"),
    [
        (lambda f: tussle.load(["fighter", "orc"]), "source"),
        (lambda f: tussle.load(DUEL, seed="1"), "seed"),
        (lambda f: tussle.load(DUEL, ask=True), "ask"),
        (lambda f: tussle.load(DUEL, preset=1), "preset"),
        (lambda f: tussle.load(DUEL, settings=["a"]), "settings"),
        (lambda f: tussle.Fight("fight.toml"), "encounter"),
        (lambda f: tussle.find_creature(3), "creature"),
        (lambda f: tussle.read_creatures(None), "text"),
        (lambda f: f.act(None), "action"),
        (lambda f: f.act("attack", target=["Ogre"]), "combatant"),
        (lambda f: f.act("attack", "Ogre", dice="15"), "dice"),
        (lambda f: f.act("attack", "Ogre", choices=["no"]), "choices"),
        (lambda f: f.act("attack", "Ogre", options=3), "options"),
        (lambda f: f.act("damage", "Ogre", amount=[2, 6]), "amount"),
        (lambda f: f.act("move", path=3), "path"),
        (lambda f: f.narrate("all"), "events"),
    ],
)
def test_a_wrong_type_is_named_and_changes_nothing(fight, slip, place):
    before = fight.to_json()
    with pytest.raises(tussle.InputError) as caught:
        slip(fight)
    assert (caught.value.code, caught.value.place) == ("wrong-type", place)
    assert fight.to_json() == before


def test_the_ways_to_say_one_action(fight):
    events = fight.act("attack", target="Ogre", name="longsword")
    for again in (
        lambda: fight.act("Attack", "ogre", weapon="longsword"),
        lambda: fight.act("attack", fight.combatants["OGRE"], name="longsword"),
        lambda: fight.act(next(o for o in fight.options() if o.action.name == "longsword")),
    ):
        fight.undo()
        assert again() == events


def test_a_chat_answers_in_text(fight):
    fight.control("Fighter", dice="ask")
    fight.act("attack", "Ogre")
    assert "d20+9 against AC 16" in fight.describe(fight.question)
    for wrong in (15.5, True, ["15"]):
        with pytest.raises(tussle.InputError):
            fight.answer(wrong)
    fight.answer("15")
    fight.answer(" 6\n")
    assert fight.combatants["Ogre"].hp == 29 - 6 - 5


def test_a_save_opens_from_its_text(fight):
    assert tussle.Fight.from_json(json.dumps(fight.to_json())).events == fight.events
    with pytest.raises(tussle.InputError):
        tussle.Fight.from_json("{")


def test_a_misspelt_combatant_gets_the_nearest(fight):
    with pytest.raises(KeyError, match="Ogre"):
        fight.combatants["Oger"]


def test_a_script_error_has_its_line():
    with pytest.raises(tussle.InputError) as caught:
        tussle.load(DUEL + '[[script]]\naction = "atack"\n')
    assert (caught.value.line, caught.value.place) == (7, "script[1].action")


def test_a_name_with_a_separate_accent_is_found_as_it_is_typed():
    fight = tussle.load(DUEL.replace('side = "a"', 'side = "a", name = "Андре\u0438\u0306"'))
    assert "Андрей" in fight.combatants


def test_a_story_tells_once_what_is_not_automated():
    hag = {"name": "Hag", "hp": 500, "ac": 10, "reminders": [{"name": "evil eye", "when": "turn"}]}
    sides = [{"creature": hag, "side": "foes"}, {"creature": "guard", "side": "party"}]
    fight = tussle.load({"combatant": sides}, seed=1)
    for _ in range(6):
        fight.play_turn()
    assert len([each for each in fight.events if each.type == "reminder"]) > 1
    assert fight.narrate().count("evil eye") == 1
