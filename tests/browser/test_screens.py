"""Every screen, checked for accessibility, for its width and for its language."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = 375
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll(".pane, .dialog-body")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""
CUT_OFF = """() => [...document.querySelectorAll(".action *, .results *, dialog button")]
    .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.textContent)"""
# Names of things that are the same in any language, and the ids of rules and settings.
UNTRANSLATED = re.compile(
    r"Tussle|English|Pathfinder|D&D|Markdown|JSON|Enter|\d*d\d+|\b[a-z]+(?:[-.][a-z]+)+\b|4e|visibility|newcomers|Shift"
)


def screens(tab):
    """Walks through the screens in any language, and yields at each."""
    page = tab.page

    def click(selector):
        tab.click(page.locator(selector).first)

    def pane(index):
        if page.locator(".tabs").is_visible():
            tab.click(page.locator(".tabs button").nth(index))

    expect(page.locator(".example").first).to_be_visible()
    yield "home", "main"
    click(".welcome a")
    click(".results .small")
    click(".setup summary")
    expect(page.locator('[data-key="title"]')).to_be_visible()
    yield "set-up", "main"
    members = [{"creature": "fighter", "hp": 7}, {"creature": "rogue"}]
    party = tab.api("parties", {"name": "№ 1", "members": members})
    keys = {"title": "№ 2", "map": "grid", "combatant": [{"creature": "ogre", "side": "foes"}]}
    tab.api("encounters", {"encounter": keys, "party": party["id"]})
    click(".brand")
    expect(page.locator(".prepared")).to_be_visible()
    yield "prepared", "main"
    click(".prepared a")
    expect(page.locator(".token").first).to_be_visible()
    yield "prepared set-up", "main"
    tab.open_fight(
        {"creature": "fighter", "side": "party", "initiative": 20},
        {"creature": "tiger", "side": "foes", "initiative": 10},
        map="grid",
    )
    tab.click(page.locator(".turn .minor").nth(-2))
    yield "waiting", "dialog"
    tab.keys("Escape")
    pane(0)
    click('[data-key="newcomer"]')
    expect(page.locator(".results .small").first).to_be_visible()
    yield "newcomers", "dialog"
    tab.keys("Escape")
    click("button.name")
    yield "rulings", "main"
    click('[data-key="hold"]')
    click("dialog .primary")
    click(".combatant .icon-more")
    expect(page.locator(".sheet")).to_be_visible()
    yield "combatant", "dialog"
    click('[data-key="edit"]')
    expect(page.locator(".dialog-foot")).to_be_visible()
    yield "figures", "dialog:has(.dialog-foot)"
    tab.keys("Escape")
    tab.keys("Escape")
    pane(1)
    click('[data-key="forbidden:summary"]')
    expect(page.locator(".armor").first).to_be_visible()
    yield "grapple", "main"
    click(".action")
    yield "question", "main"
    page.goto("/players")
    expect(page.locator(".prompt")).to_be_visible()
    yield "players", "main"
    view = tab.api("fights", {"example": "tiger-ambush"})
    page.goto(f"/#/fights/{view['id']}")
    expect(page.locator(".opening")).to_be_visible()
    yield "opening", "main"


@pytest.mark.parametrize(
    ("locale", "width", "theme"), [("en", 1440, "light"), ("ru", PHONE, "dark")]
)
def test_every_screen_is_accessible_fits_and_is_in_one_language(
    empty_server, open_tab, locale, width, theme
):
    tab = open_tab(address=empty_server, locale=locale, width=width, color_scheme=theme)
    axe, faults = Axe(), []
    for name, region in screens(tab):
        for violation in axe.run(tab.page, options={"resultTypes": ["violations"]}).response[
            "violations"
        ]:
            if violation["impact"] in ("serious", "critical"):
                faults += [(name, violation["id"], node["html"]) for node in violation["nodes"]]
        faults += [(name, "scrolls sideways", box) for box in tab.page.evaluate(SIDEWAYS)]
        if width == PHONE:
            faults += [(name, "cut off", text) for text in tab.page.evaluate(CUT_OFF)]
        if locale == "ru":
            text = UNTRANSLATED.sub("", tab.page.locator(region).inner_text())
            faults += [(name, "English", word) for word in re.findall(r"[A-Za-z]{3,}", text)]
    assert not faults, "\n".join(map(str, faults))


def test_the_language_and_the_theme_are_remembered_and_plurals_are_russian(tab):
    tab.press("Light or dark")
    tab.press("Русский")
    expect(tab.page.get_by_role("link", name="Новый бой")).to_be_visible()
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(21, 24, 27)")
    tab.open_fight()
    expect(tab.log).to_contain_text("настройка: до каких пор застигнут врасплох")
    for rounds, condition, words in (
        (21, 0, "21 раунд"),
        (3, 1, "3 раунда"),
        (11, 2, "11 раундов"),
    ):
        tab.select("Brute")
        tab.fill(Раунды=rounds)
        tab.click(tab.page.locator('[data-key="conditions"] .chip').nth(condition))
        expect(tab.row("Brute").get_by_text(words, exact=True)).to_be_visible()
