// Building elements. A string always becomes a text node, so nothing typed can become markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected"]);

function build(create, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  if (classes.length) element.classList.add(...classes);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  element.append(...nodes(parts));
  for (const [name, value] of Object.entries(attributes)) assign(element, name, value);
  return element;
}

function assign(element, name, value) {
  if (value === undefined || value === null) return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (name.startsWith("aria-")) element.setAttribute(name, value);
  else if (name === "is") element.classList.add(...Object.keys(value).filter((key) => value[key]));
  else if (name === "key") element.dataset.key = value;
  else if (PROPERTIES.has(name)) element[name] = value;
  else if (value !== false) element.setAttribute(name, value === true ? "" : value);
}

/** Lists are flattened, and what a failed condition leaves (null, false, "") is dropped. */
function nodes(parts) {
  return parts.flat(Infinity).filter((part) => part || part === 0);
}

/**
 * h("button.primary", {onclick, is: {chosen: true}, key: "go", "--share": 0.5}, "Go").
 * `key` names the element across redraws; `is` holds conditional classes.
 */
export function h(selector, ...parts) {
  return build((tag) => document.createElement(tag), selector, parts);
}

export function svg(selector, ...parts) {
  return build((tag) => document.createElementNS(SVG, tag), selector, parts);
}

export function byKey(key, within = document) {
  return within.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

/** Replaces a region's content, keeping the focus, open folds and half-typed text by key. */
export function draw(region, ...content) {
  const focused = region.contains(document.activeElement) && document.activeElement.dataset.key;
  const { selectionStart, selectionEnd } = document.activeElement ?? {};
  const kept = [...region.querySelectorAll("details[data-key], [data-keep]")];
  const { scrollTop } = region;
  region.replaceChildren(...nodes(content));
  for (const old of kept) {
    const fresh = byKey(old.dataset.key, region);
    const property = old.matches("details")
      ? "open"
      : old.type === "checkbox"
        ? "checked"
        : "value";
    if (fresh) fresh[property] = old[property];
  }
  region.scrollTop = scrollTop;
  const heir = focused && byKey(focused, region);
  if (!heir) return;
  heir.focus({ preventScroll: true });
  if (heir.type === "text") heir.setSelectionRange(selectionStart, selectionEnd);
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

export function toggled(set, member) {
  if (!set.delete(member)) set.add(member);
}

/** Runs `work` once typing has paused. */
export function debounced(work, milliseconds = 180) {
  let timer;
  return (...given) => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds, ...given);
  };
}

/** Wraps a request so that only the answer to the latest call is ever used. */
export function latest(request, use) {
  let calls = 0;
  return async (...given) => {
    const call = ++calls;
    const answer = await request(...given);
    if (call === calls) use(answer);
  };
}
