"""Spent spells and lasting afflictions, at the table and from fight to fight."""

import json

import pytest
from serving import BRUTE, Seat

from tussle.api.encounters import make_encounter

FEVER = {
    "name": "marsh fever",
    "save": {"kind": "fort", "dc": 99},
    "damage": "1 con",
    "tags": ["disease"],
    "course": {"every": "1 day", "onset": "1 day", "cure": 2},
}
VENOM = FEVER | {"name": "venom", "damage": "1 str", "tags": ["poison"], "course": {"times": 3}}
VENOM["spares"] = ["own-kind"]  # as every poison of 3.5 does


def party_of(api, creature, rules="3.5"):
    member = {"creature": creature, "name": "Ann", "initiative": 30}
    return api.post("/parties", {"name": "One", "rules": rules, "members": [member]})


def against(api, party):
    foe = {"creature": BRUTE, "side": "foes", "initiative": -9}
    request = {"party": party["id"], "encounter": {"combatant": [foe]}}
    return Seat(api, api.post("/fights", request)).roll()


def home(seat):
    body = {"revision": seat.view["revision"]}
    return seat.api.post(f"{seat.path}/carry-over", body)["members"][0]


def left(seat, kind, name=None):
    options = seat.view["actions"]["options"]
    own = (o for o in options if (o["action"]["kind"], o["action"].get("name")) == (kind, name))
    return next(own)["uses_left"]


def notes(seat):
    return {each["id"]: (each["note"], each["rounds"]) for each in seat["Ann"]["conditions"]}


def next_round(seat):
    seat.act("end-turn").roll().act("end-turn").roll()


def afflict(seat, effect):
    seat.act("effect", target="Ann", effect=effect).answer(2).roll()


def test_spent_spells_stay_spent_until_a_rest(api):
    spells = [{"name": "magic missile", "uses": 3}, {"name": "sleep", "slots": "level 1"}]
    mage = {"name": "Mage", "hp": 20, "ac": 10, "hit-dice": 3, "spells": spells}
    party = party_of(api, mage)
    seat = against(api, party).act("damage", target="Ann", amount=10)
    assert left(seat, "cast", "magic missile") == 3
    seat.act("cast", target="Brute", name="magic missile").roll()
    assert home(seat)["spent_text"] == "spent: magic missile"
    seat = against(api, party)
    assert left(seat, "cast", "magic missile") == 2
    assert home(seat.act("cast", target="Brute", name="sleep").roll())["spent"] == {
        "magic missile": 1,
        "level 1": 1,
    }
    slept = api.post(f"/parties/{party['id']}/night")["members"][0]
    assert (slept["hp"], slept["spent"]) == (13, {})  # a hit point for each level
    assert left(against(api, party), "cast", "magic missile") == 3


@pytest.mark.parametrize(("rules", "spent"), [("3.5", 1), ("pf1", 2)])
def test_a_rage_is_paid_for_in_uses_or_in_rounds(api, rules, spent):
    party = party_of(api, "barbarian", rules)
    seat = against(api, party)
    whole = left(seat, "rage")
    next_round(seat.act("rage"))
    next_round(seat)
    assert home(seat)["spent"] == {"rage": spent}
    assert left(against(api, party), "rage") == whole - spent


def test_a_poison_is_counted_down_and_goes_on_where_it_stopped(api):
    party = party_of(api, "fighter")
    seat = against(api, party)
    afflict(seat, VENOM)
    assert notes(seat)["venom"] == ("Fortitude DC 99 in 1 round", 3)
    assert "99" not in json.dumps(api.get("/players/view")["combatants"])
    next_round(seat)
    assert home(seat)["ability_damage"] == {"str": 2}
    seat = against(api, party)
    assert notes(seat)["venom"][1] == 2
    for _ in range(2):
        next_round(seat)
    assert home(seat)["afflictions"] == []


def test_a_rest_cures_no_disease_and_no_curse(api):
    party = party_of(api, "fighter")
    seat = against(api, party)
    for effect in (FEVER, VENOM):
        afflict(seat, effect)
    seat.act("effect", target="Ann", effect="blindness/deafness", dc=99).answer(2).roll()
    seat.act("effect", target="Ann", effect="bless").act("condition", target="Ann", name="shaken")
    seat.act("remark", target="Ann", name="bless of the hag", options=["secret"])
    assert len(home(seat)["afflictions"]) == 4
    rested = api.post(f"/parties/{party['id']}/rest")["members"][0]
    assert rested["afflicted"][0]["text"].startswith("Fortitude DC 99 in 1 day")
    seat = against(api, party)
    lasting = {"marsh fever", "blindness deafness", "blinded", "bless of the hag"}
    assert notes(seat).keys() - {"flat-footed"} == lasting
    assert "hag" not in json.dumps(api.get("/players/view"))
    assert home(seat)["afflictions"] == rested["afflictions"]


def test_a_night_ends_fatigue_and_what_lasts_a_few_hours(api):
    afflictions = [
        {"name": "weary", "conditions": "fatigued"},
        {"name": "numb", "conditions": "sickened", "rounds": "8 hours"},
        {"name": "dim", "conditions": "blinded", "rounds": "9 hours"},
    ]
    member = {"creature": "fighter", "afflictions": afflictions}
    party = api.post("/parties", {"name": "One", "members": [member]})
    slept = api.post(f"/parties/{party['id']}/night")["members"][0]
    assert [each["name"] for each in slept["afflictions"]] == ["dim"]


def test_an_exported_encounter_has_what_its_party_has_spent_and_caught(api):
    member = {"creature": "wizard", "spent": {"magic missile": 1}, "afflictions": [FEVER]}
    party = api.post("/parties", {"name": "One", "members": [member]})
    encounter = {"title": "T", "combatant": [{"creature": "orc", "side": "foes"}]}
    saved = api.post("/encounters", {"party": party["id"], "encounter": encounter})
    text = api.send("GET", f"/api/encounters/{saved['id']}/encounter.toml").text
    wizard = make_encounter(text).entries[1]
    assert wizard.spent == (("magic missile", 1),)
    assert wizard.afflictions[0].course.cure == 2


def test_a_spell_that_it_has_not_cannot_be_spent(api):
    sides = [{"creature": "wizard", "side": "party", "spent": {"magic misile": 1}}]
    sides.append({"creature": "orc", "side": "foes"})
    _status, error = api.refused("/fights", {"encounter": {"combatant": sides}})
    assert "Did you mean “magic missile”" in error["text"]
