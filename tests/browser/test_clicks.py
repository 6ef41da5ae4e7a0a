"""A click does what the screen says, to whom it says, and tells the players no secret."""

import pytest
from browser.tab import BRUTE, MIRA
from playwright.sync_api import expect

FENN = MIRA | {"name": "Fenn"}


def on_a_map(tab, *more, brute=(4, 0), **keys):
    view = tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20, "at": [0, 0]},
        {"creature": BRUTE, "side": "foes", "initiative": 10, "at": brute},
        *more,
        map="grid",
        **keys,
    )
    return view, tab.page.get_by_role("application")


def stands(board, name, x, y):
    token = board.locator(f'[data-name="{name}"]')
    expect(token).to_have_attribute("transform", f"translate({x + 0.5} {y + 0.5})")


def test_a_readied_cure_has_its_own_target_and_its_question_names_both(tab):
    cleric = MIRA | {"caster-level": 3, "spells": ["cure light wounds"]}
    tab.open_fight(
        {"creature": cleric, "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "initiative": 10},
        {"creature": FENN, "side": "party", "initiative": 5, "hp": 10},
    )
    tab.press("Delay or ready…")
    tab.field("When").select_option("Fenn")
    expect(tab.field("Its target")).to_have_value("Brute")  # a blow is not for the ally
    tab.field("When").select_option("Brute")
    tab.field("Readied action").select_option(label="Cast cure light wounds")
    expect(tab.field("Its target")).to_have_value("Mira")
    tab.field("Its target").select_option("Fenn")
    tab.press("Ready the action")
    expect(tab.page.locator("dialog")).to_have_count(0)
    tab.press("End turn")
    tab.click(tab.action("Attack: club"))
    expect(tab.question).to_contain_text("Brute sets it off")
    expect(tab.question).to_contain_text("cure light wounds → Fenn")
    tab.press("Yes")
    tab.type_die(5)
    expect(tab.hit_points("Fenn")).to_have_text("18/38")


def test_a_toggle_is_for_one_target_and_a_stray_die_does_nothing(tab):
    view = tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "initiative": 10, "count": 2},
    )
    tab.press("flanking")
    tab.keys("t")
    expect(tab.page.get_by_role("button", name="flanking", pressed=False)).to_be_visible()
    tab.page.get_by_role("button", name="End turn").focus()
    tab.keys("1", "2", "Enter")
    expect(tab.notice).to_contain_text("No die is asked for")
    assert tab.get(f"fights/{view['id']}")["revision"] == view["revision"]


def test_an_area_is_for_its_casters_side_and_no_tool_waits_for_the_next_creature(tab):
    _view, board = on_a_map(tab)
    tab.press("Area")
    tab.field("Effect").select_option("bless")
    board.focus()
    tab.keys("Enter")
    expect(tab.row("Mira")).to_contain_text("bless")
    expect(tab.row("Brute")).not_to_contain_text("bless")
    expect(tab.page.get_by_role("button", name="Area", pressed=False)).to_be_visible()
    tab.click(tab.page.locator(".map").get_by_role("button", name="Run"))
    tab.press("End turn")
    expect(tab.page.locator(".map").get_by_role("button", pressed=True)).to_have_text("Move")


def test_what_a_fireball_has_done_is_in_the_row_and_healing_comes_after_it(tab):
    tab.open_fight()
    tab.press("Party")
    tab.press("Foes")
    tab.press("fireball")
    expect(tab.question).to_contain_text("Reflex")  # the game master has rolled its damage
    tab.type_die(1)
    expect(tab.question).to_contain_text("Brute")
    left = int(tab.hit_points("Mira").locator("strong").inner_text())
    expect(tab.log).to_contain_text(f"Mira takes {38 - left} ")
    tab.select("Mira")
    tab.fill(Amount=4)
    tab.click(tab.page.locator(".healing"))
    tab.type_die(1)
    expect(tab.hit_points("Mira")).to_have_text(f"{left + 4}/38")


def test_a_simulation_in_mid_fight_says_where_it_starts(tab):
    tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20},
        {"creature": BRUTE | {"hp": 1, "attack": []}, "side": "foes", "initiative": 10},
    )
    tab.select("Mira")
    tab.fill(Amount=99)
    tab.press("Newcomer")
    tab.search("wolf")
    tab.press("Party: Wolf")
    tab.press("Damage")
    tab.press("Menu")
    tab.press("Simulate this encounter")
    expect(tab.page.locator(".chart", has_text="Dies")).to_contain_text("Mira100%")
    tab.press("From the start")
    expect(tab.page.locator("dialog")).to_contain_text("As the fight was set up")
    expect(tab.page.locator(".chart", has_text="Dies")).to_contain_text("Mira0%")


def hold(tab, victim):
    tab.select(victim)
    tab.press("Put in a hold")
    tab.press("Set the hold")


def win_the_check(tab):
    for die in (20, 1):
        if tab.question.get_by_role("button", name="Yes").is_visible():
            tab.press("Yes")
        if tab.question.locator("input").count():
            tab.type_die(die)


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_a_drag_that_is_too_long_goes_all_the_way_once_allowed(tab, rules):
    view, board = on_a_map(tab, brute=(1, 0), rules=rules)
    hold(tab, "Brute")
    start = tab.fight(view).combatants["Mira"].at
    tab.click(tab.action("Move the grapple"))
    tab.keys(*["ArrowUp"] * 8, "Enter")
    tab.press("Allow anyway")
    win_the_check(tab)
    expect(tab.log).to_contain_text("40 ft")
    assert tab.fight(view).combatants["Mira"].at[1] == start[1] - 8
    expect(board).to_be_visible()


def test_a_holders_escape_shows_the_roll_that_it_must_win_and_asks_for_a_square(tab):
    _view, board = on_a_map(tab, brute=(1, 0))
    tab.press("End turn")
    hold(tab, "Mira")
    escape = tab.action("Escape")
    expect(escape.locator(".odds")).to_have_text("43%")  # +6 against +7 needs 2 more on the die
    tab.click(escape)
    expect(board).to_be_focused()
    x, y = (tab.get(f"fights/{_view['id']}")["map"]["tokens"][1][axis] for axis in "xy")
    tab.keys("ArrowDown", "Enter")
    win_the_check(tab)
    stands(board, "Brute", x, y + 1)


@pytest.mark.parametrize("verb", ["Toss", "Shift the foe and stay"])
def test_a_pinned_foe_is_thrown_at_the_square_that_is_clicked(tab, verb):
    tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20, "at": [0, 0]},
        {"creature": BRUTE | {"weight": 100}, "side": "foes", "initiative": 10, "at": [1, 0]},
        map="grid",
    )
    tab.select("Brute")
    tab.press("Put in a hold")
    tab.field("Pinned").check()
    tab.press("Set the hold")
    tab.click(tab.action(verb))
    board = tab.page.get_by_role("application")
    expect(board).to_be_focused()
    tab.keys("ArrowDown", "Enter")
    win_the_check(tab)
    if verb == "Toss":
        tab.type_die(10)  # the Strength check for how far
    stands(board, "Brute", 0, 1)  # the cursor starts on Mira
    expect(tab.page.locator(".hold")).to_have_count(0)


def test_one_who_is_dropped_on_the_way_is_not_said_to_have_moved(tab):
    _view, board = on_a_map(tab, brute=(1, 0))
    tab.select("Brute")
    tab.fill(Amount=59)
    tab.press("Damage")
    tab.press("End turn")
    board.focus()
    tab.keys(*["ArrowRight"] * 4, "Enter")
    tab.press("Yes")
    tab.type_die(15)
    tab.type_die(8)
    expect(tab.log).to_contain_text("Brute is stopped short")
    expect(tab.log).not_to_contain_text("Brute moves")


def test_the_map_is_zoomed_and_dragged_past_its_edge_and_takes_a_light(tab):
    _view, board = on_a_map(tab)
    tab.press("Light")
    tab.fill(Radius=15)
    board.focus()
    tab.keys("ArrowUp", "Enter")
    expect(board.locator(".glow")).to_have_attribute("r", "3.5")
    tab.click(tab.page.locator(".map").get_by_role("button", name="Move"))
    tab.press("Zoom out")
    mouse, mira = tab.page.mouse, board.locator('[data-name="Mira"]')
    before = mira.bounding_box()
    square = (board.locator('[data-name="Brute"]').bounding_box()["x"] - before["x"]) / 4
    x, y = before["x"] + before["width"] / 2, before["y"] + before["height"] / 2
    mouse.move(x, y + square)
    mouse.down()
    mouse.move(x + 5 * square, y + square, steps=3)
    mouse.up()
    stands(board, "Mira", 0, 0)
    mouse.click(x - square, y)
    stands(board, "Mira", -6, 0)


def test_the_players_learn_of_a_heard_hider_only_that_it_is_there_and_then_its_alias(tab, open_tab):
    lurker = BRUTE | {"name": "Doppelganger", "skills": {"hide": 60, "move silently": -40}}
    view = tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 5},
        {"creature": lurker, "side": "foes", "initiative": 30, "hiding": True, "alias": "A monk"},
        scene={"terrain": "dense-forest", "distance": 5},
        settings={"heard-only": "aware"},
        map="grid",
    )
    players = open_tab("/players")
    expect(players.page.locator(".lineup")).to_contain_text("Something is there")
    expect(players.page.locator(".token")).to_have_count(1)
    assert "monk" not in players.page.content()
    expect(tab.row("Doppelganger")).to_contain_text("only heard")
    tab.click(tab.action("Attack: club"))
    tab.type_die(1)
    expect(players.page.locator(".told")).to_contain_text("A monk attacks Mira")
    assert "Doppelganger" not in str(tab.get("players/view"))
    assert "Doppelganger" not in tab.fight(view).narrate(side="party")


def test_seven_more_windows_do_not_hang_the_game_masters(tab):
    tab.open_fight()
    others = [tab.page.context.new_page() for _window in range(7)]
    for page in others:
        page.goto("/players")
        expect(page.locator(".combatant").first).to_be_visible()
    tab.press("End turn")
    tab.expect_turn("Brute")
    expect(others[-1].locator("[aria-current=true]")).to_contain_text("Brute")
