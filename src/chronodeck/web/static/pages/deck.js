// The deck builder. A draft lives here until it is equipped.

import { cardBrowser, skillCard, skillIcon } from "../cards.js";
import { comboGraph } from "../combo-graph.js";
import { art, button, fill, h } from "../dom.js";
import { changes, game, isInRun, isLocked, preview, send } from "../game.js";
import { copy, toast } from "../overlays.js";
import { percent, t } from "../text.js";
import { coach } from "./coach.js";

const browser = cardBrowser();
const insights = h("aside.panel.insights", { id: "insights", tabindex: 0 });
const graph = h("div", { id: "graph" });
const codeBox = h("input", { id: "code", autocomplete: "off", spellcheck: "false" });
const nameBox = h("input", { id: "deck-name", maxlength: 40, required: true, autocomplete: "off" });

// Ten ids, with null for an empty slot; null itself while nothing is changed. It outlasts a reload.
let draft = JSON.parse(sessionStorage.getItem("draft"));
let latestPreview = 0;
let dragged = null; // a book's id, and the slot that it came from, if any

function slots() {
  return isChanged() ? draft : game.profile.deck;
}

/** During a run the draft waits, unseen. */
function isChanged() {
  return draft !== null && !isInRun();
}

function setDraft(deck) {
  draft = deck?.every((id, place) => id === game.profile.deck[place]) ? null : deck;
  sessionStorage.setItem("draft", JSON.stringify(draft));
  changes.dispatchEvent(new Event("change"));
}

export function deckPage() {
  showInsights();
  return [
    h("h1", {}, t("Your deck")),
    isInRun() && h("p.banner", {}, t("The deck is locked until the run is over.")),
    h(
      ".builder",
      {},
      h(
        ".builder-main",
        {},
        h("section.panel.deck", {}, h("ul.slots", {}, slots().map(slotView)), deckControls()),
        h("section.panel", {}, coach(slots(), swap), ultimateMode(), savedDecks(), shareCode()),
        h("section.panel", {}, h("h2", {}, t("Combo chains")), graph),
        h("h2", {}, t("Your books: {count}", { count: game.profile.books.length })),
        browser(game.profile.books, bookCard),
      ),
      insights,
    ),
  ];
}

function swap(out, into) {
  if (!isInRun()) setDraft(slots().with(slots().indexOf(out), into));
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
  const name = skill?.name ?? t("Missing skill {id}", { id: `${id}` });
  const label = [skill ? skillIcon(skill) : art("ui-lock"), h("span", {}, name)];
  const slot = button(`slot-${place}`, label, () => empty(place), {
    class: `slot el-${skill?.element ?? "none"}`,
    "aria-label": t("Remove {name}", { name }),
    "data-tip": skill?.description,
    disabled: isInRun(),
  });
  return h("li", dropTarget(place), makeDraggable(slot, id, place));
}

function empty(place) {
  setDraft(slots().with(place, null));
  // Its button is gone, so the keyboard goes on from a neighbour.
  const next = document.querySelector(`li:nth-child(n + ${place + 1}) > button.slot`);
  (next ?? document.getElementById("revert")).focus({ preventScroll: true });
}

function deckControls() {
  const vacant = slots().filter((id) => id === null).length;
  const equip = async () => (await send({ type: "set_deck", deck: draft })) && setDraft(null);
  let hint = t("Drag a book onto a slot, or click a slot to empty it and add a book.");
  if (isChanged())
    hint = vacant ? t("Slots to fill: {empty}", { empty: vacant }) : t("Not equipped yet.");
  return h(
    ".row",
    {},
    button("equip", t("Equip"), equip, { primary: true, disabled: !isChanged() || vacant > 0 }),
    button("revert", t("Undo changes"), () => setDraft(null), { disabled: !isChanged() }),
    button("clear", t("Empty all"), () => setDraft(slots().map(() => null)), {
      disabled: isInRun(),
    }),
    h(!isChanged() ? "small.muted" : "small.warning", {}, hint),
  );
}

function bookCard(skill) {
  const vacancy = slots().indexOf(null);
  const copies = slots().filter((id) => id === skill.id).length;
  const add = () => {
    setDraft(slots().with(vacancy, skill.id));
    if (!slots().includes(null)) document.getElementById("equip").focus({ preventScroll: true });
  };
  const card = skillCard(
    skill,
    h("small.muted", {}, copies > 0 && t("In deck: {copies}", { copies })),
    button(`add-${skill.id}`, t("Add"), add, {
      repeats: true,
      disabled: vacancy < 0,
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
    return h(
      "span.saved",
      {},
      button(`switch-${place}`, name, use, { disabled: isInRun() }),
      button(`delete-${place}`, "×", () => send({ type: "delete_deck", name }), {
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
  const keywords = held.flatMap((id) => game.skills.get(id)?.keywords ?? []);
  fill(graph, comboGraph(new Set(keywords), report.combos));
  const section = (title, items, line) => [
    h("h2", {}, title),
    items.length ? h("ul", {}, items.map(line)) : h("p.muted", {}, t("None")),
  ];
  const effect = ({ name, effect }) => h("li", {}, h("strong", {}, name), h("small", {}, effect));
  const figure = (name, value, tone = "") =>
    h(`li.figure-line.${tone}`, {}, h("span", {}, name), value);
  fill(
    insights,
    section(t("Draw odds"), report.draws, (draw) => figure(draw.name, percent(draw.chance))),
    section(t("Tiers"), report.tiers, effect),
    section(t("Synergies"), report.synergies, effect),
    section(t("Combos"), report.combos, effect),
    section(t("One more card"), report.next, (next) =>
      effect({ ...next, name: `+ ${next.needs_name} → ${next.name}` }),
    ),
    section(t("Advice"), report.advice, ({ name, count, low, high, met }) =>
      figure(
        name,
        `${met ? "✓ " : ""}${count} (${low === high ? low : `${low}–${high}`})`,
        met ? "good" : "muted",
      ),
    ),
  );
}
