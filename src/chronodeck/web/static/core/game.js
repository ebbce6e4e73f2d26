// The link to the server, and what it last said.

import { uniqueId } from "./dom.js";
import { noteNewBooks } from "./new-books.js";
import { celebrate, toast } from "./overlays.js";
import { playSound } from "./sound.js";
import { language, t, useMessages } from "./text.js";

const ATTEMPTS = 3;
const RETRY_MS = 400;

const NOT_LOGGED_IN = 401;
const UNAVAILABLE = 503;
const SOUNDS = {
  level: "level",
  proficiency: "level",
  promoted: "level",
  depth: "level",
  book: "coin",
  mastery: "coin",
};

/** `profile` is null for a visitor who has not logged in. */
export const game = {
  site: null,
  profile: null,
  codex: null,
  skills: null,
  monsters: null,
  notices: [],
};
export const changes = new EventTarget();
// For a command whose notices its page shows itself.
export const QUIET = { quiet: true };

let queue = Promise.resolve(true);
let inFlight = 0;

class Refusal extends Error {
  constructor(detail, status) {
    super(detail);
    this.status = status;
  }
}

export function drawAgain() {
  changes.dispatchEvent(new Event("change"));
}

export async function request(path, options = {}, attempts = ATTEMPTS) {
  const headers = { "Accept-Language": language, ...options.headers };
  const response = await fetch(path, { ...options, headers }).catch(() => null);
  if ((response === null || response.status === UNAVAILABLE) && attempts > 1) {
    // The idempotency key makes it safe to send a command again.
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return request(path, options, attempts - 1);
  }
  if (response === null) throw new Error(t("The game's server does not answer. Is it running?"));
  const isJson = response.headers.get("Content-Type") === "application/json";
  if (response.ok) return isJson ? response.json() : response.blob();
  throw new Refusal(isJson ? (await response.json()).detail : response.statusText, response.status);
}

export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": uniqueId() };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

export async function load() {
  const profile = request("/api/profile").catch((error) => {
    if (error.status !== NOT_LOGGED_IN) throw error;
    return null;
  });
  const parts = [request("/api/site"), request("/api/codex"), profile];
  [game.site, game.codex, game.profile] = await Promise.all(parts);
  game.skills = new Map(game.codex.skills.map((skill) => [skill.id, skill]));
  game.monsters = new Map(game.codex.monsters.map((monster) => [monster.id, monster]));
  const told = JSON.parse(sessionStorage.getItem("told"));
  game.notices = told && told.version === game.profile?.version ? told.notices : [];
  if (told?.language !== language) game.notices = game.notices.map(({ text, ...facts }) => facts);
  useMessages(game.site.messages);
  drawAgain();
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
  queue = queue.then(() => execute(command, options));
  return queue;
}

async function execute(command, { quiet = false } = {}) {
  let done = false;
  try {
    const held = game.profile;
    const { version } = held;
    const answer = await post("/api/commands", { command, version, changes_only: true });
    game.profile = withChanges(held, answer.profile);
    noteNewBooks(answer.notices);
    game.notices = quiet ? answer.notices : [];
    const told = { version: game.profile.version, notices: game.notices, language };
    sessionStorage.setItem("told", JSON.stringify(told));
    const isFighting = game.profile.run?.battle?.over === false;
    for (const notice of answer.notices) {
      // The page of a battle's end lists all of them.
      if (!quiet || (notice.kind === "proficiency" && isFighting)) toast(notice.text, notice.kind);
      if (notice.kind === "level") celebrate(t("Level {level}", notice));
    }
    playSound(answer.notices.map(({ kind }) => SOUNDS[kind]).find(Boolean));
    done = true;
  } catch (error) {
    toast(error.message, "error");
    if (error instanceof Refusal) await load().catch(() => {});
  }
  inFlight -= 1;
  drawAgain();
  return done;
}

function withChanges(profile, news) {
  const merged = { ...profile, ...news };
  for (const key of ["run", "draft"].filter((each) => news[each])) {
    merged[key] = { ...profile[key], ...news[key] };
    if (news[key].battle?.log_continues) merged[key].battle.log.unshift(...profile[key].battle.log);
  }
  return merged;
}

/** A run and a draft take the same commands. */
export function within(run, command) {
  return run.drafted ? { type: "in_draft", command } : command;
}

export function term(name) {
  return game.codex.terms[name] ?? name;
}

/** What a keyword or a helper state does. */
export function stateText(name) {
  const { keywords, helper_states } = game.codex;
  return Object.hasOwn(keywords, name) ? keywords[name] : helper_states[name];
}

export function ownedBook(id) {
  return game.profile?.books.find((book) => book.id === id);
}

export function skillName(id) {
  return game.skills.get(id)?.name ?? t("Missing skill {id}", { id: `${id}` });
}

/** For a hero who is not the player's own, and so has none of the player's proficiency. */
export function describePlainly(id) {
  return game.skills.get(id)?.description;
}

/** At the player's own proficiency. */
export function describe(id) {
  return ownedBook(id)?.description ?? describePlainly(id);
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
