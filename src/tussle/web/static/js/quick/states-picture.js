// The grapple's states as a ladder: the actor climbs it on the left, the foe drags it down on the right.

import { fold } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";
import { ruleButton } from "./options-list.js";

const NARROWEST = 340;
const BOX = { width: 132, height: 38 };
const RUNG = 76; // from one box to the next
const LANE = 25;
const FIRST_LANE = 24;
const LABEL = { letter: 8.4, height: 16 };

/** A lane for each arrow of one side: the nearest in which it crosses no other's stretch. */
function inLanes(arrows, rowOf) {
  const span = ({ start, end }) => [rowOf(start), rowOf(end)].sort((a, b) => a - b);
  const length = (arrow) => span(arrow)[1] - span(arrow)[0];
  const placed = [];
  for (const arrow of [...arrows].sort((a, b) => length(a) - length(b))) {
    const [top, bottom] = span(arrow);
    const crossed = placed.filter((other) => other.top < bottom && top < other.bottom);
    let lane = 0;
    while (crossed.some((other) => other.lane === lane)) lane += 1;
    // Labels of neighbouring lanes would touch at one height, so each takes a height of its own.
    const heights = Array.from({ length: 2 * (bottom - top) - 1 }, (_each, n) => top + (n + 1) / 2);
    const isFree = (at) =>
      !crossed.some((other) => other.at === at && Math.abs(other.lane - lane) < 2);
    const at = heights.find((each) => each % 1 && isFree(each)) ?? top + 0.5 + 0.24 * (lane % 2);
    placed.push({ arrow, top, bottom, lane, at });
  }
  return placed;
}

function arrowView({ arrow, lane, at }, rowOf, side) {
  const middle = (row) => row * RUNG + BOX.height / 2 + 2;
  const edge = (side * BOX.width) / 2;
  const x = edge + side * (FIRST_LANE + lane * LANE);
  const onward = Math.sign(rowOf(arrow.end) - rowOf(arrow.start));
  const inset = Math.max(2, 14 - 4 * lane);
  const from = middle(rowOf(arrow.start)) + onward * inset;
  const to = middle(rowOf(arrow.end)) - onward * inset;
  const [turnX, turnY] = [side * 6, onward * 6];
  const line = [
    `M${edge} ${from}H${x - turnX}q${turnX} 0 ${turnX} ${turnY}`,
    `V${to - turnY}q0 ${turnY} ${-turnX} ${turnY}H${edge + side * 4}`,
  ];
  const look = `g.arrow.by-${arrow.by}`;
  const short = arrow.label.replace(/[.,]0%/, "%");
  const width = short.length * LABEL.letter + 4;
  const { height } = LABEL;
  return {
    reach: Math.abs(x) + width / 2,
    line: svg(
      look,
      svg("path.shaft", { d: line.join("") }),
      svg("path.head", { d: `M${edge} ${to}l${side * 7} -3.5v7z` }),
    ),
    label: svg(
      look,
      svg("rect", { x: x - width / 2, y: middle(at) - height / 2, rx: 8, width, height }),
      svg("text", { x, y: middle(at) }, short),
    ),
  };
}

/** `choose` is called with a state that is tapped. */
export function statesPicture({ states, arrows }, { standing, names, catalogue, choose }) {
  const rows = Object.keys(states).reverse();
  const rowOf = (state) => rows.indexOf(state);
  const drawn = Object.entries({ actor: -1, foe: 1 }).flatMap(([by, side]) =>
    inLanes(
      arrows.filter((arrow) => arrow.by === by),
      rowOf,
    ).map((placed) => arrowView(placed, rowOf, side)),
  );
  const box = (state, row) =>
    svg(
      "g.state",
      { is: { current: state === standing }, onclick: () => choose(state) },
      svg("rect", { x: -BOX.width / 2, y: row * RUNG + 2, rx: 8, ...BOX }),
      svg("text", { x: 0, y: row * RUNG + BOX.height / 2 + 2 }, states[state]),
    );
  const half = Math.max(NARROWEST / 2, ...drawn.map(({ reach }) => reach));
  const height = (rows.length - 1) * RUNG + BOX.height + 4;
  const inWords = ({ start, end, by, text, label, rule }) =>
    h(
      "li",
      h("strong", `${states[start]} → ${states[end]}: ${label}`),
      h("span", `${names[by]} · ${text}`),
      ruleButton(catalogue, rule),
    );
  return [
    h(".ladder-key", h("span.by-actor", `↑ ${names.actor}`), h("span.by-foe", `${names.foe} ↓`)),
    svg(
      "svg.ladder",
      {
        viewBox: `${-half} 0 ${2 * half} ${height}`,
        role: "img",
        "aria-label": _("The states of the grapple. The arrows are listed below."),
      },
      drawn.map(({ line }) => line),
      drawn.map(({ label }) => label),
      rows.map(box),
    ),
    h(
      "p.hint",
      _(
        "Each arrow is the best single attempt. One that cannot succeed, or lacks a figure, is not drawn.",
      ),
    ),
    fold("arrows", _("The arrows in words"), h("ul.refusals", arrows.map(inWords))),
  ];
}
