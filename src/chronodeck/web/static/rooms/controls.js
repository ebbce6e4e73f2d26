// Keys and touch buttons, turned into presses and releases.

import { art, button, h } from "../core/dom.js";
import { t } from "../core/text.js";

// By the key's place, so that a Korean input method changes nothing.
const MOVE_KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
};
const ACTION_KEYS = {
  Space: "wait",
  KeyE: "interact",
  KeyQ: "anchor",
  KeyR: "rewind",
  KeyC: "echo",
  Comma: "era_back",
  Period: "era_forward",
};
const COMMAND_KEYS = { KeyZ: "undo", Backspace: "restart" };
const ARROWS = { up: "▲", left: "◀", right: "▶", down: "▼" };

export function roomIcon(look) {
  return art(look, "icon", "room-art");
}

export class Controls {
  /** `send` takes a message for the server. Listening ends with `signal`. */
  constructor(send, isRealTime, signal) {
    this.send = send;
    this.isRealTime = isRealTime;
    this.held = new Map(); // by key
    addEventListener("keydown", (event) => this.keyDown(event), { signal });
    addEventListener("keyup", (event) => this.letGo(event.code), { signal });
    addEventListener("blur", () => send({ do: "release" }), { signal });
    // A click takes no focus, so that Space still waits and does not press the button again.
    const keepFocus = (event) => event.target.closest("button") && event.preventDefault();
    addEventListener("mousedown", keepFocus, { signal });
  }

  keyDown(event) {
    const { code, target } = event;
    const isTyping = target.closest("textarea, input:not([type=checkbox]), select");
    const clicks = code === "Space" && target.closest("button, input");
    if (isTyping || clicks || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(code in MOVE_KEYS || code in ACTION_KEYS || code in COMMAND_KEYS)) return;
    event.preventDefault();
    // In real time the server repeats a held key.
    if (event.repeat && this.isRealTime()) return;
    if (code in COMMAND_KEYS) this.send({ do: COMMAND_KEYS[code] });
    else this.hold(code, ACTION_KEYS[code] ?? this.move(MOVE_KEYS[code], event.shiftKey));
  }

  move(direction, shifts) {
    return this.canShift && shifts ? `shift_${direction}` : direction;
  }

  hold(key, action) {
    this.held.set(key, action);
    this.send({ do: "press", action });
  }

  letGo(key) {
    if (this.held.has(key)) this.send({ do: "release", action: this.held.get(key) });
    this.held.delete(key);
  }

  pad(id, label, action, properties = {}) {
    const down = (event) => {
      event.preventDefault();
      event.target.closest("button").setPointerCapture(event.pointerId);
      this.hold(id, action());
    };
    const up = () => this.letGo(id);
    const byKeyboard = (event) => {
      if (event.detail > 0) return;
      this.hold(id, action());
      up();
    };
    return button(`pad-${id}`, label, byKeyboard, {
      onpointerdown: down,
      onpointerup: up,
      onpointercancel: up,
      ...properties,
    });
  }

  skillButtons({ id, name }) {
    const label = (text, key) => [roomIcon(`skill-${id}`), text, h("kbd", {}, key)];
    const marks = { "data-skill": id, class: "skill" };
    if (id === "gear") {
      return [
        this.pad("era_back", label(t("To the past"), ","), () => "era_back", marks),
        this.pad("era_forward", label(t("To the future"), "."), () => "era_forward", marks),
      ];
    }
    return this.pad(id, label(name, { anchor: "Q", rewind: "R", echo: "C" }[id]), () => id, marks);
  }

  /** Four arrows that walk, or that shift. */
  arrows(shift = null) {
    const names = { up: t("Up"), down: t("Down"), left: t("Left"), right: t("Right") };
    return Object.entries(ARROWS).map(([direction, glyph]) => {
      const action = shift ? `shift_${direction}` : direction;
      const label = shift ? `${shift.name}: ${names[direction]}` : names[direction];
      const marks = shift && { "data-skill": shift.id };
      return this.pad(action, shift ? glyph + glyph : glyph, () => action, {
        "aria-label": label,
        class: `${direction} ${shift ? "skill" : ""}`,
        ...marks,
      });
    });
  }

  view(skills) {
    const shift = skills.find((skill) => skill.id === "shift");
    this.canShift = shift !== undefined;
    const keyed = (text, key) => [text, h("kbd", {}, key)];
    const command = (name, text, key) =>
      button(`room-${name}`, keyed(text, key), () => this.send({ do: name }), { repeats: true });
    return h(
      ".room-controls",
      {},
      h(".dpad", {}, this.arrows()),
      shift &&
        h(
          ".shift-pad",
          {},
          h(
            "small",
            {},
            roomIcon("skill-shift"),
            shift.name,
            h("strong", { id: "shifts-left" }),
            h("kbd", {}, "Shift"),
          ),
          h(".dpad", {}, this.arrows(shift)),
        ),
      h(
        ".room-buttons",
        {},
        h(
          ".row",
          {},
          skills.filter((skill) => skill !== shift).map((skill) => this.skillButtons(skill)),
        ),
        h(
          ".row",
          {},
          this.pad("interact", keyed(t("Use"), "E"), () => "interact"),
          this.pad("wait", keyed(t("Wait"), "Space"), () => "wait"),
          command("undo", t("Undo"), "Z"),
          command("restart", t("Restart"), "⌫"),
        ),
      ),
    );
  }
}
