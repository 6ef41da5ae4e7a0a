"""The routes behind the two cards."""

from fractions import Fraction

import pytest

ROGUE = "Mira: hp 20, AC 18, grapple +4, Escape Artist +11, Fort +2, dagger +7 (1d4+1)"
HELD = {"actor": ROGUE, "foe": "chuul", "given": "held"}
WEAKLING = "hp 3, AC 10, BAB +0, club +0 (1d2)"


def ambush(watcher, **scene):
    sides = [
        {"creature": watcher, "side": "party"},
        {"creature": "tiger", "side": "foes", "hiding": True},
    ]
    return {"encounter": {"combatant": sides, "scene": {"terrain": "dense-forest", **scene}}}


def test_the_list_and_the_picture(api):
    first = api.post("/quick/options", HELD)["options"][0]
    # d20+11 beats d20+17 with a lead of 7 or more on the dice: 13 + 12 + ... + 1 of 400.
    assert (first["id"], Fraction(first["success"])) == ("escape:escape-artist", Fraction(91, 400))
    arrows = api.post("/quick/states", {"actor": ROGUE, "foe": "chuul"})["arrows"]
    assert {"start": "held", "end": "free", "chance": "91/400"}.items() <= next(
        each for each in arrows if each["end"] == "free" and each["by"] == "actor"
    ).items()
    assert api.post("/quick/options", HELD, lang="ru")["options"][0]["label"] == "22,8%"
    assert api.get("/fights") == []


def test_with_no_figures_it_says_which_it_needs(api):
    for rules, figures in (("3.5", {"grapple"}), ("pf1", {"cmb", "cmd"})):
        wanted = api.post("/quick/options", HELD | {"actor": "", "rules": rules})["wanted"]
        assert figures | {"attack"} <= {each["figure"] for each in wanted if each["needed"]}
        assert "speed" not in {each["figure"] for each in wanted}


@pytest.mark.parametrize("route", ["options", "states", "duel", "fight"])
def test_a_creature_is_never_a_file(api, route, tmp_path):
    file = tmp_path / "mira.toml"
    file.write_text('name = "Mira"\nhp = 9\nac = 12\n')
    status, error = api.refused(f"/quick/{route}", {"actor": str(file), "foe": "orc"})
    assert (status, error["code"]) == (400, "unknown-value")


@pytest.mark.parametrize(
    ("route", "keys", "code"),
    [
        ("options", {"after": ["escape=nonsense"]}, "no-such-outcome"),
        ("options", {"given": "swallowed"}, "odds-no-swallow"),
        ("options", {"given": "hugged"}, "unknown-value"),
        ("duel", {"actor": "grapple +4"}, "figures-wanted"),
        ("fight", {"actor": "grapple +4"}, "figures-wanted"),
        ("fight", {"after": ["hp=-1,"]}, "fight-over"),
    ],
)
def test_refusals(api, route, keys, code):
    assert api.refused(f"/quick/{route}", HELD | keys)[1]["code"] == code


def test_a_duel_says_whether_it_is_exact(api):
    solved = api.post("/quick/duel", {"actor": WEAKLING, "foe": WEAKLING})
    first, second = (side["best"]["probability"] for side in solved["sides"])
    assert (solved["exact"], first > second) == (True, True)  # alike, and the actor strikes first
    assert solved["ranking"][0]["probability"] == pytest.approx(first)
    assert solved["solution"]["chart"]["own_hp"] == [3, 2, 1]
    sampled = api.post("/quick/duel", {"actor": WEAKLING, "foe": "troll"})  # it regenerates
    assert (sampled["exact"], sampled["sides"][0]["best"]["label"][0]) == (False, "≈")
    assert sampled["ranking"]


def test_a_walk_through_becomes_a_fight_that_outlasts_a_restart(start):
    api = start()
    view = api.post("/quick/fight", HELD | {"after": ["hp=11,50"]})
    view = start().get(f"/fights/{view['id']}")
    stands = [(each["name"], each["side"], each["hp"]) for each in view["combatants"]]
    assert (stands, view["current"]) == ([("Mira", "party", 11), ("Chuul", "foes", 50)], "Mira")
    escape = {"revision": view["revision"], "action": {"kind": "escape"}}
    assert api.post(f"/fights/{view['id']}/act", escape)["question"]["roll"].startswith("d20+4")
    assert api.post("/fights/import", api.get(f"/fights/{view['id']}/fight.json"))["current"]


def test_a_paralysed_actors_fight_begins_at_the_foes_turn(api):
    asked = HELD | {"actor": ROGUE.replace("hp 20", "hp 200")}
    outcomes = api.post("/quick/options", asked)["foes_turn"]["follows"]["outcomes"]
    step = next(each["step"] for each in outcomes if "paralysed" in each["step"])
    assert api.post("/quick/fight", asked | {"after": [step]})["current"] == "Chuul"


def test_the_blind_and_deaf_are_surprised_and_the_keen_are_not(api):
    dull, keen = (
        api.post("/quick/surprise", ambush(f"Spot {bonus}, Listen {bonus}", distance=30))
        for bonus in ("-60", "+90")
    )
    assert [each["combatants"][0]["surprised"]["probability"] for each in (dull, keen)] == [1, 0]
    assert [(each["probability"], "foes" in each["text"]) for each in dull["openings"]] == [
        (1, True)
    ]


def test_a_roll_of_surprise_opens_the_same_fight(api):
    asked = ambush("Mira: hp 9, AC 12, Spot -60, Listen -60")
    rolled = api.post("/quick/surprise/roll", asked)
    assert rolled["surprised"] == ["Mira"]
    assert api.post("/quick/surprise/roll", asked | {"seed": rolled["seed"]}) == rolled
    view = api.post("/quick/surprise/fight", asked | {"seed": rolled["seed"]})
    assert (view["current"], view["round"]) == ("Tiger", 0)
    assert api.refused("/quick/surprise/fight", ambush("Spot +1"))[1]["code"] == "figures-wanted"
