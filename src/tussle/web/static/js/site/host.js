// The site's `host.js`: the table is a Python in a worker of this page, and not a server.

import { notify } from "../ui/dialog.js";
import { _ } from "../ui/i18n.js";
import build from "./build.js";
import { showFailure, showLoading, showNotice } from "./loading.js";
import { keepOffline } from "./offline.js";

export const inBrowser = true;

const root = new URL(".", location.href).href;
const worker = new Worker(new URL("table-worker.js", import.meta.url), { type: "module" });
const waiting = new Map();
let requests = 0;
let stopped = null;
let warm = false;
let askedToPersist = false;

/** Takes and gives what `fetch` does. */
export function send(url, { method = "GET", body, signal } = {}) {
  if (stopped) return Promise.resolve(refusal(stopped));
  const number = ++requests;
  worker.postMessage({ number, method, address: `/${url}`, body });
  return new Promise((resolve, reject) => {
    waiting.set(number, resolve);
    signal?.addEventListener("abort", () => {
      if (waiting.delete(number)) worker.postMessage({ cancel: number });
      reject(signal.reason);
    });
  });
}

export function playersAddress() {
  return new URL("players.html", root).href;
}

function refusal(text) {
  return new Response(JSON.stringify({ error: { code: "unreachable", text } }), { status: 503 });
}

function responseOf({ unreadable, answered }) {
  if (unreadable) return refusal(_("The file cannot be read. Choose it again."));
  const [status, headers, body] = answered;
  return new Response(body.length ? body : null, { status, headers });
}

function stop(stage, reason) {
  console.error(reason);
  stopped = showFailure(stage);
  worker.terminate();
  for (const resolve of waiting.values()) resolve(refusal(stopped));
  waiting.clear();
}

function ready({ readable }) {
  keepOffline(root, build.version);
  if (!readable)
    showNotice(
      _(
        "This browser does not let Tussle store anything, so no fight can be played. Allow this site to keep data, or leave private browsing.",
      ),
    );
}

/** A browser may put the question to its user, so it waits until there is something to keep. */
function askToPersist() {
  if (!askedToPersist) navigator.storage?.persist?.();
  askedToPersist = true;
}

/** A second Python, for the odds, starts once the first has given the screen all that it needs. */
function warmUpWhenQuiet() {
  if (warm || waiting.size || location.href.startsWith(new URL("players", root).href)) return;
  warm = true;
  worker.postMessage({ warmUp: true });
}

worker.onerror = (event) => stop("fetching", event.message);
worker.onmessage = ({ data }) => {
  if (data.failed) return stop(data.failed, data.reason);
  if (data.stage) {
    showLoading(data);
    if (data.stage === "ready") ready(data);
    return;
  }
  const response = responseOf(data);
  waiting.get(data.number)?.(response);
  waiting.delete(data.number);
  if (data.hasData) askToPersist();
  setTimeout(warmUpWhenQuiet, 100);
};
worker.postMessage({ build, root });

/** A link to a file that the table makes has no server behind it. */
async function download(address) {
  const response = await send(address);
  if (!response.ok) return notify((await response.json()).error.text);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = response.headers.get("Content-Disposition").match(/filename="(.*)"/)[1];
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

document.addEventListener("click", (event) => {
  const address = event.target.closest('a[download][href^="api/"]')?.getAttribute("href");
  if (!address) return;
  event.preventDefault();
  download(address);
});

// The page is built in English, for want of a server that knows the reader's language.
document.querySelector("a.brand")?.setAttribute("aria-label", _("Tussle: all fights"));
