// The editor's tools: terrain, objects, and selecting and wiring.

import { button, h } from "../core/dom.js";
import { t } from "../core/text.js";
import { roomIcon } from "../rooms/controls.js";

export function tools() {
  const terrain = (id, look, name, symbol) => ({ id, look, name, edit: { do: "paint", symbol } });
  const object = (id, look, name, help) => ({
    id,
    look,
    name,
    help,
    edit: { do: "place", brush: id },
  });
  const wireIt = t("Then choose Wire, and drag from a lever or a plate to it.");
  return [
    {
      id: "select",
      name: `↖ ${t("Select")}`,
      help: t("Press an object to set its timing and era."),
    },
    {
      id: "wire",
      name: `⌁ ${t("Wire")}`,
      help: t(
        "Drag from a lever, a plate or an item to what it works. Do it again to cut the wire.",
      ),
    },
    terrain("wall", "wall", t("Wall"), "#"),
    terrain("floor", "floor-still", t("Floor"), "."),
    terrain("pit", "pit", t("Pit"), "_"),
    terrain("spikes", "spikes", t("Spikes"), "^"),
    terrain("start", "player", t("Start"), "@"),
    terrain("exit", "exit", t("Exit"), "X"),
    terrain("gear", "gear-slot", t("Gear Slot"), "*"),
    object("lever", "lever", t("Lever"), t("It signals for one tick when it is used.")),
    object(
      "plate",
      "plate",
      t("Plate"),
      t("It signals while the player or the echo stands on it."),
    ),
    object("gate", "door", t("Gate"), wireIt),
    object("timed-gate", "door", t("Timed gate"), wireIt),
    object("crumbling", "foothold", t("Crumbling floor"), t("It falls soon after it is trodden.")),
    object("bridge", "bridge", t("Broken bridge"), t("Rewind restores it.")),
    object("blade", "blade", t("Blade"), t("Drag along the way that it is to go.")),
    object("platform", "platform", t("Platform"), t("Drag along the way that it is to go.")),
    object("item", "key", t("Item"), t("Wire it to the socket or the gate that wants it.")),
    object("socket", "lock", t("Socket"), t("What it works changes from its era on.")),
    object("enemy", "guard", t("Guard"), t("It goes to where it is taunted, and then back.")),
    object("zone", "skill-anchor", t("Zone"), t("Drag over the machines that it is to speed up.")),
  ];
}

export function palette(current, choose) {
  const choice = (tool) =>
    button(`tool-${tool.id}`, [tool.look && roomIcon(tool.look), tool.name], () => choose(tool), {
      "aria-pressed": `${tool.id === current.id}`,
      repeats: true,
    });
  return [
    h(".palette", { role: "group", "aria-label": t("Tools") }, tools().map(choice)),
    h("p.muted.tool-help", {}, current.help ?? t("Press or drag to paint.")),
  ];
}
