"""Measures the static site in Chromium: its download, its start on a second visit, and a step.

    python start.py site build/site
    python benchmarks/in_the_browser.py build/site

It needs Playwright, and for the clock a machine that does nothing else: the load is printed too.
Processor time, which a busy machine changes far less, is that of all the page's threads together.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from table_server import long_fight

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browser.hosting import Host, SiteTab, compressed_size

# When each thing first stands on the page, in seconds from the start of the navigation.
WATCH = """
globalThis.seen = {};
new MutationObserver(() => {
  for (const selector of [".welcome", ".example", ".combatant"])
    if (document.querySelector(selector)) seen[selector] ??= performance.now() / 1000;
}).observe(document, { childList: true, subtree: true });
"""
# From the click to the frame that shows the step: the rules, the storing and the drawing.
STEP = """async () => {
  const screen = document.getElementById("screen");
  const ended = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (screen.getAttribute("aria-busy") === "true") return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(resolve));
    });
    observer.observe(screen, { attributes: true });
  });
  const buttons = [...screen.querySelectorAll("button")];
  const began = performance.now();
  buttons.find((button) => button.textContent.startsWith("Play this turn for me")).click();
  await ended;
  return performance.now() - began;
}"""


def processor_seconds(tab: SiteTab) -> float:
    processes = tab.page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return max(each["cpuTime"] for each in processes["processInfo"] if each["type"] == "renderer")


def visit(profile: str, playwright, host: Host, path: str, selector: str):
    """In a browser that has just started, so that nothing is in its memory."""
    program = os.environ.get("TUSSLE_CHROMIUM") or shutil.which("chromium")
    size = {"width": 1440, "height": 900}
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=program, base_url=host.address, viewport=size
    )
    tab = SiteTab(browser.new_page())
    tab.page.add_init_script(WATCH)
    tab.page.goto(path)
    tab.page.wait_for_function("(selector) => seen[selector]", arg=selector, polling=500, timeout=0)
    return tab, tab.page.evaluate("seen") | {"processor": processor_seconds(tab)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--visits", type=int, default=5)
    parser.add_argument("--steps", type=int, default=100)
    given = parser.parse_args()
    size = compressed_size(given.folder)
    print(f"All its files, compressed: {size / 1e6:.1f} MB")
    with (
        Host(given.folder) as host,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as profile,
    ):
        tab, _seen = visit(profile, playwright, host, "./", ".example")
        tab.wait_until_kept_offline()
        unattended = {"dice": "roll", "reactions": "tactic"}
        controls = dict.fromkeys(["", "party", "foes"], unattended)
        view = tab.api("fights", long_fight(5) | {"controls": controls})
        tab.page.context.close()

        visits = []
        for _ in range(given.visits):
            tab, seen = visit(profile, playwright, host, "./", ".example")
            visits.append(seen)
            tab.page.context.close()
        first, whole, spent = (
            statistics.median(each[key] for each in visits)
            for key in (".welcome", ".example", "processor")
        )
        print(f"A second visit: the first screen in {first:.1f} s, all of it in {whole:.1f} s")
        print(f"  processor time: {spent:.1f} s")

        tab, seen = visit(profile, playwright, host, f"./#/fights/{view['id']}", ".combatant")
        print(f"A second visit to a fight: {seen['.combatant']:.1f} s")
        tab.page.wait_for_selector(".odds:not(:empty)", timeout=120_000)
        before = processor_seconds(tab)
        times = [tab.page.evaluate(STEP) for _ in range(given.steps)]
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"A step with ten combatants: {median:.0f} ms; 95th percentile {slow:.0f} ms")
        spent = 1000 * (processor_seconds(tab) - before) / given.steps
        print(f"  processor time, with the odds beside it: {spent:.0f} ms")
        times = []
        for _ in range(given.steps // 2):
            tab.page.wait_for_timeout(1_000)
            times.append(tab.page.evaluate(STEP))
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"The same, a second apart: {median:.0f} ms; 95th percentile {slow:.0f} ms")
        tab.page.context.close()
    if hasattr(os, "getloadavg"):
        print(f"Load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
