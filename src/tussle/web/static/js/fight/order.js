// The order of initiative. A click on a combatant picks it for a ruling.

import { button, chip, iconButton } from "../ui/controls.js";
import { byKey, h, toggled } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { badge, hitPoints, initiativeCount, nonlethalTag } from "../ui/status.js";
import { openCombatant } from "./combatant.js";
import { openNewcomers } from "./newcomers.js";

export function orderView(session) {
  const { combatants, sides, scheduled } = session.view;
  return [
    h(
      ".pane-head",
      h("h2.grow", _("Initiative")),
      button([icon("plus"), _("Newcomer")], () => openNewcomers(session), {
        look: "quiet small",
        key: "newcomer",
      }),
    ),
    h(
      ".row.tight.pickers",
      h("span.label", _("Select")),
      sides.map((side) => sideChip(session, side)),
    ),
    h(
      "ol.order",
      combatants.map((one) => row(session, one)),
    ),
    scheduled.length > 0 &&
      h(
        ".stack.scheduled",
        h("h3", _("Scheduled")),
        h(
          "ul.list",
          scheduled.map((text, index) => scheduledRow(session, text, index)),
        ),
      ),
  ];
}

/** With a mouse, the next thing typed is the damage. */
function pick(session, event, change) {
  session.update(change);
  if (event.pointerType === "mouse") byKey("amount")?.focus({ preventScroll: true });
}

function sideChip(session, { id, label }) {
  const { selected, view } = session;
  const names = view.combatants
    .filter((one) => one.side === id && one.present)
    .map((one) => one.name);
  const all = names.length > 0 && names.every((name) => selected.has(name));
  const change = () => names.forEach((name) => (all ? selected.delete(name) : selected.add(name)));
  const attributes = { "data-side": session.colourOf(id), key: `side:${id}` };
  return chip(
    [h("span.dot"), capital(label)],
    all,
    (event) => pick(session, event, change),
    attributes,
  );
}

function row(session, one) {
  const { name, label } = one;
  const isCurrent = name === session.view.current;
  const picked = session.selected.has(name);
  const asks = one.dice !== "roll";
  const switchDice = () =>
    session.step("controls", { controls: { [name]: { dice: asks ? "roll" : "ask" } } });
  const select = (event) => pick(session, event, () => toggled(session.selected, name));
  return h(
    "li.combatant",
    {
      "data-side": session.colourOf(one.side),
      "aria-current": isCurrent,
      is: { picked, out: one.down || !one.present },
    },
    initiativeCount(one.initiative),
    button(label, select, { look: "name", "aria-pressed": picked, key: `pick:${name}` }),
    h(".row.tight.tags", h("span.hint", _("AC {ac}", one)), tagsOf(session, one)),
    hitPoints(one),
    iconButton("die", _("Ask for real dice: {name}", { name: label }), switchDice, {
      "aria-pressed": asks,
    }),
    iconButton("more", _("Details: {name}", { name: label }), () => openCombatant(session, name)),
  );
}

function tagsOf(session, one) {
  const offer = ({ id, action, label }) =>
    button(label, () => session.act(action, { actor: one.name }), {
      look: "small",
      key: `${one.name}:${id}`,
    });
  const condition = (entry) => {
    const takeOff = () => session.act({ kind: entry.remove, target: one.name, name: entry.id });
    const label = _("Remove: {name}", { name: `${entry.label} (${one.label})` });
    return badge(entry, entry.remove && iconButton("close", label, takeOff, { look: "untag" }));
  };
  return [
    one.health.id !== "healthy" && h("span.tag.bad", one.health.label),
    !one.present && h("span.tag", one.expected ? _("yet to arrive") : _("out of the fight")),
    one.present && one.hidden && h("span.tag", _("unseen")),
    one.only_heard && h("span.tag", _("only heard")),
    one.alias && h("span.tag", _("known as “{alias}”", one)),
    nonlethalTag(one),
    one.health.id !== "dead" && one.conditions.map(condition),
    one.offers.map(offer),
  ];
}

function scheduledRow(session, text, index) {
  const cancel = () => session.act({ kind: "unschedule", amount: index });
  return h(
    "li",
    h("span.grow", text),
    iconButton("close", _("Remove: {name}", { name: text }), cancel),
  );
}
