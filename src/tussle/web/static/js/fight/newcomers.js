// Bringing creatures into a fight that has begun.

import { creaturePicker } from "../library/picker.js";
import { checkbox, field, numberIn, numberInput, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";

export function openNewcomers(session) {
  const dialog = openDialog(_("Newcomers"), { wide: true });
  const count = numberInput({ value: 1, min: 1 });
  const knew = checkbox(_("Knew of the fight beforehand"));
  const hiding = checkbox(_("Hiding"));
  const alias = textInput();
  const destination = ({ id, label }) => ({
    label: capital(label),
    take: async (picks) => {
      const keys = {
        side: id,
        count: numberIn(count) ?? 1,
        hiding: hiding.control.checked,
        ...(alias.value.trim() && { alias: alias.value }),
        ...(knew.control.checked && { aware: true }),
      };
      const combatants = picks.map(({ creature }) => ({ creature, ...keys }));
      if (await session.act({ kind: "join", combatants })) dialog.close();
    },
  });
  dialog.show(
    h(".row.fields", field(_("How many"), count), field(_("Name for the players"), alias), knew, hiding),
    creaturePicker(session.catalogue, session.view.sides.map(destination)),
  );
}

export function openSummon(session, caster) {
  const dialog = openDialog(_("Summon an ally"));
  const rounds = numberInput({ value: 3, min: 1 });
  const take = async ([{ creature }]) => {
    if (
      await session.act({
        kind: "summon",
        target: caster.name,
        creature,
        amount: numberIn(rounds) ?? 1,
      })
    )
      dialog.close();
  };
  dialog.show(
    field(_("Rounds"), rounds),
    creaturePicker(session.catalogue, [{ label: _("Summon"), take }]),
  );
}
