// A question of the rules: a die to roll, or a decision to take.

import { button, field, fold, numberIn, numberInput, submit, textInput } from "../ui/controls.js";
import { notify } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";
import { ruleButton } from "./explain.js";

export function questionView(session) {
  const { question, revision, phase } = session.view;
  const who = session.combatant(question.creature);
  const answer = (body) => session.step("answer", body);
  const isChoice = question.count === 0;
  const dice = !isChoice && diceForm(question, revision, answer);
  const option = ({ id, label }, index) =>
    button(capital(label), () => answer({ reply: id }), {
      look: isChoice ? `choice ${index ? "" : "primary"}` : "",
      key: `answer:${revision}:${id}`,
      "data-first": isChoice && index === 0,
    });
  return h(
    "section.card.question",
    { "data-side": who && session.colourOf(who.side), "aria-labelledby": "asked" },
    h(
      ".row.top",
      h("h2.grow", { id: "asked" }, titleOf(question, who)),
      ruleButton(session, question.rule),
    ),
    question.roll && h("p.roll", question.roll),
    dice?.view,
    h(
      ".row",
      !isChoice && button(_("Roll for me"), () => answer(dice.bonus())),
      !isChoice && question.answers.length > 0 && h("span.label", _("or just")),
      question.answers.map(option),
      !isChoice &&
        phase === "opening" &&
        question.purpose !== "initiative" &&
        button(_("Roll all these checks for me"), () => rollThroughChecks(session), {
          look: "quiet",
        }),
      isChoice && who && button(_("Decide for me"), () => answer({}), { look: "quiet" }),
    ),
    question.arithmetic.length > 0 &&
      fold(
        "arithmetic",
        _("Where the numbers come from"),
        question.arithmetic.map((line) => h("p.hint", line)),
      ),
  );
}

/** Some questions, such as "Damage", do not say whose they are. */
function titleOf({ text }, who) {
  return who && !text.includes(who.label) ? `${capital(text)} · ${who.label}` : capital(text);
}

/** Stops at the next decision, or at initiative. */
export async function rollThroughChecks(session) {
  session.called.clear();
  const isCheck = (question) => question?.count > 0 && question.purpose !== "initiative";
  do {
    if (!(await session.step("answer"))) return;
  } while (session.view.phase === "opening" && isCheck(session.view.question));
}

function diceForm({ kind, count, sides }, revision, answer) {
  // The revision in the keys keeps what is typed through a redraw, but not into the next question.
  const kept = (name) => ({ name, key: `${name}:${revision}`, "data-keep": true });
  const die = textInput({
    ...kept("die"),
    inputmode: "numeric",
    "data-first": true,
    "aria-describedby": "asked",
    is: { face: true },
  });
  const total = numberInput({ ...kept("total"), is: { face: true } });
  const modifier = numberInput({ ...kept("modifier"), placeholder: "+0", is: { face: true } });
  const bonus = () => ({ modifier: numberIn(modifier) ?? 0 });
  const onsubmit = (event) => {
    event.preventDefault();
    if (total.value && die.value.trim()) return notify(_("Type the dice or the total, not both."));
    if (total.value) return answer({ total: numberIn(total), ...bonus() });
    if (/[^\d\s,+]/.test(die.value)) return notify(_("Type what the dice show, as numbers."));
    const faces = die.value.match(/\d+/g)?.map(Number) ?? [];
    return answer({ reply: faces.length > 1 ? faces : faces[0], ...bonus() });
  };
  const dice = `${count > 1 ? count : ""}d${sides}`;
  const view = h(
    "form.stack",
    { onsubmit },
    h(
      ".row.fields",
      field(_("On the {dice}", { dice }), die),
      field(_("or the total"), total),
      !["chance", "pick"].includes(kind) && field(_("Extra bonus"), modifier),
      submit(_("Answer"), { is: { large: true } }),
    ),
    h(
      "p.hint",
      count > 1
        ? _("Type the sum of the dice, or each die. Enter alone rolls for you.")
        : _("Enter alone rolls for you."),
    ),
  );
  return { view, bonus };
}
