// What the cards keep between visits: the user's own character, and the edition.

const STORAGE_KEY = "tussle.quick.1";

export const remembered = {
  get() {
    try {
      return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {};
    } catch {
      return {};
    }
  },
  set(keys) {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...this.get(), ...keys }));
  },
};

/** Without the catalogue, so that a card is drawn before the first answer comes. */
export function editions() {
  return [
    { id: "3.5", label: "D&D 3.5" },
    { id: "pf1", label: "Pathfinder" },
    { id: "4e", label: "4e" },
  ];
}
