// The JSON API. A request that fails and is not caught becomes a notice.

import { send } from "./host.js";
import { notify } from "./ui/dialog.js";
import { _, language } from "./ui/i18n.js";

const POLL_MILLISECONDS = 500;

/** With its field named as the page names it, and never by a key of the request. */
export function worded({ field, reason, text }) {
  return field ? `${field}: ${reason}` : reason || text;
}

export class ApiError extends Error {
  constructor(problem) {
    super(worded(problem));
    this.problem = problem;
  }
}

/** A list in `query` repeats its key. */
export function address(path, query = {}) {
  const pairs = Object.entries({ ...query, lang: language }).flatMap(([key, value]) =>
    [value ?? []].flat().map((item) => [key, item]),
  );
  return `api/${path}?${new URLSearchParams(pairs)}`;
}

function unreachable() {
  const text = _("Tussle does not answer. Start “tussle serve” again: every step so far is saved.");
  return new ApiError({ code: "unreachable", text });
}

async function request(method, url, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await send(url, { method, headers, body, signal }).catch(() => null);
  if (!response) throw unreachable();
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw answer?.error ? new ApiError(answer.error) : unreachable();
}

export const get = (path, query) => request("GET", address(path, query));
export const post = (path, body = {}, signal = undefined) =>
  request("POST", address(path), JSON.stringify(body), signal);
export const put = (path, body) => request("PUT", address(path), JSON.stringify(body));
export const remove = (path, query) => request("DELETE", address(path, query));
export const upload = (path, file, query) => request("POST", address(path, query), file);

let slowRequest = new AbortController();

/**
 * For an answer that may take long, and that the next such request makes needless. It then resolves
 * to nothing: left waiting, a few of them would take all the browser's connections.
 */
export function getLatest(path, query) {
  slowRequest.abort();
  slowRequest = new AbortController();
  const { signal } = slowRequest;
  return request("GET", address(path, query), undefined, signal).catch((error) => {
    if (!signal.aborted) throw error;
  });
}

/**
 * Calls `use` with what `path` answers, twice a second, until the function returned is called.
 * A stream would hold one of the six connections that a browser keeps for all its windows.
 */
export function follow(path, use, onLink = () => {}) {
  let following = true;
  let lost = false;
  const ask = async () => {
    if (!following) return;
    const answer = document.hidden ? undefined : await get(path).catch(() => null);
    setTimeout(ask, POLL_MILLISECONDS);
    if (!following || answer === undefined) return;
    if (lost || !answer) onLink(Boolean(answer));
    lost = !answer;
    if (answer) use(answer);
  };
  ask();
  return () => (following = false);
}

const catalogues = new Map();

export async function catalogueOf(rules) {
  if (!catalogues.has(rules)) catalogues.set(rules, await get("catalogue", { rules }));
  return catalogues.get(rules);
}

window.addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof ApiError)) return;
  event.preventDefault();
  notify(event.reason.message);
});
