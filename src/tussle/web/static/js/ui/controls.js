// The buttons, fields and folds that every screen is made of.

import { h } from "./dom.js";
import { capital } from "./i18n.js";
import { icon } from "./icons.js";

export { numberIn, numberInput, valueIn } from "./numbers.js";

/** While the promise of one call is pending, further calls do nothing. */
function oneAtATime(work) {
  let pending = false;
  return (...given) => {
    if (pending) return;
    const outcome = work(...given);
    if (!(outcome instanceof Promise)) return;
    pending = true;
    outcome.finally(() => (pending = false));
  };
}

// A first click may redraw the page, and the second of a double click then lands on something else.
let firstClicked = null;
document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a");
    if (event.detail <= 1) firstClicked = control;
    else if (control && control !== firstClicked && !control.closest(".bar, [data-repeats]")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

/** `look` is a list of classes, such as "primary small". `data-repeats` lets every click count. */
export function button(label, onclick, { look = "", ...attributes } = {}) {
  const selector = ["button", ...look.split(" ").filter(Boolean)].join(".");
  const key = typeof label === "string" ? label : undefined;
  const press = attributes["data-repeats"] ? onclick : oneAtATime(onclick);
  return h(selector, { type: "button", onclick: press, key, ...attributes }, label);
}

export function iconButton(name, label, onclick, attributes = {}) {
  const named = { "aria-label": label, title: label, key: label };
  return button(icon(name), onclick, { look: "quiet square", ...named, ...attributes });
}

export function submit(label, attributes = {}) {
  return h("button.primary", { type: "submit", key: label, ...attributes }, label);
}

export function chip(label, pressed, onclick, attributes = {}) {
  return button(label, onclick, { look: "chip", "aria-pressed": pressed, ...attributes });
}

/** A few exclusive choices, side by side. Each is {id, label}. */
export function segments(label, choices, chosen, choose) {
  const segment = ({ id, label: text }) =>
    button(capital(text), () => choose(id), {
      "aria-pressed": id === chosen,
      key: `${label}:${id}`,
    });
  return h(".segments", { role: "group", "aria-label": label }, choices.map(segment));
}

export function select(choices, chosen, attributes = {}) {
  const option = ({ id, label }) =>
    h("option", { value: id, selected: id === chosen }, capital(label));
  return h("select", attributes, choices.map(option));
}

export function textInput(attributes = {}) {
  return h("input", { type: "text", autocomplete: "off", ...attributes });
}

export function field(label, control, hint) {
  return h("label.field", h("span.label", label), control, hint && h("span.hint", hint));
}

export function inlineField(label, control) {
  return h("label.check", h("span.label", label), control);
}

export function group(label, ...content) {
  return h(".field", h("span.label", label), content);
}

export function checkbox(label, attributes = {}) {
  return h("label.check", h("input", { type: "checkbox", key: label, ...attributes }), label);
}

export function fold(key, summary, ...content) {
  return h("details.fold", { key }, h("summary", { key: `${key}:summary` }, summary), content);
}

export function card(title, ...content) {
  return h("section.card", h("h2", title), content);
}

/** `send` gets the form's controls by name. */
export function form(send, ...content) {
  const sendOnce = oneAtATime(send);
  const onsubmit = (event) => {
    event.preventDefault();
    sendOnce(event.target.elements);
  };
  return h("form.stack", { onsubmit }, content);
}

export function bar(share, attributes = {}) {
  return h("span.meter", { "--share": Math.max(0, Math.min(1, share)), ...attributes });
}

/** A button that opens the file chooser, and hands over the file. */
export function fileButton(label, accept, use, attributes = {}) {
  const onchange = async () => {
    const [file] = input.files;
    input.value = "";
    if (file) await use(file);
  };
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  return [button(label, () => input.click(), attributes), input];
}
