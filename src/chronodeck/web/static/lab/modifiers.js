// Modifiers, typed as in a table or added from a list of stats.

import { button, h } from "../core/dom.js";
import { drawAgain } from "../core/game.js";
import { closeDialog, showDialog } from "../core/overlays.js";
import { t } from "../core/text.js";
import { draft, lookUp, pack } from "./draft.js";
import { meaningOf, selectField, textField } from "./fields.js";

export function modifiersField(label, key, placeholder) {
  const text = textField(label, draft, key, { placeholder, spellcheck: "false" });
  const add = (modifier) => {
    draft[key] = [draft[key]?.trim(), modifier].filter(Boolean).join("; ");
    drawAgain();
  };
  const pick = button(`${key}-pick`, t("Pick a stat"), () => showPicker(label, add));
  const explain = async (typed) =>
    h("small.muted", {}, (await lookUp("modifiers", { text: typed })).text);
  return h(".entry", {}, h(".line", {}, text, pick), meaningOf(text, explain));
}

function showPicker(title, add) {
  const { stats } = pack.choices;
  const picked = { ...stats[0] };
  const amount = textField(t("Amount"), picked, "amount");
  const choose = (chosen) => {
    Object.assign(
      picked,
      stats.find(({ id }) => id === chosen),
    );
    Object.assign(amount.lastChild, { value: picked.amount, disabled: picked.amount === "" });
  };
  const options = [...Map.groupBy(stats, ({ group }) => group || t("General"))].map(
    ([name, members]) => [name, members.map((stat) => [stat.id, stat.name])],
  );
  const onsubmit = (event) => {
    event.preventDefault();
    closeDialog();
    add(`${picked.id} ${picked.amount}`.trim());
  };
  showDialog(
    title,
    h(
      "form.fields",
      { onsubmit },
      selectField(t("Stat"), "stat", options, picked.id, choose),
      amount,
      h("button.primary", { id: "add-stat" }, t("Add")),
    ),
  );
}
