// The features in a creature's form. The catalogue says which kinds there are, and what each takes.

import { catalogueOf } from "../api.js";
import { button, field, fold, iconButton, select } from "../ui/controls.js";
import { draw, h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";
import { effectFields, row } from "./effect-fields.js";
import { fieldsFor, NOTHING } from "./table-fields.js";

const USE_FORMS = ["change shape", "alternate form", "own forms"];
const BY_NAME = ["feats", "traits"];
const KEYS_OF_TRIGGER = {
  hit: ["limbs"],
  struck: [],
  near: ["feet"],
  action: ["feet", "cost", "uses", "recharge"],
  turn: ["feet"],
  gaze: ["feet"],
  attack: ["feet"],
  hold: ["limbs"],
  squeeze: ["limbs"],
  holding: ["limbs"],
  pinning: ["limbs"],
};
const KEYS_OF_ANY = [...new Set(Object.values(KEYS_OF_TRIGGER).flat())];

/** `write` puts them into the creature's keys, and `explain` shows how a sheet understood them. */
export function featureForm(sheet) {
  // One that comes with a weapon or with gear is changed where that is.
  const isListed = ({ key }) =>
    key === "features" || BY_NAME.includes(key) || !Array.isArray(sheet.data[key]);
  const items = sheet.features.filter(isListed).map((feature) => structuredClone(feature));
  const removed = [];
  const [list, adder] = [h(".features"), h(".row.fields")];
  const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));

  const show = (item, catalogue) => {
    const remove = () => {
      removed.push(...items.splice(items.indexOf(item), 1));
      view.remove();
      changed();
    };
    item.hint = h("span.hint", item.text);
    const title = [h("strong", capital(item.label)), " ", item.hint];
    const view = h(
      ".feature",
      BY_NAME.includes(item.key)
        ? h("p", title)
        : fold("feature", title, h(".stack", itemFields(item, catalogue, sheet.limbs))),
      iconButton("bin", _("Remove: {name}", { name: item.label }), remove),
    );
    list.append(view);
    return view;
  };

  catalogueOf(sheet.rules).then((catalogue) => {
    for (const item of items) show(item, catalogue);
    const homemade = { id: "", label: _("Homemade"), key: "features", usual: { trigger: "hit" } };
    const kinds = [homemade, ...catalogue.features];
    const explained = h("p.hint.grow");
    const kind = select(kinds, "", {
      oninput: (event) => {
        event.stopPropagation();
        draw(explained, kinds[kind.selectedIndex].text);
      },
    });
    const add = () => {
      const item = newItem(kinds[kind.selectedIndex]);
      if (item.key !== "features" && items.some((other) => other.kind === item.kind)) return;
      items.push(item);
      const folded = show(item, catalogue).querySelector("details");
      if (folded) folded.open = true;
      folded?.querySelector("input").focus();
      changed();
    };
    draw(adder, field(_("Kind of feature"), kind), button(_("Add the feature"), add), explained);
  });

  const write = (keys) => {
    for (const { key, kind } of removed) {
      if (BY_NAME.includes(key)) keys[key] = (keys[key] ?? []).filter((name) => name !== kind);
      else delete keys[key];
      if (USE_FORMS.includes(kind)) delete keys.forms;
    }
    keys.features = [];
    for (const { key, kind, data } of items) {
      if (key === "features") keys.features.push(data);
      else keys[key] = BY_NAME.includes(key) ? [...new Set(keys[key]).add(kind)] : data;
    }
  };
  const explain = ({ features }) => {
    const left = [...features];
    for (const { key, kind, hint } of items) {
      const index = left.findIndex((found) => found.key === key && found.kind === kind);
      if (hint && index >= 0) draw(hint, left.splice(index, 1)[0].text);
    }
  };
  return { view: [list, adder], write, explain };
}

function newItem({ id, label, key, usual }) {
  const data = key === "features" ? { name: id, kind: id, whole: true, ...usual } : {};
  return { kind: id, label, key, text: "", data: structuredClone(data) };
}

function itemFields({ key, kind, data }, catalogue, limbs) {
  const fields = fieldsFor(data);
  const figures = catalogue.features.find(({ id }) => id === kind)?.figures ?? [];
  const figure = (name) => figureField(name, fields, catalogue, limbs);
  // Damage of a second kind is typed with the first.
  if (key !== "features") return row(figures.filter((name) => name !== "extra").map(figure));
  const title = fields.text("name", _("Feature’s name"), { size: 16 });
  const effect = () => effectFields(fields, catalogue, Boolean(data.effect?.course));
  const given = ["dice", "amount", "threat", ...(data.trigger ? [] : KEYS_OF_ANY)].filter(
    (name) => data[name],
  );
  const own = [...new Set([...figures, ...given])].filter((name) => name !== "effect");
  if (!data.trigger)
    return [row(title, own.map(figure)), (data.effect || figures.includes("effect")) && effect()];

  const head = row();
  const trigger = fields.one("trigger", _("When it acts"), catalogue.feature_triggers);
  const dependent = h(".row.fields");
  const drawDependent = (printed = []) => {
    const shown = new Set([...(KEYS_OF_TRIGGER[data.trigger] ?? []), ...printed, ...own]);
    draw(dependent, [...shown].map(figure));
    return shown;
  };
  trigger.addEventListener("input", () => {
    const shown = drawDependent();
    for (const name of KEYS_OF_ANY) {
      if (!shown.has(name)) delete data[name];
    }
  });
  drawDependent(KEYS_OF_ANY.filter((name) => data[name]));
  draw(head, title, trigger, dependent);
  return [head, effect()];
}

/** By its key in the creature file. One that has no label here goes by that key. */
function figureField(key, { text, number, one, several, tick }, catalogue, limbs) {
  const makers = {
    limbs: () => several(key, _("With the attack"), limbs),
    limb: () => one(key, _("With the attack"), [NOTHING, ...limbs]),
    feet: () => number(key, _("Within, ft")),
    length: () => number(key, _("Radius or length, ft")),
    cost: () => one(key, _("Cost"), catalogue.feature_costs),
    uses: () => number(key, _("Uses between rests")),
    recharge: () => text(key, _("Rounds to recharge")),
    damage: () => text(key, _("Damage")),
    dice: () => text(key, _("Dice")),
    amount: () => number(key, _("Its figure")),
    threat: () => number(key, _("Threatens a critical hit from")),
    hits: () => number(key, _("Hits needed")),
    dc: () => number(key, _("DC")),
    shape: () => one(key, _("Shape"), [NOTHING, ...catalogue.shapes.slice(1)]),
    "max-size": () => one(key, _("Largest victim"), [NOTHING, ...catalogue.sizes]),
    "free-limb-hold": () => tick(key, _("Holds with a limb at no penalty")),
    "cut-out": () => number(key, _("Damage to cut a way out")),
    "inner-ac": () => number(key, _("AC from inside")),
    fast: () => tick(key, _("Swallows as a free action")),
    bonus: () => number(key, _("Bonus on its checks")),
    "each-round": () => tick(key, _("Each round")),
    constitution: () => text(key, _("Constitution a round")),
    "sated-at": () => number(key, _("Sated at")),
    "needs-pin": () => tick(key, _("Needs a pin")),
  };
  return makers[key]?.() ?? text(key, key);
}
