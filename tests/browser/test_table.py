"""The tools of the game master's table, one at a time."""

from browser.tab import BRUTE, MIRA
from playwright.sync_api import expect


def test_the_odds_and_the_roll_follow_the_toggles(tab):
    tab.open_fight()
    attack = tab.action("Attack: longsword")
    expect(attack.locator(".odds")).to_have_text("75%")  # +9 against AC 15
    tab.press("cover")
    expect(attack.locator(".odds")).to_have_text("55%")
    tab.press("flanking")
    expect(attack.locator(".odds")).to_have_text("65%")
    tab.click(attack)
    expect(tab.question).to_contain_text("d20+11 against AC 19")


def test_a_question_takes_the_total_an_outcome_or_a_bonus_and_refuses_an_impossible_die(tab):
    tab.open_fight()
    tab.click(tab.action("Attack: longsword"))
    tab.type_die(21)
    expect(tab.page.locator(".notice")).to_contain_text("21")
    tab.press("A hit")
    tab.field("or the total").fill("11")
    tab.keys("Enter")
    expect(tab.hit_points("Brute")).to_have_text("49/60")
    tab.press("Undo")
    tab.fill(Extra_bonus=2, On_the=1)
    tab.keys("Enter")
    expect(tab.hit_points("Brute")).to_have_text("52/60")


def test_a_move_provokes_those_whom_the_game_master_names(tab):
    tab.open_fight()
    tab.press("End turn")
    tab.click(tab.page.get_by_text("Who threatens it"))
    tab.click(tab.page.locator(".turn .fold").get_by_role("button", name="Mira"))
    tab.press("Move move")
    expect(tab.question).to_contain_text("attack of opportunity")


def test_a_forbidden_action_shows_its_rule_and_can_be_allowed_as_a_ruling(tab):
    tab.open_fight()
    tab.press("Total defence standard")
    expect(tab.action("Attack: longsword")).to_have_count(0)
    tab.click(tab.page.get_by_text("forbidden actions"))
    tab.click(tab.page.locator(".forbidden li", has_text="longsword").locator(".link").first)
    expect(tab.front).to_contain_text("core.")
    tab.keys("Escape")
    tab.press("Allow anyway: Attack: longsword → Brute")
    tab.type_die(1)
    expect(tab.log.locator(".ruling")).to_have_count(1)
    expect(tab.log).to_contain_text("Mira attacks Brute")


def test_rulings_for_one_or_many_take_two_clicks(tab):
    tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "initiative": 10, "count": 2},
    )
    tab.press("Foes")
    tab.page.keyboard.type("7")
    tab.press("Damage")
    expect(tab.page.locator(".combatant .hp", has_text="53/60")).to_have_count(2)
    tab.press("Party")
    tab.press("bless")
    assert tab.clicks == 4
    expect(tab.action("Attack: longsword")).to_contain_text("d20+10")
    tab.select("Brute 1")
    tab.fill(Rounds=2)
    tab.press("shaken")
    expect(tab.row("Brute 1")).to_contain_text("2 rounds")
    tab.press("Remove: shaken (Brute 1)")
    expect(tab.row("Brute 1")).not_to_contain_text("shaken")
    tab.select("Mira")
    tab.press("Reflex")
    expect(tab.question).to_contain_text("d20+3 against DC 15")


def test_an_effect_of_ones_own_is_saved_and_scheduled(tab):
    tab.open_fight()
    tab.select("Brute")
    tab.press("Your own")
    tab.fill(**{"Effect’s name": "falling rocks", "Damage": "1d6+10"})
    tab.press("Save the effect")
    expect(tab.page.locator("dialog")).to_have_count(0)
    tab.field("When").select_option("turn-end")
    tab.press("falling rocks")
    expect(tab.page.locator(".scheduled")).to_contain_text("falling rocks → Brute")
    expect(tab.hit_points("Brute")).to_have_text("60/60")
    tab.press("End turn")
    tab.type_die(4)
    expect(tab.hit_points("Brute")).to_have_text("46/60")


def test_delaying_readying_and_a_newcomer(tab):
    tab.open_fight()
    tab.press("Delay or ready…")
    tab.press("Delay")
    tab.expect_turn("Brute")
    tab.click(tab.row("Mira").locator(".tags .small").first)
    tab.expect_turn("Mira")
    tab.press("Delay or ready…")
    tab.press("Ready the action")
    expect(tab.row("Mira")).to_contain_text("readied")
    tab.press("Newcomer")
    tab.search("wolf")
    tab.fill(How_many=2)
    tab.press("Foes: Wolf")
    while tab.question.is_visible():  # a tie with Mira or the Brute
        tab.keys("Enter")
    expect(tab.row("Wolf 2")).to_be_visible()


def test_a_spell_that_is_on_no_sheet_is_judged_in_a_hold(tab):
    tab.open_fight()
    tab.select("Mira")
    tab.press("Put in a hold")
    tab.press("Set the hold")
    expect(tab.page.locator(".hold")).to_contain_text("Brute holds Mira")
    tab.press("Other action…")
    tab.fill(Spell="sleep")
    tab.press("Cast it")
    expect(tab.page.get_by_role("dialog", name="The rules forbid it")).to_contain_text("somatic")


def test_a_line_of_the_log_leads_to_the_setting_that_decided_it(tab):
    tab.open_fight()
    tab.press("setting: end of being flat-footed")
    tab.click(tab.front.get_by_role("radio").last)
    tab.keys("Escape")
    expect(tab.log.locator(".ruling")).to_have_count(1)
    tab.page.reload()
    tab.press("setting: end of being flat-footed")
    expect(tab.front.get_by_role("radio").last).to_be_checked()


def test_any_figure_can_be_changed_in_the_middle_of_a_fight(tab):
    tab.open_fight()
    tab.press("Details: Brute")
    tab.fill(Hit_points=12)
    tab.keys("Tab")
    tab.press("Edit its figures")
    expect(tab.field("Full hit points")).to_be_focused()
    tab.fill(Full_hit_points=70, AC=25, **{"Flat-footed AC": 24})
    tab.press("Apply")
    expect(tab.action("Attack: longsword")).to_contain_text("against AC 24")
    expect(tab.hit_points("Brute")).to_have_text("22/70")  # its 48 points of wounds stay


def test_the_map_moves_builds_walls_and_draws_holds(tab):
    tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20, "at": [0, 0]},
        {"creature": BRUTE, "side": "foes", "initiative": 10, "at": [3, 0]},
        map="grid",
    )
    board = tab.page.get_by_role("application")
    mira = board.locator('[data-name="Mira"]')
    expect(tab.action("Attack: longsword")).to_have_count(0)
    box = mira.bounding_box()
    brute = board.locator('[data-name="Brute"]').bounding_box()
    square = (brute["x"] - box["x"]) / 3
    tab.page.mouse.click(box["x"] + box["width"] / 2 + 2 * square, box["y"] + box["height"] / 2)
    expect(mira).to_have_attribute("transform", "translate(2.5 0.5)")
    expect(tab.action("Attack: longsword")).to_be_visible()
    tab.press("Wall")
    board.focus()
    tab.keys("ArrowUp", "Enter")
    expect(board.locator(".wall")).to_have_attribute("d", "M2 -1h1v1h-1z")
    tab.select("Mira")
    tab.press("Put in a hold")
    tab.press("Set the hold")
    expect(mira.locator(".held")).to_have_count(1)


def test_doors_and_hazards_are_drawn_on_the_map(tab):
    tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20, "at": [0, 0]},
        {"creature": BRUTE, "side": "foes", "initiative": 10, "at": [5, 0]},
        map="grid",
    )
    board = tab.page.get_by_role("application")
    tab.press("Door")
    board.focus()
    tab.keys("ArrowUp", "Enter")
    expect(board.locator(".wall")).to_have_attribute("d", "M0 -1h1v1h-1z")
    tab.press("Open or shut: door 1")
    expect(board.locator(".wall")).to_have_attribute("d", "")
    expect(board.locator(".door")).to_have_attribute("d", "M0 -1h1v1h-1z")
    board.focus()
    tab.keys("Enter")
    expect(board.locator(".door")).to_have_attribute("d", "")

    tab.press("Hazard")
    tab.page.locator(".map").get_by_label("Damage").fill("7")
    board.focus()
    tab.keys("ArrowDown", "ArrowRight", "Enter", "ArrowRight", "Enter")
    expect(board.locator(".hazard")).to_have_attribute("d", "M1 0h1v1h-1zM2 0h1v1h-1z")
    tab.click(tab.page.get_by_role("group", name="Ways to move").get_by_role("button").first)
    board.focus()
    tab.keys("Enter")
    expect(tab.hit_points("Mira")).to_have_text("31/38")


def test_a_third_side_is_set_up(tab):
    tab.press("New fight", "link")
    for words, pick in (("rogue", "Party: Rogue"), ("orc", "Foes: Orc"), ("wolf", "Foes: Wolf")):
        tab.search(words)
        tab.press(pick)
    tab.press("How it comes to the fight: Wolf")
    tab.fill(A_side_of_its_own="Beasts")
    tab.press("Apply")
    with tab.page.expect_response("**/api/fights*") as started:
        tab.press("Start the fight")
    sides = {each["name"]: each["side"] for each in started.value.json()["combatants"]}
    assert sides == {"Rogue": "party", "Orc": "foes", "Wolf": "Beasts"}


def test_a_turn_by_the_keyboard_alone(tab):
    tab.open_fight()
    tab.keys("Shift+Digit1")
    tab.type_die(12)
    tab.type_die(3)
    expect(tab.hit_points("Brute")).to_have_text("52/60")
    tab.keys("n")
    tab.expect_turn("Brute")
    tab.keys("z")
    tab.expect_turn("Mira")
    tab.keys("o", "Space", "d", "5", "Enter")
    expect(tab.hit_points("Mira")).to_have_text("33/38")
    expect(tab.page.locator("#actor")).to_be_focused()


def test_a_double_click_ends_one_turn(tab):
    tab.open_fight()
    mouse = tab.page.mouse
    tab.page.get_by_role("button", name="End turn").hover()
    for clicks_so_far in (1, 2):
        mouse.down(click_count=clicks_so_far)
        mouse.up(click_count=clicks_so_far)
        tab.settle()
        tab.page.get_by_role("button", name="End turn").hover()
    tab.expect_turn("Brute")


def test_a_second_tab_follows_and_a_stale_one_cannot_act(tab, open_tab):
    view = tab.open_fight()
    follower, stale = open_tab(f"/#/fights/{view['id']}"), open_tab()
    stale.page.route("**/revision*", lambda route: route.fulfill(json={"revision": 0}))
    stale.page.goto(f"/#/fights/{view['id']}")
    stale.expect_turn("Mira")
    tab.press("End turn")
    follower.expect_turn("Brute")
    stale.press("End turn")
    expect(stale.page.locator(".notice")).to_contain_text("moved on")
    stale.expect_turn("Brute")


def test_advice_and_a_simulation_leave_the_table_free(tab):
    tab.open_fight(  # three, since the advice in a duel is exact and has no brackets
        {"creature": MIRA, "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "initiative": 10},
        {"creature": "guard", "side": "party", "initiative": 1},
    )
    tab.press("Menu")
    tab.press("Simulate this encounter")
    tab.press("End turn")
    tab.expect_turn("Brute")
    expect(tab.page.locator(".chart").first).to_contain_text("%")
    tab.press("Close")
    tab.press("Advise me")
    # Its worker has a low priority, and waits long on a busy machine.
    expect(tab.page.locator(".advice").first).to_contain_text("%", timeout=120_000)
    expect(tab.front).to_contain_text("In brackets is the range")


def test_names_with_markup_stay_text(tab, open_tab):
    name = "<img src=x onerror=alert(1)><b>{name}</b>"
    tab.open_fight(
        {"creature": {**MIRA, "name": name}, "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "initiative": 10},
        title=name,
        map="grid",
    )
    tab.press(f"Details: {name}")
    expect(tab.page.locator(".sheet-name")).to_have_text(name)
    players, home = open_tab("/players"), open_tab()
    expect(players.row(name)).to_be_visible()
    expect(home.page.get_by_role("link", name=name)).to_be_visible()
    expect(tab.log).to_contain_text(name)
    for each in (tab, players, home):
        expect(each.page.locator("b, img[src=x]")).to_have_count(0)
