// The page's own strings, from the same gettext catalogues as the rest of Tussle.

export const language = document.documentElement.lang;

const strings = new URL(`../../../strings/${language}.json`, import.meta.url);
const catalogue = language === "en" ? {} : await (await fetch(strings)).json();
const plurals = new Intl.PluralRules(language);

function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export function _(text, values = {}) {
  return fill(catalogue[text] ?? text, values);
}

export function ngettext(one, many, count, values = {}) {
  const template = catalogue[one]?.[plurals.select(count)] ?? (count === 1 ? one : many);
  return fill(template, { count: number(count), ...values });
}

export function number(value) {
  return value.toLocaleString(language).replace("-", "−");
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
