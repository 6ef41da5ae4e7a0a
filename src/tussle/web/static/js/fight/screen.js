// A fight: the order, the stage on which the turn is played, and the log.

import { catalogueOf, follow, get, post } from "../api.js";
import { button } from "../ui/controls.js";
import { draw, h } from "../ui/dom.js";
import { screen, showBar } from "../ui/frame.js";
import { _ } from "../ui/i18n.js";
import { afterView } from "./after.js";
import { grappleView } from "./grapple.js";
import { isRollCall, rollCallView } from "./initiative.js";
import { focusTurn, listenToKeys } from "./keys.js";
import { logPainter } from "./log.js";
import { MapPanel } from "./map.js";
import { toolButtons } from "./menu.js";
import { openingView } from "./opening.js";
import { orderView } from "./order.js";
import { questionView } from "./question.js";
import { rulingsView } from "./rulings.js";
import { Session } from "./session.js";
import { turnView } from "./turn.js";

export async function openFight(id, signal) {
  const view = await get(`fights/${id}`);
  const [catalogue, effects] = await Promise.all([
    catalogueOf(view.rules),
    get("effects", { rules: view.rules }),
    post(`fights/${id}/show`),
  ]);
  if (signal.aborted) return;
  const session = new Session(view, catalogue, effects);
  const paint = layOut(session);
  const stopPainting = session.watch(paint);
  const stopFollowing = follow(`${session.path}/revision`, ({ revision }) => {
    if (revision > session.view.revision && !session.busy) session.reload();
  });
  signal.addEventListener("abort", () => {
    stopPainting();
    stopFollowing();
  });
  listenToKeys(session, signal);
  paint();
}

/** Puts the panes on the screen, and returns the function that fills them. */
function layOut(session) {
  const order = h("section.pane.order-pane", { "aria-label": _("Initiative") });
  const stage = h(".stack");
  const digest = h(".card.digest.narrow-only", { "aria-hidden": true });
  const stagePane = h(".pane.stage-pane", stage, digest);
  const dock = h(".dock");
  const mapPane = h(".pane.map-pane");
  const log = h(".log-lines", { tabindex: 0, role: "group", "aria-label": _("Log") });
  const logPane = h("section.pane.log-pane", h(".pane-head", h("h2", _("Log"))), log);
  const tabs = h("nav.tabs.narrow-only", { "aria-label": _("Panes") });
  const frame = h(".fight", order, stagePane, dock, mapPane, logPane, tabs);
  const paintLog = logPainter(session, log, digest);
  const map = new MapPanel(session);
  let shown = null;

  // A narrow screen shows one pane at a time.
  function showPane(chosen) {
    const panes = {
      order: _("Initiative"),
      stage: _("Turn"),
      ...(session.view.map && { map: _("Map") }),
      log: _("Log"),
    };
    frame.dataset.pane = chosen;
    draw(
      tabs,
      Object.entries(panes).map(([id, label]) =>
        button(label, () => showPane(id), { look: "quiet", "aria-pressed": id === chosen }),
      ),
    );
    log.scrollTop = log.scrollHeight;
    if (chosen === "map") map.centre();
  }

  session.showPane = showPane;
  draw(screen, frame);
  showPane("stage");
  return () => {
    const { view } = session;
    showBar(view.title, view.heading, toolButtons(session));
    draw(order, orderView(session));
    draw(dock, rulingsView(session));
    draw(stage, momentView(session), openingView(session), grappleView(session));
    draw(mapPane, map.view());
    paintLog();
    revealTarget(stage);
    const isNewQuestion = view.question && view.revision !== shown?.revision;
    const isNewTurn = view.current !== shown?.current;
    if (isNewQuestion) showPane("stage");
    if (isNewQuestion || isNewTurn) stagePane.scrollTop = 0;
    if (isNewTurn)
      order.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
    if (isNewQuestion || document.activeElement === document.body) focusTurn();
    shown = view;
  };
}

function momentView(session) {
  const { question, actions } = session.view;
  if (question) return isRollCall(session) ? rollCallView(session) : questionView(session);
  return actions ? turnView(session) : afterView(session);
}

/** On a phone the targets are one row that scrolls sideways. */
function revealTarget(stage) {
  const chosen = stage.querySelector('.swipe [aria-pressed="true"]');
  if (chosen)
    chosen.parentElement.scrollLeft = chosen.offsetLeft - chosen.parentElement.clientWidth / 3;
}
