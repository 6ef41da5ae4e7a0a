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
    expect(tab.page.locator("p.callout")).to_contain_text("was read as cp12")
    tab.page.get_by_label("Encoding").select_option("cp1251")
    expect(tab.page.locator(".sheet-name")).to_have_text("Мира")
    expect(tab.page.locator(".sheet")).not_to_contain_text("was read as")
    tab.press("Only keep in my library")
    expect(tab.page.get_by_text("Added: 1.")).to_be_visible()
    kept = tab.page.request.get("/api/creatures?imported=true").json()
    assert [each["name"] for each in kept] == ["Мира"]


def test_an_encounter_file_is_shown_under_its_guessed_encoding_and_another_is_chosen(
    empty_server, open_tab
):
    tab = open_tab(address=empty_server)
    sides = [("Олексій", "party"), ("Ґудзь", "foes")]
    text = "".join(
        f'[[combatant]]\ncreature = "orc"\nname = "{n}"\nside = "{s}"\n' for n, s in sides
    )
    choose(tab, "bridge.toml", text.encode("cp1251"))
    expect(tab.page.locator("dialog")).to_contain_text("was read as")
    tab.field("Encoding").select_option("cp1250")
    expect(tab.front).to_contain_text("Îëĺęńłé")
    tab.field("Encoding").select_option("cp1251")
    expect(tab.front).to_contain_text("Олексій")
    tab.front.get_by_role("button", name="Start").dblclick()
    expect(tab.row("Олексій")).to_be_visible()
    assert len(tab.get("fights")) == 1
