// What a drafter chooses by: the cards on offer, the deck so far, and the next boss.

import { cardFace, skillIcon } from "../components/cards.js";
import { monsterTint, tint } from "../components/looks.js";
import { inspect, portrait } from "../components/monsters.js";
import { button, h } from "../core/dom.js";
import { describePlainly, game, QUIET, send, skillName, within } from "../core/game.js";
import { t } from "../core/text.js";
import { askAmong } from "../deck/swap.js";

const namesOf = (bonuses) => bonuses.map(({ name }) => name);

export function offerView(draft) {
  const card = ({ id, unlocks, nears, swaps }, place) => {
    const skill = game.skills.get(id);
    const put = (slot) => send(within(draft, { type: "take_card", skill: id, slot }), QUIET);
    const choices = swaps.map(({ skill: held, slot, copies, gains, loses }) => ({
      id: held,
      slot,
      copies,
      change: [namesOf(gains), namesOf(loses)],
    }));
    const unlocked = ({ name, effect }) =>
      h("li", {}, h("strong.good", {}, t("Unlocks {name}", { name })), h("small", {}, effect));
    return cardFace(
      skill,
      {},
      h(
        "ul.unlocks",
        {},
        unlocks.map(unlocked),
        nears.length > 0 &&
          h("li.muted", {}, t("Then one card from: {names}", { names: namesOf(nears).join(", ") })),
        unlocks.length + nears.length === 0 && h("li.muted", {}, t("Unlocks nothing yet")),
      ),
      h(
        "footer",
        {},
        button(`take-${place}`, t("Take it"), () => askAmong(choices, skill, put), {
          primary: true,
          disabled: swaps.length === 0,
          "aria-label": t("Take {name}", skill),
        }),
      ),
    );
  };
  const skip = () => send(within(draft, { type: "skip_cards" }), QUIET);
  return [
    h(".won.offer", {}, draft.offer.map(card)),
    button("skip-cards", t("Keep the deck as it is"), skip),
  ];
}

export function deckSlots(deck) {
  const slot = (id) => {
    const skill = game.skills.get(id);
    return h(
      "li.slot",
      { tabindex: 0, "data-tip": describePlainly(id), style: tint(skill?.element) },
      skill && skillIcon(skill),
      h("span", {}, skillName(id)),
    );
  };
  return h("ul.slots", {}, deck.map(slot));
}

export function deckPanel({ deck, bonuses }) {
  const chip = ({ name, effect }) => h("span.chip", { tabindex: 0, "data-tip": effect }, name);
  return h(
    "section.panel",
    { id: "drafted-deck" },
    h("h2", {}, t("Your deck")),
    deckSlots(deck),
    h(".chips", {}, bonuses.map(chip)),
  );
}

export function bossAhead({ next_boss: id }) {
  const boss = game.monsters.get(id);
  if (!boss) return null;
  const label = [portrait(boss), t("The next boss: {name}", boss)];
  return button("boss-ahead", label, () => inspect(boss), { style: monsterTint(boss) });
}
