// The shop and the workbench.

import { cardBrowser, shortOf, skillCard } from "../components/cards.js";
import { icon, tint } from "../components/looks.js";
import { art, button, h } from "../core/dom.js";
import { game, ownedBook, send, term } from "../core/game.js";
import { money, number, percent, t } from "../core/text.js";

const shopBrowser = cardBrowser();
const craftBrowser = cardBrowser();

// Kept while the page is open, so that crafting slides no other recipe under the pointer.
let craftOrder = null;
addEventListener("hashchange", () => {
  craftOrder = null;
});

function offerCard(skill, cost, action) {
  return skillCard(skill, ownedBook(skill.id) ? h("span.good", {}, t("Owned")) : [cost, action]);
}

function materialChip(element, text) {
  return h("span.chip", { style: tint(element) }, icon(element), `${term(element)} `, text);
}

function saleButtons([element, lots]) {
  const sellButton = ({ count, price }, place) =>
    button(
      `sell-${element}-${place}`,
      t("Sell {count} for {price} {currency}", { count, price }),
      () => send({ type: "sell", element, count }),
    );
  return h(
    ".row.sale",
    { role: "group", "aria-label": term(element) },
    materialChip(element, number(game.profile.materials[element])),
    lots.map(sellButton),
  );
}

export function shopPage() {
  const { shop, gold, sale_lots } = game.profile;
  const card = (skill, { price }) =>
    offerCard(
      skill,
      h(".price", {}, h("span.gold", {}, art("ui-gold"), money(price)), shortOf(price)),
      button(`buy-${skill.id}`, t("Buy"), () => send({ type: "buy", skill: skill.id }), {
        disabled: price > gold,
        "aria-label": t("Buy {name}", skill),
      }),
    );
  return [
    h("h1", {}, t("Shop")),
    h("p.muted", {}, t("One book fills any number of slots. The shop also buys materials.")),
    h(".row.sales", {}, [...Map.groupBy(sale_lots, (lot) => lot.element)].map(saleButtons)),
    shopBrowser(
      shop.books.toSorted((a, b) => a.price - b.price),
      card,
    ),
  ];
}

export function craftPage() {
  const { craft, materials } = game.profile;
  const shortfall = ({ id, recipe }) =>
    (ownedBook(id) ? Number.MAX_SAFE_INTEGER : 0) +
    Object.entries(recipe).reduce(
      (sum, [element, n]) => sum + Math.max(0, n - materials[element]),
      0,
    );
  const card = (skill, offer) =>
    offerCard(
      skill,
      h(
        ".chips.recipe",
        {},
        h("small.muted", {}, t("Materials")),
        Object.entries(offer.recipe).map(([e, n]) =>
          materialChip(e, h(materials[e] < n ? "b.bad" : "b.good", {}, `${materials[e]}/${n}`)),
        ),
      ),
      button(`craft-${skill.id}`, t("Craft"), () => send({ type: "craft", skill: skill.id }), {
        disabled: shortfall(offer) > 0,
        "aria-label": t("Craft {name}", skill),
      }),
    );
  craftOrder ??= new Map(craft.books.map((offer) => [offer.id, shortfall(offer)]));
  const rank = ({ id }) => craftOrder.get(id) ?? 0;
  return [
    h("h1", {}, t("Crafting")),
    h(
      "p.muted",
      {},
      t("Monsters, chests and duplicate books give materials. {luck} of crafts give theirs back.", {
        luck: percent(craft.luck),
      }),
    ),
    h(
      ".chips",
      {},
      Object.entries(materials).map(([e, count]) => materialChip(e, number(count))),
    ),
    craftBrowser(
      craft.books.toSorted((a, b) => rank(a) - rank(b)),
      card,
    ),
  ];
}
