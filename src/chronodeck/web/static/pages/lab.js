// Simulate, compare and sweep, for a designer who would rather not open a terminal.

import { tabs } from "../components/tabs.js";
import { button, download, field, fill, h } from "../core/dom.js";
import { game, post, request } from "../core/game.js";
import { t } from "../core/text.js";

const NUMBERS = ["depth", "level", "battles", "seed", "start", "stop", "step"];
const ENGINE_POLL_MS = 5000;
const CHART_COLOURS = {
  paper_bgcolor: "#0000",
  plot_bgcolor: "#0000",
  font: { color: "#ece8f5" },
  colorway: ["#e0b35a", "#62a8ff"],
};

const typed = { battles: "2000", start: "30", stop: "45" }; // kept between draws
const results = {}; // each part's, which outlasts a reload of the pack
const slowNotice = h("p.banner", { id: "slow", role: "status", hidden: true });
let nextPoll;
let plotly = null;
let equipped;

export function labPage(part) {
  const parts = {
    simulate: [t("Simulate"), form],
    compare: [t("Compare"), form],
    sweep: [t("Sweep a cell"), form],
  };
  watchEngine();
  return tabs(t("Lab"), "lab", parts, part);
}

/** Says why the lab is slow, until the compiled engine arrives. */
async function watchEngine() {
  const status = await request("/api/lab/engine", {}, 1).catch(() => null);
  // Only a change is written, or a screen reader would repeat it at every poll.
  if (status && (status.slow ?? "") !== slowNotice.textContent)
    Object.assign(slowNotice, { textContent: status.slow, hidden: status.slow === null });
  clearTimeout(nextPoll);
  if (slowNotice.isConnected && !slowNotice.hidden)
    nextPoll = setTimeout(watchEngine, ENGINE_POLL_MS);
}

function form(kind) {
  results[kind] ??= h(".report", { id: "report", "aria-live": "polite" });
  // It follows the equipped deck until the designer types another.
  if (typed.deck === equipped) typed.deck = equipped = game.profile.deck_code;
  typed.level ??= `${game.profile.level}`;
  typed.foes ??= foeChoices()[0][1][0]?.[0] ?? "vs dummy";
  const input = (label, name, more = {}) => field(label, name, { value: typed[name], ...more });
  const figure = (label, name, more) =>
    input(label, name, { type: "number", step: "any", ...more });
  const option = ([value, name]) => h("option", { value, selected: value === typed.foes }, name);
  const foes = foeChoices().map(([label, options]) =>
    h("optgroup", { label }, options.map(option)),
  );
  const oninput = ({ target }) => {
    typed[target.name] = target.type === "checkbox" ? target.checked : target.value;
  };
  const onsubmit = (event) => {
    event.preventDefault();
    ask(kind);
  };
  return [
    slowNotice,
    h(
      "form.panel",
      { oninput, onsubmit },
      h(
        ".fields.wide",
        {},
        input(t("Deck"), "deck", { required: true }),
        kind === "compare" && input(t("The other deck"), "other", { required: true }),
        kind === "sweep" &&
          input(t("Cell, as table:row:column"), "cell", {
            required: true,
            placeholder: "skills:1101:chance",
          }),
        h("label", {}, t("Against"), h("select", { id: "foes", name: "foes" }, foes)),
      ),
      h(
        ".fields.narrow",
        {},
        kind === "sweep" && [
          figure(t("From"), "start", { required: true }),
          figure(t("To"), "stop", { required: true }),
          figure(t("Step"), "step", { placeholder: t("Optional") }),
        ],
        figure(t("The hero's level"), "level", { required: true, step: 1 }),
        figure(t("Depth"), "depth", { step: 1, placeholder: t("Optional") }),
        figure(t("Battles or runs"), "battles", { required: true, step: 1 }),
        figure(t("Seed"), "seed", { step: 1, placeholder: t("Optional") }),
      ),
      h(
        ".row",
        {},
        h("button.primary", { id: "run" }, t("Run")),
        h(
          "label.row",
          {},
          h("input", { type: "checkbox", name: "manual", checked: typed.manual }),
          t("Manual ultimates"),
        ),
      ),
    ),
    results[kind],
  ];
}

function foeChoices() {
  const monsters = game.codex.monsters.map((each) => [
    `vs ${each.id}`,
    `${each.name} · ${t("Level {level}", each)}`,
  ]);
  return [
    [t("Dungeons"), game.profile.dungeons.map(({ id, name }) => [`dungeon ${id}`, name])],
    [t("Monsters"), [...monsters, ["vs dummy", t("Training dummy")]]],
  ];
}

async function ask(kind) {
  const [target, id] = typed.foes.split(" ");
  const figures = NUMBERS.filter((name) => typed[name]).map((name) => [name, Number(typed[name])]);
  const question = {
    ...Object.fromEntries(figures),
    kind,
    [target]: id,
    decks: kind === "compare" ? [typed.deck, typed.other] : [typed.deck],
    cell: typed.cell,
    manual: typed.manual,
  };
  if (target === "vs") question.depth = undefined;
  const place = results[kind];
  const complain = (error) => fill(place, h("p.banner", {}, error.message));
  fill(place, h("label.row", {}, t("Working…"), h("progress")));
  try {
    const [report] = await Promise.all([post("/api/lab", question), loadPlotly()]);
    const save = (form) =>
      post("/api/lab", { ...question, seed: report.seed, form }).then(
        (file) => download(`${kind}.${form}`, file),
        complain,
      );
    fill(
      place,
      h(
        ".row.spread",
        {},
        h("h2", {}, report.title),
        h(
          ".row",
          {},
          button("save-xlsx", t("Save as a workbook"), () => save("xlsx")),
          button("save-html", t("Save as a page"), () => save("html")),
        ),
      ),
      report.sections.map(section),
    );
  } catch (error) {
    complain(error);
  }
}

function loadPlotly() {
  plotly ??= new Promise((onload, onerror) =>
    document.head.append(h("script", { src: "/plotly.js", onload, onerror })),
  ).catch(() => {
    plotly = null;
    throw new Error(t("The charts could not be loaded. Try again."));
  });
  return plotly;
}

function section({ title, note, headers, numeric, rows, figure, is_detail: isDetail }) {
  const line = (tag) => (cells) =>
    h(
      "tr",
      {},
      cells.map((cell, at) => h(`${cell ? tag : "td"}.${numeric[at] ? "number" : ""}`, {}, cell)),
    );
  const table = h(
    "table.data",
    {},
    headers.some(Boolean) && line("th")(headers),
    rows.map(line("td")),
  );
  const chart = figure && h(".chart", { "aria-hidden": "true" });
  if (chart) requestAnimationFrame(() => plot(chart, figure));
  return h(
    `section.panel.${headers.length > 2 ? "broad" : ""}`,
    {},
    h("h3", {}, title),
    note && h("p.muted", {}, note),
    chart,
    isDetail
      ? h("details", {}, h("summary", {}, t("Table")), table)
      : h(".scrolls", { tabindex: 0 }, table),
  );
}

function plot(element, { data, layout }) {
  const grid = { gridcolor: "#3d3859", zerolinecolor: "#aaa3c4" };
  const axes = { xaxis: { ...layout.xaxis, ...grid }, yaxis: { ...layout.yaxis, ...grid } };
  const options = { responsive: true, displayModeBar: false };
  Plotly.newPlot(element, data, { ...layout, ...CHART_COLOURS, ...axes }, options);
}
