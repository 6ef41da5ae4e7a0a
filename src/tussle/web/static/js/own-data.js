// The first screen's card for what the user has stored: importing, the backup, and restoring it.

import { ApiError, address, catalogueOf, upload } from "./api.js";
import { inBrowser } from "./host.js";
import { openImport } from "./library/importing.js";
import { button, card, fileButton } from "./ui/controls.js";
import { askWhich, openDialog } from "./ui/dialog.js";
import { draw, h } from "./ui/dom.js";
import { _ } from "./ui/i18n.js";

export function ownDataCard(reload) {
  const importing = async () => openImport((await catalogueOf("3.5")).editions);
  return card(
    _("Your data"),
    h(
      ".stack",
      whereItIs(),
      h(
        ".row",
        button(_("Import creatures"), importing),
        h("a.button", { href: address("backup"), download: true }, _("Save a backup")),
        button(_("Restore a backup"), () => openRestore(reload)),
      ),
    ),
  );
}

function whereItIs() {
  const hint = h(
    "p.hint",
    _("A backup is one file with everything. It also moves you to another device."),
  );
  const warn = (persisted) =>
    hint.prepend(
      persisted
        ? _("All of it is stored in this browser, and goes if you clear the browser’s data.")
        : _(
            "All of it is stored in this browser, which may clear it when it is short of room or after a time unused.",
          ),
      " ",
    );
  if (!inBrowser) return hint;
  navigator.serviceWorker?.ready.then(() => hint.append(" ", _("Tussle now works offline too.")));
  Promise.resolve(navigator.storage?.persisted()).then(warn, () => warn(false));
  return hint;
}

function openRestore(reload) {
  const report = h(".stack", { role: "status" });
  const restore = async (file, replace) => {
    draw(report, h("p", _("Restoring…")));
    try {
      draw(report, restoredView(await upload("backup", file, { replace })));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return draw(report, h("p.callout.bad", error.message));
    }
    await reload();
  };
  const replaceAll = async (file) => {
    const chosen = await askWhich(
      _("Replace everything here with “{name}”?", { name: file.name }),
      h(
        "p",
        _(
          "The fights, encounters, parties, effects and creatures that are here now will be deleted.",
        ),
      ),
      [
        { id: "", label: _("Cancel") },
        { id: "replace", label: _("Replace everything"), look: "danger" },
      ],
    );
    if (chosen) await restore(file, true);
  };
  openDialog(_("Restore a backup")).show(
    h(
      "p",
      _(
        "Adding deletes nothing: a fight or a party that differs from the backup’s is then here twice.",
      ),
    ),
    h(
      ".row",
      fileButton(_("Add to what is here"), "", (file) => restore(file, false), { look: "primary" }),
      fileButton(_("Replace what is here"), "", replaceAll),
    ),
    report,
  );
}

function restoredView({ present, kept, ...added }) {
  return [
    h(
      "p",
      h(
        "strong",
        _(
          "Restored. Fights: {fights}, encounters: {encounters}, parties: {parties}, effects: {effects}, creatures: {creatures}.",
          added,
        ),
      ),
    ),
    present > 0 && h("p", _("Here already: {count}.", { count: present })),
    kept > 0 &&
      h(
        "p.callout",
        _(
          "Creatures and effects that have other figures here, and were kept as they are: {count}.",
          { count: kept },
        ),
      ),
  ];
}
