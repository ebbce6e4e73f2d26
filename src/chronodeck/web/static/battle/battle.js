// The battle of a run, and its controls.

import { guide, isShowingCombo } from "../components/guide.js";
import { mechanicNote } from "../components/mechanics.js";
import { noticeList } from "../components/rewards.js";
import { themeNote } from "../components/theme.js";
import { bar, button, h, isCalm } from "../core/dom.js";
import {
  describe,
  describePlainly,
  drawAgain,
  execute,
  game,
  inTurn,
  isBusy,
  QUIET,
  within,
} from "../core/game.js";
import { ignoreRunningTaps } from "../core/presses.js";
import { t } from "../core/text.js";
import { watchTurn } from "../core/watching.js";
import { bagView, logView } from "./panels.js";
import { recap } from "./recap.js";
import { stage } from "./stage.js";
import { Ticker } from "./ticker.js";

const LAST_BLOW_MS = 900;

const ticker = new Ticker(autoStep, drawAgain);
let shown = { events: 0, battle: null, lesson: null, run: null };
let lastBlow = null;

/** A battle that has just ended stays where it is until its last blow has been seen. */
export function isOnStage({ battle, drafted }) {
  const wasFighting = shown.battle?.over === false && shown.run.drafted === drafted;
  if (battle?.over && wasFighting && lastBlow === null) {
    if (isCalm()) showOutcome();
    else lastBlow = setTimeout(endLastBlow, LAST_BLOW_MS);
  }
  return battle !== null && (!battle.over || lastBlow !== null);
}

function endLastBlow() {
  lastBlow = null;
  showOutcome();
  drawAgain();
}

function showOutcome() {
  ignoreRunningTaps();
  scrollTo(0, 0);
}

export function battleView(run, isLive) {
  const { battle } = run;
  const lesson = isLive && !run.drafted && (battle.over ? shown.lesson : guide());
  const goesOn = shown.battle?.id === battle.id && shown.events <= battle.log.length;
  const before = goesOn ? shown.battle : battle;
  const fresh = goesOn ? battle.log.slice(shown.events) : [];
  shown = { events: battle.log.length, battle, lesson, run };
  if (battle.over) ticker.stop();
  const view = stage(run, before, fresh, (position) => order({ type: "aim", position }));
  // What happened on the way here.
  if (battle.turn === 0) view.append(noticeList(run.news) || "");
  return h(
    ".battle",
    {},
    h(
      ".battle-main",
      {},
      view,
      isLive
        ? [controls(battle), bagView(run, run.drafted ? describePlainly : describe)]
        : recap(battle),
    ),
    h(".battle-side", {}, lesson, conditions(run), isLive && threats(run), logView(battle)),
  );
}

function conditions(run) {
  return h(
    ".chips.conditions",
    {},
    run.time && themeNote(run.time),
    run.edge && h("span.chip.buff", { id: "edge" }, t("Your edge: {edge}", run)),
  );
}

function threats({ battle, deck }) {
  const met = new Set(battle.monsters.map(({ id }) => game.monsters.get(id)?.mechanic));
  const notes = [...met].filter(Boolean).map((mechanic) => mechanicNote(mechanic, deck));
  return h(".mechanics", {}, notes);
}

/** The run on the screen, as far as it has been watched. */
function latestRun() {
  return game.profile?.[shown.run.drafted ? "draft" : "run"];
}

function latest() {
  return latestRun()?.battle;
}

/** It is given at the turn that the player has reached once earlier orders are answered. */
function order(command) {
  return inTurn(() => latest()?.over === false && deliver(command));
}

function deliver(command) {
  return execute(within(shown.run, { ...command, turn: latest().turn }), QUIET);
}

function nextTurn() {
  return inTurn(() => {
    if (latest()?.over !== false) return false;
    if (latest().ahead.length === 0) return deliver({ type: "step" });
    watchTurn(latestRun());
    return true;
  });
}

async function autoStep() {
  const battle = latest();
  if (!battle || battle.over || !document.getElementById("step")) return false;
  if (document.getElementById("dialog").open) return true;
  const done = await nextTurn();
  return done && !latest()?.auto_pause && (shown.run.drafted || !isShowingCombo());
}

function controls(battle) {
  const finish = () => {
    ticker.stop();
    order({ type: "finish" });
  };
  const step = () => isBusy() || nextTurn();
  const turns = h(
    ".row.controls",
    {},
    button("step", t("Next turn"), step, { primary: true, repeats: true }),
    ticker.controls(),
    button("finish", t("Skip to the end"), finish),
  );
  return [turns, battle.manual && h(".row", {}, ultimates(battle))];
}

function ultimates(battle) {
  const reserveButton = ({ id, label, can_reserve }) => {
    const reserve = () => order({ type: "reserve", skill: id });
    return button(`reserve-${id}`, label, reserve, { disabled: !can_reserve, class: "ultimate" });
  };
  const text = `🔥 ${battle.gauge} / ${battle.gauge_full}`;
  return (
    battle.ultimates.length > 0 && [
      bar("gauge", t("Ultimate gauge"), battle.gauge, battle.gauge_full, { text }),
      battle.ultimates.map(reserveButton),
    ]
  );
}
