// The dialogs of a turn: advice, waiting for a better moment, and any other action.

import { leftOutView } from "../simulation.js";
import {
  bar,
  button,
  checkbox,
  field,
  fold,
  form,
  numberIn,
  numberInput,
  select,
  submit,
  textInput,
} from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { draw, groupBy, h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";
import { stated, targetOf } from "./options.js";

const BEST_SUGGESTIONS = 3;
const CASTING_TIMES = ["standard", "swift", "immediate", "full-round"];

function actAndClose(session, dialog) {
  return async (action) => (await session.act(action)) && dialog.close();
}

export async function openAdvice(session) {
  const dialog = openDialog(_("Advice"));
  const take = actAndClose(session, dialog);
  dialog.show(h("p.empty", { role: "status" }, _("Playing out each action many times…")));
  const advice = await session.ask("advice");
  if (!advice) return dialog.close();
  const suggestion = ({ action, label, probability, text, remark }) =>
    h(
      "li",
      button(
        [
          h("span.row", h("strong", capital(label)), h("span.hint", text)),
          bar(probability),
          remark && h("span.hint", remark),
        ],
        () => take(action),
        { look: "entry" },
      ),
    );
  const rows = advice.suggestions.map(suggestion);
  const rest = rows.slice(BEST_SUGGESTIONS);
  dialog.show(
    h("p", advice.text),
    h("ol.list.advice", rows.slice(0, BEST_SUGGESTIONS)),
    rest.length > 0 && fold("rest", _("The other actions"), h("ol.list.advice", rest)),
    leftOutView(advice.not_automated),
  );
}

export function openWait(session) {
  const { view, catalogue } = session;
  const dialog = openDialog(_("Delay or ready"));
  const take = actAndClose(session, dialog);
  const others = view.combatants.filter(
    (one) => one.name !== view.current && one.present && !one.down,
  );
  const whom = (name, anyone) =>
    select(
      [{ id: "", label: anyone }, ...others.map((one) => ({ id: one.name, label: one.label }))],
      "",
      { name },
    );
  const readiable = view.actions.options.filter(
    (option) =>
      !["ready", "delay", "end-turn"].includes(option.action.kind) &&
      option.cost.id !== "full-round",
  );
  // What is forbidden now, such as a blow at a distant foe, may be legal when the trigger comes.
  readiable.sort((a, b) => Boolean(a.refusal) - Boolean(b.refusal));
  const verbs = [...groupBy(readiable, ({ verb }) => verb)];
  const by = whom("by", _("Any foe"));
  const what = select(
    verbs.map(([label], id) => ({ id, label })),
    0,
  );
  const aimed = h("div");
  const drawTarget = () => draw(aimed, readiedTarget(session, verbs[what.value][1], by.value));
  for (const choice of [by, what]) choice.addEventListener("change", drawTarget);
  drawTarget();
  const ready = ({ trigger, aim }) => {
    const [{ action }] = verbs[what.value][1];
    const then = { ...action, target: aim?.value ?? "" };
    return take({ kind: "ready", name: trigger.value, target: by.value, then });
  };
  dialog.show(
    form(
      ({ after }) => take({ kind: "delay", target: after.value }),
      h(
        ".row.fields",
        h(".grow.wraps", field(_("Delay until after"), whom("after", _("I will say when")))),
        submit(_("Delay"), { autofocus: true }),
      ),
    ),
    h("hr"),
    form(
      ready,
      h(
        ".row.fields",
        field(_("When"), by),
        field(_("Trigger"), select(catalogue.triggers, "", { name: "trigger" })),
      ),
      h(
        ".row.fields",
        h(".grow.wraps", field(_("Readied action"), what)),
        aimed,
        submit(_("Ready the action")),
      ),
    ),
  );
}

/** Whoever sets it off is the usual target only of what is meant for foes, and if that is one. */
function readiedTarget(session, options, cause) {
  const names = [...new Set(options.map(({ target }) => target))].filter(Boolean);
  if (!names.length) return null;
  const { side } = session.combatant(session.view.current);
  const isFoe = (name) => session.combatant(name).side !== side;
  const isHostile = names.some(isFoe) && !names.includes(session.view.current);
  const fitting = names.filter((name) => isFoe(name) === isHostile);
  const named = [cause, targetOf(session), ...fitting].find((name) => fitting.includes(name));
  const choices = [
    { id: "", label: _("Whoever sets it off") },
    ...names.map((id) => ({ id, label: session.combatant(id).label })),
  ];
  return field(_("Its target"), select(choices, isHostile && !cause ? "" : named, { name: "aim" }));
}

export function openDeclare(session) {
  const dialog = openDialog(_("Other action"));
  const take = (action) => actAndClose(session, dialog)(stated(session, action));
  dialog.show(declarationForm(session.catalogue, take), h("hr"), spellForm(session, take));
}

function declarationForm({ costs }, take) {
  const declare = ({ what, cost, provokes }) =>
    take({
      kind: "declare",
      name: what.value,
      options: provokes.checked ? [cost.value, "provokes"] : [cost.value],
    });
  return form(
    declare,
    field(
      _("What it does"),
      textInput({
        name: "what",
        required: true,
        autofocus: true,
        placeholder: _("drinks a potion"),
      }),
    ),
    h(
      ".row.fields",
      field(_("Cost"), select(costs, "standard", { name: "cost" })),
      h(".grow.whole", checkbox(_("Provokes attacks of opportunity"), { name: "provokes" })),
      submit(_("Declare")),
    ),
  );
}

/** A spell that is on no sheet. The rules judge the casting; what it does is a ruling. */
function spellForm({ view, catalogue }, take) {
  const components = { V: _("Verbal"), S: _("Somatic"), M: _("Material") };
  const times = catalogue.costs.filter(({ id }) => CASTING_TIMES.includes(id));
  const targets = view.combatants
    .filter((one) => one.present)
    .map(({ name, label }) => ({ id: name, label }));
  const cast = (fields) => {
    const spell = {
      name: fields.spell.value,
      level: numberIn(fields.level),
      "casting-time": fields.time.value,
      components: Object.keys(components)
        .filter((letter) => fields[letter].checked)
        .join(""),
    };
    return take({
      kind: "cast",
      spell,
      target: fields.whom.value,
      options: fields.defensively.checked ? ["defensively"] : [],
    });
  };
  return form(
    cast,
    h(
      ".row.fields",
      h(".grow", field(_("Spell"), textInput({ name: "spell", required: true }))),
      field(
        _("Spell level"),
        numberInput({ name: "level", value: 1, min: 0, max: 9, required: true }),
      ),
    ),
    h(
      ".row.fields",
      field(_("Cost"), select(times, "standard", { name: "time" })),
      field(_("Target"), select([{ id: "", label: "—" }, ...targets], "", { name: "whom" })),
      checkbox(_("Cast defensively"), { name: "defensively" }),
    ),
    h(
      ".row",
      Object.entries(components).map(([letter, label]) =>
        checkbox(label, { name: letter, checked: letter !== "M" }),
      ),
      h(".grow"),
      submit(_("Cast it")),
    ),
  );
}
