// The grapple card: "I am held by a chuul: what can I do?", with no fight.

import { catalogueOf, post } from "../api.js";
import { button, chip, field, numberIn, numberInput, segments } from "../ui/controls.js";
import { announce } from "../ui/dialog.js";
import { draw, h } from "../ui/dom.js";
import { screen, showBar } from "../ui/frame.js";
import { _ } from "../ui/i18n.js";
import { asked, creatureIn, creatureText, shareButton, showInAddress } from "./address.js";
import { creatureField } from "./creature-field.js";
import { duelView } from "./duel.js";
import { actorsTurn, foesTurn } from "./options-list.js";
import { asker } from "./panel.js";
import { editions, remembered } from "./remembered.js";
import { statesPicture } from "./states-picture.js";
import { wantedFields } from "./wanted.js";

function usualStates() {
  return {
    free: _("Free"),
    held: _("Held"),
    pinned: _("Pinned"),
    swallowed: _("Swallowed"),
    holding: _("Holding"),
    pinning: _("Foe pinned"),
  };
}

function examples() {
  const rogue = _("hp 30, AC 18, grapple +4, Escape Artist +12, Fort +2, dagger +8 (1d4+1)");
  return [
    [_("Held by a chuul"), { actor: rogue, foe: _("Chuul"), given: "held" }],
    [_("Under a tiger"), { actor: _("Fighter"), foe: _("Tiger"), given: "held" }],
    [_("Inside a purple worm"), { actor: rogue, foe: _("Purple Worm"), given: "swallowed" }],
  ];
}

function questionInAddress() {
  const keys = asked();
  const own = keys.size ? {} : remembered.get();
  return {
    actor: creatureIn(keys.get("actor") ?? own.actor),
    foe: creatureIn(keys.get("foe")),
    given: keys.get("given") ?? "held",
    rules: keys.get("rules") ?? own.rules ?? "",
    after: keys.getAll("after"),
  };
}

export function openGrapple(signal) {
  new GrappleCard(signal).open();
}

class GrappleCard {
  constructor(signal) {
    this.signal = signal;
    this.question = questionInAddress();
    this.askers = {
      options: asker("quick/options", signal),
      states: asker("quick/states", signal),
      duel: asker("quick/duel", signal, { long: true }),
    };
    this.choices = h(".stack");
    this.wanted = h(".stack");
    this.problem = h("div", { role: "alert" });
    this.story = h("section.card.story");
    this.own = h("section.card.own-turn");
    this.foes = h("section.card.foes-turn");
    this.picture = h("section.card.picture");
    this.duel = h("section.card.duel");
    this.start = h("section.card");
    this.onward = h(".row");
    this.turns = h(".stack", this.story, this.own, this.foes, this.onward);
    this.results = h(".quick-results", this.turns, h(".stack", this.picture, this.duel));
  }

  get rules() {
    return this.answer?.rules ?? (this.question.rules || "3.5");
  }

  open() {
    const named = (key, label, placeholder) =>
      creatureField({
        key,
        label,
        placeholder,
        rulesNow: () => this.rules,
        change: (creature, finished) => this.setCreature(key, creature, finished),
      });
    const figures = _("hp 30, AC 18, grapple +4, Escape Artist +12");
    this.fields = {
      actor: named("actor", _("You: figures or a name"), figures),
      foe: named("foe", _("The foe: a name, figures or a pasted stat block"), _("Chuul")),
    };
    const example = ([label, keys]) =>
      button(label, () => this.load({ ...keys, rules: "3.5" }), { look: "chip" });
    draw(
      this.start,
      h("h2", _("What can I do?")),
      h("p", _("Name the foe. Of your own figures, only those that matter are asked for.")),
      h(".row.tight", examples().map(example)),
    );
    showBar(_("In a grapple"));
    const form = h(
      "section.card.quick-form",
      h(".pair", this.fields.foe.view, this.fields.actor.view),
      this.wanted,
      this.choices,
      this.problem,
    );
    draw(screen, h(".page.stack.quick", form, this.start, this.results));
    this.load({}, false);
  }

  load(keys, step = true) {
    Object.assign(this.question, keys);
    for (const [key, { show }] of Object.entries(this.fields)) show(this.question[key]);
    this.refresh({ step });
  }

  /** Another creature begins the walk-through anew, from the state that it had reached. */
  setCreature(key, creature, finished) {
    const changed = creatureText(creature) !== creatureText(this.question[key]);
    if (!changed && (!finished || this.answer)) return;
    if (changed) Object.assign(this.question, { [key]: creature, ...this.restarted() });
    if (creature.rules) this.question.rules = creature.rules;
    if (key === "actor") remembered.set({ actor: creatureText(creature) });
    this.refresh({ typing: !finished });
  }

  addFigure(key, figure) {
    const line = [this.question[key], figure].filter(Boolean).join(", ");
    if (key === "actor") remembered.set({ actor: line });
    this.question[key] = line;
    this.fields[key].show(line);
    this.refresh();
  }

  restarted(state = this.answer?.standing) {
    const known = state in usualStates() || state === "swallowing";
    return { given: known ? state : this.question.given, after: [] };
  }

  change(keys) {
    Object.assign(this.question, keys);
    return this.refresh({ step: true });
  }

  /** While a new answer is awaited, the old one's outcomes lead nowhere. */
  go(step) {
    if (this.results.ariaBusy === "true") return undefined;
    this.question.after = [...this.question.after, step];
    return this.refresh({ step: true, walked: true });
  }

  get pair() {
    const { actor, foe, rules } = this.question;
    return { actor, foe, rules: rules || null };
  }

  get body() {
    return { ...this.pair, given: this.question.given, after: this.question.after };
  }

  refresh({ step = false, typing = false, walked = false } = {}) {
    const { actor, foe, given, rules, after } = this.question;
    const creatures = Object.entries({ actor, foe }).map(([key, one]) => [key, creatureText(one)]);
    const steps = after.map((each) => ["after", each]);
    showInAddress("grapple", [...creatures, ["given", given], ["rules", rules], ...steps], step);
    for (const each of Object.values(this.askers)) each.drop();
    if (!foe) return this.showNothing();
    return this.askers.options.ask(this.body, ({ waiting, answer, problem }) => {
      this.results.ariaBusy = Boolean(waiting);
      if (problem) this.showNothing(problem, typing);
      else if (answer) this.show(answer, walked);
      else this.drawChoices(after.length ? this.answer?.standing : given);
    });
  }

  /** What is half typed is no mistake yet, so its problem is told quietly. */
  showNothing(problem, typing) {
    this.answer = null;
    draw(this.wanted);
    this.results.hidden = true;
    this.start.hidden = Boolean(problem);
    const again = () => this.change({ after: [] });
    draw(
      this.problem,
      problem && h(typing ? "p.hint" : "p.callout.bad", problem.text.replace(/^--\w+: /, "")),
      problem && this.question.after.length > 0 && button(_("Start again"), again),
    );
    this.drawChoices(this.question.given);
  }

  drawChoices(standing) {
    const state = ([id, label]) =>
      chip(label, id === standing, () => this.change(this.restarted(id)), { key: `state:${id}` });
    const choose = (rules) => {
      remembered.set({ rules });
      return this.change({ rules, ...this.restarted() });
    };
    draw(
      this.choices,
      h(
        ".row.choices",
        h(
          ".row.tight",
          { role: "group", "aria-label": _("You are") },
          Object.entries(usualStates()).map(state),
        ),
        segments(_("Edition"), editions(), this.rules, choose),
      ),
    );
  }

  async show(answer, walked) {
    this.answer = answer;
    const catalogue = await catalogueOf(answer.rules);
    if (this.answer !== answer || this.signal.aborted) return;
    const { given, after } = this.question;
    const context = {
      catalogue,
      go: (step) => this.go(step),
      place: `${given}:${after.length}`,
      standing: answer.standing,
    };
    const name = (key) => answer.names[answer[key]] ?? answer[key];
    const names = { actor: name("actor"), foe: name("foe") };
    this.start.hidden = true;
    this.results.hidden = false;
    draw(this.problem);
    this.drawChoices(answer.standing);
    draw(this.wanted, wantedFields(answer.wanted, names, this.addFigure.bind(this)));
    this.drawStory(answer, names);
    draw(
      this.own,
      h("h2", _("What {name} can do", { name: names.actor })),
      actorsTurn(answer, context),
    );
    draw(this.foes, answer.foes_turn && foesTurn(answer.foes_turn, context));
    this.own.hidden = this.foes.hidden = this.duel.hidden = !answer.foes_turn;
    const [first, second] = answer.has_acted ? [this.foes, this.own] : [this.own, this.foes];
    if (first.nextSibling !== second) first.after(second);
    announce(answer.heading);
    if (walked) {
      this.story.querySelector("h2").focus({ preventScroll: true });
      this.story.scrollIntoView({ block: "nearest" });
    }
    const choose = (state) => this.change(this.restarted(state));
    this.fill(this.picture, _("From state to state"), "states", this.pair, (states) =>
      statesPicture(states, { standing: answer.standing, names, catalogue, choose }),
    );
    if (!answer.foes_turn) return;
    const duel = { ...this.pair, given: answer.standing };
    this.fill(this.duel, _("Who wins?"), "duel", duel, (view) => duelView(view, answer.hp));
  }

  fill(card, title, name, body, view) {
    this.askers[name].ask(body, ({ waiting, answer, problem }) => {
      card.ariaBusy = Boolean(waiting);
      const told = waiting ? _("Working it out…") : problem?.text;
      draw(card, h("h2", title), answer ? view(answer) : h("p.hint", told));
    });
  }

  drawStory({ heading, story, hp, foes_turn, not_automated_text }, names) {
    const hitPoints = (key, index) => {
      const onchange = ({ target }) => {
        const typed = numberIn(target);
        if (typed !== null && typed !== hp[index]) this.go(index ? `hp=,${typed}` : `hp=${typed},`);
      };
      const input = numberInput({ value: hp[index], key: `hp:${key}`, onchange });
      return hp[index] !== null && field(_("Hit points: {name}", { name: names[key] }), input);
    };
    const back = () => this.change({ after: this.question.after.slice(0, -1) });
    const fight = async () => {
      location.hash = `#/fights/${(await post("quick/fight", this.body)).id}`;
    };
    draw(this.onward, foes_turn && button(_("Make it a fight"), fight), shareButton());
    draw(
      this.story,
      h("h2", { tabindex: -1 }, heading),
      story.length > 0 &&
        h(
          "ol.steps",
          story.map((line) => h("li", line)),
        ),
      h(
        "p.hint",
        story.length
          ? _("Average damage is taken off, until you type the real hit points.")
          : _("Roll your own dice, and tap what came up to go on."),
      ),
      h(
        ".row.fields",
        ["actor", "foe"].map(hitPoints),
        story.length > 0 && button(_("Step back"), back),
      ),
      not_automated_text && h("p.callout", not_automated_text),
    );
  }
}
