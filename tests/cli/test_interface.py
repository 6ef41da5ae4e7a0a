"""The commands, flags and JSON keys that scripts rely on."""

import json
import re
from fractions import Fraction

import pytest

from tussle.cli.app import COMMANDS, command_named

RULES = "--rules --preset --set"
FLAGS = {
    "run": f"--seed --explain {RULES} --encoding --json",
    "show": "--rules --encoding --json",
    "rules": f"{RULES} --json",
    "bestiary": "--cr --ability --imported --rules --json",
    "import": "--dry-run --replace --rules --encoding --json",
    "export": "--all --output -o --replace --rules --encoding --json",
    "remove": "--rules --json",
    "options": f"--given --after --explain --states {RULES} --json",
    "odds": f"--given --rounds -n --seed {RULES} --json",
    "simulate": f"-n --fights --seed --jobs -j --compare {RULES} --encoding --json",
    "advise": f"--seconds --playouts --seed {RULES} --json",
    "solve": f"--given --also --budget {RULES} --json",
    "serve": "--port --no-browser --lan",
}
SUMMARY = {"name", "rules", "size", "hp", "ac", "touch", "flat_footed", "initiative", "bab"}
SUMMARY |= {"attacks", "automated", "not_automated", "warnings"}
MIRA = 'name = "Mira"\nhp = 38\nac = 19\nbab = 4\nattack = "longsword +9 (1d8+5/19-20)"\n'
ENCOUNTER = """
rules = "3.5"
preset = "recommended"
map = "grid"

[settings]
flat-footed-until = "first-regular-turn"

[scene]
terrain = "dense-forest"
conditions = ["moonlight", "undergrowth"]

[[combatant]]
creature = "tiger"
side = "beasts"
hiding = true

[[combatant]]
creature = "party/mira.txt"
name = "Mira"
side = "party"
aware = false
count = 1
"""


@pytest.fixture
def encounter(tmp_path):
    (tmp_path / "party").mkdir()
    (tmp_path / "party" / "mira.txt").write_text(MIRA)
    (tmp_path / "fight.toml").write_text(ENCOUNTER)
    return tmp_path / "fight.toml"


@pytest.fixture
def data(cli):
    def run(*arguments):
        status, out, _ = cli(*arguments, "--json")
        assert status == 0
        return json.loads(out)

    return run


def test_the_commands_and_their_flags():
    found = {
        name: {flag for each in command_named(name).params for flag in each.opts if flag[0] == "-"}
        for name in COMMANDS
    }
    assert found == {name: {*flags.split(), "--lang"} for name, flags in FLAGS.items()}


def test_run_prints_one_event_a_line_and_repeats(cli, encounter):
    status, out, _ = cli("run", encounter, "--seed", 3, "--json")
    events = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert all(event["type"] for event in events)
    assert all(event["rule"] for event in events if event["type"] == "roll")
    assert list(events[-1]) == ["type", "winner", "rounds"]
    assert (events[-1]["type"], events[-1]["winner"] in ("beasts", "party")) == ("end", True)
    assert cli("run", encounter, "--seed", 3, "--json", "--lang", "ru")[1] == out


def test_summaries(data, encounter):
    tiger, pathfinder = data("show", "TIGER"), data("show", "tiger", "--rules", "pf1")
    assert set(tiger) >= SUMMARY | {"grapple"}
    assert (tiger["rules"], tiger["size"], tiger["grapple"]) == ("3.5", "large", 14)
    assert {"improved grab", "rake", "pounce"} <= set(tiger["automated"])
    assert set(pathfinder) >= SUMMARY | {"cmb", "cmd"}
    assert (pathfinder["cmb"], pathfinder["cmd"]) == (11, 23)
    assert tiger in data("bestiary", "tiger")
    assert set(data("import", encounter.parent / "party", "--dry-run")[0]) >= SUMMARY
    assert data("bestiary", "--imported") == []


def test_rules_are_of_every_edition_unless_one_is_named(data):
    every, one = data("rules"), data("rules", "--rules", "4e")
    assert {rule["id"] for rule in one["rules"]} < {rule["id"] for rule in every["rules"]}
    assert "flat-footed-until" in [setting["name"] for setting in every["settings"]]


def test_odds_are_fractions(data):
    # +9 against AC 13 hits on a 4.
    assert Fraction(data("odds", "attack", "fighter", "orc")["success"]) == Fraction(17, 20)
    assert data("odds", "grab", "fighter", "orc")["success"] == "0"


def test_simulate_counts_every_fight(data, encounter):
    result = data("simulate", encounter, "-n", 5, "--seed", 1, "--jobs", 1)
    assert set(result["wins"]) == {"beasts", "party"}
    assert sum(result["wins"].values()) + result["draws"] == result["fights"] == 5
    assert result["seconds"] >= 0


def test_import_fails_only_if_nothing_is_read(cli, encounter):
    missing = encounter.parent / "missing.txt"
    status, _, error = cli("import", missing, encounter.parent / "party")
    assert (status, "missing.txt" in error) == (0, True)
    assert cli("import", missing)[0] == 2


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("rnu", "“run”"),
        ("--json run", "comes first"),
        ("run tiger ogre --sed 1", "“--seed”"),
        ("run tiger ogre --seed", "--seed N"),
        ("run tiger ogre --seed x", "--seed: “x”"),
        ("run tiger ogre --rules pf2", "“pf1”"),
        ("run tiger ogre --preset bok", "“book”"),
        ("run tiger ogre --set flat-footed-till=x", "“flat-footed-until”"),
        ("run tiger ogre --set flat-footed-until", "SETTING=VALUE"),
        ("run .", "folder"),
        ("show \udcff\udcfe", "Unknown creature"),
        ("show", "CREATURE is missing"),
        ("show dire wolf", "in quotes"),
        ("show tiger --json=1", "no value"),
        ("show tiger --lang", "en|ru"),
        ("show tiger --lang rus", "“ru”"),
        ("advise tiger ogre --seconds nan", "--seconds"),
        ("serve --port 70000", "65535"),
        ("serve --port -1", "least is 0"),
    ],
)
def test_a_misused_command_says_the_fix(cli, line, told):
    status, out, error = cli(*line.split())
    assert (status, out) == (2, "")
    assert told in error
    assert re.search("[а-я]", cli("--lang", "ru", *line.split())[2]) or "--lang" in line


@pytest.mark.parametrize("name", COMMANDS)
def test_help_lists_every_flag(cli, name):
    status, out, _ = cli(name, "--help")
    assert status == 0
    assert set(FLAGS[name].split()) <= set(re.findall(r"-[\w-]+", out))
    assert "<" not in out
    assert f"\n  {name} " in cli("--help")[1]


def test_version(cli):
    assert re.fullmatch(r"tussle \d+\.\d+\.\d+\n", cli("--version")[1])


@pytest.mark.parametrize(
    ("variables", "name"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "Тигр"),
        ({"LANG": "de_DE.UTF-8"}, "Tiger"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "Tiger"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:ru:en"}, "Тигр"),
    ],
)
def test_the_locale_decides_the_language(cli, monkeypatch, variables, name):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    for variable, value in variables.items():
        monkeypatch.setenv(variable, value)
    assert cli("show", "tiger")[1].startswith(name)
    assert cli("show", "tiger", "--lang=en")[1].startswith("Tiger")


DUEL = """[[combatant]]
creature = "fighter"
side = "a"
initiative = 20
[[combatant]]
creature = "ogre"
side = "b"
initiative = 1
[[script]]
"""


@pytest.mark.parametrize("command", [["run"], ["simulate", "-n", 1], ["advise"]])
@pytest.mark.parametrize(
    ("cue", "where"),
    [
        ('action = "atack"', "line 10, script[1].action"),
        ('action = "attack"\ntarget = "Ogr"', "line 11, script[1].target"),
        ('action = "attack"\ntarget = "Ogre"\nactor = "Figter"', "line 12, script[1].actor"),
        ('action = "attack"\ntarget = "Ogre"\ndice = [21]', "line 12, script[1].dice"),
        ('action = "end-turn"\nchoices = { oportunity = "no" }', "line 11, script[1].choices"),
        ('action = "stand-up"', "line 9, script[1]"),
    ],
)
def test_an_error_in_a_script_gives_its_line(cli, tmp_path, command, cue, where):
    (path := tmp_path / "duel.toml").write_text(DUEL + cue)
    status, _, error = cli(*command, path)
    assert status == 2
    assert error.startswith(f"{path}, {where}: ")
