"""The links that the release of format 2 gave, and what it kept in the browser, still open."""

import gzip
import json
import re
from pathlib import Path

import pytest
from browser.hosting import LOADING_MS, site_windows
from playwright.sync_api import expect

FIXTURES = Path(__file__).parents[1] / "released" / "format-2"
KEPT = json.loads((FIXTURES / "browser.json").read_text(encoding="utf-8"))
_PUT_BACK = """async ([{ name, version, store, entries }, texts]) => {
  Object.assign(localStorage, texts);
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => request.result.createObjectStore(store);
  await new Promise((resolve) => (request.onsuccess = resolve));
  const transaction = request.result.transaction(store, "readwrite");
  for (const [key, value] of entries)
    transaction.objectStore(store).put(Array.isArray(value) ? new Uint8Array(value) : value, key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""


def test_the_link_of_a_grapple_opens_with_its_steps(open_tab):
    tab = open_tab("/" + KEPT["addresses"]["grapple"])
    steps = ["Escape by Escape Artist. Failure.", "Hit points: Mira 150."]
    expect(tab.page.locator(".steps li")).to_have_text(steps, timeout=LOADING_MS)
    expect(tab.page.locator(".story h2")).to_have_text("Mira is held by Ogre.")
    expect(tab.field("Hit points: Mira")).to_have_value("150")


def test_the_link_of_a_surprise_opens_with_its_roll(open_tab):
    """Mira has −60 to notice two tigers that hide 30 ft away."""
    tab = open_tab("/" + KEPT["addresses"]["surprise"])
    rolled = tab.page.locator(".surprise-roll h2")
    expect(rolled).to_have_text("Surprised: Mira.", timeout=LOADING_MS)
    expect(tab.page.locator(".chances").last).to_contain_text("Tiger 2", timeout=LOADING_MS)
    expect(tab.field("Distance")).to_have_value("30")


@pytest.mark.xdist_group("site")
def test_what_the_site_kept_opens_whole(chromium, host):
    database = json.loads(gzip.decompress((FIXTURES / "site-database.json.gz").read_bytes()))
    with site_windows(chromium, host) as opened:
        tab = opened()
        tab.page.evaluate(_PUT_BACK, [database, KEPT["localStorage"]])
        tab.reload()
        view = tab.api("fights/1/answer", {"revision": tab.get("fights/1")["revision"], "reply": 5})
        assert tab.fight(view).combatants["Bog Strangler"].hp == 45 - (5 + 3)
        assert tab.api("fights", {"prepared": 1})["title"] == "The bog"  # of the library's creature
        tab.goto("./#/encounters/1")
        expect(tab.field("Title")).to_have_value("The deep bog")  # typed, and not yet saved
        tab.goto("./#/grapple")
        expect(tab.field("You")).to_have_value(re.compile("^Mira: hp 200, AC 18"))
