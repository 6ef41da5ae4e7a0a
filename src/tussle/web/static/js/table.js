// The game master's page: shows the screen that the address names.

import { openFight } from "./fight/screen.js";
import { openHome } from "./home.js";
import { openGrapple } from "./quick/grapple.js";
import { openSurprise } from "./quick/surprise.js";
import { openSetup } from "./setup/screen.js";
import { clearNotices, closeDialogs } from "./ui/dialog.js";
import { screen } from "./ui/frame.js";

let visit = new AbortController();

/** A screen stops its listeners, and its drawing, when `signal` says that it was left. */
async function route() {
  visit.abort();
  visit = new AbortController();
  closeDialogs();
  clearNotices();
  screen.replaceChildren();
  const { signal } = visit;
  const [, name, id] = location.hash.split("?")[0].split("/");
  try {
    if (name === "fights" && /^\d+$/.test(id)) await openFight(id, signal);
    else if (name === "encounters" && /^\d+$/.test(id)) await openSetup(signal, id);
    else if (name === "new") await openSetup(signal);
    else if (name === "grapple") openGrapple(signal);
    else if (name === "surprise") await openSurprise(signal);
    else await openHome(signal);
  } catch (error) {
    if (name && error.problem?.code !== "unreachable") {
      history.replaceState(null, "", "#/");
      await route();
    }
    throw error;
  }
  window.scrollTo(0, 0);
}

window.addEventListener("hashchange", route);
route();
