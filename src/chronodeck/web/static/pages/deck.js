// The deck builder.

import { cardBrowser, skillCard } from "../components/cards.js";
import { comboGraph } from "../components/combo-graph.js";
import { tabs } from "../components/tabs.js";
import { button, fill, h } from "../core/dom.js";
import { game, isInRun, isLocked, preview, send } from "../core/game.js";
import { newBooks } from "../core/new-books.js";
import { t } from "../core/text.js";
import { coach } from "../deck/coach.js";
import { equip, isChanged, lacking, setDraft, slots, swap } from "../deck/draft.js";
import { bonusesOf, insightsOf } from "../deck/insights.js";
import { savedDecks, shareCode, showCode } from "../deck/sharing.js";
import { lackingNote, makeDraggable, slotView } from "../deck/slots.js";
import { askWhatItReplaces } from "../deck/swap.js";

const browser = cardBrowser();
const insights = h("aside.panel.insights", { id: "insights", tabindex: 0 });
const summary = h("small.good.summary", { id: "summary" });
const graph = h("div", { id: "graph" });

let latestPreview = 0;

export function deckPage(part) {
  showInsights();
  const parts = {
    books: [t("Books"), books],
    // A wide screen has them beside every part.
    odds: [t("Odds"), () => null],
    combos: [t("Combo chains"), () => h("section.panel", {}, graph)],
    tools: [game.site.published ? t("Save and share") : t("Test and share"), tools],
  };
  const [heading, shown] = tabs(t("Your deck"), "deck", parts, part);
  return [
    heading,
    isInRun() && h("p.banner", {}, t("The deck is locked until the run is over.")),
    h(
      `.builder.${part === "odds" ? "shows-odds" : ""}`,
      {},
      h(
        "section.panel.deck",
        {},
        h("ul.slots", {}, slots().map(slotView)),
        summary,
        deckControls(),
      ),
      h(".builder-main", {}, lackingNote(), shown),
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
    button("equip", t("Equip"), finish, {
      primary: true,
      disabled: !isChanged() || vacant + lacking().length > 0,
    }),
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
    !slots().some((id) => game.skills.get(id)?.type === "ultimate") &&
      h("small.muted", {}, t("This deck has no ultimate, so it changes nothing yet.")),
  );
}

async function showInsights() {
  const ticket = ++latestPreview;
  const held = slots().filter((id) => id !== null);
  const report = await preview(held.map((id) => ["skill", id])).catch(() => null);
  if (ticket !== latestPreview || report === null) return;
  showCode(report.code);
  const keywords = held.flatMap((id) => game.skills.get(id)?.states ?? []);
  fill(graph, comboGraph(new Set(keywords), report.combos));
  fill(insights, insightsOf(report));
  fill(summary, bonusesOf(report).join(" · "));
}
