// A card's question lives in the address, so that it can be shared and Back takes back a step.

import { button } from "../ui/controls.js";
import { notify, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";

export function asked() {
  return new URLSearchParams(location.hash.replace(/^[^?]*\??/, ""));
}

/** Without a `hashchange`, which would open the screen anew. A `step` is one for Back. */
export function showInAddress(card, pairs, step = false) {
  const query = new URLSearchParams(pairs.filter(([, value]) => value));
  const readable = String(query).replace(/%3A|%2C|%3D/g, decodeURIComponent);
  history[step ? "pushState" : "replaceState"](null, "", `#/${card}?${readable}`);
}

/** A name or a line of figures stands as it is, and a creature's keys as JSON. */
export function creatureText(creature) {
  return typeof creature === "string" ? creature : JSON.stringify(creature);
}

export function creatureIn(text) {
  try {
    return text?.startsWith("{") ? JSON.parse(text) : (text ?? "");
  } catch {
    return text; // for the server to refuse
  }
}

/** A page that is served over plain HTTP has no clipboard, so there the link is shown. */
export function shareButton() {
  const show = () =>
    openDialog(_("The link to this question")).show(
      h("textarea", { rows: 4, readonly: true, "aria-label": _("Link") }, location.href),
    );
  const copy = async () => {
    await navigator.clipboard.writeText(location.href);
    notify(_("The link is copied."), { good: true });
  };
  return button(_("Copy the link"), () => copy().catch(show));
}
