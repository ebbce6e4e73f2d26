// Every skill, keyword and monster of the pack.

import { cardBrowser, skillCard } from "../components/cards.js";
import { comboGraph, followersOf } from "../components/combo-graph.js";
import { icon, lookOf, monsterTint, tint } from "../components/looks.js";
import { inspect, kindName, portrait } from "../components/monsters.js";
import { tabs } from "../components/tabs.js";
import { button, fill, h } from "../core/dom.js";
import { game, ownedBook, stateText, term } from "../core/game.js";
import { t } from "../core/text.js";

const browser = cardBrowser();
let sought = "";

export function codexPage(part) {
  const parts = {
    skills: [t("Skills"), skills],
    keywords: [t("Keywords"), keywords],
    monsters: [t("Monsters"), monsters],
  };
  return tabs(t("Codex"), "codex", parts, part);
}

function skills() {
  const sources = {
    drop: t("Dropped by monsters"),
    shop: t("Shop"),
    rare_shop: t("The shop's rare stock"),
    craft: t("Crafting"),
    raid: t("Raid"),
    puzzle: t("Puzzles"),
    starter: t("Starter"),
  };
  const origin = (skill) =>
    ownedBook(skill.id)
      ? h("small.good", {}, t("✓ Owned"))
      : h("small.muted", {}, skill.sources.map((source) => sources[source]).join(" · "));
  return browser(game.codex.skills, (skill) => skillCard(skill, origin(skill)));
}

function keywords() {
  const entry = (name) =>
    h(
      "article.card",
      { "data-state": name, style: tint(name) },
      h("header", {}, icon(name), h("h2", {}, term(name))),
      h("p", {}, stateText(name)),
      followersOf(name).map(([follower, effect]) =>
        h("p", {}, h("strong.warning", {}, `→ ${follower} `), effect),
      ),
    );
  const matches = (name) =>
    `${name} ${term(name)} ${term(lookOf(name).element)} ${stateText(name)}`
      .toLowerCase()
      .includes(sought.normalize().trim().toLowerCase());
  const list = h(".states");
  const draw = () => {
    const [chained, helpers] = [game.codex.keywords, game.codex.helper_states].map((texts) =>
      Object.keys(texts).filter(matches).map(entry),
    );
    fill(
      list,
      chained.length > 0 && h(".cards", {}, chained),
      helpers.length > 0 && [h("h2", {}, t("States that join no combo")), h(".cards", {}, helpers)],
      chained.length + helpers.length === 0 && h("p.muted", {}, t("No keyword matches.")),
    );
  };
  const oninput = ({ target }) => {
    sought = target.value;
    draw();
  };
  const search = { type: "search", placeholder: t("Search"), "aria-label": t("Search") };
  draw();
  return [
    h("section.panel", {}, comboGraph()),
    h(".row.filters", {}, h("input", { id: "filter-states", ...search, value: sought, oninput })),
    list,
  ];
}

function monsters() {
  const entry = (monster) =>
    button(
      `monster-${monster.id}`,
      [
        portrait(monster),
        h("strong", {}, monster.name),
        h("small.muted", {}, `${kindName(monster.kind)} · ${t("Level {level}", monster)}`),
        monster.mechanic && h("small.warning", {}, `⚠ ${monster.mechanic.name}`),
      ],
      () => inspect(monster),
      { class: `beast ${monster.kind}`, style: monsterTint(monster) },
    );
  return h(".bestiary", {}, game.codex.monsters.toSorted((a, b) => a.level - b.level).map(entry));
}
