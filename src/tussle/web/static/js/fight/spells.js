// A caster's spells: each once, whoever the target is, by level, with the castings left.

import { button, fold, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { groupBy, h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";

const MOST_UNFOLDED = 6;

/** `tile(option, take)` draws one. A long list is folded away, so that attacks stay in sight. */
export function spellsView(session, options, target, tile, take) {
  const spells = [...groupBy(options, ({ action }) => action.name).values()];
  if (!spells.length) return null;
  const spellTile = (choices) => {
    const meant = meantFor(choices, target);
    const cast = async () => {
      const chosen = meant ?? (await askWhom(session, choices));
      if (chosen) await take(chosen);
    };
    const { spell, refusal } = meant ?? choices.find((one) => !one.refusal) ?? choices[0];
    const whom = meant ? session.combatant(meant.target).label : "…";
    const element = tile(meant ?? { ...choices[0], id: "", roll: "" }, cast);
    element.classList.toggle("barred", Boolean(refusal));
    element.dataset.key = `spell:${choices[0].action.name}`;
    element.dataset.words = spell.label.toLowerCase();
    element.append(
      h(
        "span.hint.does",
        { title: refusal?.text ?? spell.text },
        meant?.target !== target && h("strong", `→ ${whom} `),
        refusal?.text ?? spell.text,
      ),
    );
    return element;
  };
  if (spells.length <= MOST_UNFOLDED) return h(".actions", spells.map(spellTile));
  spells.sort(([a], [b]) => b.spell.level - a.spell.level);
  const shelves = [...groupBy(spells, ([{ spell }]) => spell.group)].map(([group, members]) =>
    h(".spell-level", h("h3", capital(group)), h(".actions", members.map(spellTile))),
  );
  const ready = spells.filter(([{ uses_left }]) => uses_left !== 0).length;
  const summary = _("Spells: {count} of {all} left", { count: ready, all: spells.length });
  return fold("spells", summary, finder(session, shelves), h(".spells", shelves));
}

/** The one aimed at the target in hand, or the only one there is. */
function meantFor(choices, target) {
  return choices.find((one) => one.target === target) ?? (choices.length === 1 ? choices[0] : null);
}

function finder(session, shelves) {
  const narrow = () => {
    const wanted = words.value.trim().toLowerCase();
    for (const shelf of shelves) {
      const tiles = [...shelf.querySelectorAll("[data-words]")];
      for (const tile of tiles) tile.hidden = !tile.dataset.words.includes(wanted);
      shelf.hidden = tiles.every((tile) => tile.hidden);
    }
  };
  const label = _("Find a spell");
  const words = textInput({
    key: `spell-words:${session.view.round}:${session.view.actions.actor}`,
    "data-keep": true,
    "aria-label": label,
    placeholder: label,
    oninput: narrow,
  });
  queueMicrotask(narrow);
  return words;
}

/** Resolves to one of the options, or to null if the dialog is closed. */
function askWhom(session, choices) {
  return new Promise((resolve) => {
    const dialog = openDialog(capital(choices[0].verb), { onclose: () => resolve(null) });
    const choice = (option) => {
      const choose = () => {
        resolve(option);
        dialog.close();
      };
      const { label } = session.combatant(option.target);
      const why = option.refusal && h("span.hint", option.refusal.text);
      return h("li", button([h("strong", label), why], choose, { look: "entry" }));
    };
    dialog.show(h("p", _("On whom?")), h("ul.list", choices.map(choice)));
  });
}
