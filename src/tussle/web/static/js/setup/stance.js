// How a creature, or the whole party, comes to the fight: hiding, asleep, late, already aware.

import {
  button,
  checkbox,
  field,
  form,
  iconButton,
  numberIn,
  numberInput,
  select,
  submit,
  textInput,
} from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";

/** `keys` are those of a combatant in an encounter file. A party's members keep their own names. */
export function stanceControls(keys, { label, isParty, isMember, weapons, catalogue, refresh }) {
  const onchange = ({ target }) => {
    keys.hiding = target.checked || null;
    // Nobody hides in the open, and one that is said to be hiding has found something.
    if (keys.hiding) keys.cover ||= "partial";
    else if (keys.cover === "partial") delete keys.cover;
    refresh();
  };
  const title = _("How it comes to the fight: {name}", { name: label });
  const open = () => {
    const dialog = openDialog(title);
    const apply = (fields) => {
      Object.assign(keys, stanceIn(fields), isParty ? {} : ownKeysIn(fields));
      dialog.close();
      refresh();
    };
    const buttons = h(".row.end", button(_("Cancel"), dialog.close), submit(_("Apply")));
    dialog.show(form(apply, !isParty && ownFields(keys, isMember, weapons), stanceFields(keys, catalogue), buttons));
  };
  return [
    checkbox(_("Hiding"), {
      checked: Boolean(keys.hiding),
      "aria-label": `${_("Hiding")}: ${label}`,
      key: `hiding:${label}`,
      onchange,
    }),
    iconButton("more", title, open),
  ];
}

export function stanceTags({
  aware = null,
  distracted,
  asleep,
  cover,
  arrives,
  initiative = null,
  side,
  alias,
  light,
  wielding,
}, weapons = []) {
  const words = [
    side,
    alias && _("known as “{alias}”", { alias }),
    wielding && _("in hand: {weapons}", { weapons: inHand(wielding, weapons) }),
    light > 0 && _("light {feet} ft", { feet: light }),
    aware !== null && (aware ? _("Aware") : _("Unaware")),
    distracted && _("Distracted"),
    asleep && _("Asleep"),
    cover && _("Behind cover"),
    arrives && _("arrives in round {round}", { round: arrives }),
    initiative !== null && _("initiative {count}", { count: initiative }),
  ].filter(Boolean);
  return (
    words.length > 0 &&
    h(
      ".row.tight",
      words.map((word) => h("span.tag.effect", word[0].toLowerCase() + word.slice(1))),
    )
  );
}

function inHand(wielding, weapons) {
  const labels = [wielding].flat().map((name) => weapons.find(({ id }) => id === name)?.label ?? name);
  return labels.join(", ") || _("nothing");
}

/** A file may have put a weapon in each hand, and that stays on offer. */
function handsField(wielding = null, weapons = []) {
  const hands = [...weapons.map(({ id }) => [id]), [], ...(wielding ? [wielding] : [])];
  const labels = new Map(hands.map((held) => [JSON.stringify(held), inHand(held, weapons)]));
  const choices = [
    { id: "null", label: _("Its first weapon") },
    ...[...labels].map(([id, label]) => ({ id, label })),
  ];
  return (
    choices.length > 2 &&
    field(_("In hand"), select(choices, JSON.stringify(wielding), { name: "wielding" }))
  );
}

function ownFields({ name, alias, initiative, arrives, light, side, wielding }, isMember, weapons) {
  const text = (label, attributes) => h(".grow.whole", field(label, textInput(attributes)));
  return h(
    ".row.fields",
    !isMember && [
      text(_("Name in this fight"), { name: "called", value: name ?? "", autofocus: true }),
      text(_("Name for the players"), { name: "alias", value: alias ?? "" }),
    ],
    field(_("Initiative"), numberInput({ name: "initiative", value: initiative ?? "" })),
    handsField(wielding, weapons),
    field(_("Arrives in round"), numberInput({ name: "arrives", min: 1, value: arrives ?? "" })),
    field(_("Carries a light, ft"), numberInput({ name: "light", min: 0, step: 5, value: light })),
    field(
      _("A side of its own"),
      textInput({ name: "side", value: side ?? "" }),
      _("Those with the same word here fight together, against everyone else."),
    ),
  );
}

function ownKeysIn({ called, alias, initiative, arrives, light, side, wielding }) {
  return {
    wielding: JSON.parse(wielding?.value ?? null),
    name: called?.value.trim(),
    alias: alias?.value.trim(),
    light: numberIn(light),
    initiative: numberIn(initiative),
    arrives: numberIn(arrives),
    side: side.value.trim(),
  };
}

/** A file may give a quarter as 25, "25%" or 0.25. */
function shareInput(name, share) {
  const number = Number.parseFloat(share);
  const percent = number < 1 ? Math.round(100 * number) : number;
  return numberInput({ name, min: 1, max: 100, value: percent || "", "data-percent": true });
}

function stanceFields(keys, { tactics }) {
  const awareness = [
    { id: "null", label: _("As the dice say") },
    { id: "true", label: _("Aware") },
    { id: "false", label: _("Unaware") },
  ];
  const covers = [
    { id: "", label: "—" },
    { id: "partial", label: _("Partial") },
    { id: "total", label: _("Complete") },
  ];
  return [
    h(
      ".row.fields",
      field(_("Awareness"), select(awareness, String(keys.aware ?? null), { name: "aware" })),
      field(_("Behind cover"), select(covers, keys.cover, { name: "cover" })),
      field(_("Tactic"), select(tactics, keys.tactic ?? "default", { name: "tactic" })),
      field(_("Flees at, % of hp"), shareInput("flees", keys["flees-at"])),
      field(_("Yields at, % of hp"), shareInput("yields", keys["yields-at"])),
    ),
    h(
      ".row",
      checkbox(_("Distracted"), { name: "distracted", checked: Boolean(keys.distracted) }),
      checkbox(_("Asleep"), { name: "asleep", checked: Boolean(keys.asleep) }),
    ),
  ];
}

function stanceIn({ aware, cover, tactic, flees, yields, distracted, asleep }) {
  return {
    aware: JSON.parse(aware.value),
    cover: cover.value,
    // What is left as usual is left out, so that a member's keys do not undo its party's.
    tactic: tactic.value === "default" ? null : tactic.value,
    "flees-at": numberIn(flees),
    "yields-at": numberIn(yields),
    distracted: distracted.checked || null,
    asleep: asleep.checked || null,
  };
}
