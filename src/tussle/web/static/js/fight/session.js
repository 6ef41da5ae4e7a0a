// The fight on the screen: the server's latest view, what is picked in it, and the way to step.

import { ApiError, get, getLatest, post } from "../api.js";
import { button } from "../ui/controls.js";
import { clearNotices, notify, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";

export class Session {
  /** Those whom the next ruling is for. */
  selected = new Set();
  /** What the game master states about the next action: flanking, cover, whom it provokes. */
  toggles = new Set();
  threats = new Set();
  /** The target that the toggles were stated for. */
  toggledFor = null;
  /** The target that each combatant was last aimed at. */
  targets = new Map();
  /** Whether each caster's list of spells was left unfolded. */
  spellsOpen = new Map();
  /** What a click on the map does. */
  tool = null;
  /** The totals called out for a roll of the whole party, and not yet asked for. */
  called = new Map();
  /** On a narrow screen, brings that pane to the front. */
  showPane = () => {};
  busy = false;
  #listeners = [];
  #answers = new Map();
  #odds = {};
  #queue = Promise.resolve();

  constructor(view, catalogue, effects) {
    Object.assign(this, { view, catalogue, effects, path: `fights/${view.id}` });
  }

  /** Calls `listener` on every change, until the function returned is called. */
  watch(listener) {
    this.#listeners.push(listener);
    return () => this.#listeners.splice(this.#listeners.indexOf(listener), 1);
  }

  /** Makes a change to what is picked, if one is given, and draws the screen again. */
  update(change = () => {}) {
    change();
    for (const listener of [...this.#listeners]) listener();
  }

  combatant(name) {
    return this.view.combatants.find((one) => one.name === name);
  }

  rulingEntry(kind) {
    return this.catalogue.rulings.find((ruling) => ruling.kind === kind);
  }

  /** Which of the side colours it wears. The players have the first. */
  colourOf(side) {
    const others = this.view.sides
      .map(({ id }) => id)
      .filter((id) => id !== this.view.players_side);
    const skipped = others.length < this.view.sides.length ? 1 : 0;
    return (others.indexOf(side) + skipped) % 4;
  }

  /** Reads something more about the view in hand, once however often it is drawn. */
  ask(topic, query = {}) {
    const key = JSON.stringify([topic, query]);
    if (!this.#answers.has(key)) {
      const { revision } = this.view;
      // What was asked about an earlier view may rightly be refused by now.
      const unlessLate = (error) => {
        this.#answers.delete(key);
        if (revision === this.view.revision && !this.busy) throw error;
      };
      this.#answers.set(key, get(`${this.path}/${topic}`, query).catch(unlessLate));
    }
    return this.#answers.get(key);
  }

  /** The same for the odds on the buttons, of which only the last asked for are wanted. */
  odds(query) {
    const { revision } = this.view;
    const key = JSON.stringify([revision, query]);
    const unlessLate = (error) => {
      if (this.#odds.key === key) this.#odds = {};
      if (error.problem?.code !== "stale-revision" && revision === this.view.revision) throw error;
    };
    if (this.#odds.key !== key) {
      const answer = getLatest(`${this.path}/odds`, { ...query, revision }).catch(unlessLate);
      this.#odds = { key, answer };
    }
    return this.#odds.answer;
  }

  async reload() {
    const view = await get(this.path);
    if (!this.busy && view.revision > this.view.revision) this.#show(view);
  }

  /** False where nothing was done: another step was under way, or this tab was behind. */
  async step(verb, body = {}) {
    if (this.busy) return false;
    this.#setBusy(true);
    let view;
    try {
      view = await post(`${this.path}/${verb}`, { ...body, revision: this.view.revision });
    } catch (error) {
      if (error.problem?.code !== "stale-revision") throw error;
      this.#show(await get(this.path));
      notify(_("The fight has moved on in another window. This is where it stands now."));
      return false;
    } finally {
      this.#setBusy(false);
    }
    clearNotices();
    this.#show(view);
    return true;
  }

  /** An action or a ruling. One that a rule forbids is offered again, as a ruling. */
  async act(action, how = {}) {
    try {
      return await this.step("act", { action, ...how });
    } catch (error) {
      if (!(error instanceof ApiError && error.problem.waivable)) throw error;
      return (await askToAllow(error.message)) && this.step("act", { action, ...how, allow: true });
    }
  }

  /** Runs `work` after all that was queued before it, so that quick typing loses no step. */
  inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done.then((outcome) => outcome);
  }

  #setBusy(busy) {
    this.busy = busy;
    document.getElementById("screen").setAttribute("aria-busy", busy);
  }

  #show(view) {
    if (view.current !== this.view.current || view.round !== this.view.round) {
      this.tool = null;
      this.toggles.clear();
      this.threats.clear();
    }
    this.view = view;
    this.#answers.clear();
    for (const name of this.selected) if (!this.combatant(name)) this.selected.delete(name);
    this.update();
  }
}

function askToAllow(reason) {
  return new Promise((resolve) => {
    const dialog = openDialog(_("The rules forbid it"), { onclose: () => resolve(false) });
    const allow = () => {
      resolve(true);
      dialog.close();
    };
    dialog.show(
      h("p", reason),
      h(
        ".row.end",
        button(_("Allow anyway"), allow),
        button(_("Cancel"), dialog.close, { look: "primary", autofocus: true }),
      ),
    );
  });
}
