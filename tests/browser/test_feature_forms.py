"""Features in a creature's form and in its turn, and effects with dice."""

from dataclasses import replace

import pytest
from browser.tab import BRUTE, MIRA
from playwright.sync_api import expect

HISS = {
    "name": "dread hiss",
    "trigger": "action",
    "uses": 1,
    "effect": {"conditions": "shaken", "rounds": 3, "radius": 15, "shape": "cone"},
}


def open_with(tab, **keys):
    tab.open_fight(
        {"creature": BRUTE | keys, "side": "foes", "initiative": 20},
        {"creature": MIRA, "side": "party", "initiative": 10},
    )


def edit_brute(tab):
    tab.press("Details: Brute")
    tab.press("Edit its figures")
    expect(tab.page.get_by_label("Kind of feature")).to_be_visible()


def add(tab, kind):
    tab.field("Kind of feature").select_option(label=kind)
    tab.press("Add the feature")
    return tab.page.locator(".feature").last


def apply(tab):
    tab.press("Apply")
    expect(tab.page.locator(".features")).to_have_count(0)
    return tab.front.locator(".sheet")


def test_features_are_added_changed_and_removed_in_the_middle_of_a_fight(tab):
    rend = {"limb": "club", "damage": "2d6"}
    open_with(tab, features=[HISS], traits=["pounce", "evasion"], rend=rend)
    edit_brute(tab)
    poison = add(tab, "Poison")
    expect(tab.front.locator(".callout.bad")).to_contain_text("dc")
    poison.get_by_label("With the attack 1").select_option("club")
    poison.get_by_label("DC", exact=True).fill("14")
    poison.get_by_label("Damage 1", exact=True).fill("1d2")
    poison.get_by_label("Kind of damage: Damage 1").select_option("str")
    understood = "on a hit with club, Fortitude DC 14, 1d2 Str, a second save after 1 minute"
    expect(poison.locator("summary").first).to_contain_text(understood)
    add(tab, "Cleave")
    tab.press("Remove: pounce")
    tab.front.locator("summary", has_text="Rend").click()
    tab.fill(Hits_needed=3)
    sheet = apply(tab)
    for kept in (understood, "dread hiss: standard", "2d6, hits needed: 3", "evasion, cleave"):
        expect(sheet).to_contain_text(kept)
    expect(sheet).not_to_contain_text("pounce")


def test_a_homemade_action_is_written_in_the_form_and_used_from_its_button(tab):
    open_with(tab)
    edit_brute(tab)
    glare = add(tab, "Homemade")
    tab.fill(**{"Feature’s name": "glare"})
    tab.field("When it acts").select_option("action")
    tab.fill(Within=30)
    glare.get_by_label("Rounds", exact=True).fill("3")
    glare.get_by_label("Condition 1", exact=True).select_option("shaken")
    expect(apply(tab)).to_contain_text("glare: standard action, within 30 ft., shaken, lasts 3")
    tab.keys("Escape")
    tab.click(tab.page.locator(".action", has_text="glare"))
    expect(tab.row("Mira")).to_contain_text("shaken")


def test_an_action_with_an_area_asks_who_is_caught(tab):
    open_with(tab, features=[HISS])
    tab.click(tab.page.locator(".action", has_text="dread hiss"))
    tab.press("Apply")
    expect(tab.row("Mira")).to_contain_text("shaken")
    expect(tab.page.locator(".action", has_text="dread hiss")).to_have_count(0)


def test_an_effect_of_ones_own_takes_rolled_rounds_and_ability_damage(tab):
    open_with(tab)
    tab.select("Brute")
    tab.press("Your own")
    tab.fill(**{"Effect’s name": "Wither"}, Rounds="1d4+1", Damage="1d3 con")
    tab.press("Save the effect")
    expect(tab.page.locator("dialog:modal")).to_have_count(0)
    saved = tab.page.request.get("/api/effects").json()[0]
    assert saved["text"] == "1d3 Con, lasts 1d4+1 rounds"


def test_a_gaze_with_a_bond_and_a_sequel_is_written_in_the_form(tab):
    open_with(tab)
    edit_brute(tab)
    stare = add(tab, "Homemade")
    tab.fill(**{"Feature’s name": "stare"})
    tab.field("When it acts").select_option("gaze")
    tab.fill(Within=20)
    stare.get_by_label("Condition 1", exact=True).select_option("entangled")
    stare.get_by_text("How it holds").click()
    tab.fill(DC_to_burst_it=17, Its_hardness=2, **{"The bond’s hit points": 6})
    stare.get_by_text("Effects that follow it").click()
    for title, damage in (("When its time is up", "1d6"), ("In its place", "2d4")):
        stare.get_by_text(title).first.click()
        part = stare.locator("details", has=tab.page.locator(f"> summary:has-text('{title}')"))
        part.first.get_by_label("Damage 1", exact=True).fill(damage)
    apply(tab)
    brute = tab.fight({"id": tab.page.url.rpartition("/")[2]}).combatants["Brute"].creature
    feature = brute.features[0]
    assert (feature.trigger, feature.feet, feature.effect.bond.strength) == ("gaze", 20, 17)
    assert (feature.effect.bond.hp, feature.effect.bond.hardness) == (6, 2)
    assert str(feature.effect.afterwards.damage[0].dice) == "1d6"
    assert str(feature.effect.instead[0].damage[0].dice) == "2d4"


@pytest.mark.parametrize("name", ["basilisk", "roper", "purple worm", "stirge"])
def test_a_bundled_monster_goes_through_the_form_unchanged(tab, name):
    view = tab.open_fight(
        {"creature": name, "name": "Brute", "side": "foes", "initiative": 20},
        {"creature": MIRA | {"fort": 30}, "side": "party", "initiative": 10},
    )
    before = tab.fight(view).combatants["Brute"].creature
    edit_brute(tab)
    for summary in tab.page.locator(".feature > details > summary").all():
        summary.click()
    labels = tab.page.locator(".features .label").all_inner_texts()
    assert [label for label in labels if label.islower()] == []
    tab.fill(Speed=before.speed + 5)
    apply(tab)
    assert tab.fight(view).combatants["Brute"].creature == replace(before, speed=before.speed + 5)
