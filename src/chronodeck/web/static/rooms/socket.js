// The socket of one room. It reconnects, and goes on from the progress that the page has kept.

import { language } from "../core/text.js";
import { openRoomSocket } from "../core/transport.js";

const RECONNECT_MS = 1000;
const LOSSES = { 4408: "idle", 4409: "replaced" };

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
    const socket = openRoomSocket();
    this.socket = socket;
    this.lost = null;
    socket.onopen = () => this.send({ ...this.opening(), language });
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.error) this.isWanted = false;
      this.hear(message);
    };
    socket.onclose = ({ code }) => {
      if (!this.isWanted) return;
      this.lost = LOSSES[code] ?? "dropped";
      this.hear({ lost: this.lost });
      if (this.lost === "dropped") setTimeout(() => this.connect(), RECONNECT_MS);
    };
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
    else if (this.lost === "idle" && message.do === "press") this.connect();
  }

  close() {
    this.isWanted = false;
    this.socket.close();
  }
}
