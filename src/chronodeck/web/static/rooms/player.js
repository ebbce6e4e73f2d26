// One room being played: its canvas, its controls, and what the server says of it.

import { noticeList, wonCards } from "../components/rewards.js";
import { button, fill, h, uniqueId } from "../core/dom.js";
import { game } from "../core/game.js";
import { remember, remembered, rememberedText } from "../core/memory.js";
import { booksIn, noteNewBooks } from "../core/new-books.js";
import { playSound } from "../core/sound.js";
import { t } from "../core/text.js";
import { RoomCanvas } from "./canvas.js";
import { Controls, roomIcon } from "./controls.js";
import { RoomSocket } from "./socket.js";
import { loadSheet } from "./sprites.js";

const RETRY_MS = 2000;

export class RoomPlayer {
  /** `source` is `{ room, in_draft }` or `{ text }`; `onward` makes what follows a room that is passed. */
  constructor(source, onward) {
    this.onward = onward;
    this.element = h("section.room", {}, h("p.muted", {}, t("Opening the room…")));
    this.message = h(".room-message", { id: "room-message", role: "status" });
    this.figures = h(".row.muted", { id: "room-figures" });
    this.bubble = h(".bubble", { id: "bubble", hidden: true });
    this.isRealTime = rememberedText("roomMode") !== "step";
    this.ending = new AbortController();
    this.controls = new Controls(
      (message) => this.send(message),
      () => this.isRealTime,
      this.ending.signal,
    );
    // An attempt at one of the pack's rooms goes on when this tab comes back to it.
    const { hero } = game.profile;
    this.storageKey =
      source.room && `room:${hero}:${source.in_draft ? "draft/" : ""}${source.room}`;
    this.progress = this.storageKey ? remembered(this.storageKey, true) : null;
    const visit = uniqueId();
    this.open(() => ({
      ...source,
      hero,
      visit,
      real_time: this.isRealTime,
      progress: this.progress,
    }));
  }

  async open(opening) {
    if (this.ending.signal.aborted) return;
    try {
      await loadSheet();
    } catch {
      setTimeout(() => this.open(opening), RETRY_MS);
      return;
    }
    if (this.ending.signal.aborted) return;
    this.socket = new RoomSocket(opening, (message) => this.hear(message));
    requestAnimationFrame((now) => this.animate(now));
  }

  close() {
    this.ending.abort();
    this.socket?.close();
  }

  animate(now) {
    if (this.ending.signal.aborted) return;
    this.canvas?.draw(now);
    requestAnimationFrame((next) => this.animate(next));
  }

  send(message) {
    if (message.do === "press") this.canvas?.acknowledge(message.action);
    this.socket?.send(message);
  }

  hear({ layout, moment, error, lost }) {
    if (layout) this.lay(layout);
    else if (moment) this.show(moment);
    else if (error) fill(this.element, h("pre.banner", {}, error));
    else if (this.element.dataset.status === "passed") this.socket.close();
    else if (lost === "replaced") this.say("lost", t("This room is now open in another tab."));
    else if (lost === "idle") this.say("lost", t("Paused. Any move goes on."));
    else this.say("lost", t("The connection dropped, so the room is paused. Reconnecting…"));
  }

  lay(layout) {
    this.canvas = new RoomCanvas(layout);
    const frame = h(".room-frame", {}, this.canvas.element, this.bubble);
    frame.style.width = this.canvas.shownWidth;
    const setMode = ({ target }) => {
      this.isRealTime = !target.checked;
      remember("roomMode", target.checked ? "step" : "real");
      this.send({ do: target.checked ? "step_mode" : "real_time" });
      target.blur();
    };
    const mode = h("input", {
      id: "step-mode",
      type: "checkbox",
      checked: !this.isRealTime,
      onchange: setMode,
    });
    fill(
      this.element,
      h(".row.room-title", {}, h("h1", {}, layout.name), h("span.muted", {}, layout.intro)),
      this.figures,
      h(".room-stage", {}, frame),
      this.controls.view(layout.skills),
      this.message,
      h("label.row.room-mode", {}, mode, t("Step mode: time moves only when I act")),
    );
  }

  keep({ kept, played, passed }) {
    const { stamp, variant } = this.canvas.layout;
    const actions = [...(this.progress?.actions.slice(0, kept) ?? []), ...played];
    this.progress = actions.length > 0 && !passed ? { stamp, variant, actions } : null;
    if (this.storageKey) remember(this.storageKey, this.progress, true);
  }

  show(moment) {
    this.keep(moment);
    const { layout } = this.canvas;
    const isFirst = this.canvas.moment === null;
    this.canvas.show(moment, this.isRealTime);
    const hasEras = layout.skills.some((skill) => skill.id === "gear");
    fill(
      this.figures,
      h(
        "span",
        {},
        t("Moves {moves} · par {par}", { moves: moment.moves, par: layout.par || "–" }),
      ),
      hasEras &&
        layout.eras.map((name, era) => h(`span.chip.${era === moment.era ? "now" : ""}`, {}, name)),
      moment.held.map(roomIcon),
    );
    Object.assign(this.element.dataset, {
      tick: moment.tick,
      status: moment.passed ? "passed" : moment.status,
    });
    for (const icon of this.element.querySelectorAll("button.skill")) {
      icon.classList.toggle("blink", icon.dataset.skill === moment.hint.blink);
      icon.style.setProperty("--cooling", `${100 * (moment.cooldowns[icon.dataset.skill] ?? 0)}%`);
    }
    this.element.querySelector("#shifts-left")?.replaceChildren(` ×${moment.shifts_left}`);
    const needsUndo = moment.hint.stuck || ["fell", "struck"].includes(moment.status);
    this.element.querySelector("#room-undo").classList.toggle("blink", Boolean(needsUndo));
    this.showBubble(moment);
    this.showMessage(moment);
    for (const part of isFirst ? [this.message, this.canvas.element] : [])
      part.scrollIntoView({ block: "nearest" });
  }

  showBubble({ hint, sprites }) {
    const { width, height } = this.canvas.layout;
    const [x, y] = this.canvas.place(sprites.find(([, , key]) => key === "player")[1]);
    this.bubble.hidden = !hint.bubble;
    this.bubble.textContent = hint.bubble ?? "";
    this.bubble.style.setProperty("--across", `${(100 * (x + 0.5)) / width}%`);
    this.bubble.style.top = `${(100 * y) / height}%`;
  }

  showMessage({ passed, notices, failure, paused, hint, refusal }) {
    if (passed) {
      if (this.said !== "passed") playSound("solved");
      noteNewBooks(game.profile, notices);
      this.say("passed", noticeList(notices), this.onward(), wonCards(booksIn(notices)));
      this.message.querySelector("button")?.focus();
      this.message.scrollIntoView({ block: "nearest" });
      return;
    }
    const remarks = [refusal, hint.text, paused && t("Paused. Any move goes on.")];
    const text = failure ?? remarks.filter(Boolean).join(" ");
    const skip = button("room-skip", t("Skip this room"), () => this.send({ do: "skip" }));
    this.say(`${text} ${hint.skip}`, text && h("p", {}, text), hint.skip && skip);
  }

  /** Redraws only for a new `key`, so that a button in it stays clickable between ticks. */
  say(key, ...content) {
    if (key !== this.said) fill(this.message, content);
    this.said = key;
  }
}
