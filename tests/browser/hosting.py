"""The built site on a plain static host, and a tab of it."""

import gzip
import json
import threading
import time
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from browser.tab import Tab
from playwright.sync_api import expect

LOADING_MS = 120_000
_SUBFOLDER = "/some/where"
# As `tab._with_a_seed` does for a server.
_WITH_A_SEED = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  if (message.method === "POST" && /^.api.fights(\\?|$)/.test(message.address))
    message.body = JSON.stringify({ seed: 1, ...JSON.parse(message.body) });
  post.call(this, message);
};
"""
_SEND = """async ([method, path, body]) => {
  const { send } = await import(new URL("host.js", document.querySelector("[type=module]").src));
  const response = await send(`api/${path}`, { method, body });
  return [response.status, await response.json().catch(() => null)];
}"""
_ON_SIGNAL = f"""([path, bodies]) => {{
  const send = {_SEND};
  const signal = new Promise((resolve) => (new BroadcastChannel("go").onmessage = resolve));
  const all = () => Promise.all(bodies.map((body) => send(["POST", path, JSON.stringify(body)])));
  globalThis.answers = signal.then(all);
}}"""


def compressed_size(folder):
    """Python's files are gzipped already."""
    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return sum(
        len(data if p.suffix == ".bin" else gzip.compress(data)) for p, data in files.items()
    )


class Host:
    """Serves `folder`, which a test may change, from a subfolder and with no headers of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.asked = []
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(host.folder)
                host.asked.append(path.removeprefix(_SUBFOLDER))
                inside = path.startswith(f"{_SUBFOLDER}/")
                return super().translate_path(path.removeprefix(_SUBFOLDER) if inside else "/none")

            def log_message(self, *_parts):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Server(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.address = f"{self.origin}{_SUBFOLDER}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.stop()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class SiteTab(Tab):
    def __init__(self, page):
        super().__init__(page)
        page.unroute_all()  # routing would turn the browser's cache off
        page.add_init_script(_WITH_A_SEED)

    @property
    def strip(self):
        return self.page.locator(".site-strip")

    def goto(self, path):
        self.page.goto(path)
        self.wait_until_loaded()

    def reload(self):
        self.page.reload()
        self.wait_until_loaded()

    def wait_until_loaded(self):
        expect(self.strip).not_to_contain_text(" 3:", timeout=LOADING_MS)  # "Step 1 of 3:"

    def wait_until_kept_offline(self):
        self.until(lambda: self.page.evaluate("navigator.serviceWorker.controller !== null"))

    def until(self, look):
        deadline = time.monotonic() + LOADING_MS / 1000
        while not look():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(100)

    def ended(self, path):
        """A job in the background, once it no longer runs."""
        self.until(lambda: self.get(path)["state"] != "running")
        return self.get(path)

    def send(self, method, path, body=None):
        """The status and the JSON."""
        return self.page.evaluate(_SEND, [method, path, body and json.dumps(body)])

    def begin_on_signal(self, path, bodies):
        """Post them all once any tab broadcasts on the channel "go"."""
        self.page.evaluate(_ON_SIGNAL, [path, bodies])

    def statuses(self):
        return [status for status, _answer in self.page.evaluate("answers")]

    def api(self, path, body):
        status, answer = self.send("POST", path, body)
        assert status < 300, answer
        return answer

    def get(self, path):
        return self.send("GET", path)[1]


@contextmanager
def site_windows(chromium, host):
    """Each call opens another window of one browser, and none may log an error or stray."""
    viewport = {"width": 1440, "height": 900}
    context = chromium.new_context(base_url=host.address, viewport=viewport)
    context.set_default_timeout(LOADING_MS)
    tabs, fetched = [], []
    context.on("request", lambda request: fetched.append(request.url.removeprefix("blob:")))

    def opened(path="./"):
        tabs.append(SiteTab(context.new_page()))
        tabs[-1].goto(path)
        return tabs[-1]

    yield opened
    context.close()
    assert [error for tab in tabs for error in tab.errors] == []
    assert [url for url in fetched if not url.startswith(host.origin)] == []
