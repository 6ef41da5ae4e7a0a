"""A creature typed as a line of figures."""

import json

import pytest

import tussle
from tussle import InputError
from tussle.readers.creature_file import creature_from_dict
from tussle.readers.figure_line import is_figure_line, read_figure_line

MIRA = "hp 40, AC 18, CMB +6, CMD 20, Escape Artist +15"
EVERYTHING = (
    "Bog Thing: 52 hp; Large; AC 17 (touch 10, flat-footed 16), init +1, BAB +6/+1, grapple +15, "
    "Str 20 Dex 12, Fort +7, Reflex: 3, Will −1, speed 20 ft., HD 7, reach 10, Move Silently +4, "
    "bite +10 (2d6+7/19-20 plus grab), 2 rakes +8 (1d6+2), constrict (1d8+5), swallow whole 2d6, "
    "sneak attack +2d6, DR 5/magic, Combat Reflexes, evasion"
)


def test_the_line_of_the_manual():
    mira = tussle.find_creature(MIRA)
    assert (mira.rules, mira.hp, mira.ac, mira.cmb, mira.cmd) == ("pf1", 40, 18, 6, 20)
    assert mira.skills == {"escape artist": 15}


def test_every_kind_of_part_is_used():
    it = tussle.find_creature(EVERYTHING)
    assert (it.name, it.rules, it.size, it.hp, it.hit_dice) == ("Bog Thing", "3.5", 1, 52, 7)
    assert (it.ac, it.touch, it.flat_footed, it.initiative) == (17, 10, 16, 1)
    assert (it.bab, it.grapple, it.speed, it.reach) == (6, 15, 20, 10)
    assert (it.abilities["str"], it.abilities["dex"]) == (20, 12)
    assert (it.saves, it.skills) == ({"fort": 7, "ref": 3, "will": -1}, {"move silently": 4})
    assert (it.attacks[0].threat, it.grab.limbs, len(it.rakes)) == (19, ("bite",), 2)
    assert [str(d) for d in (it.constrict.damage, it.sneak_attack)] == ["1d8+5", "2d6"]
    assert (str(it.swallow.damage[0].dice), it.reductions[0].amount) == ("2d6", 5)
    assert (it.feats, it.traits) == ({"combat reflexes"}, {"evasion"})


@pytest.mark.parametrize(
    "line", [MIRA, EVERYTHING, "hp 9, AC 12, attack +5 (1d8), CMB 3 (+7 trip)"]
)
def test_a_line_is_what_a_creature_file_of_its_keys_is(line):
    read = read_figure_line(line)
    assert creature_from_dict(read.keys) == read.creature


@pytest.mark.parametrize(
    "line",
    [
        "hp 40, AC 18, Escape Artist +15, dagger +7 (1d4+1)",
        "HP: 40; ac=18; escape-artist 15; Melee dagger +7 (1d4+1).",
        "hp40 ac18 escape artist+15, attack: dagger +7 1d4+1",
        "Hit Points 40\nArmor Class 18\nEscape Artist +15\ndagger +7 (1d4+1)",
        "хиты 40, КЗ 18, Изворотливость +15, кинжал +7 (1к4+1)",
    ],
)
def test_spellings(line):
    it = tussle.find_creature(line)
    assert (it.hp, it.ac, it.skills) == (40, 18, {"escape artist": 15})
    assert [(a.name, a.bonus, str(a.damage)) for a in it.attacks] == [("dagger", 7, "1d4+1")]


def test_pathfinders_figures_for_one_manoeuvre():
    it = tussle.find_creature("hp 9, AC 12, CMB +3 (+7 trip), CMD 15 (19 vs. trip), grapple +5")
    assert (it.cmb_for, it.cmd_against) == ({"trip": 7, "grapple": 5}, {"trip": 19})


@pytest.mark.parametrize("name", ["tiger", "Goblin 2", "party/level 5.txt", "C:\\hp\\40.toml", ""])
def test_a_name_or_a_path_is_no_line(name):
    assert not is_figure_line(name)


def test_a_creature_or_a_file_that_is_called_like_a_line_comes_first(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "level 5").write_text('name = "Level 3"\nhp = 7\nac = 11\n')
    assert cli("import", "level 5")[0] == 0
    assert [tussle.find_creature(name).hp for name in ("level 5", "level 3")] == [7, 7]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("hp 40, AC 18, Escap Artist +15", "escape artist"),
        ("hp 40, AC 18, hp 41", "twice"),
        ("hp 0, AC 18", "too small"),
        ("hp 40, AC 99999", "limit"),
        ("hp 31/40, AC 18", "one whole number"),
        ("hp, AC 18", "one whole number"),
        ("hp 40, AC 18 (+4 armor)", "not understood"),
        ("hp 40, AC 18, constrict lots", "lots"),
        ("hp 40, AC 18, improved graple", "improved grapple"),
        ("hp 40, AC 18, grab", "No natural attack"),
        ("hp 40, AC 18" + ", Spot +1" * 300, "2000"),
        ("AC 18", "hit points"),
    ],
)
def test_nothing_typed_is_dropped(line, told):
    with pytest.raises(InputError) as refused:
        tussle.find_creature(line)
    assert told in str(refused.value)


def test_a_figure_of_another_edition_is_refused():
    with pytest.raises(InputError, match="rules have no CMB"):
        tussle.find_creature(MIRA, "3.5")


def test_every_command_takes_a_line(cli, tmp_path):
    line = "hp 4, AC 10, CMB +1, CMD 11, club +1 (1d6)"
    file = tmp_path / "duel.toml"
    file.write_text(
        f'[[combatant]]\ncreature = "{line}"\nside = "a"\n'
        '[[combatant]]\ncreature = "orc"\nside = "b"\n'
    )
    for command in (["run", line, "orc"], ["run", file], ["simulate", file, "-n", 2]):
        assert cli(*command)[0] == 0
    assert json.loads(cli("show", line, "--json")[1])["cmd"] == 11
    assert json.loads(cli("solve", line, line, "--json")[1])["rules"] == "pf1"
