// From a line of the log or a refusal to its rule, and to the setting that decided it.

import { openRule, ruleEntry, settingField } from "../library/rules.js";
import { button, iconButton, segments, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _, capital } from "../ui/i18n.js";

function showRule(session, id) {
  openRule(session.catalogue, id, (name) => openSettings(session, name));
}

export function ruleButton(session, id) {
  const rule = ruleEntry(session.catalogue, id);
  return rule && iconButton("book", _("The rule: {title}", rule), () => showRule(session, id));
}

export function ruleLink(session, id) {
  const rule = ruleEntry(session.catalogue, id);
  return rule && button(rule.title, () => showRule(session, id), { look: "link", key: undefined });
}

export function settingLink(session, name) {
  const setting = session.catalogue.settings.find(({ id }) => id === name);
  return (
    setting &&
    button(_("setting: {name}", { name: setting.label }), () => openSettings(session, name), {
      look: "link",
      key: undefined,
    })
  );
}

export function explanation(session, { rule: id, arithmetic }) {
  const rule = ruleEntry(session.catalogue, id);
  return h(
    ".why",
    arithmetic.map((line) => h("p", line)),
    rule && h("p", ruleLink(session, id)),
  );
}

/** The odds of one of the options in full, under the toggles that are set. */
export function openOdds(session, options) {
  const dialog = openDialog(_("The odds in full"));
  const body = h(".stack", { role: "status" });
  const line = ({ label, text }) => h("li", h("strong", label), " ", capital(text));
  const section = ({ title, lines }) => h("div", h("h3", title), h("ul.list", lines.map(line)));
  const show = async () => {
    const option = choice.value;
    body.replaceChildren(h("p.empty", _("Counting every outcome…")));
    const toggles = { options: [...session.toggles], threats: [...session.threats] };
    const found = await session.ask("explanation", { option, ...toggles });
    if (!found) return dialog.close();
    if (option !== choice.value) return;
    body.replaceChildren(
      ...found.summary.map((text) => h("p", text)),
      ...found.sections.map(section),
    );
  };
  const choice = select(options, options[0].id, { "aria-label": _("Action"), onchange: show });
  dialog.show(choice, body);
  return show();
}

/** A dialog that follows the fight while it is open. */
export function liveDialog(session, title, content, options = {}) {
  const show = () => dialog.show(content(dialog));
  const dialog = openDialog(title, { ...options, onclose: session.watch(show) });
  show();
  return dialog;
}

/** Every setting, or the one named. A change holds from now on, and is logged as a ruling. */
export function openSettings(session, only) {
  const { catalogue } = session;
  const change = (settings) => session.act({ kind: "settings", settings });
  const setting = (entry) =>
    settingField(catalogue, entry, session.view.settings[entry.id], (name, value) =>
      change({ [name]: value }),
    );
  liveDialog(session, _("Settings"), () => [
    h("p.hint", _("A change holds from now on. To replay a moment under it, undo first.")),
    !only &&
      segments(_("Disputed rules"), catalogue.presets, session.view.preset, (preset) =>
        change({ preset }),
      ),
    catalogue.settings.filter((entry) => !only || entry.id === only).map(setting),
  ]);
}
