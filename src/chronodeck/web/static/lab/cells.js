// One number of the pack, picked by table, row and column. What is not picked follows the foe.

import { fill, h } from "../core/dom.js";
import { t } from "../core/text.js";
import { draft, lookUp, pack } from "./draft.js";
import { redrawing, selectField } from "./fields.js";
import { foesOf } from "./foes.js";

const USUAL_COLUMNS = ["hp", "damage_percent"];

function rowOptions(table, manyRows) {
  const copies = Map.groupBy(table.rows, ({ name }) => name);
  const named = ({ key, name }) => [key, copies.get(name).length > 1 ? `${name} (${key})` : name];
  const many = [["*", t("All rows, scaled together")]];
  if (["monsters", "skills"].includes(table.id)) many.push(["each", t("Each row in these fights")]);
  return [...(manyRows ? many : []), ...table.rows.map(named)];
}

function placeOf(cell, manyRows) {
  const { tables } = pack.choices;
  const withId = (wanted) => tables.find(({ id }) => id === wanted);
  const table = withId(cell.table) ?? withId("monsters") ?? tables[0];
  const rows = rowOptions(table, manyRows);
  const foe = table.id === "monsters" && (foesOf(draft.fights[0]).vs?.split(",")[0] ?? "*");
  const row = [cell.row, foe].find((key) => rows.some(([offered]) => offered === key));
  return { table, rows, row: row ?? table.rows[0].key };
}

/** The cell's address, its `value` if it has one, and the other `numbers` of its row. */
export async function resolve(cell, manyRows = false) {
  const { table, row } = placeOf(cell, manyRows);
  const numbers = await lookUp("numbers", { table: table.id, row });
  const picked =
    numbers.find(({ column }) => column === cell.column) ??
    numbers.find(({ column }) => USUAL_COLUMNS.includes(column)) ??
    numbers[0];
  if (!picked) throw new Error(t("This row has no numbers."));
  const { column, value } = picked;
  return { address: `${table.id}:${row}:${column}`, column, value, numbers };
}

/** The reverse of `resolve`. A row's key may hold a colon, so the rows are searched. */
export function cellAt(address) {
  const table = pack.choices.tables.find(({ id }) => address.startsWith(`${id}:`));
  const { key } = table.rows.find((row) => address.startsWith(`${table.id}:${row.key}:`));
  return { table: table.id, row: key, column: address.slice(`${table.id}:${key}:`.length) };
}

export function cellFields(cell, id, { manyRows = false } = {}) {
  const { table, rows, row } = placeOf(cell, manyRows);
  const tables = pack.choices.tables.map((each) => [each.id, each.name]);
  const choose = (key) => redrawing((value) => Object.assign(cell, { [key]: value }));
  const chooseTable = redrawing((value) => Object.assign(cell, { table: value, row: null }));
  // It is there from the start, so that it can keep the focus.
  const number = selectField(t("Number"), `${id}-column`, [], null, choose("column"));
  const option = ({ column, name, text }, chosen) => {
    const label = text === null ? name : `${name}: ${text || t("empty")}`;
    return h("option", { value: column, selected: column === chosen }, label);
  };
  resolve(cell, manyRows)
    .then(({ numbers, column }) => numbers.map((each) => option(each, column)))
    .catch((error) => h("option", {}, error.message))
    .then((options) => fill(number.lastChild, options));
  return [
    selectField(t("Table"), `${id}-table`, tables, table.id, chooseTable),
    selectField(t("Row"), `${id}-row`, rows, row, choose("row")),
    number,
  ];
}
