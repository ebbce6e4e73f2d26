// The questions about a whole pack: what a change moves, and how it is balanced.

import { button, h } from "../core/dom.js";
import { toast } from "../core/overlays.js";
import { post } from "../core/requests.js";
import { language, t } from "../core/text.js";
import { cellAt, cellFields, resolve } from "./cells.js";
import { deckList } from "./decks.js";
import { draft, pack } from "./draft.js";
import {
  addButton,
  checkbox,
  group,
  numberField,
  numberOf,
  removeButton,
  selectField,
} from "./fields.js";
import { bench, refresh } from "./jobs.js";

function before() {
  const time = new Date(bench.marked_at).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const mark = () => post("/api/lab/mark").then(refresh, (error) => toast(error.message, "error"));
  const options = [
    ["mark", t("The pack at the mark ({time})", { time })],
    ["now", t("The pack as it is now")],
  ];
  const choose = (value) => Object.assign(draft.diff, { before: value });
  const news = bench.has_changed
    ? t("The pack has changed since the mark.")
    : t("The pack has not changed since the mark.");
  return group(
    t("Before"),
    h(
      ".line.wraps",
      {},
      selectField(t("Start from"), "before", options, draft.diff.before, choose),
      button("mark", t("Move the mark to now"), mark, { disabled: !bench.has_changed }),
    ),
    h("small.muted", { id: "since-mark" }, news),
  );
}

function changeLine(cell, place, cells) {
  const id = `cell-${place}`;
  return h(
    ".line.wraps",
    {},
    cellFields(cell, id),
    numberField(t("New value"), cell, "value", { id: `${id}-value`, required: true }),
    removeButton(id, t("Cell {number}", { number: place + 1 }), cells, place),
  );
}

function ownDecks(codes, hint) {
  return group(
    t("Decks"),
    codes.length === 0 && h("p.muted", {}, hint),
    deckList(codes, "other", 1),
    addButton("add-deck", t("Deck"), codes, codes.length ? "" : draft.deck),
  );
}

/** Opens the diff with these values, by address, against the pack as it is. */
export function tryInDiff(values) {
  const cells = Object.entries(values).map(([at, value]) => ({ ...cellAt(at), value: `${value}` }));
  Object.assign(draft.diff, { before: "now", cells });
  location.hash = "#lab/diff";
}

export const diff = {
  fields: () => {
    const { cells, decks } = draft.diff;
    const [whole, placeholder] = [{ step: 1, min: 1 }, t("The foe's")];
    return [
      before(),
      group(
        t("After"),
        h("p.muted", {}, t("The pack as it is now, with any cells below. No file is changed.")),
        cells.map(changeLine),
        addButton("add-cell", t("Cell"), cells, {}),
      ),
      ownDecks(decks, t("With none, the lab builds decks round what has changed.")),
      group(
        t("Conditions"),
        h(
          ".fields.narrow",
          {},
          numberField(t("The hero's level"), draft.diff, "level", { ...whole, placeholder }),
          numberField(t("Battles or runs"), draft.diff, "battles", { ...whole, required: true }),
          numberField(t("Seed"), draft, "seed", { step: 1, min: 0 }),
        ),
      ),
    ];
  },
  question: async () => {
    const { cells, decks, before, level, battles } = draft.diff;
    const change = async (cell) => [(await resolve(cell)).address, Number(cell.value)];
    return {
      before,
      changes: Object.fromEntries(await Promise.all(cells.map(change))),
      decks,
      level: numberOf(level),
      battles: numberOf(battles),
      seed: numberOf(draft.seed),
    };
  },
};

function partName(part) {
  const names = {
    worth: t("What each skill is worth"),
    demand: t("Skills that no good deck wants"),
    decks: t("The best decks, and how far ahead they are"),
    spikes: t("Spikes in difficulty"),
    claims: t("The pack's own aims"),
    grades: t("What each grade adds"),
  };
  return names[part] ?? part;
}

export const audit = {
  fields: () => {
    const { skipped, decks, effort } = draft.audit;
    const part = (id) =>
      checkbox(partName(id), `part-${id}`, !skipped[id], (isOn) => {
        skipped[id] = !isOn;
      });
    const efforts = [
      ["0.25", t("Quick")],
      ["1", t("Usual")],
      ["3", t("Thorough")],
    ];
    const choose = (value) => Object.assign(draft.audit, { effort: value });
    return [
      group(t("What to check"), h(".fields.wide.checks", {}, pack.choices.audit_parts.map(part))),
      ownDecks(decks, t("Decks of your own are measured too, and the searches start from them.")),
      group(
        t("Conditions"),
        h(
          ".fields.narrow",
          {},
          selectField(t("Effort"), "effort", efforts, effort, choose),
          numberField(t("Seed"), draft, "seed", { step: 1, min: 0 }),
        ),
      ),
    ];
  },
  question: () => {
    const { skipped, decks, effort } = draft.audit;
    const parts = pack.choices.audit_parts.filter((id) => !skipped[id]);
    if (parts.length === 0) throw new Error(t("Choose something to check."));
    return { parts, decks, effort: Number(effort), seed: numberOf(draft.seed) };
  },
};
