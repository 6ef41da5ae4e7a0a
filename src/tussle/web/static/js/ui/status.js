// How a combatant's state and the log look, on the game master's page and on the players'.

import { bar } from "./controls.js";
import { h } from "./dom.js";
import { _, ngettext, number } from "./i18n.js";

export function hitPoints({ hp, max_hp, temporary_hp }) {
  const share = hp / max_hp;
  return h(
    "span.hp",
    { is: { hurt: share <= 0.5, grave: share <= 0.25 } },
    h(
      "span",
      h("strong", number(hp)),
      temporary_hp > 0 && h("strong.temporary", `+${temporary_hp}`),
      h("span.hint", `/${max_hp}`),
    ),
    bar(share),
  );
}

export function initiativeCount(count) {
  return h("span.count", count === null ? "" : number(count));
}

export function nonlethalTag({ nonlethal }) {
  return nonlethal > 0 && h("span.tag.bad", _("nonlethal {count}", { count: nonlethal }));
}

export function badge({ id, label, rounds, note, harmful, remove }, ...more) {
  const isEffect = remove === "remove-effect" && id !== "ability damage" && !harmful;
  const countdown =
    rounds !== null && h("strong", ngettext("{count} round", "{count} rounds", rounds));
  return h(
    "span.tag",
    { is: { [isEffect ? "effect" : "condition"]: true } },
    label,
    note && h("span.note", note),
    countdown,
    more,
  );
}

/** A line of the log is a round's heading, a turn's, or something that happens. */
export function lookOf({ level, type }) {
  return level === 0 ? "heading" : type === "turn" ? "turn-line" : "detail";
}

export function plainLine(line) {
  return h(`li.${lookOf(line)}`, line.text);
}
