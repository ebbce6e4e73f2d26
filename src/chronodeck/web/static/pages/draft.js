// A draft: its battles, and between them its cards, rooms and ways.

import { battleView, isOnStage } from "../battle/battle.js";
import { whyLost } from "../battle/recap.js";
import { routeMap } from "../battle/route.js";
import { noticeList } from "../components/rewards.js";
import { button, h } from "../core/dom.js";
import { game, QUIET, send, within } from "../core/game.js";
import { askFirst } from "../core/overlays.js";
import { t } from "../core/text.js";
import { bossAhead, deckPanel, offerView } from "../draft/cards.js";
import { lobby } from "../draft/lobby.js";
import { hpBar, waysOn } from "./adventure.js";
import { playedRoom } from "./rooms.js";

export function draftPage(part) {
  const { draft } = game.profile;
  if (draft === null) return lobby();
  if (part === "room" && draft.room_ahead !== null)
    return playedRoom({ room: draft.room_ahead, in_draft: true }, () => "#draft");
  const isFighting = isOnStage(draft);
  return [
    h(
      ".row.run-head",
      {},
      h("h1", {}, draft.name),
      h("span.muted", {}, draft.day === null ? t("Draft") : t("Draft of {day}", draft)),
      routeMap(draft),
    ),
    draft.restarted &&
      h("p.banner", {}, t("The rules or the pack have changed, so this battle has started again.")),
    !isFighting && [draft.outcome === null ? between(draft) : ending(draft), deckPanel(draft)],
    draft.battle !== null && battleView(draft, isFighting),
  ];
}

function between(draft) {
  const isOffered = draft.offer.length > 0;
  const onward = draft.room_ahead ? t("A puzzle room lies ahead") : t("Which way now?");
  const ask = () =>
    askFirst(
      t("Give up this draft?"),
      draft.day !== null && h("p", {}, t("Your score stands, and today has no second attempt.")),
      "confirm-retreat",
      t("Give up"),
      () => send(within(draft, { type: "retreat" }), QUIET),
    );
  return h(
    "section.panel.aftermath",
    {},
    h("h2", { tabindex: -1 }, isOffered ? t("Victory! Take one card") : onward),
    noticeList(draft.news),
    isOffered ? offerView(draft) : waysOn(draft),
    h(".row", {}, hpBar(draft), button("retreat", t("Give up"), ask)),
    bossAhead(draft),
  );
}

function ending(draft) {
  const titles = {
    cleared: t("You have won the draft!"),
    defeated: t("Defeat"),
    retreated: t("You gave up"),
  };
  const leave = () => send(within(draft, { type: "leave" }));
  return h(
    "section.panel.aftermath",
    {},
    h("h2", { tabindex: -1 }, titles[draft.outcome]),
    h("p", { id: "score" }, t("{won} of {battles} battles won, in {turns} turns", draft)),
    draft.outcome === "defeated" && draft.battle && whyLost(draft.battle),
    button("leave", t("Continue"), leave, { primary: true }),
  );
}
