// The socket of one room. It reconnects, and the server pauses the room meanwhile.

import { language } from "../core/text.js";

const RECONNECT_MS = 1000;
const REPLACED = 4409;

export class RoomSocket {
  /** `opening()` gives the first message; `hear` gets layouts, moments, errors and `lost`. */
  constructor(opening, hear) {
    this.opening = opening;
    this.hear = hear;
    this.isWanted = true;
    this.connect();
  }

  connect() {
    if (!this.isWanted) return;
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/api/rooms/play`);
    this.socket = socket;
    socket.onopen = () => this.send({ ...this.opening(), language });
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.error) this.isWanted = false;
      this.hear(message);
    };
    socket.onclose = ({ code }) => {
      if (!this.isWanted) return;
      this.hear({ lost: code === REPLACED ? "replaced" : "dropped" });
      if (code !== REPLACED) setTimeout(() => this.connect(), RECONNECT_MS);
    };
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  close() {
    this.isWanted = false;
    this.socket.close();
  }
}
