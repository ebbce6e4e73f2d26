// Tuning: the cells that may change, and the targets that they should meet.

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { cellFields, resolve } from "./cells.js";
import { draft } from "./draft.js";
import { addButton, group, numberField, redrawing, removeButton, selectField } from "./fields.js";
import { conditions, decks, fight } from "./fight-forms.js";
import { foeFields, foesOf } from "./foes.js";

function measures() {
  return { win_rate: t("Win rate"), mean_turns: t("Mean turns"), hp_left: t("HP left") };
}

function unitOf({ measure }) {
  return measure === "mean_turns" ? "" : "%";
}

function cellLine(cell, place, cells) {
  const id = `cell-${place}`;
  const limit = (label, key) => numberField(label, cell, key, { id: `${id}-${key}` });
  return h(
    ".line.wraps",
    {},
    cellFields(cell, id, { manyRows: true }),
    limit(t("Lowest"), "low"),
    limit(t("Highest"), "high"),
    limit(t("Step"), "step"),
    removeButton(id, t("Cell {number}", { number: place + 1 }), cells, place),
  );
}

async function cellText(cell) {
  const { low = "", high = "", step } = cell;
  return `${(await resolve(cell, true)).address}=${low}..${high}${step ? `/${step}` : ""}`;
}

function targetLine(target, place, targets) {
  const id = `target-${place}`;
  const choice = (label, key, options) => {
    const choose = redrawing((value) => Object.assign(target, { [key]: value }));
    return selectField(label, `${id}-${key}`, Object.entries(options), target[key], choose);
  };
  const amount = (label, key, required) => {
    const limits = { min: 0, max: unitOf(target) ? 100 : null };
    const named = unitOf(target) ? `${label} (%)` : label;
    return numberField(named, target, key, { id: `${id}-${key}`, required, ...limits });
  };
  const relations = { "": t("about"), ">=": t("at least"), "<=": t("at most") };
  return h(
    ".line.wraps",
    {},
    choice(t("Measure"), "measure", measures()),
    choice(t("Should be"), "relation", relations),
    amount(t("Target"), "value", true),
    !target.relation && amount("±", "within", false),
    targets.length > 1 && removeButton(id, measures()[target.measure], targets, place),
  );
}

function targetText(target) {
  const { measure, relation, value, within } = target;
  const tolerance = !relation && within ? `±${within}${unitOf(target)}` : "";
  return `${measure}${relation || "="}${value}${unitOf(target)}${tolerance}`;
}

export const tune = {
  fields: () => {
    const { cells, targets } = draft.tune;
    const measure = Object.keys(measures()).find((id) => !targets.some((x) => x.measure === id));
    return [
      decks(draft.tune.decks),
      foeFields({ manyFights: true }),
      group(
        t("Cells that may change"),
        cells.map(cellLine),
        cells.length === 0 && h("p.muted", {}, t("With no cell, the targets are only checked.")),
        addButton("add-cell", t("Cell"), cells, {}),
      ),
      group(
        t("Targets"),
        targets.map(targetLine),
        measure && addButton("add-target", t("Target"), targets, { measure }),
      ),
      conditions(),
    ];
  },
  question: async () => ({
    ...fight(draft.tune.decks),
    more_fights: draft.fights.slice(1).map(foesOf),
    cells: await Promise.all(draft.tune.cells.map(cellText)),
    targets: draft.tune.targets.map(targetText),
  }),
};
