"""Spells, uses left, afflictions and the game master's own rulings, on the page."""

import re

from browser.tab import BRUTE, MIRA
from playwright.sync_api import expect

VENOM = {
    "name": "venom",
    "save": {"kind": "fort", "dc": 14},
    "damage": "1d2 str",
    "course": {"times": 3},
}
SPELLS = [
    *({"name": f"charm {n}", "level": n % 6, "range": 30} for n in range(26)),
    *({"name": "magic missile", "uses": 2}, "dimension door", "fireball", "cure light wounds"),
]


def open_caster(tab, *others):
    tab.open_fight(
        {
            "creature": MIRA | {"spells": SPELLS, "caster-level": 7},
            "side": "party",
            "initiative": 20,
            "at": [0, 0],
        },
        {"creature": BRUTE, "side": "foes", "initiative": 10, "at": [4, 0]},
        *others,
        map="grid",
    )
    tab.click(tab.page.get_by_text("Spells: 30 of 30 left"))


def click_square(tab, *keys):
    tab.page.get_by_role("application").focus()
    tab.keys(*keys, "Enter")


def test_one_of_thirty_spells_is_found_cast_and_used_up(tab):
    open_caster(tab)
    for left, hp in ((2, 50), (1, 40)):
        tab.fill(Find_a_spell="missi")
        expect(tab.page.locator(".spells .action:visible")).to_have_count(1)
        expect(tab.action("Magic missile")).to_contain_text(f"{left} left")
        tab.click(tab.action("Magic missile"))
        tab.type_die(6)  # 4d4+4
        expect(tab.hit_points("Brute")).to_have_text(f"{hp}/60")
        tab.press("End turn")
        tab.press("End turn")
    expect(tab.page.get_by_text("Spells: 29 of 30 left")).to_be_visible()
    tab.action("Magic missile").click()
    expect(tab.page.locator("dialog")).to_contain_text("The rules forbid it")
    tab.press("Cancel")
    tab.press("Details: Mira")
    expect(tab.front).to_contain_text("Spent: magic missile ×2")


def test_a_spell_that_is_not_for_the_target_in_hand_asks_on_whom(tab):
    open_caster(tab, {"creature": "guard", "side": "party", "initiative": 1, "at": [0, 1], "hp": 1})
    tab.action("Cure light wounds").click()
    tab.press("Guard")
    tab.type_die(3)
    expect(tab.hit_points("Guard")).to_have_text("9/13")


def test_a_teleport_asks_for_its_square(tab):
    open_caster(tab)
    tab.click(tab.action("Dimension door"))
    click_square(tab, "ArrowUp", "ArrowUp", "ArrowLeft")
    token = tab.page.get_by_role("application").locator('[data-name="Mira"]')
    expect(token).to_have_attribute("transform", "translate(-0.5 -1.5)")


def test_a_burst_is_centred_on_an_empty_square(tab):
    open_caster(tab)
    tab.press("Aim a spell")
    click_square(tab, *["ArrowRight"] * 6)
    for die in (20, 1):
        tab.type_die(die)
    expect(tab.hit_points("Brute")).to_have_text("40/60")
    expect(tab.hit_points("Mira")).to_have_text("38/38")


def test_a_ruling_takes_dice_and_a_condition_in_ones_own_words(tab, open_tab):
    tab.open_fight()
    tab.select("Brute")
    tab.fill(Amount="2d")
    tab.press("Damage")
    expect(tab.notice).to_contain_text("2d")
    tab.fill(Amount="3d1+2")
    tab.press("Damage")
    expect(tab.hit_points("Brute")).to_have_text("55/60")
    for words, hidden in (("<b>soaked</b>", False), ("hag’s mark", True), ("Shaken", False)):
        tab.select("Mira")
        tab.fill(Your_own_condition=words, Rounds=2)
        tab.field("Hidden from the players").set_checked(hidden)
        tab.page.get_by_role("button", name="Add the condition").dblclick()
        expect(tab.page.locator(".rulings")).to_have_count(0)
    for shown in ("<b>soaked</b>2 rounds", "hag’s marksecret2 rounds", "shaken2 rounds"):
        expect(tab.row("Mira")).to_contain_text(shown)
    players = open_tab("/players").page.locator("body")
    expect(players).to_contain_text("<b>soaked</b>")
    for _ in range(4):
        tab.press("End turn")
    expect(players).to_contain_text("<b>soaked</b> ends on Mira")
    expect(players).not_to_contain_text("hag")


def test_a_party_shows_what_it_has_spent_and_caught_until_it_rests(tab):
    member = {"creature": "wizard", "spent": {"magic missile": 1}, "afflictions": [VENOM]}
    party = tab.api("parties", {"name": "Weary", "members": [member]})
    tab.page.reload()
    tab.click(tab.page.locator(f'[data-key="party:{party["id"]}"]'))
    tab.field("Hit points: Wizard").fill("5")
    tab.keys("Tab")
    expect(tab.front).to_contain_text("spent: magic missile")
    tab.press("A night’s rest")
    expect(tab.front).not_to_contain_text("spent")
    expect(tab.field("Hit points: Wizard")).to_have_value("9")
    tab.front.get_by_role("button", name=re.compile("^Remove: venom")).click()
    expect(tab.front).not_to_contain_text("venom")


def test_a_poison_shows_its_next_save_and_asks_for_it(tab):
    tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20, "afflictions": [VENOM]},
        {"creature": BRUTE, "side": "foes", "initiative": 10},
    )
    expect(tab.row("Mira")).to_contain_text("venomFortitude DC 14 in 1 round3 rounds")
    tab.press("End turn")
    tab.press("End turn")
    for die in (2, 2):
        tab.type_die(die)
    for shown in ("Str −2", "in 1 round2 rounds"):
        expect(tab.row("Mira")).to_contain_text(shown)


def test_bleeding_shows_its_damage_and_takes_it_each_round_until_a_heal(tab):
    bleed = {"name": "bleed", "kind": "bleed", "effect": {"damage": "2"}}
    tab.open_fight(
        {"creature": BRUTE | {"features": [bleed]}, "side": "foes", "initiative": 20},
        {"creature": MIRA, "side": "party", "initiative": 10},
    )
    tab.click(tab.action("Attack: club"))
    for die in (15, 1):
        tab.type_die(die)
    bleeding = tab.row("Mira").locator(".tag.condition", has_text="bleed")
    expect(bleeding.locator(".note")).to_contain_text("2")
    expect(tab.hit_points("Mira")).to_have_text("34/38")
    tab.press("End turn")
    expect(tab.hit_points("Mira")).to_have_text("32/38")
    tab.select("Mira")
    tab.fill(Amount=1)
    tab.click(tab.page.locator("button.healing"))
    expect(bleeding).to_have_count(0)


def test_a_spell_and_a_poison_go_from_one_fight_into_the_next(tab):
    mage = MIRA | {"spells": [{"name": "magic missile", "uses": 2}], "caster-level": 1}
    member = {"creature": mage, "afflictions": [VENOM], "initiative": 20}
    party = tab.api("parties", {"name": "Going on", "members": [member]})
    foes = {"combatant": [{"creature": BRUTE, "side": "foes", "initiative": -20, "hp": 1}]}
    tab.api("encounters", {"encounter": foes | {"title": "The cellar"}, "party": party["id"]})
    view = tab.api("fights", {"encounter": foes, "party": party["id"]})
    tab.goto(f"./#/fights/{view['id']}")
    tab.press("Go on")
    tab.click(tab.action("Cast magic missile"))
    tab.type_die(4)
    tab.press("On to “The cellar”")
    tab.press("Go on")
    tab.type_die(10)
    expect(tab.action("Cast magic missile")).to_contain_text("1 left")
    expect(tab.row("Mira")).to_contain_text("venom")


def test_an_ability_with_uses_is_a_tile_and_an_unplayed_one_has_its_text_in_the_turn(tab):
    howl = {"name": "howl", "trigger": "action", "uses": 2, "effect": {"healing": "1d4"}}
    dirge = {"name": "dirge", "text": "A DC 17 Will save, or it obeys."}
    tab.open_fight(
        {
            "creature": BRUTE | {"features": [howl], "reminders": [dirge]},
            "side": "foes",
            "initiative": 20,
        },
        {"creature": "cleric", "side": "party", "initiative": 10},
    )
    expect(tab.page.locator(".action", has_text="howl")).to_contain_text("2 left")
    expect(tab.page.locator(".action", has_text="Sunder")).to_have_count(1)
    expect(tab.page.locator(".minor", has_text="Sunder the shield")).to_be_visible()
    tab.click(tab.page.get_by_text("Left to you: dirge"))
    expect(tab.page.locator(".turn").get_by_text(dirge["text"])).to_be_visible()


def test_a_simulation_opens_with_its_verdict(tab):
    dirge = {"name": "dirge", "text": "A DC 17 Will save, or it obeys."}
    tab.open_fight(
        {"creature": MIRA, "side": "party", "initiative": 20},
        {"creature": BRUTE | {"reminders": [dirge]}, "side": "foes", "initiative": 10},
    )
    tab.press("Menu")
    tab.press("Simulate this encounter")
    expect(tab.page.locator(".verdict.callout")).to_contain_text("its owner: Brute — dirge.")
