"""`--encoding`, and the word that is said without it."""

import pytest
from blocks.samples import CLASSIC

from tussle.cli import main


def status(arguments):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    return stop.value.code


@pytest.fixture
def mira(tmp_path):
    path = tmp_path / "block.txt"
    path.write_bytes(CLASSIC.replace("Bog Strangler", "Мира").encode("cp1251"))
    return str(path)


@pytest.mark.parametrize("command", [["import"], ["show"], ["run", "wolf"]], ids=lambda c: c[0])
def test_a_guess_is_named_and_a_choice_is_used(command, mira, capsys):
    assert status([*command, mira, "--lang", "en"]) == 0
    assert "was read as cp12" in "".join(capsys.readouterr())
    assert status([*command, mira, "--lang", "en", "--encoding", "cp1251"]) == 0
    printed = "".join(capsys.readouterr())
    assert "Мира" in printed
    assert "was read as" not in printed


def test_an_unknown_encoding_is_refused(mira, capsys):
    assert status(["show", mira, "--encoding", "klingon"]) == 2
    assert "klingon" in capsys.readouterr().err
