// Dialogs, and the notices that tell of what went wrong.

import { button, iconButton } from "./controls.js";
import { byKey, draw, h } from "./dom.js";
import { _ } from "./i18n.js";
import { FieldError } from "./numbers.js";

const NOTICE_MILLISECONDS = 9000;

/** Opens at once; `show` fills it, and may be called again. One that is not modal floats aside. */
export function openDialog(title, { wide = false, modal = true, onclose } = {}) {
  const opener = document.activeElement?.dataset.key;
  const body = h(".dialog-body.stack");
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": title, is: { wide, aside: !modal } },
    h(".dialog-head", h("h2", title), iconButton("close", _("Close"), close)),
    h(".dialog-notices", { role: "alert" }),
    body,
  );
  let typedIn = false;
  body.addEventListener("input", ({ target }) => {
    typedIn ||= Boolean(target.form) || target.matches("textarea");
  });
  dialog.addEventListener("mousedown", ({ target, detail }) => {
    if (target !== dialog || detail > 1) return; // the second half of the click that opened it
    if (typedIn) notify(_("What you have typed here is not applied yet."));
    else close();
  });
  dialog.addEventListener("close", () => {
    dialog.remove();
    // The button that opened it may have been redrawn meanwhile.
    // Where it is gone, a question may have come in its place.
    const heir = (opener && byKey(opener)) ?? document.querySelector("[data-first]");
    if (document.activeElement === document.body) heir?.focus();
    onclose?.();
  });
  document.body.append(dialog);
  if (modal) dialog.showModal();
  else {
    dialog.addEventListener("keydown", (event) => event.key === "Escape" && close());
    dialog.show();
  }
  let shown = false;
  const show = (...content) => {
    draw(body, content);
    if (!shown) body.querySelector("[autofocus]")?.focus();
    shown = true;
  };
  return { show, close };
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function confirmThen(question, verb, work) {
  const dialog = openDialog(question);
  const agree = () => {
    dialog.close();
    return work();
  };
  dialog.show(
    h(
      ".row.end",
      button(_("Cancel"), dialog.close, { autofocus: true }),
      button(verb, agree, { look: "danger" }),
    ),
  );
}

/** Resolves to the `id` of the choice that is pressed, or to null if the dialog is closed. */
export function askWhich(question, explanation, choices) {
  return new Promise((resolve) => {
    const dialog = openDialog(question, { onclose: () => resolve(null) });
    const choice = ({ id, label, look }) => {
      const choose = () => {
        resolve(id);
        dialog.close();
      };
      return button(label, choose, { look });
    };
    dialog.show(explanation, h(".row.end", choices.map(choice)));
  });
}

/**
 * Shown inside the dialog on top, where there is one: the page behind it is inert.
 * One that `travels` is about the screen that is opening, and outlasts the change to it.
 */
export function notify(text, { good = false, travels = false } = {}) {
  const inDialog = [...document.querySelectorAll("dialog:modal .dialog-notices")].at(-1);
  const dismiss = () => notice.remove();
  const notice = h(
    ".notice",
    { is: { good, travels } },
    h("span", text),
    iconButton("close", _("Dismiss"), dismiss),
  );
  (inDialog ?? document.getElementById("notices")).replaceChildren(notice);
  setTimeout(dismiss, NOTICE_MILLISECONDS);
}

export function clearNotices() {
  for (const notice of document.querySelectorAll(".notice:not(.travels)")) notice.remove();
}

/** For screen readers alone. */
export function announce(text) {
  document.getElementById("spoken").textContent = text;
}

function tellOfField(event) {
  const error = event.error ?? event.reason;
  if (!(error instanceof FieldError)) return;
  event.preventDefault();
  notify(error.message);
  error.input.focus();
}

window.addEventListener("error", tellOfField);
window.addEventListener("unhandledrejection", tellOfField);
