import pytest
from loaded import MIRA, mira_and_brute

import tussle
from tussle.api.encounters import make_encounter, make_entries, read_encounter
from tussle.api.fight import Fight
from tussle.model.messages import InputError
from tussle.readers.encounter_file import scene_from_dict, scene_to_dict
from tussle.text.language import use_language

ORC = '[[combatant]]\ncreature = "orc"\nside = "foes"\n'
FIGHTER = '[[combatant]]\ncreature = "fighter"\nside = "party"\n'
PAIR = ORC + FIGHTER
BOX = "[scene]\nplan = '''\n###\n#.#\n###\n'''\n"


@pytest.fixture
def write(tmp_path):
    def written(text, name="fight.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return written


@pytest.mark.parametrize(
    ("text", "line", "place", "says"),
    [
        ('rulez = "3.5"\n' + PAIR, 1, "rulez", "“rules”"),
        ('rules = "5e"\n' + PAIR, 1, "rules", "“4e”"),
        ("version = 3\nnews = 1\n" + PAIR, 1, "version", "Update Tussle"),
        ('preset = "boook"\n' + PAIR, 1, "preset", "“book”"),
        ('[settings]\nnewcomer = "roll"\n' + PAIR, 2, "settings.newcomer", "“newcomers”"),
        ('[settings]\nnewcomers = "rol"\n' + PAIR, 2, "settings.newcomers", "“roll”"),
        ('[scene]\nterrain = "dense-forst"\n' + PAIR, 2, "scene.terrain", "“dense-forest”"),
        (
            '[scene]\nconditions = ["fog", "moonlite"]\n' + PAIR,
            2,
            "scene.conditions[2]",
            "“moonlight”",
        ),
        ('[scene]\nconditions = ["darkness", "moonlight"]\n' + PAIR, 2, "scene.conditions", "both"),
        ("[scene]\ndistance = 33\n" + PAIR, 2, "scene.distance", "35"),
        ('[scene]\nattacker = "Ork"\n' + PAIR, 2, "scene.attacker", "“Orc”"),
        ('[scene]\nplan = "#x#"\n' + PAIR, 2, "scene.plan", "“x”"),
        (
            "[scene]\nwalls = [{ from = [0, 0], to = [400, 400] }]\n" + PAIR,
            2,
            "scene.walls",
            "20000",
        ),
        ("[scene\n" + PAIR, 1, "", "not valid TOML"),
        (PAIR.replace("fighter", "figter"), 5, "combatant[2].creature", "“Fighter”"),
        (PAIR.replace("fighter", "gone.txt"), 5, "combatant[2].creature", "no file"),
        (PAIR + "hidding = true", 7, "combatant[2].hidding", "“hiding”"),
        (PAIR + 'aware = "perhaps"', 7, "combatant[2].aware", "true nor false"),
        (PAIR + 'conditions = "pron"', 7, "combatant[2].conditions", "“prone”"),
        (PAIR + 'effects = ["bles"]', 7, "combatant[2].effects[1]", "“bless”"),
        (PAIR + 'tactic = "rangd"', 7, "combatant[2].tactic", "“ranged”"),
        (PAIR + 'wielding = "longsord"', 7, "combatant[2].wielding", "“longsword”"),
        (PAIR + "count = 201", 7, "combatant[2].count", "200"),
        (PAIR + "count = 200", 4, "combatant[2]", "200 combatants"),
        (PAIR + "arrives = 201", 7, "combatant[2].arrives", "200"),
        (PAIR + 'arrives = 2\ndoor = "gate"', 8, "combatant[2].door", "none to choose"),
        (PAIR + "at = [1]", 7, "combatant[2].at", "not a square"),
        (PAIR + "at = [[1, 1], [2, 2]]", 7, "combatant[2].at", "more squares"),
        (ORC + 'name = "A"\n' + FIGHTER + 'name = "a"', 8, "combatant[2].name", "Rename"),
        (ORC + "at = [0, 0]\n" + FIGHTER + "at = [0, 0]", 8, "combatant[2].at", "[1, 0]"),
        (BOX + PAIR + "at = [0, 1]", 13, "combatant[2].at", "in a wall"),
        (BOX + ORC + "at = [5, 5]\n" + FIGHTER + "at = [1, 1]", 14, "combatant[2].at", "walled in"),
        (
            "[scene]\ndistance = 30\n" + ORC + "at = [5, 5]\n" + FIGHTER + "at = [1, 1]",
            2,
            "scene.distance",
            "squares",
        ),
        (ORC + ORC, 1, "combatant", "two sides"),
        (ORC + '[[combatant]]\ncreature = "orc"\n', 4, "combatant[2]", "“side”"),
        ("", 0, "", "“combatant”"),
        (
            PAIR + '[[scheduled]]\neffect = "bless"\ntargets = "Ork"',
            9,
            "scheduled[1].targets",
            "“Orc”",
        ),
        (
            'rules = "3.5"\n' + PAIR.replace("fighter", "giant frog"),
            6,
            "combatant[2].creature",
            "never converted",
        ),
    ],
)
def test_bad_input_names_the_file_the_place_and_the_fix(write, text, line, place, says):
    path = write(text)
    with pytest.raises(InputError) as raised:
        read_encounter(path)
    error = raised.value
    assert (error.file, error.line, error.place) == (str(path), line, place)
    assert says in str(error)


@pytest.mark.parametrize(
    ("cue", "says"),
    [
        ('action = "atack"', "“attack”"),
        ('action = "step-in"', "start.delay"),
        ('action = "delay"\ntarget = "Ork"', "“Orc”"),
    ],
)
def test_a_bad_cue_names_its_place(write, cue, says):
    path = write(f"{PAIR}[[script]]\n{cue}")
    with pytest.raises(InputError) as raised:
        tussle.load(path, seed=1)
    assert (raised.value.file, raised.value.place.split(".")[0]) == (str(path), "script[1]")
    assert says in str(raised.value)


def test_a_file_of_another_edition_is_refused_in_an_encounter_and_in_a_duel(write):
    mira = write('name = "Mira"\nrules = "pf1"\nhp = 9\nac = 12', "mira.toml")
    with pytest.raises(InputError, match=r"creature of pf1, not of 3\.5"):
        read_encounter(write('rules = "3.5"\n' + PAIR.replace("fighter", "mira.toml")))
    with pytest.raises(InputError, match=r"creature of pf1, not of 3\.5"):
        read_encounter(mira, "orc", rules="3.5")
    assert [each.creature.rules for each in read_encounter("orc", mira).entries] == ["pf1", "pf1"]


def test_a_bad_override_is_not_blamed_on_the_file(write):
    with pytest.raises(InputError, match="newcomers") as raised:
        read_encounter(write(PAIR), settings={"newcomer": "roll"})
    assert not raised.value.file


def test_overrides_beat_the_file_whose_settings_beat_the_preset(write):
    path = write('rules = "3.5"\n[settings]\nvisibility = "graded"\nheard-only = "aware"\n' + PAIR)
    found = read_encounter(path, rules="pf1", preset="book", settings={"heard-only": "unaware"})
    assert found.entries[0].creature.rules == found.rules == "pf1"
    assert found.settings.changed() == {"visibility": "graded", "heard-only": "unaware"}


def test_like_creatures_are_numbered_and_share_a_roll_by_table():
    found = make_encounter(
        ORC + "count = 2\n" + ORC + "count = 2\nshared-initiative = false\n" + FIGHTER
    )
    assert [each.name for each in found.entries] == ["Orc 1", "Orc 2", "Orc 3", "Orc 4", "Fighter"]
    rolls = [
        event.actor for event in Fight(found, 1).events if event.data.get("purpose") == "initiative"
    ]
    assert rolls == ["Orc 1", "Orc 3", "Orc 4", "Fighter"]
    later = make_entries({"creature": "orc", "side": "foes"}, "3.5", ["Orc 1", "Orc 2"])
    assert later[0].name == "Orc 3"


def test_a_mirror_duel_has_two_sides_and_one_creature_is_no_encounter():
    assert [(e.name, e.side) for e in read_encounter("orc", "ORC").entries] == [
        ("Orc 1",) * 2,
        ("Orc 2",) * 2,
    ]
    with pytest.raises(InputError, match="second creature"):
        read_encounter("orc")
    with pytest.raises(InputError, match="one encounter file"):
        read_encounter("orc", "orc", "orc")


def test_a_party_file_is_found_beside_the_encounter_but_never_from_plain_values(write):
    party = write(
        "name,hp,ac,attack\nMira,9,12,dagger +2 (1d4)\nTor,12,15,club +3 (1d6)", "pcs/party.csv"
    )
    found = read_encounter(write(PAIR.replace("fighter", "pcs/party.csv")))
    assert [each.name for each in found.entries] == ["Orc", "Mira", "Tor"]
    with pytest.raises(InputError, match="Unknown creature"):
        make_encounter(PAIR.replace("fighter", party.as_posix()))


def test_a_combatant_comes_as_it_is_described():
    more = 'hp = 7\nnonlethal = 2\nwielding = []\nconditions = "Prone"\n'
    more += 'effects = "bless"\ninitiative = 3\nat = [4, -2]'
    fighter = Fight(make_encounter(PAIR + more), 1).combatants["Fighter"]
    assert (fighter.hp, fighter.nonlethal, fighter.wielding) == (7, 2, ())
    assert (fighter.initiative, fighter.at) == (3, (4, -2))
    assert "prone" in fighter.conditions and "bless" in fighter.effects


def test_the_plan_and_the_lists_draw_the_same_scene():
    drawn = scene_from_dict({"plan": "\n  ##+#\n  .~./\n"})
    doors = [{"at": [2, 0]}, {"at": [3, 1], "open": True}]
    listed = {"walls": {"from": [0, 0], "to": [3, 0]}, "difficult": [1, 1], "doors": doors}
    assert drawn == scene_from_dict(listed)
    assert drawn.walls == {(0, 0), (1, 0), (2, 0), (3, 0)}


def test_a_scene_survives_being_turned_into_keys():
    keys = {"terrain": "moor", "conditions": "fog", "sight": 15, "footing": "bog", "plan": "#+/~"}
    keys["hazard"] = {"name": "fire pit", "at": [1, 1], "damage": "1d6", "energy": "fire"}
    scene = scene_from_dict(keys | {"light": {"at": [2, 2]}})
    assert scene_from_dict(scene_to_dict(scene)) == scene


def test_the_title_is_in_the_readers_language():
    text = 'title = "Ambush"\n[translations.ru]\ntitle = "Засада"\n' + PAIR
    with use_language("ru"):
        assert make_encounter(text).title == "Засада"
    with use_language("en"):
        assert make_encounter(text).title == "Ambush"


def test_a_script_replays_its_dice_and_a_scheduled_effect_comes_in_its_round():
    fight = Fight(
        make_encounter(
            PAIR
            + """
            [opening]
            dice = [20, 1]
            [[scheduled]]
            round = 2
            count = 30
            effect = "bless"
            targets = "orc"
            [[script]]
            actor = "orc"
            action = "attack"
            target = "fighter"
            dice = [1]
            [[script]]
            action = "join"
            combatant = { creature = "wolf", side = "foes", initiative = 25 }
            [[script]]
            actor = "fighter"
            action = "total defence"
            """
        ),
        1,
    )
    assert (fight.current, list(fight.combatants)) == ("Fighter", ["Wolf", "Orc", "Fighter"])
    assert not fight.combatants["Orc"].effects
    fight.act("end-turn")
    assert "bless" in fight.combatants["Orc"].effects


def test_skills_may_be_one_line_in_either_language():
    skills = "Spot +5, Слух −1; move silently 2"
    fight = mira_and_brute(
        {"creature": {**MIRA, "name": "Fenn", "skills": skills}, "side": "party"}
    )
    expected = {"spot": 5, "listen": -1, "move silently": 2}
    assert fight.combatants["Fenn"].creature.skills == expected
