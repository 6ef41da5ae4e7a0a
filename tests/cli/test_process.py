"""The command as a process: consoles, limits, a failing data folder and Ctrl+C."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

resource = pytest.importorskip("resource")

MIRA = 'name = "Mira"\nhp = 38\nac = 19\nattack = "longsword +9 (1d8+5)"\n'
TWO_SIDES = "".join(f'[[combatant]]\ncreature = "orc"\nside = "{side}"\n{{}}\n' for side in "ab")
MEMORY, CPU_SECONDS = 400_000_000, 5


def tussle(*arguments, limits=None, stdin=None, stdout=subprocess.PIPE, **variables):
    def cap():
        caps = {resource.RLIMIT_CPU: CPU_SECONDS, **(limits or {})}
        if sys.platform == "linux":
            caps[resource.RLIMIT_AS] = MEMORY
        for kind, most in caps.items():
            resource.setrlimit(kind, (most, most))

    done = subprocess.run(
        [sys.executable, "-B", "-m", "tussle", *map(str, arguments)],
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | variables,
        preexec_fn=cap,
        timeout=60,
    )
    assert b"Traceback" not in done.stderr
    return done


@pytest.fixture
def mira(tmp_path):
    (path := tmp_path / "mira.toml").write_text(MIRA)
    return path


@pytest.fixture
def library():
    return Path(os.environ["TUSSLE_HOME"]) / "library.sqlite3"


@pytest.mark.parametrize(
    ("encoding", "lang", "tiger"),
    [("ascii", "en", "Tiger"), ("cp1252", "ru", "Tigr"), ("cp866", "ru", "Тигр")],
)
def test_a_console_that_is_not_utf8_loses_nothing(encoding, lang, tiger):
    for command in (["run", "--seed", 1, "--explain"], ["odds", "grab"]):
        done = tussle(*command, "tiger", "fighter", "--lang", lang, PYTHONIOENCODING=encoding)
        text = done.stdout.decode(encoding)
        assert tiger in text
        assert "?" not in text
        assert "\x1b" not in text


def test_russian_help_has_no_english_sentences():
    for command in ([], ["run"]):
        text = tussle(*command, "--help", "--lang", "ru", PYTHONIOENCODING="utf-8").stdout.decode()
        assert "Использование" in text
        assert not re.search(r"[A-Z][a-z]+ [a-z]+ ", text)


def test_show_imports_nothing_heavy():
    imports = tussle("show", "tiger", PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "tussle.cli.flags" in imports
    assert not re.search(r"\| +(numpy|rich|fastapi|babel)\n", imports)


@pytest.mark.parametrize(
    "command", [["show"], ["run", "orc"], ["import"], ["odds", "attack", "orc"]]
)
def test_a_name_stays_text(cli, mira, command):
    mira.write_text(MIRA.replace("Mira", r"[red]{x}%s\u001b[2J\u009b"))
    status, out, _ = cli(*command, mira)
    assert status == 0
    assert "[red]{x}%s" in out
    assert not re.search("[\x1b\x9b]", out)


def bomb(path):
    """Its directory promises 600 MB."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(400):
            archive.writestr(f"{number}.txt", "")
            archive.filelist[-1].file_size = 1_500_000


def huge(path):
    with path.open("wb") as file:
        file.truncate(2 * MEMORY)


@pytest.mark.parametrize(
    ("command", "name", "content", "limit"),
    [
        ("run", "a.toml", TWO_SIDES.format("count = 200", ""), "200"),
        ("simulate", "a.toml", TWO_SIDES.format("count = 99999999999", ""), "200"),
        ("run", "a.toml", TWO_SIDES.format("arrives = 201", ""), "200"),
        ("show", "a.toml", MIRA.replace("1d8", "1001d8"), "1000"),
        ("show", "a.toml", MIRA.replace("1d8", "999999999d8"), "1000"),
        ("run", "a.toml", huge, "50 MB"),
        ("show", "a.txt", huge, "50 MB"),
        ("import", "a.zip", bomb, "500 MB"),
    ],
    ids=lambda value: str(value)[:8],
)
def test_a_limit_is_refused_in_little_memory_and_time(tmp_path, command, name, content, limit):
    path = tmp_path / name
    content(path) if callable(content) else path.write_text(content)
    done = tussle(command, path)
    assert done.returncode == 2
    assert name in done.stderr.decode()
    assert limit in done.stderr.decode().rpartition(name)[2]


def test_endless_standard_input_is_refused(tmp_path):
    huge(tmp_path / "paste")
    with (tmp_path / "paste").open("rb") as paste:
        done = tussle("import", "-", stdin=paste)
    assert (done.returncode, b"50 MB" in done.stderr) == (2, True)


def test_a_fight_that_cannot_end_is_a_draw(tmp_path):
    (path := tmp_path / "a.toml").write_text(TWO_SIDES.format(*['tactic = "passive"'] * 2))
    last = tussle("run", path, "--json").stdout.splitlines()[-1]
    assert last == b'{"type": "end", "winner": null, "rounds": 10}'


def test_a_full_disk_loses_nothing(cli, mira, library):
    cli("import", mira)
    before = library.read_bytes()
    mira.write_text("".join(f"[[creature]]\n{MIRA}".replace("Mira", f"M{n}") for n in range(99)))
    done = tussle("import", mira, limits={resource.RLIMIT_FSIZE: len(before)})
    assert (done.returncode, b"disk is full" in done.stderr) == (2, True)
    assert cli("show", "mira")[0] == 0
    assert library.read_bytes() == before


# Root may write anywhere. The rehearsal imports all that is needed while it can still be read.
AS_A_USER = """
import os, sys
from contextlib import suppress
from tussle.cli import main

with suppress(SystemExit):
    main(["import", sys.argv[1], "--dry-run"])
if os.geteuid() == 0:
    try:
        os.setuid(65534)
    except OSError:
        sys.exit(77)
with suppress(SystemExit):
    main(["import", sys.argv[1], "--dry-run"])
main(["import", sys.argv[1], "--replace"])
"""


@pytest.mark.parametrize("stored", [False, True])
def test_a_read_only_folder_loses_nothing(cli, monkeypatch, stored):
    with tempfile.TemporaryDirectory() as name:  # pytest's own folder is closed to other users
        home, mira = Path(name), Path(name) / "mira.toml"
        monkeypatch.setenv("TUSSLE_HOME", name)
        mira.write_text(MIRA)
        if stored:
            cli("import", mira)
        mira.write_text(MIRA.replace("38", "40"))
        before = {path: path.read_bytes() for path in home.iterdir()}
        for path in (*before, home):
            path.chmod(0o555)
        done = subprocess.run([sys.executable, "-c", AS_A_USER, mira], capture_output=True)
        if done.returncode == 77:
            pytest.skip("there is no other user to become")
        assert (done.returncode, b"read-only" in done.stderr) == (2, True), done.stderr
        assert done.stdout.count(b"dry run") == 2
        assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_a_data_folder_that_is_a_file(cli, mira, monkeypatch):
    monkeypatch.setenv("TUSSLE_HOME", str(mira))
    status, _, error = cli("import", mira)
    assert (status, "This is a file" in error) == (2, True)
    assert cli("run", "tiger", mira)[0] == 0
    assert mira.read_text() == MIRA


def test_a_damaged_library_is_kept_and_bundled_creatures_still_fight(cli, mira, library):
    cli("import", mira)
    library.write_bytes(damaged := b"?" * 100 + library.read_bytes()[100:])
    for command in (["import", mira], ["show", "mira"], ["remove", "mira"], ["remove", "tiger"]):
        status, _, error = cli(*command)
        assert (status, f"{library}: The database is damaged" in error) == (2, True)
    done = tussle("run", "tiger", "ogre")
    assert (done.returncode, done.stderr.count(b"is damaged")) == (0, 1)
    assert cli("show", mira)[::2] == cli("rules")[::2] == (0, "")
    assert library.read_bytes() == damaged


def test_a_reader_that_leaves_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    done = tussle("show", "tiger", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_closed_streams_are_no_error(monkeypatch, cli):
    monkeypatch.setattr(sys, "stdin", None)
    assert cli("import", "-")[0] == 2
    sys.stdin.close()


def test_output_to_a_full_disk_is_reported(tmp_path):
    with (tmp_path / "out").open("wb") as out:
        done = tussle("show", "tiger", stdout=out, limits={resource.RLIMIT_FSIZE: 10})
    assert (done.returncode, b"refused" in done.stderr) == (2, True)


def test_ctrl_c_leaves_quietly():
    keyboard, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "tussle", "import", "-"],
        stdin=terminal,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b"Paste" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    os.close(keyboard)
    os.close(terminal)


def test_a_killed_simulation_takes_its_workers_with_it():
    script = """if __name__ == "__main__":
        import tussle
        duel = tussle.load_encounter("orc", "goblin")
        tussle.simulate(duel, 10**8, 1, jobs=2, progress=lambda done: print("playing", flush=True))
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"playing\n"
        process.kill()
        process.communicate(timeout=60)  # the output ends only when no worker holds it


def test_a_script_without_its_guard_is_told_of_it(tmp_path):
    (script := tmp_path / "study.py").write_text(
        "import multiprocessing, tussle\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "tussle.simulate(tussle.load_encounter('orc', 'goblin'), 1000, 1, jobs=2)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, timeout=120)
    assert any(b"InputError" in x and b'== "__main__"' in x for x in done.stderr.splitlines())
