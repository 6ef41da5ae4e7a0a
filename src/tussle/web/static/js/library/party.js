// A saved party between fights: its wounds, its figures and initiative rolled ahead.

import { catalogueOf, get, post, put, remove } from "../api.js";
import { button, field, iconButton, numberIn, numberInput, textInput } from "../ui/controls.js";
import { confirmThen, notify, openDialog } from "../ui/dialog.js";
import { draw, h } from "../ui/dom.js";
import { _, number } from "../ui/i18n.js";
import { editCreature } from "./editor.js";
import { openMove } from "./party-edition.js";

export function woundsOf({ hp, max_hp, nonlethal, weakened, drained, dead, ...more }) {
  const bruises = nonlethal > 0 && _("nonlethal {count}", { count: nonlethal });
  const afflicted = (more.afflicted ?? []).map(({ label }) => label);
  return [`${number(hp)}/${max_hp}`, dead && _("dead"), bruises, weakened, drained]
    .concat(afflicted, more.spent_text)
    .filter(Boolean)
    .join(", ");
}

/** A member as the API takes it back. */
export function memberKeys({ name, hp, nonlethal, initiative, creature, ...more }) {
  const { ability_damage, ability_drain, negative_levels, spent, afflictions } = more;
  const lost = { ability_damage, ability_drain, negative_levels, spent, afflictions };
  return { name, hp, nonlethal, ...lost, initiative, creature: creature.data };
}

export function openParty(party, onclose) {
  // Changes are written one after another, each from the party as the last one left it.
  let writing = Promise.resolve();
  const dialog = openDialog(party.name, { onclose: () => writing.then(onclose) });
  const path = `parties/${party.id}`;
  // A refusal is told, and the party is shown as it is stored, so no field shows what was not saved.
  const refused = async (error) => {
    party = await get(path).catch(() => party);
    show();
    notify(error.message);
  };
  const write = (request) => {
    writing = writing.then(request).then((saved) => (party = saved), refused);
    return writing;
  };
  const change = (edit) =>
    write(() => {
      const { name, rules, revision } = party;
      const keys = { name, rules, revision, members: party.members.map(memberKeys) };
      edit(keys);
      return put(path, keys);
    });
  const erase = () =>
    confirmThen(_("Delete “{name}” for good?", { name: party.name }), _("Delete"), () =>
      remove(path).then(dialog.close),
    );

  function memberRow(member) {
    // By name, since another window may have taken someone out meanwhile.
    const placeIn = (members) => {
      const index = members.findIndex(({ name }) => name === member.name);
      if (index < 0) throw new Error(_("{name} is no longer in the party.", { name: member.label }));
      return index;
    };
    const changeMember = (keys) =>
      change(({ members }) => Object.assign(members[placeIn(members)], keys));
    const figure = (key, label, empty, limits) => {
      const onchange = ({ target }) => changeMember({ [key]: numberIn(target) ?? empty });
      return h(
        "td",
        numberInput({
          value: member[key] ?? "",
          "aria-label": `${label}: ${member.label}`,
          onchange,
          ...limits,
        }),
      );
    };
    const edit = () =>
      editCreature(member.creature, (sheet) => {
        const now = party.members.find(({ name }) => name === member.name) ?? member;
        const wounds = now.max_hp - now.hp;
        const name = member.name === member.creature.name ? sheet.name : member.name;
        const keys = { name, creature: sheet.data, hp: sheet.hp - wounds };
        return changeMember(keys).then((saved) => {
          if (saved) show();
          return Boolean(saved);
        });
      });
    const loss = (text, cured) => {
      const label = _("Remove: {name}", { name: `${text} (${member.label})` });
      const cure = () => changeMember(cured).then(show);
      return text && h("span.tag.bad", text, iconButton("close", label, cure, { look: "untag" }));
    };
    const drop = () =>
      confirmThen(_("Delete “{name}” for good?", { name: member.label }), _("Delete"), () =>
        change(({ members }) => members.splice(placeIn(members), 1)).then(show),
      );
    const burdens = [
      loss(member.spent_text, { spent: {} }),
      ...member.afflicted.map(({ label, text }, place) =>
        loss(text ? `${label}: ${text}` : label, {
          afflictions: member.afflictions.filter((_each, index) => index !== place),
        }),
      ),
    ].filter(Boolean);
    const figures = h(
      "tr",
      h(
        "th",
        { scope: "row" },
        member.label,
        h(".hint", _("{hp} hp, AC {ac}", member.creature)),
        member.dead && h("span.tag.bad", _("dead")),
        loss(member.weakened, { ability_damage: {} }),
        loss(member.drained, { ability_drain: {}, negative_levels: 0 }),
      ),
      figure("hp", _("Hit points"), null, { max: member.max_hp }),
      figure("nonlethal", _("Nonlethal"), 0, { min: 0 }),
      figure("initiative", _("Next initiative"), null),
      h(
        "td",
        iconButton("edit", _("Edit: {name}", { name: member.label }), edit),
        party.members.length > 1 &&
          iconButton("close", _("Remove: {name}", { name: member.label }), drop),
      ),
    );
    const below = burdens.length > 0 && h("tr", h("td", { colspan: 5 }, h(".row.tight.burdens", burdens)));
    return [figures, below];
  }

  function moveButtons() {
    const view = h(".row");
    const moved = (saved) => {
      party = saved;
      show();
    };
    const to = ({ id, label }) =>
      id !== party.rules &&
      button(
        _("Move to {edition}…", { edition: label }),
        () => writing.then(() => openMove(party, id, moved)),
        { look: "small" },
      );
    catalogueOf(party.rules).then(({ editions }) => draw(view, editions.map(to)));
    return view;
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
        button(_("A night’s rest"), () => write(() => post(`${path}/night`)).then(show)),
        button(_("Heal everyone"), () => write(() => post(`${path}/rest`)).then(show)),
        button(_("Roll initiative ahead"), () =>
          write(() => post(`${path}/initiative`)).then(show),
        ),
        h(".grow"),
        iconButton("bin", _("Delete “{name}”", { name: party.name }), erase),
      ),
      moveButtons(),
    );
  }
  show();
}
