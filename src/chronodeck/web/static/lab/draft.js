// What the designer has filled in, which outlasts a reload, and what the pack offers to choose from.

import { drawAgain, game } from "../core/game.js";
import { remember, remembered } from "../core/memory.js";
import { request } from "../core/requests.js";

export const draft = {};
/** `choices` is null until the server has answered. */
export const pack = { choices: null, fault: null };

let codex = null;
let answers = new Map();

function blank() {
  const [dungeon] = game.profile.dungeons;
  return {
    rivals: [""],
    fights: [[dungeon ? `dungeon ${dungeon.id}` : `vs ${game.codex.monsters[0]?.id ?? "dummy"}`]],
    level: `${game.profile.level}`,
    battles: "2000",
    sweep: {},
    tune: { decks: [], cells: [{}], targets: [{ measure: "win_rate", value: "60" }] },
    diff: { decks: [], cells: [], battles: "200" },
    audit: { skipped: {}, decks: [], effort: "0.25" },
  };
}

function storageKey() {
  return `lab ${pack.choices.pack}`;
}

/** Asks for the choices again whenever the pack has been reloaded. */
export function followPack() {
  if (codex === game.codex) return;
  codex = game.codex;
  answers = new Map();
  request("/api/lab/choices")
    .then((choices) => {
      const isFirst = pack.choices === null;
      pack.choices = choices;
      if (isFirst) Object.assign(draft, blank(), remembered(storageKey(), true));
    })
    .catch((error) => {
      pack.fault = error.message;
    })
    .then(drawAgain);
}

/** The deck follows the equipped one until the designer picks another. */
export function followEquippedDeck() {
  if (draft.deck === draft.equipped) draft.deck = draft.equipped = game.profile.deck_code;
}

/** One of the lab's facts about the pack, asked for once. */
export function lookUp(what, query) {
  const path = `/api/lab/${what}?${new URLSearchParams(query)}`;
  if (!answers.has(path)) {
    answers.set(path, request(path));
    answers.get(path).catch(() => answers.delete(path));
  }
  return answers.get(path);
}

addEventListener("pagehide", () => {
  if (pack.choices !== null) remember(storageKey(), draft, true);
});
