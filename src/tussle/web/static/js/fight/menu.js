// The tools in the bar: undo and redo, the players' view, and the menu of the whole fight.

import { address, get, post } from "../api.js";
import { inBrowser, playersAddress } from "../host.js";
import { sceneFields } from "../setup/scene.js";
import { button, field, iconButton, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { preferenceButtons } from "../ui/frame.js";
import { _ } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { carryOverButton, recordButtons } from "./after.js";
import { liveDialog, openSettings } from "./explain.js";
import { openKeys } from "./keys.js";

export function toolButtons(session) {
  const { can_undo, can_redo } = session.view;
  return [
    iconButton("undo", _("Undo"), () => session.step("undo"), {
      disabled: !can_undo,
      "aria-keyshortcuts": "Z",
    }),
    iconButton("redo", _("Redo"), () => session.step("redo"), {
      disabled: !can_redo,
      "aria-keyshortcuts": "Y",
    }),
    button([icon("screen"), _("Players’ view")], () => openRoom(session), {
      look: "quiet wide-only",
      key: "room",
    }),
    iconButton("menu", _("Menu"), () => openMenu(session)),
  ];
}

function openMenu(session) {
  const { phase, question, edition, seed } = session.view;
  const dialog = openDialog(_("This fight"));
  const item = (label, work, attributes) => {
    const onclick = () => {
      dialog.close();
      return work(session);
    };
    return button(label, onclick, { look: "item", ...attributes });
  };
  dialog.show(
    h("p.hint", `${edition} · ${_("seed {seed}", { seed })}`),
    h(
      ".menu",
      item(_("Players’ view"), openRoom),
      item(_("Terrain and light"), openScene),
      item(_("Settings"), openSettings, { disabled: !session.catalogue.settings.length }),
      item(_("Keyboard"), openKeys),
      item(_("Play to the end for me"), () => session.step("play"), {
        disabled: phase === "over" || question !== null,
      }),
      item(_("End the fight now"), () => session.act({ kind: "end-fight" }), {
        disabled: phase === "over",
      }),
      carryOverButton(session, "item"),
      recordButtons(session, "item", dialog.close),
    ),
    h(".row.narrow-only", preferenceButtons()),
  );
}

function openScene(session) {
  const change = (scene) => session.act({ kind: "scene", scene });
  liveDialog(session, _("Terrain and light"), () =>
    sceneFields(session.catalogue, session.view.scene.data, change),
  );
}

async function openRoom(session) {
  const [room] = await Promise.all([get("room"), post(`${session.path}/show`)]);
  const { sides, players_side } = session.view;
  const onchange = ({ target }) => session.step("controls", { players_side: target.value });
  const link = playersAddress(room);
  const hint = inBrowser
    ? _(
        "Open it in a second window of this browser. Phones cannot reach it: for them, Tussle has to run on a computer, as “tussle serve --lan”.",
      )
    : _(
        "Open it on a second screen. For phones, start with “tussle serve --lan”, and a QR code appears here.",
      );
  openDialog(_("Players’ view")).show(
    h(
      "p",
      _(
        "It shows only what the players’ side knows: no unnoticed creature, no monster’s numbers, no hidden roll.",
      ),
    ),
    field(
      _("The players’ side"),
      select([{ id: "", label: "—" }, ...sides], players_side, { onchange }),
    ),
    h("p", h("a", { href: link, target: "_blank", rel: "noopener" }, link)),
    room.lan
      ? h("img.qr", { src: address("room/qr.svg"), alt: _("QR code of the link") })
      : h("p.hint", hint),
  );
}
