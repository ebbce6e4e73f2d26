// The guide of a first run: the bag, a combo and a time skill, each told when it comes up.

import { art, button, h } from "../core/dom.js";
import { drawAgain, game, QUIET, send, term } from "../core/game.js";
import { remember, rememberedText } from "../core/memory.js";
import { t } from "../core/text.js";

const TURNS_ON_THE_BAG = 3;

function isWanted() {
  const isNew = game.profile.dungeons.every((dungeon) => dungeon.cleared === null);
  return isNew && rememberedText("guide") !== "off";
}

/** The hero's first landing of the combo that the guide teaches, in this battle. */
function taughtCombo({ battle, deck }) {
  const combo = deckCombo(deck);
  const isIt = (e) => e.event === "combo" && e.actor === "hero" && e.from === combo?.from;
  return battle.log.find(isIt);
}

/** Auto pauses for it. */
export function isShowingCombo() {
  const run = game.profile?.run;
  return Boolean(
    run?.battle && run.won === 0 && isWanted() && taughtCombo(run)?.turn === run.battle.turn,
  );
}

function dismiss() {
  remember("guide", "off");
  drawAgain();
}

/** The furthest combo of a chain that the deck can play, with the skill for each half. */
function deckCombo(deck) {
  const carrying = (keyword) =>
    deck.map((id) => game.skills.get(id)).find((skill) => skill?.keywords.includes(keyword));
  const combo = game.codex.combos.findLast(({ from, to }) => carrying(from) && carrying(to));
  return combo && { ...combo, opener: carrying(combo.from), follower: carrying(combo.to) };
}

function battleLesson(run) {
  const hasLanded = taughtCombo(run) !== undefined;
  if (run.won === 0 && run.battle.turn < TURNS_ON_THE_BAG && !hasLanded)
    return [
      t("The bag"),
      t(
        "Each turn draws one of the ten cards below. The bag refills only when it is empty. Press Next turn.",
      ),
    ];
  const combo = deckCombo(run.deck);
  if (!combo || run.won > 0) return null;
  const words = { from: term(combo.from), to: term(combo.to), effect: combo.effect };
  if (hasLanded)
    return [
      t("That was a combo!"),
      t("{from} → {to}: {effect}. More copies of both make it come more often.", words),
    ];
  return [
    t("Combos"),
    t(
      "{opener} leaves {from} on a monster. Draw {follower} while it lasts, and they make a combo. Press Auto, and watch.",
      { ...words, opener: combo.opener.name, follower: combo.follower.name },
    ),
  ];
}

function lesson() {
  const { run, dungeons, level, rooms } = game.profile;
  if (run === null) {
    const first = dungeons.find((dungeon) => dungeon.depths[0] <= level);
    const begin = () => send({ type: "enter", dungeon: first.id }, QUIET);
    return (
      first && [
        t("Welcome to Chronodeck"),
        t("One short run will show you the bag, a combo and a time skill."),
        button("begin", t("Begin the first run"), begin, { primary: true }),
      ]
    );
  }
  if (run.outcome !== null || run.raid) return null;
  if (run.room_ahead !== null)
    return [
      t("Time skills"),
      t(
        "A room blocks the way, and only bending time opens it. Walk with the arrows, and use the time skill under the room. If you wait, hints appear.",
      ),
    ];
  if (Object.keys(rooms).length > 0 && run.battle?.over !== false)
    return [
      t("You know the game"),
      t("Beat the boss, then put the books that you have won into your deck."),
    ];
  if (run.battle?.over === false) return battleLesson(run);
  return [
    t("The way on"),
    t("HP carries through the whole run. Pick a way on, or retreat with your gold."),
  ];
}

export function guide() {
  const [title, text, action] = (isWanted() && lesson()) || [];
  return (
    title &&
    h(
      "aside.guide",
      { id: "guide", "aria-label": t("Guide") },
      art("hero", "guide-face"),
      h("div", {}, h("strong", {}, title), h("p", {}, text)),
      action,
      button("dismiss-guide", "×", dismiss, { "aria-label": t("Hide the guide") }),
    )
  );
}
