// The scrubber: the room at any tick and in any era, or the solver's plan.

import { button, fill, h } from "../core/dom.js";
import { t } from "../core/text.js";

const TICK_MS = 250;
const LAST_TICK = 400;
const PRESENT = 1;

export class Timeline {
  /** `show` draws a scene. `fetch` asks for a sketch from this tick and era. */
  constructor(show, fetch) {
    this.show = show;
    this.fetch = fetch;
    this.era = PRESENT;
    this.tick = 0;
    this.proof = null;
    this.slider = h("input", { id: "scrubber", type: "range", "aria-label": t("Tick") });
    this.slider.addEventListener("input", () => {
      this.stop();
      this.goTo(+this.slider.value);
    });
    this.label = h("output", { id: "scrubber-tick" });
    this.eras = h(".row");
    this.runner = button("scrubber-run", "▶", () => (this.timer ? this.stop() : this.run()), {
      "aria-label": t("Let time run"),
      repeats: true,
    });
    this.element = h(".row.timeline", {}, this.runner, this.slider, this.label, this.eras);
  }

  take(sketch) {
    this.sketch = sketch;
    const choice = (name, era) => {
      const choose = () => {
        this.era = era;
        this.leavePlan();
        this.fetch();
      };
      return button(`era-${era}`, name, choose, { "aria-pressed": `${era === this.era}` });
    };
    fill(this.eras, sketch.ground.eras.map(choice));
    this.goTo(this.tick);
  }

  playPlan(proof) {
    this.proof = proof;
    this.goTo(0);
    this.run();
  }

  leavePlan() {
    if (this.proof === null) return;
    this.stop();
    this.proof = null;
    this.tick = 0;
  }

  goTo(tick) {
    const { proof, sketch } = this;
    this.tick = tick;
    Object.assign(this.slider, { max: proof ? proof.scenes.length - 1 : LAST_TICK, value: tick });
    fill(
      this.label,
      t("Tick {tick}", { tick }),
      proof?.plan[tick - 1] && ` · ${proof.plan[tick - 1]}`,
    );
    const scene = proof ? proof.scenes[tick] : sketch.scenes[tick - sketch.first_tick];
    if (scene) this.show(scene);
    else this.fetch();
  }

  run() {
    this.stop();
    const step = () => (this.tick < this.slider.max ? this.goTo(this.tick + 1) : this.stop());
    this.timer = setInterval(step, TICK_MS);
    fill(this.runner, "❚❚");
  }

  stop() {
    clearInterval(this.timer);
    this.timer = null;
    fill(this.runner, "▶");
  }
}
