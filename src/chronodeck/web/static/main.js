// The header, and which page is shown.

import "./components/tooltips.js";
import { logo, wearFace } from "./components/pictures.js";
import { art, bar, button, h, redraw } from "./core/dom.js";
import { changes, game, load } from "./core/game.js";
import { forgetNewBooks, newBooks } from "./core/new-books.js";
import { watchPack } from "./core/pack-watch.js";
import { afterPress } from "./core/presses.js";
import { isMuted, toggleMute } from "./core/sound.js";
import { language, money, number, switchLanguage, t } from "./core/text.js";
import { accountPage, leaderboardPage, loginPage } from "./pages/account.js";
import { adventurePage } from "./pages/adventure.js";
import { codexPage } from "./pages/codex.js";
import { deckPage } from "./pages/deck.js";
import { draftPage } from "./pages/draft.js";
import { editorPage } from "./pages/editor.js";
import { labPage } from "./pages/lab.js";
import { masteryPage } from "./pages/mastery.js";
import { questsPage } from "./pages/quests.js";
import { raidPage } from "./pages/raid.js";
import { replayPage } from "./pages/replay.js";
import { roomsPage } from "./pages/rooms.js";
import { savePage, storageWarning } from "./pages/save.js";
import { craftPage, shopPage } from "./pages/shop.js";

const IN_THE_BAR = 4; // on a narrow screen; the other pages are under "More"

let isMenuOpen = false;
let shownPage = null;

/** Those with an `icon` are in the menu; the first is where an unknown address leads. */
function pages() {
  const replay = { id: "replay", name: t("Replay"), draw: replayPage };
  if (game.profile === null)
    return [{ id: "login", icon: "hero", name: t("Log in"), draw: loginPage }, replay];
  const { quests, raids } = game.profile;
  const community = [
    { id: "leaderboard", icon: "boss", name: t("Leaderboard"), draw: leaderboardPage },
    { id: "account", icon: "hero", name: t("Account"), draw: accountPage },
  ];
  const editor = { id: "editor", name: t("Room editor"), draw: editorPage };
  const hosted = game.site.shared
    ? community
    : [{ id: "lab", icon: "lab", name: t("Lab"), draw: labPage }];
  const save = { id: "save", icon: "hero", name: t("Your save"), draw: savePage };
  const { has } = game.codex.face;
  return [
    { id: "adventure", icon: "battle", name: t("Adventure"), draw: adventurePage },
    {
      id: "deck",
      icon: "deck",
      name: t("Deck"),
      draw: deckPage,
      waiting: newBooks(game.profile).length,
    },
    { id: "draft", icon: "draft", name: t("Draft"), draw: draftPage },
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
    { id: "codex", icon: "book", name: t("Codex"), draw: codexPage },
    ...(game.site.published ? [save] : [...hosted, editor]),
    replay,
  ].filter(({ id }) => has[id] ?? true);
}

function header(all, current) {
  const link = (page) =>
    h(
      "a",
      { id: `nav-${page.id}`, href: `#${page.id}`, "aria-current": page === current && "page" },
      art(`ui-${page.icon}`),
      page.name,
      page.waiting > 0 && h("span.badge", {}, page.waiting),
    );
  const listed = all.filter((page) => page.icon);
  const [first, rest] = [listed.slice(0, IN_THE_BAR), listed.slice(IN_THE_BAR)];
  return [
    h(".brand", {}, logo(), h("span", {}, game.codex.face.title)),
    h(
      "nav",
      { "aria-label": t("Menu") },
      first.map(link),
      rest.length > 0 && moreButton(rest, current),
      h(".more", {}, rest.map(link)),
    ),
    h(".purse", {}, game.profile && purse(game.profile), soundSwitch(), languageSwitch()),
  ];
}

function moreButton(pages, current) {
  const flip = () => {
    isMenuOpen = !isMenuOpen;
    drawHeader();
  };
  const waiting = pages.reduce((sum, page) => sum + (page.waiting ?? 0), 0);
  const label = [
    h("span.icon", { "aria-hidden": "true" }, "⋯"),
    t("More"),
    waiting > 0 && h("span.badge", {}, waiting),
  ];
  return button("nav-more", label, flip, {
    "aria-expanded": `${isMenuOpen}`,
    "aria-current": pages.includes(current) && "true",
    repeats: true,
  });
}

function purse({ level, gold, experience, experience_needed: needed }) {
  return [
    h(
      ".level",
      { "data-tip": needed && `${number(experience)} / ${number(needed)}` },
      h("span", { id: "level" }, t("Level {level}", { level })),
      bar("thin", t("Experience"), needed ? experience : 1, needed ?? 1),
    ),
    h("span.gold", { id: "gold" }, art("ui-gold"), money(gold)),
  ];
}

function soundSwitch() {
  const flip = () => {
    toggleMute();
    drawHeader();
  };
  const state = { "aria-label": t("Mute"), "aria-pressed": `${isMuted()}`, repeats: true };
  return button("mute", art(isMuted() ? "ui-muted" : "ui-sound"), flip, state);
}

function languageSwitch() {
  const [lang, name] = language === "ko" ? ["en", "English"] : ["ko", "한국어"];
  return button("language", name, switchLanguage, { lang });
}

function drawHeader() {
  const all = pages();
  const current = all.find((page) => page.id === location.hash.slice(1).split("/")[0]) ?? all[0];
  document.title = `${current.name} · ${game.codex.face.title}`;
  wearFace(game.codex.face);
  redraw(document.getElementById("header"), () => header(all, current));
  return current;
}

function draw() {
  const detail = new URLSearchParams(`name=${location.hash.split("/")[1] ?? ""}`).get("name");
  const page = drawHeader();
  const parts = () => [storageWarning(), missingSkills(), page.draw(detail)];
  redraw(document.getElementById("page"), parts, page.id !== shownPage);
  shownPage = page.id;
}

function missingSkills() {
  const ids = game.profile?.missing_skills.join(", ") ?? "";
  const warning = t(
    "Your deck holds skills that this pack no longer has ({ids}). They draw as plain strikes, and keep their proficiency until they return.",
    { ids },
  );
  return ids !== "" && h("p.banner", {}, warning);
}

changes.addEventListener("change", () => afterPress(draw));
addEventListener("hashchange", ({ oldURL, newURL }) => {
  const leavesDeck = oldURL.includes("#deck") && !newURL.includes("#deck");
  if (leavesDeck && game.profile) forgetNewBooks(game.profile);
  isMenuOpen = false;
  if (game.site !== null) draw();
  scrollTo(0, 0);
});
load().then(
  () => game.site.reloads && watchPack(),
  (error) => redraw(document.getElementById("page"), () => h("p.banner", {}, error.message)),
);
