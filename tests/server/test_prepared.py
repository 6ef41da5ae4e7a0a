"""Encounters prepared ahead, and the saved party as the one truth about its members."""

import pytest
from serving import BRUTE, HERO, Seat

import tussle

FENN = {**HERO, "name": "Fenn"}
FOES = [{"creature": BRUTE, "side": "foes", "initiative": -50}]


@pytest.fixture
def party(api):
    return api.post("/parties", {"name": "Heroes", "members": [{"creature": HERO}]})


def fight_of(api, party, *more):
    request = {"encounter": {"combatant": [*FOES, *more]}, "party": party["id"]}
    return Seat(api, api.post("/fights", request)).roll()


def carry(seat, **choices):
    seat.view = seat.api.get(seat.path)
    body = {"revision": seat.view["revision"], **choices}
    return {m["name"]: m["hp"] for m in seat.api.post(f"{seat.path}/carry-over", body)["members"]}


def test_an_encounter_starts_with_the_party_as_it_is_then_and_outlasts_a_restart(start, api, party):
    scene = {"walls": [[1, 1]], "light": [{"at": [0, 2], "radius": 10}], "aware": True}
    keys = {"title": "Gate", "map": "grid", "scene": scene, "combatant": FOES}
    request = {"encounter": keys, "party": party["id"], "member_keys": {"Mira": {"at": [4, 4]}}}
    saved = api.post("/encounters", request | {"controls": {"party": {"dice": "roll"}}})
    carry(fight_of(api, party).act("damage", target="Mira", amount=13))
    later = start()
    seat = Seat(later, later.post("/fights", {"prepared": saved["id"]}))
    assert (seat["Mira"]["hp"], seat["Mira"]["dice"]) == (17, "roll")
    assert (seat.view["title"], seat.view["party"]) == ("Gate", party["id"])
    assert seat.view["map"]["walls"] == [[1, 1]]
    assert {"name": "Mira", "x": 4, "y": 4, "span": 1, "height": 0} in seat.view["map"]["tokens"]
    text = later.send("GET", f"/api/encounters/{saved['id']}/encounter.toml").text
    mira = tussle.load(text, seed=1).combatants["Mira"]
    assert (mira.hp, mira.max_hp, mira.at) == (17, 30, (4, 4))


def test_an_encounter_is_copied_and_a_stale_one_is_not_saved_over(api):
    saved = api.post("/encounters", {"encounter": {"combatant": FOES}})
    assert (saved["title"], saved["ready"]) == ("Brute", False)
    path, body = f"/encounters/{saved['id']}", {"encounter": saved["encounter"], "revision": 1}
    assert [api.post(f"{path}/copy")["title"] for _ in "ab"] == ["Brute (2)", "Brute (3)"]
    assert api.send("PUT", f"/api{path}", body).json()["revision"] == 2
    assert api.refused(path, body, "PUT")[0] == 409
    assert api.send("DELETE", f"/api{path}").status_code == 204
    assert [each["title"] for each in api.get("/encounters")] == ["Brute (2)", "Brute (3)"]


def test_an_encounter_outlives_its_party_and_says_why_it_cannot_start(api, party):
    api.post(
        "/encounters", {"encounter": {"rules": "3.5", "combatant": FOES}, "party": party["id"]}
    )
    api.post(f"/parties/{party['id']}/edition", {"rules": "pf1"})
    [card] = api.get("/encounters")
    assert not card["ready"] and "Mira" in card["text"]
    api.send("DELETE", f"/api/parties/{party['id']}")
    assert [(each["party"], each["text"]) for each in api.get("/encounters")] == [(None, "Brute")]


def test_an_older_fight_does_not_overwrite_newer_wounds_unasked(api, party):
    untouched, older, newer = (fight_of(api, party) for _ in "abc")
    older.act("damage", target="Mira", amount=4)
    assert carry(newer.act("damage", target="Mira", amount=13)) == {"Mira": 17}
    assert carry(untouched) == {"Mira": 17}
    assert older.refused("carry-over")[1]["code"] == "newer-wounds"
    [dispute] = api.get(f"{older.path}/carry-over")["disputed"]
    assert (dispute["saved"]["hp"], dispute["fought"]["hp"]) == (17, 26)
    assert carry(older, overwrite=[]) == {"Mira": 17}
    assert carry(older, overwrite=["Mira"]) == {"Mira": 26}


def test_a_guest_is_offered_a_place_and_the_dead_roll_nothing_ahead(api, party):
    seat = fight_of(api, party, {"creature": FENN, "side": "party"})
    seat.act("damage", target="Fenn", amount=45)
    assert [each["name"] for each in api.get(f"{seat.path}/carry-over")["guests"]] == ["Fenn"]
    assert carry(seat, join=["Fenn"]) == {"Mira": 30, "Fenn": -15}
    mira, fenn = api.post(f"/parties/{party['id']}/initiative", {})["members"]
    assert mira["initiative"] is not None
    assert (fenn["dead"], fenn["initiative"]) == (True, None)


def test_a_party_moves_to_pathfinder_with_its_wounds(api):
    mira = HERO | {"str": 16, "dex": 14, "skills": {"spot": 5, "listen": 3}}
    party = api.post("/parties", {"name": "Heroes", "members": [{"creature": mira, "hp": 17}]})
    path = f"/parties/{party['id']}"
    api.post(f"{path}/edition", {"rules": "pf1", "dry_run": True})
    assert api.get(path)["rules"] == "3.5"
    [member] = api.post(f"{path}/edition", {"rules": "pf1"})["members"]
    data = member["creature"]["data"]
    assert (member["hp"], data["cmb"], data["cmd"]) == (17, 4 + 3, 10 + 4 + 3 + 2)
    assert data["skills"] == {"perception": 5}


@pytest.mark.parametrize(("own", "other"), [("3.5", "pf1"), ("pf1", "3.5"), ("3.5", "4e")])
def test_any_bundled_creature_that_was_changed_can_move_to_another_edition(api, own, other):
    for card in api.get("/creatures", rules=own):
        data = api.post("/creatures/sheet", {"creature": card["name"], "rules": own})["data"]
        request = {"creature": data | {"hp": 777}, "rules": other, "convert": True}
        moved = api.post("/creatures/sheet", request)
        assert (moved["rules"], moved["hp"], moved["ac"]) == (other, 777, card["ac"])


def test_the_full_attack_follows_the_attack(api):
    lines = {"attack": ["axe +9 (1d8+3)"], "full-attack": ["axe +7/+2 (1d8+3) and bite +2 (1d4+1)"]}
    before = api.post("/creatures/sheet", {"creature": BRUTE | lines})["data"]
    edited = before | {"attack": ["longsword +11 (1d10+5)"]}
    request = {"creature": edited, "before": before, "typed": ["attack"]}
    [routine] = api.post("/creatures/sheet", request)["data"]["full-attack"]
    assert "longsword +9/+4" in routine and "1d10+5" in routine and "bite +2" in routine
