// The players' view. It draws what the server sends, and the server sends only what they know.

import { follow } from "./api.js";
import { boardView } from "./ui/board.js";
import { clearNotices, notify } from "./ui/dialog.js";
import { draw, h } from "./ui/dom.js";
import { screen, showBar } from "./ui/frame.js";
import { _, capital } from "./ui/i18n.js";
import { icon } from "./ui/icons.js";
import { badge, hitPoints, initiativeCount, nonlethalTag, plainLine } from "./ui/status.js";

const LOG_LINES = 40;

let shown = "";

function show(view) {
  if (shown === JSON.stringify(view)) return;
  shown = JSON.stringify(view);
  const { heading, combatants, current, prompt, heard, holds, map, log } = view;
  showBar(_("Players’ view"), combatants.length ? heading : "");
  if (!combatants.length) return draw(screen, h("p.empty.waiting", heading));
  const named = (name) => combatants.find((one) => one.name === name);
  const describe = (name) => ({
    ...named(name),
    colour: colourOf(named(name)),
    current: name === current,
  });
  const lines = h(
    ".told",
    { tabindex: 0, role: "group", "aria-label": _("Log"), key: "log" },
    h("ol.log", log.slice(-LOG_LINES).map(plainLine)),
  );
  draw(
    screen,
    h(
      ".audience",
      prompt && h("p.prompt", icon("die"), capital(prompt)),
      h(
        "section.card.lineup",
        { tabindex: 0, key: "order" },
        h("h2", _("Initiative")),
        h(
          "ol.order",
          combatants.map((one) => row(one, current)),
        ),
        heard && h("p.callout", _("Something is there, but nobody has seen it.")),
      ),
      h(
        ".stack",
        map && h(".board-frame", boardView(map, holds, describe)),
        holds.length > 0 &&
          h(
            "ul.holds",
            holds.map(({ text }) => h("li.hold", icon("hold"), capital(text))),
          ),
        h("section.card", h("h2", _("Log")), lines),
      ),
    ),
  );
  lines.scrollTop = lines.scrollHeight;
  const lineup = screen.querySelector(".lineup");
  const acting = lineup.querySelector('[aria-current="true"]');
  if (acting) lineup.scrollTop = acting.offsetTop - lineup.offsetTop - lineup.clientHeight / 2;
}

function colourOf({ own }) {
  return own ? 0 : 1;
}

function row(one, current) {
  const { name, label, health, down, conditions, numbers } = one;
  const wounds = numbers && [
    health.id !== "healthy" && h("span.tag.bad", health.label),
    nonlethalTag(numbers),
  ];
  return h(
    "li.combatant",
    { "data-side": colourOf(one), "aria-current": name === current, is: { out: down } },
    initiativeCount(numbers?.initiative ?? null),
    h("span.name", label),
    h(
      ".row.tight.tags",
      wounds,
      conditions.map((entry) => badge(entry)),
    ),
    numbers ? hitPoints(numbers) : h("span.hp.hint", health.label),
  );
}

follow("players/view", show, (linked) =>
  linked ? clearNotices() : notify(_("The link to the table is lost. Trying again…")),
);
