// The room editor. The text is the room; painting only rewrites its map.

import { button, download, fill, h } from "../core/dom.js";
import { game } from "../core/game.js";
import { post, request } from "../core/requests.js";
import { t } from "../core/text.js";
import { RoomPlayer } from "../rooms/player.js";

const MAP = /(^\s*map\s*=\s*("""|''')\r?\n?)([\s\S]*?)(\s*\2)/m;
const FIRST_ROOM = `id = "my-room"
name_en = "My room"
theme = "decay"
skills = ["rewind"]
needs = ["rewind"]
map = """
...__...
@..bb..X
...__..."""

[machine.bridge]
drive = "once"
rate = 0
rewindable = true
frames = [{ floor = "b" }, {}]
`;
const TERRAIN_CLASSES = {
  "#": "wall",
  ".": "floor",
  _: "pit",
  "^": "spikes",
  "@": "start",
  X: "exit",
  "*": "gear",
};

let editor = null;

addEventListener("hashchange", () => {
  editor?.player?.close();
  editor = null;
});

export function editorPage() {
  editor ??= new Editor();
  return editor.view;
}

class Editor {
  constructor() {
    this.brush = "#";
    this.player = null;
    this.text = h("textarea", {
      id: "room-text",
      spellcheck: "false",
      "aria-label": t("Room file"),
    });
    this.text.addEventListener("input", () => this.changed());
    this.grid = h(".paint-grid", { id: "paint-grid" });
    this.result = h("div", { id: "editor-result", role: "status" });
    this.view = [
      h(".row.spread", {}, h("h1", {}, t("Room editor")), this.examples()),
      h(".editor", {}, h(".panel", {}, this.palette(), this.grid, this.sizeButtons()), this.text),
      h(
        ".row",
        {},
        button("editor-play", t("Play"), () => this.play(), { primary: true }),
        button("editor-verify", t("Verify"), () => this.verify()),
        button("editor-download", t("Download"), () => this.download()),
      ),
      this.result,
    ];
    this.setText(localStorage.getItem("roomDraft") ?? FIRST_ROOM);
  }

  setText(text) {
    this.text.value = text;
    this.changed();
  }

  changed() {
    localStorage.setItem("roomDraft", this.text.value);
    const rows = this.rows().slice(0, game.codex.largest_room.height);
    const cell = (symbol, x, y) => {
      const paint = () => this.editRows((all) => all.with(y, all[y].with(x, this.brush)));
      return button(`cell-${x}-${y}`, symbol, paint, {
        class: `cell ${TERRAIN_CLASSES[symbol] ?? "letter"}`,
        onpointerdown: paint,
        onpointerenter: (event) => event.buttons === 1 && symbol !== this.brush && paint(),
      });
    };
    const focused = document.activeElement?.id;
    fill(
      this.grid,
      rows.map((row, y) =>
        h(
          "div",
          {},
          row.slice(0, game.codex.largest_room.width).map((symbol, x) => cell(symbol, x, y)),
        ),
      ),
    );
    if (focused?.startsWith("cell-")) document.getElementById(focused)?.focus();
  }

  rows() {
    const lines = this.text.value.match(MAP)?.[3].split("\n") ?? [];
    return lines.map((line) => [...line.trim()]).filter((row) => row.length > 0);
  }

  editRows(edit) {
    const map = edit(this.rows()).map((row) => row.join(""));
    this.setText(
      this.text.value.replace(MAP, (_, head, _quotes, _map, tail) => head + map.join("\n") + tail),
    );
  }

  palette() {
    const names = {
      "#": t("Wall"),
      ".": t("Floor"),
      _: t("Pit"),
      "^": t("Spikes"),
      "@": t("Start"),
      X: t("Exit"),
      "*": t("Gear Slot"),
    };
    const letter = h("input", {
      id: "brush-letter",
      maxlength: 1,
      size: 1,
      value: "A",
      "aria-label": t("Letter"),
    });
    const choice = (symbol, name, checked) => {
      const choose = () => {
        this.brush = symbol();
      };
      return h(
        "label.chip",
        {},
        h("input", { type: "radio", name: "brush", checked, onchange: choose }),
        name,
      );
    };
    const lettered = choice(() => letter.value.trim() || "A", t("Letter"));
    letter.addEventListener("input", () => {
      lettered.firstChild.checked = true;
      this.brush = letter.value.trim() || "A";
    });
    const terrain = Object.entries(names).map(([symbol, name]) =>
      choice(() => symbol, `${symbol} ${name}`, symbol === this.brush),
    );
    return h(".row", {}, terrain, lettered, letter);
  }

  sizeButtons() {
    const resize = (id, label, edit) =>
      button(id, label, () => this.editRows(edit), { repeats: true });
    return h(
      ".row",
      {},
      resize("wider", t("Wider"), (rows) => rows.map((row) => [...row, "."])),
      resize("narrower", t("Narrower"), (rows) =>
        rows.map((row) => row.slice(0, Math.max(1, row.length - 1))),
      ),
      resize("taller", t("Taller"), (rows) => [...rows, (rows[0] ?? ["."]).map(() => ".")]),
      resize("shorter", t("Shorter"), (rows) => rows.slice(0, Math.max(1, rows.length - 1))),
    );
  }

  examples() {
    const copy = async ({ target }) => {
      const id = target.value;
      target.value = "";
      if (id && confirm(t("Replace the room in the editor?"))) {
        this.setText((await request(`/api/rooms/${encodeURIComponent(id)}`)).text);
      }
    };
    const label = t("Start from a room…");
    const options = game.codex.rooms.map(({ id, name }) => h("option", { value: id }, name));
    return h(
      "select",
      { "aria-label": label, onchange: copy },
      h("option", { value: "" }, label),
      options,
    );
  }

  showResult(...content) {
    this.player?.close();
    this.player = null;
    fill(this.result, content);
    if (content.length > 0) this.result.scrollIntoView({ block: "nearest" });
  }

  play() {
    this.showResult();
    this.player = new RoomPlayer({ text: this.text.value }, () =>
      h("strong.good", {}, t("Solved!")),
    );
    fill(this.result, this.player.element);
    document.activeElement.blur();
    this.result.scrollIntoView({ block: "start" });
  }

  async verify() {
    this.showResult(h("p.muted", {}, t("Searching…")));
    try {
      const proof = await post("/api/rooms/verify", { text: this.text.value });
      const answers = { yes: t("yes"), no: t("no"), unknown: t("unknown") };
      const line = (label, answer) =>
        h(`li.${answer === "yes" ? "good" : "warning"}`, {}, `${label}: ${answers[answer]}`);
      this.showResult(
        h(
          "ul.panel",
          {},
          line(t("Solvable"), proof.solvable),
          Object.entries(proof.needs).map(([skill, answer]) =>
            line(t("{skill} is necessary", { skill: proof.names[skill] }), answer),
          ),
          line(t("Playable with late key presses"), proof.playable),
          proof.ticks &&
            h(
              "li.muted",
              {},
              t("A plan of {ticks} ticks: {plan}", { ...proof, plan: proof.plan.join(", ") }),
            ),
        ),
      );
    } catch (error) {
      this.showResult(h("pre.banner", {}, error.message));
    }
  }

  download() {
    const id = this.text.value.match(/^\s*id\s*=\s*["']([^"'/\\]+)/m)?.[1] ?? "room";
    download(`${id}.toml`, new Blob([this.text.value], { type: "application/toml" }));
  }
}
