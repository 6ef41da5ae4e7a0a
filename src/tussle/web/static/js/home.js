// The first screen: a new fight, the saved ones, the parties and the examples.

import { get, post, remove } from "./api.js";
import { openParty, woundsOf } from "./library/party.js";
import { openFile } from "./opening-files.js";
import { ownDataCard } from "./own-data.js";
import { preparedCard } from "./prepared.js";
import { quickCards } from "./quick/cards.js";
import { button, card, fileButton, fold, iconButton } from "./ui/controls.js";
import { confirmThen } from "./ui/dialog.js";
import { draw, groupBy, h } from "./ui/dom.js";
import { screen, showBar } from "./ui/frame.js";
import { _, language, ngettext } from "./ui/i18n.js";
import { icon } from "./ui/icons.js";

const RECENT_FIGHTS = 6;

export function goToFight(view) {
  location.hash = `#/fights/${view.id}`;
}

/** What needs no answer is drawn at once: in the site, the first answer takes seconds. */
export async function openHome(signal) {
  const saved = h(".columns", { hidden: true });
  const gallery = h("section.stack");
  showBar(_("Game table"));
  draw(
    screen,
    h(
      ".page.stack",
      h(
        "section.welcome",
        h(
          ".grow",
          h("h2", _("Roll initiative.")),
          h("p", _("Surprise, turns and the grapple, by the rules and with exact odds.")),
        ),
        h(
          ".row",
          h("a.button.primary.large", { href: "#/new" }, icon("plus"), _("New fight")),
          fileButton(_("Open a file"), ".json,.toml", (file) => openFile(file, goToFight), {
            title: _("An exported fight (.json) or an encounter (.toml)"),
          }),
        ),
      ),
      quickCards(),
      saved,
      gallery,
      ownDataCard(() => showSaved(saved)),
    ),
  );
  await showSaved(saved);
  if (signal.aborted) return;
  const byEdition = [...groupBy(await get("examples"), (example) => example.edition)];
  draw(
    gallery,
    h("h2", _("Try an example")),
    byEdition.sort((a, b) => b[1].length - a[1].length).map(exampleGroup),
  );
}

async function showSaved(region) {
  const [fights, parties, encounters] = await Promise.all(
    ["fights", "parties", "encounters"].map((path) => get(path)),
  );
  const reload = () => showSaved(region);
  draw(
    region,
    preparedCard(encounters, reload),
    fights.length > 0 && card(_("Saved fights"), fightList(fights, reload)),
    parties.length > 0 &&
      card(
        _("Parties"),
        h(
          "ul.list",
          parties.map((party) => partyRow(party, reload)),
        ),
      ),
  );
  region.hidden = !region.firstChild;
}

function exampleGroup([edition, examples]) {
  const tile = ({ id, title, text }) =>
    button(
      [h("strong", title), h("span.hint", text)],
      async () => goToFight(await post("fights", { example: id })),
      {
        look: "example",
        key: `example:${id}`,
      },
    );
  return [h("h3", edition), h(".examples", examples.map(tile))];
}

function fightList(fights, reload) {
  const rows = fights.map((fight) => fightRow(fight, reload));
  const older = rows.slice(RECENT_FIGHTS);
  return [
    h("ul.list", rows.slice(0, RECENT_FIGHTS)),
    older.length > 0 &&
      fold(
        "older",
        ngettext("{count} older fight", "{count} older fights", older.length),
        h("ul.list", older),
      ),
  ];
}

function fightRow({ id, title, round, over, changed }, reload) {
  const when = new Date(changed).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const stage = over ? _("finished") : round ? _("in round {round}", { round }) : _("just begun");
  const erase = () =>
    confirmThen(_("Delete “{name}” for good?", { name: title }), _("Delete"), () =>
      remove(`fights/${id}`).then(reload),
    );
  return h(
    "li",
    h(
      "a.entry",
      { href: `#/fights/${id}` },
      h("strong", title),
      h("span.hint", `${stage} · ${when}`),
    ),
    iconButton("bin", _("Delete “{name}”", { name: title }), erase),
  );
}

function partyRow(party, reload) {
  const members = party.members.map((member) => `${member.label} ${woundsOf(member)}`).join(", ");
  const label = [h("strong", party.name), h("span.hint", members)];
  return h(
    "li",
    button(label, () => openParty(party, reload), { look: "entry", key: `party:${party.id}` }),
  );
}
