// Skill cards, and the filters over a list of them.

import { art, bar, button, h, redraw } from "../core/dom.js";
import { describe, game, gradeOf, isLocked, ownedBook, term } from "../core/game.js";
import { newBooks } from "../core/new-books.js";
import { t } from "../core/text.js";

const RICHEST_FRAME = 6;
const MOST_EMBLEMS = 3;
const CARDS_AT_ONCE = 48;

/** For a slot, whose colour already tells the element. */
export function skillIcon(skill) {
  const isKeyed = skill.type === "attack" && skill.keywords.length > 0;
  return isKeyed ? art(`kw-${skill.keywords[0]}`) : kindIcon(skill);
}

function kindIcon(skill) {
  return art(skill.type === "attack" ? `el-${skill.element}` : `type-${skill.type}`);
}

export function skillCard(skill, ...footer) {
  const book = ownedBook(skill.id);
  const grade = gradeOf(skill);
  const rank = game.codex.grades.indexOf(grade);
  const kind = [term(skill.type), skill.element !== "none" && term(skill.element)];
  return h(
    `article.card.el-${skill.element}`,
    { "data-skill": skill.id },
    h(
      ".window",
      { "data-rank": rank },
      art(`el-${skill.element}`, "scene", "card-art"),
      art(`grade-${Math.min(rank, RICHEST_FRAME)}`, "scene frame", "card-art"),
      skill.keywords.length > 0
        ? skill.keywords.slice(0, MOST_EMBLEMS).map((keyword) => art(`kw-${keyword}`, "emblem"))
        : art(`type-${skill.type}`, "emblem"),
      newBooks(game.profile).includes(skill.id) && h("span.badge", {}, t("New")),
    ),
    h(
      "header",
      {},
      kindIcon(skill),
      h("div", {}, h("h2", {}, skill.name), h("small", {}, kind.filter(Boolean).join(" · "))),
      h("span.grade", { "data-rank": rank }, grade.name),
    ),
    effectLines(describe(skill.id)),
    h(".chips", {}, skill.keywords.map(keywordChip)),
    book && proficiency(book),
    h(
      "footer",
      {},
      isLocked(skill)
        ? h(
            "span.muted",
            {},
            art("ui-lock"),
            t("Unlocks at level {level}", { level: grade.unlock_level }),
          )
        : footer,
    ),
  );
}

function effectLines(description) {
  const line = (effect) => h("li", {}, effect[0].toUpperCase() + effect.slice(1));
  return h("ul.effects", {}, description.split("; ").filter(Boolean).map(line));
}

function keywordChip(keyword) {
  return h(
    "span.chip",
    { tabindex: 0, "data-tip": game.codex.keywords[keyword] },
    art(`kw-${keyword}`),
    term(keyword),
  );
}

function proficiency(book) {
  const [gained, needed] =
    book.next_at === null ? [1, 1] : [book.uses - book.level_from, book.next_at - book.level_from];
  const progress = book.next_at === null ? "MAX" : `${book.uses} / ${book.next_at}`;
  return h(
    ".proficiency",
    {},
    h("small", {}, h("span", {}, `Lv.${book.level} ${book.rank}`), h("span", {}, progress)),
    bar("thin", t("Proficiency"), gained, needed),
  );
}

/** A list of cards under a search box and filters, which keep their values between draws. */
export function cardBrowser() {
  const chosen = { text: "", type: "", element: "", keyword: "", grade: "" };
  let limit = CARDS_AT_ONCE;
  const matches = (skill) =>
    `${skill.id} ${skill.search} ${skill.description}`
      .toLowerCase()
      .includes(chosen.text.normalize().trim().toLowerCase()) &&
    ["type", "element", "grade"].every((key) => !chosen[key] || skill[key] === chosen[key]) &&
    (!chosen.keyword || skill.keywords.includes(chosen.keyword));

  return (entries, cardOf) => {
    const grid = h(".cards");
    const draw = () => {
      const shown = entries.filter((entry) => matches(game.skills.get(entry.id)));
      const cards = shown.slice(0, limit).map((entry) => cardOf(game.skills.get(entry.id), entry));
      const more = () => {
        limit += CARDS_AT_ONCE;
        draw();
      };
      redraw(grid, () => [
        cards.length ? cards : h("p.muted", {}, t("No skill matches.")),
        shown.length > limit &&
          button("more", t("Show more ({count})", { count: shown.length - limit }), more),
      ]);
    };
    const choose = (key) => (event) => {
      chosen[key] = event.target.value;
      limit = CARDS_AT_ONCE;
      draw();
    };
    const select = (key, label, options) =>
      h(
        "select",
        { id: `filter-${key}`, "aria-label": label, onchange: choose(key) },
        [["", label], ...options].map(([value, name]) =>
          h("option", { value, selected: chosen[key] === value }, name),
        ),
      );
    const terms = (names) => names.map((name) => [name, term(name)]);
    const search = { type: "search", placeholder: t("Search"), "aria-label": t("Search") };
    draw();
    return [
      h(
        ".row.filters",
        {},
        h("input", { id: "filter-text", ...search, value: chosen.text, oninput: choose("text") }),
        select("type", t("Any type"), terms(game.codex.types)),
        select("element", t("Any element"), terms(game.codex.elements)),
        select("keyword", t("Any keyword"), terms(Object.keys(game.codex.keywords))),
        select(
          "grade",
          t("Any grade"),
          game.codex.grades.map(({ id, name }) => [id, name]),
        ),
      ),
      grid,
    ];
  };
}
