// A page in several parts, each with an address of its own.

import { h } from "../core/dom.js";

/** `parts` gives each part's name and the function that draws it. */
export function tabs(title, page, parts, wanted) {
  const current = Object.hasOwn(parts, wanted) ? wanted : Object.keys(parts)[0];
  const link = ([id, [name]]) =>
    h(
      "a",
      { id: `tab-${id}`, href: `#${page}/${id}`, "aria-current": id === current && "page" },
      name,
    );
  return [
    h(
      ".row",
      {},
      h("h1", {}, title),
      h("nav", { "aria-label": title }, Object.entries(parts).map(link)),
    ),
    parts[current][1](current),
  ];
}
