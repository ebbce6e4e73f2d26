// What holds for the whole lab: a slow engine, and files that are newer than the running pack.

import { button, h } from "../core/dom.js";
import { load } from "../core/game.js";
import { showDialog, toast } from "../core/overlays.js";
import { post, request } from "../core/requests.js";
import { t } from "../core/text.js";
import { bench } from "./jobs.js";

const ENGINE_POLL_MS = 5000;

const slowNotice = h("p.banner", { id: "slow", role: "status", hidden: true });
let nextPoll;

export function notices() {
  watchEngine();
  const reread = () => readAgain().catch((error) => toast(error.message, "error"));
  const behind = h(
    ".banner.row",
    { id: "behind" },
    t("The pack's files have changed since they were read."),
    button("read-again", t("Read them again"), reread),
  );
  return [slowNotice, bench.is_behind && behind];
}

/** Says why the lab is slow, until the compiled engine arrives. */
async function watchEngine() {
  const status = await request("/api/lab/engine", {}, false).catch(() => null);
  // Only a change is written, or a screen reader would repeat it at every poll.
  if (status && (status.slow ?? "") !== slowNotice.textContent)
    Object.assign(slowNotice, { textContent: status.slow, hidden: status.slow === null });
  clearTimeout(nextPoll);
  if (slowNotice.isConnected && !slowNotice.hidden)
    nextPoll = setTimeout(watchEngine, ENGINE_POLL_MS);
}

async function readAgain() {
  const { faults } = await post("/api/lab/reload");
  if (faults.length === 0) return load();
  showDialog(
    t("The saved pack has faults, so the last good one is still running."),
    faults.map((fault) => h("p", {}, fault)),
  );
}
