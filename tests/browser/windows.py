"""A window of Chromium or of Firefox behind the same few gestures, for the tests that run in both.

Playwright drives only its own build of Firefox, so the system's is driven through WebDriver BiDi.
"""

import itertools
import json
import re
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

PATIENCE_SECONDS = 30
_BIDI_KEYS = {"Enter": "\ue007", "Tab": "\ue004", "ArrowUp": "\ue013", "ArrowRight": "\ue014"}
_FRONT = '[...document.querySelectorAll("dialog:modal")].at(-1) ?? document'
# Gives the middle of the control of that name, once nothing covers it and no step is under way.
_AIM = f"""(selector, name) => {{
  const isNamed = (each) => {{
    const own = each.getAttribute("aria-label") ?? each.labels?.[0]?.textContent;
    return (own ?? each.textContent).trim().startsWith(name);
  }};
  const found = [...({_FRONT}).querySelectorAll(selector)]
    .find((each) => each.checkVisibility() && !each.disabled && isNamed(each));
  if (!found || document.querySelector("[aria-busy=true]")) return null;
  found.scrollIntoView({{ block: "center" }});
  const {{ x, y, width, height }} = found.getBoundingClientRect();
  const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
  return found.contains(document.elementFromPoint(...middle)) ? middle : null;
}}"""
_TEXT = """(selector) =>
  [...document.querySelectorAll(selector)].map((each) => each.textContent).join("\\n")"""


class Window:
    """A subclass has `goto`, `call`, `click_at` and `keys`."""

    def click(self, selector, name=""):
        self.click_at(*self._until(lambda: self.call(_AIM, selector, name), f"{selector} {name}"))

    def press(self, name):
        self.click("button, a", name)

    def fill(self, **fields):
        for label, value in fields.items():
            self.click("input", label.replace("_", " "))
            self.call("() => document.activeElement.select() ?? null")
            self.keys(*str(value))

    def sees(self, selector, text):
        self._until(lambda: text in self.call(_TEXT, selector), f"“{text}” in {selector}")

    def _until(self, look, wanted):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := look()):
            assert time.monotonic() < deadline, f"no {wanted} in:\n{self.call(_TEXT, 'body')}"
            time.sleep(0.05)
        return found


class ChromiumWindow(Window):
    def __init__(self, tab):
        self._page = tab.page

    def goto(self, url):
        self._page.goto(url)

    def call(self, function, *arguments):
        return self._page.evaluate(f"(given) => ({function})(...given)", list(arguments))

    def click_at(self, x, y):
        self._page.mouse.click(x, y)

    def keys(self, *keys):
        for key in keys:
            self._page.keyboard.press(key)


class FirefoxWindow(Window):
    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count(1)
        self.errors = []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]
        size = {"width": 1440, "height": 900}
        self._send("browsingContext.setViewport", context=self._context, viewport=size)

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def call(self, function, *arguments):
        answer = self._send(
            "script.evaluate",
            expression=f"JSON.stringify(({function})(...{json.dumps(arguments)}))",
            target={"context": self._context},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click_at(self, x, y):
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])
        # Or two clicks on one spot would count as a double click.
        self._send("input.releaseActions", context=self._context)

    def keys(self, *keys):
        strokes = itertools.product(keys, ("keyDown", "keyUp"))
        self._perform("key", [{"type": t, "value": _BIDI_KEYS.get(key, key)} for key, t in strokes])

    def _perform(self, kind, actions):
        sources = [{"type": kind, "id": kind, "actions": actions}]
        self._send("input.performActions", context=self._context, actions=sources)

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_SECONDS))).get("id") != number:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def firefox_window(program, profile):
    profile.mkdir()
    command = [program, "--headless", "--profile", str(profile), "--remote-debugging-port", "0"]
    log = profile / "output.txt"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as run:
        try:
            deadline = time.monotonic() + 2 * PATIENCE_SECONDS
            while not (found := re.search(r"ws://127\.0\.0\.1:\d+\n", log.read_text())):
                assert run.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            with connect(f"{found.group().strip()}/session", proxy=None) as socket:
                yield FirefoxWindow(socket)
        finally:
            run.terminate()
