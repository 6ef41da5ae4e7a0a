// Initiative, and each check of the sighting: one form for all, since players call out in any order.

import { button, numberIn, numberInput, segments, submit } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";
import { ruleButton } from "./explain.js";
import { rollThroughChecks } from "./question.js";

let typing = "total";

export function isRollCall({ view: { question }, called }) {
  return question.also.length > 0 || called.has(`${question.purpose}:${question.creature}`);
}

export function rollCallView(session) {
  const { question } = session.view;
  const { purpose } = question;
  const isInitiative = purpose === "initiative";
  const inputs = new Map();
  const row = (name, index) => {
    const { label } = session.combatant(name);
    const input = numberInput({
      key: `${purpose}:${name}`,
      value: session.called.get(`${purpose}:${name}`) ?? "",
      oninput: () => session.called.set(`${purpose}:${name}`, input.value),
      "data-first": index === 0,
      is: { face: true },
    });
    inputs.set(name, input);
    return h("label.call", input, h("strong", label));
  };
  const onkeydown = (event) => {
    const fields = [...inputs.values()];
    const next = fields.includes(event.target) && fields[fields.indexOf(event.target) + 1];
    if (event.key !== "Enter" || !next) return;
    event.preventDefault();
    next.focus();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = new Map([...inputs].map(([name, input]) => [name, numberIn(input)]));
    // The engine asks one by one, in its own order. What concealment does to a check is rolled on
    // the way; at a decision the rest wait in `called`.
    for (let asked = question; asked && typed.size > 0; asked = session.view.question) {
      const isCalled = asked.purpose === purpose && typed.has(asked.creature);
      if (!isCalled && asked.kind !== "chance") return;
      const body = isCalled ? { [typing]: typed.get(asked.creature) } : {};
      if (!(await session.step("answer", body))) return;
      if (!isCalled) continue;
      typed.delete(asked.creature);
      session.update(() => session.called.delete(`${purpose}:${asked.creature}`));
    }
  };
  const title = isInitiative
    ? _("Roll initiative.")
    : _("Everyone rolls: {skill}", { skill: capital(question.skill) });
  const ways = [
    { id: "total", label: _("Totals") },
    { id: "reply", label: _("Bare dice") },
  ];
  return h(
    "section.card.question",
    h(".row", h("h2.grow.whole", title), ruleButton(session, question.rule)),
    segments(_("What is typed"), ways, typing, (way) => session.update(() => (typing = way))),
    h(
      "form.stack",
      { onsubmit, onkeydown },
      h(".calls", [question.creature, ...question.also].map(row)),
      h(
        ".row",
        submit(isInitiative ? _("Set the order") : _("Answer"), { is: { large: true } }),
        !isInitiative &&
          button(_("Roll all these checks for me"), () => rollThroughChecks(session), {
            look: "quiet",
          }),
        h("span.hint", _("Whoever is left empty is rolled for.")),
      ),
    ),
  );
}
