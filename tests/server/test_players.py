"""No unnoticed creature, no monster's numbers and no hidden roll reaches the players."""

import json
import random
import re

import pytest
from serving import BRUTE, HERO, Seat

LURKER = {
    "name": "Lurker",
    "hp": 777,
    "ac": 14,
    "attack": "garrote +1 (1d2)",
    "skills": {"hide": 90, "move silently": 90, "stealth": 90, "spot": 90, "perception": 90},
}


def seen(api, lang="en"):
    return api.get("/players/view", lang=lang)


def text_of(api, lang="en"):
    return json.dumps(seen(api, lang), ensure_ascii=False)


def test_they_see_their_own_numbers_and_what_a_monster_does(api):
    seat = api.open().act("attack", target="Brute")
    assert seen(api)["prompt"] == "Mira attacks Brute with longsword: d20+7"
    seat.answer("hit").answer(5).act("end-turn").step("play-turn")
    view = seen(api)
    mira, brute = view["combatants"]
    assert (mira["numbers"]["hp"], brute["numbers"]) == (seat["Mira"]["hp"], None)
    lines = [line["text"] for line in view["log"]]
    assert "Brute takes 8 damage (d8: 5 +3)." in lines
    assert any(re.fullmatch(r"Brute attacks Mira with slam: a [a-z ,]+\.", each) for each in lines)


def test_damage_reduction_does_not_show(api):
    seat = api.open(
        {"creature": HERO, "side": "party", "initiative": 20},
        {"creature": BRUTE | {"dr": "6/-"}, "side": "foes", "initiative": 1},
    )
    seat.act("attack", target="Brute").answer("hit").answer(7)
    assert seat["Brute"]["hp"] == 4321 - 4
    assert seen(api)["log"][-1]["text"] == "Brute takes 10 damage (d8: 7 +3)."


def test_what_the_game_master_does_to_a_monster_does_not_show(api):
    seat = api.open()
    before = seen(api)
    seat.act("set", target="Brute", name="hp", amount=99)
    seat.act("effect", target="Brute", effect="bless")
    seat.act("condition", target="Brute", name="freedom of movement", amount=4)
    seat.act("schedule", name="round-end", then={"kind": "damage", "target": "Mira", "amount": 9})
    assert seen(api) == before


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
@pytest.mark.parametrize("grid", ["grid", "none"])
def test_an_unnoticed_creature_is_nowhere_until_it_strikes(api, rules, grid):
    encounter = {
        "rules": rules,
        "map": grid,
        "scene": {"terrain": "dense-forest", "distance": 5},
        "combatant": [
            {"creature": HERO, "side": "party"},
            {"creature": LURKER, "side": "stalkers", "hiding": True, "effects": ["bless"]},
            {"creature": BRUTE, "side": "stalkers", "arrives": 9},
        ],
    }
    seat = Seat(api, api.post("/fights", {"encounter": encounter, "seed": 3}))
    while True:
        assert not re.search("Lurker|stalkers|Brute|bless|garrote", text_of(api))
        if seat.view["current"] == "Lurker" and not seat.question:
            break
        seat.step("answer") if seat.question else seat.act("end-turn")
    assert seat["Lurker"]["hidden"]
    assert [each["name"] for each in seen(api)["combatants"]] == ["Mira"]
    seat.act("attack", target="Mira")
    assert "Lurker" in {each["name"] for each in seen(api)["combatants"]}
    assert "Brute" not in text_of(api)


def test_a_secret_roll_of_their_own_stays_with_the_game_master(api):
    encounter = {
        "map": "grid",
        "scene": {"terrain": "dense-forest", "distance": 20},
        "combatant": [
            {"creature": HERO, "side": "party"},
            {"creature": LURKER, "side": "foes", "hiding": True},
        ],
    }
    seat = Seat(api, api.post("/fights", {"encounter": encounter}))
    while seat.question["purpose"] != "sighting":
        assert not (seat.question["secret"] and seen(api)["prompt"])
        seat.step("answer")
    hidden = [line for line in seat.view["log"]["lines"] if line["type"] == "roll"]
    assert hidden
    assert all(line["secret"] for line in hidden)
    view = seen(api)
    assert (view["log"], view["map"], view["combatants"][0]["conditions"]) == ([], None, [])


def marked(api, name, rules):
    """A real monster whose every figure is past 600, which nothing of the heroes' reaches."""
    data = api.post("/creatures/sheet", {"creature": name, "rules": rules})["data"]
    figures = {"3.5": ["grapple"], "pf1": ["cmb", "cmd"], "4e": []}[rules]
    raised = dict.fromkeys(["ac", "touch", "flat-footed", "initiative", *figures], 700)
    return data | raised | {"hp": 9000, "saves": dict.fromkeys(["fort", "ref", "will"], 700)}


@pytest.mark.parametrize(
    ("rules", "monster"),
    [("3.5", "tiger"), ("3.5", "behir"), ("pf1", "giant frog"), ("pf1", "chuul"), ("4e", "tiger")],
)
def test_no_figure_of_a_monster_shows_in_random_play(api, rules, monster):
    seat = api.open(
        {"creature": "fighter", "side": "party", "hp": 300},
        {"creature": "wizard", "side": "party", "hp": 300},
        {"creature": marked(api, monster, rules), "side": "foes"},
        rules=rules,
        request={"controls": {"party": {"dice": "roll", "reactions": "tactic"}}},
    )
    chance, past_600 = random.Random(1), re.compile(r"\b(?:[6-9]\d\d|\d{4})\b")
    for step in range(50):
        if seat.view["phase"] == "over":
            break
        legal = [each for each in seat.view["actions"]["options"] if not each["refusal"]]
        # Who delays or readies takes the count of the one before, and may know its own.
        legal = [each for each in legal if each["action"]["kind"] not in ("delay", "ready")]
        if chance.random() < 0.5:
            seat.step("act", action=chance.choice(legal)["action"]).roll()
        else:
            seat.step("play-turn").roll()
        # The wizard's own spells last for hours.
        shown = re.sub(
            r'"rounds": \d+|\d+ (?:round|раунд)', "", text_of(api, ("en", "ru")[step % 2])
        )
        assert [part for part in shown.split('"') if past_600.search(part)] == []
    assert past_600.search(" ".join(seat.log))
    assert len(seen(api)["log"]) > 10


def test_without_a_players_side_they_see_nobody(api):
    seat = api.open({"creature": HERO, "side": "a"}, {"creature": BRUTE, "side": "b"})
    assert (seen(api)["combatants"], seen(api)["log"]) == ([], [])
    seat.step("controls", players_side="b")
    assert [each["name"] for each in seen(api)["combatants"] if each["own"]] == ["Brute"]


def test_the_view_follows_the_fight_on_the_table_across_a_restart(start):
    api = start()
    first = api.open().act("damage", target="Mira", amount=5)
    api.open()
    assert seen(api)["combatants"][0]["numbers"]["hp"] == 30
    api.post(f"{first.path}/show")
    assert seen(start())["combatants"][0]["numbers"]["hp"] == 25


def test_they_see_the_die_with_which_they_resist_but_not_the_monsters(api):
    seat = api.open().act("set-hold", target="Mira", name="Brute").act("end-turn")
    seat.act("pin", target="Mira").answer(13)
    [line] = [each["text"] for each in seen(api)["log"] if "against" in each["text"]]
    assert re.search(r": \? against 17 \(d20: 13 \+4\) — (won|lost)\.$", line), line


def test_an_invisible_foe_has_a_row_but_no_token_and_no_tracks(api):
    seat = api.open(map="grid").act("condition", target="Brute", name="invisible").act("end-turn")
    seat.act("move", to=[4, 3])
    view = seen(api)
    assert [each["name"] for each in view["combatants"]] == ["Mira", "Brute"]
    assert [token["name"] for token in view["map"]["tokens"]] == ["Mira"]
    assert "moves" not in text_of(api)


def test_every_example_has_a_side_for_the_players(api):
    for example in api.get("/examples"):
        view = api.post("/fights", {"example": example["id"]})
        assert any(each["player"] for each in view["combatants"]), example["id"]
