// The raid bosses that all players share.

import { mechanicNote } from "../components/mechanics.js";
import { portrait } from "../components/monsters.js";
import { dungeonScene } from "../components/pictures.js";
import { art, bar, button, h } from "../core/dom.js";
import { game, isBusy, isInRun, QUIET, refresh, send } from "../core/game.js";
import { number, t } from "../core/text.js";
import { draftReminder } from "../deck/draft.js";

const FRESH_MS = 15_000;

// Other players and the clock change a raid, so it is read again while its page is in sight.
function freshen() {
  if (location.hash === "#raid" && !document.hidden && game.profile && !isBusy()) refresh();
}
addEventListener("hashchange", freshen);
document.addEventListener("visibilitychange", freshen);
setInterval(freshen, FRESH_MS);

export function raidPage() {
  const { raids } = game.profile;
  const rules = game.site.shared
    ? t(
        "Everyone on this server wears down the same boss, {turns} turns at a time. When it falls, each player who did a fair share gets a grade {grade} skill, and it returns.",
        raids,
      )
    : t(
        "Wear the boss down, {turns} turns at a time: its wounds stay. When it falls, you get a grade {grade} skill, and it returns.",
        raids,
      );
  const claim = () => send({ type: "claim_raid" });
  return [
    draftReminder(),
    h("h1", {}, t("Raid")),
    h("p.muted", {}, rules),
    h(
      "p.row",
      {},
      t("Attempts left today: {attempts_left}", raids),
      raids.rewards_waiting > 0 &&
        button("claim-raid", t("Claim your reward"), claim, { primary: true }),
    ),
    h(".tiles", {}, raids.bosses.map(bossTile)),
  ];
}

function bossTile(boss) {
  const { deck } = game.profile;
  const { mechanic } = game.monsters.get(boss.id);
  const attack = async () => {
    if (await send({ type: "enter_raid", dungeon: boss.dungeon }, QUIET))
      location.hash = "adventure";
  };
  const disabled = !boss.is_open || isInRun();
  const text = `${number(boss.hp)} / ${number(boss.max_hp)}`;
  return h(
    "article.tile.raid",
    {},
    h(".backdrop", {}, dungeonScene(boss.dungeon, "raid"), portrait(boss)),
    h("h2", {}, boss.boss),
    h("p.muted", {}, `${boss.name} · ${boss.description}`),
    mechanic && mechanicNote(mechanic, deck),
    bar("hp", `${boss.boss} HP`, boss.hp, boss.max_hp, { text }),
    h(
      "small",
      {},
      t("Your damage: {own_damage} · Players: {players} · Times felled: {times_felled}", boss),
    ),
    h("small", {}, t("The reward takes {share_needed} damage.", boss)),
    h(
      "footer.row",
      {},
      button(`raid-${boss.dungeon}`, t("Challenge"), attack, { primary: true, disabled }),
      disabled && h("small.muted", {}, art("ui-lock"), whyClosed(boss)),
    ),
  );
}

function whyClosed(boss) {
  if (boss.level > game.profile.level) return t("Opens at level {level}", boss);
  if (isInRun()) return t("Finish your run first.");
  return t("You have used today's raid attempts. More come at midnight UTC.");
}
