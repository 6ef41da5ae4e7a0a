// Serves the site from the browser's cache. The build puts what it made in the place of `BUILD`.
//
// Every file but the two pages is in a folder that is named by its contents, and the pages are in
// this script. So a page, old or new, only ever gets the files of its own version.

const { version, pages, files } = globalThis.BUILD;
const PREFIX = `tussle ${new URL(self.registration.scope).pathname} `;
const CACHE = PREFIX + version;

/** All or nothing. What an earlier version has fetched is not fetched again. */
async function fill() {
  const cache = await caches.open(CACHE);
  const keep = async ([path, integrity]) => {
    const kept = path.includes("/") && (await caches.match(path));
    const fetched = (mode) => fetch(path, { integrity, cache: mode });
    await cache.put(path, kept || (await fetched("default").catch(() => fetched("reload"))));
  };
  await Promise.all(Object.entries(files).map(keep));
  await self.skipWaiting();
}

/** Only when the one window that is open has this version: another may still need its own. */
async function dropOlder(pageVersion) {
  const windows = await self.clients.matchAll({ includeUncontrolled: true });
  const own = windows.filter(({ url }) => url.startsWith(self.registration.scope));
  if (pageVersion !== version || own.length > 1 || self.registration.installing) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

async function respond(request) {
  const path = request.url.slice(self.registration.scope.length).replace(/[?#].*/, "");
  const page = request.mode === "navigate" && pages[path || "index.html"];
  if (page) return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  const own = await caches.match(request, { cacheName: CACHE });
  return own ?? (await caches.match(request)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
addEventListener("message", (event) => {
  event.source.postMessage(version);
  event.waitUntil(dropOlder(event.data));
});
