// What an action needs beyond its target: a square on the map, or who is caught in its area.

import { checkbox, form, submit } from "../ui/controls.js";
import { notify, openDialog } from "../ui/dialog.js";
import { byKey, h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";

/** Picks the map's tool for it, so that the next click on a square takes the action. */
export function askForSquare(session, option) {
  const { kind } = option.action;
  const isListed = !option.target && session.view.actions.moves.some(({ id }) => id === kind);
  session.update(() => (session.tool = isListed ? kind : option.id));
  notify(_("Click the square on the map to move to."), { good: true });
  session.showPane("map");
  byKey("board")?.focus();
}

/** Resolves to the action's further `targets`, or to null if the dialog is closed. */
export function askWhoIsCaught(session, option) {
  return new Promise((resolve) => {
    const dialog = openDialog(capital(option.verb), { onclose: () => resolve(null) });
    const candidates = session.view.combatants.filter(
      (one) => one.present && one.health.id !== "dead" && one.name !== option.target,
    );
    const boxes = candidates.map(({ name, label }) =>
      checkbox(label, { checked: session.selected.has(name) }),
    );
    const send = () => {
      const caught = candidates.filter((_one, index) => boxes[index].control.checked);
      resolve({ targets: caught.map(({ name }) => name) });
      dialog.close();
    };
    const name = session.combatant(option.target).label;
    dialog.show(
      form(
        send,
        h("p", _("Who is caught in the area, besides {name}?", { name })),
        h(".row", boxes),
        h(".row.end", submit(_("Apply"))),
      ),
    );
  });
}

/** The squares that the question in hand chooses among, each with its answer. */
export function squaresAsked({ question }) {
  const answers = (question?.answers ?? []).filter(({ id }) => /^-?\d+, -?\d+$/.test(id));
  return answers.map(({ id }) => ({ reply: id, square: id.split(",").map(Number) }));
}
