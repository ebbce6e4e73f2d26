// The deck builder's "test this deck" and "suggest a swap".

import { button, fill, h } from "../core/dom.js";
import { game, isInRun } from "../core/game.js";
import { post } from "../core/requests.js";
import { number, percent, t } from "../core/text.js";

const verdict = h("div", { id: "verdict", role: "status" });
let dungeon = null;
let asked = ""; // the dungeon and deck that the verdict is about

/** `swap(out, into)` changes the draft. */
export function coach(deck, swap) {
  const open = game.profile.dungeons.filter((each) => each.depths[0] <= game.profile.level);
  if (open.length === 0) return null;
  if (!open.some(({ id }) => id === dungeon)) dungeon = open[0].id;
  const subject = () => `${dungeon}:${deck}`;
  if (asked !== subject()) fill(verdict);
  const ask = (question, show) => async () => {
    asked = subject();
    fill(verdict, h("label.row", {}, t("Working…"), h("progress")));
    const shown = await post(`/api/deck/${question}`, { deck, dungeon }).then(show, (error) =>
      h("p.notice-error", {}, error.message),
    );
    if (asked === subject()) fill(verdict, shown);
  };
  const onchange = ({ target }) => {
    dungeon = Number(target.value);
    asked = "";
    fill(verdict);
  };
  const disabled = deck.includes(null);
  return [
    h(
      ".row",
      {},
      h(
        "select",
        { id: "coach-dungeon", "aria-label": t("Against"), onchange },
        open.map(({ id, name }) => h("option", { value: id, selected: id === dungeon }, name)),
      ),
      button("test-deck", t("Test this deck"), ask("test", testResult), { disabled }),
      button(
        "suggest-swap",
        t("Suggest a swap"),
        ask("swap", (found) => advice(found, swap)),
        { disabled },
      ),
      disabled && h("small.muted", {}, t("Fill all ten slots first.")),
    ),
    verdict,
  ];
}

function testResult(result) {
  const [low, high] = result.win_rate_ci.map(percent);
  const [worst] = Object.entries(result.lost_to).sort(([, a], [, b]) => b - a);
  const summary = t(
    "Clears {rate} of {battles} runs at depth {depth} (95% interval {low} – {high}), in {turns} turns a battle.",
    {
      ...result,
      rate: percent(result.win_rate),
      low,
      high,
      turns: number(+result.turns_a_battle.toFixed(1)),
    },
  );
  const killer =
    worst &&
    t("The worst foe is {name}, which ends {share} of them.", {
      name: game.monsters.get(Number(worst[0])).name,
      share: percent(worst[1]),
    });
  return h("p", {}, summary, " ", killer);
}

function advice(found, swap) {
  if (found === null) return h("p", {}, t("No single swap from your books is clearly better."));
  const change = ({ a, b }) => `${percent(a)} → ${percent(b)}`;
  const facts = {
    out: game.skills.get(found.out).name,
    into: game.skills.get(found.in).name,
    rate: change(found.win_rate),
    hp: change(found.hp_left),
    way: change(found.progress),
  };
  const words =
    found.win_rate.clear || found.hp_left.clear
      ? t("Swap one {out} for {into}: clear rate {rate}, HP left {hp}.", facts)
      : t("Swap one {out} for {into}: you get further through a run, {way}.", facts);
  return h(
    "p.row",
    {},
    words,
    isInRun()
      ? h("small.warning", {}, t("The deck is locked until the run is over."))
      : button("take-swap", t("Swap"), () => swap(found.out, found.in)),
  );
}
