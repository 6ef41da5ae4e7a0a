// Moving a party to another edition, with its figures shown for checking first.

import { catalogueOf, post } from "../api.js";
import { button, fold } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _, capital, number } from "../ui/i18n.js";
import { sheetView } from "./sheet.js";

/** `moved` gets the party once it has been. */
export async function openMove(party, rules, moved) {
  const path = `parties/${party.id}/edition`;
  const [after, { editions }] = await Promise.all([
    post(path, { rules, dry_run: true }),
    catalogueOf(rules),
  ]);
  const edition = editions.find(({ id }) => id === rules).label;
  const dialog = openDialog(_("Move “{name}” to {edition}", { name: party.name, edition }));
  const move = async () => {
    const saved = await post(path, { rules, revision: after.revision });
    dialog.close();
    await moved(saved);
  };
  const member = ({ name, label, creature }) =>
    h(
      "div",
      h("h3", label),
      changesView(party.members.find((one) => one.name === name)?.creature, creature),
      fold(name, _("All its figures"), sheetView(creature)),
    );
  dialog.show(
    h("p", _("These figures change. Check them, and mend any with the pencil afterwards.")),
    after.members.map(member),
    h(
      ".row.end",
      button(_("Cancel"), dialog.close),
      button(_("Move the party"), move, { look: "primary" }),
    ),
  );
}

function changesView(before, after) {
  const figuresOf = (sheet) =>
    new Map(
      (sheet?.figures ?? []).flatMap(({ figures }) =>
        figures.map((each) => [`${each.path}`, each]),
      ),
    );
  const [was, now] = [figuresOf(before), figuresOf(after)];
  const shown = (figure) => (Number.isInteger(figure?.value) ? number(figure.value) : "—");
  const changes = [...new Map([...now, ...was])]
    .map(([key, { label }]) => [capital(label), shown(was.get(key)), shown(now.get(key))])
    .filter(([, old, fresh]) => old !== fresh);
  return h(
    ".row.tight",
    changes.map(([label, old, fresh]) => h("span.tag", `${label}: ${old} → ${fresh}`)),
  );
}
