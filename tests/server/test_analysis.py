"""Odds, advice and simulation, from the worker processes."""

import time

from serving import BRUTE, HERO

FOES = (
    {"creature": HERO, "side": "party", "initiative": 20},
    {"creature": BRUTE | {"ac": 18, "hp": 9}, "side": "foes", "initiative": 10},
)


def finished(api, simulation):
    for _ in range(1_200):
        simulation = api.get(f"/simulations/{simulation['id']}")
        if simulation["state"] != "running":
            break
        time.sleep(0.05)
    return simulation


def test_odds_follow_the_toggles_and_the_revision(api):
    seat = api.open(*FOES)
    options = seat.view["actions"]["options"]
    attack = next(each["id"] for each in options if each["action"].get("name") == "longsword")
    # +7 against AC 18 needs an 11; flanking makes that a 9, and cover a 15.
    for toggles, fraction in (([], "1/2"), (["flanking"], "3/5"), (["cover"], "3/10")):
        odds = api.get(f"{seat.path}/odds", options=toggles, target="Brute")
        assert odds["odds"][attack]["fraction"] == fraction
    assert odds["rolls"][attack].startswith("d20+7 against AC 22")
    seat.act("attack", target="Brute")
    assert api.refused(f"{seat.path}/odds?revision={odds['revision']}", method="GET")[0] == 409
    assert api.get(f"{seat.path}/odds")["odds"] == {}
    assert api.refused(f"{seat.path}/odds?actor=Nobody", method="GET")[0] == 400


def test_advice_can_be_played_and_waits_for_an_open_question(api):
    seat = api.open(*FOES)
    advice = api.get(f"{seat.path}/advice", seconds=0.2)
    assert (advice["actor"], api.get(seat.path)) == ("Mira", seat.view)
    seat.step("act", action=advice["suggestions"][0]["action"])
    seat.step("undo").act("attack", target="Brute")
    status, error = api.refused(f"{seat.path}/advice", method="GET")
    assert (status, error["code"]) == (422, "question-pending")


def test_a_fights_encounter_is_simulated_into_charts(api):
    seat = api.open(*FOES).act("damage", target="Mira", amount=29)
    whole, rest = (
        finished(api, api.post("/simulations", {"fight": 1, "count": 60, "seed": 1, **more}))
        for more in ({}, {"from_here": True})
    )
    assert (whole["state"], whole["done"]) == ("done", 60)
    assert whole["result"]["wins"]["party"] > rest["result"]["wins"]["party"]
    for chart in whole["charts"][:2]:
        assert round(sum(bar["value"] for bar in chart["bars"]), 6) == 1
    assert api.get(seat.path) == seat.view


def test_a_simulation_and_the_advice_say_what_they_leave_out(api):
    seat = api.open(
        {"creature": "fighter", "side": "party", "initiative": 20},
        {"creature": "otyugh", "side": "foes", "initiative": 1},
        {"creature": BRUTE | {"reminders": ["dire yodel"]}, "side": "foes", "initiative": 0},
    )
    simulation = finished(api, api.post("/simulations", {"fight": 1, "count": 40, "seed": 1}))
    for view in (simulation, api.get(f"{seat.path}/advice", seconds=0.1)):
        assert view["not_automated"][1:] == ["Brute: dire yodel"]
    assert simulation["charts"][-1]["id"] == "grappled"


def test_what_is_left_of_a_turn_offers_no_second_move(api):
    seat = api.open(*FOES)
    assert [each["label"] for each in seat.view["left"]] == ["standard", "move", "swift"]
    seat.act("declare", name="climb", options=["move"])
    assert [each["label"] for each in seat.view["left"]] == ["standard or move", "swift"]


def test_the_table_plays_on_during_a_simulation_which_can_be_cancelled(api):
    seat = api.open()
    simulation = api.post("/simulations", {"fight": 1, "count": 100_000})
    path = f"/simulations/{simulation['id']}"
    assert seat.act("end-turn").view["current"] == "Brute"
    assert api.get(path)["state"] == "running"
    api.send("DELETE", f"/api{path}")
    assert finished(api, simulation)["state"] == "cancelled"
