// When the fight is over: the party's wounds, the next initiative, and the record.

import { address, get } from "../api.js";
import { startPrepared } from "../prepared.js";
import { PARTY, draft, keepDraft, useDraft } from "../setup/draft.js";
import { openSimulation } from "../simulation.js";
import { button } from "../ui/controls.js";
import { notify } from "../ui/dialog.js";
import { draw, h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";
import { writeWounds } from "./carrying.js";

/** Writes the wounds to the saved party, which the next fight is then set up with. */
async function carryOver(session) {
  const party = await writeWounds(session);
  if (!party) return null;
  useDraft();
  const entries = draft.entries.filter((entry) => entry.side !== PARTY);
  Object.assign(draft, { party: party.id, rules: party.rules, entries });
  keepDraft();
  return party;
}

export function carryOverButton(session, look) {
  const carry = async () => {
    const party = await carryOver(session);
    if (party) notify(_("“{name}” keeps its wounds for the next fight.", party), { good: true });
  };
  return hasPlayers(session) && button(_("Carry the wounds over"), carry, { look });
}

function hasPlayers({ view }) {
  return view.combatants.some((one) => one.side === view.players_side);
}

export function recordButtons(session, look, before = () => {}) {
  const download = (file, label) =>
    h(
      "a.button",
      { href: address(`${session.path}/${file}`), download: true, is: { [look]: true } },
      label,
    );
  const simulate = () => {
    before();
    return openSimulation({ fight: session.view.id }, { underWay: session.view.phase !== "over" });
  };
  return [
    download("log.md", _("Export the log (Markdown)")),
    download("fight.json", _("Export the fight (JSON)")),
    button(_("Simulate this encounter"), simulate, { look }),
  ];
}

/** The encounters that wait for this party. One click carries the wounds over and starts it. */
function preparedView(session) {
  const view = h(".row");
  const { party } = session.view;
  const next = (encounter) => {
    const start = async () => (await carryOver(session)) && startPrepared(encounter);
    return button(_("On to “{title}”", encounter), start);
  };
  const waits = (encounter) => encounter.ready && encounter.party === party;
  if (party) get("encounters").then((found) => draw(view, found.filter(waits).map(next)));
  return view;
}

export function afterView(session) {
  const { log, heading, players_side } = session.view;
  const ending = log.lines.findLast((line) => line.type === "end")?.text ?? heading;
  const next = async () => {
    if (await carryOver(session)) location.hash = "#/new";
  };
  return h(
    "section.card.after",
    h("h2", { tabindex: -1, key: "ending", "data-first": true }, ending),
    hasPlayers(session)
      ? h(
          ".row",
          button(_("Next fight, with these wounds"), next, { look: "primary large" }),
          button(
            _("Roll initiative ahead"),
            () => session.act({ kind: "roll-ahead", name: players_side }),
            { look: "large" },
          ),
        )
      : h(".row", h("a.button.primary.large", { href: "#/new" }, _("New fight"))),
    hasPlayers(session) && preparedView(session),
    h(".row", carryOverButton(session, "small"), recordButtons(session, "small")),
  );
}
