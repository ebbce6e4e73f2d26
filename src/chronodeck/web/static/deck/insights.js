// What a deck adds up to: its odds, tiers, synergies and combos.

import { h } from "../core/dom.js";
import { percent, t } from "../core/text.js";

export function bonusesOf({ tiers, synergies, combos }) {
  return [...synergies, ...tiers, ...combos].map(({ name }) => name);
}

export function insightsOf(report) {
  const section = (title, items, line) => [
    h("h2", {}, title),
    items.length ? h("ul", {}, items.map(line)) : h("p.muted", {}, t("None")),
  ];
  const effect = ({ name, effect }) => h("li", {}, h("strong", {}, name), h("small", {}, effect));
  const figure = (name, value, tone = "") =>
    h(`li.figure-line.${tone}`, {}, h("span", {}, name), value);
  return [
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
  ];
}
