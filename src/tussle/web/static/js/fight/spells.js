// A caster's spells: each once, whoever the target is, by level, with the castings left.

import { button, fold, select, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { groupBy, h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";
import { stated } from "./options.js";

const MOST_UNFOLDED = 6;

/** `tile(option, take)` draws one. A long list is folded away, so that attacks stay in sight. */
export function spellsView(session, options, target, tile, take) {
  const spells = [...groupBy(options, ({ action }) => action.name).values()];
  if (!spells.length) return null;
  const isLong = spells.length > MOST_UNFOLDED;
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
    element.classList.toggle("usual", choices[0].cost.id === "standard");
    if (isLong) element.querySelector(".verb").textContent = capital(spell.label);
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
  if (!isLong) return h(".actions", spells.map(spellTile));
  spells.sort(([a], [b]) => b.spell.level - a.spell.level);
  const shelves = [...groupBy(spells, ([{ spell }]) => spell.group)].map(([group, members]) =>
    h(".spell-level", h("h3", capital(group)), h(".actions", members.map(spellTile))),
  );
  const ready = spells.filter(([{ uses_left }]) => uses_left !== 0).length;
  const summary = _("Spells: {count} of {all} left", { count: ready, all: spells.length });
  const { actor } = session.view.actions;
  const folded = fold(`spells:${actor}`, summary, finder(session, shelves), h(".spells", shelves));
  folded.open = session.spellsOpen.get(actor) ?? false;
  folded.addEventListener("toggle", () => session.spellsOpen.set(actor, folded.open));
  return folded;
}

/** The map's tool for centring a spell on any square, or nothing. `take` gets the action. */
export function spellTools(session, take) {
  const { actions } = session.view;
  const options = (actions?.options ?? []).filter(
    ({ spell, uses_left }) => spell?.aimed_at_square && uses_left !== 0,
  );
  const spells = new Map(options.map(({ action, spell }) => [action.name, spell.label]));
  if (!spells.size) return [];
  const choice = select(
    [...spells].map(([id, label]) => ({ id, label })),
    "",
    { "aria-label": _("Spell"), key: `aimed:${[...spells.keys()]}`, "data-keep": true },
  );
  const use = (to) => take(stated(session, { kind: "cast", name: choice.value, to }));
  const hint = _("Click the centre of the effect.");
  return [{ id: "spell", label: _("Aim a spell"), hint, control: () => choice, use }];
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
