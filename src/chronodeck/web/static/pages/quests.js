// The quest board.

import { art, bar, button, h } from "../core/dom.js";
import { game, send } from "../core/game.js";
import { t } from "../core/text.js";

export function questsPage() {
  return [
    h("h1", {}, t("Quest board")),
    h("p.muted", {}, t("Quests advance as you play. Claiming one puts up another.")),
    h(".tiles", {}, game.profile.quests.map(questTile)),
  ];
}

function questTile(quest) {
  const claim = () => send({ type: "claim_quest", quest: quest.id });
  const disabled = !quest.is_done;
  return h(
    "article.tile",
    {},
    h("h2", {}, art("ui-quest"), quest.name),
    h("p", {}, quest.goal),
    bar("gauge", quest.name, quest.progress, quest.count, {
      text: `${quest.progress} / ${quest.count}`,
    }),
    h(
      "footer.row",
      {},
      button(`claim-${quest.id}`, t("Claim"), claim, { primary: true, disabled }),
      h("span.gold", {}, t("{gold} {currency} and {materials} materials", quest)),
    ),
  );
}
