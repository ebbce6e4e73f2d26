// The ten slots of the deck being built, and dragging cards onto them.

import { skillCard, skillIcon, whereToGet } from "../components/cards.js";
import { tint } from "../components/looks.js";
import { art, button, h } from "../core/dom.js";
import { describe, game, gradeOf, isInRun, ownedBook, skillName } from "../core/game.js";
import { closeDialog, showDialog } from "../core/overlays.js";
import { isTouch } from "../core/presses.js";
import { t } from "../core/text.js";
import { lacking, setDraft, slots } from "./draft.js";

let dragged = null; // a book's id, and the slot that it came from, if any

export function makeDraggable(element, id, from = null) {
  element.draggable = !isInRun();
  element.addEventListener("dragstart", (event) => {
    dragged = { id, from };
    event.dataTransfer.setData("text/plain", `${id}`);
  });
  element.addEventListener("dragend", () => {
    dragged = null;
  });
  return element;
}

function dropTarget(place) {
  const ondrop = (event) => {
    event.preventDefault();
    const { id, from } = dragged;
    dragged = null;
    setDraft((from === null ? slots() : slots().with(from, slots()[place])).with(place, id));
  };
  return { ondragover: (event) => dragged && event.preventDefault(), ondrop };
}

function slotLabel(id) {
  const skill = game.skills.get(id);
  return [skill ? skillIcon(skill) : art("ui-lock"), h("span", {}, skillName(id))];
}

/** A deck that is only looked at. */
export function stillSlots(deck) {
  const slot = (id) => h("li.slot", { style: tint(game.skills.get(id)?.element) }, slotLabel(id));
  return h("ul.slots", {}, deck.map(slot));
}

export function slotView(id, place) {
  if (id === null) return h("li.slot.empty", dropTarget(place), h("span", {}, t("Empty")));
  const skill = game.skills.get(id);
  // A finger cannot hover, so its tap shows the card first.
  const onclick = ({ detail }) => {
    if (isInRun() || detail > 1) return;
    if (detail > 0 && isTouch() && skill) showSlot(skill, place);
    else empty(place);
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick({ detail: 0 });
  };
  // No <button>, which Firefox does not drag.
  const slot = h(
    `.slot.${lacking().includes(skill) ? "lacking" : ""}`,
    {
      id: `slot-${place}`,
      role: "button",
      tabindex: 0,
      style: tint(skill?.element),
      "aria-label": t("Remove {name}", { name: skillName(id) }),
      "aria-disabled": `${isInRun()}`,
      "data-tip": describe(id),
      onclick,
      onkeydown,
    },
    slotLabel(id),
  );
  return h("li", dropTarget(place), makeDraggable(slot, id, place));
}

function showSlot(skill, place) {
  const remove = () => {
    closeDialog();
    empty(place);
  };
  showDialog(skill.name, skillCard(skill), button("remove", t("Remove {name}", skill), remove));
}

function empty(place) {
  setDraft(slots().with(place, null));
  // Its button is gone, so the keyboard goes on from a neighbour.
  const next = document.querySelector(`li:nth-child(n + ${place + 1}) > .slot[role]`);
  (next ?? document.getElementById("revert")).focus({ preventScroll: true });
}

export function lackingNote() {
  const line = (skill) =>
    h(
      "li",
      {},
      h("strong", {}, skill.name),
      ownedBook(skill.id)
        ? h("p", {}, t("Unlocks at level {level}", { level: gradeOf(skill).unlock_level }))
        : whereToGet(skill),
    );
  return (
    lacking().length > 0 &&
    h(
      ".banner",
      { id: "lacking" },
      t("You cannot equip these yet:"),
      h("ul", {}, lacking().map(line)),
    )
  );
}
