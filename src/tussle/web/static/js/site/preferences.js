// What a server reads from the request: the language and the theme. It runs before all else.

{
  const cookie = (name) => document.cookie.match(`(?:^|; )${name}=(\\w+)`)?.[1];
  const wishes = [
    new URLSearchParams(location.search).get("lang"),
    cookie("lang"),
    ...navigator.languages.map((tag) => tag.slice(0, 2)),
  ];
  const languages = document.currentScript.dataset.languages.split(" ");
  document.documentElement.lang = wishes.find((wish) => languages.includes(wish)) ?? "en";
  document.documentElement.dataset.theme = cookie("theme") ?? "";
}
