"""Files and zips on their way into the library, through the first screen's dialog."""

import zipfile

from axe_playwright_python.sync_playwright import Axe
from blocks.samples import CLASSIC
from playwright.sync_api import expect


def sheet(hp):
    rows = f"Name,HP,AC\nМира,{hp},19\n".encode("cp866")
    return {"name": "party.csv", "mimeType": "text/csv", "buffer": rows}


def choose(tab, files):
    tab.page.locator("dialog input[type=file]").set_input_files(files)


def test_several_files_with_every_field_filled_and_a_creature_replaced(open_tab, empty_server):
    tab = open_tab(address=empty_server, width=390)
    tab.page.get_by_role("button", name="Import creatures").dblclick()
    dialog = tab.page.get_by_role("dialog", name="Import creatures")
    dialog.get_by_label("Edition").select_option("pf1")
    dialog.get_by_label("Encoding").select_option("cp866")
    notes = {"name": "<b>notes.txt", "mimeType": "text/plain", "buffer": b"Buy rope."}
    choose(tab, [notes, sheet(38)])
    expect(dialog).to_contain_text("Added: 1.")
    expect(dialog.locator(".callout.bad")).to_contain_text("<b>notes.txt")
    assert not Axe().run(tab.page).violations_count
    choose(tab, sheet(40))
    tab.page.get_by_role("button", name="Replace them").click()
    expect(dialog).to_contain_text("Replaced: 1.")
    [mira] = tab.get("creatures?imported=true&rules=pf1")
    assert (mira["name"], mira["hp"]) == ("Мира", 40)


def test_nothing_is_stored_under_a_guessed_encoding_until_its_letters_are_checked(
    open_tab, empty_server
):
    tab = open_tab(address=empty_server)
    block = CLASSIC.replace("Bog Strangler", "Мира").encode("cp1251")
    file = {"name": "mira.txt", "mimeType": "text/plain", "buffer": block}
    tab.press("Import creatures")
    check = tab.page.get_by_role("dialog", name="Check the letters")
    choose(tab, file)
    expect(check).to_contain_text("was read as cp12")
    tab.keys("Escape")
    expect(tab.page.get_by_role("dialog")).to_contain_text("Nothing of it was stored.")
    choose(tab, file)
    for encoding, name in (("cp1252", "Ìèðà"), ("cp1251", "Мира")):
        check.get_by_label("Encoding").select_option(encoding)
        expect(check).to_contain_text(name)
    assert tab.get("creatures?imported=true") == []
    check.get_by_role("button", name="Import creatures").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("Added: 1.")
    assert [each["name"] for each in tab.get("creatures?imported=true")] == ["Мира"]


def test_a_bestiary_shows_its_progress_and_can_be_cancelled(tab, tmp_path):
    with zipfile.ZipFile(tmp_path / "book.zip", "w") as archive:
        for number in range(5_000):
            archive.writestr(f"{number}.txt", CLASSIC)
    tab.press("Import creatures")
    choose(tab, tmp_path / "book.zip")
    expect(tab.page.get_by_role("progressbar")).to_have_attribute("aria-valuemax", "5000")
    tab.press("Cancel")
    expect(tab.front).to_contain_text("Cancelled. Nothing of it was stored.")
    assert tab.get("creatures?imported=true") == []
