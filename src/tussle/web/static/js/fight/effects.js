// How strong an effect is, and writing and deleting the user's own effects.

import { get, post, remove } from "../api.js";
import {
  checkbox,
  field,
  form,
  iconButton,
  inlineField,
  numberIn,
  numberInput,
  select,
  submit,
  textInput,
} from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { draw, h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";

const MODIFIERS = [1, 2, 3];
const NOTHING = { id: "", label: "—" };

/** Fields for the caster level and the save DC; left empty, they are the effect's own. */
export function effectStrength(key) {
  const input = (name) =>
    numberInput({ key: `${key}:${name}`, "data-keep": true, min: 1, placeholder: "–" });
  const [level, dc] = [input("caster-level"), input("dc")];
  return {
    controls: [inlineField(_("Caster level"), level), inlineField(_("Save DC"), dc)],
    keys: () => ({ caster_level: numberIn(level), dc: numberIn(dc) }),
  };
}

/** Whom an effect comes from: that one rolls its dice, and its side are the allies. */
export function sourceChoice(combatants, chosen, key) {
  const present = combatants.filter((one) => one.present);
  const choices = [NOTHING, ...present.map(({ name, label }) => ({ id: name, label }))];
  return select(choices, chosen, { key, "data-keep": true });
}

export function openEffectEditor(session) {
  const dialog = openDialog(_("Your own effects"));
  const reread = async () => {
    session.effects = await get("effects", { rules: session.view.rules });
    session.update();
  };
  const save = async (fields) => {
    await post("effects", { effect: effectKeys(fields) });
    await reread();
    dialog.close();
  };
  const savedRow = ({ name, label, text }) =>
    h(
      "li",
      h(".entry", h("strong", label), h("span.hint", text)),
      iconButton("bin", _("Delete “{name}”", { name: label }), () =>
        remove("effects", { name })
          .then(reread)
          .then(() => draw(list, saved())),
      ),
    );
  const saved = () => session.effects.filter((effect) => effect.saved).map(savedRow);
  const list = h("ul.list", saved());
  dialog.show(
    list,
    form(save, effectFields(session.catalogue), h(".row.end", submit(_("Save the effect")))),
  );
}

function effectFields({ stats, bonus_types, conditions, damage_kinds, saves }) {
  const modifier = (n) =>
    h(
      ".modifier",
      numberInput({
        name: `amount${n}`,
        placeholder: "+0",
        "aria-label": _("Modifier {n}", { n }),
      }),
      select(stats, "attack", {
        name: `stat${n}`,
        "aria-label": _("What modifier {n} changes", { n }),
      }),
      select(bonus_types, "untyped", {
        name: `type${n}`,
        "aria-label": _("Type of modifier {n}", { n }),
      }),
    );
  return [
    h(
      ".row.fields",
      h(
        ".grow",
        field(_("Effect’s name"), textInput({ name: "title", required: true, autofocus: true })),
      ),
      field(_("Rounds"), textInput({ name: "rounds", size: 8, placeholder: "∞" })),
      field(_("Radius, ft"), numberInput({ name: "radius", min: 0, step: 5 })),
    ),
    h(".field", h("span.label", _("Modifiers")), MODIFIERS.map(modifier)),
    h(
      ".row.fields",
      field(_("Damage"), textInput({ name: "damage", size: 6, placeholder: "3d6" })),
      field(_("Kind of damage"), select([NOTHING, ...damage_kinds], "", { name: "energy" })),
      field(_("Healing"), textInput({ name: "healing", size: 6, placeholder: "1d8+3" })),
      checkbox(_("Each round"), { name: "repeats" }),
    ),
    h(
      ".row.fields",
      field(_("Condition"), select([NOTHING, ...conditions], "", { name: "condition" })),
      field(_("Saving throw"), select([NOTHING, ...saves], "", { name: "save" })),
      field(_("DC"), numberInput({ name: "dc", value: 15 })),
      checkbox(_("Half damage on a save"), { name: "half" }),
    ),
  ];
}

function effectKeys(fields) {
  const modifier = (n) => ({
    stat: fields[`stat${n}`].value,
    amount: numberIn(fields[`amount${n}`]),
    type: fields[`type${n}`].value,
  });
  const keys = {
    name: fields.title.value,
    rounds: fields.rounds.value.trim(),
    radius: numberIn(fields.radius),
    modifiers: MODIFIERS.map(modifier).filter(({ amount }) => amount),
    damage: fields.damage.value && [`${fields.damage.value} ${fields.energy.value}`.trim()],
    healing: fields.healing.value,
    "each-round": fields.repeats.checked,
    conditions: fields.condition.value && [fields.condition.value],
    save: fields.save.value && {
      kind: fields.save.value,
      dc: numberIn(fields.dc),
      half: fields.half.checked,
    },
  };
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value));
}
