// The questions about a deck against foes. Each form has `fields` to draw and a `question` to send.

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { cellFields, resolve } from "./cells.js";
import { deckField, deckList } from "./decks.js";
import { draft } from "./draft.js";
import { addButton, checkbox, group, halfGroup, numberField, numberOf } from "./fields.js";
import { foeFields, foesOf } from "./foes.js";
import { modifiersField } from "./modifiers.js";

const SWEPT_SHARE = 0.2; // to either side of the cell's value, unless the ends are given

export function decks(others = null, fewest = 0) {
  const first = deckField(
    others?.length ? t("Deck {number}", { number: 1 }) : t("Deck"),
    draft,
    "deck",
    "deck",
  );
  const more = others && [
    deckList(others, "other", 2, fewest),
    addButton("add-deck", t("Another deck"), others, ""),
  ];
  return halfGroup(t("Decks"), first, more);
}

export function conditions() {
  const whole = { step: 1, min: 1 };
  const setManual = (manual) => Object.assign(draft, { manual });
  return group(
    t("Conditions"),
    h(
      ".fields.narrow",
      {},
      numberField(t("The hero's level"), draft, "level", { ...whole, required: true }),
      numberField(t("Depth"), draft, "depth", whole),
      numberField(t("Battles or runs"), draft, "battles", { ...whole, required: true }),
      numberField(t("Seed"), draft, "seed", { step: 1, min: 0 }),
    ),
    modifiersField(t("The hero's modifiers"), "modifiers", t("Optional")),
    checkbox(t("Manual ultimates"), "manual", draft.manual, setManual),
  );
}

export function fight(others = []) {
  const numbers = ["level", "depth", "battles", "seed"].map((key) => [key, numberOf(draft[key])]);
  return {
    ...Object.fromEntries(numbers),
    ...foesOf(draft.fights[0]),
    decks: [draft.deck, ...others],
    manual: draft.manual,
    modifiers: draft.modifiers,
  };
}

export const simulate = {
  fields: () => [decks(), foeFields(), conditions()],
  question: () => fight(),
};

export const compare = {
  fields: () => [decks(draft.rivals, 1), foeFields(), conditions()],
  question: () => fight(draft.rivals),
};

export const weights = {
  fields: () => {
    const stats = modifiersField(t("Stats to weigh"), "stats", t("The usual ones"));
    return [decks(), foeFields(), group(t("Stats"), stats), conditions()];
  },
  question: () => ({ ...fight(), stats: (draft.stats ?? "").split(";").map((s) => s.trim()) }),
};

async function usualEnds() {
  const value = (await resolve(draft.sweep)).value ?? 0;
  const reach = Math.abs(value) * SWEPT_SHARE || 10;
  const rounded = Number.isInteger(value) ? Math.ceil(reach) : reach;
  const [start, stop] = [value && value - rounded, value + rounded];
  return { start: Number(start.toPrecision(9)), stop: Number(stop.toPrecision(9)) };
}

export const sweep = {
  fields: () => {
    const cell = draft.sweep;
    const ends = [numberField(t("From"), cell, "start"), numberField(t("To"), cell, "stop")];
    const suggest = (usual) => {
      for (const { lastChild: input } of ends) input.placeholder = usual[input.id];
    };
    usualEnds().then(suggest, () => {}); // the list of numbers tells the fault
    const range = [ends, numberField(t("Step"), cell, "step")];
    const line = h(".line.wraps", {}, cellFields(cell, "cell"), range);
    return [decks(), foeFields(), group(t("Cell"), line), conditions()];
  },
  question: async () => {
    const [cell, usual] = [draft.sweep, await usualEnds()];
    return {
      ...fight(),
      cell: (await resolve(cell)).address,
      start: numberOf(cell.start) ?? usual.start,
      stop: numberOf(cell.stop) ?? usual.stop,
      step: numberOf(cell.step),
    };
  },
};
