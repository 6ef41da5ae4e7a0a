// The turn in hand: a target, what can be done to it and at what odds, and everything else.

import { bar, button, chip, fold } from "../ui/controls.js";
import { groupBy, h, toggled } from "../ui/dom.js";
import { _, capital, ngettext } from "../ui/i18n.js";
import { badge, hitPoints } from "../ui/status.js";
import { askForSquare, askWhoIsCaught } from "./aiming.js";
import { openOdds, ruleLink, settingLink } from "./explain.js";
import { aim, byTarget, stated, targetOf, togglesFor } from "./options.js";
import { openAdvice, openDeclare, openWait } from "./planning.js";
import { spellsView } from "./spells.js";

// These have a button or a dialog of their own.
const SET_APART = new Set(["end-turn", "ready", "delay"]);

/** What gets a tile: a roll, an act on another, an ability with uses. One sunder stands for all. */
function isMajor({ action, roll, target, cost, uses_left }) {
  if (action.kind === "sunder" && action.options?.length) return false;
  const costs = cost.id !== "free";
  return roll || action.kind === "cut-free" || (costs && (target || uses_left !== null));
}

export function turnView(session) {
  const { actions, left } = session.view;
  const actor = session.combatant(actions.actor);
  const target = targetOf(session);
  // Flanking or cover holds against one target, and says nothing of the next.
  if (target !== session.toggledFor) session.toggles.clear();
  session.toggledFor = target;
  const listed = actions.options.filter(({ action }) => !SET_APART.has(action.kind));
  const shown = listed.filter((option) => !option.target || option.target === target);
  const legal = shown.filter((option) => !option.refusal);
  const spells = listed.filter((option) => option.spell);
  const isNoSpell = (option) => !option.spell;
  const withOdds = legal.filter((option) => option.roll || isMajor(option));
  const waits = actions.options.some(
    ({ action }) => action.kind === "delay" || action.kind === "ready",
  );
  const view = h(
    "section.card.turn",
    { "data-side": session.colourOf(actor.side), "aria-labelledby": "actor" },
    h(
      ".turn-head",
      h("h2", { id: "actor", tabindex: -1, key: "actor", "data-first": true }, actor.label),
      hitPoints(actor),
      h(
        ".row.tight.grow",
        actor.conditions.map((condition) => badge(condition)),
      ),
      h(
        ".row.tight",
        h("span.label", left.length ? _("Left") : _("No actions left")),
        left.map(({ label }) => h("span.tag.left", label)),
      ),
    ),
    target && targetChips(session, target),
    h(
      ".actions",
      legal
        .filter(isMajor)
        .filter(isNoSpell)
        .map((option) => actionTile(option, () => take(session, option))),
    ),
    spellsView(session, spells, target, actionTile, (option) => take(session, option)),
    remindersFold(actions),
    toggleChips(session, actor, legal),
    h(
      ".row.tight",
      minorActions(
        session,
        legal.filter((option) => !isMajor(option)).filter(isNoSpell),
      ),
      withOdds.length > 0 &&
        button(_("The odds in full"), () => openOdds(session, withOdds), {
          look: "small minor",
        }),
      waits && button(_("Delay or ready…"), () => openWait(session), { look: "small minor" }),
      button(_("Other action…"), () => openDeclare(session), { look: "small minor" }),
    ),
    forbiddenFold(
      session,
      shown.filter((option) => option.refusal).filter(isNoSpell),
    ),
    foot(session),
  );
  if (legal.some(isMajor)) fillInOdds(session, view, target);
  return view;
}

async function take(session, option, how) {
  const isOnItself = option.target === session.view.actions.actor;
  if (option.target && !isOnItself) aim(session, option.target);
  if (option.lacks === "square" && !how && !option.refusal) return askForSquare(session, option);
  const caught = option.lacks === "targets" ? await askWhoIsCaught(session, option) : {};
  if (!caught) return;
  const action = stated(session, { ...option.action, ...caught });
  if (await session.act(action, how)) session.update(() => session.threats.clear());
}

function remindersFold({ actor, reminders }) {
  const abilities = reminders.map(({ label }) => label).join(", ");
  const passage = ({ label, text }) => h("p.hint", h("strong", capital(label)), " ", text);
  return (
    reminders.length > 0 &&
    fold(`reminders:${actor}`, _("Left to you: {abilities}", { abilities }), reminders.map(passage))
  );
}

function targetChips(session, target) {
  const targetChip = (name) => {
    const { label, side, hp, max_hp, down } = session.combatant(name);
    const attributes = {
      key: `target:${name}`,
      "data-side": session.colourOf(side),
      is: { out: down },
    };
    return chip(
      [label, bar(hp / max_hp)],
      name === target,
      () => session.update(() => aim(session, name)),
      attributes,
    );
  };
  return h(
    ".row.tight.swipe",
    { role: "group", "aria-label": _("Target") },
    h("span.label.lead", _("Target")),
    [...byTarget(session).keys()].map(targetChip),
  );
}

function toggleChips(session, actor, legal) {
  const { map, combatants } = session.view;
  const toggle = (set, id, label) =>
    chip(label, set.has(id), () => session.update(() => toggled(set, id)), { key: `toggle:${id}` });
  const offered = togglesFor(session, legal);
  // A toggle that is out of sight must not stay on.
  for (const id of session.toggles)
    if (!offered.some((one) => one.id === id)) session.toggles.delete(id);
  const toggles = offered.map(({ id, label }) => toggle(session.toggles, id, label));
  const foes = map
    ? []
    : combatants.filter((one) => one.side !== actor.side && one.present && !one.down);
  const provoked = [...session.threats].map((name) => session.combatant(name).label).join(", ");
  return [
    toggles.length > 0 &&
      h(
        ".row.tight",
        { role: "group", "aria-label": _("With") },
        h("span.label.lead", _("With")),
        toggles,
      ),
    foes.length > 0 &&
      fold(
        "provokes",
        provoked
          ? _("Provokes: {names}", { names: provoked })
          : _("Who threatens it, should it provoke?"),
        h(
          ".row.tight",
          foes.map(({ name, label }) => toggle(session.threats, name, label)),
        ),
      ),
  ];
}

function usesLeft({ uses_left }) {
  return uses_left !== null && h("span.uses", _("{count} left", { count: uses_left }));
}

function actionTile(option, onclick) {
  return button(
    [
      h("span.verb", capital(option.verb)),
      h("span.odds"),
      h(
        "span.hint",
        h("span.cost", option.cost.label),
        usesLeft(option),
        h("span.dice", option.roll),
      ),
    ],
    onclick,
    { look: "action", key: `act:${option.id}`, "data-option": option.id },
  );
}

/** Options that differ only in their amount, as those of Power Attack, share one strip. */
function minorActions(session, options) {
  const press = (option, label, more) =>
    button(label, () => take(session, option), {
      look: "small minor",
      key: `act:${option.id}`,
      ...more,
    });
  const series = groupBy(options, ({ id, action }) => (action.amount ? action.kind : id));
  return [...series.values()].map(([first, ...others]) => {
    const cost = h("span.hint", first.cost.label);
    if (!others.length) return press(first, [capital(first.verb), cost, usesLeft(first)]);
    const byAmount = (option) =>
      press(option, option.verb.split(" ").at(-1), { "aria-label": option.verb });
    return h(".series", press(first, capital(first.verb)), others.map(byAmount), cost, usesLeft(first));
  });
}

/** The odds follow the buttons, and never hold them up. */
async function fillInOdds(session, view, target) {
  const { revision } = session.view;
  const query = { target, options: [...session.toggles], threats: [...session.threats] };
  const answer = await session.odds(query);
  if (answer?.revision !== revision) return;
  for (const tile of view.querySelectorAll("[data-option]")) {
    const chance = answer.odds[tile.dataset.option];
    const roll = answer.rolls[tile.dataset.option] ?? "";
    tile.querySelector(".dice").textContent = roll;
    tile.title = [roll, chance && `${chance.text} (${chance.fraction})`].filter(Boolean).join("\n");
    if (!chance) continue;
    tile.querySelector(".odds").textContent = chance.label;
    tile.style.setProperty("--share", chance.probability);
  }
}

function forbiddenFold(session, forbidden) {
  const row = (option) => {
    const { text, rule, setting, waivable } = option.refusal;
    const allow = {
      look: "small",
      key: `allow:${option.id}`,
      "aria-label": `${_("Allow anyway")}: ${option.label}`,
    };
    return h(
      "li",
      h(
        ".entry",
        h("strong", capital(option.verb)),
        h("span.hint", text, " ", ruleLink(session, rule), " ", settingLink(session, setting)),
      ),
      waivable && button(_("Allow anyway"), () => take(session, option, { allow: true }), allow),
    );
  };
  const summary = ngettext(
    "{count} forbidden action",
    "{count} forbidden actions",
    forbidden.length,
  );
  return (
    forbidden.length > 0 && fold("forbidden", summary, h("ul.list.forbidden", forbidden.map(row)))
  );
}

function foot(session) {
  return h(
    ".row.turn-foot",
    button(_("End turn"), () => session.act({ kind: "end-turn" }), {
      look: "primary",
      "aria-keyshortcuts": "N",
    }),
    button(_("Play this turn for me"), () => session.step("play-turn"), {
      "aria-keyshortcuts": "P",
    }),
    button(_("Advise me"), () => openAdvice(session), { "aria-keyshortcuts": "A" }),
  );
}
