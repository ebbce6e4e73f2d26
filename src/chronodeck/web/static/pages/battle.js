// A battle: the controls, the bag and the log.

import { skillIcon } from "../cards.js";
import { art, bar, button, h } from "../dom.js";
import { changes, game, QUIET, send, sendNext } from "../game.js";
import { showDialog } from "../overlays.js";
import { number, t } from "../text.js";
import { stage } from "./stage.js";

const AUTO_TURN_MS = 800;

let autoTimer = null;
let shown = { key: null, events: 0, battle: null };

export function battleView(run, notices) {
  const { battle } = run;
  const key = `${run.dungeon}:${run.won - (battle.winner === "hero" ? 1 : 0)}`;
  const goesOn = shown.key === key && shown.events <= battle.log.length;
  const before = goesOn ? shown.battle : battle;
  const fresh = goesOn ? battle.log.slice(shown.events) : [];
  shown = { key, events: battle.log.length, battle };
  if (battle.over) stopAuto();
  return h(
    ".battle",
    {},
    h(
      ".battle-main",
      {},
      stage(run, before, fresh),
      !battle.over && controls(battle),
      notices,
      bag(battle),
    ),
    log(battle),
  );
}

function stopAuto() {
  clearInterval(autoTimer);
  autoTimer = null;
}

function toggleAuto() {
  if (autoTimer === null) autoTimer = setInterval(autoStep, AUTO_TURN_MS);
  else stopAuto();
  changes.dispatchEvent(new Event("change"));
}

async function autoStep() {
  const was = game.profile.run?.battle;
  if (!was || was.over || !document.getElementById("step")) return stopAuto();
  if (document.getElementById("dialog").open) return;
  const done = await send({ type: "step" }, QUIET);
  // Pause when an ultimate comes ready, so that the player can time it.
  const isReady = game.profile.run?.battle?.reservable.length > 0 && was.reservable.length === 0;
  if (autoTimer !== null && (!done || isReady)) toggleAuto();
}

function controls(battle) {
  const finish = () => {
    stopAuto();
    sendNext({ type: "finish" }, QUIET);
  };
  const isAuto = autoTimer !== null;
  return h(
    ".row.controls",
    {},
    button("step", t("Next turn"), () => send({ type: "step" }, QUIET), {
      primary: true,
      repeats: true,
    }),
    button("auto", isAuto ? t("Pause") : t("Auto"), toggleAuto, { "aria-pressed": `${isAuto}` }),
    button("finish", t("Skip to the end"), finish),
    battle.manual && ultimates(battle),
  );
}

function ultimates(battle) {
  const held = [...new Set(game.profile.run.deck)]
    .map((id) => game.skills.get(id))
    .filter((skill) => skill?.type === "ultimate");
  const reserveButton = ({ id, name }) => {
    const isReserved = battle.reserved === id;
    const label = `${isReserved ? t("🔥 Reserved") : t("🔥 Reserve ultimate")}${held.length > 1 ? `: ${name}` : ""}`;
    const disabled = isReserved || !battle.reservable.includes(id);
    const reserve = () => sendNext({ type: "reserve", skill: id }, QUIET);
    return button(`reserve-${id}`, label, reserve, { disabled, class: "ultimate" });
  };
  const text = `${battle.gauge} / ${battle.gauge_full}`;
  return (
    held.length > 0 && [
      bar("gauge", t("Ultimate gauge"), battle.gauge, battle.gauge_full, { text }),
      held.map(reserveButton),
    ]
  );
}

function bag(battle) {
  const slot = (id, place) => {
    const skill = game.skills.get(id);
    const isSpent = battle.spent.includes(place);
    const isDrawn = !battle.bag.includes(place);
    return h(
      `li.slot.el-${skill?.element ?? "none"}.${isDrawn ? "drawn" : "in-bag"}.${isSpent ? "spent" : ""}`,
      { title: skill?.description },
      skill ? skillIcon(skill) : art("ui-battle"),
      h("span", {}, skill?.name ?? t("Plain strike")),
      h("small", {}, isSpent ? t("spent") : isDrawn ? t("drawn") : "\u00a0"),
    );
  };
  return h(
    "section.panel",
    {},
    h("h2", {}, t("Left in the bag: {count}", { count: battle.bag.length })),
    h("ul.slots", {}, game.profile.run.deck.map(slot)),
  );
}

function log(battle) {
  const turns = Map.groupBy(battle.log, (event) => event.turn);
  const newestFirst = [...turns]
    .reverse()
    .map(([turn, events]) => [
      h("h3", {}, t("Turn {turn}", { turn })),
      h("ul", {}, events.map(logLine)),
    ]);
  return h(
    "section.panel.log",
    { tabindex: 0, "aria-label": t("Battle log") },
    h("p.muted", {}, t("Click a damage number to see how it came about.")),
    newestFirst,
  );
}

function logLine(event) {
  const line = `li.event-${event.event}.${event.target === "hero" ? "on-hero" : ""}`;
  if (!event.working) return h(line, {}, event.text);
  const amount = number(event.amount);
  const at = event.text.lastIndexOf(amount, event.text.lastIndexOf(" (") >>> 0);
  const rows = event.working.map(([label, step]) =>
    h("tr", {}, h("td", {}, label), h("td", {}, step)),
  );
  const explain = () => showDialog(event.text, h("table.working", {}, rows));
  return h(
    line,
    {},
    event.text.slice(0, at),
    h("button.amount", { type: "button", onclick: explain }, amount),
    event.text.slice(at + amount.length),
  );
}
