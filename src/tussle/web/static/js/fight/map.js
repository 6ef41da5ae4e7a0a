// The map at the game master's hand: moving, placing, walls and areas, by pointer or by keys.

import { button, inlineField, segments, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";
import { Viewport } from "../ui/viewport.js";
import { squaresAsked } from "./aiming.js";
import { effectStrength, sourceChoice } from "./effects.js";
import { groundTools } from "./ground.js";
import { aim, stated, targetOf } from "./options.js";
import { spellTools } from "./spells.js";

export class MapPanel {
  #area = "";

  constructor(session) {
    this.session = session;
    this.viewport = new Viewport(() => session.update());
  }

  view() {
    const { session } = this;
    const { map, holds, current, actions } = session.view;
    if (!map) return null;
    const groups = this.#toolGroups();
    const tools = groups.flatMap(([, members]) => members);
    const asked = squaresAsked(session.view);
    const tool = asked.length
      ? this.#answerTool(asked)
      : (tools.find(({ id }) => id === session.tool) ?? this.#usualTool(groups));
    const target = actions && targetOf(session);
    const describe = (name) => {
      const { label, side, down } = session.combatant(name);
      const aimed = session.selected.size ? session.selected.has(name) : name === target;
      return { label, down, colour: session.colourOf(side), current: name === current, aimed };
    };
    const reach = asked.length ? asked.map(({ square }) => square) : map.reach;
    const choose = (id) => session.update(() => (session.tool = id));
    return h(
      "section.map",
      { "aria-label": _("Map") },
      h(
        ".row.tight",
        groups.map(
          ([label, members]) => members.length > 0 && segments(label, members, tool.id, choose),
        ),
        tool.control?.(),
        this.#doors(),
      ),
      this.viewport.frame({ ...map, reach }, holds, describe, tool.use, current),
      h(".map-foot", h("p.hint", { id: "map-hint" }, tool.hint), this.viewport.buttons()),
    );
  }

  /** Never one that overrides the rules, once the fight is on. */
  #usualTool([[, moves], [, [place]]]) {
    const { session } = this;
    const pick = {
      hint: _("Click a token to make it the target."),
      use: (_square, name) =>
        name && session.view.actions && session.update(() => aim(session, name)),
    };
    const move = moves.find(({ id }) => id === "move");
    return move ?? (session.view.phase === "opening" ? place : pick);
  }

  #answerTool(asked) {
    const use = (clicked) => {
      const chosen = asked.find(({ square }) => String(square) === String(clicked));
      return chosen && this.session.step("answer", { reply: chosen.reply });
    };
    return { hint: _("Click one of the shaded squares."), use };
  }

  #doors() {
    const { door = [] } = this.session.view.scene.data;
    const swing = ({ name }) => {
      const label = _("Open or shut: {name}", { name: name === "door" ? _("door") : name });
      return button(label, () => this.session.act({ kind: "door", name }), { look: "small" });
    };
    return door.map(swing);
  }

  #areas() {
    return this.session.effects
      .filter((effect) => effect.radius > 0)
      .map(({ name, label }) => ({ id: name, label }));
  }

  #areaChoice() {
    const onchange = ({ target }) => (this.#area = target.value);
    return select(this.#areas(), this.#area, { "aria-label": _("Effect"), key: "area", onchange });
  }

  /** An escape, a throw or a drag is a way to move too: each ends on a square. */
  #waysToMove() {
    const { actions } = this.session.view;
    if (!actions) return [];
    const isListed = ({ action, target }) =>
      !target && actions.moves.some(({ id }) => id === action.kind);
    const aimed = actions.options.filter(
      (option) => option.lacks === "square" && !option.refusal && !isListed(option),
    );
    return [...actions.moves, ...aimed];
  }

  /** A tool that spends an action or sets something off is put away once it has. */
  async #once(action) {
    const { session } = this;
    if (await session.act(action)) session.update(() => (session.tool = null));
  }

  #toolGroups() {
    const { session } = this;
    const { current, combatants, scene } = session.view;
    const move = ({ id, label, verb, action = { kind: id }, lacks }) => ({
      id,
      label: action.target === current ? verb : label,
      hint: lacks
        ? _("Click the square where it should end.")
        : _("Click a square to go there, or a token to make it the target."),
      control: () =>
        lacks &&
        button(_("Any square"), () => this.#once(stated(session, action)), { look: "small" }),
      use: (to, name) => this.#clicked(action, to, name),
    });
    const place = {
      id: "place",
      label: _("Place"),
      hint: _("Click a token, then the square to put it on. No rule applies."),
      use: async (to, name) => {
        const [target] = session.selected;
        if (!name && target) await session.act({ kind: "place", target, to });
        session.update(() => (session.selected = new Set(name ? [name] : [])));
      },
    };
    const strength = effectStrength("area");
    const source = sourceChoice(combatants, current, `area-source:${current}`);
    const area = {
      id: "area",
      label: _("Area"),
      hint: _("Click the centre of the effect."),
      control: () => [this.#areaChoice(), inlineField(_("From"), source), strength.controls],
      use: (to) => {
        const effect = this.#area || this.#areas()[0].id;
        return this.#once({ kind: "effect", effect, to, name: source.value, ...strength.keys() });
      },
    };
    const ground = groundTools(scene.data, (keys) => session.act({ kind: "scene", scene: keys }));
    return [
      [_("Ways to move"), this.#waysToMove().map(move)],
      [_("Changes to the map"), [place, ...ground, area]],
      [_("Spell"), spellTools(session, (action) => this.#once(action))],
    ];
  }

  #clicked(action, to, name) {
    const { session } = this;
    if (name && name !== session.view.current) return session.update(() => aim(session, name));
    // One that drags a foe may stay where it is, and only swing the foe round.
    return this.#once(stated(session, name && action.target ? action : { ...action, to }));
  }

  centre() {
    this.viewport.centre();
  }
}
