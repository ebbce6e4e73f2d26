// Turns that go by on their own, at the speed that the player has chosen.

import { button } from "../core/dom.js";
import { remember, remembered } from "../core/memory.js";
import { t } from "../core/text.js";

const TURN_MS = 900;
const SPEEDS = [1, 2, 4];

export function speed() {
  return SPEEDS.find((each) => each === remembered("speed")) ?? SPEEDS[0];
}

export class Ticker {
  /** `advance` takes a turn and says whether to go on; `redraw` shows the controls again. */
  constructor(advance, redraw) {
    this.advance = advance;
    this.redraw = redraw;
    this.timer = null;
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  toggle() {
    if (this.timer === null) this.schedule();
    else this.stop();
    this.redraw();
  }

  schedule() {
    const timer = setTimeout(async () => {
      const goesOn = await this.advance();
      if (this.timer !== timer) return;
      if (goesOn) this.schedule();
      else this.toggle();
    }, TURN_MS / speed());
    this.timer = timer;
  }

  controls() {
    const isOn = this.timer !== null;
    const hasten = () => {
      remember("speed", SPEEDS[(SPEEDS.indexOf(speed()) + 1) % SPEEDS.length]);
      this.redraw();
    };
    return [
      button("auto", isOn ? t("Pause") : t("Auto"), () => this.toggle()),
      button("speed", t("Speed ×{speed}", { speed: speed() }), hasten, { repeats: true }),
    ];
  }
}
