// Carrying a fight's wounds over to its party: asking before newer ones go, and who else joins.

import { get, post } from "../api.js";
import { woundsOf } from "../library/party.js";
import { button, checkbox, form, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";

/** Resolves to the party, or to null if the game master thought better of it. */
export async function writeWounds(session) {
  const path = `${session.path}/carry-over`;
  const plan = await get(path);
  const choices = plan.disputed.length || plan.guests.length ? await askAbout(plan) : {};
  if (!choices) return null;
  const { revision } = session.view;
  const party = await post(path, { revision, party_revision: plan.party?.revision, ...choices });
  await session.reload();
  return party;
}

function askAbout({ party, disputed, guests }) {
  return new Promise((resolve) => {
    const dialog = openDialog(_("Carry the wounds over"), { onclose: () => resolve(null) });
    const replacing = disputed.map(({ saved, fought }) =>
      checkbox(
        _("{name}: replace {saved} with {fought}", {
          name: saved.label,
          saved: woundsOf(saved),
          fought: woundsOf(fought),
        }),
        { value: saved.name },
      ),
    );
    const joining = guests.map((guest) =>
      checkbox(`${guest.label} ${woundsOf(guest)}`, { value: guest.name, checked: !guest.dead }),
    );
    const ticked = (boxes) =>
      boxes.filter(({ control }) => control.checked).map(({ control }) => control.value);
    const send = () => {
      resolve({ overwrite: ticked(replacing), join: ticked(joining) });
      dialog.close();
    };
    const part = (text, boxes) => boxes.length > 0 && [h("p", text), boxes];
    dialog.show(
      form(
        send,
        part(
          _("“{name}” has newer wounds than this fight. They stay unless ticked.", party),
          replacing,
        ),
        part(
          _("These fought for “{name}” and are not in it. Those ticked join it.", party),
          joining,
        ),
        h(".row.end", button(_("Cancel"), dialog.close), submit(_("Apply"), { autofocus: true })),
      ),
    );
  });
}
