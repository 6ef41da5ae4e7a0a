"""Actions that need more than a target, and what a click on the map does."""

import pytest
from browser.tab import BRUTE, MIRA
from playwright.sync_api import expect


def test_without_a_map_a_fireball_asks_who_else_is_caught(tab):
    tab.open_fight(
        {"creature": "veteran wizard", "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "initiative": 10, "count": 3},
    )
    tab.click(tab.page.get_by_text("Spells: "))
    tab.click(tab.action("Fireball"))
    tab.field("Brute 3").check()
    tab.press("Apply")
    for die in (20, 1, 1):  # the damage, and a failed save for each
        tab.type_die(die)
    for name, left in (("Brute 1", 40), ("Brute 2", 60), ("Brute 3", 40)):
        expect(tab.hit_points(name)).to_have_text(f"{left}/60")


def holding_on_a_map(tab, rules):
    tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20, "at": [0, 0]},
        {"creature": BRUTE, "side": "foes", "initiative": 10, "at": [1, 0]},
        map="grid",
        rules=rules,
    )
    tab.select("Brute")
    tab.press("Put in a hold")
    tab.press("Set the hold")
    return tab.page.get_by_role("application")


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_moving_the_grapple_asks_where_to(tab, rules):
    board = holding_on_a_map(tab, rules)
    tab.click(tab.action("Move the grapple"))
    expect(board).to_be_focused()
    expect(tab.question).to_have_count(0)
    tab.keys("ArrowUp", "ArrowUp", "Enter")
    for die in {"3.5": [20, 1], "pf1": [20]}[rules]:
        if tab.question.get_by_role("button", name="Yes").is_visible():
            tab.press("Yes")
        tab.type_die(die)
    expect(tab.log).to_contain_text("10 ft")
    if rules == "pf1":
        board.focus()
        tab.keys("ArrowUp", "Enter")
        brute = board.locator('[data-name="Brute"]')
        expect(brute).to_have_attribute("transform", "translate(0.5 -2.5)")


def test_with_no_move_left_a_click_on_the_map_moves_nobody(tab):
    tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20, "at": [0, 0]},
        {"creature": BRUTE, "side": "foes", "initiative": 10, "at": [5, 0]},
        map="grid",
    )
    board = tab.page.get_by_role("application")
    for _ in range(2):
        board.focus()
        tab.keys("ArrowUp", "Enter")
    tab.click(board.locator('[data-name="Brute"]'))
    expect(tab.page.locator("#map-hint")).to_have_text("Click a token to make it the target.")
    expect(tab.page.locator(".rulings")).to_have_count(0)
