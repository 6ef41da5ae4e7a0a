// The duel solved: who wins, the best action, and the best by both sides' hit points.

import { bar, fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";

const RANKED = 4;
const COLUMNS = 10; // as many as a phone has room for
const MARKS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLOURS = 6;

export function chanceRow({ text, label, probability }) {
  return h("li", h("span", capital(text)), h("strong.percent", label), bar(probability));
}

function nearest(totals, hp) {
  const gaps = totals.map((total) => Math.abs(total - hp));
  return gaps.indexOf(Math.min(...gaps));
}

function chartView({ own_hp, foe_hp, actions, cells }, [actor, foe], hp) {
  if (actions.length === 1)
    return h("p", _("The best at any hit points: {action}.", { action: actions[0].text }));
  const every = Math.ceil(foe_hp.length / COLUMNS);
  const shown = (_each, column) => (foe_hp.length - 1 - column) % every === 0;
  const [totals, rows] = [foe_hp.filter(shown), cells.map((row) => row.filter(shown))];
  const here = [nearest(own_hp, hp[0]), nearest(totals, hp[1])];
  const mark = (selector, action, attributes = {}) =>
    h(selector, { "data-mark": action % COLOURS, ...attributes }, MARKS[action]);
  const row = (marks, n) =>
    h(
      "tr",
      h("th", { scope: "row" }, own_hp[n]),
      marks.map((action, m) =>
        mark("td", action, {
          title: actions[action].text,
          is: { here: n === here[0] && m === here[1] },
        }),
      ),
    );
  const used = [...new Set(rows.flat())].sort((a, b) => a - b);
  return [
    h("h3", _("The best action, by hit points")),
    h(
      "table.best-by-hp",
      h("caption.hint", _("Down: {actor}. Across: {foe}. The frame is now.", { actor, foe })),
      h(
        "thead",
        h(
          "tr",
          h("td"),
          totals.map((total) => h("th", { scope: "col" }, total)),
        ),
      ),
      h("tbody", rows.map(row)),
    ),
    h(
      "ul.marks",
      used.map((action) => h("li", mark("span.mark", action), actions[action].text)),
    ),
  ];
}

export function duelView({ exact, sides, notes, ranking, solution }, hp) {
  const labels = sides.map(({ label }) => label);
  const cell = ({ label }) => h("td", label);
  const side = ({ label, best, tactics }) =>
    h("tr", h("th", { scope: "row" }, label), cell(best), cell(tactics));
  const told = notes.map((note) => h("p.hint", note));
  const heads = [_("Best play"), _("Default tactics")];
  return [
    h(
      "p",
      h(
        "span.tag",
        { is: { [exact ? "effect" : "condition"]: true } },
        exact ? _("exact") : _("sampled"),
      ),
      " ",
      h("span.hint", _("The chance to win from this state, with both unhurt and a fresh turn.")),
    ),
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          h("td"),
          heads.map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", sides.map(side)),
    ),
    ranking.length > 0 && [
      h("h3", _("The chance of {name} to win after each action", { name: labels[0] })),
      h("ul.chances", ranking.slice(0, RANKED).map(chanceRow)),
    ],
    !ranking.length && h("p", _("No action gives a chance to win that is worth counting.")),
    solution.chart && chartView(solution.chart, labels, hp),
    exact ? fold("rests", _("What it rests on"), told) : told,
  ];
}
