// How time runs in a dungeon: the gist, with its full rules folded.

import { h } from "../core/dom.js";

export function themeNote({ gist, effect }) {
  return h("details.theme", {}, h("summary", {}, h("small", {}, gist)), h("small", {}, effect));
}
