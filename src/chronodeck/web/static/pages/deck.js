// The deck builder.

import { cardBrowser, skillCard, skillIcon } from "../components/cards.js";
import { comboGraph } from "../components/combo-graph.js";
import { tint } from "../components/looks.js";
import { tabs } from "../components/tabs.js";
import { art, button, fill, h } from "../core/dom.js";
import { describe, game, isInRun, isLocked, preview, send, skillName } from "../core/game.js";
import { newBooks } from "../core/new-books.js";
import { closeDialog, copy, showDialog, toast } from "../core/overlays.js";
import { t } from "../core/text.js";
import { coach } from "../deck/coach.js";
import { equip, isChanged, setDraft, slots, swap } from "../deck/draft.js";
import { bonusesOf, insightsOf } from "../deck/insights.js";
import { askWhatItReplaces } from "../deck/swap.js";

const browser = cardBrowser();
const insights = h("aside.panel.insights", { id: "insights", tabindex: 0 });
const summary = h("small.good.summary", { id: "summary" });
const graph = h("div", { id: "graph" });
const codeBox = h("input", { id: "code", autocomplete: "off", spellcheck: "false" });
const nameBox = h("input", { id: "deck-name", maxlength: 40, required: true, autocomplete: "off" });

let latestPreview = 0;
let dragged = null; // a book's id, and the slot that it came from, if any

export function deckPage(part) {
  showInsights();
  const parts = {
    books: [t("Books"), books],
    combos: [t("Combo chains"), () => h("section.panel", {}, graph)],
    tools: [game.site.published ? t("Save and share") : t("Test and share"), tools],
  };
  const [heading, shown] = tabs(t("Your deck"), "deck", parts, part);
  return [
    heading,
    isInRun() && h("p.banner", {}, t("The deck is locked until the run is over.")),
    h(
      ".builder",
      {},
      h(
        "section.panel.deck",
        {},
        h("ul.slots", {}, slots().map(slotView)),
        summary,
        deckControls(),
      ),
      h(".builder-main", {}, shown),
      insights,
    ),
  ];
}

function books() {
  const fresh = newBooks(game.profile);
  const isNew = ({ id }) => fresh.includes(id);
  return browser(
    game.profile.books.toSorted((a, b) => isNew(b) - isNew(a)),
    bookCard,
  );
}

function tools() {
  return h(
    "section.panel",
    {},
    !game.site.published && coach(slots(), swap),
    ultimateMode(),
    savedDecks(),
    shareCode(),
  );
}

function makeDraggable(element, id, from = null) {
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

function slotView(id, place) {
  if (id === null) return h("li.slot.empty", dropTarget(place), h("span", {}, t("Empty")));
  const skill = game.skills.get(id);
  const name = skillName(id);
  const label = [skill ? skillIcon(skill) : art("ui-lock"), h("span", {}, name)];
  // A finger cannot hover, so its tap shows the card first.
  const act = ({ pointerType }) =>
    pointerType === "touch" && skill ? showSlot(skill, place) : empty(place);
  const slot = button(`slot-${place}`, label, act, {
    class: "slot",
    style: tint(skill?.element),
    "aria-label": t("Remove {name}", { name }),
    "data-tip": describe(id),
    disabled: isInRun(),
  });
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
  const next = document.querySelector(`li:nth-child(n + ${place + 1}) > button.slot`);
  (next ?? document.getElementById("revert")).focus({ preventScroll: true });
}

function deckControls() {
  const vacant = slots().filter((id) => id === null).length;
  const finish = async () => {
    await equip();
    // Its button is disabled now, and the next one would empty the deck.
    document.getElementById("tab-books")?.focus({ preventScroll: true });
  };
  let hint = t("Add a book, or drag it onto a slot. Click a slot to empty it.");
  if (isChanged())
    hint = vacant ? t("Slots to fill: {empty}", { empty: vacant }) : t("Not equipped yet.");
  return h(
    ".row",
    {},
    button("equip", t("Equip"), finish, { primary: true, disabled: !isChanged() || vacant > 0 }),
    button("revert", t("Undo changes"), () => setDraft(null), { disabled: !isChanged() }),
    button("clear", t("Empty all"), () => setDraft(slots().map(() => null)), {
      disabled: isInRun(),
    }),
    h(!isChanged() ? "small.muted" : "small.warning", {}, hint),
  );
}

function put(skill, place) {
  setDraft(slots().with(place, skill.id));
  if (!slots().includes(null)) document.getElementById("equip").focus({ preventScroll: true });
}

function bookCard(skill) {
  const vacancy = slots().indexOf(null);
  const copies = slots().filter((id) => id === skill.id).length;
  const add = () =>
    vacancy < 0
      ? askWhatItReplaces(slots(), skill, (place) => put(skill, place))
      : put(skill, vacancy);
  const card = skillCard(
    skill,
    h("small.muted", {}, copies > 0 && t("In deck: {copies}", { copies })),
    button(`add-${skill.id}`, t("Add"), add, {
      repeats: true,
      disabled: isInRun() || copies === slots().length,
      "aria-label": t("Add {name}", skill),
    }),
  );
  return isLocked(skill) ? card : makeDraggable(card, skill.id);
}

function ultimateMode() {
  const onchange = (event) => send({ type: "set_ultimate_mode", manual: event.target.checked });
  return h(
    "label.row",
    {},
    h("input", {
      id: "manual",
      type: "checkbox",
      checked: game.profile.manual_ultimates,
      onchange,
    }),
    t("Time my ultimates myself, at full power"),
  );
}

function form(label, box, action, onsubmit, disabled) {
  box.placeholder = label;
  box.setAttribute("aria-label", label);
  const submit = (event) => {
    event.preventDefault();
    onsubmit(box.value);
  };
  return h(
    "form.row",
    { onsubmit: submit },
    box,
    h("button", { id: `${box.id}-submit`, disabled }, action),
  );
}

function savedDecks() {
  const entry = ({ name }, place) => {
    const use = async () => (await send({ type: "switch_deck", name })) && setDraft(null);
    const remove = () => {
      closeDialog();
      send({ type: "delete_deck", name });
    };
    const ask = () => showDialog(name, button("delete-deck", t("Delete {name}", { name }), remove));
    return h(
      "span.saved",
      {},
      button(`switch-${place}`, name, use, { disabled: isInRun() }),
      button(`delete-${place}`, "×", ask, {
        "aria-label": t("Delete {name}", { name }),
      }),
    );
  };
  const save = async (name) => {
    if (await send({ type: "save_deck", name })) nameBox.value = "";
  };
  return h(
    ".row",
    {},
    form(t("Name the equipped deck"), nameBox, t("Save"), save, isChanged()),
    game.profile.saved_decks.map(entry),
  );
}

function shareCode() {
  const paste = (code) =>
    preview({ code }).then(
      (report) => setDraft(report.deck),
      (error) => toast(error.message, "error"),
    );
  const row = form(t("Share code"), codeBox, t("Load code"), paste, isInRun());
  row.append(button("copy-code", t("Copy"), () => copy(codeBox.value)));
  return row;
}

async function showInsights() {
  const ticket = ++latestPreview;
  const held = slots().filter((id) => id !== null);
  const report = await preview(held.map((id) => ["skill", id])).catch(() => null);
  if (ticket !== latestPreview || report === null) return;
  if (document.activeElement !== codeBox) codeBox.value = report.code;
  const keywords = held.flatMap((id) => game.skills.get(id)?.states ?? []);
  fill(graph, comboGraph(new Set(keywords), report.combos));
  fill(insights, insightsOf(report));
  fill(summary, bonusesOf(report).join(" · "));
}
