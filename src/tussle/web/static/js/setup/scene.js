// Where the fight happens, and by which rules.

import { settingField } from "../library/rules.js";
import {
  checkbox,
  chip,
  field,
  fold,
  group,
  numberInput,
  segments,
  select,
  valueIn,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _, capital, ngettext } from "../ui/i18n.js";
import { draft } from "./draft.js";

/** Terrain and light. `change` gets the keys of the scene that changed. */
export function sceneFields(catalogue, { terrain = "", conditions = [] }, change, ...more) {
  const terrains = [{ id: "", label: _("Face to face") }, ...catalogue.terrains];
  const condition = ({ id, label }) => {
    const on = conditions.includes(id);
    return chip(capital(label), on, () =>
      change({ conditions: on ? conditions.filter((other) => other !== id) : [...conditions, id] }),
    );
  };
  const onchange = ({ target }) => change({ terrain: target.value });
  return [
    h(
      ".row.fields",
      field(_("Terrain"), select(terrains, terrain, { key: "terrain", onchange })),
      more,
    ),
    group(_("Light and visibility"), h(".row.tight", catalogue.scene_conditions.map(condition))),
  ];
}

export function sceneView(catalogue, parties, refresh, recount) {
  const change = (keys) => {
    Object.assign(draft.scene, keys);
    refresh();
  };
  const oninput = ({ target }) => {
    draft.scene.distance = valueIn(target);
    recount();
  };
  const distance = numberInput({
    min: 5,
    step: 5,
    value: draft.scene.distance ?? "",
    key: "distance",
    oninput,
  });
  const choice = (key, label, choices) => {
    if (!choices.some(({ id }) => id === draft.scene[key])) delete draft.scene[key];
    return field(
      label,
      select([{ id: "", label: "—" }, ...choices], draft.scene[key], {
        key,
        onchange: ({ target }) => change({ [key]: target.value }),
      }),
    );
  };
  const maps = [
    { id: "none", label: _("No map") },
    { id: "grid", label: _("Square map") },
  ];
  const chooseMap = (map) => {
    draft.map = map;
    refresh();
  };
  return [
    sceneFields(
      catalogue,
      draft.scene,
      change,
      field(_("Distance, ft"), distance),
      group(_("Map"), segments(_("Map"), maps, draft.map, chooseMap)),
    ),
    h("p.hint", _("With a terrain, a distance or anyone hiding, the dice say who notices whom.")),
    checkbox(_("Roll the party’s checks to notice in secret"), {
      checked: draft.secretChecks,
      onchange: ({ target }) => {
        draft.secretChecks = target.checked;
        recount();
      },
    }),
    fold(
      "meeting",
      _("Footing, and a meeting that turns violent"),
      h(
        ".row.fields",
        choice("footing", _("Footing"), catalogue.footings),
        choice("attacker", _("Strikes without warning"), singleCombatants(parties)),
      ),
    ),
  ];
}

/** Those whose name in the fight is known already: the ones that will not be numbered. */
function singleCombatants(parties) {
  const members = parties.find(({ id }) => id === draft.party)?.members ?? [];
  const entries = draft.entries
    .filter(({ count }) => count === 1)
    .map(({ card, keys }) => (keys.name ? { name: keys.name, label: keys.name } : card));
  return [...members, ...entries].map(({ name, label }) => ({ id: name, label }));
}

export function rulesView(catalogue, refresh) {
  const update = (keys) => {
    Object.assign(draft, keys);
    refresh();
  };
  const choose = (name, value) => {
    const { presets } = catalogue.settings.find((setting) => setting.id === name);
    if (value === presets[draft.preset]) delete draft.settings[name];
    else draft.settings[name] = value;
    refresh();
  };
  const setting = (entry) =>
    settingField(catalogue, entry, draft.settings[entry.id] ?? entry.presets[draft.preset], choose);
  const changed = Object.keys(draft.settings).length;
  const summary = [
    _("Single settings"),
    changed > 0 && ` · ${ngettext("{count} changed", "{count} changed", changed)}`,
  ];
  return [
    h(
      ".row.fields",
      group(
        _("Edition"),
        segments(_("Edition"), catalogue.editions, draft.rules, (rules) => update({ rules })),
      ),
      group(
        _("Disputed rules"),
        segments(_("Disputed rules"), catalogue.presets, draft.preset, (preset) =>
          update({ preset, settings: {} }),
        ),
      ),
    ),
    catalogue.settings.length > 0 && fold("settings", summary, catalogue.settings.map(setting)),
  ];
}
