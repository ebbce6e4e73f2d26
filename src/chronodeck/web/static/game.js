// The link to the server, and what it last said.

import { toast } from "./overlays.js";
import { language, t, useMessages } from "./text.js";

const ATTEMPTS = 3;
const RETRY_MS = 400;

export const game = { profile: null, codex: null, skills: new Map(), notices: [] };
export const changes = new EventTarget();
// For a command whose notices its page shows itself.
export const QUIET = { quiet: true };

let queue = Promise.resolve(true);
let inFlight = 0;

class Refusal extends Error {}

export async function request(path, options = {}, attempts = ATTEMPTS) {
  const headers = { "Accept-Language": language, ...options.headers };
  let response;
  try {
    response = await fetch(path, { ...options, headers });
  } catch {
    if (attempts === 1) throw new Error(t("The game's server does not answer. Is it running?"));
    // The idempotency key makes it safe to send a command again.
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return request(path, options, attempts - 1);
  }
  if (response.ok) return response.json();
  const body = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Refusal(body.detail);
}

export async function load() {
  [game.codex, game.profile] = await Promise.all([request("/api/codex"), request("/api/profile")]);
  game.skills = new Map(game.codex.skills.map((skill) => [skill.id, skill]));
  const told = JSON.parse(sessionStorage.getItem("told"));
  game.notices = told?.version === game.profile.version ? told.notices : [];
  useMessages(game.codex.messages);
  changes.dispatchEvent(new Event("change"));
}

export function preview(query) {
  return request(`/api/deck/preview?${new URLSearchParams(query)}`);
}

/** Sends a command, unless one is on its way: a double click is one command. */
export function send(command, options) {
  return inFlight > 0 ? Promise.resolve(false) : sendNext(command, options);
}

/** Sends a command after those on their way; it must be harmless to repeat. */
export function sendNext(command, options) {
  inFlight += 1;
  queue = queue.then(() => post(command, options));
  return queue;
}

async function post(command, { quiet = false } = {}) {
  let done = false;
  try {
    const answer = await request("/api/commands", {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": crypto.randomUUID() },
      body: JSON.stringify({ command, version: game.profile.version }),
    });
    game.profile = answer.profile;
    game.notices = quiet ? answer.notices : [];
    const told = { version: game.profile.version, notices: game.notices };
    sessionStorage.setItem("told", JSON.stringify(told));
    for (const notice of answer.notices) {
      if (!quiet || ["proficiency", "level"].includes(notice.kind)) toast(notice.text, notice.kind);
    }
    done = true;
  } catch (error) {
    toast(error.message, "error");
    if (error instanceof Refusal) await load().catch(() => {});
  }
  inFlight -= 1;
  changes.dispatchEvent(new Event("change"));
  return done;
}

export function term(name) {
  return game.codex.terms[name] ?? name;
}

export function ownedBook(id) {
  return game.profile.books.find((book) => book.id === id);
}

export function gradeOf(skill) {
  return game.codex.grades.find((grade) => grade.id === skill.grade);
}

export function isLocked(skill) {
  return gradeOf(skill).unlock_level > game.profile.level;
}

export function isInRun() {
  return game.profile.run !== null && game.profile.run.outcome === null;
}
