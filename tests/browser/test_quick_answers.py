"""The two cards of the first screen, worked as on a phone."""

import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = 390
LONG_WAIT = 120_000  # a duel's solution
ROGUE = "Mira: hp 200, AC 18, grapple +4, Escape Artist +11, Fort +2, dagger +7 (1d4+1)"
WEAKLING = "Mira: hp 4, AC 10, BAB +0, dagger +0 (1d2)"
BULLY = "Bully: hp 4, AC 10, BAB +1, dagger +1 (1d2)"
BLOCK = """Bog Thing CR 1
N Medium animal
Init +0; Senses Perception +0
AC 12, touch 10, flat-footed 12
hp 6 (1d8+2)
Fort +4, Ref +2, Will +0
Melee bite +2 (1d4 plus grab)
Str 14, Dex 10, Con 14, Int 2, Wis 10, Cha 5
Base Atk +0; CMB +2 (+6 grapple); CMD 12"""


def grapple(actor, foe, **keys):
    return "/#/grapple?" + urlencode({"actor": actor, "foe": foe, "given": "held", **keys})


def heading(tab):
    return tab.page.locator(".story h2")


def outcome(tab, text):
    return tab.page.locator(".outcome:visible").filter(has_text=text).first


def test_from_the_first_screen_to_a_chance_with_one_number(open_tab):
    tab = open_tab(width=PHONE)
    tab.page.get_by_role("link", name="I am in a grapple").click()
    tab.field("The foe").fill("ogre")
    first = tab.page.locator(".option summary").first
    expect(tab.page.locator(".option").filter(has_text="add to the figures").first).to_be_visible()
    tab.field("Escape Artist").fill("+11")
    tab.keys("Tab")
    # d20+11 against the ogre's d20+12 needs a lead of 2: 18 + 17 + ... + 1 of 400.
    expect(first).to_contain_text("42.8%Escape by Escape Artist")
    expect(tab.field("You")).to_have_value("escape artist +11")
    shared = open_tab(tab.page.url, width=PHONE)
    expect(shared.page.locator(".option summary").first).to_contain_text("42.8%")
    tab.page.goto("/#/grapple")
    expect(tab.field("You")).to_have_value("escape artist +11")


def test_a_whole_grapple_by_taps_and_then_a_real_fight(open_tab):
    tab = open_tab(grapple(ROGUE, "chuul"), width=PHONE)
    page = tab.page
    outcome(tab, "Success; free").dblclick()
    expect(heading(tab)).to_have_text("Mira is free, next to Chuul.")
    expect(page.locator(".steps li")).to_have_count(1)
    expect(page.locator(".ladder .current")).to_have_text("Free")
    outcome(tab, "Held").click()
    expect(heading(tab)).to_contain_text("Mira is held by Chuul")
    page.go_back()
    expect(heading(tab)).to_contain_text("Mira is free")
    tab.press("Step back")
    outcome(tab, "Failure").click()
    expect(page.locator(".steps li")).to_have_text(["Escape by Escape Artist. Failure."])
    tab.field("Hit points: Mira").fill("150")
    tab.keys("Enter")
    expect(page.locator(".steps li")).to_have_count(2)
    page.reload()
    expect(tab.field("Hit points: Mira")).to_have_value("150")
    page.get_by_role("button", name="Make it a fight").dblclick()
    tab.expect_turn("Mira")
    assert [each["title"] for each in tab.get("fights")].count("Mira – Chuul") == 1
    assert tab.fight({"id": page.url.rpartition("/")[2]}).combatants["Mira"].hp == 150


def test_a_state_a_rule_and_a_refusal(open_tab):
    tab = open_tab(grapple(ROGUE, "chuul"), width=PHONE)
    tab.press("Pinned")
    expect(heading(tab)).to_have_text("Mira is pinned by Chuul.")
    tab.page.locator(".option[open] .link").click()
    expect(tab.page.locator("dialog")).to_contain_text("grapple.escape")
    tab.keys("Escape")
    tab.press("Swallowed")
    expect(tab.page.locator(".quick-form")).to_contain_text("Chuul cannot swallow or engulf Mira")
    tab.field("The foe").fill("purple worm")
    expect(heading(tab)).to_have_text("Mira is inside Purple Worm.")
    tab.field("You").fill("<b>Mira</b>: hp 20, AC 18, Escap Artist +3")
    tab.keys("Enter")
    expect(tab.page.locator(".callout.bad")).to_contain_text("Did you mean “escape artist”?")
    tab.field("You").fill("<b>Mira</b>: hp 20, AC 18")
    expect(heading(tab)).to_contain_text("<b>Mira</b> is inside")


def test_a_pasted_foe_and_a_saved_character_travel_in_the_address(empty_server, open_tab):
    tab = open_tab("/#/grapple", width=PHONE)
    hero = {"name": "Ada", "rules": "pf1", "hp": 9, "ac": 14, "cmb": 3, "cmd": 15}
    tab.api("parties", {"name": "Ours", "rules": "pf1", "members": [{"creature": hero}]})
    tab.field("The foe").evaluate(
        """(input, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        BLOCK,
    )
    expect(heading(tab)).to_contain_text("held by Bog Thing")
    tab.page.get_by_role("button", name=re.compile("^Pick… You")).click()
    tab.page.locator("dialog").get_by_role("button", name="Ada").click()
    expect(heading(tab)).to_have_text("Ada is held by Bog Thing.")
    elsewhere = open_tab("/#" + tab.page.url.partition("#")[2], address=empty_server)
    # +3 against a CMD of 12, less 2 for being grappled, needs a 7.
    expect(elsewhere.page.locator(".option summary").first).to_contain_text("70.0%")


def test_the_list_does_not_wait_for_the_duel(empty_server, open_tab):
    tab = open_tab(address=empty_server, width=PHONE)
    waiting = []
    tab.page.route("**/quick/duel*", lambda route: waiting.append(route))
    tab.page.goto(grapple(WEAKLING, BULLY))
    duel = tab.page.locator(".duel")
    expect(tab.page.locator(".ladder")).to_be_visible()
    expect(outcome(tab, "Success")).to_be_visible()
    expect(duel).to_contain_text("Working it out")
    waiting[0].continue_()
    expect(duel.locator(".tag")).to_have_text("exact", timeout=LONG_WAIT)
    tab.page.unroute("**/quick/duel*")
    tab.field("The foe").fill("chuul")
    expect(duel.locator(".tag")).to_have_text("sampled", timeout=LONG_WAIT)
    expect(duel).to_contain_text("Not exact")


def test_surprise_is_rolled_and_opens_the_fight_that_was_rolled(open_tab):
    tab = open_tab(width=PHONE)
    page = tab.page
    page.get_by_role("link", name="Who is surprised?").click()
    for side, creature in (("Party", "Mira: Spot -60, Listen -60"), ("Foes", "tiger")):
        tab.field(f"{side}: a name").fill(creature)
        tab.keys("Enter")
    mira = page.locator(".chances li").filter(has_text="Mira")
    expect(mira).to_contain_text("100%", timeout=LONG_WAIT)
    tab.press("Make it a fight")
    expect(tab.notice).to_contain_text("hit points, AC")
    page.get_by_role("button", name=re.compile("^Edit “Mira")).click()
    page.keyboard.type(", hp 9, AC 12")
    tab.keys("Enter")
    tab.press("Roll it")
    expect(page.locator(".surprise-roll h2")).to_have_text("Surprised: Mira.", timeout=LONG_WAIT)
    told = page.locator(".sighting").inner_text()
    page.reload()
    expect(page.locator(".sighting")).to_have_text(told, use_inner_text=True)
    tab.press("Make it a fight")
    tab.expect_turn("Tiger")


@pytest.mark.parametrize(
    ("width", "locale", "scheme"), [(PHONE, "ru", "dark"), (1440, "en", "light")]
)
def test_the_cards_are_accessible_and_fit(open_tab, width, locale, scheme):
    tab = open_tab(width=width, locale=locale, color_scheme=scheme)
    cards = {
        "/#/grapple": ".quick-form",
        grapple("", "ogre"): ".ladder",
        grapple(WEAKLING, BULLY, after="escape=held"): ".duel table",
        "/#/surprise?party=fighter&foes=2*goblin&hiding=foes&seed=1": ".chances",
    }
    for address, last_drawn in cards.items():
        tab.page.goto(address)
        expect(tab.page.locator(last_drawn).first).to_be_visible(timeout=LONG_WAIT)
        tab.page.locator("details").evaluate_all("(all) => all.map((each) => (each.open = true))")
        found = Axe().run(tab.page)
        assert not found.violations_count, found.generate_report()
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width
