"""What a party keeps that rest does not heal."""

from serving import BRUTE, Seat


def against(api, party):
    encounter = {"combatant": [{"creature": BRUTE, "side": "foes"}]}
    return Seat(api, api.post("/fights", {"party": party["id"], "encounter": encounter})).roll()


def test_drain_and_negative_levels_carry_over_and_outlast_a_rest(api):
    party = api.post("/parties", {"name": "One", "members": [{"creature": "fighter"}]})
    seat = against(api, party).act("damage", target="Fighter", amount=3)
    drain = {"name": "Wasting", "damage": ["2 con drain", "2 str"], "negative-levels": "1"}
    seat.act("effect", target="Fighter", effect=drain)
    for _ in range(2):
        # 34 hit points, less 1 for each of 4 Hit Dice, less 5 for the level.
        assert (seat["Fighter"]["hp"], seat["Fighter"]["max_hp"]) == (22, 25)
        api.post(f"{seat.path}/carry-over", {"revision": seat.view["revision"]})
        seat = against(api, party)
    rested = api.post(f"/parties/{party['id']}/rest")
    assert rested["members"][0]["ability_damage"] == {}
    assert rested["members"][0]["drained"] == "ability drain: Con −2; negative levels: 1"
    fighter = against(api, party)["Fighter"]
    assert (fighter["hp"], fighter["max_hp"]) == (25, 25)


def test_a_party_is_saved_with_its_drain(api):
    member = {"creature": "fighter", "ability_drain": {"con": 2}, "negative_levels": 1}
    party = api.post("/parties", {"name": "One", "members": [member]})
    assert against(api, party)["Fighter"]["max_hp"] == 25
