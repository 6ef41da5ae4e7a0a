// The JSON API. A request that fails and is not caught becomes a notice.

import { notify } from "./ui/dialog.js";
import { _, language } from "./ui/i18n.js";

export class ApiError extends Error {
  constructor(problem) {
    super(problem.text);
    this.problem = problem;
  }
}

/** A list in `query` repeats its key. */
export function address(path, query = {}) {
  const pairs = Object.entries({ ...query, lang: language }).flatMap(([key, value]) =>
    [value ?? []].flat().map((item) => [key, item]),
  );
  return `/api/${path}?${new URLSearchParams(pairs)}`;
}

function unreachable() {
  const text = _("Tussle does not answer. Start “tussle serve” again: every step so far is saved.");
  return new ApiError({ code: "unreachable", text });
}

async function request(method, url, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body }).catch(() => null);
  if (!response) throw unreachable();
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw answer?.error ? new ApiError(answer.error) : unreachable();
}

export const get = (path, query) => request("GET", address(path, query));
export const post = (path, body = {}) => request("POST", address(path), JSON.stringify(body));
export const put = (path, body) => request("PUT", address(path), JSON.stringify(body));
export const remove = (path, query) => request("DELETE", address(path, query));
export const upload = (path, file, query) => request("POST", address(path, query), file);

/**
 * Calls `use` with each message, until the function returned is called. A hidden tab lets go of
 * its stream, since a browser keeps only six connections to one server.
 */
export function follow(path, use, onLink = () => {}) {
  let source;
  const connect = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(address(path));
    source.onmessage = (event) => use(JSON.parse(event.data));
    source.onopen = () => onLink(true);
    source.onerror = () => onLink(false);
  };
  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", connect);
    source?.close();
  };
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
