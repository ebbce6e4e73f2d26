// The lab's jobs and the pack's state. The server keeps them, so a reload finds them again.

import { drawAgain } from "../core/game.js";
import { post, request } from "../core/requests.js";

const POLL_MS = 400;

/** `jobs` is null until the server has answered. `fault` says why it no longer does. */
export const bench = { jobs: null, marked_at: null, has_changed: false, is_behind: false };
export const jobChanges = new EventTarget();

let nextPoll;
let latest = 0;

function packState({ marked_at, has_changed, is_behind }) {
  return `${[marked_at, has_changed, is_behind]}`;
}

/** Asks again for as long as a job runs. */
export async function refresh() {
  const ticket = ++latest;
  clearTimeout(nextPoll);
  const state = await request("/api/lab/state").catch((error) => ({ fault: error.message }));
  if (ticket !== latest) return;
  const known = packState(bench);
  Object.assign(bench, { fault: null }, state);
  // The form is left alone where it can be, since the designer may be typing in it.
  if (packState(bench) !== known) drawAgain();
  jobChanges.dispatchEvent(new Event("change"));
  if (bench.jobs?.some(isRunning)) nextPoll = setTimeout(refresh, POLL_MS);
}

export function isRunning(job) {
  return job?.state === "running";
}

export function newestJob(kind) {
  return bench.jobs.findLast((job) => job.kind === kind);
}

export function start(question) {
  return post("/api/lab/jobs", question).then(refresh);
}

export function cancel({ id }) {
  return request(`/api/lab/jobs/${id}`, { method: "DELETE" }).finally(refresh);
}
