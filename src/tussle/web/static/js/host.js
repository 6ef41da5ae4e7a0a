// Where the table is. Here it is a server; in the site, `site/host.js` takes this file's place.

export const inBrowser = false;

/** Takes and gives what `fetch` does. */
export function send(url, options) {
  return fetch(url, options);
}

export function playersAddress(room) {
  return room.players_url;
}
