// The link to the server, and what it last said.

import { noteNewBooks } from "./new-books.js";
import { celebrate, toast } from "./overlays.js";
import { NOT_LOGGED_IN, post, Refusal, refusals, request, withSign } from "./requests.js";
import { playSound } from "./sound.js";
import { t, useWords } from "./text.js";
import { catchUp } from "./watching.js";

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
};
export const changes = new EventTarget();
// For a command whose notices its page shows itself.
export const QUIET = { quiet: true };

let queue = Promise.resolve(true);
let inFlight = 0;

export function drawAgain() {
  changes.dispatchEvent(new Event("change"));
}

// The session has ended, perhaps in another tab.
refusals.addEventListener(`${NOT_LOGGED_IN}`, () => {
  if (game.profile === null) return;
  game.profile = null;
  drawAgain();
});

function adopt(profile) {
  for (const key of ["run", "draft"]) catchUp(profile?.[key], game.profile?.[key]);
  game.profile = profile;
}

function ownProfile() {
  return request("/api/profile?ahead=true&working=false").catch((error) => {
    if (error.status !== NOT_LOGGED_IN) throw error;
    return null;
  });
}

export async function load() {
  const parts = [request("/api/site"), request("/api/codex"), ownProfile()];
  const [site, codex, profile] = await withSign(Promise.all(parts));
  Object.assign(game, { site, codex });
  game.skills = new Map(codex.skills.map((skill) => [skill.id, skill]));
  game.monsters = new Map(codex.monsters.map((monster) => [monster.id, monster]));
  adopt(profile);
  useWords(site.messages, codex.face.currency);
  drawAgain();
}

/** For what other players and the clock change, such as the raid. */
export function refresh() {
  const adoptIfNewest = (profile) => {
    if (isBusy() || profile?.version < game.profile?.version) return;
    adopt(profile);
    drawAgain();
  };
  return ownProfile().then(adoptIfNewest, () => {});
}

export function preview(query) {
  return request(`/api/deck/preview?${new URLSearchParams(query)}`);
}

export function isBusy() {
  return inFlight > 0;
}

/** Runs `work` after all that is on its way, and then draws the page. */
export function inTurn(work) {
  inFlight += 1;
  queue = queue.then(work).finally(() => {
    inFlight -= 1;
    drawAgain();
  });
  return queue;
}

/** Sends a command, unless one is on its way: a double click is one command. */
export function send(command, options) {
  return isBusy() ? Promise.resolve(false) : inTurn(() => execute(command, options));
}

/** Within `inTurn`. Says whether the command was carried out. */
export async function execute(command, { quiet = false } = {}) {
  try {
    const { hero, version } = game.profile;
    const body = { command, hero, version, ahead: true, working: false };
    const { profile, notices } = await withSign(post("/api/commands", body));
    adopt(profile);
    announce(notices, quiet);
    return true;
  } catch (error) {
    toast(error.message, "error");
    if (error instanceof Refusal) await load().catch(() => {});
    return false;
  }
}

function announce(notices, quiet) {
  noteNewBooks(game.profile, notices);
  const isFighting = game.profile.run?.battle?.over === false;
  for (const notice of notices) {
    // The page of a battle's end lists all of them.
    if (!quiet || (notice.kind === "proficiency" && isFighting)) toast(notice.text, notice.kind);
    if (notice.kind === "level") celebrate(t("Level {level}", notice));
  }
  playSound(notices.map(({ kind }) => SOUNDS[kind]).find(Boolean));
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
