from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from tussle.cli import main
from tussle.readers.sources import read_paths

pytest.register_assert_rewrite("released.opening")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the user's library or language."""
    monkeypatch.setenv("TUSSLE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(scope="session")
def shared():
    """Other people's stat blocks, which are kept beside the project and not in it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the shared folder of sample stat blocks is absent")
    return folder


@pytest.fixture(scope="session")
def bestiary(shared):
    """The creatures in a folder of the corpus. Reading is slow, so each is read once."""

    @cache
    def read(folder):
        results = tuple(read_paths([shared / "corpus" / folder]))
        assert [result for result in results if isinstance(result, Exception)] == []
        return results

    return read


@pytest.fixture(scope="session")
def corpus(bestiary):
    return (*bestiary("pf1"), *bestiary("srd35"))


@pytest.fixture
def cli(capsys):
    """Run the command line: returns the exit status, standard output and standard error."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return stop.value.code or 0, printed.out, printed.err

    return run
