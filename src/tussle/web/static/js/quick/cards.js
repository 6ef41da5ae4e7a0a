// The way to the quick answers, on the first screen.

import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";

export function quickCards() {
  const card = (href, picture, title, text) =>
    h("a.quick-card", { href }, icon(picture), h("span", h("strong", title), h("span.hint", text)));
  return h(
    "nav.quick-cards",
    { "aria-label": _("Quick answers") },
    card(
      "#/grapple",
      "hold",
      _("I am in a grapple. What can I do?"),
      _(
        "Every way out with its exact chance, and what the foe does next. A few numbers are enough.",
      ),
    ),
    card(
      "#/surprise",
      "die",
      _("Who is surprised?"),
      _("Two sides, terrain and light give each one’s chance. One tap rolls it."),
    ),
  );
}
