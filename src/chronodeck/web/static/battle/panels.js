// The bag and the log of a battle.

import { skillIcon } from "../components/cards.js";
import { tint } from "../components/looks.js";
import { mechanicName } from "../components/mechanics.js";
import { art, h } from "../core/dom.js";
import { describePlainly, game } from "../core/game.js";
import { showDialog, toast } from "../core/overlays.js";
import { request, withSign } from "../core/requests.js";
import { number, t } from "../core/text.js";

export function bagView({ battle, deck }, describe = describePlainly) {
  const slot = (id, place) => {
    const skill = game.skills.get(id);
    const isSpent = battle.spent.includes(place);
    const isDrawn = !battle.bag.includes(place);
    return h(
      `li.slot.${isDrawn ? "drawn" : "in-bag"}.${isSpent ? "spent" : ""}`,
      { "data-tip": describe(id), style: tint(skill?.element) },
      skill ? skillIcon(skill) : art("ui-battle"),
      h("span", {}, skill?.name ?? t("Plain strike")),
      h("small", {}, isSpent ? t("spent") : isDrawn ? t("drawn") : "\u00a0"),
    );
  };
  return h(
    "section.panel.bag",
    {},
    h("h2", {}, t("Left in the bag: {count}", { count: battle.bag.length })),
    h("ul.slots", {}, deck.map(slot)),
  );
}

/** How the damage at a place in the log came about. A battle in play comes without that. */
async function workingOf({ id, log }, place) {
  if (log[place].working) return log[place].working;
  const { run, draft } = await withSign(request("/api/profile?ahead=true"));
  const battle = [run?.battle, draft?.battle].find((each) => each?.id === id);
  return [battle, ...(battle?.ahead ?? [])].flatMap((turn) => turn?.log)[place]?.working ?? [];
}

async function explain(battle, event) {
  const row = ([label, step]) => h("tr", {}, h("td", {}, label), h("td", {}, step));
  try {
    const steps = await workingOf(battle, battle.log.indexOf(event));
    showDialog(event.text, h("table.working", {}, steps.map(row)));
  } catch (error) {
    toast(error.message, "error");
  }
}

export function logView(battle) {
  const turns = Map.groupBy(battle.log, (event) => event.turn);
  const newestFirst = [...turns].reverse().map(([turn, events]) => [
    h("h2", {}, t("Turn {turn}", { turn })),
    h(
      "ul",
      {},
      events.map((event) => logLine(battle, event)),
    ),
  ]);
  return h(
    "section.panel.log.keeps-scroll",
    { id: "battle-log", tabindex: 0, "aria-label": t("Battle log") },
    h("p.muted", {}, t("Click a damage number to see how it came about.")),
    newestFirst,
  );
}

function logLine(battle, event) {
  const line = `li.event-${event.event}.${event.target === "hero" ? "on-hero" : ""}`;
  const sign = event.mechanic && [mechanicName({ name: event.mechanic }), " · "];
  if (event.event !== "damage") return h(line, {}, sign, event.text);
  const amount = number(event.amount);
  // What stands in brackets at the end may hold the same digits.
  const at = event.text.replace(/ \([^()]*\)$/, "").lastIndexOf(amount);
  return h(
    line,
    {},
    sign,
    event.text.slice(0, at),
    h("button.amount", { type: "button", onclick: () => explain(battle, event) }, amount),
    event.text.slice(at + amount.length),
  );
}
