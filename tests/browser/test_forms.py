"""Every field of every form is filled in, and its value is found in the fight."""

import pytest
from blocks.samples import PATHFINDER
from browser.tab import BRUTE, MIRA
from playwright.sync_api import expect

from tussle.model.sizes import SMALL


def set_up(tab, *picks):
    tab.press("New fight", "link")
    for side, name in picks:
        tab.search(name)
        tab.press(f"{side}: {name}")
        expect(tab.page.locator(".recruit", has_text=name)).to_be_visible()


def start(tab):
    """The fight's view, and its entries and scene as the engine was given them."""
    with tab.page.expect_response("**/api/fights?*") as started:
        tab.press("Start the fight")
    view = started.value.json()
    return view, tab.encounter(view)


@pytest.mark.parametrize(
    ("edition", "own", "skills"),
    [
        ("D&D 3.5", {"Grapple": 11}, {"spot": 5, "listen": 3}),
        ("Pathfinder", {"CMB": 8, "CMD": 23}, {"perception": 5, "stealth": 3}),
    ],
)
def test_typing_a_character_in(tab, edition, own, skills):
    set_up(tab, ("Foes", "Orc"))
    tab.press(edition)
    expect(tab.page.get_by_role("button", name=edition, pressed=True)).to_be_visible()
    tab.press("Type in")
    tab.field("Size").select_option("small")
    tab.fill(Name="Oda", Hit_points=31, AC=18, Initiative="+6", Base_attack=5, Speed=20, **own)
    tab.fill(Strength=13, Dexterity=15, Constitution=12, Fortitude="+4", Reflex=7, Will="−1")
    tab.fill(Touch_AC=14, Attack="rapier +8 (1d4+1)", **{"Flat-footed AC": 16})
    tab.fill(Skills=tab.field("Skills").get_attribute("placeholder"))
    tab.press("Party: typed character")
    expect(tab.page.locator(".recruit", has_text="Oda")).to_be_visible()
    oda = start(tab)[1].entries[1].creature
    assert (oda.hp, oda.ac, oda.touch, oda.flat_footed) == (31, 18, 14, 16)
    assert (oda.initiative, oda.bab, oda.speed, oda.size) == (6, 5, 20, SMALL)
    assert [oda.abilities[name] for name in ("str", "dex", "con")] == [13, 15, 12]
    assert (oda.saves, oda.skills) == ({"fort": 4, "ref": 7, "will": -1}, skills)
    assert (oda.attacks[0].name, oda.attacks[0].bonus) == ("rapier", 8)
    assert {label: getattr(oda, label.lower()) for label in own} == own


def test_the_set_up_and_how_each_comes_which_saving_the_party_keeps(tab):
    set_up(tab, ("Party", "Rogue"), ("Party", "Fighter"), ("Foes", "Wolf"), ("Foes", "Orc"))
    tab.field("Hiding: Rogue").check()
    tab.press("How it comes to the fight: Fighter")
    tab.fill(Initiative="+17", Arrives_in_round=2, Name_in_this_fight="Bors")
    tab.press("Apply")
    tab.fill(Party_name="Late ones")
    tab.page.get_by_role("button", name="Save the party").dblclick()
    expect(tab.page.locator(".member")).to_have_count(2)
    tab.press("How it comes to the fight: Wolf")
    tab.fill(Name_in_this_fight="Fang", Name_for_the_players="A dog", Initiative=3)
    tab.fill(Carries_a_light=10, A_side_of_its_own="Beasts")
    for label, value in (("Awareness", "false"), ("Behind cover", "total"), ("Tactic", "passive")):
        tab.field(label).select_option(value)
    for label in ("Distracted", "Asleep"):
        tab.field(label).check()
    tab.press("Apply")
    tab.field("How many: Orc").fill("two")
    tab.press("By the book")
    tab.field("Terrain").select_option("indoors")
    tab.press("Fog")
    tab.fill(Distance=35, Title="Cellar")
    tab.click(tab.page.get_by_text("Footing, and a meeting"))
    tab.field("Footing").select_option("scree")
    tab.field("Strikes without warning").select_option("Rogue")
    tab.field("Roll the party’s checks").check()
    tab.field("How many: Orc").fill("500")
    tab.press("Start the fight")
    expect(tab.notice).to_contain_text("Orc · How many: ")
    tab.field("How many: Orc").fill("+2")
    view, encounter = start(tab)
    fang, _orc, _orc_too, rogue, bors = encounter.entries
    assert (rogue.hiding, bors.name, bors.initiative, bors.arrives) == (True, "Bors", 17, 2)
    assert (fang.name, fang.alias, fang.side, fang.initiative) == ("Fang", "A dog", "Beasts", 3)
    assert (fang.aware, fang.cover, fang.tactic, fang.light) == (False, "total", "passive", 10)
    assert fang.distracted and fang.conditions == ("asleep",)
    scene = encounter.scene
    assert (scene.terrain, scene.conditions, scene.distance) == ("indoors", ("fog",), 35)
    assert (scene.footing, scene.attacker) == ("scree", "Rogue")
    assert (view["title"], view["preset"]) == ("Cellar", "book")
    assert {each["dice"] for each in view["combatants"] if each["player"]} == {"ask-unless-secret"}
    assert [each["name"] for each in tab.get("parties")].count("Late ones") == 1


def test_hiding_alone_has_hide_rolled_and_the_party_is_asked_in_one_form(tab):
    set_up(tab, ("Party", "Rogue"), ("Party", "Fighter"), ("Foes", "Goblin"))
    tab.field("Hiding: Goblin").check()
    view, _encounter = start(tab)
    expect(tab.question).to_contain_text("Everyone rolls: Spot")
    tab.fill(Fighter=-30, Rogue="−31")
    tab.press("Answer")
    expect(tab.question).to_contain_text("Everyone rolls: Listen")
    tab.fill(Fighter=-32, Rogue=-33)
    tab.press("Answer")
    expect(tab.page.get_by_role("button", name="Go on")).to_be_visible()
    rolls = [each for each in tab.fight(view).events if each.type == "roll"]
    totals = {(each.actor, each.data["purpose"]): each.data["total"] for each in rolls}
    assert (totals["Rogue", "spot"], totals["Fighter", "listen"]) == (-31, -32)
    assert ("Goblin", "hide") in totals
    rogue = tab.page.locator(".opening li", has_text="Rogue").first
    tab.click(
        tab.page.get_by_role("group", name="Awareness: Rogue").get_by_text("Aware", exact=True)
    )
    expect(rogue.locator(".hint")).to_have_text(["Ruling: aware — Rogue."])


def test_the_roster_is_what_fights_whatever_is_pasted_or_switched(empty_server, open_tab):
    tab = open_tab(address=empty_server)
    set_up(tab, ("Party", "Rogue"), ("Foes", "Goblin"))
    tab.press("Paste")
    for hp in (30, 33):
        tab.fill(Stat_blocks=f'name = "Goblin"\nhp = {hp}\nac = 15')
        expect(tab.page.locator(".sheet")).to_contain_text(str(hp))
        tab.press("Foes: 1 creature understood")
        if hp == 33:
            tab.press("Replace them")
        expect(tab.page.locator(".recruit", has_text=f"{hp} hp")).to_be_visible()
    assert [each["hp"] for each in tab.get("creatures?imported=true")] == [33]
    tab.press("Pathfinder")
    expect(tab.page.locator(".recruit", has_text="6 hp, AC 16")).to_be_visible()
    assert [each.creature.hp for each in start(tab)[1].entries[1:]] == [6, 30, 33]


def test_what_is_half_typed_or_pasted_outlasts_a_change_of_edition(tab):
    set_up(tab)
    tab.press("Type in")
    tab.fill(Name="Oda", Hit_points=31)
    tab.press("Paste")
    tab.fill(Stat_blocks="Name,HP,AC\nMira,38,19")
    expect(tab.page.locator(".sheet")).to_contain_text("D&D 3.5")
    tab.press("Pathfinder")
    expect(tab.page.locator(".sheet")).to_contain_text("Pathfinder")
    tab.press("Type in")
    expect(tab.field("Name")).to_have_value("Oda")
    expect(tab.field("Hit points")).to_have_value("31")


def test_a_whole_party_pasted_first_tells_the_edition(tab):
    set_up(tab)
    tab.press("Paste")
    tab.fill(Stat_blocks=f"{PATHFINDER}\n\n{PATHFINDER.replace('Stalker', 'Prowler')}")
    tab.press("Party: 2 creatures understood")
    expect(tab.page.get_by_role("button", name="Pathfinder", pressed=True)).to_be_visible()


def test_the_editor_its_derived_figures_and_a_click_outside(tab):
    lines = {"attack": ["club +6 (1d6+3)"], "full-attack": ["club +4/-1 (1d6+3)"]}
    view = tab.open_fight(
        {"creature": MIRA | lines, "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "initiative": 10},
    )
    tab.press("Details: Mira")
    tab.press("Edit its figures")
    expect(tab.field("Full hit points")).to_be_focused()
    tab.fill(AC=24, Attack_1="club +8 (1d6+4)")
    expect(tab.field("Flat-footed AC")).to_have_value("22")
    expect(tab.field("Full attack 1")).to_have_value("club +6/+1 (1d6+4)")
    tab.page.mouse.click(3, 3)
    expect(tab.notice).to_contain_text("not applied")
    inputs = tab.front.locator(".figures input").all()
    for number, field in enumerate(inputs, 21):
        field.fill(f"+{number}")
    tab.press("Apply")
    expect(tab.page.locator(".dialog-foot")).to_have_count(0)
    sheet = tab.get(f"fights/{view['id']}/combatant?name=Mira")["sheet"]
    values = [each["value"] for group in sheet["figures"] for each in group["figures"]]
    assert values == list(range(21, 21 + len(inputs)))


def test_the_details_take_fast_typing_in_one_field_after_another(tab):
    view = tab.open_fight(map="grid")
    tab.press("Details: Brute")
    tab.field("Hit points").select_text()
    for value in ("15", "7", "2", "4", "10", "A thug"):
        tab.page.keyboard.type(value)
        tab.page.keyboard.press("Tab")
    expect(tab.row("Brute")).to_contain_text("A thug")
    now = tab.get(f"fights/{view['id']}")
    keys = ("hp", "temporary_hp", "nonlethal", "initiative")
    assert [now["combatants"][1][key] for key in keys] == [15, 7, 2, 4]
    assert now["map"]["tokens"][1]["height"] == 10


def test_the_fields_of_rulings_and_of_a_question(tab):
    view = tab.open_fight()
    tab.select("Brute")
    tab.fill(Rounds="−2")
    tab.press("shaken")
    expect(tab.notice).to_have_text("Rounds: The least is 1.")
    tab.fill(Rounds=3)
    tab.field("When").select_option("round-end")
    tab.fill(Rounds_later="+2")
    tab.press("shaken")
    expect(tab.page.locator(".scheduled")).to_contain_text("end of round 3: Add a condition")
    tab.select("Brute")
    tab.field("When").select_option("count")
    tab.field("Kind of damage").select_option("fire")
    tab.fill(Initiative_count=5, Amount=7)
    tab.press("Damage")
    expect(tab.page.locator(".scheduled")).to_contain_text("count 5: Damage: fire (7)")
    tab.select("Brute")
    tab.fill(DC=18)
    tab.press("Will")
    expect(tab.question).to_contain_text("DC 18")
    tab.fill(Extra_bonus="+40")
    tab.press("Roll for me")
    assert [e for e in tab.fight(view).events if e.type == "roll"][-1].data["total"] > 40
    tab.field("From").select_option("Mira")
    tab.fill(Caster_level=7, Save_DC=21, Find_an_effect="fireb")
    tab.click(tab.page.locator(".effect-chips .chip:visible").first)
    expect(tab.question).to_contain_text("7d6")
    expect(tab.question).to_contain_text("Mira")
    tab.type_die(20)
    expect(tab.question).to_contain_text("DC 21")


def test_an_effect_of_ones_own_with_every_field(tab):
    tab.open_fight()
    tab.select("Brute")
    tab.press("Your own")
    tab.fill(**{"Effect’s name": "hex"}, Rounds=4, Radius=10, Damage="2d4", Healing="1d3", DC=17)
    for number, (amount, stat) in enumerate((("−2", "attack"), ("+1", "ac"), ("3", "will")), 1):
        tab.field(f"Modifier {number}").fill(amount)
        tab.field(f"What modifier {number}").select_option(stat)
        tab.field(f"Type of modifier {number}").select_option("luck")
    for label, value in (("Kind of damage", "acid"), ("Condition", "shaken"), ("Saving", "fort")):
        tab.field(label).select_option(value)
    for label in ("Each round", "Half damage"):
        tab.field(label).check()
    tab.press("Save the effect")
    expect(tab.page.locator("dialog")).to_have_count(0)
    tab.press("hex")
    expect(tab.question).to_contain_text("DC 17")
    tab.type_die(1)
    while tab.question.is_visible():
        tab.keys("Enter")
    effect = tab.effect_on("Brute", "hex")
    assert (effect.rounds, effect.radius, effect.each_round) == (4, 10, True)
    assert (str(effect.damage[0].dice), effect.damage[0].energy) == ("2d4", "acid")
    assert (str(effect.healing), effect.conditions) == ("1d3", ("shaken",))
    assert (effect.save.kind, effect.save.half) == ("fort", True)
    assert [(m.stat, m.amount, m.type) for m in effect.modifiers] == [
        ("attack", -2, "luck"),
        ("ac", 1, "luck"),
        ("will", 3, "luck"),
    ]


def test_newcomers_a_summoning_a_declared_action_a_spell_and_a_trap(tab):
    view = tab.open_fight(rules="pf1")
    tab.press("Other action…")
    tab.fill(What_it_does="kicks the lamp")
    tab.field("Cost").select_option("move")
    tab.field("Provokes").check()
    tab.press("Declare")
    expect(tab.log).to_contain_text("(move): kicks the lamp")
    tab.press("Other action…")
    tab.fill(Spell="hush", Spell_level=3)
    tab.front.locator("[name=time]").select_option("swift")
    tab.field("Target").select_option("Brute")
    for label in ("Cast defensively", "Verbal", "Somatic", "Material"):
        tab.field(label).click()
    with tab.page.expect_request("**/act?*") as sent:
        tab.press("Cast it")
    spell = {"name": "hush", "level": 3, "casting-time": "swift", "components": "M"}
    assert sent.value.post_data_json["action"]["spell"] == spell
    expect(tab.question).to_contain_text("DC 21")  # defensively: 15 + twice the level
    tab.type_die(1)
    tab.press("Newcomer")
    tab.search("wolf")
    tab.fill(How_many=2, Name_for_the_players="Shape")
    for label in ("Knew of the fight", "Hiding"):
        tab.field(label).check()
    tab.press("Foes: Wolf")
    expect(tab.row("Wolf 2")).to_contain_text("Shape")
    wolf = tab.fight(view)._state.get("Wolf 2").entry
    assert wolf.aware and wolf.hiding
    while tab.question.is_visible():
        tab.keys("Enter")
    tab.press("Details: Mira")
    tab.press("Summon an ally")
    tab.fill(Rounds=5)
    tab.search("orc")
    tab.press("Summon: Orc")
    expect(tab.row("Orc")).to_contain_text("5 rounds")
    tab.keys("Escape")
    tab.select("Mira")
    tab.press("Put in a hold")
    tab.fill(Or_by_a_spell="vines", Figure=23)
    tab.field("How it holds").select_option("effect-hold")
    tab.press("Apply")
    expect(tab.page.locator(".hold")).to_contain_text("Mira is held")
    assert tab.fight(view)._state.holds[0].escape_dc == 23


def test_an_archer_starts_with_her_bow_in_hand_and_again_in_the_next_fight(tab):
    wren = MIRA | {"name": "Wren", "attack": ["longsword +9 (1d8+5)", "longbow +9 ranged (1d8)"]}
    tab.api("parties", {"name": "Archers", "members": [{"creature": wren}]})
    set_up(tab, ("Foes", "Ogre"))
    tab.press("Archers")
    for name, weapon in (("Wren", "Longbow"), ("Ogre", "Nothing")):
        tab.press(f"How it comes to the fight: {name}")
        tab.field("In hand").select_option(label=weapon)
        tab.press("Apply")
    expect(tab.page.locator(".member")).to_contain_text("in hand: longbow")
    assert [each.wielding for each in start(tab)[1].entries] == [(), ("longbow",)]
    tab.press("Tussle: all fights", "link")
    set_up(tab, ("Foes", "Orc"))
    assert [each.wielding for each in start(tab)[1].entries] == [None, ("longbow",)]


def test_the_shares_of_hit_points_at_which_one_flees_and_yields(tab):
    set_up(tab, ("Party", "Fighter"), ("Foes", "Ogre"))
    tab.press("How it comes to the fight: Ogre")
    tab.fill(Flees_at="150", Yields_at="20")
    tab.press("Apply")
    expect(tab.field("Flees at")).to_be_focused()
    tab.fill(Flees_at="50%")
    tab.press("Apply")
    tab.press("How it comes to the fight: Ogre")
    expect(tab.field("Flees at")).to_have_value("50")
    tab.press("Apply")
    ogre = next(each for each in start(tab)[1].entries if each.name == "Ogre")
    assert (ogre.flees_at, ogre.yields_at) == (50, 20)
