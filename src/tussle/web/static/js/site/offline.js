// Has the service worker keep the site for use offline, and tells when it has a newer one.

import { _ } from "../ui/i18n.js";
import { showNotice } from "./loading.js";

/** A browser has no service workers over plain HTTP, nor where it is to store nothing. */
export async function keepOffline(root, version) {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const introduce = () => workers.controller?.postMessage(version);
  workers.oncontrollerchange = introduce;
  workers.onmessage = ({ data }) => {
    if (data !== version) showNotice(_("A new version of Tussle is ready."), { withReload: true });
  };
  const registration = await workers.register(`${root}service-worker.js`).catch(() => null);
  introduce();
  // A page on a home screen may stay open for weeks.
  const look = () => registration?.update().catch(() => {});
  document.addEventListener("visibilitychange", () => document.hidden || look());
  if (registration?.active) look();
}
