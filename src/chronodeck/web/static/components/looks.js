// The colours and icons of a pack's elements and keywords. An id is never part of a class name.

import { art, svg } from "../core/dom.js";
import { game } from "../core/game.js";
import { ownPicture } from "./pictures.js";

const MOST_LETTERS = 2;
const EMOJI = /\p{Extended_Pictographic}|\p{Regional_Indicator}/u;
const graphemes = new Intl.Segmenter();

/** Under `--reload`, a battle may name something a moment before the codex has it. */
export function lookOf(name) {
  const { looks } = game.codex;
  return Object.hasOwn(looks, name) ? looks[name] : looks.none;
}

/** The `style` of something that belongs to an element or a keyword. */
export function tint(name) {
  const { colour, element } = lookOf(name);
  return { "--tint": colour || lookOf(element).colour };
}

export function monsterTint(monster) {
  return tint(monster.elements[0] ?? "physical");
}

export function icon(name, className = "icon") {
  const own = ownPicture("keywords", name, className);
  if (own) return own;
  const { symbol, letters, colour } = lookOf(name);
  const picture = symbol ? art(symbol, className) : badge(letters, className);
  picture.style.setProperty("--tint", colour);
  return picture;
}

function badge(text, className) {
  const letters = [...graphemes.segment(text)].slice(0, MOST_LETTERS).map((each) => each.segment);
  const isEmoji = EMOJI.test(letters[0]);
  const shown = isEmoji ? letters[0] : letters.join("");
  const size = isEmoji ? 20 : letters.length === 1 ? 15 : 10.5;
  return svg(
    "svg",
    { class: `${className} lettered`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    !isEmoji && svg("circle", { cx: 12, cy: 12, r: 11.5 }),
    svg("text", { x: 12, y: 12, "font-size": size, class: isEmoji ? "emoji" : null }, shown),
  );
}

/** An element with no painting of its own has the plain one, washed in its colour. */
export function painting(element) {
  const own = lookOf(element).painting;
  return [
    art(own || "el-none", "scene", "card-art"),
    !own && svg("svg", { class: "scene wash", "aria-hidden": "true" }),
  ];
}
