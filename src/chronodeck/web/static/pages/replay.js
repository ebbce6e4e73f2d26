// A recorded battle, turn by turn. It needs no login.

import { bagView, logView } from "../battle/panels.js";
import { recap, whyLost } from "../battle/recap.js";
import { stage } from "../battle/stage.js";
import { Ticker } from "../battle/ticker.js";
import { button, h, redraw } from "../core/dom.js";
import { afterPress } from "../core/presses.js";
import { Refusal, request } from "../core/requests.js";
import { t } from "../core/text.js";

let open = null;

export function replayPage(token) {
  if (open?.token !== token || !open.element.isConnected) open = new Replay(token);
  return open.element;
}

class Replay {
  constructor(token) {
    this.token = token;
    this.element = h(".replay", {}, h("h1", {}, t("Replay")));
    this.run = null;
    this.ticker = new Ticker(
      () => this.advance(),
      () => this.draw(this.run.battle),
    );
    this.go(0).then((shown) => shown && this.ticker.toggle());
  }

  async advance() {
    const goesOn = this.element.isConnected && this.run.battle.turn < this.run.turns;
    return goesOn && this.go(this.run.battle.turn + 1);
  }

  async go(turn) {
    const before = this.run?.battle;
    try {
      this.run = await request(`/api/replay?${new URLSearchParams({ token: this.token, turn })}`);
    } catch (error) {
      const again =
        !(error instanceof Refusal) && button("replay-again", t("Try again"), () => this.go(turn));
      redraw(this.element, () => [
        h("h1", {}, t("Replay")),
        h("p.banner.row", {}, error.message, again),
      ]);
      return false;
    }
    afterPress(() => this.draw(before?.turn === turn - 1 ? before : this.run.battle));
    return true;
  }

  draw(before) {
    const { run } = this;
    const { battle } = run;
    const slider = h("input", {
      id: "replay-turn",
      type: "range",
      max: run.turns,
      value: battle.turn,
      "aria-label": t("Turn {turn}", battle),
      onpointerdown: () => this.ticker.stop(),
      onchange: ({ target }) => this.go(Number(target.value)),
    });
    const controls = h(
      ".row",
      {},
      this.ticker.controls(),
      slider,
      button("restart", t("Restart"), () => this.go(0)),
    );
    const main = [stage(run, before, battle.log.slice(before.log.length)), controls];
    redraw(this.element, () => [
      h("h1", {}, `${t("Replay")} · ${run.name}`),
      h(
        ".battle",
        {},
        h(".battle-main", {}, main, battle.recap ? [whyLost(battle), recap(battle)] : bagView(run)),
        logView(battle),
      ),
    ]);
  }
}
