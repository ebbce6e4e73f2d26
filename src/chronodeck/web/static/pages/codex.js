// Every skill, keyword and monster of the pack.

import { cardBrowser, skillCard, whereToGet } from "../components/cards.js";
import { comboGraph, followersOf } from "../components/combo-graph.js";
import { icon, lookOf, monsterTint, tint } from "../components/looks.js";
import { inspect, kindName, portrait } from "../components/monsters.js";
import { tabs } from "../components/tabs.js";
import { button, fill, h } from "../core/dom.js";
import { game, ownedBook, skillName, stateText, term } from "../core/game.js";
import { t } from "../core/text.js";

const browser = cardBrowser();
const sought = {}; // by search box

export function codexPage(part) {
  const parts = {
    skills: [t("Skills"), skills],
    keywords: [t("Keywords"), keywords],
    monsters: [t("Monsters"), monsters],
  };
  return tabs(t("Codex"), "codex", parts, part);
}

function skills() {
  const card = (skill) => {
    const element = skillCard(skill, ownedBook(skill.id) && h("small.good", {}, t("✓ Owned")));
    element.append(whereToGet(skill));
    return element;
  };
  return browser(game.codex.skills, card);
}

/** A search box over what `found(matches)` draws. `matches` tells whether a text is sought. */
function searched(id, found) {
  const list = h(".states");
  const matches = (text) =>
    text.toLowerCase().includes((sought[id] ?? "").normalize().trim().toLowerCase());
  const oninput = ({ target }) => {
    sought[id] = target.value;
    fill(list, found(matches));
  };
  const search = { type: "search", placeholder: t("Search"), "aria-label": t("Search") };
  return [
    h(".row.filters", {}, h("input", { id, ...search, value: sought[id], oninput })),
    fill(list, found(matches)),
  ];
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
  const words = (name) => `${name} ${term(name)} ${term(lookOf(name).element)} ${stateText(name)}`;
  const found = (matches) => {
    const [chained, helpers] = [game.codex.keywords, game.codex.helper_states].map((texts) =>
      Object.keys(texts)
        .filter((name) => matches(words(name)))
        .map(entry),
    );
    return [
      chained.length > 0 && h(".cards", {}, chained),
      helpers.length > 0 && [h("h2", {}, t("States that join no combo")), h(".cards", {}, helpers)],
      chained.length + helpers.length === 0 && h("p.muted", {}, t("No keyword matches.")),
    ];
  };
  return [h("section.panel", {}, comboGraph()), searched("filter-states", found)];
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
  const words = ({ name, kind, places, mechanic, elements, drops }) =>
    [name, kindName(kind), places, mechanic?.name, elements.map(term), drops.map(skillName)].join(
      " ",
    );
  return searched("filter-monsters", (matches) => {
    const shown = game.codex.monsters.filter((monster) => matches(words(monster)));
    if (shown.length === 0) return h("p.muted", {}, t("No monster matches."));
    return h(".bestiary", {}, shown.toSorted((a, b) => a.level - b.level).map(entry));
  });
}
