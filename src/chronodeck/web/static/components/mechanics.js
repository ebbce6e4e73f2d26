// A monster's mechanic, and whether a deck answers it.

import { h } from "../core/dom.js";
import { skillName } from "../core/game.js";
import { t } from "../core/text.js";

export function mechanicName({ name }) {
  return h("strong.warning", {}, `⚠ ${name}`);
}

/** `whose` is shown beside its name. */
export function mechanicNote(mechanic, deck, whose = null) {
  const held = mechanic.cards.filter((id) => deck.includes(id));
  const verdict =
    held.length > 0
      ? h(
          "small.good",
          {},
          t("Answers in your deck: {cards}", { cards: held.map(skillName).join(", ") }),
        )
      : h(
          "small.muted",
          {},
          t("Nothing in your deck answers it."),
          " ",
          t("Try: {answers}", { answers: mechanic.answers.join(", ") }),
        );
  return h(
    ".mechanic",
    {},
    h("span", {}, mechanicName(mechanic), whose && h("small.muted", {}, ` · ${whose}`)),
    h("small", {}, mechanic.hint),
    mechanic.cards.length > 0 && verdict,
  );
}
