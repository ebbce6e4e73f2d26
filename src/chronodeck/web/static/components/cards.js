// Skill cards, and the filters over a list of them.

import { art, bar, button, h, redraw } from "../core/dom.js";
import { describe, game, gradeOf, isLocked, ownedBook, stateText, term } from "../core/game.js";
import { newBooks } from "../core/new-books.js";
import { money, t } from "../core/text.js";
import { icon, lookOf, painting, tint } from "./looks.js";
import { ownPicture } from "./pictures.js";

const RICHEST_FRAME = 6;
const MOST_EMBLEMS = 3;
const CARDS_AT_ONCE = 48;

/** For a slot, whose colour already tells the element. */
export function skillIcon(skill) {
  const isKeyed = skill.type === "attack" && skill.keywords.length > 0;
  return isKeyed ? icon(skill.keywords[0]) : kindIcon(skill);
}

function kindIcon(skill) {
  return skill.type === "attack" ? icon(skill.element) : art(`type-${skill.type}`);
}

export function skillCard(skill, ...footer) {
  const book = ownedBook(skill.id);
  const lock = h(
    "span.muted",
    {},
    art("ui-lock"),
    t("Unlocks at level {level}", { level: gradeOf(skill).unlock_level }),
  );
  return cardFace(
    skill,
    { description: describe(skill.id), isNew: newBooks(game.profile).includes(skill.id) },
    book && proficiency(book),
    h("footer", {}, isLocked(skill) ? lock : footer),
  );
}

/** The card alone, with nothing of the player's own. */
export function cardFace(skill, { description = skill.description, isNew = false }, ...rest) {
  const grade = gradeOf(skill);
  const rank = game.codex.grades.indexOf(grade);
  const own = ownPicture("skills", skill.id, "scene");
  const emblems =
    skill.keywords.length > 0
      ? skill.keywords.slice(0, MOST_EMBLEMS).map((keyword) => icon(keyword, "emblem"))
      : art(`type-${skill.type}`, "emblem");
  const kind = [term(skill.type), skill.element !== "none" && term(skill.element)];
  return h(
    "article.card",
    { "data-skill": skill.id, style: tint(skill.element) },
    h(
      ".window",
      { "data-rank": rank },
      own ?? painting(skill.element),
      art(`grade-${Math.min(rank, RICHEST_FRAME)}`, "scene frame", "card-art"),
      !own && emblems,
      isNew && h("span.badge", {}, t("New")),
    ),
    h(
      "header",
      {},
      kindIcon(skill),
      h("div", {}, h("h2", {}, skill.name), h("small", {}, kind.filter(Boolean).join(" · "))),
      h("span.grade", { "data-rank": rank }, grade.name),
    ),
    effectLines(description),
    h(".chips", {}, skill.states.map(keywordChip)),
    rest,
  );
}

/** For a card's footer: the ways to its book. */
export function whereToGet({ origins }) {
  const ways = origins.length > 0 ? origins : [t("Nothing in this game gives it.")];
  return h(
    "ul.origins",
    { "aria-label": t("Where to get it") },
    ways.map((way) => h("li", {}, way)),
  );
}

/** Why a button that would spend `price` is off, if it is. */
export function shortOf(price) {
  const amount = money(price - game.profile.gold);
  return price > game.profile.gold && h("small.muted", {}, t("{amount} short", { amount }));
}

function effectLines(description) {
  const line = (effect) => h("li", {}, effect[0].toUpperCase() + effect.slice(1));
  return h("ul.effects", {}, description.split("; ").filter(Boolean).map(line));
}

function keywordChip(keyword) {
  return h(
    "span.chip",
    { tabindex: 0, "data-tip": stateText(keyword) },
    icon(keyword),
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
    (!chosen.keyword || skill.states.includes(chosen.keyword));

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
    const option = (key, value, name = term(value)) =>
      h("option", { value, selected: chosen[key] === value }, name);
    const select = (key, label, options) =>
      h(
        "select",
        { id: `filter-${key}`, "aria-label": label, onchange: choose(key) },
        option(key, "", label),
        options,
      );
    const terms = (key, names) => names.map((name) => option(key, name));
    // A pack may have hundreds, so only those of these cards are offered.
    const skills = entries.map(({ id }) => game.skills.get(id));
    const carried = new Set(skills.flatMap((skill) => [skill.element, ...skill.states]));
    for (const key of ["element", "keyword"]) if (!carried.has(chosen[key])) chosen[key] = "";
    const offered = (names) => names.filter((name) => carried.has(name));
    const states = offered(Object.keys({ ...game.codex.keywords, ...game.codex.helper_states }));
    const keywordGroups = [...Map.groupBy(states, (name) => lookOf(name).element)].map(
      ([element, names]) => h("optgroup", { label: term(element) }, terms("keyword", names)),
    );
    const search = { type: "search", placeholder: t("Search"), "aria-label": t("Search") };
    draw();
    return [
      h(
        ".row.filters",
        {},
        h("input", { id: "filter-text", ...search, value: chosen.text, oninput: choose("text") }),
        select("type", t("Any type"), terms("type", game.codex.types)),
        select("element", t("Any element"), terms("element", offered(game.codex.elements))),
        select("keyword", t("Any keyword"), keywordGroups),
        select(
          "grade",
          t("Any grade"),
          game.codex.grades.map(({ id, name }) => option("grade", id, name)),
        ),
      ),
      grid,
    ];
  };
}
