// One combatant in full: its numbers, its dice and reactions, its AC and its sheet.

import { editCreature } from "../library/editor.js";
import { sheetView } from "../library/sheet.js";
import {
  button,
  field,
  fold,
  group,
  numberIn,
  numberInput,
  segments,
  textInput,
} from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { draw, h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";
import { armorView } from "./grapple.js";
import { openSummon } from "./newcomers.js";

export function openCombatant(session, name) {
  const [printed, armor, buttons, outOfTurn] = [h("div"), h("div"), h(".stack"), h("div")];
  const numbers = numbersView(session, name);
  const detail = () => session.ask("combatant", { name });
  const act = (action) => session.inTurn(() => session.act({ target: name, ...action }));
  const edit = async () =>
    editCreature((await session.inTurn(detail)).sheet, ({ data }) =>
      act({ kind: "edit", creature: data }),
    );
  let drawn = "";
  // A field is never redrawn, and a button only when it changes: either may be in use.
  const follow = () => {
    const one = session.combatant(name);
    if (!one) return dialog.close();
    detail().then((found) => {
      if (!found) return;
      draw(printed, found.spent && h("p.callout", capital(found.spent)), sheetView(found.sheet));
      draw(armor, armorView(session, found.armor));
    });
    numbers.follow();
    const { current, actions } = session.view;
    draw(outOfTurn, name !== current && actions && outOfTurnFold(session, name));
    const hides = !one.unnoticed_by.length && !one.only_heard;
    const shown = String([one.dice, one.reactions, one.present, hides]);
    if (shown === drawn) return;
    drawn = shown;
    const noticed = () => act({ kind: "noticed", options: hides ? ["unnoticed"] : [] });
    draw(
      buttons,
      controlsView(session, one),
      h(
        ".row",
        button(_("Edit its figures"), edit, { key: "edit" }),
        button(_("Summon an ally"), () => openSummon(session, one)),
        one.present && [
          button(hides ? _("Hides from its foes") : _("Is noticed by all"), noticed, {
            key: "noticed",
          }),
          button(_("Leaves the fight"), () => act({ kind: "dismiss" })),
        ],
      ),
    );
  };
  const { label } = session.combatant(name);
  const dialog = openDialog(label, { wide: true, onclose: session.watch(follow) });
  dialog.show(h(".columns", h(".stack", numbers.view, buttons, armor, outOfTurn), printed));
  follow();
}

/** Its `follow` brings up to date the fields that nobody has typed in since. */
function numbersView(session, name) {
  const one = () => session.combatant(name);
  const token = () => session.view.map?.tokens.find((each) => each.name === name);
  const followers = [];
  const live = (label, input, read, ruling) => {
    let typing = false;
    const follow = () => {
      const value = String(read() ?? "");
      if (!typing && input.value !== value) input.value = value;
    };
    input.addEventListener("input", () => (typing = true));
    input.addEventListener("change", async () => {
      const [typed, action] = [input.value, ruling()];
      try {
        if (action) await session.inTurn(() => session.act({ target: name, ...action }));
      } finally {
        typing = input.value !== typed;
        follow();
      }
    });
    followers.push(follow);
    return field(label, input);
  };
  const figure = (key, label, read, limits) => {
    const input = numberInput({ key, ...limits });
    const ruling = () => input.value.trim() && { kind: "set", name: key, amount: numberIn(input) };
    return live(label, input, read, ruling);
  };
  const alias = textInput({ key: "alias", placeholder: one().label });
  const view = [
    h(
      ".figures",
      figure("hp", _("Hit points"), () => one().hp),
      figure("temporary-hp", _("Temporary"), () => one().temporary_hp, { min: 0 }),
      figure("nonlethal", _("Nonlethal"), () => one().nonlethal, { min: 0 }),
      figure("initiative", _("Initiative"), () => one().initiative),
      token() && figure("height", _("Height, ft"), () => token()?.height, { min: 0, step: 5 }),
    ),
    !one().player &&
      live(
        _("Name for the players"),
        alias,
        () => one().alias,
        () => ({ kind: "alias", name: alias.value }),
      ),
  ];
  return { view, follow: () => followers.forEach((follow) => follow()) };
}

function controlsView(session, one) {
  const { dice_controls, reaction_controls } = session.catalogue;
  const set = (controls) => session.inTurn(() => session.step("controls", { controls }));
  const control = (key, label, choices) =>
    group(
      label,
      segments(label, choices, one[key], (value) =>
        set({ [one.name]: { [key]: value } }),
      ),
    );
  const forSide = () => set({ [one.side]: { dice: one.dice, reactions: one.reactions } });
  return [
    control("dice", _("Dice"), dice_controls),
    control("reactions", _("Reactions"), reaction_controls),
    h("p", button(_("Use these for its whole side"), forSide, { look: "link" })),
  ];
}

/** What it could do if its turn began now. Taking one out of turn is the game master's ruling. */
function outOfTurnFold(session, actor) {
  const list = h(".row.tight");
  const option = ({ action, label }) =>
    button(label, () => session.act(action, { actor }), { look: "small" });
  const folded = fold("out-of-turn", _("Act out of turn"), list);
  folded.addEventListener("toggle", async () => {
    const found = folded.open && (await session.ask("options", { actor }));
    if (found)
      draw(
        list,
        found.options
          .filter(({ refusal, action }) => !refusal && action.kind !== "end-turn")
          .map(option),
      );
  });
  return folded;
}
