// Saved decks and share codes.

import { button, h } from "../core/dom.js";
import { game, isInRun, preview, send } from "../core/game.js";
import { askFirst, copy, toast } from "../core/overlays.js";
import { t } from "../core/text.js";
import { isChanged, setDraft } from "./draft.js";
import { stillSlots } from "./slots.js";

const codeBox = h("input", { id: "code", autocomplete: "off", spellcheck: "false" });
const nameBox = h("input", { id: "deck-name", maxlength: 40, required: true, autocomplete: "off" });

// A pasted code is a whole deck, wherever the caret stands.
codeBox.addEventListener("paste", (event) => {
  event.preventDefault();
  codeBox.value = event.clipboardData.getData("text").trim();
});

export function showCode(code) {
  if (document.activeElement !== codeBox) codeBox.value = code;
}

function form(label, box, action, onsubmit, disabled) {
  box.placeholder = label;
  box.setAttribute("aria-label", label);
  const submit = (event) => {
    event.preventDefault();
    onsubmit(box.value);
  };
  return h(
    "form.row",
    { onsubmit: submit },
    box,
    h("button", { id: `${box.id}-submit`, disabled }, action),
  );
}

function savedDeck({ name, deck }, place) {
  const use = async () => (await send({ type: "switch_deck", name })) && setDraft(null);
  const loss =
    isChanged() && h("p.warning", {}, t("The changes that are not equipped will be lost."));
  const look = () => askFirst(name, [stillSlots(deck), loss], "use-deck", t("Equip"), use);
  const remove = () => send({ type: "delete_deck", name });
  const label = t("Delete {name}", { name });
  return h(
    "span.saved",
    {},
    button(`switch-${place}`, name, look, { disabled: isInRun() }),
    button(
      `delete-${place}`,
      "×",
      () => askFirst(name, stillSlots(deck), "delete-deck", label, remove),
      {
        "aria-label": label,
      },
    ),
  );
}

export function savedDecks() {
  const save = (typed) => {
    const name = typed.normalize().trim().replace(/\s+/g, " ");
    const write = async () => {
      if (await send({ type: "save_deck", name })) nameBox.value = "";
    };
    const old = game.profile.saved_decks.find((each) => each.name === name);
    if (!old) return write();
    askFirst(
      t("Replace the deck “{name}”?", old),
      stillSlots(old.deck),
      "replace-deck",
      t("Replace"),
      write,
    );
  };
  return h(
    ".row",
    {},
    form(t("Name the equipped deck"), nameBox, t("Save"), save, isChanged()),
    isChanged() && h("small.muted", {}, t("Equip your changes first.")),
    game.profile.saved_decks.map(savedDeck),
  );
}

export function shareCode() {
  const load = (code) =>
    preview({ code }).then(
      (report) => setDraft(report.deck),
      (error) => toast(error.message, "error"),
    );
  const row = form(t("Share code"), codeBox, t("Load code"), load, isInRun());
  row.append(button("copy-code", t("Copy"), () => copy(codeBox.value)));
  return row;
}
