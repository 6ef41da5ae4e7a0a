// The keyboard, and the guards that keep one press or one double click from acting twice.

import { notify, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";

export function openKeys() {
  const keys = [
    ["Shift 1 – 9", _("Take that action")],
    ["T", _("Next target")],
    ["N", _("End turn")],
    ["P", _("Play this turn for me")],
    ["A", _("Advise me")],
    ["O", _("Go to the order of initiative")],
    ["D", _("Go to the damage of those selected")],
    ["Z", _("Undo")],
    ["Y", _("Redo")],
    ["Esc", _("Clear the selection, and go back to the turn")],
    ["?", _("Show these keys")],
  ];
  openDialog(_("Keyboard")).show(
    h(
      "dl.keys",
      keys.map(([key, text]) => [h("dt", h("kbd", key)), h("dd", text)]),
    ),
  );
}

export function focusTurn() {
  document.querySelector("[data-first]")?.focus({ preventScroll: true });
}

function nextTarget() {
  const chips = [...document.querySelectorAll('[data-key^="target:"]')];
  chips[(chips.findIndex((chip) => chip.ariaPressed === "true") + 1) % chips.length]?.click();
}

/** By the key's place, so that they work in a Russian layout too. */
function commandFor({ code, key, shiftKey }) {
  const press = (selector) => () => document.querySelector(selector)?.click();
  const focus = (selector) => () => document.querySelector(selector)?.focus();
  const [, digit] = code.match(/^Digit([1-9])$/) ?? [];
  const letter = code === "KeyZ" && shiftKey ? "Y" : code.match(/^Key(.)$/)?.[1];
  if (digit) return press(`.turn > .actions > :nth-child(${digit})`);
  if (key === "?" || (code === "Slash" && shiftKey)) return openKeys;
  if (letter === "T") return nextTarget;
  if (letter === "O") return focus(".order .name");
  if (letter === "D") return focus('[data-key="amount"]');
  return letter && press(`[aria-keyshortcuts="${letter}"]`);
}

/** A digit is a die. Where none is asked for, the Enter that follows it must press nothing. */
function takeStrayDigit() {
  const die = document.querySelector(".question input");
  if (die) return die.focus();
  document.activeElement.blur();
  notify(_("No die is asked for now. Shift with a digit takes that action."));
}

export function listenToKeys(session, signal) {
  const onKey = (event) => {
    const { target, code, key, ctrlKey, metaKey, altKey, repeat } = event;
    if (repeat && key === "Enter") return event.preventDefault();
    if (altKey || document.querySelector("dialog:modal") || target.closest("dialog")) return;
    if (key === "Escape") {
      session.update(() => session.selected.clear());
      return focusTurn();
    }
    const isHistory = code === "KeyZ" || code === "KeyY";
    const isTyping =
      target.matches("input, select, textarea") &&
      !(isHistory && target.matches("input") && !target.value);
    if (isTyping || ((ctrlKey || metaKey || repeat) && !isHistory)) return;
    if (/^\d$/.test(key) && !event.shiftKey) return takeStrayDigit();
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  };

  // The answer to a first click can be drawn before the second lands, on whatever is there now.
  let revisionAtFirstClick;
  const onClick = (event) => {
    if (event.detail <= 1) revisionAtFirstClick = session.view.revision;
    else if (revisionAtFirstClick !== session.view.revision && !event.target.closest(".bar")) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("click", onClick, { signal, capture: true });
}
