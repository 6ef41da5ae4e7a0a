"""What the release of format 2 wrote still opens. Never regenerate the files in `format-2`.

The databases, the backup and the encounter file all hold one evening: Mira and Оля in the bog.
What the browser kept of it is opened by `tests/browser/test_released.py`.
"""

import json
from contextlib import closing
from pathlib import Path

import pytest
from released.opening import install_database, saved_fight, stands_as_saved_and_plays_to_its_end
from serving import Client, Seat

import tussle
from tussle.store import creatures
from tussle.web.access import Access
from tussle.web.app import create_app

FIXTURES = Path(__file__).with_name("format-2")
FIGHTS = json.loads((FIXTURES / "fights.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_stands_where_it_was_saved_and_plays_to_its_end(name):
    fight = saved_fight(FIXTURES, name)
    effects = {who: status.effects for who, status in fight.combatants.items() if status.effects}
    assert effects == FIGHTS[name]["effects"]
    stands_as_saved_and_plays_to_its_end(fight, FIGHTS[name])


def test_a_poison_goes_on_at_its_second_save():
    """The first cost 2 Con, so the fighter has +8 against DC 17."""
    resisted, failed = (saved_fight(FIXTURES, "pf1-poison") for _ in range(2))
    resisted.answer(9)
    failed.answer(8)
    failed.answer(3)
    assert resisted.combatants["Veteran Fighter"].ability_damage == {"con": 2}
    assert failed.combatants["Veteran Fighter"].ability_damage == {"con": 2 + 3}


def test_a_fireball_keeps_its_damage_between_two_saves():
    """It was rolled as 20, and the first ogre has saved."""
    fight = saved_fight(FIXTURES, "dnd35-fireball")
    fight.answer(17)
    assert [fight.combatants[f"Ogre {n}"].hp for n in (1, 2)] == [29 - 10, 29 - 20]


@pytest.mark.parametrize(("die", "caught"), [(13, True), (14, False)])
def test_a_web_is_burst_by_strength_3_against_dc_17(die, caught):
    fight = saved_fight(FIXTURES, "dnd35-web")
    fight.answer(die)
    assert ("entangled" in fight.combatants["Fighter"].conditions) == caught


def are_the_evenings_creatures(found):
    strangler, mage = sorted(found, key=lambda creature: creature.name)
    (poison,) = strangler.features
    assert (strangler.hp, strangler.grapple, strangler.grab.limbs) == (45, 15, ("tentacle",))
    assert (poison.kind, poison.limbs, poison.effect.save.dc) == ("poison", ("bite",), 16)
    assert [(each.ability, str(each.dice)) for each in poison.effect.ability_loss] == [
        ("dex", "1d4")
    ]
    missile, web = mage.spells
    assert (mage.name, missile.uses, web.slots) == ("Оля", 3, "level 2")
    assert missile.effect.damage
    assert web.effect.zone


def is_the_evenings_encounter(fight):
    mira, mage = fight.combatants["Mira"], fight.combatants["Оля"]
    assert (fight.title, mira.hp, mira.at, mage.at) == ("The bog", 26, (0, 0), (-3, 0))
    assert (mage.ability_drain, mage.negative_levels) == ({"wis": 2}, 1)
    assert "marsh fever" in mage.effects
    encounter = fight._history.encounter
    entries = {entry.name: entry for entry in encounter.entries}
    assert (entries["Bog Strangler"].alias, entries["Bog Strangler"].flees_at) == ("A mound", 25)
    assert entries["Оля"].spent == (("magic missile", 1),)
    assert [(trap.name, trap.squares) for trap in encounter.scene.traps] == [("Snare", {(3, 5)})]
    are_the_evenings_creatures([mage.creature, entries["Bog Strangler"].creature])


def test_its_creature_file_opens_whole():
    are_the_evenings_creatures(tussle.read_creatures((FIXTURES / "creatures.toml").read_bytes()))


def test_its_encounter_file_opens_whole_and_plays():
    fight = tussle.load(FIXTURES / "encounter.toml", seed=1)
    is_the_evenings_encounter(fight)
    fight.play()
    assert fight.over


@pytest.mark.parametrize("source", ["databases", "backup"])
def test_its_evening_opens_whole(source):
    with closing(Client(create_app(Access(8420)))) as api:
        if source == "backup":
            backup = (FIXTURES / "backup.tussle").read_bytes()
            api.send("POST", "/api/backup", content=backup).raise_for_status()
        else:
            install_database(FIXTURES, "table.sqlite3")
            install_database(FIXTURES, "library.sqlite3")
        are_the_evenings_creatures(creatures.creatures("3.5"))
        assert [each["name"] for each in api.get("/effects") if each["saved"]] == ["marsh fever"]
        assert [each["name"] for each in api.get("/parties")] == ["Герои"]

        seat = Seat(api, api.get("/fights/1"))
        assert seat.answer(5)["Bog Strangler"]["hp"] == 45 - (5 + 3)
        # The party's wounds are those that this fight carried over, so they are not newer ones.
        seat.act("damage", target="Mira", amount=1)
        assert api.get("/fights/1/carry-over")["disputed"] == []
        while seat.view["can_undo"]:
            seat.step("undo")
        assert seat["Mira"]["hp"] == 30

        prepared = Seat(api, api.post("/fights", {"prepared": 1})).roll()
        is_the_evenings_encounter(tussle.Fight.from_json(api.get(f"{prepared.path}/fight.json")))
