// The room being edited: its picture, its wires, and the strokes made on it.

import { button, fill, h, svg } from "../core/dom.js";
import { t } from "../core/text.js";
import { RoomCanvas } from "../rooms/canvas.js";

const TICK_MS = 250;

export class Board {
  /** `onStroke` gets the cells that were pressed or dragged over, each as `[x, y]`. */
  constructor(onStroke, signal) {
    this.onStroke = onStroke;
    this.element = h(".board", { id: "paint-grid" });
    this.grid = h(".board-cells");
    this.stroke = null;
    addEventListener("pointermove", (event) => this.extend(event), { signal });
    addEventListener("pointerup", () => this.end(true), { signal });
    addEventListener("pointercancel", () => this.end(false), { signal }); // a swipe that scrolls
    const animate = (now) => {
      this.canvas?.draw(now);
      if (!signal.aborted) requestAnimationFrame(animate);
    };
    requestAnimationFrame(animate);
  }

  lay({ ground, objects, room }, marked) {
    const { width, height } = ground;
    this.canvas = new RoomCanvas({ ...ground, name: room.id, tick_ms: TICK_MS });
    if (this.size !== `${width} ${height}`) {
      this.size = `${width} ${height}`;
      this.element.style.setProperty("--columns", width);
      const cells = Array.from({ length: width * height }, (_, cell) => this.canvas.place(cell));
      fill(
        this.grid,
        cells.map((cell) => this.cell(cell)),
      );
    }
    for (const [cell, element] of [...this.grid.children].entries())
      element.classList.toggle("selected", Boolean(marked?.cells.includes(cell)));
    if (!this.grid.isConnected) fill(this.element, h("canvas"), h("div"), this.grid);
    this.element.children[0].replaceWith(this.canvas.element);
    this.element.children[1].replaceWith(this.wires(objects));
  }

  show(scene) {
    this.canvas?.show(scene, true);
  }

  cell([x, y]) {
    const byKeyboard = ({ detail }) => detail === 0 && this.onStroke([[x, y]]);
    return button(`cell-${x}-${y}`, "", byKeyboard, {
      "aria-label": t("Column {x}, row {y}", { x: x + 1, y: y + 1 }),
      onpointerdown: (event) => {
        if (event.button !== 0) return;
        this.stroke = [];
        this.extend(event);
      },
    });
  }

  extend({ clientX, clientY }) {
    if (this.stroke === null) return;
    const { left, top, width, height } = this.grid.getBoundingClientRect();
    const { layout } = this.canvas;
    const within = (share, count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    const goal = [
      within((clientX - left) / width, layout.width),
      within((clientY - top) / height, layout.height),
    ];
    if (this.stroke.length === 0) this.add(goal);
    // A quick drag skips cells, and a platform's way must have no gap.
    for (let [x, y] = this.stroke.at(-1); x !== goal[0] || y !== goal[1]; this.add([x, y])) {
      if (Math.abs(goal[0] - x) >= Math.abs(goal[1] - y)) x += Math.sign(goal[0] - x);
      else y += Math.sign(goal[1] - y);
    }
  }

  add([x, y]) {
    this.stroke.push([x, y]);
    this.grid.children[y * this.canvas.layout.width + x].classList.add("stroked");
  }

  end(isDone) {
    if (this.stroke === null) return;
    const { stroke } = this;
    this.stroke = null;
    for (const element of this.grid.children) element.classList.remove("stroked");
    if (isDone) this.onStroke(stroke);
  }

  wires(objects) {
    const middle = ({ cells }) => this.canvas.place(cells[0]).map((each) => each + 0.5);
    const placed = objects.filter(({ cells }) => cells.length > 0);
    const lines = placed.flatMap((target) =>
      placed
        .filter(({ path }) => target.sources.includes(path))
        .map((source) => {
          const [[x1, y1], [x2, y2]] = [middle(source), middle(target)];
          // Bowed, so that wires along one corridor stay apart.
          const bow = `${(x1 + x2 + (y2 - y1) / 4) / 2} ${(y1 + y2 + Math.abs(x2 - x1) / 4) / 2}`;
          return svg("path", { d: `M${x1} ${y1} Q${bow} ${x2} ${y2}` });
        }),
    );
    return svg(
      "svg",
      { class: "wires", viewBox: `0 0 ${this.size}`, "aria-hidden": "true" },
      lines,
    );
  }
}
