// Choosing a dungeon, and the course of a run.

import { battleView, isOnStage } from "../battle/battle.js";
import { whyLost } from "../battle/recap.js";
import { routeMap } from "../battle/route.js";
import { dungeonTile } from "../components/dungeon-tile.js";
import { guide } from "../components/guide.js";
import { mechanicName, mechanicNote } from "../components/mechanics.js";
import { noticeList, wonCards } from "../components/rewards.js";
import { art, bar, button, h } from "../core/dom.js";
import { game, QUIET, send, within } from "../core/game.js";
import { booksIn } from "../core/new-books.js";
import { askFirst } from "../core/overlays.js";
import { money, number, percent, t } from "../core/text.js";
import { draftReminder } from "../deck/draft.js";
import { roomLink } from "./rooms.js";

export function adventurePage() {
  const { run, dungeons } = game.profile;
  if (run !== null) return runView(run);
  return [
    guide(),
    draftReminder(),
    h("h1", {}, t("Choose a dungeon")),
    h(
      "p.muted",
      {},
      t("Each turn draws one of your ten slots from a bag. HP carries through the whole run."),
    ),
    dungeons.length === 0 && h("p.banner", {}, t("This pack has no dungeons.")),
    h(".tiles", {}, dungeons.map(dungeonTile)),
    game.codex.face.has.draft &&
      h(
        "a",
        { href: "#draft" },
        t("Or play a draft: build a deck from nothing in twenty minutes."),
      ),
  ];
}

function runView(run) {
  const isFighting = isOnStage(run);
  return [
    h(
      ".row.run-head",
      {},
      h("h1", {}, run.name),
      h("span.muted", {}, t("Depth {level}", { level: run.depth })),
      !run.raid && [
        routeMap(run),
        h("span.gold", { "data-tip": t("Gathered in this run") }, `+${money(run.gold)}`),
      ],
    ),
    run.restarted &&
      h("p.banner", {}, t("The rules or the pack have changed, so this battle has started again.")),
    !isFighting && [guide(), aftermath(run)],
    run.battle !== null && battleView(run, isFighting),
  ];
}

function aftermath(run) {
  const titles = {
    cleared: t("Dungeon cleared!"),
    defeated: t("Defeat"),
    retreated: t("You are safely out"),
    raided: t("The attempt is over"),
  };
  const leave = (page) => async () => {
    if (await send({ type: "leave" })) location.hash = page;
  };
  const opened = run.news.find(({ kind }) => kind === "depth");
  const goDeeper = () => send({ type: "enter", dungeon: run.dungeon, depth: opened.level }, QUIET);
  // A run's end shows all that it brought.
  const won = run.outcome === null ? booksIn(run.news) : run.prizes;
  return h(
    "section.panel.aftermath",
    {},
    h(
      "h2",
      { tabindex: -1 },
      titles[run.outcome] ??
        (run.room_ahead ? t("Victory! A puzzle room lies ahead") : t("Victory! Which way now?")),
    ),
    run.outcome === "defeated" && run.battle && whyLost(run.battle),
    noticeList(run.news),
    run.outcome !== null &&
      h(
        ".row",
        {},
        button("leave", t("Continue"), leave(run.raid ? "raid" : "adventure"), { primary: true }),
        opened && button("go-deeper", t("On to depth {level}", opened), goDeeper),
        (won.length > 0 || run.outcome === "defeated") &&
          button("leave-for-deck", t("Edit the deck"), leave("deck")),
      ),
    wonCards(won),
    run.outcome === null && crossroads(run),
  );
}

function roomAhead(run) {
  const { room_ahead: id, can_walk_past, drafted } = run;
  const room = game.codex.rooms.find((each) => each.id === id);
  const choice = (buttonId, icon, title, detail, onclick) =>
    button(buttonId, [art(icon), h("strong", {}, title), h("small", {}, detail)], onclick, {
      class: "way",
    });
  const enter = () => {
    location.hash = drafted ? "#draft/room" : roomLink(id);
  };
  const walkPast = () => send(within(run, { type: "walk_past" }), QUIET);
  return [
    choice(
      "enter-room",
      "ui-room",
      room.name,
      t("Solve it within par for an edge in the next battle."),
      enter,
    ),
    can_walk_past &&
      choice(
        "walk-past",
        "ui-battle",
        t("Walk past"),
        drafted ? t("You will get no edge.") : t("You know this room, but you will get no edge."),
        walkPast,
      ),
  ];
}

/** The room that stands ahead, or else the ways on. */
export function waysOn(run) {
  const wordings = {
    path: ["battle", t("You may pass a secret room, or a trap.")],
    elite: [
      "elite",
      run.drafted
        ? t("A harder battle with no rest, for cards of a higher grade.")
        : t("A harder battle, which pays more and drops more books."),
    ],
    rest: ["rest", t("Regain {share} of max HP first.", { share: percent(run.rest_heal) })],
    chest: ["chest", t("Treasure, then the next battle.")],
  };
  const wayButton = (way, index) => {
    const [icon, detail] = wordings[way.kind];
    const foreseen = way.foes && [way.ambush && art("ui-ambush"), way.foes.join(", ")];
    const label = [
      art(`ui-${icon}`),
      h("strong", {}, way.name),
      h("small", {}, detail),
      way.mechanics.map(mechanicName),
      foreseen && h("small.good", {}, foreseen),
    ];
    const choose = () => send(within(run, { type: "choose_way", way: index }), QUIET);
    return button(`way-${index}`, label, choose, { class: `way way-${way.kind}` });
  };
  if (run.room_ahead !== null) return h(".ways", {}, roomAhead(run));
  const ahead = new Map(run.ways.flatMap((way) => way.mechanics).map((each) => [each.name, each]));
  const notes = [...ahead.values()].map((mechanic) => mechanicNote(mechanic, run.deck));
  return [h(".ways", {}, run.ways.map(wayButton)), h(".mechanics", {}, notes)];
}

export function hpBar({ hp, max_hp: most }) {
  return bar("hp", "HP", hp, most, { text: `${number(hp)} / ${number(most)}` });
}

function crossroads(run) {
  const retreat = () =>
    askFirst(
      t("End this run?"),
      h("p", {}, t("You keep all that you have won, and the next run starts from the entrance.")),
      "confirm-retreat",
      t("Retreat with {gold} {currency}", run),
      () => send({ type: "retreat" }, QUIET),
    );
  return [
    waysOn(run),
    h(".row", {}, hpBar(run), button("retreat", t("Retreat with {gold} {currency}", run), retreat)),
  ];
}
