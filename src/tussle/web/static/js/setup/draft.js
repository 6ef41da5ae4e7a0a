// The fight that is being set up. The browser keeps it, so a reload loses nothing.

const STORAGE_KEY = "tussle.draft.1";

const SECRET_CHECKS = "ask-unless-secret";

export const GROUND = ["walls", "difficult", "door", "hazard", "light", "plan"];
export const PARTY = "party";
export const FOES = "foes";

function fresh() {
  return {
    title: "",
    rules: "3.5",
    preset: "recommended",
    map: "none",
    settings: {},
    scene: { terrain: "", conditions: [], distance: null },
    entries: [],
    party: null,
    partyKeys: {},
    memberKeys: {},
    secretChecks: false,
    // Of a prepared encounter: its id and revision, and its keys that have no field here.
    prepared: null,
    rest: {},
  };
}

function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export const draft = {};

function keyOf(prepared) {
  return prepared ? `${STORAGE_KEY}.${prepared.id}` : STORAGE_KEY;
}

/** A prepared encounter has a draft of its own, which is dropped once it is saved elsewhere. */
export function useDraft(prepared = null) {
  const kept = stored(keyOf(prepared));
  const isCurrent = !prepared || kept?.prepared.revision === prepared.revision;
  Object.assign(draft, fresh(), isCurrent ? kept : draftOf(prepared));
}

export function keepDraft() {
  if (draft.prepared && !hasUnsavedChanges()) localStorage.removeItem(keyOf(draft.prepared));
  else localStorage.setItem(keyOf(draft.prepared), JSON.stringify(draft));
}

export function markSaved({ id, revision }) {
  draft.prepared = { id, revision, saved: JSON.stringify(encounterChoice()) };
}

export function hasUnsavedChanges() {
  const { saved } = draft.prepared;
  return Boolean(saved) && saved !== JSON.stringify(encounterChoice());
}

function draftOf({ id, revision, encounter, party, party_keys, member_keys, controls }) {
  const { title, rules, preset, map, settings, scene, combatant, combatants, ...rest } = encounter;
  const entriesOf = ({ creature: creatures, side, count = 1, ...keys }) =>
    [creatures].flat().map((creature) => ({
      creature,
      count,
      side: side === PARTY ? PARTY : FOES,
      keys: side === PARTY || side === FOES ? { ...keys } : { ...keys, side },
    }));
  const { aware, ...place } = scene ?? {};
  const rolled = place.terrain || place.distance || place.attacker;
  return {
    ...given({ title, rules, preset, map, settings }),
    scene: { ...fresh().scene, ...place, ...(rolled && given({ aware })) },
    entries: [combatant ?? combatants ?? []].flat().flatMap(entriesOf),
    party,
    partyKeys: party_keys,
    memberKeys: member_keys,
    secretChecks: controls[PARTY]?.dice === SECRET_CHECKS,
    prepared: { id, revision },
    rest,
  };
}

/** The next fight of the evening has the same party, weapons in hand and house rules, and new foes. */
export function clearForNextFight() {
  const { title, scene, partyKeys } = fresh();
  const memberKeys = Object.fromEntries(
    Object.entries(draft.memberKeys).map(([name, { wielding }]) => [name, { wielding }]),
  );
  const entries = draft.entries.filter((entry) => entry.side === PARTY);
  for (const { keys } of entries) delete keys.at;
  Object.assign(draft, { title, scene, partyKeys, memberKeys, entries });
  keepDraft();
}

export function briefCard({ name, label, challenge, hp, ac, weapons }) {
  return { name, label, challenge, hp, ac, weapons };
}

export function addPicks(side, picks) {
  for (const { card, creature } of picks) {
    const same = (entry) =>
      entry.side === side && JSON.stringify(entry.creature) === JSON.stringify(creature);
    const entry = draft.entries.find(same);
    if (entry) entry.count += 1;
    else draft.entries.push({ card: briefCard(card), creature, side, count: 1, keys: {} });
  }
}

function given(keys) {
  const isGiven = (value) => (value ?? "").length !== 0;
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => isGiven(value)));
}

/** Without a map, squares mean nothing; and a creature has no more of them than its count. */
function combatantKeys({ at, wielding, ...keys }, count = 1) {
  const squares = Array.isArray(at?.[0]) ? at.slice(0, count) : at;
  const hands = wielding && { wielding }; // an empty list is empty hands
  return { ...given({ ...keys, at: draft.map === "grid" ? squares : null }), ...hands };
}

function sceneKeys() {
  const isUsed = ([key]) => draft.map === "grid" || !GROUND.includes(key);
  const scene = given(Object.fromEntries(Object.entries(draft.scene).filter(isUsed)));
  const stances = [
    ...draft.entries.map(({ keys }) => keys),
    ...(draft.party ? [draft.partyKeys, ...Object.values(draft.memberKeys)] : []),
  ];
  // Face to face nothing is rolled, so whoever hides or looks away needs a place to do it in.
  if (stances.some(({ hiding, distracted, asleep }) => hiding || distracted || asleep))
    scene.terrain ??= "indoors";
  const isRolled = scene.terrain || scene.distance || scene.attacker;
  return Object.keys(scene).length ? { ...(!isRolled && { aware: true }), ...scene } : null;
}

/** The draft as the API takes it, to simulate. */
export function simulationChoice() {
  const { title, rules, preset, map, settings, party, rest } = draft;
  const combatant = draft.entries.map(({ creature, side, count, keys }) => ({
    creature,
    side,
    count,
    ...combatantKeys(keys, count),
  }));
  const encounter = given({ title, rules, preset, map, settings, scene: sceneKeys(), ...rest });
  const members = Object.entries(draft.memberKeys)
    .map(([name, keys]) => [name, combatantKeys(keys)])
    .filter(([, keys]) => Object.keys(keys).length);
  return {
    encounter: { ...encounter, combatant },
    party,
    party_keys: given(draft.partyKeys),
    member_keys: Object.fromEntries(members),
  };
}

/** The same, to fight or to save. */
export function encounterChoice() {
  const controls = draft.secretChecks ? { [PARTY]: { dice: SECRET_CHECKS } } : {};
  return { ...simulationChoice(), controls };
}

/** A refusal that is about one of the creatures says which. */
export function namingEntry(error) {
  const [, number] = error.problem?.place?.match(/^combatant\[(\d+)]/) ?? [];
  const entry = draft.entries[number - 1];
  if (entry) error.message = `${entry.keys.name || entry.card.label} · ${error.message}`;
  return error;
}
