// The code pages that a file may be read in, and the notice that one was guessed.

import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";

export function encodings() {
  return [
    { id: "", label: _("Tell by itself") },
    { id: "cp1251", label: _("Cyrillic (cp1251)") },
    { id: "cp1252", label: _("Western (cp1252)") },
    { id: "cp1250", label: _("Central European (cp1250)") },
    { id: "cp1257", label: _("Baltic (cp1257)") },
    { id: "cp866", label: _("DOS Cyrillic (cp866)") },
    { id: "koi8-r", label: "KOI8-R" },
  ];
}

export function guessView(guesses) {
  const text = _(
    "The file was read as {encoding}. If its letters look wrong, choose another encoding.",
    {
      encoding: guesses.join(", "),
    },
  );
  return guesses.length > 0 && h("p.callout", text);
}
