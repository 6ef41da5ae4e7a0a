// A creature as it was understood, and the pieces of the forms that describe one.

import { post, upload, worded } from "../api.js";
import { field, numberInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";

export function sheetView(sheet) {
  const row = ({ label, lines }) => [
    h("dt", label),
    h(
      "dd",
      lines.map((line) => h("div", line)),
    ),
  ];
  return h(
    ".sheet",
    h("p", h("strong.sheet-name", sheet.label), " ", h("span.hint", sheet.subtitle)),
    sheet.groups.filter((rows) => rows.length).map((rows) => h("dl", rows.map(row))),
  );
}

export function problemsView(problems) {
  return problems.map((problem) => h("p.callout.bad", problem.text));
}

/** Reads text as creatures. Text that cannot be read at all comes back as its one error. */
export function read(text, rules) {
  return post("creatures/read", { text, rules }).catch(unread);
}

/** The same for a file. Without an `encoding`, one that is not Unicode is guessed at. */
export function readFile(file, rules, encoding) {
  return upload("creatures/read-file", file, { name: file.name, rules, encoding }).catch(unread);
}

/** The same for the keys of one creature. `edit` says what they were, and which were typed. */
export function readKeys(creature, rules, edit) {
  const alone = (sheet) => ({ creatures: [sheet], errors: [] });
  return post("creatures/sheet", { creature, rules, ...edit }).then(alone, (error) =>
    unread({ problem: { text: worded(error.problem) } }),
  );
}

function unread(error) {
  return { creatures: [], errors: [error.problem] };
}

export function figureField(label, attributes) {
  return field(label, numberInput(attributes));
}

export function attackExample() {
  return _("longsword +9 (1d8+5/19-20)");
}
