// The strip that tells how far Python has loaded, and what else the site has to say of itself.

import { bar, button, iconButton } from "../ui/controls.js";
import { draw, h } from "../ui/dom.js";
import { _, number } from "../ui/i18n.js";

const strip = h(".site-strip", { role: "status" });
const reload = () => button(_("Reload"), () => location.reload(), { look: "small" });
const megabytes = (bytes) => number(Math.round(bytes / 100_000) / 10);

document.body.append(strip);
showLoading({ stage: "fetching", done: 0 });

/** Only the download has a bar: how long the other two steps take is not known beforehand. */
export function showLoading({ stage, done, total }) {
  const texts = {
    fetching: _("Step 1 of 3: fetching Python and the rules"),
    python: _("Step 2 of 3: starting Python"),
    rules: _("Step 3 of 3: setting the table"),
  };
  const amount =
    total && _("{done} of {total} MB", { done: megabytes(done), total: megabytes(total) });
  const progress = {
    role: "progressbar",
    "aria-label": texts.fetching,
    "aria-valuenow": done,
    "aria-valuemax": total,
  };
  strip.ariaBusy = Boolean(done); // or a screen reader would read out every figure
  draw(
    strip,
    texts[stage] &&
      h(
        ".grow.stack",
        h("p", texts[stage], " ", h("span.hint", amount)),
        total && bar(done / total, progress),
      ),
  );
}

/** Gives what it says. */
export function showFailure(stage) {
  const text =
    {
      fetching: _("Tussle could not be fetched. Check the connection, and reload the page."),
      running: _("Tussle has stopped. Reload the page: every step so far is saved."),
    }[stage] ?? _("Python could not start in this browser. Update it, or close other tabs.");
  strip.ariaBusy = false;
  draw(strip, h("p.grow.callout.bad", text), reload());
  return text;
}

export function showNotice(text, { withReload = false } = {}) {
  const dismiss = iconButton("close", _("Dismiss"), () => draw(strip));
  draw(strip, h("p.grow", text), withReload && reload(), dismiss);
}
