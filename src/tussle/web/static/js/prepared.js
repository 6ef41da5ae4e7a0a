// The encounters that are prepared ahead, as the first screen lists them.

import { address, post, remove } from "./api.js";
import { openSimulation } from "./simulation.js";
import { button, card, iconButton } from "./ui/controls.js";
import { confirmThen, openDialog } from "./ui/dialog.js";
import { h } from "./ui/dom.js";
import { _ } from "./ui/i18n.js";

export async function startPrepared({ id }) {
  const view = await post("fights", { prepared: id });
  location.hash = `#/fights/${view.id}`;
}

export function preparedCard(encounters, reload) {
  const rows = encounters.map((encounter) => row(encounter, reload));
  return rows.length > 0 && card(_("Prepared encounters"), h("ul.list.prepared", rows));
}

function row(encounter, reload) {
  const { id, title, text, ready } = encounter;
  return h(
    "li",
    h("a.entry", { href: `#/encounters/${id}` }, h("strong", title), h("span.hint", text)),
    ready &&
      button(_("Start"), () => startPrepared(encounter), {
        look: "small",
        "aria-label": _("Start “{title}”", encounter),
        key: `start:${id}`,
      }),
    iconButton("more", _("More: {title}", encounter), () => openMenu(encounter, reload)),
  );
}

function openMenu({ id, title, ready }, reload) {
  const dialog = openDialog(title);
  const path = `encounters/${id}`;
  const item = (label, work, more) => {
    const onclick = () => {
      dialog.close();
      return work();
    };
    return button(label, onclick, { look: "item", ...more });
  };
  const erase = () =>
    confirmThen(_("Delete “{name}” for good?", { name: title }), _("Delete"), () =>
      remove(path).then(reload),
    );
  dialog.show(
    h(
      ".menu",
      item(_("Simulate"), () => openSimulation({ prepared: id }), { disabled: !ready }),
      item(_("Make a copy"), () => post(`${path}/copy`).then(reload)),
      ready &&
        h(
          "a.button.item",
          { href: address(`${path}/encounter.toml`), download: true },
          _("Export as an encounter file"),
        ),
      item(_("Delete"), erase),
    ),
  );
}
