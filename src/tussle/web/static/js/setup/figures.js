// The roster holds each creature's own figures, in the draft's edition. So what it shows is what
// will fight, whatever the library comes to hold under that name.

import { post } from "../api.js";
import { notify } from "../ui/dialog.js";
import { briefCard, draft } from "./draft.js";

/** A pick from the bestiary, with its figures in place of its name. */
export async function withFigures({ card, creature }) {
  if (typeof creature !== "string") return { card, creature };
  const sheet = await post("creatures/sheet", { creature, rules: draft.rules });
  return { card: sheet, creature: sheet.data };
}

export function settleFigures() {
  const unsettled = draft.entries.filter(
    ({ card, creature }) => !card || creature.rules !== draft.rules,
  );
  return Promise.all(unsettled.map(settle));
}

/** What it had in an edition is kept, so that switching back loses nothing. */
async function settle(entry) {
  const { rules } = draft;
  const convert = Boolean(entry.creature.rules) && entry.creature.rules !== rules;
  if (convert && entry.card) entry.original ??= { card: entry.card, creature: entry.creature };
  if (entry.original?.creature.rules === rules) {
    Object.assign(entry, entry.original, { original: undefined });
    return;
  }
  const { creature } = entry.original ?? entry;
  try {
    const sheet = await post("creatures/sheet", { creature, rules, convert });
    Object.assign(entry, { card: briefCard(sheet), creature: sheet.data });
  } catch (error) {
    const label = creature.name ?? creature;
    entry.card = { name: label, label, hp: "?", ac: "?" };
    notify(`${label} · ${error.message}`);
  }
}
