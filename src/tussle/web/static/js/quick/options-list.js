// The grapple card's list: what can be done, what cannot, and the foe's turn.

import { ruleEntry } from "../library/rules.js";
import { bar, button, fold } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _, capital, ngettext } from "../ui/i18n.js";

const SHOWN_OUTCOMES = 5;

export function shareOf(fraction) {
  const [above, below = 1] = fraction.split("/");
  return Number(above) / Number(below);
}

export function ruleButton(catalogue, id) {
  const rule = ruleEntry(catalogue, id);
  const open = () =>
    openDialog(rule.title).show(h("p", rule.text), h("p.hint", h("code", id), ` · ${rule.origin}`));
  const name = rule && _("Rule: {title}", { title: rule.title });
  return rule && button(name, open, { look: "link" });
}

/** `go` takes the step of the outcome that is tapped. */
function outcomesView(key, outcomes, { go, standing: now }) {
  const outcome = ({ step, text, label, standing }) =>
    button([h("strong.percent", label), h("span", text)], () => go(step), {
      look: "outcome",
      key: step,
      "data-standing": standing === now ? null : standing,
    });
  const rare = outcomes.slice(SHOWN_OUTCOMES);
  const more = ngettext("{count} more outcome", "{count} more outcomes", rare.length);
  return [
    h(".outcomes", outcomes.slice(0, SHOWN_OUTCOMES).map(outcome)),
    rare.length > 0 && fold(`${key}:rare`, more, h(".outcomes", rare.map(outcome))),
  ];
}

function rollsView(rolls) {
  return h(
    "ul.rolls",
    rolls.map(({ text, label }) => h("li", h("span.percent", label), h("span", text))),
  );
}

const remarksView = (remarks) => remarks.map((remark) => h("p.hint", remark));

function optionView(option, context, open = false) {
  const { catalogue, place } = context;
  const { id, text, cost_text, roll, label, success, follows } = option;
  const key = `${place}:${id}`;
  return h(
    "details.option",
    { key, open },
    h(
      "summary",
      { key: `${key}:summary` },
      h(
        "span.chance",
        h("strong.percent", label || (follows.needs.length ? "?" : "—")),
        success !== null && bar(shareOf(success)),
      ),
      h(
        "span.grow",
        h("strong", capital(text)),
        h("span.hint", [cost_text, roll].filter(Boolean).join(" · ")),
        follows.needs.length > 0 && h("span.wanted", follows.remarks.join(" ")),
      ),
    ),
    h(
      ".option-body",
      outcomesView(key, follows.outcomes, context),
      follows.rolls.length > 1 && rollsView(follows.rolls),
      !follows.needs.length && remarksView(follows.remarks),
      ruleButton(catalogue, option.rule),
    ),
  );
}

export function actorsTurn({ options, forbidden }, context) {
  const waysOut = options.filter((option) => option.way_out);
  const others = options.filter((option) => !option.way_out);
  const isMain = ({ roll, follows }) => roll || follows.remarks.length > 0;
  const [main, plain] = [others.filter(isMain), others.filter((option) => !isMain(option))];
  const first = waysOut[0] ?? main[0];
  const views = (list) => list.map((option) => optionView(option, context, option === first));
  const refusal = ({ text, reason, rule }) =>
    h("li", h("strong", text), h("span", reason), ruleButton(context.catalogue, rule));
  return [
    waysOut.length > 0 && [h("h3", _("Ways out")), h(".options", views(waysOut))],
    main.length > 0 && [
      h("h3", waysOut.length ? _("Other things to try") : _("Things to try")),
      h(".options", views(main)),
    ],
    plain.length > 0 && fold("plain", _("With no roll"), h(".options", views(plain))),
    forbidden.length > 0 &&
      fold("forbidden", _("Not possible now, and why"), h("ul.refusals", forbidden.map(refusal))),
  ];
}

export function foesTurn({ heading, plan, follows }, context) {
  const { catalogue, place } = context;
  const rules = [...new Set(follows.rolls.map(({ rule }) => rule))];
  return [
    h("h2", heading),
    plan.length > 0 && h("p", `${plan.join("; ")}.`),
    outcomesView(`${place}:foe`, follows.outcomes, context),
    follows.needs.length ? h("p.callout", follows.remarks.join(" ")) : remarksView(follows.remarks),
    follows.rolls.length > 0 &&
      fold(
        "foes-rolls",
        _("Each roll, and its chance"),
        rollsView(follows.rolls),
        h(
          ".row",
          rules.map((rule) => ruleButton(catalogue, rule)),
        ),
      ),
  ];
}
