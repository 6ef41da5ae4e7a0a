// Files, zips and whole bestiaries, read into the library with their progress in sight.

import { ApiError, get, post, remove, upload } from "../api.js";
import { bar, button, field, select } from "../ui/controls.js";
import { askWhich, openDialog } from "../ui/dialog.js";
import { draw, h } from "../ui/dom.js";
import { _, number } from "../ui/i18n.js";
import { encodings, guessView } from "./encodings.js";
import { problemsView } from "./sheet.js";

const POLL_MILLISECONDS = 250;
const MOST_NAMED = 20;

/** `editions` are the catalogue's. Closing the dialog cancels what is still being read. */
export function openImport(editions) {
  let stopped = false;
  const stop = () => {
    stopped = true;
  };
  const dialog = openDialog(_("Import creatures"), { onclose: stop });
  const rules = select([{ id: "", label: _("Tell by itself") }, ...editions], "");
  const encoding = select(encodings(), "");
  const reports = h(".stack", { role: "status" });
  const importAll = async () => {
    const files = [...chooser.files];
    chooser.value = "";
    stopped = false;
    showButtons(true);
    for (const file of files) {
      if (stopped) break;
      const report = h(".stack");
      reports.append(h("section.stack", h("h3", file.name), report));
      const query = { name: file.name, rules: rules.value, encoding: encoding.value };
      await importOne(file, query, report, () => stopped).catch((error) => {
        if (!(error instanceof ApiError)) throw error;
        draw(report, h("p.callout.bad", error.message));
      });
    }
    showButtons(false);
  };
  const chooser = h("input", { type: "file", multiple: true, hidden: true, onchange: importAll });
  const buttons = h(".row");
  const showButtons = (busy) =>
    draw(
      buttons,
      busy
        ? button(_("Cancel"), stop, { key: "go" })
        : button(_("Choose files"), () => chooser.click(), { look: "primary", key: "go" }),
    );
  showButtons(false);
  dialog.show(
    h(
      "p",
      _(
        "Stat blocks, creature files, spreadsheets, or a zip of a whole bestiary. They go into your library.",
      ),
    ),
    h(".row", field(_("Edition"), rules), field(_("Encoding"), encoding)),
    buttons,
    chooser,
    reports,
  );
}

async function read(file, query, report, isStopped) {
  draw(report, progressView({}));
  let job = await upload("imports", file, query);
  while (job.state === "running" && !isStopped()) {
    draw(report, progressView(job));
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    job = await get(`imports/${job.id}`);
  }
  return job;
}

async function importOne(file, query, report, isStopped) {
  let job = await read(file, query, report, isStopped);
  let { encoding } = query;
  let checked = job.guessed_encodings.length === 0;
  while (!checked && !isStopped() && job.state === "done") {
    const chosen = await checkLetters(file, job, encoding);
    if (chosen === null) break;
    checked = chosen === encoding;
    encoding = chosen;
    if (!checked) job = await read(file, { ...query, encoding }, report, isStopped);
  }
  const path = `imports/${job.id}`;
  if (isStopped()) await remove(path);
  if (isStopped() || !checked || job.state !== "done") {
    const text =
      job.state === "failed"
        ? _("Reading it failed, and nothing was stored.")
        : _("Cancelled. Nothing of it was stored.");
    return draw(report, h("p.callout", text));
  }
  draw(report, h("p", _("Storing…")));
  const { counts, kept } = await post(`${path}/keep`);
  const show = () => draw(report, h("p", h("strong", tally(counts))), problemsView(job.errors));
  show();
  if (!kept.length || isStopped() || !(await askToReplace(kept))) return;
  await post(`${path}/keep`, { overwrite: true });
  Object.assign(counts, { replaced: kept.length, kept: 0 });
  show();
}

/**
 * Asked before storing, or a wrong guess would stay in the library under garbled names. Resolves
 * to `encoding` if the letters are right, to another one to try, or to null if it is closed.
 */
function checkLetters(file, { names, guessed_encodings, errors }, encoding) {
  return new Promise((resolve) => {
    const title = _("Check the letters of “{name}”", { name: file.name });
    const dialog = openDialog(title, { onclose: () => resolve(null) });
    const answer = () => {
      resolve(choice.value);
      dialog.close();
    };
    const choice = select(encodings(), encoding, { onchange: answer });
    dialog.show(
      field(_("Encoding"), choice),
      guessView(guessed_encodings),
      names.length ? h("p", names.join(", ")) : problemsView(errors),
      names.length > 0 && h(".row.end", button(_("Import creatures"), answer, { look: "primary" })),
    );
  });
}

/** A single file has no measure of its progress. */
function progressView({ done, total }) {
  if (!(total > 1)) return h("p", _("Reading…"));
  const label = _("Files read: {done} of {total}", { done: number(done), total: number(total) });
  const progress = {
    role: "progressbar",
    "aria-label": label,
    "aria-valuenow": done,
    "aria-valuemax": total,
  };
  return [h("p", { "aria-hidden": true }, label), bar(done / total, progress)];
}

function tally({ added = 0, upgraded, replaced, unchanged, kept }) {
  return [
    _("Added: {count}.", { count: added }),
    upgraded && _("Upgraded: {count}.", { count: upgraded }),
    replaced && _("Replaced: {count}.", { count: replaced }),
    unchanged && _("Already in the library: {count}.", { count: unchanged }),
    kept && _("Kept as they were: {count}.", { count: kept }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** True to replace the library's creatures of these names, false to keep them, or else null. */
export async function askToReplace(labels) {
  const names = labels.slice(0, MOST_NAMED).join(", ") + (labels.length > MOST_NAMED ? "…" : "");
  const chosen = await askWhich(
    _("Replace it in your library?"),
    h("p", _("Your library has other figures for: {names}.", { names })),
    [
      { id: "keep", label: _("Keep the old ones") },
      { id: "replace", label: _("Replace them"), look: "primary" },
    ],
  );
  return chosen && chosen === "replace";
}
