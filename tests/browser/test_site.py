"""The static site: the same table, with Python, the workers and the storage in the browser."""

import zipfile
from pathlib import Path

import pytest
from blocks.samples import CLASSIC
from blocks.test_tables import PARTY, as_ods
from browser import windows
from browser.hosting import LOADING_MS, Host, compressed_size, site_windows
from browser.tab import BRUTE, MIRA
from browser.test_quick_answers import BULLY, WEAKLING, grapple
from playwright.sync_api import expect
from static_site import building, bundles

import tussle
from tussle.api.creatures import import_creatures, search_creatures
from tussle.api.examples import example_files

pytestmark = pytest.mark.xdist_group("site")  # so that it is built once
FAULTS = Path(__file__).parents[1] / "blocks" / "faults"
NOTE = "```statblock\nname: Newt\nAC: 14\nHP: 4\nHD: 1d8\nCMD: 6\nmelee: bite +4 (1d3)\n```\n"


@pytest.fixture(scope="module")
def tab(chromium, site_folder):
    """One for the tests that can share it, as starting Python is most of their time."""
    with Host(site_folder) as host, site_windows(chromium, host) as opened:
        yield opened()


def hurt(tab, name, amount):
    tab.select(name)
    tab.fill(Amount=amount)
    tab.press("Damage")


def test_a_seeded_fight_has_the_events_that_it_has_in_the_library(tab):
    for example in example_files():
        encounter = tussle.load_encounter(example)
        unattended = {"dice": "roll", "reactions": "tactic"}
        controls = dict.fromkeys(["", *(entry.side for entry in encounter.entries)], unattended)
        view = tab.api("fights", {"example": example.stem, "seed": 7, "controls": controls})
        if view["phase"] != "over":
            tab.api(f"fights/{view['id']}/play", {"revision": view["revision"]})
        fight = tussle.Fight(encounter, 7)
        if not fight.over:
            fight.play()
        assert tab.fight(view).events == fight.events, example.stem


def test_long_sums_hold_up_no_step_and_can_be_cancelled(tab):
    view = tab.open_fight()
    endless = tab.api("simulations", {"fight": view["id"], "count": 100_000})
    path = f"simulations/{endless['id']}"
    tab.until(lambda: tab.get(path)["done"])
    hurt(tab, "Brute", 7)
    expect(tab.hit_points("Brute")).to_have_text("53/60")
    assert tab.get(f"fights/{view['id']}/advice?seconds=0.1")["suggestions"]
    assert tab.get(path)["state"] == "running"
    tab.send("DELETE", path)
    stopped = tab.ended(path)
    assert (stopped["state"], stopped["done"] > 0) == ("cancelled", True)

    asked = {"fight": view["id"], "from_here": True, "count": 20, "seed": 3}
    path = f"simulations/{tab.api('simulations', asked)['id']}"
    ended = tab.ended(path)
    expected = tussle.simulate(tab.fight(view), 20, 3).to_json()
    assert (ended["result"]["rounds"], ended["state"]) == (expected["rounds"], "done")


def test_the_quick_answers_and_the_solver(tab):
    tab.goto("." + grapple("Mira: hp 20, AC 18, Escape Artist +11", "ogre"))
    page = tab.page
    # d20+11 against the ogre's d20+12 needs a lead of 2: 18 + 17 + ... + 1 of 400.
    expect(page.locator("main")).to_contain_text("42.8%", timeout=LOADING_MS)
    tab.goto("." + grapple(WEAKLING, BULLY))  # which gives up the first one's duel
    expect(page.locator(".duel .tag")).to_have_text("exact", timeout=LOADING_MS)
    expect(page.locator(".ladder")).to_be_visible()
    tab.goto("./#/surprise?party=fighter&foes=2*goblin&hiding=foes&seed=1")
    expect(page.locator(".chances").first).to_contain_text("%", timeout=LOADING_MS)
    tab.press("Make it a fight")
    expect(tab.row("Goblin 2")).to_be_visible()


def test_two_tabs_that_write_at_once_lose_nothing(open_site):
    one = open_site()
    view = one.open_fight()
    other = open_site(f"./#/fights/{view['id']}")
    hurt(one, "Brute", 7)
    expect(other.hit_points("Brute")).to_have_text("53/60")

    for name, tab in (("one", one), ("other", other)):
        parties = [{"name": f"{name} {n}", "members": [{"creature": MIRA}]} for n in range(4)]
        tab.begin_on_signal("parties", parties)
    one.page.evaluate("new BroadcastChannel('go').postMessage('')")
    assert [tab.statuses() for tab in (one, other)] == [[201] * 4] * 2
    assert len({party["name"] for party in one.get("parties")}) == len(other.get("parties")) == 8

    revision = one.get(f"fights/{view['id']}")["revision"]
    for tab in (one, other):
        tab.begin_on_signal(f"fights/{view['id']}/undo", [{"revision": revision}])
    one.page.evaluate("new BroadcastChannel('go').postMessage('')")
    assert sorted(one.statuses() + other.statuses()) == [200, 409]


def test_a_step_that_cannot_be_stored_is_not_taken_and_the_page_says_why(open_site):
    tab = open_site()
    view = tab.open_fight()
    tab.page.evaluate(_ANOTHER_DATABASE)
    hurt(tab, "Brute", 7)
    expect(tab.notice).to_contain_text("refuses to store")
    assert tab.fight(view).combatants["Brute"].hp == 60
    tab.page.reload()
    expect(tab.strip).to_contain_text("does not let Tussle store", timeout=LOADING_MS)


# A database of a later version is one that the browser will not open for the table.
_ANOTHER_DATABASE = """async () => {
  const [{ name }] = await indexedDB.databases();
  await new Promise((resolve) => (indexedDB.open(name, 2).onsuccess = resolve));
}"""


def test_a_full_storage_refuses_a_step_until_there_is_room(open_site, host):
    tab = open_site("players.html")
    browser = tab.page.context.new_cdp_session(tab.page)
    tab.wait_until_kept_offline()
    browser.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": 1})
    party = {"name": "Heroes", "members": [{"creature": MIRA}]}
    status, answer = tab.send("POST", "parties?lang=ru", party)
    assert (status, answer["error"]["code"]) == (507, "browser-full")
    assert "не осталось места" in answer["error"]["text"]
    assert tab.get("parties") == []
    browser.send("Storage.overrideQuotaForOrigin", {"origin": host.origin})
    assert tab.api("parties", party)["id"] == 1


def test_a_backup_takes_a_fight_to_the_server_and_back(open_site, open_tab, empty_server):
    def move(source, target, button):
        source.press("Tussle: all fights", "link")
        with source.page.expect_download() as saved:
            source.press("Save a backup", "link")
        assert saved.value.suggested_filename.endswith(".tussle")
        target.press("Restore a backup")
        with target.page.expect_file_chooser() as chooser:
            target.press(button)
        chooser.value.set_files(saved.value.path())

    def go_on(tab):
        expect(tab.front).to_contain_text("Restored. Fights: 1,")
        tab.press("Close")
        tab.press("Mira", "link", exact=False)

    site, server = open_site(), open_tab(address=empty_server)
    site.open_fight()
    site.click(site.action("Attack: longsword"))
    site.type_die(15)
    move(site, server, "Add to what is here")
    go_on(server)
    server.type_die(4)
    expect(server.hit_points("Brute")).to_have_text("51/60")
    move(server, site, "Replace what is here")
    site.press("Replace everything")
    go_on(site)
    expect(site.hit_points("Brute")).to_have_text("51/60")


def test_every_format_is_imported_as_the_library_imports_it(tab, tmp_path):
    garbled = CLASSIC.replace("Bog Strangler", "Étrangleur").encode().decode("cp1252")
    files = {path.name: path.read_bytes() for path in FAULTS.glob("*.*")}
    files |= {"a.ods": as_ods(Party=PARTY), "note.md": NOTE, "garbled.txt": garbled}
    book = tmp_path / "book.zip"
    with zipfile.ZipFile(book, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    imported, errors = import_creatures([book])
    assert errors == []
    assert {"Newt", "Étrangleur"} <= {each.creature.name for each in imported}

    tab.goto("./#/")
    tab.press("Import creatures")
    dialog = tab.page.get_by_role("dialog")
    dialog.locator("input[type=file]").set_input_files(book)
    check = tab.page.get_by_role("dialog", name="Check the letters")  # two sheets are not Unicode
    check.get_by_role("button", name="Import creatures").click()
    expect(dialog).to_contain_text(f"Added: {len(imported)}.", timeout=LOADING_MS)
    for query in ("imported=true", "q=strnagler"):
        found = search_creatures(query.partition("q=")[2], imported="imported" in query)
        cards = tab.get(f"creatures?{query}")
        assert [(c["name"], c["hp"], c["ac"]) for c in cards] == [
            (c.name, c.hp, c.ac) for c in found
        ]
    prepared = tab.api(
        "encounters",
        {
            "encounter": {
                "combatant": [
                    {"creature": "Newt", "side": "foes"},
                    {"creature": BRUTE, "side": "party"},
                ],
                "rules": "pf1",
            }
        },
    )
    assert tab.send("GET", f"encounters/{prepared['id']}/encounter.toml")[0] == 200


def test_a_new_version_takes_over_with_the_data_and_mixes_no_files(
    open_site, host, tmp_path, monkeypatch
):
    old = open_site()
    view = old.open_fight()
    old.wait_until_kept_offline()
    old_script = old.page.get_attribute("[type=module]", "src")

    [python], [own] = host.folder.glob("python-*"), host.folder.glob("tussle-*/*")
    page = building.page_files()
    page["static/js/table.js"] += b'document.body.dataset.version = "new";'
    monkeypatch.setattr(building, "page_files", lambda: page)
    bundles.write(tmp_path, building.site_files(bundles.read(python), own.read_bytes(), b""))
    host.folder, host.asked = tmp_path, []
    old.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(old.strip).to_contain_text("A new version of Tussle is ready.", timeout=LOADING_MS)
    assert [path for path in host.asked if path.endswith(".bin")] == []

    # The host no longer has the old files, and the old page still finds them.
    assert old.page.evaluate("async (path) => (await fetch(path)).status", old_script) == 200
    old.press("Dismiss")
    hurt(old, "Brute", 7)
    expect(old.hit_points("Brute")).to_have_text("53/60")
    old.reload()
    expect(old.page.locator("body")).to_have_attribute("data-version", "new")
    assert old.fight(view).combatants["Brute"].hp == 53
    old.until(lambda: len(old.page.evaluate("caches.keys()")) == 1)


def test_the_first_screen_comes_before_python_and_a_failed_download_is_told(chromium, host):
    context = chromium.new_context(locale="ru-RU")
    try:
        page, held = context.new_page(), []
        page.route("**/wasm.bin", lambda route: held.append(route))
        page.goto(host.address)
        expect(page.get_by_role("link", name="Новый бой")).to_be_visible()
        expect(page.locator(".site-strip")).to_contain_text("МБ")
        bar = page.get_by_role("progressbar")
        assert int(bar.get_attribute("aria-valuenow")) < int(bar.get_attribute("aria-valuemax"))
        faults = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert {each["errorId"] for each in faults["installabilityErrors"]} <= {"in-incognito"}
        held[0].abort()
        expect(page.locator(".site-strip")).to_contain_text("Проверьте соединение")
    finally:
        context.close()


def test_firefox_plays_a_step_and_has_it_offline(host, firefox, monkeypatch):
    monkeypatch.setattr(windows, "PATIENCE_SECONDS", LOADING_MS // 1000)
    firefox.goto(host.address)
    firefox.click(".example", "The tiger")
    firefox.sees(".combatant", "Tiger")
    firefox.press("Menu")
    firefox.press("End the fight now")
    firefox.sees(".after", "Simulate this encounter")
    firefox.press("Tussle: all fights")
    firefox.sees("main", "works offline")
    host.stop()
    firefox.goto("about:blank")
    firefox.goto(host.address)
    firefox.click("a.entry", "The tiger")
    firefox.press("Simulate this encounter")
    firefox.sees(".charts", "Who wins")
    assert firefox.errors == []


def test_it_is_at_most_15_megabytes(site_folder):
    assert compressed_size(site_folder) <= 15e6


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="holds other files"):
        building.build(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
