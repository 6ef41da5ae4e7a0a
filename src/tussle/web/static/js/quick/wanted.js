// Fields for the figures that the question uses and a line leaves out. Each adds to that line.

import { field, fold, numberIn, numberInput, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";

// A guess would do for these, but they are what a victim asks about.
const ALWAYS_SHOWN = ["hp", "escape artist", "acrobatics", "athletics"];
const UNSIGNED = ["hp", "ac", "touch", "cmd", "str", "dex", "con", "int", "wis", "cha"];

/** `add` is called with "actor" or "foe", and the words to put at the end of its line. */
export function wantedFields(wanted, names, add) {
  const onlyActor = wanted.every(({ of }) => of === "actor");
  const wantedField = ({ of, figure, label }) => {
    const isAttack = figure === "attack";
    const onchange = ({ target }) => {
      const value = isAttack ? target.value.trim() : numberIn(target);
      if (value === null || value === "") return;
      const sign = !isAttack && value >= 0 && !UNSIGNED.includes(figure) ? "+" : "";
      target.value = "";
      add(of, `${figure} ${sign}${value}`);
    };
    const keys = { key: `wanted:${of}:${figure}`, "data-keep": true, onchange };
    const input = isAttack
      ? textInput({ ...keys, placeholder: _("dagger +7 (1d4+1)") })
      : numberInput({ ...keys, ...(UNSIGNED.includes(figure) && { min: 0 }) });
    return field(onlyActor ? capital(label) : `${names[of]}: ${label}`, input);
  };
  const isShown = ({ needed, figure }) => needed || ALWAYS_SHOWN.includes(figure);
  const attackLast = (a, b) => (a.figure === "attack") - (b.figure === "attack");
  const [shown, guessed] = [wanted.filter(isShown), wanted.filter((each) => !isShown(each))];
  return [
    shown.length > 0 && h(".figures", shown.sort(attackLast).map(wantedField)),
    guessed.length > 0 &&
      fold("guessed", _("Figures that are guessed at"), h(".figures", guessed.map(wantedField))),
  ];
}
