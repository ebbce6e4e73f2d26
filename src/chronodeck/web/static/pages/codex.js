// Every skill, keyword and monster of the pack.

import { cardBrowser, skillCard } from "../components/cards.js";
import { comboGraph, followersOf } from "../components/combo-graph.js";
import { inspect, kindName, portrait } from "../components/monsters.js";
import { tabs } from "../components/tabs.js";
import { art, button, h } from "../core/dom.js";
import { game, ownedBook, term } from "../core/game.js";
import { t } from "../core/text.js";

const browser = cardBrowser();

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
  const { keywords: descriptions, keyword_elements: elements } = game.codex;
  const entry = ([name, description]) =>
    h(
      `article.card.el-${elements[name]}`,
      {},
      h("header", {}, art(`kw-${name}`), h("h2", {}, term(name))),
      h("p", {}, description),
      followersOf(name).map(([follower, effect]) =>
        h("p", {}, h("strong.warning", {}, `→ ${follower} `), effect),
      ),
    );
  return [
    h("section.panel", {}, comboGraph()),
    h(".cards", {}, Object.entries(descriptions).map(entry)),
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
      ],
      () => inspect(monster),
      { class: `beast ${monster.kind} el-${monster.elements[0] ?? "physical"}` },
    );
  return h(".bestiary", {}, game.codex.monsters.toSorted((a, b) => a.level - b.level).map(entry));
}
