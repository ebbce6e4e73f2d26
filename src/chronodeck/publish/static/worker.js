// Runs the game's Python, one request at a time, and saves before it answers.

import { Saves } from "./saves.js";
import settings from "./settings.js";

const SAVE = "/game/save.db";
const CHANGE_COUNTER = [24, 28]; // where SQLite counts a file's transactions

const saves = new Saves(settings.pack);
const visits = new Map();
const steps = { download: 0, runtime: 0, code: 0, game: 0 };
let python;
let guest;
let savedAs = null;

function progress(step, share = 1) {
  steps[step] = share;
  const shares = Object.values(steps);
  postMessage({ progress: shares.reduce((sum, each) => sum + each) / shares.length });
}

async function download() {
  const response = await fetch("game.zip");
  if (!response.ok) throw new Error(`game.zip: ${response.status}`);
  let arrived = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      arrived += chunk.length;
      progress("download", Math.min(1, arrived / settings.gameBytes));
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

async function start() {
  const game = download();
  const indexURL = new URL(settings.runtime, location.href).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  python = await loadPyodide({ indexURL });
  progress("runtime");
  python.unpackArchive(await game, "zip", { extractDir: "/game" });
  // Collecting would find nothing to free while all of this is being loaded.
  python.runPython(`
import gc, sys
gc.disable()
sys.path[:0] = ["/game/lib", "/game/lib.zip"]
from chronodeck.publish.guest import Guest`);
  progress("code");
  guest = python.runPython("guest = Guest(); gc.freeze(); gc.enable(); guest");
  progress("download");
  progress("game");
}

function counterOf(file) {
  return `${file.subarray(...CHANGE_COUNTER)}`;
}

async function catchUp() {
  const file = await saves.newer();
  if (file === null) return;
  guest.close();
  python.FS.writeFile(SAVE, file);
  savedAs = counterOf(file);
}

/** False if another tab got there first, whose save then stands. */
async function save() {
  const file = python.FS.readFile(SAVE);
  if (counterOf(file) === savedAs) return true;
  if (!(await saves.write(file))) return false;
  if (!saves.hasFailed) savedAs = counterOf(file);
  return true;
}

async function answer(id, question) {
  let line;
  // A command that lost the race is judged again, against what the other tab has done.
  do {
    await catchUp();
    line = guest.answer(...question);
  } while (!(await save()));
  const [status, text] = [Number(line.slice(0, 3)), line.slice(4)];
  postMessage({ id, status, text, hasStorageFailed: saves.hasFailed });
}

async function inRoom(id, act) {
  const lines = act(visits.get(id).room).split("\n").filter(Boolean);
  const isPassed = lines.some((line) => JSON.parse(line).moment?.passed);
  // The page then opens the room again, and goes on from the progress that it has kept.
  if (isPassed && !(await save())) return postMessage({ id, status: 409 });
  for (const said of lines) postMessage({ id, said, hasStorageFailed: saves.hasFailed });
}

async function hear(id, text) {
  if (visits.has(id)) return inRoom(id, (room) => room.hear(text));
  await catchUp();
  const visit = { room: guest.visit() };
  visits.set(id, visit);
  await inRoom(id, (room) => room.hear(text));
  const tick = () => visits.has(id) && inRoom(id, (room) => room.tick());
  const { tick_ms: length } = visit.room;
  if (length > 0) visit.clock = setInterval(() => inTurn(id, tick), length);
}

function leave(id) {
  clearInterval(visits.get(id)?.clock);
  visits.get(id)?.room.destroy();
  visits.delete(id);
}

const started = start();
let queue = started.catch(() => {});

function inTurn(id, work) {
  const fail = ({ message }) =>
    postMessage({ id, status: 500, text: JSON.stringify({ detail: message }) });
  queue = queue.then(() => started.then(work).catch(fail));
}

self.onmessage = ({ data: { id, ask, say } }) =>
  inTurn(id, () => (ask ? answer(id, ask) : say ? hear(id, say) : leave(id)));
