// Setting up a fight: the picker on one side, and what has been chosen on the other.

import { catalogueOf, get, post, put } from "../api.js";
import { goToFight } from "../home.js";
import { creaturePicker } from "../library/picker.js";
import { openSimulation } from "../simulation.js";
import { button, card, textInput } from "../ui/controls.js";
import { announce, askWhich, notify } from "../ui/dialog.js";
import { debounced, draw, h } from "../ui/dom.js";
import { screen, showBar } from "../ui/frame.js";
import { _ } from "../ui/i18n.js";
import {
  FOES,
  PARTY,
  addPicks,
  clearForNextFight,
  draft,
  encounterChoice,
  hasUnsavedChanges,
  keepDraft,
  markSaved,
  namingEntry,
  simulationChoice,
  useDraft,
} from "./draft.js";
import { settleFigures, withFigures } from "./figures.js";
import { setupMap } from "./map.js";
import { rosterView } from "./roster.js";
import { rulesView, sceneView } from "./scene.js";

/** With `id`, of that prepared encounter. */
export async function openSetup(signal, id) {
  const prepared = id && (await get(`encounters/${id}`));
  if (signal.aborted) return;
  useDraft(prepared);
  const [picker, roster, scene, rules] = Array.from({ length: 4 }, () => h(".stack"));
  const footer = h(".launch");
  const picking = {};
  let parties, catalogue;
  const members = () => parties.find((party) => party.id === draft.party)?.members ?? [];
  const map = setupMap(members, refresh);
  const refreshMap = debounced(() => !signal.aborted && map.refresh());

  async function refresh() {
    if (catalogue?.rules !== draft.rules) await changeEdition();
    await settleFigures();
    if (signal.aborted) return;
    if (prepared && !draft.prepared.saved) markSaved(prepared);
    draw(roster, rosterView(parties, { catalogue, refresh, reloadParties, recount }));
    draw(scene, sceneView(catalogue, parties, refresh, recount));
    draw(rules, rulesView(catalogue, refresh));
    recount();
  }

  function recount() {
    keepDraft();
    draw(footer, launchControls(parties, refresh));
    refreshMap();
  }

  async function changeEdition() {
    catalogue = await catalogueOf(draft.rules);
    const applies = ([name]) => catalogue.settings.some((setting) => setting.id === name);
    draft.settings = Object.fromEntries(Object.entries(draft.settings).filter(applies));
    const destinations = [destination(_("Party"), PARTY), destination(_("Foes"), FOES)];
    draw(picker, creaturePicker(catalogue, destinations, adoptEdition, picking));
  }

  // The first stat blocks pasted tell the edition by their layout.
  function adoptEdition(edition, count) {
    if (draft.party !== null || draft.entries.length > count) return;
    draft.rules = edition;
    refresh();
  }

  function destination(label, side) {
    const take = async (picks) => {
      addPicks(side, await Promise.all(picks.map(withFigures)));
      announce(`${label}: ${picks.map((pick) => pick.card.label).join(", ")}`);
      return refresh();
    };
    return { label, take };
  }

  async function reloadParties() {
    parties = await get("parties");
    if (!parties.some(({ id }) => id === draft.party)) draft.party = null;
    await refresh();
  }

  await reloadParties();
  if (signal.aborted) return;
  // Another window may have changed the party, which is the one that will fight.
  const catchUp = async () =>
    JSON.stringify(await get("parties")) !== JSON.stringify(parties) && reloadParties();
  window.addEventListener("focus", catchUp, { signal });
  showBar(prepared ? _("Prepared encounter") : _("New fight"));
  draw(
    screen,
    h(
      ".page.setup",
      h(".stack", card(_("Rules"), rules), card(_("Add creatures"), picker)),
      h(".stack", card(_("Who fights"), roster), card(_("Where"), scene, map.view)),
    ),
    footer,
  );
}

/** A new one clears the way for the next; one that was reopened stays on the screen. */
async function save() {
  const saved = await (draft.prepared ? saveOver() : post("encounters", encounterChoice()));
  if (!saved) return;
  if (draft.prepared) markSaved(saved);
  else clearForNextFight();
  const travels = Boolean(draft.prepared) && location.hash !== `#/encounters/${saved.id}`;
  if (travels) location.hash = `#/encounters/${saved.id}`;
  notify(_("“{title}” is saved, and waits on the first screen.", saved), { good: true, travels });
}

async function saveOver() {
  const { id, revision } = draft.prepared;
  try {
    return await put(`encounters/${id}`, { ...encounterChoice(), revision });
  } catch (error) {
    if (!["stale-encounter", "no-such-encounter"].includes(error.problem?.code)) throw error;
    const choices = [{ id: "copy", label: _("Save as another encounter"), look: "primary" }];
    const chosen = await askWhich(_("Save for later"), h("p", error.message), choices);
    return chosen && post("encounters", encounterChoice());
  }
}

function launchControls(parties, refresh) {
  const named = (error) => Promise.reject(namingEntry(error));
  const strength = (side) =>
    draft.entries.reduce((sum, entry) => sum + (entry.side === side ? Number(entry.count) || 0 : 0), 0);
  const friends =
    strength(PARTY) + (parties.find(({ id }) => id === draft.party)?.members.length ?? 0);
  const foes = strength(FOES);
  const disabled = !(friends && foes);
  const start = async () => {
    const view = await post("fights", encounterChoice()).catch(named);
    if (!draft.prepared) clearForNextFight();
    goToFight(view);
  };
  const unsaved = h(
    "span",
    { hidden: !draft.prepared || !hasUnsavedChanges() },
    ` · ${_("not saved")}`,
  );
  const simulate = () => openSimulation(simulationChoice(), { explain: namingEntry });
  const oninput = ({ target }) => {
    draft.title = target.value;
    keepDraft();
    unsaved.hidden = !draft.prepared || !hasUnsavedChanges();
  };
  const label = _("Title (optional)");
  return [
    textInput({
      value: draft.title,
      placeholder: label,
      "aria-label": label,
      key: "title",
      oninput,
    }),
    h(
      "span.hint",
      _("{friends} against {foes}", { friends, foes }),
      unsaved,
    ),
    button(_("Simulate"), simulate, { disabled, look: "large" }),
    button(_("Save for later"), () => save().then(refresh, named), {
      disabled: !foes,
      look: "large",
    }),
    button(_("Start the fight"), start, { disabled, look: "primary large" }),
  ];
}
