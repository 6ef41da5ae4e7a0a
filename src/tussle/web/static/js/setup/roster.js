// Who is in the fight that is being set up, side by side.

import { get, post, put } from "../api.js";
import { openMove } from "../library/party-edition.js";
import { memberKeys, openParty, woundsOf } from "../library/party.js";
import { figuresOf } from "../library/picker.js";
import { editCreature } from "../library/editor.js";
import { button, field, iconButton, numberIn, numberInput, textInput, valueIn } from "../ui/controls.js";
import { byKey, h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";
import { FOES, PARTY, briefCard, draft } from "./draft.js";
import { stanceControls, stanceTags } from "./stance.js";

const MOST_COMBATANTS = 200;

/**
 * In `context`, `refresh` draws the screen again, `reloadParties` first reads the parties anew, and
 * `recount` leaves alone the field that is being typed in.
 */
export function rosterView(parties, context) {
  const { refresh, reloadParties } = context;
  const party = parties.find(({ id }) => id === draft.party);
  const rows = (side) =>
    draft.entries.filter((entry) => entry.side === side).map((entry) => entryRow(entry, context));
  const [friends, foes] = [rows(PARTY), rows(FOES)];
  const chooseParty = ({ id, rules }) => {
    draft.party = id === draft.party ? null : id;
    draft.memberKeys = {};
    if (draft.party) draft.rules = rules;
    refresh();
  };
  const partyChip = (saved) =>
    button(saved.name, () => chooseParty(saved), {
      look: "chip",
      "aria-pressed": saved === party,
      key: `party:${saved.id}`,
    });
  return [
    h(
      "section.side",
      { "data-side": 0 },
      h(".row", h("h3.grow.whole", h("span.dot"), " ", _("The party")), parties.map(partyChip)),
      party && party.rules !== draft.rules && otherEdition(party, context),
      h("ul.list", party && partyRows(party, context), friends),
      !party &&
        !friends.length &&
        h(
          "p.hint",
          parties.length
            ? _("Pick a saved party, or add characters.")
            : _("Add the players’ characters."),
        ),
      friends.length > 0 && partySaver(party, reloadParties),
    ),
    h(
      "section.side",
      { "data-side": 1 },
      h("h3", h("span.dot"), " ", _("Their foes")),
      foes.length
        ? h("ul.list", foes)
        : h("p.hint", _("Add monsters from the bestiary, or paste a stat block.")),
    ),
  ];
}

function editionOf(rules, { catalogue }) {
  return catalogue.editions.find(({ id }) => id === rules).label;
}

function otherEdition(party, context) {
  const move = () => openMove(party, draft.rules, context.reloadParties);
  const written = { name: party.name, edition: editionOf(party.rules, context) };
  return h(
    ".row.callout",
    h("span.grow", _("“{name}” is written for {edition}.", written)),
    button(_("Move to {edition}…", { edition: editionOf(draft.rules, context) }), move),
  );
}

function partyRows(party, context) {
  const member = (one) => {
    const keys = (draft.memberKeys[one.name] ??= {});
    const { weapons } = one.creature;
    const initiative =
      one.initiative !== null &&
      (keys.initiative ?? null) === null &&
      _("initiative {count}", { count: one.initiative });
    return h(
      "li.recruit.member",
      h(
        ".row.tight.grow",
        h("span.tag.standing", h("strong", one.label), " ", woundsOf(one), initiative && ` · ${initiative}`),
        stanceTags(keys, weapons),
      ),
      h(".row.tight", stanceControls(keys, { ...context, label: one.label, isMember: true, weapons })),
    );
  };
  return [
    h(
      "li.recruit",
      h(".row.tight.grow", h("strong", _("All of them")), stanceTags(draft.partyKeys)),
      h(
        ".row.tight",
        stanceControls(draft.partyKeys, { ...context, label: party.name, isParty: true }),
        iconButton("edit", _("Edit: {name}", party), () => openParty(party, context.reloadParties)),
      ),
    ),
    party.members.map(member),
  ];
}

function entryRow(entry, context) {
  const { refresh } = context;
  const label = entry.keys.name || entry.card.label;
  const index = draft.entries.indexOf(entry);
  const recount = ({ target }) => {
    entry.count = valueIn(target) ?? 1;
    context.recount();
  };
  const replace = (sheet) => {
    Object.assign(entry, { card: briefCard(sheet), creature: sheet.data, original: undefined });
    refresh();
  };
  const edit = async () =>
    editCreature(
      await post("creatures/sheet", { creature: entry.creature, rules: draft.rules }),
      replace,
    );
  const drop = () => {
    draft.entries.splice(index, 1);
    refresh();
  };
  const howMany = _("How many: {name}", { name: label });
  return h(
    "li.recruit",
    numberInput({
      value: entry.count,
      min: 1,
      max: MOST_COMBATANTS,
      "aria-label": howMany,
      title: howMany,
      key: `count:${index}`,
      oninput: recount,
    }),
    h(
      ".entry",
      h("strong", label),
      h("span.hint", figuresOf(entry.card)),
      entry.original &&
        h(
          "span.hint",
          _("Was in {edition}: check its figures.", {
            edition: editionOf(entry.original.creature.rules, context),
          }),
        ),
      stanceTags(entry.keys, entry.card.weapons),
    ),
    h(
      ".row.tight",
      stanceControls(entry.keys, { ...context, label, weapons: entry.card.weapons }),
      iconButton("edit", _("Edit: {name}", { name: label }), edit),
      iconButton("close", _("Remove: {name}", { name: label }), drop),
    ),
  );
}

/** Moves the loose characters into the chosen party, or into a new one. */
function partySaver(party, reloadParties) {
  const name = textInput({ placeholder: _("Our heroes"), key: "party-name", "data-keep": true });
  const save = async () => {
    const loose = draft.entries.filter((entry) => entry.side === PARTY);
    for (const entry of loose) numberIn(byKey(`count:${draft.entries.indexOf(entry)}`));
    const recruits = loose.flatMap(({ creature, count, keys: { name = "", at, ...keys } }) =>
      Array.from({ length: count }, (_item, index) => ({
        member: { creature, name },
        keys: { ...keys, at: at?.slice(index, index + 1) },
      })),
    );
    const members = recruits.map(({ member }) => member);
    const now = party && (await get(`parties/${party.id}`));
    const saved = now
      ? await put(`parties/${now.id}`, {
          name: now.name,
          rules: now.rules,
          revision: now.revision,
          members: [...now.members.map(memberKeys), ...members],
        })
      : await post("parties", {
          name: name.value.trim() || name.placeholder,
          rules: draft.rules,
          members,
        });
    draft.party = saved.id;
    // How each comes to this fight stays with this fight.
    saved.members.slice(-recruits.length).forEach((member, index) => {
      draft.memberKeys[member.name] = recruits[index].keys;
    });
    draft.entries = draft.entries.filter((entry) => !loose.includes(entry));
    await reloadParties();
  };
  if (party) return h(".row", button(_("Add them to “{name}”", party), save));
  return h(
    ".row.fields",
    h(".grow", field(_("Party name"), name)),
    button(_("Save the party"), save),
  );
}
