// The settings of the room, and of the object that is selected.

import { button, h } from "../core/dom.js";
import { game } from "../core/game.js";
import { language, t } from "../core/text.js";

const ERAS = ["past", "present", "future"];

/** Fields for the keys of one table. `edit` takes an edit for the server. */
function fields(path, values, edit) {
  const change = (key, value, frame) => edit({ do: "change", path, key, value, frame });
  const id = (key) => `${path ? "object" : "room"}-${key}`;
  const tick = (name, label, checked, act) =>
    h(
      "label.chip",
      {},
      h("input", {
        id: id(name),
        type: "checkbox",
        checked,
        onchange: (e) => act(e.target.checked),
      }),
      label,
    );
  return {
    text: (key, label) =>
      h(
        "label",
        {},
        label,
        h("input", {
          id: id(key),
          value: values[key],
          onchange: (e) => change(key, e.target.value),
        }),
      ),
    number: (key, label, value, [min, max], frame) => {
      const onchange = ({ target }) => target.reportValidity() && change(key, +target.value, frame);
      const input = { id: id(`${key}${frame ?? ""}`), type: "number", required: true };
      return h("label", {}, label, h("input", { ...input, value, min, max, onchange }));
    },
    choice: (key, label, names) =>
      h(
        "label",
        {},
        label,
        h(
          "select",
          { id: id(key), onchange: ({ target }) => change(key, target.value) },
          names.map(([value, name]) =>
            h("option", { value, selected: value === values[key] }, name),
          ),
        ),
      ),
    flag: (key, label) => tick(key, label, values[key], (isOn) => change(key, isOn)),
    several: (key, label, names, chosen = values[key]) => {
      const flip = (value) => (isOn) =>
        change(key, isOn ? [...chosen, value] : chosen.filter((each) => each !== value));
      const ticks = names.map(([value, name]) =>
        tick(`${key}-${value}`, name, chosen.includes(value), flip(value)),
      );
      return ticks.length > 0 && h("fieldset.row", {}, h("legend", {}, label), ticks);
    },
  };
}

export function roomPanel({ room, skill_names: names }, edit) {
  const field = fields("", room, edit);
  const themes = new Map(game.profile.dungeons.map(({ theme, name }) => [theme, name]));
  themes.set("", t("Any dungeon"));
  const own = language === "ko" ? "" : "_en";
  const skills = Object.entries(names);
  return [
    h("h2", {}, t("The room")),
    field.text("id", t("Id")),
    field.text(`name${own}`, t("Name")),
    field.text(`intro${own}`, t("What the player is told")),
    field.choice("theme", t("Met in"), [...themes]),
    field.several("skills", t("Skills that it grants"), skills),
    field.several(
      "needs",
      t("Skills to prove necessary"),
      skills.filter(([id]) => room.skills.includes(id)),
    ),
    field.flag("optional", t("A challenge, which no run leads into")),
  ];
}

export function objectPanel(object, { ground }, edit) {
  const field = fields(object.path, object, edit);
  const drives = {
    loop: t("Runs in a circle"),
    once: t("Starts again at a signal"),
    fuse: t("Starts at the first signal"),
    hold: t("Runs while the signal lasts"),
    latch: t("Switches for good at a signal"),
  };
  const eras = ERAS.map((era, place) => [era, ground.eras[place]]);
  const rate = [object.rate ?? 10].flat()[0];
  return [
    h("h2", {}, object.path),
    "era" in object &&
      field.several("era", t("It is there in"), eras, object.era.length > 0 ? object.era : ERAS),
    "drive" in object && field.choice("drive", t("How it runs"), Object.entries(drives)),
    "rate" in object && field.number("rate", t("Speed (10 is a frame a tick)"), rate, [0, 100]),
    object.frames?.length <= 4 &&
      object.frames.map((frame, place) =>
        field.number("repeat", frameName(frame), frame.repeat, [1, 399], place),
      ),
    "hears" in object && [
      field.number("hears", t("Hears a taunt from this many steps"), object.hears, [1, 4]),
      field.number("lingers", t("Lingers for this many steps"), object.lingers, [0, 12]),
    ],
    "immune" in object && field.flag("immune", t("The anchor does not slow it")),
    "rewindable" in object && field.flag("rewindable", t("Rewind resets it")),
    button("object-remove", t("Remove"), () => edit({ do: "remove", path: object.path })),
  ];
}

function frameName({ solid, floor, hazard }) {
  if (hazard) return t("Frames that it hurts for");
  if (solid) return t("Frames that it is shut for");
  return floor ? t("Frames that it bears for") : t("Frames that it is clear for");
}
