// Opening an exported fight or an encounter file, and putting a guess at its encoding right.

import { remove, upload } from "./api.js";
import { encodings, guessView } from "./library/encodings.js";
import { problemsView } from "./library/sheet.js";
import { button, field, select } from "./ui/controls.js";
import { openDialog } from "./ui/dialog.js";
import { draw, h } from "./ui/dom.js";
import { _ } from "./ui/i18n.js";

/** A refusal stays in sight, since the file has to be mended by it. `go` gets the fight's view. */
export async function openFile(file, go) {
  const isEncounter = /\.toml$/i.test(file.name);
  const route = isEncounter ? "fights/encounter-file" : "fights/import";
  const read = (encoding) => upload(route, file, { encoding }).catch((error) => ({ error }));
  const first = await read();
  if (!first.error && !first.guessed_encoding) return go(first);
  const title = first.error
    ? _("“{name}” cannot be opened", { name: file.name })
    : _("Check the letters of “{name}”", { name: file.name });
  if (isEncounter) return askEncoding(title, first, read, go);
  return openDialog(title).show(problemsView([first.error.problem]));
}

/** Each reading that succeeds is stored as a fight, so those that are not taken are deleted. */
function askEncoding(title, first, read, go) {
  let opened = first;
  let reading = Promise.resolve();
  const afterReading = (work) => {
    reading = reading.then(work);
    return reading;
  };
  const discard = () => opened.id && remove(`fights/${opened.id}`);
  const dialog = openDialog(title, { onclose: () => afterReading(discard) });
  const result = h(".stack");
  const start = () =>
    afterReading(() => {
      const view = opened;
      if (!view.id) return;
      opened = {};
      dialog.close();
      go(view);
    });
  const show = () =>
    draw(result, opened.error ? problemsView([opened.error.problem]) : readingView(opened, start));
  const onchange = () =>
    afterReading(async () => {
      await discard();
      opened = await read(encoding.value);
      show();
    });
  const encoding = select(encodings(), "", { onchange });
  dialog.show(field(_("Encoding"), encoding), result);
  show();
}

function readingView({ title, combatants, guessed_encoding: encoding }, start) {
  return [
    guessView(encoding ? [encoding] : []),
    h("h3", title),
    h("p", combatants.map(({ label }) => label).join(", ")),
    h(".row.end", button(_("Start"), start, { look: "primary" })),
  ];
}
