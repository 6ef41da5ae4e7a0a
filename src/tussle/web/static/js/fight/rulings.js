// Damage, healing, saves, conditions and effects, for whoever is selected.

import {
  button,
  fold,
  iconButton,
  inlineField,
  numberIn,
  numberInput,
  select,
  textInput,
  valueIn,
} from "../ui/controls.js";
import { notify } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { effectStrength, openEffectEditor, sourceChoice } from "./effects.js";
import { openHolds } from "./holds.js";
import { ownCondition } from "./remarks.js";

const ROOMY = matchMedia("(width >= 48rem)");

/** A control whose content outlasts a redraw. */
function kept(key, label) {
  return { key, "data-keep": true, "aria-label": label, title: label };
}

/** The number in a field; if there is none, says so and leaves the cursor there. */
function needed(input, complaint) {
  const value = numberIn(input);
  if (value === null) {
    notify(complaint);
    input.focus();
  }
  return value;
}

export function rulingsView(session) {
  const targets = [...session.selected];
  if (!targets.length) return null;
  const deselect = () => session.update(() => session.selected.clear());
  const timing = timingControls(session.catalogue);
  // A save keeps the selection, since damage or a condition usually follows it.
  const rule = async (ruling) => {
    const action = timing.wrap({ ...ruling, targets });
    const done = action && (await session.act(action));
    if (done && ruling.kind !== "save") deselect();
    return done;
  };
  return h(
    "section.rulings",
    { "aria-label": _("Rulings") },
    h(
      ".row.rulings-head",
      h("h2.grow", targets.map((name) => session.combatant(name).label).join(", ")),
      button(
        [icon("hold"), h("span.wide-only", _("Put in a hold"))],
        () => openHolds(session, rule),
        { look: "quiet small", key: "hold", "aria-label": _("Put in a hold") },
      ),
      timing.controls,
      iconButton("close", _("Clear the selection"), deselect),
    ),
    h(".row.split", woundControls(session, rule), saveControls(session.catalogue, rule)),
    conditionControls(session, rule),
    effectControls(session, rule),
  );
}

function timingControls({ moments }) {
  const count = numberInput({
    ...kept("count", _("Initiative count")),
    is: { "count-field": true },
  });
  const later = numberInput({
    ...kept("later", _("Rounds later")),
    min: 0,
    placeholder: "+0",
    is: { "later-field": true },
  });
  const when = select(moments, "now", kept("when", _("When")));
  const wrap = (then) => {
    if (when.value === "now") return then;
    const amount =
      when.value === "count" ? needed(count, _("Type the count first.")) : (numberIn(later) ?? 0);
    return amount !== null && { kind: "schedule", name: when.value, amount, then };
  };
  return { controls: h(".row.tight.timing", when, count, later), wrap };
}

function woundControls(session, rule) {
  const amount = textInput({
    ...kept("amount", _("Amount")),
    placeholder: "7, 2d6",
    is: { "amount-field": true },
  });
  const { names } = session.rulingEntry("damage");
  const kinds = [
    { id: "", label: _("Untyped") },
    { id: "weapon", label: _("Weapon") },
    { id: "nonlethal", label: _("Nonlethal") },
  ];
  const type = select([...kinds, ...names], "", kept("damage-type", _("Kind of damage")));
  const withAmount = (ruling) => {
    const value = valueIn(amount);
    if (value !== null) return rule({ ...ruling, amount: value });
    notify(_("Type the amount first."));
    amount.focus();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const isOption = type.value && kinds.some(({ id }) => id === type.value);
    return withAmount({
      kind: "damage",
      ...(isOption ? { options: [type.value] } : { name: type.value }),
    });
  };
  const heal = () => {
    const ability = session.rulingEntry("heal").names.find(({ id }) => id === type.value);
    return withAmount({ kind: "heal", name: ability?.id ?? "" });
  };
  return h(
    "form.row.tight",
    { onsubmit },
    amount,
    h("button.danger", { type: "submit", key: "damage" }, _("Damage")),
    button(_("Heal"), heal, { look: "healing" }),
    type,
  );
}

function saveControls({ saves }, rule) {
  const dc = numberInput({ ...kept("dc", _("DC")), value: 15 });
  const call = (name) => {
    const amount = needed(dc, _("Type the DC first."));
    return amount !== null && rule({ kind: "save", name, amount });
  };
  return h(
    ".row.tight",
    inlineField(_("DC"), dc),
    saves.map(({ id, label }) => button(capital(label), () => call(id))),
  );
}

function shelf(key, title, ...content) {
  const folded = fold(key, title, h(".row.tight", content));
  folded.open = ROOMY.matches;
  return folded;
}

function conditionControls(session, rule) {
  const rounds = numberInput({ ...kept("rounds", _("Rounds")), min: 1, placeholder: "∞" });
  const conditions = session.catalogue.conditions;
  const impose = async ({ id, label }) => {
    const [amount, names] = [numberIn(rounds) ?? 0, [...session.selected]];
    if (!(await rule({ kind: "condition", name: id, amount })) || !amount) return;
    const endless = (entry) => entry.id === id && entry.rounds === null;
    if (names.some((name) => session.combatant(name).conditions.some(endless)))
      notify(_("“{name}” does not end by itself, so its rounds are not counted.", { name: label }));
  };
  const condition = (entry) => button(entry.label, () => impose(entry), { look: "chip" });
  return shelf(
    "conditions",
    _("Conditions"),
    inlineField(_("Rounds"), rounds),
    ownCondition(conditions, rounds, impose, rule),
    h(".row.tight", conditions.map(condition)),
  );
}

function effectControls(session, rule) {
  const strength = effectStrength("effect");
  const source = sourceChoice(session.view.combatants, "", "effect-source");
  const effect = ({ name, label, text }) =>
    button(
      label,
      () => rule({ kind: "effect", effect: name, name: source.value, ...strength.keys() }),
      { look: "chip", title: text, key: `effect:${name}` },
    );
  const chips = session.effects.map(effect);
  const narrow = () => {
    const wanted = words.value.trim().toLowerCase();
    for (const chip of chips) chip.hidden = !chip.textContent.toLowerCase().includes(wanted);
  };
  const label = _("Find an effect");
  const words = textInput({ ...kept("effect-words", label), placeholder: label, oninput: narrow });
  queueMicrotask(narrow);
  return shelf(
    "effects",
    _("Effects"),
    words,
    inlineField(_("From"), source),
    strength.controls,
    h(".row.tight.effect-chips", chips),
    button([icon("plus"), _("Your own")], () => openEffectEditor(session), {
      look: "chip quiet",
      key: "own-effect",
    }),
  );
}
