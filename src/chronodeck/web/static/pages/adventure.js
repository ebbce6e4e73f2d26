// Choosing a dungeon, and the course of a run.

import { art, bar, button, h, scene } from "../dom.js";
import { game, QUIET, send } from "../game.js";
import { guide } from "../guide.js";
import { portrait } from "../monsters.js";
import { number, percent, t } from "../text.js";
import { battleView } from "./battle.js";
import { roomLink } from "./rooms.js";
import { routeMap } from "./route.js";

export function adventurePage() {
  const { run, dungeons } = game.profile;
  if (run !== null) return runView(run);
  return [
    guide(),
    h("h1", {}, t("Choose a dungeon")),
    h(
      "p.muted",
      {},
      t("Each turn draws one of your ten slots from a bag. HP carries through the whole run."),
    ),
    dungeons.length === 0 && h("p.banner", {}, t("This pack has no dungeons.")),
    h(".tiles", {}, dungeons.map(dungeonTile)),
  ];
}

function dungeonTile(dungeon) {
  const open = dungeon.depths.filter((depth) => depth <= game.profile.level);
  const depth = h(
    "select",
    { "aria-label": t("Depth") },
    open.toReversed().map((level) => h("option", { value: level }, t("Level {level}", { level }))),
  );
  const enter = () =>
    send({ type: "enter", dungeon: dungeon.id, depth: Number(depth.value) }, QUIET);
  const next = dungeon.depths[open.length];
  const keeper = game.monsters.get(dungeon.boss);
  return h(
    "article.tile",
    {},
    h(".backdrop", {}, scene(dungeon.theme), keeper && portrait(keeper)),
    h("h2", {}, dungeon.name),
    h("p.muted", {}, dungeon.description),
    dungeon.time && h("small", {}, `${dungeon.time.name}: ${dungeon.time.effect}`),
    dungeon.cleared !== null &&
      h("p.good", {}, t("Cleared at level {level}", { level: dungeon.cleared })),
    h(
      "footer.row",
      {},
      open.length > 0 && [
        depth,
        button(`enter-${dungeon.id}`, t("Enter"), enter, { primary: true }),
      ],
      next !== undefined &&
        h("small.muted", {}, art("ui-lock"), t("Opens at level {level}", { level: next })),
    ),
  );
}

function runView(run) {
  const isFighting = run.battle !== null && !run.battle.over;
  return [
    h(
      ".row.run-head",
      {},
      h("h1", {}, run.name),
      h("span.muted", {}, t("Level {level}", { level: run.depth })),
      !run.raid && [
        routeMap(run),
        h(
          "span.gold",
          { "data-tip": t("Gold of this run") },
          art("ui-gold"),
          `${number(run.gold)} G`,
        ),
      ],
    ),
    (run.time || run.edge) &&
      h(
        ".chips.conditions",
        {},
        run.time && h("span.chip", {}, `${run.time.name}: ${run.time.effect}`),
        run.edge && h("span.chip.buff", { id: "edge" }, t("Your edge: {edge}", run)),
      ),
    run.restarted &&
      h("p.banner", {}, t("The rules or the pack have changed, so this battle has started again.")),
    guide(),
    !isFighting && aftermath(run),
    run.battle !== null && battleView(run, isFighting && notices()),
  ];
}

function notices() {
  const items = game.notices.map((notice) => h(`li.notice-${notice.kind}`, {}, notice.text));
  return items.length > 0 && h("ul.notices", {}, items);
}

function aftermath(run) {
  const titles = {
    cleared: t("Dungeon cleared!"),
    defeated: t("Defeat"),
    retreated: t("You are safely out"),
    raided: t("The attempt is over"),
  };
  const leave = async () => {
    if ((await send({ type: "leave" })) && run.raid) location.hash = "raid";
  };
  return h(
    "section.panel.aftermath",
    {},
    h(
      "h2",
      {},
      titles[run.outcome] ??
        (run.room_ahead ? t("Victory! A puzzle room lies ahead") : t("Victory! Which way now?")),
    ),
    notices(),
    run.outcome === null
      ? crossroads(run)
      : button("leave", t("Continue"), leave, { primary: true }),
  );
}

function roomAhead(id) {
  const room = game.codex.rooms.find((each) => each.id === id);
  const choice = (buttonId, icon, title, detail, onclick) =>
    button(buttonId, [art(icon), h("strong", {}, title), h("small", {}, detail)], onclick, {
      class: "way",
    });
  const enter = () => {
    location.hash = roomLink(id);
  };
  const walkPast = () => send({ type: "walk_past" }, QUIET);
  return [
    choice(
      "enter-room",
      "ui-room",
      room.name,
      t("Solve it within par for an edge in the next battle."),
      enter,
    ),
    id in game.profile.rooms &&
      choice(
        "walk-past",
        "ui-battle",
        t("Walk past"),
        t("You know this room, but you will get no edge."),
        walkPast,
      ),
  ];
}

function crossroads(run) {
  const wordings = {
    path: ["battle", t("Straight on"), t("On to the next battle.")],
    elite: [
      "elite",
      t("An elite's lair"),
      t("A harder battle, for more gold and better odds of a book."),
    ],
    rest: [
      "rest",
      t("A place to rest"),
      t("Regain {share} of max HP first.", { share: percent(run.rest_heal) }),
    ],
    chest: ["chest", t("A chest"), t("Gold and materials, then the next battle.")],
  };
  const wayButton = (way, index) => {
    const [icon, title, detail] = wordings[way.kind];
    const foreseen = way.foes && [way.ambush && art("ui-ambush"), way.foes.join(", ")];
    const label = [
      art(`ui-${icon}`),
      h("strong", {}, title),
      h("small", {}, detail),
      foreseen && h("small.good", {}, foreseen),
    ];
    const choose = () => send({ type: "choose_way", way: index }, QUIET);
    return button(`way-${index}`, label, choose, { class: `way way-${way.kind}` });
  };
  const retreat = () => send({ type: "retreat" }, QUIET);
  return [
    h(".ways", {}, run.room_ahead === null ? run.ways.map(wayButton) : roomAhead(run.room_ahead)),
    h(
      ".row",
      {},
      bar("hp", "HP", run.hp, run.max_hp, { text: `${number(run.hp)} / ${number(run.max_hp)}` }),
      button("retreat", t("Retreat with {gold} G", run), retreat),
    ),
  ];
}
