// Form fields, each of which keeps its value in `holder[key]`.

import { button, field, fill, h } from "../core/dom.js";
import { drawAgain } from "../core/game.js";
import { t } from "../core/text.js";

export function textField(label, holder, key, { id = key, ...more } = {}) {
  const oninput = ({ target }) => {
    holder[key] = target.value;
  };
  return field(label, id, { value: holder[key], autocomplete: "off", oninput, ...more });
}

export function numberField(label, holder, key, more = {}) {
  const placeholder = !more.required && t("Optional");
  return textField(label, holder, key, { type: "number", step: "any", placeholder, ...more });
}

/** A blank field is left out of the question. */
export function numberOf(text) {
  return text ? Number(text) : undefined;
}

export function checkbox(label, id, checked, set) {
  const onchange = ({ target }) => set(target.checked);
  return h("label.row", {}, h("input", { id, type: "checkbox", checked, onchange }), label);
}

/** An option is `[value, name]`, and a group of them `[label, options]`. */
export function selectField(label, id, options, chosen, choose) {
  const option = ([value, name]) =>
    Array.isArray(name)
      ? name.length > 0 && h("optgroup", { label: value }, name.map(option))
      : h("option", { value, selected: value === chosen }, name);
  const onchange = ({ target }) => choose(target.value);
  return h("label", {}, label, h("select", { id, onchange }, options.map(option)));
}

/** For a change that alters the form itself. */
export function redrawing(change) {
  return (...given) => {
    change(...given);
    drawAgain();
  };
}

export function addButton(id, label, items, item) {
  return button(
    id,
    `+ ${label}`,
    redrawing(() => items.push(item)),
  );
}

export function removeButton(id, label, items, place) {
  const remove = redrawing(() => items.splice(place, 1));
  return button(`${id}-remove`, "×", remove, { "aria-label": t("Remove {name}", { name: label }) });
}

export function group(legend, ...content) {
  return h("fieldset", {}, h("legend", {}, legend), content);
}

/** One that shares its line with another, where there is room. */
export function halfGroup(legend, ...content) {
  return h("fieldset.half", {}, h("legend", {}, legend), content);
}

/** Shows under a text field what its text means, by `explain`, or why it means nothing. */
export function meaningOf(label, explain) {
  const input = label.querySelector("input");
  const meaning = h(".chips.meaning", { id: `${input.id}-meaning` });
  const show = async () => {
    const text = input.value;
    const refuse = (error) => h("small.bad", {}, error.message);
    const shown = text.trim() ? await explain(text).catch(refuse) : null;
    if (text === input.value) fill(meaning, shown);
  };
  input.setAttribute("aria-describedby", meaning.id);
  input.addEventListener("input", show);
  show();
  return meaning;
}
