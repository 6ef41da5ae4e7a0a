// The fields of a feature's effect: the usual ones in sight, and the rest folded away.

import { fold, numberInput, textInput, valueIn } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";
import { bondFields, magicFields, sequelFields } from "./effect-parts.js";
import { choice, NOTHING } from "./table-fields.js";

export const row = (...fields) => h(".row.fields", fields);

/** `fields` are the makers for the feature's table. */
export function effectFields(fields, catalogue, hasCourse) {
  const { text, number, one, tick, several } = fields;
  const course = fold(
    "course",
    _("Later saves, as of a poison"),
    h(
      ".stack",
      row(
        text("effect.course.every", _("Rounds between saves")),
        number("effect.course.times", _("Number of saves")),
        number("effect.course.cure", _("Saves that cure")),
        text("effect.course.onset", _("Onset, rounds")),
        tick("effect.course.despite-save", _("Even after a successful save")),
        tick("effect.course.doses-add", _("Doses add up")),
      ),
      h("p.hint", _("A later failure does the same again, unless you fill in these:")),
      outcome(fields, catalogue, "effect.course.later", (label) =>
        _("Later: {label}", { label: label.toLowerCase() }),
      ),
      laterFields(fields, catalogue),
    ),
  );
  course.open = hasCourse;
  return [
    row(
      one("effect.save.kind", _("Saving throw"), [NOTHING, ...catalogue.saves]),
      number("effect.save.dc", _("DC")),
      tick("effect.save.half", _("Half damage on a save")),
    ),
    outcome(fields, catalogue, "effect", (label) => label),
    course,
    fold(
      "rest",
      _("Area, modifiers and limits"),
      h(
        ".stack",
        row(
          number("effect.radius", _("Radius or length, ft")),
          one("effect.shape", _("Shape"), catalogue.shapes),
          tick("effect.save-ends", _("A save each round ends it")),
          tick("effect.immune-after-save", _("Whoever saves is immune")),
        ),
        fields.many("effect.modifiers", _("Modifiers"), modifierRow(catalogue)),
        row(
          text("effect.negative-levels", _("Negative levels")),
          number("effect.source-gains", _("Temporary hp for its source")),
          text("effect.healing", _("Healing")),
          text("effect.temporary-hp", _("Temporary")),
          number("effect.size-change", _("Change of size")),
          tick("effect.each-round", _("Each round")),
        ),
        row(
          several("effect.only", _("Affects only"), catalogue.groups),
          several("effect.spares", _("Spares"), catalogue.groups),
          number("effect.max-hit-dice", _("Most Hit Dice")),
          number("effect.max-hp", _("Most hit points left")),
        ),
        several("effect.tags", _("Tags"), catalogue.tags),
      ),
    ),
    bondFields(fields, catalogue, damageRow(catalogue)),
    magicFields(fields, catalogue),
    sequelFields(fields, (inner) => effectFields(inner, catalogue, false)),
  ];
}

function laterFields({ text, many }, catalogue) {
  const later = (label) => _("Later: {label}", { label: label.toLowerCase() });
  return row(
    text("effect.course.later.negative-levels", later(_("Negative levels"))),
    many("effect.course.later.modifiers", later(_("Modifiers")), modifierRow(catalogue, later)),
  );
}

function outcome({ many, several, text }, catalogue, path, named) {
  return row(
    many(`${path}.damage`, named(_("Damage")), damageRow(catalogue)),
    several(`${path}.conditions`, named(_("Condition")), catalogue.conditions),
    text(`${path}.rounds`, named(_("Rounds")), { placeholder: "∞" }),
  );
}

function damageRow({ damage_kinds }) {
  return (item, label) => {
    const [, amount, kind] = (item ?? "").match(/^(\S*) ?(.*)$/);
    const dice = textInput({ value: amount, size: 6, "aria-label": label });
    const harms = choice([NOTHING, ...damage_kinds], kind, {
      "aria-label": `${_("Kind of damage")}: ${label}`,
    });
    return {
      view: h(".row.tight", dice, harms),
      read: () => `${dice.value} ${harms.value}`.trim(),
    };
  };
}

function modifierRow({ stats, bonus_types }, worded = (label) => label) {
  let n = 0;
  return (item) => {
    n += 1;
    const named = (label) => ({ "aria-label": worded(label) });
    const amount = numberInput({ value: item?.amount ?? "", ...named(_("Modifier {n}", { n })) });
    const stat = choice(
      stats,
      item?.stat ?? "attack",
      named(_("What modifier {n} changes", { n })),
    );
    const type = choice(bonus_types, item?.type, named(_("Type of modifier {n}", { n })));
    const read = () =>
      valueIn(amount) && { stat: stat.value, amount: valueIn(amount), type: type.value };
    return { view: h(".modifier", amount, stat, type), read };
  };
}
