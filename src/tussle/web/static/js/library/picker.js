// The three ways to a creature: search the bestiary, paste a stat block, or type a few numbers.

import { encodings, guessView } from "./encodings.js";
import { get, post, remove } from "../api.js";
import {
  button,
  checkbox,
  field,
  fileButton,
  form,
  iconButton,
  inlineField,
  numberIn,
  segments,
  select,
  textInput,
} from "../ui/controls.js";
import { confirmThen, notify, openDialog } from "../ui/dialog.js";
import { debounced, draw, h, latest } from "../ui/dom.js";
import { _, ngettext } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { askToReplace, openImport } from "./importing.js";
import { attackExample, figureField, problemsView, read, readFile, sheetView } from "./sheet.js";

const RESULTS = 200;
const SHEETS = 30; // of a file that holds a whole bestiary

/**
 * `destinations` are the buttons that take a creature: [{label, take(picks)}]. A pick is
 * {card, creature}, where `creature` is what the API knows it by. One that is drawn over another
 * with the same `memory` goes on where that one was.
 */
export function creaturePicker(catalogue, destinations, onEdition = () => {}, memory = {}) {
  const context = { catalogue, destinations, onEdition, memory };
  const ways = [
    { id: "search", label: _("Bestiary"), panel: searchPanel(context) },
    { id: "paste", label: _("Paste"), panel: pastePanel(context) },
    { id: "type", label: _("Type in"), panel: typingPanel(context) },
  ];
  const tabs = h("div");
  const show = (chosen) => {
    memory.way = chosen;
    for (const way of ways) way.panel.hidden = way.id !== chosen;
    draw(tabs, segments(_("Source"), ways, chosen, choose));
  };
  const choose = (chosen) => {
    show(chosen);
    ways[0].panel.dispatchEvent(new Event("refresh")); // a paste may have changed the library
    ways
      .find((way) => way.id === chosen)
      .panel.querySelector("input, textarea")
      .focus();
  };
  show(memory.way ?? "search");
  return h(
    ".stack",
    tabs,
    ways.map((way) => way.panel),
  );
}

function kept(name) {
  return { key: `picker:${name}`, "data-keep": true };
}

function takeButtons(destinations, what, onchoice, look = "small", repeats = false) {
  return destinations.map(({ label, take }) =>
    button([icon("plus"), label], () => onchoice(take), {
      look,
      "data-repeats": repeats,
      "aria-label": `${label}: ${what}`,
      key: `${label}: ${what}`,
    }),
  );
}

function searchPanel({ catalogue: { rules }, destinations }) {
  const results = h("ul.list.results");
  let cards = [];
  const pick = (card) => [{ card, creature: card.name }];
  const showSheet = async (card) => {
    const sheet = await post("creatures/sheet", { creature: card.name, rules });
    openDialog(card.label).show(sheetView(sheet));
  };
  const erase = ({ name, label }) =>
    confirmThen(_("Delete “{name}” for good?", { name: label }), _("Delete"), () =>
      remove("creatures", { name, rules }).then(search),
    );
  const row = (card) =>
    h(
      "li",
      button([h("strong", card.label), h("span.hint", figuresOf(card))], () => showSheet(card), {
        look: "entry",
        key: card.name,
      }),
      own.control.checked &&
        iconButton("bin", _("Delete “{name}”", { name: card.label }), () => erase(card)),
      takeButtons(destinations, card.label, (take) => take(pick(card)), "small", true),
    );
  const search = latest(
    () =>
      get("creatures", {
        q: words.value,
        rules,
        imported: own.control.checked || null,
        limit: RESULTS,
      }),
    (found) => {
      cards = found;
      draw(
        results,
        found.length
          ? found.map(row)
          : h("li.empty", _("Nothing found. Try another word, or paste its stat block.")),
      );
    },
  );
  const label = _("Search by name, type or ability");
  const words = textInput({
    ...kept("words"),
    type: "search",
    placeholder: label,
    "aria-label": label,
    autofocus: true,
    oninput: debounced(search, 120),
  });
  const own = checkbox(_("Mine only"), { ...kept("own"), onchange: search });
  const takeFirst = async () => {
    await search();
    if (cards.length && words.value) destinations.at(-1).take(pick(cards[0]));
  };
  queueMicrotask(search);
  return h(".stack", { onrefresh: search }, form(takeFirst, h(".row.search", words, own)), results);
}

export function figuresOf({ challenge, hp, ac, automated = [] }) {
  const rating = challenge && _("CR {challenge}", { challenge });
  return [rating, _("{hp} hp, AC {ac}", { hp, ac }), automated.join(", ")]
    .filter(Boolean)
    .join(" · ");
}

/** Asks before a different creature of the same name goes. Null if the question is closed. */
async function keepInLibrary(sheets) {
  const creatures = sheets.map((sheet) => sheet.data);
  const saved = await post("creatures", { creatures });
  const kept = saved.filter(({ outcome }) => outcome === "kept");
  if (!kept.length) return saved;
  const replace = await askToReplace(kept.map(({ creature }) => creature.label));
  if (!replace) return replace === null ? null : saved;
  const replaced = await post("creatures", { creatures, overwrite: true });
  return saved.map((each, index) => (each.outcome === "kept" ? replaced[index] : each));
}

function pastePanel({ catalogue: { rules, editions }, destinations, onEdition, memory }) {
  const understood = h(".stack");
  const keep = checkbox(_("Keep in my library"), { ...kept("keep"), checked: true });
  const showReading = ({ creatures, errors, guessed_encodings = [] }) => {
    const add = async (take) => {
      if (keep.control.checked && !(await keepInLibrary(creatures))) return;
      await take(creatures.map((sheet) => ({ card: sheet, creature: sheet.data })));
      text.value = "";
      memory.file = null;
      draw(understood);
      text.focus();
      onEdition(creatures[0].rules, creatures.length);
    };
    const store = async () => {
      const saved = await keepInLibrary(creatures);
      if (!saved) return;
      const count = saved.filter(({ outcome }) => ["added", "replaced"].includes(outcome)).length;
      notify(_("Added: {count}.", { count }));
    };
    const count = ngettext(
      "{count} creature understood",
      "{count} creatures understood",
      creatures.length,
    );
    draw(
      understood,
      guessView(guessed_encodings),
      problemsView(errors),
      creatures.length > 0 &&
        h(
          ".row",
          h(".grow.whole", h("p", h("strong", count)), keep),
          h(
            ".row",
            memory.file && button(_("Only keep in my library"), store),
            takeButtons(destinations, count, add, "primary"),
          ),
        ),
      creatures.slice(0, SHEETS).map(sheetView),
    );
  };
  const reading = () => {
    if (memory.file) return readFile(memory.file, rules, encoding.value);
    return text.value.trim() ? read(text.value, rules) : { creatures: [], errors: [] };
  };
  const reread = latest(reading, showReading);
  const open = (chosen) => {
    memory.file = chosen;
    return reread();
  };
  const text = h("textarea", {
    ...kept("text"),
    rows: 5,
    spellcheck: "false",
    oninput: debounced(() => open(null)),
  });
  const encoding = select(encodings(), "", { ...kept("encoding"), onchange: reread });
  queueMicrotask(reread);
  return h(
    ".stack",
    field(_("Stat blocks, a creature file, or rows of a spreadsheet"), text),
    h(
      ".row",
      fileButton(_("Open a file"), "", open),
      inlineField(_("Encoding"), encoding),
      button(_("Import a bestiary"), () => openImport(editions), { look: "quiet" }),
    ),
    understood,
  );
}

function typingPanel({ catalogue: { rules, sizes, figures, skills_example }, destinations }) {
  const named = (name) => ({ ...kept(name), name });
  const figure = (name, label, required = false) => figureField(label, { ...named(name), required });
  const add = async (take) => {
    if (!typed.reportValidity()) return;
    const given = [...typed.elements].filter((control) => control.name && control.value.trim());
    const value = (control) => (control.matches(".number") ? numberIn(control) : control.value);
    const creature = Object.fromEntries(given.map((control) => [control.name, value(control)]));
    const sheet = await post("creatures/sheet", { creature, rules });
    await take([{ card: sheet, creature: sheet.data }]);
    typed.reset();
    typed.elements.name.focus();
  };
  const size = select(sizes, "medium", named("size"));
  size.selectedOptions[0].defaultSelected = true;
  const typed = form(
    () => add(destinations[0].take),
    h(
      ".row.fields",
      h(".grow", field(_("Name"), textInput({ ...named("name"), required: true }))),
      field(_("Size"), size),
    ),
    h(
      ".figures",
      figure("hp", _("Hit points"), true),
      figure("ac", _("AC"), true),
      figure("initiative", _("Initiative")),
      figure("bab", _("Base attack")),
      figures.map(({ id, label }) => figure(id, label)),
      figure("str", _("Strength")),
      figure("dex", _("Dexterity")),
      figure("con", _("Constitution")),
      figure("speed", _("Speed")),
      figure("fort", _("Fortitude")),
      figure("ref", _("Reflex")),
      figure("will", _("Will")),
    ),
    field(_("Attack"), textInput({ ...named("attack"), placeholder: attackExample() })),
    field(_("Skills"), textInput({ ...named("skills"), placeholder: skills_example })),
    h("p.hint", _("A name, hit points and AC are enough. What you leave out is worked out.")),
    h(".row", takeButtons(destinations, _("typed character"), add, "primary")),
    h("button", { type: "submit", hidden: true }),
  );
  return typed;
}
