// The map of a fight that is being set up: where everyone stands, and the ground.

import { post } from "../api.js";
import { groundTools } from "../fight/ground.js";
import { button, segments } from "../ui/controls.js";
import { draw, h, latest } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";
import { Viewport } from "../ui/viewport.js";
import { draft, encounterChoice, GROUND, namingEntry, PARTY } from "./draft.js";

/** `changed` is called after each edit, and `members()` gives the saved party's. */
export function setupMap(members, changed) {
  const view = h("section.map", { "aria-label": _("Map") });
  const viewport = new Viewport(paint);
  let [layout, problem, toolId, picked] = [null, "", "place", null];
  let editing = Promise.resolve();

  const layOut = () => post("encounters/layout", encounterChoice());
  const refresh = latest(
    () => (draft.map === "grid" ? layOut().catch(namingEntry) : null),
    (found) => {
      [layout, problem] = found instanceof Error ? [null, found.message] : [found, ""];
      paint();
    },
  );

  /** The keys that each combatant's square goes in, in the layout's order. */
  function owners() {
    const own = draft.entries.flatMap(({ keys, count }) => Array(count).fill(keys));
    const keysOf = ({ name }) => {
      draft.memberKeys[name] ??= {};
      return draft.memberKeys[name];
    };
    return [...own, ...members().map(keysOf)];
  }

  /** Once anything is drawn, everyone keeps the square shown. A refused edit changes nothing. */
  async function apply(change, moved) {
    const { scene, memberKeys } = structuredClone(draft);
    const squares = draft.entries.map(({ keys }) => keys.at);
    const keysOf = owners();
    const tokenOf = ({ name }) => layout.map.tokens.find((token) => token.name === name);
    layout.combatants.forEach((one, index) => {
      const [keys, token] = [keysOf[index], tokenOf(one)];
      if (!token) return;
      if (keysOf.indexOf(keys) === index) keys.at = [];
      keys.at.push(one.name === moved?.name ? moved.to : [token.x, token.y]);
    });
    const ground = Object.fromEntries(GROUND.map((key) => [key, layout.scene[key]]));
    Object.assign(draft.scene, ground, change, { distance: null });
    try {
      layout = await layOut();
    } catch (error) {
      Object.assign(draft, { scene, memberKeys });
      for (const [index, { keys }] of draft.entries.entries()) keys.at = squares[index];
      throw namingEntry(error);
    }
    changed();
  }

  function clear() {
    for (const keys of owners()) delete keys.at;
    for (const key of GROUND) delete draft.scene[key];
    changed();
  }

  function tools() {
    const place = {
      id: "place",
      label: _("Place"),
      hint: _("Click a token, then its square. The squares then give the distance."),
      use: (to, name) => {
        const moved = !name && picked && { name: picked, to };
        picked = name;
        return moved ? apply({}, moved) : paint();
      },
    };
    return [place, ...groundTools(layout.scene, apply)];
  }

  /** Each click works on the map as the one before it has left it. */
  function use(square, name) {
    const id = toolId;
    const done = editing.then(
      () =>
        layout &&
        tools()
          .find((tool) => tool.id === id)
          .use(square, name),
    );
    editing = done.catch(() => {});
    return done.then(() => {});
  }

  function paint() {
    view.hidden = !layout && !problem;
    const clearing = button(_("Clear the map"), clear, { look: "small" });
    if (!layout) return draw(view, problem && [h("p.callout.bad", problem), h(".row", clearing)]);
    const tool = tools().find(({ id }) => id === toolId);
    const choose = (id) => {
      toolId = id;
      paint();
    };
    const describe = (name) => {
      const { label, side } = layout.combatants.find((one) => one.name === name);
      return { label, colour: side === PARTY ? 0 : 1, aimed: name === picked };
    };
    draw(
      view,
      h(
        ".row.tight",
        segments(_("Changes to the map"), tools(), toolId, choose),
        tool.control?.(),
        clearing,
      ),
      viewport.frame(layout.map, [], describe, use),
      h(".map-foot", h("p.hint", { id: "map-hint" }, tool.hint), viewport.buttons()),
    );
  }

  return { view, refresh };
}
