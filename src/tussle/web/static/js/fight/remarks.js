// A condition in the game master's own words.

import { checkbox, numberIn, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";

/** Words that name one of the rules' `conditions` are `impose`d as that one, unless secret. */
export function ownCondition(conditions, rounds, impose, rule) {
  const label = _("Your own condition");
  const words = textInput({
    key: "remark",
    "data-keep": true,
    "aria-label": label,
    placeholder: label,
    required: true,
    maxlength: 200,
  });
  const secret = checkbox(_("Hidden from the players"), { "data-keep": true });
  const onsubmit = (event) => {
    event.preventDefault();
    const name = words.value.trim();
    const options = secret.control.checked ? ["secret"] : [];
    const known = conditions.find((one) => [one.id, one.label].includes(name.toLowerCase()));
    if (known && !options.length) return impose(known);
    return rule({ kind: "remark", name, amount: numberIn(rounds) ?? 0, options });
  };
  const add = h("button.small", { type: "submit", key: "add-remark" }, _("Add the condition"));
  return h("form.row.tight.remark", { onsubmit }, words, secret, add);
}
