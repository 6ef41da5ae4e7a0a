// The card that answers "who is surprised?": two sides, a terrain and its light.

import { catalogueOf, post } from "../api.js";
import { sceneFields } from "../setup/scene.js";
import {
  button,
  checkbox,
  field,
  form,
  iconButton,
  numberInput,
  segments,
  submit,
  valueIn,
} from "../ui/controls.js";
import { announce } from "../ui/dialog.js";
import { byKey, draw, h } from "../ui/dom.js";
import { screen, showBar } from "../ui/frame.js";
import { _, ngettext } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { asked, creatureIn, creatureText, shareButton, showInAddress } from "./address.js";
import { chooseCreatures, labelOf, nameOrFigures } from "./creature-field.js";
import { chanceRow } from "./duel.js";
import { asker } from "./panel.js";
import { editions, remembered } from "./remembered.js";

const SIDES = ["party", "foes"];

function questionInAddress() {
  const keys = asked();
  const member = (text) => {
    const [, count = 1, creature] = text.match(/^(?:(\d+)\*)?(.*)$/s);
    return { creature: creatureIn(creature), count: Number(count) };
  };
  return {
    rules: keys.get("rules") ?? remembered.get().rules ?? "3.5",
    sides: Object.fromEntries(SIDES.map((side) => [side, keys.getAll(side).map(member)])),
    hiding: new Set(keys.size ? keys.getAll("hiding") : ["foes"]),
    terrain: keys.get("terrain") ?? "sparse-forest",
    conditions: keys.getAll("condition"),
    distance: keys.get("distance"),
    seed: keys.get("seed"),
  };
}

export async function openSurprise(signal) {
  await new SurpriseCard(signal).open();
}

class SurpriseCard {
  constructor(signal) {
    this.signal = signal;
    this.question = questionInAddress();
    this.odds = asker("quick/surprise", signal);
    this.rolls = asker("quick/surprise/roll", signal);
    this.members = Object.fromEntries(SIDES.map((side) => [side, h("ul.list")]));
    this.scene = h("section.card");
    this.chances = h("section.card.surprise-odds");
    this.rolled = h("section.card.surprise-roll");
  }

  async open() {
    showBar(_("Who is surprised?"));
    const sides = [this.sideView("party", _("Party")), this.sideView("foes", _("Foes"))];
    const results = h(".stack", this.chances, this.rolled);
    const page = h(".quick-results", h(".stack", sides, this.scene), results);
    draw(screen, h(".page.stack.quick", page));
    await this.refresh();
  }

  sideView(side, title) {
    const { input, names } = nameOrFigures(side, () => this.question.rules, {
      "aria-label": `${title}: ${_("a name or figures")}`,
      placeholder: side === "party" ? _("Mira: Spot +7, Listen +5") : _("Tiger"),
    });
    const add = (creatures) => {
      for (const creature of creatures) {
        const same = (each) => creatureText(each.creature) === creatureText(creature);
        const known = this.question.sides[side].find(same);
        if (known) known.count += 1;
        else this.question.sides[side].push({ creature, count: 1 });
      }
      return this.change({ rules: creatures[0].rules ?? this.question.rules });
    };
    const addTyped = () => {
      const typed = input.value.trim();
      input.value = "";
      if (typed) add([typed]);
    };
    const onchange = ({ target }) => {
      this.question.hiding[target.checked ? "add" : "delete"](side);
      this.change({});
    };
    const pick = () => chooseCreatures(title, this.question.rules, add, true);
    const hides = { checked: this.question.hiding.has(side), key: `${side}:hiding`, onchange };
    return h(
      "section.card",
      h(
        ".row",
        h("h2.grow", title),
        checkbox(_("Hiding"), hides),
        button(_("Pick…"), pick, { key: `${side}:pick`, "aria-label": `${_("Pick…")} ${title}` }),
      ),
      this.members[side],
      form(
        addTyped,
        h(
          ".creature-row",
          input,
          submit(_("Add"), { key: `${side}:add`, "aria-label": `${_("Add")}: ${title}` }),
        ),
        names,
      ),
    );
  }

  memberRow(side, member, index) {
    const name = labelOf(member.creature);
    const onchange = ({ target }) => {
      member.count = valueIn(target) ?? 1;
      this.change({});
    };
    const remove = () => {
      this.question.sides[side].splice(index, 1);
      byKey(side).focus();
      this.change({});
    };
    const edit = () => {
      byKey(side).value = name;
      remove();
    };
    const count = { min: 1, value: member.count, key: `${side}:${index}`, onchange };
    return h(
      "li",
      h("span.grow", name),
      numberInput({ ...count, "aria-label": _("How many: {name}", { name }) }),
      typeof member.creature === "string" && iconButton("edit", _("Edit “{name}”", { name }), edit),
      iconButton("close", _("Remove “{name}”", { name }), remove),
    );
  }

  /** A roll holds only for the question that it was made for. */
  change(keys) {
    Object.assign(this.question, { seed: null }, keys);
    return this.refresh();
  }

  get encounter() {
    const { rules, sides, hiding, terrain, conditions, distance } = this.question;
    const combatant = SIDES.flatMap((side) =>
      sides[side].map((member) => ({ ...member, side, hiding: hiding.has(side) })),
    );
    const scene = { terrain: terrain || "indoors", conditions, ...(distance && { distance }) };
    return { rules, map: "none", scene, combatant };
  }

  async refresh() {
    const { rules, sides, hiding, terrain, conditions, distance, seed } = this.question;
    const text = ({ creature, count }) => (count === 1 ? "" : `${count}*`) + creatureText(creature);
    showInAddress("surprise", [
      ...SIDES.flatMap((side) => sides[side].map((member) => [side, text(member)])),
      ...[...hiding].map((side) => ["hiding", side]),
      ...conditions.map((condition) => ["condition", condition]),
      ...Object.entries({ terrain: terrain || "indoors", distance, rules, seed }),
    ]);
    for (const side of SIDES)
      draw(
        this.members[side],
        sides[side].map((member, index) => this.memberRow(side, member, index)),
      );
    this.showAnswers();
    const catalogue = await catalogueOf(rules);
    if (rules === this.question.rules && !this.signal.aborted) this.drawScene(catalogue);
  }

  drawScene(catalogue) {
    const { rules, distance } = this.question;
    const onchange = ({ target }) => this.change({ distance: valueIn(target) });
    const feet = numberInput({ min: 5, step: 5, value: distance ?? "", key: "distance", onchange });
    const choose = (chosen) => {
      remembered.set({ rules: chosen });
      return this.change({ rules: chosen });
    };
    draw(
      this.scene,
      h(".row", h("h2.grow", _("Where")), segments(_("Edition"), editions(), rules, choose)),
      sceneFields(
        catalogue,
        this.question,
        (keys) => this.change(keys),
        field(_("Distance, ft"), feet),
      ),
    );
  }

  showAnswers() {
    const { encounter, question } = this;
    const title = h("h2", _("The chances"));
    this.odds.drop();
    this.rolls.drop();
    this.rolled.hidden = true;
    if (SIDES.some((side) => !question.sides[side].length)) {
      this.chances.ariaBusy = false;
      draw(this.chances, title, h("p.hint", _("Put someone on each side.")), this.example());
      return;
    }
    this.odds.ask({ encounter }, ({ waiting, answer, problem }) => {
      this.chances.ariaBusy = Boolean(waiting);
      if (problem)
        draw(
          this.chances,
          title,
          h("p.callout.bad", { role: "alert" }, problem.reason || problem.text),
        );
      else
        draw(
          this.chances,
          title,
          answer ? oddsView(answer) : h("p.hint", _("Working it out…")),
          this.buttons(),
        );
    });
    if (question.seed !== null)
      this.rolls.ask(
        { encounter, seed: Number(question.seed) },
        ({ answer }) => answer && this.showRoll(answer),
      );
  }

  example() {
    const one = (creature) => ({ creature, count: 1 });
    const sides = { party: [_("Fighter"), _("Rogue")].map(one), foes: [one(_("Tiger"))] };
    const load = () => this.change({ sides, terrain: "dense-forest", conditions: ["moonlight"] });
    return h(".row", button(_("A tiger in the night"), load, { look: "chip" }));
  }

  buttons() {
    const roll = async () => {
      const { encounter } = this;
      const { seed } = await post("quick/surprise/roll", { encounter });
      if (JSON.stringify(encounter) === JSON.stringify(this.encounter))
        await this.change({ seed: String(seed) });
    };
    const fight = async () => {
      const { encounter, question } = this;
      const view = await (question.seed === null
        ? post("fights", { encounter })
        : post("quick/surprise/fight", { encounter, seed: Number(question.seed) }));
      location.hash = `#/fights/${view.id}`;
    };
    return h(
      ".row",
      button([icon("die"), _("Roll it")], roll, { look: "primary", key: "roll" }),
      button(_("Make it a fight"), fight),
      shareButton(),
    );
  }

  showRoll({ text, lines }) {
    this.rolled.hidden = false;
    draw(
      this.rolled,
      h("h2", text),
      h(
        "ul.sighting",
        lines.map((line) => h("li", line)),
      ),
    );
    announce(text);
    this.rolled.scrollIntoView({ block: "nearest" });
  }
}

function oddsView({ samples, openings, combatants, notes }) {
  const sampled = ngettext(
    "From {count} rolled sighting.",
    "From {count} rolled sightings.",
    samples,
  );
  return [
    h("ul.chances", openings.map(chanceRow)),
    h("h3", _("Each one’s chance to be surprised")),
    h(
      "ul.chances",
      combatants.map(({ label, surprised }) => chanceRow({ ...surprised, text: label })),
    ),
    [`${sampled} ${_("A skill that a line of figures leaves out is untrained.")}`, ...notes].map(
      (note) => h("p.hint", note),
    ),
  ];
}
