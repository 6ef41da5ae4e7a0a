// Form fields that each write one key of a table as it is typed, and leave its other keys alone.

import { checkbox, field, group, numberInput, select, textInput, valueIn } from "../ui/controls.js";
import { h } from "../ui/dom.js";

export const NOTHING = { id: "", label: "—" };

function isEmpty(value) {
  return value && typeof value === "object" ? Object.values(value).every(isEmpty) : !value;
}

/** A table that this leaves empty goes too. */
function write(table, [key, ...rest], value) {
  table[key] = rest.length ? write(table[key] ?? (rest[0] === "0" ? [] : {}), rest, value) : value;
  if (isEmpty(table[key])) delete table[key];
  return Array.isArray(table) ? Array.from(table, (item) => item ?? {}) : table;
}

/** A select that also offers `chosen`, so that a value from a file is never lost. */
export function choice(choices, chosen, attributes) {
  const known = !chosen || choices.some(({ id }) => id === chosen);
  return select(known ? choices : [...choices, { id: chosen, label: chosen }], chosen, attributes);
}

/** The makers of fields for `table`. A path is its keys with dots between them. */
export function fieldsFor(table, resolve = (path) => path) {
  const get = (path) =>
    resolve(path)
      .split(".")
      .reduce((inner, key) => inner?.[key], table);
  const set = (path, value) => write(table, resolve(path).split("."), value);
  const typed = (path, parse) => ({
    value: get(path) ?? "",
    oninput: ({ target }) => set(path, parse(target)),
  });
  const trimmed = ({ value }) => value.trim();

  /** `row(item, label)` gives {view, read}. There is always an empty row for one more. */
  const many = (path, label, row) => {
    const rows = [];
    const list = h(".row.tight");
    const add = (item) => {
      rows.push(row(item, `${label} ${rows.length + 1}`));
      list.append(rows.at(-1).view);
    };
    for (const item of [...(get(path) ?? []), undefined]) add(item);
    list.addEventListener("input", () => {
      const items = rows.map(({ read }) => read());
      set(path, items.filter(Boolean));
      if (items.at(-1)) add();
    });
    return group(label, list);
  };

  return {
    many,
    get,
    /** The makers for the table at `path`, as if it were a feature's `effect`. */
    at: (path) => fieldsFor(table, (inner) => resolve(inner.replace(/^effect/, path))),
    text: (path, label, more) =>
      field(label, textInput({ size: 8, ...typed(path, trimmed), ...more })),
    number: (path, label) => field(label, numberInput(typed(path, valueIn))),
    one: (path, label, choices) =>
      field(label, choice(choices, get(path), { oninput: typed(path, trimmed).oninput })),
    tick: (path, label) =>
      checkbox(label, {
        checked: Boolean(get(path)),
        oninput: ({ target }) => set(path, target.checked),
      }),
    several: (path, label, choices) =>
      many(path, label, (item, name) => {
        const view = choice([NOTHING, ...choices], item, { "aria-label": name });
        return { view, read: () => view.value };
      }),
  };
}
