// Asking which card a book replaces, with what each answer would gain and lose.

import { skillIcon } from "../components/cards.js";
import { tint } from "../components/looks.js";
import { button, fill, h } from "../core/dom.js";
import { game, preview, skillName } from "../core/game.js";
import { closeDialog, showDialog } from "../core/overlays.js";
import { t } from "../core/text.js";
import { bonusesOf } from "./insights.js";

/** `put(place)` is told the slot that was chosen. */
export function askWhatItReplaces(deck, skill, put) {
  const bonuses = (ids) => preview(ids.map((id) => ["skill", id])).then(bonusesOf);
  const now = bonuses(deck);
  const choice = ([id, copies]) => {
    const [held, place, change] = [game.skills.get(id), deck.lastIndexOf(id), h("small")];
    Promise.all([now, bonuses(deck.with(place, skill.id))]).then(
      ([before, after]) =>
        fill(change, only(after, before, "good", "+"), only(before, after, "bad", "−")),
      () => {},
    );
    const replace = () => {
      closeDialog();
      put(place);
    };
    const label = [held && skillIcon(held), `${skillName(id)} ×${copies.length}`, change];
    return button(`replace-${id}`, label, replace, { style: tint(held?.element) });
  };
  const others = Map.groupBy(
    deck.filter((id) => id !== skill.id),
    (id) => id,
  );
  showDialog(
    t("Which card makes way for {name}?", skill),
    h(".choices", {}, [...others].map(choice)),
  );
}

function only(names, others, tone, sign) {
  return names
    .filter((name) => !others.includes(name))
    .map((name) => h(`span.${tone}`, {}, `${sign} ${name}`));
}
