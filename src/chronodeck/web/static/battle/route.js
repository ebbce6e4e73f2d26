// The map of a run: its battles and rooms along a path, with the hero on it.

import { heroFigure } from "../components/pictures.js";
import { art, h, svg } from "../core/dom.js";
import { game } from "../core/game.js";
import { t } from "../core/text.js";

const HEIGHTS = [64, 38]; // in percent, by turns
const MOST_AT_FULL_SIZE = 9;

export function routeMap(run) {
  const stops = [];
  for (let battle = 1; battle <= run.battles; battle += 1) {
    const isBoss = run.bosses_at.includes(battle);
    const name = isBoss ? t("Boss") : t("Battle {battle}", { battle });
    stops.push({ icon: isBoss ? "boss" : "battle", name, isDone: battle <= run.won });
    if (
      game.codex.face.has.rooms_in_runs &&
      battle < run.battles &&
      run.rooms_after.includes(battle)
    ) {
      const hasGoneOn = !run.room_ahead && run.outcome !== "retreated";
      const isDone = battle < run.won || (battle === run.won && hasGoneOn);
      stops.push({ icon: "room", name: t("Puzzle room"), isDone });
    }
  }
  const here = stops.findIndex((stop) => !stop.isDone);
  const points = stops.map((_, at) => [(100 * (at + 0.5)) / stops.length, HEIGHTS[at % 2]]);
  const path = (className, count) =>
    svg("polyline", { class: className, points: points.slice(0, count).join(" ") });
  const marker = ({ icon, name, isDone }, at) => {
    const item = h(
      `li.stop-${icon}.${isDone ? "done" : ""}`,
      { "aria-label": name, "aria-current": at === here && "step", "data-tip": name },
      art(`ui-${icon}`),
      at === here && heroFigure("token"),
    );
    [item.style.left, item.style.top] = points[at].map((value) => `${value}%`);
    return item;
  };
  return h(
    `.route.${stops.length > MOST_AT_FULL_SIZE ? "long" : ""}`,
    {},
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      path("ahead", stops.length),
      path("behind", here < 0 ? stops.length : here + 1),
    ),
    h("ol", { "aria-label": t("{won} of {battles} battles won", run) }, stops.map(marker)),
  );
}
