// Draws a room, gliding things from where they were to where the server says they are.

import { h, isCalm } from "../core/dom.js";
import { sprite } from "./sprites.js";

const CELL = 96; // canvas pixels
const SHOWN_CELL = 60; // CSS pixels, at most
const STEP_GLIDE_MS = 130;
const LEAN_MS = 220;
const LONGEST_GLIDE = 2.5; // cells; anything further has jumped
const GOLD = "#ffd24a";
const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

export class RoomCanvas {
  constructor(layout) {
    this.layout = layout;
    const size = { width: layout.width * CELL, height: layout.height * CELL };
    this.element = h("canvas", { ...size, role: "img", "aria-label": layout.name });
    const fitted = `var(--board-height) * ${layout.width / layout.height}`;
    this.shownWidth = `min(${layout.width * SHOWN_CELL}px, ${fitted})`;
    this.pen = this.element.getContext("2d");
    this.moment = null;
    this.glides = new Map();
    this.lean = null;
    this.isStill = isCalm();
  }

  show(moment, isRealTime) {
    const now = performance.now();
    const glides = new Map();
    for (const [, cell, key] of moment.sprites.filter(([, , key]) => key)) {
      const to = this.place(cell);
      const before = this.glides.get(key);
      const from = before ? this.along(before, now) : to;
      const jumps = this.isStill || Math.hypot(to[0] - from[0], to[1] - from[1]) > LONGEST_GLIDE;
      const length = isRealTime ? this.layout.tick_ms * 0.85 : STEP_GLIDE_MS;
      glides.set(
        key,
        before?.cell === cell ? before : { cell, from: jumps ? to : from, to, at: now, length },
      );
    }
    this.glides = glides;
    this.moment = moment;
  }

  /** Answers a key at once, before the tick that acts on it. */
  acknowledge(action) {
    this.lean = {
      toward: DIRECTIONS[action.replace("shift_", "")] ?? [0, -0.6],
      at: performance.now(),
    };
  }

  place(cell) {
    return [cell % this.layout.width, Math.floor(cell / this.layout.width)];
  }

  along({ from, to, at, length }, now) {
    const done = Math.min(1, Math.max(0, (now - at) / length));
    return [from[0] + (to[0] - from[0]) * done, from[1] + (to[1] - from[1]) * done];
  }

  draw(now) {
    const { moment, pen } = this;
    if (moment === null) return;
    pen.setTransform(CELL, 0, 0, CELL, 0, 0);
    for (const [look, cell, , , tint] of this.layout.terrain[moment.era]) {
      this.stamp(look, this.place(cell), { tint });
    }
    for (const zone of this.layout.zones) this.drawZone(zone);
    for (const cell of moment.markings.reach) this.drawReach(cell);
    for (const cell of moment.markings.slowed) this.drawSlowed(cell);
    for (const [look, cell, key, turn] of moment.sprites) {
      const at = key ? this.along(this.glides.get(key), now) : this.place(cell);
      if (key === "player") this.drawPlayer(at, now);
      else this.stamp(look, at, { turn, alpha: key === "echo" ? 0.55 : 1 });
    }
    for (const cell of moment.markings.rewindable) this.drawRewindable(cell);
    for (const cell of moment.markings.clones)
      this.drawBadge("skill-echo", this.place(cell), "#d5b3ff");
    for (const cell of moment.markings.immune) this.drawImmune(cell);
    if (moment.hint?.cell != null) this.drawPointer(moment.hint.cell, now);
  }

  stamp(look, [x, y], { tint = "", turn = 0, alpha = 1, size = 1 } = {}) {
    const { pen } = this;
    const image = sprite(look, tint);
    if (image === null) return;
    pen.save();
    pen.globalAlpha = alpha;
    pen.translate(x + 0.5, y + 0.5);
    pen.rotate((turn * Math.PI) / 2);
    pen.drawImage(image, -size / 2, -size / 2, size, size);
    pen.restore();
  }

  drawPlayer([x, y], now) {
    const { status, shifting } = this.moment;
    const left = this.lean === null ? 0 : Math.max(0, 1 - (now - this.lean.at) / LEAN_MS);
    const [dx, dy] = this.lean?.toward ?? [0, 0];
    const at = [x + dx * left * 0.2, y + dy * left * 0.2];
    if (shifting) this.ring([x, y], 0.46, "#9ff3ff");
    const size = status === "fell" ? 0.45 : 1;
    this.stamp("player", at, {
      size,
      turn: status === "struck" ? 1 : 0,
      alpha: shifting ? 0.75 : 1,
    });
  }

  line(colour, width, dashes = []) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width });
    this.pen.setLineDash(dashes);
    this.pen.beginPath();
  }

  ring([x, y], radius, colour) {
    this.line(colour, 0.06);
    this.pen.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
    this.pen.stroke();
  }

  // Each marking has a shape as well as a colour: corners, hatching, a dashed frame, an icon.

  drawReach(cell) {
    const [x, y] = this.place(cell);
    this.pen.fillStyle = "#3d8bff40";
    this.pen.fillRect(x, y, 1, 1);
    this.line("#a9d0ffb0", 0.035, [0.3, 0.56]);
    this.pen.lineDashOffset = 0.15;
    this.pen.strokeRect(x + 0.07, y + 0.07, 0.86, 0.86);
    this.pen.lineDashOffset = 0;
  }

  drawSlowed(cell) {
    const [x, y] = this.place(cell);
    const { pen } = this;
    pen.fillStyle = "#3d8bff55";
    pen.fillRect(x, y, 1, 1);
    this.line("#a9d0ff90", 0.025);
    for (const [x1, y1, x2, y2] of [
      [0, 0.5, 0.5, 0],
      [0, 1, 1, 0],
      [0.5, 1, 1, 0.5],
    ]) {
      pen.moveTo(x + x1, y + y1);
      pen.lineTo(x + x2, y + y2);
    }
    pen.stroke();
  }

  drawRewindable(cell) {
    const [x, y] = this.place(cell);
    this.line(GOLD, 0.06, [0.16, 0.07]);
    this.pen.strokeRect(x + 0.04, y + 0.04, 0.92, 0.92);
    this.drawBadge("skill-rewind", [x, y], GOLD);
  }

  drawImmune(cell) {
    const [x, y] = this.place(cell);
    this.drawBadge("skill-anchor", [x, y + 0.6], "#a9d0ff");
    this.line("#ff8f8f", 0.05);
    this.pen.moveTo(x + 0.65, y + 0.95);
    this.pen.lineTo(x + 0.95, y + 0.65);
    this.pen.stroke();
  }

  drawBadge(look, [x, y], tint) {
    const { pen } = this;
    pen.fillStyle = "#14121f";
    pen.beginPath();
    pen.arc(x + 0.8, y + 0.2, 0.2, 0, 2 * Math.PI);
    pen.fill();
    this.stamp(look, [x + 0.3, y - 0.3], { tint, size: 0.32 });
  }

  drawZone({ cells, speed }) {
    const { pen } = this;
    const [left, top] = this.place(cells[0]);
    const [right, bottom] = this.place(cells.at(-1));
    const box = [left + 0.02, top + 0.02, right - left + 0.96, bottom - top + 0.96];
    const colour = speed > 1 ? "#ff9d5c" : "#7fe3d0";
    pen.fillStyle = `${colour}22`;
    pen.fillRect(...box);
    this.line(colour, 0.03);
    pen.strokeRect(...box);
    pen.save();
    pen.setTransform(1, 0, 0, 1, 0, 0);
    Object.assign(pen, { fillStyle: colour, font: `bold ${CELL * 0.3}px sans-serif` });
    pen.fillText(`×${Math.round(speed * 10) / 10}`, (left + 0.1) * CELL, (top + 0.36) * CELL);
    pen.restore();
  }

  drawPointer(cell, now) {
    this.ring(this.place(cell), this.isStill ? 0.44 : 0.42 + 0.05 * Math.sin(now / 180), "#ffffff");
  }
}
