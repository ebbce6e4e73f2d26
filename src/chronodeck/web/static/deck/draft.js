// The deck being built, until it is equipped. It outlasts a reload.

import { button, h } from "../core/dom.js";
import { drawAgain, game, isInRun, isLocked, ownedBook, send } from "../core/game.js";
import { remember, remembered } from "../core/memory.js";
import { t } from "../core/text.js";

/** Ten ids, with null for an empty slot; null itself while nothing is changed. */
function draft() {
  return remembered(`draft:${game.profile.hero}`, true);
}

export function slots() {
  return isChanged() ? draft() : game.profile.deck;
}

/** During a run the draft waits, unseen. */
export function isChanged() {
  return draft() !== null && !isInRun();
}

export function setDraft(deck) {
  const isSame = deck?.every((id, place) => id === game.profile.deck[place]);
  remember(`draft:${game.profile.hero}`, isSame ? null : deck, true);
  drawAgain();
}

export function swap(out, into) {
  setDraft(slots().with(slots().indexOf(out), into));
}

/** The skills of the draft that the hero cannot equip, such as a share code may bring. */
export function lacking() {
  const copies = (deck, id) => deck.filter((each) => each === id).length;
  return [...new Set(slots())]
    .filter((id) => copies(slots(), id) > copies(game.profile.deck, id) && game.skills.has(id))
    .map((id) => game.skills.get(id))
    .filter((skill) => !ownedBook(skill.id) || isLocked(skill));
}

export async function equip() {
  if (await send({ type: "set_deck", deck: draft() })) setDraft(null);
}

/** For a page that starts a run, which would be fought with the deck as it was. */
export function draftReminder() {
  return (
    isChanged() &&
    h(
      "p.banner.row",
      { id: "draft-reminder" },
      t("The changes to your deck are not equipped yet."),
      draft().includes(null) || lacking().length > 0
        ? h("a", { href: "#deck" }, t("Finish the deck"))
        : button("equip", t("Equip"), equip, { primary: true }),
    )
  );
}
