// Every combo as an arrow between two keywords, with one deck's part lit.

import { h, svg } from "../core/dom.js";
import { game, term } from "../core/game.js";
import { t } from "../core/text.js";
import { icon, tint } from "./looks.js";

const COLUMN = 104;
const ROW = 84;
const RADIUS = 17;
const BEND = 0.44;
const MOST_RISE = 70;
const MOST_BEND = 110;
const MOST_ROWS = 5; // an element with more keywords takes more columns
const LABEL_WIDTH = 16; // in Latin letters
const LABEL_HEIGHT = 16;
const LEAST_SCALE = 0.77; // where it would be smaller still, it scrolls
const MOST_SCALE = 1.08;

function isWild(name) {
  return Object.hasOwn(game.codex.wildcards, name);
}

/** As much of a name as fits a column; its tooltip has the whole. */
function shortened(name) {
  const letters = [...name];
  let width = 0;
  const fitting = letters.filter((letter) => {
    width += /[ -\u024f]/.test(letter) ? 1 : 2;
    return width <= LABEL_WIDTH;
  });
  return fitting.length < letters.length ? `${fitting.slice(0, -1).join("")}…` : name;
}

function places() {
  const { keyword_elements: elements, combos } = game.codex;
  const linked = Object.keys(elements).filter(
    (name) => isWild(name) || combos.some((combo) => combo.from === name || combo.to === name),
  );
  const columns = [...Map.groupBy(linked, (name) => elements[name]).values()].flatMap((names) => [
    ...Map.groupBy(names, (_, place) => Math.floor(place / MOST_ROWS)).values(),
  ]);
  const entries = columns.flatMap((names, x) =>
    names.map((name, y) => [name, [(x + 0.5) * COLUMN, y * ROW + 34 + (x % 2) * 26]]),
  );
  const rows = Math.max(1, ...columns.map((names) => names.length));
  return { at: new Map(entries), width: columns.length * COLUMN, height: rows * ROW + 26 };
}

function arrow([x1, y1], [x2, y2]) {
  // Far enough to pass round a keyword that lies between the two.
  const rise = Math.abs(x2 - x1) > COLUMN ? MOST_RISE : Math.abs(x2 - x1) / 9;
  const bend = Math.max(-MOST_BEND, Math.min(MOST_BEND, (y2 - y1) * BEND));
  const control = [(x1 + x2) / 2 + bend, (y1 + y2) / 2 - rise * Math.sign(x2 - x1)];
  const rim = (x, y, gap) => {
    const [across, down] = [control[0] - x, control[1] - y];
    // A name stands under its keyword, and would hide the head of an arrow from below.
    const reach = RADIUS + gap + (down > 1.5 * Math.abs(across) ? LABEL_HEIGHT : 0);
    const share = reach / Math.hypot(across, down);
    return [x + across * share, y + down * share];
  };
  return `M${rim(x1, y1, 1)}Q${control} ${rim(x2, y2, 5)}`;
}

/** The name and the effect of each combo that a keyword opens. */
export function followersOf(name) {
  const { combos, wildcards } = game.codex;
  const own = combos
    .filter(({ from }) => from === name)
    .map(({ to, effect }) => [term(to), effect]);
  return isWild(name) ? [...own, [t("Any keyword"), wildcards[name]]] : own;
}

/** `held` are the deck's keywords, and `lit` its combos; with neither, all is shown alike. */
export function comboGraph(held = null, lit = null) {
  const { at, width, height } = places();
  const isLit = (combo) => lit?.some(({ from, to }) => from === combo.from && to === combo.to);
  // A keyword that opens a combo with anything has arrows only to what this deck holds.
  const wild = lit?.filter(({ from }) => isWild(from)) ?? [];
  const combos = [...game.codex.combos, ...wild].filter(
    ({ from, to }) => from !== to && at.has(from) && at.has(to),
  );
  const single =
    (name) =>
    ({ currentTarget }) => {
      const graph = currentTarget.ownerSVGElement;
      graph.classList.toggle("singled", name !== null);
      for (const each of graph.querySelectorAll(".edge"))
        each.classList.toggle("near", each.dataset.ends.split(" ").includes(name));
    };
  const edge = (combo) =>
    svg("path", {
      class: isLit(combo) ? "edge lit" : "edge",
      "data-ends": `${combo.from} ${combo.to}`,
      d: arrow(at.get(combo.from), at.get(combo.to)),
      "marker-end": `url(#${isLit(combo) ? "head-lit" : "head"})`,
      "data-tip": `${term(combo.from)} → ${term(combo.to)}: ${combo.effect}`,
    });
  const node = ([name, [x, y]]) => {
    const picture = icon(name, "");
    for (const [key, value] of Object.entries({ x: x - 10, y: y - 10, width: 20, height: 20 }))
      picture.setAttribute(key, value);
    const state = held === null || held.has(name) ? "held" : "";
    return svg(
      "g",
      {
        class: `node ${state}`,
        style: tint(name),
        "data-tip": [
          `${term(name)}: ${game.codex.keywords[name]}`,
          ...followersOf(name).map(([follower, effect]) => `→ ${follower}: ${effect}`),
        ].join("\n"),
        onpointerover: single(name),
        onpointerout: (event) => event.pointerType === "mouse" && single(null)(event),
      },
      svg("circle", { cx: x, cy: y, r: RADIUS }),
      picture,
      svg("text", { x, y: y + RADIUS + 14 }, shortened(term(name))),
    );
  };
  const head = (id) =>
    svg(
      "marker",
      { id, viewBox: "0 0 8 8", refX: 5, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" },
      svg("path", { d: "M0 0 8 4 0 8z" }),
    );
  const label = t("Combo chains");
  const graph = h(
    ".graph",
    { tabindex: 0, role: "img", "aria-label": label },
    svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${height}`,
        style: { "min-width": `${width * LEAST_SCALE}px`, "max-width": `${width * MOST_SCALE}px` },
      },
      head("head"),
      head("head-lit"),
      combos.toSorted((a, b) => Boolean(isLit(a)) - Boolean(isLit(b))).map(edge),
      [...at].map(node),
    ),
  );
  // Where it is wider than the screen, it opens on this deck's part.
  const shown = [...at].filter(([name]) =>
    lit?.length ? lit.some(({ from, to }) => [from, to].includes(name)) : held?.has(name),
  );
  const middle = shown.reduce((sum, [, [x]]) => sum + x / shown.length / width, 0);
  new ResizeObserver(() => {
    graph.scrollLeft = middle * graph.scrollWidth - graph.clientWidth / 2;
  }).observe(graph);
  return graph;
}
