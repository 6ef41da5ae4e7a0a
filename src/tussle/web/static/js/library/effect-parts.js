// The rarer parts of a feature's effect: a bond, a spell's workings, and the effects that follow.

import { fold } from "../ui/controls.js";
import { draw, h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";
import { NOTHING } from "./table-fields.js";

const row = (...fields) => h(".row.fields", fields);
const BOND_COSTS = ["standard", "move", "full-round"];

/** It starts open where the effect has one of `keys`, and is drawn only once it is opened. */
function part(fields, keys, title, content) {
  const body = h(".stack");
  const folded = fold(keys[0], title, body);
  const fill = () => folded.open && !body.firstChild && draw(body, content());
  folded.open = keys.some((key) => fields.get(`effect.${key}`));
  folded.addEventListener("toggle", fill);
  fill();
  return folded;
}

export function bondFields(fields, catalogue, damageRow) {
  const { number, one, tick, many } = fields;
  const costs = [NOTHING, ...catalogue.costs.filter(({ id }) => BOND_COSTS.includes(id))];
  const edges = [
    NOTHING,
    { id: "slashing", label: _("A slashing weapon") },
    { id: "piercing", label: _("A piercing weapon") },
    { id: "bludgeoning", label: _("A bludgeoning weapon") },
    { id: "magic", label: _("A magic weapon") },
  ];
  return part(fields, ["bond", "pursuit"], _("How it holds, as a web or a net does"), () => [
    row(
      number("effect.bond.strength", _("DC to burst it")),
      number("effect.bond.escape-artist", _("DC to slip out")),
      one("effect.bond.cost", _("An attempt takes"), costs),
      one("effect.bond.slip-cost", _("Slipping out takes"), costs),
      number("effect.bond.slip-rounds", _("Rounds to slip out")),
      tick("effect.bond.leaves-move", _("Getting out includes a move")),
    ),
    row(
      number("effect.bond.hp", _("The bond’s hit points")),
      number("effect.bond.hardness", _("Its hardness")),
      number("effect.bond.ac", _("The bond’s AC")),
      one("effect.bond.cut-by", _("Cut only by"), edges),
      number("effect.bond.tether", _("Length of its line, ft")),
      one("effect.bond.max-size", _("Largest victim"), [NOTHING, ...catalogue.sizes]),
    ),
    row(
      tick("effect.bond.grapples", _("It grapples")),
      tick("effect.bond.pins", _("It pins")),
      number("effect.bond.check", _("Its grapple bonus")),
      number("effect.bond.escape-dc", _("DC to escape the grapple")),
      many("effect.bond.squeeze", _("Squeezes for"), damageRow),
    ),
    row(
      number("effect.pursuit.touch", _("Pursues with a touch attack at")),
      tick("effect.pursuit.adds-ability", _("Adds its caster’s ability")),
      tick("effect.pursuit.concentration", _("Needs concentration")),
      number("effect.pursuit.push", _("Pushes at")),
      tick("effect.pursuit.shields", _("Gives its caster cover")),
      number("effect.pursuit.lifts", _("Lifts, lb")),
      number("effect.pursuit.dc", _("Will DC against being lifted")),
    ),
    row(
      one("effect.pursuit.strikes", _("Strikes again for"), [
        NOTHING,
        { id: "free", label: _("No action") },
        ...costs.filter(({ id }) => id === "move" || id === "standard"),
      ]),
      number("effect.pursuit.times", _("Most strikes")),
      tick("effect.pursuit.weapon", _("Needs an attack roll")),
    ),
  ]);
}

export function magicFields(fields, catalogue) {
  const { text, number, one, tick, several } = fields;
  const keys = ["zone", "summons", "teleport", "images", "dispel", "wards", "removes", "soaks"];
  const repeats = [
    { id: "", label: _("On entering, and each turn") },
    { id: "round", label: _("Each round") },
    { id: "never", label: _("Never again") },
  ];
  const crossings = [
    NOTHING,
    { id: "waded", label: _("A round at a time") },
    { id: "checked", label: _("With a check for each move") },
  ];
  const walls = [
    NOTHING,
    { id: "solid", label: _("solid") },
    { id: "opaque", label: _("opaque") },
    { id: "covering", label: _("gives cover") },
  ];
  const harms = [...catalogue.conditions, ...catalogue.tags];
  return part(fields, keys, _("Lasting areas, summons and other magic"), () => [
    row(
      text("effect.zone.rounds", _("The area lasts, rounds")),
      one("effect.zone.repeats", _("The area acts"), repeats),
      one("effect.zone.web", _("Crossed as a web"), crossings),
      tick("effect.zone.once", _("Only as it appears")),
      tick("effect.zone.inside-only", _("Ends on leaving it")),
      tick("effect.zone.difficult", _("Makes rough ground")),
      tick("effect.zone.fog", _("Hides as fog does")),
      one("effect.zone.wall", _("It is a wall"), walls),
      number("effect.zone.darkens", _("Steps of light lost")),
      tick("effect.zone.shadowy", _("Conceals from darkvision too")),
    ),
    row(
      text("effect.summons.creature", _("Summons"), { size: 16 }),
      text("effect.summons.count", _("How many come")),
      text("effect.summons.rounds", _("They stay, rounds")),
      number("effect.summons.chance", _("Chance that they come, %")),
    ),
    row(
      number("effect.teleport", _("Teleports, ft")),
      text("effect.images", _("Mirror images")),
      number("effect.dispel.bonus", _("Dispel check")),
      number("effect.dispel.most", _("Most spells dispelled")),
      number("effect.soaks", _("Ends after stopping this damage")),
    ),
    row(
      several("effect.wards", _("Wards off"), [...harms, ...catalogue.damage_kinds]),
      several("effect.removes", _("Takes off"), harms),
    ),
  ]);
}

/** `whole(fields)` draws all the fields of an effect. */
export function sequelFields(fields, whole) {
  const sequel = (key, title) =>
    part(fields, [key], title, () => whole(fields.at(`effect.${key}`)));
  const variants = Array.from(
    { length: (fields.get("effect.instead")?.length ?? 0) + 1 },
    (_e, n) => sequel(`instead.${n}`, _("In its place, for some victims: {n}", { n: n + 1 })),
  );
  const keys = ["then", "after-save", "afterwards", "instead"];
  return part(fields, keys, _("Effects that follow it or replace it"), () => [
    sequel("then", _("Then, on a failed save")),
    sequel("after-save", _("On a successful save")),
    sequel("afterwards", _("When its time is up")),
    variants,
  ]);
}
