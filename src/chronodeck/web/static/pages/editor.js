// The room editor. The text is the room: the server applies each edit to it, and draws it.

import { button, download, fill, h, redraw } from "../core/dom.js";
import { game, load } from "../core/game.js";
import { toast } from "../core/overlays.js";
import { post, request, withSign } from "../core/requests.js";
import { t } from "../core/text.js";
import { Board } from "../editor/board.js";
import { History } from "../editor/history.js";
import { palette, tools } from "../editor/palette.js";
import { objectPanel, roomPanel } from "../editor/panels.js";
import { proofReport } from "../editor/proof.js";
import { Timeline } from "../editor/timeline.js";
import { RoomPlayer } from "../rooms/player.js";
import { loadSheet } from "../rooms/sprites.js";

/** With an id that the pack does not have yet. */
function emptyRoom() {
  let id = "my-room";
  for (let count = 2; isInPack(id); count += 1) id = `my-room-${count}`;
  return `id = "${id}"\nmap = """\n.........\n@.......X\n........."""\n`;
}

function isInPack(id) {
  return game.codex.rooms.some((room) => room.id === id);
}

let editor = null;

addEventListener("hashchange", () => {
  editor?.close();
  editor = null;
});

export function editorPage() {
  editor ??= new Editor();
  return editor.element;
}

class Editor {
  constructor() {
    this.ending = new AbortController();
    const { signal } = this.ending;
    this.history = new History(emptyRoom());
    this.tool = tools().find(({ id }) => id === "wall");
    this.selected = null; // an object's path
    this.sketch = null; // the last that could be drawn
    this.jobs = 0;
    this.queue = loadSheet();
    this.board = new Board((cells) => this.stroke(cells), signal);
    this.timeline = new Timeline(
      (scene) => this.board.show(scene),
      () => this.refresh(),
    );
    this.text = h("textarea", {
      id: "room-text",
      spellcheck: "false",
      "aria-label": t("Room file"),
    });
    this.text.addEventListener("input", () => this.setText(this.text.value, "typing"));
    addEventListener("keydown", (event) => this.keyDown(event), { signal });
    this.tools = h("div");
    this.actions = h(".row");
    this.panel = h(".panel.settings", { id: "editor-panel" });
    this.faults = h("ul.warning", { id: "editor-faults" });
    this.result = h("div", { id: "editor-result", role: "status" });
    const drags = h("input", { id: "editor-drags", type: "checkbox" });
    const easel = [
      this.tools,
      h(".board-frame", {}, this.board.element),
      h("label.row.touch-only", {}, drags, t("Dragging paints, and does not scroll")),
      this.timeline.element,
      this.actions,
      this.faults,
    ];
    this.element = h(
      "section.editor",
      {},
      h(".row.spread", {}, h("h1", {}, t("Room editor")), this.examples()),
      h(".panel.easel", {}, easel),
      this.panel,
      this.result,
      h("details.panel", {}, h("summary", {}, t("Room file")), this.text),
    );
    this.changed();
  }

  close() {
    this.ending.abort();
    this.timeline.stop();
    this.player?.close();
  }

  /** One request at a time, so that each edit works on the text that the last one left. */
  later(work) {
    this.jobs += 1;
    this.element.ariaBusy = "true";
    this.queue = this.queue
      .then(() => withSign(work()))
      .catch((error) => {
        toast(error.message, "error");
        this.draw();
      })
      .finally(() => {
        this.jobs -= 1;
        this.element.ariaBusy = `${this.jobs > 0}`;
      });
  }

  ask(text, edit) {
    const { era, tick } = this.timeline;
    return post("/api/rooms/sketch", { text, edit, era, tick });
  }

  refresh() {
    if (this.isRefreshDue) return;
    this.isRefreshDue = true;
    this.later(async () => {
      this.isRefreshDue = false;
      this.take(await this.ask(this.history.text));
    });
  }

  /** `edit` may be a function, to be asked when the edits before it are done. */
  edit(edit, run = null) {
    this.later(async () => {
      const wanted = typeof edit === "function" ? edit() : edit;
      if (!wanted) return this.draw();
      const before = this.history.text;
      const sketch = await this.ask(run ? this.history.before(run) : before, wanted);
      if (before !== this.history.text) return; // typed over meanwhile
      this.history.push(sketch.text, run);
      this.selected = sketch.selected;
      this.forgetResult();
      this.take(sketch);
    });
  }

  setText(text, run) {
    this.history.push(text, run);
    this.changed();
  }

  go(steps) {
    this.later(async () => {
      this.history.go(steps);
      this.changed();
    });
  }

  changed() {
    this.forgetResult();
    this.draw();
    this.refresh();
  }

  keyDown(event) {
    const steps = { KeyZ: event.shiftKey ? 1 : -1, KeyY: 1 }[event.code];
    if (!steps || !(event.ctrlKey || event.metaKey) || event.target.matches("input:not([type])"))
      return;
    event.preventDefault();
    this.go(steps);
  }

  stroke(cells) {
    const { tool } = this;
    if (tool.edit) return this.edit({ ...tool.edit, cells });
    this.edit(() => {
      const [first, last] = [cells[0], cells.at(-1)].map((cell) => this.objectAt(cell));
      // A wire is one drag, or a press on each of its ends.
      const source = first === last ? this.wireStart : first;
      const isWire = tool.id === "wire" && source && last && source !== last;
      this.wireStart = tool.id === "wire" && !isWire ? last : null;
      this.selected = last;
      return isWire && { do: "wire", source, target: last };
    });
  }

  objectAt([x, y]) {
    const { objects, ground } = this.sketch;
    return objects.find(({ cells }) => cells.includes(y * ground.width + x))?.path;
  }

  take(sketch) {
    fill(
      this.faults,
      sketch.faults.map((fault) => h("li", {}, fault)),
    );
    if (sketch.room) this.sketch = sketch;
    this.draw();
  }

  draw() {
    const { sketch } = this;
    if (this.text.value !== this.history.text) this.text.value = this.history.text;
    const choose = (tool) => {
      this.tool = tool;
      this.wireStart = null;
      this.draw();
    };
    redraw(this.tools, () => palette(this.tool, choose));
    redraw(this.actions, () => this.buttons());
    if (sketch === null) return;
    const object = sketch.objects.find(({ path }) => path === this.selected);
    const edit = (each) => this.edit(each);
    const back = button("editor-room", t("The room's settings"), () => {
      this.selected = null;
      this.draw();
    });
    redraw(this.panel, () =>
      object ? [objectPanel(object, sketch, edit), back] : roomPanel(sketch, edit),
    );
    this.board.lay(sketch, object);
    this.timeline.take(sketch);
  }

  buttons() {
    const step = (id, label, steps) =>
      button(id, label, () => this.go(steps), {
        disabled: !this.history.canGo(steps),
        repeats: true,
      });
    // Each starts from the room before the first of them, so narrower and wider loses nothing.
    const resize = (id, label, across, down) => {
      const edit = () => {
        const { width, height } = this.sketch.ground;
        const size = { width: width + across, height: height + down };
        const fits = (side) => size[side] > 0 && size[side] <= game.codex.largest_room[side];
        return fits("width") && fits("height") && { do: "resize", ...size };
      };
      return button(id, label, () => this.edit(edit, "resizing"), { repeats: true });
    };
    return [
      step("editor-undo", t("Undo"), -1),
      step("editor-redo", t("Redo"), 1),
      resize("wider", t("Wider"), 1, 0),
      resize("narrower", t("Narrower"), -1, 0),
      resize("taller", t("Taller"), 0, 1),
      resize("shorter", t("Shorter"), 0, -1),
      button("editor-verify", t("Verify"), () => this.later(() => this.verify()), {
        primary: true,
      }),
      button("editor-play", t("Play"), () => this.later(async () => this.play())),
      game.site.owns_pack &&
        button("editor-save", t("Save in the pack"), () => this.later(() => this.save())),
      button("editor-download", t("Download"), () => this.later(async () => this.download())),
    ];
  }

  examples() {
    const copy = ({ target }) => {
      const id = target.value;
      target.value = "";
      this.later(async () => {
        const room =
          id === "/"
            ? { text: emptyRoom() }
            : await request(`/api/rooms/${encodeURIComponent(id)}`);
        this.selected = this.savedId = null;
        this.setText(room.text);
      });
    };
    const label = t("Start from a room…");
    const rooms = [{ id: "/", name: t("An empty room") }, ...game.codex.rooms];
    return h(
      "select",
      { id: "editor-examples", "aria-label": label, onchange: copy },
      h("option", { value: "" }, label),
      rooms.map(({ id, name }) => h("option", { value: id }, name)),
    );
  }

  /** A proof, or a room being played, is of the text as it was. */
  forgetResult() {
    this.player?.close();
    this.player = null;
    this.timeline.leavePlan();
    fill(this.result);
  }

  showResult(content, block = "nearest") {
    this.forgetResult();
    fill(this.result, content).scrollIntoView({ block });
  }

  play() {
    const player = new RoomPlayer({ text: this.history.text }, () =>
      h("strong.good", {}, t("Solved!")),
    );
    this.showResult(player.element, "start");
    this.player = player;
    document.activeElement.blur();
  }

  async verify() {
    const { text } = this.history;
    this.showResult(h("p.muted", {}, t("Searching…")));
    const report = await post("/api/rooms/verify", { text }).then(
      (proof) =>
        proofReport(proof, () => {
          this.timeline.playPlan(proof);
          this.board.element.scrollIntoView({ block: "nearest" });
        }),
      (error) => h("pre.banner", {}, error.message),
    );
    if (text === this.history.text) this.showResult(report);
  }

  async save() {
    const { id } = this.sketch.room;
    const replaces = id !== this.savedId && isInPack(id);
    if (replaces && !confirm(t("The pack has a room with the id {id}. Replace it?", { id })))
      return;
    const { file, faults } = await post("/api/rooms/save", { text: this.history.text });
    this.savedId = id;
    toast(t("Saved as rooms/{file}", { file }), "saved");
    for (const fault of faults) toast(fault, "error");
    await load();
  }

  download() {
    const file = new Blob([this.history.text], { type: "application/toml" });
    download(`${this.sketch?.room.id ?? "room"}.toml`, file);
  }
}
