"""Real Chromium, against a real `tussle serve` on loopback."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from browser.hosting import Host, site_windows
from browser.tab import Tab
from browser.windows import firefox_window
from playwright.sync_api import Error, expect, sync_playwright

PATIENCE_MS = 20_000
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=PATIENCE_MS)


# No wider than a module: while Playwright is open, no other test can run an event loop.
@pytest.fixture(scope="module")
def chromium():
    found = (shutil.which(name) for name in CHROMIUM_NAMES)
    path = os.environ.get("TUSSLE_CHROMIUM") or next(filter(None, found), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path)
        except Error as error:
            give_up = (
                pytest.fail if os.environ.get("TUSSLE_REQUIRE_BROWSER") == "1" else pytest.skip
            )
            give_up(
                "no Chromium: install it, name it in TUSSLE_CHROMIUM or run "
                f"`playwright install chromium` ({error.message.splitlines()[0]})"
            )
        yield browser
        browser.close()


@pytest.fixture
def firefox(tmp_path):
    found = (shutil.which(name) for name in ("firefox-esr", "firefox"))
    program = os.environ.get("TUSSLE_FIREFOX") or next(filter(None, found), None)
    if not program:
        give_up = pytest.fail if os.environ.get("TUSSLE_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("no Firefox: install it, or name it in TUSSLE_FIREFOX")
    with firefox_window(program, tmp_path / "profile") as opened:
        yield opened


@contextmanager
def serving(home):
    command = [sys.executable, "-m", "tussle", "serve", "--port", "0", "--no-browser"]
    environment = {**os.environ, "TUSSLE_HOME": str(home), "LANGUAGE": "en"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline()).group()
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table")) as address:
        yield address


@pytest.fixture
def empty_server(chromium, tmp_path):
    with serving(tmp_path / "empty") as address:
        yield address


@pytest.fixture
def open_tab(chromium, server):
    """Opens a browser of its own for each call. The test fails if any of them logs an error."""
    tabs = []

    def opened(path="/", address=server, width=1440, **options):
        viewport = {"width": width, "height": 900}
        context = chromium.new_context(base_url=address, viewport=viewport, **options)
        context.set_default_timeout(PATIENCE_MS)
        tabs.append(Tab(context.new_page()))
        tabs[-1].page.goto(path)
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """As `python start.py site` builds it, unless TUSSLE_SITE names one that is built."""
    if built := os.environ.get("TUSSLE_SITE"):
        return Path(built)
    if not (shutil.which("node") and shutil.which("npm")):
        give_up = pytest.fail if os.environ.get("TUSSLE_REQUIRE_NODE") == "1" else pytest.skip
        give_up("the static site cannot be built: install Node.js and npm")
    folder, tools = tmp_path_factory.mktemp("site"), Path(__file__).parents[2] / "tools"
    path = os.pathsep.join(filter(None, [str(tools), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-m", "static_site", folder]
    subprocess.run(command, env={**os.environ, "PYTHONPATH": path}, check=True)
    return folder


@pytest.fixture
def host(site_folder):
    with Host(site_folder) as hosting:
        yield hosting


@pytest.fixture
def open_site(chromium, host):
    with site_windows(chromium, host) as opened:
        yield opened
