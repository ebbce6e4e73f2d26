// How the pages reach the game: over HTTP, and a WebSocket for a room.
// A published site has another file in this one's place.

export function ask(path, options) {
  return fetch(path, options);
}

export function openRoomSocket() {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  return new WebSocket(`${scheme}://${location.host}/api/rooms/play`);
}
