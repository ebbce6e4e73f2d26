// Beginning a draft, and today's leaderboard.

import { button, h, redraw } from "../core/dom.js";
import { game, QUIET, send } from "../core/game.js";
import { toast } from "../core/overlays.js";
import { request } from "../core/requests.js";
import { number, t } from "../core/text.js";
import { deckSlots } from "./cards.js";

export function lobby() {
  const body = h(".lobby");
  request("/api/draft").then(
    (view) => redraw(body, () => parts(view)),
    (error) => game.profile && toast(error.message, "error"),
  );
  return [h("h1", {}, t("Draft")), body];
}

function parts(view) {
  const begin = (daily) => () => send({ type: "begin_draft", daily }, QUIET);
  // With no server, there is nobody to share a day's luck with.
  const hasPlayed = view.has_played_today || game.site.published;
  return [
    h(
      "section.panel.broad",
      {},
      h(
        "p",
        {},
        t(
          "Win {battles} battles in a row, starting with ten plain cards. After each, one card of three may replace one of yours. Your own hero gains and loses nothing.",
          view,
        ),
      ),
      h("p.muted", {}, view.dungeons.join(" → ")),
      deckSlots(view.deck),
    ),
    !game.site.published &&
      h(
        "section.panel",
        {},
        h("h2", {}, t("Today's draft")),
        h(
          "p.muted",
          {},
          hasPlayed
            ? t("You have played today's draft. The next comes at midnight UTC.")
            : t(
                "One attempt, with the same luck for everyone. Most battles won ranks first, then fewest turns.",
              ),
        ),
        !hasPlayed &&
          button("begin-daily", t("Play today's draft"), begin(true), { primary: true }),
        view.board.length > 0 && board(view.board),
      ),
    h(
      "section.panel",
      {},
      h("h2", {}, t("Free draft")),
      h("p.muted", {}, t("New cards and foes each time, as often as you like.")),
      button("begin-draft", t("Play a free draft"), begin(false), { primary: hasPlayed }),
      view.begun > 0 && h("p", {}, t("Drafts won: {won} of {begun}", view)),
    ),
  ];
}

function board(placings) {
  const line = ({ rank, name, won, turns, is_you: isYou, is_over: isOver }) =>
    h(
      `tr.${isYou ? "warning" : ""}`,
      {},
      h("td.number", {}, rank),
      h("td", {}, h("bdi", {}, name), !isOver && h("small.muted", {}, ` ${t("(under way)")}`)),
      [won, turns].map((value) => h("td.number", {}, number(value))),
    );
  const head = h(
    "tr",
    {},
    h("th.number", {}, "#"),
    h("th", {}, t("Name")),
    [t("Battles won"), t("Turns")].map((title) => h("th.number", {}, title)),
  );
  return h(
    "table.data",
    { id: "draft-board" },
    h("thead", {}, head),
    h("tbody", {}, placings.map(line)),
  );
}
