// The room's text, and every text before and after it.

import { remember, rememberedText } from "../core/memory.js";

const MOST_KEPT = 200;

export class History {
  constructor(firstText) {
    this.texts = [rememberedText("roomDraft") ?? firstText];
    this.at = 0;
    this.run = null;
  }

  get text() {
    return this.texts[this.at];
  }

  /** Changes in a row that name the same `run`, such as typing, are one step. */
  push(text, run = null) {
    if (text === this.text) return;
    const kept = run !== null && run === this.run ? this.at : this.at + 1;
    this.texts = [...this.texts.slice(0, kept), text].slice(-MOST_KEPT);
    this.goTo(this.texts.length - 1);
    this.run = run;
  }

  /** The text from before a run that is going on. */
  before(run) {
    return run === this.run ? this.texts[this.at - 1] : this.text;
  }

  canGo(steps) {
    return this.at + steps in this.texts;
  }

  go(steps) {
    if (this.canGo(steps)) this.goTo(this.at + steps);
  }

  goTo(at) {
    this.at = at;
    this.run = null;
    remember("roomDraft", this.text);
  }
}
