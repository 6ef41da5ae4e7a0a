// A saved party between fights: its wounds, its figures and initiative rolled ahead.

import { post, put, remove } from "../api.js";
import { button, field, iconButton, numberIn, numberInput, textInput } from "../ui/controls.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _, number } from "../ui/i18n.js";
import { editCreature } from "./editor.js";

export function woundsOf({ hp, max_hp, weakened, drained }) {
  return [`${number(hp)}/${max_hp}`, weakened, drained].filter(Boolean).join(", ");
}

/** A member as the API takes it back. */
export function memberKeys({ name, hp, nonlethal, initiative, creature, ...more }) {
  const { ability_damage, ability_drain, negative_levels } = more;
  const lost = { ability_damage, ability_drain, negative_levels };
  return { name, hp, nonlethal, ...lost, initiative, creature: creature.data };
}

export function openParty(party, onclose) {
  // Changes are written one after another, each from the party as the last one left it.
  let writing = Promise.resolve();
  const dialog = openDialog(party.name, { onclose: () => writing.then(onclose) });
  const path = `parties/${party.id}`;
  const write = (request) => {
    const written = writing.then(request).then((saved) => (party = saved));
    writing = written.catch(() => {});
    return written;
  };
  const change = (edit) =>
    write(() => {
      const keys = { name: party.name, rules: party.rules, members: party.members.map(memberKeys) };
      edit(keys);
      return put(path, keys);
    });
  const erase = () =>
    confirmThen(_("Delete “{name}” for good?", { name: party.name }), _("Delete"), () =>
      remove(path).then(dialog.close),
    );

  function memberRow(member, index) {
    const changeMember = (keys) => change(({ members }) => Object.assign(members[index], keys));
    const figure = (key, label, empty) => {
      const onchange = ({ target }) => changeMember({ [key]: numberIn(target) ?? empty });
      return h(
        "td",
        numberInput({
          value: member[key] ?? "",
          "aria-label": `${label}: ${member.label}`,
          onchange,
        }),
      );
    };
    const edit = () =>
      editCreature(member.creature, (sheet) => {
        const wounds = member.max_hp - party.members[index].hp;
        return changeMember({ creature: sheet.data, hp: sheet.hp - wounds }).then(show);
      });
    const loss = (text, cured) => {
      const label = _("Remove: {name}", { name: `${text} (${member.label})` });
      const cure = () => changeMember(cured).then(show);
      return text && h("span.tag.bad", text, iconButton("close", label, cure, { look: "untag" }));
    };
    const drop = () => change(({ members }) => members.splice(index, 1)).then(show);
    return h(
      "tr",
      h(
        "th",
        { scope: "row" },
        member.label,
        h(".hint", _("{hp} hp, AC {ac}", member.creature)),
        loss(member.weakened, { ability_damage: {} }),
        loss(member.drained, { ability_drain: {}, negative_levels: 0 }),
      ),
      figure("hp", _("Hit points"), null),
      figure("nonlethal", _("Nonlethal"), 0),
      figure("initiative", _("Next initiative"), null),
      h(
        "td",
        iconButton("edit", _("Edit: {name}", { name: member.label }), edit),
        party.members.length > 1 &&
          iconButton("close", _("Remove: {name}", { name: member.label }), drop),
      ),
    );
  }

  function show() {
    const rename = ({ target }) => change((keys) => (keys.name = target.value));
    const headings = [_("Hit points"), _("Nonlethal"), _("Next initiative")];
    dialog.show(
      field(_("Party name"), textInput({ value: party.name, onchange: rename })),
      h(
        ".scrolls",
        h(
          "table.members",
          h(
            "thead",
            h(
              "tr",
              h("td"),
              headings.map((text) => h("th", { scope: "col" }, text)),
              h("td"),
            ),
          ),
          h("tbody", party.members.map(memberRow)),
        ),
      ),
      h(
        ".row",
        button(_("Heal everyone"), () => write(() => post(`${path}/rest`)).then(show)),
        button(_("Roll initiative ahead"), () =>
          write(() => post(`${path}/initiative`)).then(show),
        ),
        h(".grow"),
        iconButton("bin", _("Delete “{name}”", { name: party.name }), erase),
      ),
    );
  }
  show();
}
