// A deck, picked from all the pack's cards or pasted as a code.

import { cardBrowser, cardFace, skillIcon } from "../components/cards.js";
import { tint } from "../components/looks.js";
import { art, button, h, redraw } from "../core/dom.js";
import { drawAgain, game, skillName } from "../core/game.js";
import { closeDialog, showDialog } from "../core/overlays.js";
import { t } from "../core/text.js";
import { lookUp, pack } from "./draft.js";
import { meaningOf, removeButton, selectField, textField } from "./fields.js";

const browser = cardBrowser();

export function deckField(label, holder, key, id, remove = null) {
  const code = textField(label, holder, key, {
    id,
    required: true,
    spellcheck: "false",
    placeholder: t("Pick cards, or paste a code"),
  });
  const pick = async () => {
    const slots = await lookUp("deck", { code: holder[key] }).catch(() => []);
    showPicker(label, slots, (picked) => {
      holder[key] = picked;
      drawAgain();
    });
  };
  return h(
    ".entry",
    {},
    h(".line", {}, code, button(`${id}-pick`, t("Pick cards"), pick), remove),
    meaningOf(code, async (text) => runsOf(await lookUp("deck", { code: text })).map(chip)),
  );
}

/** Decks that can be removed, down to the `fewest`. They are numbered from `first`. */
export function deckList(codes, id, first, fewest = 0) {
  return codes.map((_, place) => {
    const [label, own] = [t("Deck {number}", { number: first + place }), `${id}-${place}`];
    const remove = codes.length > fewest && removeButton(own, label, codes, place);
    return deckField(label, codes, place, own, remove);
  });
}

/** Each skill once, with its copies. */
function runsOf(slots) {
  const runs = [...Map.groupBy(slots, ({ id }) => id).values()];
  return runs.map((run) => ({ ...run[0], copies: run.length }));
}

function codeOf(slots) {
  const entry = ({ id, copies, level }) =>
    `${id}${copies > 1 ? `x${copies}` : ""}${level > 1 ? `@${level}` : ""}`;
  return runsOf(slots).map(entry).join(",");
}

/** A pasted code may hold a monster's skill, which has no card. */
function labelOf(id) {
  const skill = game.skills.get(id);
  return [skill ? skillIcon(skill) : art("ui-boss"), h("span", {}, skill ? skillName(id) : id)];
}

function chip({ id, copies, level }) {
  const skill = game.skills.get(id);
  const facts = [copies > 1 && ` ×${copies}`, level > 1 && ` Lv.${level}`];
  return h("span.chip", { style: tint(skill?.element) }, labelOf(id), facts);
}

function showPicker(title, held, use) {
  const size = game.profile.deck.length;
  const picker = h(".deck-picker");
  const levels = new Set(held.map(({ level }) => level));
  let level = levels.size > 1 ? 0 : (held[0]?.level ?? 1); // 0: each card keeps its own
  let slots = held;

  const set = (changed) => {
    slots = changed;
    redraw(picker, () => [top(), browser(game.codex.skills, card)]);
  };
  const slot = (_, place) => {
    if (place >= slots.length) return h("li.slot.empty", {}, h("span", {}, t("Empty")));
    const { id } = slots[place];
    const filled = button(`slot-${place}`, labelOf(id), () => set(slots.toSpliced(place, 1)), {
      class: "slot",
      style: tint(game.skills.get(id)?.element),
      "aria-label": t("Remove {name}", { name: skillName(id) }),
      repeats: true,
    });
    return h("li", {}, filled);
  };
  const proficiency = () => {
    const all = Array.from({ length: pack.choices.top_proficiency }, (_, at) => at + 1);
    const options = all.map((each) => [each, `Lv.${each}`]);
    if (levels.size > 1) options.unshift([0, t("As in the code")]);
    return selectField(t("Proficiency"), "proficiency", options, level, (chosen) => {
      level = Number(chosen);
    });
  };
  const finish = () => {
    closeDialog();
    use(codeOf(slots.map((each) => ({ id: each.id, level: level || each.level }))));
  };
  const top = () => {
    const empty = size - slots.length;
    const hint = empty ? t("Slots to fill: {empty}", { empty }) : t("Click a slot to empty it.");
    return h(
      ".picked",
      {},
      h("ul.slots", {}, Array.from({ length: size }, slot)),
      h(
        ".row",
        {},
        button("use-deck", t("Use this deck"), finish, { primary: true, disabled: empty > 0 }),
        button("clear", t("Empty all"), () => set([])),
        button("leave-picker", t("Cancel"), closeDialog),
        proficiency(),
        h("small.muted", { role: "status" }, hint),
      ),
    );
  };
  const card = (skill) => {
    const same = slots.filter(({ id }) => id === skill.id);
    const add = () => set([...slots, same[0] ?? { id: skill.id, level: 1 }]);
    const footer = h(
      "footer",
      {},
      h("small.muted", {}, same.length > 0 && t("In deck: {copies}", { copies: same.length })),
      button(`add-${skill.id}`, t("Add"), add, {
        repeats: true,
        disabled: slots.length === size,
        "aria-label": t("Add {name}", skill),
      }),
    );
    return cardFace(skill, {}, footer);
  };
  set(slots);
  showDialog(title, picker);
}
