"""Features in the creature file, and their wording on the sheet."""

import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
from featured import effect, feature

from tussle.model.effects import Course, Effect
from tussle.model.messages import InputError
from tussle.readers.creature_file import read_creature_file, write_creature_file
from tussle.text.creature_sheet import sheet_text
from tussle.text.creature_summary import summarize
from tussle.text.effect_words import effect_text, feature_text
from tussle.text.language import use_language
from tussle.text.problems import describe

MANUAL = (Path(__file__).parents[2] / "docs" / "creatures.md").read_text(encoding="utf-8")
ADDER, SHOWN = re.findall(r"```\w+\n(.*?)```", MANUAL.partition("\n## Features")[2], re.DOTALL)[:2]
SAVE = {"kind": "will", "dc": 12}
# For each field of an effect: keys that give it, and the words that they must come to.
WORDED = {
    "modifiers": ({"modifiers": "+1 morale to attack"}, "+1 attack (morale)"),
    "conditions": ({"conditions": "shaken"}, "shaken"),
    "size_change": ({"size-change": -1}, "size −1"),
    "damage": ({"damage": "2d6 fire"}, "2d6 fire"),
    "healing": ({"healing": "1d8"}, "heals 1d8"),
    "temporary_hp": ({"temporary-hp": "1d10"}, "1d10 temporary hp"),
    "each_round": ({"each-round": True}, "each round"),
    "save": ({"save": SAVE | {"half": True}}, "Will DC 12 halves"),
    "rounds": ({"rounds": 600}, "lasts 1 hour"),
    "radius": ({"radius": 20}, "radius 20 ft"),
    "shape": ({"radius": 60, "shape": "line"}, "line of 60 ft."),
    "duration": ({"rounds": "2d6 minutes"}, "lasts 2d6 minutes"),
    "ability_loss": ({"damage": ["1d3 con", "1d4 wis drain"]}, "1d3 Con, 1d4 Wis drain"),
    "negative_levels": ({"negative-levels": "2"}, "negative levels: 2"),
    "source_gains": ({"source-gains": 5}, "its source gains 5 temporary hp"),
    "tags": ({"tags": ["fear", "injury"]}, "fear, needs a wound"),
    "only": ({"only": "living"}, "affects only the living"),
    "spares": ({"spares": "own-kind"}, "spares its own kind"),
    "max_hit_dice": ({"max-hit-dice": 4}, "up to 4 Hit Dice"),
    "immune_after_save": ({"save": SAVE, "immune-after-save": True}, "whoever saves is immune"),
    "save_ends": ({"save": SAVE, "save-ends": True}, "a save each round ends it"),
    "max_hp": ({"max-hp": 100}, "up to 100 hp"),
    "instead": ({"instead": {"only": "undead", "healing": "5"}}, "or else (heals 5"),
    "then": ({"then": {"conditions": "shaken"}}, "then (shaken)"),
    "after_save": ({"save": SAVE, "after-save": {"damage": "3d6"}}, "after a save (3d6)"),
    "afterwards": ({"afterwards": {"conditions": "fatigued"}}, "when it ends (fatigued)"),
    "wards": ({"wards": "fear"}, "immune to fear"),
    "removes": ({"removes": "poison"}, "ends poison"),
    "images": ({"images": "1d4"}, "images: 1d4"),
    "dispel": ({"dispel": {"bonus": 7}}, "dispel check +7"),
    "zone": ({"radius": 20, "zone": {"rounds": 5, "fog": True}}, "the area stays for 5 rounds"),
    "bond": ({"bond": {"strength": 20, "hp": 6}}, "Strength DC 20 bursts it, 6 hp to cut"),
    "pursuit": (
        {
            "bond": {"check": 9},
            "pursuit": {"touch": 7, "adds-ability": True, "concentration": True},
        },
        "goes after one foe, touch attack +7, adds its caster's ability modifier, "
        "a standard action for each attempt",
    ),
    "soaks": ({"soaks": 30}, "ends once it has stopped 30 damage"),
    "teleport": ({"teleport": 400}, "teleports up to 400 ft."),
    "summons": ({"summons": {"creature": "wolf", "rounds": 3}}, "summons Wolf ×1 for 3 rounds"),
    "course": ({"course": {"cure": 1}}, "1 save cures"),
    "every": ({"course": {"every": "1 day"}}, "at intervals of 1 day until cured"),
    "times": ({"course": {"times": 6}}, "each round for 6 rounds"),
    "cure": ({"course": {"cure": 2}}, "2 saves in a row cure"),
    "onset": ({"course": {"onset": "1d3 days"}}, "onset 1d3 days"),
    "later": ({"course": {"later": {"damage": "2d6 con"}}}, "(2d6 Con)"),
    "despite_save": ({"course": {"despite-save": True}}, "even after a successful save"),
    "doses_add": ({"course": {"doses-add": True}}, "doses add up"),
}


# An effect has a caster level only once it is cast.
FIELDS = [f.name for f in (*fields(Effect)[1:], *fields(Course)) if f.name != "caster_level"]


@pytest.mark.parametrize("name", FIELDS)
def test_every_field_of_an_effect_is_worded_in_both_languages(name):
    keys, words = WORDED[name]
    assert words in effect_text(effect(**keys))
    with use_language("ru"):
        assert not re.search("[A-Za-z]{2}", effect_text(effect(**keys)))


def test_a_poison_of_3_5_has_its_second_save_a_minute_later():
    harm = {"damage": "1d6 con", "course": {"later": {"damage": "2d6 con"}}}
    assert feature_text(feature(name="poison", dc=17, effect=harm)).startswith(
        "on a melee hit, Fortitude DC 17, 1d6 Con, a second save after 1 minute (2d6 Con), "
        "even after a successful save"
    )


def test_the_manuals_example_is_shown_as_it_says_and_reads_back():
    [adder] = read_creature_file(ADDER)
    sheet = sheet_text(adder, width=300)
    assert [line for line in SHOWN.splitlines() if line not in sheet] == []
    assert "bite +5 (1d4+1 plus poison)" in sheet
    assert read_creature_file(write_creature_file(adder)) == [adder]


def test_a_feature_with_code_is_shown_by_a_process_that_has_played_no_fight():
    command = [sys.executable, "-m", "tussle", "show", "troll", "--lang", "en"]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "rend: on a hit with claw, 2d6+9, hits needed: 2" in shown


def test_a_rider_is_left_to_the_game_master_only_where_no_feature_plays_it():
    def left_over(attack):
        [adder] = read_creature_file(ADDER.replace("bite +5 (1d4+1)", attack))
        return summarize(adder)["not_automated"]

    assert left_over("bite +5 (1d4+1 plus poison)") == []
    assert left_over("bite +5 (1d4+1) and sting +5 (1d4 plus poison)") == ["poison"]


def test_the_summary_lists_features_wherever_the_file_keeps_them():
    keys = 'feats = "cleave"\ntraits = "pounce"\nrend = { limb = "bite", damage = "2d6+9" }\n'
    [adder] = read_creature_file(keys + ADDER)
    found = {each["name"]: each for each in summarize(adder)["features"]}
    assert {name: each["key"] for name, each in found.items()} == {
        "cleave": "feats",
        "pounce": "traits",
        "rend": "rend",
        "poison": "features",
        "dread hiss": "features",
    }
    assert found["rend"]["text"] == "on a hit with bite, 2d6+9, hits needed: 2"


@pytest.mark.parametrize(
    ("right", "wrong", "line", "fix"),
    [
        ('limbs = "bite"', 'limbs = "bight"', 9, "bite"),
        ("1d2 str", "1d2 strr", 11, "str"),
        ("dc = 14\n", "", 10, "dc"),
        ('"action"', '"actoin"', 15, "action"),
        ("recharge", "rechrage", 16, "recharge"),
        ('"1d4+1"', '"a while"', 18, "a while"),
        ('name = "poison"', 'name = "poisen"', 8, "poison"),
        ('trigger = "action"\n', "", 13, "trigger"),
        ('name = "poison"', 'name = "pounce"', 7, "traits"),
    ],
)
def test_a_fault_in_a_feature_is_named_with_its_line_and_its_fix(right, wrong, line, fix):
    with pytest.raises(InputError) as caught:
        read_creature_file(ADDER.replace(right, wrong), "adder.toml")
    assert caught.value.line == line
    assert fix in describe(caught.value.message)
