"""Three encounters prepared ahead and fought in a row by one party, across a restart."""

import re

import pytest
from browser.conftest import serving
from browser.windows import ChromiumWindow


@pytest.fixture(params=["chromium", "firefox"])
def window(request):
    if request.param == "chromium":
        yield ChromiumWindow(request.getfixturevalue("open_tab")("about:blank"))
        return
    opened = request.getfixturevalue("firefox")
    yield opened
    # Firefox also logs what the page has handled: the evening's one refusal, and any request that
    # was under way as the window left the page.
    assert [error for error in opened.errors if not re.search("wall|does not answer", error)] == []


def prepare(window):
    window.press("New fight")
    window.press("Type in")
    window.fill(Name="Mira", Hit_points=47, AC=19, Initiative="+2")
    window.fill(Attack="longsword +9 (1d8+5)", Skills="Spot +5, Listen +3")
    window.press("Party: typed character")
    window.sees(".recruit", "Mira")
    window.press("Save the party")
    window.sees(".member", "47/47")
    window.press("Bestiary")
    for title, foe in (("The gate", "Ogre"), ("The yard", "Wolf"), ("The hall", "Orc")):
        window.fill(Search=foe)
        window.sees(".results li:first-child strong", foe)
        window.click(".results li:first-child button", "Foes")
        window.sees(".recruit", foe)
        if title == "The hall":
            window.press("Square map")
            window.press("Wall")
            window.click(".token circle:last-of-type + text")  # a token's square takes no wall
            window.sees(".notice", "wall")
            window.keys("ArrowUp", "ArrowUp", "Enter")
            window.sees(".board:has(.wall[d^=M]) title", foe)
        window.fill(Title=title)
        window.press("Save for later")
        window.sees(".notice", title)
    window.press("Tussle: all fights")


def begin(window, wounds):
    window.sees(".combatant .hp", wounds)
    window.press("Go on")
    window.fill(or_the_total=40)
    window.keys("Enter")
    window.sees("#actor", "Mira")


def hurt(window, whom, amount):
    window.click(".pickers button", whom)
    window.fill(Amount=amount)
    window.keys("Enter")


def test_three_prepared_encounters_in_a_row_across_a_restart(window, tmp_path):
    with serving(tmp_path / "home") as address:
        window.goto(address)
        prepare(window)
        window.press("Start “The gate”")
        begin(window, "47/47")
        window.click(".action", "Attack: longsword")
        window.press("A hit")
        window.sees(".question", "amage")
        window.fill(or_the_total=9, Extra_bonus="+2")
        window.keys("Enter")
        window.sees(".log", "Ogre takes 11 damage")
        hurt(window, "Party", "+12")
        window.sees(".combatant .hp", "35/47")
        hurt(window, "Foes", 200)
        window.press("On to “The yard”")
        window.sees(".combatant", "Wolf")
        begin(window, "35/47")
        hurt(window, "Party", 18)
        window.sees(".combatant .hp", "17/47")
        window.goto("about:blank")

    with serving(tmp_path / "home") as address:
        window.goto(address)
        window.click("a[href^='#/fights']", "The yard")
        window.sees(".combatant .hp", "17/47")
        hurt(window, "Foes", 200)
        window.press("On to “The hall”")
        window.sees(".board:has(.wall[d^=M]) title", "Orc")
        begin(window, "17/47")
        hurt(window, "Party", 2)
        window.sees(".combatant .hp", "15/47")
        hurt(window, "Foes", 200)
        window.press("Next fight, with these wounds")
        window.sees(".member", "15/47")
        window.goto("about:blank")
