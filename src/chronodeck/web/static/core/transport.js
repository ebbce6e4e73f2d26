// How the pages reach the game: over HTTP, and a WebSocket for a room.
// A published site has another file in this one's place.

/** Only a game that is saved in the browser can fail to save and still go on. */
export const storage = { hasFailed: false };

export function ask(path, options) {
  return fetch(path, options);
}

export function openRoomSocket() {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  return new WebSocket(`${scheme}://${location.host}/api/rooms/play`);
}
