"""Creatures from files, whatever they were saved as."""

from blocks.samples import CLASSIC
from playwright.sync_api import expect


def choose(tab, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    tab.page.locator("input[type=file]").set_input_files(file)


def test_a_wrong_guess_at_an_encoding_is_told_and_can_be_put_right(empty_server, open_tab):
    tab = open_tab(address=empty_server)
    tab.press("New fight", "link")
    tab.press("Paste")
    choose(tab, "mira.txt", CLASSIC.replace("Bog Strangler", "Мира").encode("cp1251"))
    expect(tab.page.locator(".sheet")).to_contain_text("was read as cp12")
    tab.page.get_by_label("Encoding").select_option("cp1251")
    expect(tab.page.locator(".sheet-name")).to_have_text("Мира")
    expect(tab.page.locator(".sheet")).not_to_contain_text("was read as")
    tab.press("Only keep in my library")
    expect(tab.page.get_by_text("Added: 1.")).to_be_visible()
    kept = tab.page.request.get("/api/creatures?imported=true").json()
    assert [each["name"] for each in kept] == ["Мира"]
