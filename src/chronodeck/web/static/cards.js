// Skill cards, and the filters over a list of them.

import { art, bar, fill, h } from "./dom.js";
import { game, gradeOf, isLocked, ownedBook, term } from "./game.js";
import { t } from "./text.js";

export function skillIcon(skill) {
  return art(skill.type === "attack" ? `el-${skill.element}` : `type-${skill.type}`);
}

export function skillCard(skill, ...footer) {
  const book = ownedBook(skill.id);
  const grade = gradeOf(skill);
  const kind = [term(skill.type), skill.element !== "none" && term(skill.element)];
  return h(
    `article.card.el-${skill.element}`,
    { "data-skill": skill.id },
    h(
      "header",
      {},
      skillIcon(skill),
      h("div", {}, h("h3", {}, skill.name), h("small", {}, kind.filter(Boolean).join(" · "))),
      h("span.grade", { "data-rank": game.codex.grades.indexOf(grade) }, grade.name),
    ),
    h("p", {}, book?.description ?? skill.description),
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

function keywordChip(keyword) {
  return h(
    "span.chip",
    { title: game.codex.keywords[keyword] },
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
  const matches = (skill) =>
    `${skill.id} ${skill.search} ${skill.description}`
      .toLowerCase()
      .includes(chosen.text.trim().toLowerCase()) &&
    ["type", "element", "grade"].every((key) => !chosen[key] || skill[key] === chosen[key]) &&
    (!chosen.keyword || skill.keywords.includes(chosen.keyword));

  return (entries, cardOf) => {
    const grid = h(".cards");
    const draw = () => {
      const shown = entries.filter((entry) => matches(game.skills.get(entry.id)));
      const cards = shown.map((entry) => cardOf(game.skills.get(entry.id), entry));
      fill(grid, cards.length ? cards : h("p.muted", {}, t("No skill matches.")));
    };
    const choose = (key) => (event) => {
      chosen[key] = event.target.value;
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
