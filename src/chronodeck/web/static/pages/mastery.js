// Mastery nodes and promotion.

import { shortOf } from "../components/cards.js";
import { art, button, h } from "../core/dom.js";
import { game, send } from "../core/game.js";
import { money, percent, t } from "../core/text.js";

const NODE_ICONS = ["node-pierce", "node-force", "node-prism"]; // by the node's id, from 1

export function masteryPage() {
  const { mastery, attack, max_hp, defence } = game.profile;
  const formula = t(
    "Every node raises your attack for good. So far: mastery +{mastery}, promotion +{promotion}.",
    {
      promotion: percent(mastery.promotion_bonus),
      mastery: percent(mastery.ratio),
    },
  );
  return [
    h("h1", {}, t("Mastery")),
    h("p.muted", {}, formula),
    h("p", {}, t("Attack {attack} · HP {max_hp} · Defence {defence}", { attack, max_hp, defence })),
    h(".tiles", {}, mastery.nodes.map(nodeTile), promotionTile(mastery)),
  ];
}

function purchase(id, label, price, command, allowed = true) {
  return h(
    "footer.row",
    {},
    button(id, label, () => send(command), {
      primary: true,
      disabled: !allowed || price > game.profile.gold,
    }),
    price > 0 && h("span.gold", {}, art("ui-gold"), money(price)),
    shortOf(price),
  );
}

function nodeTile(node) {
  const pips = Array.from({ length: node.max_grade }, (_, place) =>
    h(place < node.grade ? "span.pip.lit" : "span.pip"),
  );
  const values = { now: percent(node.value), next: percent(node.next_value ?? 0) };
  const isMax = node.price === null;
  return h(
    "article.tile",
    { "data-node": node.node },
    h("h2", {}, art(NODE_ICONS[node.node - 1] ?? "ui-mastery", "icon node-icon"), node.name),
    h(".row", {}, h("strong", {}, t("Grade {grade}/{max_grade}", node)), h(".pips", {}, pips)),
    h("p", {}, isMax ? t("Attack +{now}", values) : t("Attack +{now} → +{next}", values)),
    isMax
      ? h("footer.row", {}, h("strong.good", {}, "MAX"))
      : purchase(`node-${node.node}`, t("Raise"), node.price, {
          type: "buy_mastery",
          node: node.node,
        }),
  );
}

function promotionTile({ hero_grade, promotion }) {
  const title = h("h2", {}, art("ui-elite"), t("Hero grade {hero_grade}", { hero_grade }));
  if (promotion === null) return h("article.tile", {}, title, h("strong.good", {}, "MAX"));
  const gain = t(
    "Grade {hero_grade} gives attack +{bonus}, and nodes that go further and give more. You keep what you have raised, and pay only the rise in its price.",
    { ...promotion, bonus: percent(promotion.bonus) },
  );
  const needs = t("Clear a dungeon at depth {level} or more first.", {
    level: promotion.dungeon_level,
  });
  return h(
    "article.tile",
    {},
    title,
    h("p", {}, gain),
    !promotion.earned && h("p.warning", {}, needs),
    purchase("promote", t("Promote"), promotion.price, { type: "promote" }, promotion.earned),
  );
}
