// The pack's own pictures, and the bundled art where it has none.

import { art, h, scene } from "../core/dom.js";
import { game } from "../core/game.js";

/** Null if the pack has none of this. */
export function ownPicture(kind, id, className) {
  const named = game.codex.face.pictures[kind];
  const src = Object.hasOwn(named, id) && named[id];
  return src ? h("img", { src, alt: "", class: `${className} own`, draggable: "false" }) : null;
}

export function heroFigure(className) {
  return ownPicture("pack", "hero_art", className) ?? art("hero", className);
}

export function dungeonScene(id, theme) {
  return ownPicture("dungeons", id, "scene") ?? scene(theme);
}

export function logo() {
  return ownPicture("pack", "icon", "icon") ?? art("ui-logo");
}

/** Gives the document the pack's colour and icon. */
export function wearFace({ accent, pictures }) {
  document.documentElement.style.setProperty("--accent", accent || null);
  document.querySelector("link[rel=icon]").href = pictures.pack.icon ?? "static/art/favicon.svg";
}
