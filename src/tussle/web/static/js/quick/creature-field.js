// One creature of a card: typed as a name or as figures, picked, pasted, or a saved character.

import { catalogueOf, get, post } from "../api.js";
import { creaturePicker } from "../library/picker.js";
import { button, iconButton, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { debounced, draw, h, latest } from "../ui/dom.js";
import { _, language } from "../ui/i18n.js";

const SUGGESTIONS = 8;
const TYPING_MILLISECONDS = 450;

export function labelOf(creature) {
  return typeof creature === "string"
    ? creature
    : (creature.translations?.[language] ?? creature.name);
}

/** One of the user's own goes by its figures, since nobody else's library has its name. */
async function shareable(creature, rules) {
  if (typeof creature !== "string") return creature;
  const own = await get("creatures", { q: creature, rules, imported: true });
  if (!own.some(({ name }) => name === creature)) return creature;
  return (await post("creatures/sheet", { creature, rules })).data;
}

/** `take` gets a list of creatures. With `several`, a whole party may be taken at once. */
export async function chooseCreatures(title, rules, take, several = false) {
  const [catalogue, parties] = await Promise.all([catalogueOf(rules), get("parties")]);
  const dialog = openDialog(title);
  const taken = async (creatures) => {
    const all = await Promise.all(creatures.map((creature) => shareable(creature, rules)));
    dialog.close();
    return take(all);
  };
  const keysOf = ({ name, creature }) =>
    name === creature.name ? creature.data : { ...creature.data, name, translations: {} };
  const member = (each) => button(each.label, () => taken([keysOf(each)]), { look: "chip" });
  const party = ({ name, members }) =>
    h(
      ".row.tight",
      h("span.label", name),
      members.map(member),
      several && button(_("All of them"), () => taken(members.map(keysOf)), { look: "small" }),
    );
  const destination = {
    label: _("Choose"),
    take: (picks) => taken(picks.map(({ creature }) => creature)),
  };
  dialog.show(parties.map(party), creaturePicker(catalogue, [destination]));
}

/** A text field that suggests creatures by name. */
export function nameOrFigures(key, rulesNow, attributes) {
  const names = h("datalist", { id: `${key}-names` });
  const suggest = latest(
    (q) =>
      /^\D{2,40}$/.test(q) ? get("creatures", { q, rules: rulesNow(), limit: SUGGESTIONS }) : [],
    (cards) =>
      draw(
        names,
        cards.map(({ label }) => h("option", { value: label })),
      ),
  );
  const input = textInput({
    key,
    list: names.id,
    spellcheck: "false",
    autocapitalize: "off",
    enterkeyhint: "go",
    ...attributes,
  });
  input.addEventListener(
    "input",
    debounced(() => suggest(input.value.trim())),
  );
  return { input, names };
}

/** `change` is called with the creature, and with whether typing is finished. */
export function creatureField({ key, label, placeholder, rulesNow, change }) {
  const { input, names } = nameOrFigures(key, rulesNow, { id: `${key}-field`, placeholder });
  const chosen = h(".chosen");
  const show = (creature) => {
    const typed = typeof creature === "string";
    input.hidden = !typed;
    chosen.hidden = typed;
    input.value = typed ? creature : "";
    const clear = () => {
      set("");
      input.focus();
    };
    if (!typed)
      draw(
        chosen,
        h("strong.grow", labelOf(creature)),
        iconButton("close", _("Remove “{name}”", { name: labelOf(creature) }), clear),
      );
  };
  const set = (creature) => {
    show(creature);
    return change(creature, true);
  };
  const typing = debounced(() => {
    if (input.isConnected && !input.hidden) change(input.value.trim(), false);
  }, TYPING_MILLISECONDS);
  input.addEventListener("input", typing);
  input.addEventListener("change", () => change(input.value.trim(), true));
  // A field of one line would run a pasted stat block together.
  input.addEventListener("paste", async (event) => {
    const text = event.clipboardData.getData("text").trim();
    if (!text.includes("\n")) return;
    event.preventDefault();
    const { creatures } = await post("creatures/read", { text, rules: rulesNow() }).catch(
      () => ({}),
    );
    set(creatures?.length === 1 ? creatures[0].data : text.replace(/\s*\n\s*/g, ", "));
  });
  const pick = () => chooseCreatures(label, rulesNow(), ([creature]) => set(creature));
  const pickKeys = { key: `${key}:pick`, "aria-label": `${_("Pick…")} ${label}`, look: "small" };
  const view = h(
    ".field",
    h(
      ".creature-head",
      h("label.label", { for: input.id }, label),
      button(_("Pick…"), pick, pickKeys),
    ),
    h(".creature-row", input, chosen),
    names,
  );
  return { view, show, input };
}
