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
  const only = (names, others) => names.filter((name) => !others.includes(name));
  const now = bonuses(deck);
  const swap = ([id, copies]) => {
    const slot = deck.lastIndexOf(id);
    const change = Promise.all([now, bonuses(deck.with(slot, skill.id))]).then(
      ([before, after]) => [only(after, before), only(before, after)],
    );
    return { id, slot, copies: copies.length, change };
  };
  const others = Map.groupBy(
    deck.filter((id) => id !== skill.id),
    (id) => id,
  );
  askAmong([...others].map(swap), skill, put);
}

/** A swap's `change` is, or promises, the names of the bonuses that it gains and loses. */
export function askAmong(swaps, skill, put) {
  const choice = ({ id, slot, copies, change }) => {
    const [held, note] = [game.skills.get(id), h("small")];
    const signed = (names, tone, sign) =>
      names.map((name) => h(`span.${tone}`, {}, `${sign} ${name}`));
    Promise.resolve(change).then(
      ([gains, loses]) => fill(note, signed(gains, "good", "+"), signed(loses, "bad", "−")),
      () => {},
    );
    const replace = () => {
      closeDialog();
      put(slot);
    };
    const label = [held && skillIcon(held), `${skillName(id)} ×${copies}`, note];
    return button(`replace-${id}`, label, replace, { style: tint(held?.element) });
  };
  showDialog(t("Which card makes way for {name}?", skill), h(".choices", {}, swaps.map(choice)));
}
