// The guide of a first run: the bag, the pack's first combo and a time skill, each as it comes up.

import { button, h } from "../core/dom.js";
import { drawAgain, game, QUIET, send, term } from "../core/game.js";
import { remember, rememberedText } from "../core/memory.js";
import { t } from "../core/text.js";
import { heroFigure } from "./pictures.js";

const TURNS_ON_THE_BAG = 3;

function isWanted() {
  const isNew = game.profile.dungeons.every((dungeon) => dungeon.cleared === null);
  return isNew && rememberedText("guide") !== "off";
}

function dismiss() {
  remember("guide", "off");
  drawAgain();
}

/** The first chain of combos that these skills can play, with the skill for each half of each. */
function chainOf(skills) {
  const carrying = (keyword) => skills.find((skill) => skill?.keywords.includes(keyword));
  const links = game.codex.combos
    .map((combo) => ({ ...combo, opener: carrying(combo.from), follower: carrying(combo.to) }))
    .filter(({ opener, follower }) => opener && follower);
  const first = links.find((link) => !links.some(({ to }) => to === link.from)) ?? links[0];
  const second = links.find((link) => link !== first && link.from === first.to);
  return [first, second].filter(Boolean);
}

function deckChain(deck) {
  return chainOf(deck.map((id) => game.skills.get(id)));
}

/** The hero's first landing, in this battle, of the last combo of the deck's chain. */
function taughtCombo({ battle, deck }) {
  const combo = deckChain(deck).at(-1);
  const isIt = (e) => e.event === "combo" && e.actor === "hero" && e.from === combo?.from;
  return battle.log.find((event) => isIt(event) && !event.idle);
}

/** Auto pauses for it. */
export function isShowingCombo() {
  const run = game.profile?.run;
  return Boolean(
    run?.battle && run.won === 0 && isWanted() && taughtCombo(run)?.turn === run.battle.turn,
  );
}

function wordsOf({ from, to, effect, opener, follower }) {
  return { from: term(from), to: term(to), effect, opener: opener.name, follower: follower.name };
}

function comboLesson(run) {
  const chain = deckChain(run.deck).map(wordsOf);
  if (chain.length === 0) {
    const [later] = chainOf(game.codex.skills).map(wordsOf);
    return (
      later && [
        t("Combos"),
        t(
          "{opener} leaves {from} on a monster, and {follower} then makes a combo. Look for their books.",
          later,
        ),
      ]
    );
  }
  if (taughtCombo(run) !== undefined)
    return [
      t("That was a combo!"),
      t("{from} → {to}: {effect}. More copies of both make it come more often.", chain.at(-1)),
    ];
  const sentences = [
    t(
      "{opener} leaves {from} on a monster. Draw {follower} while it lasts, and they make a combo.",
      chain[0],
    ),
    chain[1] && t("Then {follower} finishes the chain.", chain[1]),
    t("Press Auto, and watch."),
  ];
  return [t("Combos"), sentences.filter(Boolean).join(" ")];
}

function battleLesson(run) {
  if (run.won > 0) return null;
  if (run.battle.turn >= TURNS_ON_THE_BAG || taughtCombo(run) !== undefined)
    return comboLesson(run);
  return [
    t("The bag"),
    t(
      "Each turn draws one of the ten cards below. The bag refills only when it is empty. Press Next turn.",
    ),
  ];
}

function welcome() {
  const { face } = game.codex;
  const first = game.profile.dungeons.find((dungeon) => dungeon.open_depths.length > 0);
  const begin = () => send({ type: "enter", dungeon: first.id }, QUIET);
  const promise = face.has.rooms_in_runs
    ? t("One short run will show you the bag, a combo and a time skill.")
    : t("One short run will show you the bag and a combo.");
  return (
    first && [
      t("Welcome to {title}", face),
      `${face.tagline} ${promise}`.trim(),
      button("begin", t("Begin the first run"), begin, { primary: true }),
    ]
  );
}

function lesson() {
  const { run } = game.profile;
  if (run === null) return welcome();
  if (run.outcome !== null || run.raid) return null;
  if (run.room_ahead !== null)
    return [
      t("Time skills"),
      t(
        "A room blocks the way, and only bending time opens it. Walk with the arrows, and use the time skill under the room. If you wait, hints appear.",
      ),
    ];
  if (run.battle?.over === false) return battleLesson(run);
  const lastLesson = game.codex.face.has.rooms_in_runs
    ? Math.min(...run.rooms_after, run.battles - 1)
    : 2;
  if (run.won >= Math.max(2, lastLesson))
    return [
      t("You know the game"),
      t("Beat the boss, then put the books that you have won into your deck."),
    ];
  return [
    t("The way on"),
    t("HP carries through the whole run. Pick a way on, or retreat with what you have won."),
  ];
}

export function guide() {
  const [title, text, action] = (isWanted() && lesson()) || [];
  return (
    title &&
    h(
      "aside.guide",
      { id: "guide", "aria-label": t("Guide") },
      heroFigure("guide-face"),
      h("div", {}, h("strong", {}, title), h("p", {}, text)),
      action,
      button("dismiss-guide", "×", dismiss, { "aria-label": t("Hide the guide") }),
    )
  );
}
