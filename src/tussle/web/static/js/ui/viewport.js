// A map in its frame: clicked by pointer or by keys, dragged, and zoomed.

import { boardView, boundsOf, covers, squaresPath } from "./board.js";
import { iconButton } from "./controls.js";
import { announce } from "./dialog.js";
import { byKey, h } from "./dom.js";
import { _ } from "./i18n.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM = 1.4;
const ZOOM_KEYS = { "+": 1 / ZOOM, "=": 1 / ZOOM, "-": ZOOM };
const WIDTHS = { least: 5, most: 240 }; // in squares
const DRAG_PIXELS = 6;

export class Viewport {
  #cursor = null;
  /** What fits everything; and the user's own window, once the map has been dragged or zoomed. */
  #fitted = null;
  #chosen = null;
  #focal = null;
  #turn = null;

  constructor(redraw) {
    this.redraw = redraw;
  }

  get #bounds() {
    return this.#chosen ?? this.#fitted;
  }

  buttons() {
    const press = (name, label, work) => iconButton(name, label, work, { "data-repeats": true });
    return h(
      ".zoom",
      press("minus", _("Zoom out"), () => this.#zoom(ZOOM)),
      press("plus", _("Zoom in"), () => this.#zoom(1 / ZOOM)),
      press("fit", _("Fit the map"), () => this.#show(null)),
    );
  }

  /** `use(square, name)` takes a click. `current` is the token to keep in sight, if any. */
  frame(map, holds, describe, use, current = null) {
    const isNewTurn = current !== this.#turn;
    this.#turn = current;
    this.#fit(map);
    this.#focal = map.tokens.find(({ name }) => name === current) ?? map.tokens[0] ?? this.#fitted;
    const { x, y } = this.#focal;
    if (isNewTurn && this.#chosen && !covers(this.#chosen, [x, y])) {
      const { width, height } = this.#chosen;
      this.#chosen = { x: x - width / 2, y: y - height / 2, width, height };
    }
    const board = boardView(map, holds, describe, this.#bounds);
    const marker = squaresPath("cursor", [[0, 0]]);
    board.append(marker);
    const point = (square) => {
      this.#cursor = square;
      marker.setAttribute("transform", `translate(${square})`);
    };
    point(
      this.#cursor && (this.#chosen || covers(this.#fitted, this.#cursor)) ? this.#cursor : [x, y],
    );
    const onkeydown = (event) => {
      if (event.key === "Enter") return use(this.#cursor, tokenOn(map, this.#cursor));
      if (ZOOM_KEYS[event.key] && !event.ctrlKey) return this.#zoom(ZOOM_KEYS[event.key]);
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      point(this.#cursor.map((value, axis) => value + arrow[axis]));
      const name = tokenOn(map, this.#cursor);
      announce(name ? describe(name).label : this.#cursor.join(", "));
      if (covers(this.#bounds, this.#cursor))
        return marker.scrollIntoView({ block: "nearest", inline: "nearest" });
      const seen = this.#inSight();
      this.#show({ ...seen, x: seen.x + arrow[0], y: seen.y + arrow[1] });
    };
    const frame = h(
      ".board-frame",
      {
        tabindex: 0,
        role: "application",
        "aria-label": _("Map. The arrow keys choose a square, and Enter clicks it."),
        "aria-describedby": "map-hint",
        key: "board",
        is: { free: this.#chosen },
        onkeydown,
      },
      board,
    );
    this.#listen(frame, board, point, use);
    // A map larger than its frame stays where it was scrolled to, until the turn passes.
    const old = !isNewTurn && byKey("board");
    const was = old && !old.matches(".free") && [old.scrollLeft, old.scrollTop];
    queueMicrotask(() => (was ? frame.scrollTo(...was) : this.centre()));
    return frame;
  }

  /** Scrolls to whoever's turn it is. */
  centre() {
    const frame = byKey("board");
    if (!frame || this.#chosen) return;
    const size = frame.scrollWidth / this.#fitted.width;
    frame.scrollTo(
      (this.#focal.x - this.#fitted.x) * size - frame.clientWidth / 2,
      (this.#focal.y - this.#fitted.y) * size - frame.clientHeight / 2,
    );
  }

  /** The map does not shift under the pointer while everything on it still fits. */
  #fit(map) {
    const corners = map.tokens.flatMap(({ x, y, span }) => [
      [x - 1, y - 1],
      [x + span, y + span],
    ]);
    const [needed, kept] = [boundsOf(map), this.#fitted];
    const fits =
      kept &&
      kept.width < 1.5 * needed.width &&
      [...corners, ...map.walls].every((square) => covers(kept, square));
    if (!fits) this.#fitted = needed;
  }

  #listen(frame, board, point, use) {
    const squareAt = ({ clientX, clientY }) => {
      const { x, y } = onBoard(board, clientX, clientY);
      return [Math.floor(x), Math.floor(y)];
    };
    let press = null;
    board.addEventListener("pointerdown", ({ clientX, clientY }) => {
      press = { clientX, clientY, from: this.#inSight(), to: null };
    });
    board.addEventListener("pointermove", (event) => {
      if (!press || !event.buttons) return point(squareAt(event));
      const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
      if (!press.to && Math.hypot(dx, dy) < DRAG_PIXELS) return;
      board.setPointerCapture(event.pointerId);
      const { x, y, width, height } = press.from;
      const scale = width / frame.clientWidth;
      press.to = { x: x - dx * scale, y: y - dy * scale, width, height };
      frame.classList.add("free");
      board.setAttribute("viewBox", Object.values(press.to).join(" "));
    });
    board.addEventListener("pointerup", () => press?.to && this.#show(press.to));
    board.addEventListener("click", (event) => {
      if (!press?.to) use(squareAt(event), event.target.closest(".token")?.dataset.name);
    });
    board.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#zoom(ZOOM ** Math.max(-1, Math.min(1, event.deltaY / 100)));
    });
  }

  /** The squares that the frame shows now. */
  #inSight() {
    if (this.#chosen) return this.#chosen;
    const frame = byKey("board");
    const { left, top } = frame.getBoundingClientRect();
    const [from, to] = [0, 1].map((far) =>
      onBoard(frame.firstChild, left + far * frame.clientWidth, top + far * frame.clientHeight),
    );
    return { x: from.x, y: from.y, width: to.x - from.x, height: to.y - from.y };
  }

  #zoom(factor) {
    const { x, y, width, height } = this.#inSight();
    const by = Math.min(WIDTHS.most, Math.max(WIDTHS.least, width * factor)) / width;
    this.#show({
      x: x + (width * (1 - by)) / 2,
      y: y + (height * (1 - by)) / 2,
      width: width * by,
      height: height * by,
    });
  }

  #show(chosen) {
    this.#chosen = chosen;
    this.redraw();
  }
}

function onBoard(board, clientX, clientY) {
  return new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
}

/** The smallest one there. */
function tokenOn({ tokens }, square) {
  const on = tokens.filter(({ x, y, span }) => covers({ x, y, width: span, height: span }, square));
  return on.sort((a, b) => a.span - b.span)[0]?.name;
}
