"""Prepared encounters and the saved party, on the first screen and in the set-up."""

import pytest
from browser.tab import BRUTE, MIRA
from playwright.sync_api import expect

FOES = [{"creature": BRUTE, "side": "foes", "initiative": -50}]


@pytest.fixture
def party(tab, request):
    members = [{"creature": MIRA | {"name": name}} for name in ("Mira", "Fenn", "Oda")]
    return tab.api("parties", {"name": request.node.name[5:40], "members": members})


def saved(tab, party):
    return {m["name"]: m["hp"] for m in tab.get(f"parties/{party['id']}")["members"]}


def open_party(tab, party):
    tab.page.reload()
    tab.click(tab.page.locator(f'[data-key="party:{party["id"]}"]'))


def wounded_in_a_fight(tab, party, amount, *more):
    view = tab.api("fights", {"encounter": {"combatant": [*FOES, *more]}, "party": party["id"]})
    wound = {"kind": "damage", "target": "Mira", "amount": amount}
    return tab.api(f"fights/{view['id']}/act", {"revision": view["revision"], "action": wound})


def test_carrying_over_asks_about_newer_wounds_and_offers_a_guest_a_place(tab, party):
    older = wounded_in_a_fight(tab, party, 4, {"creature": "rogue", "side": "party"})
    newer = wounded_in_a_fight(tab, party, 21)
    tab.api(f"fights/{newer['id']}/carry-over", {"revision": newer["revision"]})
    tab.page.goto(f"/#/fights/{older['id']}")
    tab.press("Menu")
    tab.press("Carry the wounds over")
    expect(tab.field("Mira: replace 17/38 with 34/38")).not_to_be_checked()
    expect(tab.field("Rogue")).to_be_checked()
    tab.press("Apply")
    expect(tab.notice).to_contain_text("keeps its wounds")
    assert saved(tab, party).keys() == {"Mira", "Fenn", "Oda", "Rogue"}
    assert saved(tab, party)["Mira"] == 17


def test_a_stale_party_dialog_says_so_and_overwrites_nothing(tab, party):
    open_party(tab, party)
    view = wounded_in_a_fight(tab, party, 21)
    tab.api(f"fights/{view['id']}/carry-over", {"revision": view["revision"]})
    tab.field("Hit points: Fenn").fill("30")
    tab.keys("Tab")
    expect(tab.notice).to_contain_text("nothing was saved")
    expect(tab.field("Hit points: Mira")).to_have_value("17")
    for label, value in (("Hit points", 30), ("Nonlethal", 3), ("Next initiative", "+14")):
        with tab.page.expect_response(lambda response: response.request.method == "PUT"):
            tab.field(f"{label}: Fenn").fill(str(value))
            tab.keys("Tab")
    mira, fenn, _oda = tab.get(f"parties/{party['id']}")["members"]
    assert (mira["hp"], fenn["hp"], fenn["nonlethal"], fenn["initiative"]) == (17, 30, 3, 14)


def test_a_party_is_moved_to_pathfinder_and_a_double_click_removes_one_member(tab, party):
    open_party(tab, party)
    tab.press("Move to Pathfinder…")
    expect(tab.page.get_by_text("CMD: — → 19").first).to_be_visible()  # 10 + 4 + Str 3 + Dex 2
    tab.press("Move the party")
    expect(tab.page.get_by_role("button", name="Move to D&D 3.5…")).to_be_visible()
    tab.page.get_by_role("button", name="Remove: Mira").dblclick()
    tab.press("Delete")
    expect(tab.page.locator(".members tbody tr")).to_have_count(2)
    assert list(saved(tab, party)) == ["Fenn", "Oda"]


def test_an_encounter_is_reopened_with_its_map_and_is_copied_simulated_and_exported(tab, party):
    scene = {"terrain": "swamp", "conditions": ["fog"], "walls": [[2, 2]]}
    keys = {"title": "Bog", "map": "grid", "scene": scene, "combatant": FOES}
    tab.api("encounters", {"encounter": keys, "party": party["id"]})
    tab.page.reload()
    tab.click(tab.page.locator(".prepared a", has_text="Bog"))
    expect(tab.field("Terrain")).to_have_value("swamp")
    board = tab.page.get_by_role("application")
    expect(board.locator(".wall")).to_have_attribute("d", "M2 2h1v1h-1z")
    board.focus()
    tab.keys("Enter", "ArrowUp", "ArrowUp", "Enter")  # picks the Brute, and puts it down
    expect(board.locator('[data-name="Brute"]')).to_have_attribute(
        "transform", "translate(0.5 -1.5)"
    )
    expect(tab.page.locator(".launch").get_by_text("not saved")).to_be_visible()
    tab.press("Save for later")
    expect(tab.notice).to_contain_text("is saved")
    tab.press("Tussle: all fights", "link")
    tab.press("More: Bog")
    with tab.page.expect_download() as file:
        tab.press("Export as an encounter file", "link")
    assert "at = [[0, -2]]" in file.value.path().read_text(encoding="utf-8")
    tab.press("Make a copy")
    tab.press("More: Bog (2)")
    tab.press("Simulate")
    expect(tab.page.locator(".chart").first).to_contain_text("Party")
