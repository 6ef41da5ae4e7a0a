"""A whole evening through the page, in each edition, with the dice typed in."""

import json
from typing import NamedTuple

import pytest
from blocks.samples import CLASSIC, PATHFINDER
from playwright.sync_api import expect

PARTY_SHEET = "Name,HP,AC,Attack\nMira,38,19,longsword +9 (1d8+5)\nFenn,24,17,rapier +6 (1d6+1)\n"


class Evening(NamedTuple):
    edition: str
    block: str
    monster: str
    limb: str
    odds: str  # of its first attack on Mira, flat-footed at AC 17
    grab: list[int]  # the dice from its hit to the hold
    escape: list[int]


EVENINGS = [
    # +8 hits on a 9. Its grapple check beats hers, and it constricts for 2d6+5.
    Evening("D&D 3.5", CLASSIC, "Bog Strangler", "tentacle", "60%", [18, 3, 2], [20, 2]),
    # +10 hits on a 7. Its check beats her CMD; her natural 20 breaks free.
    Evening("Pathfinder", PATHFINDER, "Cliff Stalker", "bite", "70%", [18], [20]),
]


def set_up(tab, evening):
    page = tab.page
    tab.press("New fight", "link")
    tab.press(evening.edition)
    expect(page.get_by_role("button", name=evening.edition, pressed=True)).to_be_visible()
    tab.press("Party: Rogue")
    tab.search("goblin")
    tab.press("Foes: Goblin")
    tab.field("How many: Goblin").fill("6")
    tab.press("Type in")
    tab.fill(Name="Mira", Hit_points=38, AC=19, Base_attack=4, Strength=17, Dexterity=14)
    tab.fill(Attack="longsword +9 (1d8+5/19-20)")
    tab.press("Party: typed character")
    expect(page.locator(".recruit", has_text="Mira")).to_be_visible()
    tab.fill(Party_name=f"Heroes of {evening.edition}")
    tab.press("Save the party")
    tab.press("Paste")
    tab.fill(Stat_blocks=evening.block)
    expect(page.locator(".sheet")).to_contain_text(evening.monster)
    tab.press("Foes: 1 creature understood")
    for name, initiative in ((evening.monster, 15), ("Goblin", 1)):
        tab.press(f"How it comes to the fight: {name}")
        tab.fill(Initiative=initiative)
        tab.press("Apply")
    tab.field(f"Hiding: {evening.monster}").check()
    tab.field("Terrain").select_option("dense-forest")
    tab.press("Moonlight")
    tab.reload()
    expect(page.locator(".launch")).to_contain_text("2 against 7")
    tab.press("Start the fight")


def start(tab, players, evening):
    page = tab.page
    expect(tab.row("Goblin 6")).to_be_visible()
    # Whether a sound counts as a warning is asked only if the dice fall that way.
    while not page.get_by_role("button", name="Go on").is_visible():
        tab.keys("Enter")
    sides = page.locator(".opening .side")
    expect(sides.filter(has_text="Party").locator(".entry .hint").first).to_contain_text(" ft")
    for side, correction in (("Party", "All unaware"), ("Foes", "All aware")):
        tab.click(sides.filter(has=page.get_by_role("heading", name=side)).get_by_text(correction))
    expect(players.row("Mira")).to_be_visible()
    assert evening.monster not in players.page.content()
    tab.press("Surprise round")
    tab.fill(Mira=22, Rogue=12)
    tab.press("Set the order")
    tab.expect_turn(evening.monster)
    expect(page.locator(".round")).to_have_text("Surprise round")


def fight(tab, players, evening):
    page, monster = tab.page, evening.monster
    tab.press(f"Ask for real dice: {monster}")
    tab.click(page.get_by_role("group", name="Target").get_by_role("button", name="Mira"))
    attack = tab.action(f"Attack: {evening.limb}")
    expect(attack.locator(".odds")).to_have_text(evening.odds)
    tab.click(attack)
    tab.type_die(2)
    expect(tab.log).to_contain_text("a miss")
    tab.press("Undo")
    expect(tab.log).not_to_contain_text("a miss")
    tab.type_die(15)

    tab.reload()
    expect(tab.question).to_contain_text("amage")
    tab.type_die(4)
    expect(tab.hit_points("Mira")).to_have_text("29/38")  # either limb adds 5
    for die in evening.grab:
        tab.type_die(die)
    expect(page.locator(".hold")).to_contain_text(f"{monster} holds Mira")
    expect(page.locator(".defender", has_text="AC: Mira")).to_contain_text(monster)
    expect(players.page.locator(".hold")).to_contain_text(f"{monster} holds Mira")
    expect(players.hit_points("Mira")).to_have_text(tab.hit_points("Mira").text_content())
    assert not any(sign.isdigit() for sign in players.row(monster).text_content())

    while page.locator("#actor").text_content() != "Mira":
        tab.press("End turn")
    expect(page.locator(".round")).to_have_text("Round 1")
    tab.click(tab.action("Escape"))
    expect(players.page.locator(".prompt")).to_contain_text("Mira")
    for die in evening.escape:
        tab.type_die(die)
    expect(page.locator(".hold")).to_have_count(0)

    tab.press("Foes")
    tab.fill(Amount=200)
    tab.press("Damage")
    expect(page.locator(".after")).to_be_visible()


def wind_up(tab, evening):
    page = tab.page
    wounds = tab.hit_points("Mira").text_content()
    with page.expect_download() as log:
        tab.press("Export the log (Markdown)", "link")
    assert f"{evening.monster} attacks Mira" in log.value.path().read_text(encoding="utf-8")
    with page.expect_download() as saved:
        tab.press("Export the fight (JSON)", "link")
    assert json.loads(saved.value.path().read_bytes())
    tab.press("Roll initiative ahead")
    while tab.question.is_visible():
        tab.type_die(10)
    tab.press("Next fight, with these wounds")
    expect(page.locator(".recruit .tag", has_text="Mira")).to_contain_text(f"{wounds} · initiative")

    tab.press("Tussle: all fights", "link")
    page.locator("input[type=file]").set_input_files(saved.value.path())
    expect(tab.hit_points("Mira")).to_have_text(wounds)


def play(tab, players, evening):
    set_up(tab, evening)
    start(tab, players, evening)
    fight(tab, players, evening)
    wind_up(tab, evening)


@pytest.mark.parametrize("evening", EVENINGS, ids=lambda evening: evening.edition)
def test_an_evening(open_tab, evening):
    play(open_tab(), open_tab("/players"), evening)


@pytest.mark.xdist_group("site")
def test_an_evening_in_the_site_offline(open_site, host):
    first_visit = open_site()
    first_visit.wait_until_kept_offline()
    first_visit.page.close()
    host.stop()
    first_visit.page.context.set_offline(True)
    play(open_site(), open_site("players.html"), EVENINGS[0])


def test_from_an_empty_library_a_pasted_monster_fights_a_saved_party_in_ten_clicks(
    empty_server, open_tab
):
    tab = open_tab(address=empty_server)
    tab.press("New fight", "link")
    tab.press("Paste")
    tab.page.keyboard.insert_text(PARTY_SHEET)
    tab.press("Party: 2 creatures understood")
    tab.press("Save the party")
    tab.click(tab.field("Stat blocks"))
    tab.page.keyboard.insert_text(CLASSIC)
    tab.press("Foes: 1 creature understood")
    tab.press("Start the fight")
    tab.press("Go on")
    tab.keys("3", "1", "Enter", "3", "0")
    tab.press("Set the order")
    tab.click(tab.action("Attack: longsword"))
    assert tab.clicks <= 10
    tab.type_die(15)
    expect(tab.log).to_contain_text("Mira attacks Bog Strangler")
    [party] = tab.page.request.get("/api/parties").json()
    assert [member["name"] for member in party["members"]] == ["Mira", "Fenn"]
