"""The buttons of manoeuvres, nets, webs, engulfing and traps."""

import pytest
from browser.tab import BRUTE, MIRA
from playwright.sync_api import expect

EDITIONS = pytest.mark.parametrize("rules", ["3.5", "pf1"])


def face(tab, first, second, rules="3.5", squares=1, **keys):
    tab.open_fight(
        {"creature": first, "side": "party", "initiative": 20, "at": [0, 0]},
        {"creature": second, "side": "foes", "initiative": 10, "at": [squares, 0]},
        map="grid",
        rules=rules,
        **keys,
    )


def win(tab, loser):
    """The loser rolls the least on a d20, and the other the most. Nobody takes up an offer."""
    while tab.question.count():
        if tab.question.locator("input").count() == 0:
            tab.press("No")
        elif "On the d20" in tab.question.inner_text():
            tab.type_die(1 if tab.question.inner_text().startswith(loser) else 20)
        else:
            tab.press("Roll for me")


@EDITIONS
@pytest.mark.parametrize(
    ("verb", "told"),
    [
        ("Bull rush", "Barbarian drives Guard back"),
        ("Overrun", "Guard is now prone"),
        ("Sunder", "strikes the longsword of Guard"),
        ("Feint", "Guard falls for the feint"),
    ],
)
def test_a_manoeuvre_shows_its_odds_and_asks_for_its_dice(tab, rules, verb, told):
    face(tab, "barbarian", "guard", rules)
    expect(tab.action(verb).locator(".odds")).to_contain_text("%")
    tab.click(tab.action(verb))
    win(tab, "Guard")
    expect(tab.log).to_contain_text(told)


def test_a_net_is_thrown_and_its_three_ways_out_fit_a_phone(open_tab):
    tab = open_tab(width=390)
    face(tab, MIRA | {"gear": ["net"]}, "guard", squares=2)
    tab.click(tab.action("Throw: net"))
    tab.type_die(20)
    tab.press("End turn")
    expect(tab.action("Burst (Strength): net")).to_contain_text("against DC 25")
    expect(tab.action("Slip out (Escape Artist): net")).to_contain_text("against DC 20")
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 390
    tab.click(tab.action("Cut away: net"))
    tab.type_die(8)  # it has 5 hit points
    expect(tab.page.locator(".turn-head")).not_to_contain_text("entangled")


def test_a_spider_counts_its_webs_and_its_victim_bursts_one(tab):
    face(tab, "large monstrous spider", BRUTE, squares=4)
    expect(tab.action("Throw: web")).to_contain_text("8 left")
    tab.click(tab.action("Throw: web"))
    tab.type_die(20)
    expect(tab.row("Brute")).to_contain_text("entangled")
    tab.press("End turn")
    tab.click(tab.action("Burst (Strength): web"))
    tab.type_die(20)
    expect(tab.row("Brute")).not_to_contain_text("entangled")
    tab.press("End turn")
    expect(tab.action("Throw: web")).to_contain_text("7 left")


@EDITIONS
def test_a_cube_engulfs_whoever_fails_the_save(tab, rules):
    face(tab, "gelatinous cube", BRUTE, rules, squares=3)
    tab.click(tab.action("Engulf"))
    win(tab, "Brute")
    expect(tab.row("Brute")).to_contain_text("paralysed")
    expect(tab.page.get_by_text("Gelatinous Cube flows onto the ground")).not_to_have_count(0)


def test_a_blade_sticks_to_a_mimic_and_the_log_says_why_it_is_saved_against(tab):
    face(tab, MIRA, "mimic")
    tab.click(tab.action("Attack: longsword"))
    for die in (15, 4):
        tab.type_die(die)
    expect(tab.log).to_contain_text("Mira is exposed to the adhesive of Mimic")
    tab.type_die(1)
    expect(tab.action("Attack: longsword")).to_have_count(0)


def test_no_button_gives_a_trap_away_and_its_victim_gets_ways_out(tab):
    trap = {"at": [{"from": [1, -9], "to": [1, 9]}], "effect": "black tentacles", "caster-level": 7}
    face(tab, MIRA, BRUTE, squares=12, scene={"trap": [trap], "aware": True})
    expect(tab.action("Move")).not_to_contain_text("d20")
    tab.click(tab.action("Move"))
    win(tab, "Mira")
    expect(tab.row("Mira")).to_contain_text("black tentacles")
    tab.press("End turn")
    expect(tab.action("Move")).not_to_contain_text("d20+15")
    tab.press("End turn")
    win(tab, "Mira")
    expect(tab.action("Escape")).to_contain_text("d20+7 against d20+15")
