// The guide of a first run: the bag, a combo and a time skill, each told when it comes up.

import { art, button, h } from "./dom.js";
import { changes, game, QUIET, send, term } from "./game.js";
import { t } from "./text.js";

const TURNS_ON_THE_BAG = 3;

function isWanted() {
  const isNew = game.profile.dungeons.every((dungeon) => dungeon.cleared === null);
  return isNew && localStorage.getItem("guide") !== "off";
}

function dismiss() {
  localStorage.setItem("guide", "off");
  changes.dispatchEvent(new Event("change"));
}

/** A combo that the deck can play, with the skill for each half. */
function deckCombo(deck) {
  const carrying = (keyword) =>
    deck.map((id) => game.skills.get(id)).find((skill) => skill?.keywords.includes(keyword));
  const combo = game.codex.combos.find(({ from, to }) => carrying(from) && carrying(to));
  return combo && { ...combo, opener: carrying(combo.from), follower: carrying(combo.to) };
}

function battleLesson({ battle, won, deck }) {
  if (won === 0 && battle.turn < TURNS_ON_THE_BAG)
    return [
      t("The bag"),
      t(
        "Your ten skills are in a bag, below. Each turn draws one, and it refills only when empty, so every skill comes once in ten turns. Press Next turn, and watch it empty.",
      ),
    ];
  const combo = deckCombo(deck);
  if (!combo) return null;
  const words = { from: term(combo.from), to: term(combo.to), effect: combo.effect };
  if (battle.log.some(({ event, from }) => event === "combo" && from === combo.from))
    return [
      t("That was a combo!"),
      t("{from} → {to}: {effect}. More copies of both make it come more often.", words),
    ];
  return [
    t("Combos"),
    t(
      "{opener} can leave {from} on a monster. If {follower} is drawn while that lasts, they make a combo. Press Auto, and watch for it.",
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
        "A room blocks the way, and only bending time opens it. Walk with the arrow keys; the time skill is the button under the room. If you wait, hints appear.",
      ),
    ];
  if (Object.keys(rooms).length > 0 && run.battle?.over !== false)
    return [
      t("You know the game"),
      t("Beat the boss, then put the books that you have won into your deck."),
    ];
  if (run.battle?.over === false) return battleLesson(run);
  return [t("The way on"), t("HP carries through the whole run, so rest when you are hurt.")];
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
