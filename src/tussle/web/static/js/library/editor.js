// The dialog that edits a creature: a form for the usual figures, and its file for the rest.

import { post } from "../api.js";
import { button, checkbox, field, fold, form, submit, textInput, valueIn } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { debounced, draw, h, latest } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";
import { featureForm } from "./features.js";
import { attackExample, figureField, problemsView, read, readKeys, sheetView } from "./sheet.js";

/** `use` gets the edited sheet. If it answers false, the dialog stays open with what was typed. */
export function editCreature(sheet, use) {
  const dialog = openDialog(_("Edit: {name}", { name: sheet.label }), { wide: true });
  const preview = h(".stack", sheetView(sheet));
  const problems = h("div", { role: "alert" });
  const usual = h("fieldset.stack", { oninput: () => typedIn(usual, source) });
  const source = h("textarea", {
    rows: 20,
    spellcheck: "false",
    value: sheet.source,
    oninput: () => typedIn(source, usual),
  });
  let drawn = drawForm(usual, sheet);
  let lastTyped = usual;

  const reading = () =>
    lastTyped === usual
      ? readKeys(drawn.keys(), sheet.rules, drawn.edit())
      : read(source.value, sheet.rules);
  const showReading = ({ creatures: [edited], errors }) => {
    draw(problems, problemsView(errors));
    source.disabled = false;
    if (!edited) return;
    draw(preview, sheetView(edited));
    if (lastTyped === usual) source.value = edited.source;
    else drawn = drawForm(usual, edited);
    drawn.explain(edited);
    usual.disabled = false;
  };
  const reread = debounced(latest(reading, showReading));
  // Each half waits until it has caught up with the other, so that it cannot undo it.
  const typedIn = (half, other) => {
    lastTyped = half;
    other.disabled = true;
    reread();
  };
  const apply = async ({ keep }) => {
    const found = await reading();
    const [edited] = found.creatures;
    if (!edited) return showReading(found);
    if (keep.checked) await post("creatures", { creatures: [edited.data], overwrite: true });
    if ((await use(edited)) !== false) dialog.close();
  };
  dialog.show(
    form(
      apply,
      usual,
      fold(
        "source",
        _("Everything else, as text"),
        h(".columns", field(_("Figures, one to a line"), source), preview),
      ),
      h(
        ".dialog-foot",
        problems,
        h(
          ".row.end",
          checkbox(_("Also save it in my library"), { name: "keep" }),
          h(".row", button(_("Cancel"), dialog.close), submit(_("Apply"))),
        ),
      ),
    ),
  );
}

/**
 * Its `keys` gives the creature's keys, with what has been typed since, and `edit` which those are.
 * `explain` shows a reading in the fields that were left alone.
 */
function drawForm(region, sheet) {
  const { data, figures } = sheet;
  const features = featureForm(sheet);
  const writers = [features.write];
  const followers = [features.explain];
  const typed = new Set();
  const figure = ({ path, label, value }) => {
    const [key, inner] = path;
    const shown = figureField(capital(label), {
      value: value ?? "",
      required: key === "hp" || key === "ac",
      autofocus: key === "hp",
      oninput: () => typed.add(path.join(".")),
    });
    followers.push((edited) => {
      const now = edited.figures
        .flatMap((group) => group.figures)
        .find((other) => String(other.path) === String(path));
      const side = typed.has(path.join(".")) ? "placeholder" : "value";
      if (shown.control[side] !== String(now?.value ?? "")) shown.control[side] = now?.value ?? "";
    });
    writers.push((keys) => {
      if (!typed.has(path.join("."))) return;
      const given = valueIn(shown.control);
      const table = inner ? (keys[key] ??= {}) : keys;
      if (given === null) delete table[inner ?? key];
      else table[inner ?? key] = given;
    });
    return shown;
  };
  const attacks = (key, label) => {
    const view = h("fieldset.figure-group", { oninput: () => typed.add(key) });
    let lines, inputs;
    const show = (given = []) => {
      lines = [...given, ""];
      inputs = lines.map((line, index) => attackInput(line, `${label} ${index + 1}`));
      draw(view, h("legend", label), inputs);
    };
    show(data[key]);
    followers.push((edited) => {
      const now = edited.data[key] ?? edited.data.attack ?? [];
      const isSame = JSON.stringify([...now, ""]) === JSON.stringify(lines);
      if (key === "full-attack" && !typed.has(key) && !isSame) show(now);
    });
    writers.push((keys) => {
      if (!typed.has(key)) return;
      keys[key] = inputs
        .map((input, index) => (input.readOnly ? lines[index] : input.value.trim()))
        .filter(Boolean);
      if (!keys[key].length) delete keys[key];
    });
    return view;
  };
  const [totals, ...others] = figures.map((group) =>
    section(group.label, h(".figures", group.figures.map(figure))),
  );
  draw(
    region,
    h(
      "p.hint",
      _("Each figure is a total. One that was worked out follows your changes, as does an empty one."),
    ),
    totals,
    attacks("attack", _("Attack")),
    "full-attack" in data && attacks("full-attack", _("Full attack")),
    section(_("Features"), features.view),
    others,
  );
  const typedKeys = () => {
    const keys = structuredClone(data);
    for (const write of writers) write(keys);
    return keys;
  };
  return {
    keys: typedKeys,
    edit: () => ({ before: data, typed: [...typed] }),
    explain: (edited) => followers.forEach((follow) => follow(edited)),
  };
}

function section(label, content) {
  return h("fieldset.figure-group", h("legend", label), content);
}

/** An attack that its file gives as a table is only named here. */
function attackInput(line, label) {
  const named = { "aria-label": label, spellcheck: "false" };
  const placeholder = _("One more, such as: {attack}", { attack: attackExample() });
  if (typeof line === "string") return textInput({ ...named, value: line, placeholder });
  const swings = [line].flat().map((swing) => swing.text ?? swing.name ?? swing);
  const value = _("{attack} (edit it as text, below)", { attack: swings.join(", ") });
  return textInput({ ...named, value, readonly: true });
}
