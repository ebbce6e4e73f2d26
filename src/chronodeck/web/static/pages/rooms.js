// Choosing a puzzle room, and playing one.

import { art, button, h, scene } from "../core/dom.js";
import { game, isInRun, load, send } from "../core/game.js";
import { t } from "../core/text.js";
import { roomIcon } from "../rooms/controls.js";
import { RoomPlayer } from "../rooms/player.js";

let open = null; // the room being played: its id and its player

addEventListener("hashchange", () => {
  const wasPassed = open?.player.element.dataset.status === "passed";
  open?.player.close();
  open = null;
  if (wasPassed) load();
});

export function roomLink(id) {
  return `#rooms/${encodeURIComponent(id)}`;
}

export function roomsPage(id) {
  if (id) return roomView(id);
  const themes = Map.groupBy(game.codex.rooms, (room) => room.theme);
  const place = (theme) => game.profile.dungeons.findIndex((each) => each.theme === theme) >>> 0;
  return [
    h(
      ".row.spread",
      {},
      h("h1", {}, t("Time puzzles")),
      h(
        ".row",
        {},
        h("label.row", {}, t("Difficulty"), difficulty()),
        !game.site.published && h("a", { href: "#editor" }, t("Room editor")),
      ),
    ),
    game.codex.has_time_cards &&
      h("p.muted", {}, t("The first room that needs a time skill gives that skill's battle card.")),
    game.codex.rooms.some((room) => room.optional) &&
      h("p.muted", {}, t("A challenge is for those who know the skills. No run leads into one.")),
    h(".tiles", {}, [...themes].sort(([a], [b]) => place(a) - place(b)).map(themeTile)),
  ];
}

function difficulty() {
  const names = {
    story: t("Story: slow, and rooms can be skipped"),
    normal: t("Normal"),
    hard: t("Hard: time runs fast"),
  };
  const onchange = (event) => send({ type: "set_difficulty", difficulty: event.target.value });
  return h(
    "select",
    { id: "difficulty", onchange },
    Object.entries(names).map(([value, name]) =>
      h("option", { value, selected: value === game.profile.difficulty }, name),
    ),
  );
}

function themeTile([theme, rooms]) {
  const dungeon = game.profile.dungeons.find((each) => each.theme === theme);
  const line = (room) => {
    const best = game.profile.rooms[room.id];
    const record = best === 0 ? t("skipped") : best > 0 && t("✓ {best} moves", { best });
    const skills = room.skills.map(({ id, name }) =>
      h("span", { role: "img", "aria-label": name, "data-tip": name }, roomIcon(`skill-${id}`)),
    );
    return h(
      "li",
      {},
      h(
        "a",
        { href: roomLink(room.id) },
        h("span", {}, room.name),
        room.optional && h("small.chip", {}, t("Challenge")),
        h("small.good", {}, record),
        skills,
      ),
    );
  };
  return h(
    "article.tile",
    {},
    h(".backdrop", {}, scene(theme)),
    dungeon && h("h2", {}, dungeon.name),
    h("ol.room-list", {}, rooms.map(line)),
  );
}

function roomView(id) {
  const ids = game.codex.rooms
    .filter((room, _, all) => room.theme === all.find((each) => each.id === id)?.theme)
    .map((room) => room.id);
  const next = ids[ids.indexOf(id) + 1];
  return playedRoom({ room: id }, () =>
    isInRun() ? "#adventure" : next ? roomLink(next) : "#rooms",
  );
}

/** It lasts until the address changes. `nextAddress()` says where a room that is passed leads. */
export function playedRoom(source, nextAddress) {
  if (open?.id !== source.room) {
    const goOn = () => {
      location.hash = nextAddress();
    };
    const onward = () =>
      button("room-onward", [art("ui-room"), t("Continue")], goOn, { primary: true });
    open = { id: source.room, player: new RoomPlayer(source, onward) };
  }
  return open.player.element;
}
