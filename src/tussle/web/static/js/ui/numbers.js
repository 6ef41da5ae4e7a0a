// Fields for whole numbers. They are text fields, since browsers disagree on "+2" and on "−2".

import { h } from "./dom.js";
import { _, number } from "./i18n.js";

const limits = new WeakMap();
const ARROWS = { ArrowUp: 1, ArrowDown: -1 };

/** What is typed in `input` cannot be used. Uncaught, it becomes a notice. */
export class FieldError extends Error {
  constructor(input, complaint) {
    const label = input.getAttribute("aria-label") ?? input.labels[0]?.textContent;
    super(label ? `${label}: ${complaint}` : complaint);
    this.input = input;
  }
}

export function numberInput({ min = -Infinity, max = Infinity, step = 1, ...attributes } = {}) {
  // A phone's pad of digits has no minus.
  const inputmode = min >= 0 ? "numeric" : null;
  const input = h("input.number", { type: "text", autocomplete: "off", inputmode, ...attributes });
  limits.set(input, { min, max, step });
  input.addEventListener("input", () => input.setCustomValidity(complaintAbout(input)));
  input.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || complaintAbout(input)) return;
    event.preventDefault();
    input.value = Math.min(max, Math.max(min, (valueIn(input) ?? 0) + ARROWS[event.key] * step));
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  });
  return input;
}

/** Its number; null while it is empty; or else its text, for the server to refuse. */
export function valueIn(input) {
  const typed = input.value.trim().replace(/^[−–—]/, "-");
  const text = input.dataset.percent === undefined ? typed : typed.replace(/ ?%$/, "");
  return /^[-+]? ?\d+$/.test(text) ? Number(text.replace(" ", "")) : text || null;
}

/** Its number, or null while it is empty. Anything else is a FieldError. */
export function numberIn(input) {
  const complaint = complaintAbout(input);
  if (complaint) throw new FieldError(input, complaint);
  return valueIn(input);
}

function complaintAbout(input) {
  const value = valueIn(input);
  const { min, max, step } = limits.get(input);
  if (value === null) return "";
  if (typeof value !== "number") return _("Type a whole number.");
  if (value < min) return _("The least is {limit}.", { limit: number(min) });
  if (value > max) return _("The most is {limit}.", { limit: number(max) });
  return value % step ? _("Type a multiple of {step}.", { step }) : "";
}
