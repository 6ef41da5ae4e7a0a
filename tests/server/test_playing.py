"""Playing a fight through the HTTP API."""

import pytest
from serving import BRUTE, HERO, Seat


def option(seat, kind, **fields):
    return next(
        each
        for each in seat.view["actions"]["options"]
        if each["action"]["kind"] == kind and fields.items() <= each["action"].items()
    )


def test_six_goblins_are_numbered_and_the_party_is_asked_for_its_dice(api):
    seat = api.open(
        {"creature": HERO, "side": "party"}, {"creature": "goblin", "side": "foes", "count": 6}
    )
    goblins = [seat[f"Goblin {number}"] for number in range(1, 7)]
    assert {(each["dice"], each["reactions"]) for each in goblins} == {("roll", "tactic")}
    assert len({each["initiative"] for each in goblins}) == 1
    assert (seat["Mira"]["dice"], seat["Mira"]["reactions"]) == ("ask", "ask")
    assert seat.view["title"] == "Mira – Goblin ×6"
    assert seat.view["map"] is None


def test_initiative_is_asked_of_the_whole_party_at_once(api):
    party = [{"creature": HERO, "name": name, "side": "party"} for name in ("Ann", "Bo", "Cy")]
    party[1]["initiative"] = 12
    encounter = {"combatant": [*party, {"creature": BRUTE, "side": "foes"}]}
    seat = Seat(api, api.post("/fights", {"encounter": encounter})).answer("go-on")
    assert (seat.question["creature"], seat.question["also"]) == ("Ann", ["Cy"])
    seat.step("answer", total=25).step("answer", total=-3)
    assert [seat[name]["initiative"] for name in ("Ann", "Bo", "Cy")] == [25, 12, -3]


def test_an_option_is_sent_back_as_it_is_and_asks_for_the_die(api):
    seat = api.open()
    attack = option(seat, "attack", name="longsword")
    assert attack["roll"].startswith("d20+7 against AC 37")
    seat.step("act", action=attack["action"])
    question = seat.question
    assert (question["count"], question["sides"], question["bonus"]) == (1, 20, 7)
    assert [each["label"] for each in question["answers"]][:2] == ["a miss", "a hit"]
    assert seat.view["actions"] is None
    seat.answer("hit").answer(5)
    assert seat["Brute"]["hp"] == 4321 - (5 + 3)


def test_a_question_takes_a_total_or_a_modifier(api):
    seat = api.open().act("attack", target="Brute")
    seat.step("answer", reply=15, modifier=15).step("answer", total=11)
    assert seat["Brute"]["hp"] == 4321 - 11


def test_an_impossible_die_is_refused_and_the_question_stands(api):
    seat = api.open().act("attack", target="Brute")
    assert seat.refused("answer", reply=21)[0] == 400
    assert api.get(seat.path) == seat.view


def test_a_forbidden_action_names_its_rule_and_can_be_allowed(api):
    seat = api.open().act("total-defence")
    attack = option(seat, "attack", name="longsword")
    assert attack["refusal"]["waivable"]
    status, error = seat.refused("act", action=attack["action"])
    assert (status, error) == (422, attack["refusal"])
    assert error["rule"].startswith("core.")
    seat.step("act", action=attack["action"], allow=True).answer("miss")
    assert "allowed" in [line["type"] for line in seat.view["log"]["lines"]]


def test_acting_out_of_turn_cannot_be_allowed(api):
    status, error = api.open().refused("act", actor="Brute", action={"kind": "total-defence"})
    assert (status, error["code"], error["waivable"]) == (422, "not-its-turn", False)


def test_a_double_click_acts_once(api):
    seat = api.open()
    request = {
        "revision": seat.view["revision"],
        "action": {"kind": "damage", "target": "Mira", "amount": 4},
    }
    api.post(f"{seat.path}/act", request)
    status, error = api.refused(f"{seat.path}/act", request)
    assert (status, error["code"]) == (409, "stale-revision")
    assert Seat(api, api.get(seat.path))["Mira"]["hp"] == 26


def test_a_tab_is_stale_even_where_undo_came_back_to_its_view(api):
    seat = api.open()
    stale = Seat(api, seat.view)
    seat.act("end-turn").step("undo")
    assert stale.refused("act", action={"kind": "end-turn"})[0] == 409


def test_conditions_and_effects_count_down_and_change_the_ac_shown(api):
    seat = api.open().act("condition", target="Mira", name="blinded", amount=2)
    seat.act("effect", targets=["Mira"], effect="bless")
    badges = {each["id"]: each for each in seat["Mira"]["conditions"]}
    assert {name: each["rounds"] for name, each in badges.items()} == {"blinded": 2, "bless": 10}
    assert seat["Mira"]["ac"] == 18 - 2
    seat.act(badges["blinded"]["remove"], target="Mira", name="blinded")
    assert seat["Mira"]["ac"] == 18


def test_rulings_bring_creatures_settings_and_scenes(api):
    seat = api.open(map="grid")
    sheet = api.get(f"{seat.path}/combatant", name="mira")["sheet"]
    seat.act("edit", target="Mira", creature=sheet["data"] | {"hp": 40})
    seat.act("summon", target="Mira", creature="wolf", amount=3)
    seat.act("settings", settings={"pin-extras": "off"})
    seat.act("settings", settings={"visibility": "srd"})
    seat.act("scene", scene={"walls": [[5, 5]]}).act("scene", scene={"conditions": ["moonlight"]})
    assert (seat["Mira"]["hp"], seat["Wolf"]["side"]) == (40, "party")
    assert {"pin-extras": "off", "visibility": "srd"}.items() <= seat.view["settings"].items()
    assert (seat.view["map"]["walls"], seat.view["scene"]["text"]) == ([[5, 5]], "moonlight")


def test_a_newcomer_joins_under_a_free_name(api):
    seat = api.open().act("join", combatants=[{"creature": BRUTE, "side": "foes"}]).roll()
    assert seat["Brute 2"]["initiative"] is not None


def test_a_scheduled_effect_is_listed_until_it_happens(api):
    trap = {"kind": "damage", "target": "Mira", "amount": 7}
    seat = api.open().act("schedule", name="turn-end", then=trap)
    assert len(seat.view["scheduled"]) == 1
    assert seat.view["scheduled"][0].endswith("→ Mira")
    seat.act("end-turn")
    assert (seat.view["scheduled"], seat["Mira"]["hp"]) == ([], 23)


def test_a_delayer_is_offered_its_turn(api):
    seat = api.open().act("delay")
    assert seat.view["current"] == "Brute"
    offer = next(each for each in seat["Mira"]["offers"] if each["action"]["kind"] == "step-in")
    assert seat.step("act", actor="Mira", action=offer["action"]).view["current"] == "Mira"


def test_the_sighting_pauses_and_can_be_corrected(api):
    encounter = {
        "scene": {"terrain": "dense-forest", "distance": 30},
        "combatant": [
            {"creature": HERO, "side": "party"},
            {"creature": BRUTE | {"skills": {"hide": 90, "move silently": 90, "spot": 90}}}
            | {"side": "foes", "hiding": True},
        ],
    }
    request = {"encounter": encounter, "controls": {"party": {"dice": "roll"}}}
    seat = Seat(api, api.post("/fights", request))

    def aware():
        return {each["name"]: each["aware"] for each in seat.view["opening"]["awareness"]}

    assert (seat.question["purpose"], seat.view["opening"]["distance"]) == ("sighting", 30)
    assert aware() == {"Mira": False, "Brute": True}
    assert all(each["why"] for each in seat.view["opening"]["awareness"])
    seat.act("awareness", name="party", options=["aware"])
    assert aware() == {"Mira": True, "Brute": True}
    assert seat.roll().view["phase"] == "regular"


@pytest.mark.parametrize(("weapon", "squares"), [("longsword", 8), ("longspear", 16)])
def test_the_map_shades_the_reach(api, weapon, squares):
    hero = HERO | {"attack": f"{weapon} +7 (1d8+3)"}
    seat = api.open(
        {"creature": hero, "side": "party", "initiative": 20, "at": [0, 0]},
        {"creature": BRUTE, "side": "foes", "initiative": 1, "at": [9, 0]},
        map="grid",
    )
    assert len(seat.view["map"]["reach"]) == squares


def test_in_a_grapple_ac_depends_on_the_attacker(api):
    seat = api.open(
        {"creature": HERO | {"dex": 16}, "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "count": 2, "initiative": 1},
    )
    seat.act("set-hold", name="Brute 1", target="Mira")
    assert [each["text"] for each in seat.view["holds"]] == ["Brute 1 holds Mira"]
    armor = {(a["defender"], a["attacker"]): a["total"] for a in api.get(f"{seat.path}/armor")}
    assert (armor["Mira", "Brute 1"], armor["Mira", "Brute 2"]) == (18, 18 - 3)


def test_controls_change_for_a_side_and_undo_leaves_them(api):
    seat = api.open().act("end-turn").step("controls", controls={"foes": {"dice": "ask"}})
    assert seat.step("play-turn").question["creature"] == "Brute"
    assert seat.step("undo")["Brute"]["dice"] == "ask"
    assert seat.refused("controls", controls={"nobody": {"dice": "ask"}})[0] == 400


def test_the_view_stays_short_and_the_log_pages_back_to_the_start(api):
    seat = api.open(
        {"creature": BRUTE, "side": "one"}, {"creature": BRUTE | {"hp": 300}, "side": "other"}
    ).step("play")
    log, lines = seat.view["log"], []
    assert len(log["lines"]) <= 220
    while True:
        lines[:0] = log["lines"]
        if log["earlier"] is None:
            break
        log = api.get(f"{seat.path}/log", before=log["earlier"])
    whole = api.app.state.table.fights.get(1).fight.narrate().splitlines()
    paged = ["  " * line["level"] + line["text"] for line in lines if not line["detail"]]
    assert len(paged) > 440
    assert paged == [line for line in whole if line]


def test_everything_comes_in_the_language_asked_for(api):
    seat = api.open({"creature": "goblin", "side": "a"}, {"creature": "wolf", "side": "b"})
    view = api.get(seat.path, lang="ru")
    assert view["heading"] == "Раунд 1"
    assert {each["label"] for each in view["combatants"]} == {"Гоблин", "Волк"}
    for chosen in ({"Cookie": "lang=ru"}, {"Accept-Language": "de, ru-RU;q=0.8, en;q=0.5"}):
        error = api.refused("/fights/99", method="GET", headers=chosen)[1]
        assert error["text"] == "Боя с номером 99 нет."


def test_every_example_opens_and_plays_to_its_end(api):
    examples = api.get("/examples", lang="ru")
    assert examples
    for example in examples:
        seat = Seat(api, api.post("/fights", {"example": example["id"], "seed": 1}, lang="ru"))
        assert seat.view["title"] == example["title"]
        rolled = {"dice": "roll", "reactions": "tactic"}
        seat.step("controls", controls={each["id"]: rolled for each in seat.view["sides"]})
        assert seat.roll().step("play").roll().view["phase"] == "over"


def test_a_spell_that_it_has_not_can_be_declared(api):
    spell = {"name": "Cinder", "level": 1, "range": 30, "effect": {"damage": ["1d4 fire"]}}
    seat = api.open().step("controls", controls={"foes": {"reactions": "never"}})
    seat.act("cast", target="Brute", spell=spell).answer(3)
    assert seat["Brute"]["hp"] == 4321 - 3
    both = {"kind": "effect", "target": "Mira", "effect": "bless", "creature": "wolf"}
    assert seat.refused("act", action=both)[1]["code"] == "brings-two"


def test_the_lines_of_one_step_share_its_number(api):
    lines = api.open().act("damage", target="Mira", amount=1).view["log"]["lines"]
    latest = [line["type"] for line in lines if line["step"] == lines[-1]["step"]]
    assert latest == ["ruling", "damage"]


def test_a_player_who_comes_late_is_asked_for_the_dice(api):
    seat = api.open().act("join", combatants=[{"creature": "cleric", "side": "party"}])
    assert (seat.question["creature"], seat.question["purpose"]) == ("Cleric", "initiative")


def test_only_the_ways_of_moving_that_are_open_are_offered(api):
    seat = api.open(map="grid")

    def moves():
        return {each["id"] for each in seat.view["actions"]["moves"]}

    assert moves() == {"move", "step", "withdraw", "run"}
    seat.act("set-hold", name="Mira", target="Brute")
    assert moves() == {"grapple-move"}


def test_a_refusal_names_creatures_as_they_are_shown(api):
    seat = api.open(
        {"creature": "goblin", "side": "a", "initiative": 9},
        {"creature": "wolf", "side": "b", "initiative": 1},
    )
    step = {"revision": seat.view["revision"], "actor": "Wolf", "action": {"kind": "end-turn"}}
    text = api.refused(f"{seat.path}/act?lang=ru", step)[1]["text"]
    assert "Волк" in text
    assert not any(name in text for name in ("Goblin", "Wolf"))


def test_an_effect_takes_the_casters_own_dc(api):
    seat = api.open().act("effect", target="Brute", effect="fireball", caster_level=7, dc=19)
    assert any("against DC 19" in line for line in seat.log)


def test_ability_damage_is_shown_and_heals_point_by_point(api):
    seat = api.open().act("damage", target="Mira", name="str", amount=3)
    seat.act("heal", target="Mira", name="str", amount=2)
    assert [each["label"] for each in seat["Mira"]["conditions"]] == ["Str −1"]
    assert seat.act("heal", target="Mira", name="str", amount=5)["Mira"]["conditions"] == []


def test_a_ruling_is_scheduled_rounds_ahead_and_says_what_it_is(api):
    then = {"kind": "condition", "target": "Mira", "name": "shaken"}
    seat = api.open().act("schedule", name="round-end", amount=1, then=then)
    assert seat.view["scheduled"] == ["At the end of round 2: Add a condition: shaken → Mira"]
    for _ in range(4):
        assert seat["Mira"]["conditions"] == []
        seat.act("end-turn")
    assert [each["id"] for each in seat["Mira"]["conditions"]] == ["shaken"]
