// The square map as a drawing: ground, reach, holds and tokens. One unit is one square.

import { svg } from "./dom.js";

const MARGIN = 2;
const LEAST = { width: 16, height: 9 };

/** The squares worth showing: all that is on the map, with room around it. */
export function boundsOf({ tokens, walls, doors, difficult, hazards, lights }) {
  const corners = tokens.flatMap(({ x, y, span }) => [
    [x, y],
    [x + span - 1, y + span - 1],
  ]);
  const squares = [
    ...corners,
    ...walls,
    ...doors,
    ...difficult,
    ...hazards.flatMap((hazard) => hazard.squares),
    ...lights.map((light) => light.at),
  ];
  const extent = (axis, least) => {
    const values = squares.length ? squares.map((square) => square[axis]) : [0];
    const low = values.reduce((a, b) => Math.min(a, b));
    const used = values.reduce((a, b) => Math.max(a, b)) - low + 1;
    const size = Math.max(least, used + 2 * MARGIN);
    return [low - Math.floor((size - used) / 2), size];
  };
  const [[x, width], [y, height]] = [extent(0, LEAST.width), extent(1, LEAST.height)];
  return { x, y, width, height };
}

export function covers({ x, y, width, height }, [column, row]) {
  return column >= x && column < x + width && row >= y && row < y + height;
}

export function squaresPath(selector, squares, ...more) {
  return svg(
    `path.${selector}`,
    { d: squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("") },
    more,
  );
}

/** "Goblin 3" is G3 and "Tiger" is Ti; "Wolf" beside "Worg" is Wl. */
function initials(label, labels) {
  const [first, ...rest] = label;
  const number = label.match(/\d+$/)?.[0];
  const others = labels.filter((other) => other !== label && other.startsWith(first));
  const telling = rest.find((letter, n) => others.every((other) => [...other][n + 1] !== letter));
  return first + (number ?? telling ?? rest[0] ?? "");
}

/** `describe` gives a token's {label, colour, down, current, aimed} by its name. */
export function boardView(map, holds, describe, bounds = boundsOf(map)) {
  const { x, y, width, height } = bounds;
  // They run on past the edges, for the time that the map is being dragged.
  const [left, top] = [Math.floor(x - width), Math.floor(y - height)];
  const [across, down] = [Math.ceil(3 * width), Math.ceil(3 * height)];
  const lines = [
    ...Array.from({ length: across + 1 }, (_, n) => `M${left + n} ${top}v${down}`),
    ...Array.from({ length: down + 1 }, (_, n) => `M${left} ${top + n}h${across}`),
  ];
  const light = ({ at: [column, row], radius }) =>
    svg(
      "g.light",
      { transform: `translate(${column + 0.5} ${row + 0.5})` },
      svg("circle.glow", { r: radius / 5 + 0.5 }),
      svg("circle", { r: 0.22 }),
    );
  const discs = discsOf(map.tokens);
  const labels = map.tokens.map(({ name }) => describe(name).label);
  const link = ({ holder, victim }) => {
    const [from, to] = [discs.get(holder), discs.get(victim)];
    return (
      from &&
      to &&
      svg("path.link", {
        d: `M${from.x} ${from.y}L${to.x} ${to.y}`,
        "stroke-width": 2 * Math.min(from.r, to.r) + 0.3,
      })
    );
  };
  const token = ([name, disc]) => {
    const { label, colour, down, current, aimed } = describe(name);
    return svg(
      "g.token",
      {
        "data-side": colour,
        "data-name": name,
        is: { down, current, aimed },
        transform: `translate(${disc.x} ${disc.y})`,
      },
      svg("title", label),
      holds.some(({ victim }) => victim === name) && svg("circle.held", { r: disc.r + 0.2 }),
      svg("circle.ring", { r: disc.r + 0.09 }),
      svg("circle", { r: disc.r }),
      svg(
        "text",
        { transform: `translate(${disc.aside}) scale(${Math.min(disc.r, 0.65) / 16})` },
        initials(label, labels),
        disc.height > 0 && "↑",
      ),
    );
  };
  return svg(
    "svg.board",
    { viewBox: `${x} ${y} ${width} ${height}`, "--columns": width, "aria-hidden": true },
    squaresPath("reach", map.reach),
    squaresPath("difficult", map.difficult),
    map.hazards.map(({ label, squares }) => squaresPath("hazard", squares, svg("title", label))),
    map.zones.map(({ label, squares }) => squaresPath("zone", squares, svg("title", label))),
    map.lights.map(light),
    svg("path.lines", { d: lines.join("") }),
    squaresPath("wall", map.walls),
    squaresPath("door", map.doors),
    svg("g.links", holds.map(link)),
    [...discs].map(token),
  );
}

/** The largest first. Those who share a space, as in a grapple, are spread out to stay seen. */
function discsOf(tokens) {
  const discs = new Map();
  const alike = (a, b) => a.x === b.x && a.y === b.y && a.span === b.span;
  for (const token of tokens.toSorted((a, b) => b.span - a.span)) {
    const sharing = tokens.filter((other) => alike(token, other));
    const angle = Math.PI * (1.25 + (2 * sharing.indexOf(token)) / sharing.length);
    const [offset, r] =
      sharing.length > 1 ? [0.29 * token.span, 0.3 * token.span] : [0, token.span / 2 - 0.08];
    const centre = (edge, along) => edge + token.span / 2 + offset * along;
    discs.set(token.name, {
      x: centre(token.x, Math.cos(angle)),
      y: centre(token.y, Math.sin(angle)),
      r,
      aside: asideOf(token, tokens),
      height: token.height,
    });
  }
  return discs;
}

/** How far a large token's letters move to be clear of a smaller one on top of it. */
function asideOf({ x, y, span }, tokens) {
  const rider = tokens.find(
    (other) => other.span < span && covers({ x, y, width: span, height: span }, [other.x, other.y]),
  );
  return rider
    ? [rider.x - x, rider.y - y].map((inset) => (inset < span / 2 ? 0.25 : -0.25))
    : [0, 0];
}
