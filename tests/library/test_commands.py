import io
import json
import re
import zipfile
from pathlib import Path

import pytest

from tussle.api.creatures import find_creature, find_creatures, find_named, search_creatures
from tussle.model.messages import InputError

BLOCK = """\
Bog Cat
Medium Animal
Hit Dice: 3d8+6 (19 hp)
Initiative: +2
Speed: 40 ft. (8 squares)
Armor Class: 13 (+2 Dex, +1 natural), touch 12, flat-footed 11
Base Attack/Grapple: +2/+5
Attack: Bite +5 melee (1d6+4)
Full Attack: Bite +5 melee (1d6+4)
Space/Reach: 5 ft./5 ft.
Saves: Fort +5, Ref +5, Will +2
Abilities: Str 16, Dex 15, Con 15, Int 2, Wis 12, Cha 6
"""
PARTY = "name;hp;ac\nMira;38;19\nTor;20;15\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cat.txt").write_text(BLOCK)
    Path("party.csv").write_text(PARTY)


def names(*arguments, **options):
    return [creature.name for creature in search_creatures(*arguments, **options)]


def test_the_summary_has_the_promised_keys(cli):
    summary = json.loads(cli("show", "TIGER", "--json")[1])
    expected = {"name": "Tiger", "rules": "3.5", "size": "large", "hp": 45, "ac": 14, "touch": 11}
    expected |= {"flat_footed": 12, "initiative": 2, "bab": 4, "grapple": 14, "warnings": []}
    expected |= {"automated": ["improved grab", "rake", "pounce"], "not_automated": []}
    assert summary.items() >= expected.items()
    assert "cmb" not in summary
    summary = json.loads(cli("show", "otyugh", "--rules", "pf1", "--json")[1])
    assert (summary["cmb"], summary["cmd"]) == (9, 19)
    assert (summary["automated"], summary["not_automated"]) == (
        ["grab", "constrict", "disease"],
        [],
    )
    assert json.loads(cli("show", "rat swarm", "--rules", "pf1", "--json")[1])["cmd"] is None


def test_the_sheet_shows_what_is_automated_in_both_languages(cli):
    assert re.search(r"Automated +improved grab: claw, bite", cli("show", "tiger")[1])
    assert "улучшенный захват: коготь, укус" in cli("show", "тигр", "--lang", "ru")[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["show", "tigre"], "Did you mean “Tiger”?"),
        (["show", "тигор"], "Did you mean “Тигр”?"),
        (["show", "octopus"], "Did you mean “Giant Octopus”?"),
        (["show", "wrestler", "--rules", "3.5"], "of 4e, not of 3.5"),
        (["show", "tiger", "--rules", "5e"], "Unknown edition"),
        (["show", "lost.txt"], "no file “lost.txt”"),
        (["show", "party.csv"], "party.csv#Mira"),
        (["show", "party.csv#Mirra"], "Did you mean “Mira”?"),
        (["bestiary", "--cr", "high"], "not a challenge rating"),
        (["import", "lost.txt"], "lost.txt"),
        (["export"], "nothing to export"),
        (["export", "tiger", "-o", "cat.txt"], "--replace"),
        (["export", "tiger", "-o", "no/folder.toml"], "cannot be written"),
        (["remove", "tiger"], "comes with Tussle"),
    ],
)
def test_bad_input_exits_2_with_the_fix(cli, arguments, words):
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "")
    assert words in err


def test_names_and_paths(tmp_path):
    assert find_creature("Bear, brown").name == "Brown Bear"
    assert find_creature("молодой черный дракон", "pf1").name == "Young Black Dragon"
    assert find_creature("wrestler").rules == "4e"
    assert find_creature("../cat.txt", folder=(tmp_path / "a").mkdir() or tmp_path / "a").hp == 19
    assert find_creature("party.csv#tor", "pf1").cmd == 10
    assert len(find_creatures("party.csv")) == 2
    with pytest.raises(InputError):
        find_named("cat.txt")


def test_search():
    assert names("tiger", "3.5") == ["Tiger", "Dire Tiger"]
    assert names("otyguh", "pf1") == names("отиг", "pf1") == ["Otyugh"]
    assert names("constrict cr 2", "3.5") == ["Constrictor Snake", "Choker"]
    assert names("", "3.5", "2", ["удушение"]) == ["Choker", "Constrictor Snake"]
    assert names("", "3.5", "1/4-1/3", ["darkvision"]) == ["Goblin", "Kobold", "Skeleton"]
    assert names("", "3.5", "12+") == ["Kraken", "Lich", "Purple Worm", "Roper"]
    assert names("zzzzzz") == []


def test_import_goes_on_past_a_bad_file(cli):
    Path("bad.txt").write_text("A shopping list")
    status, out, err = cli("import", "bad.txt", "cat.txt", "party.csv", "--json")
    assert (status, [each["name"] for each in json.loads(out)]) == (0, ["Bog Cat", "Mira", "Tor"])
    assert "bad.txt" in err
    assert names(imported=True) == ["Bog Cat", "Mira", "Tor"]


def test_import_from_standard_input_as_a_dry_run(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(BLOCK.encode("utf-16"))))
    status, out, _ = cli("import", "-", "--dry-run")
    assert status == 0
    assert "Bog Cat" in out
    assert names(imported=True) == []


def test_a_zip_on_standard_input_may_be_larger_than_a_text(cli, monkeypatch):
    with zipfile.ZipFile("big.zip", "w") as archive:
        archive.writestr("cover.png", bytes(4_500_000))
        archive.writestr("cat.txt", BLOCK)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path("big.zip").read_bytes())))
    assert cli("import", "-")[0] == 0
    assert names(imported=True) == ["Bog Cat"]


def test_export_edit_import_and_remove(cli):
    cli("import", "cat.txt")
    assert "Already in the library: 1." in cli("import", "cat.txt")[1]
    cli("export", "bog cat", "-o", "cat.toml")
    Path("cat.toml").write_text(Path("cat.toml").read_text().replace("hp = 19", "hp = 30"))
    assert "--replace" in cli("import", "cat.toml")[2]
    assert find_creature("bog cat").hp == 19
    cli("import", "cat.toml", "--replace")
    assert cli("import", "cat.txt")[0] == 0
    assert find_creature("bog cat").hp == 30
    assert cli("remove", "bog cat", "bog cta")[0] == 2
    assert cli("remove", "BOG CAT")[0] == 0
    assert names(imported=True) == []


def test_the_library_comes_before_the_bestiary_until_removed(cli):
    Path("tiger.txt").write_text(BLOCK.replace("Bog Cat", "Tiger"))
    cli("import", "tiger.txt")
    assert find_creature("tiger").hp == find_creature("тигр").hp == 19
    cli("remove", "tiger")
    assert find_creature("tiger").hp == 45


def test_namesakes_in_one_batch_are_all_kept(cli):
    Path("party.csv").write_text(PARTY + "Mira;38;19\nMira;5;10\n")
    cli("import", "party.csv")
    assert names(imported=True) == ["Mira", "Mira (2)", "Tor"]


def test_the_whole_library_is_exported_as_one_file(cli):
    cli("import", "party.csv", "--rules", "pf1")
    Path("all.toml").write_text(cli("export", "--all")[1])
    assert find_creatures("all.toml") == search_creatures(rules="pf1", imported=True)


def test_a_name_stays_text(cli):
    Path("odd.toml").write_text('name = "\\u001b[31m{x}\'; DROP--"\nhp = 1\nac = 1')
    for arguments in (["import", "odd.toml"], ["bestiary", "drop"], ["export", "--all"]):
        status, out, _ = cli(*arguments)
        assert status == 0
        assert "{x}'; DROP--" in out
        assert "\x1b" not in out


def test_the_bestiary_is_in_the_order_of_the_readers_alphabet(cli):
    listed = cli("bestiary", "--rules", "3.5", "--lang", "ru")[1]
    assert listed.index("Багбир") < listed.index("Варвар") < listed.index("Лоза-убийца")
