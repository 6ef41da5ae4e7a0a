// Many fights of one encounter, as charts. The table stays free while they run.

import { get, post, remove } from "./api.js";
import { bar, segments } from "./ui/controls.js";
import { openDialog } from "./ui/dialog.js";
import { draw, h } from "./ui/dom.js";
import { _, capital, number } from "./ui/i18n.js";

const COUNTS = [200, 1000, 10000];
const POLL_MILLISECONDS = 250;

/**
 * `encounter` is what the API takes to name one: {fight}, {prepared}, or {encounter, party}.
 * A fight that is under way is played on from where it stands, unless its start is chosen.
 */
export function openSimulation(encounter, { underWay = false, explain = (error) => error } = {}) {
  let running = null;
  const cancel = () => {
    if (running?.state === "running") remove(`simulations/${running.id}`);
    running = null;
  };
  const dialog = openDialog(_("Simulation"), { modal: false, onclose: cancel });
  const results = h(".stack");

  async function run(count, from) {
    cancel();
    const counts = COUNTS.map((id) => ({ id, label: number(id) }));
    const starts = [
      { id: "here", label: _("From here") },
      { id: "start", label: _("From the start") },
    ];
    dialog.show(
      h(
        ".row",
        h("span.label", _("Fights")),
        segments(_("Fights"), counts, count, (chosen) => run(chosen, from)),
      ),
      underWay && segments(_("Played from"), starts, from, (chosen) => run(count, chosen)),
      encounter.fight &&
        h(
          "p.hint",
          from === "here"
            ? _("As the fight stands now, with its wounds, rulings and newcomers.")
            : _("As the fight was set up, without anything that has happened since."),
        ),
      results,
    );
    const started = await post("simulations", {
      ...encounter,
      count,
      from_here: from === "here",
    }).catch((error) => {
      dialog.close();
      throw explain(error);
    });
    cancel();
    running = started;
    if (!results.isConnected) return cancel();
    while (running === started) {
      draw(results, simulationView(started));
      if (started.state !== "running") break;
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      if (running === started) Object.assign(started, await get(`simulations/${started.id}`));
    }
  }
  return run(COUNTS[1], underWay ? "here" : "start");
}

/** What the figures leave out, since a wizard without spells is not the real wizard. */
export function leftOutView([heading, ...lines]) {
  return heading && h(".callout", h("strong", heading), lines.map((line) => h("p", line)));
}

export function verdictView(verdict) {
  if (!verdict) return null;
  const [text, ...details] = verdict.lines;
  return h(
    ".verdict",
    { is: { callout: verdict.played === "not-main-weapons" } },
    h("strong", text),
    details.map((line) => h("p.hint", line)),
  );
}

function simulationView({ state, done, count, text, verdict, charts }) {
  const label = _("{done} of {count} played", { done: number(done), count: number(count) });
  const progress = {
    role: "progressbar",
    "aria-label": label,
    "aria-valuenow": done,
    "aria-valuemax": count,
  };
  return [
    state === "running" && bar(done / count, progress),
    verdictView(verdict),
    h("p.summary", { is: { callout: state === "failed" } }, text),
    h(".charts", charts.filter((chart) => chart.bars.length).map(chartView)),
  ];
}

function chartView({ title, maximum, bars }) {
  const row = ({ label, value, text }) => [
    h("dt", capital(label)),
    h("dd", bar(maximum ? value / maximum : 0)),
    h("dd.value", text),
  ];
  return h("figure.chart", h("figcaption", h("h3", title)), h("dl", bars.map(row)));
}
