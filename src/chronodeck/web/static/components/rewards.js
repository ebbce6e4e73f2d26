// What a battle, a way or a room has brought.

import { h } from "../core/dom.js";
import { game } from "../core/game.js";
import { skillCard } from "./cards.js";

export function noticeList(notices) {
  const items = notices.map(({ kind, text }) => h(`li.notice-${kind}`, {}, text));
  return items.length > 0 && h("ul.notices", {}, items);
}

export function wonCards(ids) {
  const skills = ids.map((id) => game.skills.get(id)).filter(Boolean);
  return (
    skills.length > 0 &&
    h(
      ".won",
      {},
      skills.map((skill) => skillCard(skill)),
    )
  );
}
