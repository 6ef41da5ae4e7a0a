// The map's tools that mark the ground: walls, rough squares, doors, hazards and lights.

import { inlineField, numberIn, numberInput, textInput } from "../ui/controls.js";
import { byKey } from "../ui/dom.js";
import { _ } from "../ui/i18n.js";

const HAZARD_KEY = "hazard-damage";

const LIGHT_KEY = "light-radius";
const TORCH_FEET = 20;

const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const has = (squares, square) => squares.some((other) => same(other, square));
const without = (squares, square) => squares.filter((other) => !same(other, square));

/** The doors or hazards with that square taken out; one that had no other square goes. */
function cleared(things, square) {
  return things
    .map((thing) => ({ ...thing, at: without(thing.at, square) }))
    .filter(({ at }) => at.length > 0);
}

function withDoor(doors, square) {
  const names = Array.from({ length: doors.length + 1 }, (_door, n) =>
    _("door {number}", { number: n + 1 }),
  );
  const name = names.find((free) => !doors.some((door) => door.name === free));
  return [...doors, { name, at: [square] }];
}

/** Squares of the same damage are one hazard, which hurts once however far one walks in it. */
function withHazard(hazards, square) {
  const field = byKey(HAZARD_KEY);
  const name = field.value.trim() || field.placeholder;
  const [, damage, energy] = name.match(/^(.*?)(?:\s+(\p{L}{3,}))?$/u);
  const twin = hazards.find((hazard) => hazard.name === name);
  const grown = { name, damage, ...(energy && { energy }), at: [...(twin?.at ?? []), square] };
  return [...hazards.filter((hazard) => hazard !== twin), grown];
}

function toggledLight(lights, square) {
  const others = lights.filter(({ at }) => !same(at, square));
  if (others.length < lights.length) return others;
  return [...lights, { at: square, radius: numberIn(byKey(LIGHT_KEY)) ?? TORCH_FEET }];
}

/** `data` holds the keys of the scene, and `change` gets those that a click changes. */
export function groundTools(data, change) {
  const tool = (id, label, toggle, more = {}) => ({
    id,
    label,
    hint: _("Click a square to mark it, and again to clear it."),
    use: (square) => change({ [id]: toggle(data[id] ?? [], square) }),
    ...more,
  });
  const plain = (squares, square) =>
    has(squares, square) ? without(squares, square) : [...squares, square];
  const named = (add) => (things, square) =>
    things.some(({ at }) => has(at, square)) ? cleared(things, square) : add(things, square);
  const damage = () =>
    textInput({
      placeholder: "1d6",
      size: 7,
      "aria-label": _("Damage"),
      title: _("Damage"),
      key: HAZARD_KEY,
      "data-keep": true,
    });
  const radius = () =>
    inlineField(
      _("Radius, ft"),
      numberInput({ min: 5, step: 5, placeholder: TORCH_FEET, key: LIGHT_KEY, "data-keep": true }),
    );
  return [
    tool("walls", _("Wall"), plain),
    tool("door", _("Door"), named(withDoor)),
    tool("difficult", _("Rough"), plain),
    tool("hazard", _("Hazard"), named(withHazard), { control: damage }),
    tool("light", _("Light"), toggledLight, { control: radius }),
  ];
}
