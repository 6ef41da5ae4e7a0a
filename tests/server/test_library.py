"""Creatures, parties, effects and the catalogue."""

import pytest
from serving import BRUTE, HERO, Seat

BLOCK = """Mire Lurker
Large Aberration
Hit Dice: 5d8+15 (37 hp)
Initiative: +1
Speed: 20 ft. (4 squares)
Armor Class: 16 (-1 size, +1 Dex, +6 natural), touch 10, flat-footed 15
Base Attack/Grapple: +3/+11
Attack: Tentacle +6 melee (1d6+4)
Full Attack: 2 tentacles +6 melee (1d6+4)
Space/Reach: 10 ft./10 ft.
Special Attacks: Improved grab
Saves: Fort +4, Ref +2, Will +5
Abilities: Str 18, Dex 12, Con 17, Int 3, Wis 12, Cha 6
"""


@pytest.fixture
def party(api):
    members = [{"creature": HERO}, {"creature": "fighter", "name": "Bo"}]
    return api.post("/parties", {"name": "Heroes", "members": members})


def against(api, party, creature=BRUTE):
    encounter = {"combatant": [{"creature": creature, "side": "foes"}]}
    return Seat(api, api.post("/fights", {"party": party["id"], "encounter": encounter})).roll()


def test_features_last_through_the_library_and_a_party(api):
    poison = {"name": "venom", "kind": "poison", "dc": 14, "effect": {"damage": "1d2 str"}}
    sheet = api.post("/creatures/sheet", {"creature": BRUTE | {"features": [poison]}})
    assert [each["label"] for each in sheet["features"]] == ["venom (poison)"]
    api.post("/creatures", {"creatures": [sheet["data"]]})
    api.post("/parties", {"name": "Vipers", "members": [{"creature": sheet["name"]}]})
    [party] = api.get("/parties")
    assert party["members"][0]["creature"]["features"] == sheet["features"]


def test_search_finds_a_russian_name(api):
    found = api.get("/creatures", q="тигр", rules="pf1", lang="ru")[0]
    assert (found["name"], found["label"], found["rules"]) == ("Tiger", "Тигр", "pf1")


def test_a_pasted_monster_fights_a_saved_party_without_being_stored(api, party):
    (sheet,) = api.post("/creatures/read", {"text": BLOCK})["creatures"]
    assert (sheet["hp"], sheet["ac"], sheet["automated"]) == (37, 16, ["improved grab"])
    assert against(api, party, sheet["data"])["Mire Lurker"]["hp"] == 37
    assert api.get("/creatures", imported=True) == []


def test_a_creature_is_saved_edited_as_text_and_removed(api):
    sheet = api.post("/creatures/sheet", {"creature": HERO})
    assert api.post("/creatures", {"creatures": [sheet["data"]]})[0]["outcome"] == "added"
    text = sheet["source"].replace("hp = 30", "hp = 33")
    edited = api.post("/creatures/read", {"text": text})["creatures"][0]["data"]
    assert api.post("/creatures", {"creatures": [edited]})[0]["outcome"] == "kept"
    api.post("/creatures", {"creatures": [edited], "overwrite": True})
    assert api.post("/creatures/sheet", {"creature": "mira"})["hp"] == 33
    api.send("DELETE", "/api/creatures?name=Mira")
    assert api.get("/creatures", imported=True) == []


@pytest.mark.parametrize("rules", ["3.5", "pf1", "4e"])
def test_a_sheets_data_reads_back_as_the_same_creature(api, rules):
    for card in api.get("/creatures", rules=rules)[::4]:
        sheet = api.post("/creatures/sheet", {"creature": card["name"], "rules": rules})
        assert api.post("/creatures/sheet", {"creature": sheet["data"]})["data"] == sheet["data"]


def test_a_paste_that_is_no_creature_says_so(api):
    reading = api.post("/creatures/read", {"text": "Dear diary"})
    assert not reading["creatures"]
    assert reading["errors"][0]["text"]


def test_a_wrong_figure_is_refused_with_its_place(api):
    members = [{"creature": HERO}, {"creature": HERO | {"hp": "lots"}}]
    status, error = api.refused("/parties", {"name": "Heroes", "members": members})
    assert (status, error["place"]) == (400, "members[2].hp")
    assert api.get("/parties") == []


def test_wounds_carry_over_until_the_party_rests(api, party):
    seat = against(api, party).act("damage", target="Mira", amount=11)
    seat.act("damage", target="Mira", amount=4, options=["nonlethal"])
    api.post(f"{seat.path}/carry-over", {"revision": seat.view["revision"]})
    mira = against(api, party)["Mira"]
    assert (mira["hp"], mira["max_hp"], mira["nonlethal"]) == (19, 30, 4)
    api.post(f"/parties/{party['id']}/rest")
    mira = against(api, party)["Mira"]
    assert (mira["hp"], mira["nonlethal"]) == (30, 0)


def test_ability_damage_carries_over_and_costs_its_hit_points_once(api):
    party = api.post("/parties", {"name": "One", "members": [{"creature": "fighter"}]})
    seat = against(api, party).act("damage", target="Fighter", amount=5)
    seat.act("damage", target="Fighter", name="con", amount=2)
    for _ in range(2):
        # 34 hit points, less 1 for each of 4 Hit Dice, less the wound.
        assert (seat["Fighter"]["hp"], seat["Fighter"]["max_hp"]) == (25, 30)
        saved = api.post(f"{seat.path}/carry-over", {"revision": seat.view["revision"]})
        seat = against(api, party)
    assert saved["members"][0]["weakened"] == "Con −2"
    api.post(f"/parties/{party['id']}/rest")
    assert against(api, party)["Fighter"]["hp"] == 34


def test_the_fallen_come_to_the_next_fight_stable(api, party):
    seat = against(api, party).act("set", target="Mira", name="hp", amount=-3)
    api.post(f"{seat.path}/carry-over", {"revision": seat.view["revision"]})
    assert against(api, party)["Mira"]["health"]["id"] == "stable"


def test_the_dead_do_not_walk_into_the_next_fight(api, party):
    seat = against(api, party).act("condition", target="Mira", name="dead")
    api.post(f"{seat.path}/carry-over", {"revision": seat.view["revision"]})
    assert against(api, party)["Mira"]["health"]["id"] == "dead"


def test_initiative_rolled_ahead_serves_one_fight(api, party):
    rolled = api.post(f"/parties/{party['id']}/initiative", {"totals": {"Mira": 41}})
    ahead = {each["name"]: each["initiative"] for each in rolled["members"]}
    seat = against(api, party)
    assert (seat["Mira"]["initiative"], seat["Bo"]["initiative"]) == (41, ahead["Bo"])
    assert [each["initiative"] for each in api.get("/parties")[0]["members"]] == [None, None]


def test_initiative_rolled_at_the_end_of_a_fight_is_carried_over(api, party):
    seat = against(api, party).act("end-fight").act("roll-ahead", target="Mira")
    seat.step("answer", total=17)
    api.post(f"{seat.path}/carry-over", {"revision": seat.view["revision"]})
    assert against(api, party)["Mira"]["initiative"] == 17


def test_a_side_becomes_a_party_without_what_it_summoned(api):
    seat = api.open().act("damage", target="Mira", amount=5)
    seat.act("summon", target="Mira", creature="wolf", amount=5)
    saved = api.post(f"{seat.path}/carry-over", {"revision": seat.view["revision"]})
    assert [(each["name"], each["hp"]) for each in saved["members"]] == [("Mira", 25)]
    assert api.get(seat.path)["party"] == saved["id"]


def test_a_party_is_replaced_and_deleted_and_its_fight_stays(api, party):
    seat, path = against(api, party), f"/api/parties/{party['id']}"
    twins = {"name": "Twins", "members": [{"creature": HERO}] * 2}
    names = [each["name"] for each in api.send("PUT", path, twins).json()["members"]]
    assert names == ["Mira 1", "Mira 2"]
    assert [api.send("DELETE", path).status_code for _ in range(2)] == [204, 404]
    assert api.get(seat.path) == seat.view


def test_a_saved_effect_is_applied_by_its_name(start):
    effect = {"name": "War Drum", "modifiers": [{"stat": "ac", "amount": 3}], "rounds": 2}
    assert start().post("/effects", {"effect": effect})["text"] == "+3 AC, lasts 2 rounds"
    api = start()
    assert api.open().act("effect", target="Mira", effect="war drum")["Mira"]["ac"] == 21
    api.send("DELETE", "/api/effects?name=war drum")
    assert not any(each["saved"] for each in api.get("/effects"))


def labels(value):
    if isinstance(value, dict):
        yield from (value[key] for key in ("label", "title", "question") if key in value)
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from labels(item)


@pytest.mark.parametrize("rules", ["3.5", "pf1", "4e"])
def test_the_catalogue_is_wholly_in_russian(api, rules):
    catalogue = api.get("/catalogue", rules=rules, lang="ru") | {"editions": []}
    found = list(labels([catalogue, api.get("/effects", lang="ru")]))
    assert len(found) > 100
    assert sorted({label for label in found if label.isascii()}) == []


def test_wounds_find_a_member_who_shares_a_name_with_a_foe(api):
    party = api.post("/parties", {"name": "One", "members": [{"creature": HERO}]})
    seat = against(api, party, HERO)
    own = next(each["name"] for each in seat.view["combatants"] if each["player"])
    seat.act("damage", target=own, amount=6)
    saved = api.post(f"{seat.path}/carry-over", {"revision": seat.view["revision"]})
    assert [(each["name"], each["hp"]) for each in saved["members"]] == [("Mira", 24)]


def test_a_sheet_offers_the_figures_of_its_own_edition(api):
    def figures(rules):
        sheet = api.post("/creatures/sheet", {"creature": "tiger", "rules": rules})
        groups = sheet["figures"]
        return {".".join(one["path"]): one["value"] for each in groups for one in each["figures"]}

    old, new = figures("3.5"), figures("pf1")
    assert (old["grapple"], old["skills.spot"], old["skills.bluff"]) == (14, 3, None)
    assert (new["cmb"], new["cmb-for.grapple"], new["skills.perception"]) == (11, 15, 8)
    assert not {"cmb", "skills.perception"} & set(old)
    assert not {"grapple", "skills.spot"} & set(new)
