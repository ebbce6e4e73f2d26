// The header, and which page is shown.

import { art, bar, button, h, redraw } from "./dom.js";
import { changes, game, load } from "./game.js";
import { adventurePage } from "./pages/adventure.js";
import { deckPage } from "./pages/deck.js";
import { editorPage } from "./pages/editor.js";
import { masteryPage } from "./pages/mastery.js";
import { questsPage } from "./pages/quests.js";
import { raidPage } from "./pages/raid.js";
import { roomsPage } from "./pages/rooms.js";
import { craftPage, shopPage } from "./pages/shop.js";
import { language, number, switchLanguage, t } from "./text.js";

function pages() {
  const { quests, raids } = game.profile;
  return [
    { id: "adventure", icon: "battle", name: t("Adventure"), draw: adventurePage },
    { id: "deck", icon: "deck", name: t("Deck"), draw: deckPage },
    { id: "rooms", icon: "room", name: t("Puzzles"), draw: roomsPage },
    { id: "shop", icon: "shop", name: t("Shop"), draw: shopPage },
    { id: "craft", icon: "craft", name: t("Crafting"), draw: craftPage },
    { id: "mastery", icon: "mastery", name: t("Mastery"), draw: masteryPage },
    {
      id: "quests",
      icon: "quest",
      name: t("Quests"),
      draw: questsPage,
      waiting: quests.filter((quest) => quest.progress >= quest.count).length,
    },
    { id: "raid", icon: "raid", name: t("Raid"), draw: raidPage, waiting: raids.rewards_waiting },
  ];
}

function header(all, current) {
  const { level, gold, experience, experience_needed: needed } = game.profile;
  const link = (page) =>
    h(
      "a",
      { id: `nav-${page.id}`, href: `#${page.id}`, "aria-current": page === current && "page" },
      art(`ui-${page.icon}`),
      page.name,
      page.waiting > 0 && h("span.badge", {}, page.waiting),
    );
  return [
    h(".brand", {}, art("ui-logo"), "Chronodeck"),
    h("nav", {}, all.map(link)),
    h(
      ".purse",
      {},
      h(
        ".level",
        { title: needed && `${number(experience)} / ${number(needed)}` },
        h("span", { id: "level" }, t("Level {level}", { level })),
        bar("thin", t("Experience"), needed ? experience : 1, needed ?? 1),
      ),
      h("span.gold", { id: "gold" }, art("ui-gold"), `${number(gold)} G`),
      button("language", language === "ko" ? "English" : "한국어", switchLanguage),
    ),
  ];
}

function draw() {
  const all = pages();
  const editor = { id: "editor", name: t("Room editor"), draw: editorPage };
  const [id, detail = ""] = location.hash.slice(1).split("/");
  const named = new URLSearchParams(`name=${detail}`).get("name");
  const current = [...all, editor].find((page) => page.id === id) ?? all[0];
  document.title = `${current.name} · Chronodeck`;
  redraw(document.getElementById("header"), header(all, current));
  redraw(document.getElementById("page"), missingSkills(), current.draw(named));
}

function missingSkills() {
  const ids = game.profile.missing_skills.join(", ");
  const warning = t(
    "Your deck holds skills that this pack no longer has ({ids}). They draw as plain strikes, and keep their proficiency until they return.",
    { ids },
  );
  return ids !== "" && h("p.banner", {}, warning);
}

changes.addEventListener("change", draw);
addEventListener("hashchange", () => {
  draw();
  scrollTo(0, 0);
});
load().catch((error) => redraw(document.getElementById("page"), h("p.banner", {}, error.message)));
