// The deck builder. A draft lives here until it is equipped.

import { cardBrowser, skillCard, skillIcon } from "../cards.js";
import { art, button, fill, h } from "../dom.js";
import { changes, game, isInRun, preview, send } from "../game.js";
import { toast } from "../overlays.js";
import { percent, t } from "../text.js";

const browser = cardBrowser();
const insights = h("aside.panel.insights", { id: "insights" });
const codeBox = h("input", { id: "code", autocomplete: "off", spellcheck: "false" });
const nameBox = h("input", { id: "deck-name", maxlength: 40, required: true, autocomplete: "off" });

let draft = null; // ten ids, with null for an empty slot; null itself while nothing is changed
let latestPreview = 0;

function slots() {
  return draft ?? game.profile.deck;
}

function setDraft(deck) {
  draft = deck?.every((id, place) => id === game.profile.deck[place]) ? null : deck;
  changes.dispatchEvent(new Event("change"));
}

export function deckPage() {
  if (isInRun()) draft = null;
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
        h("section.panel", {}, ultimateMode(), savedDecks(), shareCode()),
        h("h2", {}, t("Your books: {count}", { count: game.profile.books.length })),
        browser(game.profile.books, bookCard),
      ),
      insights,
    ),
  ];
}

function slotView(id, place) {
  if (id === null) return h("li.slot.empty", {}, h("span", {}, t("Empty")));
  const skill = game.skills.get(id);
  const name = skill?.name ?? t("Missing skill {id}", { id: `${id}` });
  const label = [skill ? skillIcon(skill) : art("ui-lock"), h("span", {}, name)];
  return h(
    "li",
    {},
    button(`slot-${place}`, label, () => setDraft(slots().with(place, null)), {
      class: `slot el-${skill?.element ?? "none"}`,
      "aria-label": t("Remove {name}", { name }),
      title: skill?.description,
      disabled: isInRun(),
    }),
  );
}

function deckControls() {
  const empty = slots().filter((id) => id === null).length;
  const equip = async () => (await send({ type: "set_deck", deck: draft })) && setDraft(null);
  let hint = t("Click a slot to empty it, then add a book.");
  if (draft !== null)
    hint = empty ? t("Slots to fill: {empty}", { empty }) : t("Not equipped yet.");
  return h(
    ".row",
    {},
    button("equip", t("Equip"), equip, { primary: true, disabled: draft === null || empty > 0 }),
    button("revert", t("Undo changes"), () => setDraft(null), { disabled: draft === null }),
    button("clear", t("Empty all"), () => setDraft(slots().map(() => null)), {
      disabled: isInRun(),
    }),
    h(draft === null ? "small.muted" : "small.warning", {}, hint),
  );
}

function bookCard(skill) {
  const vacancy = slots().indexOf(null);
  const copies = slots().filter((id) => id === skill.id).length;
  const add = () => setDraft(slots().with(vacancy, skill.id));
  return skillCard(
    skill,
    h("small.muted", {}, copies > 0 && t("In deck: {copies}", { copies })),
    button(`add-${skill.id}`, t("Add"), add, {
      repeats: true,
      disabled: vacancy < 0,
      "aria-label": t("Add {name}", skill),
    }),
  );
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
  return h("form.row", { onsubmit: submit }, box, h("button", { disabled }, action));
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
    form(t("Name the equipped deck"), nameBox, t("Save"), save, draft !== null),
    game.profile.saved_decks.map(entry),
  );
}

function shareCode() {
  const paste = (code) =>
    preview({ code }).then(
      (report) => setDraft(report.deck),
      (error) => toast(error.message, "error"),
    );
  return form(t("Share code"), codeBox, t("Load code"), paste, isInRun());
}

async function showInsights() {
  const ticket = ++latestPreview;
  const held = slots().filter((id) => id !== null);
  const report = await preview(held.map((id) => ["skill", id])).catch(() => null);
  if (ticket !== latestPreview || report === null) return;
  if (document.activeElement !== codeBox) codeBox.value = report.code;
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
